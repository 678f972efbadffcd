"""Checking that a press is for the turn that is running, and by someone who holds it."""

from bot.engine import involve, permissions, which_fight
from bot.engine.context import Context
from bot.engine.fight_records import Fight
from bot.engine.records import PARTY, AnySeat
from bot.features.fights import prompts
from rules import Refusal


def require_turn(context: Context, turn: int) -> Fight:
    """Involve the fight whose turn a button is from. Refuse the press if that turn is over."""
    for fight in which_fight.known(context):
        if fight.turn == turn:
            return involve.fight(context, fight)
    raise turn_is_over(context, which_fight.meant(context))


def turn_is_over(context: Context, fight: Fight | None) -> Refusal:
    """Make the refusal for an old button. If there is a fight, it says whose turn it is now."""
    over = "That button is from a turn that is over, so it did nothing."
    if fight:
        over += f" {prompts.whose_turn(context.table, fight)}."
    return prompts.redirection(context, fight, over)


def not_yours(context: Context, fight: Fight) -> Refusal:
    """Make the refusal for a press by someone who controls none of the holders."""
    now = prompts.whose_turn(context.table, fight)
    commands = "/attack, or another command such as /treat" if context.game.attacks.exist else "a command"
    return Refusal(f"That turn isn't yours. {now}. To act out of turn, use {commands}.")


def own_holders(context: Context, fight: Fight) -> list[AnySeat]:
    """List the holders who can use the turn and whom the caller controls, in the fight's order."""
    return [seat for seat in context.table.to_act(fight) if permissions.controls(context, seat)]


def require_own_holders(context: Context, fight: Fight) -> list[AnySeat]:
    """List the holders whom the caller controls, the likeliest to be meant first. Refuse if there are none."""
    theirs = own_holders(context, fight)
    if not theirs:
        raise not_yours(context, fight)

    def unlikeliness(seat: AnySeat) -> tuple[bool, bool, bool]:
        is_played_by_another = not permissions.plays(context, seat)
        has_an_owner = seat.owner is not None
        has_acted = seat.id in fight.acted
        return is_played_by_another, has_an_owner, has_acted

    return sorted(theirs, key=unlikeliness)


def whoever_does_it(context: Context, question: str) -> AnySeat:
    """Give who acts for a button that anyone can press: the caller's character, or one whom a GM chooses."""
    table = context.table
    active = table.active(context.caller.user)
    plays_a_character = active and active.owner
    if plays_a_character or not context.is_gm:
        return involve.doer(context, None)
    able = table.standing(list(table.seats))
    if not able:
        raise Refusal("Nobody here is able to do that.")
    players_first = sorted(able, key=lambda seat: (seat.owner is None, seat.side != PARTY))
    return involve.chosen(context, question, players_first)[0]


def whoever_can_do_it(context: Context, question: str) -> AnySeat:
    """Give who acts as `whoever_does_it` does, but if they are down, another whom the caller plays."""
    usual = whoever_does_it(context, question)
    if not context.game.down(usual.character):
        return usual
    standing = context.table.standing(list(context.table.seats))
    able = [seat for seat in standing if permissions.plays(context, seat)]
    if len(able) > 1:
        return involve.one_chosen(context, question, able)
    return involve.seat(context, able[0]) if able else usual


def require_holder(context: Context, who: int) -> tuple[Fight, AnySeat]:
    """Give a character's fight and seat. Refuse unless they hold the turn and the caller controls them.

    It is for a panel, whose id has no room for its turn.
    """
    table = context.table
    seat = table.seats.get(who)
    fight = table.fight_joined_by(seat) if seat else None
    if seat is None or fight is None or seat not in table.to_act(fight):
        raise turn_is_over(context, which_fight.meant(context, seat))
    if not permissions.controls(context, seat):
        raise not_yours(context, fight)
    return involve.fight(context, fight), seat
