"""Gaining and parting with things, stocking a shop, and names that are taken."""

import pytest

from rules import FadingSuns, Refusal, TriStat
from rules.core import packs
from rules.play import belongings, clashes, trade
from rules.play.clashes import Taken
from rules.play.trade import Ware

FS, TRI = FadingSuns(), TriStat()
ERIAN = FS.create("Erian", "item Rope 3")


def test_the_known_things_are_ones_own_and_the_defined_items():
    known = belongings.known_things(FS, ERIAN)
    assert {"Rope", "Antidote"} <= set(known)
    assert "Foresight" not in known


def test_nobody_gains_or_loses_none_of_a_thing():
    with pytest.raises(Refusal, match="The count must be from 1"):
        belongings.add(FS, ERIAN, "Rope", 0)
    with pytest.raises(Refusal, match="The count must be from 1"):
        belongings.take_out(FS, ERIAN, "Rope", 0)


@pytest.mark.parametrize(("count", "left"), [(1, 2), (3, 0)])
def test_one_can_part_with_some_or_all(count, left):
    after, (taken,) = belongings.take_out(FS, ERIAN, "Rope", count)
    assert (packs.count_of(after, "Rope"), taken.count) == (left, count)


def test_one_cannot_part_with_more_than_one_has():
    with pytest.raises(Refusal, match="Erian has only 3 Rope"):
        belongings.take_out(FS, ERIAN, "Rope", 4)


@pytest.mark.parametrize(("count", "is_spare"), [(1, False), (2, True)])
def test_only_a_second_weapon_of_a_name_is_a_spare(count, is_spare):
    giver, _, has_a_spare = belongings.add(FS, ERIAN, "Knife", count)
    assert has_a_spare == is_spare
    assert belongings.hand_over(FS, giver, FS.create("Lys"), "Knife", count).spare == is_spare


def test_a_long_namesake_is_cut_to_make_room_for_its_number():
    name = "Z" + "z" * 59
    giver = TRI.create("Erian", f"attack {name} close 5")
    taker = TRI.create("Lys", f"attack {name} close 6")
    assert belongings.hand_over(TRI, giver, taker, name, 1).name == name[:56] + " 2"


def test_putting_a_weapon_away_makes_nothing_new():
    before = TRI.create("Erian", "attack Sword close 5")
    assert not belongings.is_made_anew(TRI, before, belongings.put_away(TRI, before, "Sword"))


@pytest.mark.parametrize("edit", ["attack Claws close 3", "item Rope 2", "attack Sword close 9"])
def test_a_natural_weapon_a_higher_count_or_other_figures_are_new(edit):
    before = TRI.create("Erian", "attack Sword close 5, item Rope")
    assert belongings.is_made_anew(TRI, before, TRI.edit(before, edit))


@pytest.mark.parametrize("text", ["no Ropes", "no Rop"])
def test_a_ware_is_dropped_by_its_plural_or_its_start(text):
    assert trade.restocked(FS, {"Rope": Ware(price=2)}, text) == {}


@pytest.mark.parametrize("text", ["Rope x3 for 8", "Rope for 8 x3"])
def test_a_new_price_and_count_come_in_either_order(text):
    assert trade.restocked(FS, {"Rope": Ware(price=2)}, text) == {"Rope": Ware(price=8, count=3)}


def test_a_new_count_keeps_the_price():
    assert trade.restocked(FS, {"Rope": Ware(price=2)}, "Rope x3") == {"Rope": Ware(price=2, count=3)}


def test_a_shop_has_at_most_150_kinds_of_thing():
    wares = {f"Relic {number}": Ware(price=1) for number in range(149)}
    full = trade.restocked(FS, wares, "Knife")
    assert len(full) == 150
    with pytest.raises(Refusal, match="from 0 to 150, not 151"):
        trade.restocked(FS, full, "Club")


@pytest.mark.parametrize(
    ("name", "is_a_record"), [("Rope", True), ("Knife", False), ("Antidote", False), ("13mm Rounds", False)]
)
def test_a_ware_with_no_use_in_play_is_only_a_record(name, is_a_record):
    assert trade.is_only_a_record(FS, name, []) == is_a_record


@pytest.mark.parametrize("name", ["XP", "Wyrd"])
def test_a_figure_cannot_be_money(name):
    with pytest.raises(Refusal, match=f"{name} is a figure, and can't be money"):
        trade.require_money(FS, name)


@pytest.mark.parametrize(
    ("wanted", "why"),
    [
        ("Rapier", "A weapon or armour is called Rapier"),
        ("XP", "A counter is called XP"),
        ("Stunned", "A condition is called Stunned"),
        ("Firebird", "Money is called Firebirds"),
        ("antidote", "An item is called antidote"),
    ],
)
def test_a_name_in_use_is_refused_with_what_has_it(wanted, why):
    with pytest.raises(Refusal) as raised:
        clashes.require_free("Salve", wanted, clashes.in_rules(FS, wanted))
    assert str(raised.value) == f"{why} already, so give Salve another name."


def test_money_may_join_other_money_but_not_an_item():
    clashes.require_free("Marks", "Crowns", [Taken("Crowns", clashes.MONEY)], is_money=True)
    with pytest.raises(Refusal, match="An item is called Crown already"):
        clashes.require_free("Marks", "Crowns", [Taken("Crown", clashes.ITEM)], is_money=True)


def test_an_item_may_take_the_plural_of_another():
    clashes.require_free("Salve", "Crowns", [Taken("Crown", clashes.ITEM)])


def test_a_spare_goes_before_the_one_in_hand():
    erian = FS.create("Erian", "weapon Knife, item Knife 1")
    after, taken = belongings.take_out(FS, erian, "Knife", 1)
    assert (len(taken), after.sheet.in_use("weapon")) == (1, ("Knife",))
