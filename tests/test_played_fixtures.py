"""What each release stored and exported after random play opens whole. Expected values are what it showed.

tests/test_release_3.py has what release 3 showed and exported, which is laid out in another way.
"""

import json
import re
import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime

import pytest

from bot.upgrades.database import prepare
from bot.upgrades.old_characters import upgrade_character
from rules import FadingSuns
from rules.basics import spans
from rules.core import packs
from tests.fixtures.stored import PLAYED, SCRIPTED, open_database, seen_in, unpacked
from tests.support import traces, views
from tests.support.loopback import GM
from tests.support.rulebook import FIXTURES, assert_holds, assert_holds_entries
from tests.support.stage import ANN, BOB, text

pytestmark = pytest.mark.slow

TABLES = {"fading-suns": 100, "tristat": 101, "chaos": 102}
ELSEWHERE = 900

every_release = pytest.mark.parametrize("release", ["v1", "v2", "v3"])
before_release_3 = pytest.mark.parametrize("release", ["v1", "v2"])


@pytest.fixture(scope="module")
def upgraded(tmp_path_factory):
    """Gives the path of a release's database, once it has been brought up to date."""
    folder = tmp_path_factory.mktemp("upgraded")

    def of(release):
        path = folder / f"{release}.db"
        if not path.exists():
            path.write_bytes(unpacked(release, "bot.db.gz"))
            prepare(path, folder, datetime.now(UTC))
        return path

    return of


def without_results(entry):
    """A call's results are now told more fully."""
    title, stamp, remarks, lines = entry
    if title.startswith("**The GM calls for"):
        lines = re.findall(r"^- \*\*.*?\*\*", lines, re.MULTILINE)
    else:  # A post's Markdown is now drawn, where it was escaped.
        lines = re.sub(r"(?m)^> .*", lambda quoted: quoted[0].replace("\\", "").rstrip(), lines)
    return title, stamp, remarks, lines


def rounded(time):
    """A healing time is now exact, and used to be rounded up."""
    return spans.roughly(spans.read(time[0]).hours)


def without_a_corpses_countdowns(text):
    """The dead no longer show their timed conditions."""
    return re.sub(r"(?m)^.*\bDead\b.*$", lambda line: re.sub(r" · [^·]*\(\d+ \w+\)", "", line[0]), text)


def facts_in(status):
    """Money is now among the items, and someone who isn't in the fight counts neither actions nor turns.

    Insanity and permanent harm now change rolls, and each has a line that says how. So has mending.
    Every wound now has a location. Small print has the gear, and what is new: Vitality Rank and thresholds.
    A pool is told once, by its bar, and a wound that a GM set is named for what it is.
    Spares have a line of their own, a wound says what first aid would save, and small print explains figures.
    A line says whose turn it is.
    """
    status = without_a_corpses_countdowns(status)
    status = re.sub(
        r"\*\*(Actions|The fight here|Mending|With [^*]+|Insane|Permanent \w+|Lost)\*\*.*", "", status
    )
    status = re.sub(r"\*\*(?:Items|Spares|Counters)\*\* ", "", status).replace("turn", "round")
    status = re.sub(r", (head|torso|(left|right) (arm|leg))\b", "", status)
    status = re.sub(r"[▰▱]+ ", "", status)
    status = re.sub(r"(Someone else can try surgery.*)?For (first aid|care|surgery).*, use .*", "", status)
    status = re.sub(r", or [\w ]+ if treated", "", status)
    status = re.sub(r"(?<=heals in )\d+ days? and \d+ hours?|(?<=heals in )1 day\b", rounded, status)
    status = re.sub(r" (Pain comes off|With Total DMG over|A failed Bleed test)[^.]*\.", "", status)
    status = re.sub(r"(?<=#\d )(Set by the GM|Burn|Cut|Broken bone|Injury)", "", status.replace("**", ""))
    facts = []
    for line in status.splitlines():
        if line.startswith("-# "):
            sentences = line.removeprefix("-# ").removesuffix(".").split(". ")
            facts += [each for each in sentences if not re.search(r"^Vitality Rank|^At −?\d", each)]
        else:
            facts += line.split(" · ")
    how_they_look = {"Unhurt", "Hurt", "Badly hurt"}  # That now stands above the bars.
    return sorted({fact.removesuffix(" ×1") for fact in facts if fact not in {"", "Coins 0", *how_they_look}})


