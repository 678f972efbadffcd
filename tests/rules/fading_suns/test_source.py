"""Each of the article's figures shows in a roll, a wound or a state."""

import pytest

from rules import Action, Attack, Check, Condition, Damage, Dice, Downtime, FadingSuns, Refusal
from rules.core.requests import Use
from rules.facts.rolls import Rolled, RollKind
from rules.game import deeds
from rules.play import using
from tests.support.dice import played
from tests.support.rulebook import printed

game = FadingSuns()
human = game.create("Guard")
gunner = game.create("Erian", "Shoot 6")
wall = game.create("Wall", "shield 100")
STATISTICS = ["Strength", "Dexterity", "Endurance", "Wits", "Perception", "Tech", "Presence", "Will", "Faith"]
GUN_COLUMNS = ["name", "goal", "calibre", "damage", "shots", "rate", "size", "rng", "bands", "type", "special"]
GUNS = [dict(zip(GUN_COLUMNS, row, strict=True)) for row in printed("guns.txt")]
# Name, defence, Dex penalty and Vigor penalty.
ARMOURS = [
    *(row[:4] for row in printed("armours.txt")),
    ["Half Plate (plastic)", "(2) 8", "-1", "0"],
    ["Chain Mail (plastic)", "(3) 4", "-1", "0"],
    ["Plate Armour (plastic)", "(4) 5", "-2", "0"],
    ["Ceramsteel (powered)", "(6) 10", "-2", "0"],
]
every_gun = pytest.mark.parametrize("gun", GUNS, ids=lambda gun: gun["name"])


def always(face):
    return Dice(lambda sides: face)


def rank_and_impact(text):
    rank, impact = text.removeprefix("(").split(") ")
    return int(rank), int(impact)


def shock_goal(result):
    """Give the Goal of the first Shock Test in a result."""
    rolls = [fact for fact in result.facts if isinstance(fact, Rolled) and fact.kind is RollKind.SHOCK]
    return rolls[0].total - rolls[0].margin


def roll(character, faces=(3, 4), **options):
    return played(game.roll, character, Check(**options), faces=faces)


def hit(target, faces, **options):
    return played(game.damage, target, Damage(**options), faces=faces)


def afflicted(character, condition, value=None, location=None):
    request = Condition(condition=condition, value=value, location=location)
    return played(game.set_condition, character, request).character


def miss_with(gun, attacker=gunner, rules=game, **options):
    """The attack misses, so that only the weapon changes."""
    attack = Attack(weapon=gun["name"], modifier=-20, **options)
    return played(rules.attack, attacker, wall, attack, faces=(4, 5))


# Characters


@pytest.mark.parametrize("statistic", STATISTICS)
def test_a_rank_decides_how_good_a_success_is(statistic):
    qualities = []
    for rank in range(1, 7):
        character = game.create("Erian", f"{statistic} {rank}/5")
        qualities.append(roll(character, stat=statistic).rolled.quality)
    assert qualities == ["Poor", "Mediocre", "Good", "Excellent", "Superb", "Virtuoso"]


@pytest.mark.parametrize("statistic", STATISTICS)
def test_a_human_succeeds_at_rank_3_and_loses_to_rank_4(statistic):
    check = Check(stat=statistic)
    better = game.create("Erian", f"{statistic} 4/5")
    assert roll(human, stat=statistic).rolled.quality == "Good"
    assert not played(deeds.oppose, game, human, check, better, check, faces=(5, 6, 3, 4)).success


@pytest.mark.parametrize("statistic", STATISTICS)
def test_an_ability_counts_towards_the_goal(statistic):
    margins = []
    for ability in (1, 3, 5, 8, 10):
        character = game.create("Erian", f"{statistic} 3/{ability}")
        margins.append(roll(character, stat=statistic).rolled.margin)
    assert margins == [-4, -2, 0, 3, 5]


def test_a_vorox_is_stronger_and_harder_to_wound_than_a_human():
    vorox = game.create("Hrrl", "species Vorox")
    blow = {"type": "Laser", "rank": 3, "impact": 5}
    assert roll(vorox, stat="Strength").rolled.quality == "Excellent"
    assert hit(vorox, (3, 4), **blow).ending == "Wounded"
    assert hit(human, (3, 4), **blow).ending == "Injured"


