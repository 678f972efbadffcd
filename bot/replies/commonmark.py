"""Discord's Markdown, written again so that a Markdown viewer shows what Discord did."""

import re
from dataclasses import dataclass, field

from markdown_it.token import Token

from bot.engine import discord_syntax, prose
from bot.engine.prose import DisplayNames
from bot.replies import discord_markdown
from bot.replies.markdown import escape

_MARKS = {"em": "*", "strong": "**", "s": "~~"}
_MARGIN = re.compile(r"^(?:> ?|#{1,3} |(?:-|\d+\.) | )*")


@dataclass
class _Span:
    """It is a span that is being written, with its text so far."""

    opening: Token | None
    text: str = ""
    source: list[str] = field(default_factory=list)


def plain(text: str) -> str:
    """Write text so that none of it is read as markup or as HTML."""
    return escape(text).replace("&", "\\&")


def written(text: str, names: DisplayNames) -> str:
    """Write a message. Each of its lines ends in two spaces, or the next would run on from it."""
    tokens = discord_syntax.parse(text)
    spans = [_Span(None)]
    for place, token in enumerate(tokens):
        if token.nesting > 0:
            if token.type == "link" and spans[-1].text.endswith("!"):  # Together they would be a picture.
                spans[-1].text = spans[-1].text.removesuffix("!") + "\\!"
            spans.append(_Span(token))
        elif token.nesting < 0:
            span = spans.pop()
            following = tokens[place + 1].markup[:1] if place + 1 < len(tokens) else ""
            is_within_a_word = spans[-1].text[-1:].isalnum() or following.isalnum()
            spans[-1].text += _closed(span, names, is_within_a_word=is_within_a_word)
            spans[-1].source += [span.opening.markup if span.opening else "", *span.source, token.markup]
        else:
            spans[-1].text += _whole(token, names)
            spans[-1].source.append("" if token.type == "margin" else token.markup)
    lines = spans[0].text.strip("\n").split("\n")
    return "\n".join(f"{line}  " if line.strip("> ") else line for line in lines).rstrip()


def _whole(token: Token, names: DisplayNames) -> str:
    if token.type == "address":
        return f"<{token.content}>"
    if token.type in {"code", "fence"}:
        lines = [f"<code>{plain(line)}</code>" for line in token.content.split("\n")]
        return "\n".join(lines)
    return plain(prose.words_of(token, names))


def _closed(span: _Span, names: DisplayNames, *, is_within_a_word: bool) -> str:
    """Put a span's own markup round its text."""
    opening, text = span.opening, span.text
    if opening is None:
        return text
    match opening.type:
        case "spoiler":
            return _hidden(discord_markdown.as_text("".join(span.source), names))
        case "link":
            return f"[{text}](<{opening.meta['address']}>)"
        case "quote":
            return "".join(f"> {line}\n" for line in text.strip("\n").split("\n")) + "\n"
        case "heading":
            return f"{opening.markup}{text}\n"
        case "item":
            return f"{opening.markup}{text}\n\n"
        case "subtext":
            return _round_each_line(text, "<small>", "</small>") + "\n"
    # CommonMark doesn't see a mark that has a letter on one side and a sign on the other.
    mark = None if is_within_a_word else _MARKS.get(opening.type)
    return _round_each_line(text, mark or f"<{opening.type}>", mark or f"</{opening.type}>")


def _round_each_line(text: str, before: str, after: str) -> str:
    """CommonMark's spans end with their paragraph."""
    lines = []
    for line in text.split("\n"):
        words = _MARGIN.sub("", line).strip()
        start = line.rfind(words)
        lines.append(f"{line[:start]}{before}{words}{after}{line[start + len(words) :]}" if words else line)
    return "\n".join(lines)


def _hidden(words: str) -> str:
    """A viewer opens it at a tap. It is written in numbers, so that a plain editor doesn't show it either."""
    in_numbers = "".join("<br>" if letter == "\n" else f"&#{ord(letter)};" for letter in words)
    return f"<details><summary>Spoiler</summary>{in_numbers}</details>"
