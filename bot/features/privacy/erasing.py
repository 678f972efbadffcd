"""Erasing a person from one table: from its records, its journal, and the copies that undo keeps.

It can be cut short at any point and begun again. The records go last, in the commit that finishes the errand.
"""

from dataclasses import dataclass, field, replace

from bot.engine import errands, records
from bot.engine.caller import Caller
from bot.engine.changes import CHANGES, RowChange
from bot.engine.concerns import CONCERNS, UNKNOWN, Concern, Concerns, Gravity
from bot.engine.context import Context
from bot.engine.errands import Deletion, Erasure, Notice
from bot.engine.records import Absence, Call, Fight, Scene, Seat
from bot.engine.runner import Runner
from bot.engine.story import STORY, Pointer, Story
from bot.features.fights import prompts
from bot.features.privacy import stories
from bot.features.privacy.stories import GONE, Leaver
from bot.features.rolls import calls
from bot.features.waiting import absence
from bot.storage import errands as owed
from bot.storage import pictures, queries
from bot.storage.errands import StoredErrand
from bot.storage.journal import Entry, Journal
from bot.storage.queries import Posted
from bot.storage.writes import Statement, Write
from rules import SYSTEMS
from rules.basics.models import Model
from rules.core.steps import Someone

_ENTRIES_A_WRITE = 200


async def carry_out(runner: Runner, caller: Caller, errand: StoredErrand) -> int:
    """Do an erasure, and give the number of messages that it leaves to be deleted from Discord."""
    caller = caller.at(errand.table)
    survey = _Survey(_erasure_in(errand).person)
    # The table plays on during the longest part of the search.
    await survey.read_on(await runner.load(caller))
    async with runner.hold(caller) as context:
        still_owed = await owed.numbered(runner.database, errand.id)
        if still_owed is None:  # It has been done, or has gone with its table.
            return 0
        context.writes.append(errands.finishing(errand))
        if not context.table.stored.exists:  # It has been deleted since.
            return 0
        await context.database.flush()
        await survey.read_on(context)
        erasure = survey.findings(context, _erasure_in(still_owed))
        await context.database.write([(Write.REVISE_ERRAND, (errands.dump(erasure), errand.id))])
        eraser = _Eraser(erasure, survey.owners)
        messages = await _redact_journal(context, eraser)
        await _erase_records(context, eraser)
    return messages


def _erasure_in(errand: StoredErrand) -> Erasure:
    erasure = errands.read(errand)
    assert isinstance(erasure, Erasure)  # noqa: S101
    return erasure


def _whole_journal(context: Context) -> Journal:
    return Journal(context.database, context.table.id, context.entries, backstage=True)


@dataclass
class _Survey:
    """Every character that a table has had, and whose each was at the last."""

    person: int
    reached: int = 0
    owners: dict[int, int | None] = field(default_factory=dict)
    names: dict[int, set[str]] = field(default_factory=dict)
    first_entries: dict[int, int] = field(default_factory=dict)  # The first that concerns each character.
    first_own: int | None = None  # The first that holds the person's own id.

    async def read_on(self, context: Context) -> None:
        pace = context.pace("Searching a table's record", context.entries)
        async for entry in _whole_journal(context).oldest_first(after=self.reached):
            await pace.reach(entry.number)
            self._read(entry)
        self.reached = context.entries

    def _read(self, entry: Entry) -> None:
        concerns = CONCERNS.read(entry.concerns)
        people = {entry.actor, *concerns.people}
        for concern in concerns.characters:
            people.add(concern.owner or 0)
            self.first_entries.setdefault(concern.character, entry.number)
            self.names.setdefault(concern.character, set()).add(concern.name)
            # A mere mention may be quoted from an entry that was made before they changed hands.
            if concern.gravity > Gravity.NOTHING or concern.character not in self.owners:
                self.owners[concern.character] = concern.owner
        if self.first_own is None and self.person in people:
            self.first_own = entry.number

    def findings(self, context: Context, earlier: Erasure) -> Erasure:
        """What there is to erase, with all that an earlier attempt found."""
        for seat in context.table.everyone.values():
            self.owners[seat.id] = seat.owner
            self.names.setdefault(seat.id, set()).add(seat.character.name)
        owned = {who for who, owner in self.owners.items() if owner == self.person and who != UNKNOWN}
        theirs = earlier.characters | owned
        own_names, other_names = set(earlier.names), set()
        for who, names in self.names.items():
            if who in theirs:
                own_names |= names
            elif who != UNKNOWN:
                other_names |= names
        starts = [self.first_entries.get(who) for who in theirs] + [self.first_own, earlier.first_entry]
        first = min(filter(None, starts), default=context.entries)
        return Erasure(earlier.table, self.person, frozenset(theirs), frozenset(own_names - other_names), first)


