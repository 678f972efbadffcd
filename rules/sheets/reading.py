"""Applying a sheet's entries, and catching those that can be read in more ways than one."""

import re
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import TYPE_CHECKING, Generic

from rules.basics import names
from rules.basics.errors import Refusal, Remedy
from rules.core.game_file import R
from rules.core.model import XP, C
from rules.sheets import kit, syntax
from rules.sheets.syntax import SheetEntry

if TYPE_CHECKING:
    from rules.sheets.interface import Sheets

MOST_FAULTS = 10

# These keywords start the names of skills too, such as “Power Lifting 3”. In small letters they are keywords.
_COULD_BE_A_SKILL = re.compile(
    r"(?=[A-Z])(?i:power|occult(?! power| rank)|action|counter|weapons?|armou?r|attack) [^\d:=]+ \d\d?"
)
_WITH_A_PLUS = re.compile(r"(?P<name>.*?[^ :=])[ :=]*\+ ?(?P<figure>\d+)")


@dataclass(frozen=True)
class Fault:
    """A fault says why some of a sheet's text can't be used."""

    why: str
    entry: SheetEntry | None = None  # If one alone is at fault.
    at_odds: tuple[SheetEntry, ...] = ()  # Entries that are each sound, and disagree.

    def __str__(self) -> str:
        if self.entry is None:
            return self.why
        typed = self.entry.typed or self.entry.text
        return f"Can't read “{typed[:80]}”{self.entry.place}. {self.why}"


@dataclass
class Reading(Generic[C]):
    """A reading holds the character with every sound entry applied, and what there is to say of the text."""

    character: C
    notes: list[str] = field(default_factory=list)  # On entries that might have been meant otherwise.
    faults: list[Fault] = field(default_factory=list)


@dataclass(frozen=True)
class _Applied(Generic[C]):
    """This is one entry, and what it did."""

    entry: SheetEntry
    before: C  # Before the whole edit.
    earlier: C  # Just before this entry.
    after: C

    def added(self, field: str) -> set[str]:
        """Give the names in a field of the sheet that are new with this entry."""
        now = set(getattr(self.after.sheet, field))
        return now.difference(getattr(self.earlier.sheet, field), getattr(self.before.sheet, field))

    def added_traits(self, kind: str) -> set[str]:
        now = set(self.after.sheet.traits[kind])
        return now.difference(self.earlier.sheet.traits.get(kind, {}), self.before.sheet.traits.get(kind, {}))


def read(sheets: "Sheets[C, R]", character: C, entries: list[SheetEntry], before: C) -> Reading[C]:
    """Apply the entries in the game's order. Every one is tried, so that all the faults can be told at once."""
    reading = Reading(character)
    entries = [_under_its_heading(sheets, before, entry) for entry in entries]
    entries.sort(key=sheets.order)
    for _, of_equal_order in groupby(entries, key=sheets.order):
        applied = []
        for entry in of_equal_order:
            try:
                _apply(sheets, reading, entry, before)
            except Refusal as refusal:
                reading.faults.append(Fault(str(refusal), entry))
            else:
                applied.append(entry)
        reading.faults += _contradictions(sheets, reading.character, applied, before)
    return reading


def _under_its_heading(sheets: "Sheets[C, R]", before: C, entry: SheetEntry) -> SheetEntry:
    if entry.section and not sheets.knows(before, entry):
        return replace(entry, text=f"{entry.section} {entry.text}")
    return entry


def _apply(sheets: "Sheets[C, R]", reading: Reading[C], entry: SheetEntry, before: C) -> None:
    """Apply one entry to the reading, with a note if it may have been meant otherwise."""
    syntax.refuse_unclear_comma(entry)
    try:
        after = sheets.read_entry(reading.character, entry, before)
    except Refusal as refusal:
        starts_like_gear = entry.after("weapons?", "armou?rs?", "attacks?") is not None
        if starts_like_gear and _COULD_BE_A_SKILL.fullmatch(entry.text):
            keyword = entry.text.split()[0].lower()
            raise Refusal(f"It was read as {keyword}. {refusal} {_if_a_skill(entry)}") from None
        raise
    applied = _Applied(entry, before=before, earlier=reading.character, after=after)
    if "+" in entry.text:
        _refuse_unclear_plus(sheets, applied)
    if entry.remark:
        reading.notes.append(entry.remark)
    if note := _note_on(sheets, applied):
        reading.notes.append(note)
    reading.character = after


def _if_a_skill(entry: SheetEntry) -> str:
    return f"If it is a skill, write “skill {entry.text}”."


def _note_on(sheets: "Sheets[C, R]", applied: _Applied[C]) -> str | None:
    """Say how an entry was read, if what it added may have been meant as something else."""
    entry = applied.entry
    if _COULD_BE_A_SKILL.fullmatch(entry.text) and not entry.section:
        added = _unknown_trait(sheets, applied) or _unknown_counter(applied)
        if added:
            return f"“{entry.text}” was read as {added}. {_if_a_skill(entry)}"
    if note := _note_on_a_skill(sheets, applied):
        return note
    if applied.added("counters") - {XP} and kit.is_a_bare_counter(entry):
        return f"“{entry.text}” was read as a counter. {_if_a_skill(entry)}"
    return _note_on_an_item(sheets, applied)


