"""Checks, with the Energy and Fate that can be spent on them."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from rules.basics import choices, names, parsing
from rules.basics.audience import Audience
from rules.basics.choices import Choice, Subject
from rules.basics.errors import Refusal, within
from rules.core.requests import Bettable, Check, Use
from rules.core.steps import Modifier, nonzero, total
from rules.dice.roller import Dice
from rules.facts.details import Fact
from rules.facts.metered import BoostPaid, FateSpent
from rules.facts.rolls import Rolled, RollKind
from rules.game import effects, outcomes, pools
from rules.game.parts.checks import Checks
from rules.game.results import Result
from rules.sheets import syntax
from rules.sheets.ability_text import Ability
from rules.tristat.afflictions import as_afflicted
from rules.tristat.character import STATS, USUAL_SKILLS, Character
from rules.tristat.game_file import Game, Rules


class TriStatChecks(Checks[Character, Rules]):
    bet_option = "boost"

    def roll(
        self, character: Character, check: Check, dice: Dice, *, reaction: bool = False
    ) -> Result[Character]:
        subject, modifiers = self._what_is_checked(as_afflicted(self.rules, character), check)
        goal = syntax.goal("Difficulty", check.goal, self.rules.house.difficulty)
        character, earlier, roll = effort(
            self.game, character, check, Attempt("Check", modifiers, (goal,)), dice
        )
        return outcomes.checked(character, subject, roll, earlier)

    def _what_is_checked(self, character: Character, check: Check) -> tuple[str, tuple[Modifier, ...]]:
        """Give the name of what is checked, and the statistic, skill and effects that go into it."""
        subject, stat, skill = self._read_skill(character, check)
        if stat is None and subject:
            raise Refusal(
                f"{character.name}'s {subject} needs a statistic. Add stat:Body, stat:Mind or stat:Soul, "
                f"or for one who resists write “{subject} with Mind”. "
                f"The entry “{subject} uses Mind” keeps it on a sheet."
            )
        if stat is None:
            raise Refusal("A check needs a statistic. Add stat:Body, stat:Mind or stat:Soul, or a number.")
        value = parsing.integer(stat)
        if value is not None:
            given = Modifier("Statistic", within("A statistic", value, 1, 12))
            return subject, (given, *skill, *effects.on_test(character, subject))
        name = names.find(stat, STATS, "statistic")
        own = Modifier(name, character.sheet.stat(name))
        return subject or name, (own, *skill, *effects.on_test(character, name, subject))

    def _read_skill(self, character: Character, check: Check) -> tuple[str, str | None, tuple[Modifier, ...]]:
        """Give the skill's name if it has one, the statistic that goes with it, and what it adds."""
        level = parsing.integer(check.skill)
        if level is not None:
            return "", check.stat, (Modifier("Skill", within("A skill", level, 0, 6)),)
        if not check.skill:
            return "", check.stat, ()
        name = self.skill_name(character, check.skill)
        if name in STATS and check.stat is None:
            return name, name, ()
        stat = check.stat or character.sheet.stat_for(name)
        return name, stat, (Modifier(name, character.sheet.skill(name)),)

    def skill_name(self, character: Character, text: str) -> str:
        return syntax.pick_skill(text, (*USUAL_SKILLS, *STATS), character)

    def choices(self, subject: Subject, character: Character) -> Iterable[Choice]:
        return choices.plain(STATS) if subject == "stat" else super().choices(subject, character)

    def measure(self, test: Result[Character]) -> int:
        (margin,) = test.standing
        return 1 + margin // self.rules.rulings.margin_for_a_point

    def bets(self, character: Character, request: Bettable) -> dict[int, str]:
        price = self.rules.house.boost_cost
        affordable = self.game.harm.left(character, "Energy") // price
        return pools.boosts(affordable, request.boost, "Energy", price)

    def price_of_bet(self, bet: int) -> dict[str, int]:
        return {"Energy": bet * self.rules.house.boost_cost}

    def rolling_for(self, user: Character, ability: Ability, request: Use) -> tuple[Character, Check]:
        has_a_statistic = ability.stat or ability.skill in STATS or user.sheet.stat_for(ability.skill or "")
        if not has_a_statistic:
            ability = replace(ability, stat="Mind")
        return super().rolling_for(user, ability, request)


@dataclass(frozen=True)
class Attempt:
    """A roll that is about to be made."""

    name: str
    modifiers: tuple[Modifier, ...]
    goal: tuple[Modifier, ...]
    kind: RollKind = RollKind.CHECK
    goal_audience: Audience = Audience.EVERYONE
    near: int = 0  # How far short a failure can fall and still be a lesser one.


def throw(character: Character, attempt: Attempt, dice: Dice) -> Rolled:
    """Roll 2d6 against a Difficulty."""
    needed = total(attempt.goal) - total(attempt.modifiers)
    faces = dice.roll(2, 6, lambda faces: (sum(faces) >= needed, sum(faces) >= needed - attempt.near))
    return Rolled(
        character.who,
        attempt.kind,
        attempt.name,
        faces,
        sum(faces),
        attempt.modifiers,
        attempt.goal,
        success=sum(faces) >= needed,
        goal_audience=attempt.goal_audience,
    )


def effort(
    game: Game, character: Character, request: Bettable, attempt: Attempt, dice: Dice
) -> tuple[Character, list[Fact], Rolled]:
    """Make the attempt with the request's modifier, boost and Fate. What led to the last roll comes too."""
    if request.fate and game.harm.left(character, "Fate") < 1:
        raise Refusal(f"{character.name} has no Fate left. Roll without it.")
    earlier: list[Fact] = []
    if request.boost:
        cost = request.boost * game.rules.house.boost_cost
        character = pools.pay(game, character, "Energy", cost)
        earlier.append(BoostPaid(character.who, cost))
    extras = nonzero(
        Modifier("Boost", request.boost or 0), Modifier("Modifier", request.modifier or 0, typed=True)
    )
    if extras:
        attempt = replace(attempt, modifiers=attempt.modifiers + extras)

    roll = throw(character, attempt, dice)
    if request.fate and not roll.success:
        character = character.lose("Fate", 1)
        earlier += [replace(roll, kind=RollKind.CHECK), FateSpent(character.who)]
        roll = throw(character, attempt, dice)
    return character, earlier, roll
