"""What follows a character when the rules change or rename something."""

import pytest

from rules import Chaos, Condition, Damage, FadingSuns, Refusal, TriStat, load_game
from rules.core import packs
from rules.core.model import Change, Effect, Homebrew
from rules.play import recasting
from rules.play.new_names import NewNames
from tests.support.dice import played
from tests.support.games import LANTERN, lantern

FS, TRI = FadingSuns(), TriStat()
GAME = load_game(LANTERN)


def with_items(*names):
    return load_game(LANTERN + "[items]\n" + "".join(f'{name} = "heal Blood 1"\n' for name in names))


def with_currency(name):
    return FadingSuns(changes={"rulings": {"currency": name}})


def test_only_a_rename_from_the_old_game_to_the_new_counts():
    claimed = {"item": {"Salve": "Balm", "Tonic": "Potion", "Oil": "Balm"}}
    found = NewNames.between(with_items("Salve", "Tonic"), with_items("Balm"), claimed)
    assert (found.by_kind, found.money) == ({"item": {"Salve": "Balm"}}, {})


def test_an_old_name_leads_on_unless_it_is_in_use_again_or_its_heir_is_gone():
    former = {"item": {"Salve": "Balm", "Tonic": "Balm", "Oil": "Grease"}}
    found = NewNames.since(with_items("Balm", "Tonic"), former, ["Marks", "Tonic"])
    assert found.by_kind == {"item": {"Salve": "Balm"}}
    assert list(found.money) == ["Marks"]


@pytest.mark.parametrize(
    ("was", "now", "money"),
    [("Firebirds", "Marks", {"Firebirds": "Marks"}), ("XP", "Marks", {}), ("Marks", "XP", {})],
)
def test_a_new_currency_renames_purses_unless_either_is_a_figure(was, now, money):
    assert NewNames.between(with_currency(was), with_currency(now), {}).money == money


def test_a_counter_of_the_old_currency_becomes_money_and_other_counters_stay():
    erian = TRI.create("Erian", "counter Shells 7, counter Fame 2, item Rope 1")
    after = NewNames(money={"Shells": "Marks"}).in_character(erian)
    assert packs.counts(after) == {"Rope": 1, "Marks": 7}
    assert list(after.sheet.counters) == ["Fame"]


def test_a_written_attack_sets_a_condition_by_its_new_name():
    erian = GAME.create("Erian", "attack Club 1d6 on wound Unconscious")
    after = NewNames({"condition": {"Unconscious": "Out"}}).in_character(erian)
    assert after.sheet.attacks["Club"].on_wound == "Out"


@pytest.mark.parametrize(("amount", "name"), [(-2, "Rattled"), (-5, "Shaken")])
def test_what_a_tables_row_left_is_not_renamed_with_a_condition_of_its_name(amount, name):
    effect = Effect(changes=(Change(kind="tests", amount=amount),))
    erian = FS.create("Erian").with_state(reminders={"Rattled": None}, effects={"Rattled": effect})
    rows = NewNames.between(FS, FS, {}).left_by_rows
    after = NewNames({"condition": {"Rattled": "Shaken"}}, left_by_rows=rows).in_character(erian)
    assert list(after.state.reminders) == [name]


@pytest.mark.parametrize(("keyword", "name"), [("trait", "Brawny"), ("attribute", "Burly")])
def test_a_traits_definition_is_renamed_but_an_attribute_keeps_the_old_one(keyword, name):
    game = TriStat(gear=[Homebrew(kind="trait", name="Burly", stats="effect damage +1")])
    after = NewNames({"trait": {"Burly": "Brawny"}}).in_character(game.create("Erian", f"{keyword} Burly 1"))
    assert [gear.name for gear in after.sheet.homebrew] == [name]


def test_a_weapon_that_the_new_rules_lack_becomes_a_plain_item():
    old = FadingSuns(changes={"weapons": {"Pike": {"rank": 3, "impact": 9, "type": "Piercing"}}})
    erian = old.create("Erian", "weapon Pike, weapon Knife, item Rope")
    assert recasting.recast(old, FS, erian).losses == ["Pike becomes a plain item"]


def test_a_definition_that_the_new_file_drops_stays_with_its_holder():
    old = with_items("Salve")
    erian = old.create("Erian", "item Salve")
    found = recasting.recast(old, GAME, erian)
    assert (found.character.sheet.homebrew, found.losses) == (erian.sheet.homebrew, [])


def test_a_definition_that_cannot_work_is_told_as_lost():
    old = with_items("Salve")
    new = load_game(lantern("Blood", "Life"))
    erian = old.create("Erian", "item Salve")
    assert recasting.recast(old, new, erian).losses == ["Salve has no stats"]
    assert not recasting.fits(new, erian)


def test_an_effect_that_the_new_game_cannot_play_is_told_as_lost():
    erian = FS.create("Erian")
    for name, effect in (("Haste", "actions +1"), ("Fog", "tests -1")):
        erian = played(FS.set_condition, erian, Condition(condition=name, effect=effect)).character
    found = recasting.recast(FS, TRI, erian)
    assert (list(found.character.state.effects), found.losses) == (["Fog"], ["Haste has no effect"])


def test_another_system_tells_what_becomes_of_weapons():
    erian = TRI.create("Erian", "attack Sword close 5, attack Claws close 3")
    assert recasting.recast(TRI, Chaos(), erian).losses == [
        "Sword will be in the pack, with no figures from Tri-Stat",
        "Claws will be among their traits, with no rules from Tri-Stat",
    ]


def test_another_system_tells_that_wounds_are_gone():
    hit = Damage(rank=2, impact=1, type="Piercing")
    hurt = played(FS.damage, FS.create("Erian"), hit, faces=[3, 4]).character
    assert recasting.recast(FS, TRI, hurt).losses == ["their wounds don't carry over"]


def test_a_kind_of_trait_that_the_new_system_lacks_becomes_a_plain_trait():
    erian = FS.create("Erian", "power Levitate 3, benefice Title 2")
    traits = recasting.recast(FS, TRI, erian).character.sheet.traits
    assert traits == {"power": {"Levitate": 3}, "trait": {"Title": 2}}


def test_a_sheet_with_no_room_for_another_note_is_refused():
    erian = FS.create("Erian", "Strength 5/7").with_sheet(notes=tuple(f"Debt {n}" for n in range(20)))
    with pytest.raises(Refusal, match="Erian has more on their sheet than Lantern can hold"):
        recasting.recast(FS, GAME, erian)


@pytest.mark.parametrize(("letters", "notes"), [(54, 1), (55, 2)])
def test_what_cannot_be_read_fills_a_note_to_500_characters(letters, notes):
    # “In Chaos: ” is 10, each long skill is 61 with its comma, and the last is 9 more than its name.
    names = [letter * 50 for letter in "BCFGHJK"] + ["Z" * letters]
    erian = Chaos().create("Erian", ", ".join(f"skill {name} 99" for name in names))
    assert len(recasting.recast(Chaos(), FS, erian).character.sheet.notes) == notes
