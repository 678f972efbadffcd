"""Whole messages: embeds, buttons, pings and files."""

import io
from collections.abc import Sequence
from typing import Any

import discord

from bot.engine.reply import Button, Form, Reply
from bot.replies import embeds
from bot.replies.markdown import escape

CHART = "odds.png"
_MOST_PINGED = 50


def message(reply: Reply) -> dict[str, Any]:
    """The arguments for sending one page of a reply."""
    story = reply.story if reply.private else reply.story.public()
    pages = embeds.pages(story)
    page = min(max(1, reply.page), len(pages))
    footer = [f"#{reply.entry}"] * bool(reply.entry) + [f"Page {page} of {len(pages)}"] * (len(pages) > 1)
    content: dict[str, Any] = {"embeds": embeds.embeds(story, pages[page - 1], " · ".join(footer))}

    turners = [("◀ Back", page - 1), ("More ▶", page + 1)] if reply.source else []
    buttons = [Button(label, f"page:{to}:{reply.source}") for label, to in turners if 1 <= to <= len(pages)]
    if buttons := buttons + list(reply.buttons):
        content["view"] = _view(buttons)
    if ping := reply.ping[:_MOST_PINGED]:
        content["content"] = " ".join(f"<@{person}>" for person in ping)
        content["allowed_mentions"] = discord.AllowedMentions(
            everyone=False, roles=False, users=[discord.Object(person) for person in ping]
        )
    if reply.files:
        content["files"] = [discord.File(io.BytesIO(data), name) for name, data in reply.files]
    if reply.chart:
        content["embeds"][0].set_image(url=f"attachment://{CHART}")
    return content


def refusal(text: str) -> dict[str, Any]:
    return {"content": embeds.clip(escape(text), 2000)}


def _view(buttons: Sequence[Button]) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for button in buttons[:25]:
        style = discord.ButtonStyle.primary if button.primary else discord.ButtonStyle.secondary
        style = discord.ButtonStyle.danger if button.danger else style
        view.add_item(
            discord.ui.Button(label=embeds.clip(button.label, 80), custom_id=button.action, style=style)
        )
    # Presses are routed by their id alone, so discord.py need keep nothing: it ignores a stopped view.
    view.stop()
    return view


def modal(form: Form) -> discord.ui.Modal:
    dialog = discord.ui.Modal(title=embeds.clip(form.title, 45), custom_id=form.action)
    box: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
        custom_id="text", style=discord.TextStyle.paragraph, default=form.text or None, max_length=form.longest
    )
    dialog.add_item(discord.ui.Label(text=form.label, component=box))
    dialog.stop()
    return dialog
