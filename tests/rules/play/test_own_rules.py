"""Checking a table's own rules, and showing them in its rulebook and its samples."""

import json
from fractions import Fraction

import pytest

from rules import Chaos, Damage, FadingSuns, Refusal, TriStat, load_game
from rules.core.model import Effect, Homebrew
from rules.play import definitions, rulebook, samples
from rules.play.new_names import NONE
from tests.support.games import LANTERN, lantern

FS = FadingSuns()
OWN = " (this table's own)"


def test_a_refused_definition_comes_with_an_example_of_its_kind():
    with pytest.raises(Refusal) as raised:
        definitions.homebrew(FS, "trait", "Burly", "cost 1")
    assert str(raised.value).endswith("For example: effect Observe +2.")


def test_a_resistance_that_cannot_be_rolled_is_refused():
    with pytest.raises(Refusal, match="Can't use its resist"):
        definitions.homebrew(FS, "power", "Daze", "resist Wlil, effect tests -1")


def test_a_stimulant_is_refused_in_a_game_that_has_none():
    with pytest.raises(Refusal, match="Can't use its hours"):
        definitions.homebrew(FS, "item", "Tonic", "heal 2, hours 3")


def test_a_misspelt_figure_gets_the_right_name_and_not_a_lecture():
    with pytest.raises(Refusal, match="Did you mean Shock") as raised:
        definitions.checked_changes(TriStat, {"derived": {"Shok": "Body * 5"}})
    assert "game of your own" not in str(raised.value)


def test_a_starter_must_be_a_sound_sheet():
    with pytest.raises(Refusal, match="Shoot 99"):
        definitions.checked_changes(FadingSuns, {"starters": {"Pat": "Shoot 99"}})


@pytest.mark.parametrize(
    "swap",
    [
        ("2d6 + statistic", "(Might * 60)d6 + statistic"),
        ("weapon + Might", "(Might * 60)d6"),
    ],
)
def test_a_game_whose_first_roll_would_be_refused_is_refused(swap):
    text = lantern(*swap, 'goal = "target.Guard"', 'goal = "0"\nroll = "2d6"')
    with pytest.raises(Refusal, match="180 dice"):  # The example has Might 3.
        load_game(text)


def test_a_tables_changes_have_at_most_60000_characters():
    def refusal(length):
        padding = length - len(json.dumps({"starters": {"Pat": ""}}))
        with pytest.raises(Refusal) as raised:
            definitions.checked_changes(FadingSuns, {"starters": {"Pat": "?" * padding}})
        return str(raised.value)

    assert "60,000" not in refusal(60_000)
    assert refusal(60_001) == "A game's own rules can have at most 60,000 characters."


def test_an_imported_effect_needs_its_reminder():
    with pytest.raises(Refusal, match="That file's Erian isn't sound"):
        definitions.check_imported(FS, FS.create("Erian").with_state(effects={"Fog": Effect()}))


def test_an_imported_trait_must_be_of_a_known_kind():
    with pytest.raises(Refusal, match="kind of trait"):
        definitions.check_imported(FS, FS.create("Erian").with_sheet(traits={"feat": {"Cleave": 1}}))


def topic(game, name):
    (found,) = [topic for topic in rulebook.topics(game) if topic.name == name]
    return found


def own_rows(game, name):
    return [row[0].removesuffix(OWN) for row in topic(game, name).rows if row[0].endswith(OWN)]


def test_a_tables_own_things_are_marked_among_the_ready_ones():
    gear = [
        Homebrew(kind="item", name="Tonic", stats="heal 1", price=6),
        Homebrew(kind="move", name="Shove", stats="sets Stunned"),
    ]
    game = FadingSuns(gear=gear, changes={"traits": {"Burly": "effect damage +1"}})
    assert sorted(own_rows(game, "Powers, items and traits")) == ["Burly", "Tonic"]
    assert own_rows(game, "Prices") == ["Tonic"]
    assert own_rows(game, "Manoeuvres") == ["Shove"]
    assert topic(game, "Shove").paragraphs[-1].text == "This table's own."
    assert topic(game, "Trip").paragraphs[-1].ruling


def test_a_game_of_ones_own_does_not_call_its_items_ours():
    game = load_game(LANTERN + '[items]\nSalve = "heal Blood 1"')
    assert topic(game, "Powers, items and traits").paragraphs == ()
    assert len(topic(FS, "Powers, items and traits").paragraphs) == 1


@pytest.mark.parametrize(
    ("system", "section", "name", "change", "words"),
    [
        (TriStat, "derived", "Shock", "Body * 3", "Body * 3"),
        (TriStat, "meters", "Health", {"maximum": "Body * 9"}, "maximum Body * 9"),
        (Chaos, "statistics", "Luck", {"start": 7}, "start 7"),
    ],
)
def test_a_changed_figure_can_be_looked_up_once_under_its_own_name(system, section, name, change, words):
    own = f"This table's own, in place of the usual: {name}, {words}."
    topics = rulebook.topics(system(changes={section: {name: change}}))
    headed = [topic.name for topic in topics if topic.paragraphs and topic.paragraphs[0].text == own]
    assert headed.count(name) == 1


def test_a_changed_formula_heads_every_topic_that_gives_the_usual_one():
    game = TriStat(changes={"meters": {"Health": {"maximum": "Body * 9"}}})
    topics = [[paragraph.text for paragraph in topic.paragraphs] for topic in rulebook.topics(game)]
    giving_it = [texts for texts in topics if any("Health is" in text for text in texts)]
    assert giving_it
    assert all(texts[0].startswith("This table's own, in place of the usual: Health") for texts in giving_it)


def test_the_typical_foe_is_the_guard():
    assert samples.foe(FS).name == "Guard"


def test_a_sample_follows_its_sheet_in_the_new_file():
    old = load_game(LANTERN + '[starters]\nErian = "Might 3"')
    new = load_game(LANTERN + '[starters]\nErian = "Might 5"')
    assert samples.carried_over(old, new, samples.character(old), NONE) == new.create("Erian", "Might 5")


def test_an_armour_is_tried_against_the_typical_characters_weapon():
    attacker = FS.create("Erian", "Dexterity 3/7, Shoot 6, weapon Medium Revolver")
    wearer = FS.create("Somebody", "armour Stiffsynth", npc=True)
    assert samples.of_gear(FS, "armour", "Stiffsynth") == samples.of_attack(FS, attacker, wearer)


def test_what_a_hit_always_does_is_certain():
    odds = samples.of_hit(FS, Damage(rank=5, impact=12, type="Stun"))
    assert odds["Stunned"] == Fraction(1)


def test_a_tables_formulas_have_at_most_8000_characters():
    formulas = {f"Figure {number}": "1" * 200 for number in range(40)}

    def refusal(derived):
        with pytest.raises(Refusal) as raised:
            definitions.checked_changes(TriStat, {"derived": derived})
        return str(raised.value)

    assert "8,000" not in refusal(formulas)
    assert "8,000 characters between them" in refusal(formulas | {"Shock": "1"})


def test_a_changed_figure_with_no_topic_of_its_name_gets_one():
    game = Chaos(changes={"statistics": {"Walk": {"start": 7}}})
    assert topic(game, "Walk").paragraphs[0].text == "This table's own, in place of the usual: Walk, start 7."
