"""The campaign's record as a web page that needs nothing but itself."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime
from functools import cache
from importlib import resources
from typing import Any, NamedTuple
from zlib import crc32

from bot.engine import prose
from bot.engine.context import Context
from bot.engine.reply import Reply
from bot.engine.story import Passage, Pointer, Story
from bot.features.history import kinds
from bot.features.history.kinds import Told
from bot.features.history.log import Log
from bot.replies import discord_markdown, logbook, markdown
from bot.storage.spool import Spool
from rules import Line, Roll
from rules.basics.names import counted

_FEWEST_LISTED = 4  # Scenes, for a page to have a list of them.
_MOST_FOLDED = 200  # Pieces of bookkeeping under one heading.
_INKS = 6  # The style sheet has as many.
_ROOM_FOR_HEAD = 16 * 1024


@dataclass(frozen=True)
class _Scene:
    day: date
    place: int
    name: str

    @property
    def anchor(self) -> str:
        return f"s{self.day:%Y%m%d}-{self.place}"

    @property
    def date(self) -> str:
        return f"{self.day:%A} {self.day.day} {self.day:%B %Y}"


class _Drawn(NamedTuple):
    """Where an entry's HTML is in the spool."""

    when: int
    block: int
    headline: int | None  # Only bookkeeping has one, for when a run of it is folded.

    def order(self) -> tuple[int, int]:
        return self.when, -self.block  # The newest went into the spool first.


ChroniclePage = dict[_Scene, list[int]]  # The numbers of its pieces in the spool.


async def replies(context: Context, places: Mapping[int, str]) -> list[Reply]:
    """`places` has the names of those channels and threads that Discord still knows."""
    log, spool = Log(context), context.spool()
    pages: list[ChroniclePage] = [{}]
    size, room = 0, context.caller.upload_limit - _ROOM_FOR_HEAD
    scenes = await _scenes(log, spool, places)
    pace = context.pace("Laying out the chronicle", len(scenes))
    for done, (scene, drawn) in enumerate(scenes.items()):
        opening = 2 * len(_html("opening", scene))  # It is in the list of scenes too.
        for block in _blocks(drawn, spool):
            await pace.reach(done)
            cost = spool.size_of(block)
            if size + cost + (0 if scene in pages[-1] else opening) > room and pages[-1]:
                pages.append({})
                size = 0
            size += cost + (0 if scene in pages[-1] else opening)
            pages[-1].setdefault(scene, []).append(block)

    line = Line("", "Open it in a browser. It has all that you may see, so mind whom you pass it to.")
    found = []
    pace = context.pace("Writing the chronicle", len(pages))
    for number, page in enumerate(pages, 1):
        title, name, file = log.title, "chronicle.html", context.spool()
        if len(pages) > 1:
            title, name = f"{title}, part {number} of {len(pages)}", f"chronicle-{number}.html"
        for piece in _page(title, page, spool):
            await pace.reach(number - 1)
            file.add(piece)
        found.append(Reply(Story(title, (line,)), private=True, files=((name, file),)))
    return found


def _when(told: Told) -> datetime:
    entry, story = told
    return datetime.fromtimestamp(story.sent_at or entry.at, UTC)


async def _scenes(log: Log, spool: Spool, places: Mapping[int, str]) -> dict[_Scene, list[_Drawn]]:
    """A scene is one place on one day. What was taken back is left out, and so is its undoing."""
    found: dict[tuple[date, int, bool], list[_Drawn]] = defaultdict(list)
    async for told in log.newest_first():
        entry, story = told
        if story.reversal or story.retracted or (entry.undone and not story.words):
            continue
        if entry.undone:  # Its rolls were taken back, and its words stay.
            story = replace(story, lines=story.lines[:1], states=())
        found[_when(told).date(), entry.channel, entry.private].append(_draw((entry, story), spool, places))
    for drawn in found.values():
        drawn.sort(key=_Drawn.order)

    numbers: dict[int, int] = {}
    scenes = {}
    for (day, channel, private), drawn in sorted(found.items(), key=lambda scene: scene[1][0].order()):
        number = numbers.setdefault(channel, len(numbers) + 1)
        name = places.get(channel, f"Place {number}")
        scenes[_Scene(day, number, f"{name} (private)" if private else name)] = drawn
    return scenes


