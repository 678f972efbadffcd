"""Rolls, and the Luck that can be spent on them."""

from dataclasses import replace

from rules.basics import names, parsing
from rules.basics.errors import within
from rules.chaos.character import Character
from rules.chaos.game_file import Game, Rules
from rules.core.requests import Bettable, Check
from rules.core.steps import Modifier, nonzero
from rules.dice.notation import parse_amount
from rules.dice.roller import Dice
from rules.facts.rolls import Rolled, RollKind
from rules.game import effects, outcomes, pools
from rules.game.parts.checks import Checks
from rules.game.results import Result
from rules.sheets import syntax


class ChaosChecks(Checks[Character, Rules]):
    bet_option = "boost"

    def roll(
        self, character: Character, check: Check, dice: Dice, *, reaction: bool = False
    ) -> Result[Character]:
        subject, skill = self._what_is_rolled(character, check.skill)
        character, roll = throw(self.game, character, check, skill + effects.on_test(character, subject), dice)
        return outcomes.checked(character, subject, roll)

    def _what_is_rolled(self, character: Character, text: str | None) -> tuple[str, tuple[Modifier, ...]]:
        """Give its name if it has one, and its bonus. A statistic is added as a skill would be."""
        level = parsing.integer(text)
        if level is not None:
            return "", (Modifier("Skill", within("A skill", level, -100, 100)),)
        if not text:
            return "", ()
        subject = self.skill_name(character, text)
        stat = names.exact(subject, self.rules.statistics)
        if stat and not names.exact(subject, character.sheet.skills):
            return subject, (Modifier(stat, self.rules.stat(character, stat)),)
        return subject, skill_bonus(character, subject)

    def measure(self, test: Result[Character]) -> int:
        (margin,) = test.standing
        return 1 + margin // self.rules.rulings.margin_for_a_point

    def bets(self, character: Character, request: Bettable) -> dict[int, str]:
        return pools.boosts(self.game.harm.left(character, "Luck"), request.boost, "Luck", 1)

    def price_of_bet(self, bet: int) -> dict[str, int]:
        return {"Luck": bet}


def skill_bonus(character: Character, name: str | None) -> tuple[Modifier, ...]:
    """Give what a skill adds, which is 0 for one that they lack."""
    if not name:
        return ()
    skills = character.sheet.skills
    return (Modifier(name, skills.get(names.exact(name, skills) or name, 0)),)


def throw(
    game: Game,
    character: Character,
    request: Bettable,
    bonuses: tuple[Modifier, ...],
    dice: Dice,
    dodge: int = 0,
    on_goal: tuple[Modifier, ...] = (),
) -> tuple[Character, Rolled]:
    """Pay any Luck, and roll the table's dice over the goal, or under it if that is the house rule."""
    house = game.rules.house
    goal = syntax.goal("Goal", request.goal, house.goal)
    luck = request.boost or 0
    character = pools.pay(game, character, "Luck", luck)
    bonuses += nonzero(Modifier("Luck", luck), Modifier("Modifier", request.modifier or 0, typed=True))
    harder = nonzero(Modifier("Dodge", dodge), *on_goal)
    if house.roll_under:
        lowered = [replace(part, value=-part.value) for part in harder]
        blank = Rolled(character.who, RollKind.CHECK, "Roll", "", 0, (), (goal, *bonuses, *lowered), under=True)
    else:
        blank = Rolled(character.who, RollKind.CHECK, "Roll", "", 0, bonuses, (goal, *harder))

    def margin_of(natural: int) -> int:
        return blank.margin - natural if blank.under else blank.margin + natural

    def comes_to(natural: int) -> tuple[bool, bool]:
        margin = margin_of(natural)
        return margin >= 0, margin >= dodge

    natural, working = dice.expression(parse_amount(house.dice), comes_to)
    return character, replace(blank, dice=working, natural=natural, success=margin_of(natural) >= 0)
