"""A whole campaign, or one private scene, coming in from its files."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from pydantic import ValidationError

from bot.engine import entries, permissions, records
from bot.engine.caller import Caller, Upload
from bot.engine.changes import Undo
from bot.engine.concerns import CONCERNS, UNKNOWN, Concerns
from bot.engine.context import Context
from bot.engine.records import MOST_GMS
from bot.engine.reply import Reply
from bot.engine.runner import Repeated, Runner
from bot.engine.story import STORY, InReplyTo, Pointer, Reversal, Story, with_reversal
from bot.features.campaigns import table_reading, table_seating
from bot.features.campaigns.arrivals import Arrivals
from bot.features.campaigns.table_file import (
    MOST_ENTRIES_FROM_PLAYERS,
    MOST_MIB_FROM_PLAYERS,
    FilePart,
    TableFile,
)
from bot.features.campaigns.table_seating import Campaign, Renumbering
from bot.features.rolls.calls import is_open
from bot.features.rolls.notices import notice
from bot.features.scenes import placing
from bot.features.tables import staff
from bot.features.uploads import picture_files
from bot.storage import loose_entries
from bot.storage.journal import Entry
from bot.storage.writes import Statement, Write
from rules import Line, Refusal
from rules.basics import names
from rules.core.steps import Tone

_ENTRIES_A_WRITE = 200
_ENTRIES_COMPARED = 5
_TEXT_A_WRITE = 2**19
_SCENE_ADVICE = "A private scene is imported in a private thread of its campaign."


async def bring_in(runner: Runner, caller: Caller, files: Sequence[Upload]) -> list[Reply]:
    """Import a campaign to an empty table, or a private scene to a private thread.

    The files are read and checked before the table is locked.
    """
    context = await runner.load(caller)
    if context.table.stored.repeated:
        raise Repeated
    could_be_a_scene = caller.in_private_thread and context.table.stored.exists
    if not could_be_a_scene:
        await _require_empty_table(context)
    await runner.gate.admit(caller)
    incoming = await table_reading.read(context, files)
    file, journal = incoming.heading, incoming.journal
    if isinstance(file, TableFile):
        replies = await runner.play(caller, lambda context: _campaign(context, file, journal))
        return replies + await runner.read(caller, placing.list_waiting)
    return await runner.play(caller, lambda context: _scene(context, file, journal))


async def _require_empty_table(context: Context) -> None:
    """Refuse unless the caller may run this table, and it has no characters and no fight."""
    table = context.table
    if table.gms and not context.is_gm:
        raise Refusal(f"Only a GM can import a table. {_SCENE_ADVICE}")
    if not table.gms:
        await staff.require_right_to_take_over(context)
    if table.everyone or table.fights:
        raise Refusal(
            "This table has characters or a fight, and an import would replace them. "
            f"Use an empty channel, or a thread after /table setup there. {_SCENE_ADVICE}"
        )


# A campaign


async def _campaign(context: Context, file: Campaign, journal: Arrivals) -> Reply:
    await _require_empty_table(context)
    table = context.table
    table.gms = (*table.gms, context.caller.user, *file.gms)[:MOST_GMS]
    table.narrators_prefix = file.narrators_prefix
    try:
        numbers = await table_seating.seat_everyone(context, file)
    except ValidationError as error:
        raise Refusal(f"That file isn't a sound Woundkeeper export: {error.errors()[0]['msg']}.") from None
    if await _is_here_already(context, journal, _Renumbered(numbers)):
        raise Refusal(
            "This table's record has that campaign's history already, and would get it twice. "
            "Use /undo redo:True if its import was undone, or else /table delete, or another channel."
        )
    pictures = picture_files.from_a_file(file.pictures)
    picture_files.keep_from_a_file(context, pictures)
    await _store(context, journal, _Renumbered(numbers))
    context.last_entry = max(context.last_entry, numbers.entry(file.serial.last_entry))
    for key in table.changes():
        for person in records.people_in(key, table.record(key)):
            context.writes.append((Write.NOTE_PERSON, (person, table.id)))
    return _announcement(context, file, journal)


def _announcement(context: Context, file: Campaign, journal: Arrivals) -> Reply:
    """Tell of a campaign that has come in, and give notice of each call that still waits for a roll."""
    table = context.table
    lines = (
        Line("", f"{names.counted(len(file.seats), 'character')}, and a journal of {len(journal):,}."),
        Pointer("", "GM", people=table.gms),
        # This reply is public, so it is the same whether or not there are private scenes.
        Pointer(
            "To put a scene that had its own thread in a new one, go there and use",
            command="/table link scene:…",
        ),
    )
    story = Story(f"A campaign of {context.game.title} moves in", lines, Tone.SUCCESS, brings_history=True)
    notices = []
    for call in table.calls.values():
        if is_open(table, call):
            notices.append((call.channel, notice(table, call)))
    return Reply(story, elsewhere=tuple(notices))


@dataclass(frozen=True)
class _Renumbered:
    """It gives an entry this table's numbers for the entries, characters and channel that it refers to."""

    numbers: Renumbering

    def entry(self, entry: Entry) -> Entry:
        return entry._replace(
            number=self.numbers.entry(entry.number), channel=self.numbers.channel(entry.channel)
        )

    def story(self, story: Story) -> Story:
        numbers = self.numbers
        story = replace(story, reveals=tuple(numbers.entry(number) for number in story.reveals))
        if answered := story.in_reply_to:
            story = replace(story, in_reply_to=InReplyTo(None, numbers.entry(answered.entry)))
        if story.reversal:
            reversal = replace(story.reversal, entry=numbers.entry(story.reversal.entry))
            story = replace(story, reversal=reversal)
            if reversal.of:
                story = with_reversal(story, replace(reversal, of=numbers.entry(reversal.of)))
        return story

    def concerns(self, concerns: Concerns) -> Concerns:
        if not (self.numbers.used.last or self.numbers.used.last_offstage):
            return concerns
        characters = []
        for concern in concerns.characters:
            characters.append(replace(concern, character=self.numbers.character(concern.character)))
        return replace(concerns, characters=tuple(characters))


