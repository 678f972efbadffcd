"""Discord's Markdown, as HTML or as plain text."""

import re
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from functools import lru_cache
from html import escape

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from rules.basics.names import counted

# The names of people and channels, by their ids.
DisplayNames = Mapping[int, str]

_MENTION = re.compile(r"<(?P<sign>[@#])!?(?P<id>\d+)>")
_COMMAND = re.compile(r"</(?P<name>[a-z ]+):\d+>")
_TIME = re.compile(r"<t:(?P<unix_time>\d{1,11})(?::(?P<style>[tTdDfFR]))?>")
_RELATIVE = "R"  # This style of time reads as “in 3 days”.
_MESSAGE_LINK = re.compile(r"https://discord\.com/channels/\d+/(?P<channel_and_message>\d+/\d+)")
_UNITS = {"day": 24 * 3600, "hour": 3600, "minute": 60, "second": 1}
# In Discord a quote or a list ends with its line, where CommonMark would let it run on.
_END_OF_BLOCK = re.compile(r"^((?:> |[-*] ).*\n)(?!> |\s*[-*] |\n)", re.MULTILINE)


def _mention(state: StateInline, silent: bool) -> bool:
    """Take a mention at the parser's position, and say whether there was one.

    Each of markdown-it's inline rules works like this. When `silent`, it moves on and makes no token.
    """
    found = _MENTION.match(state.src, state.pos)
    if found is None:
        return False
    if not silent:
        name = state.env["names"].get(int(found["id"]), "unknown")
        state.push("mention", "", 0).content = found["sign"] + name
    state.pos = found.end()
    return True


def _mention_as_html(_renderer: object, tokens: Sequence[Token], index: int, *_: object) -> str:
    return f'<span class="mention">{escape(tokens[index].content)}</span>'


def _command(state: StateInline, silent: bool) -> bool:
    found = _COMMAND.match(state.src, state.pos)
    if found is None:
        return False
    if not silent:
        state.push("command", "", 0).content = f"/{found['name']}"
    state.pos = found.end()
    return True


def _command_as_html(
    _renderer: object, tokens: Sequence[Token], index: int, _options: object, env: Mapping[str, bool]
) -> str:
    name = escape(tokens[index].content)
    if env.get("outside"):
        return f"<code>{name}</code>"
    return f'<button type="button" class="command">{name}</button>'


def _time(state: StateInline, silent: bool) -> bool:
    found = _TIME.match(state.src, state.pos)
    if found is None:
        return False
    if not silent:
        when = int(found["unix_time"])
        now = state.env.get("now")
        if now and found["style"] == _RELATIVE:
            words = _from_now(when - now)
        else:
            words = _as_a_date(when)
        state.push("time", "", 0).content = words
    state.pos = found.end()
    return True


def _as_a_date(unix_time: int) -> str:
    when = datetime.fromtimestamp(unix_time, UTC)
    return f"{when.day} {when:%B %Y %H:%M} UTC"


def _from_now(seconds: float) -> str:
    for unit, length in _UNITS.items():
        # Discord rounds, so that a moment under five days is still five.
        if abs(seconds) >= 0.9 * length or length == 1:
            span = counted(round(abs(seconds) / length), unit)
            break
    return f"in {span}" if seconds > 0 else f"{span} ago"


def _time_as_html(_renderer: object, tokens: Sequence[Token], index: int, *_: object) -> str:
    return f"<time>{escape(tokens[index].content)}</time>"


def _spoiler(state: StateInline, silent: bool) -> bool:
    start = state.pos + 2
    end = state.src.find("||", start + 1, state.posMax)
    if not state.src.startswith("||", state.pos) or end < 0:
        return False
    if not silent:
        state.push("spoiler_open", "span", 1).attrs = {"class": "spoiler", "tabindex": "0"}
        after = state.posMax
        state.pos, state.posMax = start, end
        state.md.inline.tokenize(state)
        state.posMax = after
        state.push("spoiler_close", "span", -1)
    state.pos = end + 2
    return True


