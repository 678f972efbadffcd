"""Starting a fight, and who is in it."""

from bot.engine import involve, knowledge, naming, permissions, which_fight
from bot.engine.components import MOST_CHOICES
from bot.engine.context import Context
from bot.engine.records import FOES, PARTY, AnySeat, Fight
from bot.engine.reply import Reply
from bot.engine.story import Story
from bot.engine.table import Table
from bot.features.bestiary import entries
from bot.features.common import access, groups, stage, telling
from bot.features.fights import roster, turns
from rules import Line, Refusal
from rules.basics import names
from rules.basics.audience import Audience
from rules.basics.errors import within
from rules.core.steps import Step
from rules.core.turn_order import SIDES, TurnOrder
from rules.dice.roller import SharedRoll
from rules.wording import lines


async def start(context: Context, who: str | None, mode: str | None, encounter: str | None = None) -> Reply:
    permissions.require_gm(context, "start a fight")
    table, game, caller = context.table, context.game, context.caller
    going_on = "Add to it with /fight join, or close it with /fight end."
    if any(fight.channel == caller.channel for fight in table.fights):
        raise Refusal(f"A fight is going on already. {going_on} Another can be started in a thread.")
    modes = (*game.turns.modes, SIDES)
    order = TurnOrder(mode=names.find(mode, modes, f"mode in {game.title}") if mode else modes[0])
    if who:
        seats = involve.several(context, who, lambda seat: _is_free(table, seat), "dead or in a fight")
        seats = stage.bring_here(context, seats)
    else:
        seats = _everyone_here(context, has_foes=bool(encounter))
    notes: list[Line] = []
    if encounter:
        members = (await entries.load(context)).find(encounter).members
        seats = [seat for seat in seats if who or seat.side == PARTY] + entries.seat(
            context, members, table.viewpoint
        )
        notes = entries.gear_notes(context, members, secret=any(member.character.hidden for member in members))
    if not seats and which_fight.known(context):
        raise Refusal(f"A fight is going on already, and everyone who can fight is in it. {going_on}")
    if all(context.game.down(seat.character) for seat in seats):
        raise Refusal("Nobody there is able to fight. Add someone with /character create or /npc add.")
    fight = Fight(
        id=caller.interaction,
        order=order,
        turn=caller.interaction,
        channel=caller.channel,
        parent=caller.parent,
    )
    fight, rolls = enlist(context, fight, seats)
    lines = (*roster.lines(table, fight, states=False, folded=True), *notes)
    lines += access.warning(context, "there will be no tracker, and nobody will be reminded")
    # An entry's name may give the plot away, and Discord shows options with a command's first reply.
    audience = Audience.GMS if encounter else Audience.EVERYONE
    story = Story("The fight begins", lines, appendix=tuple(rolls))
    return turns.advance(context, fight, Reply(story, options_audience=audience))


def _everyone_here(context: Context, *, has_foes: bool) -> list[AnySeat]:
    """Everyone who can fight. In a private thread, only those who are known to be there."""
    table = context.table
    able = [seat for seat in table.standing(list(table.seats)) if _is_free(table, seat)]
    if table.viewpoint is None or not able:
        return able
    members = table.scenes.by_channel[table.viewpoint].members
    there = [seat for seat in able if table.place_of(seat) == table.viewpoint or seat.owner in members]
    players = [seat for seat in there if seat.owner]
    if players and (has_foes or len(players) < len(there)):
        return there
    likeliest_first = sorted(able, key=lambda seat: (seat not in there, seat.owner is None))
    question = "Who is in this fight? Their players will be pinged, which brings them into this thread."
    return involve.chosen(context, question, likeliest_first, most=MOST_CHOICES)


def _is_free(table: Table, seat: AnySeat) -> bool:
    return not (seat.character.state.dead or table.fight_joined_by(seat))