# A private scene


async def _require_room_for_a_scene(context: Context, journal: Arrivals) -> None:
    count, size = await context.journal.confined_size()
    are_too_many = count + len(journal) > MOST_ENTRIES_FROM_PLAYERS
    is_too_large = size + journal.size > MOST_MIB_FROM_PLAYERS * 2**20
    if are_too_many or is_too_large:
        raise Refusal(
            f"Players can bring a table {MOST_ENTRIES_FROM_PLAYERS:,} entries and {MOST_MIB_FROM_PLAYERS} MiB "
            "of private scenes in all, and that would be more. A GM can import it."
        )


async def _scene(context: Context, file: FilePart, journal: Arrivals) -> Reply:
    """Import a private scene. Only this thread can read it, so it reaches nobody who wasn't invited."""
    permissions.require_table(context)
    if not context.caller.in_private_thread:
        raise Refusal(f"That file is a private scene. {_SCENE_ADVICE}")
    if file.system != context.game.key:
        raise Refusal(f"That scene is of another system, and this table plays {context.game.title}.")
    if not context.is_gm:
        await _require_room_for_a_scene(context, journal)
    in_this_thread = _InOneThread(context.caller.channel)
    if await _is_here_already(context, journal, in_this_thread):
        raise Refusal("This thread has that scene already. /recap shows it.")
    context.undo = Undo.NEVER
    await _store(context, journal, in_this_thread)
    line = Line("", f"{names.counted(len(journal), 'entry', 'entries')}, which only this thread can read.")
    return Reply(Story("A private scene moves in", (line,), Tone.SUCCESS))


@dataclass(frozen=True)
class _InOneThread:
    """The numbers that an entry held were another table's, so it keeps only whose each character was."""

    thread: int

    def entry(self, entry: Entry) -> Entry:
        return entry._replace(number=0, channel=self.thread, private=True, confined=True, backstage=False)

    def story(self, story: Story) -> Story:
        reversal = None
        if story.reversal:
            reversal = Reversal(entry=0, is_a_redo=story.reversal.is_a_redo)
        return replace(story, answers=(), call=None, reveals=(), reversal=reversal, in_reply_to=None)

    def concerns(self, concerns: Concerns) -> Concerns:
        characters = [replace(concern.mention, character=UNKNOWN) for concern in concerns.characters]
        return Concerns(tuple(characters), concerns.people)


# The journal


async def _is_here_already(context: Context, journal: Arrivals, adapted: _Renumbered | _InOneThread) -> bool:
    """Say whether the table has the first few of these entries. One alone might be a coincidence."""
    for position in range(min(len(journal), _ENTRIES_COMPARED)):
        entry = adapted.entry(journal.read(position).entry)
        if not await context.journal.has_one_by(entry.actor, entry.channel, entry.at):
            return False
    return len(journal) > 0


async def _store(context: Context, journal: Arrivals, adapted: _Renumbered | _InOneThread) -> None:
    """Write the entries in batches. They are hidden until the command commits, and swept away if it doesn't."""
    database, table, caller = context.database, context.table, context.caller
    await caller.waiting.keep_open()
    unhiding = await loose_entries.begin(database, table.id, caller.guild or 0, table.stored.last_entry)
    context.writes.append(unhiding)

    people: set[int] = set()
    batch: list[Statement] = []
    count = size = 0
    async for position in context.paced("Bringing in the record", range(len(journal))):
        arrival = journal.read(position)
        entry = adapted.entry(arrival.entry)
        context.last_entry = max(entry.number, context.last_entry + 1)
        given = CONCERNS.read(entry.concerns)
        concerns = adapted.concerns(given)
        text = entry.concerns if concerns is given else CONCERNS.dump(concerns)
        entry = entry._replace(table=table.id, number=context.last_entry, concerns=text)
        people |= entries.people_in(entry, concerns)
        if arrival.refers_to_others:
            story = adapted.story(STORY.read(entry.story))
            entry = entry._replace(story=STORY.dump(story))
            batch += entries.indexing(entry, story, {})
            people.add(story.author)
        batch.append((Write.ADD_ENTRY, entry))
        count += 1
        size += arrival.size
        if count >= _ENTRIES_A_WRITE or size >= _TEXT_A_WRITE:
            await database.write(batch)
            batch = []
            count = size = 0
    context.writes += batch
    for person in people - {0}:
        context.writes.append((Write.NOTE_PERSON, (person, table.id)))
