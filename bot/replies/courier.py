"""Doing errands: each queue in order, after the reply, and again later if Discord or the disk fails."""

import asyncio
import logging
from collections.abc import Collection, Coroutine, Iterator
from contextlib import contextmanager, suppress
from typing import Any
from weakref import WeakValueDictionary

import discord

from bot import discord_codes
from bot.engine import errands
from bot.engine.caller import Caller
from bot.engine.context import Context
from bot.engine.errands import Deletion, Erasure, InChannel, Mending, Notice, Post, Removal
from bot.engine.reply import Reply
from bot.engine.runner import Runner
from bot.engine.story import Pointer, Story
from bot.features.posts import removals
from bot.features.privacy import erasing
from bot.replies import askers, messages
from bot.replies.amending import Amender
from bot.replies.askers import Asker
from bot.replies.clock import now
from bot.replies.delivery import UNDELIVERED, Delivery
from bot.replies.mentions import Mentions
from bot.replies.messages import Apology
from bot.replies.publishing import Publisher
from bot.replies.webhooks import Webhooks
from bot.storage import errands as owed
from bot.storage import queries
from bot.storage.errands import StoredErrand
from bot.storage.queries import Posted
from bot.storage.writer import NotSaved
from bot.storage.writes import Write
from rules.basics import names

FIRST_RETRY_SECONDS = 2
_LONGEST_RETRY_SECONDS = 600
_NOTICE_LIFE_SECONDS = 24 * 3600  # An older one would only mislead.
_MOST_TRIES_AFTER_A_FAULT = 5
_MOST_LINKED = 10
_DELAYED = (
    "Discord hasn't taken that post yet. It is in the record, and will go out by itself: don't send it again."
)

log = logging.getLogger(__name__)


