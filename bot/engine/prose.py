"""A post's rolls, and its words with no markup."""

import re
from collections.abc import Iterator, Mapping
from datetime import UTC, datetime
from typing import NamedTuple

from markdown_it.token import Token

from bot.engine import discord_syntax
from rules.basics.names import counted

DisplayNames = Mapping[int, str]  # Of people and channels, by their ids.

_UNKNOWN = {"person": "@someone", "role": "@role", "channel": "#channel"}
_UNITS = {"day": 24 * 3600, "hour": 3600, "minute": 60, "second": 1}
_RELATIVE = "R"  # This style of time reads as “in 3 days”.


class InlineRoll(NamedTuple):
    """It is what stands between a pair of double brackets, with its spacing tidied."""

    text: str
    is_a_spoiler: bool = False


def with_spoilers(text: str) -> Iterator[tuple[Token, bool]]:
    """Give each token of a text, and whether it is inside a spoiler."""
    is_inside = False
    for token in discord_syntax.parse(text):
        if token.type == "spoiler":
            is_inside = token.nesting > 0
            yield token, False
        else:
            yield token, is_inside


def rolls_in(text: str) -> list[InlineRoll]:
    """List a post's rolls. One in code, or after a backslash, is only text."""
    rolls = []
    for token, is_in_a_spoiler in with_spoilers(text):
        if token.type == "roll":
            own, is_a_spoiler = unspoilered(token.content)
            rolls.append(InlineRoll(" ".join(own.split()), is_in_a_spoiler or is_a_spoiler))
    return rolls


def unspoilered(text: str) -> tuple[str, bool]:
    """Give a text without the bars of a spoiler that is the whole of it, and whether it had them."""
    text = text.strip()
    if re.fullmatch(r"\|\|[^|]+\|\|", text):
        return text[2:-2].strip(), True
    return text, False


def with_rolls_marked(text: str) -> str:
    """Give the text showing where each roll was made, and never its result: anyone could type one."""
    marked = []
    for token in discord_syntax.parse(text):
        if token.type == "roll":
            marked.append("⟦" + re.sub(r"([*_~`])", r"\\\1", token.content.strip()) + "⟧")
        else:
            marked.append(token.markup)
    return "".join(marked)


def words_of(token: Token, names: DisplayNames, now: float | None = None) -> str:
    """Give what a reader sees of one token. With no `now`, a time is a date."""
    if unknown := _UNKNOWN.get(token.type):
        name = names.get(int(token.content))
        return unknown[0] + name if name else unknown
    if token.type == "time":
        when = int(token.content)
        return _from_now(when - now) if now and token.meta["style"] == _RELATIVE else _as_a_date(when)
    if token.type == "roll":
        return "[[" + re.sub(r"\|\|.+?\|\|", "(spoiler)", token.content, flags=re.DOTALL) + "]]"
    return token.content


def _as_a_date(unix_time: int) -> str:
    when = datetime.fromtimestamp(max(0, unix_time), UTC)
    return f"{when.day} {when:%B %Y %H:%M} UTC"


def _from_now(seconds: float) -> str:
    for unit, length in _UNITS.items():
        # Discord rounds, so that a moment under five days is still five.
        if abs(seconds) >= 0.9 * length or length == 1:
            span = counted(round(abs(seconds) / length), unit)
            break
    return f"in {span}" if seconds > 0 else f"{span} ago"


def excerpt(text: str, longest: int) -> str:
    """Give the text's start as one line of plain text, with spoilers left out."""
    parts = []
    for token, is_in_a_spoiler in with_spoilers(text):
        if token.type == "spoiler" and token.nesting > 0:
            parts.append("(spoiler)")
        elif token.type in discord_syntax.BLOCK_KINDS or token.type == "fence":
            parts.append("" if is_in_a_spoiler else f" {token.content} ")
        elif not is_in_a_spoiler:
            parts.append(words_of(token, {}))
    words = " ".join("".join(parts).split())
    return words if len(words) <= longest else f"{words[:longest]}…"
