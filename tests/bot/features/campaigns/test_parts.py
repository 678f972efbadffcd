"""An export is cut into files that each fit the upload limit."""

import gzip
import json
from random import Random

import pytest

from bot.features.campaigns import parts
from bot.features.campaigns.table_file import TABLE, FilePart
from rules import Refusal
from tests.support.session import GM, Session

MIB = 2**20


@pytest.fixture
async def write(tmp_path):
    """Gives each file's bytes by its name. `table` stands for all that only the first part holds."""

    async def written(entries, limit, table="chaos"):
        def heading(part):
            return FilePart(format=TABLE, version=3, system=table if part == 1 else "", part=part, journal=())

        async def one_by_one():
            for entry in entries:
                yield entry

        caller = session.caller(GM)
        caller.upload_limit = limit
        files = await parts.write(await session.runner.load(caller), "campaign", heading, one_by_one())
        return {name: file.as_file().read() for name, file in files}

    async with Session(tmp_path / "bot.db", 0) as session:
        yield written
        session.waiting.afterwards.close()


def journal_in(files):
    journal = []
    for name, data in files.items():
        text = gzip.decompress(data) if name.endswith(".gz") else data
        journal += json.loads(text)["journal"]
    return journal


async def test_a_campaign_is_plain_json_if_it_fits_and_gzipped_if_it_is_a_byte_over(write):
    entries = [b"1234"] * 200
    size = len((await write(entries, MIB))["campaign.json"])
    assert list(await write(entries, size + 200)) == ["campaign.json"]
    assert list(await write(entries, size - 1)) == ["campaign.json.gz"]


async def test_no_entry_is_lost_wherever_the_limit_falls(write):
    for limit in range(600, 606):  # An entry takes 6 bytes with its comma and its new line.
        assert journal_in(await write([b"1234"] * 200, limit)) == [1234] * 200


@pytest.mark.parametrize(("count", "size", "limit"), [(100, 30, 1000), (2, 500_000, 1_000_000)])
async def test_parts_fit_the_limit_even_if_nothing_shrinks(write, count, size, limit):
    noise = Random(0)
    files = await write([noise.randbytes(size) for _ in range(count)], limit)
    assert len(files) > 1
    assert max(map(len, files.values())) <= limit


async def test_the_first_part_may_hold_nothing_but_the_table(write):
    table, words = Random(0).randbytes(700).hex(), Random(1).randbytes(300).hex()
    files = await write([json.dumps(words).encode()], 1000, table)
    assert list(files) == ["campaign-1-of-2.json.gz", "campaign-2-of-2.json.gz"]
    assert json.loads(gzip.decompress(files["campaign-1-of-2.json.gz"]))["journal"] == []
    assert journal_in(files) == [words]


async def test_no_part_unpacks_to_more_than_an_import_takes(write, monkeypatch):
    monkeypatch.setattr(parts, "MOST_MIB_UNPACKED", 1)
    files = await write([b"1" * (MIB // 2)] * 2, 600_000)
    assert len(files) == 2
    assert all(len(gzip.decompress(data)) <= MIB for data in files.values())


async def test_a_table_that_is_over_the_limit_by_itself_is_refused(write):
    table = "word " * 1000
    size = len((await write([], 1000, table))["campaign.json.gz"])
    assert list(await write([], size, table)) == ["campaign.json.gz"]
    with pytest.raises(Refusal, match="more than Discord lets the bot upload"):
        await write([], size - 1, table)
