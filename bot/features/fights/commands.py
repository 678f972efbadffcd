"""Moving a fight on, looking at it, and ending it."""

from dataclasses import replace

from bot.engine import involve, jobs, permissions, which_fight
from bot.engine.context import Context
from bot.engine.fight_records import Fight
from bot.engine.handlers import handles
from bot.engine.records import PARTY, AnySeat
from bot.engine.reply import Reply
from bot.engine.story import Passage, Pointer, Story
from bot.features.common import groups, refills, telling
from bot.features.fights import aftermath, holds, presses, prompts, quick_buttons, roster, turns
from bot.features.fights.buttons import EndFight, EndTurn, NextTurn, ShowOrder
from bot.features.ground import survey
from rules import Line, Refusal
from rules.core.model import SURRENDERED
from rules.core.steps import happening
from rules.core.turn_order import SIDES, Turn
from rules.facts.events import ReminderEnded
from rules.game import timekeeping
from rules.wording import headlines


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
    """Involve a character's own fight, since their turn can be in no other, or else the one that is here."""
    fight = context.table.fight_joined_by(seat)
    if fight and fight in which_fight.known(context):
        return involve.fight(context, fight)
    return involve.current_fight(context)


def delay(context: Context, after: str | None, character: str | None) -> Reply:
    """Put a holder's turn off till later in the round. Refuse if they have acted with it."""
    table = context.table
    seat = involve.doer(context, character)
    name = seat.character.name
    fight = _fight_of(context, seat)
    if seat not in table.to_act(fight):
        raise Refusal(f"Only the turn's holder can delay. {prompts.whose_turn(table, fight)}.")
    if seat.id in fight.acted:
        raise Refusal(f"{name} has acted with this turn, so it is too late to delay it.")

    awaited = _turn_to_wait_for(context, fight, seat, after)
    other = involve.numbered(context, awaited.who).character.name
    order = fight.order.delay(seat.id, awaited)
    fight = table.put_fight(fight.but(order=order))
    story = Story(f"{name} delays until after {other}", about=(name, other))
    story = telling.crediting(context, seat, story)
    return turns.hand_on(context, fight, Reply(story))


def _turn_to_wait_for(context: Context, fight: Fight, seat: AnySeat, after: str | None) -> Turn:
    """Give the next turn of the last who is named, or with no name the round's last."""
    order = fight.order
    others = prompts.able_to_act(context.table, fight) - {seat.id}
    to_come = [slot for slot in order.waiting if slot.who in others and slot not in order.delayed]
    if not to_come:
        raise Refusal("Nobody has a turn to come in this round, so there is nothing to wait for.")
    if after is None:
        return to_come[-1]

    soonest: dict[int, Turn] = {}
    for slot in to_come:
        soonest.setdefault(slot.who, slot)
    named = involve.several(
        context, after, fits=lambda other: other.id in soonest, unfit="done with this round", only_here=True
    )
    their_turns = []
    for other in named:
        if other.id not in soonest:
            raise Refusal(f"{other.character.name} has no turn of their own to come. Choose someone later.")
        their_turns.append(soonest[other.id])
    return max(their_turns, key=lambda slot: slot.place)


@handles(EndTurn, jobs.play)
def _end_turn(context: Context, press: EndTurn) -> Reply:
    fight = presses.require_turn(context, press.turn)
    controlled = [seat for seat in context.table.seats.values() if permissions.controls(context, seat)]
    return _end_own_turns(context, fight, _meant_by(context, fight, press, controlled))


def _meant_by(context: Context, fight: Fight, press: EndTurn, controlled: list[AnySeat]) -> list[AnySeat]:
    """List those of the caller's characters whose turns a press is meant to end."""
    for seat in controlled:
        if seat.id == press.who:
            return [seat]
    if press.if_acted and context.is_gm:
        return [seat for seat in controlled if seat.owner is None and seat.id in fight.acted]
    if fight.order.mode == SIDES:
        # A GM's press ends only the GM's own turns: skipping players takes the command.
        return [seat for seat in controlled if seat.owner is None or permissions.plays(context, seat)]
    return controlled


