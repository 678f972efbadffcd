"""The builder's pages for a Fading Suns character, and the budget that a sheet is held against."""

import pytest

from rules import FadingSuns, Line
from rules.core.model import Counter
from rules.fading_suns.house import House

GAME = FadingSuns()


def page(title, sheet=""):
    pages = FadingSuns.build_pages(GAME.sheets, GAME.create("Erian", sheet))
    return next(each for each in pages if each.title == title)


def with_xp(character, xp):
    return character.with_sheet(counters={"XP": Counter(value=xp)})


def awarded(character, xp):
    return GAME.sheets.with_experience(character, with_xp(character, xp))


def test_the_first_page_says_what_they_carry():
    assert page("Start", "weapon Knife, armour Synthsilk").lines == [Line("Carries", "Knife · Synthsilk")]
    assert page("Start", "shield 5").lines == [Line("Carries", "Energy Shield 5")]
    assert page("Start").lines == []


def test_each_species_is_offered_with_its_ranks():
    assert [(option.label, option.entries) for option in page("Start").picks[1].options] == [
        ("Human · Rank 3 in everything", ("species Human",)),
        ("Vorox · Strength Rank 4, Endurance Rank 4", ("species Vorox",)),
    ]


def test_a_new_skill_uses_wits_until_another_statistic_is_chosen():
    skills = page("Skills", "Lockpicking 2")
    assert skills.asks[-1].boxes[-1].text == "Wits"
    (option,) = skills.picks[0].options
    assert option.label == "Lockpicking uses Wits"
    assert option.then.options[1].entries == ("skill Lockpicking uses Dexterity",)


def test_guns_and_melee_weapons_are_offered_apart_and_bare_hands_not_at_all():
    guns, melee_weapons, _ = page("Weapons").picks
    assert (len(guns.options), guns.options[0].entries) == (26, ("weapon Derringer",))
    assert [option.entries[0].removeprefix("weapon ") for option in melee_weapons.options] == [
        "Knife", "Rapier", "Club", "Mace", "Broadsword", "Axe", "Flamberge",
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("budget", "text"),
    [(5, "4 points of 5, so 1 to spend"), (4, "4 points of 4"), (3, "4 points, 1 over the budget of 3")],
)
def test_a_sheet_says_how_far_it_is_under_or_over_the_budget(budget, text):
    game = FadingSuns(House(point_budget=budget))
    assert game.sheets.points_spent(game.create("Erian", "Shoot 7")).text == text


def test_the_first_award_fixes_a_budget_that_later_awards_only_add_to():
    erian = awarded(GAME.create("Erian", "Shoot 7"), 2)
    assert GAME.sheets.unspent(erian) == 2
    overspent = GAME.edit(erian, "Shoot 10")
    assert GAME.sheets.unspent(awarded(overspent, 5)) == 5 - 3


def test_an_award_after_the_counter_was_removed_starts_a_new_budget():
    erian = awarded(GAME.create("Erian", "Shoot 7"), 2)
    rebuilt = GAME.edit(erian.with_sheet(counters={}), "Shoot 10")
    assert GAME.sheets.unspent(awarded(rebuilt, 1)) == 1


def test_xp_for_someone_not_yet_built_sets_no_budget():
    assert GAME.sheets.unspent(awarded(GAME.create("Erian"), 2)) is None


def test_xp_that_has_not_grown_sets_no_budget():
    erian = with_xp(GAME.create("Erian", "Shoot 7"), 2)
    assert GAME.sheets.unspent(awarded(erian, 2)) is None


def test_a_sign_on_vitality_rank_makes_its_ability_a_bonus_too():
    sheet = GAME.create("Erian", "Vitality +1/3").sheet
    assert (sheet.vitality_rank, sheet.vitality_ability) == (1, 3)


def test_a_trait_is_removed_by_the_start_of_its_name():
    assert GAME.edit(GAME.create("Erian", "blessing Handsome 1"), "remove Hands").sheet.traits == {}
