"""Taking a change back, from the rows that its journal entry kept."""

from collections.abc import Mapping
from dataclasses import replace

from bot.engine import records, secrets
from bot.engine.changes import CHANGES, Change, Undo
from bot.engine.context import Context
from bot.engine.records import AnySeat
from bot.engine.reply import Amendment, Reply
from bot.engine.story import STORY, Row, Story
from bot.engine.table import MOST_CHARACTERS, Table, bearer
from bot.features import groups, telling
from bot.features.fights import aftermath, prompts
from bot.storage import queries
from bot.storage.journal import Entry
from bot.storage.writes import Write
from rules import Line, Refusal
from rules.core import belongings, names
from rules.core.results import about
from rules.core.system import Game
from rules.sheets import syntax

_LONGEST_TITLE = 300
_MOST_NAMED = 20
_CHANGES_SEARCHED = 200


async def undo(context: Context, which: str | None) -> Reply:
    context.require_gm("undo")
    entry = await _choose(context, which)
    reply = await _take_back(context, entry)
    if which is None and (post := await _latest_post(context)) and post.number > entry.number:
        stays = Row("The post after it stays. To take that back, use", command=f"/undo entry:{post.number}")
        reply = replace(reply, story=replace(reply.story, lines=(*reply.story.lines, stays)))
    posted = await queries.posted(context.database, entry.table, entry.number)
    return replace(reply, amended=(Amendment(entry.number, None, posted),)) if posted else reply


async def _take_back(context: Context, entry: Entry) -> Reply:
    table, changes = context.table, CHANGES.read(entry.before) if entry.before else {}
    moved_on = [key for key, change in changes.items() if not change.stands(key, table.rows.get(key))]
    if not moved_on:
        moved_on = await _done_again(context, entry, changes)
    if moved_on:
        raise Refusal(await _blocked(context, entry, moved_on))

    seats_before = table.seats
    for key, change in changes.items():
        table.put_row(key, change.before)
    _require_sound(table)
    gone = [seats_before[who] for who in sorted(seats_before.keys() - table.seats.keys())]
    for seat in gone:
        if any(seat.id in fight.order.combatants for fight in table.fights):
            raise Refusal(
                f"That would remove {seat.character.name}, who is in a fight. Use /fight leave on them first."
            )
    context.undo = Undo.NEVER
    context.backstage = bool(entry.backstage)
    context.writes.append((Write.MARK_UNDONE, (table.id, entry.number)))

    by = Line(
        f"Entry #{entry.number}",
        f"by {entry.actor_name}. The log keeps both it and this.",
        about=(entry.actor_name,),
    )
    if entry.private and entry.channel != context.caller.channel:
        return Reply(Story("Taken back: something done in a private thread", (by,), is_an_undo=True))
    taken = secrets.show(STORY.read(entry.story), secrets.ONLOOKER)
    restored = _changed(table, table.seats)
    alone = [seat for group in groups.gathered(restored) if not groups.is_folded(group) for seat in group]
    details = [line for seat in alone for line in _restored(table.game, seats_before.get(seat.id), seat)]
    went_offstage = any(records.kind_of(key) == "offstage" for key in changes)
    where = "gone from the scene" if went_offstage else "no longer at the table"
    for group in groups.gathered(gone):
        verb = "is" if len(group) == 1 else "are"
        details.append(Line(groups.listing(group), f"{verb} {where}", about=telling.names_of(group)))
    if taken.of_absence:
        details.append(
            Line("", "Only what it did to turns and calls is taken back. Who is away hasn't changed.")
        )
    story = Story(
        f"Taken back: {taken.title if taken.speech else taken.headline}"[:_LONGEST_TITLE],
        (by, *details),
        states=tuple(groups.states(table.game, [seat for seat in restored if _shows(seat, taken)])),
        about=taken.about + (taken.then.about if taken.then else ()),
        is_an_undo=True,
        names_unmarked=taken.names_unmarked,
    )
    fight = context.fight
    # Its newest buttons may be for a turn that is no more.
    if fight and (context.fight_here or fight.key in changes) and not context.backstage:
        return prompts.announce(context, fight, Reply(story), ping=fight in prompts.untold(context))
    return Reply(story)


async def _done_again(context: Context, entry: Entry, changes: Mapping[str, Change]) -> list[str]:
    """The rows that went back to how the entry found them, so that they owe their state to a later one."""
    found = []
    for later in await context.journal.undoable(_CHANGES_SEARCHED, after=entry.number):
        for key, change in CHANGES.read(later.before or "").items():
            if key in changes and change.before == changes[key].before:
                found.append(key)
    return found


def _changed(table: Table, cast: Mapping[int, AnySeat]) -> list[AnySeat]:
    numbers = {int(key.partition(":")[2]) for key in table.changes() if records.kind_of(key) in records.SEATS}
    return [cast[number] for number in sorted(numbers) if number in cast]