@handles(NextTurn, jobs.play)
def _next_turn(context: Context, press: NextTurn) -> Reply:
    fight = presses.require_turn(context, press.turn)
    if not prompts.waiting_for(context.table, fight).following:
        now = prompts.whose_turn(context.table, fight)
        why = f"Things have changed since, so the button did nothing. {now}."
        raise prompts.redirection(context, fight, why)
    return _end_own_turns(context, fight, [])


def _end_own_turns(context: Context, fight: Fight, seats: list[AnySeat]) -> Reply:
    """End the turns that any of these hold. If they hold none, move on only from a turn that nobody can use."""
    table = context.table
    holding = [seat.id for seat in seats if seat.id in fight.order.holding]
    if holding:
        return turns.end_turns(context, fight, holding)

    played = table.players.played_by(context.caller.user)
    may_move_on = context.is_gm or any(seat.id in fight.order.combatants for seat in played)
    if may_move_on and prompts.waiting_for(table, fight).following:  # Nobody can use this turn.
        return turns.advance(context, fight, reply=None)

    if context.is_gm:
        advice = "To skip a player's turn, use /fight next."
    else:
        advice = "A GM can skip it with /fight next."
    why = f"That turn isn't yours to end. {prompts.whose_turn(table, fight)}. {advice}"
    raise prompts.redirection(context, fight, why)


def end(context: Context) -> Reply:
    """End the fight that is meant here, and offer first aid and loot. Only a GM may."""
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
    refilled: list[Passage] = []
    freed: list[Passage] = []
    for seat in table.living_by(fight):
        # A player's character changes sides for one fight only.
        restored = seat if seat.owner is None else seat.on_side(None)
        is_a_bystander = seat.id not in fight.order.combatants
        rested = timekeeping.after_fight(table.game, seat.character, is_a_bystander=is_a_bystander)
        table.put(restored, rested)
        if SURRENDERED in seat.character.state.effects and SURRENDERED not in rested.state.effects:
            freed.append(happening(rested, headlines.headline((ReminderEnded(SURRENDERED),))))
        freed += holds.lines_of_ending(seat.character, rested)
        refilled += refills.of_character(context, seat.id, {"fight"})
    refilled += refills.of_table(context, {"fight"})
    table.drop_fight(fight)
    states = groups.states(table.game, table.fighters(fight))
    lines: list[Passage] = []
    if hurt := quick_buttons.patients(table, fight, PARTY):
        about = telling.names_of(hurt)
        lines = [
            Line("First aid is needed", groups.listing(hurt), about=about),
            Pointer("Give it with", command="/treat"),
        ]
        if any(table.game.harm.failed_healers(seat.character) for seat in hurt):
            again = "Whoever has just failed can try again once a GM lets a round pass with"
            lines.append(Pointer(again, command="/time rounds:1"))
    title = f"The fight ends in round {fight.order.round}"
    story = Story(title, (*freed, *lines, *refilled), states=tuple(states))
    buttons = (*quick_buttons.first_aid_buttons(hurt), *aftermath.buttons(context, fight))
    return Reply(story, buttons=buttons)


def order(context: Context, page: int | None = None) -> Reply:
    """Show every turn of the round. The turn's buttons come too, if the fight is the one that is meant here."""
    table = context.table
    fight = involve.fight_to_look_at(context)
    lines = roster.lines(table, fight, states=True, folded=False)
    if not lines:
        lines = (Line("", "Nobody is in the fight."),)
    story = Story(prompts.whose_turn(table, fight), (*lines, *survey.lines(table, fight)))
    reply = Reply(story, source=ShowOrder(), page=page or 1)
    if fight == which_fight.meant(context):
        return replace(reply, buttons=prompts.buttons(table, fight))
    return reply


@handles(ShowOrder, jobs.look)
def _show_order(context: Context, press: ShowOrder) -> Reply:
    return order(context)
