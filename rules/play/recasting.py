"""Carrying a character over from one game's rules to another's, with nothing of theirs lost unsaid."""

from dataclasses import dataclass, field

from pydantic import ValidationError

from rules.basics import names
from rules.basics.errors import Refusal
from rules.core import packs
from rules.core.model import LONGEST_NOTE, Character, Effect, Homebrew
from rules.game.game import Game
from rules.play import definitions
from rules.play.new_names import NONE, NewNames
from rules.sheets import effect_text, renaming, syntax
from rules.sheets.syntax import SheetEntry


@dataclass
class Recast:
    character: Character
    losses: list[str] = field(default_factory=list)  # What of theirs no longer counts.


def recast(old: Game, new: Game, character: Character, new_names: NewNames = NONE) -> Recast:
    """Give a character as the new rules have them."""
    if old.system is new.system:
        found = Recast(new.sheets.with_present_names(character))
    else:
        found = _of_another_system(old, new, character)
    found.character = new_names.in_character(found.character)
    _keep_definitions_that_work(old, new, found, new_names)
    _keep_state_that_counts(new, found)

    fitted = new.sheets.fitted(found.character)
    for thing in found.character.sheet.pack:
        if thing.used_as and not packs.is_in_use(fitted, thing.name):
            found.losses.append(f"{thing.name} becomes a plain item")
    found.character = new.equipment.with_definitions(fitted)
    try:
        new.sheets.character_type.model_validate(found.character.model_dump())
    except ValidationError:
        raise Refusal(f"{character.name} has more on their sheet than {new.title} can hold.") from None
    return found


def renames(old: Game, new: Game) -> dict[str, str]:
    """Give each figure of the old game that the new one calls otherwise, with its new name."""
    old_figures = old.sheets.known_names(old.sheets.blank("Nobody"))
    new_figures = new.sheets.known_names(new.sheets.blank("Nobody"))
    found = (
        renaming.since(old.rules.renamed, new.rules.renamed, new_figures) if old.system is new.system else {}
    )
    return {was: now for was, now in found.items() if names.exact(was, old_figures)}


def fits(game: Game, character: Character) -> bool:
    """Say whether a character of this system can be played by these rules just as they are."""
    try:
        if game.rules.changes:
            definitions.check_imported(game, character)
        return game.sheets.fitted(character) == character
    except Refusal:
        return False


def works(game: Game, gear: Homebrew) -> bool:
    """Say whether a definition can be played in this game."""
    try:
        definitions.homebrew(game, gear.kind, gear.name, gear.stats)
    except Refusal:
        return False
    return True


def is_an_effect(game: Game, text: str) -> bool:
    """Say whether an effect can be played in this game."""
    try:
        effect_text.read(text, game.sheets.vocabulary)
    except Refusal:
        return False
    return True


def _keep_definitions_that_work(old: Game, new: Game, found: Recast, new_names: NewNames) -> None:
    defined_anew = {(gear.kind, names.fold(gear.name)) for gear in (*new.rules.bundled, *new.rules.gear)}
    from_the_old_file = {(gear.kind, new_names.of(gear.kind, gear.name)) for gear in old.rules.bundled}
    # A name that the file gains means the same for everyone, whatever they had under it.
    new_to_the_file = {(gear.kind, gear.name) for gear in new.rules.bundled} - from_the_old_file
    kept = []
    for gear in found.character.sheet.homebrew:
        has_a_successor = (gear.kind, names.fold(gear.name)) in defined_anew
        if has_a_successor and (gear.kind, gear.name) in from_the_old_file | new_to_the_file:
            continue
        if works(new, gear):
            kept.append(gear)
        elif not has_a_successor:
            found.losses.append(f"{gear.name} has no stats")
    found.character = found.character.with_sheet(homebrew=tuple(kept))


