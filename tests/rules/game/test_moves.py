"""Manoeuvres, holds, dropped weapons and riders, in every game."""

from fractions import Fraction

import pytest

from rules import Action, Attack, Chaos, Condition, Damage, Dice, FadingSuns, Healing, Refusal, TriStat, chances
from rules.core import packs
from rules.game import bonds, timekeeping
from rules.play import acting, belongings, definitions, stakes, tactics
from tests.support.dice import played
from tests.support.games import EVERY_GAME, GAMES

SHEETS = {
    "fading-suns": "weapon Rapier",
    "tristat": "attack Rapier close 1",
    "chaos": "attack Rapier physical 1 melee",
    "step-dice": "attack Rapier 9",
}


def always(face):
    return Dice(lambda sides: min(face, sides))


class Duel:
    """Two alike with rapiers, whose attacks hit or miss as a test says."""

    def __init__(self, key, gear=()):
        self.game = EVERY_GAME[key](gear=gear)
        sheet = SHEETS.get(key, "attack Rapier 1")
        self.erian, self.guard = self.game.create("Erian", sheet), self.game.create("Guard", sheet, npc=True)

    def attack(self, attacker, target, *, hits=True, **options):
        for face in (5, 7, 1, 2):
            attack = Attack(modifier=60 if hits else -60, **options)
            result = self.game.attack(attacker, target, attack, always(face))
            if result.success is hits:
                return result
        raise AssertionError("No dice gave that")

    def act(self, actor, action, target=None, **options):
        return acting.act(self.game, actor, Action(action=action, **options), target or actor, always(5))


@pytest.fixture(params=EVERY_GAME)
def duel(request):
    return Duel(request.param)


def test_a_disarmed_weapon_lies_there_until_it_is_picked_up(duel):
    result = duel.attack(duel.erian, duel.guard, move="Disarm")
    erian, guard = result.characters
    assert (result.headline, result.ending) == ("Erian's Disarm works on Guard", "Works")
    assert (packs.lying(guard), duel.game.harm.severity(guard)) == ({"Rapier": 1}, 0)
    for use_it in (
        lambda: duel.attack(guard, erian, weapon="Rapier"),
        lambda: duel.game.equipment.equip(guard, "Rapier"),
    ):
        with pytest.raises(Refusal, match="lying on the ground"):
            use_it()
    with pytest.raises(Refusal, match="holds no weapon"):
        duel.attack(erian, guard, move="Disarm")

    assert duel.act(guard, "pick up").character.sheet == duel.guard.sheet
    thief, robbed = duel.act(erian, "pick up", guard).characters
    assert (packs.count_of(thief, "Rapier"), robbed.sheet.pack, robbed.state.dropped) == (2, (), {})


def test_a_sensible_fighter_picks_it_up_and_anyone_standing_has_it_after_the_fight(duel):
    erian, guard = duel.attack(duel.erian, duel.guard, move="Disarm").characters
    assert tactics.attack_or_prepare(duel.game, guard, erian, Attack(), always(5)).headline == (
        "Guard picks up the Rapier"
    )
    assert timekeeping.after_fight(duel.game, guard).sheet == duel.guard.sheet
    looted = belongings.hand_over(duel.game, guard, erian, "Rapier", 1)
    assert looted.giver.state.dropped == {}


def test_a_manoeuvre_that_misses_does_nothing(duel):
    for move in ("Disarm", "Trip", "Feint", "Grapple"):
        result = duel.attack(duel.erian, duel.guard, move=move, hits=False)
        assert result.characters[1] == duel.guard
        assert result.characters[0].state.effects == {}
        assert result.headline.startswith(f"Erian's {move} fails on Guard")


def chance(duel, attacker, target, **options):
    return stakes.chance_of_success(duel.game, attacker, Attack(**options), target)[0]


@pytest.mark.parametrize("key", GAMES)
def test_a_trip_and_a_feint_help_the_next_attack_and_the_feint_only_that(key):
    duel = Duel(key)
    usual = chance(duel, duel.erian, duel.guard)
    _, tripped = duel.attack(duel.erian, duel.guard, move="Trip").characters
    feinting, _ = duel.attack(duel.erian, duel.guard, move="Feint").characters
    assert chance(duel, duel.erian, tripped) > usual
    assert chance(duel, feinting, duel.guard) > usual
    assert duel.attack(feinting, duel.guard, hits=False).characters[0].state.effects == {}


@pytest.mark.parametrize("key", GAMES)
def test_a_level_of_its_name_is_added(key):
    duel = Duel(key)
    trained = duel.game.edit(duel.erian, "action Disarm 2" if key == "fading-suns" else "trait Disarm 2")
    assert chance(duel, trained, duel.guard, move="Disarm") == chance(
        duel, duel.erian, duel.guard, move="Disarm", modifier=2
    )
    assert chance(duel, trained, duel.guard, move="Disarm") > chance(
        duel, duel.erian, duel.guard, move="Disarm"
    )


