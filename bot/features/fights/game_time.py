"""Time passing, for a fight, a scene or the whole table."""

from collections import Counter
from collections.abc import Container
from dataclasses import replace

from bot.engine import involve, knowledge, permissions, which_fight
from bot.engine.changes import Undo
from bot.engine.context import Context
from bot.engine.records import PARTY, AnySeat, Fight
from bot.engine.reply import Reply
from bot.engine.story import Story
from bot.features.common import groups, telling
from bot.features.fights import prompts
from rules import Downtime, Line, Refusal
from rules.basics import names
from rules.basics.choices import Choice
from rules.basics.errors import within
from rules.core.model import Character
from rules.core.steps import Step, Tone, happening, named
from rules.facts.events import Event
from rules.game import timekeeping
from rules.wording import headlines

MOST_ROUNDS = 100
MOST_LIGHT_ROUNDS = 20  # More is heavy work, at a crowded table.
_MOST_STEPS_SHOWN = 16

News = Counter[tuple[Event, ...]]  # What befell a character, and how often.


def end_round(context: Context, fight: Fight) -> Story:
    """End the round for the fight's members and its bystanders, and tell what came of it."""
    seats = context.table.living_by(fight)
    rounds = _Rounds(context, seats, fight.order.combatants)
    for seat in seats:
        rounds.end_for(seat.id)
    return rounds.story(f"End of round {fight.order.round}")


async def _pass_rounds(context: Context, seats: list[AnySeat], count: int, title: str) -> Story:
    rounds = _Rounds(context, seats)
    pace = context.pace("Letting time pass", count)
    for done in range(count):
        when = f" (round {done + 1})" if count > 1 else ""
        for seat in seats:
            await pace.reach(done)
            rounds.end_for(seat.id, when)
    return rounds.story(title)


def _who_is_treated(context: Context, seats: list[AnySeat]) -> set[int]:
    """Ask the GM what becomes of those who are bleeding or burning, if any are."""
    in_danger = [seat for seat in seats if context.game.harm.rounds_of_danger(seat.character)]
    if not in_danger:
        return set()
    treated = {
        "all": {seat.id for seat in in_danger},
        "party": {seat.id for seat in in_danger if seat.side == PARTY},
        "none": set(),
    }
    choices = [Choice("all", "Count them as treated"), Choice("none", "Play it out")]
    if treated["party"] and treated["party"] != treated["all"]:
        choices.insert(1, Choice("party", "Treat only the party"))
    rounds = context.game.harm.rounds_of_danger(in_danger[0].character)
    question = (
        f"Still bleeding or burning: {groups.listing(in_danger)}. "
        f"If it is played out, it goes on for {rounds} rounds, and may well kill."
    )
    return treated[context.ask_by_buttons(question, choices)]


async def _pass_hours(context: Context, seats: list[AnySeat], downtime: Downtime, title: str) -> Story:
    game, dice = context.game, context.dice
    treated = _who_is_treated(context, seats)
    characters: dict[int, Character] = {}
    news: dict[int, News] = {}
    rolls: list[Step] = []
    async for seat in context.paced("Letting time pass", seats):
        at_first = timekeeping.run_its_course(game, seat.character, dice)
        if seat.id in treated:
            seen_to = timekeeping.treated_in_time(game, at_first.character)
        else:
            seen_to = timekeeping.left_untended(game, at_first.character, dice)
        afterwards = game.pass_time(seen_to.character, downtime)

        characters[seat.id] = afterwards.character
        news[seat.id] = Counter(result.events for result in (at_first, seen_to, afterwards) if result.events)
        if seen_to.facts:
            rolls += [named(seat.character), *seen_to.steps]
    return replace(_keep(context, title, characters, news), appendix=tuple(rolls))


class _Rounds:
    """It ends rounds for one character at a time. The table is changed only when its story is made."""

    def __init__(self, context: Context, seats: list[AnySeat], fighters: Container[int] = ()) -> None:
        self._context = context
        self._game = context.game
        self._fighters = fighters
        self._characters = {seat.id: seat.character for seat in seats}
        self._news: dict[int, News] = {seat.id: Counter() for seat in seats}
        self._steps: list[Step] = []

    def end_for(self, who: int, when: str = "") -> None:
        """End one round for a character. `when` goes after the headline of anything that befalls them."""
        character = self._characters[who]
        result = self._game.end_round(character, self._context.dice, has_turns=who in self._fighters)
        self._characters[who] = result.character
        if result.events:
            self._news[who][result.events] += 1
            self._steps += [happening(character, result.headline + when), *result.steps]

    def story(self, title: str) -> Story:
        """Tell the rolls if they are few. If not, tell what came of them, and leave the rolls to the log."""
        story = _keep(self._context, title, self._characters, self._news)
        steps = tuple(self._steps)
        public_steps = [step for step in steps if step.public() is not None]
        if len(public_steps) <= _MOST_STEPS_SHOWN:
            return replace(story, lines=steps)
        return replace(story, appendix=steps)


