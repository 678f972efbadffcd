"""Catching up: a digest, and then the entries since the caller last acted."""

from dataclasses import dataclass, replace

from bot.engine import jobs, knowledge, permissions, prose
from bot.engine.components import Button, ComponentAction, ShowAsPosted, ShowDetails
from bot.engine.concerns import CONCERNS
from bot.engine.context import Context
from bot.engine.handlers import handles
from bot.engine.reply import Reply
from bot.engine.story import STORY, Passage, Pointer, Story
from bot.features.history import backlog, call_results, digest, kinds, which_entry
from bot.features.history.backlog import Backlog
from bot.features.history.digest import Digest
from bot.features.history.kinds import Told
from bot.features.rolls import blind_rolls, blunders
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
    """Tell the caller in private what they have missed, or the last `count` entries, or one `entry` in full.

    With a count or a page, every entry is listed. Otherwise the digest leads, and only the latest follow it.
    """
    permissions.require_table(context)
    if entry is not None:
        reply = await in_full(context, await which_entry.numbered(context, entry))
        return replace(reply, page=page or 1)
    await context.database.flush()
    if count is None:
        missed = await backlog.unread(context)
    else:
        within("The count", count, 1, backlog.MOST_LISTED)
        missed = await backlog.of_latest(context, count)

    told = _with_stories(context, missed.latest)
    title = _title(context, missed, told)
    if last_own := _entry_to_lead_with(missed):
        told = _with_stories(context, [last_own]) + told
    listed = _list_entries(context, told, missed.news, folded=count is None)
    if missed.unlisted:
        listed.insert(0, Pointer("Anything earlier is in", command="/table log"))

    is_all_their_own = all(entry.is_by(context.caller.user) for entry, _ in told)
    heading = "What you last did" if is_all_their_own else "What happened"
    if count is None and page is None:
        return _in_brief(context, title, missed.news, heading, listed)
    reply = _at_length(context, title, missed.news, heading, listed)
    return replace(reply, source=ShowRecap(count), page=page or 1)


def _entry_to_lead_with(missed: Backlog) -> Entry | None:
    """Give the caller's own last entry if the list follows straight on. Its reply may never have arrived."""
    last_own = missed.last_own
    if last_own is None or missed.unlisted:
        return None
    if all(last_own.number < entry.number for entry in missed.latest):
        return last_own
    return None


def _in_brief(context: Context, title: str, news: Digest, heading: str, listed: list[Pointer]) -> Reply:
    """Give the digest and the latest entries, with a button for whatever is left out."""
    befell = news.befell(in_full=False)
    standing, buttons = digest.how_things_stand(context, news)
    # Discord shows the foot of a message, so the digest stays in view only if little follows it.
    latest = listed[-_MOST_UNDER_THE_DIGEST:]
    while latest and not latest[0].label:  # It belongs under an entry that didn't fit.
        latest.pop(0)
    lists_them_all = len(latest) == len(listed)
    if not lists_them_all or befell != news.befell(in_full=True):
        buttons += (Button("Read it all", ShowRecap()),)

    following = None
    if latest:
        following = Story(heading if lists_them_all else "The latest", tuple(latest))
    story = Story(title, (*befell, *standing), then=following)
    return Reply(story, private=True, buttons=buttons)


def _at_length(context: Context, title: str, news: Digest, heading: str, listed: list[Pointer]) -> Reply:
    """Give all that befell the caller, then every entry, and then how things stand."""
    lines: list[Passage] = []
    if befell := news.befell(in_full=True):
        lines += [Line("What befell you, the gravest first"), *befell, Line(heading)]
    lines += listed
    standing, buttons = digest.how_things_stand(context, news)
    story = Story(title, tuple(lines), then=Story("How things stand", tuple(standing)))
    return Reply(story, private=True, buttons=buttons)


def _with_stories(context: Context, entries: list[Entry]) -> list[Told]:
    """Pair each entry with as much of its story as the caller may know, and leave out deleted posts."""
    told = []
    for entry in entries:
        story = knowledge.story_of(context, entry)
        if not kinds.is_deleted(story):
            told.append((entry, story))
    return told


def _title(context: Context, missed: Backlog, told: list[Told]) -> str:
    user = context.caller.user
    unread = 0
    for entry, _ in told:
        if missed.last_own is None or not entry.is_by(user):
            unread += 1
    if not unread:
        if missed.news.befell(in_full=False) or missed.news.kit_changes():
            return "Since you last acted"
        return "Nothing new since you last acted"
    things = names.counted(unread + missed.unlisted, "thing")
    if missed.last_own is None:
        return f"The last {things}"
    if any(entry.is_by(user) for entry in missed.latest):
        return f"{things} to catch up on"
    return f"{things} since you last acted"


@handles(ShowRecap, jobs.look)
async def _show_recap(context: Context, press: ShowRecap) -> Reply:
    return await recap(context, press.count, page=1)


