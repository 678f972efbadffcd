"""Stories as embeds, in pages that fit Discord's limits."""

from collections.abc import Iterator

import discord

from bot.engine import portraits
from bot.engine.story import Story
from bot.replies.markdown import draw, escape
from bot.replies.mentions import Mentions
from rules.core.steps import Line, Mark, Tone

# A message holds 6,000 characters: a page, a second embed, and two titles and a footer.
_PAGE_LENGTH = 3800
_SECOND_LENGTH = 1400
_PAGE_LINES = 60
_GAP = "\u200b\n"  # A line that is really empty can be collapsed.
_COLOURS = {
    Tone.PLAIN: 0x5865F2,
    Tone.SUCCESS: 0x3BA55D,
    Tone.FAILURE: 0x8A8F98,
    Tone.HURT: 0xF0A030,
    Tone.GRAVE: 0xED4245,
    Tone.DEAD: 0x7A1020,
}


def length(text: str) -> int:
    """In UTF-16 units, the stricter way to count: an emoji can be two."""
    return len(text.encode("utf-16-le")) // 2


def _head(text: str, limit: int) -> str:
    """As much as fits, ending between words if it can, and never in the middle of an escape."""
    if length(text) <= limit:
        return text
    head = text.encode("utf-16-le")[: 2 * limit].decode("utf-16-le", "ignore")
    if (space := head.rfind(" ")) > limit // 2:
        return head[:space]
    backslashes = len(head) - len(head.rstrip("\\"))
    return head[:-1] if backslashes % 2 else head


def clip(text: str, limit: int) -> str:
    return text if length(text) <= limit else _head(text, limit - 1) + "…"


def _blocks(story: Story, mentions: Mentions) -> Iterator[str]:
    if story.note:
        yield f"> {escape(story.note)}\n"
    for place, part in enumerate(story.lines):
        is_a_posts_words = story.speech and place == 0
        drawn = draw(part) if is_a_posts_words else draw(part, mentions)
        heading = isinstance(part, Line) and not part.text and part.mark in {Mark.NONE, Mark.OUTCOME}
        yield _GAP + drawn if heading and place > 0 else drawn
    for place, state in enumerate(story.states):
        yield _GAP + draw(state) if place == 0 and story.lines else draw(state)


def pages(story: Story, mentions: Mentions, limit: int = _PAGE_LENGTH) -> list[str]:
    blocks = list(_blocks(story, mentions))
    if len(blocks) <= _PAGE_LINES and length(whole := "\n".join(blocks)) < limit:
        return [whole]
    found: list[list[str]] = [[]]
    used = 0
    for block in blocks:
        rest = block
        while rest:
            piece = _head(rest, limit - 1)
            rest = rest[len(piece) :]
            if used + length(piece) >= limit or len(found[-1]) >= _PAGE_LINES:
                found.append([])
                used = 0
            found[-1].append(piece)
            used += length(piece) + 1
    return ["\n".join(page).strip() for page in found]


def _embed(story: Story, text: str) -> discord.Embed:
    embed = discord.Embed(
        title=clip(escape(story.title), 256), description=text or None, colour=_COLOURS[story.tone]
    )
    return embed.set_thumbnail(url=portraits.lasting(story.portrait)) if story.portrait else embed


def embeds(story: Story, text: str, footer: str, mentions: Mentions) -> list[discord.Embed]:
    """One page of a story, and the story that follows it."""
    drawn = [_embed(story, text)]
    if footer:
        drawn[0].set_footer(text=footer)
    if story.then:
        first, *more = pages(story.then, mentions, _SECOND_LENGTH)
        if more:
            first += f"\n… and more: see {mentions.of_line('party')}"
        drawn.append(_embed(story.then, first))
    return drawn
