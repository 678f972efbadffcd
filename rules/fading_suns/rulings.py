"""The figures of our rulings on Fading Suns, which its file gives."""

from functools import lru_cache
from typing import Annotated

from pydantic import AfterValidator, Field

from rules.core import game_file
from rules.core.meters import without_dice
from rules.dice.formula_text import figure_among
from rules.dice.formulas import Formula

_Figure = Annotated[int, Field(ge=0, le=100)]
SKILLS = ["Melee", "Fight"]


@lru_cache(maxsize=64)
def formula(text: str) -> Formula:
    """Read a ruling that is worked out from a character's Melee and Fight."""
    return without_dice(text, figure_among(SKILLS))


def _checked(text: str) -> str:
    formula(text)
    return text


_OfSkills = Annotated[str, AfterValidator(_checked)]


class Rulings(game_file.Rulings):
    parry: _OfSkills
    guard: _OfSkills
    broken_leg: _Figure
    lost_leg: _Figure
    standing: _Figure
    ante_healing: _Figure
    ante_rounds: _Figure
    vitality_rank_cost: _Figure
    vitality_ability_cost: _Figure
    vorox_vitality: _Figure
    rounds_untended: int = Field(ge=1, le=100)