def _list_entries(context: Context, told: list[Told], news: Digest, *, folded: bool) -> list[Pointer]:
    """Give the lines of all these entries. If they are `folded`, a run of bookkeeping has one headline."""
    lines = []
    if not folded:
        for entry, story in told:
            lines += _list_entry(context, news, entry, story)
        return lines
    for run in kinds.runs(told, kinds.is_bookkeeping):
        if len(run) == 1:
            entry, story = run[0]
            lines += _list_entry(context, news, entry, story)
        else:
            lines += _list_bookkeeping(news, run)
    return lines


def _list_bookkeeping(news: Digest, run: list[Told]) -> list[Pointer]:
    """Give one headline for a run of entries, and under it what they did to the caller's own characters."""
    first, _ = run[0]
    last, last_story = run[-1]
    text = f"{len(run)} pieces of bookkeeping, ending with: {last_story.headline}"
    headline = Pointer(text, f"#{first.number}–{last.number}")
    befell = []
    for entry, story in run:
        befell += _news_for_all(entry, story) + _what_befell(story, _own_names(news, entry))
    once_each = dict.fromkeys(befell)
    return [headline, *once_each]


def _list_entry(context: Context, news: Digest, entry: Entry, story: Story) -> list[Pointer]:
    """Give an entry's headline, and whatever in it befell the caller's own characters."""
    own_names = _own_names(news, entry)
    text = _headline(context, entry, story, own_names)
    link = None
    if entry.message:
        link = (context.caller.guild or 0, entry.channel, entry.message)
    quote = "" if story.retracted else prose.excerpt(story.words, _LONGEST_QUOTE)
    headline = Pointer(text, f"#{entry.number}", link=link, quote=quote)
    return [headline, *_news_for_all(entry, story), *_what_befell(story, own_names)]


def _own_names(news: Digest, entry: Entry) -> set[str]:
    """Give the names by which an entry knows the caller's characters."""
    characters = CONCERNS.read(entry.concerns).characters
    return {concern.name for concern in characters if news.is_theirs(concern)}


def _headline(context: Context, entry: Entry, story: Story, own_names: set[str]) -> str:
    text = story.title if story.speech else story.headline
    # `is_by` is false even of their own entry in an imported scene.
    is_by_another = entry.actor != context.caller.user
    if entry.is_by(context.caller.user):
        text = f"(you) {text}"
    elif story.speech and is_by_another and own_names.intersection(story.about):
        text += f" (written by {entry.actor_name})"
    if story.speech and story.rolls:
        text += f" · 🎲 {story.results}"
    for remark in kinds.remarks(entry, story):
        text += f" ({remark})"
    return text


def _what_befell(story: Story, own_names: set[str]) -> list[Pointer]:
    return [Pointer(f"↳ {line.sentence}") for line in story.what_befell(own_names)]


def _news_for_all(entry: Entry, story: Story) -> list[Pointer]:
    """Give what a change of rules renamed or called off, unless it has been taken back."""
    if entry.undone:
        return []
    return [Pointer(f"↳ {line.label}: {line.text}") for line in story.news_for_all()]


def _require_readable(context: Context, entry: Entry) -> None:
    if not knowledge.may_read(context, entry):
        raise which_entry.no_such_entry(str(entry.number))


async def in_full(context: Context, entry: Entry) -> Reply:
    """Show one entry in private, with all its rolls. Refuse one that the caller may not read here."""
    _require_readable(context, entry)
    story = knowledge.story_of(context, entry)
    story = await call_results.with_results(context, entry, story)
    lines = story.lines + story.appendix
    if remarks := kinds.remarks(entry, story):
        lines += (Line("", f"({', '.join(remarks)})"),)
    buttons: tuple[Button, ...] = ()
    reveals = await context.journal.related(Relation.REVEALS, entry.number, count=1)
    if reveals and knowledge.may_read(context, reveals[0]):
        lines += (Pointer("It has been revealed. See", command=f"/recap entry:{reveals[0].number}"),)
    elif story.is_blind and not entry.backstage:
        buttons = (blind_rolls.reveal_button(interaction=0, entry=entry.number),)
    buttons += blunders.for_details(context, entry, story)
    story = replace(story, lines=lines, appendix=())
    return Reply(story, private=True, buttons=buttons, source=ShowWhole(entry.number), entry=entry.number)


@handles(ShowWhole, jobs.look)
async def _show_whole(context: Context, press: ShowWhole) -> Reply:
    entry = await which_entry.numbered(context, str(press.number))
    return await in_full(context, entry)


async def _entry_made_by(context: Context, interaction: int) -> Entry:
    if entry := await context.journal.of_interaction(interaction):
        return entry
    raise Refusal("That message is no longer in this table's journal.")


@handles(ShowDetails, jobs.look)
async def _show_details(context: Context, press: ShowDetails) -> Reply:
    entry = await _entry_made_by(context, press.interaction)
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
    """Give an entry's public reply again, for turning its pages."""
    entry = await _entry_made_by(context, press.interaction)
    return Reply(STORY.read(entry.story), source=press, entry=entry.number)
