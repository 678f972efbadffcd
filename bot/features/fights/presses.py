"""Checking that a press is for the turn that is running, and by someone who holds it."""

from bot.engine.context import Context
from bot.engine.records import PARTY, AnySeat, Fight
from bot.features.fights import prompts
from rules import Refusal


def require_turn(context: Context, turn: int) -> Fight:
    """The fight whose turn a button is from."""
    for fight in context.fights:
        if fight.turn == turn:
            return context.enter(fight)
    raise turn_is_over(context, context.fight)


def turn_is_over(context: Context, fight: Fight | None) -> Refusal:
    over = "That button is from a turn that is over, so it did nothing."
    if fight:
        over += f" {prompts.whose_turn(context.table, fight)}."
    return prompts.redirection(context, fight, over)


def not_yours(context: Context, fight: Fight) -> Refusal:
    why = (
        f"That turn isn't yours. {prompts.whose_turn(context.table, fight)}. To act out of turn, use a command."
    )
    return prompts.redirection(context, fight, why)


def require_own_holders(context: Context, fight: Fight) -> list[AnySeat]:
    """The holders whom the caller controls, the likeliest to be meant first."""
    theirs = [seat for seat in context.table.to_act(fight) if context.controls(seat)]
    if not theirs:
        raise not_yours(context, fight)
    return sorted(
        theirs, key=lambda seat: (not context.plays(seat), seat.owner is not None, seat.id in fight.acted)
    )


def whoever_does_it(context: Context, question: str) -> AnySeat:
    """For a button that anyone can press: the caller's own character, or the one whom a GM chooses."""
    table = context.table
    own = context.table.active(context.caller.user)
    if not context.is_gm or (own and own.owner):
        return context.acting(None)
    able = sorted(table.standing(list(table.seats)), key=lambda seat: (seat.owner is None, seat.side != PARTY))
    if not able:
        raise Refusal("Nobody here is able to do that.")
    return context.ask_who(question, able)[0]


def require_holder(context: Context, who: int) -> tuple[Fight, AnySeat]:
    """For a panel, whose id has no room for its turn."""
    table = context.table
    seat = table.seats.get(who)
    fight = table.fight_joined_by(seat) if seat else None
    if seat is None or fight is None or seat not in table.to_act(fight):
        raise turn_is_over(context, context.fight_for(seat))
    if not context.controls(seat):
        raise not_yours(context, fight)
    return context.enter(fight), seat


def progress(context: Context, fight: Fight, actors: list[AnySeat]) -> object:
    """It changes with each turn and each deed of theirs, so that a panel can be used only once."""
    # What is done out of the fight's sight isn't counted in it.
    is_counted = fight.channel == context.caller.channel or prompts.is_told_here(context, fight)
    unseen = None if is_counted else context.entries
    return fight.turn, [(seat.id, fight.acted.get(seat.id)) for seat in actors], unseen


def panel_is_stale(context: Context, fight: Fight) -> Refusal:
    why = "That panel has been used, or the fight has moved on since, so nothing was rolled."
    return prompts.redirection(context, fight, why)
