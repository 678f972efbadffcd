"""The words and bars on a character's card, and on the party's."""

from bot.features.info import cards
from rules import Damage, FadingSuns
from rules.dice.roller import Dice
from tests.support.games import GAMES

SUNS = FadingSuns()


def words_of(character):
    return cards.of(SUNS, character, with_figures=True).words


async def party_picture(game):
    return await game.file(await game.do(game.ann, "party"))


def test_a_card_has_words_for_conditions_and_leaves_wounds_to_the_figure():
    hit = Damage(rank=3, impact=1, type="Blunt")
    hurt = SUNS.damage(SUNS.create("Mira"), hit, Dice(lambda sides: 6)).character
    words = words_of(hurt.with_state(reminders={"Cursed": None}))
    assert "Cursed" in words
    assert "Injured" not in words
    assert words_of(SUNS.create("Mira").with_state(dead=True)) == ("Dead",)


def test_conditions_that_the_font_lacks_are_counted():
    mira = SUNS.create("Mira").with_state(reminders={"Cursed": None, "龍": None, "虎": None})
    assert words_of(mira) == ("Unhurt", "Cursed", "2 more")


def test_a_bar_keeps_the_levels_of_its_meter():
    game = GAMES["d20"]()
    mira = game.create("Mira")
    health = cards.of(game, mira, with_figures=True).vitals.gauges[0]
    assert "Dead" in [level.name for level in health.thresholds]


async def test_the_partys_picture_shows_clocks_and_figures_but_not_hidden_ones(blank):
    await blank.do(blank.gm, "table setup", system="tristat")
    await blank.do(blank.ann, "character create", name="Erian", sheet="Health 65")
    await blank.do(blank.gm, "npc add", name="Spy", count=2, sheet="Health 77", hidden=True)
    assert (await blank.do(blank.ann, "party")).title == "1 player character and 2 NPCs"
    at_first = await party_picture(blank)
    await blank.do(blank.gm, "character set", character="Spy 1", sheet="Health 88")
    assert await party_picture(blank) == at_first

    await blank.do(blank.ann, "character set", sheet="Health 70")
    with_more_health = await party_picture(blank)
    assert with_more_health != at_first
    await blank.do(blank.gm, "counter", name="Alarm", maximum=4, target="table")
    assert await party_picture(blank) != with_more_health


async def test_wounds_are_placed_for_a_party_of_up_to_eight(game):
    injury = {"rank": 3, "impact": 9, "type": "Piercing", "ignore_armour": True, "location": "left arm"}
    await game.do(game.gm, "damage", target="Guard", dice=[6, 6], **injury)
    await game.do(game.gm, "npc add", name="Rat", count=5)
    assert "Guard: Injured in the left arm" in await game.do(game.ann, "party")
    await game.do(game.gm, "npc add", name="Cook")
    assert "Guard: Injured in the left arm" not in await game.do(game.ann, "party")