def party_in(party):
    """An absence now ends at a timestamp, a clock has other segments, and small print places the wounds."""
    party = without_a_corpses_countdowns(party)
    lines = re.sub(r"[▰▱]+|\n-# .*", "", party.replace("turn", "round")).splitlines()
    return [line for line in lines if "away" not in line.lower()], "away" in party.lower()


def headings(log):
    return [(number, *entry[:3]) for number, entry in views.entries_in(log).items()]


def events(log):
    return [without_results(entry) for entry in views.entries_in(log).values()]


@before_release_3
async def test_everyone_sees_what_they_saw_before_the_upgrade(stage, upgraded, release):
    open_database(stage, upgraded(release))
    async with stage.started():
        for table, seen in seen_in(release).items():
            for person, places in seen["views"].items():
                for place, view in places.items():
                    if table == "103" and person != str(BOB):
                        continue  # They can now read the imported private scene in which they played.
                    log = await views.log_of(stage, int(person), int(place))
                    if release == "v2":
                        assert events(log) == events(view["log"]), (person, place)
                    else:  # It drew some lines in another way.
                        assert headings(log) == headings(view["log"]), (person, place)
            if release == "v2":
                view = seen["views"][str(ANN)][table]
                party = await views.all_pages(stage, "party", user=ANN, at=int(table))
                assert party_in(party) == party_in(view["party"])
                for name, status in view["status"].items():
                    now = await views.all_pages(stage, "status", user=ANN, at=int(table), character=name)
                    assert facts_in(now) == facts_in(status)


@every_release
@pytest.mark.parametrize(("leaver", "other"), [(ANN, BOB), (BOB, ANN)])
async def test_a_player_is_erased_from_an_upgraded_database_and_nobody_else_is(
    stage, upgraded, release, leaver, other
):
    open_database(stage, upgraded(release))
    seen = seen_in(release).values()
    theirs = {name for table in seen for name in table["names"][str(leaver)]}
    others = {name for table in seen for name in table["names"][str(other)]}
    own_entries = "SELECT table_id, number FROM journal WHERE actor = ?"
    async with stage.started():
        before, others_entries = traces.stored(stage.query), stage.query(own_entries, other)
        assert [name for name in theirs if name in before]
        assert "is deleted" in text(await stage.do("privacy delete", user=leaver, confirm=True))
        assert traces.of([*theirs, f"user{leaver}"], stage.query) == []
        after = traces.stored(stage.query)
        assert {name for name in others if name in after} == {name for name in others if name in before}
        assert stage.query(own_entries, other) == others_entries
        assert stage.query(own_entries, leaver) == []


@every_release
async def test_the_latest_changes_of_an_upgraded_database_can_be_undone_and_put_back(stage, upgraded, release):
    open_database(stage, upgraded(release))
    latest = """SELECT number, channel FROM journal WHERE table_id = ? AND before IS NOT NULL AND NOT undone
        ORDER BY number DESC LIMIT 12"""
    async with stage.started():
        for table in SCRIPTED if release == "v3" else TABLES.values():
            party = await views.all_pages(stage, "party", at=table)
            undone = stage.query(latest, table)
            for number, _ in undone:
                assert "Taken back" in text(await stage.do("undo", at=table, entry=str(number)))
            for _ in undone:
                assert "Put back" in text(await stage.do("undo", at=table, redo=True))
            assert await views.all_pages(stage, "party", at=table) == party


