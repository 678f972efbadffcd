"""The message that a post takes the place of: its files, and its going once the post is out."""

import io
from typing import NamedTuple

import discord

from bot.engine.errands import Deletion, Errand, Mending, Post
from bot.storage.queries import Posted


class File(NamedTuple):
    """It is a file that is held only while its post is being sent."""

    name: str
    data: bytes
    description: str | None
    is_a_spoiler: bool

    def to_send(self) -> discord.File:
        """Give it as discord.py takes it, which is good for one request."""
        return discord.File(
            io.BytesIO(self.data), self.name, description=self.description, spoiler=self.is_a_spoiler
        )


async def files_of(client: discord.Client, post: Post) -> list[File]:
    """Fetch the original's files. Its message is asked for anew, since their links expire."""
    if not (post.original and post.original.has_files):
        return []
    message = await client.get_partial_messageable(post.channel).fetch_message(post.original.message)
    files = []
    for attachment in message.attachments:
        files.append(
            File(attachment.filename, await attachment.read(), attachment.description, attachment.is_spoiler())
        )
    return files


def removal(post: Post, table: int) -> list[Errand]:
    """Give the errand that takes the original away, if it is to go."""
    original = post.original
    if original is None or not original.is_to_go:
        return []
    if original.entry:
        return [Mending(post.channel, original.entry)]
    return [Deletion(Posted(original.message, table, post.entry, post.guild, post.channel, post.parent, None))]
