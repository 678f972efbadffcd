import pytest

from rules import Refusal
from rules.basics import names

CAST = ["Ka'rel", "Old Guard", "Old Guard Captain", "Zoë Søren", "Guard 1", "Guard 10", "ガード"]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Ka’rel", "Ka'rel"), ("KAREL", "Ka'rel"), ("old guard", "Old Guard"),
        (" old  guard c", "Old Guard Captain"),
        ("zoe soren", "Zoë Søren"), ("Zoe\u0308", "Zoë Søren"), ("guard1", "Guard 1"),
    ],
)  # fmt: skip
def test_matches(typed, meant):
    assert names.find(typed, CAST, "character") == meant


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("old", "Old Guard or Old Guard Captain"),
        ("Karl", "Did you mean Ka'rel"),
        ("Captain", "Did you mean Old Guard Captain"),
        (" ", "There is no"),
        ("カード", "There is no"),
    ],
)
def test_never_guesses(typed, why):
    with pytest.raises(Refusal, match=why):
        names.find(typed, CAST, "character")


@pytest.mark.parametrize("name", ["", " \u200b'", "a\x00b", "x" * 61])
def test_bad_names(name):
    with pytest.raises(Refusal):
        names.tidy(name)
