"""Random commands, through the layer that runs them and the code that draws their replies."""

import asyncio
import random
import tempfile
from dataclasses import replace
from datetime import UTC, datetime
from itertools import count
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test

from bot.app import create_runner
from bot.engine import handlers
from bot.engine.caller import Caller, Person
from bot.engine.reply import Reply
from bot.features import absence, actions, calls, game_time, gm, info, rolls, tables
from bot.features.attacks import pressing  # noqa: F401 (its handlers)
from bot.features.attacks.command import attack
from bot.features.characters import creation, ownership
from bot.features.fights import commands, joining
from bot.features.help.command import help
from bot.features.history import recap, undo
from bot.features.npcs.adding import add_npcs
from bot.features.posts import writing
from bot.replies import messages
from bot.storage import files
from bot.storage.database import Database
from rules import SYSTEMS, Action, Attack, Check, Condition, Damage, FirstAid, Healing, Refusal

GM, ANN = 1, 2
CAST = ["Erian", "*_" * 30, "Foe 1", "Foe 2"]
names = st.sampled_from(CAST)
picks = st.integers(0, 99)


class Play(RuleBasedStateMachine):
    system = ""
    went_through: set

    @initialize(seed=picks)
    def sit_down(self, seed):
        self.folder, self.loop = tempfile.TemporaryDirectory(), asyncio.Runner()
        path, self.source = Path(self.folder.name) / "play.db", random.Random(seed)
        files.prepare(path, path.parent, datetime.now(UTC))
        self.database = self.loop.run(Database.open(path))
        self.runner = create_runner(self.database, lambda sides: self.source.randint(1, sides))
        self.ids, self.buttons, self.game = count(1), [], SYSTEMS[self.system]()
        self.loop.run(tables.set_up(self.runner, self.caller(GM), self.system, None))
        self.play(ANN, creation.create, CAST[0], self.game.example)
        self.play(GM, add_npcs, CAST[1], None, None, list(self.game.templates)[-1], True)
        self.play(GM, add_npcs, "Foe", 2, None, "Guard", None)
        self.start = self.rows()

    def caller(self, user):
        return Caller(user, "someone", next(self.ids), 0, channel=10, guild=20)

    def table(self):
        return self.loop.run(self.runner.read(self.caller(GM), lambda context: context.table))

    def rows(self):
        return {key: text for key, text in self.table().rows.items() if not key.startswith(("serial", "away:"))}

    def attempt(self, work):
        before = self.rows()
        try:
            return self.loop.run(self.drawn(work))
        except Refusal:
            assert self.rows() == before
            return None

    async def drawn(self, work):
        answer = await work
        for reply in answer if isinstance(answer, list) else [answer]:
            if isinstance(reply, Reply):
                self.buttons = [*reply.buttons, *self.buttons][:8]
                for page in range(messages.count_pages(reply)):
                    drawn = messages.message(replace(reply, page=page + 1))["embeds"]
                    assert sum(map(len, drawn)) <= 6000
                    assert all(len(e.title) <= 256 and len(e.description or "") <= 4096 for e in drawn)
        return answer

    def play(self, user, command, *arguments):
        played = self.attempt(self.runner.play(self.caller(user), lambda context: command(context, *arguments)))
        if played:
            self.went_through.add(command)
        return played

    def pick(self, number, option):
        offers = [offer.value for offer in self.game.choices(option, self.game.create("Anyone"))] or [None]
        return offers[number % len(offers)]

    @rule(who=names, other=names, deed=st.integers(0, 6), pick=picks)
    def someone_acts(self, who, other, deed, pick):
        seat = self.table().named(who)
        command = [
            *[(attack, other, Attack(modifier=pick % 8), who, None)] * 2,
            (attack, other, Attack(weapon=self.pick(pick, "weapon"), modifier=6), who, None),
            (actions.treat, other, FirstAid(), who),
            (actions.act, Action(action=self.pick(pick, "action") or "wave"), None, who),
            (actions.spend, self.game.spendable[0], 1 + pick % 3, who, None),
            (
                rolls.roll,
                Check(skill=self.pick(pick, "skill")),
                other if pick % 2 else None,
                who,
                pick > 50,
                None,
            ),
        ][deed]
        acted = self.play(GM, *command)
        assert not (acted and seat.character.down), "The fallen acted"

    @rule(other=names, deed=st.integers(0, 4), pick=picks)
    def the_gm_steps_in(self, other, deed, pick):
        blow = (
            {"amount": f"{pick}"}
            if self.game.has(Damage, "amount")
            else {"rank": pick % 6, "impact": pick % 15}
        )
        condition = (*self.game.conditions, "Dazed")[pick % (len(self.game.conditions) + 1)]
        self.play(GM, *[
            (gm.damage, other, Damage(type=self.pick(pick, "type"), **blow)),
            (gm.condition, other, Condition(condition=condition, value=pick % 3)),
            (gm.heal, other, Healing()),
            (game_time.pass_time, *[(1 + pick % 9, None), (None, pick)][pick % 2], None, None),
            (calls.call, Check(skill=self.pick(pick, "skill")), None, None, None),
        ][deed])  # fmt: skip

    @rule(who=names, deed=st.integers(0, 10))
    def the_fight_moves(self, who, deed):
        moved = self.play(GM, *[
            (joining.start, None, None), (joining.start, None, "sides"), *[(commands.next_turn, None)] * 4,
            (commands.end,),
            (joining.join, who, None), (joining.leave, who), (ownership.delete, who),
            (ownership.rename, "New", who),
        ][deed])  # fmt: skip
        table = self.table()
        if moved and deed < 6:
            assert not any(table.seats[number].character.down for number in table.fights[0].order.up)

    @rule(pick=picks, user=st.sampled_from([GM, ANN]))
    def a_button_is_pressed(self, pick, user):
        if self.buttons:
            action = self.buttons[pick % len(self.buttons)].action
            self.attempt(handlers.handle(self.runner, self.caller(user), action.id, {}))

    @rule(who=names, pick=picks)
    def someone_posts_or_leaves(self, who, pick):
        if pick % 2:
            self.play(GM, writing.say, f"*So* [[d6]] [[{self.pick(pick, 'skill')}]]", who)
        else:
            self.play(ANN, absence.away, pick % 3, Person(GM, "gm") if pick % 5 == 0 else None)

    @rule(who=names)
    def someone_looks(self, who):
        for command in (
            info.party,
            help,
            commands.order,
            recap.recap,
            lambda s: info.status(s, who, None),
        ):
            self.attempt(self.runner.look(self.caller(ANN), command))

    def teardown(self):
        if not hasattr(self, "runner"):
            return
        try:
            while (
                self.loop.run(self.runner.read(self.caller(GM), lambda s: s.journal.undoable(1)))[0].number > 4
            ):
                assert self.play(GM, undo.undo, None)
            assert self.rows() == self.start
        finally:
            self.loop.run(self.database.close())
            self.loop.close()
            self.folder.cleanup()


@pytest.mark.parametrize("system", SYSTEMS)
def test_random_play(system):
    machine = type("Play", (Play,), {"system": system, "went_through": set()})
    run_state_machine_as_test(machine, settings=settings(max_examples=20, stateful_step_count=60))
    # Refusals are let pass, so check that they weren't all there was.
    assert machine.went_through >= {
        attack,
        rolls.roll,
        gm.damage,
        calls.call,
        commands.next_turn,
        undo.undo,
    }
