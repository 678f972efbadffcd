"""Stories as embeds, in pages that fit Discord's limits."""

from collections.abc import Iterator
from itertools import groupby

import discord

from bot.engine import portraits
from bot.engine.story import Passage, Story
from bot.replies.markdown import draw, escape, small_print
from bot.replies.mentions import Mentions
from rules.core.steps import Line, Mark, Roll, Size, Tone

# A message holds 6,000 characters: a page, a second embed, and two titles and a footer.
_PAGE_LENGTH = 3800
_SECOND_LENGTH = 1400
_PAGE_LINES = 60
_SUMS_IN_A_PARAGRAPH = 12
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
    """Count a text in UTF-16 units, which is the stricter measure: an emoji can be two."""
    return len(text.encode("utf-16-le")) // 2


def first_units(text: str, count: int) -> str:
    """Give the start of a text, up to this `length`. An emoji that would be cut in half is left out."""
    return text.encode("utf-16-le")[: 2 * count].decode("utf-16-le", "ignore")


def _head(text: str, limit: int) -> str:
    """Give as much as fits, ending between words if it can, and never in the middle of an escape."""
    if length(text) <= limit:
        return text
    head = first_units(text, limit)
    last_space = head.rfind(" ")
    if last_space > limit // 2:
        return head[:last_space]
    backslashes = len(head) - len(head.rstrip("\\"))
    ends_in_an_escape = backslashes % 2 == 1
    return head[:-1] if ends_in_an_escape else head


def clip(text: str, limit: int) -> str:
    """Give the text whole if it fits, or else cut short with an ellipsis."""
    if length(text) <= limit:
        return text
    return _head(text, limit - 1) + "…"


def _blocks(story: Story, mentions: Mentions) -> Iterator[str]:
    """Draw a story's note, lines and states. The states come last, or else before any small print."""
    if story.note:
        yield f"> {escape(story.note)}\n"
    states = [draw(state) for state in story.states if state.size is not Size.NONE]
    index = 0
    for is_small, run in groupby(story.lines, _is_small):
        parts = list(run)
        if is_small:
            yield from states
            states = []
            yield from _small_print([part for part in parts if isinstance(part, Roll | Line)])
        else:
            for place, part in enumerate(parts, index):
                yield _passage(story, place, part, mentions)
        index += len(parts)
    if states and story.lines:
        states[0] = _GAP + states[0]
    yield from states


def _is_small(part: Passage) -> bool:
    return isinstance(part, Roll | Line) and part.size is Size.SMALL


def _small_print(parts: list[Roll | Line]) -> Iterator[str]:
    """A paragraph that was cut between pages would lose its size, so a long one is several."""
    for start in range(0, len(parts), _SUMS_IN_A_PARAGRAPH):
        yield small_print(parts[start : start + _SUMS_IN_A_PARAGRAPH])


def _passage(story: Story, place: int, part: Passage, mentions: Mentions) -> str:
    is_a_posts_words = story.speech and place == 0
    drawn = draw(part) if is_a_posts_words else draw(part, mentions)
    return _GAP + drawn if place > 0 and _is_a_heading(part) else drawn


def _is_a_heading(part: Passage) -> bool:
    return isinstance(part, Line) and not (part.text or part.scale) and part.mark in {Mark.NONE, Mark.OUTCOME}


def pages(story: Story, mentions: Mentions, limit: int = _PAGE_LENGTH) -> list[str]:
    """Draw a story as the texts of its pages. There is always at least one, though it may be empty."""
    blocks = list(_blocks(story, mentions))
    if len(blocks) <= _PAGE_LINES:
        whole = "\n".join(blocks)
        if length(whole) < limit:
            return [whole]

    found: list[list[str]] = [[]]
    used = 0
    for block in blocks:
        for text in _cut_up(block, limit - 1):
            is_full = used + length(text) >= limit or len(found[-1]) >= _PAGE_LINES
            if is_full:
                found.append([])
                used = 0
            found[-1].append(text)
            used += length(text) + 1
    return ["\n".join(page).strip() for page in found]


def _cut_up(text: str, limit: int) -> Iterator[str]:
    while text:
        head = _head(text, limit)
        yield head
        text = text[len(head) :]


def _embed(story: Story, text: str) -> discord.Embed:
    title = story.title.removesuffix(f": {story.ending}") if story.ending else story.title
    title = clip(escape(title), 256)
    embed = discord.Embed(title=title, description=text or None, colour=_COLOURS[story.tone])
    if story.portrait:
        embed.set_thumbnail(url=portraits.lasting(story.portrait))
    return embed


def embeds(story: Story, text: str, footer: str, mentions: Mentions) -> list[discord.Embed]:
    """Draw one page of a story, and the story that follows it."""
    drawn = [_embed(story, text)]
    if footer:
        drawn[0].set_footer(text=footer)
    if story.then:
        first, *more = pages(story.then, mentions, _SECOND_LENGTH)
        if more:
            first += f"\n… and more: see {mentions.of_line('party')}"
        drawn.append(_embed(story.then, first))
    return drawn
