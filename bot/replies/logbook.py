"""The campaign's record as Markdown files."""

from collections.abc import Iterator, Mapping
from datetime import UTC, date, datetime

from bot.engine.context import Context
from bot.engine.reply import Reply
from bot.engine.story import Pointer, Story
from bot.features.history import kinds
from bot.features.history.log import DiceTally, Log
from bot.replies.markdown import bold, draw, escape, verdict, working
from bot.storage.journal import Entry
from rules import Line, Roll
from rules.basics.names import counted

_THE_DICE = (
    "## The dice\n\nEach die counts for the person whose command rolled it. "
    "Dice of over 20 sides are left out.\n\n"
)
_IMPORTED_DICE = "Some come from an imported file, so the bot didn't see them rolled.\n\n"


async def replies(context: Context, places: Mapping[int, str]) -> list[Reply]:
    """A message for each part, since the upload limit is on a whole message."""
    log, backwards = Log(context), context.spool()
    events, day = 0, None
    async for entry, story in log.newest_first():
        when = datetime.fromtimestamp(entry.at, UTC)
        if day and when.date() != day:
            backwards.add(_heading(day))
        backwards.add("".join(_entry(entry, story, when, places.get(entry.channel))).encode())
        events, day = events + 1, when.date()
    if day:
        backwards.add(_heading(day))

    parts = _Parts(context)
    parts.add(f"# {escape(log.title)}\n\nTimes are UTC.\n\n".encode())
    async for number in context.paced("Writing the log", range(len(backwards))[::-1]):
        parts.add(backwards.read(number))
    for text in (_THE_DICE, _IMPORTED_DICE if log.has_imports else "", *map(_tally, log.tallies)):
        parts.add(text.encode())

    line = Line("", f"{counted(events, 'event')}, with every roll that you may see. The dice are tallied last.")
    found = []
    for number, file in enumerate(parts.files, 1):
        title, name = log.title, "log.md"
        if len(parts.files) > 1:
            title, name = f"{title}, part {number} of {len(parts.files)}", f"log-{number}.md"
        found.append(Reply(Story(title, (line,)), private=True, files=((name, file),)))
    return found


class _Parts:
    """Files that each fit the upload limit. They end between entries, or between the lines of a huge one."""

    def __init__(self, context: Context) -> None:
        self.files = [context.spool()]
        self._context = context
        self._room = context.caller.upload_limit - 1024

    def add(self, block: bytes) -> None:
        for piece in block.splitlines(keepends=True) if len(block) > self._room else [block]:
            if self.files[-1].size + len(piece) > self._room and self.files[-1].size:
                self.files.append(self._context.spool())
            self.files[-1].add(piece)


def _heading(day: date) -> bytes:
    return f"## {day:%A} {day.day} {day:%B %Y}\n\n".encode()


def _text(text: str) -> str:
    return escape(text).replace("&", "\\&")


def _entry(entry: Entry, story: Story, when: datetime, place: str | None) -> Iterator[str]:
    stamp = f"{when:%H:%M}, {_text(entry.actor_name)}, #{entry.number}"
    if place:
        stamp += f", in {_text(place)}"
    if story.edited:
        stamp += ", edited"
    for remark in kinds.remarks(entry, story):
        stamp += f", {remark}"
    yield f"{bold(story.title)} *({stamp})*\n\n"
    for words in filter(None, [story.note, story.words]):
        yield "".join(f"> {_text(line)}\n" for line in words.splitlines()) + "\n"
    parts = [*(story.rolls if story.speech else story.lines), *story.appendix, *story.states]
    for part in parts:
        if isinstance(part, Roll):
            yield f"- {verdict(part)} ({working(part)})\n"
        elif not (isinstance(part, Pointer) and only_works_in_discord(part)):
            yield f"- {draw(part)}\n"
    if parts:
        yield "\n"
    if story.then:
        yield "".join(f"{draw(line)}\n\n" for line in story.then.happenings())
        yield f"{bold(story.then.title)}\n\n"


def only_works_in_discord(row: Pointer) -> bool:
    return bool(row.command or row.channels or row.when or (row.people and not row.names))


def _tally(tally: DiceTally) -> str:
    sides, chance = len(tally.counts), tally.chance
    if chance is None:
        judgement = "That is too few to judge."
    else:
        judgement = f"Fair dice are at least this uneven about {chance:.0%} of the time."
    return (
        f"### {_text(tally.person)}: {sum(tally.counts):,} × d{sides}\n\n"
        f"| Face | {' | '.join(str(face) for face in range(1, sides + 1))} |\n"
        f"|{'---|' * (sides + 1)}\n"
        f"| Rolled | {' | '.join(map(str, tally.counts))} |\n\n"
        f"Expected: {tally.expected:.1f} of each. Average {tally.average:.2f}, "
        f"against {(sides + 1) / 2}. {judgement}\n\n"
    )
