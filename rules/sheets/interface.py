"""The part of a game that reads and writes character sheets."""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping
from functools import cached_property, partial
from typing import ClassVar, Generic

from rules.basics import names, parsing
from rules.basics.errors import Refusal
from rules.core import packs
from rules.core.game_file import R
from rules.core.model import MOST_COUNTED, C, Thing
from rules.core.steps import Line
from rules.sheets import ability_text, kit, pasted, portraits, prefixes, reading, removal, syntax
from rules.sheets.effect_text import Vocabulary
from rules.sheets.equipment import Equipment
from rules.sheets.reading import Reading
from rules.sheets.syntax import SheetEntry

_SPARE = r"spares?(?=[\s:=]+(?:attack|weapon|armou?r) )"
_COUNTED_SPARE = re.compile(r"(?P<entry>.+) count (?P<count>\d+)", re.IGNORECASE)
_KEYWORDS = ("portrait", "prefix", "hidden", "remove", "skills?", "notes?", "items?", "counters?", "xp", _SPARE)
# The word by which `remove` knows the entries in each of a sheet's `lists`.
_KIND_OF_LIST = {
    "natural_attacks": "attack",
    "skills": "skill",
    "skill_stats": "skill",
    "attributes": "attribute",
    "bonuses": "bonus",
    "movement": "move",
}


