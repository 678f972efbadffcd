"""Counting the things in a pack, and keeping the wear of spares."""

import pytest

from rules import FadingSuns, Refusal
from rules.core import packs
from rules.core.model import MOST_COUNTED, MOST_THINGS, Sheet
from rules.fading_suns.character import Thing, WeaponState

ERIAN = FadingSuns().create("Erian")
GUN = Thing(name="Derringer")
IN_HAND = GUN.but(used_as="weapon")
JAMMED = GUN.but(wear=WeaponState(jammed=True))


def carrying(*things):
    return ERIAN.with_sheet(pack=things)


@pytest.mark.parametrize("counts", [[2], [1, 1]])
def test_only_one_of_a_thing_can_be_in_use(counts):
    pack = [{"name": "Knife", "count": count, "used_as": "weapon"} for count in counts]
    with pytest.raises(ValueError, match="Only one of a thing can be in use"):
        Sheet(pack=pack)


def test_a_weapon_in_hand_is_in_use_though_there_is_a_spare():
    assert packs.is_in_use(carrying(IN_HAND, GUN), "Derringer")
    assert not packs.is_in_use(carrying(GUN), "Derringer")
    assert not packs.is_in_use(ERIAN, "Derringer")


def test_a_new_thing_joins_the_spares_and_not_the_one_in_hand():
    assert packs.put(carrying(IN_HAND, GUN), GUN).sheet.pack == (IN_HAND, GUN.but(count=2))


def test_a_count_can_reach_its_limit_but_not_pass_it():
    coin = Thing(name="Firebirds")
    rich = packs.put(carrying(coin.but(count=MOST_COUNTED - 1)), coin)
    assert packs.count_of(rich, "Firebirds") == MOST_COUNTED
    with pytest.raises(Refusal, match="The number of Firebirds must be from 1 to 999,999,999"):
        packs.put(rich, coin)


def test_a_full_pack_takes_no_new_kind_of_thing():
    stones = [Thing(name=f"Stone {number}") for number in range(MOST_THINGS - 1)]
    full = packs.put(carrying(*stones), GUN)
    assert packs.count_of(packs.put(full, GUN), "Derringer") == 2
    with pytest.raises(Refusal, match="at most 250 kinds of thing"):
        packs.put(full, Thing(name="Rope"))


def test_nobody_has_fewer_than_none():
    with pytest.raises(Refusal, match="must be from 0 to 999,999,999, not -1"):
        packs.with_stowed(carrying(GUN), "Derringer", -1)


@pytest.mark.parametrize("pack", [(), (JAMMED,)])
def test_setting_the_count_that_they_have_changes_nothing(pack):
    assert packs.with_stowed(carrying(*pack), "Derringer", len(pack)).sheet.pack == pack


@pytest.mark.parametrize(
    ("before", "written", "after"),
    [
        ([JAMMED], [GUN], [JAMMED]),
        ([JAMMED], [GUN.but(count=3)], [GUN.but(count=2), JAMMED]),
        ([JAMMED.but(count=3)], [GUN], [JAMMED]),
        ([JAMMED.but(count=2)], [JAMMED, GUN], [JAMMED, GUN]),
        ([JAMMED], [], []),
        ([IN_HAND], [GUN], [GUN]),
        ([GUN], [GUN.but(count=2), Thing(name="Rope")], [GUN.but(count=2), Thing(name="Rope")]),
    ],
)
def test_writing_a_sheet_again_neither_mends_a_spare_nor_jams_another(before, written, after):
    kept = packs.with_wear_kept(carrying(*written), carrying(*before))
    assert list(kept.sheet.pack) == after
