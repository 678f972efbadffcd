"""Erasing a person from one table: from its records, its journal, and the copies that undo keeps."""

from collections import defaultdict
from dataclasses import dataclass, replace

from bot.engine import changes, records
from bot.engine.changes import CHANGES, Change
from bot.engine.context import Context
from bot.engine.records import Absence, AnySeat, Call, Fight, Seat
from bot.engine.story import STORY
from bot.features.privacy import stories
from bot.features.privacy.stories import GONE, Leaver
from bot.storage.journal import Entry, Journal
from bot.storage.writes import Statement, Write
from rules import SYSTEMS
from rules.core.model import Model

_ENTRIES_A_WRITE = 200


async def erase(context: Context, person: int, posts: set[int]) -> None:
    """`posts` are the numbers of the entries whose messages are yet to be deleted from Discord."""
    table = context.table
    await context.database.flush()
    journal = Journal(context.database, table.id, context.entries, backstage=True)
    eraser, evidence = await _survey(context, journal, person)
    await _redact(context, journal, eraser, last=evidence | posts)
    async for key, text in context.paced("Deleting your characters", list(table.rows.items())):
        table.put_row(key, None if eraser.is_theirs(key) else eraser.row(key, text))
    if person in table.gms:
        table.gms = tuple(gm for gm in table.gms if gm != person)
    table.retire_entry_numbers(context.entries)


async def _survey(context: Context, journal: Journal, person: int) -> tuple["_Eraser", set[int]]:
    """Find every character that the table has had, whose each was at the last, and the entries that show it."""
    table, pace = context.table, context.pace("Searching a table's record", context.entries)
    owners: dict[int, int | None] = {}
    called: dict[int, set[str]] = defaultdict(set)
    own_names = set()
    evidence = set()
    last_met: dict[str, str] = {}  # A change usually starts from the row that the last one left.

    def meet(seat: AnySeat, entry: int) -> None:
        if seat.character.name not in called[seat.id] or owners[seat.id] != seat.owner:
            evidence.add(entry)
        owners[seat.id] = seat.owner
        called[seat.id].add(seat.character.name)

    async for entry in journal.oldest_first():
        await pace.reach(entry.number)
        if entry.actor == person and entry.actor_name not in own_names:
            own_names.add(entry.actor_name)
            evidence.add(entry.number)
        for key, change in CHANGES.read(entry.before).items() if entry.before else ():
            for text in (change.before, change.after):
                if text and text != last_met.get(key) and isinstance(seat := records.read_row(key, text), Seat):
                    last_met[key] = text
                    meet(seat, entry.number)
    for seat in table.seats.values():
        meet(seat, context.entries)

    theirs = {who for who, owner in owners.items() if owner == person}
    other_names: set[str] = set()
    for who, names in called.items():
        (own_names if who in theirs else other_names).update(names)
    borne_now = {seat.character.name for seat in table.seats.values() if seat.id not in theirs}
    leaver = Leaver(person, frozenset(own_names - borne_now), frozenset(other_names))
    return _Eraser(leaver, theirs, owners, dict(table.rows)), evidence


async def _redact(context: Context, journal: Journal, eraser: "_Eraser", last: set[int]) -> None:
    """A long journal changes in pieces, and a short one in the command's own commit.

    So do the entries in `last`: if the work is cut short, a second run needs them to find what is left to do.
    """
    pace = context.pace("Deleting from a table's record", context.entries)
    writes: list[Statement] = []
    async for entry in journal.newest_first():
        await pace.reach(context.entries - entry.number)
        redaction = eraser.redaction(entry)
        if redaction and entry.number in last:
            context.writes.append(redaction)
        elif redaction:
            writes.append(redaction)
        if len(writes) == _ENTRIES_A_WRITE:
            await context.caller.waiting.keep_open()
            await context.database.write(writes)
            writes = []
    context.writes += writes


@dataclass(frozen=True)
class _Eraser:
    """It is shown the entries from the newest to the oldest."""

    leaver: Leaver
    theirs: set[int]  # Their characters' numbers.
    owners: dict[int, int | None]  # Who had each character last.
    later_rows: dict[str, str | None]  # As the entry in hand left them. Version 1 kept only their digests.

    def is_theirs(self, key: str) -> bool:
        kind, _, number = key.partition(":")
        if kind in records.OF_A_CHARACTER:
            return int(number) in self.theirs
        return kind in records.OF_A_PERSON and int(number) == self.leaver.person

    def row(self, key: str, text: str | None) -> str | None:
        """Someone else's row, with no trace of the leaver. Undo's copies change in the same way as the row."""
        record = records.read_row(key, text)
        if record is None:
            return None
        cleaned = self._record(record)
        return text if cleaned == record else records.dump_row(key, cleaned)

    def _record(self, record: Model) -> Model:
        if isinstance(record, Seat):
            character = SYSTEMS[record.system]().forget(record.character, self.leaver.names)
            given_away = record.owner == self.leaver.person
            return record.but(character=character, owner=self.owners[record.id] if given_away else record.owner)
        if isinstance(record, Fight):
            return record.without(self.theirs)
        if isinstance(record, Absence) and record.borrower == self.leaver.person:
            return record.but(borrower=None)
        if isinstance(record, Call):
            answers = {who: answer for who, answer in record.answers.items() if who not in self.theirs}
            return record.but(answers=answers)
        return record

    def redaction(self, entry: Entry) -> Statement | None:
        new, place = self._entry(entry), (entry.table, entry.number)
        if new is None:
            return Write.DROP_ENTRY, place
        if new == entry:
            return None
        return Write.REDACT_ENTRY, (new.actor, new.actor_name, new.story, new.thrown, new.before, *place)

    def _entry(self, entry: Entry) -> Entry | None:
        story = STORY.read(entry.story)
        marked = stories.with_names_marked(story, self.leaver) if story.names_unmarked else story
        cleaned = stories.without(marked, self.leaver)
        entry = entry._replace(before=self._changes(entry.before))
        if story.author == self.leaver.person:
            return None
        if entry.actor != self.leaver.person:
            return entry if cleaned == marked else entry._replace(story=STORY.dump(cleaned))
        for_others = entry.before or stories.concerns_others(marked, self.leaver)
        if not story.author and (story.speech or not for_others):
            return None
        # It stays for the others' sake, without the leaver's name, words or dice.
        return entry._replace(
            actor=0, actor_name=GONE, thrown="[]", story=STORY.dump(replace(cleaned, note=""))
        )

    def _changes(self, text: str | None) -> str | None:
        if text is None:
            return None
        old, new = CHANGES.read(text), {}
        for key, change in old.items():
            if self.is_theirs(key):
                continue
            before = self.row(key, change.before)
            after = self.later_rows.get(key) if change.digest and not change.removed else change.after
            self.later_rows[key] = change.before
            if change.digest and change.digest != changes.digest_of(after):
                new[key] = replace(change, before=before)
                continue
            cleaned = Change(before, self.row(key, after))
            new[key] = change if cleaned == Change(change.before, after) else cleaned
        if new == old:
            return text
        return CHANGES.dump(new) if new else None
