"""Whole messages: embeds, components, pings and files."""

import io
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import discord

from bot.engine import portraits, secrets
from bot.engine.components import Button, Entered, Menu, Reopen, TurnPage
from bot.engine.reply import Reply
from bot.replies import controls, drafts, embeds, pictures
from bot.replies.markdown import escape, timestamp
from bot.replies.mentions import Mentions
from bot.storage.spool import Spool
from rules.core.model import UPLOADED

_MOST_PINGED = 50


def count_pages(reply: Reply, mentions: Mentions) -> int:
    """Count the pages of a reply as its viewer sees it."""
    return len(embeds.pages(secrets.show(reply.story, reply.viewer), mentions))


def message(reply: Reply, mentions: Mentions) -> dict[str, Any]:
    """Give the arguments for sending one page of a reply, with only what its viewer may know."""
    story = secrets.show(reply.story, reply.viewer)
    files = list(reply.files)
    if picture := portraits.picture_in(story.portrait):
        if reply.picture:
            files.append((portraits.file_name(picture), reply.picture))
        else:
            story = replace(story, portrait="")

    pages = embeds.pages(story, mentions)
    last = len(pages)
    page = min(max(1, reply.page), last)
    drawn = embeds.embeds(story, pages[page - 1], _footer(reply, page, last), mentions)
    drawing = pictures.name_in(reply)
    if drawing:
        drawn[-1 if reply.map else 0].set_image(url=f"attachment://{drawing}")

    content: dict[str, Any] = {"embeds": drawn}
    buttons = [*_page_turners(reply, page, last), *reply.buttons]
    if buttons or reply.menus:
        content["view"] = controls.view(reply.menus, buttons)
    if reply.ping:
        content |= _pinging(reply.ping[:_MOST_PINGED])
    if files:
        content["files"] = [_file(name, data, _description(reply, name)) for name, data in files]
    return content


def _footer(reply: Reply, page: int, last: int) -> str:
    notes = []
    if reply.entry:
        notes.append(f"#{reply.entry}")
    if last > 1:
        notes.append(f"Page {page} of {last}")
    return " · ".join(notes)


def _pinging(people: Sequence[int]) -> dict[str, Any]:
    """Give the arguments that make a message ping these people, and nobody else."""
    users = [discord.Object(person) for person in people]
    return {
        "content": " ".join(f"<@{person}>" for person in people),
        "allowed_mentions": discord.AllowedMentions(everyone=False, roles=False, users=users),
    }


def _description(reply: Reply, file: str) -> str | None:
    """Say what a file shows, for a screen reader, if it is a picture."""
    if file == pictures.name_in(reply):
        return pictures.describe(reply)
    return "A portrait" if portraits.picture_in(f"{UPLOADED}{file}") else None


def _file(name: str, data: bytes | Spool, description: str | None) -> discord.File:
    if isinstance(data, Spool):
        return discord.File(data.as_file(), name)
    return discord.File(io.BytesIO(data), name, description=description)


def _page_turners(reply: Reply, page: int, last: int) -> list[Button]:
    buttons = []
    if reply.source and page > 1:
        buttons.append(Button("◀ Back", TurnPage(page - 1, reply.source.id)))
    if reply.source and page < last:
        buttons.append(Button("More ▶", TurnPage(page + 1, reply.source.id)))
    return buttons


@dataclass(frozen=True)
class Apology:
    """An apology says why a command did nothing, and what can be done instead."""

    text: str
    buttons: Sequence[Button] = ()
    menus: Sequence[Menu] = ()
    typed: Entered = field(default_factory=dict)  # To be given back.
    labels: Mapping[str, str] = field(default_factory=dict)  # Of the boxes that it was typed in.
    until: int = 0  # When it can be tried again.

    def giving_back(self, typed: Entered, form: str | None) -> "Apology":
        """Give the apology with what was typed, and a button that reopens the form if there is one."""
        buttons = []
        if form:
            buttons.append(Button("Reopen with my text", Reopen(form), primary=True))
        return replace(self, buttons=buttons, typed=typed)


def refusal(apology: Apology, mentions: Mentions) -> dict[str, Any]:
    """Give the arguments for sending an apology."""
    text = mentions.within(escape(apology.text))
    if apology.until:
        text += f" Try again {timestamp(apology.until)}."
    content: dict[str, Any] = {"content": embeds.clip(text, 2000)}
    if apology.buttons or apology.menus:
        content["view"] = controls.view(apology.menus, apology.buttons)
    if apology.typed:
        content["embeds"] = drafts.as_embeds(apology.typed, apology.labels)
    return content