class Sheets(ABC, Generic[C, R]):
    """A game must give `character_type`, `_read` and `own_fields`. The rest have defaults."""

    character_type: type[C]
    usual_skills: tuple[str, ...] = ()  # Offered and spelt for everyone, whatever their sheet holds.
    lists: ClassVar[tuple[str, ...]] = ("skills",)  # The sheet's fields from which `remove` takes an entry.
    guide: Mapping[str, str] = kit.GUIDE  # Entries that work, and what each means.
    keywords: ClassVar[tuple[str, ...]] = ()  # Patterns for the words that start the game's own entries.
    unlikely_skills: ClassVar[dict[str, str]] = {}  # Other games' statistics, folded, and what to write here.
    trait_kinds: ClassVar[kit.TraitKinds] = kit.TRAITS
    vocabulary: Vocabulary = Vocabulary()  # What its effects can name.

    def __init__(self, rules: R, equipment: Equipment[C, R]) -> None:
        self.rules = rules
        self.equipment = equipment

    def blank(self, name: str, *, npc: bool = False) -> C:
        """Make a character who has only the game's starting values."""
        fields = {"name": names.tidy(name), "npc": npc, "sheet": {}, "state": {}}
        return self.character_type.model_validate(fields)

    def create(self, name: str, sheet: str = "", *, npc: bool = False) -> C:
        """Make a character from sheet text, or refuse the text."""
        character = self.blank(name, npc=npc)
        return self.read(character, sheet).character if sheet else character

    def read(self, character: C, sheet: str, *, whole: bool = False) -> Reading[C]:
        """Apply sheet text, with notes on how it was read. If it is the `whole` sheet, what it omits goes."""
        try:
            entries = self.entries(character, sheet)
        except Refusal as refusal:
            raise reading.refusal(self, [reading.Fault(str(refusal))]) from None
        start = self._emptied(character) if whole else character
        found = self.try_entries(start, entries, before=character)
        if found.faults:
            raise reading.refusal(self, found.faults)
        if whole:
            found.character = self._rewritten(character, found.character)
        return found

    def entries(self, character: C, sheet: str, place: str = "") -> list[SheetEntry]:
        """Find the entries in typed or pasted text, and apply none. `place` says where it stands in a file."""
        syntax.require_short(sheet)
        text = self._without_definitions(character, sheet)
        text = self._without_descriptions(text)
        reworded = partial(self._reworded, character)
        dialect = pasted.Dialect(partial(self.knows, character), reworded, self.rules.rulings.currency)
        return pasted.entries(text, dialect, self.fields(character), place)

    def _without_definitions(self, character: C, sheet: str) -> str:
        """Take out what each power, item and trait does, with which a shown sheet ends."""
        for gear in (*character.sheet.homebrew, *self.rules.gear, *self.rules.bundled):
            if gear.kind in ability_text.KINDS and gear.name in sheet:
                shown = rf"\**{re.escape(gear.name)}[*:]* {re.escape(str(ability_text.of(gear)))}"
                sheet = re.sub(rf"(?m)(?:^|, ){shown}(?=[ \r]*(?:,|$))", "", sheet)
        return sheet

    def try_entries(self, character: C, entries: list[SheetEntry], before: C) -> Reading[C]:
        """Apply the sound entries, and list the others' faults. `before` is from before this edit."""
        found = reading.read(self, character, entries, before)
        try:
            found.character = self._packed(found.character, before)
            self._check(found.character, before)
        except Refusal as refusal:
            found.faults.append(reading.Fault(str(refusal)))
        return found

    def with_fields(self, character: C, fields: dict[str, str]) -> C:
        """Replace the whole sheet with entries as `fields` gives them."""
        rebuilt = self._emptied(character)
        entries = [SheetEntry(f"{name} {value}".strip()) for name, value in fields.items()]
        for entry in sorted(entries, key=self.order):
            rebuilt = self.read_entry(rebuilt, entry, character)
        return self._packed(rebuilt, character)

    def order(self, entry: SheetEntry) -> tuple[bool, int]:
        """Give a key to sort by. Spares come last, or the entry for a weapon in use might take one up."""
        is_a_spare = entry.after(_SPARE) is not None
        return is_a_spare, self.precedence(entry)

    def _emptied(self, character: C) -> C:
        """Take off all that sheet text gives. Hiding stays, so that a deleted line can't reveal an NPC."""
        return character.but(sheet=self.blank(character.name).sheet, portrait="", prefix="")

    def _packed(self, character: C, before: C) -> C:
        """Put back what sheet text doesn't say: the wear of spares, and the definitions of gear."""
        character = packs.with_only_their_own_lying(packs.with_wear_kept(character, before))
        character = character.with_sheet(homebrew=before.sheet.homebrew + character.sheet.homebrew)
        return self.equipment.with_definitions(character)

    def knows(self, character: C, entry: SheetEntry) -> bool:
        """Say whether the entry starts with a keyword, or is for something that has a name in this game."""
        trait_keywords = [kind.keyword for kind in self.trait_kinds.values()]
        if entry.after(*_KEYWORDS, *self.keywords, *trait_keywords) is not None:
            return True
        name = entry.text.rstrip("0123456789/ +-").rstrip(" :=")
        name = re.sub(r"(?i)(?: (?:rank|ability|flat|bonus|total)){1,3}$", "", name)
        known = [*self.known_names(character), *character.sheet.skills]
        return bool(names.exact(name, known) or names.exact(entry.text, known))

    def read_entry(self, character: C, entry: SheetEntry, before: C) -> C:
        """Apply one entry, whether every game takes it or only this one, or else refuse it."""
        return self._read_shared(character, entry, before) or self._read(character, entry, before)

    def fields(self, character: C) -> dict[str, str]:
        """Give the sheet as names and values, which read back to the same sheet."""
        fields = self.own_fields(character) | kit.fields(character, self.equipment.entry_for)
        if character.portrait:
            fields["portrait"] = character.portrait
        if character.prefix:
            fields["prefix"] = character.prefix
        if character.hidden:
            fields["hidden"] = "yes"
        return fields

    def text(self, character: C) -> str:
        """Write the whole sheet as text that reads back to the same sheet."""
        return self.as_text(self.fields(character))

    def as_text(self, fields: dict[str, str]) -> str:
        """Write names and values as sheet text, with one entry a line."""
        return "\n".join(f"{name} {value}".strip() for name, value in fields.items())

    def sheet(self, character: C) -> list[Line]:
        """Show the sheet for reading, with what each power, item and trait on it does."""
        own_lines = [*self.own_lines(character), *self.attack_lines(character).values()]
        listed = self.equipment.listed_things(character)
        kit_lines = kit.lines(character, self.trait_kinds, self.equipment.entry_for, self.own_currency, listed)
        if character.prefix:
            kit_lines = [*kit_lines, Line("Prefix", character.prefix)]
        return [*own_lines, *kit_lines, *kit.definitions(character, ability_text.KINDS)]

    def _read_shared(self, character: C, entry: SheetEntry, before: C) -> C | None:
        """Apply an entry that every game takes. Any other gives None."""
        link = entry.after("portrait")
        if link is not None:
            return portraits.with_link(character, link, before)
        if found := syntax.PREFIX.fullmatch(entry.text):
            return character.but(prefix=prefixes.checked(found["prefix"] or ""))
        answer = entry.after("hidden")
        if answer is not None:
            return _with_hiding(character, answer)
        unwanted = entry.after("remove")
        if unwanted is not None:
            return self._without_entry(character, unwanted)
        spare = entry.after(_SPARE)
        if spare is not None:
            return self._with_spares(character, spare, before)
        known = self._names_of_things(before)

        def has_stats(name: str) -> bool:
            # A sheet that is written afresh gets its definitions back only at the end.
            return self.equipment.has_stats(character, name) or self.equipment.has_stats(before, name)

        return kit.read(character, entry, self.trait_kinds, known, self.own_currency, has_stats)

    @cached_property
    def own_currency(self) -> str:
        """Give the game's currency, or nothing if a file has called it after a figure, which comes first."""
        currency = self.rules.rulings.currency
        figures = self.known_names(self.blank("Nobody"))
        return "" if names.exact(currency, figures) else currency

    def is_the_currency(self, name: str) -> bool:
        """Say whether a name with no keyword before it means the game's own money."""
        return bool(name and names.exact(name, [self.own_currency]))

    def _names_of_things(self, character: C) -> list[str]:
        """List all that is defined, that they have, or that is on the game's list."""
        defined = [gear.name for gear in (*character.sheet.homebrew, *self.rules.gear, *self.rules.bundled)]
        return [*defined, *packs.counts(character), *self.equipment.listed_things(character)]

    def _without_entry(self, character: C, name: str) -> C:
        if names.fold(name) == "portrait":
            return character.but(portrait="")
        if names.fold(name) == "prefix":
            return character.but(prefix="")
        sheet = character.sheet
        in_the_kit: removal.Held = {"counter": sheet.counters, "item": sheet.items, **sheet.traits}
        removal.require_one_meaning(name, {**in_the_kit, **self._removable(character)})
        return kit.remove(character, name, self.trait_kinds) or self._remove(character, name)

    def _with_spares(self, character: C, text: str, before: C) -> C:
        """Read any entry for a weapon or armour, and put what it gives into the pack."""
        count = 1
        if found := _COUNTED_SPARE.fullmatch(text):
            text = found["entry"]
            count = parsing.number("The count", found["count"], 0, MOST_COUNTED)

        # The thing is whatever the entry gives to someone who has nothing.
        blank = self.blank(character.name, npc=character.npc)
        with_definitions = blank.with_sheet(homebrew=before.sheet.homebrew)
        pack = self._read(blank, SheetEntry(text), with_definitions).sheet.pack
        if not pack:
            raise Refusal("That would be a part of them, so there can be no spare of it.")
        spare = pack[0].as_new()

        if not packs.named(character, spare.name):
            character = packs.put(character, spare)
        character = packs.with_figures_of(character, spare)
        return packs.with_stowed(character, spare.name, count)

    # What a game must supply

    @abstractmethod
    def _read(self, character: C, entry: SheetEntry, before: C) -> C:
        """Apply one entry, or raise a Refusal. `before` is the character before this edit."""

    @abstractmethod
    def own_fields(self, character: C) -> dict[str, str]:
        """Give the game's own part of the sheet as names and values, each of which `_read` accepts."""

    # What a game may leave as it is

    def own_lines(self, character: C) -> list[Line]:
        """Show the game's own part of the sheet, derived values included. By default that is its entries."""
        return [Line(name, value) for name, value in self.own_fields(character).items()]

    def attack_lines(self, character: C) -> dict[str, Line]:
        """Show each attack that is written on the sheet, by its name. By default there are none."""
        return {}

    def with_present_names(self, character: C) -> C:
        """Give a character with their figures called as these rules now call them."""
        return character

    def fitted(self, character: C) -> C:
        """Give a character who was made under other rules of this system as these have them."""
        return character

    def require_known(self, character: C) -> None:
        """Refuse a sheet from a file that names something which these rules lack, such as a weapon."""

    def value_of(self, character: C, name: str) -> int | None:
        """Give the figure that a whole name stands for in dice. By default only a skill has one."""
        skills = character.sheet.skills
        skill = names.exact(name, [*skills, *self.usual_skills])
        return None if skill is None else skills.get(skill, 0)

    def points_spent(self, character: C) -> Line:
        """Show what their sheet has cost, with the budget in a game that has one."""
        return Line("Points", f"{self.rules.name} has no point costs, so agree the figures with your GM.")

    def unspent(self, character: C) -> int | None:
        """Give the points that they have left to spend, in a game that counts them."""
        return None

    def with_experience(self, before: C, after: C) -> C:
        """Give the character once a GM has changed their XP. By default that is all that changes."""
        return after

    def known_names(self, character: C) -> list[str]:
        """List all that an entry with no keyword can be for, with short forms. By default, the usual skills."""
        return list(self.usual_skills)

    def _without_descriptions(self, sheet: str) -> str:
        """Take out what `own_lines` prints beside its entries, which may have been pasted with them."""
        return sheet

    def _reworded(self, character: C, entry: SheetEntry) -> SheetEntry:
        """Make an entry plain, if it is written in a way that only this game's sheets have."""
        return entry

    def _check(self, character: C, before: C) -> None:
        """Refuse entries that are sound one by one, and not together."""

    def _rewritten(self, before: C, after: C) -> C:
        """Mend what printing the whole sheet and reading it back would get wrong."""
        return after

    def precedence(self, entry: SheetEntry) -> int:
        """Sort lower the entries that others depend on, so that the order they are typed in doesn't matter."""
        return 0

    def _removable(self, character: C) -> dict[str, list[str]]:
        """List by kind all that `_remove` can drop. By default, the things in use and what `lists` hold."""
        held: dict[str, list[str]] = {"attack": [], "armour": []}
        for thing in character.sheet.pack:
            if thing.used_as:
                held[_kind_in_use(thing)].append(thing.name)
        for field in self.lists:
            kind = _KIND_OF_LIST.get(field, field)
            held.setdefault(kind, []).extend(getattr(character.sheet, field))
        return held

    def _remove(self, character: C, name: str) -> C:
        """Drop an entry. By default, a thing in use, or else from the first of `lists` that has it."""
        kind, found = removal.find(name, self._removable(character), f"entry on {character.name}'s sheet")
        for thing in character.sheet.pack:
            if thing.used_as and (_kind_in_use(thing), thing.name) == (kind, found):
                return packs.take(character, thing)
        of_that_kind = [field for field in self.lists if _KIND_OF_LIST.get(field, field) == kind]
        field = next(field for field in of_that_kind if found in getattr(character.sheet, field))
        kept = syntax.without(getattr(character.sheet, field), found)
        return character.with_sheet(**{field: kept})


def _kind_in_use(thing: Thing) -> str:
    return "attack" if thing.used_as == "weapon" else "armour"


def _with_hiding(character: C, answer: str) -> C:
    hidden = parsing.yes_or_no("hidden", answer or "yes")
    if hidden and not character.npc:
        raise Refusal("Only an NPC can be hidden.")
    return character.but(hidden=hidden)
