"""Time passing, for a fight, a scene or the whole table."""

from collections import Counter
from collections.abc import Container
from dataclasses import replace

from bot.engine import involve, knowledge, permissions, which_fight
from bot.engine.changes import Undo
from bot.engine.context import Context
from bot.engine.records import AnySeat, Fight
from bot.engine.reply import Reply
from bot.engine.story import Story
from bot.features.common import groups, telling
from bot.features.fights import prompts
from rules import Downtime, Line, Refusal
from rules.basics import names
from rules.basics.errors import within
from rules.core.model import Character
from rules.core.steps import Step, Tone, happening
from rules.facts.events import Event
from rules.game import timekeeping
from rules.wording import headlines

MOST_ROUNDS = 100
MOST_LIGHT_ROUNDS = 20  # More is heavy work, at a crowded table.
_MOST_STEPS_SHOWN = 16

NewsOfEach = dict[
    int, Counter[tuple[Event, ...]]
]  # What befell each character, and how often, by their number.


def end_round(context: Context, fight: Fight) -> Story:
    """For the fight's members and its bystanders."""
    seats = context.table.living_by(fight)
    rounds = _Rounds(context, seats, fight.order.combatants)
    for seat in seats:
        rounds.end_for(seat.id)
    return rounds.story(f"End of round {fight.order.round}")


async def _pass_rounds(context: Context, seats: list[AnySeat], count: int, title: str) -> Story:
    rounds, pace = _Rounds(context, seats), context.pace("Letting time pass", count)
    for done in range(count):
        for seat in seats:
            await pace.reach(done)
            rounds.end_for(seat.id, f" (round {done + 1})" if count > 1 else "")
    return rounds.story(title)


async def _pass_hours(context: Context, seats: list[AnySeat], downtime: Downtime, title: str) -> Story:
    characters: dict[int, Character] = {}
    news: NewsOfEach = {}
    async for seat in context.paced("Letting time pass", seats):
        first = timekeeping.run_its_course(context.game, seat.character, context.dice)
        result = context.game.pass_time(first.character, downtime)
        characters[seat.id] = result.character
        news[seat.id] = Counter(filter(None, [first.events, result.events]))
    return _keep(context, title, characters, news)


class _Rounds:
    """Rounds ending, for one character at a time."""

    def __init__(self, context: Context, seats: list[AnySeat], fighters: Container[int] = ()) -> None:
        self._context = context
        self._game = context.game
        self._fighters = fighters
        self._characters = {seat.id: seat.character for seat in seats}
        self._news: NewsOfEach = {seat.id: Counter() for seat in seats}
        self._steps: list[Step] = []

    def end_for(self, who: int, when: str = "") -> None:
        character = self._characters[who]
        result = self._game.end_round(character, self._context.dice, has_turns=who in self._fighters)
        self._characters[who] = result.character
        if result.events:
            self._news[who][result.events] += 1
            self._steps += [happening(character, result.headline + when), *result.steps]

    def story(self, title: str) -> Story:
        """Tell the rolls if they are few. If not, tell what came of them, and leave the rolls to the log."""
        story, steps = _keep(self._context, title, self._characters, self._news), tuple(self._steps)
        if sum(step.public() is not None for step in steps) <= _MOST_STEPS_SHOWN:
            return replace(story, lines=steps)
        return replace(story, appendix=steps)


def _keep(context: Context, title: str, characters: dict[int, Character], all_news: NewsOfEach) -> Story:
    lines, states, fallen = [], [], []
    for who, character in characters.items():
        seat = context.table.everyone[who]
        after = context.table.put(seat, character).character
        if news := all_news.get(who):
            told = [names.times(headlines.headline(events), count) for events, count in news.items()]
            lines.append(happening(after, "; ".join(told)))
            states.append(telling.state(context.game, after))
        if context.game.down(after) and context.game.down(after) != context.game.down(seat.character):
            fallen.append(after)
    if not fallen:
        return Story(title, tuple(lines), states=tuple(states))
    falls = names.listing(
        (f"{character.name} is {context.game.down(character)}" for character in fallen), most=2
    )
    concerned = tuple(character.name for character in fallen)
    return Story(f"{title}: {falls}", tuple(lines), Tone.GRAVE, tuple(states), about=concerned)


async def pass_time(
    context: Context,
    rounds: int | None,
    hours: int | None,
    days: int | None,
    rest: bool | None,
    who: str | None = None,
) -> Reply:
    permissions.require_gm(context, "let time pass")
    game = context.game
    within("rounds", rounds or 0, 0, MOST_ROUNDS)
    duration = within("hours", hours or 0, 0, 100_000) + 24 * within("days", days or 0, 0, 100_000)
    downtime = Downtime(duration=duration, rest=rest)
    game.accept(downtime)
    if bool(rounds) == bool(duration) or (rounds and rest):
        raise Refusal("Give either rounds, or hours and days (which can be of rest). Run /time twice for both.")

    spans = [names.counted(n, unit) for n, unit in ((rounds, "round"), (days, "day"), (hours, "hour")) if n]
    title = f"Time passes, {names.listing(spans)}"
    if rest:
        title += " of rest"
    seats = _on_stage(context, who) if who else _in_this_scene(context)
    context.undo = Undo.ALWAYS
    if rounds:
        story = await _pass_rounds(context, seats, rounds, title)
    else:
        story = await _pass_hours(context, seats, downtime, title)
    lines = story.lines or (Line("", "Nothing comes of it yet."),)
    if who or not context.is_at_the_table:
        lines = (Line("Only for", groups.listing(seats), about=telling.names_of(seats)), *lines)
    elif left_out := [
        seat for seat in context.table.seats.values() if _is_in_a_public_fight(context, seat, seats)
    ]:
        why = f"{groups.listing(left_out)}, whose fight is played elsewhere"
        lines = (Line("Not for", why, about=telling.names_of(left_out)), *lines)
    fight = _fight_reached(context)
    if rounds and fight and not who:
        context.table.put_fight(fight.but(order=fight.order.but(round=fight.order.round + rounds)))
    return Reply(replace(story, lines=lines))


def _on_stage(context: Context, who: str) -> list[AnySeat]:
    seats = involve.several(context, who, only_here=True)
    if any(seat.offstage for seat in seats):
        raise Refusal("Time stands still offstage. Name only those who are on stage.")
    return seats


def _fight_reached(context: Context) -> Fight | None:
    fight = which_fight.meant(context)
    return fight if fight and prompts.is_told_here(context, fight) else None


def _in_this_scene(context: Context) -> list[AnySeat]:
    """In a thread, those who are there. In the table's channel, everyone who isn't in a fight elsewhere."""
    table, reached = context.table, _fight_reached(context)
    found = []
    for seat in table.seats.values():
        if fight := table.fight_joined_by(seat):
            is_here = fight == reached
        else:
            is_here = context.is_at_the_table or table.place_of(seat) == context.caller.channel
        if is_here:
            found.append(seat)
    if not (found or context.is_at_the_table):
        raise Refusal("Nobody has acted in this thread lately. Say for whom with “who”, such as who:everyone.")
    return found


def _is_in_a_public_fight(context: Context, seat: AnySeat, but_for: list[AnySeat]) -> bool:
    fight = context.table.fight_joined_by(seat)
    return (
        fight is not None
        and knowledge.can_see(context, fight.channel)
        and all(seat.id != other.id for other in but_for)
    )