def _require_sound(table: Table) -> None:
    """Refuse a table that no series of commands could have made."""
    changed = table.changes()
    for key, text in (table.rows if "setup" in changed else changed).items():
        if text and records.kind_of(key) in records.SEATS and records.written_for(text) != table.setup.system:
            raise Refusal("That would mix the characters of two systems. Undo the later entries first.")
    for cast, was in ((table.seats, table.before.seats), (table.offstage, table.before.offstage)):
        for seat in _changed(table, cast):
            name = seat.character.name
            is_new_name = seat.id not in was or was[seat.id].character.name != name
            if is_new_name and bearer(name, (other for other in cast.values() if other.id != seat.id)):
                raise Refusal("That would leave two characters with one name. Rename one of them first.")
        if len(cast) > MOST_CHARACTERS:
            raise Refusal(f"That would leave more than the limit of {MOST_CHARACTERS} characters.")
    if table.has_anyone_in_two_fights:
        raise Refusal("That would put someone in two fights. End one of them first.")


def _shows(seat: AnySeat, taken: Story) -> bool:
    """That a hidden NPC changed at all is a secret, unless the story said so."""
    return not seat.character.hidden or any(seat.character.name in line.about for line in taken.states)


def _restored(game: Game, was: AnySeat | None, seat: AnySeat) -> list[Line]:
    """The shots, actions, items and the like that someone has back."""
    if was is None:
        return []
    character, old = seat.character, game.turn_notes(was.character)
    back = [f"{note.label} {note.text}" for note in game.turn_notes(character) if note not in old]
    back += belongings.differences(game, was.character, character)
    return [about(character, character.name, " · ".join(back))] if back else []


async def _in_the_way(context: Context, entry: Entry, keys: list[str]) -> set[int]:
    """The later entries that changed these rows, and those that are in their way in turn."""
    in_the_way = set()
    for key in keys:
        for later in await context.journal.changing(key, _MOST_NAMED):
            if later.number > entry.number and not later.undone:
                in_the_way.add(later.number)
    touched: set[str] = set()
    for later in reversed(await context.journal.undoable(_CHANGES_SEARCHED)):
        rows = CHANGES.read(later.before or "").keys()
        if later.number in in_the_way or rows & touched:
            in_the_way.add(later.number)
            touched |= rows
    return in_the_way


async def _blocked(context: Context, entry: Entry, keys: list[str]) -> str:
    in_the_way = await _in_the_way(context, entry, keys)
    changed = f"What entry #{entry.number} touched has changed since"
    if not in_the_way:
        return f"{changed}, by something that can't be undone."
    if len(in_the_way) == 1:
        return f"{changed}. Undo #{in_the_way.pop()} first."
    numbers = (f"#{number}" for number in sorted(in_the_way, reverse=True))
    return f"{changed}. Undo {names.listing(numbers, most=_MOST_NAMED)} first, in that order."


async def _latest_post(context: Context) -> Entry | None:
    """The last thing done, if that is the caller's own post here."""
    for entry in await context.latest_entries(1):
        theirs = (entry.actor, entry.channel) == (context.caller.user, context.caller.channel)
        if theirs and entry.interaction and not entry.undone and STORY.read(entry.story).words:
            return entry
    return None


async def _latest_change(context: Context) -> Entry:
    """Where one of several fights is played, that isn't what was done in another's place."""
    here, channel = context.fight_here, context.caller.channel
    entries = await context.journal.undoable(1)
    others = set()
    if here and entries and entries[0].channel != channel:
        entries = await context.journal.undoable(_CHANGES_SEARCHED)
        since_it_began = [entry for entry in entries if (entry.interaction or 0) > here.id]
        ended = [fight for entry in since_it_began for fight in aftermath.before(entry)]
        others = {fight.channel for fight in (*context.fights, *ended) if fight.id != here.id} - {channel}
    for entry in entries:
        if entry.channel not in others:
            return entry
    raise Refusal("There is nothing to take back.")


async def _choose(context: Context, which: str | None) -> Entry:
    if which is None:
        # Release 1 passed over what a character said, and GMs may count on that.
        if (post := await _latest_post(context)) and not STORY.read(post.story).about:
            return post
        return await _latest_change(context)
    entry = await numbered(context, which)
    if entry.undone:
        raise Refusal(f"Entry #{entry.number} has been taken back already.")
    is_a_post = entry.interaction is not None and STORY.read(entry.story).speech
    if entry.before is None and not is_a_post:
        raise Refusal(
            f"Entry #{entry.number} can't be undone. It is a roll that changed nothing, "
            "a change of GM, an absence, an undo, imported history, or tied to data that someone has deleted."
        )
    return entry


async def numbered(context: Context, text: str) -> Entry:
    number = syntax.integer(text.strip().removeprefix("#").partition(" ")[0])
    entry = None if number is None else await context.journal.numbered(number)
    if entry is None:
        raise Refusal(f"There is no entry “{text[:20]}”. An entry's number is at the foot of its message.")
    return entry
