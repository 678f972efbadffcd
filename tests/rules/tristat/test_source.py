"""Each of the source's formulas shows in a roll, a loss or a state."""

import pytest

from rules import Action, Attack, Check, Damage, Dice, Downtime, Refusal, TriStat
from rules.core.requests import Use
from rules.core.turn_order import TurnOrder
from rules.play import using
from tests.support.dice import played

game = TriStat()
plain = game.create("Pat")
hero = game.create("Rook", "Body 7, Mind 5, Soul 8")
# These statistics lie far apart, so a formula that takes the wrong one shows.
seer = game.create("Seer", "Body 2, Mind 12, Soul 7")
giant = game.create("Ox", "Body 12, Mind 12, Soul 12")
ATTACKS = "attack Pistol ranged 10, attack Sword close 10, attack Dread mental 10"


def each_of(*rows):
    """Run a test for Pat, Rook and the Seer, each with their own figure."""
    cases = list(zip((plain, hero, seer), rows, strict=True))
    return pytest.mark.parametrize(("character", "figure"), cases, ids=["Pat", "Rook", "Seer"])


def always(face):
    return Dice(lambda sides: face)


def hurt(target, amount, kind="physical", face=6):
    return game.damage(target, Damage(amount=str(amount), type=kind), always(face))


def attack(attacker, target, weapon, **options):
    return game.attack(game.edit(attacker, ATTACKS), target, Attack(weapon=weapon, **options), always(6))


def lost(character, pool):
    return character.state.spent.get(pool, 0)


def roll(character, **options):
    return played(game.roll, character, Check(**options), faces=(3, 4))


def regained_in_an_hour(character, pool):
    rested = game.pass_time(character.lose(pool, 30), Downtime(duration=1)).character
    return 30 - lost(rested, pool)


# The pools


@each_of(40, 75, 45)
def test_losing_all_health_stops_a_character_acting(character, figure):
    assert roll(hurt(character, figure - 1).character, stat="Mind").rolled
    with pytest.raises(Refusal, match="incapacitated"):
        roll(hurt(character, figure).character, stat="Mind")


@each_of(40, 65, 95)
def test_losing_all_energy_stops_a_character_acting(character, figure):
    assert roll(hurt(character, figure - 1, "energy").character, stat="Mind").rolled
    with pytest.raises(Refusal, match="exhausted"):
        roll(hurt(character, figure, "energy").character, stat="Mind")


@each_of(36, 60, 63)
def test_losing_all_psyche_weakens_rolls(character, figure):
    usual = roll(character, stat="Soul").rolled.total
    assert roll(hurt(character, figure - 1, "mental").character, stat="Soul").rolled.total == usual
    assert roll(hurt(character, figure, "mental").character, stat="Soul").rolled.total < usual


def test_the_listless_are_easier_to_sway():
    witch = game.create("Witch", "power Bewilder 4")

    def is_swayed(target):
        return played(using.use, game, witch, target, Use(name="Bewilder"), faces=(3, 4, 5, 6)).success

    strong_willed = game.create("Pat", "Mind 5")
    assert not is_swayed(strong_willed)
    assert is_swayed(hurt(strong_willed, 39, "mental").character)


@each_of(4, 7, 2)
def test_health_returns_at_healing(character, figure):
    assert regained_in_an_hour(character, "Health") == figure


@each_of(4, 6, 9)
def test_energy_returns_at_recharge(character, figure):
    assert regained_in_an_hour(character, "Energy") == figure


@each_of(4, 8, 7)
def test_psyche_returns_at_recovery(character, figure):
    assert regained_in_an_hour(character, "Psyche") == figure


def test_a_player_or_a_major_villain_can_roll_again_and_an_extra_cannot():
    check = Check(stat="Body", fate=True)
    villain = game.create("Villain", "Fate +1", npc=True)
    assert played(game.roll, plain, check, faces=(1, 2, 5, 6)).success
    assert played(game.roll, villain, check, faces=(1, 2, 5, 6)).success
    with pytest.raises(Refusal, match="no Fate left"):
        played(game.roll, game.create("Extra", npc=True), check)


# The thresholds


