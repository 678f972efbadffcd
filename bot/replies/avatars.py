"""Links for uploaded portraits. A webhook's avatar has to be a link, so the bot posts the picture once."""

import io
import logging
from dataclasses import replace

import discord

from bot.engine import portraits
from bot.engine.story import Story
from bot.replies import askers
from bot.replies.delivery import UNDELIVERED
from bot.replies.markdown import escape
from bot.storage import pictures
from bot.storage.database import Database
from bot.storage.pictures import Hosted
from bot.storage.writes import Write

log = logging.getLogger(__name__)


class Avatars:
    def __init__(self, client: discord.Client, database: Database) -> None:
        self._client = client
        self._database = database

    async def linked(self, story: Story, channel: int | None) -> Story:
        """A post with a link for its portrait. If a picture has none yet, it is posted in the channel given."""
        digest = portraits.picture_in(story.portrait)
        if digest is None:
            return replace(story, portrait=portraits.lasting(story.portrait))
        hosted = await pictures.hosted(self._database, digest)
        if channel and not (hosted and await self._is_still_there(hosted)):
            hosted = await self._host(digest, story.speaker, channel)
        return replace(story, portrait=hosted.link if hosted else "")

    async def _is_still_there(self, hosted: Hosted) -> bool:
        try:
            await self._client.get_partial_messageable(hosted.channel).fetch_message(hosted.message)
        except UNDELIVERED as error:
            return not isinstance(error, discord.NotFound)
        return True

    async def _host(self, digest: str, speaker: str, channel: int) -> Hosted | None:
        data = await pictures.data_of(self._database, digest)
        if data is None:
            return None
        try:
            message = await self._client.get_partial_messageable(channel).send(
                f"-# {escape(speaker)}'s portrait. Their posts take it from here.",
                file=discord.File(io.BytesIO(data), portraits.file_name(digest)),
                silent=True,
            )
        except UNDELIVERED as error:
            log.info("A post goes without its portrait: %s", askers.cause(error))
            return None
        hosted = Hosted(channel, message.id, portraits.lasting(message.attachments[0].url))
        await self._database.write([(Write.NOTE_PICTURES_LINK, (*hosted, digest))])
        return hosted
