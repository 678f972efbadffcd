"""The /move command, and a turn's Move menu."""

from collections import defaultdict
from dataclasses import replace

from bot.engine import involve, jobs, naming, permissions, which_fight
from bot.engine.context import Context
from bot.engine.fight_records import Fight, LastAttack
from bot.engine.handlers import handles
from bot.engine.records import AnySeat
from bot.engine.reply import Reply
from bot.engine.story import Pointer, Story
from bot.features.common import groups, telling
from bot.features.fights import presses, prompts, turns
from bot.features.fights.buttons import WHOEVER_PRESSES, MoveTo, OfferMoves
from bot.features.ground import destinations
from bot.features.ground.destinations import Goal
from bot.features.ground.journeys import Journeys
from rules import Line, Refusal, Result
from rules.basics import names
from rules.basics.choices import Choice
from rules.basics.errors import Remedy, within
from rules.core.ground import FURTHEST, Ground, Spot
from rules.core.model import Character
from rules.core.steps import about
from rules.facts.events import Moved
from rules.game import travel
from rules.game.travel import Destination
from rules.sheets import ground_text


def move(context: Context, to: str, metres: int | None, character: str | None) -> Reply:
    """Move a character or a group towards a place, a fighter, a dropped weapon or a spot."""
    if metres is not None:
        within("The metres", metres, 1, FURTHEST)
    table = context.table
    if character and naming.is_several(context, character):
        named = involve.several_own(
            context, character, table.fight_joined_by, "out of the fight", only_here=True
        )
        named = naming.narrowed_to_the_fight(context, character, named)
        if naming.has_only_groups(context, character):  # Someone who is named and can't go is told of.
            named = table.standing([seat.id for seat in named]) or named
    else:
        named = [involve.doer(context, character)]
    fight = _fight_with_ground(context, named)
    movers = [involve.numbered(context, seat.id) for seat in named]
    return _move(context, movers, _goal_named(context, fight, movers[0], to), metres)


def _fight_with_ground(context: Context, movers: list[AnySeat]) -> Fight:
    """Involve the one fight that they are all in."""
    fight = context.table.fight_joined_by(movers[0])
    if fight is None or fight not in which_fight.known(context):
        raise Refusal(
            f"{movers[0].character.name} isn't in a fight, so there is no ground to move on. See /fight join."
        )
    if any(seat.id not in fight.order.combatants for seat in movers):
        raise Refusal("They aren't all in one fight.")
    if fight.ground is None:
        raise Refusal("The fight has no ground, so everyone is within reach.", Remedy.LAY_GROUND)
    return involve.fight(context, fight)


def _goal_named(context: Context, fight: Fight, mover: AnySeat, text: str) -> Goal:
    """Find where the text means. A group's name means the nearest of them who is standing."""
    goals = destinations.listed(context.table, fight)
    all_names = [goal.to.name for goal in goals]
    if not names.exact(text, all_names):
        if spot := ground_text.spot(text):
            return Goal("", Destination(f"the spot at {spot}", spot))
        if naming.is_several(context, text):
            return _nearest_of_a_group(context, goals, mover, text)
    name = names.find(text, dict.fromkeys(all_names), "place or fighter")
    alike = [goal for goal in goals if names.exact(name, [goal.to.name])]
    if len({goal.to.spot for goal in alike}) == 1:
        return alike[0]
    offers = [Choice(goal.key, goal.label(_spot_of(mover), _kind_and_name(goal))) for goal in alike]
    (key,) = context.ask(f"Which {name}?", offers)
    return next(goal for goal in alike if goal.key == key)


def _kind_and_name(goal: Goal) -> str:
    return f"{goal.to.name}, who is fighting" if goal.seat else goal.to.name


def _nearest_of_a_group(context: Context, goals: list[Goal], mover: AnySeat, text: str) -> Goal:
    by_number = {goal.seat.id: goal for goal in goals if goal.seat and goal.seat.id != mover.id}
    standing = {seat.id for seat in context.table.standing(list(by_number))}
    seats = involve.several(
        context, text, lambda seat: seat.id in standing, "down or elsewhere", only_here=True
    )
    found = [by_number[seat.id] for seat in seats if seat.id in by_number]
    if not found:
        raise Refusal("None of those is in this fight.")
    return min(found, key=lambda goal: _spot_of(mover).metres_to(goal.to.spot))


def _spot_of(seat: AnySeat) -> Spot:
    position = seat.character.position
    if position is None:
        raise Refusal(f"{seat.character.name} isn't on the ground.", Remedy.LAY_GROUND)
    return position.spot


def _move(context: Context, movers: list[AnySeat], goal: Goal, metres: float | None) -> Reply:
    if len(movers) == 1:
        (mover,) = movers
        result = travel.go(context.game, mover.character, goal.to, metres)
        context.table.put_moved(mover, result.character)
        story, results = telling.told(result), [result]
    else:
        story, results = _move_together(context, movers, goal, metres)
    if goal.seat:
        story = replace(story, about=tuple(dict.fromkeys([*story.about, goal.seat.character.name])))
    movers = [context.table.note_place(seat, context.caller.channel) for seat in movers]
    return turns.reply_to_move(context, movers, story, has_acted=any(map(travel.took_an_action, results)))


