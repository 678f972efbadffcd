"""The table's counters, gear and conditions, of which a private scene may have its own besides."""

from collections.abc import Iterable, Mapping
from typing import TypeVar

from bot.engine.records import Props
from rules.core import packs
from rules.core.model import Homebrew

T = TypeVar("T")


def _by_name(gear: Iterable[Homebrew]) -> dict[str, Homebrew]:
    return {homebrew.name: homebrew for homebrew in gear}


def joined(first: Props, second: Props) -> Props:
    """Give the two as one. Where both have a name, the second's is meant."""
    gear = _by_name(first.gear) | _by_name(second.gear)
    return first.but(
        counters=first.counters | second.counters,
        gear=tuple(gear.values()),
        effects=first.effects | second.effects,
    )


def parted(changed: Props, shared: Props, own: Props, currency: str) -> tuple[Props, Props]:
    """Give the table's props and a scene's own, after a change in that scene to the two together."""
    # A new purse is the table's, or what is paid into it in the open would go into the secret.
    purses = {
        name: counter
        for name, counter in changed.counters.items()
        if packs.is_money(name, currency) and name not in own.counters
    }
    shared_counters, own_counters = _parted(changed.counters, shared.counters | purses, own.counters)
    shared_gear, own_gear = _parted(_by_name(changed.gear), _by_name(shared.gear), _by_name(own.gear))
    shared_effects, own_effects = _parted(changed.effects, shared.effects, own.effects)
    return (
        Props(counters=shared_counters, gear=tuple(shared_gear.values()), effects=shared_effects),
        Props(counters=own_counters, gear=tuple(own_gear.values()), effects=own_effects),
    )


def _parted(
    changed: Mapping[str, T], shared: Mapping[str, T], own: Mapping[str, T]
) -> tuple[dict[str, T], dict[str, T]]:
    """Each name stays where it was, and a new one is the scene's."""
    now_shared = {}
    for name, value in shared.items():
        if name in own:
            now_shared[name] = value
        elif name in changed:
            now_shared[name] = changed[name]
    now_own = {name: value for name, value in changed.items() if name in own or name not in shared}
    return now_shared, now_own
