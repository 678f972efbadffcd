"""A game file's formulas."""

import re
from collections import Counter
from fractions import Fraction
from itertools import product

import icepool
import pytest

from rules import Refusal, chances
from rules.dice.formula_text import figure_among, parse_formula, renamed
from rules.dice.tree import Span

FIGURES = {"Might": 3, "Top Speed": 7, "Lock and Key": 2, "Dodge": 4, "Order": 1, "Zero": 0}


def read(text):
    return parse_formula(text, figure_among(FIGURES))


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("Might * 5 - Top Speed / 2", 12),
        ("top speed − might × 2", 1),
        ("Might x 2 x (Dodge)", 24),
        ("-Top Speed / 2", -4),
        ("Might / Zero", 0),
        ("@{Lock and Key} + Dodge + Order", 7),
        ("max(Might, 1, Top Speed) + MIN(Might, 1)", 8),
        ("Might > 2 and Dodge = 4", 1),
        ("Might >= 4 or Zero", 0),
        ("not Might != 3", 1),
        ("if(Might ≤ 2, 10, 20) + (Might == 3)", 21),
        ("Might" + " * 999999999" * 10, 10**9),
    ],
)
def test_what_a_formula_comes_to(text, value):
    assert read(text).work_out(FIGURES) == value


@pytest.mark.parametrize(
    ("text", "dice"),
    [
        ("(Might + 1)d6kh1", "4d6kh1"),
        ("Might d6 + Might", "3d6 + 3"),
        ("d(Top Speed + 1)!! + Zero", "1d8!!"),
        ("5d10t(Top Speed)f1", "5d10t≥7f≤1"),
        ("(Might + 2)d10k(Might)", "5d10kh3"),
        ("4dF - Might", "4dF − 3"),
        ("d% * (1 + 1)", "1d100 × 2"),
        ("(Zero)d6 + (Might - 9)d6", "0"),
        ("(Order)d6dl1", "0"),
        ("if(Zero, 1d4, 1d6 + 1) * 2", "(1d6 + 1) × 2"),
        ("max(1d6, Might)", "max(1d6, 3)"),
    ],
)
def test_the_dice_that_a_formula_throws(text, dice):
    assert str(read(text).as_dice(FIGURES, {})) == dice


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("Mihgt + 1", "Did you mean Might?"),
        ("Mi + 1", "no figure called “Mi”"),
        ("2d6 +", "stops too soon"),
        ("2d6 $ 3", "makes no sense from “$ 3”"),
        ("(1d4)d6", "can't be rolled"),
        ("10 / 1d4", "can't be rolled"),
        ("if(1d6 > 3, 1, 2)", "can't be rolled"),
        ("max(1)", "two formulas or more"),
        ("count(6)", "once a test's dice have been rolled"),
        ("weapon + 1", "an attack's damage"),
        ("4dF!", "can't explode"),
        ("101d6", "can throw 100"),
        ("(" * 11 + "1" + ")" * 11, "10 deep"),
        ("1 + " * 60 + "1", "at most 200 characters"),
    ],
)
def test_what_is_no_formula(text, why):
    with pytest.raises(Refusal, match=re.escape(why)):
        read(text)


def test_renaming_changes_names_and_nothing_else():
    new_names = {"Might": "Top Speed", "Top Speed": "Might", "Max": "Fast-Talk", "Skill": "Knack", "kh": "No"}
    assert (
        renamed("max(might,Max)+ target.Top Speed*(skill + Skill)d6kh1", new_names)
        == "max(Top Speed,@{Fast-Talk})+ target.Might*(skill + Knack)d6kh1"
    )


def falls(text, *watched):
    node = read(text).as_dice(FIGURES, {})

    def play(dice):
        fall = dice.together((node,), watched, lambda fall: fall[:2])
        return fall.totals[0], *fall.tally

    return chances(play)


@pytest.mark.parametrize(
    ("text", "sides", "total_of"),
    [
        ("4d6kh1", (6, 6, 6, 6), max),
        ("4d6dl1", (6, 6, 6, 6), lambda faces: sum(faces) - min(faces)),
        ("3d6kl2", (6, 6, 6), lambda faces: sum(faces) - max(faces)),
        ("3d8t5", (8, 8, 8), lambda faces: sum(face >= 5 for face in faces)),
        ("max(1d8, 1d6) - 1d4", (8, 6, 4), lambda faces: max(faces[:2]) - faces[2]),
        ("(1d6 >= 4) + (2d4 > 5)", (6, 4, 4), lambda faces: (faces[0] >= 4) + (sum(faces[1:]) > 5)),
    ],
)
def test_totals_and_faces_against_every_throw(text, sides, total_of):
    throws = list(product(*(range(1, number + 1) for number in sides)))
    counted = Counter((total_of(faces), faces.count(1), sum(face >= 5 for face in faces)) for faces in throws)
    expected = {fall: Fraction(count, len(throws)) for fall, count in counted.items()}
    assert falls(text, Span(1, 1), Span(5, 9)) == expected


def test_a_large_pool_against_icepool():
    best = icepool.d10.pool(14).highest(2).sum()
    assert falls("14d10kh2") == {(total,): best.probability(total) for total in best.outcomes()}
