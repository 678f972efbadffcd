"""Erasing a person from one table: from its records, its journal, and the copies that undo keeps.

It can be cut short at any point and begun again. The records go last, in the commit that finishes the errand.
"""

import asyncio
from dataclasses import dataclass, field, replace

from bot.engine import errands
from bot.engine.caller import Caller
from bot.engine.concerns import CONCERNS, UNKNOWN, Gravity
from bot.engine.context import Context
from bot.engine.errands import Deletion, Erasure, Notice
from bot.engine.runner import Runner
from bot.features.common import dates
from bot.features.fights import announcing, holds, prompts
from bot.features.privacy.eraser import Eraser
from bot.features.rolls import calls
from bot.features.waiting import absence
from bot.storage import errands as owed
from bot.storage import pictures, queries
from bot.storage.errands import StoredErrand
from bot.storage.journal import Columns, Entry, Journal
from bot.storage.queries import Posted
from bot.storage.redactions import Redactions
from bot.storage.writes import Statement, Write

_ENTRIES_A_WRITE = 200


async def carry_out(runner: Runner, caller: Caller, errand: StoredErrand) -> int:
    """Do an erasure, and give the number of messages that it leaves to be deleted from Discord."""
    caller = caller.at(errand.table)
    survey = _Survey(_erasure_in(errand).person)
    # The table plays on during the longest part of the search.
    unlocked = await runner.load(caller)
    await survey.read_on(unlocked)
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
        eraser = Eraser(erasure, survey.owners)
        messages = await _redact_journal(context, eraser)
        await _erase_records(context, eraser)
    return messages


def _erasure_in(errand: StoredErrand) -> Erasure:
    erasure = errands.read(errand)
    assert isinstance(erasure, Erasure)  # noqa: S101
    return erasure


def _whole_journal(context: Context) -> Journal:
    return Journal(context.database, context.table.id, context.last_entry, backstage=True)


@dataclass
class _Survey:
    """A survey finds every character that a table has had, and whose each was at the last."""

    person: int
    reached: int = 0  # The number of the last entry that has been read.
    owners: dict[int, int | None] = field(default_factory=dict)
    names: dict[int, set[str]] = field(default_factory=dict)
    first_entries: dict[int, int] = field(default_factory=dict)  # The first that concerns each character.
    first_own: int | None = None  # The first that holds the person's own id.

    async def read_on(self, context: Context) -> None:
        """Read the entries that have been made since the last reading."""
        pace = context.pace("Searching a table's record", context.last_entry)
        async for entry in _whole_journal(context).oldest_first(self.reached, Columns.TO_SURVEY):
            await pace.reach(entry.number)
            self._read(entry)
        self.reached = context.last_entry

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
        """Give what there is to erase, with all that an earlier attempt found."""
        for seat in context.table.everyone.values():
            self.owners[seat.id] = seat.owner
            self.names.setdefault(seat.id, set()).add(seat.character.name)
        owned = {who for who, owner in self.owners.items() if owner == self.person and who != UNKNOWN}
        theirs = earlier.characters | owned
        return Erasure(
            table=earlier.table,
            person=self.person,
            characters=theirs,
            names=self._unshared_names(theirs, earlier),
            first_entry=min(self._first_appearances(theirs, earlier), default=context.last_entry),
        )

    def _unshared_names(self, theirs: frozenset[int], earlier: Erasure) -> frozenset[str]:
        """Give the names that their characters have had, but for any that another character has had too."""
        own_names = set(earlier.names)
        other_names: set[str] = set()
        for who, names in self.names.items():
            if who in theirs:
                own_names |= names
            elif who != UNKNOWN:
                other_names |= names
        return frozenset(own_names - other_names)

    def _first_appearances(self, theirs: frozenset[int], earlier: Erasure) -> list[int]:
        """List the entries in which the person, and each of their characters, first appear."""
        numbers = [self.first_own, earlier.first_entry]
        for who in theirs:
            numbers.append(self.first_entries.get(who))
        return [number for number in numbers if number]


