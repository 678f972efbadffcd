"""What a report of odds lists, and which options go together."""

import pytest

from bot.features.odds.command import report, request_for
from rules import Attack, Check, FadingSuns, Refusal, TriStat, load_game
from tests.support.games import LANTERN

COUNTED_ONCE = "Each attack is counted once, under the worst that it leaves the target."
THEIR_BEST = "Those are their best."


def told(game, character, request, target=None):
    return [line.text or line.label for line in report(game, character, request, target).story.lines]


def test_a_test_is_charted_by_bet_only_if_there_is_a_choice():
    game = FadingSuns()
    lines = told(game, game.create("Erian"), Check(skill="Charm"))
    assert lines[1] == "With each bet"
    assert not [line for line in lines if line.startswith("These odds are for")]
    game = load_game(LANTERN)
    assert "With each bet" not in told(game, game.create("Erian"), Attack())


def test_only_an_attack_on_a_target_is_charted_by_its_endings():
    game = TriStat()
    erian = game.create("Erian")
    assert told(game, erian, Attack(), game.create("Thug", npc=True))[-1] == COUNTED_ONCE
    assert COUNTED_ONCE not in told(game, erian, Attack())


async def test_options_that_belong_to_another_question_are_refused(game):
    await game.do(game.gm, "challenge", name="Sway", need=6, tries=2)
    await game.refuse(game.ann, "odds", "“need” doesn't go with an open challenge", challenge="Sway", need=3)
    await game.refuse(game.gm, "odds", "“target” doesn't go with a challenge", need=3, tries=2, target="Lys")
    await game.refuse(game.ann, "odds", "doesn't go with an opposed test", against="Lys", target="Lys")
    await game.refuse(game.gm, "odds", "Say how many tries", need=3)
    await game.refuse(game.ann, "odds", "Only a GM can plan a challenge", need=3, tries=2)


async def test_an_opposed_test_is_charted_at_each_bet_and_refused_as_the_roll_would_be(game):
    seen = await game.do(game.ann, "odds", skill="Charm", against="Guard")
    # Of 1,296 falls: 10 × 26 where only Erian passes, and 35 where both do and his is the higher.
    assert "22.8% +0" in seen
    assert "Guard makes the usual bet." in seen
    assert (await game.attempt(game.ann, "odds", skill="Charm", against="Erian")).refused


async def test_a_challenge_counts_each_try_and_its_rivals(blank):
    await blank.do(blank.gm, "table setup", system="d20")
    await blank.do(blank.ann, "character create", name="Erian")
    await blank.do(blank.gm, "npc add", name="Thief", hidden=False)
    # A d20 meets 12 nine times in 20, and 1 − 0.55³ is 83.4%.
    seen = await blank.do(blank.gm, "odds", need=1, tries=3, skill="Climb")
    assert seen.title == "The party wins 83.4% of the time"
    assert "That is with 3 tries taken in turn, those skills, the usual bets and no further help." in seen
    assert THEIR_BEST not in seen
    assert THEIR_BEST in await blank.do(blank.gm, "odds", need=1, tries=3)

    await blank.do(blank.gm, "challenge", name="Up", need=1, tries=2, skills="Climb", against="Thief")
    # Erian makes it at once, or after both have failed: 0.45 + 0.55² × 0.45.
    assert (await blank.do(blank.ann, "odds", challenge="Up")).title == "Up is won 58.6% of the time"
    await blank.do(blank.gm, "condition", target="Thief", condition="Dead")
    assert (await blank.do(blank.ann, "odds", challenge="Up")).title.startswith("Up is won 69.")  # 1 − 0.55²
    await blank.do(blank.ann, "away", days=1)
    await blank.refuse(blank.gm, "odds", "Nobody is able to go on with Up", challenge="Up")


async def test_an_items_odds_are_against_its_target(game):
    await game.do(game.gm, "gear add", kind="item", name="Dart", stats="damage (1) 1, type Blunt")
    await game.do(game.ann, "item add", item="Dart")
    assert "Guard" in await game.do(game.ann, "odds", use="Dart", target="Guard")


def test_an_option_that_the_game_lacks_is_refused():
    with pytest.raises(Refusal, match="fate"):
        request_for(FadingSuns(), {"skill": "Charm", "fate": True}, attack=False)
