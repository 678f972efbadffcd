"""Starting a fight, and who is in it."""

from collections.abc import Sequence

from bot.engine import involve, knowledge, naming, permissions, which_fight
from bot.engine.components import MOST_CHOICES
from bot.engine.context import Context
from bot.engine.fight_records import Fight
from bot.engine.records import FOES, PARTY, AnySeat
from bot.engine.reply import Reply
from bot.engine.story import Story
from bot.engine.table import Table
from bot.features.bestiary import entries
from bot.features.bestiary.entries import Member
from bot.features.common import access, groups, stage, telling
from bot.features.fights import holds, roster, turns
from bot.features.ground import laying, survey
from rules import Line, Refusal
from rules.basics import names
from rules.basics.audience import Audience
from rules.basics.errors import within
from rules.core.ground import Ground, Spot
from rules.core.model import SURRENDERED, Character
from rules.core.steps import Step
from rules.core.turn_order import SIDES, TurnOrder
from rules.dice.roller import SharedRoll
from rules.game import bonds
from rules.game.game import Game
from rules.wording import lines as wording
from rules.wording import phrases

_WHILE_ONE_GOES_ON = "Add to it with /fight join, or close it with /fight end."


async def start(
    context: Context,
    who: str | None,
    mode: str | None,
    encounter: str | None = None,
    places: str | None = None,
    distance: int | None = None,
) -> Reply:
    """Start a fight in the caller's channel, and begin its first turn. Only a GM may.

    It takes those who are named, or else everyone here, and the NPCs of any `encounter` from the bestiary.
    Its ground is the one that is given, or else the encounter's, if there is either.
    """
    permissions.require_gm(context, "start a fight")
    table, caller = context.table, context.caller
    if any(fight.channel == caller.channel for fight in table.fights):
        raise Refusal(f"A fight is going on already. {_WHILE_ONE_GOES_ON} Another can be started in a thread.")
    order = TurnOrder(mode=_mode_named(context.game, mode))
    landmarks = laying.read(places, distance)

    seats = _first_fighters(context, who, has_encounter=bool(encounter))
    notes: list[Line] = []
    spots: dict[int, Spot] = {}
    if encounter:
        bestiary = await entries.load(context)
        saved = entries.with_present_names(context, bestiary.find(encounter))
        landmarks = landmarks or saved.landmarks
        added, notes = _seat_encounter(context, saved.members)
        seats = seats + added
        for seat, spot in zip(added, entries.spots(saved.members, landmarks), strict=True):
            if spot:
                spots[seat.id] = spot
    _require_someone_able(context, seats)

    fight = Fight(
        id=caller.interaction,
        order=order,
        turn=caller.interaction,
        channel=caller.channel,
        parent=caller.parent,
        ground=Ground(landmarks=landmarks, spots=spots) if landmarks else None,
    )
    fight, rolls = enlist(context, fight, seats)
    order_and_ground = (*roster.lines(table, fight, states=False, folded=True), *survey.lines(table, fight))
    no_tracker = access.warning(context, "there will be no tracker, and nobody will be reminded")
    lines = (*notes, *survey.warning(context.game, landmarks), *no_tracker)
    # The tracker is about to show them, so they are kept only for the record.
    appendix = (*rolls, *order_and_ground)
    if no_tracker:
        lines, appendix = (*order_and_ground, *lines), tuple(rolls)
    # An entry's name may give the plot away, and Discord shows options with a command's first reply.
    audience = Audience.GMS if encounter else Audience.EVERYONE
    story = Story("The fight begins", lines, appendix=appendix)
    return turns.advance(context, fight, Reply(story, options_audience=audience))


def _mode_named(game: Game, text: str | None) -> str:
    """Give the mode of turn order that the text names, or with no text the game's usual one."""
    modes = (*game.turns.modes, SIDES)
    if not text:
        return modes[0]
    return names.find(text, modes, f"mode in {game.title}")


def _first_fighters(context: Context, who: str | None, *, has_encounter: bool) -> list[AnySeat]:
    """List those at the table who start in a fight. Unless named, only the party meets an encounter."""
    table = context.table
    if who:
        named = involve.several(
            context, who, fits=lambda seat: _is_free(table, seat), unfit="dead or in a fight"
        )
        involve.invite_listed(context, who, named)
        return stage.bring_here(context, named)
    here = _everyone_here(context, has_foes=has_encounter)
    if has_encounter:
        return [seat for seat in here if seat.side == PARTY]
    return here