def _note_on_a_skill(sheets: "Sheets[C, R]", applied: _Applied[C]) -> str | None:
    if applied.entry.after("skills?") is not None:
        return None
    read_as = f"“{applied.entry.text}” was read as"
    for name in applied.added("skills"):
        if advice := sheets.unlikely_skills.get(names.fold(name)):
            return f"{read_as} a skill. {advice}"
        if ":" in name:
            heading = name.partition(":")[0]
            return f"{read_as} a skill called {name}. If “{heading}:” is a heading, leave it out."
    return None


def _note_on_an_item(sheets: "Sheets[C, R]", applied: _Applied[C]) -> str | None:
    if not applied.entry.section:
        return None
    for name in applied.added("items"):
        if alike := sheets.equipment.gear_like(applied.after, name):
            entries = names.listing([f"“{gear}”" for gear in alike], "or")
            return f"“{name}” was read as a plain item. To fight with it, write {entries}."
    return None


def _unknown_trait(sheets: "Sheets[C, R]", applied: _Applied[C]) -> str | None:
    """Name what an entry has added, if that is a power or the like whose name the game doesn't know."""
    known = [gear.name for gear in (*sheets.rules.gear, *sheets.rules.bundled)]
    known += [*sheets.known_names(applied.before), "Parry", *(move.name for move in sheets.rules.bundled_moves)]
    for kind in applied.after.sheet.traits:
        for name in applied.added_traits(kind):
            if not names.exact(name, known):
                return f"{name}, under {sheets.trait_kinds[kind].heading}"
    return None


def _unknown_counter(applied: _Applied[C]) -> str | None:
    """Name the counter that an entry has added, if any."""
    for name in applied.added("counters"):
        if name != XP:
            return f"{name}, under Counters"
    return None


def _refuse_unclear_plus(sheets: "Sheets[C, R]", applied: _Applied[C]) -> None:
    """Refuse “Melee +1”, which could set it or raise it, if it would lower it or the sheet has a figure."""
    found = _WITH_A_PLUS.fullmatch(applied.entry.text)
    if found is None:
        return
    name, figure = found["name"], found["figure"]
    earlier = sheets.fields(applied.earlier)
    before = sheets.fields(applied.before)
    blank = sheets.fields(sheets.blank(applied.before.name, npc=applied.before.npc))
    for key, value in sheets.fields(applied.after).items():
        if value == earlier.get(key) or key not in before:
            continue
        had_been_set = before[key] != blank.get(key)
        for old in _replaced_by(figure, old_value=before[key], new_value=value):
            if had_been_set or int(figure) < int(old):
                raised = int(old) + int(figure)
                raise Refusal(f"It is {old} now. Write “{name} {raised}” or “{name} {figure}”.")


def _replaced_by(figure: str, *, old_value: str, new_value: str) -> list[str]:
    """List the numbers above 0 that the figure has replaced, in a value that may have two, as 3/7 does."""
    replaced = []
    for old, new in zip(old_value.split("/"), new_value.split("/"), strict=False):
        was_above_zero = old.isdigit() and int(old) > 0
        if was_above_zero and new == figure and new != old:
            replaced.append(old)
    return replaced


def _contradictions(sheets: "Sheets[C, R]", character: C, entries: list[SheetEntry], before: C) -> list[Fault]:
    """Find the first two entries that disagree. One that would change the sheet again has been overruled."""
    settings = [entry for entry in entries if not re.match(r"(?i)remove\b|.* none$", entry.text)]

    def again(character: C, entry: SheetEntry) -> C:
        try:
            return sheets.read_entry(character, entry, before)
        except Refusal:
            return character

    for place, entry in enumerate(settings[:-1]):
        repeated = again(character, entry)
        was_overruled = repeated.sheet != character.sheet and sheets.fields(repeated) != sheets.fields(
            character
        )
        if not was_overruled:
            continue
        for later in settings[place + 1 :]:
            if sheets.fields(again(repeated, later)) == sheets.fields(character):
                return [
                    Fault(f"{_cited(entry)} and {_cited(later)} disagree. Keep one.", at_odds=(entry, later))
                ]
    return []


def _cited(entry: SheetEntry) -> str:
    return f"“{entry.text[:80]}”{entry.place}"


def refusal(sheets: "Sheets[C, R]", faults: list[Fault]) -> Refusal:
    """Make one refusal of all the faults, which ends with an entry that would work."""
    told = [str(fault) for fault in faults[:MOST_FAULTS]]
    if len(faults) > MOST_FAULTS:
        told.append(f"… and {len(faults) - MOST_FAULTS} more.")
    told.append(f"An entry that works is “{_example_for(sheets.rules.example, faults[0])}”.")
    return Refusal("\n".join(told), Remedy.SHEET_HELP)


def _example_for(sheet: str, fault: Fault) -> str:
    """Pick the entry of an example sheet that starts as the one at fault does, or else its first."""
    at_fault = [fault.entry] if fault.entry else fault.at_odds
    # A game's own example may be the very thing at fault.
    refused = {entry.text for entry in at_fault}
    examples = [example for example in syntax.pieces(sheet) if example not in refused]
    if not examples:
        return "note Afraid of heights"
    for example in examples:
        keyword = example.split()[0].lower()
        for entry in at_fault:
            if entry.text.lower().startswith(f"{keyword} "):
                return example
    return examples[0]
