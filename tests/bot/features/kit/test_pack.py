"""A thing is one thing: it is made or destroyed only by a command that says so."""

import json
import random
from collections import Counter
from dataclasses import replace

import pytest

from bot.engine import involve
from bot.features.actions import commands, gm
from bot.features.attacks.command import attack
from bot.features.characters import builder, creation, editing, finishing
from bot.features.history import undo
from bot.features.kit import counters, items
from bot.features.npcs.adding import add_npcs
from rules import Action, Attack, Condition, Refusal
from rules.core import packs
from tests.support.games import GAMES
from tests.support.rulebook import rewritten
from tests.support.session import ANN, BOB, GM, Session, step


async def status(game, who="Erian"):
    return await game.do(game.gm, "status", character=who)


@pytest.mark.parametrize(("kind", "money"), [("counter", "Firebirds"), ("item", "Talents")])
async def test_money_is_one_purse_however_it_came(game, kind, money):
    await game.do(game.ann, "character set", sheet=f"{kind} {money} 50")
    await game.do(game.gm, "item add", item=money, count=100, character="Lys")
    await game.do(game.ann, "item give", item=money, count=20, to="Lys")
    assert "120 → 115" in await game.do(game.bob, "counter", name=money, change=-5)
    assert [(await status(game, who)).text.count(money) for who in ("Erian", "Lys")] == [1, 1]


@pytest.mark.parametrize(
    ("system", "weapons"),
    [
        ("fading-suns", "weapon Fangs, weapon Knife"),
        ("tristat", "attack Fangs close 8, attack Knife close 3, attack Goo ranged 2 natural"),
        ("chaos", "attack Fangs physical 1d8, attack Knife physical 1d4, attack Goo stun 1d4 natural"),
    ],
)
async def test_loot_is_gear_and_money_only(blank, system, weapons):
    await blank.do(blank.gm, "table setup", system=system)
    await blank.do(blank.ann, "character create", name="Erian")
    if system == "fading-suns":
        await blank.do(blank.gm, "gear add", kind="weapon", name="Fangs", stats="damage (2) 9, type Piercing")
    await blank.do(
        blank.gm, "npc add", name="Ghoul", sheet=f"Age 40, Level 2, counter Doom 3, Gold 7, {weapons}"
    )
    await blank.do(blank.gm, "condition", target="Ghoul", condition="Dead")
    for name, why in (("Doom", "a counter"), ("Fangs", "a part of Ghoul")):
        await blank.refuse(blank.ann, "item take", why, item=name, **{"from": "Ghoul"})
    looted = await blank.do(blank.ann, "item take", item="all", **{"from": "Ghoul"})
    assert sorted(looted.text.splitlines()[1].removeprefix("Erian ").split(" · ")) == [
        "Gold 0 → 7",
        "Knife 0 → 1",
    ]


async def test_what_is_taken_off_goes_to_the_pack_as_it_was(game):
    await game.do(game.ann, "character equip", item="Synthsilk")
    await game.do(game.ann, "character unequip", item="Synthsilk")
    assert "Items Synthsilk" in await status(game)
    await game.do(game.ann, "character equip", item="Synthsilk")
    await game.do(game.ann, "character equip", item="Stiffsynth")
    await game.do(game.ann, "character set", sheet="armour Leather Jerkin")
    assert "Items Synthsilk · Stiffsynth" in await status(game)

    await game.do(game.gm, "item add", item="Light Autofeed", character="Erian, Lys")
    await game.do(game.bob, "attack", target="Guard", weapon="Light Autofeed", modifier=-20, dice=[3, 4])
    await game.do(game.bob, "attack", target="Guard", weapon="Light Autofeed", dice=[1, 2])
    assert "as a spare" in await game.do(game.bob, "item give", item="Light Autofeed", to="Erian")
    assert "Light Autofeed 13/13 shots" in await status(game)
    form = await game.attempt(game.ann, "character edit")
    text = form.result.modal["components"][0]["component"]["value"]
    await game.submit(game.ann, form, f"{text}\nSneak 9".replace("Sneak 3\n", ""))
    await game.do(game.ann, "character equip", item="Light Autofeed")
    assert "Light Autofeed 12/13 shots, jammed" in await status(game)


