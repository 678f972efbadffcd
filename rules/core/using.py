"""Using a power or an item: paying for it, rolling, and what it does to its target."""

from collections.abc import Sequence
from dataclasses import replace

from rules.basics import names
from rules.basics.errors import Refusal, Remedy
from rules.core import packs, reminders
from rules.core.model import Character, Effect
from rules.core.requests import Check, Use
from rules.core.steps import Result, Step, Tone, about, named
from rules.core.system import Game
from rules.dice.roller import ByTotal, Dice, trial_dice
from rules.sheets import ability_text
from rules.sheets.ability_text import Ability

FAILS, WORKS = "Fails", "Works"


def usable(game: Game, user: Character) -> list[Ability]:
    """Their powers and items that have a definition."""
    if not (user.sheet.powers or user.sheet.items):
        return []
    return [ability_text.of(gear) for gear in game.pack(user).sheet.homebrew if gear.kind in {"power", "item"}]


def find(game: Game, user: Character, text: str) -> Ability:
    known = {ability.name: ability for ability in usable(game, user)}
    if name := names.exact(text, known):
        return known[name]
    if held := names.exact(text, [*user.sheet.powers, *user.sheet.items]):
        raise Refusal(f"{held} has no stats, so it is only a record.", Remedy.DEFINE_IT)
    for gear in (*game.gear, *game.bundled):
        if gear.kind in {"power", "item"} and names.exact(text, [gear.name]):
            raise Refusal(f"{user.name} has no {gear.name}.")
    return known[names.find(text, known, f"power or item of {user.name}'s")]


def bets(game: Game, user: Character, request: Use) -> dict[int, str]:
    ability = find(game, user, request.name)
    return game.bets(*game.rolling_for(user, ability, request)) if game.is_rolled(ability) else {}


def use(game: Game, user: Character, target: Character, request: Use, dice: Dice) -> Result[Character]:
    """Using it on oneself gives back one character rather than two."""
    return use_on_each(game, user, [target], request, dice)[0]


def use_on_each(
    game: Game, user: Character, targets: Sequence[Character], request: Use, dice: Dice
) -> list[Result[Character]]:
    """One roll and one cost, and a result for each target. If the action is lost, only for the first."""
    game.begin(user, request)
    ability = find(game, user, request.name)
    if len(targets) > 1 and not ability.area:
        raise Refusal(f"{ability.name} takes one target. Only one with “area” in its stats takes several.")
    for target in targets:
        _require_purpose(game, ability, target, request)
    _paid(game, user, ability)  # What can't be paid for isn't rolled for.
    resisted = any(_resists(ability, user, target) for target in targets)
    attempt = _attempt(game, user, ability, request, ByTotal(dice) if resisted else dice)
    if attempt.roll is None and attempt.headline:  # The action was lost, and nothing is paid.
        others = () if targets[0].name == user.name else (targets[0],)
        return [replace(attempt, characters=(attempt.character, *others), ending=FAILS)]
    return [_outcome(game, ability, attempt, target, request, dice) for target in targets]


def _resists(ability: Ability, user: Character, target: Character) -> bool:
    return bool(ability.resist) and target.name != user.name and not target.down


def _outcome(
    game: Game, ability: Ability, attempt: Result[Character], target: Character, request: Use, dice: Dice
) -> Result[Character]:
    alone, resisted = attempt.character.name == target.name, _resists(ability, attempt.character, target)
    roll = attempt.roll
    if resisted and attempt.success:
        attempt = game.resist(attempt, target, Check(skill=ability.resist), ByTotal(dice))
        target = attempt.characters[1]
    paid = _paid(game, attempt.characters[0], ability)
    user, steps = paid.character, (*attempt.steps, *paid.steps)
    deed = f"{user.name} uses {ability.name}"
    if not alone or ability.is_hostile:
        deed += f" on {'themselves' if alone else target.name}"
    if resisted and attempt.success:
        steps += (named(target, "fails to resist"),)
    if roll and not attempt.success:
        characters = (user,) if alone else (user, target)
        outcome = "resisted" if roll.success else "it fails"
        return Result(characters, f"{deed}: {outcome}", steps, Tone.FAILURE, ending=FAILS, roll=roll)
    done = _applied(game, ability, user, user if alone else target, request, dice)
    characters = (done.character,) if alone else (user, done.character)
    headline = f"{deed}: {done.headline}" if done.headline else deed
    return Result(characters, headline, (*steps, *done.steps), done.tone, True, done.ending, roll=roll)


def _require_purpose(game: Game, ability: Ability, target: Character, request: Use) -> None:
    if target.state.dead:
        raise Refusal(f"{target.name} is dead.", Remedy.HEAL_OR_UNDO)
    if not game.is_rolled(ability) and any((request.ante, request.modifier, request.boost, request.fate)):
        raise Refusal(f"{ability.name} takes no roll, so there is nothing to bet on or modify.")
    if not would_help(game, ability, target):
        raise Refusal(f"{target.name} has nothing that {ability.name} would heal.")


def would_help(game: Game, ability: Ability, target: Character) -> bool:
    """False if all that it does is to heal what the target hasn't lost."""
    only_heals = ability.healing and not (ability.damage or ability.changes)
    if target.hidden or not only_heals:  # That a hidden NPC has lost nothing is one of its figures.
        return True
    return game.mend(target, ability.healed, "1", trial_dice()).character != target


def _attempt(game: Game, user: Character, ability: Ability, request: Use, dice: Dice) -> Result[Character]:
    if not game.is_rolled(ability):
        return game.take_action(user)
    roller, check = game.rolling_for(user, ability, request)
    result = game.roll(roller, check, dice)
    return replace(result, characters=(result.character.but(sheet=user.sheet),))


def _paid(game: Game, user: Character, ability: Ability) -> Result[Character]:
    steps: list[Step] = []
    if ability.cost and game.power_pool:
        result = game.pay(user, game.power_pool, ability.cost)
        user = result.character
        steps += result.steps
    if ability.used_up:
        name = names.exact(ability.name, user.sheet.items) or ability.name
        left = user.sheet.items[name] - 1
        user = game.pack(packs.with_stowed(user, name, left))
        steps.append(about(user, name, f"{left} left" if left else "none left"))
    return Result((user,), steps=tuple(steps))


def _applied(
    game: Game, ability: Ability, user: Character, target: Character, request: Use, dice: Dice
) -> Result[Character]:
    done = Result((target,), tone=Tone.SUCCESS, ending=WORKS)
    if ability.damage and not target.state.dead:
        hit = game.damage(target, game.hit_of(ability, user, request), dice)
        done = replace(hit, headline=names.joined(*hit.outcome))
    if ability.healing and not done.character.state.dead:
        mended = game.mend(done.character, ability.healed, ability.healing, dice)
        done = replace(done, characters=mended.characters, steps=(*done.steps, *mended.steps))
    if ability.changes and not done.character.state.dead:
        rounds = reminders.longer(done.character, ability.name, ability.rounds)
        after, line = reminders.put(done.character, ability.name, Effect(changes=ability.changes), rounds)
        done = replace(done, characters=(after,), steps=(*done.steps, line))
    return done