@pytest.mark.parametrize(
    ("sheet", "level"),
    [
        ("Endurance 2/5", "Mauled"),
        ("Endurance 4/5", "Wounded"),
        ("Vitality -1/+0", "Mauled"),
        ("Vitality +1/+0", "Wounded"),
        ("Endurance 4/5, Vitality +1/+0", "Scratched"),
    ],
)
def test_endurance_rank_and_its_modifier_set_the_level_of_a_wound(sheet, level):
    blow = Damage(type="Laser", rank=3, impact=5)
    assert game.damage(game.create("Guard", sheet), blow, always(5)).ending == level


@pytest.mark.parametrize(
    ("sheet", "dies"),
    [
        ("Endurance 3/5", True),
        ("Endurance 3/6", False),
        ("Vitality +0/+1", False),
        ("Endurance 3/6, Vitality +0/-1", True),
    ],
)
def test_endurance_ability_and_its_modifier_decide_a_shock_test(sheet, dies):
    # An Injured wound from a laser kills below Impact less 1, which is 13.
    result = hit(game.create("Guard", sheet), (3, 4), type="Laser", rank=3, impact=14)
    assert result.character.state.dead is dies


def test_a_powers_level_decides_its_roll_and_wyrd_limits_its_use():
    def foresee(character):
        return played(using.use, game, character, character, Use(name="Foresight"), faces=(3, 4))

    assert not foresee(game.create("Lys", "power Foresight 4, Wyrd 1")).success
    foreseen = foresee(game.create("Lys", "power Foresight 5, Wyrd 1"))
    assert foreseen.success
    with pytest.raises(Refusal, match="takes 1 Wyrd"):
        foresee(foreseen.characters[0])


# Skill tests


@pytest.mark.parametrize(
    ("ante", "goal", "quality"),
    [
        (-2, 8, "Poor"),
        (-1, 10, "Mediocre"),
        (0, 12, "Good"),
        (1, 14, "Excellent"),
        (2, 16, "Superb"),
        (3, 18, "Virtuoso"),
    ],
)
def test_each_step_of_ante_trades_the_goal_against_quality(ante, goal, quality):
    just_enough = goal - 7
    assert roll(human, skill="0", ante=ante, modifier=just_enough).rolled.quality == quality
    assert not roll(human, skill="0", ante=ante, modifier=just_enough - 1).success


def test_doubles_decide_an_attack_whatever_the_total():
    sure_thing = Attack(weapon="Medium Revolver", modifier=20)
    long_shot = Attack(weapon="Medium Revolver", modifier=-20)
    assert not played(game.attack, gunner, wall, sure_thing, faces=(1, 1)).success
    assert played(game.attack, gunner, wall, long_shot, faces=(6, 6)).success


# Guns


@pytest.mark.parametrize("gun", [gun for gun in GUNS if gun["type"] != "Stun"], ids=lambda gun: gun["name"])
def test_a_guns_rank_makes_the_wound_and_its_impact_the_shock_test(gun):
    rank, impact = rank_and_impact(gun["damage"])
    # One Rank of Vitality above the hit gives Wounded, the row in which every type has a Shock Test.
    target = game.create("Guard", f"Vitality {rank + 1 - 3:+}/+0")
    result = game.attack(gunner, target, Attack(weapon=gun["name"]), always(6))
    wounded = result.characters[1].state
    assert (wounded.wounds[0].name, wounded.total_dmg) == (f"Wounded ({gun['type']})", rank)
    assert shock_goal(result) == (impact - 3 if gun["type"] == "Laser" else impact)


def test_the_stunners_rank_gets_it_through_armour_and_its_impact_knocks_out():
    def shot(sheet, faces):
        target = game.create("Guard", sheet)
        return played(game.attack, gunner, target, Attack(weapon="Stunner"), faces=(3, 4, *faces))

    assert shot("", (3, 4)).ending == "Stunned"
    assert shot("", (3, 3)).ending == "Unconscious"
    assert shot("armour Plate Armour", (3, 4)).ending == "Stunned"
    # An Ante lowered by one leaves Rank 4, which the plate stops.
    weaker = Attack(weapon="Stunner", ante=-1)
    knight = game.create("Guard", "armour Plate Armour")
    assert played(game.attack, gunner, knight, weaker, faces=(3, 4)).ending == "No wound"