def test_a_grapple_has_a_holder_an_escape_and_an_end(duel):
    game = duel.game
    holder, held = duel.attack(duel.erian, duel.guard, move="Grapple").characters
    assert (list(holder.state.reminders), list(held.state.reminders)) == (["Holding"], ["Grappled"])
    assert game.attacks.weapon_name(holder, Attack()) == "Rapier"
    with pytest.raises(Refusal, match="they are held"):
        duel.act(held, "aim")
    with pytest.raises(Refusal, match="It isn't Lys who holds"):
        duel.attack(held, game.create("Lys"), move="Escape")

    assert not any(map(bonds.is_in_a_hold, duel.attack(held, holder, move="Escape").characters))
    assert all(map(bonds.is_in_a_hold, duel.attack(held, holder, move="Escape", hits=False).characters))
    assert not any(map(bonds.is_in_a_hold, duel.act(holder, "let go", held).characters))
    assert not bonds.is_in_a_hold(timekeeping.after_fight(game, held))
    assert bonds.with_broken_holds_ended(game, {1: holder.but(name="Renamed"), 2: held}) == {}

    fallen = played(game.set_condition, holder, Condition(condition="Unconscious")).character
    distracted, _ = duel.attack(holder, game.create("Lys"), hits=False).characters
    for everyone in ({1: fallen, 2: held}, {1: distracted, 2: held}, {2: held}):
        assert bonds.with_broken_holds_ended(game, everyone)[2].state.reminders == {}


def test_a_riposte_needs_the_opening_that_a_parry_leaves(duel):
    with pytest.raises(Refusal, match="needs an opening"):
        duel.attack(duel.erian, duel.guard, move="Riposte")
    _, missed = duel.attack(duel.guard, duel.erian, hits=False).characters
    assert "Opening" not in missed.state.reminders

    guard, erian = duel.attack(duel.guard, duel.act(duel.erian, "parry").character, hits=False).characters
    with pytest.raises(Refusal, match="against someone else"):
        duel.attack(erian, duel.game.create("Lys"), move="Riposte")
    result = duel.attack(erian, guard, move="Riposte")
    assert result.headline.startswith("Erian's Riposte")
    assert duel.game.harm.severity(result.characters[1]) > 0
    assert "Opening" not in result.characters[0].state.reminders


@pytest.mark.parametrize("key", GAMES)
def test_a_gm_can_define_more(key):
    stats = "unarmed, effect tests -1, to be hit +1, rounds 2, leaves Winded"
    gear, understood = definitions.homebrew(GAMES[key](), "manoeuvre", "Shove", stats)
    assert understood == "unarmed, effect tests −1 and to be hit +1, rounds 2, leaves Winded"
    duel = Duel(key, [gear])
    assert duel.attack(duel.erian, duel.guard, move="shove").characters[1].state.reminders == {"Winded": 2}


@pytest.mark.parametrize(
    ("stats", "why"),
    [
        ("modifier -2", "does nothing"),
        ("disram", "Did you mean disarm?"),
        ("hold, rounds 2", "lasts until it is broken"),
        ("effect tests -1, leaves Dead", "a condition of the game"),
        ("sets Stuned", "Did you mean Stunned?"),
        ("disarm, stat Luck", "no statistic"),
    ],
)
def test_definitions_that_are_refused(stats, why):
    with pytest.raises(Refusal, match=why):
        definitions.homebrew(FadingSuns(), "move", "Shove", stats)


@pytest.mark.parametrize(
    ("attacker", "target", "ways"),
    [
        ("Melee 7", "Melee 4", 21),  # 2d6 + 7 against 12 + 2.
        ("Melee 7", "Melee 4, Fight 9", 6),  # Against 12 + 5.
        ("Melee 7", "species Vorox", 10),  # Against 12 + 2 + 2.
        ("Melee 7, species Vorox", "", 30),  # Against 12 + 2 - 2.
    ],
)
def test_in_fading_suns_the_target_resists_with_skill_and_rank(attacker, target, ways):
    game = FadingSuns()
    one, other = game.create("Erian", f"{attacker}, weapon Rapier"), game.create("Guard", target)
    found = chances(lambda dice: game.attack(one, other, Attack(move="Trip"), dice).ending)
    assert found["Works"] == Fraction(ways, 36)


def test_a_manoeuvre_takes_no_gun_and_no_ante():
    game = FadingSuns()
    gunman, guard = game.create("Erian", "weapon Derringer"), game.create("Guard")
    assert game.attacks.weapon_name(gunman, Attack(move="Trip")) == "Unarmed"
    assert list(game.checks.bets(gunman, Attack(move="Trip"))) == [0]
    for options, why in [({"weapon": "Derringer"}, "up close"), ({"ante": -1}, "takes no Ante")]:
        with pytest.raises(Refusal, match=why):
            played(game.attack, gunman, guard, Attack(move="Trip", **options))


