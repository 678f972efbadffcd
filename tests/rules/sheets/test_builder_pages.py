"""What the builder's shared pages offer and show."""

import pytest

from rules import FadingSuns, load_game
from rules.sheets import building
from tests.support.games import LANTERN

FS = FadingSuns()


def entries(pick):
    return [entry for option in pick.options for entry in option.entries]


def powers_page(sheet, wyrd=2):
    return building.powers(FS.sheets, FS.create("Erian", sheet), {"Wyrd": wyrd}, level=3)


def test_a_ready_made_character_is_offered_with_its_cost_and_what_it_is():
    costs = dict.fromkeys(FS.rules.published_npcs, "40 points")
    label = building.ready_made(FS.sheets, costs).options[0].label
    assert label.startswith("Cutpurse")
    assert label.index("40 points") < label.index("Quick hands")


def test_the_powers_page_offers_powers_traits_and_removals():
    powers, traits, removals = powers_page("power Foresight 5, blessing Handsome 1").picks
    assert entries(powers) == [
        "power Thought Spike 3",
        "power Cloud the Mind 3",
        "power Mending Prayer 3",
        "power Foresight 5",
    ]
    assert entries(traits) == ["trait Hawk-Eyed 1", "trait Steady Gun Hand 1", "curse Palsied 1"]
    assert sorted(entries(removals)) == ["remove blessing Handsome", "remove power Foresight"]


@pytest.mark.parametrize(
    ("wyrd", "text"), [(1, "1, too little for a power that costs 2"), (2, "2, to pay for powers")]
)
def test_the_pool_is_weighed_against_the_dearest_power(wyrd, text):
    page = powers_page("power Foresight 5, power Mending Prayer 3", wyrd)
    assert (page.lines[-1].label, page.lines[-1].text) == ("Wyrd", text)
    assert [ask.title for ask in page.asks] == ["Wyrd", "Levels"]


def test_the_kit_page_offers_one_more_of_an_item_and_shows_notes():
    game = load_game(LANTERN + '[items]\nSalve = "heal Blood 1"\nTonic = "heal Blood 2"')
    page = building.belongings(game.sheets, game.create("Erian", "item Salve 2, note Owes a debt"))
    assert entries(page.picks[0]) == ["item Salve ×3", "item Tonic ×1"]
    assert (page.lines[-1].label, page.lines[-1].text) == ("Note", "Owes a debt")


def test_spares_are_offered_to_take_up_and_what_is_in_use_to_put_away():
    game = load_game(LANTERN)
    erian = game.create("Erian", "attack Knife 2, spare attack Club 1d6, item Rope")
    assert [choice.value for choice in game.choices("item", erian)] == ["Club"]
    assert [choice.value for choice in game.choices("carried", erian)] == ["Knife"]