@each_of(8, 15, 9)
def test_only_a_hit_above_shock_can_start_bleeding(character, figure):
    assert hurt(character, figure, face=1).ending == "Hurt"
    assert hurt(character, figure + 1, face=1).character.state.bleeding


@each_of(7, 12, 12)
def test_only_a_mental_hit_above_sanity_can_madden(character, figure):
    assert hurt(character, figure, "mental", face=1).ending == "Hurt"
    assert hurt(character, figure + 1, "mental", face=1).ending == "Insane"


@each_of(40 + 20, 75 + 37, 45 + 22)
def test_only_health_below_minus_death_can_kill(character, figure):
    assert hurt(character, figure, face=1).ending == "Incapacitated"
    assert hurt(character, figure + 1, face=1).ending == "Dead"


@each_of(36 + 20, 60 + 30, 63 + 31)
def test_only_psyche_below_minus_insanity_can_bring_catatonia(character, figure):
    assert hurt(character, figure, "mental", face=1).ending == "Listless"
    assert hurt(character, figure + 1, "mental", face=1).ending == "Catatonic"


def test_death_is_never_less_than_20():
    frail = game.create("Mouse", "Body 1, Soul 1")
    assert hurt(frail, 10 + 20, face=1).ending == "Incapacitated"
    assert hurt(frail, 10 + 21, face=1).ending == "Dead"


def test_body_resists_death_and_soul_resists_catatonia():
    # A double 2 reaches 12 only with the statistic that is 8.
    brute = game.create("Brute", "Body 8, Mind 2, Soul 2")
    saint = game.create("Saint", "Body 2, Mind 2, Soul 8")
    assert hurt(brute, 50 + 26, face=2).ending == "Incapacitated"
    assert hurt(saint, 50 + 26, face=2).ending == "Dead"
    assert hurt(brute, 36 + 21, "mental", face=2).ending == "Catatonic"
    assert hurt(saint, 36 + 21, "mental", face=2).ending == "Listless"


@pytest.mark.parametrize(("kind", "amount", "stat"), [("physical", 61, "Body"), ("mental", 57, "Mind")])
def test_surviving_the_worst_weakens_checks_for_good(kind, amount, stat):
    survivor = hurt(plain, amount, kind).character
    recovered = game.pass_time(survivor, Downtime(duration=1000)).character
    assert recovered.state.spent == {}
    assert roll(recovered, stat=stat).rolled.total < roll(plain, stat=stat).rolled.total


def test_the_catatonic_cannot_act_however_long_they_rest():
    catatonic = hurt(plain, 57, "mental", face=1).character
    with pytest.raises(Refusal, match="catatonic"):
        roll(game.pass_time(catatonic, Downtime(duration=1000)).character, stat="Body")


# Checks and attacks


@pytest.mark.parametrize(("stat", "value"), [("Body", 7), ("Mind", 5), ("Soul", 8)])
def test_a_check_adds_its_statistic_and_skill(stat, value):
    climber = game.edit(hero, "Climbing 2")
    total = 7 + value + 2
    assert roll(climber, stat=stat, skill="Climbing", goal=str(total)).success
    assert not roll(climber, stat=stat, skill="Climbing", goal=str(total + 1)).success


@each_of(4, 6, 7)
@pytest.mark.parametrize(("weapon", "skill"), [("Pistol", "Ranged Attack"), ("Sword", "Melee Attack")])
def test_acv_adds_to_a_physical_attack_and_its_damage(character, figure, weapon, skill):
    result = attack(game.edit(character, f"{skill} 3"), giant, weapon)
    assert result.rolled.total == 12 + figure + 3
    assert lost(result.characters[1], "Health") == 10 + figure


@each_of(4, 6, 9)
def test_mav_adds_to_a_mental_attack_and_its_damage(character, figure):
    result = attack(game.edit(character, "Mental Attack 3"), giant, "Dread")
    assert result.rolled.total == 12 + figure + 3
    assert result.characters[1].state.spent == {"Psyche": 10 + figure}


def needed_to_hit(target, weapon):
    rolled = attack(giant, target, weapon).rolled
    return rolled.total - rolled.margin


