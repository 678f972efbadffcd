"""Effects, powers and choices, through the commands and buttons."""

import re

import pytest

from tests.support.discord import reading
from tests.support.games import GAMES

MISS = [1, 2]


@pytest.fixture
async def psychic(game):
    await game.do(
        game.gm,
        "gear add",
        kind="power",
        name="Mind Lance",
        stats="stat Will, cost 1, damage (3) 8, type Blunt",
    )
    await game.do(game.gm, "gear add", kind="item", name="Medpack", stats="heal DM 6, used up")
    await game.do(game.ann, "character set", sheet="power Mind Lance 6, Wyrd 2, item Medpack 1")
    return game


async def test_an_effect_shows_everywhere_and_the_table_remembers_it(game):
    await game.do(game.gm, "fight start")
    await game.do(game.gm, "condition", target="Guard", condition="Fog", effect="to be hit -2")
    assert "Fog to be hit −2" in await game.do(game.ann, "status", character="Guard")
    assert "Guard at 4 · Unhurt · Fog" in reading(game.tracker())
    assert "41.7%" in (await game.do(game.ann, "odds", target="Guard")).title
    assert "Shoot +6, Fog −2) vs Goal 12" in await game.do(game.ann, "attack", target="Guard", dice=[3, 4])
    await game.restart()
    assert "Fog for 2 turns: to be hit −2" in await game.do(
        game.gm, "condition", target="Lys", condition="fog", value=2
    )
    assert "to be hit −2" in await game.do(game.bob, "rule", topic="Fog")
    assert "changes no roll" in await game.do(
        game.gm, "condition", target="Lys", condition="Fog", effect="none"
    )
    await game.refuse(game.gm, "condition", "“tests two”", target="Lys", condition="Fog", effect="tests two")
    await game.refuse(
        game.gm, "condition", "rules of its own", target="Lys", condition="Stunned", effect="tests -1"
    )


async def test_a_use_is_one_action_and_one_undo(psychic):
    game = psychic
    await game.do(game.gm, "fight start")
    assert await game.offers(game.ann, "use", "name", "med") == ["Medpack · 1 left · heal DMG 6, used up"]
    assert "+0 · Good · Goal 12 · 72.2% for Erian at Mind Lance" in await game.offers(
        game.ann, "use", "ante", name="Mind Lance"
    )
    assert "72.2%" in (await game.do(game.ann, "odds", use="Mind Lance", target="Guard")).title
    before = game.state()
    seen = await game.do(game.ann, "use", name="Mind Lance", target="Guard", dice=[3, 4, 5, 5])
    assert "Erian uses Mind Lance on Guard\n▰▰▰▱▱ Injured" in seen
    assert "Wyrd 2 → 1" in seen
    healed = await game.do(game.ann, "use", name="Medpack", target="Guard")
    assert ("Guard Unhurt" in healed, "Medpack none left" in healed) == (True, True)
    await game.refuse(game.ann, "use", "has no Medpack", name="Medpack")
    for _ in range(2):
        await game.do(game.gm, "undo")
    assert game.state() == before
    await game.do(game.gm, "table rule", name="pvp", value="off")
    await game.refuse(game.ann, "use", "pvp is off", name="Mind Lance", target="Lys")
    await game.do(game.gm, "gear add", kind="item", name="Frag", stats="damage (3) 8, type Blunt, area")
    await game.do(game.gm, "item add", item="Frag", character="Erian")
    await game.refuse(game.ann, "use", "pvp is off", name="Frag", target="Guard, Lys")


async def test_the_use_button(psychic):
    game = psychic
    turn = await game.do(game.gm, "fight start")
    assert "isn't yours" in await game.press(game.bob, turn, "Use")
    panel = await game.press(game.ann, turn, "Use")
    assert (panel.private, "nothing that Medpack would heal" in panel) == (True, True)
    panel = await game.choose(game.ann, panel, "Power or item", "Mind Lance")
    assert (panel.title, "Works 72.2%" in panel) == ("Erian uses Mind Lance on Guard", True)
    panel = await game.choose(game.ann, panel, "Ante", "Ante +1")
    assert "Works 41.7%" in panel
    await game.restart()
    used = await game.press(game.ann, panel, "Use it and end turn", dice=[3, 4])
    assert ("it fails" in used.title, "Lys's turn" in used, "Use" in used.buttons) == (True, True, False)
    assert (await game.press(game.ann, panel, "Use it")).refused


