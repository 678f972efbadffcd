"""Two tables that differ only in a secret play the same commands. Bob must not be able to tell them apart."""

import random
from dataclasses import replace
from inspect import isawaitable

import pytest

from bot.engine import knowledge, lookup, secrets, which_fight
from bot.engine.context import Context
from bot.engine.records import OFFSTAGE
from bot.engine.table import Table
from bot.features.abilities.command import use
from bot.features.actions import commands, gm, moving
from bot.features.attacks.command import attack
from bot.features.campaigns import table_export
from bot.features.characters import character_files, creation, editing, gm_notes
from bot.features.downtime.command import Time, pass_time
from bot.features.fights import commands as fights
from bot.features.fights import joining, regrounding, tracker
from bot.features.help.command import help
from bot.features.history import recap, undo
from bot.features.info import looking
from bot.features.kit import counters, gear, items, shop
from bot.features.kit.counter_changes import CounterChange
from bot.features.npcs import commands as npcs
from bot.features.npcs.adding import add_npcs
from bot.features.odds import command
from bot.features.posts import writing
from bot.features.privacy import exporting
from bot.features.rolls import calls, challenges, checks, free_dice
from bot.features.rolls.challenges import Terms
from bot.features.tables import setting_up
from bot.interactions import autocomplete as offer
from bot.replies import logbook, messages
from bot.replies.mentions import AS_CODE
from bot.storage.writes import Write
from rules import Action, Attack, Check, Condition, Damage, FirstAid, Healing, Line, Refusal, Roll
from rules.basics.audience import Audience
from rules.core.requests import Use
from tests.support.games import GAMES
from tests.support.session import ANN, BOB, CHANNEL, GM, Session, step

pytestmark = pytest.mark.slow

BOSSES = {
    "fading-suns": (
        "Will 6/5, Endurance 4/6, Shoot 7, Sorcery 3, Wyrd 5, weapon Medium Revolver, armour Synthsilk",
        "Will 3/7, Endurance 4/7, Shoot 6, Observe 4, weapon Medium Revolver, weapon Knife, armour Stiffsynth",
    ),
    "tristat": (
        "Body 7, Mind 6, Soul 7, Armor 3, Sorcery 2, attack Pistol ranged 10",
        "Body 8, Mind 5, Soul 6, Armor 2, attack Pistol ranged 10, attack Claw close 5",
    ),
    "chaos": (
        "DM 30, SM 24, INIT 15, Guns 2, Sorcery 1, attack Laser physical 2d6 skill Guns",
        "DM 34, SM 21, INIT 17, Guns 3, attack Laser physical 2d6 skill Guns, attack Claw physical 1d6",
    ),
    "d20": (
        "Might 2, Vigour 3, Level 5, Armour 2, Fight 2, Sorcery 1, attack Mace 1d6",
        "Might 2, Vigour 3, Level 6, Armour 3, Agility -1, Fight 3, attack Mace 1d6, attack Claw 1d4",
    ),
}
SKILLS = {
    "fading-suns": ("Observe", "Will", "Shoot", "Sorcery"),
    "tristat": ("Body", "Mind", "Soul", "Sorcery"),
    "chaos": ("Guns", "Sorcery", "Sneak"),
    "d20": ("Fight", "Wits", "Sorcery"),
}
GOALS = {"fading-suns": ("1", "9", "13"), "tristat": (None,), "chaos": ("4", "7", "10"), "d20": ("4", "Hard")}
EFFECTS = ("tests -1", "to be hit -1", "protection +1 and damage +1", "harm 1", "heal 1")
MOVES = ("Trip", "Feint", "Grapple", "Escape", "Riposte")
PLACES = "Gate 0, Yard 8 cover"
CAST = ("Erian", "Lys", "Boss", "Boss")


def random_check(chance, system):
    return Check(
        skill=chance.choice(SKILLS[system]), goal=chance.choice(GOALS[system]), modifier=chance.randint(-1, 2)
    )


