"""Writing a table's rules as a game file that a GM can read."""

from collections.abc import Mapping
from typing import Any

from rules.core.paths import Path
from rules.game.game import Game
from rules.plain import Plain

FORMAT = "woundkeeper-game"
VERSION = 1

_LONGEST_IN_A_LINE = 100
_FIRST = ("name", "credit", "example", "house", "statistics", "skills", "derived", "meters", "test", "attack")
_TO_COPY = ("wounds", "statistics", "meters", "derived")
_HOW_TO_CHANGE = (
    "Only the differences are written. These are the usual rules: to change one, copy it above without its #."
)


def text_of(game: Game) -> str:
    """Write all that a table has of its own: its changes, its house rules and its gear."""
    system = game.system
    heading: dict[str, Any] = {"format": FORMAT, "version": VERSION}
    if system is not Plain:
        heading["based_on"] = system.key

    sections = dict(game.rules.changes)
    if house := game.house.changed():
        sections["house"] = house
    if game.rules.gear:
        sections["gear"] = {
            gear.name: gear.model_dump(exclude={"name"}, exclude_none=True) for gear in game.rules.gear
        }
    in_order = {key: sections[key] for key in _FIRST if key in sections} | sections
    lines = _section((), heading | in_order)

    usual = {key: system.file[key] for key in _TO_COPY if key in system.file}
    if usual:
        lines += ["", f"# {_HOW_TO_CHANGE}"]
        lines += [f"# {each}" if each else "" for each in _section((), usual)]
    return "\n".join(lines) + "\n"


def line(key: str, value: Any) -> str:
    """Write one key and its value."""
    return f"{_key(key)} = {_value(value)}"


def first_line(path: Path, value: Any) -> str:
    """Write the line with which something at this place in a file would start."""
    key = path[-1]
    if isinstance(key, int):
        return f"{_value(value)},"
    if isinstance(value, Mapping) and len(path) == 1:
        return line(*next(iter(value.items())))
    if isinstance(value, list):
        value = value[:2]
    return line(key, value)


def _key(key: str) -> str:
    import tomlkit  # noqa: PLC0415 (many hosts never need it)

    return tomlkit.key(key).as_string()


def _value(value: Any) -> str:
    import tomlkit  # noqa: PLC0415

    if isinstance(value, Mapping):
        inside = ", ".join(line(key, part) for key, part in value.items())
        return f"{{ {inside} }}" if inside else "{}"
    if isinstance(value, list):
        return f"[{', '.join(map(_value, value))}]"
    return str(tomlkit.item(value).as_string())


def _needs_a_section(path: tuple[str, ...], value: Any) -> bool:
    if not isinstance(value, Mapping):
        return False
    has_parts = any(isinstance(part, list | Mapping) for part in value.values())
    return len(path) == 1 or has_parts or len(line(path[-1], value)) > _LONGEST_IN_A_LINE


def _section(path: tuple[str, ...], section: Mapping[str, Any]) -> list[str]:
    """Write a section's keys, and then the sections inside it."""
    inner = [key for key, value in section.items() if _needs_a_section((*path, key), value)]
    # Sections come after keys, and the order of names matters, so the names are all one or the other.
    if inner and all(isinstance(value, Mapping) for value in section.values()) and len(path) == 1:
        inner = list(section)

    lines = []
    if path and (len(inner) < len(section) or not section):
        lines += ["", f"[{'.'.join(map(_key, path))}]"]
    for key, value in section.items():
        if isinstance(value, list):
            lines += [f"{_key(key)} = [", *(f"  {_value(item)}," for item in value), "]"]
        elif key not in inner:
            lines.append(line(key, value))
    for key in inner:
        lines += _section((*path, key), section[key])
    return lines
