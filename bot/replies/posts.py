"""Posts as messages. Their words keep the writer's Markdown, and their rolls stand apart in an embed."""

from dataclasses import dataclass, replace
from typing import Any

import discord

from bot.engine import portraits, prose, secrets
from bot.engine.story import STORY, Story
from bot.replies import embeds
from bot.replies.markdown import as_it_is_meant, draw_openly, escape
from bot.replies.mentions import AS_CODE
from bot.replies.splitting import split
from bot.storage.journal import Entry

# A message holds 2,000 characters of text and 6,000 of embeds.
_TEXT_LENGTH, _EMBED_LENGTH, _ROLLS_LENGTH = 2000, 4000, 1600
_ROOM_FOR_BARS = 11
_DELETED = "*Its words were deleted or moved.*"
_ROLLS_COLOUR = 0xF0A030


@dataclass(frozen=True)
class Instalment:
    """An instalment is one of the messages that a post is sent as."""

    text: str = ""
    embeds: tuple[discord.Embed, ...] = ()
    drops_files: bool = False  # An edit takes away any that its message has.

    @property
    def content(self) -> dict[str, Any]:
        """Give the arguments for sending it, or for editing a message into it."""
        content: dict[str, Any] = {
            "content": self.text or None,
            "embeds": list(self.embeds),
            "allowed_mentions": discord.AllowedMentions.none(),
        }
        return content | {"attachments": []} if self.drops_files else content


def as_it_stands(entry: Entry) -> Story | None:
    """Give what an entry's post should show in Discord, or None if it should show nothing."""
    story = STORY.read(entry.story)
    if not story.speech or story.retracted:
        return None
    if entry.undone:
        return story.with_rolls_taken_back() if story.words else None
    return story if story.words or story.rolls else None


def _words(story: Story) -> str:
    if not story.words:
        return _DELETED
    words = prose.with_rolls_marked(story.words)
    if story.in_reply_to and story.in_reply_to.link:
        server, channel, message = story.in_reply_to.link
        return f"-# ↩ [In reply to this](<https://discord.com/channels/{server}/{channel}/{message}>)\n{words}"
    return words


def _with_rolls(instalments: list[Instalment], story: Story, entry: int) -> list[Instalment]:
    """Add the rolls to the last instalment.

    They can't be forged, since neither typed text nor a link's preview can make an embed with a footer.
    """
    shown = secrets.show(story, secrets.ONLOOKER)
    if not (shown.rolls or shown.states):
        return instalments
    text, *more = embeds.pages(Story("", shown.rolls, states=shown.states), AS_CODE, _ROLLS_LENGTH)
    if more:
        parts = (*shown.rolls, *shown.states)
        room_for_each = _ROLLS_LENGTH // len(parts) - _ROOM_FOR_BARS
        text = "\n".join(
            as_it_is_meant(part, embeds.clip(draw_openly(part), max(2, room_for_each))) for part in parts
        )
    rolls = discord.Embed(title="Rolls", description=text, colour=_ROLLS_COLOUR)
    rolls.set_footer(text=f"Rolled by the bot · #{entry}")
    return _ending_with(instalments, rolls)


def _ending_with(instalments: list[Instalment], embed: discord.Embed) -> list[Instalment]:
    last = instalments[-1]
    return [*instalments[:-1], replace(last, embeds=(*last.embeds, embed))]


def as_text(story: Story, entry: int, most: int | None = None) -> list[Instalment]:
    """Draw a post for a webhook to send.

    An edit can't add messages in its place, so what is over the `most` goes in an embed.
    """
    texts = split(_words(story), _TEXT_LENGTH)
    instalments = [Instalment(text) for text in texts[:most]]
    rest = "\n\n".join(texts[len(instalments) :])
    if rest:
        overflow = discord.Embed(description=embeds.clip(rest, _EMBED_LENGTH))
        instalments = _ending_with(instalments, overflow)
    return _with_rolls(instalments, story, entry)


def as_embeds(story: Story, entry: int, most: int | None = None) -> list[Instalment]:
    """Draw a post for the bot to send under its own name, in no more than the `most` messages."""
    instalments = []
    for text in split(_words(story), _EMBED_LENGTH)[:most]:
        embed = discord.Embed(title=embeds.clip(escape(story.title), 256), description=text)
        embed.set_thumbnail(url=portraits.lasting(story.portrait) or None)
        embed.set_footer(text=f"#{entry}")
        instalments.append(Instalment(embeds=(embed,)))
    return _with_rolls(instalments, story, entry)


def is_embed_of(message: discord.Message, entry: int) -> bool:
    """Say whether one of the bot's own messages is an instalment that `as_embeds` made of this entry."""
    return bool(message.embeds) and message.embeds[0].footer.text == f"#{entry}"