@every_gun
def test_a_gun_is_empty_after_its_shots(gun):
    attacker = gunner
    for _ in range(int(gun["shots"])):
        attacker = miss_with(gun, attacker).characters[0]
    with pytest.raises(Refusal, match="is empty"):
        miss_with(gun, attacker)


# With the usual three actions, they would run out before a Rate of 3 could show.
long_round = FadingSuns(FadingSuns.house_type(actions=4), in_fight=True)


@every_gun
def test_a_gun_stops_at_its_rate(gun):
    attacker = gunner
    for _ in range(int(gun["rate"].removesuffix("A"))):
        attacker = miss_with(gun, attacker, long_round).characters[0]
    with pytest.raises(Refusal, match="can't attack again this round"):
        miss_with(gun, attacker, long_round)


@every_gun
def test_only_an_automatic_fires_a_burst(gun):
    burst = Attack(weapon=gun["name"], burst=True)
    if gun["rate"].endswith("A"):
        rank, _ = rank_and_impact(gun["damage"])
        assert game.attack(gunner, human, burst, always(6)).characters[1].state.total_dmg == rank + 1
    else:
        with pytest.raises(Refusal, match="can't fire a burst"):
            played(game.attack, gunner, human, burst)


@every_gun
def test_a_broken_arm_spoils_only_a_large_gun(gun):
    broken = afflicted(gunner, "Broken Bone", location="left arm")
    loss = miss_with(gun).rolled.total - miss_with(gun, broken).rolled.total
    assert loss == (1 + 3 if gun["size"] in {"L", "XL"} else 1)


@every_gun
def test_only_an_autofeed_jams(gun):
    attack = Attack(weapon=gun["name"], modifier=20)
    result = game.attack(gunner, wall, attack, always(2))
    assert result.success is (gun["special"] != "jams")


@every_gun
def test_only_the_assault_laser_burns_out(gun):
    attacker = gunner
    for _ in range(2):
        for _ in range(min(2, int(gun["rate"].removesuffix("A")))):
            attacker = miss_with(gun, attacker, long_round).characters[0]
        attacker = played(long_round.end_round, attacker).character
    attacker = game.act(attacker, Action(action="reload")).character
    # Two second shots have raised the rating to 2, which a double 1 is at.
    result = played(long_round.attack, attacker, wall, Attack(weapon=gun["name"]), faces=(1, 1))
    assert result.characters[0].state.weapon(gun["name"]).wrecked is (gun["special"] == "burns out")


@every_gun
def test_only_a_blaster_leaks_through_a_shield(gun):
    rank, _ = rank_and_impact(gun["damage"])
    shot = Damage(weapon=gun["name"], location="left arm")
    target = game.create("Guard", "shield 5, Vitality +9/+0")
    after = game.damage(target, shot, always(1)).character
    assert after.state.total_dmg == (rank if gun["special"] == "leaks" else 0)


@pytest.mark.parametrize(
    ("band", "modifier"),
    [("Point Blank", 2), ("Short", 0), ("Medium", -2), ("Long", -4), ("Extreme", -6), (None, 0)],
)
def test_a_range_band_given_by_name_moves_the_roll(band, modifier):
    attack = Attack(weapon="Medium Revolver", range=band)
    assert played(game.attack, gunner, wall, attack, faces=(3, 3)).rolled.margin == modifier


# Armour


@pytest.mark.parametrize(("name", "defence", "dex", "vigor"), ARMOURS, ids=[row[0] for row in ARMOURS])
def test_armour_softens_a_hit_and_hinders_its_wearer(name, defence, dex, vigor):
    rank, impact = rank_and_impact(defence)
    wearer = game.create("Guard", f"armour {name}")
    # Fire at close quarters is met by every piece but the cloak.
    source = "psychic" if name == "Psi Cloak" else "melee"
    result = hit(wearer, (6, 6), type="Burning", rank=rank + 2, impact=20, source=source)
    assert (result.ending, result.character.state.total_dmg) == ("Wounded", 2)
    assert shock_goal(result) == 20 - impact
    assert roll(wearer, skill="Sneak").rolled.total == 7 + 3 + int(dex)
    assert roll(wearer, skill="Vigor").rolled.total == 7 + 3 + int(vigor)


