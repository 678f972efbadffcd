"""Checking that a press is for the turn that is running, and by someone who holds it."""

from bot.engine import involve, permissions, which_fight
from bot.engine.context import Context
from bot.engine.records import PARTY, AnySeat, Fight
from bot.features.fights import prompts
from rules import Refusal


def require_turn(context: Context, turn: int) -> Fight:
    """The fight whose turn a button is from."""
    for fight in which_fight.known(context):
        if fight.turn == turn:
            return involve.fight(context, fight)
    raise turn_is_over(context, which_fight.meant(context))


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
    theirs = [seat for seat in context.table.to_act(fight) if permissions.controls(context, seat)]
    if not theirs:
        raise not_yours(context, fight)
    return sorted(
        theirs,
        key=lambda seat: (not permissions.plays(context, seat), seat.owner is not None, seat.id in fight.acted),
    )


def whoever_does_it(context: Context, question: str) -> AnySeat:
    """For a button that anyone can press: the caller's own character, or the one whom a GM chooses."""
    table = context.table
    own = context.table.active(context.caller.user)
    if not context.is_gm or (own and own.owner):
        return involve.doer(context, None)
    able = sorted(table.standing(list(table.seats)), key=lambda seat: (seat.owner is None, seat.side != PARTY))
    if not able:
        raise Refusal("Nobody here is able to do that.")
    return involve.chosen(context, question, able)[0]


def require_holder(context: Context, who: int) -> tuple[Fight, AnySeat]:
    """For a panel, whose id has no room for its turn."""
    table = context.table
    seat = table.seats.get(who)
    fight = table.fight_joined_by(seat) if seat else None
    if seat is None or fight is None or seat not in table.to_act(fight):
        raise turn_is_over(context, which_fight.meant(context, seat))
    if not permissions.controls(context, seat):
        raise not_yours(context, fight)
    return involve.fight(context, fight), seat
