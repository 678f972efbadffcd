"""Taking up weapons, armour and shields, and a table's own gear."""

import pytest

from rules import FadingSuns, Refusal
from rules.core.model import Homebrew
from rules.fading_suns.character import Thing

GAME = FadingSuns()
ERIAN = GAME.create("Erian")


def weapon(name, stats="damage (3) 9, type Hacking"):
    return Homebrew(kind="weapon", name=name, stats=stats)


def armour(name, stats="defence (2) 5"):
    return Homebrew(kind="armour", name=name, stats=stats)


def table_with(*gear):
    return FadingSuns(gear=gear)


@pytest.mark.parametrize(
    ("name", "alike"), [("13mm ammo", "13mm Rounds"), ("15mm ammo", None), ("Rope", None), ("Ammo", None)]
)
def test_only_ammunition_of_one_calibre_is_the_same_under_another_name(name, alike):
    assert GAME.equipment.alike(name, ["Rope", "11mm Rounds", "13mm Rounds"]) == alike


def test_a_knife_is_a_listed_thing_and_bare_hands_are_not():
    assert GAME.equipment.listed_as(ERIAN, "knife") == "Knife"
    assert GAME.equipment.listed_as(ERIAN, "Unarmed") is None
    assert GAME.create("Erian", "weapon Unarmed").sheet.weapons == ()


def test_a_weapon_named_again_is_the_same_one():
    assert GAME.edit(GAME.create("Erian", "weapon Knife"), "weapon Knife").sheet.pack == (
        Thing(name="Knife", used_as="weapon"),
    )


def test_equipping_a_suit_puts_the_old_one_in_the_pack_even_for_an_npc():
    guard = GAME.equipment.equip(GAME.create("Guard", "armour Synthsilk", npc=True), "Chain Mail")
    assert (guard.sheet.armour, guard.sheet.items) == (("Chain Mail",), {"Synthsilk": 1})


@pytest.mark.parametrize(("npc", "kept"), [(False, {"Synthsilk": 1}), (True, {})])
def test_an_edit_keeps_a_players_old_suit_and_nobodys_old_shield(npc, kept):
    knight = GAME.create("Knight", "armour Synthsilk, shield 5", npc=npc)
    sheet = GAME.edit(knight, "armour Chain Mail, shield 10").sheet
    assert (sheet.armour, sheet.shield, sheet.items) == (("Chain Mail",), 10, kept)


def test_a_suit_replaces_the_old_one_at_a_table_whose_list_has_just_those_two():
    overcoats = {name: {"against": "melee"} for name in GAME.rules.armours}
    del overcoats["Synthsilk"], overcoats["Chain Mail"]
    game = FadingSuns(changes={"armours": overcoats})
    assert game.edit(game.create("Erian", "armour Synthsilk"), "armour Chain Mail").sheet.armour == (
        "Chain Mail",
    )


def test_part_of_a_name_means_their_own_spare():
    erian = GAME.equipment.equip(GAME.create("Erian", "item Heavy Revolver"), "Heavy")
    assert (erian.sheet.weapons, erian.sheet.items) == (("Heavy Revolver",), {})


def test_shield_alone_means_their_spare_shield_and_no_other_word_does():
    erian = GAME.create("Erian", "item Energy Shield 10 ×1")
    assert GAME.equipment.equip(erian, "shield").sheet.shield == 10
    armed = GAME.equipment.equip(erian, "Rapi")
    assert (armed.sheet.weapons, armed.sheet.shield) == (("Rapier",), 0)


def test_a_shield_that_is_taken_up_has_its_own_charges_and_not_those_of_one_long_gone():
    drained = GAME.create("Erian", "shield 5").lose("Shield", 3)
    with_a_spare = GAME.edit(drained, "remove shield, item Energy Shield 10 ×1")
    assert GAME.equipment.equip(with_a_spare, "shield").shield_left == 10


