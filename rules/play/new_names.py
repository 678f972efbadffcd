"""New names for a game's things, powers, traits, manoeuvres, conditions and money, and what follows them."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, Self, TypeVar

from rules.basics import names
from rules.basics.errors import Refusal
from rules.core import packs
from rules.core.model import Change, Character, Effect, Homebrew, Thing
from rules.game.game import Game
from rules.play import trade
from rules.sheets import ability_text, effect_text, listed_attacks, move_text
from rules.sheets.renaming import Renames

T = TypeVar("T")
ByKind = dict[str, dict[str, str]]  # For each kind, such as "power", each old name with its new one.

# The sections of a game's file that list each kind. An item and its price share a name.
SECTIONS = {
    "item": ("items", "prices"),
    "power": ("powers",),
    "trait": ("traits",),
    "move": ("moves",),
    "condition": ("conditions",),
}


@dataclass(frozen=True)
class NewNames:
    """It holds what one change of rules renames, but for figures, whose old names the game's file keeps."""

    by_kind: ByKind = field(default_factory=dict)
    money: dict[str, str] = field(default_factory=dict)  # The old currency with the new, if they differ.
    # The name and the changes of each condition that a row of the game's tables leaves.
    left_by_rows: tuple[tuple[str, tuple[Change, ...]], ...] = ()

    @classmethod
    def between(cls, old: Game, new: Game, claimed: ByKind) -> Self:
        """Give those of the claimed names that lead from the old game to the new, and any new currency."""
        by_kind: ByKind = {}
        for kind, renamed in claimed.items():
            for was, now in renamed.items():
                if was != now and was in _listed(old, kind) and now in _listed(new, kind):
                    by_kind.setdefault(kind, {})[was] = now
        return cls(by_kind, _new_money(old, new), _left_by_rows(new))

    @classmethod
    def since(cls, game: Game, former: ByKind, currencies: Iterable[str], in_use: Iterable[str] = ()) -> Self:
        """Give what leads to a game from the names that it once had. One that is in use again stays."""
        used_again = [*in_use, *(gear.name for gear in game.rules.gear)]
        by_kind: ByKind = {}
        for kind, renamed in former.items():
            listed = _listed(game, kind)
            for was, now in renamed.items():
                if now in listed and not names.exact(was, [*listed, *used_again]):
                    by_kind.setdefault(kind, {})[was] = now
        currency = game.currency
        things = [currency, *_listed(game, "item"), *used_again]
        money = {was: currency for was in currencies if not names.exact(was, things)}
        return cls(by_kind, money, _left_by_rows(game))

    def after(self, earlier: ByKind) -> ByKind:
        """Give what the first names have become, if these renames follow the earlier ones."""
        found = {}
        for kind in SECTIONS:
            followed = {was: self.of(kind, now) for was, now in earlier.get(kind, {}).items()}
            found[kind] = self.by_kind.get(kind, {}) | followed
        return found

    def reversed(self) -> "NewNames":
        """Give the renames that lead back."""
        by_kind = {kind: _inverted(renamed) for kind, renamed in self.by_kind.items()}
        return replace(self, by_kind=by_kind, money=_inverted(self.money))

    def among(self, kind: str) -> Renames:
        """Give the renames of one kind."""
        return Renames(self.by_kind.get(kind, {}))

    def of(self, kind: str, name: str) -> str:
        """Give what something of this kind is called now."""
        return self.among(kind).of(name)

    def of_money(self, name: str) -> str:
        """Give what a purse is called now. As in a shop, it may have had the singular for its name."""
        was = names.singular_or_plural(name, self.money)
        return self.money[was] if was else name

    def of_thing(self, name: str) -> str:
        """Give what something in a pack or a shop is called now."""
        return self.of_money(self.of("item", name))

    def of_talent(self, character: Character, name: str) -> str:
        """Give what one of their talents is called now. Only powers and traits can be renamed."""
        for kind, levels in character.sheet.traits.items():
            if name in levels:
                return self.of(defined_as(kind), name)
        return name

    def of_reminder(self, name: str) -> str:
        """Give what a reminder is called now. It has the name of a condition, or of whatever left it."""
        for kind in ("condition", "power", "item", "move"):
            if self.of(kind, name) != name:
                return self.of(kind, name)
        return name

    def _of_their_reminder(self, character: Character, name: str) -> str:
        """An injury is named by its row, which isn't renamed with a condition that is called the same."""
        state = character.state
        changes = state.effects.get(name, Effect()).changes
        if state.is_an_injury(name) or (name, changes) in self.left_by_rows:
            return name
        return self.of_reminder(name)

    def in_gear(self, gear: Homebrew) -> Homebrew:
        """Give a definition under its new name, and with those of the conditions that it sets or cures."""
        gear = gear.but(name=self.of(gear.kind, gear.name))
        if "condition" not in self.by_kind:
            return gear
        conditions = self.among("condition")
        if gear.kind == move_text.KIND:
            move = move_text.of(gear)
            new_move = replace(move, sets=conditions.of_any(move.sets))
            return gear if new_move == move else gear.but(stats=str(new_move))
        if gear.kind in ability_text.KINDS:
            ability = ability_text.of(gear)
            new_ability = replace(ability, cures=tuple(map(conditions.of, ability.cures)))
            return gear if new_ability == ability else gear.but(stats=str(new_ability))
        return gear

    def in_character(self, character: Character) -> Character:
        """Give a character with the new names on their sheet and in their state."""
        if not (self.by_kind or self.money):
            return character
        character = self._with_talents(self._with_pack(character))
        state = character.state
        of_reminder = partial(self._of_their_reminder, character)
        return self._with_riders(character).with_state(
            reminders=with_keys(state.reminders, of_reminder),
            effects=with_keys(state.effects, of_reminder),
            dropped=with_keys(state.dropped, self.of_thing),
            dropped_at=with_keys(state.dropped_at, self.of_thing),
            last_weapon=state.last_weapon and self.of_thing(state.last_weapon),
        )

    def _with_pack(self, character: Character) -> Character:
        for name in character.sheet.counters:
            if self.of_money(name) != name:
                character = packs.with_purse_joined(character, name)
        things = character.sheet.pack
        # Each is put back, so that it joins any that they had under its new name already.
        character = character.with_sheet(pack=())
        for thing in things:
            character = packs.put(character, thing.but(name=self.of_thing(thing.name)))
        return character

    def _with_talents(self, character: Character) -> Character:
        sheet = character.sheet
        traits = {}
        for kind, levels in sheet.traits.items():
            traits[kind] = with_keys(levels, self.among(defined_as(kind)).of)
        homebrew = []
        for gear in sheet.homebrew:
            # A system's own talent, such as an Attribute, keeps its name, and so needs the old definition.
            talent = names.exact(gear.name, sheet.trait_names) if gear.kind == "trait" else None
            keeps_its_name = talent is not None and self.of_talent(character, talent) == talent
            renamed = self.in_gear(gear)
            homebrew.append(renamed.but(name=gear.name) if keeps_its_name else renamed)
        return character.with_sheet(traits=traits, homebrew=tuple(homebrew))

    def _with_riders(self, character: Character) -> Character:
        """Give a character whose written attacks set each condition by its new name."""
        sheet = character.sheet
        if not isinstance(sheet, listed_attacks.Sheet):
            return character
        pack: list[Thing] = []
        for thing in sheet.pack:
            if isinstance(thing, listed_attacks.Thing) and thing.attack:
                pack.append(thing.but(attack=self._with_rider(thing.attack)))
            else:
                pack.append(thing)
        natural = {name: self._with_rider(attack) for name, attack in sheet.natural_attacks.items()}
        return character.with_sheet(pack=tuple(pack), natural_attacks=natural)

    def _with_rider(self, attack: Any) -> Any:
        return attack.but(on_wound=self.among("condition").of_any(attack.on_wound))