DARTS = {
    "tristat": "attack Dart ranged 1 thrown on wound harm 2 for 3 rounds, item Dart 1",
    "chaos": "attack Dart physical 1 thrown on wound harm 2 for 3 rounds, item Dart 1",
    "d20": "attack Dart 1 thrown on wound harm 2 for 3 rounds, item Dart 1",
    "fading-suns": "weapon Dart, item Dart 1",
}


def with_darts(key, rider="harm 2 for 3 rounds"):
    stats = f"damage (1) 2, type Piercing, rng 3, thrown, skill Darts, on wound {rider}"
    gear = [definitions.homebrew(FadingSuns(), "weapon", "Dart", stats)[0]] if key == "fading-suns" else []
    duel = Duel(key, gear)
    duel.erian = duel.game.create("Erian", DARTS[key])
    return duel


@pytest.mark.parametrize("key", GAMES)
def test_thrown_weapons_run_out_and_poison_only_what_they_wound(key):
    duel = with_darts(key)
    game = duel.game
    assert game.sheets.read(duel.erian, game.text(duel.erian), whole=True).character == duel.erian
    erian, guard = duel.attack(duel.erian, duel.guard, hits=False).characters
    assert (packs.lying(erian), guard.state.reminders) == ({"Dart": 1}, {})
    erian, guard = duel.attack(erian, guard, weapon="Dart").characters
    assert (packs.lying(erian), guard.state.reminders) == ({"Dart": 2}, {"Dart": 3})
    assert game.harm.severity(game.end_round(guard, always(6)).character) == game.harm.severity(guard) + 2
    with pytest.raises(Refusal, match="lying on the ground"):
        duel.attack(erian, guard, weapon="Dart")
    assert duel.act(erian, "pick up").character.sheet == duel.erian.sheet


def test_armour_that_stops_the_hit_stops_the_rider():
    duel = with_darts("fading-suns")
    armoured = duel.game.create("Knight", "armour Plate Armour")
    assert duel.attack(duel.erian, armoured).characters[1] == armoured


def test_a_poisoned_weapon_is_in_the_odds():
    duel = with_darts("fading-suns", "poison 14")
    erian = duel.game.edit(duel.erian, "skill Darts 5")
    found = chances(lambda dice: duel.game.attack(erian, duel.guard, Attack(), dice).ending)
    # It hits on a 7. Then 2d6 + 5 is under 14 - 6 only on a 2, and under 14 on a 3 to an 8.
    hit = Fraction(21, 36)
    assert (found["Dead"], found["Unconscious"]) == (hit * Fraction(1, 36), hit * Fraction(25, 36))


@pytest.mark.parametrize(("rider", "state"), [("Bleed +2", {"bleed": 2}), ("stunned", {"stunned": True})])
def test_a_rider_can_be_one_of_the_games_conditions(rider, state):
    duel = with_darts("fading-suns", rider)
    _, guard = duel.attack(duel.erian, duel.guard).characters
    assert {name: getattr(guard.state, name) for name in state} == state


@pytest.mark.parametrize(
    ("game", "entry", "why"),
    [
        (TriStat, "attack Dart ranged 1 on wound poison 12", "harm 1 for 3 rounds"),
        (TriStat, "attack Dart close 1 thrown", "Only a ranged attack"),
        (Chaos, "attack Claws physical 1d4 thrown", "can't be thrown"),
        (Chaos, "attack Dart physical 1d4 on wound Unconscious 3", "takes no amount"),
    ],
)
def test_weapons_that_are_refused(game, entry, why):
    with pytest.raises(Refusal, match=why):
        game().create("Erian", entry)


def test_healing_leaves_a_weapon_where_it_lies():
    duel = Duel("tristat")
    _, guard = duel.attack(duel.erian, duel.guard, move="Disarm").characters
    hurt = played(duel.game.damage, guard, Damage(amount="1")).character
    assert packs.lying(played(duel.game.heal, hurt, Healing()).character) == {"Rapier": 1}


def test_the_spares_in_hand_are_given_away_before_those_on_the_ground():
    duel = with_darts("tristat")
    erian = belongings.add(duel.game, duel.erian, "Dart", 1)[0]
    erian, guard = duel.attack(erian, duel.guard, hits=False).characters
    giver = belongings.hand_over(duel.game, erian, guard, "Dart", 2).giver
    assert (packs.lying(giver), packs.is_in_use(giver, "Dart")) == ({"Dart": 1}, False)


def test_a_boost_to_an_attribute_of_its_name_counts():
    duel = Duel("tristat")
    trained = duel.game.edit(duel.erian, "attribute Trip 1")
    boosted = duel.act(trained, "boost Trip", amount=2).character
    expected = chance(duel, duel.erian, duel.guard, move="Trip", modifier=3)
    assert chance(duel, boosted, duel.guard, move="Trip") == expected


@pytest.mark.parametrize("name", ["Thug", "Mutate"])
def test_the_ready_fighters_of_chaos_can_parry(name):
    game = Chaos()
    assert game.attacks.can_parry(game.create(name, game.rules.templates[name]))
