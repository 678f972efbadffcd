"""Aiming at an area on a fight's ground: whom it catches, and whom a miss lands on."""

from collections.abc import Callable
from dataclasses import replace

from bot.engine import involve, lookup, naming
from bot.engine.context import Context
from bot.engine.records import AnySeat
from bot.engine.story import Story
from bot.engine.table import Table
from bot.features.common import groups, telling
from rules import Line, Refusal, Result
from rules.basics import names
from rules.basics.choices import Choice
from rules.core.ground import Spot
from rules.core.model import Character
from rules.core.steps import Mark, worst
from rules.game import reaching
from rules.play import scatter
from rules.play.blasts import NOBODY, Crowd
from rules.wording import lines as wording


def living_beside(table: Table, actor: AnySeat) -> list[AnySeat]:
    """List the living in an actor's fight, themselves included."""
    fight = table.fight_joined_by(actor)
    return [seat for seat in table.fighters(fight) if not seat.character.state.dead] if fight else []


def living_at(table: Table, actor: AnySeat, spot: Spot) -> list[AnySeat]:
    """List those of them who are at a spot."""
    found = []
    for seat in living_beside(table, actor):
        if seat.character.position and seat.character.position.spot == spot:
            found.append(seat)
    return found


def at_place_named(context: Context, text: str) -> list[AnySeat] | None:
    """List the living at the place that a `target` names, or give None if it names no place.

    A character's name wins over a place's.
    """
    place = naming.place_on_the_ground(context, text)
    if place is None or lookup.named(context, text):
        return None
    everyone = context.table.seats.values()
    there = [seat for seat in everyone if seat.character.position == place and not seat.character.state.dead]
    if not there:
        raise Refusal(f"Nobody is at {place}.")
    return there


def caught(table: Table, actor: AnySeat, targets: list[AnySeat]) -> list[AnySeat]:
    """List everyone where the targets stand, the targets first. With no ground, it is only the targets."""
    spots = []
    for seat in targets:
        if reaching.metres_between(actor.character, seat.character) is None or seat.character.position is None:
            return targets
        spots.append(seat.character.position.spot)
    if len(set(spots)) > 1:
        raise Refusal(f"{groups.listing(targets)} aren't all in one place. Aim at a place, or at one of them.")
    aimed_at = {seat.id for seat in targets}
    return [*targets, *(seat for seat in living_at(table, actor, spots[0]) if seat.id not in aimed_at)]


def friends_among(actor: AnySeat, seats: list[AnySeat]) -> list[AnySeat]:
    """List those who are on the actor's side."""
    return [seat for seat in seats if seat.side == actor.side]


def crowd_round(context: Context, actor: AnySeat) -> Crowd:
    """Give whom else an attack of theirs might catch, as each now is."""
    if actor.character.position is None:
        return NOBODY
    friends, others = [], []
    for seat in living_beside(context.table, actor):
        if seat.id == actor.id or _is_spared(context, seat):
            continue
        if seat.side == actor.side:
            friends.append(seat.character)
        else:
            others.append(seat.character)
    return Crowd(friends, others)


def holding_back(seats: list[AnySeat]) -> list[Line]:
    """Say who of a volley can't use their weapon for fear of catching a friend, if any can't."""
    if not seats:
        return []
    text = f"{groups.listing(seats)} can't fire on an area where a friend stands"
    return [Line("", text, about=telling.names_of(seats), mark=Mark.WARNING)]


def confirm(context: Context, actor: AnySeat, seats: list[AnySeat], means: str) -> None:
    """Show who would be caught before anything is rolled, if the ground has put any friend among them."""
    friends = friends_among(actor, seats)
    if not (friends and actor.character.position):
        return
    question = f"{means} would catch friends: {names.listing(telling.names_of(friends))}."
    if others := [seat for seat in seats if seat not in friends]:
        question += f" It would also catch {groups.listing(others)}."
    if context.ask_by_buttons(question, [Choice("yes", "Go ahead"), Choice("no", "Hold off")]) == "no":
        raise Refusal("Nothing was rolled.")


def with_the_miss_landed(
    context: Context,
    actor: AnySeat,
    aimed_at: AnySeat,
    story: Story,
    hit: Callable[[Character], Result[Character]],
    *,
    spares_the_actor: bool,
) -> tuple[Story, list[AnySeat]]:
    """Roll where a miss lands, and deal its `hit` to anyone there. Give the story, and who was hit."""
    origin, aim = actor.character.position, aimed_at.character.position
    if not (origin and aim and origin.fight == aim.fight):
        return story, []
    landing, fact = scatter.roll(origin.spot, aim.spot, context.dice)
    victims = []
    for seat in living_beside(context.table, actor):
        is_spared = _is_spared(context, seat) or (spares_the_actor and seat.id == actor.id)
        if scatter.catches(seat.character, landing, aim.spot) and not is_spared:
            victims.append(seat)

    story = replace(story, lines=(*story.lines, *wording.steps([fact])))
    if not victims:
        return replace(story, lines=(*story.lines, Line("", "It hits nobody there."))), []
    for seat in victims:
        result = scatter.as_caught(hit(seat.character))
        told = telling.keep_and_tell(context, result, involve.numbered(context, seat.id))
        states = {line.about: line for line in (*story.states, *telling.states_among_several(told))}
        story = replace(
            story,
            lines=(*story.lines, telling.in_brief(result, Mark.OUTCOME)),
            tone=worst([story.tone, result.tone]),
            states=tuple(states.values()),
            appendix=(*story.appendix, Line(result.headline, about=told.about), *result.steps),
        )
    title = f"{story.title}, and it lands on {groups.listing(victims)}"
    concerned = tuple(dict.fromkeys([*story.about, *telling.names_of(victims)]))
    return replace(story, title=title, about=concerned), victims


def _is_spared(context: Context, seat: AnySeat) -> bool:
    """With pvp off, no player's roll harms another player's character."""
    return not (context.game.house.pvp or context.is_gm or seat.owner in {None, context.caller.user})
