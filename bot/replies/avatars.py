"""Links for uploaded portraits. A webhook's avatar has to be a link, so the bot posts the picture once."""

import io
import logging
from dataclasses import replace

import discord

from bot.engine import portraits
from bot.engine.errands import Post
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
    """This turns a post's portrait into a link that a webhook can take as its avatar."""

    def __init__(self, client: discord.Client, database: Database) -> None:
        self._client = client
        self._database = database

    async def for_sending(self, story: Story, post: Post) -> Story:
        """Give the post with a link for its portrait. If a picture has none, it is posted first."""
        digest = portraits.picture_in(story.portrait)
        if digest is None:
            return await self.for_editing(story)
        hosted = await pictures.hosted(self._database, digest)
        link = await self._fresh_link(hosted) if hosted else None
        if not link:
            link = await self._host(digest, story.speaker, post)
        return replace(story, portrait=link or "")

    async def for_editing(self, story: Story) -> Story:
        """Give the post with whatever link its portrait already has, or else with no portrait."""
        digest = portraits.picture_in(story.portrait)
        if digest is None:
            return replace(story, portrait=portraits.lasting(story.portrait))
        hosted = await pictures.hosted(self._database, digest)
        return replace(story, portrait=hosted.link if hosted else "")

    async def _fresh_link(self, hosted: Hosted) -> str | None:
        """Ask Discord for a newly signed link, or give None if the picture's message has gone.

        A signed link is the surest, since Discord copies an avatar at once.
        """
        try:
            message = await self._client.get_partial_messageable(hosted.channel).fetch_message(hosted.message)
        except discord.NotFound:
            return None
        except UNDELIVERED:
            return hosted.link
        return message.attachments[0].url if message.attachments else None

    async def _host(self, digest: str, speaker: str, post: Post) -> str | None:
        """Post a picture in the post's channel, and note and give its link. Give None if that fails."""
        data = await pictures.data_of(self._database, digest)
        if data is None:
            return None
        try:
            message = await self._client.get_partial_messageable(post.channel).send(
                f"{escape(speaker)}'s portrait. Their posts take it from here.",
                file=discord.File(io.BytesIO(data), portraits.file_name(digest)),
                silent=True,
            )
        except UNDELIVERED as error:
            log.info("A post goes without its portrait: %s", askers.cause(error))
            return None
        link = message.attachments[0].url
        hosted = Hosted(post.guild, post.channel, message.id, portraits.lasting(link))
        await self._database.write([(Write.NOTE_PICTURES_LINK, (*hosted, digest))])
        return link
