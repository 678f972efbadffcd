"""Reading a game file, and refusing it with the line that is at fault."""

import pathlib
import re
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from pydantic import ValidationError

from rules.basics import names
from rules.basics.errors import FileFault, Misspelt, Refusal
from rules.basics.models import load_toml
from rules.core import paths, spelling
from rules.core.game_file import Sections, at, fault_of
from rules.core.model import MOST_GEAR, Homebrew
from rules.core.paths import Path
from rules.files import toml_text, writing
from rules.files.toml_text import TomlText
from rules.files.writing import FORMAT, VERSION
from rules.game.game import Game
from rules.game.system import System
from rules.plain import Plain
from rules.play import definitions
from rules.systems import SYSTEMS

_NOT_RULES = ("format", "version", "based_on", "house", "gear")


@dataclass(frozen=True)
class GameFile:
    """It is all that a game file says, checked."""

    system: System[Any, Any]
    changes: dict[str, Any] = field(default_factory=dict)
    house: dict[str, Any] = field(default_factory=dict)
    gear: tuple[Homebrew, ...] = ()

    def game(self) -> Game:
        """Give the game that it describes."""
        house = self.system.house_type.model_validate(self.house)
        return self.system(house, self.gear, changes=self.changes)


def load_game(file: str | pathlib.Path) -> Game:
    """Give the game in some text or in the file at a `Path`, or refuse it with the line that is at fault."""
    text = file if isinstance(file, str) else file.read_text(encoding="utf-8")
    return read(text).game()


def read(text: str) -> GameFile:
    """Check a file's text, or refuse it with the line that is at fault."""
    file = TomlText(text)
    system: System[Any, Any] = Plain
    try:
        sections = _with_heading_spelt(file.sections)
        system = _system_of(sections)
        return _read_sections(system, sections)
    except FileFault as fault:
        raise _at_its_line(file, system, fault) from None


def _with_heading_spelt(sections: Sections) -> dict[str, Any]:
    spelt = {}
    for written, value in sections.items():
        key = written.replace(" ", "_").replace("-", "_")
        if meant := names.near_miss(key, _NOT_RULES):
            key = spelling.key_among(written, [meant], ())
            spelt[key] = value
        else:
            spelt[written] = value
    return spelt


def _system_of(sections: Sections) -> System[Any, Any]:
    if sections.get("format") != FORMAT:
        raise FileFault("A game file starts by saying what it is.", "format", instead=FORMAT)
    version = sections.get("version", VERSION)
    if type(version) is int and version > VERSION:
        raise FileFault(
            "It is from a newer Woundkeeper. Ask this bot's host to upgrade.", "version", instead=VERSION
        )
    if version != VERSION:
        raise FileFault("It isn't a version of the format.", "version", instead=VERSION)

    based_on = str(sections.get("based_on", Plain.key))
    for system in SYSTEMS.values():
        if names.exact(based_on, [system.key, system.title]):
            return system
    with at("based_on"):
        return SYSTEMS[names.whole(based_on, SYSTEMS, "system")]


def _read_sections(system: System[Any, Any], sections: Sections) -> GameFile:
    written = {key: value for key, value in sections.items() if key not in _NOT_RULES}
    changes = definitions.checked_changes(system, written)
    house = _house(system, sections.get("house", {}))
    gear = _gear(system(changes=changes), sections.get("gear", {}))
    return GameFile(system, changes, house, gear)


def _house(system: System[Any, Any], written: object) -> dict[str, Any]:
    spelt = spelling.spelt(written, system.house_type, path=("house",))
    with at("house"):
        try:
            house = system.house_type.model_validate(spelt)
        except ValidationError as error:
            raise fault_of(error.errors()[0]) from None
    return {name: getattr(house, name) for name in spelt}


def _gear(game: Game, written: object) -> tuple[Homebrew, ...]:
    if not isinstance(written, dict) or len(written) > MOST_GEAR:
        raise FileFault(f"It is a section of at most {MOST_GEAR} pieces.", "gear")
    found: dict[str, Homebrew] = {}
    for name, piece in written.items():
        with at("gear", name):
            try:
                spelt = spelling.spelt(piece, Homebrew)
                typed = Homebrew.model_validate({"name": name, **spelt} if isinstance(spelt, dict) else spelt)
            except ValidationError as error:
                raise fault_of(error.errors()[0]) from None
            gear, _ = definitions.homebrew(game, typed.kind, typed.name, typed.stats)
            found[names.fold(gear.name)] = gear
    return tuple(found.values())


# Saying where


def _at_its_line(file: TomlText, system: System[Any, Any], fault: FileFault) -> Refusal:
    path = _as_written(file.sections, fault.path)
    number = file.line_of(path)
    line = file.lines[number - 1]
    is_written = paths.get(file.sections, path) is not None

    if is_written and isinstance(fault.cause, Misspelt) and fault.cause.typed in line:
        return toml_text.at_line(number, line, str(fault), _corrected(line, fault.cause))
    if slip := _slip_for_a_known_name(system, path):
        return toml_text.at_line(number, line, f"{fault} {slip}", _corrected(line, slip))
    return toml_text.at_line(number, line, str(fault), _line_that_works(system, fault))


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


def _line_that_works(system: System[Any, Any], fault: FileFault) -> str:
    """Give the line for a place: with the value that the fault suggests, or the system's own, or an example."""
    keys = [key for key in fault.path if isinstance(key, str)]
    if fault.instead is not None:
        return writing.line(keys[-1], fault.instead)
    path = fault.path
    while path:
        for source in (system.file, _example()):
            found = _like(source, path)
            if found is not None and found != "":
                return writing.first_line(path, found)
        path = path[:-1]
    return writing.line("name", "Lantern")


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
