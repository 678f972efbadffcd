"""Reading a game file."""

import pathlib
from dataclasses import dataclass, field
from typing import Any

from pydantic import ValidationError

from rules.basics import names
from rules.basics.errors import FileFault, Refusal
from rules.core import spelling
from rules.core.game_file import Sections, at, fault_of
from rules.core.model import MOST_GEAR, Homebrew
from rules.files import faults, toml_text
from rules.files.toml_text import LineFault, TomlText
from rules.files.writing import FORMAT, VERSION
from rules.game import refereeing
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
    try:
        return _read(text)
    except LineFault as fault:
        works = _is_mended_by(text, fault)
        raise LineFault(fault.number, fault.line, fault.cause, fault.suggestion, works=works) from None


def _is_mended_by(text: str, fault: LineFault) -> bool:
    """Try the line that a fault suggests. The file may have other faults, but none may be on that line."""
    lines = toml_text.lines_of(text)
    lines[fault.number - 1] = fault.suggestion
    try:
        _read("\n".join(lines))
    except LineFault as later:
        return not 0 <= later.number - fault.number <= fault.suggestion.count("\n")
    except Refusal:
        return False
    return True


def _read(text: str) -> GameFile:
    file = TomlText(text)
    system: System[Any, Any] = Plain
    try:
        sections = _with_heading_spelt(file.sections)
        system = _system_of(sections)
        return _read_sections(system, sections)
    except FileFault as fault:
        raise faults.at_its_line(file, system, fault) from None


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
    if not names.exact(str(sections.get("format")), [FORMAT]):
        raise FileFault("A game file starts by saying what it is.", "format", instead=FORMAT)
    version = sections.get("version", VERSION)
    if type(version) is int and version > VERSION:
        raise FileFault(
            "It is from a newer Woundkeeper. Ask this bot's host to upgrade.", "version", instead=VERSION
        )
    if str(version) != str(VERSION):
        raise FileFault("It isn't a version of the format.", "version", instead=VERSION)

    based_on = str(sections.get("based_on", Plain.key))
    for system in SYSTEMS.values():
        if names.exact(based_on, [system.key, system.title]):
            return system
    with at("based_on"):
        return SYSTEMS[names.whole(based_on, SYSTEMS, "system")]


def _read_sections(system: System[Any, Any], sections: Sections) -> GameFile:
    written = {key: value for key, value in sections.items() if key not in _NOT_RULES}
    if system is Plain:
        _refuse_another_systems_section(written)
    changes = definitions.checked_changes(system, written)
    game = system(changes=changes)
    for name in game.rules.conditions:
        with at("conditions", name):
            refereeing.require_not_built_in(game, name)
    house = _house(system, sections.get("house", {}))
    gear = _gear(game, sections.get("gear", {}))
    return GameFile(system, changes, house, gear)


def _refuse_another_systems_section(written: Sections) -> None:
    for key in written:
        for system in SYSTEMS.values():
            if names.exact(key, system.rules_type.changeable) and not names.exact(
                key, Plain.rules_type.changeable
            ):
                why = f"[{key}] is for {system.title}, so the file has to say that it is based on that."
                raise FileFault(why, "based_on", instead=system.key)


def _house(system: System[Any, Any], written: object) -> dict[str, Any]:
    spelt = spelling.spelt(written, system.house_type, path=("house",))
    with at("house"):
        try:
            house = system.house_type.model_validate(spelt)
        except ValidationError as error:
            fault = fault_of(error.errors()[0])
            usual = getattr(system.house_type(), str(fault.path[0])) if fault.path else None
            raise FileFault(fault.cause, *fault.path, instead=usual, is_unwanted=usual is None) from None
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
            found[names.fold(gear.name)] = gear.but(price=typed.price)
    return tuple(found.values())
