"""What is checked of a campaign's files before any table is touched."""

import gzip
import json

import pytest

from bot.engine.caller import Upload
from bot.features.campaigns import table_import, table_reading
from rules import Refusal
from tests.support.record import ENVELOPE, as_written, compact
from tests.support.rulebook import FIXTURES
from tests.support.session import GM, Session

HEADING = {"format": "woundkeeper-table", "version": 3, "system": "fading-suns"}
EMPTY_TABLE = HEADING | {"setup": {}, "gms": [], "seats": [], "active": {}, "calls": [], "journal": []}
ENTRY = ENVELOPE | {"story": {"title": "Rain"}}
LONG_ENTRY = ENVELOPE | {"story": {"title": "Rain", "note": "x" * 9000}}


@pytest.fixture
async def session(tmp_path):
    async with Session(tmp_path / "bot.db", 0) as session:
        yield session
        session.waiting.afterwards.close()


def upload(data, name="a.json", size=None):
    async def fetch():
        return data

    return Upload(name, size or len(data), fetch)


async def read(session, *uploads):
    return await table_reading.read(await session.runner.load(session.caller(GM)), uploads)


def indented(data):
    return json.dumps(data, indent=1).encode()


def second_releases_campaign():
    return json.loads((FIXTURES / "v2" / "fading-suns-table.json").read_text())


async def test_a_file_may_have_25_mib(session):
    await read(session, upload(compact(EMPTY_TABLE), size=25 * 2**20))
    with pytest.raises(Refusal, match="the limit is 25 MiB"):
        await read(session, upload(compact(EMPTY_TABLE), size=25 * 2**20 + 1))


async def test_what_a_server_has_stored_counts_against_its_room_for_imports(session):
    # Imports may fill three quarters of 1 MiB, which is 786,432 bytes. This has over 450,000.
    file = upload(as_written(EMPTY_TABLE | {"journal": [LONG_ENTRY] * 50}))
    session.database.mib_per_server = 1
    await table_import.bring_in(session.runner, session.caller(GM), [file])
    with pytest.raises(Refusal, match="no room for that import"):
        await read(session, file)
    session.database.mib_per_server = 0
    assert len((await read(session, file)).journal) == 50


@pytest.mark.parametrize("layout", [as_written, indented])
async def test_a_file_is_refused_as_soon_as_it_has_outgrown_the_servers_room(session, layout):
    session.database.mib_per_server = 1
    packed = gzip.compress(layout(EMPTY_TABLE | {"journal": [LONG_ENTRY] * 200}), 1)
    # Reading on to the end would find that the file is cut short.
    with pytest.raises(Refusal, match="no room for that import"):
        await read(session, upload(packed[:-20], "a.json.gz"))


async def test_a_bad_entry_is_named_by_its_place_in_its_own_file(session):
    first = EMPTY_TABLE | {"journal": [ENTRY] * 3, "more": True}
    second = HEADING | {"part": 2, "journal": [ENTRY, ENTRY, {}]}
    with pytest.raises(Refusal, match=r"at journal\.2\."):
        await read(session, upload(compact(first)), upload(as_written(second)))


@pytest.mark.parametrize(
    ("draft", "why"),
    [
        ({"house": {"pvp": "perhaps"}}, "rules_draft.house"),
        ({"gear": [{"kind": "spaceship", "name": "Gull", "stats": "fast"}]}, "kind of gear"),
    ],
)
async def test_a_draft_of_rules_that_could_not_be_played_is_refused(session, draft, why):
    campaign = EMPTY_TABLE | {"rules_draft": {"system": "fading-suns"} | draft}
    with pytest.raises(Refusal, match=why):
        await read(session, upload(compact(campaign)))


async def test_an_old_campaigns_money_becomes_a_thing_on_its_sheets_and_in_its_drafts(session):
    draft = {"changes": {"counter Firebirds": "5"}}
    campaign = second_releases_campaign() | {"drafts": {"1": draft, "99": draft}}
    file = (await read(session, upload(compact(campaign)))).heading
    assert list(file.drafts) == [1]  # Nobody has the number 99.
    assert file.drafts[1].was == {"item Firebirds": "300"}
    assert file.drafts[1].changes == {"item Firebirds": "5"}


async def test_an_old_campaign_may_have_only_so_many_places(session, monkeypatch):
    file = upload(compact(second_releases_campaign()))
    monkeypatch.setattr(table_reading, "MOST_SCENES", 2)
    assert set((await read(session, file)).heading.scenes) == {100, 200}
    monkeypatch.setattr(table_reading, "MOST_SCENES", 1)
    with pytest.raises(Refusal, match="limit of 1 threads and channels"):
        await read(session, file)