def open_play(chance, system):
    """A command that is the same at both tables."""
    game, anyone, check = GAMES[system](), chance.choice(CAST), random_check(chance, system)
    player, player_character = chance.choice([ANN, BOB]), chance.choice(CAST[:2])
    hit = Damage(amount=str(chance.randint(1, 12))) if game.has(Damage, "amount") else Damage(weapon="Knife")
    condition = Condition(
        condition=chance.choice([*game.harm.conditions[:-1], "Dazed"]), value=chance.randint(0, 1)
    )
    action = chance.choice([found.value for found in game.choices("action", game.create("Any"))] or ["wave"])
    usable = [gear.name for gear in game.rules.bundled if gear.kind == "item"]
    # Everyone sees what a weapon is, and the two Bosses hold different ones.
    bare_handed = Attack(move=chance.choice(MOVES), weapon=game.attacks.bare_hands, modifier=4)
    return chance.choice([
        *[step(player, attack, "Boss", Attack(modifier=chance.randint(-3, 2)), None, None)] * 2,
        step(GM, attack, player_character, Attack(modifier=chance.randint(-5, 0)), "Boss", None),
        step(GM, commands.act, Action(action=action), None, "Boss"),
        step(player, attack, "Boss", Attack(move=chance.choice(MOVES), modifier=4), None, None),
        step(GM, attack, player_character, bare_handed, "Boss", None),
        step(GM, commands.spend, chance.choice(game.harm.spendable), 1, "Boss", None),
        step(player, commands.treat, "Boss", FirstAid(), None),
        step(player, checks.roll, check, None, None, None, None),
        step(player, checks.roll, check, f"Boss: {chance.choice(SKILLS[system])}", None, None, None),
        step(GM, checks.roll, check, chance.choice([None, player_character]), "Boss", None, None),
        step(BOB, checks.roll, check, None, "Boss", None, None),
        step(BOB, attack, chance.choice(["Z*", "Cult", "Lysand"]), Attack(), None, None),
        step(BOB, editing.equip, "Knife", "Boss"),
        step(GM, calls.call, check, chance.choice([None, "Boss, Lys"]), None, None),
        step(GM, gm.damage, chance.choice([anyone, "Boss, Lys"]), hit),
        step(GM, gm.condition, anyone, condition),
        step(GM, gm.condition, anyone, Condition(condition="Hex", value=2, effect=chance.choice(EFFECTS))),
        step(chance.choice([GM, player]), use, Use(name=chance.choice(usable)), anyone, None, None),
        step(GM, items.add, chance.choice(usable), 2, anyone),
        *[step(GM, gm.heal, anyone, Healing())] * 2,
        step(GM, pass_time, chance.choice([Time(rounds=2), Time(hours=30)])),
        step(GM, gm.condition, anyone, Condition(condition="Ague", effect="heal 1 each hour", lasts="2 days")),
        step(GM, calls.call, check, None, None, None, None, 1),
        step(GM, challenges.challenge, "Chase", Terms(need=9, against="Boss"), chance.choice([None, True])),
        step(player, checks.roll, check, None, None, None, None, None, "Boss"),
        step(GM, shop.keep, "Rope for 0", None, None),
        step(player, shop.buy, "Rope", 1, None, None),
        step(GM, joining.start, None, chance.choice([None, "sides"]), None, chance.choice([None, PLACES])),
        step(GM, regrounding.change, PLACES, None, None, anyone, chance.choice(["Gate", "Yard"])),
        step(GM, moving.move, chance.choice(["Gate", "Yard", "Lys"]), None, anyone),
        *[step(GM, fights.next_turn, None)] * 2,
        step(GM, fights.end),
        step(GM, attack, "players", Attack(modifier=chance.randint(-5, 0)), "npcs", None),
        step(chance.choice([GM, player]), fights.delay, None, None),
        step(GM, undo.undo, None),
    ])  # fmt: skip


def about_a_hidden_npc(chance, system):
    new_skill = "".join(chance.choices("bcdfg", k=8))
    kit = f"item {new_skill}, counter {new_skill} {chance.randint(1, 9)}, note {new_skill}"
    return step(
        GM, editing.set_entries, f"Sneak {chance.randint(1, 3)}, remove note, {new_skill} 1, {kit}", "Boss"
    )


def hidden_rolls(chance, system, kind):
    check = random_check(chance, system)
    return [
        step(ANN, checks.roll, check, None, None, True, f"note {chance.random()}"),
        step(GM, checks.roll, check, None, "Boss", True, None),
        step(ANN, free_dice.roll, f"{chance.randint(1, 5)}d{chance.choice([6, 20])}", True, None, None),
    ][kind % 3]


