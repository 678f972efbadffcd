"""The one write path: load a table, run a command on it, and commit the changes with their journal entry."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from inspect import isawaitable
from typing import TypeVar
from weakref import WeakValueDictionary

from bot.engine import changes, entries, records, secrets
from bot.engine.active_tables import ActiveTables
from bot.engine.caller import Caller
from bot.engine.components import Button, ShowAsPosted, ShowDetails
from bot.engine.context import Context
from bot.engine.errands import Post
from bot.engine.gate import Gate
from bot.engine.questions import Questions, require_all_asked
from bot.engine.records import Scene, Seat
from bot.engine.reply import Answer, Reply
from bot.engine.story import Story
from bot.engine.table import Table
from bot.storage import loose_entries
from bot.storage.database import Database
from bot.storage.queries import Place
from bot.storage.writer import NotSaved
from bot.storage.writes import Statement, Write
from rules import Dice, Refusal
from rules.basics.audience import Audience
from rules.dice.evaluate import Die

T = TypeVar("T")
Command = Callable[[Context], T | Awaitable[T]]
Hook = Callable[[Context], None]


class Repeated(Exception):
    """Discord delivered an interaction that has been applied already."""


class Runner:
    """Runs every command. Other modules add to what it does through its lists of hooks."""

    def __init__(self, database: Database, die: Die) -> None:
        self.database = database
        self.gate = Gate()
        self.questions = Questions()
        self.openers: list[Hook] = []  # These run before any command that goes in the journal.
        self.finishers: list[Callable[[Context, Reply], Reply]] = []  # These may add to any command's reply.
        self.next_steps: list[Callable[[Context], tuple[Button, ...]]] = []  # For under every public reply.
        self.at_commit: list[Hook] = []  # These may add to the context's writes, and share its transaction.
        self.after_commit: list[Hook] = []  # These start what follows, and must not keep the reply waiting.
        self.after_reply: list[Callable[[int], None]] = []  # Given the interaction whose reply has been posted.
        self._die = die
        self._active = ActiveTables(database)
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def load(self, caller: Caller, at: Place | None = None) -> Context:
        """Give the caller's table as it is on disk. It waits for no command, and nothing done to it is kept."""
        table = await self._active.load(at or caller.place, caller.interaction)
        return Context(caller, table.begin(), Dice(self._die), self.database, self.gate)

    async def read(self, caller: Caller, question: Command[T]) -> T:
        """Find something out about the caller's table."""
        return await _call(question, await self.load(caller))

    async def look(self, caller: Caller, command: Command[Answer]) -> Answer:
        """Run a command that changes nothing."""
        context = await self.load(caller)
        answer: Answer = await _call(command, context)
        if not isinstance(answer, Reply):
            return answer
        reply = self._with_next_steps(context, answer)
        return _addressed(reply, context)

    def fresh_buttons(self, context: Context) -> tuple[Button, ...]:
        """Give the buttons for whatever can be done next where the caller is."""
        buttons: list[Button] = []
        for offer in self.next_steps:
            buttons += offer(context)
        return tuple(buttons)

    def _with_next_steps(self, context: Context, reply: Reply) -> Reply:
        """Make a reply private if it has to be, or else add the buttons for what can be done next."""
        if reply.private or context.caller.wants_privacy or context.is_backstage or context.private_thread:
            return replace(reply, private=True)
        if reply.has_next_steps:
            return reply
        own_labels = {button.label for button in reply.buttons}
        offered = [button for button in self.fresh_buttons(context) if button.label not in own_labels]
        if reply.menus:  # It has no room for the More menu.
            offered = [button for button in offered if not button.is_rare]
        if not offered:
            return reply
        return replace(reply, buttons=(*reply.buttons, *offered))

    @asynccontextmanager
    async def hold(self, caller: Caller, at: Place | None = None) -> AsyncIterator[Context]:
        """Have the caller's table to oneself, and commit what was changed on leaving.

        `at` is for a table that isn't the one where the caller is.
        """
        # Which table it is shows only on loading, so lock the likely one, and try again if that was wrong.
        table = caller.home
        while True:
            lock = self.lock(table)
            if lock.locked():
                caller.waiting.progress = "Waiting for this table's earlier commands to finish…"
                self.gate.quick.discard(caller.waiting)
            async with lock:
                if table in self.database.to_sweep:
                    await loose_entries.sweep(self.database, table)
                context = await self.load(caller, at)
                if context.table.id == table:
                    try:
                        yield context
                        await self._commit(context, at or caller.place)
                    except Exception:
                        await self._try_to_sweep(table)
                        raise
                    await self._try_to_sweep(table)
                    return
            table = context.table.id

    def lock(self, table: int) -> asyncio.Lock:
        """Give a table's lock. Whoever holds it has the table to themselves."""
        return self._locks.setdefault(table, asyncio.Lock())

    async def _try_to_sweep(self, table: int) -> None:
        if table in self.database.to_sweep:
            with suppress(NotSaved):  # It has been logged, and is tried again before the table's next command.
                await loose_entries.sweep(self.database, table)

    async def sweep(self) -> None:
        """Clear away what any crash or failed write has left of an import or a deleted table."""
        for table in list(self.database.to_sweep):
            async with self.lock(table):
                await self._try_to_sweep(table)

    async def purge(self, table: int) -> None:
        """Delete a table whose channel the bot can no longer reach."""
        async with self.lock(table):
            dropping = loose_entries.dropping(self.database, table)
            await self.database.write([(Write.DROP_TRACKERS, (table,)), *dropping])
            await loose_entries.sweep(self.database, table)

    async def play(self, caller: Caller, command: Command[Reply], at: Place | None = None) -> list[Reply]:
        """Run a command and record it. When this returns, it is on disk."""
        async with self.hold(caller, at) as context:
            if context.table.stored.repeated:
                raise Repeated
            if context.table.stored.exists:
                _note_scene(context)
            for opener in self.openers:
                opener(context)
            reply = await _call(command, context)
            require_all_asked(caller)
            if context.table.stored.exists or context.table.changes():
                return self._record(context, reply)
            return [_without_a_table(reply, context)]

    def _record(self, context: Context, reply: Reply) -> list[Reply]:
        """Add a command's entry and errands to what is to be committed, and give the replies to send."""
        if context.caller.guild is None:
            raise Refusal("A table needs a channel in a server.")
        if context.is_backstage:
            _require_nothing_shows(context.table)
        _require_one_scene(context)
        _note_scene(context)  # The command may have made the table, or its GM.
        for finish in self.finishers:
            reply = finish(context, reply)
        context.last_entry += 1
        context.writes += entries.of_command(context, reply.story)
        reply = self._with_next_steps(context, reply)
        replies = _replies(_with_safe_pings(context, reply), context)
        _owe_what_follows(context, replies[-1])
        return replies

    async def keep(self, caller: Caller, command: Command[Reply]) -> Reply:
        """Run a command that changes only what is the caller's own, and so stays out of the journal."""
        async with self.hold(caller) as context:
            reply: Reply = await _call(command, context)
        return _addressed(replace(reply, private=True, saved=True), context)

    async def _commit(self, context: Context, place: Place) -> None:
        for hook in self.at_commit:
            hook(context)
        table, writes = context.table, context.writes
        writes += _saving(table, context.caller.guild)
        if not writes:
            return
        await context.caller.waiting.keep_open()
        self._active.give_up(table.id)  # If the write fails or is cancelled, the disk has the truth.
        await self.database.write(writes)
        newest = max(table.stored.newest_interaction, context.caller.interaction)
        stored = table.stored._replace(
            records=table.rows, last_entry=context.last_entry, newest_interaction=newest, repeated=False
        )
        self._active.keep(place, table.stored_as(stored))
        for hook in self.after_commit:
            hook(context)

    def note_message(self, interaction: int, message: int) -> None:
        """Keep which message a command's reply was posted as, and start whatever waited for that."""
        self.database.write_soon((Write.NOTE_MESSAGE, (message, interaction)))
        for hook in self.after_reply:
            hook(interaction)