def _seat_encounter(context: Context, members: Sequence[Member[Character]]) -> tuple[list[AnySeat], list[Line]]:
    """Add an encounter's NPCs to the table. Give their seats, and any notes on their gear."""
    seats = entries.bring_to_table(context, members, context.table.viewpoint)
    any_is_hidden = any(member.character.hidden for member in members)
    return seats, entries.gear_notes(context, members, secret=any_is_hidden)


def _require_someone_able(context: Context, seats: list[AnySeat]) -> None:
    if not seats and which_fight.known(context):
        raise Refusal(f"A fight is going on already, and everyone who can fight is in it. {_WHILE_ONE_GOES_ON}")
    if all(context.game.down(seat.character) for seat in seats):
        raise Refusal("Nobody there is able to fight. Add someone with /character create or /npc add.")


def _everyone_here(context: Context, *, has_foes: bool) -> list[AnySeat]:
    """List everyone who can fight.

    In a private thread, it is only those who are known to be there. If they make no fight, the GM is asked.
    """
    table = context.table
    able = [seat for seat in table.standing(list(table.seats)) if _is_free(table, seat)]
    if table.viewpoint is None or not able:
        return able

    members = table.scenes.by_channel[table.viewpoint].members
    there = []
    for seat in able:
        last_acted_here = table.place_of(seat) == table.viewpoint
        if last_acted_here or seat.owner in members:
            there.append(seat)
    players = [seat for seat in there if seat.owner]
    has_npcs = has_foes or len(players) < len(there)
    if players and has_npcs:
        involve.invite_listed(context, None, there)
        return there

    likeliest_first = sorted(able, key=lambda seat: (seat not in there, seat.owner is None))
    question = "Who is in this fight? Their players will be pinged, which brings them into this thread."
    chosen = involve.chosen(context, question, likeliest_first, most=MOST_CHOICES)
    context.invite_players_of(chosen)
    return chosen


def _is_free(table: Table, seat: AnySeat) -> bool:
    """Say whether a character is alive and in no fight."""
    return not (seat.character.state.dead or table.fight_joined_by(seat))


def enlist(
    context: Context, fight: Fight, seats: list[AnySeat], given: int | None = None
) -> tuple[Fight, list[Step]]:
    """Put these characters in the order, or in a new place in it, and give the fight and their rolls.

    A group's members go side by side. `given` is an initiative to take in place of a roll.
    """
    table, order = context.table, fight.order
    if order.mode == SIDES and given is not None:
        raise Refusal("A fight by sides has no initiative. Leave that option out.")
    steps: list[Step] = []
    for group in groups.gathered(seats):
        roll = SharedRoll(context.dice)
        for seat in group:
            _require_able_to_join(context, fight, seat)
            is_new_this_round = seat.id not in order.combatants and seat.id not in order.taken
            if is_new_this_round:
                table.put(seat, context.game.turns.between_fights(seat.character))
            order = order.leave(seat.id)
            if order.mode == SIDES:
                order = order.join_side(seat.id, _number_of_side(table, order, seat.side))
            else:
                initiative = context.game.turns.initiative(seat.character, order.mode, roll.for_next(), given)
                order = order.join(seat.id, initiative.turns, initiative.ties)
                steps += wording.steps(initiative.facts)
    return table.put_fight(laying.with_newcomers(table, fight.but(order=order))), steps


def put_at(context: Context, seats: list[AnySeat], at: str | None) -> None:
    """Put those who have just joined a fight at a place on its ground, if one is named. Only a GM may."""
    if at is None:
        return
    permissions.require_gm(context, "choose where someone comes into a fight")
    for seat in seats:
        fight = context.table.fight_joined_by(seat)
        context.table.stand(seat, laying.spot_named(fight.ground if fight else None, at))


def _require_able_to_join(context: Context, fight: Fight, seat: AnySeat) -> None:
    name = seat.character.name
    if seat.character.state.dead:
        raise Refusal(f"{name} is dead, and can't join a fight.")
    joined = context.table.fight_joined_by(seat)
    if joined and joined not in which_fight.known(context):
        raise Refusal(f"{name} can't join just now. Ask a GM.")
    if joined and joined.id != fight.id:
        raise Refusal(f"{name} is in another fight. Take them out of it first: /fight leave character:{name}")


def _number_of_side(table: Table, order: TurnOrder, side: str) -> int:
    """Give a side's place. The players go first, then the GM's side, then any others as they came."""
    numbers = {}
    for slot in order.slots:
        if seat := table.seat(slot.who):
            numbers[seat.side] = slot.place[0]
    numbers |= {PARTY: 0, FOES: 1}
    if side in numbers:
        return numbers[side]
    return max(numbers.values()) + 1