@before_release_3
@pytest.mark.parametrize("system", TABLES)
async def test_an_export_comes_in_and_goes_out_whole(stage, release, system):
    name = f"{system}-table-from-thread.json.gz" if release == "v2" else f"{system}-table.json.gz"
    old, seen = json.loads(unpacked(release, name)), seen_in(release)[str(TABLES[system])]
    async with stage.started():
        await stage.do("table import", at=ELSEWHERE, file=(name, (PLAYED / release / name).read_bytes()))
        new = json.loads((await stage.do("table export", at=ELSEWHERE))["files"]["campaign.json"])
        for field in ("setup", "gms", "seats", "offstage", "counters", "active"):
            assert_holds(new.get(field), old.get(field))
        assert "moves in" in new["journal"].pop()["story"]["title"]
        if release == "v2":
            assert_holds_entries(new["journal"], old["journal"], ELSEWHERE)
        assert [entry["thrown"] for entry in new["journal"]] == [entry["thrown"] for entry in old["journal"]]

        # Someone who was in no GM's private thread reads just what they did of the rest.
        was = [entry[0] for entry in events(seen["views"][str(BOB)][str(TABLES[system])]["log"])]
        now = [entry[0] for entry in events(await views.log_of(stage, BOB, ELSEWHERE))][:-1]
        own_private = len(was) - len(now)
        assert 0 <= own_private < len(was) / 4
        assert is_within(now, was)

        await stage.do("privacy delete", user=ANN, confirm=True)
        assert traces.of([*seen["names"][str(ANN)], f"user{ANN}"], stage.query) == []
        assert stage.query("SELECT count(*) FROM journal WHERE actor = ?", GM)[0][0] == 1 + sum(
            entry["actor"] == GM and entry["story"].get("author") != ANN for entry in old["journal"]
        )


def is_within(part, whole):
    """Whether all of one list is in another, in the same order."""
    rest = iter(whole)
    return all(item in rest for item in part)


@pytest.mark.parametrize(("release", "kind"), [("v1", "character"), ("v2", "character"), ("v2", "bestiary")])
async def test_every_other_file_comes_in_and_goes_out_whole(stage, release, kind):
    async with stage.started():
        for system, table in TABLES.items():
            data = unpacked(release, f"{system}-{kind}.json.gz")
            await stage.do("table setup", at=table, system=system)
            await stage.do(f"{kind} import", at=table, file=("a.json", data))
            (again,) = (await stage.do(f"{kind} export", at=table))["files"].values()
            assert_holds(json.loads(again), json.loads(data) | {"version": 3})


@pytest.mark.parametrize("story", [{"author": -1}, {"lines": [{"says": "", "people": [-1, 2**63]}]}])
def test_an_impossible_id_that_release_2_imported_does_not_stop_the_upgrade(tmp_path, story):
    path = tmp_path / "bot.db"
    shutil.copy(FIXTURES / "v2" / "bot.db", path)
    stored = json.dumps({"version": 2, "data": {"title": "Edited"} | story})
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("UPDATE journal SET story = ?, interaction = NULL WHERE number = 1", [stored])
    prepare(path, tmp_path, datetime.now(UTC))
    with closing(sqlite3.connect(path)) as connection:
        assert connection.execute("SELECT min(person) > 0 FROM people").fetchone() == (1,)
        assert "Edited" in connection.execute("SELECT story FROM journal WHERE number = 1").fetchone()[0]


@pytest.mark.parametrize(
    ("old", "pack"),
    [
        ({"items": {"firebirds": 100}, "counters": {"Firebirds": {"value": 20}}}, {"firebirds": 120}),
        (
            {"items": {"Talents": 1}, "counters": {"Talents": {"value": 2}, "Age": {"value": 40}}},
            {"Talents": 3},
        ),
        ({"weapons": ["Knife", "Knife"], "items": {"Knife": 1}}, {"Knife": 3}),
    ],
)
def test_split_purses_are_joined_and_nothing_is_lost(old, pack):
    character = {"name": "Erian", "sheet": old, "state": {}}
    upgrade_character(character)
    assert packs.counts(FadingSuns().sheets.character_type.model_validate(character)) == pack
