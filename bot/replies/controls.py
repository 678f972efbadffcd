"""Buttons, menus and forms, as discord.py sends them."""

import re
from collections.abc import Sequence
from typing import Any

import discord

from bot.engine.components import MOST_CHOICES, Button, FileBox, Form, Menu, Options, PickMore, TextBox
from bot.replies.embeds import clip
from rules.basics.choices import Choice

_ROWS, _BUTTONS_IN_A_ROW = 5, 5
MORE = "More"
_LETTERS_ACROSS_A_PHONE, _BESIDE_A_LABEL = 44, 5
_OPENING = "@@"


def view(menus: Sequence[Menu], buttons: Sequence[Button]) -> discord.ui.View:
    """Draw the menus, a row each, and then as many of the buttons as there is room for.

    A turn has one row of buttons instead, and under it the menus that its other buttons stand for.
    """
    below: list[Menu] = []
    if not menus:
        below = [button.menu for button in buttons if button.menu]
        buttons = [button for button in buttons if not button.menu]
        if any(button.is_rare for button in buttons):
            buttons, more = _one_row(buttons)
            below.append(more)
    drawn = discord.ui.View(timeout=None)
    for menu in menus:
        drawn.add_item(_select(menu.action.id, menu.options))
    room = (_ROWS - len(menus) - len(below)) * _BUTTONS_IN_A_ROW
    for button in buttons[:room]:
        label = clip(button.label, 80)
        drawn.add_item(discord.ui.Button(label=label, custom_id=button.action.id, style=_style(button)))
    for menu in below:
        drawn.add_item(_select(menu.action.id, menu.options))
    # Components are routed by their id alone, so discord.py need keep nothing: it ignores a stopped view.
    drawn.stop()
    return drawn


def _one_row(buttons: Sequence[Button]) -> tuple[list[Button], Menu]:
    """Give the usual buttons that fit across a phone, and a menu of all the others."""
    row: list[Button] = []
    width = 0
    for button in buttons:
        its_width = len(button.label) + _BESIDE_A_LABEL
        if not button.is_rare and len(row) < _BUTTONS_IN_A_ROW and width + its_width <= _LETTERS_ACROSS_A_PHONE:
            row.append(button)
            width += its_width
    others = sorted((button for button in buttons if button not in row), key=lambda button: button.is_rare)
    choices = [Choice(button.action.id, button.label) for button in others[:MOST_CHOICES]]
    label = clip(f"{MORE}: {', '.join(choice.label for choice in choices)}", _LETTERS_ACROSS_A_PHONE)
    return row, Menu(Options(label, tuple(choices)), PickMore())


def _style(button: Button) -> discord.ButtonStyle:
    if button.danger:
        return discord.ButtonStyle.danger
    if button.primary:
        return discord.ButtonStyle.primary
    return discord.ButtonStyle.secondary


def _select(custom_id: str, menu: Options) -> discord.ui.Select[discord.ui.View]:
    options = []
    for choice in menu.choices:
        is_chosen = choice.value in menu.chosen
        options.append(
            discord.SelectOption(label=clip(choice.label, 100), value=choice.value, default=is_chosen)
        )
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


def _part(name: str, part: TextBox | Options | FileBox) -> discord.ui.Item[Any]:
    if isinstance(part, FileBox):
        return discord.ui.FileUpload(custom_id=name)
    if isinstance(part, TextBox):
        return _text_input(name, part)
    return _select(name, part)


def modal(form: Form, opened_by: int) -> discord.ui.Modal:
    """Draw a form, under an id that ends with that of the interaction which opened it.

    A phone shows the values of the first form that it saw under an id, so each opening has its own.
    """
    custom_id = f"{form.action.id}{_OPENING}{opened_by:x}"
    dialog = discord.ui.Modal(title=clip(form.title, 45), custom_id=custom_id)
    for name, part in form.parts.items():
        dialog.add_item(discord.ui.Label(text=clip(part.label, 45), component=_part(name, part)))
    dialog.stop()
    return dialog


def action_of_form(custom_id: str) -> str:
    """Give the id of a form's action, without the ending that `modal` added."""
    return re.sub(f"{_OPENING}[0-9a-f]+$", "", custom_id)