async def test_a_hidden_npcs_traits_and_effects_keep_their_figures(game):
    await game.do(game.gm, "gear add", kind="trait", name="Blur", stats="effect to be hit -3 and heal 1")
    await game.do(
        game.gm, "character set", character="Guard", sheet="hidden yes, blessing Blur 1, item Smoke Pot 2"
    )
    smoke = await game.do(game.gm, "use", character="Guard", name="Smoke Pot")
    miss = await game.do(game.ann, "attack", target="Guard", dice=[5, 5])
    status = await game.do(game.ann, "status", character="Guard")
    assert (miss.title, "Smoke Pot −3" in miss) == ("Erian misses Guard", True)
    assert not [secret for secret in ("Blur", "1 left") if secret in smoke.text + miss.text + status.text]
    assert "Blur +3" in await game.press(game.gm, miss, "Details")


@pytest.mark.parametrize("system", GAMES)
async def test_the_turns_buttons_offer_the_choices_that_the_system_has(blank, system):
    game = blank
    await game.do(game.gm, "table setup", system=system)
    for who, name in ((game.ann, "Erian"), (game.bob, "Lys")):
        await game.do(who, "character create", name=name, sheet=GAMES[system]().rules.starters[name])
    await game.do(game.gm, "npc add", name="Guard")
    turn = await game.do(game.gm, "fight start", mode="sides")
    assert {"Use", "Aim", "Parry", "Take cover", "Surrender"} <= set(turn.buttons)
    assert (await game.press(game.bob, turn, "Aim")).title == "Lys takes aim"
    assert (await game.press(game.bob, turn, "Aim")).refused
    asked = await game.press(game.ann, turn, "Surrender")
    assert asked.private
    assert "Surrendered" not in await game.do(game.ann, "status")
    await game.press(game.ann, asked, "Yes, surrender")
    await game.refuse(game.ann, "attack", "surrendered", target="Guard")
    assert "End fight" in (await game.do(game.gm, "act", character="Guard", action="surrender")).buttons
    assert (await game.do(game.gm, "fight end")).buttons == []
    assert "Surrendered" not in await game.do(game.ann, "status")


async def test_an_area_weapon_by_command_and_by_panel(game):
    await game.do(game.gm, "npc add", name="Rat", count=3, sheet="armour Ceramsteel")
    await game.do(game.ann, "character set", sheet="remove Medium Revolver, weapon Flamegun")
    seen = await game.do(game.ann, "attack", target="Rat*", dice=[3, 3])
    assert (seen.title, seen.text.count("Dice")) == ("Erian attacks Rat 1–3: 3 hits", 1)
    await game.refuse(game.ann, "attack", "can't make a called shot", target="Rat 1", location="head")
    panel = await game.press(game.ann, await game.do(game.gm, "fight start"), "Attack")
    panel = await game.choose(game.ann, panel, "Targets", "Rat 1", "Guard")
    assert (
        await game.press(game.ann, panel, "Roll", dice=MISS)
    ).title == "Erian attacks Guard and Rat 1: 0 hits"
    assert "8/10 shots" in await game.do(game.ann, "status")


async def test_tri_stat_boosts_a_statistic_for_a_fight_and_can_switch_soak_off(blank):
    game = blank
    await game.do(game.gm, "table setup", system="tristat")
    await game.do(game.ann, "character create", name="Erian", sheet="Body 6, Mind 6, Soul 6, Soak 3")
    await game.do(game.gm, "npc add", name="Guard")
    await game.do(game.gm, "fight start", mode="sides")
    assert "Energy 30/60" in await game.do(game.ann, "act", action="boost Body", amount=3)
    await game.refuse(game.ann, "act", "from 1 to 3", action="boost Body", amount=4)
    # (9 + 6 + 6) ÷ 3 is one more than before, for ACV and DCV alike.
    assert "ACV +6 · Boosted Body +1" in await game.do(game.ann, "attack", target="Guard", dice=[1, 1])
    assert "Dodge 10, Boosted Body +1" in await game.do(
        game.gm, "attack", character="Guard", target="Erian", dice=MISS
    )
    assert "Body +6 · Boosted Body +3" in await game.do(game.ann, "roll", stat="Body", dice=MISS)
    await game.do(game.ann, "act", action="soak off")
    assert "Health 55/60\nStill Energy 30/60 · Soak off" in await game.do(
        game.gm, "damage", target="Erian", amount="5"
    )
    await game.do(game.gm, "fight end")
    assert "Boosted" not in await game.do(game.ann, "status")


async def test_in_chaos_luck_goes_on_first_aid_and_on_a_roll_to_resist(blank):
    game = blank
    await game.do(game.gm, "table setup", system="chaos")
    await game.do(game.ann, "character create", name="Erian")
    await game.do(game.bob, "character create", name="Lys")
    await game.do(game.gm, "damage", target="Erian", amount="5")
    assert "DM 17/20 · SM 20/20 · Luck 1/3" in await game.do(
        game.ann, "treat", target="Erian", boost=2, dice=[2, 3]
    )
    await game.do(game.ann, "act", action="luck")
    contest = await game.do(game.bob, "roll", skill="Haggle", against="Erian", dice=[4, 4, 3, 4])
    assert (contest.title, "Lucky +1" in contest) == ("Lys loses to Erian", True)
    assert "Lucky" not in await game.do(game.ann, "status")