async def test_a_shield_changes_hands_with_its_charges(game):
    await game.do(game.ann, "character set", sheet="shield 5")
    await game.do(game.gm, "damage", target="Erian", weapon="Derringer")
    await game.do(game.ann, "item give", item="shield", to="Lys")
    assert ("Shield" in await status(game), "4/5" in await status(game, "Lys")) == (False, True)


async def test_tristats_armour_can_be_a_thing(blank):
    await blank.do(blank.gm, "table setup", system="tristat")
    await blank.do(blank.ann, "character create", name="Erian", sheet="Armor 1, armour Flak Vest 4")
    await blank.do(blank.bob, "character create", name="Lys")
    await blank.do(blank.ann, "item give", item="Flak Vest", to="Lys")
    sheets = [await blank.do(who, "character sheet") for who in (blank.ann, blank.bob)]
    assert ("Physical protection 1" in sheets[0], "Physical protection 4" in sheets[1]) == (True, True)


@pytest.mark.slow
@pytest.mark.parametrize(
    "name", ["10 ft pole", "Key to room 12", "Sword +1", ".45 ammo", "Stim Mk 2", "2d6 dice"]
)
async def test_an_items_name_is_as_typed(game, name):
    assert (await game.do(game.ann, "item add", item=name)).title == f"Erian gets {name}"
    form = await game.attempt(game.ann, "character edit")
    assert "unchanged" in await game.submit(
        game.ann, form, form.result.modal["components"][0]["component"]["value"]
    )


async def test_a_power_cannot_take_a_weapons_name(game):
    await game.do(game.gm, "gear add", kind="weapon", name="Lash", stats="damage (2) 9, type Hacking")
    for name in ("Lash", "Knife"):
        await game.refuse(game.gm, "gear add", "already", kind="power", name=name, stats="effect tests +1")


async def test_the_longer_of_two_effects_stays(game):
    await game.do(game.ann, "item add", item="Smoke Pot", count=2)
    for value, shown in ((6, "Smoke Pot (6 rounds)"), (None, "Smoke Pot\n")):
        lasting = {"value": value} if value else {}
        await game.do(game.gm, "condition", target="Lys", condition="Smoke Pot", effect="tests +1", **lasting)
        assert shown in await game.do(game.ann, "use", name="Smoke Pot", target="Lys")


# Drafts


async def at_step(game, title, who=None):
    who = who or game.ann
    panel = await game.do(who, "character build")
    return await game.choose(
        who, panel, "Step", next(step for step in panel.menu("Step") if step.endswith(title))
    )


async def test_a_draft_lists_its_changes_and_applies_only_those(game):
    await game.do(game.ann, "character set", sheet="item Healing Serum 2, Firebirds 300, armour Synthsilk")
    panel = await game.choose(game.ann, await at_step(game, "Kit"), "Add an item…", "Healing Serum")
    await game.choose(game.ann, await at_step(game, "Armour"), "Put on armour…", "Stiffsynth")
    for name, count in (("Healing Serum", 2), ("Firebirds", 300), ("Synthsilk", 1)):
        await game.do(game.ann, "item give", item=name, count=count, to="Lys")
    panel = await game.do(game.ann, "character build")
    assert "Your changes\nThings Stiffsynth 0 → 1 · Healing Serum 0 → 1\nTaken up Stiffsynth\n" in panel
    await game.press(game.ann, panel, "Finish")
    assert "Items Healing Serum\n" in (await status(game)).text + "\n"


