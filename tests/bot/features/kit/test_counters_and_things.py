"""A counter stays one when it is handed over, and never turns into a thing that has stats."""

import pytest

from bot.engine import sheet_secrets
from bot.engine.records import Props
from bot.features.kit import items, purses
from rules import Refusal
from rules.core import packs
from rules.core.model import Counter, Homebrew
from rules.play import belongings, merging
from tests.bot.features.games.test_unseen_scenes import THEIRS, context  # noqa: F401
from tests.bot.features.kit.test_own_currency import sheet_of, table  # noqa: F401
from tests.support.games import READY

GRACE = Homebrew(kind="item", name="Grace", stats="heal 2, used up")


@pytest.mark.parametrize("system", READY)
def test_a_dose_and_a_counter_of_its_name_stay_apart(system):
    game = READY[system]()
    erian = game.create("Erian", "item Grace").with_sheet(homebrew=(GRACE,))
    lys = belongings.hand_over(game, erian, game.create("Lys", "counter Grace 5"), "Grace", 1).taker
    assert (lys.sheet.items["Grace"], lys.sheet.counters["Grace"].value) == (1, 5)
    assert game.sheets.with_fields(lys, game.sheets.fields(lys)) == lys
    assert game.sheets.read(lys, "item Grace 1").character == lys


@pytest.mark.parametrize("secret_gear", [(), (GRACE,)])
def test_a_counter_stays_one_however_it_is_handed_over(table, secret_gear):  # noqa: F811
    table.table.put_props_of(THEIRS, Props(gear=secret_gear))
    table.table.props = table.table.props.but(counters={"Grace": Counter(value=4)})
    table.table.add(table.game.create("Lys", "counter Grace 9"), 13)
    items.give(table, "Grace", "Erian", 1, "Lys")
    items.give(table, "Grace", "table", 2, "Lys")
    items.take(table, "Grace", "table", 1, "Erian")
    purses.share(table, "Grace", 2, "Erian, Lys", "Lys")
    purses.share(table, "Grace", 4, "Erian, Lys", None)
    for name, value in (("Erian", 5), ("Lys", 7)):
        assert sheet_of(table, name).counters["Grace"].value == value
        assert "Grace" not in sheet_of(table, name).items
    assert table.table.props.counters["Grace"].value == 1


def test_a_counter_that_is_all_given_away_stays_at_nothing(table):  # noqa: F811
    table.table.add(table.game.create("Lys", "counter Renown 5"), 13)
    lines = items.give(table, "Renown", "Erian", 5, "Lys").story.lines
    assert [line.text for line in lines[:2]] == ["has 5 Renown", "has 0 Renown"]


@pytest.mark.parametrize(
    ("entry", "count", "why"),
    [
        ("", 6, "Lys has only 5 Renown"),
        ("counter Renown 2/3", 2, "Bors's Renown"),
    ],
)
def test_a_counter_is_refused_if_it_is_lacking_or_has_no_room(table, entry, count, why):  # noqa: F811
    table.table.add(table.game.create("Lys", "counter Renown 5"), 13)
    table.table.add(table.game.create("Bors", entry), 14)
    with pytest.raises(Refusal, match=why):
        items.give(table, "Renown", "Bors", count, "Lys")


def test_a_counter_that_is_handed_over_joins_a_thing_of_its_name(table):  # noqa: F811
    table.table.add(table.game.create("Lys", "counter Renown 5"), 13)
    table.table.add(table.game.create("Bors", "item Renown 2"), 14)
    items.give(table, "Renown", "Bors", 1, "Lys")
    assert sheet_of(table, "Bors").items == {"Renown": 3}
    assert sheet_of(table, "Bors").counters == {}
    assert sheet_of(table, "Lys").counters == {"Renown": Counter(value=4)}


@pytest.mark.parametrize(("secret", "whole"), [("1/2", "4/4"), ("0/2", "3/3"), ("1/9", "4/9")])
def test_a_secret_maximum_swallows_no_gift_and_does_not_show(table, secret, whole):  # noqa: F811
    table.table.add(table.game.create("Lys", "counter Omen 5"), 13)
    bors = table.table.add(table.game.create("Bors", f"counter Omen {secret}"), 14)
    table.table.restore(bors.but(secrets={"counter Omen": THEIRS}))
    items.give(table, "Omen", "Bors", 3, "Lys")
    bors = table.table.everyone[bors.id]
    assert str(bors.character.sheet.counters["Omen"]) == whole
    assert sheet_secrets.in_public(bors).sheet.counters["Omen"] == Counter(value=3)


def test_a_change_keeps_a_maximum_that_it_did_not_see(table):  # noqa: F811
    was, wanted, now = (table.game.create("Lys", f"counter Omen {text}") for text in ("1", "4", "2/3"))
    assert str(merging.merged(table.game, was, wanted, now).sheet.counters["Omen"]) == "5/5"


@pytest.mark.parametrize("unseen", ["item Pistol", "attack Pistol ranged 20"])
def test_a_new_weapon_keeps_its_figures_beside_a_namesake_that_was_not_seen(table, unseen):  # noqa: F811
    was, wanted, now = (table.game.create("Lys", text) for text in ("", "attack Pistol ranged 10", unseen))
    after = merging.merged(table.game, was, wanted, now)
    assert packs.named(after, "Pistol") == packs.named(now, "Pistol")
    assert packs.named(after, "Pistol 2") == [packs.named(wanted, "Pistol")[0].but(name="Pistol 2")]


@pytest.mark.parametrize(("secrets", "after"), [({}, {}), ({"counter Scrip": THEIRS}, {"thing Scrip": THEIRS})])
def test_a_counter_that_becomes_a_thing_in_a_thread_is_as_secret_as_it_was(table, secrets, after):  # noqa: F811
    old = table.table.add(table.game.create("Lys", "item Rope, counter Scrip 10"), 13).but(secrets=secrets)
    new = old.but(character=belongings.with_purse_joined(table.game, old.character, "Scrip"))
    assert sheet_secrets.after_change(old, new, THEIRS, lambda scene: True, table.game).secrets == after


def test_a_counter_with_a_maximum_is_not_shared_and_the_refusal_says_why(table):  # noqa: F811
    table.table.add(table.game.create("Lys", "counter Luck 3/3"), 13)
    with pytest.raises(Refusal, match="Lys's Luck has a maximum"):
        purses.share(table, "Luck", None, None, "Lys")


def test_a_new_maximum_swallows_nothing_that_was_not_seen(table):  # noqa: F811
    was, wanted, now = (table.game.create("Lys", f"counter Omen {text}") for text in ("1", "1/2", "5"))
    assert str(merging.merged(table.game, was, wanted, now).sheet.counters["Omen"]) == "5/5"