@pytest.mark.parametrize("shields", [["Energy Shield 5", "Energy Shield 10"], ["Buckler"]])
def test_a_stored_sheet_can_use_only_one_shield_and_that_an_energy_shield(shields):
    pack = [{"name": name, "used_as": "shield"} for name in shields]
    with pytest.raises(ValueError, match="one energy shield at a time"):
        type(ERIAN.sheet).model_validate({"pack": pack})


def test_an_entry_for_a_weapon_takes_up_their_spare():
    sheet = GAME.edit(GAME.create("Erian", "item Knife ×2"), "weapon Knife").sheet
    assert (sheet.weapons, sheet.items) == (("Knife",), {"Knife": 1})


def test_a_new_sheet_with_spares_and_a_weapon_has_them_all():
    sheet = GAME.create("Erian", "item Knife ×2, weapon Knife").sheet
    assert (sheet.weapons, sheet.items) == (("Knife",), {"Knife": 2})


def test_rewriting_a_whole_sheet_leaves_the_spares_of_a_weapon_in_use():
    erian = GAME.create("Erian", "weapon Knife, item Knife ×2")
    sheet = GAME.sheets.read(erian, "item Knife ×2, weapon Knife", whole=True).character.sheet
    assert (sheet.weapons, sheet.items) == (("Knife",), {"Knife": 2})


def test_a_suit_that_goes_off_and_on_in_one_edit_is_not_doubled():
    erian = GAME.create("Erian", "armour Synthsilk")
    sheet = GAME.edit(erian, "armour none, armour Synthsilk").sheet
    assert (sheet.armour, sheet.items) == (("Synthsilk",), {})


def test_the_start_of_a_name_means_the_plain_armour_and_not_its_variant():
    assert GAME.create("Erian", "armour Chain").sheet.armour == ("Chain Mail",)


def test_a_name_in_brackets_is_no_variant_unless_the_plain_name_is_listed():
    game = table_with(armour("Chain Shirt (rusty)"))
    with pytest.raises(Refusal, match=r"could be Chain Mail or Chain Shirt \(rusty\)"):
        game.create("Erian", "armour Chain")


@pytest.mark.parametrize(
    ("item", "entries"),
    [
        ("Old Rapier", ["weapon Rapier"]),
        ("Throwing Clubs", ["weapon Club"]),
        ("Rusty Sword", ["weapon Broadsword"]),
        ("Brown Ace", []),  # Three letters are too few to say that it is a Mace.
        ("Rapier", []),
    ],
)
def test_an_item_is_likened_to_listed_gear_by_its_last_word(item, entries):
    assert GAME.equipment.gear_like(ERIAN, item) == entries


@pytest.mark.parametrize(
    ("theirs", "ours", "held_as"),
    [
        (weapon("Carapace"), armour("Carapace"), "a weapon"),
        (weapon("Horns"), armour("Horns"), "a weapon"),
        (armour("Carapace"), weapon("Carapace"), "armour"),
    ],
)
def test_a_name_cannot_be_a_weapon_on_a_sheet_and_armour_at_its_table(theirs, ours, held_as):
    beast = table_with(theirs).create("Beast", f"{theirs.kind} {theirs.name}")
    with pytest.raises(Refusal, match=f"Beast has {theirs.name} as {held_as}, and one name can't be both"):
        table_with(ours).equipment.with_definitions(beast)


def test_a_weapon_that_is_defined_again_becomes_natural_or_carried():
    carried = table_with(weapon("Fangs"), weapon("Hook"))
    natural = table_with(weapon("Fangs"), weapon("Hook", "damage (3) 9, type Hacking, natural"))
    beast = natural.equipment.with_definitions(carried.create("Beast", "weapon Fangs, weapon Hook"))
    assert (beast.sheet.natural_weapons, beast.sheet.pack) == (("Fangs", "Hook"), ())
    beast = carried.equipment.with_definitions(beast)
    assert (beast.sheet.natural_weapons, beast.sheet.in_use("weapon")) == (("Fangs",), ("Hook",))


