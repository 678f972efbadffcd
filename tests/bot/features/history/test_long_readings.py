"""Commands that go through a whole record take their turn, and tell how far they have come."""

from itertools import count

import pytest

from bot.engine.caller import Upload, Waiting
from bot.features.campaigns import table_export, table_reading
from bot.features.history import backlog
from bot.features.history.log import Log
from bot.features.privacy import commands, exporting
from tests.support.record import as_caller, as_file, as_written, busy, context_of, exported, move_in, move_on


class Watcher(Waiting):
    """Keeps all that they were told while they waited."""

    def __init__(self):
        self.told = []
        super().__init__()

    @property
    def progress(self):
        return self.told[-1]

    @progress.setter
    def progress(self, text):
        self.told.append(text)

    def percentages(self, doing):
        return [int(text.split()[-1].removesuffix("%")) for text in self.told if text.startswith(doing)]


@pytest.fixture
async def watcher(game, monkeypatch):
    """Every step seems to take a second, so each is followed by a rest."""
    monkeypatch.setattr("bot.engine.pace.perf_counter", count().__next__)
    watcher = Watcher()
    with watcher.afterwards:
        yield watcher


async def test_an_export_or_an_import_waits_for_its_callers_last_long_command(game):
    campaign = as_file(await exported(game))
    async with busy(game, game.gm):
        await game.refuse(game.gm, "table export", "still working on your last long command")
        move_on(game)
        await game.refuse(game.gm, "table import", "still working on your last long command", file=campaign)


async def test_a_recap_is_a_long_command_only_beyond_a_thousand_entries(game):
    # Ann's last entry is #2, and that of the import is #1002.
    await move_in(game, await exported(game) | {"serial": {"last_entry": 1001}})
    async with busy(game, game.ann):
        await game.do(game.ann, "recap")
        await game.do(game.gm, "narrate", text="Rain.")
        await game.refuse(game.ann, "recap", "still working on your last long command")


async def test_a_recap_counts_its_way_through_what_is_unread(game, watcher):
    await backlog.unread(await context_of(game, game.ann, waiting=watcher))
    assert watcher.percentages("Reading the record") == [0, 50]


async def test_a_log_counts_its_way_through_the_record(game, watcher):
    log = Log(await context_of(game, game.ann, waiting=watcher))
    assert [entry.number async for entry, _ in log.newest_first()] == [4, 3, 2, 1]
    assert watcher.percentages("Reading the record") == [0, 25, 50, 75]


async def test_an_export_counts_its_way_through_the_record(game, watcher):
    await table_export.export(game.bot.dispatcher.runner, as_caller(game, game.gm, waiting=watcher))
    assert watcher.percentages("Reading the record") == [25, 50, 75, 100]


async def test_a_persons_export_counts_its_way_through_each_table(game, watcher):
    await exporting.export(game.bot.dispatcher.runner, as_caller(game, game.ann, waiting=watcher))
    assert watcher.percentages("Reading table 1 of 1") == [25, 50, 75, 100]


async def test_an_erasure_searches_the_whole_record_and_deletes_from_the_leavers_first_entry(game, watcher):
    await commands.delete(game.bot.dispatcher.runner, as_caller(game, game.bob, waiting=watcher), confirm=True)
    assert watcher.percentages("Searching a table's record") == [25, 50, 75, 100]
    assert watcher.percentages("Deleting from a table's record") == [75, 100]


async def test_an_import_counts_its_way_through_the_lines_of_its_file(game, watcher):
    data = as_written(await exported(game))

    async def fetch():
        return data

    context = await context_of(game, game.gm, waiting=watcher)
    await table_reading.read(context, [Upload("a.json", len(data), fetch)])
    after_each_entry = [
        100 * len(b"".join(data.splitlines(keepends=True)[:end])) // len(data) for end in (2, 3, 4, 5)
    ]
    assert watcher.percentages("Checking the file")[:5] == [*after_each_entry, 100]