def _keep(context: Context, title: str, characters: dict[int, Character], all_news: dict[int, News]) -> Story:
    """Put the characters in the table, and tell what befell each. The title names any who fell."""
    game = context.game
    lines, states, fallen = [], [], []
    for who, character in characters.items():
        seat = context.table.everyone[who]
        after = context.table.put(seat, character).character
        if news := all_news.get(who):
            lines.append(happening(after, _news_in_words(news)))
            states.append(telling.state(game, after))
        down = game.down(after)
        if down and down != game.down(seat.character):
            fallen.append(after)

    story = Story(title, tuple(lines), states=tuple(states))
    if not fallen:
        return story
    concerned = tuple(character.name for character in fallen)
    return replace(story, title=f"{title}: {telling.falls(game, fallen)}", tone=Tone.GRAVE, about=concerned)


def _news_in_words(news: News) -> str:
    told = []
    for events, count in news.items():
        told.append(names.times(headlines.headline(events), count))
    return "; ".join(told)


async def pass_time(
    context: Context,
    rounds: int | None,
    hours: int | None,
    days: int | None,
    rest: bool | None,
    who: str | None = None,
) -> Reply:
    """Let rounds pass, or else hours and days, for those who are named or this scene. Only a GM may."""
    permissions.require_gm(context, "let time pass")
    within("rounds", rounds or 0, 0, MOST_ROUNDS)
    duration = within("hours", hours or 0, 0, 100_000)
    duration += 24 * within("days", days or 0, 0, 100_000)
    downtime = Downtime(duration=duration, rest=rest)
    context.game.accept(downtime)
    has_both_or_neither = bool(rounds) == bool(duration)
    if has_both_or_neither or (rounds and rest):
        raise Refusal("Give either rounds, or hours and days (which can be of rest). Run /time twice for both.")

    title = _title({"round": rounds, "day": days, "hour": hours}, is_rest=bool(rest))
    seats = _on_stage(context, who) if who else _in_this_scene(context)
    context.undo = Undo.ALWAYS
    if rounds:
        story = await _pass_rounds(context, seats, rounds, title)
    else:
        story = await _pass_hours(context, seats, downtime, title)
    happenings = story.lines or (Line("", "Nothing comes of it yet."),)
    lines = (*_for_whom(context, seats, were_named=bool(who)), *happenings)

    fight = _fight_reached(context)
    if rounds and fight and not who:
        order = fight.order.but(round=fight.order.round + rounds)
        context.table.put_fight(fight.but(order=order))
    return Reply(replace(story, lines=lines))


def _title(counts_by_unit: dict[str, int | None], *, is_rest: bool) -> str:
    """Say how long passes, such as “Time passes, 1 day and 2 hours of rest”."""
    spans = [names.counted(count, unit) for unit, count in counts_by_unit.items() if count]
    title = f"Time passes, {names.listing(spans)}"
    if is_rest:
        title += " of rest"
    return title


def _for_whom(context: Context, seats: list[AnySeat], *, were_named: bool) -> list[Line]:
    """Say for whom time has passed, or for whom it hasn't, unless it has for everyone."""
    if were_named or not context.is_at_the_table:
        return [Line("Only for", groups.listing(seats), about=telling.names_of(seats))]
    included = {seat.id for seat in seats}
    left_out = []
    for seat in context.table.seats.values():
        if seat.id not in included and _is_in_a_public_fight(context, seat):
            left_out.append(seat)
    if not left_out:
        return []
    why = f"{groups.listing(left_out)}, whose fight is played elsewhere"
    return [Line("Not for", why, about=telling.names_of(left_out))]


def _on_stage(context: Context, who: str) -> list[AnySeat]:
    seats = involve.several(context, who, only_here=True)
    if any(seat.offstage for seat in seats):
        raise Refusal("Time stands still offstage. Name only those who are on stage.")
    return seats


def _fight_reached(context: Context) -> Fight | None:
    """Give the fight in which time passes when a GM lets it pass here, if there is one."""
    fight = which_fight.meant(context)
    if fight and prompts.is_told_here(context, fight):
        return fight
    return None


def _in_this_scene(context: Context) -> list[AnySeat]:
    """List those who are in this thread, or in the table's channel all who aren't in a fight elsewhere."""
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


def _is_in_a_public_fight(context: Context, seat: AnySeat) -> bool:
    fight = context.table.fight_joined_by(seat)
    return fight is not None and knowledge.can_see(context, fight.channel)