@each_of(2, 4, 5)
def test_dcv_makes_a_physical_attack_harder(character, figure):
    assert needed_to_hit(character, "Pistol") == figure + 6
    assert needed_to_hit(character, "Sword") == figure + 6


@each_of(2, 4, 7)
def test_mdv_makes_a_mental_attack_harder(character, figure):
    assert needed_to_hit(character, "Dread") == figure + 6


@pytest.mark.parametrize(
    ("sheet", "needed"),
    [
        ("Ranged Defense 3", [11, 8, 8]),
        ("Melee Defense 3, attack Stick close 1", [8, 11, 8]),
        ("Unarmed Defense 3", [8, 11, 8]),
        ("Mental Defense 3", [8, 8, 11]),
    ],
)
def test_each_defense_meets_only_its_own_kind_of_attack(sheet, needed):
    target = game.create("Pat", sheet)
    assert [needed_to_hit(target, weapon) for weapon in ("Pistol", "Sword", "Dread")] == needed


@pytest.mark.parametrize(
    ("sheet", "physical", "mental"),
    [
        ("Armor 3", 11, 14),
        ("Force Field 2", 12, 14),
        ("Armor 3, Force Field 2", 9, 14),
        ("Mind Shield 4", 14, 10),
        ("Armor 20, Mind Shield 20", 0, 0),
    ],
)
def test_protection_comes_off_its_own_kind_of_damage(sheet, physical, mental):
    target = game.edit(hero, sheet)
    assert lost(attack(plain, target, "Pistol").characters[1], "Health") == physical
    assert lost(attack(plain, target, "Dread").characters[1], "Psyche") == mental


@pytest.mark.parametrize(("mode", "first"), [("physical", "Brute"), ("mental", "Seer")])
def test_acv_leads_a_physical_fight_and_mav_a_mental_one(mode, first):
    fighters = [game.create("Brute", "Body 12, Mind 6, Soul 6"), seer]
    # The one who should lead joins last, so that a tie would go against them.
    fighters.sort(key=lambda fighter: fighter.name == first)
    order = TurnOrder(mode=mode)
    for number, fighter in enumerate(fighters):
        order = order.join(number, game.turns.initiative(fighter, mode, always(3), None).turns)
    assert fighters[order.combatants[0]].name == first


# Attributes and Energy


@pytest.mark.parametrize(
    ("attribute", "kind", "amount", "without"),
    [
        ("Damn Healthy", "physical", 40, "Incapacitated"),
        ("Energy Bonus", "energy", 40, "Exhausted"),
        ("Amazing Psyche", "mental", 36, "Listless"),
    ],
)
def test_an_attribute_keeps_its_pool_from_running_out(attribute, kind, amount, without):
    gifted = game.create("Pat", f"{attribute} 1")
    assert hurt(plain, amount, kind).ending == without
    assert hurt(gifted, amount + 9, kind).ending == "Hurt"
    assert hurt(gifted, amount + 10, kind).ending == without


def test_divine_relationship_gives_another_second_chance():
    blessed = game.create("Pat", "Divine Relationship 1")
    check = Check(stat="Body", fate=True)
    for _ in range(2):
        blessed = played(game.roll, blessed, check, faces=(1, 2, 5, 6)).character
    with pytest.raises(Refusal, match="no Fate left"):
        played(game.roll, blessed, check)


@pytest.mark.parametrize("stat", ["Body", "Mind", "Soul"])
def test_energy_spent_on_a_statistic_helps_checks_attacks_and_defence(stat):
    boosted = game.act(plain, Action(action=f"boost {stat}", amount=3)).character
    assert roll(boosted, stat=stat).rolled.total == 7 + 4 + 3
    assert attack(boosted, giant, "Pistol").rolled.total == 12 + 5
    assert needed_to_hit(boosted, "Pistol") == 3 + 6


def test_an_attack_with_a_cost_needs_the_energy():
    mage = game.create("Mage", "attack Bolt ranged 5 cost 15")
    for _ in range(2):
        mage = game.attack(mage, giant, Attack(), always(1)).characters[0]
    with pytest.raises(Refusal, match="takes 15 Energy, and Mage has 10"):
        played(game.attack, mage, giant, Attack())
