"""Whose figures a roll uses, what it gives away, and the button under a Blunder."""

from tests.bot.features.rolls.test_contests import PASS
from tests.support.games import lantern

BLUNDER = [1, 1]
NASTY = "Something nasty"
TABLES = """
[tables.Nerves]
roll = "1d6 + Nerve"
rows = [{ on = "5 or less", text = "Shaken" }, { on = "6+", text = "Steady" }]
"""


async def test_only_a_lone_roll_of_plain_numbers_needs_no_character(game):
    assert (await game.do(game.gm, "roll", skill="5", dice=PASS)).title.startswith("gm succeeds")
    assert (await game.attempt(game.gm, "roll", skill="5", stat="Wits")).refused
    assert (await game.attempt(game.gm, "roll", skill="5", against="Guard")).refused


async def test_a_hidden_npcs_options_are_kept_from_players_only_if_they_hold_numbers(game):
    await game.do(game.gm, "npc add", name="Spy", hidden=True)
    roll = {"character": "Spy", "dice": PASS}
    assert (await game.do(game.gm, "roll", skill="Sneak", **roll)).aside is None
    assert (await game.do(game.gm, "roll", skill="7", **roll)).aside
    assert (await game.do(game.gm, "roll", skill="Sneak", modifier=2, **roll)).aside


async def test_only_a_characters_blunder_that_all_have_seen_has_the_gms_button(game):
    assert NASTY in (await game.do(game.ann, "roll", skill="Sneak", dice=BLUNDER)).buttons
    assert NASTY not in (await game.do(game.ann, "roll", skill="Sneak", dice=PASS)).buttons
    assert NASTY not in (await game.do(game.gm, "roll", skill="3", dice=BLUNDER)).buttons
    assert NASTY not in (await game.do(game.ann, "roll", skill="Sneak", hidden=True, dice=BLUNDER)).buttons
    blind = await game.do(game.ann, "roll", skill="Sneak", blind=True, dice=BLUNDER)
    assert NASTY not in (await game.press(game.gm, blind, "Reveal")).buttons


async def test_nothing_nasty_befalls_the_dead(game):
    seen = await game.do(game.ann, "roll", skill="Sneak", dice=BLUNDER)
    await game.do(game.gm, "condition", target="Erian", condition="Dead")
    assert "is dead or gone" in await game.press(game.gm, seen, NASTY)


async def test_totals_of_over_100_characters_are_only_counted_in_the_title(blank):
    # 17 totals of four figures, and the 16 commas and spaces between them, are 100 characters.
    seen = await blank.do(blank.ann, "dice", roll="17#1d2+999", dice=[1] * 17)
    assert seen.title == "ann rolls " + ", ".join(["1000"] * 17)
    seen = await blank.do(blank.ann, "dice", roll="18#1d2+999", dice=[1] * 18)
    assert seen.title == "ann rolls 18 times"


async def test_a_table_is_told_from_a_figure_and_asks_whose_only_if_it_needs_one(blank):
    await blank.do(blank.gm, "table setup", system="plain")
    await blank.do(blank.gm, "game import", file=("game.toml", lantern(more=TABLES).encode()))
    await blank.do(blank.ann, "character create", name="Erian", sheet="Nerve 4")
    await blank.do(blank.bob, "character create", name="Lys")
    await blank.refuse(blank.ann, "dice", "no table called “Injurees”. Did you mean Injuries?", roll="Injurees")
    await blank.refuse(blank.ann, "dice", "Nerve is a figure, with no dice", roll="Nerve")
    assert "Steady" in await blank.do(blank.ann, "dice", roll="Nerves", dice=[2])
    assert "Winded" in await blank.do(blank.gm, "dice", roll="Injuries", dice=[2])
    assert (await blank.do(blank.gm, "dice", roll="1d6", dice=[2])).title == "gm rolls 2"
    await blank.refuse(blank.gm, "dice", "Nerves is rolled with a character's Nerve. Whose?", roll="Nerves")