def _draw(told: Told, spool: Spool, places: Mapping[int, str]) -> _Drawn:
    entry, story = told
    html = _post(told, places) if story.speech else _event(told)
    folded = f"{story.headline} (imported)" if entry.imported else story.headline
    headline = spool.add(folded.encode()) if kinds.is_bookkeeping(told) else None
    return _Drawn(story.sent_at or entry.at, spool.add(html), headline)


def _blocks(drawn: list[_Drawn], spool: Spool) -> Iterator[int]:
    """Each entry's place in the spool, or that of a run of bookkeeping, folded."""
    for run in kinds.runs(drawn, lambda one: one.headline is not None):
        if len(run) == 1:
            yield run[0].block
            continue
        for start in range(0, len(run), _MOST_FOLDED):
            folded = run[start : start + _MOST_FOLDED]
            headlines = [spool.read(one.headline).decode() for one in folded if one.headline is not None]
            yield spool.add(_html("bookkeeping", f"{counted(len(folded), 'piece')} of bookkeeping", headlines))


def _page(title: str, page: ChroniclePage, spool: Spool) -> Iterator[bytes]:
    yield _html("head", title, _resource("chronicle.css"), list(page) if len(page) >= _FEWEST_LISTED else [])
    for scene, pieces in page.items():
        yield _html("opening", scene)
        yield from map(spool.read, pieces)
        yield _html("closing")
    yield _html("foot")


def _post(told: Told, places: Mapping[int, str]) -> bytes:
    entry, story = told
    notes = [f"{_when(told):%H:%M}"] if story.author else [entry.actor_name, f"{_when(told):%H:%M}"]
    if story.edited:
        notes.append("edited")
    notes += kinds.remarks(entry, story)
    words = prose.with_rolls_marked(story.words) if story.rolls else story.words
    kind = "narration" if story.is_narration else f"ink{crc32(story.speaker.encode()) % _INKS}"
    post = _html("post", kind, story.speaker, notes, discord_markdown.as_html(words, places, outside=True))
    if not story.rolls:
        return post
    return post + _html("quiet", f"🎲 {story.results}", _lines([*story.rolls, *story.states]))


def _event(told: Told) -> bytes:
    entry, story = told
    parts = [*story.lines, *story.appendix, *story.states, *(story.then.happenings() if story.then else ())]
    summary = f"{story.title} (offstage)" if entry.backstage else story.title
    stamp = f"{entry.actor_name}, {_when(told):%H:%M}, #{entry.number}"
    if entry.imported:
        stamp += ", imported"
    return _html("quiet", summary, _lines(parts), story.tone.name.lower(), story.note, stamp)


def _lines(parts: list[Passage]) -> list[str]:
    lines = []
    for part in parts:
        if isinstance(part, Roll):
            lines.append(f"{markdown.verdict(part)} ({markdown.working(part)})")
        elif not (isinstance(part, Pointer) and logbook.only_works_in_discord(part)):
            lines.append(markdown.draw(part))
    return [discord_markdown.line_as_html(line) for line in lines]


def _html(macro: str, *values: object) -> bytes:
    return str(getattr(_macros(), macro)(*values)).encode()


@cache
def _macros() -> Any:
    import jinja2  # noqa: PLC0415 (many hosts never need it)

    return jinja2.Template(_resource("chronicle.html"), autoescape=True, trim_blocks=True).module


def _resource(name: str) -> str:
    return resources.files(__package__).joinpath(name).read_text(encoding="utf-8")
