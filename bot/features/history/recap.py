"""Catching up: a digest, and then the entries since the caller last acted."""

from dataclasses import dataclass, replace

from bot.engine import prose
from bot.engine.components import Button, ComponentAction, ShowAsPosted, ShowDetails
from bot.engine.context import Context
from bot.engine.handlers import looks
from bot.engine.reply import Reply
from bot.engine.story import STORY, Row, Story
from bot.features import blind_rolls, telling
from bot.features.history import kinds, undo
from bot.features.history.digest import digest
from bot.features.history.kinds import Told
from bot.storage.journal import Entry
from rules import Refusal
from rules.core import names
from rules.core.audience import Audience
from rules.core.errors import within

MOST_ENTRIES = 200
_MOST_UNDER_THE_DIGEST = 5
_LONGEST_QUOTE = 160
_OWN_ENTRIES_READ = 20
_JUST_NOW_SECONDS = 15 * 60
_ABSENCE_SECONDS = 3600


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
    context.require_table()
    if entry is not None:
        return replace(in_full(context, await undo.numbered(context, entry)), page=page or 1)
    await context.database.flush()
    if count is None:
        # The caller's own last entry leads, since its reply may never have arrived.
        last = await _last_up_to_date(context)
        entries = await context.latest_entries(MOST_ENTRIES, since=last.number if last else 0)
    else:
        last, entries = None, await context.latest_entries(within("The count", count, 1, MOST_ENTRIES))
    told = [(entry, context.read(entry)) for entry in entries]
    told = [(entry, story) for entry, story in told if not kinds.is_deleted(story)]
    news = [(entry, story) for entry, story in told if last is None or entry.number > last.number]
    if not news:
        title = "Nothing new since you last acted"
    elif last and any(entry.actor == context.caller.user for entry, _ in news):
        title = f"{names.counted(len(news), 'thing')} to catch up on"
    elif last:
        title = f"{names.counted(len(news), 'thing')} since you last acted"
    else:
        title = f"The last {names.counted(len(news), 'thing')}"
    rows = _rows(context, told, folded=count is None)
    if count is None and len(entries) == MOST_ENTRIES:
        rows.insert(0, Row("Anything earlier is in", command="/table log"))

    summary, buttons = digest(context, news)
    if count is not None or page is not None:
        story = Story(title, tuple(rows), then=replace(summary, title="How things stand"))
        return Reply(story, private=True, buttons=buttons, source=ShowRecap(count), page=page or 1)
    # Discord shows the foot of a message, so the digest stays in view only if little follows it.
    latest = rows[-_MOST_UNDER_THE_DIGEST:]
    while latest and not latest[0].label:  # It belongs under an entry that didn't fit.
        latest.pop(0)
    if len(latest) < len(rows):
        buttons += (Button("Read it all", ShowRecap()),)
    following = Story("What happened" if latest == rows else "The latest", tuple(latest)) if latest else None
    return Reply(replace(summary, title=title, then=following), private=True, buttons=buttons)


async def _last_up_to_date(context: Context) -> Entry | None:
    """The caller's last entry that shows them to have been following the game.

    Answering a call or going away doesn't, and nor does what they have just done on coming back.
    """
    own = await context.journal.latest_by(context.caller.user, _OWN_ENTRIES_READ)
    stories = [(entry, STORY.read(entry.story)) for entry in own]
    own = [entry for entry, story in stories if story.answers is None and not story.of_absence]
    just_now = [entry for entry in own if context.caller.now - entry.at < _JUST_NOW_SECONDS]
    earlier = own[len(just_now) :]
    if just_now and earlier and just_now[-1].at - earlier[0].at > _ABSENCE_SECONDS:
        return earlier[0]
    return own[0] if own else None


@looks(ShowRecap)
async def _show_recap(context: Context, press: ShowRecap) -> Reply:
    return await recap(context, press.count, page=1)


def _rows(context: Context, told: list[Told], *, folded: bool) -> list[Row]:
    rows = []
    for run in kinds.runs(told, kinds.is_bookkeeping) if folded else ([one] for one in told):
        if len(run) == 1:
            rows += _lines(context, *run[0])
        else:
            (first, _), (last, story) = run[0], run[-1]
            text = f"{len(run)} pieces of bookkeeping, ending with: {story.headline}"
            rows.append(Row(text, f"#{first.number}–{last.number}"))
            rows += dict.fromkeys(row for one in run for row in _lines(context, *one)[1:])
    return rows


def _lines(context: Context, entry: Entry, story: Story) -> list[Row]:
    """An entry's headline, and whatever in it befell the caller's own characters."""
    own = telling.names_of(context.table.players.played_by(context.caller.user))
    text = story.title if story.speech else story.headline
    if entry.actor == context.caller.user:
        text = f"(you) {text}"
    elif story.speech and set(story.about) & set(own):
        text += f" (written by {entry.actor_name})"
    if story.speech and story.rolls:
        text += f" · 🎲 {story.results}"
    if entry.backstage:
        text += " (offstage)"
    if entry.undone:
        text += " (taken back)"
    link = (context.caller.guild or 0, entry.channel, entry.message) if entry.message else None
    quote = "" if entry.undone else prose.excerpt(story.words, _LONGEST_QUOTE)
    return [
        Row(text, f"#{entry.number}", link=link, quote=quote),
        *(Row(f"↳ {happening}") for happening in story.what_befell(own)),
    ]


def _require_readable(context: Context, entry: Entry) -> None:
    if not context.may_read(entry):
        raise Refusal(f"Entry #{entry.number} was made in a private thread. Ask for it there.")


def in_full(context: Context, entry: Entry) -> Reply:
    _require_readable(context, entry)
    story = context.read(entry)
    story = replace(story, lines=story.lines + story.appendix, appendix=())
    revealable = story.is_blind and not entry.backstage
    buttons = (blind_rolls.reveal_button(entry.interaction),) if revealable and entry.interaction else ()
    return Reply(story, private=True, buttons=buttons, source=ShowWhole(entry.number), entry=entry.number)


@looks(ShowWhole)
async def _show_whole(context: Context, press: ShowWhole) -> Reply:
    return in_full(context, await undo.numbered(context, str(press.number)))


async def _of_button(context: Context, interaction: int) -> Entry:
    if entry := await context.journal.of_interaction(interaction):
        return entry
    raise Refusal("That message is no longer in this table's journal.")


@looks(ShowDetails)
async def _show_details(context: Context, press: ShowDetails) -> Reply:
    entry = await _of_button(context, press.interaction)
    _require_readable(context, entry)
    story = STORY.read(entry.story)
    if story.audience is Audience.ACTOR:
        if not context.viewer_of(entry).is_in(story.audience):
            raise Refusal("Those details are for the roller and the GM.")
    elif not (context.is_gm or story.appendix):
        raise Refusal("Those details are for the GM.")
    return in_full(context, entry)


@looks(ShowAsPosted)
async def _show_as_posted(context: Context, press: ShowAsPosted) -> Reply:
    """An entry's public reply again, for turning its pages."""
    entry = await _of_button(context, press.interaction)
    return Reply(STORY.read(entry.story), source=press, entry=entry.number)
