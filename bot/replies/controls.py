"""Buttons, menus and forms, as discord.py sends them."""

from collections.abc import Sequence

import discord

from bot.engine.components import Button, Form, Menu, Options, TextBox
from bot.replies.embeds import clip

_ROWS, _BUTTONS_IN_A_ROW = 5, 5


def view(menus: Sequence[Menu], buttons: Sequence[Button]) -> discord.ui.View:
    drawn = discord.ui.View(timeout=None)
    for menu in menus:
        drawn.add_item(_select(menu.action.id, menu.options))
    room = (_ROWS - len(menus)) * _BUTTONS_IN_A_ROW
    for button in buttons[:room]:
        drawn.add_item(
            discord.ui.Button(label=clip(button.label, 80), custom_id=button.action.id, style=_style(button))
        )
    # Components are routed by their id alone, so discord.py need keep nothing: it ignores a stopped view.
    drawn.stop()
    return drawn


def _style(button: Button) -> discord.ButtonStyle:
    if button.danger:
        return discord.ButtonStyle.danger
    return discord.ButtonStyle.primary if button.primary else discord.ButtonStyle.secondary


def _select(custom_id: str, menu: Options) -> discord.ui.Select[discord.ui.View]:
    options = [
        discord.SelectOption(
            label=clip(choice.label, 100), value=choice.value, default=choice.value in menu.chosen
        )
        for choice in menu.choices
    ]
    most = min(menu.most, len(options))
    return discord.ui.Select(
        custom_id=custom_id,
        placeholder=menu.label,
        options=options,
        min_values=menu.least,
        max_values=most,
        required=menu.least > 0,
    )


def _text_input(custom_id: str, box: TextBox) -> discord.ui.TextInput[discord.ui.Modal]:
    style = discord.TextStyle.paragraph if box.paragraph else discord.TextStyle.short
    return discord.ui.TextInput(
        custom_id=custom_id,
        style=style,
        default=box.text or None,
        max_length=box.longest,
        required=box.required,
    )


def modal(form: Form) -> discord.ui.Modal:
    dialog = discord.ui.Modal(title=clip(form.title, 45), custom_id=form.action.id)
    for name, part in form.parts.items():
        control = _text_input(name, part) if isinstance(part, TextBox) else _select(name, part)
        dialog.add_item(discord.ui.Label(text=clip(part.label, 45), component=control))
    dialog.stop()
    return dialog