async def test_a_draft_leaves_out_what_has_changed_since_or_is_gone(game):
    await game.do(game.gm, "gear add", kind="weapon", name="Lash", stats="damage (2) 9, type Hacking")
    await game.choose(game.ann, await at_step(game, "Start"), "Start from a ready-made character…", "Knight")
    await game.choose(game.ann, await at_step(game, "Weapons"), "Add a melee weapon…", "Lash")
    await game.do(game.gm, "gear remove", name="Lash")
    await game.do(game.ann, "character set", sheet="Melee 10")
    panel = await game.do(game.ann, "character build")
    assert "Left out ⚠️ Melee and weapon Lash" in panel
    await game.press(game.ann, panel, "Finish")
    sheet = await game.do(game.ann, "character sheet")
    assert ["Melee 10" in sheet, "Broadsword" in sheet, "Medium Revolver" in sheet] == [True] * 3


async def test_xp_makes_no_false_debt(game):
    await game.do(game.bob, "character create", name="Mira")
    await game.do(game.gm, "counter", name="XP", change=2, target="Mira")
    panel = await at_step(game, "Start", game.bob)
    await game.press(
        game.bob, await game.choose(game.bob, panel, "Start from a ready-made character…", "Knight"), "Finish"
    )
    assert "2 to spend" in await game.do(game.bob, "counter", name="XP")

    await game.do(game.bob, "character set", sheet="Sneak 5")
    data = json.loads(await game.file(await game.do(game.bob, "character export")))
    data["character"]["name"] = "Twin"
    assert "budget" not in await game.do(
        game.bob, "character import", file=("a.json", json.dumps(data).encode())
    )


async def test_with_locked_sheets_a_gm_approves_a_players_changes(game):
    await game.do(game.gm, "table rule", name="lock_sheets", value="on")
    await game.refuse(game.ann, "character set", "/character build", sheet="Sneak 5")
    panel = await game.choose(game.ann, await at_step(game, "Weapons"), "Add a melee weapon…", "Knife")
    asked = await game.press(game.ann, panel, "Finish")
    assert (game.pinged(), "Knife" in await status(game)) == ([game.gm.id], False)
    assert "Only a GM" in await game.press(game.ann, asked, "Approve")
    panel = await game.choose(game.ann, await game.do(game.ann, "character build"), "Step", "Step 4")
    panel = await game.choose(game.ann, panel, "Add a melee weapon…", "Axe")
    assert "changed it since" in await game.press(game.gm, asked, "Approve")
    await game.press(game.gm, await game.press(game.ann, panel, "Finish"), "Approve")
    assert "Axe" in await status(game)


async def test_with_locked_sheets_imported_gear_waits_for_a_gm(game):
    await game.do(game.gm, "table rule", name="lock_sheets", value="on")
    data = json.loads(await game.file(await game.do(game.ann, "character export")))
    data["character"]["name"] = "Twin"
    data["character"]["sheet"]["pack"].append({"name": "Doomstick"})
    data["character"]["sheet"]["homebrew"] = [{"kind": "item", "name": "Doomstick", "stats": "effect tests -9"}]
    imported = await game.do(game.ann, "character import", file=("a.json", json.dumps(data).encode()))
    await game.refuse(game.ann, "use", "no power or item", name="Doomstick", target="Guard")
    await game.press(game.gm, imported, "Approve")
    assert "tests −9" in await game.do(game.ann, "use", name="Doomstick", target="Guard")


# Any play


KIT = {
    "fading-suns": "weapon Knife, weapon Derringer, armour Synthsilk, shield 5, item Stiffsynth",
    "tristat": "attack Knife close 3, attack Bite close 2, armour Vest 2, spare armour Plate 5",
    "chaos": "attack Knife physical 1d4, attack Bite physical 1d6, spare attack Sabre physical 1d8",
    "d20": "attack Knife 1d4, attack Bite 1d6, spare attack Bow 1d8 ranged skill Shoot",
}
CAST = {"Erian": ANN, "Lys": BOB, "Corpse": GM}


