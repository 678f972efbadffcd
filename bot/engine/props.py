"""The table's counters, gear and conditions, of which a private scene may have its own besides."""

from collections.abc import Iterable, Mapping
from typing import TypeVar

from bot.engine.records import Props
from rules.core.model import Homebrew

T = TypeVar("T")


def _by_name(gear: Iterable[Homebrew]) -> dict[str, Homebrew]:
    return {piece.name: piece for piece in gear}


def joined(first: Props, second: Props) -> Props:
    """Where both have a name, the second's is meant."""
    return first.but(
        counters=first.counters | second.counters,
        gear=tuple((_by_name(first.gear) | _by_name(second.gear)).values()),
        effects=first.effects | second.effects,
    )


def parted(changed: Props, shared: Props, own: Props) -> tuple[Props, Props]:
    """The table's and a scene's own, after a change in that scene to the two together."""
    counters = _parted(changed.counters, shared.counters, own.counters)
    gear = _parted(_by_name(changed.gear), _by_name(shared.gear), _by_name(own.gear))
    effects = _parted(changed.effects, shared.effects, own.effects)
    return (
        Props(counters=counters[0], gear=tuple(gear[0].values()), effects=effects[0]),
        Props(counters=counters[1], gear=tuple(gear[1].values()), effects=effects[1]),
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
    return now_shared, {name: value for name, value in changed.items() if name in own or name not in shared}
