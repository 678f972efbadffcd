"""Whatever happens in a fight, someone has been told what to do next, and everyone gets their turns."""

import random
from collections import Counter
from dataclasses import dataclass, field, replace

import pytest

from bot.engine.caller import Person
from bot.features.actions import gm, moving
from bot.features.attacks.command import attack
from bot.features.characters import creation, ownership
from bot.features.downtime.command import Time, pass_time
from bot.features.fights import commands as fights
from bot.features.fights import joining, regrounding
from bot.features.history import undo
from bot.features.npcs.adding import add_npcs
from bot.features.privacy import commands as privacy
from rules import Attack, Condition, Healing, Refusal
from tests.support.games import GAMES
from tests.support.session import ANN, BOB, GM, NAMES, Session, step

pytestmark = pytest.mark.slow

OWNERS = {"Ash": ANN, "Birch": BOB, "Cedar": BOB, "Thug 1": GM, "Thug 2": GM}
GROUND_CHANGES = [
    ("Gate 0, Yard 12/5 cover", None, None),
    (None, 7, None),
    (None, None, "Gate"),
    (None, None, "all"),
]
MOVING_ON = {"End turn", "Next turn", "End fight"}


def random_step(chance, system, mode):
    who, other = chance.sample(list(OWNERS), 2)
    owner, game = OWNERS[who], GAMES[system]()
    falling = chance.choice(
        [name for name in game.harm.conditions if name in {"Dead", "Unconscious", "Knocked out"}]
    )
    return chance.choice([
        *[step(owner, attack, other, Attack(), who, None)] * 2,
        step(owner, attack, other, Attack(move=chance.choice(["Trip", "Grapple", "Disarm"])), who, None),
        step(owner, moving.move, chance.choice([other, "Gate", "Thug*"]), None, who),
        step(GM, moving.move, other, None, "Thug*"),
        step(GM, regrounding.change, *chance.choice(GROUND_CHANGES), None, None),
        step(GM, gm.condition, who, Condition(condition=falling)),
        step(GM, gm.condition, who, Condition(condition="Blinded", value=1)),
        *[step(GM, gm.heal, who, Healing())] * 3,
        step(owner, joining.leave, who),
        *[step(owner, joining.join, who, None)] * 2,
        step(GM, joining.join, who, None if mode else chance.randint(1, 25)),
        step(chance.choice(list(NAMES)), fights.next_turn, None),
        step(GM, fights.next_turn, who),
        *[step(chance.choice(list(NAMES)), fights.delay, None, None)] * 2,
        step(GM, attack, "players", Attack(), "Thug*", None),
        step(GM, ownership.delete, who),
        step(GM, ownership.give, Person(ANN, "ann"), who),
        *[step(owner, creation.create, who, game.rules.example)] * 2,
        step(GM, pass_time, Time(rounds=1)),
        *[step(GM, undo.undo, None)] * 2,
    ])  # fmt: skip


@dataclass
class Channel:
    """What has been posted. It knows nothing that a person reading along wouldn't."""

    pinged: set = field(default_factory=set)  # Since the turn began.
    buttons: list = field(default_factory=list)  # Of the latest message that said whose move it is.
    turn: int = 0

    def read(self, answer, notices):
        replies = [] if isinstance(answer, Refusal) else answer
        for posted in [*(reply for reply in replies if not reply.private), *notices]:
            self._read(posted)

    def _read(self, posted):
        if not (posted.story.then or posted.story).title.startswith("Round "):
            return
        self.buttons = [button for button in posted.buttons if button.label in MOVING_ON][:1]
        if turn_of(self.buttons[0]) != self.turn:
            self.turn, self.pinged = turn_of(self.buttons[0]), set()
        self.pinged |= set(posted.ping)


