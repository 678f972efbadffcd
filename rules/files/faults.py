"""Saying where a game file is at fault: its line, the cause, and a line that would work."""

import re
from functools import cache
from typing import Any

from rules.basics import names
from rules.basics.errors import FileFault, Misspelt, Refusal
from rules.basics.models import load_toml
from rules.core import formula_places, paths
from rules.core.paths import Path
from rules.files import writing
from rules.files.toml_text import LineFault, TomlText
from rules.game.system import System

_A_VALUE = r"""(?:"(?:[^"\\]|\\.)*"|'[^']*'|[^\s,{}\[\]]+)"""
_A_FIGURE = re.compile(r"(?:target\.)?[A-Z]\w+")


def at_its_line(file: TomlText, system: System[Any, Any], fault: FileFault) -> Refusal:
    """Make the refusal of a file, for a fault at one place in it."""
    path = _as_written(file.sections, fault.path)
    number = file.line_of(path)
    line = file.lines[number - 1]

    is_in_short_form = isinstance(paths.get(file.sections, path[:-1]), str | int | float)
    is_written = is_in_short_form or paths.get(file.sections, path) is not None

    if isinstance(fault.cause, Misspelt) and is_written:
        corrected = _corrected(line, fault.cause)
        if corrected != line:
            return LineFault(number, line, str(fault), corrected)
    if slip := _slip_for_a_known_name(system, path):
        return LineFault(number, line, f"{fault} {slip}", _corrected(line, slip))
    if fault.is_unwanted:
        return LineFault(number, line, str(fault), _without_key(line, str(path[-1])))
    if path[:1] == ("gear",) and is_written:  # Its cause has an example for this game.
        return LineFault(number, line, str(fault), "")

    would_work = _line_that_works(system, fault, line)
    if not is_written and "{" not in line:  # The line that is missing goes beside this one.
        would_work = f"{line}\n{would_work}" if len(path) > 1 else f"{would_work}\n{line}"
    return LineFault(number, line, str(fault), would_work)


def _without_key(line: str, key: str) -> str:
    """Give a line without a key that has no place there. A whole section has no line that would work."""
    if line.lstrip().startswith("[") or line.rstrip().endswith("["):
        return ""
    setting = rf"{re.escape(key)} *= *{_A_VALUE}"
    among_others = re.sub(rf", *{setting}|(?<={{) *{setting} *,?", "", line, count=1)
    return among_others if among_others != line else f"# {line}"


def _as_written(sections: Any, path: Path) -> Path:
    """Give a path with its keys as the file spells them."""
    written: list[str | int] = []
    for key in path:
        here = paths.get(sections, tuple(written))
        if isinstance(here, dict) and isinstance(key, str) and key not in here:
            spaced = {re.sub("[-_]", " ", each): each for each in here}
            written.append(spaced.get(names.exact(re.sub("[-_]", " ", key), spaced) or "", key))
        else:
            written.append(key)
    return tuple(written)


def _corrected(line: str, slip: Misspelt) -> str:
    typed = re.escape(slip.typed)
    return re.sub(rf"(?<!\w){typed}(?!\w)", lambda _: slip.meant, line)


def _slip_for_a_known_name(system: System[Any, Any], path: Path) -> Misspelt | None:
    """A misspelt name makes a new entry, which is then refused for all that it lacks."""
    known = system.file.get(str(path[0])) if len(path) > 1 else None
    if not isinstance(known, dict) or names.exact(str(path[1]), known):
        return None
    meant = names.near_miss(str(path[1]), known)
    return Misspelt(f"Did you mean {meant}?", str(path[1]), meant) if meant else None


@cache
def _example() -> dict[str, Any]:
    return load_toml(__package__, "example.toml")


def _line_that_works(system: System[Any, Any], fault: FileFault, line: str) -> str:
    """Give the line with the value that the fault suggests, or the system's own, or an example's."""
    path, value = fault.path, fault.instead
    while path and value is None:
        value = _like(system.file, path) or _from_the_example(path)
        if value is None:
            path = path[:-1]
    if not path:
        return writing.line("name", "Lantern")
    if isinstance(value, dict | list) or isinstance(path[-1], int):
        return writing.first_line(path, value)
    return _with_value(line, path[-1], value)


def _with_value(line: str, key: str, value: object) -> str:
    """Set a key on a line that may hold several. One that belongs on a line of its own is given alone."""
    setting = writing.line(key, value)
    written = re.compile(rf"(?<![\w.]){re.escape(key)} *= *{_A_VALUE}", re.IGNORECASE)
    if "{" not in line:
        name, equals, _ = line.partition("=")
        is_the_short_form = equals and key in {"start", "maximum", "sheet"} and not written.search(line)
        return f"{name}={setting.partition('=')[2]}" if is_the_short_form else setting
    if written.search(line):
        return written.sub(lambda _: setting, line, count=1)
    before, bracket, after = line.rpartition("}")
    comma = "" if before.rstrip().endswith("{") else ","
    return f"{before.rstrip()}{comma} {setting} {bracket}{after}"


def _from_the_example(path: Path) -> Any:
    """Give the example's value for a place. Its formulas get numbers in place of its own game's figures."""
    value = _like(_example(), path)
    if isinstance(value, str) and any(text == value for _, text in formula_places.in_file(_example())):
        return _A_FIGURE.sub("2", value)
    return value


def _like(sections: Any, path: Path) -> Any:
    """Give what is at a path. For a name or a place in a list that isn't there, another entry stands in."""
    if not path:
        return sections
    key, rest = path[0], path[1:]
    if isinstance(sections, list):
        candidates = sections
    elif not isinstance(sections, dict):
        return None
    elif key in sections:
        candidates = [sections[key]]
    else:
        candidates = [value for name, value in sections.items() if name[:1].isupper()]  # Names have capitals.
    for candidate in candidates:
        found = _like(candidate, rest)
        if found is not None:
            return found
    return None
