"""Editing and deleting the messages that posts were sent as."""

import logging
from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest

import discord

from bot import discord_codes
from bot.engine import errands
from bot.engine.errands import Deletion, Mending
from bot.engine.story import STORY
from bot.replies import askers, posts, webhooks
from bot.replies.avatars import Avatars
from bot.replies.delivery import UNDELIVERED
from bot.replies.posts import Instalment
from bot.storage import queries
from bot.storage.database import Database
from bot.storage.errands import StoredErrand
from bot.storage.journal import Entry, Journal
from bot.storage.queries import Posted
from bot.storage.writes import Write

_MOST_REMEMBERED = 1000
_ALREADY_GONE = {discord_codes.UNKNOWN_CHANNEL, discord_codes.UNKNOWN_MESSAGE}

log = logging.getLogger(__name__)


class Amender:
    """Each method finishes its errand, and gives the messages that are out of the bot's reach."""

    def __init__(self, client: discord.Client, database: Database, hooks: webhooks.Webhooks) -> None:
        self._client = client
        self._database = database
        self._webhooks = hooks
        self._avatars = Avatars(client, database)
        # The latest messages that it has tried to delete. Discord tells of them as it does of a moderator's.
        self.deleted: deque[int] = deque(maxlen=_MOST_REMEMBERED)

    async def mend(self, errand: StoredErrand, mending: Mending) -> list[Posted]:
        """Make a post's messages say what the record does, and delete any that are no longer needed."""
        number = mending.entry
        entry = await Journal(self._database, errand.table, number).numbered(number)
        posted = await queries.posted(self._database, errand.table, number)
        instalments = await self._drawn_again(entry, posted)

        has_words = entry is not None and bool(STORY.read(entry.story).words)
        unreached = []
        for message, instalment in zip_longest(posted, instalments):
            if not await self._change(message, instalment, keeps_files=has_words):
                unreached.append(message)
            elif instalment is None:  # It is noted at once, since a later message may fail.
                await self._database.write([(Write.DROP_POSTED, (message.message,))])
        await self._database.write([errands.finishing(errand)])
        return unreached

    async def _drawn_again(self, entry: Entry | None, posted: Sequence[Posted]) -> list[Instalment]:
        """Draw a post as it now stands, in no more messages than it has. One that is gone needs none."""
        if entry is None:
            return []
        story = posts.as_it_stands(entry)
        if story is None or not posted:
            return []
        story = await self._avatars.for_editing(story)
        if posted[0].webhook:
            return posts.as_text(story, entry.number, most=len(posted))
        return posts.as_embeds(story, entry.number, most=len(posted))

    async def delete(self, errand: StoredErrand, deletion: Deletion) -> list[Posted]:
        """Delete one message of a post that has left the record."""
        reached = await self._change(deletion.posted, None)
        await self._database.write([errands.finishing(errand)])
        return [] if reached else [deletion.posted]

    async def _change(self, posted: Posted, instalment: Instalment | None, *, keeps_files: bool = True) -> bool:
        """Edit a message into an instalment, or with none delete it. Say whether that was done."""
        if instalment is None:
            self.deleted.append(posted.message)
        elif not keeps_files:
            instalment = replace(instalment, drops_files=True)
        try:
            if posted.webhook:
                return await self._change_by_webhook(posted, instalment)
            await self._change_as_the_bot(posted, instalment)
        except UNDELIVERED as error:
            if askers.may_pass(error):
                raise
            log.info("A post can't be changed: %s", askers.cause(error))
            is_gone = getattr(error, "code", None) in _ALREADY_GONE
            return instalment is None and is_gone
        return True

    async def _change_by_webhook(self, posted: Posted, instalment: Instalment | None) -> bool:
        """Give False if the message's webhook has been deleted, since no other can change it."""
        hook = await self._webhooks.find(posted.parent or posted.channel)
        if hook is None or hook.id != posted.webhook:
            return False
        thread = webhooks.thread(posted.channel, posted.parent)
        if instalment:
            await hook.edit_message(posted.message, **instalment.content, thread=thread)
        else:
            await hook.delete_message(posted.message, thread=thread)
        return True

    async def _change_as_the_bot(self, posted: Posted, instalment: Instalment | None) -> None:
        message = self._client.get_partial_messageable(posted.channel).get_partial_message(posted.message)
        if instalment:
            await message.edit(**instalment.content)
        else:
            await message.delete()