async def _redact_journal(context: Context, eraser: "_Eraser") -> int:
    """A long journal changes in pieces. Each post's messages are owed in the commit that erases it."""
    table, caller, erasure = context.table, context.caller, eraser.erasure
    posted = await queries.posted_by(context.database, table.id, erasure.person)
    pace = context.pace("Deleting from a table's record", context.entries)
    # Numbers are never reused, even if the newest entries go.
    table.serial = table.serial.but(last_entry=context.entries)
    writes: list[Statement] = [(Write.PUT_RECORD, (table.id, "serial", table.rows["serial"]))]
    async for entry in _whole_journal(context).oldest_first(after=(erasure.first_entry or 1) - 1):
        await pace.reach(entry.number)
        writes += eraser.redaction(entry)
        for message in posted.get(entry.number, ()):
            writes.append((Write.DROP_POSTED, (message.message,)))
            writes.append(errands.owing(Deletion(message), table.id, caller.interaction))
            caller.waiting.has_errands = True
        if len(writes) >= _ENTRIES_A_WRITE:
            await context.database.write(writes)
            writes = []
    context.writes += writes
    return sum(map(len, posted.values()))


async def _erase_records(context: Context, eraser: "_Eraser") -> None:
    table, person = context.table, eraser.erasure.person
    async for key, text in context.paced("Deleting your characters", list(table.rows.items())):
        table.put_row(key, None if eraser.is_theirs(key) else eraser.row(key, text))
    if person in table.gms:
        table.gms = tuple(gm for gm in table.gms if gm != person)
    context.writes.append((Write.FORGET_PERSON, (person, table.id)))
    await _erase_pictures(context, person)
    for stored in await owed.of_table(context.database, table.id, Notice.kind):
        notice = errands.read(stored)
        if isinstance(notice, Notice) and {person, *eraser.erasure.names} & {
            *notice.ping,
            *notice.story.named(),
        }:
            context.writes.append(errands.finishing(stored))

    calls.stop_waiting_for_the_absent(table)
    context.notify(absence.stranded(context))
    context.notify(calls.just_answered(context))
    context.notify((fight.channel, prompts.prompt(table, fight)) for fight in prompts.untold(context))


async def _erase_pictures(context: Context, person: int) -> None:
    """With the messages in which the bot posted them. Anyone else who has the same one gets it posted again."""
    table = context.table.id
    for digest, hosted in (await pictures.hosted_for(context.database, table, person)).items():
        context.writes.append((Write.NOTE_PICTURES_LINK, (None, None, None, None, digest)))
        context.owe(Deletion(Posted(hosted.message, table, 0, hosted.guild, hosted.channel, None, None)))
    context.writes += [(Write.RELEASE_PERSONS_PICTURES, (table, person)), (Write.DROP_UNHELD_PICTURES, ())]