def in_a_private_thread(chance, system, kind):
    check = random_check(chance, system)
    return replace([
        step(ANN, writing.say, f"The password is {chance.random()}", None),
        step(ANN, checks.roll, check, None, None, None, None),
        step(ANN, free_dice.roll, f"{chance.randint(1, 5)}d6", None, None, None),
        step(GM, calls.call, check, chance.choice(["Erian", None]), None, None),  # Lys would ping Bob in.
    ][kind % 4], in_thread=True)  # fmt: skip


def made_in_a_private_thread(chance, system):
    """Each table makes other things there, and plays with them."""
    name, word = chance.choice(["Zealot", "Bosun", "Lysander"]), "".join(chance.choices("bcdfg", k=6))
    npc, template = f"{name} 1", chance.choice(list(GAMES[system]().rules.templates))
    clock, side = CounterChange(value=chance.randint(0, 4), maximum=6), chance.choice([None, "Cult"])
    return replace(chance.choice([
        *[step(GM, add_npcs, name, chance.randint(2, 3), None, template, None, side)] * 3,
        step(GM, npcs.remove, npc),
        step(GM, npcs.dismiss, npc),
        step(GM, npcs.reveal, "offstage"),
        step(GM, counters.counter, word, clock, "table"),
        step(GM, counters.counter, word, clock, "Erian"),
        step(GM, gear.add, "item", word, "effect tests +1"),
        step(GM, gm.condition, npc, Condition(condition=word, effect="tests -1")),
        step(GM, editing.set_entries, f"note {word}", chance.choice(["Erian", "Lys"])),
        step(GM, items.add, word, 2, chance.choice(["Erian", "Lys"])),
        step(GM, items.add, "Palm Laser", 1, "Erian"),
        step(GM, shop.keep, f"{word} for 0", None, None),
        step(GM, challenges.challenge, word, Terms(need=9, tries=3, who="Erian"), None),
        step(GM, counters.counter, word, CounterChange(value=0, maximum=3, refills="day"), "Erian"),
        *[step(GM, joining.start, f"{name}*", chance.choice([None, "sides"]))] * 2,
        step(GM, attack, f"{name} 2", Attack(), npc, None),
        *[step(GM, fights.next_turn, None)] * 2,
        step(GM, pass_time, Time(rounds=2)),
        step(GM, fights.end),
    ]), in_thread=True)  # fmt: skip


def a_private_fight(chance, system, kind):
    """Outside its thread only Bob plays, since what the others do there is theirs to give away."""
    if kind >= 6:
        return [
            step(BOB, joining.join, None, None),
            step(BOB, fights.next_turn, None),
            step(BOB, fights.delay, None, None),
            step(BOB, joining.leave, None),
            step(BOB, attack, "Boss", Attack(modifier=-20), None, None),
            step(BOB, writing.say, "Hello?", None),
        ][kind - 6]
    who, places = chance.choice(["Erian", "Boss", "Erian, Boss"]), chance.choice([None, PLACES])
    return replace([
        *[step(GM, joining.start, who, chance.choice([None, "sides"]), None, places)] * 2,
        step(GM, fights.next_turn, None),
        step(ANN, moving.move, "Yard", chance.randint(1, 4), None),
        step(ANN, fights.delay, None, None),
        step(GM, fights.end),
    ][kind], in_thread=True)  # fmt: skip


def offstage(chance, system, kind):
    """The two tables differ in who is there, how many they are, and how they are."""
    name, template = (
        chance.choice(["Zealot", "Bosun", "Lysander", "Boss"]),
        chance.choice(list(GAMES[system]().rules.templates)),
    )
    side, hidden = chance.choice([None, "party", "Cult"]), chance.choice([None, True])
    return [
        step(GM, add_npcs, name, chance.randint(2, 4), None, template, hidden, side, True),
        step(GM, gm.condition, "offstage", Condition(condition=chance.choice(["Dead", "Dazed"]))),
        step(GM, editing.set_entries, f"Sneak {chance.randint(1, 3)}", "Zealot 1"),
        step(GM, npcs.remove, f"{name} 1"),
        step(GM, gm_notes.keep, f"A friend of {name}", chance.choice(["Erian", "Lys"])),
    ][kind % 5]


def blind_rolls(chance, system):
    """Bob's own, which he mustn't know either. One succeeds and the other fails."""
    check = random_check(chance, system)
    return [step(BOB, checks.roll, replace(check, modifier=n), None, None, None, None, True) for n in (50, -50)]