NONE = NewNames()


def _inverted(renamed: Mapping[str, str]) -> dict[str, str]:
    return {now: was for was, now in renamed.items()}


def with_keys(entries: Mapping[str, T], renamed: Callable[[str], str]) -> dict[str, T]:
    """Give the same values in the same order, each under its new name."""
    return {renamed(name): value for name, value in entries.items()}


def kind_listed_in(section: str | int) -> str | None:
    """Give the kind that a section of a game's file lists, if its names are among those that are followed."""
    for kind, sections in SECTIONS.items():
        if section in sections:
            return kind
    return None


def _listed(game: Game, kind: str) -> list[str]:
    found: list[str] = []
    for section in SECTIONS.get(kind, ()):
        found += getattr(game.rules, section)
    return found


def _left_by_rows(game: Game) -> tuple[tuple[str, tuple[Change, ...]], ...]:
    found = []
    for table in game.rules.tables.values():
        for row in table.rows:
            if row.is_a_condition:
                changes = effect_text.read(row.effect) if row.effect else ()
                found.append((row.condition, changes))
    return tuple(found)


def defined_as(kind_of_trait: str) -> str:
    """Give the kind of definition that a trait on a sheet follows. A curse, for one, is defined as a trait."""
    return kind_of_trait if kind_of_trait in {"power", "occult"} else "trait"


def _new_money(old: Game, new: Game) -> dict[str, str]:
    was, now = old.rules.rulings.currency, new.rules.rulings.currency
    if was == now:
        return {}
    try:
        trade.require_money(old, was)
        trade.require_money(new, now)
    except Refusal:  # A file can call its currency after a figure, and no purse can have such a name.
        return {}
    return {was: now}
