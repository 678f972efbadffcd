"""The rules of Chaos as one table has them."""

from typing import Annotated

from pydantic import AfterValidator, Field

from rules.basics.errors import Refusal
from rules.chaos.character import MEDICINE, Character
from rules.core import game_file, house
from rules.core.model import DEAD
from rules.dice.notation import parse_amount
from rules.dice.tree import throws
from rules.game import game
from rules.sheets.effect_text import REACHES, Vocabulary
from rules.sheets.stat_sheets import StatRules

VOCABULARY = Vocabulary(
    tested=(MEDICINE,),
    healed=("DM", "SM", "XM", "Luck"),
    harms=("physical", "stun"),
    reaches=REACHES,
    conditions=("Unconscious", DEAD),
    aliases={"dm": "physical", "sm": "stun"},
)


def _with_dice(text: str) -> str:
    if not any(throws(parse_amount(text))):
        raise Refusal("It needs dice, such as 2d6 or d100")
    return text


class House(house.House):
    dice: Annotated[str, AfterValidator(_with_dice)] = Field("2d6", description="The dice for every roll.")
    goal: int = Field(7, ge=-1000, le=1000, description="The goal of a roll, unless one is given.")
    roll_under: bool = Field(
        False,
        description="On: bonuses raise the goal, Dodge lowers it, and the dice must not exceed it.",
    )


class Rulings(game_file.Rulings):
    margin_for_a_point: int = Field(
        ge=1, le=100, description="The margin for each further point in a challenge."
    )
    stimulant_hours: int = Field(
        ge=0, le=1000, description="How long SM from a spell or an item lasts, unless it says. At 0, for good."
    )
    effects_by_round: bool = Field(description="If false, a timed effect is counted in its bearer's own turns.")
    crawls_at: int = Field(ge=0, le=100, description="With this percentage of DM left, one can only crawl.")
    throw_metres: int = Field(ge=0, le=1000, description="How far a thrown weapon or a harmful item reaches.")


class Rules(StatRules):
    house: House = Field(default_factory=House)
    rulings: Rulings


Game = game.Game[Character, Rules]
