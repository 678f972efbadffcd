"""The figures of our rulings on Fading Suns, which its file gives."""

from functools import lru_cache
from typing import Annotated

from pydantic import AfterValidator, Field

from rules.core import game_file
from rules.core.meters import without_dice
from rules.dice.formula_text import figure_among
from rules.dice.formulas import Formula

_Figure = Annotated[int, Field(ge=0, le=100)]
_Metres = Annotated[int, Field(ge=0, le=1000)]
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
    parry: _OfSkills = Field(description="What a parry takes off melee attacks.")
    guard: _OfSkills = Field(description="What a target adds to the Goal of a manoeuvre.")
    broken_leg: _Figure = Field(description="What each takes off Dodge, Sneak and Vigor.")
    lost_leg: _Figure = Field(description="The same for each lost leg.")
    standing: _Figure = Field(description="The further actions that it takes to stand, for each such leg.")
    ante_healing: _Figure = Field(description="What each step of Ante adds to a power's or an item's healing.")
    ante_rounds: _Figure = Field(description="What each adds to the rounds of its effect.")
    occult_sets_ante: bool = Field(description="A power's Ante starts at its user's Occult Rank, if higher.")
    ability_breaks_ties: bool = Field(description="The higher Ability wins a contest that is otherwise level.")
    vitality_rank_cost: _Figure = Field(description="The points for each step of a modifier to Vitality Rank.")
    vitality_ability_cost: _Figure = Field(description="The same for its Ability.")
    vorox_vitality: _Figure = Field(description="The steps of Vitality Rank that a Vorox has for nothing.")
    move_metres: _Metres = Field(description="How far one move goes.")
    limp_metres: _Metres = Field(description="How far with a broken or lost leg.")
    crawl_metres: _Metres = Field(description="How far when prone, or with two such legs.")
    throw_metres: _Metres = Field(description="How far a harmful item is thrown, unless it has a range.")
    rounds_untended: int = Field(ge=1, le=100, description="How long bleeding is played out before hours pass.")
