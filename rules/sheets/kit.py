"""The entries that every game's sheets take: items, counters, notes, powers and other traits."""

import re
from collections.abc import Callable, Container, Iterable, Mapping

from rules.basics import names, parsing
from rules.basics.errors import Refusal, within
from rules.core import packs
from rules.core.model import (
    LONGEST_NOTE,
    MOST_COUNTED,
    MOST_ITEMS,
    MOST_NOTES,
    XP,
    C,
    Character,
    Counter,
    Thing,
)
from rules.core.steps import Line, Mark
from rules.sheets import syntax
from rules.sheets.syntax import SheetEntry

# The words that start each kind of trait, and its heading on a sheet.
TraitKinds = Mapping[str, tuple[str, str]]
TRAITS: TraitKinds = {
    "power": ("powers?", "Powers"),
    "curse": ("curses?", "Curses"),
    "trait": ("traits?", "Traits"),
}
EntryFor = Callable[[Thing], tuple[str, str] | None]
_PLAIN_NAME = re.compile(r"\D*[^\W\d]")
# Names, folded, that mean a counter or money with no keyword before them.
COUNTERS = {
    "xp", "exp", "experience", "level", "lvl", "points", "age", "money", "cash", "gold", "coins", "credits",
    "firebirds",
}  # fmt: skip
# In a name such as “10 ft pole”, the number is no count.
_MEASURED = re.compile(
    r"\d+ (?:ft|feet|foot|in|inch|m|cm|mm|metres?|meters?|lbs?|kg|oz|gauge)\.? \D+", re.IGNORECASE
)


def read(character: C, entry: SheetEntry, kinds: TraitKinds, known: Iterable[str] = ()) -> C | None:
    """None if it is no such entry. `known` are the names of things, any of which may end in a number."""
    if _is_a_skill_of(character, entry):
        return None
    if (text := entry.after("notes?")) is not None:
        return with_note(character, _unquoted(text))
    if (text := entry.after("items?")) is not None:
        name, count = _name_and_count(text, [*packs.counts(character), *known])
        if name.count('"') == 1 and name.startswith('"') and not names.exact(name, known):
            raise Refusal("An item's name can't have a comma or semicolon in it: those separate entries.")
        if counter_name(name) == XP and not names.exact(name, known):
            raise Refusal("XP is a counter, and not a thing.")
        if name[-1] in "+-" and "×" not in text and not names.exact(name, known):
            raise Refusal(f"“{name}” can't end in {name[-1]}, which would be read as part of its figure.")
        return with_item(character, name, parsing.number(name, count, 0, MOST_COUNTED))
    if (text := entry.after("counters?")) is not None:
        return _with_count(character, *_read_counter(text))
    if is_a_bare_counter(entry):
        return _with_count(character, *_read_counter(entry.text))
    for kind, (words, _) in kinds.items():
        if (text := entry.after(words)) is not None:
            is_a_figure = re.fullmatch(r"[+-]? ?\d+", text)
            name, level = ("Rank", text) if is_a_figure else SheetEntry(text).split("1")
            return with_trait(character, kind, name, level)
    return None


def is_a_bare_counter(entry: SheetEntry) -> bool:
    found = re.fullmatch(r"([a-z]+)[ :=]*[+-]? ?\d+(?: ?/ ?\d+)?", entry.text.lower())
    return found is not None and found[1] in COUNTERS


def _is_a_skill_of(character: Character, entry: SheetEntry) -> bool:
    """Such as Counter Intelligence, on a sheet that has it."""
    return bool(names.exact(entry.text.rstrip(" :=+-0123456789"), character.sheet.skills))


def _name_and_count(text: str, known: list[str]) -> tuple[str, str]:
    if names.exact(text, known) and not names.exact(text.rstrip("0123456789"), known):
        return text, "1"
    if found := re.fullmatch(r"(.+?) (?:[x×] ?(\d+)|\((\d+)\))", text, re.IGNORECASE):
        return found[1], found[2] or found[3]
    if _MEASURED.fullmatch(text):
        return text, "1"
    if found := re.fullmatch(r"(\d+)(?: ?[x×])? (\D+)", text, re.IGNORECASE):
        return found[2], found[1]
    return SheetEntry(text).split("1")


def _read_counter(text: str) -> tuple[str, Counter]:
    name, figures = SheetEntry(text).split("0")
    value, _, most = figures.partition("/")
    limit = parsing.number(f"The maximum of {name}", most, 1, MOST_COUNTED) if most else None
    return name, Counter(value=parsing.number(name, value, 0, limit or MOST_COUNTED), most=limit)


def _unquoted(text: str) -> str:
    found = re.fullmatch(r'["“](.*)["”]', text)
    return found[1].replace('""', '"') if found else text


def quoted(note: str) -> str:
    if re.search(r'[,;]|^["“:=]|\.$', note):
        return '"{}"'.format(note.replace('"', '""'))
    return note


def with_note(character: C, text: str) -> C:
    note, notes = parsing.plain(text), character.sheet.notes
    within("The number of characters in a note", len(note), 1, LONGEST_NOTE)
    if note in notes:
        return character
    if len(notes) >= MOST_NOTES:
        raise Refusal(f"A character can have at most {MOST_NOTES} notes.")
    return character.with_sheet(notes=(*notes, note))


