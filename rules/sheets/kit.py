"""The entries that every game's sheets take: items, counters, notes, powers and other traits."""

import re
from collections.abc import Callable, Container, Iterable, Mapping
from dataclasses import dataclass
from typing import get_args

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
    Refill,
    Thing,
)
from rules.core.steps import Line, Mark
from rules.sheets import ability_text, item_text, syntax
from rules.sheets.syntax import SheetEntry


@dataclass(frozen=True)
class TraitKind:
    keyword: str  # A pattern for the words that start its entries.
    heading: str  # What it stands under on a shown sheet.


TraitKinds = Mapping[str, TraitKind]
TRAITS: TraitKinds = {
    "power": TraitKind("powers?", "Powers"),
    "curse": TraitKind("curses?", "Curses"),
    "trait": TraitKind("traits?", "Traits"),
}
EntryFor = Callable[[Thing], tuple[str, str] | None]
HasStats = Callable[[str], bool]  # Whether a thing of that name does something.
_PLAIN_NAME = re.compile(r"\D*[^\W\d]")
# Names, folded, that mean a counter or money with no keyword before them.
COUNTERS = {
    "xp", "exp", "experience", "level", "lvl", "points", "age", "money", "cash", "gold", "coins", "credits",
    "firebirds", "coin", "credit", "firebird",
}  # fmt: skip
_REFILLS = re.compile(r"(?<=\d) (?:refills )?(?:each|every|per|a) (fight|day|rest)$", re.IGNORECASE)


def read(
    character: C, entry: SheetEntry, kinds: TraitKinds, known: Iterable[str], currency: str, has_stats: HasStats
) -> C | None:
    """Apply the entry, or give None if it is none of these. `known` names things that may end in a number."""
    if _is_a_skill_of(character, entry):
        return None
    note = entry.after("notes?")
    if note is not None:
        return _with_note(character, _unquoted(note))
    item = entry.after("items?")
    if item is not None:
        return _read_item(character, item, known, has_stats)
    counter = entry.after("counters?")
    if counter is not None:
        return _read_counter(character, counter, currency, has_stats)
    if is_a_bare_counter(entry, currency):
        return _read_counter(character, entry.text, currency, has_stats)
    for kind in kinds:
        trait = entry.after(kinds[kind].keyword)
        if trait is not None:
            return _read_trait(character, kind, trait)
    return None


def is_a_bare_counter(entry: SheetEntry, currency: str = "") -> bool:
    """Say whether the entry is a counter or money that needs no keyword, such as “XP 10”."""
    found = re.fullmatch(r"(?P<name>\D*[^\W\d])[ :=]*[+-]? ?\d+(?: ?/ ?\d+)?", entry.text.lower())
    if found is None:
        return False
    name = found["name"]
    is_the_currency = currency and (names.exact(name, [currency]) or names.exact(f"{name}s", [currency]))
    return name in COUNTERS or bool(is_the_currency)


def _is_a_skill_of(character: Character, entry: SheetEntry) -> bool:
    """Say whether it is one of their skills, which may start like a keyword, as Counter Intelligence does."""
    return bool(names.exact(entry.text.rstrip(" :=+-0123456789"), character.sheet.skills))


def _read_item(character: C, text: str, known: Iterable[str], has_stats: HasStats) -> C:
    name, count = item_text.name_and_count(text, [*packs.counts(character), *known])
    if not names.exact(name, known):
        was_cut_at_a_comma = name.count('"') == 1 and name.startswith('"')
        if was_cut_at_a_comma:
            raise Refusal("An item's name can't have a comma or semicolon in it: those separate entries.")
        if counter_name(name) == XP:
            raise Refusal("XP is a counter, and not a thing.")
        if name[-1] in "+-" and "×" not in text:
            raise Refusal(f"“{name}” can't end in {name[-1]}, which would be read as part of its figure.")
    how_many = parsing.number(name, count, 0, MOST_COUNTED)
    if has_stats(name):  # Any counter of its name is something else, and stays.
        return packs.with_stowed(character, name, how_many)
    return _with_item(character, name, how_many)


def _read_counter(character: C, text: str, currency: str, has_stats: HasStats) -> C:
    """Set a counter. Money and things with no stats can be written as counters too, and go into the pack."""
    refills: Refill | None = None
    if found := _REFILLS.search(text):
        text, refills = text[: found.start()], names.find(found[1], get_args(Refill), "time")
    name, figures = SheetEntry(text).split(default="0")
    value, _, maximum = figures.partition("/")
    most = parsing.number(f"The maximum of {name}", maximum, 1, MOST_COUNTED) if maximum else None
    if refills and most is None:
        raise Refusal(f"A counter that refills needs a maximum, as in “counter {name} 3/3 each {refills}”.")
    counter = Counter(value=parsing.number(name, value, 0, most or MOST_COUNTED), most=most, refills=refills)
    is_a_thing = packs.is_money(name, currency) or packs.stowed(character, name)
    if is_a_thing and most is None and not has_stats(name):
        if packs.is_money(name, currency):  # The singular mustn't start a second purse.
            name = names.singular_or_plural(name, packs.counts(character)) or _as_the_currency(name, currency)
        return _with_item(character, name, counter.value)
    return with_counter(character, name, counter)