async def test_in_a_fight_timed_harm_lands_once_for_each_of_its_rounds(blank):
    game = blank
    await game.do(game.gm, "table setup", system="chaos")
    await game.do(game.ann, "character create", name="Erian", sheet="INIT 23")
    await game.do(game.gm, "fight start")
    assert "for 2 rounds" in await game.do(
        game.gm, "condition", target="Erian", condition="Acid", effect="harm 3", value=2
    )
    for _ in range(9):
        await game.do(game.ann, "fight next")
    assert "Erian DM 14/20 · SM 20/20\n" in (await game.do(game.ann, "party")).text + "\n"


async def test_what_a_hidden_npcs_condition_does_cannot_be_looked_up(game):
    await game.do(game.gm, "npc add", name="Boss", hidden=True)
    assert (await game.do(game.gm, "condition", target="Boss", condition="Aegis", effect="protection +4")).aside
    asked = [
        await game.attempt(game.ann, "rule", topic="Aegis"),
        await game.offers(game.ann, "condition", "condition"),
    ]
    assert "+4" not in str(asked)
    assert (await game.do(game.gm, "rule", topic="Aegis")).private


@pytest.fixture(params=["tristat", "chaos"])
async def pooled(request, blank):
    """A game of pools, in which Erian and two thugs have each lost 4 points."""
    await blank.do(blank.gm, "table setup", system=request.param)
    await blank.do(blank.ann, "character create", name="Erian")
    await blank.do(blank.gm, "npc add", name="Thug", count=2)
    await blank.do(blank.gm, "damage", target="everyone", amount="4")
    blank.full = {"tristat": 40, "chaos": 20}[request.param]
    return blank


async def left(game, name):
    return int(re.search(r"(?:Health|DM) (\d+)/", (await game.do(game.gm, "status", character=name)).text)[1])


async def test_what_covers_an_area_has_one_roll_and_one_cost_and_is_one_undo(pooled):
    game = pooled
    for name, stats in (
        ("Frag", "goal 8, damage 3, area, used up"),
        ("Mist", "heal 1, area, used up"),
        ("Dart", "damage 1"),
    ):
        await game.do(game.gm, "gear add", kind="item", name=name, stats=stats)
        await game.do(game.ann, "item add", item=name, count=2)
    start = game.state()
    await game.refuse(game.ann, "use", "takes one target", name="Dart", target="Thug*")
    assert (
        await game.do(game.ann, "use", name="Frag", target="everyone", dice=[6, 5])
    ).title == "Erian uses Frag on Thug 1 and Thug 2"
    await game.do(game.ann, "use", name="Mist", target="Erian, Thug 1")
    assert [game.full - await left(game, name) for name in ("Erian", "Thug 1", "Thug 2")] == [3, 6, 7]
    assert "Items Frag · Mist · Dart ×2" in await game.do(game.ann, "status")
    await game.do(game.gm, "undo")
    assert "Frag 1 → 2" in await game.do(game.gm, "undo")
    assert game.state() == start


async def test_hours_play_out_what_is_left_of_an_effect(pooled):
    game = pooled
    await game.do(game.gm, "condition", target="Thug 1", condition="Venom", effect="harm 2", value=3)
    await game.do(game.gm, "condition", target="Thug 2", condition="Troll", effect="heal 1")
    await game.do(game.gm, "condition", target="Erian", condition="Rot", effect="harm 1")
    mended = 4 if game.full == 40 else 0  # In Tri-Stat an hour restores Body.
    assert "Thug 1 suffers from Venom" in await game.do(game.gm, "time", hours=1)
    assert [game.full - await left(game, name) for name in ("Erian", "Thug 1", "Thug 2")] == [
        4 - mended,
        10 - mended,
        0,
    ]


async def test_in_a_fight_a_side_means_those_who_are_in_it(pooled):
    game = pooled
    game.die.fallback = lambda sides: 1
    await game.do(game.gm, "gear add", kind="item", name="Frag", stats="damage 3, area")
    await game.do(game.ann, "item add", item="Frag")
    await game.do(game.gm, "fight start", who="Erian, Thug 1")
    await game.do(game.ann, "use", name="Frag", target="foes")
    assert [game.full - await left(game, name) for name in ("Thug 1", "Thug 2")] == [7, 4]
