"""Converting a fight of version 1 or 2, which those called a combat."""

import json
from collections import Counter

from bot.engine import records
from bot.engine.formats import Json

KIND = "combat"
_VERSION = 3  # Of both the rows and the files.


def _upgraded(fight: Json, version: int) -> Json:
    order = fight.pop("fight")
    fight["order"] = order
    if version == 1:  # It went by position: everyone up to the current place had had their turn.
        taken: Counter[int] = Counter()
        for slot in order.get("slots", ()):
            if slot["place"] <= order.get("place", []):
                taken[slot["who"]] += 1
        order["taken"] = dict(taken)
    return fight


def key(old_key: str) -> str:
    """Give the key that a fight's row has now. Version 1 had one fight at a table, with no id."""
    _, _, number = old_key.partition(":")
    return f"fight:{number or 0}"


def row(text: str) -> str:
    """Give an old fight's row as it is stored now."""
    stored = json.loads(text)
    fight = _upgraded(stored["data"], stored["version"])
    converted = json.dumps({"version": _VERSION, "data": fight})
    return records.FIGHT.dump(records.FIGHT.read(converted))


def upgrade_table_file(file: Json, version: int) -> None:
    """Gather an exported table's fights in one list, in place, if the file is of an old version."""
    if version < _VERSION:
        fights = [file.pop(KIND, None), *file.pop("more_fights", ())]
        file["fights"] = [_upgraded(fight, version) for fight in fights if fight]
