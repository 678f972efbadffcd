"""Removing an entry whose name another kind of entry has too."""

from itertools import permutations

import pytest

from rules import FadingSuns, Refusal, TriStat

SHARED = {kind: f"{kind} Knife 1" for kind in ("trait", "power", "skill")} | {"counter": "counter Knife 1/3"}
CASES = []
for game, own in (
    (FadingSuns(), {"weapon": "weapon Knife"}),
    (TriStat(), {"attack": "attack Knife close 5", "item": "item Knife 2"}),
):
    CASES += [(game, *pair) for pair in permutations((SHARED | own).items(), 2)]


@pytest.mark.parametrize(("game", "goes", "stays"), CASES)
def test_a_shared_name_is_refused_and_a_keyword_removes_only_its_own(game, goes, stays):
    both = game.create("Erian", f"{goes[1]}, {stays[1]}")
    with pytest.raises(Refusal) as refusal:
        game.sheets.read(both, "remove Knife")
    assert f"remove {goes[0]} Knife" in str(refusal.value)
    assert f"remove {stays[0]} Knife" in str(refusal.value)
    after = game.sheets.read(both, f"remove {goes[0]} Knife").character
    emptied = game.sheets.read(after, f"remove {stays[0]} Knife").character
    assert game.sheets.text(emptied) == game.sheets.text(game.create("Erian"))
