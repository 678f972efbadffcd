"""What a GM does to a character by hand, with the checks that every game makes first."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from rules.basics import names, spans
from rules.basics.errors import Refusal, within
from rules.basics.spans import Span
from rules.core.game_file import R
from rules.core.model import DEAD, SURRENDERED, C, Effect
from rules.core.requests import Condition, Damage, Healing
from rules.core.steps import Tone
from rules.dice.roller import Dice
from rules.facts.events import ConditionCleared, ConditionSet, NothingToHeal, ReminderSet
from rules.game import deeds, moves, reminders, stances
from rules.game.results import Result
from rules.sheets import effect_text, syntax

if TYPE_CHECKING:
    from rules.game.game import Game

_FOR_A_SURRENDER = (SURRENDERED, "surrender")


def damage(game: Game[C, R], target: C, request: Damage, dice: Dice) -> Result[C]:
    """Deal a hit that nobody rolls for."""
    game.accept(request)
    deeds.require_alive(target)
    return stances.ended_by_falls(game, game.harm.damage(target, request, dice))


def heal(game: Game[C, R], character: C, healing: Healing, dice: Dice) -> Result[C]:
    """Heal a wound, a pool or everything."""
    game.accept(healing)
    if healing.pool is not None:
        known = game.harm.healable
        aliases = game.rules.aliases_of(known) | game.sheets.vocabulary.among(known)
        pool = names.find(healing.pool, known, "pool", aliases)
        healing = replace(healing, pool=pool)
    result = game.harm.heal(character, healing, dice)
    if result.character == character and not character.hidden:  # What it has spent is one of its figures.
        return Result((character,), (NothingToHeal(character.who),))
    return replace(result, tone=Tone.SUCCESS)


def condition_named(game: Game[C, R], text: str) -> str | None:
    """Give the game's own condition that has this name. Any other name is a reminder's."""
    conditions = game.harm.conditions
    return names.exact(text, conditions, game.rules.aliases_of(conditions))


def require_not_built_in(game: Game[C, R], name: str) -> None:
    """Refuse to list a condition under a name that would set and clear one of the system's own instead."""
    if condition_named(game, name) or names.exact(name, _FOR_A_SURRENDER):
        raise Refusal(f"{name} is a condition with rules of its own already. Choose another name.")


def set_condition(game: Game[C, R], character: C, condition: Condition, dice: Dice) -> Result[C]:
    """Set one of the game's conditions or a reminder, or clear it with a value of 0."""
    game.accept(condition)
    within("The value", condition.value or 0, 0, 1000)
    span = _span_of(condition)
    if _means_a_surrender(character, condition):
        condition = replace(condition, condition=SURRENDERED)
    is_the_usual_stance = condition.value != 0 and not (condition.effect or span.hours)
    if is_the_usual_stance and names.exact(condition.condition, [SURRENDERED]):
        effect = Effect() if span.rounds else stances.SURRENDER.effect  # A timed one outlasts the fight.
        after, detail = reminders.put(game, character, SURRENDERED, effect, span.rounds)
        return Result((after,), (ReminderSet(character.who, SURRENDERED),), (detail,))

    name = condition_named(game, condition.condition)
    if name is None:
        condition = _with_the_games_effect(game, condition)
        reminder = replace(
            condition, condition=_name_of_reminder(game, character, condition), value=span.rounds
        )
        return reminders.set_or_clear(game, character, reminder, _effect_of(game, condition, span))
    if condition.effect is not None:
        raise Refusal(f"{name} has rules of its own. For an effect, give the condition another name.")
    if condition.lasts:
        if name not in game.harm.conditions_in_hours:
            raise Refusal(f"{name} has its own rules for when it ends. Leave “lasts” out.")
        if not span.hours:
            raise Refusal(f"{name} lasts for hours or days, and not for rounds.")
        condition = replace(condition, value=span.hours)

    is_cleared = condition.value == 0
    if name == DEAD:
        result = Result((character.with_state(dead=not is_cleared),))
    else:
        result = game.harm.set_condition(character, replace(condition, condition=name), dice)
    event = ConditionCleared(character.who, name) if is_cleared else ConditionSet(character.who, name)
    return stances.ended_by_falls(game, replace(result, events=(event,)))


def _means_a_surrender(character: C, condition: Condition) -> bool:
    """The action's name will do, unless it is meant for an effect or a reminder of its own."""
    is_its_own = condition.effect or names.exact(condition.condition, character.state.reminders)
    return not is_its_own and bool(names.exact(condition.condition, _FOR_A_SURRENDER))


def _span_of(condition: Condition) -> Span:
    """Give how long a reminder would last, which “lasts” says, or else the value in rounds."""
    if condition.lasts is None:
        return Span(rounds=condition.value)
    if condition.value is not None:
        raise Refusal("“value” and “lasts” both say how long it goes on. Give one of them.")
    span = spans.read(condition.lasts)
    effect_text.require_fitting((), span)
    return span


def _with_the_games_effect(game: Game[C, R], condition: Condition) -> Condition:
    """Give a condition that the game's file lists its effect, unless it is being cleared or has its own."""
    listed = names.exact(condition.condition, game.rules.conditions)
    if listed is None or condition.effect is not None or condition.value == 0:
        return condition
    return replace(condition, condition=listed, effect=game.rules.conditions[listed])


def _name_of_reminder(game: Game[C, R], character: C, condition: Condition) -> str:
    """Give the reminder's name. A slip for a real condition is refused, since it would do nothing."""
    text, held = condition.condition, character.state.reminders
    if insisted := syntax.SheetEntry(text).after("reminder"):
        return text if names.exact(text, held) else insisted
    if condition.effect is None and not names.match(text, held):
        way_out = f"For a reminder, write “reminder {text}”."
        meant = _condition_like(game, text)
        if meant and meant != text:
            raise Refusal(f"Did you mean {meant}? {way_out}")
        holds = [name for name, move in moves.listed(game).items() if move.hold]
        if hold := names.exact(text, holds):
            raise Refusal(f"{hold} is a manoeuvre, and only an attack with it makes a hold. {way_out}")
    return text


def _condition_like(game: Game[C, R], text: str) -> str | None:
    """Give the game's condition that the text is a slip for or the start of, or None."""
    conditions = (*game.harm.conditions, SURRENDERED)
    aliases = game.rules.aliases_of(conditions)
    if near := names.near_miss(text, [*conditions, *game.rules.conditions, *aliases]):
        return aliases.get(near, near)
    for name in conditions:
        if len(text) > 3 and names.match(text, [name]):
            return name
    return None


def _effect_of(game: Game[C, R], condition: Condition, span: Span) -> Effect | None:
    if condition.effect is None:
        return Effect(hours=span.hours) if span.hours else None
    if condition.value == 0:
        raise Refusal("A value of 0 clears a condition, so it takes no effect. Leave one of them out.")
    changes = effect_text.read(condition.effect, game.sheets.vocabulary)
    effect_text.require_fitting(changes, span)
    return Effect(changes=changes, hours=span.hours)
