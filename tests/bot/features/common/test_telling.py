"""How a character's state is told after a change, and what is left unsaid."""

import pytest

from bot.engine.records import Seat
from bot.features.common import telling
from rules import Attack, Chaos, Condition, Damage, Dice, FadingSuns, Refusal, load_game
from rules.core.steps import Mark
from tests.support.dice import played
from tests.support.games import LANTERN

GAME = load_game(LANTERN)
ERIAN = GAME.create("Erian")
SPY = GAME.create("Spy", npc=True).but(hidden=True)
CHILLED = ERIAN.with_state(reminders={"Chill": 2})


def lines(seen):
    return seen.text.splitlines()


def test_one_hidden_npc_among_others_is_enough_to_keep_figures_secret():
    seats = [Seat(id=1, system=GAME.key, character=character) for character in (ERIAN, SPY)]
    assert telling.any_hidden(seats)
    assert not telling.any_hidden(seats[:1])


@pytest.mark.parametrize(
    ("before", "after", "is_news"),
    [
        (ERIAN, ERIAN, False),
        (ERIAN, CHILLED, True),
        (CHILLED, ERIAN, False),
        (ERIAN, ERIAN.lose("Blood", 1), True),
    ],
)
def test_a_loss_or_a_new_condition_is_news_and_a_conditions_end_is_not(before, after, is_news):
    assert telling.has_news(GAME, before, after) is is_news


def test_players_read_of_a_hidden_npc_only_when_something_shows():
    assert telling.new_state(GAME, SPY.lose("Blood", 1), SPY.lose("Blood", 2)).cover == ""
    assert telling.new_state(GAME, SPY, SPY.lose("Blood", 6)).cover == "Hurt"
    assert telling.new_state(GAME, SPY.but(hidden=False), SPY).cover == "Unhurt"


def test_above_the_bars_stands_how_someone_looks():
    game = Chaos()
    assert telling.besides_pools(game, game.create("Erian")) == "Unhurt"
    assert telling.besides_pools(game, game.create("Erian").lose("DM", 1)) == "Hurt"


def test_pain_takes_the_place_of_how_someone_looks():
    game = FadingSuns()
    in_pain = played(game.set_condition, game.create("Lys"), Condition(condition="Pain", value=2)).character
    assert telling.besides_pools(game, in_pain) == "Pain 2"


def test_a_note_can_have_300_characters():
    assert telling.checked_note("a" * 300) == "a" * 300
    with pytest.raises(Refusal, match="that one has 301"):
        telling.checked_note("a" * 301)


def test_a_hit_with_nothing_but_its_headline_is_not_drawn_as_a_heading():
    result = played(GAME.attack, ERIAN, GAME.create("Thug"), Attack(), faces=[4, 4])
    as_an_outcome, as_a_happening = telling.in_brief(result, Mark.OUTCOME), telling.in_brief(result)
    assert (as_an_outcome.label, as_an_outcome.text) == ("", result.headline)
    assert (as_a_happening.label, as_a_happening.text) == (result.headline, "")


def test_a_wound_among_several_has_its_headline_and_then_its_place():
    game = FadingSuns()
    damage = Damage(rank=2, impact=2, type="Laser", location="torso")
    result = game.damage(game.create("Lys"), damage, Dice(lambda sides: sides))
    line = telling.in_brief(result, Mark.OUTCOME)
    assert line.label == result.headline
    assert line.text.startswith("· torso")


async def test_a_hit_draws_the_meter_that_it_drained_and_then_what_else_is_so(blank):
    await blank.do(blank.gm, "table setup", system="d20")
    await blank.do(blank.ann, "character create", name="Erian", sheet="Magic 1")
    first = await blank.do(blank.gm, "damage", target="Erian", amount="1")
    assert "Health 9/10" in lines(first)[1]
    assert "Still" not in first
    assert "" not in lines(first)

    await blank.do(blank.gm, "condition", target="Erian", condition="Chill")
    second = await blank.do(blank.gm, "damage", target="Erian", amount="1")
    assert lines(second)[2] == "Still Chill"

    await blank.do(blank.ann, "spend", pool="Mana", amount=2)
    third = await blank.do(blank.gm, "damage", target="Erian", amount="1")
    assert lines(third)[2] == "Still Mana 0/2 · Chill"


async def test_a_hidden_npc_who_is_hit_is_told_by_their_looks_until_they_die(blank):
    await blank.do(blank.gm, "table setup", system="d20")
    await blank.do(blank.gm, "npc add", name="Spy", hidden=True)
    await blank.do(blank.gm, "damage", target="Spy", amount="6")
    assert "Spy Bloodied" in lines(await blank.do(blank.gm, "damage", target="Spy", amount="1"))
    blank.die.fallback = lambda sides: sides
    killed = await blank.do(blank.gm, "damage", target="Spy", amount="50")
    assert killed.text.lower().count("dead") == 1


async def test_a_first_wound_says_it_all_and_any_other_is_followed_by_the_whole_state(game):
    def state_lines(seen, name):
        return [line for line in lines(seen)[1:] if line.startswith(f"{name} ")]

    game.die.fallback = lambda sides: sides
    hit = {"rank": 2, "impact": 2, "type": "Laser"}
    assert state_lines(await game.do(game.gm, "damage", target="Lys", **hit), "Lys") == []
    assert len(state_lines(await game.do(game.gm, "damage", target="Lys", **hit), "Lys")) == 1
    await game.do(game.gm, "condition", target="Erian", condition="Chill")
    (state,) = state_lines(await game.do(game.gm, "damage", target="Erian", **hit), "Erian")
    assert "Chill" in state


async def test_a_hidden_npcs_death_is_said_once(game):
    await game.do(game.gm, "npc add", name="Spy", hidden=True)
    seen = await game.do(game.gm, "condition", target="Spy", condition="Dead")
    assert seen.text.lower().count("dead") == 1
