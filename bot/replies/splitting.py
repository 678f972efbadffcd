"""Cutting a long post into messages, each of which keeps its formatting."""

from markdown_it.token import Token

from bot.engine import discord_syntax
from bot.engine.discord_syntax import BLOCK_KINDS
from bot.replies import embeds

_BREAKS = ("\n\n", "\n", ". ", " ")  # The best first.
_ROOM_FOR_SPANS = 32
_CAN_BE_CUT = {"text", "code", "fence"}
_MARKUP = tuple("\\|*_~`")
_APART = "\u200b"  # It keeps a mark that is added from joining one of the writer's.


def split(text: str, limit: int) -> list[str]:
    """Cut a text to fit: between paragraphs if it can be, or else between lines, sentences or words."""
    texts = []
    rest = text
    while embeds.length(rest) > limit:
        head, rest = _cut(rest, len(embeds.first_units(rest, limit - _ROOM_FOR_SPANS)))
        texts.append(head)
    texts.append(rest)
    return [each for each in texts if each.strip()]


def _cut(text: str, room: int) -> tuple[str, str]:
    """Give as much as fits with its spans closed, and the rest with them opened again."""
    tokens = discord_syntax.parse(text)
    places = _places_to_cut(tokens, room)
    end = _best_break(text, places, room)
    open_there = places.get(end)
    if open_there is None:  # One thing, such as a link, is longer than a message.
        open_there = _open_at(tokens, end)

    closing, opening = "", ""
    for token in open_there:
        its_opening, its_closing = _marks_of(token)
        opening, closing = opening + its_opening, its_closing + closing
    head, rest = text[:end].rstrip(), text[end:]
    if open_there and open_there[0].type == "quote" and not opening.startswith(">>>"):
        head = _without_a_last_margin(head)
    if not (open_there and open_there[-1].type == "fence"):
        rest = rest.lstrip() if opening else rest.lstrip("\n")
    if closing and head.endswith(_MARKUP):
        closing = _APART + closing
    if opening.endswith(_MARKUP) and rest.startswith(_MARKUP):
        opening += _APART
    return head + closing, opening + rest


def _without_a_last_margin(head: str) -> str:
    """A quote that is cut at the start of a line would otherwise end in a bare “>”."""
    while head.rpartition("\n")[2].strip() == ">":
        head = head.rpartition("\n")[0].rstrip()
    return head


def _marks_of(token: Token) -> tuple[str, str]:
    """Give what opens a span again in a new message, and what closes it in the old one."""
    if token.type == "fence":
        return "```\n", "\n```"
    if token.type == "code":
        return token.meta["ticks"], token.meta["ticks"]
    if token.type in {"item", "link"}:
        return "", ""
    if token.type in BLOCK_KINDS:
        return token.markup.lstrip(), ""
    return token.markup, token.markup


def _places_to_cut(tokens: list[Token], room: int) -> dict[int, list[Token]]:
    """Give the spans that are open at each position where a cut leaves none of them empty on either side."""
    places: dict[int, list[Token]] = {}
    open_spans: list[Token] = []
    pending: dict[int, list[Token]] = {}  # Those that have had no words after them yet.
    has_words = True  # The innermost span has had some.
    position = 0
    for token in tokens:
        if position > room and not pending:
            break
        start, position = position, position + len(token.markup)
        if token.nesting < 0:
            open_spans.pop()
            pending.clear()
            has_words = True
            continue
        is_in_a_link = any(span.type == "link" for span in open_spans)
        for offset, spans in _cuts_in(token, open_spans):
            is_blank = token.type == "margin" or token.markup[offset : offset + 1].isspace()
            if has_words and not is_in_a_link and start + offset <= room and token.type != "margin":
                pending[start + offset] = spans
            if not is_blank or token.nesting > 0:
                places |= pending
                pending.clear()
                has_words = token.nesting == 0
        if token.nesting > 0:
            open_spans.append(token)
    return places


def _cuts_in(token: Token, open_spans: list[Token]) -> list[tuple[int, list[Token]]]:
    """List the offsets in a token before which it could be cut, with the spans that would be open."""
    outer = list(open_spans)
    cuts = [(0, outer)]
    if token.type == "text":
        cuts += [(offset, outer) for offset in range(1, len(token.markup))]
    elif token.type in _CAN_BE_CUT:
        words: str = token.meta["words"]
        first = token.meta["at"] + len(words) - len(words.lstrip()) + 1
        last = token.meta["at"] + len(words.rstrip())
        cuts += [(offset, [*outer, token]) for offset in range(first, last)]
    return cuts


def _open_at(tokens: list[Token], end: int) -> list[Token]:
    open_spans: list[Token] = []
    position = 0
    for token in tokens:
        position += len(token.markup)
        if position > end:
            break
        if token.nesting > 0:
            open_spans.append(token)
        elif token.nesting < 0:
            open_spans.pop()
    return open_spans


def _best_break(text: str, places: dict[int, list[Token]], room: int) -> int:
    """Give the last place that follows a break of the best kind, or else the last of any."""
    latest_first = [place for place in sorted(places, reverse=True) if place > _ROOM_FOR_SPANS]
    for gap in _BREAKS:
        for place in latest_first:
            # The margin of a quote is no part of its words.
            if text[place - 8 : place].removesuffix("> ").replace("\n> \n", "\n\n").endswith(gap):
                return place
    return next(iter(latest_first), room)
