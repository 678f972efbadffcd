"""Presses and choices, which reach the bot even if their message has been redrawn since it was read."""

from collections.abc import Sequence
from typing import Any

import discord
from simcord import InteractionResult, MemberActor, actors

from bot.sandbox.errors import NotSent


async def press(person: MemberActor, message: discord.Message, button: str) -> InteractionResult:
    """Press a button that the message has, or once had."""
    if _control(message, button) is None:
        data = {"custom_id": button, "component_type": discord.ComponentType.button.value}
        return await _deliver_late(person, message, data)
    return await person.click(message, custom_id=button)


async def choose(
    person: MemberActor, message: discord.Message, menu: str, values: Sequence[str]
) -> InteractionResult:
    """Choose from a menu that the message has, or once had."""
    drawn = _control(message, menu)
    if isinstance(drawn, discord.SelectMenu) and _offers(drawn, values):
        _check_count(drawn, len(values))
        return await person.select(message, values, custom_id=menu)
    data = {"custom_id": menu, "component_type": discord.ComponentType.select.value, "values": list(values)}
    return await _deliver_late(person, message, data)


def _control(message: discord.Message, custom_id: str) -> discord.Component | None:
    """Find a control that the message has now, and that can be used."""
    for row in message.components:
        if isinstance(row, discord.ActionRow):
            for control in row.children:
                if control.custom_id == custom_id and not getattr(control, "disabled", False):
                    return control
    return None


def _offers(menu: discord.SelectMenu, values: Sequence[str]) -> bool:
    offered = {option.value for option in menu.options}
    return offered.issuperset(values)


def _check_count(menu: discord.SelectMenu, count: int) -> None:
    if count < menu.min_values:
        raise NotSent(f"Choose at least {menu.min_values} from that menu.")
    if count > menu.max_values:
        raise NotSent(f"Choose at most {menu.max_values} from that menu.")


async def _deliver_late(
    person: MemberActor, message: discord.Message, data: dict[str, Any]
) -> InteractionResult:
    """Send what simcord would refuse. This reaches into simcord, which is pinned to one version."""
    person._env._begin_operation("late press")
    try:
        stored = actors._visible_message(person, message)
        return await actors._component_interaction(person, stored, data)
    finally:
        person._env._end_operation()
