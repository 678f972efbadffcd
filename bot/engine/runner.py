"""The one write path: load a table, run a command on it, and commit the changes with their journal entry."""

import asyncio
import json
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import replace
from inspect import isawaitable
from typing import TypeVar
from weakref import WeakValueDictionary

from bot.engine.context import Caller, Context
from bot.engine.records import dump
from bot.engine.reply import Button, Reply, Story
from bot.engine.table import Table
from bot.features import calls, reminders
from bot.features.history import undo
from bot.storage import queries
from bot.storage.database import Database
from bot.storage.journal import Entry
from bot.storage.writes import Statement, Write
from rules import Dice, Refusal
from rules.dice.evaluate import Die

T = TypeVar("T")
Command = Callable[[Context], T | Awaitable[T]]
Place = tuple[int, int | None]  # A channel and its parent, when the table meant isn't the caller's.


class Repeated(Exception):
    """Discord delivered an interaction that has been applied already."""


class Runner:
    def __init__(self, database: Database, die: Die) -> None:
        self.database = database
        self.on_reminder: Callable[[int], None] = lambda due: None
        self._die = die
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def _load(self, caller: Caller, at: Place | None = None) -> Context:
        channel, parent = at or (caller.channel, caller.parent)
        stored = await queries.load(self.database, channel, parent, caller.interaction)
        return Context(caller, Table(stored), Dice(self._die), self.database)

    async def look(self, caller: Caller, command: Command[T]) -> T:
        """Run a command that changes nothing. It waits for no other."""
        return await _call(command, await self._load(caller))

    @asynccontextmanager
    async def hold(self, caller: Caller, at: Place | None = None) -> AsyncIterator[Context]:
        """Have the caller's table to oneself, and commit what was changed on leaving."""
        table = caller.parent or caller.channel
        while True:
            async with self._locks.setdefault(table, asyncio.Lock()):
                context = await self._load(caller, at)
                if context.table.id == table:
                    yield context
                    await self._commit(context)
                    return
            table = context.table.id  # A thread's own table, or a linked one: hold that instead.

    async def play(self, caller: Caller, command: Command[Reply], at: Place | None = None) -> Reply:
        """Run a command and record it. When this returns, it is on disk."""
        async with self.hold(caller, at) as context:
            if context.table.stored.repeated:
                raise Repeated
            reply = await _call(command, context)
            changes = context.table.changes()
            if not (context.table.stored.exists or changes):
                # With no table there is no GM, and no journal to keep a secret in.
                return replace(reply, private=reply.private or reply.story.secret)
            if caller.guild is None:
                raise Refusal("A table needs a channel in a server.")
            context.entries += 1
            entry = _entry(context, reply.story, changes)
            context.writes.append((Write.ADD_ENTRY, entry))
            aside = context.read(entry) if reply.discreet or reply.story.cover is not None else None
            edits = await calls.redrawn(context, changes)
        more = reply.story.secret or reply.story.appendix
        details = (Button("Details", f"details:{caller.interaction}"),) if more else ()
        return replace(
            reply,
            entry=context.entries,
            saved=True,
            source=f"entry:{caller.interaction}",
            buttons=reply.buttons + details,
            aside=aside,
            edits=edits,
        )

    async def _commit(self, context: Context) -> None:
        table = context.table
        changes = table.changes()
        writes: list[Statement] = [
            (Write.DROP_RECORD, (table.id, key)) if text is None else (Write.PUT_RECORD, (table.id, key, text))
            for key, text in changes.items()
        ]
        if changes and not table.stored.exists:
            writes += [
                (Write.CREATE_TABLE, (table.id, context.caller.guild)),
                (Write.LINK, (table.id, table.id)),
            ]
        schedule, due = reminders.reschedule(table, context.caller.now)
        if writes := writes + schedule + context.writes:
            await self.database.write(writes)
        if due is not None:
            self.on_reminder(due)

    def note_message(self, interaction: int, message: int) -> None:
        self.database.write_soon((Write.NOTE_MESSAGE, (message, interaction)))


async def _call(command: Command[T], context: Context) -> T:
    outcome = command(context)
    return await outcome if isawaitable(outcome) else outcome


def _entry(context: Context, story: Story, changes: dict[str, str | None]) -> Entry:
    caller = context.caller
    return Entry(
        table=context.table.id,
        number=context.entries,
        interaction=caller.interaction,
        actor=caller.user,
        actor_name=caller.name,
        at=caller.now,
        channel=caller.channel,
        private=caller.in_private_thread,
        message=None,
        undone=False,
        story=dump(Story, story),
        thrown=json.dumps(context.dice.thrown, separators=(",", ":")),
        before=undo.remember(context.table, changes) if context.undoable else None,
    )
