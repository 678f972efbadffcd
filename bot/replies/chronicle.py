"""The campaign's record as a web page that needs nothing but itself."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import UTC, date, datetime
from html import escape
from importlib import resources
from typing import NamedTuple
from zlib import crc32

from bot.engine import prose
from bot.engine.context import Context
from bot.engine.reply import Reply
from bot.engine.story import Part, Row, Story
from bot.features.history import kinds
from bot.features.history.kinds import Told
from bot.features.history.log import Log
from bot.replies import discord_markdown, logbook, markdown
from bot.storage.journal import Entry
from bot.storage.spool import Spool
from rules import Line, Roll
from rules.core.names import counted

_FEWEST_LISTED = 4  # Scenes, for a page to have a list of them.
_MOST_FOLDED = 200  # Pieces of bookkeeping under one heading.
_INKS = 6  # The style sheet has as many.
_ROOM_FOR_HEAD = 16 * 1024
_POLICY = "default-src 'none'; style-src 'unsafe-inline'"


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


Page = dict[_Scene, list[int]]  # The numbers of its pieces in the spool.


async def replies(context: Context, places: Mapping[int, str]) -> list[Reply]:
    """`places` has the names of those channels and threads that Discord still knows."""
    log, spool = Log(context), context.spool()
    pages: list[Page] = [{}]
    size, room = 0, context.caller.upload_limit - _ROOM_FOR_HEAD
    scenes = await _scenes(log, spool, places)
    pace = context.pace("Laying out the chronicle", len(scenes))
    for done, (scene, drawn) in enumerate(scenes.items()):
        opening = 2 * len(_opening(scene).encode())  # It is in the list of scenes too.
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
    return datetime.fromtimestamp(story.written or entry.at, UTC)


async def _scenes(log: Log, spool: Spool, places: Mapping[int, str]) -> dict[_Scene, list[_Drawn]]:
    """A scene is one place on one day. What was taken back is left out, and so is its undoing."""
    found: dict[tuple[date, int, bool], list[_Drawn]] = defaultdict(list)
    async for told in log.newest_first():
        entry, story = told
        if not (entry.undone or story.is_an_undo):
            found[_when(told).date(), entry.channel, entry.private].append(_draw(told, spool, places))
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
    _, story = told
    html = _post(told, places) if story.speech else _event(told)
    headline = spool.add(f"<li>{escape(story.headline)}</li>".encode()) if kinds.is_bookkeeping(told) else None
    return _Drawn(story.written or told[0].at, spool.add(f"{html}\n".encode()), headline)


def _blocks(drawn: list[_Drawn], spool: Spool) -> Iterator[int]:
    """Each entry's place in the spool, or that of a run of bookkeeping, folded."""
    for run in kinds.runs(drawn, lambda one: one.headline is not None):
        if len(run) == 1:
            yield run[0].block
            continue
        for start in range(0, len(run), _MOST_FOLDED):
            headlines = [one.headline for one in run[start : start + _MOST_FOLDED] if one.headline is not None]
            listed = b"".join(map(spool.read, headlines)).decode()
            folded = _quiet(f"{counted(len(headlines), 'piece')} of bookkeeping", f"<ul>{listed}</ul>")
            yield spool.add(f"{folded}\n".encode())


def _page(title: str, page: Page, spool: Spool) -> Iterator[bytes]:
    for line in _head(title, list(page)):
        yield f"{line}\n".encode()
    for scene, pieces in page.items():
        yield f"{_opening(scene)}\n".encode()
        yield from map(spool.read, pieces)
        yield b"</section>\n"
    yield b"<footer>Kept by Woundkeeper. Days and times are UTC.</footer></body></html>"


def _head(title: str, scenes: list[_Scene]) -> Iterator[str]:
    style = resources.files(__package__).joinpath("chronicle.css").read_text(encoding="utf-8")
    yield '<!doctype html><html lang="en"><head><meta charset="utf-8">'
    yield f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">'
    yield '<meta name="viewport" content="width=device-width, initial-scale=1">'
    yield f"<title>{escape(title)}</title><style>{style}</style></head><body><h1>{escape(title)}</h1>"
    if len(scenes) >= _FEWEST_LISTED:
        yield f"<nav><details><summary>{len(scenes)} scenes</summary><ol>"
        for scene in scenes:
            yield f'<li><a href="#{scene.anchor}">{escape(scene.name)}</a> <small>{scene.date}</small></li>'
        yield "</ol></details></nav>"


def _opening(scene: _Scene) -> str:
    return f'<section id="{scene.anchor}"><h2>{escape(scene.name)} <small>{scene.date}</small></h2>'


def _quiet(summary: str, inside: str, tone: str = "plain") -> str:
    return f'<details class="quiet {tone}"><summary>{escape(summary)}</summary>{inside}</details>'


def _stamp(entry: Entry, when: datetime) -> str:
    return escape(f"{entry.actor_name}, {when:%H:%M}, #{entry.number}")


def _post(told: Told, places: Mapping[int, str]) -> str:
    entry, story = told
    notes = [f"{_when(told):%H:%M}"] if story.writer else [entry.actor_name, f"{_when(told):%H:%M}"]
    if story.edited:
        notes.append("edited")
    words = prose.with_rolls_marked(story.words) if story.rolls else story.words
    body = discord_markdown.as_html(words, places, outside=True) if words else "<p><i>Deleted.</i></p>"
    kind = "narration" if story.is_narration else f"ink{crc32(story.speaker.encode()) % _INKS}"
    post = (
        f'<article class="{kind}"><h3>{escape(story.speaker)} <small>{escape(", ".join(notes))}</small></h3>'
        f'<div class="words">{body}</div></article>'
    )
    if not story.rolls:
        return post
    return post + _quiet(f"🎲 {story.results}", _listed([*story.rolls, *story.states]))


def _event(told: Told) -> str:
    entry, story = told
    parts = [*story.lines, *story.appendix, *story.states, *(story.then.happenings() if story.then else ())]
    note = f"<p>{escape(story.note)}</p>" if story.note else ""
    summary = f"{story.title} (offstage)" if entry.backstage else story.title
    inside = f"{note}{_listed(parts)}<p><small>{_stamp(entry, _when(told))}</small></p>"
    return _quiet(summary, inside, story.tone.name.lower())


def _listed(parts: list[Part]) -> str:
    items = []
    for part in parts:
        if isinstance(part, Roll):
            items.append(f"{markdown.verdict(part)} ({markdown.working(part)})")
        elif not (isinstance(part, Row) and logbook.only_works_in_discord(part)):
            items.append(markdown.draw(part))
    return f"<ul>{''.join(f'<li>{discord_markdown.line_as_html(item)}</li>' for item in items)}</ul>"
