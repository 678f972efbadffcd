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
_SPANS = ("```", "||")  # One that is cut has to be closed and opened again.
_ROOM_FOR_SPANS = 16
_DELETED = "*Deleted. Its rolls stand.*"
_ROLLS_COLOUR = 0xF0A030


@dataclass(frozen=True)
class Instalment:
    text: str = ""
    embeds: tuple[discord.Embed, ...] = ()

    @property
    def content(self) -> dict[str, Any]:
        """The arguments for sending it, or for editing a message into it."""
        return {
            "content": self.text or None,
            "embeds": list(self.embeds),
            "allowed_mentions": discord.AllowedMentions.none(),
        }


def as_it_stands(entry: Entry) -> Story | None:
    """What an entry's post should show in Discord, if anything."""
    story = STORY.read(entry.story)
    if not story.speech or story.retracted:
        return None
    if entry.undone:
        return story.with_rolls_taken_back() if story.words else None
    return story if story.words or story.rolls else None


def split(text: str, limit: int) -> list[str]:
    """Between paragraphs if it can be, or else between lines, sentences or words."""
    pieces = []
    while embeds.length(text) > limit:
        head = text.encode("utf-16-le")[: 2 * (limit - _ROOM_FOR_SPANS)].decode("utf-16-le", "ignore")
        ends = (head.rfind(gap) + len(gap) for gap in _BREAKS if head.rfind(gap) > _ROOM_FOR_SPANS)
        end = next(ends, len(head))
        piece, text = text[:end].rstrip(), text[end:].lstrip("\n")
        for mark in _SPANS:
            if piece.count(mark) % 2 and mark in text:
                piece, text = piece + mark, mark + ("\n" if mark == "```" else "") + text
        pieces.append(piece)
    return [piece for piece in (*pieces, text) if piece.strip()]


def _words(story: Story) -> str:
    return prose.with_rolls_marked(story.words) if story.words else _DELETED


def _with_rolls(pieces: list[Instalment], story: Story, entry: int) -> list[Instalment]:
    """Neither typed text nor a link's preview can make an embed with a footer."""
    shown = secrets.show(story, secrets.ONLOOKER)
    lines = [draw(part) for part in (*shown.rolls, *shown.states)]
    if not lines:
        return pieces
    if embeds.length("\n".join(lines)) > _ROLLS_LENGTH:
        lines = [embeds.clip(line, _ROLLS_LENGTH // len(lines) - 1) for line in lines]
    rolls = discord.Embed(title="Rolls", description="\n".join(lines), colour=_ROLLS_COLOUR)
    rolls.set_footer(text=f"Rolled by the bot · #{entry}")
    return [*pieces[:-1], replace(pieces[-1], embeds=(*pieces[-1].embeds, rolls))]


def as_text(story: Story, entry: int, most: int | None = None) -> list[Instalment]:
    """For a webhook. An edit can't add messages in its place, so what is over the `most` goes in an embed."""
    texts = split(_words(story), _TEXT_LENGTH)
    pieces = [Instalment(text) for text in texts[:most]]
    if rest := "\n\n".join(texts[len(pieces) :]):
        pieces[-1] = replace(pieces[-1], embeds=(discord.Embed(description=embeds.clip(rest, _EMBED_LENGTH)),))
    return _with_rolls(pieces, story, entry)


def as_embeds(story: Story, entry: int, most: int | None = None) -> list[Instalment]:
    """For the bot's own name."""
    pieces = []
    for text in split(_words(story), _EMBED_LENGTH)[:most]:
        embed = discord.Embed(title=embeds.clip(escape(story.title), 256), description=text)
        embed.set_thumbnail(url=portraits.lasting(story.portrait) or None).set_footer(text=f"#{entry}")
        pieces.append(Instalment(embeds=(embed,)))
    return _with_rolls(pieces, story, entry)


def is_embed_of(message: discord.Message, entry: int) -> bool:
    """Whether one of the bot's own messages is a piece that `as_embeds` made of this entry."""
    return bool(message.embeds) and message.embeds[0].footer.text == f"#{entry}"
