"""How single entries come out of a file, and the form in which they are kept."""

import gzip

import pytest

from bot.engine.story import STORY, CallAnswer, InReplyTo, Pointer, Reversal, Story
from bot.features.campaigns import table_file, unpacking
from bot.features.campaigns.arrivals import Arrivals
from bot.features.campaigns.table_file import PastEntry
from bot.features.campaigns.unpacking import ExportFile
from bot.storage.spool import Spool
from rules import Line, Refusal
from rules.basics.audience import Audience
from tests.support.record import ENVELOPE, as_written, entry_of


@pytest.fixture
def arrive(tmp_path):
    spool = Spool(tmp_path)

    def arrived(story, story_as_json="", **fields):
        arrivals = Arrivals(spool)
        arrivals.add(PastEntry(**ENVELOPE, **fields, story=story), story_as_json)
        return arrivals.read(0)

    yield arrived
    spool.as_file().close()


def test_a_link_in_a_file_is_dropped_and_the_rest_of_its_story_stays(arrive):
    story = Story("Look", (Line("Rain"), Pointer("Here", link=(1, 2, 3))))
    stored = arrive(story, STORY.data_in(STORY.dump(story))).entry.story
    assert STORY.read(stored) == Story("Look", (Line("Rain"), Pointer("Here")))


@pytest.mark.parametrize(
    "reference",
    [
        {"answers": (CallAnswer(7, "Erian", "fails"),)},
        {"reveals": (3,)},
        {"reversal": Reversal(3)},
        {"in_reply_to": InReplyTo(None, 3)},
        {"author": 2},
        {"call": 0},
    ],
)
def test_one_number_or_author_is_enough_for_an_entry_to_refer_to_others(arrive, reference):
    assert arrive(Story("Look", **reference)).refers_to_others
    assert not arrive(Story("Look")).refers_to_others


def test_an_imported_entry_is_a_secret_if_it_was_backstage_or_its_story_has_one(arrive):
    assert arrive(Story("Look"), backstage=True).entry.secret
    assert arrive(Story("Look", audience=Audience.GMS)).entry.secret
    assert not arrive(Story("Look")).entry.secret


def test_an_entry_is_told_whole_unless_it_is_secret_unsent_or_taken_back():
    assert table_file.is_told_whole(entry_of(Story("Look")))
    assert not table_file.is_told_whole(entry_of(Story("Look"), secret=True))
    assert not table_file.is_told_whole(entry_of(Story("Look", unsent="Drat")))
    assert not table_file.is_told_whole(entry_of(Story("Look", retracted=True)))


def a_file(*titles):
    journal = [ENVELOPE | {"story": {"title": title}} for title in titles]
    return as_written({"format": "woundkeeper-table", "version": 3, "system": "chaos", "journal": journal})


async def read_directly(data):
    file = await ExportFile.of("a.json", data)
    return [past.story.title for past, _ in filter(None, file.entries_as_written())]


async def test_entries_are_read_directly_for_as_long_as_they_are_spelt_as_the_bot_spells_them():
    data = a_file("One", "Two", "Three")
    assert await read_directly(data) == ["One", "Two", "Three"]
    assert await read_directly(data.replace(b':"Two"', b': "Two"')) == ["One"]


async def test_the_lines_of_some_other_list_are_not_taken_for_the_journal():
    assert await read_directly(a_file("One").replace(b'"journal"', b'"seats"')) == []


async def test_a_file_may_unpack_to_the_limit_and_not_a_byte_more(monkeypatch):
    monkeypatch.setattr(unpacking, "MOST_MIB_UNPACKED", 1)
    file = await ExportFile.of("a.json.gz", gzip.compress(b" " * (2**20 + 1)))
    assert len(file.read(2**20)) == 2**20
    with pytest.raises(Refusal, match="the limit is 1 MiB unpacked"):
        file.read(1)
