"""Finding the formulas in a game file's sections, before those have been read."""

from collections.abc import Iterator, Mapping
from typing import Any

from rules.core.paths import Path

_ANY = "*"
_OF_AN_OUTCOME = ("when", "damage", "backlash")
_PLACES: list[tuple[str, ...]] = [
    ("derived", _ANY),
    ("meters", _ANY, "maximum"),
    ("meters", _ANY, "returns", "amount"),
    ("meters", _ANY, "levels", _ANY, "at"),
    *[(section, key) for section in ("test", "attack") for key in ("roll", "goal")],
    *[(section, "beside", _ANY) for section in ("test", "attack")],
    *[(section, "outcomes", _ANY, key) for section in ("test", "attack") for key in _OF_AN_OUTCOME],
    *[(section, "after", _ANY, "when") for section in ("test", "attack")],
    ("attack", "damage"),
    ("first_aid", "heals"),
    ("turns", "initiative"),
    ("turns", "speed"),
    ("tables", _ANY, "roll"),
]


def in_file(sections: Mapping[str, Any]) -> Iterator[tuple[Path, str]]:
    """Give each formula with its place."""
    for pattern in _PLACES:
        yield from matching(sections, pattern)


def matching(part: Any, pattern: tuple[str, ...]) -> Iterator[tuple[Path, str]]:
    """Give each text at a place that fits the pattern, in which * is any name or any place in a list."""
    return ((path, value) for path, value in anything_matching(part, pattern) if isinstance(value, str))


def anything_matching(part: Any, pattern: tuple[str, ...], path: Path = ()) -> Iterator[tuple[Path, Any]]:
    """Give whatever is at each place that fits the pattern."""
    if not pattern:
        yield path, part
        return
    entries: Mapping[Any, Any] = part if isinstance(part, Mapping) else {}
    if isinstance(part, list):
        entries = dict(enumerate(part))
    for key, inner in entries.items():
        if pattern[0] in {_ANY, key}:
            yield from anything_matching(inner, pattern[1:], (*path, key))
