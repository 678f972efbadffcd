"""A Tri-Stat sheet's armour, Attributes and builder, and what goes into a check."""

import pytest

from rules import Action, Check, Line, Refusal, TriStat
from rules.core.requests import Use
from rules.facts.metered import BoostPaid
from rules.sheets import ability_text
from tests.support.dice import played

GAME = TriStat()
PAT = GAME.create("Pat")


@pytest.mark.parametrize(
    ("check", "subject"), [(Check(stat="Soul"), "Soul"), (Check(skill="Medical"), "Medical")]
)
def test_a_check_is_called_by_its_skill_or_else_its_statistic(check, subject):
    (checked,) = played(GAME.roll, PAT, check, faces=[3, 4]).events
    assert checked.subject == subject


def test_a_boost_tells_the_energy_that_it_took():
    result = played(GAME.roll, PAT, Check(stat="Body", boost=2), faces=[3, 4])
    assert result.facts[0] == BoostPaid(PAT.who, 20)


@pytest.mark.parametrize(
    ("stats", "statistic"),
    [("stat Soul", "Soul"), ("skill Body", "Body"), ("skill Ranged Attack", "Body"), ("skill Runes", "Mind")],
)
def test_a_power_is_checked_with_mind_unless_it_or_its_skill_says(stats, statistic):
    power = ability_text.read("power", "Bolt", f"{stats}, damage 5", None)
    roller, check = GAME.checks.rolling_for(PAT, power, Use(name="Bolt"))
    assert played(GAME.roll, roller, check, faces=[3, 4]).rolled.modifiers[0].name == statistic


def test_a_statistic_of_twelve_cannot_be_boosted():
    with pytest.raises(Refusal, match="Titan's Body can't be boosted any further"):
        GAME.act(GAME.create("Titan", "Body 12"), Action(action="boost Body"))


def test_attacks_are_offered_as_weapons_and_there_are_no_ranges():
    rook = GAME.create("Rook", "attack Pistol ranged 10")
    assert [choice.value for choice in GAME.choices("weapon", rook)] == ["Pistol", "Unarmed"]
    assert not GAME.choices("range", rook)


@pytest.mark.parametrize(("npc", "kept"), [(False, {"Mail": 1}), (True, {})])
def test_a_new_suit_replaces_the_old_which_only_a_player_keeps(npc, kept):
    knight = GAME.edit(GAME.create("Knight", "armour Mail 4", npc=npc), "armour Plate 6")
    assert (knight.sheet.in_use("armour"), knight.sheet.items) == (("Plate",), kept)


def test_a_sheet_shows_the_three_jumps():
    # Run is 8 × 5, and a checked jump is a quarter of that.
    jumps = Line("Jump", "2 m standing, 4 m running, 10 m on a Body check")
    assert jumps in GAME.sheets.sheet(GAME.create("Rook", "Body 8"))


@pytest.mark.parametrize(("figure", "attributes"), [(10, {"Flight": 10}), (11, {})])
def test_flight_among_the_attributes_is_a_level_up_to_ten_and_then_a_speed(figure, attributes):
    assert GAME.create("Hawk", f"Attributes:\nFlight {figure}").sheet.attributes == attributes


def test_the_builder_offers_one_more_level_of_an_attribute():
    pages = TriStat.build_pages(GAME.sheets, GAME.create("Knight", "Armor 3"))
    (page,) = (each for each in pages if each.title == "Armour and Attributes")
    assert [option.entries for option in page.picks[0].options[:2]] == [("Armor 4",), ("Force Field 1",)]


def test_a_ruling_on_soak_that_names_no_figure_is_refused():
    with pytest.raises(Refusal, match="most_soaked"):
        TriStat(changes={"rulings": {"most_soaked": "Moonlight / 2"}})


def test_a_ruling_on_insanity_must_be_an_effect_or_empty():
    with pytest.raises(Refusal, match="insane"):
        TriStat(changes={"rulings": {"insane": "gibbers"}})
    assert TriStat(changes={"rulings": {"insane": ""}}).rules.rulings.insane == ""