async def all_things(session):
    """How many of each there are at the table, counted from the stored rows."""
    table, found = await session.table(), Counter()
    for key, text in table.rows.items():
        data = json.loads(text)["data"]
        if key.startswith("character:"):
            for thing in data["character"]["sheet"].get("pack", ()):
                found[thing["name"]] += thing.get("count", 1)
        elif key == "counters":
            found["Gold"] += data["by_name"]["Gold"].get("value", 0)
    return +found


def a_move(chance, things):
    """A command that only moves things."""
    who, other = chance.sample(list(CAST), 2)
    thing, count = chance.choice([*things, "Bite", "Age"]), chance.choice([None, 1, 2, 7])
    return replace(chance.choice([
        step(CAST[who], items.give, thing, other, count, who),
        step(CAST[who], items.give, "Gold", "table", count, who),
        step(CAST[who], items.take, "Gold", "table", count, who),
        step(CAST[who], items.take, chance.choice([thing, "all"]), "Corpse", None, who),
        step(GM, items.take, thing, other, count, who),
        step(CAST[who], editing.unequip, thing, who),
        step(CAST[who], equip_a_spare, chance.random(), who),
        step(GM, attack, chance.choice(["Erian", "Lys"]), Attack(move="Disarm", modifier=9), who, None),
        step(GM, commands.act, Action(action="pick up"), chance.choice([None, other]), who),
    ]), in_thread=chance.random() < 0.2)  # fmt: skip


def equip_a_spare(context, share, who):
    spares = context.game.equipment.usable_spares(involve.anyone(context, who).character)
    if not spares:
        raise Refusal("Nothing is spare.")
    return editing.equip(context, spares[int(share * len(spares))].name, who)


@pytest.mark.slow
@pytest.mark.parametrize("system", GAMES)
async def test_nothing_is_made_or_destroyed_unless_a_command_says_so(tmp_path, system, seed):
    chance, sheet = random.Random(seed), f"{KIT[system]}, item Rope 3, Gold 20, Age 30"
    potion = next(gear.name for gear in GAMES[system]().rules.bundled if gear.kind == "item")
    async with Session(tmp_path / "pack.db", seed) as session:
        await session.set_up(system)
        await session.play(step(ANN, creation.create, "Erian", sheet))
        await session.play(step(BOB, creation.create, "Lys", sheet))
        await session.play(step(GM, add_npcs, "Corpse", None, sheet, None, None))
        await session.play(step(GM, gm.condition, "Corpse", Condition(condition="Dead")))
        await session.play(step(GM, counters.counter, "Gold", counters.CounterChange(value=5), "table"))
        expected, drafted, done = await all_things(session), 0, Counter()
        history = {}  # What each entry made, by its number.

        async def in_the_builder(action, entered):
            return await session.run(
                session.handlers.handle(session.runner, session.caller(ANN), action.id, entered)
            )

        for _ in range(400):
            kind, made = chance.choice(["move"] * 6 + ["add", "drop", "draft", "finish", "undo"]), Counter()
            who, thing = chance.choice(["Erian", "Lys"]), chance.choice(sorted(expected))
            if kind == "move":
                answer = await session.play(a_move(chance, sorted(expected)))
            elif kind == "add":
                answer, made["Rope"] = await session.play(step(CAST[who], items.add, "Rope", 2, who)), 2
            elif kind == "drop":
                answer, made[thing] = await session.play(step(CAST[who], items.drop, thing, 1, who)), -1
            elif kind == "draft":
                (panel,) = await session.look(step(ANN, builder.open_panel, None))
                last_step = {"chosen": [panel.menus[0].options.choices[-1].value]}
                (panel,) = await in_the_builder(panel.menus[0].action, last_step)
                option = next(choice for choice in panel.menus[1].options.choices if potion in choice.label)
                answer = await in_the_builder(panel.menus[1].action, {"chosen": [option.value]})
                drafted += 1
            elif kind == "finish":
                answer = await in_the_builder(finishing.Finish(1), {})
                made[potion], drafted = drafted, 0
            else:
                answer = await session.play(step(GM, undo.undo, None))
                if not isinstance(answer, Refusal):
                    number = answer[-1].story.reversal.entry
                    if number not in history:  # It has reached the setting up.
                        await session.play(step(GM, undo.undo, None, True))
                    made.subtract(history.get(number, {}))
            if not isinstance(answer, Refusal):
                done[kind] += 1
                history[answer[-1].entry] = made
                expected.update(made)
            assert await all_things(session) == +expected, (kind, answer)
            expected = +expected
        assert min(done[kind] for kind in ("move", "add", "drop", "draft", "finish", "undo")) >= 5


