"""Sets of rolls, of which the best or the worst are kept."""

from contextlib import suppress
from fractions import Fraction

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st
from icepool import d4, d6, d8

from rules import Refusal
from rules.dice.distributions import distribution
from rules.dice.evaluate import evaluate
from rules.dice.named import Names
from rules.dice.notation import parse, parse_amount
from rules.dice.tallies import with_tallies
from rules.dice.tree import Span
from tests.support.dice import Script

NAMES = Names({"stab": "1d20+5", "wild": "{d8!,d6!}kh1"}, {"Wits": 5}.get)
SPELLINGS = {
    "max(1d8!, 1d6!)": ["{1d8!,1d6!}kh1", "max(1d8!,1d6!)", "{ d8! , d6! } KH 1", "{1d8x,1d6x}kh",
                        "MAX (d8!, d6!)",
                        "(1d8e8,1d6e6)kh1", "{d8!,d6!}k1", "{d8!,d6!}dl1", "{d8!,d6!}d1", "[[{1d8!,1d6!}kh1]]",
                        "{d8 exploding, d6 exploding} keep highest", "best of (d8!, d6!)", "max{d8!,d6!}",
                        "/r {d8!,d6!}kh1 wild die", "🔥{d8!,d6!}kh1", "Fighting: max(d8!,d6!)", "wild"],
    "min(1d20, 10)": ["{d20,10}kl1", "min(d20,10)", "{d20,10}dh", "the lower of (d20, 10)"],
    "{1d8, 1d6, 1d4}kh2": ["{d8,d6,d4}k2", "{d8,d6,d4} drop lowest", "best two of {d8,d6,d4}"],
    "{1d8, 1d6}kl2": ["{d8,d6}kl9"],
    "2d6 − max(1d4 − 1, 1) × 2": ["2d6 - max(d4 - 1, 1)*2", "2d6-{d4-1,1}kh1x2"],
    "max(1, min(1d6, (1d4 + 1)))": ["{1,{d6,(d4+1)}kl}kh"],
    "max(4d6dl1, 3d6[fire])": ["max(4d6 drop lowest, 3d6 (fire))", "max(4d6-L,3d6[fire])"],
    "max(1d4, 2d20kh1)": ["max(d4,d20) adv", "adv max(d4,d20)"],
    "max(1d8, 1d6); max(1d8, 1d6)": ["2#{d8,d6}kh1", "max(d8,d6), {d8,d6}kh1", "{d8,d6}kh1, max(d8,d6)",
                                     "2 {d8,d6}kh1", "2 max(d8,d6)"],
    "max((1d20 + 5)[stab], 5[Wits])": ["max(stab, Wits)", "{stab,@{Wits}}kh1", "(stab, Wits)kh1"],
}  # fmt: skip


@pytest.mark.parametrize(("clean", "spellings"), SPELLINGS.items(), ids=SPELLINGS)
def test_every_spelling_is_read_as_the_clean_form(clean, spellings):
    for text in (clean, *spellings):
        assert "; ".join(str(roll.node) for roll in parse(text, NAMES)) == clean, text


@pytest.mark.parametrize(
    ("text", "faces", "total", "working"),
    [
        ("{1d8!,1d6!}kh1+2", (7, 6, 3), 11, "max(1d8! (7), 1d6! (6, 3)) + 2"),
        ("min(2d6+1,d8)", (1, 2, 5), 4, "min(2d6 (1, 2) + 1, 1d8 (5))"),
        ("{d8,d6,d4}kh2", (2, 6, 3), 9, "{1d8 (2), 1d6 (6), 1d4 (3)}kh2"),
        ("{d8,d6,d4}dh1", (2, 6, 3), 5, "{1d8 (2), 1d6 (6), 1d4 (3)}kl2"),
    ],
)
def test_totals_and_working(text, faces, total, working):
    assert evaluate(parse_amount(text), Script(*faces)) == (total, working)


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("{d8,d6}", r"\{1d8, 1d6\}kh1"),
        ("{d8,d6}>4", "which of its rolls"),
        ("{d8,d6} exploding", "which of its rolls"),
        ("{d8,d6} kick", "which of its rolls"),
        ("{4d6+3d8}kh4", "two rolls or more"),
        ("max(2d6)", "two rolls or more"),
        ("{d8,d6}kh0", "leaves none"),
        ("{d8,d6}dl2", "leaves none"),
        ("{d8,d6)kh1", "no sense"),
        ("max(d8,)", "no sense"),
        ("max(d8,d6", "too soon"),
        ("max(d8,d6 fire)", "too soon"),
        ("max(d8>4,d6)", "after the whole set"),
        ("max(d8,d6 adv)", "2d20kh1"),
        ("d4+max(d8,d6) exploding", "in brackets"),
        ("max(6d10f1,d6)", "needs a target"),
        ("{600d6,600d6}kh1", "1,000 dice"),
    ],
)
def test_refusals(text, why):
    with pytest.raises(Refusal, match=why):
        parse(text)


@pytest.mark.parametrize(
    ("text", "die"),
    [
        ("{1d8!,1d6!}kh1+1", icepool.highest(d8.explode(depth=20), d6.explode(depth=20)) + 1),
        ("min(2d6,d8+1,7)", icepool.lowest(2 @ d6, d8 + 1, 7)),
        ("{d8,2d6,d4-2}kh2", icepool.highest(d8, 2 @ d6, d4 - 2, keep=2)),
        ("{d8,d6,d6,d4}dh1", icepool.lowest(d8, d6, d6, d4, keep=3)),
    ],
)
def test_odds_agree_with_icepool(text, die):
    weights = distribution(parse_amount(text))
    found = {total: Fraction(weight, sum(weights.values())) for total, weight in weights.items()}
    assert found == {total: die.probability(total) for total in die.outcomes()}


def test_odds_that_are_too_much_work_are_refused():
    with pytest.raises(Refusal, match="exact odds"):
        distribution(parse_amount("{d8!,d6!,d4!}kh2"))
    with pytest.raises(Refusal, match="exact odds"):
        with_tallies(parse_amount("{d8,d6,d4}kh2"), (Span(1, 1),))


PIECES = ["max(", "{", "(", ")", "}", "}kh2", ")dl", ",", ",", " ", "d6", "d8!", "3", "+", " adv", ">", "stab"]


@given(st.lists(st.sampled_from(PIECES), max_size=9).map("".join))
def test_any_brackets_give_a_result_or_a_refusal(text):
    with suppress(Refusal):
        for roll in parse(text, NAMES):
            assert isinstance(evaluate(roll.node, lambda _: 1)[0], int)
