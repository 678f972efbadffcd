"""Checking a GM's own gear, and an imported character, against the game that they are for."""

from collections.abc import Callable
from dataclasses import replace

from rules.basics import names
from rules.basics.errors import Refusal, RefusalWithExample, Remedy
from rules.basics.models import label
from rules.core.model import Character, Homebrew
from rules.core.requests import Check, Use
from rules.dice.roller import Dice, trial_dice
from rules.game.game import Game
from rules.sheets import ability_text, effect_text
from rules.sheets.ability_text import Ability
from rules.sheets.effect_text import Vocabulary


def homebrew(game: Game, kind: str, name: str, stats: str) -> tuple[Homebrew, str]:
    """Make a new piece of gear. How its figures were understood comes too, as text that reads back the same."""
    kinds = game.equipment.kinds
    if "weapon" not in kinds and names.exact(kind, ("weapon", "armour", "armor", "attack")):
        raise Refusal(
            f"{game.title} has no gear list of weapons and armour. They are written on a sheet.",
            Remedy.ADD_AN_ATTACK,
        )
    kind = names.find(kind, kinds, f"kind of gear in {game.title}", game.rules.aliases_of(kinds))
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
