"""Messages and forms as lines of text, which read well aloud and can be pasted."""

from collections.abc import Iterator
from textwrap import indent

from bot.sandbox.forms import Form
from bot.sandbox.messages import Embed, Message, Option


def of_message(message: Message, elsewhere: str = "") -> str:
    """Write a message under its author's name. `elsewhere` names its channel, if that isn't the reader's."""
    notes = []
    if elsewhere:
        notes.append(f"in #{elsewhere}")
    if message.replies_to_private:
        notes.append("replying to: Original message was deleted")
    if message.pinned:
        notes.append("pinned")
    if message.edited:
        notes.append("edited")
    if message.private:
        notes.append("only you can see this")
    heading = message.author
    if notes:
        heading += f" ({', '.join(notes)})"
    body = "\n".join(text for text in _body(message) if text)
    return f"{heading}:\n{indent(body, '  ')}\n"


def _body(message: Message) -> Iterator[str]:
    yield message.content
    for embed in message.embeds:
        yield from _embed(embed)
    for name, size in message.files:
        yield f"File: {name}, {size:,} bytes. To keep it: save {name}"
    for menu in message.menus:
        if not menu.disabled:
            yield f"Menu, {menu.label}: {_options(menu.options)}"
    buttons = [f"[{button.label}]" for button in message.buttons if not button.disabled]
    if buttons:
        yield f"Buttons: {' '.join(buttons)}"


def _embed(embed: Embed) -> Iterator[str]:
    if embed.title:
        yield f"== {embed.title} =="
    yield embed.description
    for name, value in embed.fields:
        yield f"{name}: {value}"
    for picture in (embed.thumbnail, embed.image):
        if picture:
            yield f"Picture: {picture.file or picture.link}" + (
                f" ({picture.description})" if picture.description else ""
            )
    yield embed.footer


def _options(options: tuple[Option, ...]) -> str:
    labels = []
    for option in options:
        labels.append(f"{option.label} (chosen)" if option.chosen else option.label)
    return " | ".join(labels)


def of_form(form: Form) -> str:
    """Write a form with its boxes numbered, and say how to fill it in."""
    lines = [f"Form: {form.title}"]
    for number, field in enumerate(form.fields, 1):
        empty = "(fill it with a file's path)" if field.kind == "file" else "(empty)"
        lines.append(f"  {number}. {field.label}")
        lines.append(indent(_options(field.options) or field.text or empty, "     "))
    lines.append("  “add 1 TEXT” adds a line to box 1, “fill 1 TEXT” replaces all of it, and “submit” sends.")
    return "\n".join(lines) + "\n"
