"""Finding entries by their subjects doesn't read a whole journal."""

import sqlite3
from contextlib import closing
from datetime import UTC, datetime

import pytest

from bot.storage.journal import Journal, Relation
from bot.upgrades.database import prepare


class Explaining:
    """Stands in for the database, and keeps the first step of each query's plan."""

    def __init__(self, connection):
        self._connection = connection
        self.first_steps = []

    async def read(self, sql, *values):
        (*_, step), *_ = self._connection.execute(f"EXPLAIN QUERY PLAN {sql}", values)
        self.first_steps.append(step)
        return []


@pytest.mark.parametrize("backstage", [True, False])
async def test_it_goes_straight_to_the_entries_that_are_listed(tmp_path, backstage):
    prepare(tmp_path / "test.db", tmp_path, datetime.now(UTC))
    with closing(sqlite3.connect(tmp_path / "test.db")) as connection:
        database = Explaining(connection)
        journal = Journal(database, 1, 10, backstage=backstage)
        await journal.related(Relation.REDOES, "", 5)
        await journal.changing(["setup"], 5, standing=True)
        await journal.deleting_characters(1, 5)
        await journal.last_post(1, 2)
    assert [step for step in database.first_steps if "number=?" not in step] == []
