"""An entry says whom it concerns, what it did to each, and how it can be found."""

import pytest

from bot.engine import changes, concerns, entries, records
from bot.engine.changes import Undo
from bot.engine.concerns import CONCERNS, Concern, Concerns, Gravity
from bot.engine.records import OFFSTAGE, Absence, Scene, Seat, Staff
from bot.engine.story import CallAnswer, Pointer, Story
from bot.engine.table import Table
from bot.storage.journal import Relation
from bot.storage.writes import Write
from rules import TriStat
from tests.support.bare_table import CRYPT, add, bare_table, context_of
from tests.support.session import ANN, BOB, CHANNEL, GM

GAME = TriStat()
ERIAN = GAME.create("Erian", "Body 4, Mind 4, Soul 4, attack Pistol ranged 10")  # Health 40


def seated(character, **more):
    return Seat(id=1, system="tristat", owner=ANN, character=character, **more)


def befell(was, now):
    (concern,) = concerns.what_befell(GAME, seated(was), seated(now))
    return concern


def hurt(lost, **state):
    return ERIAN.with_state(spent={"Health": lost}, **state)


@pytest.mark.parametrize(
    ("was", "now", "gravity", "harm"),
    [
        (hurt(2), hurt(5), Gravity.HURT, 3),
        (hurt(5), hurt(2), Gravity.BETTER, 0),
        (hurt(5), hurt(2, reminders={"Dazed": 2}), Gravity.BETTER, 0),
        (hurt(5), hurt(5, last_weapon="Pistol"), Gravity.UPKEEP, 0),
        (hurt(5), hurt(45), Gravity.FELL, 40),
        (hurt(45), hurt(46), Gravity.HURT, 1),
        (hurt(45), hurt(45, last_weapon="Pistol"), Gravity.UPKEEP, 0),
        (hurt(45), hurt(45, dead=True), Gravity.DIED, 0),
        (hurt(45, dead=True), hurt(45, dead=True, last_weapon="Pistol"), Gravity.UPKEEP, 0),
        (ERIAN, ERIAN.but(prefix="E:"), Gravity.SHEET, 0),
        (ERIAN, GAME.edit(ERIAN, "note A scar"), Gravity.SHEET, 0),
        (ERIAN, GAME.edit(ERIAN, "item Rope 2"), Gravity.UPKEEP, 0),
        (ERIAN, GAME.edit(ERIAN, "item Rope 2, Medical 2"), Gravity.SHEET, 0),
    ],
)
def test_a_change_is_as_grave_as_the_worst_that_it_did(was, now, gravity, harm):
    concern = befell(was, now)
    assert (concern.gravity, concern.harm) == (gravity, harm)


@pytest.mark.parametrize(
    ("state", "told"),
    [({"reminders": {"Dazed": None}}, "Dazed"), ({"dropped": {"Rope": 1}}, "Rope on the ground")],
)
def test_a_condition_or_a_dropped_thing_is_news_only_once(state, told):
    was = GAME.edit(ERIAN, "item Rope 1")
    now = was.with_state(**state)
    concern = befell(was, now)
    assert (concern.gravity, concern.state) == (Gravity.CONDITION, (told,))
    assert befell(now, now.with_state(last_weapon="Pistol")).state == ()


def test_a_renamed_character_is_concerned_under_both_names():
    found = concerns.what_befell(GAME, seated(ERIAN), seated(ERIAN.but(name="Hawk")))
    assert found == [Concern("Erian", 1, ANN), Concern("Hawk", 1, ANN, Gravity.SHEET)]


@pytest.mark.parametrize(
    ("gained", "kit", "is_secret"),
    [("item Key 1", {}, True), ("item Key 1, item Rope 2", {"Rope": (0, 2)}, False)],
)
def test_what_was_gained_in_a_private_scene_is_left_out(gained, kit, is_secret):
    after = seated(GAME.edit(ERIAN, gained), secrets={"thing Key": CRYPT})
    (concern,) = concerns.what_befell(GAME, seated(ERIAN), after)
    assert (concern.kit, concern.is_secret) == (kit, is_secret)


def test_a_name_means_whoever_was_changed_then_whoever_was_quoted_then_its_bearer():
    story = Story("A meeting", (Pointer("For", people=(BOB, 0)),), about=("Erian", "Lys", "Rat"))
    known = Concerns((Concern("Lys", 2, BOB),))
    found = concerns.gather(GAME, story, [(None, seated(ERIAN))], known, lambda name: Concern(name, 9))
    assert [(each.name, each.character) for each in found.characters] == [("Erian", 1), ("Lys", 2), ("Rat", 9)]
    assert found.people == {BOB: ""}


@pytest.fixture
def table():
    table = bare_table()
    add(table, "Erian", ANN)
    add(table, "Guard")
    add(table, "Guard 2", scene=OFFSTAGE)
    return Table(table.stored._replace(records=table.rows))


def written(context, story, kind):
    return [values for write, values in entries.of_command(context, story) if write is kind]


def subjects(context, story):
    return {(relation, subject) for _, _, relation, subject in written(context, story, Write.ADD_SUBJECT)}


def test_an_entry_knows_those_whom_it_only_names_and_their_players(table):
    context = context_of(table, GM)
    (ambusher,) = table.offstage
    context.involved[ambusher] = OFFSTAGE
    story = Story("Guard 2 watches Erian", about=("Guard 2", "Erian"))
    (entry,) = written(context, story, Write.ADD_ENTRY)
    assert CONCERNS.read(entry.concerns).characters == (Concern("Guard 2", ambusher), Concern("Erian", 1, ANN))
    assert sorted(written(context, story, Write.NOTE_PERSON)) == [(GM, CHANNEL), (ANN, CHANNEL)]


@pytest.mark.parametrize(
    ("story", "found"),
    [
        (Story("A roll"), set()),
        (Story("A roll", answers=(CallAnswer(7, "Erian", "fails"),)), {(Relation.ANSWERS, "7")}),
        (Story("Erian says", speech=True), {(Relation.POSTS, str(CHANNEL))}),
        (Story("ann says", speech=True, author=ANN), set()),
    ],
)
def test_an_entry_is_found_by_its_call_or_as_a_post(table, story, found):
    assert subjects(context_of(table, ANN), story) == found


def test_a_wound_only_changes_a_character_and_a_deletion_does_more(table):
    context = context_of(table, GM)
    guard = context.table.named("Guard")
    context.table.put(guard, guard.character.with_state(dead=True))
    assert subjects(context, Story("Guard dies")) == {(Relation.CHANGES, "character:2")}
    context.table.remove(guard)
    assert subjects(context, Story("Guard is removed")) == {
        (Relation.CHANGES, "character:2"),
        (Relation.RECASTS, ""),
        (Relation.DELETES, ""),
    }


def test_a_command_that_changed_nothing_can_be_undone_only_if_it_says_so(table):
    assert changes.remember(table, Undo.IF_CHANGED) is None
    assert changes.CHANGES.read(changes.remember(table, Undo.ALWAYS)) == {}


@pytest.mark.parametrize(
    ("key", "record", "people"),
    [
        ("staff", Staff(gms=(GM, BOB)), {GM, BOB}),
        ("scene:11", Scene(members=(ANN,)), {ANN}),
        ("character:1", seated(ERIAN), {ANN}),
        (f"away:{ANN}", Absence(name="ann", until=1, channel=CHANNEL, borrower=BOB), {ANN, BOB}),
    ],
)
def test_a_record_says_whose_data_it_holds(key, record, people):
    assert records.people_in(key, record) == people
