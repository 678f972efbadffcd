"""A weapon in someone's hands: which is meant, how far it reaches, and what state it is in."""

import re

from rules.basics import names, parsing
from rules.basics.choices import Choice, explained
from rules.basics.errors import Refusal
from rules.core.hooks import Way
from rules.core.requests import Attack
from rules.fading_suns.character import Character, Game, House
from rules.fading_suns.gear import BANDS, UNARMED, Weapon, catalogue
from rules.fading_suns.tables import (
    BAND_MODIFIERS,
    Location,
)
from rules.fading_suns.wounds import Hit

BURST_SHOTS = 3


def choose_weapon(game: Game, character: Character, text: str | None) -> Weapon:
    """The weapon meant: the one in hand by default, and one that is carried before one that isn't."""
    listed = catalogue(game.gear + character.sheet.homebrew).weapons
    if text is None:
        return listed[character.weapon_in_hand]
    name = names.exact(text, listed) or names.match(
        text, [name for name in (*character.sheet.weapons, *character.sheet.items) if name in listed]
    )
    return listed[name or names.find(text, listed, "weapon")]


def armed(game: Game, character: Character, attack: Attack) -> Character:
    name = choose_weapon(game, character, attack.weapon).name
    return character if name in {UNARMED, *character.sheet.weapons} else game.equip(character, name)


def covers_an_area(game: Game, attacker: Character, attack: Attack) -> bool:
    return choose_weapon(game, attacker, attack.weapon).area


def range_band(weapon: Weapon, text: str | None) -> str:
    if text is None:
        return "Short"
    if not weapon.rng:
        raise Refusal(f"The {weapon.name} is a melee weapon and has no range. Leave “range” out.")
    reach = {band: multiple * weapon.rng for band, multiple in BANDS[weapon.bands].items()}
    if found := re.fullmatch(r"(\d{1,9}(?:[.,]\d{1,2})?) ?(?:m|met(?:re|er)s?)?", parsing.plain(text).lower()):
        metres = float(found[1].replace(",", "."))
        if metres > reach["Extreme"]:
            raise Refusal(
                f"{metres:g} m is out of range: the {weapon.name} reaches {reach['Extreme']} m. Get closer."
            )
        return next(band for band, limit in reach.items() if metres <= limit)
    band = names.find(text.replace("-", " "), BAND_MODIFIERS, "range band", {"pb": "Point Blank"})
    if band not in reach:
        raise Refusal(f"The {weapon.name} has no {band} band. Its nearest is Short.")
    return band


def ways_to_attack(game: Game, attacker: Character) -> list[Way]:
    ways = []
    for weapon in (*attacker.sheet.carried, attacker.sheet.gear.weapons[UNARMED]):
        details = names.joined(weapon.damage, weapon_condition(attacker, weapon), "area" if weapon.area else "")
        ways.append(Way(explained(weapon.name, details).label, Attack(weapon=weapon.name)))
        if weapon.burst:
            label = explained(f"Burst with {weapon.name}", f"{BURST_SHOTS} shots, +1 Rank").label
            ways.append(Way(label, Attack(weapon=weapon.name, burst=True)))
    return ways


def range_bands(game: Game, attacker: Character, attack: Attack) -> list[Choice]:
    weapon = choose_weapon(game, attacker, attack.weapon)
    if not weapon.rng:
        return []
    return [
        Choice(band, f"{band} range · to {multiple * weapon.rng} m · {names.signed(BAND_MODIFIERS[band])}")
        for band, multiple in BANDS[weapon.bands].items()
    ]


def range_name(game: Game, attacker: Character, attack: Attack) -> str | None:
    weapon = choose_weapon(game, attacker, attack.weapon)
    return range_band(weapon, attack.range) if weapon.rng else None


def lacks_shots(attacker: Character, weapon: Weapon, *, burst: bool) -> bool:
    left = weapon.shots - attacker.state.weapon(weapon.name).fired
    return bool(weapon.shots) and left < (BURST_SHOTS if burst else 1)


def hit_by(house: House, weapon: Weapon, extra_rank: int = 0, location: Location | None = None) -> Hit:
    rank = max(0, weapon.rank + extra_rank)
    return Hit(house.wound_type(weapon), rank, weapon.impact, weapon.source, location)


def weapon_condition(character: Character, weapon: Weapon) -> str:
    state = character.state.weapon(weapon.name)
    parts = []
    if weapon.shots:
        parts.append(f"{max(0, weapon.shots - state.fired)}/{weapon.shots} shots")
    if state.jammed:
        parts.append("jammed")
    if state.wrecked:
        parts.append("burnt out")
    elif state.burn_out:
        parts.append(f"Burn Out {state.burn_out}")
    return ", ".join(parts)