def _as_the_currency(name: str, currency: str) -> str:
    return names.exact(f"{name}s", [currency]) or name


def _read_trait(character: C, kind: str, text: str) -> C:
    is_only_a_figure = re.fullmatch(r"[+-]? ?\d+", text)
    if is_only_a_figure:
        return with_trait(character, kind, "Rank", text)
    name, level = SheetEntry(text).split(default="1")
    return with_trait(character, kind, name, level)


def _unquoted(text: str) -> str:
    found = re.fullmatch(r'["“](.*)["”]', text)
    return found[1].replace('""', '"') if found else text


def quoted(note: str) -> str:
    """Put a note in quotation marks, if it needs them to be read back as it is."""
    if re.search(r'[,;]|^["“:=]|\.$', parsing.plain(note)):
        return '"{}"'.format(note.replace('"', '""'))
    return note


def _with_note(character: C, text: str) -> C:
    note, notes = parsing.one_line(text), character.sheet.notes
    within("The number of characters in a note", len(note), 1, LONGEST_NOTE)
    if note in notes:
        return character
    if len(notes) >= MOST_NOTES:
        raise Refusal(f"A character can have at most {MOST_NOTES} notes.")
    return character.with_sheet(notes=(*notes, note))


def _with_item(character: C, name: str, count: int) -> C:
    """Give the character with just so many of a thing in their pack, besides any in use."""
    if purse := packs.could_be_a_purse(character, name):
        character = character.with_sheet(counters=syntax.without(character.sheet.counters, purse))
    return packs.with_stowed(character, name, count)


def counter_name(text: str) -> str:
    """Give the name that a counter is kept under, which is XP for any word for experience."""
    return XP if names.fold(text) in {"xp", "exp", "experience"} else text


def with_counter(character: C, name: str, counter: Counter) -> C:
    """Give the character with a counter set, or refuse one too many."""
    counters = syntax.put_figure(character.sheet.counters, counter_name(name), counter, MOST_ITEMS, "counters")
    return character.with_sheet(counters=counters)


def with_trait(character: C, kind: str, name: str, level: str) -> C:
    """Give the character with a power or other trait at the level that was typed, or refuse that level."""
    traits = character.sheet.traits
    figure = parsing.number(name, level, 0, 20)
    levels = syntax.put_figure(traits.get(kind, {}), name, figure, MOST_ITEMS, f"of {kind}")
    return character.with_sheet(traits=traits | {kind: levels})


def remove(character: C, text: str, kinds: TraitKinds) -> C | None:
    """Drop the note, counter, item or trait named, in full or after its keyword. Give None if none is."""
    sheet, entry = character.sheet, SheetEntry(text)
    start_of_note = entry.after("notes?")
    if start_of_note is not None and not _is_a_skill_of(character, entry):
        return _without_note(character, start_of_note)
    if name := _named_among(entry, "counters?", sheet.counters):
        return character.with_sheet(counters=syntax.without(sheet.counters, name))
    if name := _named_among(entry, "items?|spares?|counters?", sheet.items):
        return packs.with_stowed(character, name, 0)
    for kind, levels in sheet.traits.items():
        name = _named_among(entry, _trait_kind(kind, kinds).keyword, levels)
        if name:
            return without_trait(character, kind, name)
    return None


def _without_note(character: C, start: str) -> C:
    """Drop the note that starts so, or every note if no start is given."""
    if not start:
        return character.with_sheet(notes=())
    notes = character.sheet.notes
    by_plain = {parsing.plain(note): note for note in notes}
    gone = by_plain[names.find(parsing.plain(_unquoted(start)), by_plain, "note")]
    return character.with_sheet(notes=tuple(note for note in notes if note != gone))


def without_trait(character: C, kind: str, name: str) -> C:
    """Give the character without a power or other trait that they have."""
    traits = dict(character.sheet.traits)
    traits[kind] = syntax.without(traits[kind], name)
    return character.with_sheet(traits={kind: levels for kind, levels in traits.items() if levels})


def _trait_kind(kind: str, kinds: TraitKinds) -> TraitKind:
    """Look a kind up. One that this game lacks goes by its own name."""
    return kinds.get(kind) or TraitKind(keyword=kind, heading=kind)


def _named_among(entry: SheetEntry, keyword: str, held: Mapping[str, object]) -> str | None:
    """Find what the entry names: in full, or by its start if the keyword comes first."""
    return names.exact(entry.text, held) or names.match(entry.after(keyword) or "", held)