class Courier:
    """The courier does the errands that commits leave, and goes on trying those that fail."""

    def __init__(self, client: discord.Client, runner: Runner, mentions: Mentions) -> None:
        self._client = client
        self._mentions = mentions
        self._runner = runner
        self._database = runner.database
        self.webhooks = Webhooks(client)
        self._publisher = Publisher(client, runner, self.webhooks)
        self._amender = Amender(client, runner.database, self.webhooks)
        self._askers: dict[int, Asker] = {}  # By interaction.
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._tasks: set[asyncio.Task[None]] = set()
        self._retrying: set[str] = set()  # The queues that will be tried again.
        self._shut_out: set[str] = set()  # Those of them whose channels the bot can't get into.
        self._failures: dict[int, int] = {}  # Of each errand that is still owed.
        self._inherited = 0  # The errands up to this id were left by an earlier run, which may have begun them.
        self._closed = False
        runner.after_commit.append(self._notice_errands)

    async def start(self) -> None:
        """Take up whatever the last run left undone."""
        self._inherited = await owed.newest_id(self._database)
        for queue in await owed.queues(self._database):
            self._spawn(self._work_through(queue))

    async def close(self) -> None:
        """Stop all work. Whatever is cut off stays owed."""
        self._closed = True
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        await self.webhooks.close()

    def _spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        if self._closed:
            task.cancel()
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    # A command's own errands

    @contextmanager
    def answering(self, caller: Caller, delivery: Delivery) -> Iterator[None]:
        """While a command is being answered, its errands wait for `follow_up`, and can speak through it."""
        self._askers[caller.interaction] = Asker(caller, delivery)
        if InChannel(caller.channel).queue in self._shut_out:
            delivery.has_errands = True
        try:
            yield
        except BaseException:
            if delivery.has_errands:
                self._spawn(self._work_for(caller.interaction))
            raise
        finally:
            del self._askers[caller.interaction]

    def _notice_errands(self, context: Context) -> None:
        caller = context.caller
        will_follow_up = caller.interaction in self._askers
        if caller.waiting.has_errands and not will_follow_up:
            self._spawn(self._work_for(caller.interaction))

    async def follow_up(self, interaction: int) -> None:
        """Do a command's errands, and tell its caller of any that didn't go as they would expect."""
        asker = self._askers[interaction]
        asker.has_replied = True
        if work := self.try_again_in(asker.caller.channel):
            await asyncio.wait([work])
        await asyncio.wait([self._spawn(self._work_for(interaction))])
        with suppress(*UNDELIVERED):
            if not self._database.is_lost and await owed.asked_for_by(self._database, interaction, Post.kind):
                await asker.delivery.refuse(Apology(_DELAYED))
            if asker.unreached:
                await asker.delivery.reply(_out_of_reach(asker.unreached))
        await asker.delivery.say_nothing()

    async def _work_for(self, interaction: int) -> None:
        """Do all of a command's errands. It looks again, since one may leave another in a new queue."""
        tried: set[str] = set()
        while True:
            queues = await owed.queues(self._database, interaction)
            untried = set(queues) - tried
            if not untried:
                return
            tried |= untried
            await asyncio.gather(*map(self._work_through, untried))

    # What Discord tells of

    def try_again_in(self, channel: int) -> asyncio.Task[None] | None:
        """Take up the errands that were waiting for access to this place. Give their task, if there are any."""
        queue = InChannel(channel).queue
        if queue not in self._shut_out:
            return None
        self._shut_out.remove(queue)
        return self._spawn(self._work_through(queue))

    async def note_deleted(self, channel: int, deleted: Collection[int]) -> None:
        """Take the words of deleted messages out of the record.

        It is done in the channel's queue, so that it comes after any sending or deleting of the bot's own.
        """
        theirs = [message for message in deleted if message not in self._amender.deleted]
        if not theirs:
            return
        removal = Removal(channel, tuple(theirs))
        with suppress(NotSaved):  # It has been logged.
            # The rest of a post that is waiting to be tried again mustn't go out.
            for posted in self._publisher.unrecorded(theirs):
                await removals.take_words_out(self._runner, channel, posted.table, posted.entry, now())
            is_busy = removal.queue in self._locks
            if is_busy or await queries.entries_posted_as(self._database, theirs):
                await self._database.write([errands.owing(removal, table=0, interaction=0)])
                self._spawn(self._work_through(removal.queue))

    # Queues

    async def _work_through(self, queue: str) -> None:
        """Do a queue's errands in order, until it is empty or one has to be put off."""
        async with self._locks.setdefault(queue, asyncio.Lock()):
            while errand := await owed.first_in(self._database, queue):
                if self._database.is_lost:  # Its command was refused, though the old file took it.
                    return
                try:
                    await self._do(errand)
                except (*UNDELIVERED, NotSaved) as error:
                    log.warning("An errand (%s) is put off: %s", errand.kind, type(error).__name__)
                    self._put_off(errand, at_least=getattr(error, "retry_after", 0))
                    return
                except Exception:
                    log.exception("An errand (%s) failed", errand.kind)
                    if not await self._abandon(errand):
                        self._put_off(errand, at_least=0)
                        return
                self._failures.pop(errand.id, None)

    async def _abandon(self, errand: StoredErrand) -> bool:
        """Drop an errand that keeps failing, and say whether it was dropped.

        A fault of ours mustn't silence a channel for good. An erasure is never given up.
        """
        if errand.kind == Erasure.kind or self._failures.get(errand.id, 0) < _MOST_TRIES_AFTER_A_FAULT:
            return False
        try:
            await self._database.write([errands.finishing(errand)])
        except NotSaved:
            return False
        return True

    def _put_off(self, errand: StoredErrand, at_least: float) -> None:
        """Count a failure, and try the queue again after a wait that doubles each time."""
        failures = self._failures.get(errand.id, 0)
        self._failures[errand.id] = failures + 1
        if errand.queue not in self._retrying:
            self._retrying.add(errand.queue)
            doublings = min(failures, 20)
            seconds = min(FIRST_RETRY_SECONDS * 2**doublings, _LONGEST_RETRY_SECONDS)
            self._spawn(self._retry(errand.queue, max(seconds, at_least)))

    async def _retry(self, queue: str, seconds: float) -> None:
        await asyncio.sleep(seconds)
        self._retrying.discard(queue)
        await self._work_through(queue)

    async def _do(self, stored: StoredErrand) -> None:
        """Do one errand and finish it, or else raise."""
        errand = errands.read(stored)
        asker = self._askers.get(stored.interaction)
        unreached: list[Posted] = []
        match errand:
            case Notice():
                await self._send_notice(stored, errand, asker)
            case Post():
                was_tried = stored.id <= self._inherited or stored.id in self._failures
                await self._publisher.publish(stored, errand, asker, was_tried=was_tried)
            case Mending():
                unreached = await self._amender.mend(stored, errand)
            case Deletion():
                unreached = await self._amender.delete(stored, errand)
            case Removal():
                await removals.carry_out(self._runner, stored, errand, now())
            case Erasure():
                nobody = Caller.nobody(stored.table, now(), stored.interaction)
                await erasing.carry_out(self._runner, nobody, stored)
                await self._database.scrub()
        if asker:
            asker.unreached += unreached
        elif isinstance(errand, Post | Erasure):  # These may have left messages to delete.
            self._spawn(self._work_for(stored.interaction))

    async def _send_notice(self, stored: StoredErrand, notice: Notice, asker: Asker | None) -> None:
        """Send a notice. One that is too old, or that Discord refuses for good, is dropped."""
        writes = [errands.finishing(stored)]
        if now() - notice.made_at < _NOTICE_LIFE_SECONDS:
            key = f"{stored.interaction} {stored.id}"
            content = messages.message(notice.reply, self._mentions)
            try:
                sent = await askers.send(
                    self._client, notice.channel, content, key, self._carrier(notice, asker)
                )
                if call := notice.story.call:  # From now on, this is the message that shows its answers.
                    writes.append((Write.PUT_TRACKER, (stored.table, f"call:{call}", notice.channel, sent)))
                    await self._delete_earlier_repost(stored.table, call, sent)
            except UNDELIVERED as error:
                if getattr(error, "code", None) == discord_codes.SHUT_OUT:
                    self._shut_out.add(stored.queue)
                    raise
                if askers.may_pass(error):
                    raise
                log.warning("Discord didn't take a message for channel %s: %s", notice.channel, error)
        await self._database.write(writes)

    async def _delete_earlier_repost(self, table: int, call: int, latest: int) -> None:
        """An earlier copy of a call's message would go on showing it as it was."""
        channel, message = await queries.repost_of(self._database, table, call) or (0, latest)
        if message != latest:
            with suppress(*UNDELIVERED):
                await self._client.get_partial_messageable(channel).get_partial_message(message).delete()

    def _carrier(self, notice: Notice, own: Asker | None) -> Asker | None:
        """Find a command in a notice's channel, whose replies can carry it if the bot can't post there."""
        if own and own.caller.channel == notice.channel:
            return own
        for asker in self._askers.values():
            if asker.has_replied and asker.caller.channel == notice.channel:
                return asker
        return None


def _out_of_reach(unreached: list[Posted]) -> Reply:
    why = Pointer("The record has changed, but these haven't. A moderator can delete them by hand.")
    links = []
    for posted in unreached[:_MOST_LINKED]:
        links.append(Pointer("", label=f"#{posted.entry}", link=(posted.guild, posted.channel, posted.message)))
    title = f"{names.counted(len(unreached), 'posted message')} couldn't be reached"
    return Reply(Story(title, (why, *links)), private=True)
