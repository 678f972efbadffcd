"""Editing and deleting the messages that posts were sent as."""

import logging
from collections import deque

import discord

from bot import discord_codes
from bot.engine import errands
from bot.engine.errands import Deletion, Mending
from bot.replies import askers, posts, webhooks
from bot.replies.avatars import Avatars
from bot.replies.delivery import UNDELIVERED
from bot.replies.posts import Instalment
from bot.storage import queries
from bot.storage.database import Database
from bot.storage.errands import StoredErrand
from bot.storage.journal import Journal
from bot.storage.queries import Posted
from bot.storage.writes import Write

_MOST_REMEMBERED = 1000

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
        number = mending.entry
        entry = await Journal(self._database, errand.table, number).numbered(number)
        posted = await queries.posted(self._database, errand.table, number)
        story = posts.as_it_stands(entry) if entry else None
        pieces: list[Instalment] = []
        if story and posted:
            draw = posts.as_text if posted[0].webhook else posts.as_embeds
            pieces = draw(await self._avatars.for_editing(story), number, len(posted))

        unreached = []
        for place, message in enumerate(posted):
            piece = pieces[place] if place < len(pieces) else None
            if not await self._change(message, piece):
                unreached.append(message)
            elif piece is None:  # At once, since a later piece may fail.
                await self._database.write([(Write.DROP_POSTED, (message.message,))])
        await self._database.write([errands.finishing(errand)])
        return unreached

    async def delete(self, errand: StoredErrand, deletion: Deletion) -> list[Posted]:
        reached = await self._change(deletion.posted, None)
        await self._database.write([errands.finishing(errand)])
        return [] if reached else [deletion.posted]

    async def _change(self, posted: Posted, piece: Instalment | None) -> bool:
        """With no piece, delete it. Gives whether that was done."""
        if piece is None:
            self.deleted.append(posted.message)
        message = self._client.get_partial_messageable(posted.channel).get_partial_message(posted.message)
        home, thread = posted.parent or posted.channel, webhooks.thread(posted.channel, posted.parent)
        try:
            hook = await self._webhooks.find(home) if posted.webhook else None
            if hook and hook.id == posted.webhook:
                if piece:
                    await hook.edit_message(posted.message, **piece.content, thread=thread)
                else:
                    await hook.delete_message(posted.message, thread=thread)
            elif posted.webhook:  # It has been deleted, and no other can change its messages.
                return False
            elif piece:
                await message.edit(**piece.content)
            else:
                await message.delete()
        except UNDELIVERED as error:
            if askers.may_pass(error):
                raise
            log.info("A post can't be changed: %s", askers.cause(error))
            return piece is None and getattr(error, "code", None) in {
                discord_codes.UNKNOWN_CHANNEL,
                discord_codes.UNKNOWN_MESSAGE,
            }
        return True
