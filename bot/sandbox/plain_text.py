"""Messages and forms as lines of text, which read well aloud and can be pasted."""

from collections.abc import Iterator
from textwrap import indent

from bot.sandbox.forms import Form
from bot.sandbox.messages import Button, Embed, Menu, Message, Option


def of_message(message: Message, elsewhere: str = "") -> str:
    """`elsewhere` names its channel, if that isn't the reader's."""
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
    heading = f"{message.author} ({', '.join(notes)}):" if notes else f"{message.author}:"
    body = "\n".join(filter(None, _body(message)))
    return f"{heading}\n{indent(body, '  ')}\n"


def _body(message: Message) -> Iterator[str]:
    yield message.content
    for embed in message.embeds:
        yield from _embed(embed)
    for name, size in message.files:
        yield f"File: {name}, {size:,} bytes. To keep it: save {name}"
    controls = [control for row in message.rows for control in row if not control.disabled]
    for menu in controls:
        if isinstance(menu, Menu):
            yield f"Menu, {menu.label}: {_options(menu.options)}"
    if buttons := [f"[{control.label}]" for control in controls if isinstance(control, Button)]:
        yield f"Buttons: {' '.join(buttons)}"


def _embed(embed: Embed) -> Iterator[str]:
    yield f"== {embed.title} ==" if embed.title else ""
    yield embed.description
    for name, value in embed.fields:
        yield f"{name}: {value}"
    for picture in filter(None, (embed.thumbnail, embed.image)):
        yield f"Picture: {picture.file or picture.link}"
    yield embed.footer


def _options(options: tuple[Option, ...]) -> str:
    return " | ".join(f"{option.label} (chosen)" if option.chosen else option.label for option in options)


def of_form(form: Form) -> str:
    lines = [f"Form: {form.title}"]
    for number, field in enumerate(form.fields, 1):
        empty = "(fill it with a file's path)" if field.kind == "file" else "(empty)"
        lines.append(f"  {number}. {field.label}")
        lines.append(indent(_options(field.options) or field.text or empty, "     "))
    lines.append("  “add 1 TEXT” adds a line to box 1, “fill 1 TEXT” replaces all of it, and “submit” sends.")
    return "\n".join(lines) + "\n"
