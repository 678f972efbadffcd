"""Whole messages: embeds, components, pings and files."""

import io
from collections.abc import Sequence
from typing import Any

import discord

from bot.engine import secrets
from bot.engine.components import Button, Entered, Menu, Reopen, TurnPage
from bot.engine.reply import Reply
from bot.replies import controls, drafts, embeds
from bot.replies.markdown import escape
from bot.storage.spool import Spool

CHART = "odds.png"
_MOST_PINGED = 50


def count_pages(reply: Reply) -> int:
    return len(embeds.pages(secrets.show(reply.story, reply.viewer)))


def message(reply: Reply) -> dict[str, Any]:
    """The arguments for sending one page of a reply."""
    story = secrets.show(reply.story, reply.viewer)
    pages = embeds.pages(story)
    page = min(max(1, reply.page), len(pages))
    footer = []
    if reply.entry:
        footer.append(f"#{reply.entry}")
    if len(pages) > 1:
        footer.append(f"Page {page} of {len(pages)}")
    content: dict[str, Any] = {"embeds": embeds.embeds(story, pages[page - 1], " · ".join(footer))}

    buttons = [*_page_turners(reply, page, len(pages)), *reply.buttons]
    if buttons or reply.menus:
        content["view"] = controls.view(reply.menus, buttons)
    if ping := reply.ping[:_MOST_PINGED]:
        content["content"] = " ".join(f"<@{person}>" for person in ping)
        content["allowed_mentions"] = discord.AllowedMentions(
            everyone=False, roles=False, users=[discord.Object(person) for person in ping]
        )
    if reply.files:
        content["files"] = [_file(name, data) for name, data in reply.files]
    if reply.chart:
        content["embeds"][0].set_image(url=f"attachment://{CHART}")
    return content


def _file(name: str, data: bytes | Spool) -> discord.File:
    return discord.File(data.as_file() if isinstance(data, Spool) else io.BytesIO(data), name)


def _page_turners(reply: Reply, page: int, last: int) -> list[Button]:
    buttons = []
    if reply.source and page > 1:
        buttons.append(Button("◀ Back", TurnPage(page - 1, reply.source.id)))
    if reply.source and page < last:
        buttons.append(Button("More ▶", TurnPage(page + 1, reply.source.id)))
    return buttons


def refusal(text: str, buttons: Sequence[Button] = (), menus: Sequence[Menu] = ()) -> dict[str, Any]:
    content: dict[str, Any] = {"content": embeds.clip(escape(text), 2000)}
    if buttons or menus:
        content["view"] = controls.view(menus, buttons)
    return content


def refused_form(text: str, form: str | None, entered: Entered) -> dict[str, Any]:
    buttons = [Button("Reopen with my text", Reopen(form), primary=True)] if form else []
    return refusal(text, buttons) | {"embeds": drafts.as_embeds(entered)}
