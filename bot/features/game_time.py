"""Time passing for everyone at the table."""

from collections import Counter
from dataclasses import replace

from bot.engine.context import Context
from bot.engine.reply import Reply, Story
from bot.engine.table import AnySeat
from rules import Downtime, Line, Refusal, Result
from rules.core import names
from rules.core.errors import within
from rules.core.model import Character
from rules.core.results import Step, Tone

MOST_ROUNDS = 100
_MOST_STEPS_SHOWN = 16


def pass_rounds(context: Context, count: int, title: str) -> Story:
    """Tell the rolls if they are few. If not, tell what came of them, and leave the rolls to the log."""
    seats = list(context.table.seats.values())
    results: dict[int, list[Result[Character]]] = {seat.id: [] for seat in seats}
    steps: list[Step] = []
    for number in range(1, count + 1):
        for seat in seats:
            earlier = results[seat.id]
            result = context.game.end_round(
                earlier[-1].characters[0] if earlier else seat.character, context.dice
            )
            earlier.append(result)
            if result.headline:
                when = f" (round {number})" if count > 1 else ""
                steps += [Line(seat.character.name, result.headline + when), *result.steps]

    story = _told(context, title, [(seat, results[seat.id]) for seat in seats])
    if len(steps) <= _MOST_STEPS_SHOWN:
        return replace(story, lines=tuple(steps))
    return replace(story, appendix=tuple(steps))


def _told(context: Context, title: str, outcomes: list[tuple[AnySeat, list[Result[Character]]]]) -> Story:
    lines, states, fallen = [], [], []
    for seat, results in outcomes:
        after = context.table.put(seat, results[-1].characters[0]).character
        if news := Counter(result.headline for result in results if result.headline):
            lines.append(
                Line(after.name, "; ".join(f"{text} ×{n}".removesuffix(" ×1") for text, n in news.items()))
            )
            states.append(context.state(after))
        if after.down and after.down != seat.character.down:
            fallen.append(f"{after.name} is {after.down}")
    if fallen:
        title += f": {names.listing(fallen, most=2)}"
    return Story(title, tuple(lines), Tone.GRAVE if fallen else Tone.PLAIN, tuple(states))


def pass_time(
    context: Context, rounds: int | None, hours: int | None, days: int | None, rest: bool | None
) -> Reply:
    context.require_gm("let time pass")
    within("rounds", rounds or 0, 0, MOST_ROUNDS)
    duration = within("hours", hours or 0, 0, 100_000) + 24 * within("days", days or 0, 0, 100_000)
    downtime = Downtime(duration=duration, rest=rest)
    context.game.accept(downtime)
    if bool(rounds) == bool(duration) or (rounds and rest):
        raise Refusal("Give either rounds, or hours and days (which can be of rest). Run /time twice for both.")

    spans = [names.counted(n, unit) for n, unit in ((rounds, "round"), (days, "day"), (hours, "hour")) if n]
    title = f"Time passes, {names.listing(spans)}{' of rest' if rest else ''}"
    if rounds:
        story = pass_rounds(context, rounds, title)
        if combat := context.table.combat:
            context.table.combat = combat.but(fight=combat.fight.but(round=combat.fight.round + rounds))
    else:
        seats = context.table.seats.values()
        story = _told(
            context, title, [(seat, [context.game.pass_time(seat.character, downtime)]) for seat in seats]
        )
    return Reply(story if story.lines else replace(story, lines=(Line("", "Nothing comes of it yet."),)))
