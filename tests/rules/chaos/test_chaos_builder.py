"""The builder's pages for a Chaos character."""

from rules import Chaos
from rules.core.steps import Mark

GAME = Chaos()


def page(title, sheet=""):
    pages = Chaos.build_pages(GAME.sheets, GAME.create("Zed", sheet))
    return next(each for each in pages if each.title == title)


def warnings(sheet):
    return [line.text for line in page("Weapons", sheet).lines if line.mark is Mark.WARNING]


def test_an_attack_is_warned_of_only_if_it_costs_more_xm_than_they_have():
    assert warnings("XM 3, attack Jolt stun 1d6 cost 3") == []
    assert warnings("XM 2, attack Jolt stun 1d6 cost 3") == [
        "Jolt costs 3 XM, and you have 2. Raise XM under Statistics."
    ]


def test_the_statistics_are_asked_for_in_three_forms_that_are_filled_in():
    forms = page("Statistics", "INIT 23").asks
    assert [form.title for form in forms] == ["Meters", "Speed", "Movement"]
    assert [(box.label, box.text) for box in forms[1].boxes] == [("INIT", "23"), ("Dodge", "2")]


def test_only_someone_with_skills_gets_a_form_for_their_bonuses():
    assert [form.title for form in page("Skills").asks] == ["New skill"]
    assert [form.title for form in page("Skills", "Guns 2").asks] == ["New skill", "Bonuses"]
