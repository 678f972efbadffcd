"""What characters do, with the checks that every game makes first."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from rules.basics import names
from rules.basics.errors import Refusal, Remedy, within
from rules.core.game_file import R
from rules.core.model import SURRENDERED, C, Character
from rules.core.requests import Action, Attack, Check, FirstAid, Request
from rules.core.steps import tone_of
from rules.dice.roller import Dice, SharedRoll, trial_dice
from rules.facts.details import Fact, Side, Tied
from rules.facts.events import Acted, Opposed
from rules.game import attacking, bonds, effects, pools, reaching, reminders, stances
from rules.game.results import Result
from rules.game.stances import Stance
from rules.wording import phrases

if TYPE_CHECKING:
    from rules.game.game import Game

_DICE_TO_HIT = 2  # Those that the targets of one attack on an area share.


def begin(game: Game[C, R], actor: C, request: Request, *, takes_action: bool = True) -> None:
    """Refuse a request that this game doesn't take, or that the actor is in no state for."""
    game.accept(request)
    if down := game.down(actor):
        why = f"{actor.name} is {down} and can't act."
        if not game.harm.disabled(actor):
            why += _how_a_surrender_ends(game, actor)
        raise Refusal(why, _way_back(game, actor))
    if takes_action and game.fighting(actor) and not game.turns.most_actions(actor):
        causes = names.listing(map(str, game.turns.changes_to_actions(actor)))
        raise Refusal(f"{actor.name} has no actions: {causes}.", Remedy.END_THE_TURN)


def _way_back(game: Game[C, R], character: C) -> Remedy:
    """Give what may get someone who is down on their feet again."""
    if character.state.dead:
        return Remedy.HEAL
    if not game.harm.disabled(character):
        return Remedy.CLEAR_SURRENDER
    if game.harm.is_helped_by_first_aid(character):
        return Remedy.FIRST_AID
    return Remedy.HEAL_OR_WAIT


def _how_a_surrender_ends(game: Game[C, R], actor: C) -> str:
    """Give a sentence to add to a refusal, unless only a GM can end it."""
    if left := _left_of_a_surrender(game, actor):
        return f" That ends by itself after {left}."
    if actor.state.effects[SURRENDERED].until == "fight" and not actor.npc:
        return f" That lasts {phrases.UNTIL_RELEASED}."
    return ""


def _left_of_a_surrender(game: Game[C, R], actor: C) -> str | None:
    """Say how long their surrender has to run, if it is timed."""
    if rounds := actor.state.reminders.get(SURRENDERED):
        is_in_turns = actor.in_fight and game.turns.counts_own_turns
        return names.counted(rounds, "turn" if is_in_turns else "round")
    hours = actor.state.effects[SURRENDERED].hours_left
    return names.counted(hours, "hour") if hours else None


def require_alive(target: Character) -> None:
    """Refuse to do anything to the dead."""
    if target.state.dead:
        raise Refusal(f"{target.name} is dead.", Remedy.HEAL_OR_UNDO)


def roll(game: Game[C, R], character: C, check: Check, dice: Dice, *, reaction: bool = False) -> Result[C]:
    """Make a test."""
    begin(game, character, check, takes_action=not reaction)
    result = game.checks.roll(character, check, dice, reaction=reaction)
    return stances.ended_by_falls(game, _after_rolling(result))


def oppose(game: Game[C, R], character: C, check: Check, defender: C, defence: Check, dice: Dice) -> Result[C]:
    """Make a test against someone else's."""
    if defender.name == character.name:
        raise Refusal(f"{character.name} needs someone else to roll against.")
    if down := game.down(defender):
        raise Refusal(f"{defender.name} is {down} and can't resist. Roll without “against”.")
    first = roll(game, character, check, dice)
    if first.is_lost:
        return replace(first, characters=(first.character, defender))
    return resist(game, first, defender, defence, dice)


def resist(game: Game[C, R], first: Result[C], defender: C, defence: Check, dice: Dice) -> Result[C]:
    """Play the second half of an opposed test. The defender wins a tie."""
    character = first.character
    second = roll(game, defender, defence, dice, reaction=True)
    has_won = beats(first.success, first.standing, second.success, second.standing)
    have_both_failed = not (first.success or second.success)

    facts: list[Fact] = [Side(character.who, first.facts), Side(defender.who, second.facts)]
    if first.success and second.success and first.standing == second.standing:
        facts.append(Tied(is_secret=character.hidden or defender.hidden))
    event = Opposed(character.who, defender.who, has_won, have_both_failed)
    return Result(first.characters + second.characters, (event,), tuple(facts), tone_of(has_won), has_won)


def beats(success: bool, standing: tuple[int, ...], their_success: bool, theirs: tuple[int, ...]) -> bool:
    """Say whether the roll that began an opposed test wins it."""
    return success and (not their_success or standing > theirs)