async def _redact_journal(context: Context, eraser: Eraser) -> int:
    """Erase the person from every entry, and count the messages of their posts.

    A long journal changes in pieces, each written while the next is worked out.
    Each post's messages are owed in the commit that erases it.
    """
    table, caller, erasure = context.table, context.caller, eraser.erasure
    posted = await queries.posted_by(context.database, table.id, erasure.person)
    pace = context.pace("Deleting from a table's record", context.last_entry)
    # Numbers are never reused, even if the newest entries go.
    table.serial = table.serial.but(last_entry=context.last_entry)
    serial = (Write.PUT_RECORD, (table.id, "serial", table.rows["serial"]))
    redactions = Redactions(table.id)
    last_piece = asyncio.create_task(context.database.write([serial]))
    writes: list[Statement] = []
    first_entry = erasure.first_entry or 1
    try:
        async for entry in _whole_journal(context).oldest_first(first_entry - 1, Columns.ALL):
            await pace.reach(entry.number)
            eraser.redact(entry, redactions)
            for message in posted.get(entry.number, ()):
                writes.append((Write.DROP_POSTED, (message.message,)))
                writes.append(errands.owing(Deletion(message), table.id, caller.interaction))
                caller.waiting.has_errands = True
            if len(redactions) >= _ENTRIES_A_WRITE:
                await last_piece
                last_piece = asyncio.create_task(context.database.write(writes + redactions.statements()))
                writes, redactions = [], Redactions(table.id)
    finally:
        await last_piece
    context.writes += writes + redactions.statements()
    return sum(len(messages) for messages in posted.values())


async def _erase_records(context: Context, eraser: Eraser) -> None:
    """Erase the person from the table as it is now, and let play go on without them."""
    table, person = context.table, eraser.erasure.person
    async for key, text in context.paced("Deleting your characters", list(table.rows.items())):
        if eraser.is_theirs(key):
            table.put_row(key, None)
        else:
            table.put_row(key, eraser.cleaned_row(key, text))
    if person in table.gms:
        table.gms = tuple(gm for gm in table.gms if gm != person)
    context.writes.append((Write.FORGET_PERSON, (person, table.id)))
    await _erase_pictures(context, person)
    await _drop_notices(context, eraser.erasure)
    context.notify(absence.loans_of_the_erased(context, person))
    _stop_waiting_for_them(context)


async def _drop_notices(context: Context, erasure: Erasure) -> None:
    """Drop each unsent notice that pings or names the person or their characters."""
    erased = {erasure.person, *erasure.names}
    for stored in await owed.of_table(context.database, context.table.id, Notice.kind):
        notice = errands.read(stored)
        if not isinstance(notice, Notice):
            continue
        mentioned = {*notice.ping, *notice.story.named()}
        if erased & mentioned:
            context.writes.append(errands.finishing(stored))


def _stop_waiting_for_them(context: Context) -> None:
    """End their holds, and tell of the loans, calls and turns that are left waiting for someone else."""
    table = context.table
    context.notify(holds.notices_of_ending(table, holds.end_those_broken(table)))
    dates.keep_up(table)
    calls.stop_waiting_for_the_absent(table)
    context.notify(absence.stranded(context))
    context.notify(calls.just_answered(context))
    for fight in announcing.untold(context):
        prompt = prompts.prompt(table, fight)
        if table.scenes.is_private(
            fight.channel
        ):  # Few read it, and the one who has gone may be its last player.
            people = (*prompt.ping, *table.players.present(table.gms))
            prompt = replace(prompt, ping=tuple(dict.fromkeys(people)))
        context.notify([(fight.channel, prompt)])


async def _erase_pictures(context: Context, person: int) -> None:
    """Erase the person's pictures, with the messages in which the bot posted them.

    Anyone else who has the same one gets it posted again.
    """
    table = context.table.id
    hosted_by_digest = await pictures.hosted_for(context.database, table, person)
    for digest, hosted in hosted_by_digest.items():
        context.writes.append((Write.NOTE_PICTURES_LINK, (None, None, None, None, digest)))
        posted = Posted(
            message=hosted.message,
            table=table,
            entry=0,
            guild=hosted.guild,
            channel=hosted.channel,
            parent=None,
            webhook=None,
        )
        context.owe(Deletion(posted))
    context.writes.append((Write.RELEASE_PERSONS_PICTURES, (table, person)))
    context.writes.append((Write.DROP_UNHELD_PICTURES, ()))
