"""The tests of the rules assert on facts. Their words are tested here, and through the commands."""

import pytest

from rules import Attack, Check, Damage, FadingSuns, TriStat
from rules.facts.details import Detail, Side
from rules.facts.events import Event
from rules.wording import detail_lines, headlines, hits, lines
from tests.support.dice import played

game = FadingSuns()


def test_every_kind_of_fact_has_its_words():
    assert set(Event.__subclasses__()) == set(headlines._sentence.registry) - {object}
    assert set(Detail.__subclasses__()) - {Side} == set(detail_lines.line.registry) - {object}


def test_a_hit_is_told_step_by_step():
    erian = game.create("Erian", "Shoot 6, weapon Medium Revolver")
    guard = game.create("Guard", "armour Synthsilk")
    result = played(game.attack, erian, guard, Attack(), faces=[3, 4, 1, 1])
    attack, *_, shock, _ = result.steps
    assert result.headline == "Erian hits Guard: Injured, Dead"
    assert (attack.dice, attack.outcome, attack.terms) == ("3 + 4", "hit", "Shoot +6 vs Goal 12")
    assert [step.sentence for step in result.steps[1:5]] == [
        "Medium Revolver (5) 12 · 5/6 shots",
        "Synthsilk cuts (5) 12 to (3) 9",
        "Injured Piercing (3) 9 on Vitality Rank 3",
        "Suffers Bleed +2, Pain +1",
    ]
    assert shock.sentence == "Fails the Shock Test on a double 1"


@pytest.mark.parametrize(
    ("sheet", "headline", "to_players"),
    [("", "Spy succeeds at Sneak: Good", "Good"), ("hidden", "Spy succeeds at Sneak", "success")],
)
def test_a_hidden_npcs_quality_is_kept_from_the_players(sheet, headline, to_players):
    result = played(game.roll, game.create("Spy", sheet, npc=True), Check(skill="Sneak"), faces=[5, 4])
    shown = result.steps[0].public()
    assert (result.headline, getattr(shown, "outcome", None) or shown.text) == (headline, to_players)


def test_nothing_is_worded_until_it_is_read(monkeypatch):
    for module, name in ((headlines, "headline"), (lines, "steps"), (lines, "roll")):
        monkeypatch.setattr(module, name, None)
    tristat = TriStat()
    result = played(tristat.damage, tristat.create("Pat"), Damage(amount="9"), faces=[1, 4])
    assert result.ending == "Bleeding"


@pytest.mark.parametrize(("impact", "fall"), [(40, "Dead"), (12, "Unconscious")])
def test_a_fall_to_poison_has_its_cause_in_the_first_line(impact, fall):
    result = played(game.damage, game.create("Guard", ""), Damage(type="Poison", impact=impact), faces=[2, 3])
    assert hits.steps(result.facts)[0].text == f"{fall} from Poison"
    assert "Poison" in hits.in_brief(result.headline, result.events, result.facts).text