# Wounds and conditions


@pytest.mark.parametrize(("vitality", "rank", "level"), [(6, 1, "Scratched"), (1, 6, "Eviscerated")])
def test_the_mildest_and_worst_levels_have_no_outer_limit(vitality, rank, level):
    target = game.create("Guard", f"Endurance {vitality}/5")
    blow = Damage(type="Laser", rank=rank, impact=5)
    assert game.damage(target, blow, always(5)).ending == level


def test_pain_spoils_an_attack():
    attack = Attack(weapon="Medium Revolver")
    assert played(game.attack, gunner, wall, attack, faces=(3, 3)).success
    assert not played(game.attack, afflicted(gunner, "Pain", 1), wall, attack, faces=(3, 3)).success


def test_a_fire_hurts_more_each_round_until_it_kills():
    burning = afflicted(game.create("Guard", "Endurance 3/1"), "Burning")
    # The Shock Test comes to 4 each time, and Total DMG passes that in the fifth round.
    for rounds in range(1, 5):
        burning = played(game.end_round, burning, faces=(1, 2)).character
        assert roll(burning, skill="5").rolled.margin == -rounds
    assert game.down(played(game.end_round, burning, faces=(1, 2)).character) == "dead"


@pytest.mark.parametrize(("faces", "ending"), [((1, 2), "Dead"), ((2, 2), "Unconscious")])
def test_the_skull_test_is_against_total_dmg(faces, ending):
    target = game.create("Guard", "Endurance 5/1")
    # The first throw fails the Shock Test, which breaks the bone.
    assert hit(target, (1, 2, *faces), type="Blunt", rank=5, impact=9, location="head").ending == ending


def test_a_plasma_burn_hinders_a_limb_as_a_broken_bone_does():
    burnt = hit(human, (1, 2), type="Blaster", rank=2, impact=12, location="left arm").character
    with_the_good_arm = played(
        game.roll, burnt, Check(skill="5", limb="right arm"), faces=(3, 4), reaction=True
    )
    with_the_burnt_arm = played(
        game.roll, burnt, Check(skill="5", limb="left arm"), faces=(3, 4), reaction=True
    )
    assert (with_the_good_arm.rolled.margin, with_the_burnt_arm.rolled.margin) == (-2, -5)


def test_the_prone_are_easier_to_hit_until_they_spend_an_action_to_stand():
    fight = FadingSuns(in_fight=True)
    attack = Attack(weapon="Medium Revolver")
    prone = played(fight.end_round, afflicted(wall, "Knocked Down")).character
    standing = fight.act(prone, Action(action="stand")).character
    assert played(fight.attack, gunner, prone, attack, faces=(1, 2)).success
    assert not played(fight.attack, gunner, standing, attack, faces=(1, 2)).success
    assert fight.turns.actions_left(standing) == 2


def test_being_stunned_costs_one_attack():
    attack = Attack(weapon="Medium Revolver")
    lost = played(game.attack, afflicted(gunner, "Stunned"), wall, attack)
    assert (lost.success, lost.characters[1]) == (False, wall)
    assert played(game.attack, lost.characters[0], wall, attack, faces=(3, 4)).success


@pytest.mark.parametrize("condition", ["Unconscious", "Dead"])
def test_the_unconscious_and_the_dead_cannot_act(condition):
    fallen = afflicted(gunner, condition)
    with pytest.raises(Refusal, match=condition.lower()):
        roll(fallen, skill="Observe")
    with pytest.raises(Refusal, match=condition.lower()):
        played(game.attack, fallen, wall, Attack())


@pytest.mark.parametrize(("rank", "hours"), [(1, 9), (2, 8), (3, 7), (4, 6), (5, 5), (6, 4)])
def test_a_higher_endurance_rank_wakes_sooner(rank, hours):
    asleep = afflicted(game.create("Guard", f"Endurance {rank}/5"), "Unconscious")
    assert game.down(game.pass_time(asleep, Downtime(duration=hours - 1)).character) == "unconscious"
    assert game.down(game.pass_time(asleep, Downtime(duration=hours)).character) is None
