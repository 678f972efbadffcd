"""Catching up: what happened, how the caller stands, and what waits on them."""

from dataclasses import replace

from bot.engine.context import Context
from bot.engine.records import parse
from bot.engine.reply import Part, Reply, Row, Story
from bot.features import reminders
from bot.features.fights import turns
from bot.features.history import undo
from bot.storage.journal import Entry
from rules import Line, Refusal
from rules.core import names
from rules.core.errors import within

MOST_ENTRIES = 200


async def recap(
    context: Context, count: int | None = None, entry: str | None = None, page: int | None = None
) -> Reply:
    context.require_table()
    if entry is not None:
        return replace(in_full(context, await undo.numbered(context, entry)), page=page or 1)
    await context.database.flush()
    if count is None:
        # The caller's own last entry leads, since its reply may never have arrived.
        last = await context.journal.last_by(context.caller.user)
        entries = await context.journal.since(last.number if last else 0, MOST_ENTRIES)
    else:
        last, entries = None, await context.journal.since(0, within("The count", count, 1, MOST_ENTRIES))
    lines: list[Part] = [_line(context, entry) for entry in entries if context.may_read(entry)]
    news = len(lines) - bool(last and entries and entries[0].number == last.number)
    title = (
        f"{names.counted(news, 'thing')} since you last acted"
        if last
        else f"The last {names.counted(news, 'thing')}"
    )
    if count is None and len(entries) == MOST_ENTRIES:
        lines.insert(0, Row("Anything earlier is in", command="/table log"))

    seats, user = context.table.owned_by(context.caller.user), context.caller.user
    waiting = [
        (wait, [seat for seat in wait.seats if user in context.table.people([seat])])
        for wait in reminders.waits(context.table).values()
    ]
    mine = [(wait, owing) for wait, owing in waiting if owing]
    now = [
        Line(names.listing((s.character.name for s in owing), most=3), f"to {wait.deed}")
        for wait, owing in mine
    ]
    now += [Line("Fight", turns.whose_turn(context))] if context.table.combat else []
    standing = Story(
        "Waiting on you" if mine else "Nothing waits on you",
        tuple(now),
        states=tuple(context.state(s.character) for s in seats),
    )
    return Reply(
        Story(title if news else "Nothing new since you last acted", tuple(lines), then=standing),
        private=True,
        buttons=tuple(button for wait, _ in mine for button in wait.buttons),
        source=f"recap:{count}" if count else "recap",
        page=page or 1,
    )


def _line(context: Context, entry: Entry) -> Row:
    link = (context.caller.guild or 0, entry.channel, entry.message) if entry.message else None
    own, undone = "(you) " * (entry.actor == context.caller.user), " (taken back)" * entry.undone
    return Row(own + context.read(entry).headline + undone, f"#{entry.number}", link=link)


def in_full(context: Context, entry: Entry) -> Reply:
    if not context.may_read(entry):
        raise Refusal(f"Entry #{entry.number} was made in a private thread. Ask for it there.")
    story = context.read(entry)
    story = replace(story, lines=story.lines + story.appendix, appendix=())
    return Reply(story, private=True, source=f"whole:{entry.number}", entry=entry.number)


async def numbered_in_full(context: Context, number: int) -> Reply:
    return in_full(context, await undo.numbered(context, str(number)))


async def _of_button(context: Context, interaction: int) -> Entry:
    if entry := await context.journal.of_interaction(interaction):
        return entry
    raise Refusal("That message is no longer in this table's journal.")


async def details(context: Context, interaction: int) -> Reply:
    entry = await _of_button(context, interaction)
    story = parse(Story, entry.story)
    if not context.is_gm and not story.appendix and (story.cover is None or entry.actor != context.caller.user):
        raise Refusal(f"Those details are for {'the roller and ' * (story.cover is not None)}the GM.")
    return in_full(context, entry)


async def as_posted(context: Context, interaction: int) -> Reply:
    """An entry's public reply again, for turning its pages."""
    entry = await _of_button(context, interaction)
    return Reply(parse(Story, entry.story), source=f"entry:{interaction}", entry=entry.number)
