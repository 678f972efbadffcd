"""Checking a GM's own rules and gear, and an imported character, against the game that they are for."""

import json
import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from rules.basics import names
from rules.basics.errors import FileFault, Refusal, RefusalWithExample, Remedy
from rules.basics.models import label
from rules.core import formula_places, paths
from rules.core.game_file import Sections, at
from rules.core.model import Character, Homebrew
from rules.core.requests import Attack, Check, Use
from rules.dice.roller import Dice, trial_dice
from rules.game.game import Game
from rules.game.system import System
from rules.sheets import ability_text, effect_text, move_text, syntax
from rules.sheets.ability_text import Ability
from rules.sheets.effect_text import Vocabulary
from rules.sheets.move_text import Move

MOST_IN_FORMULAS = 8000
MOST_IN_CHANGES = 60_000
_OTHER_KINDS = dict.fromkeys(["manoeuvre", "maneuver"], move_text.KIND)


def homebrew(game: Game, kind: str, name: str, stats: str) -> tuple[Homebrew, str]:
    """Make a new piece of gear. How its figures were understood comes too, as text that reads back the same."""
    kinds = game.equipment.kinds
    if "weapon" not in kinds and names.exact(kind, ("weapon", "armour", "armor", "attack")):
        raise Refusal(
            f"{game.title} has no gear list of weapons and armour. They are written on a sheet.",
            Remedy.ADD_AN_ATTACK,
        )
    kind = names.find(kind, kinds, f"kind of gear in {game.title}", game.rules.aliases_of(kinds) | _OTHER_KINDS)
    if kind == move_text.KIND:
        move = _move(game, label(name), stats)
        return Homebrew(kind=kind, name=move.name, stats=str(move)), str(move)
    if kind not in ability_text.KINDS:
        return game.equipment.define(kind, label(name), stats)
    try:
        as_typed = ability_text.read(kind, label(name), stats, game.sheets.vocabulary)
        ability = _understood(game, as_typed)
    except RefusalWithExample:
        raise
    except Refusal as refusal:
        raise RefusalWithExample(f"{refusal} For example: {_example_of(game, kind)}.") from None
    return Homebrew(kind=kind, name=ability.name, stats=str(ability)), str(ability)


def as_meant(game: Game, typed: str) -> str:
    """Give stats that someone has just typed. Refuse a skill that is nearly a usual one, unless it is “new”.

    Everyone would roll it untrained. Stored gear isn't asked about, since it has to open as it is.
    """
    vocabulary = game.sheets.vocabulary
    usual = vocabulary.tested
    for entry in syntax.entries(typed):
        skill = entry.after("skill", "roll")
        if not skill or names.exact(skill, usual, vocabulary.among(usual)):
            continue
        if near := names.near_miss(skill, usual) or syntax.shorter_form(skill, usual):
            raise Refusal(f"Did you mean {near}? If {skill} is another skill, write “new skill {skill}”.")
    return re.sub(r"(?i)\bnew (?=skill )", "", typed)


def _move(game: Game, name: str, stats: str) -> Move:
    """Read a manoeuvre, with its names spelt as this game does."""
    words = game.sheets.vocabulary
    try:
        move = move_text.read(name, stats, words)
        if move.stat and not words.ranked:
            raise Refusal(f"{game.title} has no Ranks to compare. Leave “stat” out.")
        if move.stat:
            move = replace(
                move, stat=names.find(move.stat, words.ranked, "statistic", words.among(words.ranked))
            )
        if move.sets:
            move = replace(move, sets=_condition(game, move.sets))
        if own := names.exact(move.leaves or "", words.conditions):
            raise Refusal(
                f"{own} is a condition of the game. Write “sets {own}”, or give the effect another name."
            )
    except RefusalWithExample:
        raise
    except Refusal as refusal:
        raise RefusalWithExample(f"{refusal} For example: {move_text.EXAMPLE}.") from None
    return move


def _condition(game: Game, text: str) -> str:
    known = game.sheets.vocabulary.conditions
    return names.whole(names.exact(text, known, game.rules.aliases_of(known)) or text, known, "condition")


def _example_of(game: Game, kind: str) -> str:
    for gear in game.rules.bundled:
        if gear.kind == kind:
            return gear.stats
    return "effect tests +1"


def _understood(game: Game, ability: Ability) -> Ability:
    """Spell its names as this game does, and try each part, so that none can fail in play."""
    ability = _respelt(ability, game.sheets.vocabulary)
    if ability.cost and game.harm.power_pool is None:
        raise Refusal(f"{game.title} has nothing to pay a cost with.")
    if ability.occult and "occult" not in game.sheets.trait_kinds:
        raise Refusal(f"{game.title} has no Occult Ranks. Leave “occult” out.")

    nobody = game.create("Nobody")
    request = Use(name=ability.name)
    plain = replace(ability, occult=None)  # Nobody has no Occult Rank.
    if game.checks.is_rolled(ability):
        roller, check = game.checks.rolling_for(nobody, plain, request)
        _try("roll", lambda dice: game.roll(roller, check, dice))
    if ability.resist:
        _try("resist", lambda dice: game.roll(nobody, Check(skill=ability.resist), dice))
    if ability.hours and (ability.rounds or not ability.changes):
        _try("hours", lambda dice: game.heal(nobody, ability.mending, dice))
    if ability.damage:
        _try("damage", lambda dice: game.damage(nobody, game.attacks.hit_of(plain, nobody, request), dice))
    return ability


