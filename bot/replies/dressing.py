"""Fetching what a reply points to and doesn't hold: people's names, and an uploaded portrait."""

import asyncio
from contextlib import suppress
from dataclasses import replace

import discord

from bot.engine import portraits
from bot.engine.reply import Reply
from bot.engine.story import Passage, Pointer
from bot.replies.delivery import UNDELIVERED
from bot.storage import pictures
from bot.storage.database import Database

_MOST_NAMED = 25
_PATIENCE_SECONDS = 5


async def dressed(reply: Reply, interaction: discord.Interaction, database: Database) -> Reply:
    """Give the reply with the names of the people it points at, and its portrait if that can be attached."""
    story = reply.story
    may_attach = reply.private or interaction.app_permissions.attach_files
    if not may_attach:
        reply = replace(reply, card=None)  # The text says all that it would.
    picture = portraits.picture_in(story.portrait)
    if picture and may_attach:
        reply = replace(reply, picture=await pictures.data_of(database, picture))
    if any(map(_lacks_names, story.lines)):
        lines = [await _with_names(part, interaction) for part in story.lines]
        reply = replace(reply, story=replace(story, lines=tuple(lines)))
    return reply


def _lacks_names(part: Passage) -> bool:
    return isinstance(part, Pointer) and bool(part.people) and not part.names


async def _with_names(part: Passage, interaction: discord.Interaction) -> Passage:
    if not (isinstance(part, Pointer) and _lacks_names(part)):
        return part
    lookups = [_name_of(person, interaction) for person in part.people[:_MOST_NAMED]]
    names = await asyncio.gather(*lookups)
    if len(part.people) > _MOST_NAMED:
        names.append(f"{len(part.people) - _MOST_NAMED} more")
    return replace(part, names=tuple(names))


async def _name_of(person: int, interaction: discord.Interaction) -> str:
    """Give a person's display name. Anyone can take any, so the account's own name goes with it."""
    user: discord.Member | discord.User | None = interaction.user
    if person != interaction.user.id:
        user = await _fetch(person, interaction)
    if user is None:
        return "someone unknown"
    if user.display_name == user.name:
        return user.name
    return f"{user.display_name} ({user.name})"


async def _fetch(person: int, interaction: discord.Interaction) -> discord.Member | discord.User | None:
    """Ask Discord for a person, as a member if they are one. Give None if it doesn't say in time."""
    server = interaction.client.get_guild(interaction.guild_id or 0)
    with suppress(*UNDELIVERED):
        async with asyncio.timeout(_PATIENCE_SECONDS):
            with suppress(discord.NotFound):  # They have left the server.
                if server:
                    return await server.fetch_member(person)
            return await interaction.client.fetch_user(person)
    return None
