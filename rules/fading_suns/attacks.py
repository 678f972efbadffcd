"""What a character can attack with, and at what range."""

from collections.abc import Iterable
from dataclasses import replace

from rules.basics import choices, names
from rules.basics.choices import Choice, Subject, explained
from rules.basics.errors import Refusal
from rules.core.requests import Action, Attack, Damage, Use
from rules.dice.roller import Dice
from rules.fading_suns import ammunition, ante, checks, describe, legs, to_hit, weapons, wounds
from rules.fading_suns.aspects import FadingSunsAspects
from rules.fading_suns.character import Character
from rules.fading_suns.game_file import Rules
from rules.fading_suns.gear import MOST_RANK, UNARMED, Weapon
from rules.fading_suns.tables import BAND_MODIFIERS
from rules.game import bonds, outcomes
from rules.game.parts.attacks import Arm, AttackOption, Attacks
from rules.game.results import Result
from rules.sheets.ability_text import Ability
from rules.sheets.move_text import Move


class FadingSunsAttacks(Attacks[Character, Rules]):
    has_moves = True
    aspects = FadingSunsAspects()

    def attack(self, attacker: Character, target: Character, request: Attack, dice: Dice) -> Result[Character]:
        return to_hit.attack(self.game, attacker, target, request, dice)

    def manoeuvre(
        self, attacker: Character, target: Character, request: Attack, move: Move, dice: Dice
    ) -> Result[Character]:
        return to_hit.attack(self.game, attacker, target, request, dice, move)

    def _weapon(self, attacker: Character, attack: Attack) -> Weapon:
        return weapons.choose_weapon(self.rules, attacker, self.with_weapon(attacker, attack).weapon)

    def plain_arm(self, attacker: Character, request: Attack) -> Arm:
        return _as_an_arm(weapons.choose_weapon(self.rules, attacker, request.weapon))

    def arms(self, character: Character) -> list[Arm]:
        found = map(_as_an_arm, self.rules.carried(character))
        return sorted(found, key=lambda arm: arm.name != character.weapon_in_hand)

    def options(self, attacker: Character) -> list[AttackOption]:
        found = []
        for weapon in (*self.rules.carried(attacker), self.rules.catalogue(()).weapons[UNARMED]):
            details = [weapon.damage, describe.weapon_condition(attacker, weapon)]
            if weapon.area:
                details.append("area")
            label = explained(weapon.name, names.joined(*details)).label
            found.append(AttackOption(label, Attack(weapon=weapon.name)))
            if weapon.burst:
                label = explained(f"Burst with {weapon.name}", f"{weapons.BURST_SHOTS} shots, +1 Rank").label
                found.append(AttackOption(label, Attack(weapon=weapon.name, burst=True)))
        return found

    def choices(self, subject: Subject, character: Character) -> Iterable[Choice]:
        if subject == "range":
            return [choices.explained(band, names.signed(bonus)) for band, bonus in BAND_MODIFIERS.items()]
        listed = self.rules.catalogue(self.rules.gear + character.sheet.homebrew).weapons
        own_first = dict.fromkeys([character.weapon_in_hand, *character.sheet.weapons, UNARMED, *listed])
        return [choices.explained(name, str(listed[name])) for name in own_first]

    def armed(self, character: Character, attack: Attack) -> Character:
        name = self.weapon_name(character, attack)
        if name in {UNARMED, *character.sheet.weapons}:
            return character
        return self.game.equipment.equip(character, name)

    def preparation(self, attacker: Character, attack: Attack) -> Action | None:
        weapon = self._weapon(attacker, attack)
        state = attacker.state.weapon(weapon.name)
        if attacker.state.prone and legs.can_stand(self.rules, attacker) and not bonds.of(attacker, "held"):
            return Action(action="stand")
        if weapon.name not in attacker.sheet.weapons or state.wrecked:
            return None
        if state.jammed:
            return Action(action="unjam", weapon=weapon.name)
        is_short = state.fired and weapons.lacks_shots(attacker, weapon, burst=bool(attack.burst))
        if is_short and ammunition.can_reload(self.rules.house, attacker, weapon):
            return Action(action="reload", weapon=weapon.name)
        return None

    def covers_an_area(self, attacker: Character, attack: Attack) -> bool:
        return self._weapon(attacker, attack).area

    def range_bands(self, attacker: Character, attack: Attack) -> list[Choice]:
        bands = []
        for band, metres in self.rules.reach_of(self._weapon(attacker, attack)).items():
            bands.append(Choice(band, f"{band} range · to {metres} m · {names.signed(BAND_MODIFIERS[band])}"))
        return bands

    def has_gone_off(self, attacker: Character, attack: Attack) -> bool:
        state = attacker.state.weapon(self._weapon(attacker, attack).name)
        return not (state.jammed or state.wrecked)

    def stray_hit(
        self, attacker: Character, victim: Character, attack: Attack, dice: Dice
    ) -> Result[Character]:
        hit = wounds.hit_by(self.rules, self._weapon(attacker, attack))
        return outcomes.dealt((), wounds.resolve(self.game, victim, hit, dice))

    def is_stopped_by_cover(self, ability: Ability) -> bool:
        return bool(ability.damage) and _source_of(ability) == "ranged"

    def longest_range(self, attacker: Character, attack: Attack) -> int | None:
        return self.rules.reach_of(self._weapon(attacker, attack)).get("Extreme")

    def range_name(self, attacker: Character, attack: Attack) -> str | None:
        weapon = self._weapon(attacker, attack)
        return weapons.range_band(self.rules, weapon, attack.range) if weapon.rng else None

    def hit_of(self, ability: Ability, user: Character, request: Use) -> Damage:
        """The Ante moves its Rank as on an attack. A power's hit is psychic, and an item's is ranged."""
        hit = ability.hit
        if hit.rank is None or hit.type is None:
            raise Refusal("It needs a Rank, an Impact and a type, as in “damage (3) 8, type Blunt”.")
        rank = hit.rank
        if self.game.checks.is_rolled(ability) and rank:
            roller, check = self.game.checks.rolling_for(user, ability, request)
            start = checks.what_is_tested(self.rules, roller, check).rank
            shift = ante.damage_shift(self.rules.house, start, request.ante or 0)
            rank = min(MOST_RANK, max(0, rank + shift))
        return replace(hit, rank=rank, source=_source_of(ability))


def _source_of(ability: Ability) -> str:
    return ability.source or ("psychic" if ability.kind == "power" else "ranged")


def _as_an_arm(weapon: Weapon) -> Arm:
    return Arm(weapon.name, weapon.source, weapon.thrown, weapon.on_wound)
