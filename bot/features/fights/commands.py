"""The /fight commands."""

from dataclasses import replace

from bot.engine.context import Context
from bot.engine.handlers import looks, plays
from bot.engine.records import AnySeat, Fight
from bot.engine.reply import Reply
from bot.engine.story import Story
from bot.engine.table import Table
from bot.features import access, telling
from bot.features.fights import prompts, turns
from bot.features.fights.buttons import EndFight, EndTurn, NextTurn, ShowOrder
from rules import Line, Refusal
from rules.core import names
from rules.core.errors import within
from rules.core.results import Step, about
from rules.core.turns import SIDES, Slot, TurnOrder


def start(context: Context, who: str | None, mode: str | None) -> Reply:
    context.require_gm("start a fight")
    table, game = context.table, context.game
    if context.fight:
        raise Refusal("A fight is going on already. Add to it with /fight join, or close it with /fight end.")
    modes = (*game.modes, SIDES)
    order = TurnOrder(mode=names.find(mode, modes, f"mode in {game.title}") if mode else modes[0])
    seats = table.find_all(who) if who else table.standing(list(table.seats))
    if all(seat.character.down for seat in seats):
        raise Refusal("Nobody there is able to fight. Add someone with /character create or /npc add.")

    rolls: list[Step] = []
    for seat in seats:
        order, steps = _enlist(context, order, seat, None)
        rolls += steps
    _settle_everyone(table)
    caller = context.caller
    fight = table.put_fight(
        Fight(order=order, turn=caller.interaction, channel=caller.channel, parent=caller.parent)
    )
    lines = _roster(table, fight, states=False)
    if table.setup.remind:
        lines += access.warning(context, "nobody will be reminded")
    return turns.advance(context, fight, Story("The fight begins", lines, appendix=tuple(rolls)))


def _enlist(
    context: Context, order: TurnOrder, seat: AnySeat, given: int | None
) -> tuple[TurnOrder, tuple[Step, ...]]:
    if seat.character.state.dead:
        raise Refusal(f"{seat.character.name} is dead, and can't join a fight.")
    if order.mode == SIDES:
        if given is not None:
            raise Refusal("A fight by sides has no initiative. Leave that option out.")
        return order.join_side(seat.id, npc=seat.owner is None), ()
    initiative = context.game.initiative(seat.character, order.mode, context.dice, given)
    return order.join(seat.id, initiative.turns, initiative.ties), initiative.steps


def _settle_everyone(table: Table) -> None:
    for seat in table.seats.values():
        table.put(seat, table.game.between_fights(seat.character))


def join(context: Context, character: str | None, initiative: int | None) -> Reply:
    table, fight, seat = context.table, context.require_fight(), context.actor(character)
    name = seat.character.name
    if initiative is not None:
        context.require_gm("set an initiative")
        within("The initiative", initiative, -100, 100)
    elif seat.id in fight.order.combatants:
        raise Refusal(f"{name} is in the fight already.")
    deed = "moves in the order" if seat.id in fight.order.combatants else "joins the fight"
    order, steps = _enlist(context, fight.order.leave(seat.id), seat, initiative)
    fight = table.put_fight(fight.but(order=order))
    story = Story(f"{name} {deed}", (*steps, *_roster(table, fight, states=False)), about=(name,))
    return Reply(story) if order.place else turns.advance(context, fight, story)


def leave(context: Context, character: str | None) -> Reply:
    fight, seat = context.require_fight(), context.actor(character)
    name = seat.character.name
    if seat.id not in fight.order.combatants:
        raise Refusal(f"{name} isn't in the fight.")
    withdraw(context.table, seat)
    return Reply(Story(f"{name} leaves the fight", about=(name,)))


def withdraw(table: Table, seat: AnySeat) -> None:
    if fight := table.fight_of(seat):
        table.put_fight(fight.but(order=fight.order.leave(seat.id)))


