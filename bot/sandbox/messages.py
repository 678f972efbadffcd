"""Messages as one person sees them, as plain data for the page and the terminal."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import discord
from simcord import ChannelHandle, MemberActor

from bot.replies.discord_markdown import DisplayNames
from bot.sandbox.server import Server

Render = Callable[[str], str]
Markdown = Callable[[str, DisplayNames, float], str]


@dataclass(frozen=True)
class Picture:
    file: str  # The name of the message's file that it is, if any.
    link: str  # Otherwise where it is. The sandbox fetches nothing from outside.


@dataclass(frozen=True)
class Embed:
    title: str
    description: str
    fields: tuple[tuple[str, str], ...]
    footer: str  # Plain text, as in Discord.
    colour: str
    image: Picture | None
    thumbnail: Picture | None


@dataclass(frozen=True)
class Button:
    id: str
    label: str
    style: str
    disabled: bool


@dataclass(frozen=True)
class Option:
    label: str
    value: str
    description: str
    chosen: bool


@dataclass(frozen=True)
class Menu:
    id: str
    label: str
    options: tuple[Option, ...]
    most: int
    disabled: bool


@dataclass(frozen=True)
class Message:
    id: str  # Too large a number for JavaScript.
    day: int
    author: str
    avatar: str  # The id of a message and the name of its file, with a slash between, if it has one.
    from_bot: bool
    by_webhook: bool
    used_by: str  # Who ran the command that it answers.
    typed: str
    replies_to_private: bool  # Discord shows it as a reply to a message that it says was deleted.
    private: bool
    edited: bool
    pinned: bool
    pings_you: bool
    content: str
    embeds: tuple[Embed, ...]
    files: tuple[tuple[str, int], ...]  # Names and sizes, of those that no embed shows.
    rows: tuple[tuple[Button | Menu, ...], ...]


def seen_by(server: Server, person: MemberActor, place: ChannelHandle, markdown: Markdown) -> list[Message]:
    names = {member.id: name for name, member in server.people.items()}
    names |= {channel.id: name for name, channel in server.places_of(person).items()}
    render = partial(_rendered, markdown, names, server.now)
    history = place.history(viewer=person)
    return [_message(server, person, message, render) for message in history if not message.is_system()]


def _rendered(markdown: Markdown, names: DisplayNames, now: float, text: str) -> str:
    return markdown(text, names, now) if text else ""


def _message(server: Server, person: MemberActor, message: discord.Message, render: Render) -> Message:
    embeds = tuple(_embed(embed, message, render) for embed in message.embeds)
    in_embeds = {picture.file for embed in embeds for picture in (embed.image, embed.thumbnail) if picture}
    typed = server.typed.get(message.id, "")
    command = message.interaction_metadata
    return Message(
        id=str(message.id),
        day=server.day_of(message),
        author=message.author.display_name,
        avatar=server.avatar_of(person, message),
        from_bot=message.author.bot,
        by_webhook=message.webhook_id is not None and command is None,
        used_by=command.user.name if command and typed else "",
        typed=typed,
        replies_to_private=message.id in server.replies_to_private,
        private=message.flags.ephemeral,
        edited=message.edited_at is not None,
        pinned=message.pinned,
        pings_you=person.id in message.raw_mentions,
        content=render(message.content),
        embeds=embeds,
        files=tuple(
            (file.filename, file.size) for file in message.attachments if file.filename not in in_embeds
        ),
        rows=tuple(
            tuple(map(_control, row.children))
            for row in message.components
            if isinstance(row, discord.ActionRow)
        ),
    )


def _embed(embed: discord.Embed, message: discord.Message, render: Render) -> Embed:
    return Embed(
        title=render(embed.title or ""),
        description=render(embed.description or ""),
        fields=tuple((render(field.name or ""), render(field.value or "")) for field in embed.fields),
        footer=embed.footer.text or "",
        colour=str(embed.colour or ""),
        image=_picture(embed.image.url, message),
        thumbnail=_picture(embed.thumbnail.url, message),
    )


def _picture(address: str | None, message: discord.Message) -> Picture | None:
    if address is None:
        return None
    for file in message.attachments:
        if address in {file.url, f"attachment://{file.filename}"}:
            return Picture(file.filename, "")
    return Picture("", address)


def _control(part: discord.Component) -> Button | Menu:
    if isinstance(part, discord.SelectMenu):
        options = tuple(
            Option(option.label, option.value, option.description or "", option.default)
            for option in part.options
        )
        return Menu(part.custom_id, part.placeholder or "Choose", options, part.max_values, part.disabled)
    if isinstance(part, discord.Button):
        return Button(part.custom_id or "", part.label or str(part.emoji), part.style.name, part.disabled)
    raise NotImplementedError(f"The sandbox can't draw a {part.type.name}.")
