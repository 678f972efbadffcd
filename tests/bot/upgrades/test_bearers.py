"""An old journal shows by its wording who bore each name."""

import pytest

from bot.engine.concerns import UNKNOWN, Concern
from bot.engine.records import Seat
from bot.engine.story import Pointer, Story
from bot.upgrades.bearers import Bearers
from bot.upgrades.old_stories import Leftovers, OldEntry
from rules import Line, TriStat
from rules.core.steps import Tone
from tests.support.session import ANN, BOB, GM, NAMES


def entry(actor, title, *, undone=False, is_an_undo=False, called=None, **story):
    name = called or NAMES.get(actor, "")
    return OldEntry(1, actor, name, undone, Story(title, **story), Leftovers(is_an_undo=is_an_undo))


def arrival(owner, name):
    return entry(owner, f"{name} joins the table", tone=Tone.SUCCESS)


def seat(number, name, owner):
    return Seat(id=number, system="tristat", owner=owner, character=TriStat().create(name))


def having_seen(*entries, seats=()):
    bearers = Bearers([GM])
    for each in entries:
        bearers.see_entry(each)
    for each in seats:
        bearers.see_seat(each)
    return bearers


def test_a_character_is_whose_they_arrived_as_and_an_npc_is_nobodys():
    bearers = having_seen(arrival(ANN, "Erian"), entry(GM, "Guard joins the table"))
    assert bearers.character_called("Erian") == Concern("Erian", UNKNOWN, ANN)
    assert bearers.character_called("Guard") == Concern("Guard", UNKNOWN, None)
    assert bearers.character_called("Lys") is None


def test_npcs_who_came_together_are_each_known():
    bearers = having_seen(entry(GM, "Rat 1 and Rat 2 join the table", about=("Rat 1", "Rat 2")))
    assert bearers.character_called("Rat 2") == Concern("Rat 2", UNKNOWN, None)


@pytest.mark.parametrize("kind", [{"speech": True}, {"is_an_undo": True}])
def test_a_post_or_an_undo_brings_nobody_to_the_table(kind):
    assert having_seen(entry(ANN, "Erian joins the table", **kind)).character_called("Erian") is None


def test_a_player_who_changed_a_sheet_owned_it():
    bearers = having_seen(entry(ANN, "Erian's sheet changes"))
    assert bearers.character_called("Erian") == Concern("Erian", UNKNOWN, ANN)


@pytest.mark.parametrize("actor", [GM, 0])
def test_a_change_by_a_gm_or_an_erased_person_shows_no_owner(actor):
    assert having_seen(entry(actor, "Erian's sheet changes")).character_called("Erian") is None


def test_an_arrival_counts_for_more_than_a_later_change_by_someone_else():
    bearers = having_seen(arrival(ANN, "Erian"), entry(BOB, "Erian's sheet changes"))
    assert bearers.character_called("Erian").owner == ANN


def test_a_name_that_two_players_have_used_is_neithers():
    assert having_seen(arrival(ANN, "Erian"), arrival(BOB, "Erian")).character_called("Erian") is None


def test_what_a_player_imported_is_theirs_but_a_gm_may_import_anyones():
    bearers = having_seen(entry(ANN, "Imported Erian, Pip and Lys"), entry(GM, "Imported Guard"))
    assert [bearers.character_called(name).owner for name in ("Erian", "Pip", "Lys")] == [ANN] * 3
    assert bearers.character_called("Guard") is None


def test_an_import_that_marks_its_names_is_not_split_at_and():
    bearers = having_seen(entry(ANN, "Imported Salt and Iron", about=("Salt and Iron",)))
    assert bearers.character_called("Salt and Iron").owner == ANN
    assert bearers.character_called("Salt") is None


def test_a_renamed_character_is_the_same_under_both_names():
    bearers = having_seen(
        arrival(ANN, "Erian"), entry(GM, "Erian is now called Hawk"), seats=[seat(4, "Hawk", ANN)]
    )
    assert bearers.character_called("Erian") == Concern("Erian", 4, ANN)
    assert bearers.character_called("Hawk") == Concern("Hawk", 4, ANN)


def test_a_new_name_that_was_taken_back_still_meant_them():
    renaming = entry(GM, "Erian is now called Hawk", undone=True)
    bearers = having_seen(arrival(ANN, "Erian"), renaming, seats=[seat(4, "Erian", ANN)])
    assert bearers.character_called("Hawk") == Concern("Hawk", 4, ANN)


@pytest.mark.parametrize(("undone", "owner"), [(False, BOB), (True, ANN)])
def test_a_character_who_was_given_away_is_the_new_owners_unless_that_was_undone(undone, owner):
    lines = (Line("", "A gift"), Pointer("See the sheet"), Pointer("Now played by", people=(BOB,)))
    bearers = having_seen(arrival(ANN, "Erian"), entry(GM, "Erian changes hands", lines=lines, undone=undone))
    assert bearers.character_called("Erian").owner == owner


def test_a_present_character_is_the_one_who_arrived():
    bearers = having_seen(arrival(ANN, "Erian"), seats=[seat(4, "Erian", ANN), seat(5, "Lys", BOB)])
    assert bearers.character_called("Erian") == Concern("Erian", 4, ANN)
    assert bearers.character_called("Lys") == Concern("Lys", 5, BOB)


def test_a_present_character_with_another_owner_is_someone_else():
    assert having_seen(arrival(ANN, "Erian"), seats=[seat(4, "Erian", BOB)]).character_called("Erian") is None


def test_two_npcs_of_one_name_leave_its_number_unknown():
    bearers = having_seen(seats=[seat(4, "Guard", None), seat(5, "Guard", None)])
    assert bearers.character_called("Guard") == Concern("Guard", UNKNOWN, None)


def test_a_person_is_known_by_the_name_that_they_acted_or_wrote_under():
    bearers = having_seen(entry(ANN, "A roll"), entry(GM, "Bobby says", author=BOB, speaker="Bobby"))
    assert bearers.person_called("ann", likeliest=GM) == ANN
    assert bearers.person_called("Bobby", likeliest=GM) == BOB
    assert bearers.person_called("Carol", likeliest=GM) is None


def test_of_two_people_with_one_name_only_the_one_who_acted_is_taken():
    bearers = having_seen(entry(ANN, "A roll", called="Sam"), entry(BOB, "A roll", called="Sam"))
    assert bearers.person_called("Sam", likeliest=BOB) == BOB
    assert bearers.person_called("Sam", likeliest=GM) is None


def test_a_name_that_a_character_had_too_is_no_persons():
    assert having_seen(arrival(ANN, "ann")).person_called("ann", likeliest=ANN) is None


def test_a_line_of_state_gives_a_name_unless_it_says_whom_it_is_about():
    states = (Line("Rat", "Dead"), Line("Pain", "2", about=("Erian",)))
    known = having_seen(entry(GM, "A blow", states=states)).every_name()
    assert known.findall("Rat is in Pain") == ["Rat"]