def next_turn(context: Context, character: str | None) -> Reply:
    """End the turn: a player's own, or for a GM everyone's who holds it."""
    fight = context.require_fight()
    if character:
        return _end_own_turns(context, fight, [context.actor(character)])
    if context.is_gm:
        return turns.end_turns(context, fight, list(fight.order.up))
    return _end_own_turns(context, fight, context.table.owned_by(context.caller.user))


@plays(EndTurn)
def _end_turn(context: Context, press: EndTurn) -> Reply:
    fight = turns.require_turn(context, press.turn)
    seats = [seat for seat in context.table.seats.values() if context.controls(seat)]
    if press.who is not None:
        seats = [seat for seat in seats if seat.id == press.who]
    elif fight.order.mode == SIDES:
        # A GM's press ends only the GM's own turns: skipping players takes the command.
        seats = [seat for seat in seats if seat.owner in {None, context.caller.user}]
    return _end_own_turns(context, fight, seats)


@plays(NextTurn)
def _next_turn(context: Context, press: NextTurn) -> Reply:
    fight = turns.require_turn(context, press.turn)
    if not prompts.move(context.table, fight).following:
        raise Refusal(
            f"Things have changed since, so the button did nothing. {prompts.whose_turn(context.table, fight)}."
        )
    return _end_own_turns(context, fight, [])


def _end_own_turns(context: Context, fight: Fight, seats: list[AnySeat]) -> Reply:
    table = context.table
    if holding := [seat.id for seat in seats if seat.id in fight.order.holding]:
        return turns.end_turns(context, fight, holding)
    in_it = any(seat.id in fight.order.combatants for seat in table.owned_by(context.caller.user))
    if (in_it or context.is_gm) and prompts.move(table, fight).following:  # Nobody can use this turn.
        return turns.advance(context, fight, None)
    raise Refusal(
        f"That turn isn't yours to end. {prompts.whose_turn(table, fight)}. A GM can skip it with /fight next."
    )


def end(context: Context) -> Reply:
    context.require_gm("end a fight")
    return _end(context, context.require_fight())


@plays(EndFight)
def _end_fight(context: Context, press: EndFight) -> Reply:
    context.require_gm("end a fight")
    return _end(context, turns.require_turn(context, press.turn))


def _end(context: Context, fight: Fight) -> Reply:
    table = context.table
    table.drop_fight(fight)
    _settle_everyone(table)
    fighters = [table.seats[who] for who in fight.order.combatants if who in table.seats]
    states = tuple(telling.state(table.game, seat.character) for seat in fighters)
    return Reply(Story(f"The fight ends in round {fight.order.round}", states=states))


def order(context: Context, page: int | None = None) -> Reply:
    table, fight = context.table, context.require_fight()
    roster = _roster(table, fight, states=True) or (Line("", "Nobody is in the fight."),)
    story = Story(prompts.whose_turn(table, fight), roster)
    return Reply(story, buttons=prompts.buttons(table, fight), source=ShowOrder(), page=page or 1)


@looks(ShowOrder)
def _show_order(context: Context, press: ShowOrder) -> Reply:
    return order(context)


def _roster(table: Table, fight: Fight, *, states: bool) -> tuple[Line, ...]:
    lines = []
    signs = dict.fromkeys(fight.order.waiting, "▫️")
    holding = [seat.id for seat in table.to_act(fight)]
    signs |= {slot: "▶️" for slot in fight.order.running if slot.who in holding}
    for slot in fight.order.slots:
        if seat := table.seats.get(slot.who):
            label, when = f"{signs.get(slot, '☑️')} {seat.character.name}", _when(slot)
            if states:
                state = telling.state(table.game, seat.character)
                lines.append(replace(state, label=label, text=f"{when} · {state.text}"))
            else:
                lines.append(about(seat.character, label, when, "hidden"))
    return tuple(lines)


def _when(slot: Slot) -> str:
    if slot.initiative is not None:
        return f"at {slot.initiative}"
    return "GM's side" if slot.place[0] else "players' side"
