"""The part of a game that reads and writes character sheets."""

import re
from abc import ABC, abstractmethod
from functools import partial
from typing import ClassVar, Generic

from rules.basics import names, parsing
from rules.basics.errors import Refusal, Remedy
from rules.core import packs
from rules.core.game_file import R
from rules.core.model import MOST_COUNTED, PORTRAIT, C
from rules.core.steps import Line
from rules.sheets import ability_text, kit, pasted, reading, syntax
from rules.sheets.effect_text import Vocabulary
from rules.sheets.equipment import Equipment
from rules.sheets.reading import Reading
from rules.sheets.syntax import SheetEntry

_SPARE = r"spares?(?=[\s:=]+(?:attack|weapon|armou?r) )"
_MESSAGE_LINK = re.compile(r"https?://(?:\w+\.)?discord(?:app)?\.com/channels/", re.IGNORECASE)
_KEYWORDS = ("portrait", "hidden", "remove", "skills?", "notes?", "items?", "counters?", "xp", _SPARE)


class Sheets(ABC, Generic[C, R]):
    """A game must give `character_type`, `_read` and `own_fields`. The rest have defaults."""

    character_type: type[C]
    usual_skills: ClassVar[tuple[str, ...]] = ()  # Offered and spelt for everyone, whatever their sheet holds.
    lists: ClassVar[tuple[str, ...]] = ("skills",)  # The sheet's fields from which `remove` takes an entry.
    guide: ClassVar[dict[str, str]] = kit.GUIDE  # Entries that work, and what each means.
    keywords: ClassVar[tuple[str, ...]] = ()  # Patterns for the words that start the game's own entries.
    unlikely_skills: ClassVar[dict[str, str]] = {}  # Other games' statistics, folded, and what to write here.
    trait_kinds: ClassVar[kit.TraitKinds] = kit.TRAITS
    vocabulary: ClassVar[Vocabulary] = Vocabulary()  # What its effects can name.

    def __init__(self, rules: R, equipment: Equipment[C, R]) -> None:
        self.rules = rules
        self.equipment = equipment

    def blank(self, name: str, *, npc: bool = False) -> C:
        return self.character_type.model_validate(
            {"name": names.tidy(name), "npc": npc, "sheet": {}, "state": {}}
        )

    def create(self, name: str, sheet: str = "", *, npc: bool = False) -> C:
        character = self.blank(name, npc=npc)
        return self.read(character, sheet).character if sheet else character

    def read(self, character: C, sheet: str, *, whole: bool = False) -> Reading[C]:
        """Apply sheet text, with notes on how it was read. If it is the `whole` sheet, what it omits goes."""
        try:
            entries = self.entries(character, sheet)
        except Refusal as refusal:
            raise reading.refusal(self, [reading.Fault(str(refusal))]) from None
        found = self.try_entries(self._emptied(character) if whole else character, entries, character)
        if found.faults:
            raise reading.refusal(self, found.faults)
        if whole:
            found.character = self._rewritten(character, found.character)
        return found

    def entries(self, character: C, sheet: str, place: str = "") -> list[SheetEntry]:
        syntax.require_short(sheet)
        text = self._without_descriptions(self._without_definitions(character, sheet))
        return pasted.entries(text, partial(self.knows, character), self.fields(character), place)

    def _without_definitions(self, character: C, sheet: str) -> str:
        """A shown sheet ends with what each power, item and trait does."""
        for gear in (*character.sheet.homebrew, *self.rules.gear, *self.rules.bundled):
            if gear.kind in ability_text.KINDS and gear.name in sheet:
                shown = rf"\**{re.escape(gear.name)}[*:]* {re.escape(str(ability_text.of(gear)))}"
                sheet = re.sub(rf"(?m)(?:^|, ){shown}(?=[ \r]*(?:,|$))", "", sheet)
        return sheet

    def try_entries(self, character: C, entries: list[SheetEntry], before: C) -> Reading[C]:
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
        """Spares are read last, or the entry for a weapon in use might take one out of the pack."""
        return entry.after(_SPARE) is not None, self.precedence(entry)

    def _emptied(self, character: C) -> C:
        # Hiding is kept unless the text says otherwise, so that a deleted line can't reveal an NPC.
        return self.blank(character.name, npc=character.npc).but(state=character.state, hidden=character.hidden)

    def _packed(self, character: C, before: C) -> C:
        character = packs.with_wear_kept(character, before)
        return self.equipment.with_definitions(
            character.with_sheet(homebrew=before.sheet.homebrew + character.sheet.homebrew)
        )

    def knows(self, character: C, entry: SheetEntry) -> bool:
        """Whether the entry starts with a keyword, or is for something that has a name in this game."""
        if (
            entry.after(*_KEYWORDS, *self.keywords, *(words for words, _ in self.trait_kinds.values()))
            is not None
        ):
            return True
        name = entry.text.rstrip("0123456789/ +-").rstrip(" :=")
        name = re.sub(r"(?i)(?: (?:rank|ability|flat|bonus|total)){1,3}$", "", name)
        known = [*self.known_names(character), *character.sheet.skills]
        return bool(names.exact(name, known) or names.exact(entry.text, known))

    def read_entry(self, character: C, entry: SheetEntry, before: C) -> C:
        return self._read_shared(character, entry, before) or self._read(character, entry, before)

    def fields(self, character: C) -> dict[str, str]:
        """The sheet as names and values, which read back to the same sheet."""
        fields = self.own_fields(character) | kit.fields(character, self.equipment.entry_for)
        if character.portrait:
            fields["portrait"] = character.portrait
        if character.hidden:
            fields["hidden"] = "yes"
        return fields

    def text(self, character: C) -> str:
        return self.as_text(self.fields(character))

    def as_text(self, fields: dict[str, str]) -> str:
        return "\n".join(f"{name} {value}".strip() for name, value in fields.items())

    def sheet(self, character: C) -> list[Line]:
        """The sheet for reading, with what each power, item and trait on it does."""
        defined = [gear for gear in character.sheet.homebrew if gear.kind in ability_text.KINDS]
        definitions = [Line(gear.name, str(ability_text.of(gear))) for gear in defined]
        return [
            *self.own_lines(character),
            *kit.lines(
                character, self.trait_kinds, self.equipment.entry_for, self.equipment.listed_things(character)
            ),
            *definitions,
        ]

    def _read_shared(self, character: C, entry: SheetEntry, before: C) -> C | None:
        if (link := entry.after("portrait")) is not None:
            link = link.strip("<>")
            if not re.fullmatch(PORTRAIT, link, re.ASCII) or len(link) > 500:
                raise Refusal(
                    "A portrait is a link to a picture, starting https://, of at most 500 characters."
                )
            if _MESSAGE_LINK.match(link) and link != before.portrait:
                raise Refusal("That link is to a message, and not to its picture.", Remedy.UPLOAD_A_PORTRAIT)
            return character.but(portrait=link)
        if (answer := entry.after("hidden")) is not None:
            hidden = parsing.yes_or_no("hidden", answer or "yes")
            if hidden and not character.npc:
                raise Refusal("Only an NPC can be hidden.")
            return character.but(hidden=hidden)
        if (name := entry.after("remove")) is not None:
            if names.fold(name) == "portrait":
                return character.but(portrait="")
            return kit.remove(character, name, self.trait_kinds) or self._remove(character, name)
        if (text := entry.after(_SPARE)) is not None:
            return self._with_spares(character, text, before)
        defined = [gear.name for gear in (*before.sheet.homebrew, *self.rules.gear, *self.rules.bundled)]
        return kit.read(
            character,
            entry,
            self.trait_kinds,
            [*defined, *packs.counts(before), *self.equipment.listed_things(before)],
        )

    def _with_spares(self, character: C, text: str, before: C) -> C:
        """Any entry for a weapon or armour, which goes into the pack."""
        found = re.fullmatch(r"(.+) count (\d+)", text, re.IGNORECASE)
        count = parsing.number("The count", found[2], 0, MOST_COUNTED) if found else 1
        nobody = self.blank(character.name, npc=character.npc)
        nobody = self._read(
            nobody, SheetEntry(found[1] if found else text), nobody.with_sheet(homebrew=before.sheet.homebrew)
        )
        if not nobody.sheet.pack:
            raise Refusal("That would be a part of them, so there can be no spare of it.")
        model = nobody.sheet.pack[0].as_new()
        if not packs.named(character, model.name):
            character = packs.put(character, model)
        return packs.with_stowed(packs.with_figures_of(character, model), model.name, count)

    # What a game must supply

    @abstractmethod
    def _read(self, character: C, entry: SheetEntry, before: C) -> C:
        """Apply one entry, or raise a Refusal. `before` is the character before this edit."""

    @abstractmethod
    def own_fields(self, character: C) -> dict[str, str]:
        """The whole sheet as names and values, each of which `_read` accepts."""

    # What a game may leave as it is

    def own_lines(self, character: C) -> list[Line]:
        """The game's own part of the sheet for reading, derived values included. By default, its entries."""
        return [Line(name, value) for name, value in self.own_fields(character).items()]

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
        """All that an entry with no keyword can be for, short forms included. By default, the usual skills."""
        return list(self.usual_skills)

    def _without_descriptions(self, sheet: str) -> str:
        """Take out what `own_lines` prints beside its entries, which may have been pasted with them."""
        return sheet

    def _check(self, character: C, before: C) -> None:
        """Refuse entries that are sound one by one, and not together."""

    def _rewritten(self, before: C, after: C) -> C:
        """Mend what printing the whole sheet and reading it back would get wrong."""
        return after

    def precedence(self, entry: SheetEntry) -> int:
        """Entries that others depend on sort lower, so that the order they are typed in doesn't matter."""
        return 0

    def _remove(self, character: C, name: str) -> C:
        """Drop an entry. By default, a thing in use, or else from the first of `lists` that has it."""
        holders = {held: field for field in reversed(self.lists) for held in getattr(character.sheet, field)}
        in_use = {thing.name: thing for thing in character.sheet.pack if thing.used_as}
        without_keyword = SheetEntry(name).after("attack", "weapon", "armou?r", "skill", "attribute", "move")
        text = names.exact(name, [*in_use, *holders]) or without_keyword or name
        found = names.find(text, [*in_use, *holders], f"entry on {character.name}'s sheet")
        if found in in_use:
            return packs.take(character, in_use[found])
        field = holders[found]
        return character.with_sheet(**{field: syntax.without(getattr(character.sheet, field), found)})
