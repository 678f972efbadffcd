"""An imported undo cites its entry's new number, or none."""

import json

import pytest

from tests.support.record import exported, move_in
from tests.support.rulebook import FIXTURES

FALL = {"undone": True, "story": {"title": "Erian falls"}}
SWIM = {"undone": True, "story": {"title": "Erian swims"}}


def undo(number):
    line = {"label": f"Entry #{number}", "text": "by GM."}
    return {"story": {"title": "Taken back: Erian falls", "lines": [line], "is_an_undo": True}}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("entries", "labels"),
    [
        ([FALL, undo(3)], ["Entry #2"]),
        ([FALL, SWIM, undo(3)], ["Entry #2"]),
        ([FALL, undo(3), FALL, undo(5)], ["Entry #2", "Entry #4"]),
        ([FALL, FALL, undo(9)], ["An earlier entry"]),
        ([SWIM, undo(2)], ["An earlier entry"]),
    ],
)
async def test_an_old_export_that_left_entries_out_is_numbered_afresh(game, entries, labels):
    campaign = json.loads((FIXTURES / "v2" / "fading-suns-table.json").read_bytes())
    first = campaign["journal"][0]
    await move_in(game, campaign | {"journal": [first, *(first | entry for entry in entries)]})
    stories = [entry["story"] for entry in (await exported(game))["journal"]]
    assert [story["lines"][0]["label"] for story in stories if "reversal" in story] == labels