def attack(game: Game[C, R], attacker: C, target: C, request: Attack, dice: Dice) -> Result[C]:
    """Make an attack on one target."""
    begin(game, attacker, request)
    if attacker.name == target.name:
        raise Refusal(f"{attacker.name} is the attacker. Choose someone else as the target.")
    require_alive(target)
    return stances.ended_by_falls(game, attacking.play(game, attacker, target, request, dice))


def attack_area(
    game: Game[C, R], attacker: C, targets: Sequence[C], request: Attack, dice: Dice
) -> list[Result[C]]:
    """Attack several with one roll and one shot. Each gets a result, unless the action is lost."""
    for target in targets:
        attack(game, attacker, target, request, trial_dice())  # Refuse before any die is thrown.
    shared = SharedRoll(dice, most=_DICE_TO_HIT)
    results = [attack(game, attacker, target, request, shared.for_next()) for target in targets]
    return results[:1] if results[0].is_lost else results


def treat(game: Game[C, R], healer: C, patient: C, aid: FirstAid, dice: Dice) -> Result[C]:
    """Give first aid."""
    begin(game, healer, aid)
    require_alive(patient)
    reaching.require_together(healer, patient, "first aid")
    return _after_rolling(game.harm.treat(healer, patient, aid, dice))


def _after_rolling(result: Result[C]) -> Result[C]:
    """Rid the roller of the effects that a roll ends."""
    roller, *others = result.characters
    if result.rolled is None or not roller.state.effects:
        return result
    return replace(result, characters=(effects.after(roller, "roll"), *others))


def spend(game: Game[C, R], character: C, pool: str, amount: int, dice: Dice) -> Result[C]:
    """Spend points from a pool, which takes no action."""
    spendable = game.harm.spendable
    if not spendable:
        raise Refusal(f"{game.title} has no pool to spend from.", Remedy.COUNT_IT)
    pool = names.find(pool, spendable, "pool to spend", game.rules.aliases_of(spendable))
    begin(game, character, Check(), takes_action=False)
    within("The amount", amount, 1, pools.LARGEST_AMOUNT)
    return stances.ended_by_falls(game, game.harm.pay(character, pool, amount, dice))


def act(game: Game[C, R], actor: C, action: Action, target: C | None = None) -> Result[C]:
    """Take a small action or a stance."""
    name = _action_named(game, actor, action.action)
    if name not in game.turns.stances:
        begin(game, actor, action)
        reaching.require_together(actor, target or actor, "that")
        return game.turns.act(actor, replace(action, action=name), target)
    has_options = action != Action(action=action.action)
    if has_options or (target and target.name != actor.name):
        raise Refusal(f"To {name}, leave out the target, weapon and amount.")
    return _take_stance(game, actor, name)


def _action_named(game: Game[C, R], actor: C, text: str) -> str:
    turns = game.turns
    small_actions = [*turns.small_actions, *turns.own_actions(actor)]
    if small_action := names.match(text, small_actions):
        return small_action
    aliases = {alias: name for alias, name in stances.OTHER_NAMES.items() if name in turns.stances}
    return names.find(text, [*small_actions, *turns.stances], "action", aliases)


def _take_stance(game: Game[C, R], actor: C, action: str) -> Result[C]:
    stance = game.turns.stances[action]
    begin(game, actor, Action(action=action), takes_action=stance.takes_action)
    if why_not := _obstacle_to(game, actor, stance):
        raise Refusal(f"{actor.name} can't {action}: {why_not}.")
    if stance.takes_action:
        spent = game.turns.take_action(actor)
        if spent.is_lost:
            return spent
        actor = spent.character
    after, detail = reminders.put(game, actor, stance.name, game.turns.effect_of(stance, actor))
    return Result((after,), (Acted(actor.who, action),), (detail,))


def _obstacle_to(game: Game[C, R], actor: C, stance: Stance) -> str | None:
    """Say why the actor can't take a stance, if they can't."""
    if stance.name in actor.state.effects:
        return "they have done that already"
    if stance.effect.until == "fight" and not game.fighting(actor):
        return "there is no fight"
    if stance.takes_action and bonds.of(actor, "held"):
        return "they are held"
    if stance.name == stances.PARRY.name and not game.attacks.can_parry(actor):
        return f"that takes {game.attacks.to_parry_with}"
    return None


def quick_actions(game: Game[C, R], actor: C) -> list[Action]:
    """List the small actions that would help right now, and the stances that are open to the actor."""
    if game.down(actor) or not game.turns.actions_left(actor):
        return []
    actions = game.turns.useful_actions(actor)
    for name, stance in game.turns.stances.items():
        if not _obstacle_to(game, actor, stance):
            actions.append(Action(action=name))
    return actions
