"""Saying how one game's rules differ from another's, and what that does to a character."""

from collections.abc import Iterator, Mapping
from typing import Any

from rules.basics import names
from rules.core import paths
from rules.core.game_file import overlaid
from rules.core.model import Character
from rules.core.steps import Line, Mark
from rules.files import pages, renaming, renaming_entries
from rules.game.game import Game
from rules.play.new_names import NewNames
from rules.sheets import syntax
from rules.sheets.renaming import Renames

_LONGEST = 250
_ONE_ENTRY = ("test", "attack", "first_aid", "turns")
_FOR_GMS = ("npcs",)
_KEPT_ON_SHEETS = ("powers", "items", "traits")


def _sections(game: Game) -> dict[str, Any]:
    whole = overlaid(game.system.file, game.rules.changes)
    return {key: whole[key] for key in game.rules.changeable if whole.get(key)}


def _brief(value: Any) -> str:
    text = paths.in_words(value)
    return text if len(text) <= _LONGEST else text[: _LONGEST - 1] + "…"


def in_rules(
    old: Game, new: Game, renames: Mapping[str, str], new_names: NewNames, *, for_players: bool = False
) -> list[Line]:
    """List what differs, a line for each section. A new name is told once, and not wherever it is used."""
    lines = []
    is_its_first_file = new.rules.changes and not old.rules.changes
    has_nothing_in_common = old.system is not new.system or is_its_first_file
    if has_nothing_in_common and new.rules.is_all_its_own:
        return _outline(old, new)
    if old.system is not new.system:
        lines.append(Line("Game", f"{old.title} → {new.title}"))
        old = new.system()
    pairs = list(renames.items())
    for renamed in new_names.by_kind.values():
        pairs += renamed.items()
    if pairs:
        lines.append(Line("Renamed", " · ".join(f"{was} → {now}" for was, now in pairs), mark=Mark.FOR_ALL))

    as_written, now = _sections(old), _sections(new)
    if renames:  # Renaming rewords what it touches, and a file that was edited by hand keeps its own words.
        as_written = renaming.in_standard_words(as_written, renames.values())
        now = renaming.in_standard_words(now, renames.values())
    was = renaming_entries.in_file(old, _renamed(as_written, Renames(renames)), new_names)
    for key in dict.fromkeys([*now, *was]):
        if key == "renamed" or (for_players and key in _FOR_GMS):
            continue
        if now.get(key) not in (was.get(key), as_written.get(key)):
            told = list(_in_section(key, was.get(key), now.get(key)))
        else:
            told = _in_the_order(key, was.get(key), now.get(key))
        if told:
            heading = pages.TITLES.get(key, key.replace("_", " ").capitalize())
            lines.append(Line(heading, names.listing(told, most=6) if len(told) > 6 else " · ".join(told)))
    return lines


def _outline(old: Game, new: Game) -> list[Line]:
    """Say what a game has, where listing how it differs would list it all."""
    sections = _sections(new)
    lines = [Line("Game", f"{old.title} → {new.title}")] if old.title != new.title else []
    if new.rules.credit:
        lines.append(Line("", new.rules.credit, mark=Mark.QUOTED))
    for key in ("statistics", "skills", "meters", "tables"):
        if key in sections:
            lines.append(Line(key.capitalize(), names.listing(sections[key], most=12), mark=Mark.QUOTED))
    if "test" in sections:
        lines.append(Line("The roll", sections["test"]["roll"], mark=Mark.QUOTED))
    return lines


def _renamed(sections: dict[str, Any], renames: Renames) -> dict[str, Any]:
    sections = renaming.with_figures_renamed(sections, renames)
    for key in renaming.OF_FIGURES:
        if key in sections:
            sections = sections | {key: renames.in_keys(sections[key])}
    return sections


def _in_the_order(key: str, was: Any, now: Any) -> list[str]:
    """Say so if a section has the same entries in another order, since the first is often the usual one."""
    if key in _ONE_ENTRY or not isinstance(now, Mapping):
        return []
    return ["in another order"] if was == now and list(was) != list(now) else []


def _in_section(key: str, was: Any, now: Any) -> Iterator[str]:
    if now is None:
        yield "none any more"
    elif not isinstance(now, Mapping):
        yield _brief(now)
    elif key in _ONE_ENTRY:
        yield from _in_entry(was or {}, now)
    else:
        was = was or {}
        if new := [name for name in now if name not in was]:
            yield f"new: {names.listing(new, most=8)}"
        if gone := [name for name in was if name not in now]:
            kept = ", though whoever has one keeps it" if key in _KEPT_ON_SHEETS else ""
            yield f"gone: {names.listing(gone, most=8)}{kept}"
        for name in now:
            if name not in was or was[name] == now[name]:
                continue
            if key == "starters":
                yield f"{name}: {_in_sheet(was[name], now[name])}"
            else:
                yield f"{name}: {', '.join(_in_entry(was[name], now[name]))}"