@dataclass(frozen=True)
class _Eraser:
    erasure: Erasure
    owners: dict[int, int | None]  # Who had each character last.
    _last_cleaned: dict[str, tuple[str, str]] = field(default_factory=dict)

    def is_theirs(self, key: str) -> bool:
        kind, _, number = key.partition(":")
        if kind in records.OF_A_CHARACTER:
            return int(number) in self.erasure.characters
        return kind in records.OF_A_PERSON and int(number) == self.erasure.person

    def row(self, key: str, text: str | None) -> str | None:
        """Someone else's row, with no trace of the leaver. Undo's copies change in the same way as the row."""
        if text is None:
            return None
        # A change usually starts from the text that the last one left.
        if key not in self._last_cleaned or self._last_cleaned[key][0] != text:
            record = records.read_row(key, text)
            cleaned = self._record(record)
            self._last_cleaned[key] = text, text if cleaned == record else records.dump_row(key, cleaned)
        return self._last_cleaned[key][1]

    def _record(self, record: Model) -> Model:
        person, theirs = self.erasure.person, self.erasure.characters
        if isinstance(record, Seat):
            character = SYSTEMS[record.system]().harm.forget(record.character, self.erasure.names)
            return record.but(character=character, owner=self._owner(record.id, record.owner))
        if isinstance(record, Fight):
            return record.without(theirs)
        if isinstance(record, Absence) and record.borrower == person:
            return record.but(borrower=None)
        if isinstance(record, Call):
            return record.but(
                answers={who: answer for who, answer in record.answers.items() if who not in theirs}
            )
        if isinstance(record, Scene):
            return record.but(members=tuple(member for member in record.members if member != person))
        return record

    def _owner(self, who: int, owner: int | None) -> int | None:
        """A character whom the leaver gave away counts as having always been its last owner's."""
        return self.owners.get(who) if owner == self.erasure.person else owner

    def redaction(self, entry: Entry) -> list[Statement]:
        new, place = self._entry(entry), (entry.table, entry.number)
        if new is None:
            return [(Write.DROP_ENTRY, place)]
        if new == entry:
            return []
        fields = (new.actor, new.actor_name, new.story, new.thrown, new.before, new.concerns)
        writes: list[Statement] = [(Write.REDACT_ENTRY, (*fields, *place))]
        if new.before != entry.before:  # Some rows' keys hold the person's id.
            gone = filter(self.is_theirs, CHANGES.read(entry.before or ""))
            writes += [(Write.DROP_CHANGE, (*place, key)) for key in gone]
        return writes

    def _entry(self, entry: Entry) -> Entry | None:
        person = self.erasure.person
        entry = entry._replace(before=self._changes(entry.before))
        concerns = CONCERNS.read(entry.concerns)
        leaver, kept = self._parted(concerns)
        if kept == concerns and entry.actor != person:
            return entry

        story = STORY.read(entry.story)
        cleaned = stories.without(story, leaver)
        entry = entry._replace(concerns=CONCERNS.dump(kept))
        if story.author == person:
            return None
        if entry.actor != person:
            return entry._replace(story=STORY.dump(cleaned))
        if not (entry.before or story.author or _is_others_history(story, leaver)):
            return None
        # It stays for the others' sake, without the leaver's name, words or dice.
        if story.speech and not story.author:
            cleaned = cleaned.with_words("")
        return entry._replace(
            actor=0, actor_name=GONE, thrown="[]", story=STORY.dump(replace(cleaned, note=""))
        )

    def _parted(self, concerns: Concerns) -> tuple[Leaver, Concerns]:
        """What an entry calls the leaver and their characters, and its concerns without them."""
        person = self.erasure.person
        called: dict[Someone, str] = {}
        others = []
        for concern in concerns.characters:
            if self._is_their_character(concern):
                called[concern.name] = concern.name
            else:
                others.append(replace(concern, owner=self._owner(concern.character, concern.owner)))
        people = dict(concerns.people)
        if person in people:
            called[person] = people.pop(person)
        return Leaver(person, called), Concerns(tuple(others), people)

    def _is_their_character(self, concern: Concern) -> bool:
        if concern.character == UNKNOWN:
            return concern.owner == self.erasure.person
        return concern.character in self.erasure.characters

    def _changes(self, text: str | None) -> str | None:
        if text is None:
            return None
        old, new = CHANGES.read(text), {}
        for key, change in old.items():
            if not self.is_theirs(key):
                new[key] = RowChange(self.row(key, change.before), self.row(key, change.after))
        if new == old:
            return text
        return CHANGES.dump(new) if new else None


def _is_others_history(story: Story, leaver: Leaver) -> bool:
    """Whether the leaver's own entry has to stay. Of a post, only the rolls can matter to anyone else."""
    if story.speech and not story.rolls:
        return False
    named_in_rows = any(
        isinstance(part, Pointer) and set(part.people) - {leaver.person} for part in story.lines
    )
    return named_in_rows or stories.concerns_others(story, leaver)
