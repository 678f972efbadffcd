"""How a hit is told: its wound, all that it brought, and its sums."""

import pytest

from rules.basics.audience import Audience
from rules.core.model import Who
from rules.core.steps import Modifier, Size
from rules.facts.details import PoolChanged, Suffering
from rules.facts.events import Struck
from rules.facts.metered import Affliction
from rules.facts.outcomes import Became, PointsLost, Suffered
from rules.facts.ranked import Jolted, Rating, Wounded
from rules.wording import hits

GUARD, SPY = Who("Guard"), Who("Spy", hidden=True)


def wound(who=GUARD):
    return Wounded(who, "Injured", "Piercing", Rating(3, 9), vitality=4, step=2, steps=5, location="left arm")


def suffers(*suffered, who=GUARD):
    return Suffering(who, suffered)


def sentences(steps):
    return [step.sentence for step in steps]


def test_a_hit_gives_its_wound_then_what_it_brought_and_last_its_sums():
    steps = hits.steps([PoolChanged(GUARD, "Shield", 5, 4, 10), wound(), suffers(Suffered("Stunned"))])
    assert [(step.sentence, step.size) for step in steps] == [
        ("Injured in the left arm", Size.USUAL),
        ("Stunned, DMG +3", Size.USUAL),
        ("Shield 5 → 4 of 10", Size.SMALL),
        ("Piercing (3) 9 on Vitality Rank 4", Size.SMALL),
    ]


def test_each_figure_that_a_hit_brings_is_summed():
    bone = Suffered("Broken Bone", location="left arm", brings=Modifier("Pain", 2))
    facts = [wound(), suffers(Suffered("Pain", 1), Suffered("Bleed", 2)), suffers(bone, Suffered("Bleed", 1))]
    assert hits.steps(facts)[1].text == "Broken Bone, Pain +3, Bleed +3, DMG +3"


def test_with_no_wound_to_say_where_a_broken_bone_has_its_place():
    (told,) = hits.steps([suffers(Suffered("Broken Bone", location="left arm"))])
    assert told.text == "Broken Bone: left arm"


def test_death_comes_first_and_leaves_out_what_only_the_living_feel():
    limb = Suffered("Limb Loss", location="left arm")
    facts = [wound(), suffers(Suffered("Stunned"), Suffered("Bleed", 2), limb, Suffered("Dead"))]
    assert hits.steps(facts)[1].text == "Dead, Loses the left arm, DMG +3"


def test_only_a_fall_that_follows_a_poison_is_put_down_to_it():
    poison, fall = Jolted(GUARD, "Poison", 12), suffers(Suffered("Unconscious"), Suffered("Stunned"))
    assert hits.steps([poison, fall])[0].text == "Unconscious from Poison, Stunned"
    assert hits.steps([fall, poison])[0].text == "Unconscious, Stunned"


def test_in_brief_players_see_how_a_hidden_npc_looks_but_no_figures():
    line = hits.in_brief("A hit", [], [wound(SPY), suffers(Suffered("Bleed", 2), who=SPY)])
    assert (line.audience, line.text) == (Audience.GMS, "· left arm · Bleed +2, DMG +3")
    assert line.public().text == "· left arm · Bleeding"


def test_in_brief_a_hit_with_nothing_hidden_is_for_everyone():
    struck = Struck(Who("Erian"), GUARD, (), suffered=(Suffered("Tripped"),))
    line = hits.in_brief("A hit", [struck], [])
    assert (line.audience, line.text) == (Audience.EVERYONE, "· Tripped")


def test_only_the_gms_are_told_what_a_hidden_npc_lost():
    (told,) = hits.other_news([], [PointsLost(7, "damage", is_secret=True)])
    assert (told.text, told.audience) == ("7 damage", Audience.GMS)
    assert hits.other_news([], [PointsLost(7, "damage")]) == []


@pytest.mark.parametrize(("outcome", "news"), [([Became("Bleeding")], []), ([], ["Suffers Bleeding"])])
def test_bleeding_is_told_unless_the_headline_has_said_it(outcome, news):
    assert sentences(hits.other_news([Affliction.BLEEDING], outcome)) == news
