"""Catching up: a digest, and then the entries since the caller last acted."""

from dataclasses import dataclass, replace

from bot.engine import jobs, knowledge, permissions, prose
from bot.engine.components import Button, ComponentAction, ShowAsPosted, ShowDetails
from bot.engine.concerns import CONCERNS
from bot.engine.context import Context
from bot.engine.handlers import handles
from bot.engine.reply import Reply
from bot.engine.story import STORY, Passage, Pointer, Story
from bot.features.history import backlog, call_results, digest, kinds, undo
from bot.features.history.backlog import Backlog
from bot.features.history.digest import Digest
from bot.features.history.kinds import Told
from bot.features.rolls import blind_rolls
from bot.storage.journal import Entry, Relation
from rules import Line, Refusal
from rules.basics import names
from rules.basics.audience import Audience
from rules.basics.errors import within

_MOST_UNDER_THE_DIGEST = 5
_LONGEST_QUOTE = 160


@dataclass(frozen=True)
class ShowRecap(ComponentAction):
    name = "recap"
    count: int | None = None


@dataclass(frozen=True)
class ShowWhole(ComponentAction):
    name = "whole"
    number: int


async def recap(
    context: Context, count: int | None = None, entry: str | None = None, page: int | None = None
) -> Reply:
    permissions.require_table(context)
    if entry is not None:
        return replace(await in_full(context, await undo.numbered(context, entry)), page=page or 1)
    await context.database.flush()
    if count is None:
        missed = await backlog.unread(context)
    else:
        missed = await backlog.of_latest(context, within("The count", count, 1, backlog.MOST_LISTED))
    told = _told(context, missed.latest)
    last = missed.last_own
    unread = [entry for entry, _ in told if last is None or not entry.is_by(context.caller.user)]
    title = _title(context, missed, len(unread))
    if last and not missed.unlisted and all(last.number < entry.number for entry in missed.latest):
        told = _told(context, [last]) + told  # It leads, since its reply may never have arrived.
    rows = _rows(context, told, missed.news, folded=count is None)
    if missed.unlisted:
        rows.insert(0, Pointer("Anything earlier is in", command="/table log"))

    in_brief, befell = missed.news.befell(in_full=False), missed.news.befell(in_full=True)
    standing, buttons = digest.how_things_stand(context, missed.news)
    if count is not None or page is not None:
        lines: list[Passage] = [*rows]
        if befell:
            lines = [Line("What befell you, the gravest first"), *befell, Line("What happened"), *rows]
        story = Story(title, tuple(lines), then=Story("How things stand", tuple(standing)))
        return Reply(story, private=True, buttons=buttons, source=ShowRecap(count), page=page or 1)
    # Discord shows the foot of a message, so the digest stays in view only if little follows it.
    latest = rows[-_MOST_UNDER_THE_DIGEST:]
    while latest and not latest[0].label:  # It belongs under an entry that didn't fit.
        latest.pop(0)
    if len(latest) < len(rows) or in_brief != befell:
        buttons += (Button("Read it all", ShowRecap()),)
    following = Story("What happened" if latest == rows else "The latest", tuple(latest)) if latest else None
    return Reply(Story(title, (*in_brief, *standing), then=following), private=True, buttons=buttons)


def _told(context: Context, entries: list[Entry]) -> list[Told]:
    told = [(entry, knowledge.story_of(context, entry)) for entry in entries]
    return [(entry, story) for entry, story in told if not kinds.is_deleted(story)]


def _title(context: Context, missed: Backlog, listed: int) -> str:
    things = names.counted(listed + missed.unlisted, "thing")
    if not listed and (missed.news.befell(in_full=False) or missed.news.kit_changes()):
        return "Since you last acted"
    if not listed:
        return "Nothing new since you last acted"
    if missed.last_own is None:
        return f"The last {things}"
    if any(entry.is_by(context.caller.user) for entry in missed.latest):
        return f"{things} to catch up on"
    return f"{things} since you last acted"


