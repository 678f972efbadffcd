"""What each kind of effect does, with figures worked out from the rulings."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules import (
    Action,
    Attack,
    Chaos,
    Check,
    Condition,
    Damage,
    Dice,
    Downtime,
    FadingSuns,
    Healing,
    Refusal,
    TriStat,
    chances,
)
from rules.core.model import MOST_REMINDERS, Change
from rules.core.steps import Modifier
from rules.facts.events import Affected
from rules.game import timekeeping
from rules.sheets import effect_text
from tests.support.dice import played
from tests.support.games import OUR_SYSTEMS

FS, TRI, CHAOS = FadingSuns(), TriStat(), Chaos()
SHEETS = {
    "fading-suns": "Shoot 6, weapon Medium Revolver, weapon Knife",
    "tristat": "Body 6, Mind 6, Soul 6, attack Pistol ranged 10, attack Knife close 3",
    "chaos": "Guns 2, attack Laser physical 5 skill Guns",
}


def under(game, character, effect, name="Hex", rounds=None):
    return played(
        game.set_condition, character, Condition(condition=name, effect=effect, value=rounds)
    ).character


def pair(game):
    return game.create("Ann", SHEETS[game.key]), game.create("Foe", SHEETS[game.key], npc=True)


def fours(rule, *arguments):
    return rule(*arguments, Dice(lambda sides: min(4, sides)))


@pytest.mark.parametrize("game", [FS, TRI, CHAOS], ids=list(OUR_SYSTEMS))
def test_which_rolls_each_kind_touches(game):
    ann, foe = pair(game)
    look = Check(skill="Observe", **({"stat": "Mind"} if game is TRI else {}))
    other = Check(skill="Swim", **({"stat": "Body"} if game is TRI else {}))

    def totals(ann, foe):
        rolls = [
            fours(game.roll, ann, look),
            fours(game.roll, ann, other),
            fours(game.attack, ann, foe, Attack()),
        ]
        return [result.rolled.total for result in rolls]

    plain = totals(ann, foe)
    for effect, on_ann, moves in [
        ("tests -2", True, [-2, -2, -2]),
        ("Observe +3", True, [3, 0, 0]),
        ("attacks +1", True, [0, 0, 1]),
        ("to be hit -2", False, [0, 0, -2]),
        ("to be hit -2", True, [0, 0, 0]),
        ("tests -1 and attacks -1, observe +1", True, [0, -1, -2]),
    ]:
        changed = totals(under(game, ann, effect), foe) if on_ann else totals(ann, under(game, foe, effect))
        assert [new - old for new, old in zip(changed, plain, strict=True)] == moves, effect
    assert (
        Modifier("Fog", -2)
        in fours(game.attack, ann, under(game, foe, "to be hit -2", "Fog"), Attack()).rolled.modifiers
    )


def test_a_statistic_touches_its_skills_and_only_a_named_effect_touches_a_forced_test():
    ann = under(FS, under(FS, FS.create("Ann"), "Dex -1 and tests -3"), "Vitality +2", "Tough")
    assert played(FS.roll, ann, Check(skill="Sneak"), faces=[3, 4]).rolled.total == 7 + 3 - 4
    shock = played(FS.damage, ann, Damage(rank=1, impact=9, type="Blunt"), faces=[3, 4]).facts[-1]
    assert (shock.name, shock.total) == ("Shock Test", 7 + 5 + 2)


def test_damage_and_protection():
    ann, foe = pair(FS)
    # (5) 12, +1, −4 is Rank 2: Wounded on Vitality Rank 3.
    hit = fours(FS.attack, under(FS, ann, "damage +1"), under(FS, foe, "protection +4"), Attack())
    assert (hit.ending, hit.characters[1].state.total_dmg) == ("Wounded", 2)
    psychic = Damage(rank=2, impact=1, type="Blunt", source="psychic")
    assert fours(FS.damage, under(FS, foe, "protection +4"), psychic).ending == "Wounded"
    ann, foe = pair(TRI)
    # 10 + ACV 6 + 3 − 8.
    hit = fours(TRI.attack, under(TRI, ann, "damage +3"), under(TRI, foe, "protection +8"), Attack())
    assert hit.characters[1].state.spent == {"Health": 11}
    ann, foe = pair(CHAOS)
    # 8 + 2 against 9 is a graze: (5 + 4) halved upwards, less 2.
    hit = fours(CHAOS.attack, under(CHAOS, ann, "damage +4"), under(CHAOS, foe, "protection +2"), Attack())
    assert hit.characters[1].state.spent == {"DM": 3}


@pytest.mark.parametrize("system", OUR_SYSTEMS)
def test_with_no_actions_nobody_acts_but_anyone_reacts(system):
    game = OUR_SYSTEMS[system](in_fight=True)
    ann, foe = pair(game)
    ann = under(game, ann, "actions -3", "Frozen")
    with pytest.raises(Refusal, match="no actions: Frozen −3"):
        played(game.attack, ann, foe, Attack())
    assert played(
        game.roll,
        ann,
        Check(skill="4", stat="3" if game.has(Check, "stat") else None),
        faces=[3, 4],
        reaction=True,
    ).roll


def test_a_fourth_action_is_at_minus_six():
    game = FadingSuns(in_fight=True)
    ann = under(game, game.create("Ann"), "actions +1")
    for penalty in (0, -2, -4, -6):
        result = played(game.roll, ann, Check(skill="0"), faces=[3, 4])
        ann = result.character
        assert result.rolled.total == 7 + penalty
    with pytest.raises(Refusal, match="all 4 actions"):
        played(game.roll, ann, Check(skill="0"))


@pytest.mark.parametrize(("game", "pool"), [(TRI, "Health"), (CHAOS, "DM")])
def test_harm_and_healing_each_round_until_the_effect_ends(game, pool):
    ann = under(game, under(game, game.create("Ann"), "protection +9", "Ward"), "harm 3", "Acid", rounds=2)
    for lost in (3, 6, 6):
        ann = played(game.end_round, ann).character
        assert ann.state.spent == {pool: lost}
    assert list(ann.state.effects) == ["Ward"]
    result = played(game.end_round, under(game, ann, "heal 4", "Balm"))
    assert (result.events, result.character.state.spent) == (
        (Affected(is_harm=False, cause="Balm"),),
        {pool: 2},
    )


def test_harm_and_healing_in_fading_suns_are_in_total_dmg():
    ann = under(FS, FS.create("Ann"), "harm 2", "Venom")
    ann = played(FS.end_round, ann).character
    assert (ann.state.total_dmg, len(ann.state.wounds)) == (2, 1)
    assert played(FS.end_round, ann, faces=[1, 1]).events == (Affected(True, "Venom", "dead"),)
    hurt = played(FS.damage, FS.create("Bo"), Damage(rank=3, impact=1, type="Piercing"), faces=[3, 4]).character
    hurt = played(FS.end_round, under(FS, hurt, "heal 2"), faces=[3, 4]).character
    assert (hurt.state.total_dmg, hurt.state.pain) == (1, 1)
    assert played(FS.end_round, hurt, faces=[3, 4]).character.state.wounds == ()


def test_harm_that_only_reaches_vitality_rank_calls_for_no_death_test():
    ann = played(FS.end_round, under(FS, FS.create("Ann"), "harm 3")).character
    assert (ann.state.total_dmg, FS.down(ann)) == (3, None)


def test_healing_is_shared_among_wounds_from_the_newest():
    ann = FS.create("Ann")
    for rank in (2, 1):
        ann = fours(FS.damage, ann, Damage(rank=rank, impact=1, type="Blunt")).character
    ann = fours(FS.end_round, under(FS, ann, "heal 2")).character
    assert [wound.rank for wound in ann.state.wounds] == [1]


def test_a_reminder_too_many_is_refused_but_one_can_be_replaced():
    ann = FS.create("Ann")
    for number in range(MOST_REMINDERS):
        ann = under(FS, ann, "tests -1", f"Hex {number}")
    assert under(FS, ann, "tests -2", "Hex 0", rounds=2).state.reminders["Hex 0"] == 2
    with pytest.raises(Refusal, match="at most"):
        under(FS, ann, "tests -1", "Fog")


def test_luck_that_is_put_on_the_next_roll_outlasts_the_fight():
    game = Chaos(in_fight=True)
    ann = timekeeping.after_fight(game, game.act(game.create("Ann"), Action(action="luck", amount=2)).character)
    assert fours(game.roll, ann, Check(skill="Swim")).rolled.total == 8 + 2


def test_a_hidden_npcs_soak_is_not_named_when_it_is_switched():
    boss = TRI.create("Boss", "Soak 3", npc=True).but(hidden=True)
    assert "Soak" not in TRI.act(boss, Action(action="soak off")).headline


def test_an_effect_outlasts_healing_and_hours_end_only_a_timed_one():
    ann = under(FS, under(FS, FS.create("Ann"), "tests -1", "Curse"), "tests -1", "Daze", rounds=9)
    ann = FS.pass_time(played(FS.heal, ann, Healing()).character, Downtime(duration=1)).character
    assert list(ann.state.effects) == list(ann.state.reminders) == ["Curse"]


@pytest.mark.parametrize("system", OUR_SYSTEMS)
def test_aim_and_cover_last_until_an_attack_and_surrender_until_the_fight_ends(system):
    game = OUR_SYSTEMS[system](in_fight=True)
    ann, foe = pair(game)
    plain = fours(game.attack, ann, foe, Attack()).rolled.total
    aiming = game.turns.between_fights(game.act(ann, Action(action="aim")).character)
    covered = timekeeping.start_turn(game, game.act(foe, Action(action="cover")).character).character
    assert fours(game.attack, ann, covered, Attack()).rolled.total == plain - 2
    shot = fours(game.attack, aiming, foe, Attack())
    assert (shot.rolled.total, shot.characters[0].state.effects) == (plain + 2, {})
    captive = game.act(ann, Action(action="surrender")).character
    assert (game.down(captive), game.down(timekeeping.after_fight(game, captive))) == ("surrendered", None)


@pytest.mark.parametrize("game", [FS, TRI], ids=["fading-suns", "tristat"])
def test_a_parry_needs_a_weapon_and_counts_only_in_melee_until_the_next_turn(game):
    ann, foe = pair(game)
    parrying = game.act(foe, Action(action="parry")).character
    terms = [
        fours(game.attack, ann, parrying, Attack(weapon=weapon)).rolled.modifiers for weapon in ("Knife", None)
    ]
    assert [Modifier("Parrying", -2) in each for each in terms] == [True, False]
    assert timekeeping.start_turn(game, parrying).character.state.effects == {}
    with pytest.raises(Refusal, match="melee weapon"):
        game.act(game.create("Bare"), Action(action="parry"))


@pytest.mark.parametrize("game", [FS, TRI, CHAOS], ids=list(OUR_SYSTEMS))
def test_odds_with_effects_against_brute_force(game):
    ann, foe = pair(game)
    ann = under(game, ann, "attacks +1 and damage -1")
    foe = under(game, foe, "to be hit -2 and protection +2" + (" and Vitality -3" if game is FS else ""))
    counted, throws = Counter(), {"fading-suns": 4, "tristat": 4, "chaos": 2}[game.key]
    for faces in product(range(1, 7), repeat=throws):
        rest = iter(faces)
        counted[game.attack(ann, foe, Attack(), Dice(lambda sides, rest=rest: next(rest))).ending] += 1
    exact = chances(lambda dice: game.attack(ann, foe, Attack(), dice).ending)
    assert exact == {ending: Fraction(count, 6**throws) for ending, count in counted.items()}


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("To Be Hit −2", "to be hit −2"),
        ("-2 to all tests", "tests −2"),
        ("+1 to hit", "attacks +1"),
        ("being hit by ranged attacks -1", "to be hit by ranged −1"),
        ("dex -1; Hide and Seek +2", "Dexterity tests −1 and Hide and Seek tests +2"),
        ("heals pain 1 per round", "heal Pain 1 each round"),
        ("Damage tests +1", "Damage tests +1"),
    ],
)
def test_ways_of_writing_an_effect(typed, clean):
    assert effect_text.write(effect_text.read(typed, FS.sheets.vocabulary)) == clean


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("tests 2", "plus or a minus"),
        ("atacks -2", "Did you mean attacks"),
        ("double damage +2", "Did you mean damage"),
        ("blinded", "a whole number"),
        ("harm -1", "from 1 to 100"),
        ("tests +1, heal Luck 1", "“heal Luck 1”"),
        ("boost Body +1", "statistic to boost"),
        ("Pain +1", "isn't tested"),
        (" , ", "from 1 to 10 parts"),
    ],
)
def test_an_effect_that_cannot_be_read_is_refused_with_its_part_and_an_example(typed, why):
    with pytest.raises(Refusal, match=f"{why}.*For example"):
        effect_text.read(typed, FS.sheets.vocabulary)


SUBJECTS = st.sampled_from(
    ["Observe", "all", "tests", "Damage", "Heal", "Harm Reduction", "Shot", "skill at arms", "R2", "to be hit"]
)
AMOUNTS = st.integers(-100, 100).filter(bool)
CHANGES = st.one_of(
    st.builds(
        Change,
        kind=st.sampled_from(["tests", "attacks", "to be hit", "damage", "protection", "actions"]),
        amount=AMOUNTS,
    ),
    st.builds(Change, kind=st.just("tests"), amount=AMOUNTS, subject=SUBJECTS),
    st.builds(
        Change, kind=st.just("heal"), amount=st.integers(1, 100), subject=st.sampled_from([None, "Energy"])
    ),
    st.builds(
        Change, kind=st.just("harm"), amount=st.integers(1, 100), subject=st.sampled_from([None, "mental"])
    ),
    st.builds(Change, kind=st.just("boost"), amount=AMOUNTS, subject=st.just("Soul")),
    st.builds(Change, kind=st.just("to be hit"), amount=AMOUNTS, subject=st.just("melee")),
)


@given(st.lists(CHANGES, min_size=1, max_size=4))
def test_whatever_is_printed_reads_back(changes):
    vocabulary = replace(TRI.sheets.vocabulary, counts_actions=True)
    assert effect_text.read(effect_text.write(changes), vocabulary) == tuple(changes)


def test_first_aid_is_not_offered_for_a_treated_wound_or_for_the_dead():
    ann = played(FS.set_condition, FS.create("Ann"), Condition(condition="Bleed", value=3)).character
    treated = ann.with_state(wounds=tuple(wound.but(treated=True) for wound in ann.state.wounds))
    patients = (ann, treated, ann.with_state(dead=True))
    assert [FS.harm.needs_first_aid(patient) for patient in patients] == [True, False, False]