async def _call(command: Command[T], context: Context) -> T:
    outcome = command(context)
    return await outcome if isawaitable(outcome) else outcome


def _saving(table: Table, guild: int | None) -> list[Statement]:
    """Give the statements that store a table's changed rows, and that make the table if it is new."""
    statements: list[Statement] = []
    changed = table.changes()
    for key, text in changed.items():
        if text is None:
            statements.append((Write.DROP_RECORD, (table.id, key)))
        else:
            statements.append((Write.PUT_RECORD, (table.id, key, text)))
    if changed and not table.stored.exists:
        statements.append((Write.CREATE_TABLE, (table.id, guild)))
        statements.append((Write.LINK, (table.id, table.id)))
    return statements


def _require_nothing_shows(table: Table) -> None:
    """Refuse a command that was given backstage, if it has changed anything that players could see."""
    for key in changes.made(table):
        record = table.record(key) or table.before.record(key)
        is_known_to_players = isinstance(record, Seat) and not record.offstage
        if is_known_to_players or records.kind_of(key) not in records.CHANGED_BACKSTAGE:
            raise Refusal(
                "That involves someone offstage, and players would see its effects. "
                "Bring them on with /npc reveal first, or deal with them in a command of their own."
            )


def _require_one_scene(context: Context) -> None:
    """Refuse to mix scenes. A story is kept in one place, where nobody may learn of another's NPCs."""
    table, private_thread = context.table, context.private_thread
    if not private_thread:
        return
    scenes = {table.scenes.now_at(scene) for scene in context.involved.values()}
    scenes.add(private_thread)
    if table.viewpoint is not None:
        scenes.add(table.viewpoint)
    if len(scenes) > 1:
        raise Refusal("That involves NPCs of more than one scene. Deal with each in a command of its own.")


