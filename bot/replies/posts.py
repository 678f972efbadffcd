"""Posts as messages. Their words keep the writer's Markdown, and their rolls stand apart in an embed."""

from dataclasses import dataclass, replace
from typing import Any

import discord

from bot.engine import portraits, prose, secrets
from bot.engine.story import STORY, Story
from bot.replies import embeds
from bot.replies.markdown import draw, escape
from bot.storage.journal import Entry

# A message holds 2,000 characters of text and 6,000 of embeds.
_TEXT_LENGTH, _EMBED_LENGTH, _ROLLS_LENGTH = 2000, 4000, 1600
_BREAKS = ("\n\n", "\n", ". ", " ")  # The best first.
# A block of code or a spoiler that is cut has to be closed, and then opened again like this.
_REOPENINGS = {"```": "```\n", "||": "||"}
_ROOM_FOR_SPANS = 16
_DELETED = "*Deleted. Its rolls stand.*"
_ROLLS_COLOUR = 0xF0A030


@dataclass(frozen=True)
class Instalment:
    """An instalment is one of the messages that a post is sent as."""

    text: str = ""
    embeds: tuple[discord.Embed, ...] = ()

    @property
    def content(self) -> dict[str, Any]:
        """Give the arguments for sending it, or for editing a message into it."""
        return {
            "content": self.text or None,
            "embeds": list(self.embeds),
            "allowed_mentions": discord.AllowedMentions.none(),
        }


def as_it_stands(entry: Entry) -> Story | None:
    """Give what an entry's post should show in Discord, or None if it should show nothing."""
    story = STORY.read(entry.story)
    if not story.speech or story.retracted:
        return None
    if entry.undone:
        return story.with_rolls_taken_back() if story.words else None
    return story if story.words or story.rolls else None


def split(text: str, limit: int) -> list[str]:
    """Cut a text to fit: between paragraphs if it can be, or else between lines, sentences or words."""
    texts = []
    rest = text
    while embeds.length(rest) > limit:
        end = _best_break(embeds.first_units(rest, limit - _ROOM_FOR_SPANS))
        head = rest[:end].rstrip()
        rest = rest[end:].lstrip("\n")
        for delimiter, reopening in _REOPENINGS.items():
            is_left_open = head.count(delimiter) % 2 == 1
            if is_left_open and delimiter in rest:
                head += delimiter
                rest = reopening + rest
        texts.append(head)
    texts.append(rest)
    return [each for each in texts if each.strip()]


def _best_break(text: str) -> int:
    """Give the position after the last break of the best kind, or the text's end if it has none."""
    for gap in _BREAKS:
        position = text.rfind(gap)
        if position > _ROOM_FOR_SPANS:
            return position + len(gap)
    return len(text)


def _words(story: Story) -> str:
    return prose.with_rolls_marked(story.words) if story.words else _DELETED


def _with_rolls(instalments: list[Instalment], story: Story, entry: int) -> list[Instalment]:
    """Add the rolls to the last instalment.

    They can't be forged, since neither typed text nor a link's preview can make an embed with a footer.
    """
    shown = secrets.show(story, secrets.ONLOOKER)
    lines = [draw(part) for part in (*shown.rolls, *shown.states)]
    if not lines:
        return instalments
    if embeds.length("\n".join(lines)) > _ROLLS_LENGTH:
        room_for_each = _ROLLS_LENGTH // len(lines) - 1
        lines = [embeds.clip(line, room_for_each) for line in lines]
    rolls = discord.Embed(title="Rolls", description="\n".join(lines), colour=_ROLLS_COLOUR)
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