def _in_sheet(was: str, now: str) -> str:
    """Tell only the entries of a ready sheet that differ."""
    return _gone_and_fresh(syntax.pieces(was), syntax.pieces(now)) or "the same entries, written otherwise"


def _gone_and_fresh(before: list[str], after: list[str]) -> str:
    gone = names.listing([entry for entry in before if entry not in after], most=4)
    fresh = names.listing([entry for entry in after if entry not in before], most=4)
    if gone and fresh:
        return f"{gone} → {fresh}"
    if fresh:
        return f"gains {fresh}"
    return f"loses {gone}" if gone else ""


def _in_entry(was: Any, now: Any) -> Iterator[str]:
    if not (isinstance(was, Mapping) and isinstance(now, Mapping)):
        yield f"{_brief(was)} → {_brief(now)}"
        return
    for key in dict.fromkeys([*now, *was]):
        before, after = was.get(key), now.get(key)
        if before == after:
            continue
        if after is None:
            yield f"no {key}"
        elif key == "sheet":
            yield _in_sheet(before or "", after)
        elif isinstance(after, list):
            yield f"{key} {_in_list(before or [], after)}"
        elif isinstance(before, Mapping) and isinstance(after, Mapping):
            yield f"{key} {', '.join(_in_entry(before, after))}"
        elif before is None or isinstance(after, Mapping):
            yield f"{key} {_brief(after)}"
        else:
            yield f"{key} {_brief(before)} → {_brief(after)}"


def _in_list(was: list[Any], now: list[Any]) -> str:
    """Tell of a list of levels, outcomes or rows by their names."""
    before, after = _by_name(was), _by_name(now)
    parts = []
    for name, item in after.items():
        if name not in before:
            parts.append(f"{name} is new")
        elif item != before[name]:
            parts.append(f"{name} has {', '.join(_in_entry(before[name], item))}")
    parts += [f"{name} is gone" for name in before if name not in after]
    return f"({names.listing(parts, most=5) or 'in another order'})"


def _by_name(items: list[Any]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for place, item in enumerate(items, 1):
        name = _called(item)
        found[f"{name} (number {place})" if name in found else name] = item
    return found


def _called(item: Any) -> str:
    if isinstance(item, Mapping):
        return str(item.get("name") or item.get("text") or _brief(item))
    return str(item)


def in_house_rules(old: Game, new: Game) -> list[Line]:
    """List each house rule that the new game has otherwise."""
    told = []
    for name in type(new.house).model_fields:
        if hasattr(old.house, name) and old.house.shown(name) != new.house.shown(name):
            told.append(f"{name} {old.house.shown(name)} → {new.house.shown(name)}")
        elif not hasattr(old.house, name) and name in new.house.changed():
            told.append(f"{name} {new.house.shown(name)}")
    return [Line("House rules", " · ".join(told))] if told else []


def in_character(old: Game, was: Character, new: Game, now: Character, renames: Mapping[str, str]) -> list[str]:
    """List what a character's sheet will show otherwise, and then their state if that changes."""
    renamed = Renames(renames)
    # A figure is renamed only as a whole, since its name may be a word of another's.
    before = [renamed.in_sheet(figure) for figure in _shown(old, was)]
    after = _shown(new, now)
    told = []
    if old.system is new.system and (figures := _gone_and_fresh(before, after)):
        told.append(figures)
    signs = new.summary(now)
    old_signs = [sign if sign in signs else renamed.in_words(sign) for sign in old.summary(was)]
    state_before, state_after = ", ".join(old_signs), ", ".join(signs)
    if state_before != state_after and (was.state.spent or old.harm.severity(was)):
        told.append(f"{state_before} → {state_after}")
    return told


def _shown(game: Game, character: Character) -> list[str]:
    """List the figures on a sheet. A heading is kept only where the figure has no name of its own."""
    own_names = [*game.sheets.known_names(character), *character.sheet.skills]
    figures = []
    for line in game.sheets.own_lines(character):
        pieces = line.text.split(" · ")
        name, _, _ = line.text.rpartition(" ")
        is_a_list = len(pieces) > 1 or name in own_names
        figures += pieces if is_a_list else [line.sentence]
    figures += [line.sentence for line in game.sheets.attack_lines(character).values()]
    for spare in game.equipment.usable_spares(character):
        if entry := game.equipment.entry_for(spare):
            figures.append(f"Spare {' '.join(entry)}")
        elif listed := game.equipment.figures_of_listed(spare.name):
            figures.append(f"Spare {spare.name} {listed}")
    return figures
