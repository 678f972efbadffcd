"""Manoeuvres, which every game rolls as it does an attack."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from rules.basics import names
from rules.basics.errors import Refusal
from rules.core.game_file import R
from rules.core.model import C, Change, Character, Effect
from rules.core.requests import Attack
from rules.core.steps import total
from rules.dice.roller import Dice
from rules.facts.details import Fact
from rules.facts.events import Missed, Struck
from rules.game import befalling, bonds, dropping, effects, stances
from rules.game.results import Result
from rules.sheets import move_text
from rules.sheets.move_text import Move

if TYPE_CHECKING:
    from rules.game.game import Game

OPENING = "Opening"
HOLDING = "Holding"
_HELD = "Held"


def listed(game: Game[C, R]) -> dict[str, Move]:
    """Give the game's manoeuvres by name. The table's own definition is the last word."""
    if not game.attacks.has_moves:
        return {}
    found = {}
    for gear in (*game.rules.bundled_moves, *game.rules.gear):
        if gear.kind == move_text.KIND:
            found[names.fold(gear.name)] = move_text.of(gear)
    return {move.name: move for move in found.values()}


def find(game: Game[C, R], text: str) -> Move:
    """Give the manoeuvre that the text means, or refuse it."""
    known = listed(game)
    return known[names.find(text, known, "manoeuvre")]


def level_in(character: Character, deed: str) -> int:
    """Give their level in a Combat Action, trait, Attribute or skill that has this deed's name."""
    sheet = character.sheet
    helpful = [levels for kind, levels in sheet.traits.items() if kind != "curse"]
    found = [0]
    for levels in (*helpful, sheet.powers, sheet.skills):
        if name := names.exact(deed, levels):
            found.append(levels[name] + total(effects.on("boost", character, name)))
    return max(found)


def with_its_weapon(game: Game[C, R], attacker: C, request: Attack, move: Move) -> Attack:
    """Give the attack with the weapon that the manoeuvre is made with: by default their first for melee."""
    attacks = game.attacks
    if request.weapon:
        arm = attacks.plain_arm(attacker, request)
        if move.unarmed and arm.name != attacks.bare_hands:
            raise Refusal(f"{move.name} is made with bare hands. Leave “weapon” out.")
        if arm.reach == "ranged" and not move.ranged:
            raise Refusal(f"{move.name} is made up close, and {arm.name} is a ranged weapon.")
        return request
    if move.ranged:
        return request
    for arm in attacks.arms(attacker):
        if arm.reach == "melee" and not move.unarmed and arm.name not in attacker.unseen:
            return replace(request, weapon=arm.name)
    return replace(request, weapon=attacks.bare_hands)


def is_open_to(game: Game[C, R], attacker: C, move: Move) -> bool:
    """Say whether they could try it on anyone just now."""
    return _obstacle(game, attacker, game.bystander(attacker), move) is None


def _obstacle(game: Game[C, R], attacker: C, target: C, move: Move) -> str | None:
    """Say why it can't be tried. Someone who only stands in for a target gives no reason of their own."""
    opening = bonds.of(attacker, "opening")
    if move.needs_opening and opening is None:
        return f"{move.name} needs an opening, which comes when a melee attack misses someone who is parrying."
    if move.escape and not bonds.of(attacker, "held"):
        return f"Nobody is holding {attacker.name}."
    if move.hold and bonds.is_in_a_hold(attacker):
        return f"{attacker.name} is in a hold already."
    if target.stands_in:
        return None

    if move.needs_opening and opening != bonds.between("opening", attacker, target):
        return f"{attacker.name}'s opening is against someone else: whoever last missed them."
    if move.escape and not bonds.is_holding(target, attacker):
        return f"It isn't {target.name} who holds {attacker.name}."
    if move.hold and bonds.of(target, "held"):
        return f"{target.name} is held already."
    if move.disarm and not move.strike and dropping.in_hand(game, target) is None:
        return f"{target.name} holds no weapon."
    return None