@handles(ShowRecap, jobs.look)
async def _show_recap(context: Context, press: ShowRecap) -> Reply:
    return await recap(context, press.count, page=1)


def _rows(context: Context, told: list[Told], news: Digest, *, folded: bool) -> list[Pointer]:
    rows = []
    for run in kinds.runs(told, kinds.is_bookkeeping) if folded else ([one] for one in told):
        if len(run) == 1:
            rows += _lines(context, news, *run[0])
        else:
            (first, _), (last, story) = run[0], run[-1]
            text = f"{len(run)} pieces of bookkeeping, ending with: {story.headline}"
            rows.append(Pointer(text, f"#{first.number}–{last.number}"))
            rows += dict.fromkeys(row for one in run for row in _lines(context, news, *one)[1:])
    return rows


def _lines(context: Context, news: Digest, entry: Entry, story: Story) -> list[Pointer]:
    """An entry's headline, and whatever in it befell the caller's own characters."""
    own = {concern.name for concern in CONCERNS.read(entry.concerns).characters if news.is_theirs(concern)}
    text = story.title if story.speech else story.headline
    if entry.is_by(context.caller.user):
        text = f"(you) {text}"
    elif story.speech and own.intersection(story.about):
        text += f" (written by {entry.actor_name})"
    if story.speech and story.rolls:
        text += f" · 🎲 {story.results}"
    for remark in kinds.remarks(entry, story):
        text += f" ({remark})"
    link = (context.caller.guild or 0, entry.channel, entry.message) if entry.message else None
    quote = "" if story.retracted else prose.excerpt(story.words, _LONGEST_QUOTE)
    return [
        Pointer(text, f"#{entry.number}", link=link, quote=quote),
        *(Pointer(f"↳ {line.sentence}") for line in story.what_befell(own)),
    ]


def _require_readable(context: Context, entry: Entry) -> None:
    if not knowledge.may_read(context, entry):
        raise undo.no_such_entry(str(entry.number))


async def in_full(context: Context, entry: Entry) -> Reply:
    _require_readable(context, entry)
    story = await call_results.with_results(context, entry, knowledge.story_of(context, entry))
    lines = story.lines + story.appendix
    if remarks := kinds.remarks(entry, story):
        lines += (Line("", f"({', '.join(remarks)})"),)
    buttons: tuple[Button, ...] = ()
    reveals = await context.journal.related(Relation.REVEALS, entry.number, 1)
    if reveals and knowledge.may_read(context, reveals[0]):
        lines += (Pointer("It has been revealed. See", command=f"/recap entry:{reveals[0].number}"),)
    elif story.is_blind and not entry.backstage:
        buttons = (blind_rolls.reveal_button(0, entry.number),)
    story = replace(story, lines=lines, appendix=())
    return Reply(story, private=True, buttons=buttons, source=ShowWhole(entry.number), entry=entry.number)


@handles(ShowWhole, jobs.look)
async def _show_whole(context: Context, press: ShowWhole) -> Reply:
    return await in_full(context, await undo.numbered(context, str(press.number)))


async def _of_button(context: Context, interaction: int) -> Entry:
    if entry := await context.journal.of_interaction(interaction):
        return entry
    raise Refusal("That message is no longer in this table's journal.")


@handles(ShowDetails, jobs.look)
async def _show_details(context: Context, press: ShowDetails) -> Reply:
    entry = await _of_button(context, press.interaction)
    _require_readable(context, entry)
    story = STORY.read(entry.story)
    if story.audience is Audience.ACTOR:
        if not knowledge.viewer_of(context, entry).is_in(story.audience):
            raise Refusal("Those details are for the roller and the GM.")
    elif not (context.is_gm or story.appendix):
        raise Refusal("Those details are for the GM.")
    return await in_full(context, entry)


@handles(ShowAsPosted, jobs.look)
async def _show_as_posted(context: Context, press: ShowAsPosted) -> Reply:
    """An entry's public reply again, for turning its pages."""
    entry = await _of_button(context, press.interaction)
    return Reply(STORY.read(entry.story), source=press, entry=entry.number)
