"""Discord's Markdown, as rules for markdown-it.

Discord has no paragraphs: a spoiler or italics can run over any lines, and hold a list or a quote. So all of
it is inline rules. Each token's `markup` is the text that it was made from, and a token that opens nothing
has what a reader would see as its `content`.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

_SPOILER = r"\|\|[\s\S]+?\|\|"
_ROLL = r"\[\[(?P<words>[^\[\]]*(?:\[[^\[\]]*\][^\[\]]*)*)\]\]"  # It may hold single brackets, in pairs.
# No other span ends within one of these. So wherever Discord hides something, we hide at least as much.
_UNBROKEN = rf"\\[^\n]|{_SPOILER}|{_ROLL.replace('?P<words>', '?:')}"
_ANYTHING = rf"(?>{_UNBROKEN}|[\s\S])"
_REST_OF_LINE = rf"(?>{_UNBROKEN}|[^\n])*+"
_ADDRESS = r"https?://[^\s<>|]*[^\s<>|.,:;!?\"')\]*~]"


@dataclass(frozen=True)
class _Span:
    """It is markup round some text, which its pattern calls `inside`."""

    kind: str
    pattern: re.Pattern[str]


def _span(kind: str, pattern: str) -> _Span:
    return _Span(kind, re.compile(pattern))


# By the character that opens them. Of those that match, the longest counts, and then the first.
_SPANS = {
    "|": [_span("spoiler", r"\|\|(?P<inside>[\s\S]+?)\|\|")],
    "~": [_span("s", rf"~~(?P<inside>{_ANYTHING}+?)~~")],
    "*": [
        _span("em", rf"\*(?P<inside>(?!\s)(?>{_UNBROKEN}|\*\*|[^*])+?(?<!\s))\*(?!\*)"),
        _span("strong", rf"\*\*(?P<inside>{_ANYTHING}+?)\*\*(?!\*)"),
    ],
    "_": [
        _span("em", rf"(?<![^\W_])_(?P<inside>(?>{_UNBROKEN}|__|[^_])+?)_(?!\w)"),
        _span("u", rf"__(?P<inside>{_ANYTHING}+?)__(?!_)"),
    ],
    "[": [
        _span(
            "link", rf"\[(?P<inside>(?>{_SPOILER}|[^\[\]\n])+)\]\(<?(?P<address>https?://[^\s<>|]+?)>?\)(?!\))"
        )
    ],
}
# These start a line, and take the end of their last line with them.
_BLOCKS = [
    _span("quote", r" *>>> (?P<inside>[\s\S]*)"),
    _span("quote", rf" *> (?P<inside>{_REST_OF_LINE}(?:\n *>(?: {_REST_OF_LINE}|(?=\n *> )))*)\n?"),
    _span("heading", rf"#{{1,3}} +(?P<inside>(?=\S){_REST_OF_LINE})\n?"),
    _span("subtext", rf"-# +(?P<inside>(?=\S){_REST_OF_LINE})\n?"),
    _span("item", rf" *(?:[-*]|(?P<number>\d{{1,9}})\.) +(?P<inside>(?=\S){_REST_OF_LINE})\n?"),
]
BLOCK_KINDS = frozenset(block.kind for block in _BLOCKS)
_MARGIN = re.compile(r"\n *>(?: |(?=\n))")

# What has no markup within it, by the character that starts it. `words` is what a reader sees.
_ATOMS = {
    "\\": [_span("escape", r"\\(?P<words>[^\w\s]|_)")],
    "`": [
        _span("fence", r"```(?:[\w+.#-]+\n(?=[\s\S]*?\S[\s\S]*?```)|\n)?(?P<words>[\s\S]+?)\n?```"),
        _span("code", r"(?P<ticks>`{1,2})(?!`)(?P<words>[\s\S]*?[^`])(?P=ticks)(?!`)"),
    ],
    "[": [_span("roll", _ROLL)],
    "h": [_span("address", rf"(?P<words>{_ADDRESS})")],
    "*": [
        _span("text", r"(?P<words>\*{7,})")
    ],  # People rule a line with these, and they would be slow to pair.
    "_": [_span("text", r"(?P<words>_{7,})")],
    "@": [_span("mention", r"(?P<words>@everyone|@here)")],
    "<": [
        _span("address", r"<(?P<words>https?://[^\s<>|]+)>"),
        _span("person", r"<@!?(?P<words>\d{1,20})>"),
        _span("role", r"<@&(?P<words>\d{1,20})>"),
        _span("channel", r"<#(?P<words>\d{1,20})>"),
        _span("mention", r"<id:(?P<words>browse|customize|guide|home|linked-roles)>"),
        _span("command", r"<(?P<words>/[\w -]{1,100}):\d{1,20}>"),
        _span("emoji", r"<a?(?P<words>:\w{1,32}:)\d{1,20}>"),
        _span("time", r"<t:(?P<words>-?\d{1,11})(?::(?P<style>[tTdDfFsSR]))?>"),
    ],
}
_PLAIN = re.compile(r"[^\n][^\n|~*_\[\\`<@h]*(?:h(?!ttps?://)[^\n|~*_\[\\`<@h]*)*")


@dataclass
class _Place:
    """It says where the parser is among the spans."""

    within: list[str] = field(default_factory=list)  # The kinds of those that are open.
    line_start: int = 0  # Where the latest line began, after any margin.
    has_margins: bool = False  # It is in a quote whose every line starts with “> ”.


def _push(state: StateInline, kind: str, nesting: int, start: int, end: int) -> Token:
    token = state.push(kind, "", nesting)  # type: ignore[arg-type]
    token.markup = state.src[start:end]
    state.pos = end
    return token


def _enter(state: StateInline, span: _Span, found: re.Match[str]) -> None:
    """Make the tokens of a span, with those of all that is inside it."""
    place: _Place = state.env["place"]
    start, end = found.span("inside")
    opening = _push(state, span.kind, 1, found.start(), start)
    opening.meta = {**found.groupdict(), "closing": state.src[end : found.end()]}
    outer_end, had_margins = state.posMax, place.has_margins
    if span.kind == "quote":
        place.has_margins = ">>>" not in opening.markup
    if span.kind in {"quote", "item"}:
        place.line_start = start

    place.within.append(span.kind)
    state.posMax = end
    state.md.inline.tokenize(state)
    state.posMax = outer_end
    place.within.pop()

    place.has_margins = had_margins
    _push(state, span.kind, -1, end, found.end())
    if span.kind in BLOCK_KINDS:
        _start_a_line(state)


def _start_a_line(state: StateInline) -> None:
    """Note that a line begins here, and take its margin if it is in a quote."""
    place: _Place = state.env["place"]
    margin = place.has_margins and _MARGIN.match(state.src, state.pos - 1, state.posMax)
    if margin:
        _push(state, "margin", 0, state.pos, margin.end())
    place.line_start = state.pos


def _longest(state: StateInline, spans: list[_Span]) -> bool:
    """Enter whichever of these spans matches the most here. None opens within another of its kind."""
    matches = []
    for span in spans:
        found = span.pattern.match(state.src, state.pos, state.posMax)
        if found and span.kind not in state.env["place"].within:
            matches.append((span, found))
    if matches:
        _enter(state, *max(matches, key=lambda match: match[1].end()))
    return bool(matches)


def _block(state: StateInline) -> bool:
    return state.pos == state.env["place"].line_start and _longest(state, _BLOCKS)


def _atom(state: StateInline) -> bool:
    for atom in _ATOMS.get(state.src[state.pos], ()):
        if found := atom.pattern.match(state.src, state.pos, state.posMax):
            token = _push(state, atom.kind, 0, *found.span())
            token.content = found["words"]
            token.meta = {**found.groupdict(), "at": found.start("words") - found.start()}
            if state.env["place"].has_margins:
                token.content = _MARGIN.sub("\n", token.content).strip("\n")
            return True
    return False


def _inline_span(state: StateInline) -> bool:
    return _longest(state, _SPANS.get(state.src[state.pos], []))


def _text(state: StateInline) -> bool:
    if found := _PLAIN.match(state.src, state.pos, state.posMax):
        _push(state, "text", 0, *found.span()).content = found[0]
    else:
        _push(state, "break", 0, state.pos, state.pos + 1).content = "\n"
        _start_a_line(state)
    return True


def _as_a_rule(take: Callable[[StateInline], bool]) -> Callable[[StateInline, bool], bool]:
    """markdown-it also says whether it is only looking ahead, which none of these rules makes it do."""
    return lambda state, _silent: take(state)


_PARSER = MarkdownIt("zero")
for _take in (_block, _atom, _inline_span, _text):
    _PARSER.inline.ruler.push(_take.__name__, _as_a_rule(_take))
_PARSER.inline.ruler.disable("text")
_PARSER.inline.ruler2.enableOnly([])


def parse(text: str) -> list[Token]:
    """Give a message's tokens, whose markup makes up the whole of it again."""
    return _PARSER.inline.parse(text, _PARSER, {"place": _Place()}, [])