def test_a_sheets_own_weapon_follows_the_tables_spelling():
    visitor = table_with(weapon("war hook")).create("Visitor", "weapon war hook")
    assert table_with(weapon("War Hook")).equipment.with_definitions(visitor).sheet.weapons == ("War Hook",)


def test_removing_one_natural_weapon_leaves_the_other():
    game = table_with(weapon("Fangs"), weapon("Claws"))
    beast = game.edit(game.create("Beast", "weapon Fangs, weapon Claws"), "remove Fangs")
    assert beast.sheet.natural_weapons == ("Claws",)


def test_gear_that_the_rules_no_longer_list_stays_as_plain_things():
    old_rules = FadingSuns(
        changes={
            "weapons": {"Pike": {"rank": 3, "impact": 9, "type": "Piercing"}},
            "armours": {"Hide": {"rank": 1, "impact": 2}},
        }
    )
    sheet = GAME.sheets.fitted(old_rules.create("Serf", "weapon Pike, weapon Knife, armour Hide")).sheet
    assert (sheet.weapons, sheet.armour, sheet.items) == (("Knife",), (), {"Pike": 1, "Hide": 1})


def test_only_a_gun_with_a_calibre_is_described_with_one():
    assert GAME.equipment.figures_of_listed("Derringer").endswith("RNG 3 m, calibre .32")
    assert GAME.equipment.figures_of_listed("Knife") == "(2) 11 Piercing, Rate 2, size S"
    assert GAME.equipment.figures_of_listed("Synthsilk") == "(2) 3"


@pytest.mark.parametrize("more", ["", ", rng 3, shots 2", ", rng 3, natural"])
def test_a_thrown_weapon_needs_a_range_and_can_neither_shoot_nor_be_natural(more):
    with pytest.raises(Refusal, match="A weapon that is thrown needs a range"):
        GAME.rules.read_gear(weapon("Dart", f"damage (1) 9, type Piercing, thrown{more}"))


@pytest.mark.parametrize(
    ("name", "nature", "shown"),
    [("Fangs", "natural", []), ("Fangs", "carried", ["carried"]), ("Hook", "natural", ["natural"])],
)
def test_a_weapons_nature_is_shown_only_where_its_name_would_mislead(name, nature, shown):
    assert GAME.rules.read_gear(weapon(name, f"damage (3) 9, type Hacking, {nature}")).specials == shown


@pytest.mark.parametrize(("stats", "rate"), [("rate 2", "2"), ("rate 2A", "2A"), ("shots 40", "3A")])
def test_a_corrected_gun_loses_its_burst_only_to_a_rate_with_no_a(stats, rate):
    assert GAME.rules.read_gear(weapon("SMG", stats)).rate_text == rate


@pytest.mark.parametrize(("more", "rate"), [("", 2), (", rng 5", 1)])
def test_a_new_weapon_has_rate_two_in_melee_and_one_at_range(more, rate):
    assert GAME.rules.read_gear(weapon("Hook", f"damage (3) 9, type Hacking{more}")).rate == rate


def test_the_rulebook_says_which_armour_is_the_tables_own():
    topics = {topic.name: topic for topic in FadingSuns.topics(table_with(armour("Hide")).rules)}
    assert topics["Hide"].paragraphs[-1].text == "This table's own armour."
    assert topics["Synthsilk"].paragraphs[-1].ruling


def test_a_natural_weapon_is_nothing_to_wield():
    game = table_with(weapon("Fangs"), weapon("Hook"))
    assert game.equipment.slot_of(ERIAN, Thing(name="Fangs")) is None
    assert game.equipment.slot_of(ERIAN, Thing(name="Hook")) == "weapon"


def test_someones_only_weapon_leaves_their_pack_when_it_is_made_natural():
    beast = table_with(weapon("Hook")).create("Beast", "weapon Hook")
    natural = table_with(weapon("Hook", "damage (3) 9, type Hacking, natural"))
    sheet = natural.equipment.with_definitions(beast).sheet
    assert (sheet.natural_weapons, sheet.pack) == (("Hook",), ())