@dataclass(frozen=True)
class Round:
    """The test's own tally of a round, kept from the turns that it has seen begin."""

    number: int = 0
    turn: int = 0
    had: Counter = field(default_factory=Counter)
    due: dict = field(default_factory=dict)  # The turns of those who have been able and in it throughout.
    most: dict = field(default_factory=dict)
    up: tuple = ()
    delayed: tuple = ()

    def after(self, table):
        fight = table.fights[0]
        turns = Counter(slot.who for slot in fight.order.slots)
        able = {who: count for who, count in turns.items() if not table.game.down(table.seats[who].character)}
        had, most = self.had, self.most
        due = {who: min(count, able[who]) for who, count in self.due.items() if who in able}
        if fight.order.round != self.number and fight.turn != self.turn:  # /time skips only whole rounds.
            assert not [who for who in due if had[who] < due[who]], "A turn was lost"
            had, most, due = Counter(), {}, able
        most = {who: max(most.get(who, 0), turns[who]) for who in {*most, *turns}}
        begun = [who for who in fight.order.up if fight.turn != self.turn or who not in self.up]
        # A turn that is put off hasn't been had yet.
        had = had + Counter(begun) - Counter(s.who for s in fight.order.delayed if s not in self.delayed)
        assert not [who for who in had if had[who] > most[who]], "A turn was doubled"
        return Round(fight.order.round, fight.turn, had, due, most, fight.order.up, fight.order.delayed)


def turn_of(button):
    return int(button.action.id.split(":")[1])


def who_must_know(table, channel):
    """Someone who has been told that it is their move. Everyone who holds the turn has to have been."""
    fight, (button,) = table.fights[0], channel.buttons
    assert turn_of(button) == fight.turn
    standing = [
        table.seats[who] for who in fight.order.combatants if not table.game.down(table.seats[who].character)
    ]
    holders = {seat.owner or GM for seat in standing if seat.id in fight.order.up}
    assert button.label == ("End turn" if holders else "Next turn" if standing else "End fight")
    assert holders <= channel.pinged
    able_to_press = holders or ({seat.owner or GM for seat in standing} | {GM} if standing else {GM})
    assert able_to_press & channel.pinged
    return min(able_to_press & channel.pinged)


@pytest.mark.parametrize("system", GAMES)
@pytest.mark.parametrize("mode", [None, "sides"])
async def test_a_fight_can_always_go_on(tmp_path, system, mode, seed):
    chance, example = random.Random(f"{seed} {system} {mode}"), GAMES[system]().rules.example
    async with Session(tmp_path / "fight.db", seed) as session:
        await session.set_up(system)
        for name in ("Ash", "Birch", "Cedar"):
            await session.play(step(OWNERS[name], creation.create, name, example))
        await session.play(step(GM, add_npcs, "Thug", 2, None, "Thug", None))

        channel, tally, earlier, pressed = Channel(), Round(), {}, Counter()
        for _ in range(250):
            table, luck = await session.table(), chance.random()
            if not table.fights:
                await session.play(step(GM, gm.heal, "Thug 1", Healing()))
                await session.play(step(ANN, creation.create, "Ash", example))
                answer, tally = await session.play(step(GM, joining.start, None, mode)), Round()
            elif luck < 0.35:
                answer = await session.press(who_must_know(table, channel), channel.buttons[0])
                assert not isinstance(answer, Refusal), answer
                pressed[channel.buttons[0].label] += 1
            elif luck < 0.37:
                answer = await session.run(privacy.delete(session.runner, session.caller(BOB), True))
            elif luck < 0.39:
                await session.restart()
                continue
            else:
                answer = await session.play(random_step(chance, system, mode))

            channel.read(answer, await session.notices())
            now = await session.table()
            if now.fights:
                who_must_know(now, channel)
                fight = now.fights[0]
                stored = fight.model_dump_json()
                if not isinstance(answer, Refusal) and answer[0].story.title.startswith("Taken back"):
                    # Erasing someone rewrites the fight, and then only its turn has been seen before.
                    tally = replace(
                        earlier.get(stored) or earlier[fight.turn],
                        up=fight.order.up,
                        delayed=fight.order.delayed,
                    )
                tally = earlier[stored] = earlier[fight.turn] = tally.after(now)
        assert pressed["End turn"] >= 20
