"""Calling some of a game's figures by other names, wherever they are written."""

import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from typing import TypeVar

from rules.basics import names
from rules.core.model import Change, Homebrew
from rules.sheets import ability_text, effect_text, move_text, syntax
from rules.sheets.syntax import SheetEntry

T = TypeVar("T")


def since(earlier: Mapping[str, str], present: Mapping[str, str], figures: Collection[str]) -> dict[str, str]:
    """Give what names have become since a game's list of old names was `earlier`, even by an undo."""
    found = dict(present)
    for old, new in earlier.items():
        is_lost = not names.exact(new, [*figures, *found])
        now = names.exact(old, figures) or present.get(old)
        if is_lost and now:
            found[new] = now
    return found


class Renames:
    """It makes all its changes at once, so two names can be swapped. Text with none of them stays as it is."""

    def __init__(self, new_names: Mapping[str, str]) -> None:
        self.new_names = dict(new_names)

    def of(self, name: str) -> str:
        """Give what a name is now."""
        return self.new_names.get(names.exact(name, self.new_names) or "", name)

    def of_any(self, name: str | None) -> str | None:
        """Give what a name is now, if there is one."""
        return name and self.of(name)

    def in_keys(self, figures: Mapping[str, T]) -> dict[str, T]:
        """Give the same values under the new names. One that had such a name already is kept as the old one."""
        taken = [self.of(name) for name in figures if self.of(name) != name]
        found = {}
        for name, value in figures.items():
            is_in_the_way = self.of(name) == name and names.exact(name, taken)
            found[f"Old {name}"[: names.LONGEST_NAME] if is_in_the_way else self.of(name)] = value
        return found

    def in_changes(self, changes: Iterable[Change]) -> tuple[Change, ...]:
        """Give an effect's changes with the new names."""
        return tuple(change.but(subject=self.of_any(change.subject)) for change in changes)

    def in_effect(self, text: str) -> str:
        """Give an effect's text with the new names."""
        changes = effect_text.read(text)
        renamed = self.in_changes(changes)
        return text if renamed == changes else effect_text.write(renamed)

    def in_gear(self, gear: Homebrew) -> Homebrew:
        """Give a power, an item, a trait or a manoeuvre with the new names in its stats."""
        if self.new_names and gear.kind == move_text.KIND:
            move = move_text.of(gear)
            new_move = replace(move, effect=self.in_changes(move.effect), gain=self.in_changes(move.gain))
            return gear if new_move == move else gear.but(stats=str(new_move))
        if not self.new_names or gear.kind not in ability_text.KINDS:
            return gear
        ability = ability_text.of(gear)
        renamed = replace(
            ability,
            stat=self.of_any(ability.stat),
            skill=self.of_any(ability.skill),
            resist=self.of_any(ability.resist),
            type=self.of_any(ability.type),
            healed=self.of_any(ability.healed),
            changes=self.in_changes(ability.changes),
        )
        return gear if renamed == ability else gear.but(stats=str(renamed))

    def in_sheet(self, text: str) -> str:
        """Give sheet text with the new names on its figures and in its attacks' clauses."""
        written = syntax.pieces(text.replace("\n", ","))
        renamed = [self._in_entry(entry) for entry in written]
        return text if renamed == written else ", ".join(renamed)

    def _in_entry(self, entry: str) -> str:
        if names.exact(entry, self.new_names):
            return self.of(entry)
        name, _, figure = (SheetEntry(entry).after("skills?") or entry).rpartition(" ")
        if names.exact(name, self.new_names):
            return f"{self.of(name)} {figure}"
        if SheetEntry(entry).after("notes?", "items?") is not None:
            return entry
        next_clause = r" (?:skill|type|cost|bonus|ranged|thrown|natural|carried|on wound)\b"
        clause = rf"(?i)(?P<word> (?:skill|type) )(?P<name>.+?)(?={next_clause}|$)"
        entry = re.sub(clause, lambda found: found["word"] + self.of(found["name"]), entry)
        return re.sub(r"(?i)(?<= on wound ).+", lambda found: self.in_words(found[0]), entry)

    def in_words(self, text: str) -> str:
        """Give any text with each old name replaced as a word. It would spoil a user's own prose."""
        if not self.new_names:
            return text
        longest_first = sorted(self.new_names, key=len, reverse=True)
        any_name = rf"(?<!\w)(?:{'|'.join(map(re.escape, longest_first))})(?!\w)"
        return re.sub(any_name, lambda found: self.new_names[found[0]], text)
