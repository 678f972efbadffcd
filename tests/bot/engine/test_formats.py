"""Records upgrade as they are read, and so do the copies that undo keeps."""

import json
import sqlite3
from contextlib import closing

import pytest

from bot.engine import records
from bot.engine.formats import Format
from rules.basics.models import Model


class Purse(Model):
    pence: int = 0


def test_each_later_upgrade_is_applied_in_turn():
    stored_as = Format(Purse, lambda old: {"pounds": old["gold"]}, lambda old: {"pence": 100 * old["pounds"]})
    for version, data in ((1, {"gold": 2}), (2, {"pounds": 2}), (3, {"pence": 200})):
        assert stored_as.read(json.dumps({"version": version, "data": data})) == Purse(pence=200)
    assert stored_as.dump(Purse(pence=5)) == '{"version":3,"data":{"pence":5}}'
    with pytest.raises(ValueError, match="newer"):
        stored_as.read('{"version":4,"data":{}}')


async def test_undo_outlives_an_upgrade_and_the_rewriting_of_its_row(game, monkeypatch):
    await game.do(game.gm, "table remind", hours=1)
    await game.do(game.gm, "table remind", hours=2)
    newer = Format(records.Setup, lambda old: old | {"remind": old["remind"] * 24})
    monkeypatch.setattr(records, "SETUP", newer)
    monkeypatch.setitem(records._BY_KEY, "setup", newer)
    with closing(sqlite3.connect(game.settings.database)) as connection, connection:
        connection.execute(
            "UPDATE records SET data = ? WHERE key = 'setup'", [newer.dump(records.Setup(remind=48))]
        )
    await game.restart()

    await game.do(game.gm, "undo")
    assert "after 24 hours" in await game.do(game.gm, "table show")
