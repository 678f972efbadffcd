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


@dataclass(frozen=True)
class Fault:
    why: str
    entry: SheetEntry | None = None  # If one alone is at fault.
    at_odds: tuple[SheetEntry, ...] = ()  # Entries that are each sound, and disagree.

    def __str__(self) -> str:
        if self.entry is None:
            return self.why
        return f"Can't read “{(self.entry.typed or self.entry.text)[:80]}”{self.entry.place}. {self.why}"


@dataclass
class Reading(Generic[C]):
    character: C
    notes: list[str] = field(default_factory=list)  # On entries that might have been meant otherwise.
    faults: list[Fault] = field(default_factory=list)


def read(sheets: "Sheets[C, R]", character: C, entries: list[SheetEntry], before: C) -> Reading[C]:
    """Every entry is tried, so that all the faults can be told at once."""
    reading = Reading(character)
    entries = [_under_its_heading(sheets, before, entry) for entry in entries]
    for _, same_step in groupby(sorted(entries, key=sheets.order), key=sheets.order):
        applied = []
        for entry in same_step:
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
    earlier = reading.character
    could_be_a_skill = re.fullmatch(r"(?!skills? )([^\d:=]+ [^\d:=]+) (\d\d?)", entry.text, re.IGNORECASE)
    as_a_skill = f"If it is a skill, write “skill {entry.text}”."
    try:
        after = sheets.read_entry(earlier, entry, before)
    except Refusal as refusal:
        if could_be_a_skill and entry.after("weapons?", "armou?rs?", "attacks?") is not None:
            raise Refusal(f"It was read as {entry.text.split()[0].lower()}. {refusal} {as_a_skill}") from None
        raise
    if "+" in entry.text:
        _refuse_unclear_plus(sheets, entry, earlier, after, before)
    if could_be_a_skill and not entry.section and (kind := _new_record(sheets, entry, earlier, after, before)):
        reading.notes.append(f"“{entry.text}” was read as {kind}. {as_a_skill}")
    elif remark := _remark(sheets, entry, earlier, after, before):
        reading.notes.append(remark)
    reading.character = after


def _remark(sheets: "Sheets[C, R]", entry: SheetEntry, earlier: C, after: C, before: C) -> str | None:
    """On a new skill, counter or item that may have been meant as something else."""

    def added(field: str) -> set[str]:
        now, *held = (set(getattr(character.sheet, field)) for character in (after, earlier, before))
        return now.difference(*held)

    read_as = f"“{entry.text}” was read as"
    if entry.after("skills?") is None:
        for name in added("skills"):
            if advice := sheets.unlikely_skills.get(names.fold(name)):
                return f"{read_as} a skill. {advice}"
            if ":" in name:
                heading = name.partition(":")[0]
                return f"{read_as} a skill called {name}. If “{heading}:” is a heading, leave it out."
    if added("counters") - {XP} and kit.is_a_bare_counter(entry):
        return f"{read_as} a counter. If it is a skill, write “skill {entry.text}”."
    for name in added("items"):
        if entry.section and (alike := sheets.equipment.gear_like(after, name)):
            entries = names.listing([f"“{gear}”" for gear in alike], "or")
            return f"“{name}” was read as a plain item. To fight with it, write {entries}."
    return None


def _new_record(sheets: "Sheets[C, R]", entry: SheetEntry, earlier: C, after: C, before: C) -> str | None:
    """What an entry has added, if that is a power or the like whose name the game doesn't know."""
    defined = [
        *(gear.name for gear in (*sheets.rules.gear, *sheets.rules.bundled)),
        *sheets.known_names(before),
    ]
    for kind, levels in after.sheet.traits.items():
        for name in (
            levels.keys() - earlier.sheet.traits.get(kind, {}).keys() - before.sheet.traits.get(kind, {}).keys()
        ):
            if not names.exact(name, defined):
                return f"{name}, under {sheets.trait_kinds[kind][1]}"
    for name in after.sheet.counters.keys() - earlier.sheet.counters.keys() - before.sheet.counters.keys():
        if name != XP and entry.text[0].isupper():
            return f"{name}, under Counters"
    return None


def _refuse_unclear_plus(sheets: "Sheets[C, R]", entry: SheetEntry, earlier: C, after: C, before: C) -> None:
    """“Melee +1” could set it or raise it. That matters once it would lower it, or the sheet has a figure."""
    found = re.fullmatch(r"(.*?[^ :=])[ :=]*\+ ?(\d+)", entry.text)
    if found is None:
        return
    was, now, old = sheets.fields(earlier), sheets.fields(after), sheets.fields(before)
    blank = sheets.fields(sheets.blank(before.name, npc=before.npc))
    for name in (name for name in now if now[name] != was.get(name) and name in old):
        for old_part, new_part in zip(old[name].split("/"), now[name].split("/"), strict=False):
            if not (old_part.isdigit() and int(old_part) and new_part == found[2] != old_part):
                continue
            if int(new_part) < int(old_part) or old[name] != blank.get(name):
                raised = int(old_part) + int(new_part)
                raise Refusal(f"It is {old_part} now. Write “{found[1]} {raised}” or “{found[1]} {new_part}”.")


def _contradictions(sheets: "Sheets[C, R]", character: C, entries: list[SheetEntry], before: C) -> list[Fault]:
    """An entry that would change the sheet if it were given again has been overruled by a later one."""
    settings = [entry for entry in entries if not re.match(r"(?i)remove\b|.* none$", entry.text)]

    def again(character: C, entry: SheetEntry) -> C:
        try:
            return sheets.read_entry(character, entry, before)
        except Refusal:
            return character

    for place, entry in enumerate(settings[:-1]):
        repeated = again(character, entry)
        if repeated.sheet != character.sheet and sheets.fields(repeated) != sheets.fields(character):
            for later in settings[place + 1 :]:
                if sheets.fields(again(repeated, later)) == sheets.fields(character):
                    both = (f"“{one.text[:80]}”{one.place}" for one in (entry, later))
                    return [Fault(f"{names.listing(both)} disagree. Keep one.", at_odds=(entry, later))]
    return []


def refusal(sheets: "Sheets[C, R]", faults: list[Fault]) -> Refusal:
    """Make one refusal of all the faults, which ends with an entry that would work."""
    told = [str(fault) for fault in faults[:MOST_FAULTS]]
    if len(faults) > MOST_FAULTS:
        told.append(f"… and {len(faults) - MOST_FAULTS} more.")
    told.append(f"An entry that works is “{_example_for(sheets.rules.example, faults[0])}”.")
    return Refusal("\n".join(told), Remedy.SHEET_HELP)


def _example_for(sheet: str, fault: Fault) -> str:
    """Pick the entry of an example sheet that starts as the one at fault does, or else its first."""
    examples = syntax.pieces(sheet)
    at_fault = [fault.entry] if fault.entry else fault.at_odds
    for example in examples:
        keyword = example.split()[0].lower()
        for entry in at_fault:
            if entry.text.lower().startswith(f"{keyword} "):
                return example
    return examples[0]
