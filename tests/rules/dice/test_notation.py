import random
from contextlib import suppress
from fractions import Fraction

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules import Refusal
from rules.dice.distributions import distribution
from rules.dice.evaluate import evaluate
from rules.dice.notation import parse, parse_amount
from tests.support.dice import Script

d6 = icepool.d6


@pytest.mark.parametrize(
    ("text", "faces", "total", "read_as"),
    [
        ("2D6+3", (1, 2), 6, "2d6 + 3"),
        ("2d6 + 3", (1, 2), 6, "2d6 + 3"),
        ("2d6 −2", (1, 2), 1, "2d6 − 2"),
        *[(text, (1, 6, 3, 4), 13, "4d6kh3") for text in ("4d6kh3", "4d6k3", "4d6 k3", "4D6 KH3")],
        *[(text, (1, 6, 3, 4), 13, "4d6dl1") for text in ("4d6dl1", "4d6 d1")],
        ("4d6dh1", (1, 6, 3, 4), 8, "4d6dh1"),
        ("3d6 d1 kl1", (1, 3, 6), 3, "3d6dl1kl1"),
        *[(text, (6, 1, 2, 6, 3), 18, "3d6!") for text in ("3d6!", "3d6e6")],
        ("d%", (100,), 100, "1d100"),
        ("4dF", (1, 2, 3, 3), 1, "4dF"),
        ("(1d8+4)*2", (8,), 24, "(1d8 + 4) × 2"),
        ("1d8+4 x 2 / 3", (8,), 10, "1d8 + 4 × 2 ÷ 3"),
        ("-1d4 - -2", (3,), -1, "−1d4 − −2"),
        ("1d8[fire damage]+1", (5,), 6, "1d8[fire damage] + 1"),
        ("4d6r1", (1, 2, 3, 4, 1), 10, "4d6r1"),
        ("1d6rr1", (1, 1, 5), 5, "1d6rr1"),
        ("1d20+2 adv", (3, 17), 19, "2d20kh1 + 2"),
        ("2+d20 disadvantage", (3, 17), 5, "2 + 2d20kl1"),
    ],
)
def test_rolls(text, faces, total, read_as):
    (expression,) = parse(text)
    die = Script(*faces)
    assert (evaluate(expression.node, die)[0], str(expression.node), expression.comment) == (total, read_as, "")
    assert not die.faces


@pytest.mark.parametrize(
    "comment", ["khan parley", "dodge", "damage to Guard 2", "adventure", "x-ray", "épée", "re-roll it!"]
)
def test_comments(comment):
    (expression,) = parse(f"2d6 {comment}")
    assert (str(expression.node), expression.comment) == ("2d6", comment)


@pytest.mark.parametrize(
    ("text", "rolls"), [("6#4d6kh3", ["4d6kh3"] * 6), ("6 4d6k3", ["4d6kh3"] * 6), ("2d6; 1d8", ["2d6", "1d8"])]
)
def test_separate_rolls(text, rolls):
    assert [str(expression.node) for expression in parse(text)] == rolls


@pytest.mark.parametrize(
    "text",
    ["2d6 +", "2d6 x3d", "1d0", "1d6/0", "9999999d6", "1d1!", "2d6 d6", "2d6 fire 1d6", "2d6 fire +3",
     "1d20 hit adv", "2d6 3", "2d", "21#d6", "2#501d6", "1+" * 100 + "1", "", "fireball", "5 adv", "1d6e7",
     "2d6 then-1d4",
     "2d6 k0"],
)  # fmt: skip
def test_refusals(text):
    with pytest.raises(Refusal):
        [evaluate(expression.node, lambda _: 1) for expression in parse(text)]


def test_extremes_get_an_answer():
    assert evaluate(parse_amount("(" * 90 + "1d6" + ")" * 90), lambda _: 4)[0] == 4
    assert evaluate(parse_amount("-" * 198 + "d6"), lambda _: 4)[0] == 4
    assert evaluate(parse_amount("1d6!"), lambda _: 6)[0] == 6 * 21


@given(st.text(max_size=210) | st.text("0123456789 dDkhlre!%F+-*/()[]#;<>=xadv", max_size=14))
@pytest.mark.slow
def test_any_text_gives_a_result_or_a_refusal(text):
    source = random.Random(0)
    with suppress(Refusal):
        for expression in parse(text):
            assert isinstance(evaluate(expression.node, lambda sides: source.randint(1, sides))[0], int)
            assert (
                str(parse_amount(str(expression.node).replace(" ", ""))) == str(expression.node) or "[" in text
            )


@pytest.mark.parametrize(
    ("text", "die"),
    [
        ("2d6+1", 2 @ d6 + 1),
        ("4d6kh3", d6.highest(4, 3)),
        ("3d6 d1 kl1", d6.middle(3)),
        ("(1d8+4)*2/3-1d4", (icepool.d8 + 4) * 2 // 3 - icepool.d4),
        ("4dF", 4 @ (icepool.d3 - 2)),
        ("2d6r1", 2 @ d6.reroll([1], depth=1)),
        ("1d6rr1", d6.reroll([1], depth=20)),
        ("-2d6!", -(2 @ d6.explode(depth=20))),
        ("2d6!!", 2 @ d6.explode(depth=20)),
        ("1d6x>=5", d6.explode([5, 6], depth=20)),
        ("2d6rr<3", 2 @ d6.reroll([1, 2], depth=20)),
        ("6d10t7", 6 @ icepool.d10.map(lambda face: int(face >= 7))),
        ("3d6!!t8", 3 @ d6.explode(depth=20).map(lambda value: int(value >= 8))),
        ("2d4!!kh1", icepool.d4.explode(depth=20).highest(2, 1)),
        ("8d6mi2ma5", 8 @ d6.clip(2, 5)),
    ],
)
def test_spread_agrees_with_icepool(text, die):
    weights = distribution(parse_amount(text))
    whole = sum(weights.values())
    assert {value: Fraction(weight, whole) for value, weight in weights.items()} == {
        o: die.probability(o) for o in die.outcomes()
    }


@pytest.mark.parametrize("text", ["1000d100", "30d20kh3", "4d6!kh3", "d1000000", "150d10rr1e2t5", "d500x>300"])
def test_a_spread_that_would_be_slow_is_refused(text):
    with pytest.raises(Refusal, match="exact odds"):
        distribution(parse_amount(text))