def twin_steps(secret, chance, system):
    """The next command for each table. A new kind of secret adds its own here."""
    kind = chance.randrange(12)
    if secret == "private fight":
        return [a_private_fight(chance, system, kind) for _ in range(2)]
    if chance.random() < (0.4 if secret == "private scene" else 0.7):
        return [open_play(chance, system)] * 2
    if secret == "private scene":
        return [made_in_a_private_thread(chance, system) for _ in range(2)]
    if secret == "hidden NPC":
        return [about_a_hidden_npc(chance, system) for _ in range(2)]
    if secret == "blind roll":
        return blind_rolls(chance, system)
    if secret == "offstage":
        return [offstage(chance, system, kind) for _ in range(2)]
    make = hidden_rolls if secret == "hidden roll" else in_a_private_thread
    return [make(chance, system, kind) for _ in range(2)]


async def public_outcome(session, step):
    """What the manual says that everyone learns from a step, which is tried here but not kept."""

    async def rehearse(context: Context):
        reply = step(context)
        story = (await reply if isawaitable(reply) else reply).story
        game, table = context.game, context.table
        unseen = step.in_thread or context.is_backstage or story.audience is not Audience.EVERYONE
        on_stage = [seat for seat in table.everyone.values() if seat.scene is None]
        facts = [] if unseen else list(story.facts())
        return {
            "rolls": [(fact.name, fact.success) for fact in facts if isinstance(fact, Roll)],
            "winner": None if unseen else story.tone,
            "unharmed": [
                fact.about for fact in facts if isinstance(fact, Line) and fact.label.endswith("No damage")
            ],
            "answered": [list(call.answers) for call in table.calls.values() if call.channel == CHANNEL],
            "undone": [entry for write, entry in context.writes if write is Write.MARK_UNDONE],
            "seen": [seat.character.state for seat in on_stage if not seat.character.hidden],
            "signs": [(game.down(seat.character), game.harm.appearance(seat.character)) for seat in on_stage],
            "ground": [fight.ground for fight in table.fights if fight.channel == CHANNEL],
            "order": [
                ([slot.who for slot in fight.order.slots], fight.order.up)
                for fight in table.fights
                if fight.channel == CHANNEL
            ],
        }

    try:
        return await session.runner.read(session.caller(step.user, step.in_thread), rehearse)
    except Refusal:
        return "refused"


def drawn(reply):
    pages = []
    for page in range(messages.count_pages(reply, AS_CODE)):
        message = messages.message(replace(reply, page=page + 1), AS_CODE)
        controls = message["view"].to_components() if "view" in message else None
        pages.append((message.get("content"), [embed.to_dict() for embed in message["embeds"]], controls))
    files = [(name, data if isinstance(data, bytes) else data.as_file().read()) for name, data in reply.files]
    return pages, files, reply.chart, reply.map, reply.card


def bobs_share(answer, user, in_thread=False):
    if isinstance(answer, Refusal):
        return str(answer) if user == BOB else None
    return [drawn(reply) for reply in answer if not in_thread and (user == BOB or not reply.private)]


async def read_the_log(context):
    return await logbook.replies(context, {})


def read_the_trackers(context):
    return [tracker.tracker(context.table, fight) for fight in context.table.fights if fight.channel == CHANNEL]


async def ask_the_odds(context, target, skill):
    return await command.odds(context, target, None, skill=skill, stat=None)


async def ask_for_suggestions(context):
    sources = [source for source in vars(offer).values() if isinstance(source, offer.Suggester)]
    sources += [offer.entries(undoable=False), offer.entries(undoable=True)]
    sources += [offer.bets(context.game.checks.bet_option, attack=True)]
    sources += [offer.of_system(subject) for subject in ("skill", "weapon", "carried", "action")]
    asked = [("", {"target": "Boss"}), ("Boss: ", {"character": "Boss"})]
    return [await source.offers(context, typed, filled) for source in sources for typed, filled in asked]