@pytest.mark.parametrize(
    ("system", "entry"),
    [("tristat", "attack Axe close 6"), ("tristat", "armour Axe 4"), ("chaos", "attack Axe physical 1d6")],
)
def test_giving_figures_to_a_carried_thing_does_not_double_it(system, entry):
    game = GAMES[system]()
    assert packs.counts(game.edit(game.create("Erian", "item Axe"), entry)) == {"Axe": 1}


@pytest.mark.parametrize("system", GAMES)
def test_a_sheet_with_spares_reads_back_as_it_is_shown_and_as_it_is_written(system):
    game = GAMES[system]()
    erian = game.create("Erian", f"{KIT[system]}, item Knife 2, item Sword +1 ×1, Gold 20")
    shown = "\n".join(line.sentence for line in game.sheets.sheet(erian))
    for text in (shown, game.text(erian)):
        assert set(rewritten(game, erian, text).sheet.pack) == set(erian.sheet.pack)


async def test_the_singular_and_the_plural_are_one_pile(game):
    await game.do(game.ann, "item add", item="Firebirds", count=300)
    assert "has 320 Firebirds" in await game.do(game.ann, "item add", item="Firebird", count=20)


async def test_a_counter_in_the_singular_is_the_same_purse(game):
    await game.do(game.ann, "item add", item="Firebirds", count=300)
    assert "300 → 5" in await game.do(game.ann, "counter", name="Firebird", value=5)


@pytest.mark.parametrize("system", GAMES)
@pytest.mark.parametrize("note", ["Owes the Baron, 50 Coins", 'Bo; the ""Rat""'])
def test_a_shown_note_with_a_comma_pastes_back(system, note):
    game = GAMES[system]()
    erian = game.create("Erian", f'Coins 300, note "{note}"')
    shown = "\n".join(line.sentence for line in game.sheets.sheet(erian))
    assert rewritten(game, erian, shown).sheet == erian.sheet


def test_a_measure_in_an_items_name_is_no_count():
    erian = GAMES["chaos"]().create("Erian", "item 10 ft pole, item 3 Torches")
    assert packs.counts(erian) == {"10 ft pole": 1, "Torches": 3}


def test_a_game_without_armour_does_not_take_a_suit_for_a_skill():
    with pytest.raises(Refusal, match="no armour"):
        GAMES["chaos"]().create("Erian", "armour Vest 3")


async def test_replacing_a_sheet_keeps_spares_of_a_weapon_in_use(game):
    await game.do(game.ann, "character set", sheet="weapon Knife")
    file = "erian.json", await game.file(await game.do(game.ann, "character export"))
    await game.do(game.ann, "item add", item="Knife", count=3)
    await game.do(game.ann, "character import", file=file, replace=True)
    assert "Knife ×3" in await game.do(game.ann, "character sheet")


async def test_all_that_is_to_hand_can_be_left_behind_but_not_what_lies_on_the_ground(game):
    await game.do(game.bob, "item add", item="Knife", count=2)
    await game.do(game.gm, "fight start")
    game.die.fallback = lambda sides: 5
    await game.do(
        game.gm, "attack", character="Guard", target="Lys", weapon="Unarmed", move="Disarm", modifier=9
    )
    await game.refuse(game.bob, "item drop", "lying on the ground", item="Knife", count=3)
    assert (await game.do(game.bob, "item drop", item="Knife", count=2)).title == "Lys drops Knife ×2"