def enlist(
    context: Context, fight: Fight, seats: list[AnySeat], given: int | None = None
) -> tuple[Fight, list[Step]]:
    """Put these characters in the order, or in a new place in it. A group's members go side by side."""
    table, order = context.table, fight.order
    if order.mode == SIDES and given is not None:
        raise Refusal("A fight by sides has no initiative. Leave that option out.")
    steps: list[Step] = []
    for group in groups.gathered(seats):
        roll = SharedRoll(context.dice)
        for seat in group:
            _require_able_to_join(table, fight, seat)
            if seat.id not in order.combatants and seat.id not in order.taken:
                table.put(seat, context.game.turns.between_fights(seat.character))
            order = order.leave(seat.id)
            if order.mode == SIDES:
                order = order.join_side(seat.id, _number_of_side(table, order, seat.side))
            else:
                initiative = context.game.turns.initiative(seat.character, order.mode, roll.for_next(), given)
                order = order.join(seat.id, initiative.turns, initiative.ties)
                steps += lines.steps(initiative.facts)
    return table.put_fight(fight.but(order=order)), steps


def _require_able_to_join(table: Table, fight: Fight, seat: AnySeat) -> None:
    name = seat.character.name
    if seat.character.state.dead:
        raise Refusal(f"{name} is dead, and can't join a fight.")
    if (other := table.fight_joined_by(seat)) and other.id != fight.id:
        raise Refusal(f"{name} is in another fight. Take them out of it first: /fight leave character:{name}")


def _number_of_side(table: Table, order: TurnOrder, side: str) -> int:
    """The players go first, then the GM's side, then any others in the order that they came."""
    numbers = {seat.side: slot.place[0] for slot in order.slots if (seat := table.seat(slot.who))}
    numbers |= {PARTY: 0, FOES: 1}
    return numbers.get(side, max(numbers.values()) + 1)


def join(context: Context, character: str | None, initiative: int | None, side: str | None = None) -> Reply:
    table, fight = context.table, involve.current_fight(context)
    members = fight.order.combatants
    moving = initiative is not None or side is not None
    if initiative is not None:
        permissions.require_gm(context, "set an initiative")
        within("The initiative", initiative, -100, 100)

    def fits(seat: AnySeat) -> bool:
        return _is_free(table, seat) or (moving and seat.id in members and not seat.character.state.dead)

    if character is None:
        seats = [involve.own(context, None)]
    else:
        seats = involve.several_own(context, character, fits, "dead or in a fight already")
        seats = stage.bring_here(context, seats)
    present = [seat for seat in seats if seat.id in members]
    if present and not moving:
        raise Refusal(f"{present[0].character.name} is in the fight already.")
    if side is not None:
        side = naming.read_side(context, side)
        seats = [table.put(seat.on_side(side)) for seat in seats]
    # Changing sides moves a turn only where turns go by sides.
    placed = [
        seat for seat in seats if seat.id not in members or initiative is not None or fight.order.mode == SIDES
    ]
    fight, rolls = enlist(context, fight, placed, initiative)
    if len(present) < len(seats):
        title = groups.do(seats, "join", "the fight")
    else:
        title = (
            groups.do(seats, "move", "in the order") if side is None else groups.do(seats, "change", "sides")
        )
    lines = roster.lines(table, fight, states=False, folded=True)
    concerned = telling.names_of(seats)
    if len(seats) == 1:
        reply = Reply(Story(title, (*rolls, *lines), about=concerned))
    else:
        reply = Reply(Story(title, lines, appendix=tuple(rolls), about=concerned))
    return reply if fight.order.place else turns.advance(context, fight, reply)


def leave(context: Context, character: str | None) -> Reply:
    table = context.table
    if not which_fight.known(context):
        involve.current_fight(context)
    if character is None:
        seats = [involve.own(context, None)]
    else:
        seats = involve.several_own(
            context, character, table.fight_joined_by, "out of the fight already", only_here=True
        )
    for seat in seats:
        fight = table.fight_joined_by(seat)
        if fight is None or fight not in which_fight.known(context):
            raise Refusal(f"{seat.character.name} isn't in the fight.")
        # It may be done from any thread, so that someone can come over to the fight that is played there.
        if not knowledge.can_see(context, fight.channel):
            involve.scene(context, fight.channel)
        table.withdraw(seat)
        table.note_place(seat, fight.channel)
    return Reply(Story(groups.do(seats, "leave", "the fight"), about=telling.names_of(seats)))
