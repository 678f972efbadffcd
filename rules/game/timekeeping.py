"""What turns and rounds do to a character in every game, and what is settled before hours pass."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from rules.core.game_file import R
from rules.core.model import SURRENDERED, C, Change
from rules.core.requests import Healing
from rules.dice.roller import Dice
from rules.facts.details import Fact
from rules.facts.events import Affected, Event, News, RanItsCourse
from rules.game import dropping, effects, outcomes, reminders, stances
from rules.game.results import Result

if TYPE_CHECKING:
    from rules.game.game import Game

_ROUNDS_IN_A_COURSE = 100


def start_turn(game: Game[C, R], character: C) -> Result[C]:
    """Begin a character's turn, which ends the effects that lasted until it."""
    return game.turns.start_turn(effects.after(character, "turn"))


def end_round(game: Game[C, R], character: C, dice: Dice, *, has_turns: bool = False) -> Result[C]:
    """End a round for one character. The result has no events unless something worth telling happened."""
    if character.state.dead:
        return Result((character,))
    result = game.harm.end_round(game.movement.end_round(character), dice)
    for name, change in game.harm.recurring(character, "round"):
        result = harm_or_heal(game, result, name, change, dice)
    result = stances.ended_by_falls(game, result)

    if has_turns and not result.character.state.reminders:
        return result
    if has_turns:
        return reminders.count_down(result, only=reminders.by_the_round(game, character))
    after = effects.after(result.character, "turn")
    return reminders.count_down(replace(result, characters=(after,)))


def harm_or_heal(game: Game[C, R], so_far: Result[C], name: str, change: Change, dice: Dice) -> Result[C]:
    """Add one round, hour or day of the named effect to a result."""
    before = so_far.character
    if before.state.dead:
        return so_far
    is_harm = change.kind == "harm"
    if is_harm:
        result = game.harm.wear_down(before, change.subject, change.amount, dice)
    else:
        result = game.harm.mend(before, Healing(pool=change.subject, amount=str(change.amount)), dice)
    after = result.character
    if after == before:
        return so_far

    if before.hidden and not is_harm and game.harm.appearance(before) == game.harm.appearance(after):
        # Players could count how long it goes on mending, and so learn what it had lost.
        return replace(so_far, characters=(after,))
    # A hidden NPC's trait is one of its figures.
    is_secret = before.hidden and name not in before.state.effects
    cause = None if is_secret else name
    event = Affected(is_harm, cause, outcomes.fall(game, before, after))
    return Result((after,), (*so_far.events, event), (*so_far.facts, *result.facts))


def after_fight(game: Game[C, R], character: C, *, is_a_bystander: bool = False) -> C:
    """Give the character without all that lasts only for a fight."""
    ended = set()
    for name, effect in character.state.effects.items():
        # A hold between two bystanders is none of this fight's business.
        keeps_a_hold = is_a_bystander and effect.bond and effect.bond.kind != "opening"
        if effect.until not in {None, "roll"} and not keeps_a_hold:
            ended.add(name)
    # An NPC stays a captive until a GM frees them, and a bystander didn't surrender to this fight.
    if character.npc or is_a_bystander:
        ended.discard(SURRENDERED)
    character = game.harm.after_fight(effects.without(character, ended))
    if character.state.dropped and not game.down(character):
        character = dropping.recover_all(game, character)
    character = game.movement.rested(character.with_state(dropped_at={}))
    return game.turns.between_fights(character)


def treated_in_time(game: Game[C, R], character: C) -> Result[C]:
    """Count any bleeding or burning as treated, before hours pass."""
    if not game.harm.rounds_of_danger(character):
        return Result((character,))
    return Result((game.harm.out_of_danger(character, is_treated=True),), (News.WAS_TENDED,))


def left_untended(game: Game[C, R], character: C, dice: Dice) -> Result[C]:
    """Play any bleeding or burning round by round before hours pass, until it kills them or stops."""
    rounds = game.harm.rounds_of_danger(character)
    if not rounds:
        return Result((character,))
    facts: list[Fact] = []
    news: list[Event] = []
    for _ in range(rounds):
        result = stances.ended_by_falls(game, game.harm.end_round(character, dice))
        facts += result.facts
        if outcomes.fall(game, character, result.character):
            news += result.events[-1:]
        character = result.character
        if character.state.dead:
            return Result((character,), tuple(news), tuple(facts))
    after = game.harm.out_of_danger(character, is_treated=False)
    return Result((after,), (*news, News.PULLS_THROUGH), tuple(facts))


def run_its_course(game: Game[C, R], character: C, dice: Dice) -> Result[C]:
    """Play what is left of each effect that harms or heals by the round, before hours pass.

    One with no end goes on too if it heals, but harm with no end is left to the GM.
    """
    rounds: list[tuple[Event, ...]] = []
    for done in range(_ROUNDS_IN_A_COURSE):
        result = Result((character,))
        for name, change in game.harm.recurring(character, "round"):
            if_endless = _ROUNDS_IN_A_COURSE if change.kind == "heal" else 0
            length = character.state.reminders.get(name) or if_endless
            if done < length:
                result = harm_or_heal(game, result, name, change, dice)
        if result.character is character:
            break
        character = result.character
        if result.events and result.events not in rounds:
            rounds.append(result.events)
    if not rounds:
        return Result((character,))
    return Result((character,), (RanItsCourse(tuple(rounds)),))