def _keep_state_that_counts(new: Game, found: Recast) -> None:
    state = found.character.state
    effects: dict[str, Effect] = {}
    for name, effect in state.effects.items():
        if not effect.changes or is_an_effect(new, effect_text.write(effect.changes)):
            effects[name] = effect
        else:
            found.losses.append(f"{name} has no effect")
    spent = {}
    for name, lost in state.spent.items():
        if pool := names.exact(name, new.harm.pools):
            spent[pool] = lost
        else:
            found.losses.append(f"the {lost} {name} that they had lost no longer counts")
    found.character = found.character.with_state(effects=effects, spent=spent)


# From one system to another


def _of_another_system(old: Game, new: Game, character: Character) -> Recast:
    """Figures carry over where the new game can read them, and otherwise become a note."""
    sheet, state = character.sheet, character.state
    made = new.sheets.blank(character.name, npc=character.npc)
    made = made.but(hidden=character.hidden, portrait=character.portrait, prefix=character.prefix)
    made, unread = _with_figures(old, new, character, made)

    things = tuple(
        made.sheet.thing_type(name=name, count=count) for name, count in packs.counts(character).items()
    )
    traits, bare_names = _traits(old, new, character)
    made = made.with_sheet(
        pack=made.sheet.pack + things,
        counters=sheet.counters,
        traits=traits,
        notes=sheet.notes + _as_notes(old.title, unread),
        homebrew=sheet.homebrew,
    )
    made = made.with_state(dead=state.dead, reminders=state.reminders, effects=state.effects, spent=state.spent)

    losses = [f"{entry} becomes a note" for entry in unread[:1]]
    if len(unread) > 1:
        losses = [f"{names.listing(unread, most=3)} become a note"]
    equipment = dict.fromkeys(thing.name for thing in sheet.pack if old.equipment.slot_of(character, thing))
    if equipment:
        losses.append(f"{names.listing(equipment)} will be in the pack, with no figures from {old.title}")
    if bare_names:
        losses.append(f"{names.listing(bare_names)} will be among their traits, with no rules from {old.title}")
    if old.harm.severity(character) and not new.harm.severity(made):
        losses.append("their wounds don't carry over")
    return Recast(made, losses)


def _with_figures(old: Game, new: Game, character: Character, made: Character) -> tuple[Character, list[str]]:
    # Things and talents may be secrets, so they keep their own places and never go into a note.
    only_figures = character.but(sheet=character.sheet.without_talents(character.sheet.talents).but(pack=()))
    usual = old.sheets.own_fields(old.sheets.blank(character.name, npc=character.npc))
    unread = []
    for name, value in old.sheets.own_fields(only_figures).items():
        entry = f"{name} {value}".strip()
        if usual.get(name) == value:
            continue
        try:
            made = new.sheets.read_entry(made, SheetEntry(entry), made)
        except Refusal:
            unread.append(entry)
    return made, unread


def _traits(old: Game, new: Game, character: Character) -> tuple[dict[str, dict[str, int]], list[str]]:
    """Give their traits by kind, and the names of the other talents, which become plain traits."""
    traits: dict[str, dict[str, int]] = {}
    others = dict.fromkeys(character.sheet.talents, 1)
    for kind, levels in character.sheet.traits.items():
        kept_as = kind if kind in new.sheets.trait_kinds else "trait"
        traits[kept_as] = traits.get(kept_as, {}) | levels
        for name in levels:
            others = syntax.without(others, name)

    for entry, value in old.sheets.own_fields(character).items():
        talent = names.exact(entry, others) or names.exact(entry.partition(" ")[2], others)
        if talent and value.isdigit():
            others[talent] = int(value)
    if others:
        traits["trait"] = traits.get("trait", {}) | others
    return traits, list(others)


def _as_notes(title: str, entries: list[str]) -> tuple[str, ...]:
    notes: list[str] = []
    for entry in entries:
        if notes and len(notes[-1]) + len(entry) + 2 <= LONGEST_NOTE:
            notes[-1] += f", {entry}"
        else:
            notes.append(f"In {title}: {entry}")
    return tuple(notes)
