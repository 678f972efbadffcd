"""Initiative, the actions that a character has each round, and the small actions."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

from rules.basics.errors import Refusal
from rules.core.model import MOST_CHANGE, Effect
from rules.core.requests import Action
from rules.core.steps import Line, Modifier, nonzero, total
from rules.dice.roller import Dice
from rules.facts.events import Acted, News, PutOutFire, TendedWeapon
from rules.facts.ranked import Dodging, Loaded, SlowToStand, WeaponReadied
from rules.facts.rolls import Rolled, RollKind
from rules.fading_suns import ammunition, describe, legs, to_hit, weapons
from rules.fading_suns.action_budget import lose_action, take_action
from rules.fading_suns.character import Character, WeaponState
from rules.fading_suns.game_file import Rules
from rules.fading_suns.gear import Weapon
from rules.game import bonds, moves, stances
from rules.game.parts.turns import Initiative, Turns
from rules.game.results import Result
from rules.game.stances import AIM, COVER, PARRY, SURRENDER, Stance


@dataclass(frozen=True)
class _Tending:
    """An action on a weapon."""

    is_needed: Callable[[WeaponState], object]
    changes: dict[str, object]
    if_needless: str


_ON_WEAPONS = {
    "reload": _Tending(lambda state: state.fired, {}, "needs no reloading"),
    "unjam": _Tending(lambda state: state.jammed, {"jammed": False}, "isn't jammed"),
    "repair": _Tending(lambda state: state.wrecked, {"wrecked": False, "burn_out": 0}, "isn't burnt out"),
}


class FadingSunsTurns(Turns[Character, Rules]):
    small_actions = ("stand", "dodge", "reload", "unjam", "extinguish", "repair")
    stances: Mapping[str, Stance] = {"aim": AIM, "parry": PARRY, "take cover": COVER, "surrender": SURRENDER}

    def initiative(self, character: Character, mode: str, dice: Dice, given: int | None) -> Initiative:
        sheet = character.sheet
        ties = sheet.rank("Wits"), sheet.ability("Wits")
        if given is not None:
            return Initiative((given,), ties)
        skill = max(("Shoot", "Melee", "Fight"), key=sheet.skill)
        modifiers = (Modifier(skill, sheet.skill(skill)), *nonzero(Modifier("Pain", -character.state.pain)))
        if self.rules.house.initiative == "skill":
            return Initiative((total(modifiers),), ties)
        faces = dice.roll(1, 6, lambda faces: faces)
        roll = Rolled(character.who, RollKind.FIGURE, character.name, faces, sum(faces), modifiers)
        return Initiative((roll.total,), ties, (roll,))

    def start_turn(self, character: Character) -> Result[Character]:
        if not (character.state.dodging or character.state.stunned):
            return Result((character,))
        after = self.ready(character.with_state(dodging=False))
        if character.state.stunned and not after.state.stunned:
            return Result((after,), (News.LOSES_FIRST_ACTION,))
        return Result((after,))

    def effect_of(self, stance: Stance, actor: Character) -> Effect:
        if stance is PARRY:
            by_skill = to_hit.by_skill(self.rules.rulings.parry, actor)
            return stances.parry(min(by_skill + moves.level_in(actor, "Parry"), MOST_CHANGE))
        return stance.effect

    def notes(self, character: Character) -> list[Line]:
        weapon = weapons.choose_weapon(self.rules, character, None)
        return [describe.weapon_line(character, weapon), *describe.what_comes(self.game, character)]

    # Counting actions

    @property
    def usual_actions(self) -> int:
        return self.rules.house.actions

    def actions_left(self, character: Character) -> int:
        return max(0, self.most_actions(character) - character.state.actions)

    def take_action(self, character: Character) -> Result[Character]:
        actor, _ = take_action(self.game, character)
        return lose_action(actor) if actor.state.stunned else Result((actor,))

    def between_fights(self, character: Character) -> Character:
        rested = {name: weapon.but(attacks=0) for name, weapon in character.state.weapons.items()}
        return character.with_weapons(rested, actions=0, dodging=False)

    def ready(self, character: Character) -> Character:
        if character.state.stunned and self.actions_left(character):
            return self.take_action(character).character
        return character

    # The small actions

    def act(self, actor: Character, request: Action, target: Character | None) -> Result[Character]:
        if target and target.name == actor.name:
            target = None
        done = self._do(actor, request, target)  # What would be refused costs no action, even when Stunned.
        if actor.state.stunned:
            return self.take_action(actor)
        actor, *others = done.characters
        actor = self.take_action(actor).character
        if request.action == "stand":
            for _ in range(min(legs.actions_to_stand(self.rules, actor) - 1, self.actions_left(actor))):
                actor = self.take_action(actor).character
        return replace(done, characters=(actor, *others))

    def _do(self, actor: Character, request: Action, target: Character | None) -> Result[Character]:
        action = request.action
        if target and action != "extinguish":
            raise Refusal(f"Only extinguish takes a target. To {action} as someone else, use “character”.")
        if action in _ON_WEAPONS:
            return self._tend_weapon(actor, action, request.weapon)
        if request.weapon:
            raise Refusal(f"No weapon is needed to {action}. Leave that option out.")
        if action == "extinguish":
            return _extinguish(actor, target)
        return _stand(self.rules, actor) if action == "stand" else _dodge(self.rules, actor)

    def _needing(self, actor: Character, action: str) -> list[Weapon]:
        """List the carried weapons that the action would help: first any that it can, and the one in hand."""
        is_needed = _ON_WEAPONS[action].is_needed
        needing = [weapon for weapon in self.rules.carried(actor) if is_needed(actor.state.weapon(weapon.name))]
        needing.sort(key=lambda weapon: weapon.name != actor.weapon_in_hand)
        return sorted(needing, key=lambda weapon: not self._has_the_means(actor, action, weapon))

    def _has_the_means(self, actor: Character, action: str, weapon: Weapon) -> bool:
        return action != "reload" or ammunition.can_reload(self.rules.house, actor, weapon)

    def _tend_weapon(self, actor: Character, action: str, text: str | None) -> Result[Character]:
        tending, needing = _ON_WEAPONS[action], self._needing(actor, action)
        if needing and text is None:
            weapon = needing[0]
        else:
            weapon = weapons.choose_weapon(self.rules, actor, text)
        if text is not None and weapon.name not in actor.sheet.weapons:
            raise Refusal(f"{actor.name} isn't carrying the {weapon.name}.")
        if weapon not in needing:
            raise Refusal(f"{actor.name}'s {weapon.name} {tending.if_needless}.")
        if action == "repair" and self.game.fighting(actor):
            raise Refusal("Repair has to wait until the fight is over.")
        after = actor.with_weapon(weapon.name, **tending.changes)
        loaded: list[Loaded] = []
        if action == "reload":
            after, loaded = ammunition.reload(self.rules.house, after, weapon)
        detail = WeaponReadied(actor.who, weapon.name, weapons.condition_of(after, weapon))
        return Result((after,), (TendedWeapon(actor.who, action, weapon.name),), (detail, *loaded))

    def useful_actions(self, actor: Character) -> list[Action]:
        actions = []
        if actor.state.burning:
            actions.append(Action(action="extinguish"))
        is_held = bonds.of(actor, "held")
        if actor.state.prone and legs.can_stand(self.rules, actor) and not is_held:
            actions.append(Action(action="stand"))
        if not (actor.state.dodging or is_held) and legs.dodge_bonus(self.rules, actor):
            actions.append(Action(action="dodge"))
        for action in ("unjam", "reload"):
            needing = self._needing(actor, action)
            if needing and self._has_the_means(actor, action, needing[0]):
                actions.append(Action(action=action, weapon=needing[0].name))
        return actions


def _require_freedom(actor: Character, action: str) -> None:
    if bonds.of(actor, "held"):
        raise Refusal(f"{actor.name} can't {action}: they are held.")


def _stand(rules: Rules, actor: Character) -> Result[Character]:
    if not actor.state.prone:
        raise Refusal(f"{actor.name} is standing already.")
    if not legs.can_stand(rules, actor):
        raise Refusal(f"{actor.name} has lost both legs, and can't stand.")
    _require_freedom(actor, "stand")
    actions = legs.actions_to_stand(rules, actor)
    facts = (SlowToStand(actor.who, actions),) if actions > 1 else ()
    return Result((actor.with_state(prone=False),), (Acted(actor.who, "stand"),), facts)


def _dodge(rules: Rules, actor: Character) -> Result[Character]:
    if actor.state.dodging:
        raise Refusal(f"{actor.name} is dodging already.")
    _require_freedom(actor, "dodge")
    detail = Dodging(actor.who, legs.dodge_bonus(rules, actor), legs.penalties(rules, actor))
    return Result((actor.with_state(dodging=True),), (Acted(actor.who, "dodge"),), (detail,))


def _extinguish(actor: Character, target: Character | None) -> Result[Character]:
    burning = target or actor
    if not burning.state.burning:
        raise Refusal(f"{burning.name} isn't burning.")
    after = burning.with_wounds(*(wound.but(burning=False) for wound in burning.state.wounds))
    characters = (actor, after) if target else (after,)
    return Result(characters, (PutOutFire(actor.who, burning.who),))
