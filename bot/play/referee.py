"""The one write path: load a table, run a command on it, and commit the changes with their journal entry."""

import asyncio
import json
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import replace
from inspect import isawaitable
from typing import TypeVar
from weakref import WeakValueDictionary

from bot.play import calls, reminders, undo
from bot.play.records import dump
from bot.play.scene import Caller, Scene
from bot.play.story import Button, Reply, Story
from bot.play.table import Table
from bot.storage import tables
from bot.storage.database import Database
from bot.storage.journal import Entry
from bot.storage.writes import Statement, Write
from rules import Dice, Refusal
from rules.dice.evaluate import Die

T = TypeVar("T")
Command = Callable[[Scene], T | Awaitable[T]]
Place = tuple[int, int | None]  # A channel and its parent, when the table meant isn't the caller's.


class Repeated(Exception):
    """Discord delivered an interaction that has been applied already."""


class Referee:
    def __init__(self, database: Database, die: Die) -> None:
        self.database = database
        self.on_reminder: Callable[[int], None] = lambda due: None
        self._die = die
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def _load(self, caller: Caller, at: Place | None = None) -> Scene:
        channel, parent = at or (caller.channel, caller.parent)
        stored = await tables.load(self.database, channel, parent, caller.interaction)
        return Scene(caller, Table(stored), Dice(self._die), self.database)

    async def look(self, caller: Caller, command: Command[T]) -> T:
        """Run a command that changes nothing. It waits for no other."""
        return await _call(command, await self._load(caller))

    @asynccontextmanager
    async def hold(self, caller: Caller, at: Place | None = None) -> AsyncIterator[Scene]:
        """Have the caller's table to oneself, and commit what was changed on leaving."""
        table = caller.parent or caller.channel
        while True:
            async with self._locks.setdefault(table, asyncio.Lock()):
                scene = await self._load(caller, at)
                if scene.table.id == table:
                    yield scene
                    await self._commit(scene)
                    return
            table = scene.table.id  # A thread's own table, or a linked one: hold that instead.

    async def play(self, caller: Caller, command: Command[Reply], at: Place | None = None) -> Reply:
        """Run a command and record it. When this returns, it is on disk."""
        async with self.hold(caller, at) as scene:
            if scene.table.stored.repeated:
                raise Repeated
            reply = await _call(command, scene)
            changes = scene.table.changes()
            if not (scene.table.stored.exists or changes):
                # With no table there is no GM, and no journal to keep a secret in.
                return replace(reply, private=reply.private or reply.story.secret)
            if caller.guild is None:
                raise Refusal("A table needs a channel in a server.")
            scene.entries += 1
            entry = _entry(scene, reply.story, changes)
            scene.writes.append((Write.ADD_ENTRY, entry))
            aside = scene.read(entry) if reply.discreet or reply.story.cover is not None else None
            edits = await calls.redrawn(scene, changes)
        more = reply.story.secret or reply.story.appendix
        details = (Button("Details", f"details:{caller.interaction}"),) if more else ()
        return replace(
            reply,
            entry=scene.entries,
            saved=True,
            source=f"entry:{caller.interaction}",
            buttons=reply.buttons + details,
            aside=aside,
            edits=edits,
        )

    async def _commit(self, scene: Scene) -> None:
        table = scene.table
        changes = table.changes()
        writes: list[Statement] = [
            (Write.DROP_RECORD, (table.id, key)) if text is None else (Write.PUT_RECORD, (table.id, key, text))
            for key, text in changes.items()
        ]
        if changes and not table.stored.exists:
            writes += [(Write.CREATE_TABLE, (table.id, scene.caller.guild)), (Write.LINK, (table.id, table.id))]
        schedule, due = reminders.reschedule(table, scene.caller.now)
        if writes := writes + schedule + scene.writes:
            await self.database.write(writes)
        if due is not None:
            self.on_reminder(due)

    def note_message(self, interaction: int, message: int) -> None:
        self.database.write_soon((Write.NOTE_MESSAGE, (message, interaction)))


async def _call(command: Command[T], scene: Scene) -> T:
    outcome = command(scene)
    return await outcome if isawaitable(outcome) else outcome


def _entry(scene: Scene, story: Story, changes: dict[str, str | None]) -> Entry:
    caller = scene.caller
    return Entry(
        table=scene.table.id,
        number=scene.entries,
        interaction=caller.interaction,
        actor=caller.user,
        actor_name=caller.name,
        at=caller.now,
        channel=caller.channel,
        private=caller.in_private_thread,
        message=None,
        undone=False,
        story=dump(Story, story),
        thrown=json.dumps(scene.dice.thrown, separators=(",", ":")),
        before=undo.remember(scene.table, changes) if scene.undoable else None,
    )
