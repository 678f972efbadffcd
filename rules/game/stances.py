"""Choices in a fight that are only an effect on whoever makes them."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from rules.core.game_file import R
from rules.core.model import PARRYING, SURRENDERED, C, Change, Effect
from rules.game import effects
from rules.game.results import Result

if TYPE_CHECKING:
    from rules.game.game import Game


@dataclass(frozen=True)
class Stance:
    name: str  # That of its effect.
    effect: Effect
    takes_action: bool = True


def _harder_to_hit(reach: str | None) -> tuple[Change, ...]:
    return (Change(kind="to be hit", amount=-2, subject=reach),)


AIM = Stance("Aiming", Effect(changes=(Change(kind="attacks", amount=2),), until="attack"))
PARRY = Stance(PARRYING, Effect(changes=_harder_to_hit("melee"), until="turn"))
COVER = Stance("In cover", Effect(changes=_harder_to_hit("ranged"), until="attack"))
COVER_FROM_ALL = Stance("In cover", Effect(changes=_harder_to_hit(None), until="attack"))
SURRENDER = Stance(SURRENDERED, Effect(until="fight"), takes_action=False)
OTHER_NAMES = {"cover": "take cover", "yield": "surrender", "giveup": "surrender", "takeaim": "aim"}


def parry(amount: int) -> Effect:
    """Make the effect of a parry that takes so much off melee attacks."""
    return Effect(changes=(Change(kind="to be hit", amount=-amount, subject="melee"),), until="turn")


def ended_by_falls(game: Game[C, R], result: Result[C]) -> Result[C]:
    """Give the result with the stances ended of anyone whom harm has put out."""
    characters = list(result.characters)
    for place, character in enumerate(characters):
        if character.state.effects and game.harm.disabled(character):
            characters[place] = effects.after(character, "turn", "attack")
    if tuple(characters) == result.characters:
        return result
    return replace(result, characters=tuple(characters))
