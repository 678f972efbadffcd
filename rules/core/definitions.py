"""Checking a power, item or trait against the game that it is for."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from rules.basics import names
from rules.basics.errors import Refusal
from rules.core.hooks import H
from rules.core.model import C
from rules.core.requests import (
    Check,
    Use,
)
from rules.dice.roller import Dice, trial_dice
from rules.sheets.ability_text import Ability

if TYPE_CHECKING:
    from rules.core.system import System


def understood(game: "System[C, H]", ability: Ability) -> Ability:
    """With its names spelt as this game spells them. Each part is tried, so that none can fail in play."""
    nobody, words = game.create("Nobody"), game.vocabulary

    def tried(part: str, trial: Callable[[Dice], object]) -> None:
        try:
            trial(trial_dice())
        except Refusal as refusal:
            raise Refusal(f"Can't use its {part}. {refusal}") from None

    def spelt(text: str | None) -> str | None:
        return text and (names.exact(text, words.tested, words.among(words.tested)) or text)

    healed = ability.healed and names.find(
        ability.healed, words.healed, "thing to heal", words.among(words.healed)
    )
    ability = replace(
        ability,
        stat=spelt(ability.stat),
        skill=spelt(ability.skill),
        resist=spelt(ability.resist),
        healed=healed,
    )
    if ability.cost and game.power_pool is None:
        raise Refusal(f"{game.title} has nothing to pay a cost with.")
    if ability.occult and "occult" not in game.trait_kinds:
        raise Refusal(f"{game.title} has no Occult Ranks. Leave “occult” out.")
    plain = replace(ability, occult=None)  # Nobody has no Occult Rank.
    if game.is_rolled(ability):
        roller, check = game.rolling_for(nobody, plain, Use(name=ability.name))
        tried("roll", lambda dice: game.roll(roller, check, dice))
    if ability.resist:
        tried("resist", lambda dice: game.roll(nobody, Check(skill=ability.resist), dice))
    if ability.damage:
        tried("damage", lambda dice: game.damage(nobody, game.hit_of(plain, nobody, Use(name="")), dice))
    return ability
