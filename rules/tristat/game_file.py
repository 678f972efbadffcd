"""The rules of Tri-Stat as one table has them, and the values that they derive from Body, Mind and Soul."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Annotated, Any, ClassVar

from pydantic import AfterValidator, Field

from rules.basics import names
from rules.core import game_file, house
from rules.core.meters import MeterRules, without_dice
from rules.core.model import DEAD
from rules.core.steps import Modifier, nonzero, total
from rules.dice.formula_text import figure_among
from rules.dice.formulas import Formula
from rules.game import effects, game
from rules.sheets import effect_text
from rules.sheets.effect_text import REACHES, Vocabulary
from rules.tristat.character import ATTRIBUTES, STATS, USUAL_SKILLS, Character

# How low a flat bonus can take each value. The combat values can fall below 0.
_LEAST = {
    **dict.fromkeys(["Health", "Energy", "Psyche"], 1),
    **dict.fromkeys(["ACV", "DCV", "MAV", "MDV", "Initiative", "Reaction"], -1000),
    **dict.fromkeys(["Ranged Dodge", "Close Dodge", "Mental Dodge"], -1000),
}

VOCABULARY = Vocabulary(
    tested=(*STATS, *USUAL_SKILLS),
    healed=("Health", "Energy", "Psyche", "Fate"),
    harms=("physical", "mental", "energy"),
    boosted=(*STATS, *ATTRIBUTES),
    reaches=REACHES,
    conditions=(
        "Bleeding",
        "Knocked out",
        "Insane",
        "Catatonic",
        "Permanent injury",
        "Permanent insanity",
        DEAD,
    ),
    aliases={"hp": "Health", "health": "physical", "psyche": "mental", "bleed": "Bleeding"},
)


class House(house.House):
    difficulty: int = Field(12, ge=2, le=40, description="The Difficulty of a check, unless one is given.")
    boost_cost: int = Field(10, ge=1, le=100, description="Energy for each point of boost.")
    soak_cost: int = Field(5, ge=1, le=100, description="Energy for each point of damage soaked.")


def _of_a_sheet(text: str) -> str:
    _formula(text)
    return text


@lru_cache(maxsize=64)
def _formula(text: str) -> Formula:
    return without_dice(text, figure_among([*STATS, *ATTRIBUTES]))


def _an_effect(text: str) -> str:
    return text and effect_text.write(effect_text.read(text, VOCABULARY))


_Effect = Annotated[str, Field(max_length=200), AfterValidator(_an_effect)]


class Rulings(game_file.Rulings):
    margin_for_a_point: int = Field(
        ge=1, le=100, description="The margin for each further point in a challenge."
    )
    most_soaked: Annotated[str, AfterValidator(_of_a_sheet)] = Field(
        description="The most damage from one hit that anyone can pay off with Energy."
    )
    most_attribute_boost: int = Field(
        ge=0, le=20, description="The levels that a boost can add to an Attribute."
    )
    listless: _Effect = Field(description="The effect of Psyche at 0 or less.")
    insane: _Effect = Field(description="The effect of being Insane.")
    permanent_insanity: _Effect = Field(description="The effect of each.")
    permanent_injury: _Effect = Field(description="The effect of each.")
    throw_metres: int = Field(ge=0, le=1000, description="How far a thrown weapon or a harmful item reaches.")
    rounds_untended: int = Field(ge=1, le=100, description="How long bleeding is played out before hours pass.")


class Rules(MeterRules):
    periods: ClassVar[tuple[str, ...]] = ("hour",)  # Tri-Stat counts neither days nor rest.

    house: House = Field(default_factory=House)
    rulings: Rulings

    def names_on_a_sheet(self) -> list[str]:
        return [*STATS, *USUAL_SKILLS, *ATTRIBUTES, "Player", "Worn Armour", "Close Defense"]

    def read_from_sheet(self, character: Character) -> dict[str, int]:
        sheet = character.sheet
        figures = {
            "Player": 0 if character.npc else 1,
            "Worn Armour": sum(suit.armour for suit in sheet.worn),
            "Close Defense": sheet.skill(sheet.close_defense),
        }
        for stat in STATS:
            figures[stat] = sheet.stat(stat)
        for skill in USUAL_SKILLS:
            figures[skill] = sheet.skill(skill)
        for attribute in ATTRIBUTES:
            figures[attribute] = sheet.level(attribute)
        return figures

    def adjusted(self, character: Character, name: str, value: int) -> int:
        """Each value takes its flat bonus before later ones are worked out from it."""
        bonuses: Mapping[Any, int] = character.sheet.bonuses
        return max(_LEAST.get(name, 0), value + bonuses.get(name, 0))

    def boost_to(self, character: Character, value: str) -> tuple[Modifier, ...]:
        """Give what their boosted statistics add to a combat value, or their Attributes to a protection."""
        boosted, causes = _boosted(character, ATTRIBUTES if value.endswith("protection") else STATS)
        if not causes:
            return ()
        gain = self.figures(boosted)[value] - self.figures(character)[value]
        return nonzero(Modifier(names.listing(dict.fromkeys(causes)), gain))

    def most_soaked(self, character: Character) -> int:
        """Give the most damage from one hit that they can choose to pay off."""
        boosted, _ = _boosted(character, (*STATS, *ATTRIBUTES))
        return max(0, _formula(self.rulings.most_soaked).work_out(self.read_from_sheet(boosted)))

    def jumps(self, character: Character) -> tuple[int, ...]:
        """Give how many metres they jump standing, running, and on a Body check."""
        doubling = 2 ** max(0, level_of(character, "Super Strength"))
        bonus = character.sheet.bonuses.get("Jump", 0)
        on_a_check = max(4, self.figures(character)["Run"] // 4)
        return tuple(max(0, metres * doubling + bonus) for metres in (2, 4, on_a_check))


def level_of(character: Character, attribute: str) -> int:
    """Give an Attribute's level, with any boost."""
    return character.sheet.level(attribute) + total(effects.on("boost", character, attribute))


def _boosted(character: Character, figures: Iterable[str]) -> tuple[Character, list[str]]:
    """Give the character with any boosts to these on their sheet, and the names of those boosts."""
    if not (character.state.effects or character.sheet.homebrew):
        return character, []
    sheet, causes = character.sheet, []
    for name in figures:
        boosts = effects.on("boost", character, name)
        causes += [boost.name for boost in boosts]
        if boosts and (stat := names.exact(name, STATS)):
            sheet = sheet.but(stats=sheet.stats | {stat: sheet.stat(stat) + total(boosts)})
        elif boosts:
            sheet = sheet.but(attributes=sheet.attributes | {name: level_of(character, name)})
    return character.but(sheet=sheet), causes


Game = game.Game[Character, Rules]