def _note_scene(context: Context) -> None:
    """Remember the place where a command is given, and who has played there if it is private."""
    caller, table = context.caller, context.table
    known = table.scenes.by_channel.get(caller.channel)
    if known is None:
        known = Scene(first_entry=table.last_entry + 1)
    elif _is_as_noted(known, caller):
        return
    if known.private and known.moved_to and not table.scenes.is_gone(caller.channel):
        # Its secrets are kept under this thread's id, so playing here would take them from where it is now.
        raise Refusal("This thread's scene goes on in another thread now. Play there, or start a new thread.")
    scene = known.but(
        name=caller.place_name or known.name,
        parent=caller.parent,
        private=caller.in_private_thread,
        gone=False,
        moved_to=None,
    )
    if scene.private:
        scene = scene.with_members([caller.user]).but(with_gm=scene.with_gm or context.is_gm)
    table.put_scene(caller.channel, scene)


def _is_as_noted(scene: Scene, caller: Caller) -> bool:
    """Say whether a public place has nothing new to note, as it hasn't for nearly every command."""
    if scene.private or caller.in_private_thread or scene.gone or scene.moved_to:
        return False
    return (scene.name, scene.parent) == (caller.place_name, caller.parent)


def _with_safe_pings(context: Context, reply: Reply) -> Reply:
    """Have a reply ping those whom its command has invited, and nobody else who is new to a private thread."""
    people = dict.fromkeys([*reply.ping, *context.invited])
    if not people:
        return reply
    return replace(reply, ping=context.table.scenes.safe_to_ping(context.caller.channel, people))


def _owe_what_follows(context: Context, reply: Reply) -> None:
    """Add the errands that send a reply as a post, and its messages to other places."""
    caller = context.caller
    if reply.is_posted and (reply.story.then or reply.ping):  # A post holds only its words and rolls.
        context.owe(Post.here(caller, context.last_entry, original=context.original))
        story = reply.story.then or Story(secrets.show(reply.story, secrets.ONLOOKER).results)
        context.notify([(caller.channel, Reply(story, buttons=reply.buttons, ping=reply.ping))])
    elif reply.is_posted:
        context.owe(Post.here(caller, context.last_entry, reply.buttons, context.original))
    context.notify(reply.elsewhere)


def _addressed(reply: Reply, context: Context) -> Reply:
    """A private reply is drawn for the caller, and any other for an onlooker."""
    return replace(reply, viewer=context.viewer) if reply.private else reply


def _without_a_table(reply: Reply, context: Context) -> Reply:
    """Give the reply to a command that has no table, and so no GM and no journal to keep a secret in."""
    private = reply.private or secrets.has_secrets(reply.story)
    saved = bool(context.writes)  # Such as a saved roll, which leaving `hold` still commits.
    return _addressed(replace(reply, private=private, saved=saved), context)


def _replies(reply: Reply, context: Context) -> list[Reply]:
    """Give a recorded command's reply, after a private one if the caller has to be told more than others."""
    story, interaction = reply.story, context.caller.interaction
    buttons = reply.buttons
    leaves_something_out = story.appendix or (not reply.private and secrets.has_secrets(story))
    if leaves_something_out:
        buttons += (Button("Details", ShowDetails(interaction)),)
    saved = replace(
        reply, entry=context.last_entry, saved=True, source=ShowAsPosted(interaction), buttons=buttons
    )
    if reply.private:
        return [_addressed(saved, context)]
    # A caller who may not know the story themselves has nothing to be told apart.
    has_secret_story = story.audience is not Audience.EVERYONE and context.viewer.is_in(story.audience)
    has_secret_options = reply.options_audience is not Audience.EVERYONE
    if not (has_secret_story or has_secret_options):
        return [saved]
    # Discord shows a command's options to all who see its first reply, so that one goes to the caller alone.
    return [_addressed(Reply(story, private=True), context), saved]
