"""Applying a draft to a sheet that has changed since the draft was begun."""

import pytest

from rules import FadingSuns, Refusal, TriStat
from rules.core import packs
from rules.play import belongings
from rules.play.merging import merged

FS, TRI = FadingSuns(), TriStat()


def merge(game, sheet, *, drafted, meanwhile):
    was = game.create("Erian", sheet)
    return merged(game, was, game.edit(was, drafted), game.edit(was, meanwhile))


def test_a_draft_counts_whole_if_nothing_has_changed():
    was = FS.create("Erian", "weapon Knife, weapon Club")
    wanted = FS.create("Erian", "weapon Club, weapon Knife")
    assert merged(FS, was, wanted, was) == wanted


@pytest.mark.parametrize(
    ("drafted", "meanwhile", "after"),
    [("7", "6", "8"), ("1", "2", "0"), ("8/9", "8", "11/11"), ("6/9", "6", "7/9")],
)
def test_a_counter_moves_by_as_much_as_in_the_draft_and_a_new_maximum_loses_nothing(drafted, meanwhile, after):
    erian = merge(
        FS,
        "counter Fame 5, counter Debt 2",
        drafted=f"counter Fame {drafted}",
        meanwhile=f"counter Fame {meanwhile}",
    )
    assert {name: str(counter) for name, counter in erian.sheet.counters.items()} == {
        "Fame": after,
        "Debt": "2",
    }


def test_a_counter_that_either_has_removed_stays_away():
    sheet = "counter Fame 5, counter Debt 2"
    assert merge(FS, sheet, drafted="remove Fame", meanwhile="remove Debt").sheet.counters == {}


def test_a_counter_that_both_have_added_is_one_counter():
    erian = merge(FS, "", drafted="counter Old Debt 2", meanwhile="counter OLD DEBT 3")
    assert [counter.value for counter in erian.sheet.counters.values()] == [5]


def test_a_counter_cannot_pass_the_largest_number():
    with pytest.raises(Refusal, match="Fame must be from 0 to 999,999,999"):
        merge(FS, "counter Fame 0", drafted="counter Fame 1", meanwhile="counter Fame 999999999")


@pytest.mark.parametrize(
    ("drafted", "meanwhile"), [("attack Sword close 9", "Body 7"), ("Body 7", "attack Sword close 9")]
)
def test_a_weapon_has_the_figures_of_whichever_changed_them(drafted, meanwhile):
    erian = merge(TRI, "attack Sword close 5", drafted=drafted, meanwhile=meanwhile)
    assert erian == TRI.create("Erian", "Body 7, attack Sword close 9")


def test_a_weapon_gained_in_the_draft_is_taken_up():
    erian = merge(FS, "", drafted="weapon Knife", meanwhile="Shoot 6")
    assert erian.sheet.in_use("weapon") == ("Knife",)


def test_a_weapon_that_is_gone_is_not_put_away_or_taken_up():
    wielding = FS.create("Erian", "weapon Knife")
    stowed = belongings.put_away(FS, wielding, "Knife")
    without = FS.create("Erian", "Shoot 6")
    assert packs.counts(merged(FS, wielding, stowed, without)) == {}
    assert packs.counts(merged(FS, stowed, wielding, without)) == {}


def test_a_loss_since_the_draft_was_begun_stays():
    was = FS.create("Erian", "Wyrd 4")
    now = FS.edit(was, "Melee 5").lose("Wyrd", 3)
    assert FS.harm.left(merged(FS, was, FS.edit(was, "Shoot 6"), now), "Wyrd") == 1


def test_a_drafts_own_loss_counts_if_only_the_sheet_has_changed_since():
    was = FS.create("Erian", "Wyrd 4")
    after = merged(FS, was, was.lose("Wyrd", 3), FS.edit(was, "Melee 5"))
    assert (FS.harm.left(after, "Wyrd"), after.sheet.skills) == (1, {"Melee": 5})


def test_removing_one_weapon_leaves_the_figures_of_one_gained_since():
    was = TRI.create("Erian", "attack Sword close 5")
    after = merged(TRI, was, TRI.edit(was, "remove Sword"), belongings.add(TRI, was, "Sword", 1)[0])
    assert after.sheet.pack == (was.sheet.pack[0].as_new(),)
