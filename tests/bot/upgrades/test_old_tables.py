"""A database of release 2 is converted at the first start: its records, its journal and its indexes."""

import json
import logging
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from hashlib import blake2s

import pytest

from bot.engine import records
from bot.engine.changes import CHANGES
from bot.engine.concerns import CONCERNS, UNKNOWN, Concern, Gravity
from bot.engine.records import Scene
from bot.engine.story import STORY, Reversal
from bot.storage import files
from bot.upgrades.database import prepare
from tests.support.session import ANN, BOB, CHANNEL, GM, GUILD, NAMES

OFFSTAGE_GUARD = 10**8 + 1


def stored(data, version=1):
    return json.dumps({"version": version, "data": data})


def seat(number, name, owner=None, *, lost=0, system="tristat", **more):
    character = {"name": name, "sheet": {}, "state": {"spent": {"Health": lost}} if lost else {}}
    return stored({"id": number, "system": system, "owner": owner, "character": character, **more})


def changing(key, before=None, after=None):
    return stored({key: {"before": before, "after": after}}, 2)


def changing_in_release_1(key, before, after):
    return stored({key: [before, blake2s(after.encode(), digest_size=8).hexdigest()]})


class OldDatabase:
    """One Tri-Stat table with a GM. An entry's interaction is 100 more than its number."""

    def __init__(self, path, connection):
        self.path = path
        self.connection = connection
        self.last_entry = 0
        first, second, *_ = files.migrations()
        stamp = f"PRAGMA application_id = {files.APPLICATION_ID}; PRAGMA user_version = 2"
        connection.executescript(f"PRAGMA synchronous = OFF; BEGIN; {first}\n{second}\n{stamp}")
        self.insert("tables", CHANNEL, GUILD)
        self.record("setup", stored({"system": "tristat"}))
        self.record("staff", stored({"gms": [GM]}))

    def insert(self, table, *values):
        self.connection.execute(f"INSERT INTO {table} VALUES ({', '.join('?' * len(values))})", values)

    def record(self, key, text):
        self.insert("records", CHANNEL, key, text)

    def entry(self, actor, title, *, before=None, at=CHANNEL, private=0, imported=0, backstage=0, **story):
        self.last_entry += 1
        interaction = None if imported else 100 + self.last_entry
        envelope = CHANNEL, self.last_entry, interaction, actor, NAMES[actor], 0, at, private, None, False
        self.insert("journal", *envelope, stored({"title": title, **story}, 2), "[]", before, backstage)

    def upgrade(self):
        self.connection.commit()
        prepare(self.path, self.path.parent, datetime(2026, 12, 29, 12, tzinfo=UTC))

    def query(self, sql):
        return self.connection.execute(sql).fetchall()

    def column(self, name):
        return [value for (value,) in self.query(f"SELECT {name} FROM journal ORDER BY number")]

    def concerned(self):
        return [CONCERNS.read(text).characters for text in self.column("concerns")]

    def records(self):
        return {key: records.read_row(key, text) for key, text in self.query("SELECT key, data FROM records")}


@pytest.fixture
def old(tmp_path):
    with closing(sqlite3.connect(tmp_path / "old.db")) as connection:
        yield OldDatabase(tmp_path / "old.db", connection)


def test_a_wound_and_its_undo_say_whom_they_changed_and_can_be_found(old):
    whole, hurt = seat(1, "Erian", ANN), seat(1, "Erian", ANN, lost=5)
    old.record("character:1", whole)
    old.entry(GM, "Erian takes 5", about=["Erian"], before=changing("character:1", whole, hurt))
    old.entry(GM, "Taken back: Erian takes 5", lines=[{"label": "Entry #1"}], is_an_undo=True)
    old.entry(GM, "Taken back: itself", lines=[{"label": "Entry #3"}], is_an_undo=True)
    old.upgrade()

    (wound,), (undo,), _ = old.concerned()
    assert (wound.character, wound.owner, wound.gravity) == (1, ANN, Gravity.HURT)
    assert (undo.character, undo.owner, undo.gravity) == (1, ANN, Gravity.BETTER)
    reversals = [STORY.read(text).reversal for text in old.column("story")]
    assert reversals == [None, Reversal(entry=1, of=1), Reversal(0)]
    assert old.query("SELECT entry, relation, subject FROM subjects") == [(1, "changes", "character:1")]


def test_a_name_means_whoever_bore_it_at_the_time(old):
    anns, bobs = seat(1, "Erian", ANN), seat(2, "Erian", BOB)
    old.record("character:2", bobs)
    old.record("character:3", seat(3, "Lys", BOB))
    old.entry(ANN, "Erian rolls", about=["Erian"])
    old.entry(ANN, "Erian is deleted", about=["Erian"], before=changing("character:1", before=anns))
    old.entry(BOB, "Erian joins the table", about=["Erian"], before=changing("character:2", after=bobs))
    old.entry(BOB, "Erian rolls", about=["Erian"])
    old.upgrade()

    first, _, _, last = old.concerned()
    assert first == (Concern("Erian", 1, ANN),)
    assert last == (Concern("Erian", 2, BOB),)