async def all_that_bob_can_ask(session, system):
    questions = [
        (looking.status, "Boss", None), (looking.sheet, "Boss", None), (looking.status, None, None),
        (looking.party,),
        (looking.sheet, "Erian", None), (looking.sheet, None, None), (looking.status, "Erian", None),
        (looking.status, "Zealt", None), (looking.status, "Bo", None), (npcs.listing,), (fights.order,),
        (regrounding.show,), (shop.show,),
        (help,), (setting_up.show,), (recap.recap,), (recap.recap, 200), (read_the_log,),
        (read_the_trackers,), (character_files.export, "Boss"), (table_export.campaign,),
        (ask_the_odds, "Boss", None), (ask_the_odds, None, SKILLS[system][0]),
    ]  # fmt: skip
    newest = (await session.table()).last_entry
    questions += [(recap.recap, None, str(number)) for number in range(max(1, newest - 9), newest + 1)]
    answers = [bobs_share(await session.look(step(BOB, *question)), BOB) for question in questions]
    answers.append(await session.runner.read(session.caller(BOB), ask_for_suggestions))
    answers.append(bobs_share(await session.run(exporting.export(session.runner, session.caller(BOB))), BOB))
    return answers


async def play_at_both(twins, steps):
    answers = [await session.play(step) for session, step in zip(twins, steps, strict=True)]
    first, second = (bobs_share(answer, steps[0].user, steps[0].in_thread) for answer in answers)
    assert first == second, steps
    first, second = [[drawn(notice) for notice in await session.notices(CHANNEL)] for session in twins]
    assert first == second, steps
    if isinstance(answers[0], Refusal):
        return False
    for button in [button for reply in answers[0] for button in reply.buttons]:
        if button.label in {"Details", "Roll", "Attack", "Attack with all", "Use"}:  # These change nothing.
            first, second = [bobs_share(await session.press(BOB, button), BOB) for session in twins]
            assert first == second, (steps, button)
    return True


async def compare(folder, system, secret, seed, length):
    """Gives the number of steps that both tables took."""
    chance, example = random.Random(seed), GAMES[system]().rules.example
    bosses = BOSSES[system] if secret == "hidden NPC" else [BOSSES[system][0]] * 2
    async with Session(folder / "first.db", seed) as first, Session(folder / "second.db", seed) as second:
        twins, taken = (first, second), 0
        for session in twins:
            await session.set_up(system)
        assert await play_at_both(twins, [step(ANN, creation.create, "Erian", example)] * 2)
        assert await play_at_both(twins, [step(BOB, creation.create, "Lys", example)] * 2)
        arrivals = [step(GM, add_npcs, "Boss", None, sheet, None, True) for sheet in bosses]
        assert await play_at_both(twins, arrivals)

        for number in range(length):
            steps = twin_steps(secret, chance, system)
            outcomes = [await public_outcome(*pair) for pair in zip(twins, steps, strict=True)]
            # That Bob is refused at only one table would itself tell him something.
            if outcomes[0] == outcomes[1] or (steps[0].user == BOB and "refused" in outcomes):
                taken += await play_at_both(twins, steps)
            else:
                first.number = second.number = first.number + 1  # For other dice next time.
            if number % 15 == 14:
                pairs = zip(*[await all_that_bob_can_ask(session, system) for session in twins], strict=True)
                for at_first, at_second in pairs:
                    assert at_first == at_second
    return taken


@pytest.mark.parametrize("system", GAMES)
@pytest.mark.parametrize(
    "secret",
    ["hidden NPC", "hidden roll", "private thread", "private scene", "private fight", "offstage", "blind roll"],
)
async def test_bob_cannot_tell_the_tables_apart(tmp_path, system, secret, seed):
    assert await compare(tmp_path, system, secret, seed, length=90) >= 15


LEAKS = {
    "hidden NPC": (Roll, "public", lambda roll: roll),
    "hidden roll": (secrets.Viewer, "is_in", lambda viewer, who: viewer.is_gm or who is not Audience.GMS),
    "private thread": (knowledge, "may_read", lambda context, entry: True),
    "offstage": (lookup, "cast", lambda c: [*c.table.seats.values(), *c.table.offstage.values()]),
    "private scene": (Table, "is_in_view", lambda table, scene: scene != OFFSTAGE),
    "private fight": (which_fight, "_may_know_of", lambda context, fight: True),
}


@pytest.mark.parametrize("secret", LEAKS)
async def test_a_planted_leak_is_caught(tmp_path, monkeypatch, secret):
    monkeypatch.setattr(*LEAKS[secret])
    with pytest.raises(AssertionError, match=r"assert .* == "):
        await compare(tmp_path, "fading-suns", secret, seed=0, length=90)
