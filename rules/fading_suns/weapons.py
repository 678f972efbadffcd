"""A weapon in someone's hands: which is meant, how far it reaches, and what state it is in."""

import re

from rules.basics import names, parsing
from rules.basics.errors import Refusal, Remedy
from rules.facts.ranked import WeaponCondition
from rules.fading_suns import ammunition
from rules.fading_suns.character import Character
from rules.fading_suns.game_file import Game, Rules
from rules.fading_suns.gear import Weapon
from rules.fading_suns.house import House
from rules.fading_suns.tables import BAND_MODIFIERS, Band, Stat

BURST_SHOTS = 3
_METRES = re.compile(r"(\d{1,9}(?:[.,]\d{1,2})?) ?(?:m|met(?:re|er)s?)?")


def choose_weapon(rules: Rules, character: Character, text: str | None) -> Weapon:
    """Give the weapon meant: by default the one in hand, and one of their own before any other."""
    listed = rules.catalogue(rules.gear + character.sheet.homebrew).weapons
    if text is None:
        return listed[character.weapon_in_hand]
    own = [name for name in (*character.sheet.weapons, *character.sheet.items) if name in listed]
    name = names.exact(text, listed) or names.match(text, own) or names.find(text, listed, "weapon")
    return listed[name]


def range_band(rules: Rules, weapon: Weapon, text: str | None) -> Band:
    """Give the band for a range that was typed in metres or by name. With none it is Short."""
    if text is None:
        return "Short"
    if not weapon.rng:
        raise Refusal(f"The {weapon.name} is a melee weapon and has no range. Leave “range” out.")
    reach = rules.reach_of(weapon)
    if found := _METRES.fullmatch(parsing.plain(text).lower()):
        metres = float(found[1].replace(",", "."))
        for band, limit in reach.items():
            if metres <= limit:
                return band
        raise Refusal(
            f"{metres:g} m is out of range: the {weapon.name} reaches {reach['Extreme']} m. Get closer."
        )
    band = names.find(text.replace("-", " "), BAND_MODIFIERS, "range band", {"pb": "Point Blank"})
    if band not in reach:
        raise Refusal(f"The {weapon.name} has no {band} band. Its nearest is Short.")
    return band


def stat_for(house: House, attacker: Character, weapon: Weapon) -> Stat:
    """Give the statistic at whose Rank an attack's Ante starts."""
    if own := attacker.sheet.own_stat_for(weapon.rolled_with):
        return own
    return "Strength" if house.rank_damage and not weapon.is_a_gun else "Dexterity"


def condition_of(character: Character, weapon: Weapon) -> WeaponCondition:
    """Give the shots, jam and Burn Out of one of their weapons."""
    state = character.state.weapon(weapon.name)
    shots_left = max(0, weapon.shots - state.fired)
    return WeaponCondition(shots_left, weapon.shots, state.jammed, state.wrecked, state.burn_out)


def lacks_shots(attacker: Character, weapon: Weapon, *, burst: bool) -> bool:
    """Say whether a weapon has too few shots left for the attack."""
    needed = BURST_SHOTS if burst else 1
    return bool(weapon.shots) and condition_of(attacker, weapon).shots_left < needed


def require_usable(game: Game, attacker: Character, weapon: Weapon, *, burst: bool) -> None:
    """Refuse an attack that the weapon can't make, or can't make now."""
    state = attacker.state.weapon(weapon.name)
    whose = f"{attacker.name}'s {weapon.name}"
    if burst and not weapon.burst:
        raise Refusal(f"{whose} can't fire a burst. Only a weapon with an A in its Rate can.")
    if state.wrecked:
        raise Refusal(f"{whose} is burnt out.", Remedy.REPAIR)
    if state.jammed:
        raise Refusal(f"{whose} is jammed.", Remedy.UNJAM)
    if lacks_shots(attacker, weapon, burst=False):
        if not ammunition.can_reload(game.rules.house, attacker, weapon):
            raise Refusal(f"{whose} is empty, and they have no {ammunition.load_for(weapon).name}.")
        raise Refusal(f"{whose} is empty.", Remedy.RELOAD)
    if burst and lacks_shots(attacker, weapon, burst=True):
        raise Refusal(f"{whose} lacks the {BURST_SHOTS} shots for a burst.", Remedy.RELOAD)
    if game.fighting(attacker) and state.attacks >= weapon.rate:
        raise Refusal(
            f"{whose} has Rate {weapon.rate}, and can't attack again this round. Use another weapon or wait."
        )
