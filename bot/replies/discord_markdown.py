"""Discord's Markdown, as HTML or as plain text."""

import re
from html import escape

from markdown_it.token import Token

from bot.engine import discord_syntax, prose
from bot.engine.prose import DisplayNames

_MESSAGE_LINK = re.compile(r"https://discord\.com/channels/\d+/(?P<channel_and_message>\d+/\d+)")
_TAGS = {"quote": "blockquote", "subtext": "small", "spoiler": "span", "item": "div", "link": "a"}
_MENTIONS = {"mention", "person", "role", "channel"}
_CLOSED = {
    "code": "<code>{}</code>",
    "fence": "<pre><code>{}</code></pre>",
    "time": "<time>{}</time>",
    "break": "<br>{}",
}


def as_html(text: str, names: DisplayNames, now: float | None = None, *, outside: bool = False) -> str:
    """Render a message as HTML.

    With no `now`, a time is a date. `outside` the sandbox, a link to a message leads to Discord.
    """
    html = []
    open_tags = []
    for token in discord_syntax.parse(text):
        if token.nesting > 0:
            open_tags.append(_tag_of(token))
            html.append(_opening(token, open_tags[-1], outside=outside))
        elif token.nesting < 0:
            html.append(f"</{open_tags.pop()}>")
        else:
            html.append(_whole(token, escape(prose.words_of(token, names, now)), outside=outside))
    return "".join(html)


def _tag_of(token: Token) -> str:
    if token.type == "heading":
        return f"h{token.markup.count('#')}"
    return _TAGS.get(token.type, token.type)


def _opening(token: Token, tag: str, *, outside: bool) -> str:
    if token.type == "spoiler":
        return '<span class="spoiler" tabindex="0">'
    if token.type == "link":
        return _link_to(token.meta["address"], outside=outside)
    if token.type == "item":
        kind = "item deeper" if token.markup.startswith(" ") else "item"
        return f'<div class="{kind}" role="listitem" dir="auto">{_bullet(token)}'
    return f'<{tag} dir="auto">' if token.type in discord_syntax.BLOCK_KINDS else f"<{tag}>"


def _bullet(item: Token) -> str:
    return f"{item.meta['number']}. " if item.meta["number"] else "• "


def _link_to(address: str, *, outside: bool) -> str:
    to_a_message = _MESSAGE_LINK.fullmatch(address)
    if to_a_message and not outside:
        return f'<a href="#{to_a_message["channel_and_message"]}" class="jump">'
    return f'<a href="{escape(address)}" target="_blank" rel="noreferrer">'


def _whole(token: Token, words: str, *, outside: bool) -> str:
    """Render a token that has no others inside it."""
    if token.type in _MENTIONS:
        return f'<span class="mention">{words}</span>'
    if token.type == "address":
        return f"{_link_to(token.content, outside=outside)}{words}</a>"
    if token.type == "command":
        return f"<code>{words}</code>" if outside else f'<button type="button" class="command">{words}</button>'
    return _CLOSED.get(token.type, "{}").format(words)


def as_text(text: str, names: DisplayNames, now: float | None = None) -> str:
    """Render a message as plain text, in which quotes and lists keep their margins, and spoilers their bars."""
    parts = []
    for token in discord_syntax.parse(text):
        is_kept = token.type in {"quote", "item", "margin", "spoiler"}
        if is_kept or (token.nesting < 0 and token.type in discord_syntax.BLOCK_KINDS):
            parts.append(token.markup)
        else:
            parts.append(prose.words_of(token, names, now))
    return "".join(parts).replace("\u200b", "")