def with_item(character: C, name: str, count: int) -> C:
    """The character with just so many of a thing in their pack, besides any in use."""
    if purse := packs.could_be_a_purse(character, name):
        character = character.with_sheet(counters=syntax.without(character.sheet.counters, purse))
    return packs.with_stowed(character, name, count)


def _with_count(character: C, name: str, counter: Counter) -> C:
    """Money and other things can be written as counters."""
    if counter.most is None and (packs.is_money(name) or packs.stowed(character, name)):
        return with_item(character, name, counter.value)
    return with_counter(character, name, counter)


def counter_name(text: str) -> str:
    return XP if names.fold(text) in {"xp", "exp", "experience"} else text


def with_counter(character: C, name: str, counter: Counter) -> C:
    counters = syntax.put_figure(character.sheet.counters, counter_name(name), counter, MOST_ITEMS, "counters")
    return character.with_sheet(counters=counters)


def with_trait(character: C, kind: str, name: str, level: str) -> C:
    traits = character.sheet.traits
    levels = syntax.put_figure(
        traits.get(kind, {}), name, parsing.number(name, level, 0, 20), MOST_ITEMS, f"of {kind}"
    )
    return character.with_sheet(traits=traits | {kind: levels})


def remove(character: C, text: str, kinds: TraitKinds) -> C | None:
    """None unless it names one of these entries, in full or after its keyword."""
    sheet, entry = character.sheet, SheetEntry(text)
    if (start := entry.after("notes?")) is not None and not _is_a_skill_of(character, entry):
        gone = names.find(_unquoted(start), sheet.notes, "note") if start else None
        return character.with_sheet(notes=tuple(note for note in sheet.notes if gone not in {None, note}))
    if name := _held(entry, "counters?", sheet.counters):
        return character.with_sheet(counters=syntax.without(sheet.counters, name))
    if name := _held(entry, "items?|spares?|counters?", sheet.items):
        return packs.with_stowed(character, name, 0)
    for kind, levels in sheet.traits.items():
        if name := _held(entry, kinds.get(kind, (kind, ""))[0], levels):
            changed = sheet.traits | {kind: syntax.without(levels, name)}
            return character.with_sheet(traits={kind: levels for kind, levels in changed.items() if levels})
    return None


def _held(entry: SheetEntry, words: str, held: Mapping[str, object]) -> str | None:
    return names.exact(entry.text, held) or names.match(entry.after(words) or "", held)


def fields(character: Character, entry_for: EntryFor) -> dict[str, str]:
    sheet = character.sheet
    found = {
        f"{kind} {name}": str(level) for kind, levels in sheet.traits.items() for name, level in levels.items()
    }
    for name, count in sheet.items.items():
        if entry := entry_for(packs.new(character, name)):
            found[f"spare {entry[0]}"] = entry[1] + (f" count {count}" if count > 1 else "")
        else:
            # With an ×, no name can run into its count.
            found[f"item {name}"] = str(count) if _PLAIN_NAME.fullmatch(name) else f"×{count}"
    found |= {f"counter {name}": str(counter) for name, counter in sheet.counters.items()}
    return found | {f"note {quoted(note)}": "" for note in sheet.notes}


def _shown(name: str, count: int, listed: Container[str]) -> str:
    """So that a sheet can be pasted back, a listed weapon or armour has its count, as does an odd name."""
    if packs.is_money(name):
        return f"{name} {count}"
    return (
        names.times(name, count) if _PLAIN_NAME.fullmatch(name) and name not in listed else f"{name} ×{count}"
    )


def _shown_note(note: str) -> str:
    """Pasted back without its quotation marks, a note would end at its first comma."""
    if not re.search("[,;]", note):
        return note
    return quoted(note) if re.search('["“”]', note) else f"“{note}”"


def belongings(character: Character, listed: Container[str] = ()) -> list[Line]:
    sheet = character.sheet
    lists = {
        "Items": [_shown(name, count, listed) for name, count in sheet.items.items()],
        "Counters": [f"{name} {counter}" for name, counter in sheet.counters.items()],
    }
    return [Line(title, " · ".join(parts), mark=Mark.QUOTED) for title, parts in lists.items() if parts]


def trait_lines(character: Character, kinds: TraitKinds) -> list[Line]:
    return [
        Line(kinds.get(kind, ("", kind))[1], " · ".join(f"{name} {level}" for name, level in levels.items()))
        for kind, levels in character.sheet.traits.items()
    ]


def lines(character: Character, kinds: TraitKinds, entry_for: EntryFor, listed: Container[str]) -> list[Line]:
    """A spare that has figures of its own has a line of its own."""
    with_figures = [thing for thing in character.sheet.pack if thing.used_as is None and entry_for(thing)]
    only_those = character.with_sheet(pack=tuple(with_figures), traits={}, counters={}, notes=())
    spares = [
        Line("Spare", f"{name.removeprefix('spare ')} {value}")
        for name, value in fields(only_those, entry_for).items()
    ]
    notes = [Line("Note", _shown_note(note), mark=Mark.QUOTED) for note in character.sheet.notes]
    return [
        *trait_lines(character, kinds),
        *spares,
        *belongings(packs.without(character, with_figures), listed),
        *notes,
    ]


GUIDE = {
    "item Rope 2": "An item, and how many",
    "Coins 300, counter Hunger 1/4": "Money, and a counter",
    "power Daze 3, trait Keen Eyes, curse Vain": "A power or trait, and its level",
    "note Owes the Baron": "A note. With commas, put it in quotation marks",
    "portrait https://example.com/me.png": "A picture",
}