def _respelt(ability: Ability, words: Vocabulary) -> Ability:
    """Give the ability with its statistic, its skills and what it heals spelt as the game does."""

    def spelt(text: str | None) -> str | None:
        if not text:
            return text
        return names.exact(text, words.tested, words.among(words.tested)) or text

    healed = ability.healed
    if healed:
        healed = names.find(healed, words.healed, "thing to heal", words.among(words.healed))
    return replace(
        ability,
        stat=spelt(ability.stat),
        skill=spelt(ability.skill),
        resist=spelt(ability.resist),
        healed=healed,
    )


def _try(part: str, trial: Callable[[Dice], object]) -> None:
    """Try one part of an ability, and name that part in any refusal."""
    try:
        trial(trial_dice())
    except Refusal as refusal:
        raise Refusal(f"Can't use its {part}. {refusal}") from None


def checked_changes(system: System[Any, Any], written: Sections) -> dict[str, Any]:
    """Give changes to a system's file as a table keeps them, once every part has been tried.

    Names in them are spelt as the game has them, and whatever only repeats the file is left out.
    """
    changes = system.spelt(written)
    _require_small(changes)
    _refuse_new_figures(system, changes)
    laid_over = system.rules_type.laid_over
    fewer = paths.without_repeats(changes, system.file)
    if laid_over(system.file, fewer) == laid_over(system.file, changes):
        changes = fewer

    game = system(changes=changes)
    for path, text in game.rules.effects_written().items():
        with at(*path):
            effect = effect_text.read(text, game.sheets.vocabulary)
        if effect != effect_text.read(text):
            changes = paths.put(changes, path, effect_text.write(effect))
    for gear in game.rules.bundled:
        path = (f"{gear.kind}s", gear.name)
        if not game.rules.is_changed(*path):
            continue
        with at(*path):
            understood, _ = homebrew(game, gear.kind, gear.name, gear.stats)
        if ability_text.of(understood) != ability_text.of(gear):
            changes = paths.put(changes, path, understood.stats)
    for name, stats in game.rules.moves.items():
        with at("moves", name):
            move = _move(game, name, stats)
        if move != move_text.read(name, stats, None):
            changes = paths.put(changes, ("moves", name), str(move))
    for path, consequence in game.rules.consequences().items():
        if consequence.sets and paths.get(changes, (*path, "sets")):
            with at(*path, "sets"):
                changes = paths.put(changes, (*path, "sets"), _condition(game, consequence.sets))
    _try_the_sheets(system(changes=changes))
    return changes


def _require_small(changes: Sections) -> None:
    """Reading formulas takes time, and a table's are read again when the bot starts."""
    if len(json.dumps(changes, ensure_ascii=False)) > MOST_IN_CHANGES:
        raise Refusal(f"A game's own rules can have at most {MOST_IN_CHANGES:,} characters.")
    length = 0
    for path, text in formula_places.in_file(changes):
        length += len(text)
        if length > MOST_IN_FORMULAS:
            raise FileFault(f"A game's formulas can have {MOST_IN_FORMULAS:,} characters between them.", *path)


def _refuse_new_figures(system: System[Any, Any], changes: Sections) -> None:
    """A system's procedures would have no use for a figure that they don't know."""
    if system.rules_type.is_all_its_own:
        return
    for section in ("statistics", "derived", "meters"):
        written = changes.get(section)
        for name in written if isinstance(written, dict) else ():
            usual = system.file.get(section, {})
            if name not in usual and not names.near_miss(name, usual):
                why = f"{system.title} has no {name} there, and only a game of your own can have new figures."
                raise FileFault(why, section, name, is_unwanted=True)
            with at(section, name):
                names.whole(name, usual, f"figure of {system.title}")


def _try_the_sheets(game: Game) -> None:
    rules = game.rules
    for name, sheet in rules.starters.items():
        with at("starters", name):
            game.create(name, sheet)
    for name, sheet in rules.templates.items():
        with at("npcs", name, "sheet"):
            game.create(name, sheet, npc=True)
    with at("example"):
        somebody = game.create("Somebody", rules.example)
    for name in game.sheets.known_names(somebody):
        if rules.is_changed("statistics", name):
            with at("statistics", name):
                game.edit(somebody, f"{name} {game.sheets.value_of(somebody, name)}")
    if rules.is_changed("test"):
        with at("test", "roll"):
            game.roll(somebody, Check(), trial_dice())
    if rules.is_changed("attack"):
        with at("attack"):
            game.attack(somebody, game.bystander(somebody), Attack(), trial_dice())


def check_imported(game: Game, character: Character) -> None:
    """Refuse a character from a file whom play would stumble on, though their fields are all valid."""
    try:
        for gear in character.sheet.homebrew:
            homebrew(game, gear.kind, gear.name, gear.stats)
        game.sheets.require_known(character)
        for name, effect in character.state.effects.items():
            names.find(name, character.state.reminders, "reminder")
            if effect.changes:
                effect_text.read(effect_text.write(effect.changes), game.sheets.vocabulary)
        for kind in character.sheet.traits:
            names.find(kind, game.sheets.trait_kinds, "kind of trait")
    except Refusal as refusal:
        raise Refusal(f"That file's {character.name} isn't sound. {refusal}") from None
