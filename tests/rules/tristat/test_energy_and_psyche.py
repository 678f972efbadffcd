"""What anyone can do with Energy, and what a broken mind does to rolls."""

import pytest

from rules import Action, Attack, Check, Damage, Refusal, TriStat
from rules.play import definitions, stakes
from tests.support.dice import played

GAME = TriStat()
PAT = GAME.create("Pat", "Body 6, Armor 2, Massive Damage 1, attribute Telepathy 2, Damn Healthy 1")


def lost(character, amount):
    return played(GAME.damage, character, Damage(amount=str(amount))).character.state.spent


def test_anyone_can_choose_to_pay_damage_off():
    assert lost(PAT, 9) == {"Health": 7}
    assert lost(GAME.act(PAT, Action(action="soak on")).character, 9) == {"Health": 4, "Energy": 15}
    soaking = GAME.act(PAT, Action(action="soak on", amount=1)).character
    assert lost(soaking, 9) == {"Health": 6, "Energy": 5}
    assert GAME.act(soaking, Action(action="soak off")).character == PAT
    with pytest.raises(Refusal, match="1 to 3"):
        GAME.act(PAT, Action(action="soak on", amount=4))


def boosted(attribute, amount=2):
    return GAME.act(PAT, Action(action=f"boost {attribute}", amount=amount)).character


def test_a_boosted_attribute_counts_and_costs_energy():
    assert lost(boosted("Armor"), 9) == {"Energy": 20, "Health": 5}
    tough = GAME.create("Ox", "Body 12, Soul 12")
    hits = [
        played(GAME.attack, each, tough, Attack(modifier=9), faces=[4, 4]) for each in (PAT, boosted("Massive"))
    ]
    assert [hit.characters[1].state.spent["Health"] for hit in hits] == [9, 19]
    definitions.check_imported(GAME, boosted("Telepathy"))


@pytest.mark.parametrize(("attribute", "amount"), [("Armor", 4), ("Damn Healthy", 1), ("Force Field", 1)])
def test_boosts_that_are_refused(attribute, amount):
    with pytest.raises(Refusal):
        boosted(attribute, amount)


@pytest.mark.parametrize(
    ("state", "mind", "attack"),
    [
        ({"spent": {"Psyche": 42}}, -2, -2),
        ({"spent": {"Psyche": 41}}, 0, 0),
        ({"insane": True}, -2, -2),
        ({"insanities": 2}, -2, 0),
        ({"injuries": 1}, 0, 0),
    ],
)
def test_psyche_at_0_and_insanity_change_rolls(state, mind, attack):
    def totals(character):
        requests = [Check(stat="Mind"), Attack()]
        return [
            sum(part.value for part in stakes.chance_of_success(GAME, character, each)[1].modifiers)
            for each in requests
        ]

    usual = totals(PAT)
    assert totals(PAT.with_state(**state)) == [usual[0] + mind, usual[1] + attack]