def _move_together(
    context: Context, movers: list[AnySeat], goal: Goal, metres: float | None
) -> tuple[Story, list[Result[Character]]]:
    """Move all who can. Refuse if none can."""
    news, to = turns.bring_forward(context, movers), goal.to
    to_go = [involve.numbered(context, seat.id) for seat in movers if _spot_of(seat) != to.spot]
    if not to_go:
        raise Refusal("They are all there already.")
    paces = _paces(context, to_go)
    results, refusals, others, moved = [], [], [], []
    journeys = Journeys()
    for seat in to_go:
        try:
            result = travel.go(context.game, seat.character, to, metres, paces.get(seat.id))
        except Refusal as refusal:
            refusals.append(refusal)
            others.append(about(seat.character, seat.character.name, f"stays. {refusal}", cover="stays"))
            continue
        results.append(result)
        context.table.put_moved(seat, result.character)
        event = result.events[0]
        if isinstance(event, Moved):
            journeys.add(seat, event, goal.seat)
            moved.append(seat)
        else:
            others.append(Line("", result.headline, about=(seat.character.name,)))
    if not results:
        raise refusals[0]

    lines = journeys.lines()
    if len(lines) == 1:
        title = lines.pop().sentence
    elif moved:
        title = groups.sentence(moved, "move", f"{'to' if journeys.have_all_arrived else 'towards'} {to.name}")
    else:
        title = groups.sentence(to_go, "fail", f"to move towards {to.name}")
    return Story(title, (*news, *lines, *others), about=telling.names_of(movers)), results


def _paces(context: Context, movers: list[AnySeat]) -> dict[int, float]:
    """Those who start together keep to the slowest's pace, unless that is half the fastest's or less."""
    by_spot: dict[Spot, dict[int, float]] = defaultdict(dict)
    for seat in movers:
        by_spot[_spot_of(seat)][seat.id] = context.game.movement.furthest(seat.character)
    paces: dict[int, float] = {}
    for strides in by_spot.values():
        keeping_up = [stride for stride in strides.values() if 2 * stride > max(strides.values())]
        paces |= dict.fromkeys(strides, min(keeping_up, default=0))
    return paces


@handles(OfferMoves, jobs.look)
def _offer(context: Context, press: OfferMoves) -> Reply:
    fight = presses.require_turn(context, press.turn)
    theirs = presses.require_own_holders(context, fight)
    menu = prompts.move_menu(context.table, fight, theirs)
    if menu is None:
        with prompts.redirecting(context, fight):
            travel.furthest(context.game, theirs[0].character)  # It refuses one who can't move, and says why.
        raise prompts.redirection(context, fight, "There is nowhere to go, so the button did nothing.")
    return Reply(Story(groups.sentence(theirs, "move", "to…")), private=True, menus=(menu,))


@handles(MoveTo, jobs.play)
def _move_by_menu(context: Context, press: MoveTo) -> Reply:
    fight = presses.require_turn(context, press.turn)
    theirs = presses.require_own_holders(context, fight)
    wanted = {press.to, *press.chosen}
    with prompts.redirecting(context, fight):
        goals = [goal for goal in destinations.listed(context.table, fight) if goal.key in wanted]
        if fight.ground is None or not goals:
            raise Refusal("That is no longer there, so nobody moved.")
        movers = [seat for seat in theirs if seat.id == press.who] or _who_moves(context, fight, theirs)
        _require_unmoved_since(fight.ground, movers, press.moves)
        (goal,) = goals
        if press.means is not None and goal.seat:
            intended = LastAttack(target=goal.seat.id, closing_with=press.means)
            context.table.put_fight(fight.but(last_attacks=fight.last_attacks | {press.who: intended}))
        reply = _move(context, movers, goal, None)
    if press.who != WHOEVER_PRESSES:  # It came from a panel, which has closed as if its deed were done.
        has_moved = context.table.seats[press.who].character.position != movers[0].character.position
        return _with_the_deed_still_to_do(reply, has_moved=has_moved, is_an_attack=press.means is not None)
    return reply


def _with_the_deed_still_to_do(reply: Reply, *, has_moved: bool, is_an_attack: bool) -> Reply:
    still_to_do = "The attack is still to be made." if is_an_attack else "Nothing has been used yet."
    done = "That was only the move." if has_moved else "They haven't moved yet."
    lines = (*reply.story.lines, Pointer(f"{done} {still_to_do}"))
    return replace(reply, story=replace(reply.story, lines=lines))


def _require_unmoved_since(ground: Ground, movers: list[AnySeat], moves: int) -> None:
    for seat in movers:
        if ground.last_moves.get(seat.id, 0) > moves:
            raise Refusal(f"{seat.character.name} has moved since that was offered, so it did nothing.")


def _who_moves(context: Context, fight: Fight, theirs: list[AnySeat]) -> list[AnySeat]:
    """Give whom a menu's choice is for. Where the caller has several, or a group, they are asked."""
    own = [seat for seat in theirs if seat.owner is None or permissions.plays(context, seat)] or theirs
    together = prompts.acting_together(context.table, fight) if context.is_gm else []
    everyone = list({seat.id: seat for seat in (*own, *together)}.values())
    if len(everyone) == 1:
        return everyone
    parties = [everyone, *groups.gathered(everyone), *([seat] for seat in own)]
    by_label = {groups.listing(party): party for party in parties}
    offers = [Choice(str(place), label) for place, label in enumerate(by_label)]
    (place,) = context.ask("Who moves?", offers)
    return list(by_label.values())[int(place)]
