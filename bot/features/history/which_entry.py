"""Which entry a number means, and which one an /undo without a number does."""

from bot.engine import knowledge, lookup, which_fight
from bot.engine.context import Context
from bot.engine.story import STORY
from bot.features.history import rewinding
from bot.storage.journal import Entry, Relation
from rules import Refusal
from rules.basics import parsing

_CHANGES_SEARCHED = 200
_UNDOS_SEARCHED = 20


def is_retractable(entry: Entry) -> bool:
    """Say whether it is a post that a GM can take back, even if only its rolls are left."""
    story = STORY.read(entry.story)
    return story.speech and not story.retracted and not entry.imported


def has_words_to_retract(entry: Entry) -> bool:
    """Say whether it is a post that a GM can take back, and whose writer hasn't deleted its words."""
    return is_retractable(entry) and bool(STORY.read(entry.story).words)


async def latest_post(context: Context) -> Entry | None:
    """Give the last thing done or put back, if that is the caller's own post here."""
    latest = await knowledge.latest_entries(context, count=1)
    if not latest:
        return None
    reversal = STORY.read(latest[0].story).reversal
    if reversal and reversal.is_a_redo and reversal.words:
        entry = await context.journal.numbered(reversal.of)
    else:
        entry = latest[0]
    if entry is None:
        return None
    is_own_and_here = entry.actor == context.caller.user and entry.channel == context.caller.channel
    if is_own_and_here and has_words_to_retract(entry):
        return entry
    return None


def _is_within_reach(context: Context, entry: Entry) -> bool:
    """A plain undo keeps to its scene. The table's channel has those linked to it, and its only fight."""
    table = context.table
    place = table.scenes.now_at(entry.channel)
    if table.scenes.has_lodgers(place):  # It is being played in the table's channel.
        place = table.home
    if place == context.caller.channel or _reached_in_from_here(context, entry):
        return True
    fight = which_fight.meant(context)
    is_in_sight = knowledge.can_see(context, place)
    if not context.is_at_the_table:  # Its fight may have been played from the table's channel.
        return fight is not None and is_in_sight and fight.key in rewinding.changes_of(entry)
    if fight and fight.channel == place:
        return is_in_sight or not which_fight.here(context)
    has_a_fight = any(other.channel == place for other in table.fights)
    is_a_channel = place == table.home or table.scenes.parent_of(place) is None
    return is_a_channel and is_in_sight and not has_a_fight


def _reached_in_from_here(context: Context, entry: Entry) -> bool:
    """Say whether it is the caller's own command, given here and recorded in a private thread."""
    if not entry.private or not entry.is_by(context.caller.user):
        return False
    return STORY.read(entry.story).given_in == context.caller.channel


def _within_reach(context: Context, entries: list[Entry]) -> list[Entry]:
    return [entry for entry in entries if _is_within_reach(context, entry)]


async def latest_change(context: Context) -> Entry:
    """Give the change that a plain undo means. An entry that has been put back is as recent as its redo."""
    latest = await _latest_made(context)
    redoes = await context.journal.related(Relation.REDOES, "", _UNDOS_SEARCHED, after=latest.number)
    for redo in redoes:
        reversal = STORY.read(redo.story).reversal
        if reversal is None or not reversal.changes:
            continue
        entry = await context.journal.numbered(reversal.of)
        if entry and entry.before and not entry.undone and _is_within_reach(context, redo):
            return entry
    return latest


async def _latest_made(context: Context) -> Entry:
    """Give the newest change within reach that still stands, or refuse if there is none."""
    latest: list[Entry] = []
    for count in (1, _CHANGES_SEARCHED):  # It is nearly always the very last.
        latest = await context.journal.undoable(count)
        for entry in latest:
            if _is_within_reach(context, entry):
                return entry
    if not latest:
        raise Refusal("There is nothing to take back.")
    where = lookup.place_name(context, latest[0].channel)
    number = latest[0].number
    raise Refusal(
        f"There is nothing to take back here. For the last change, in {where}, use /undo entry:{number}."
    )


async def latest_undo(context: Context) -> Entry:
    """Give the latest undo that hasn't been redone. Redoing again reaches back only through a run of undos."""
    journal = context.journal
    undos = await journal.related(Relation.UNDOES, "", _UNDOS_SEARCHED)
    undos_here = _within_reach(context, undos)
    if not undos_here:
        raise Refusal("There is nothing to put back here.")
    latest = await _first_with_its_entry(context, undos_here)
    redoes_since = await journal.related(Relation.REDOES, "", _UNDOS_SEARCHED, after=latest.number)
    if _within_reach(context, redoes_since):
        changes_since = await journal.undoable(_CHANGES_SEARCHED, after=latest.number)
        if _within_reach(context, changes_since):
            raise Refusal("There is nothing more to put back.")
    return latest


async def _first_with_its_entry(context: Context, undos: list[Entry]) -> Entry:
    """Pass over undos of entries that have been erased, which would block all that was undone before."""
    for undo in undos:
        reversal = STORY.read(undo.story).reversal
        if reversal and await context.journal.numbered(reversal.entry):
            return undo
    return undos[0]


async def named_for_undo(context: Context, which: str) -> Entry:
    """Give the entry with this number, or refuse with the reason why it can't be undone."""
    entry = await numbered(context, which)
    if is_retractable(entry):
        return entry
    if entry.undone:
        raise Refusal(f"Entry #{entry.number} has been taken back already.")
    if entry.imported:
        raise Refusal(f"Entry #{entry.number} can't be undone, since it was imported.")
    if STORY.read(entry.story).reversal:
        raise Refusal(
            f"Entry #{entry.number} can't be undone. To put back the last thing undone, use /undo redo:True."
        )
    if entry.before is None:
        raise Refusal(
            f"Entry #{entry.number} can't be undone. It is a roll that changed nothing, "
            "a change of GM, an import that made one, an absence, a link, "
            "or tied to data that someone has deleted."
        )
    return entry


def no_such_entry(text: str) -> Refusal:
    """Make the refusal for a missing entry. One that is kept from the caller gets the same, to tell nothing."""
    return Refusal(
        f"There is no entry “{text[:20]}” that you can read here. An entry's number is at the foot of its "
        "message, and one from a private thread is read there."
    )


async def numbered(context: Context, text: str) -> Entry:
    """Give the entry whose number starts the text, as in “#12”, or refuse. It may be a private one."""
    digits, _, _ = text.strip().removeprefix("#").partition(" ")
    number = parsing.integer(digits)
    if number is None:
        raise no_such_entry(text)
    entry = await context.journal.numbered(number)
    if entry is None:
        raise no_such_entry(text)
    return entry