def test_an_npc_offstage_is_meant_only_backstage_and_such_entries_are_secret(old):
    old.record("character:1", seat(1, "Guard"))
    old.record(f"offstage:{OFFSTAGE_GUARD}", seat(OFFSTAGE_GUARD, "Guard", offstage=True))
    old.entry(GM, "Guard rolls", about=["Guard"])
    old.entry(GM, "Guard rolls", about=["Guard"], backstage=True)
    old.entry(GM, "Guard rolls", about=["Guard"], audience="gms")
    old.upgrade()

    assert [concern.character for (concern,) in old.concerned()] == [1, OFFSTAGE_GUARD, 1]
    assert old.column("secret") == [False, True, True]


def test_imported_history_is_read_by_its_wording(old):
    old.record("character:3", seat(3, "Lys", BOB))
    old.entry(ANN, "Pip joins the table", tone="success", imported=True)
    old.entry(GM, "Pip meets Lys", about=["Pip", "Lys"], imported=True)
    old.entry(GM, "Pip is remembered", about=["Pip"])
    old.upgrade()

    pip = Concern("Pip", UNKNOWN, ANN)
    assert old.concerned()[1:] == [(pip, Concern("Lys", 3, BOB)), (pip,)]
    assert old.query("SELECT person FROM people ORDER BY person") == [(GM,), (ANN,), (BOB,)]


def test_a_change_from_another_system_only_names_its_character(old):
    now = seat(1, "Erian", ANN)
    old.record("character:1", now)
    was = seat(1, "Erian", ANN, system="chaos")
    old.entry(GM, "A new game", about=["Erian"], before=changing("character:1", was, now))
    old.upgrade()
    assert old.concerned() == [(Concern("Erian", 1, ANN),)]


def test_a_change_of_release_1_can_be_undone_only_if_what_it_left_is_known(old):
    whole, hurt, worse, worst = (seat(1, "Erian", ANN, lost=lost) for lost in (0, 5, 8, 9))
    old.record("character:1", worst)
    old.entry(GM, "Erian takes 5", before=changing_in_release_1("character:1", whole, hurt))
    old.entry(GM, "Erian takes 1", before=changing_in_release_1("character:1", worse, worst))
    old.upgrade()

    lost, kept = old.column("before")
    assert lost is None
    after = records.read_row("character:1", CHANGES.read(kept)["character:1"].after)
    assert after.character.state.spent == {"Health": 9}


def test_each_place_gets_a_scene_with_those_who_played_in_it(old):
    old.record("private:11", stored({}))
    old.entry(GM, "A roll", imported=True)
    old.entry(ANN, "A roll", at=11, private=True)
    old.entry(GM, "A roll", at=11, private=True)
    old.entry(ANN, "A roll", at=12, private=True)
    old.entry(BOB, "A roll", at=13, private=True, imported=True)
    old.upgrade()

    found = old.records()
    assert "private:11" not in found
    assert found[f"scene:{CHANNEL}"] == Scene()
    assert (set(found["scene:11"].members), found["scene:11"].with_gm) == ({ANN, GM}, True)
    assert found["scene:12"] == Scene(first_entry=4, private=True, members=(ANN,))
    assert found["scene:13"] == Scene(first_entry=5, private=True, members=(BOB,), with_gm=True, gone=True)


def test_fights_drafts_bestiaries_and_saved_rolls_are_converted_and_the_host_is_told(old, caplog):
    old.record("character:1", seat(1, "Erian", ANN))
    old.record("draft:1", stored({"changes": {"counter Coins": "30"}}))
    old.record("combat:77", stored({"id": 77, "fight": {"mode": "sides"}, "turn": 77, "channel": CHANNEL}, 2))
    old.insert("trackers", CHANNEL, "combat:77", CHANNEL, 900)
    rat = {"name": "Rat", "sheet": {"items": {"Crumb": 1}}, "state": {}}
    old.insert("bestiary", GM, "tristat", "Rats", stored({"name": "Rats", "members": [{"character": rat}]}))
    old.insert("saved_rolls", ANN, "keg", "1d4+1 exploding barrel")
    with caplog.at_level(logging.INFO):
        old.upgrade()

    found = old.records()
    assert found.keys() == {"setup", "staff", "character:1", "draft:1", "fight:77"}
    assert found["draft:1"].changes == {"item Coins": "30"}
    assert old.query("SELECT fight FROM trackers") == [("fight:77",)]
    assert old.query("SELECT data ->> '$.data.members[0].character.sheet.pack[0].name' FROM bestiary") == [
        ("Crumb",)
    ]
    assert old.query("SELECT roll FROM saved_rolls") == [("1d4+1 # exploding barrel",)]
    assert old.query("SELECT person FROM people ORDER BY person") == [(GM,), (ANN,)]
    assert "old-upgrade-2026-12-29-120000.db before upgrading" in caplog.text
    assert "Converting 1 table," in caplog.text


def test_a_call_is_known_by_the_interaction_that_made_it(old):
    old.entry(GM, "The GM calls for Observe", lines=[{"label": "Erian", "mark": "pending"}])
    old.upgrade()
    assert [STORY.read(text).call for text in old.column("story")] == [101]
