"""Moving a fight on, looking at it, and ending it."""

from bot.engine import involve, jobs, permissions, which_fight
from bot.engine.context import Context
from bot.engine.handlers import handles
from bot.engine.records import PARTY, AnySeat, Fight
from bot.engine.reply import Reply
from bot.engine.story import Passage, Pointer, Story
from bot.features.common import groups, telling
from bot.features.fights import aftermath, presses, prompts, roster, turns
from bot.features.fights.buttons import EndFight, EndTurn, NextTurn, ShowOrder
from rules import Line, Refusal
from rules.core.turn_order import SIDES, Turn
from rules.game import timekeeping


def next_turn(context: Context, character: str | None) -> Reply:
    """End the turn: a player's own, or for a GM everyone's who holds it."""
    if character:
        seats = involve.several_own(context, character, only_here=True)
        return _end_own_turns(context, _fight_of(context, seats[0]), seats)
    fight = involve.current_fight(context)
    if context.is_gm:
        return turns.end_turns(context, fight, list(fight.order.up))
    return _end_own_turns(context, fight, context.table.players.played_by(context.caller.user))


def _fight_of(context: Context, seat: AnySeat) -> Fight:
    """A character's turn can be in no fight but their own."""
    fight = context.table.fight_joined_by(seat)
    return (
        involve.fight(context, fight)
        if fight in which_fight.known(context) and fight
        else involve.current_fight(context)
    )


def delay(context: Context, after: str | None, character: str | None) -> Reply:
    table, seat = context.table, involve.doer(context, character)
    fight, name = _fight_of(context, seat), seat.character.name
    if seat not in table.to_act(fight):
        raise Refusal(f"Only the turn's holder can delay. {prompts.whose_turn(table, fight)}.")
    if seat.id in fight.acted:
        raise Refusal(f"{name} has acted with this turn, so it is too late to delay it.")
    slot = _turn_to_wait_for(context, fight, seat, after)
    other = involve.numbered(context, slot.who).character.name
    fight = table.put_fight(fight.but(order=fight.order.delay(seat.id, slot)))
    story = Story(f"{name} delays until after {other}", about=(name, other))
    return turns.hand_on(context, fight, Reply(telling.crediting(context, seat, story)))


def _turn_to_wait_for(context: Context, fight: Fight, seat: AnySeat, after: str | None) -> Turn:
    """The next turn of the last who is named, or else the round's last."""
    order, able = fight.order, prompts.able(context.table, fight) - {seat.id}
    to_come = [slot for slot in order.waiting if slot.who in able and slot not in order.delayed]
    if not to_come:
        raise Refusal("Nobody has a turn to come in this round, so there is nothing to wait for.")
    if after is None:
        return to_come[-1]
    soonest = {slot.who: slot for slot in reversed(to_come)}
    named = involve.several(
        context, after, lambda other: other.id in soonest, "done with this round", only_here=True
    )
    for other in named:
        if other.id not in soonest:
            raise Refusal(f"{other.character.name} has no turn of their own to come. Choose someone later.")
    return max((soonest[other.id] for other in named), key=lambda slot: slot.place)


@handles(EndTurn, jobs.play)
def _end_turn(context: Context, press: EndTurn) -> Reply:
    fight = presses.require_turn(context, press.turn)
    seats = [seat for seat in context.table.seats.values() if permissions.controls(context, seat)]
    theirs = [seat for seat in seats if seat.id == press.who]
    if theirs:
        seats = theirs
    elif press.if_acted and context.is_gm:
        seats = [seat for seat in seats if seat.owner is None and seat.id in fight.acted]
    elif fight.order.mode == SIDES:
        # A GM's press ends only the GM's own turns: skipping players takes the command.
        seats = [seat for seat in seats if seat.owner is None or permissions.plays(context, seat)]
    return _end_own_turns(context, fight, seats)


@handles(NextTurn, jobs.play)
def _next_turn(context: Context, press: NextTurn) -> Reply:
    fight = presses.require_turn(context, press.turn)
    if not prompts.move(context.table, fight).following:
        now = prompts.whose_turn(context.table, fight)
        raise prompts.redirection(
            context, fight, f"Things have changed since, so the button did nothing. {now}."
        )
    return _end_own_turns(context, fight, [])


def _end_own_turns(context: Context, fight: Fight, seats: list[AnySeat]) -> Reply:
    table = context.table
    if holding := [seat.id for seat in seats if seat.id in fight.order.holding]:
        return turns.end_turns(context, fight, holding)
    in_it = any(seat.id in fight.order.combatants for seat in table.players.played_by(context.caller.user))
    if (in_it or context.is_gm) and prompts.move(table, fight).following:  # Nobody can use this turn.
        return turns.advance(context, fight, None)
    advice = "To skip a player's turn, use" if context.is_gm else "A GM can skip it with"
    why = f"That turn isn't yours to end. {prompts.whose_turn(table, fight)}. {advice} /fight next."
    raise prompts.redirection(context, fight, why)


def end(context: Context) -> Reply:
    permissions.require_gm(context, "end a fight")
    return _end(context, involve.current_fight(context))


@handles(EndFight, jobs.play)
def _end_fight(context: Context, press: EndFight) -> Reply:
    fight = presses.require_turn(context, press.turn)
    with prompts.redirecting(context, fight):
        permissions.require_gm(context, "end a fight")
    return _end(context, fight)


def _end(context: Context, fight: Fight) -> Reply:
    table = context.table
    for seat in table.living_by(fight):
        # A player's character changes sides for one fight only.
        back = seat if seat.owner is None else seat.on_side(None)
        table.put(back, timekeeping.after_fight(table.game, seat.character))
    table.drop_fight(fight)
    states = groups.states(table.game, table.fighters(fight))
    lines: list[Passage] = []
    if hurt := prompts.patients(table, fight, PARTY):
        about = telling.names_of(hurt)
        lines = [
            Line("First aid is needed", groups.listing(hurt), about=about),
            Pointer("Give it with", command="/treat"),
        ]
    story = Story(f"The fight ends in round {fight.order.round}", tuple(lines), states=tuple(states))
    return Reply(story, buttons=(*prompts.first_aid_buttons(hurt), *aftermath.buttons(context, fight)))


def order(context: Context, page: int | None = None) -> Reply:
    table, fight = context.table, involve.fight_to_look_at(context)
    lines = roster.lines(table, fight, states=True, folded=False) or (Line("", "Nobody is in the fight."),)
    story = Story(prompts.whose_turn(table, fight), lines)
    buttons = prompts.buttons(table, fight) if fight == which_fight.meant(context) else ()
    return Reply(story, buttons=buttons, source=ShowOrder(), page=page or 1)


@handles(ShowOrder, jobs.look)
def _show_order(context: Context, press: ShowOrder) -> Reply:
    return order(context)
