"""The part of a game that rolls tests."""

from abc import abstractmethod
from collections.abc import Iterable
from dataclasses import replace
from typing import Literal, TypeVar

from rules.basics import choices, names
from rules.basics.choices import Choice, Subject
from rules.core.game_file import R
from rules.core.model import C
from rules.core.requests import Bettable, Check, Use
from rules.dice.roller import Dice
from rules.game.parts.part import Part
from rules.game.results import Result
from rules.sheets import syntax
from rules.sheets.ability_text import Ability

B = TypeVar("B", bound=Bettable | Use)


class Checks(Part[C, R]):
    """How a character rolls a test, and what can be bet on one."""

    exist = True  # A game may have no rule for tests.
    bet_option: Literal["ante", "boost"] | None = None  # The field in which a roll is bet on.
    blunder_table: str | None = None  # The table in the game's file on which a GM can roll after a Blunder.

    @abstractmethod
    def roll(self, character: C, check: Check, dice: Dice, *, reaction: bool = False) -> Result[C]:
        """Make a test. A reaction costs no action. `outcomes.checked` builds the result."""

    def measure(self, test: Result[C]) -> int:
        """Give what a successful test counts for in a challenge. By default each is 1."""
        return 1

    def greatest_measure(self) -> int | None:
        """Give the most that `measure` can be for anyone. By default that isn't known."""
        return None

    def help_from(self, test: Result[C]) -> int:
        """Give what a helper's successful test adds to another's roll."""
        return self.rules.rulings.help_gives

    def skill_name(self, character: C, text: str) -> str:
        """Give the skill or statistic that the text means. By default it can be any skill, known or new."""
        return syntax.pick_skill(text, self.game.sheets.usual_skills, character)

    def choices(self, subject: Subject, character: C) -> Iterable[Choice]:
        """Offer skills, and any statistics, goals and limbs. By default there are only skills."""
        if subject == "skill":
            return choices.plain([*character.sheet.skills, *self.game.sheets.usual_skills])
        return ()

    def bets(self, character: C, request: Bettable) -> dict[int, str]:
        """Give the values that `bet_option` can take, with their labels. By default there is no betting."""
        return {0: "As it is"}

    def price_of_bet(self, bet: int) -> dict[str, int]:
        """Give what a bet takes from each pool. By default it is free."""
        return {}

    def gain_of_bet(self, bet: int) -> int | None:
        """Give what a bet adds to a roll, if a table can change that. By default it can't."""
        return None

    def is_rolled(self, ability: Ability) -> bool:
        """Say whether using a power or an item takes a test. By default it does only if its stats say so."""
        return ability.asks_for_a_roll

    def rolling_for(self, user: C, ability: Ability, request: Use) -> tuple[C, Check]:
        """Give the user as that test sees them, and the test. A power's level stands in as a skill."""
        skill = ability.skill
        if ability.kind == "power" and skill is None:
            skill = ability.name
            user = _with_power_as_a_skill(user, skill)
        check = Check(
            skill=f"skill {skill}" if skill else None,
            stat=ability.stat,
            goal=ability.goal,
            ante=request.ante,
            modifier=request.modifier,
            boost=request.boost,
            fate=request.fate,
        )
        return user, check

    def as_rolled(self, ability: Ability, user: C, request: Use) -> Ability:
        """Give the ability with the healing and rounds of this use. By default they are as written."""
        return ability

    def bets_on_a_use(self, ability: Ability, user: C, request: Use) -> dict[int, str]:
        """Give the bets that can be made on its test. By default they are those of any test."""
        return self.bets(*self.rolling_for(user, ability, request))

    def with_bet(self, request: B, bet: int) -> B:
        """Give the request with one of the `bets` in it."""
        if self.bet_option == "ante":
            return replace(request, ante=bet)
        if self.bet_option == "boost":
            return replace(request, boost=bet)
        return request

    def bet_of(self, request: Bettable) -> int:
        """Give the bet that a request holds. None counts as 0."""
        if self.bet_option is None:
            return 0
        return getattr(request, self.bet_option) or 0


def _with_power_as_a_skill(user: C, power: str) -> C:
    powers, skills = user.sheet.powers, user.sheet.skills
    level = powers.get(names.exact(power, powers) or power, 0)
    others = syntax.without(skills, names.exact(power, skills) or "")
    return user.with_sheet(skills=others | {power: level})
