"""Listing a server's tables, and naming one from another channel."""

from dataclasses import replace

import pytest

from bot.features.tables import server_tables, setting_up
from bot.storage.writes import Write
from tests.support.session import GM, Session


@pytest.fixture
async def session(tmp_path):
    async with Session(tmp_path / "test.db", 0) as session:
        yield session


async def set_up(session, channel, name):
    caller = replace(session.caller(GM), channel=channel, place_name=name)
    await session.run(setting_up.set_up(session.runner, caller, None, None))


async def names(session):
    return [table.name for table in await session.runner.read(session.caller(GM), server_tables.choices)]


async def listing(session):
    return (await session.runner.look(session.caller(GM), server_tables.listing)).story


async def test_a_table_goes_by_its_channels_name_with_its_id_only_where_that_is_needed(session):
    for channel, name in ((101, "inn"), (102, "docks"), (103, "Docks"), (104, "")):
        await set_up(session, channel, name)
    assert await names(session) == ["inn", "docks 102", "Docks 103", "104"]
    for text, table in (("inn", 101), ("#inn", 101), ("101", 101), ("<#102>", 102), ("Docks 103", 103)):
        assert await server_tables.find(session.runner, session.caller(GM), text) == table


async def test_a_table_whose_channel_is_deleted_is_offered_first(session):
    await set_up(session, 101, "inn")
    await set_up(session, 102, "docks")
    await session.database.write([(Write.NOTE_CHANNEL_DELETED, (600, 102))])
    assert await names(session) == ["docks", "inn"]


async def test_the_list_has_25_tables_and_counts_the_rest(session):
    for number in range(25):
        await set_up(session, 100 + number, f"room{number}")
    assert not [line for line in (await listing(session)).lines if "smaller" in getattr(line, "text", "")]

    await set_up(session, 200, "attic")
    await set_up(session, 201, "cellar")
    story = await listing(session)
    assert story.title == "In this server, you have played at 27 tables"
    assert story.lines[25].text == "… and 2 smaller ones"


async def test_the_list_says_how_much_is_stored_and_how_to_keep_or_delete_a_table(blank):
    await blank.do(blank.gm, "table setup")
    _title, table, stored, keeping, deleting = (await blank.do(blank.gm, "table show", server=True)).text.split(
        "\n"
    )
    size = table.rpartition(" · ")[2]
    assert table.startswith("table Fading Suns")
    assert stored == f"Stored in this server {size} of 500 MiB"
    assert keeping.startswith("A GM can keep one, or bring it here /table export")
    assert deleting.startswith("A GM or Manage Server can delete one /table delete")