def join(
    context: Context,
    character: str | None,
    initiative: int | None,
    side: str | None = None,
    at: str | None = None,
) -> Reply:
    """Add characters to the fight. Given an initiative or a side, it also moves any who are in it already."""
    table = context.table
    fight = involve.current_fight(context)
    members = fight.order.combatants
    is_moving = initiative is not None or side is not None
    if initiative is not None:
        permissions.require_gm(context, "set an initiative")
        within("The initiative", initiative, -100, 100)

    movable = members if is_moving else []
    seats = _joiners(context, character, movable)
    present = [seat for seat in seats if seat.id in members]
    if present and not is_moving:
        advice = " A GM puts them somewhere with /fight ground." if at else ""
        raise Refusal(f"{present[0].character.name} is in the fight already.{advice}")
    if side is not None:
        side = naming.read_side(context, side)
        seats = [table.put(seat.on_side(side)) for seat in seats]

    fight, rolls = enlist(context, fight, _needing_a_place(fight, seats, initiative), initiative)
    put_at(context, seats, at)
    fight = involve.current_fight(context)

    if len(present) < len(seats):
        title = groups.sentence(seats, "join", "the fight")
    elif side is None:
        title = groups.sentence(seats, "move", "in the order")
    else:
        title = groups.sentence(seats, "change", "sides")
    reply = Reply(_story_of_joining(table, fight, title, seats, rolls))
    if fight.order.place:  # A turn is running.
        return reply
    return turns.advance(context, fight, reply)


def _joiners(context: Context, text: str | None, movable: list[int]) -> list[AnySeat]:
    """Bring here those whom the text names. A group gives those who are free, and the living of `movable`."""
    if text is None:
        return [involve.own(context, None)]
    table = context.table

    def fits(seat: AnySeat) -> bool:
        can_be_moved = seat.id in movable and not seat.character.state.dead
        return can_be_moved or _is_free(table, seat)

    seats = involve.several_own(context, text, fits, unfit="dead or in a fight already")
    involve.invite_listed(context, text, seats)
    return stage.bring_here(context, seats)


def _needing_a_place(fight: Fight, seats: list[AnySeat], initiative: int | None) -> list[AnySeat]:
    """List those who get a new place in the order. Changing sides moves a turn only where turns go by sides."""
    if initiative is not None or fight.order.mode == SIDES:
        return seats
    members = fight.order.combatants
    return [seat for seat in seats if seat.id not in members]


def _story_of_joining(table: Table, fight: Fight, title: str, seats: list[AnySeat], rolls: list[Step]) -> Story:
    """Show the new order. One character's rolls go above it, and those of several go in the appendix."""
    lines = (*roster.lines(table, fight, states=False, folded=True), *survey.lines(table, fight))
    concerned = telling.names_of(seats)
    if len(seats) == 1:
        return Story(title, (*rolls, *lines), about=concerned)
    return Story(title, lines, appendix=tuple(rolls), about=concerned)


def leave(context: Context, character: str | None) -> Reply:
    """Take characters whom the caller controls out of their fights. Refuse any who is in none."""
    table = context.table
    if not which_fight.known(context):
        involve.current_fight(context)  # It refuses, and says how to start one.
    if character is None:
        seats = [involve.own(context, None)]
    else:
        seats = involve.several_own(
            context, character, fits=table.fight_joined_by, unfit="out of the fight already", only_here=True
        )
    lines = []
    for seat in seats:
        fight = table.fight_joined_by(seat)
        if fight is None or fight not in which_fight.known(context):
            raise Refusal(f"{seat.character.name} isn't in the fight.")
        # It may be done from any thread, so that someone can come over to the fight that is played there.
        if not knowledge.can_see(context, fight.channel):
            involve.scene(context, fight.channel)
        freed = table.put(seat, bonds.out_of_any_hold(seat.character))
        lines += holds.lines_of_ending(seat.character, freed.character)
        table.withdraw(freed)
        table.note_place(seat, fight.channel)
    title = groups.sentence(seats, "leave", "the fight")
    return Reply(Story(title, (*lines, *_still_surrendered(seats)), about=telling.names_of(seats)))


def _still_surrendered(seats: list[AnySeat]) -> tuple[Line, ...]:
    """Tell those who had surrendered until the fight ends that its end won't free them now."""
    lines = []
    for seat in seats:
        name, effect = seat.character.name, seat.character.state.effects.get(SURRENDERED)
        if effect and effect.until == "fight" and not seat.character.npc:
            lines.append(Line(name, f"stays {SURRENDERED} {phrases.UNTIL_RELEASED}", about=(name,)))
    return tuple(lines)
