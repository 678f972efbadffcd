"""The /fight commands."""

from dataclasses import replace

from bot.engine.context import Context
from bot.engine.records import Combat
from bot.engine.reply import Reply, Story
from bot.engine.table import AnySeat
from bot.features.fights import turns
from rules import Line, Refusal
from rules.core import names
from rules.core.errors import within
from rules.core.results import Step, about
from rules.core.turns import SIDES, Fight, Slot


def start(context: Context, who: str | None, mode: str | None) -> Reply:
    context.require_gm("start a fight")
    table = context.table
    if table.combat:
        raise Refusal("A fight is going on already. Add to it with /fight join, or close it with /fight end.")
    modes = (*context.game.modes, SIDES)
    fight = Fight(mode=names.find(mode, modes, f"mode in {context.game.title}") if mode else modes[0])
    seats = table.find_all(who) if who else [seat for seat in table.seats.values() if not seat.character.down]
    if all(seat.character.down for seat in seats):
        raise Refusal("Nobody there is able to fight. Add someone with /character create or /npc add.")

    rolls: list[Step] = []
    for seat in seats:
        fight, steps = _enlist(context, fight, seat, None)
        rolls += steps
    _settle_everyone(context)
    table.combat = Combat(fight=fight, turn=context.caller.interaction, channel=context.caller.channel)
    return turns.advance(
        context, Story("The fight begins", _roster(context, states=False), appendix=tuple(rolls))
    )


def _enlist(context: Context, fight: Fight, seat: AnySeat, given: int | None) -> tuple[Fight, tuple[Step, ...]]:
    if seat.character.state.dead:
        raise Refusal(f"{seat.character.name} is dead, and can't join a fight.")
    if fight.mode == SIDES:
        if given is not None:
            raise Refusal("A fight by sides has no initiative. Leave that option out.")
        return fight.join_side(seat.id, npc=seat.owner is None), ()
    initiative = context.game.initiative(seat.character, fight.mode, context.dice, given)
    return fight.join(seat.id, initiative.turns, initiative.ties), initiative.steps


def _settle_everyone(context: Context) -> None:
    for seat in context.table.seats.values():
        context.table.put(seat, context.game.between_fights(seat.character))


def join(context: Context, character: str | None, initiative: int | None) -> Reply:
    combat, seat = turns.require_combat(context), context.actor(character)
    if initiative is not None:
        context.require_gm("set an initiative")
        within("The initiative", initiative, -100, 100)
    elif seat.id in combat.fight.combatants:
        raise Refusal(f"{seat.character.name} is in the fight already.")
    # A GM's initiative moves someone who is in the fight, without taking away a turn that they hold.
    others = combat.fight.leave(seat.id).but(up=combat.fight.up)
    fight, steps = _enlist(context, others, seat, initiative)
    context.table.combat = combat.but(fight=fight)
    story = Story(f"{seat.character.name} joins the fight", (*steps, *_roster(context, states=False)))
    return Reply(story) if context.table.to_act() or fight.up else turns.advance(context, story)


def leave(context: Context, character: str | None) -> Reply:
    combat, seat = turns.require_combat(context), context.actor(character)
    if seat.id not in combat.fight.combatants:
        raise Refusal(f"{seat.character.name} isn't in the fight.")
    context.table.combat = combat.but(fight=combat.fight.leave(seat.id))
    return after_leaving(
        context, Story(f"{seat.character.name} leaves the fight"), held_turn=seat.id in combat.fight.up
    )


def after_leaving(context: Context, story: Story, *, held_turn: bool) -> Reply:
    if held_turn and not context.table.to_act() and turns.able(context):
        return turns.advance(context, story)
    return Reply(story)


def next_turn(context: Context, character: str | None) -> Reply:
    """End the turn: a player's own, or for a GM everyone's who holds it."""
    fight = turns.require_combat(context).fight
    if character is None and context.is_gm:
        return _end_turns(context, list(fight.up))
    seats = [context.actor(character)] if character else context.table.owned_by(context.caller.user)
    return _end_own_turns(context, seats)


def end_turn_pressed(context: Context, turn: int) -> Reply:
    turns.require_turn(context, turn)
    fight = turns.require_combat(context).fight
    if context.is_gm and fight.mode != SIDES:
        return _end_turns(context, list(fight.up))
    # By sides, a GM's press ends only the GM's own turns: skipping players takes the command.
    owners = {context.caller.user, None} if context.is_gm else {context.caller.user}
    return _end_own_turns(context, [seat for seat in context.table.seats.values() if seat.owner in owners])


def _end_own_turns(context: Context, seats: list[AnySeat]) -> Reply:
    up = turns.require_combat(context).fight.up
    if holding := [seat.id for seat in seats if seat.id in up]:
        return _end_turns(context, holding)
    raise Refusal(
        f"That turn isn't yours to end. {turns.whose_turn(context)}. A GM can skip it with /fight next."
    )


def _end_turns(context: Context, who: list[int]) -> Reply:
    combat = turns.require_combat(context)
    context.table.combat = combat.but(fight=combat.fight.end_turn(who))
    if not context.table.to_act():
        return turns.advance(context)
    done = names.listing((context.seat(number).character.name for number in who), most=3)
    return turns.announce(context, None, Line("Done", done), ping=False)


def end(context: Context) -> Reply:
    context.require_gm("end a fight")
    fight, seats = turns.require_combat(context).fight, context.table.seats
    context.table.combat = None
    _settle_everyone(context)
    states = tuple(context.state(context.seat(who).character) for who in fight.combatants if who in seats)
    return Reply(Story(f"The fight ends in round {fight.round}", states=states))


def order(context: Context, page: int | None = None) -> Reply:
    story = Story(
        turns.whose_turn(context), _roster(context, states=True) or (Line("", "Nobody is in the fight."),)
    )
    return Reply(story, buttons=turns.buttons(context, attack=True), source="order", page=page or 1)


def _roster(context: Context, *, states: bool) -> tuple[Line, ...]:
    fight, seats = turns.require_combat(context).fight, context.table.seats

    def line(slot: Slot) -> Line:
        character = seats[slot.who].character
        holding = slot.place == fight.place and slot.who in fight.up and not character.down
        sign = "▶️" if holding else "☑️" if slot.place <= fight.place else "▫️"
        when = (
            ("GM's side" if slot.place[0] else "players' side")
            if slot.initiative is None
            else f"at {slot.initiative}"
        )
        label, state = f"{sign} {character.name}", context.state(character)
        if states:
            return replace(state, label=label, text=f"{when} · {state.text}")
        return about(character, label, when, "hidden")

    return tuple(line(slot) for slot in fight.slots if slot.who in seats)