def _subtext(state: StateInline, silent: bool) -> bool:
    """Take a line of small print, which starts with “-# ”."""
    is_at_a_lines_start = state.pos == 0 or state.src[state.pos - 1] == "\n"
    if not (is_at_a_lines_start and state.src.startswith("-# ", state.pos)):
        return False
    end = state.src.find("\n", state.pos, state.posMax)
    end = state.posMax if end < 0 else end
    if not silent:
        state.push("subtext_open", "small", 1)
        after = state.posMax
        state.pos, state.posMax = state.pos + len("-# "), end
        state.md.inline.tokenize(state)
        state.posMax = after
        state.push("subtext_close", "small", -1)
    state.pos = end
    return True


def _link_as_html(
    _renderer: object, tokens: Sequence[Token], index: int, _options: object, env: Mapping[str, bool]
) -> str:
    address = str(tokens[index].attrs["href"])
    to_a_message = _MESSAGE_LINK.fullmatch(address)
    if to_a_message and not env.get("outside"):
        return f'<a href="#{to_a_message["channel_and_message"]}" class="jump">'
    return f'<a href="{escape(address)}" target="_blank" rel="noreferrer">'


# Starting from no rules leaves out raw HTML, images, tables and the rest that Discord lacks.
_PARSER = MarkdownIt("zero", {"breaks": True})
_PARSER.enable(["blockquote", "fence", "heading", "list"])
_PARSER.enable(["backticks", "emphasis", "escape", "link", "newline", "strikethrough"])
_PARSER.inline.ruler.push("mention", _mention)
_PARSER.inline.ruler.push("command", _command)
_PARSER.inline.ruler.push("time", _time)
_PARSER.inline.ruler.push("subtext", _subtext)
_PARSER.inline.add_terminator_char("|")
_PARSER.inline.ruler.push("spoiler", _spoiler)
_PARSER.add_render_rule("mention", _mention_as_html)
_PARSER.add_render_rule("command", _command_as_html)
_PARSER.add_render_rule("time", _time_as_html)
_PARSER.add_render_rule("link_open", _link_as_html)


def _parse(text: str, names: DisplayNames, now: float | None) -> list[Token]:
    with_blocks_ended = _END_OF_BLOCK.sub(r"\1\n", text)
    return _PARSER.parse(with_blocks_ended, {"names": names, "now": now})


@lru_cache(maxsize=1024)  # A record says the same few things again and again.
def line_as_html(text: str) -> str:
    """Render one line for a page outside the sandbox, with no paragraph round it."""
    return str(_PARSER.renderInline(text, {"names": {}, "outside": True}))


def as_html(text: str, names: DisplayNames, now: float | None = None, *, outside: bool = False) -> str:
    """Render a message as HTML.

    With no `now`, a time is a date. `outside` the sandbox, a link to a message leads to Discord.
    """
    tokens = _parse(text, names, now)
    for block in tokens:
        for token in block.children or ():
            if token.markup == "__":
                token.tag = "u"
    return str(_PARSER.renderer.render(tokens, _PARSER.options, {"outside": outside}))


def as_text(text: str, names: DisplayNames, now: float | None = None) -> str:
    """Render a message as plain text, in which quotes and lists keep their margins."""
    blocks = []
    margin = ""
    for token in _parse(text, names, now):
        if token.type in {"blockquote_open", "list_item_open"}:
            margin = f"{token.info}{token.markup} "
        elif token.type == "inline":
            texts = [_token_as_text(child) for child in token.children or ()]
            blocks.append(margin + "".join(texts))
            margin = ""
        elif token.type == "fence":
            blocks.append(token.content.rstrip())
    return "\n".join(blocks).replace("\u200b", "")


def _token_as_text(token: Token) -> str:
    return "\n" if token.type in {"softbreak", "hardbreak"} else token.content
