"""Making, showing and carrying over a sheet in a game from a file."""

import pytest

from rules import Plain, Refusal, load_game
from rules.plain import building
from tests.support.games import HEADING, LANTERN, lantern

GAME = load_game(LANTERN)
ARMED = load_game(
    lantern("[attack]", '[attack]\ntags = ["heavy", "keen"]', more='[meters.Oil]\nmaximum = "4"\nspend = true')
)


def with_statistics(*lines):
    return load_game(f"{HEADING}[statistics]\n" + "\n".join(lines))


def pages_of(game, sheet=""):
    return {page.title: page for page in building.pages(game.sheets, game.create("Pat", sheet))}


def test_the_builder_has_a_page_for_each_part_of_the_game():
    assert list(pages_of(GAME)) == ["Statistics", "Skills", "Other figures", "Weapons", "Powers", "Kit"]
    assert list(pages_of(Plain())) == ["Figures", "Powers", "Kit"]


@pytest.mark.parametrize(
    ("letters", "forms"),
    [
        ("ABCEF", {"Statistics": ["Statistics"]}),
        ("ABCEFG", {"Statistics": ["A to F", "G"]}),
        ("ABCEFGHIJKLMNOPQ", {"Statistics": ["A to F", "G to K", "L to P"], "Statistics from Q": ["Q"]}),
    ],
)
def test_statistics_come_five_to_a_form_and_three_forms_to_a_page(letters, forms):
    pages = pages_of(with_statistics(*(f"{letter} = 1" for letter in letters)))
    titles = {title: [ask.title for ask in page.asks] for title, page in pages.items() if "Statistics" in title}
    assert titles == forms


def test_a_box_shows_limits_only_if_there_are_both():
    game = with_statistics("Wits = { least = 0, most = 5 }", "Luck = { least = 0 }", "Fate = { most = 5 }")
    (form,) = pages_of(game)["Statistics"].asks
    assert [box.label for box in form.boxes] == ["Wits (0 to 5)", "Luck", "Fate"]


def test_other_figures_are_those_that_the_game_does_not_list():
    _, form = pages_of(GAME, "Brawl 1, Juggling 2")["Other figures"].asks
    assert [(box.label, box.text) for box in form.boxes] == [("Juggling", "2")]


def test_an_attack_asks_for_its_skill_only_if_the_game_has_a_usual_one():
    (with_a_skill,) = pages_of(GAME)["Weapons"].asks
    (without,) = pages_of(load_game(lantern('skill = "Brawl"\n', "")))["Weapons"].asks
    assert [box.text for box in with_a_skill.boxes] == ["", "1d6", "melee", "Brawl"]
    assert [box.text for box in without.boxes] == ["", "1d6", "melee"]


def test_the_example_and_the_guide_raise_each_figure_by_one_within_its_limit():
    game = load_game(lantern("Armour = { start = 0 }", "Armour = { start = 0, most = 0 }"))
    assert game.rules.example == "Might 3, Nerve 3, Armour 0, Brawl 1, attack Sword 1d6"
    assert list(game.sheets.guide)[:2] == ["Might 3, Nerve 3, Armour 0", "Brawl 1"]
    assert load_game(f'{HEADING}name = "Bare"').rules.example == "Strength 3, Stealth 2"


def test_an_attack_is_offered_with_all_its_figures():
    pat = ARMED.create("Pat", "attack Hex 1d8 bonus -1 cost 2 type Oil")
    assert [choice.label for choice in ARMED.choices("weapon", pat)] == [
        "Hex · 1d8 bonus −1 cost 2 type Oil",
        "Unarmed · 0",
    ]
    assert list(ARMED.choices("range", pat)) == []


def test_a_sheets_own_unarmed_attack_takes_the_place_of_bare_hands():
    pat = GAME.create("Pat", "attack Unarmed 1d4")
    assert [choice.label for choice in GAME.choices("weapon", pat)] == ["Unarmed · 1d4"]


def test_a_meter_named_after_its_statistic_is_shown_once():
    game = load_game(f'{HEADING}[statistics]\nGrit = 4\n[meters]\nGrit = "Grit"\nLife = "9"')
    lines = game.sheets.own_lines(game.create("Pat", "Juggling 2"))
    assert [line.sentence for line in lines] == ["Statistics Grit 4", "Skills Juggling 2", "Meters Life 9"]


def test_a_derived_value_is_checked_after_the_figures_that_follow_it():
    assert GAME.create("Pat", "Guard 10, Nerve 4").sheet.stats["Nerve"] == 4


def test_a_dash_is_refused_only_where_it_could_be_a_minus():
    game = with_statistics("Luck = { least = -2 }")
    assert game.create("Pat", "Luck - 3").sheet.stats == {"Luck": 3}
    with pytest.raises(Refusal, match="The dash could be a minus"):
        game.create("Pat", "Luck - 2")


def test_dice_make_an_attack_with_no_keyword():
    assert list(GAME.create("Pat", "Cudgel 1d6").sheet.attacks) == ["Cudgel"]


@pytest.mark.parametrize("entry", ["armour Leather", "armor Chain mail", "armour Leather 2"])
def test_armour_cannot_be_worn(entry):
    with pytest.raises(Refusal, match="Armour isn't worn here"):
        Plain().create("Pat", entry)


@pytest.mark.parametrize("name", ["Guard", "Blood"])
def test_a_figure_that_new_rules_work_out_is_kept_as_an_old_one(name):
    assert GAME.sheets.fitted(Plain().create("Pat", f"{name} 3")).sheet.skills == {f"Old {name}": 3}


def test_lost_statistics_become_skills_only_up_to_100():
    skills = {f"Craft {number}": 1 for number in range(97)}
    pat = GAME.create("Pat").with_sheet(skills=skills)
    assert len(Plain().sheets.fitted(pat).sheet.skills) == 100  # With Might, Nerve and Armour.
    with pytest.raises(Refusal, match="Pat would have more than 100 skills"):
        Plain().sheets.fitted(pat.with_sheet(skills=skills | {"Juggling": 1}))


def test_a_weapon_keeps_only_the_tags_that_new_rules_have():
    new = load_game(lantern("[attack]", '[attack]\ntags = ["heavy", "long"]'))
    pat = new.sheets.fitted(ARMED.create("Pat", "attack Maul 1d8 heavy keen"))
    assert pat.sheet.attacks["Maul"].tags == ("heavy",)