def fields(character: Character, entry_for: EntryFor) -> dict[str, str]:
    """Give their traits, stowed things, counters and notes as names and values that read back the same."""
    sheet = character.sheet
    found = {}
    for kind, levels in sheet.traits.items():
        for name, level in levels.items():
            found[f"{kind} {name}"] = str(level)
    for name, count in sheet.items.items():
        if spare := _entry_for_spares(character, name, count, entry_for):
            entry_name, value = spare
            found[f"spare {entry_name}"] = value
        elif _PLAIN_NAME.fullmatch(name):
            found[f"item {name}"] = str(count)
        else:
            found[f"item {name}"] = f"×{count}"  # With an ×, no name can run into its count.
    for name, counter in sheet.counters.items():
        found[f"counter {name}"] = counter.in_full
    for note in sheet.notes:
        found[f"note {quoted(note)}"] = ""
    return found


def _entry_for_spares(
    character: Character, name: str, count: int, entry_for: EntryFor
) -> tuple[str, str] | None:
    """Give the name and value of the entry for so many of a thing, or None if it has no figures of its own."""
    entry = entry_for(packs.new(character, name))
    if entry is None or count <= 1:
        return entry
    entry_name, value = entry
    return entry_name, f"{value} count {count}"


def _shown_item(name: str, count: int, currency: str, listed: Container[str]) -> str:
    """Show an item. So that a sheet can be pasted back, listed gear and odd names always have their count."""
    if packs.is_money(name, currency):
        return f"{name} {count}"
    if name in listed or not _PLAIN_NAME.fullmatch(name):
        return f"{name} ×{count}"
    return names.times(name, count)


def _shown_note(note: str) -> str:
    """Show a note. Pasted back without its quotation marks, it would end at its first comma."""
    if not re.search("[,;]", parsing.plain(note)):
        return note
    return quoted(note) if re.search('["“”]', note) else f"“{note}”"


def belongings(character: Character, currency: str, listed: Container[str] = ()) -> list[Line]:
    """Show their stowed things and their counters. `listed` are the weapons and armour on the game's list."""
    sheet = character.sheet
    items = [_shown_item(name, count, currency, listed) for name, count in sheet.items.items()]
    shown = []
    if items:
        shown.append(Line("Items", " · ".join(items), mark=Mark.QUOTED))
    if sheet.counters:
        counters = {name: counter.in_full for name, counter in sheet.counters.items()}
        shown.append(Line("Counters", side_by_side(counters), mark=Mark.QUOTED))
    return shown


def side_by_side(figures: Mapping[str, object]) -> str:
    """Write names and their figures as a sheet shows them, as in “Shoot 6 · Dodge 3”."""
    return " · ".join(f"{name} {figure}" for name, figure in figures.items())


def trait_lines(character: Character, kinds: TraitKinds) -> list[Line]:
    """Show their powers and other traits, with a line for each kind."""
    shown = []
    for kind, levels in character.sheet.traits.items():
        shown.append(Line(_trait_kind(kind, kinds).heading, side_by_side(levels)))
    return shown


def definitions(character: Character, kinds: Container[str]) -> list[Line]:
    """Show what each of their abilities of these kinds does."""
    shown = []
    for gear in character.sheet.homebrew:
        if gear.kind in kinds:
            shown.append(Line(gear.name, str(ability_text.of(gear))))
    return shown


def lines(
    character: Character, kinds: TraitKinds, entry_for: EntryFor, currency: str, listed: Container[str]
) -> list[Line]:
    """Show their traits, belongings and notes. A spare that has figures of its own has a line of its own."""
    with_figures = [thing for thing in character.sheet.pack if thing.used_as is None and entry_for(thing)]
    shown = trait_lines(character, kinds)
    shown += _spare_lines(character.with_sheet(pack=tuple(with_figures)), entry_for)
    shown += belongings(packs.without(character, with_figures), currency, listed)
    for note in character.sheet.notes:
        shown.append(Line("Note", _shown_note(note), mark=Mark.QUOTED))
    return shown


def _spare_lines(character: Character, entry_for: EntryFor) -> list[Line]:
    entries = {}
    for name, count in character.sheet.items.items():
        if spare := _entry_for_spares(character, name, count, entry_for):
            entry_name, value = spare
            entries[entry_name] = value
    return [Line("Spare", f"{name} {value}") for name, value in entries.items()]


GUIDE = {
    "item Rope 2": "An item, and how many",
    "Coins 300, counter Hunger 1/4": "Money, and a counter",
    "power Daze 3, trait Keen Eyes, curse Vain": "A power or trait, and its level",
    "note Owes the Baron": "A note. With commas, put it in quotation marks",
    "portrait https://example.com/me.png": "A picture",
    "prefix E:": "A message that starts so becomes their post",
}