def attempt(game: Game[C, R], attacker: C, target: C, request: Attack, dice: Dice) -> Result[C]:
    """Roll for a manoeuvre, and on a hit do all that it does."""
    move = find(game, request.move or "")
    if why_not := _obstacle(game, attacker, target, move):
        raise Refusal(why_not)
    request = with_its_weapon(game, attacker, request, move)

    bonuses = _bonuses(attacker, move)
    attacker = attacker.with_state(effects=attacker.state.effects | bonuses)
    if move.strike:
        result = game.attacks.attack(attacker, target, request, dice)
    else:
        result = game.attacks.manoeuvre(attacker, target, request, move, dice)
    after = effects.without(result.characters[0], set(bonuses))
    if not move.strike:  # Their next attack is still with the weapon that they were fighting with.
        after = after.with_state(last_weapon=attacker.state.last_weapon)
    events = [
        replace(each, move=move.name) if isinstance(each, Struck | Missed) else each for each in result.events
    ]
    return replace(result, characters=(after, result.characters[1]), events=tuple(events))


def _bonuses(attacker: Character, move: Move) -> dict[str, Effect]:
    """Give its modifier and their level in it as effects, so that each game puts them where those belong."""
    level = "Unseen" if names.exact(move.name, attacker.unseen) else f"{move.name} level"
    found = {}
    for name, amount in {move.name: move.modifier, level: level_in(attacker, move.name)}.items():
        if amount:
            free_name = f"Trying {name}" if name in attacker.state.effects else name
            found[free_name] = Effect(changes=(Change(kind="attacks", amount=amount),))
    return found


def with_its_results(game: Game[C, R], result: Result[C], move: Move, dice: Dice) -> Result[C]:
    """Add to a manoeuvre that has hit all that it does besides damage."""
    attacker, target = result.characters
    facts: list[Fact] = []
    news = []
    if move.escape:
        attacker, target = bonds.without(attacker, "held"), bonds.without(target, "holds")
        news.append("the hold is broken")
    if move.disarm and not target.state.dead:
        news.append("Disarmed" if dropping.in_hand(game, target) else "")
        target, told = befalling.disarmed(game, target)
        facts += told
    if move.sets and not target.state.dead:
        inflicted = game.harm.inflict(target, move.sets, dice)
        target = inflicted.character
        facts += inflicted.facts
        news.append(move.sets)
    if (move.hold or move.effect) and not target.state.dead:
        attacker, target, told = _with_its_effect(game, attacker, target, move)
        facts += told
        news.append(_name_of_effect(move))
    if move.gain:
        gain = Effect(changes=move.gain, until="attack")
        attacker, told = befalling.with_effect(game, attacker, move.name, gain, None)
        facts += told
    result = replace(result, characters=(attacker, result.characters[1]))
    return befalling.followed_by(game, result, target, facts, *filter(None, news))


def conditions_left(game: Game[C, R]) -> list[str]:
    """Name the conditions that manoeuvres leave, but for those that are called after their manoeuvre."""
    left = [_name_of_effect(move) for move in listed(game).values() if move.leaves or move.hold]
    return [OPENING, HOLDING, *left]


def _name_of_effect(move: Move) -> str:
    return move.leaves or (_HELD if move.hold else move.name)


def _with_its_effect(game: Game[C, R], attacker: C, target: C, move: Move) -> tuple[C, C, list[Fact]]:
    effect = Effect(changes=move.effect)
    if move.hold:
        effect = effect.but(until="fight", bond=bonds.between("held", attacker, target))
        grip = Effect(until="fight", bond=bonds.between("holds", attacker, target))
        attacker, _ = befalling.with_effect(game, attacker, HOLDING, grip, None)
        target = effects.without(target, {_name_of_effect(move)})
    target, told = befalling.with_effect(game, target, _name_of_effect(move), effect, move.rounds)
    return attacker, target, told


def with_any_opening(game: Game[C, R], result: Result[C]) -> Result[C]:
    """Give a melee attack that has missed with the opening that it leaves, if its target was parrying."""
    attacker, target = result.characters
    if stances.PARRY.name not in target.state.effects:
        return result
    if not any(move.needs_opening for move in listed(game).values()):
        return result
    opening = Effect(until="attack", bond=bonds.between("opening", target, attacker))
    target, told = befalling.with_effect(game, target, OPENING, opening, None)
    return replace(result, characters=(attacker, target), facts=(*result.facts, *told))
