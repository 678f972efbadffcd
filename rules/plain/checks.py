"""Tests, and what can be spent on them."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from rules.basics import choices, names, parsing
from rules.basics.choices import Choice, Subject
from rules.basics.errors import Refusal, Remedy, within
from rules.core.requests import Bettable, Check
from rules.core.steps import Modifier, nonzero
from rules.dice.roller import Dice
from rules.facts.rolls import RollKind
from rules.game import effects, outcomes, pools
from rules.game.parts.checks import Checks
from rules.game.results import Result
from rules.plain import consequences, meters, throwing
from rules.plain.character import Character
from rules.plain.game_file import Game, Rules
from rules.plain.rolls import Roll
from rules.plain.sections import MOST_FIGURE
from rules.plain.throwing import Inputs, Throw
from rules.sheets import syntax
from rules.sheets.renaming import Renames


class Tested(NamedTuple):
    """It holds the skill and the statistic that a roll is made with. Either may be missing."""

    skill: Modifier | None
    statistic: Modifier | None

    @property
    def names(self) -> list[str]:
        return [part.name for part in self if part and not part.typed]


class PlainChecks(Checks[Character, Rules]):
    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.exist = self.rules.test is not None
        self.bet_option = "boost" if self.rules.procedures.boost_meter else None

    def roll(
        self, character: Character, check: Check, dice: Dice, *, reaction: bool = False
    ) -> Result[Character]:
        rules, roll = self.rules, self.rules.procedures.test
        if roll is None:
            raise Refusal(f"{rules.name} has no rule for a test.", Remedy.EDIT_THE_GAME)
        tested = what_is_tested(rules, character, check.skill, check.stat)
        modifiers = effects.on_test(meters.as_wounded(rules, character), *tested.names)
        inputs = inputs_for(self.game, roll, character, tested, modifiers, check)
        goal = throwing.goal_of(rules, roll, inputs, check.goal)
        thrown = Throw(rules, roll, inputs, goal).make(character, RollKind.CHECK, dice)

        paid = pay(self.game, character, self.price_of_bet(check.boost or 0), dice)
        subject = tested.names[0] if tested.names else ""
        result = outcomes.checked(paid.character, subject, thrown.rolled)
        facts = (*result.facts, *thrown.beside, *paid.facts)
        result = replace(result, facts=facts, standing=(thrown.rank, thrown.rolled.margin))
        following = consequences.those_that_hold(roll, thrown.outcome, thrown.figures)
        if check.blind:
            return consequences.left_to_the_gm(result, following)
        return consequences.play(self.game, result, following, dice)

    def measure(self, test: Result[Character]) -> int:
        """The least of the successes counts for 1, and each better outcome for 1 more."""
        rank, _ = test.standing
        roll = self.rules.procedures.test
        no_better = roll.outcomes[-rank:] if roll else ()
        return sum(outcome.success for outcome in no_better)

    def greatest_measure(self) -> int | None:
        roll = self.rules.procedures.test
        if roll is None:
            return None
        return sum(outcome.success for outcome in roll.outcomes)

    def skill_name(self, character: Character, text: str) -> str:
        return syntax.pick_skill(Renames(self.rules.renamed).of(text), _rollable(self.rules), character)

    def choices(self, subject: Subject, character: Character) -> Iterable[Choice]:
        rules = self.rules
        if subject == "skill":
            return _those_rolled(rules, [*character.sheet.skills, *rules.skills, *rules.statistics])
        if subject == "stat":
            return _those_rolled(rules, rules.statistics)
        if subject == "goal" and rules.test:
            return [choices.explained(name, str(value)) for name, value in rules.test.goals.items()]
        return ()

    def bets(self, character: Character, request: Bettable) -> dict[int, str]:
        boost, meter = self.rules.test and self.rules.test.boost, self.rules.procedures.boost_meter
        if not (boost and meter):
            return super().bets(character, request)
        bets = {0: "+0 · free"}
        affordable = min(boost.most, self.game.harm.left(character, meter) // boost.cost)
        for times in range(1, affordable + 1):
            bets[times] = f"+{times * boost.gives} · {times * boost.cost} {meter}"
        return bets

    def price_of_bet(self, bet: int) -> dict[str, int]:
        boost, meter = self.rules.test and self.rules.test.boost, self.rules.procedures.boost_meter
        if not (boost and meter and bet):
            return {}
        return {meter: bet * boost.cost}

    def gain_of_bet(self, bet: int) -> int | None:
        boost = self.rules.test and self.rules.test.boost
        return bet * boost.gives if boost else None


def _those_rolled(rules: Rules, figures: Iterable[str]) -> Iterable[Choice]:
    """Offer these figures, but for any that the game says aren't rolled. Those can still be typed."""
    listed = {**rules.statistics, **rules.skills}
    return choices.plain([name for name in figures if name not in listed or listed[name].rolled])


def _rollable(rules: Rules) -> list[str]:
    return [*rules.skills, *rules.statistics, *rules.derived, *rules.meters]


def _statistic(rules: Rules, character: Character, name: str) -> Modifier:
    """A meter is rolled with what is left of it."""
    key = f"{name}.left" if name in rules.meters else name
    return Modifier(name, rules.all_figures(character)[key])


def _typed(what: str, figure: int) -> Modifier:
    return Modifier(what, within(f"The {what.lower()}", figure, -MOST_FIGURE, MOST_FIGURE), typed=True)


def what_is_tested(rules: Rules, character: Character, skill_text: str | None, stat_text: str | None) -> Tested:
    """Find the skill and the statistic that a roll names. A skill brings its own statistic, unless told."""
    statistics = [*rules.statistics, *rules.derived, *rules.meters]
    renames = Renames(rules.renamed)
    skill_text, stat_text = renames.of_any(skill_text), renames.of_any(stat_text)
    statistic = None
    if (figure := parsing.integer(stat_text)) is not None:
        statistic = _typed("Statistic", figure)
    elif stat_text:
        statistic = _statistic(rules, character, names.find(stat_text, statistics, "statistic"))

    if (figure := parsing.integer(skill_text)) is not None:
        return Tested(_typed("Skill", figure), statistic)
    if not skill_text:
        return Tested(None, statistic)
    name = syntax.pick_skill(skill_text, _rollable(rules), character)
    if name in statistics and statistic is None:
        return Tested(None, _statistic(rules, character, name))
    if name in statistics:  # Some games roll two statistics together.
        return Tested(_statistic(rules, character, name), statistic)

    listed = rules.skills.get(name)
    if listed and listed.uses and statistic is None:
        statistic = _statistic(rules, character, names.whole(listed.uses, statistics, "statistic"))
    level = character.sheet.skills.get(name, listed.start if listed else 0)
    return Tested(Modifier(name, level), statistic)


def inputs_for(
    game: Game,
    roll: Roll,
    roller: Character,
    tested: Tested,
    modifiers: tuple[Modifier, ...],
    request: Bettable,
) -> Inputs:
    """Gather all that a roll's formulas can name of the roller. A boost that they can't pay for is refused."""
    rules = game.rules
    skill, statistic = tested
    # In a game that rolls only one of the two, the other stands in for it.
    if "statistic" not in roll.names and skill is None:
        skill = statistic
    if "skill" not in roll.names and statistic is None:
        statistic = skill

    boost = rules.test.boost if rules.test else None
    if boost and request.boost:
        within("The boost", request.boost, 0, boost.most)
        require_means(game, roller, game.checks.price_of_bet(request.boost))
        modifiers += (Modifier("Boost", request.boost * boost.gives),)
    modifiers += nonzero(Modifier("Modifier", request.modifier or 0, typed=True))

    inputs = Inputs(rules.all_figures(roller))
    inputs.put("skill", (skill,) if skill else ())
    inputs.put("statistic", (statistic,) if statistic else ())
    inputs.put("modifier", modifiers)
    return inputs


def require_means(game: Game, character: Character, price: dict[str, int]) -> None:
    """Refuse a price that they can't pay, before any die is thrown."""
    for meter, amount in price.items():
        pools.pay(game, character, meter, amount)


def pay(game: Game, character: Character, price: dict[str, int], dice: Dice) -> Result[Character]:
    """Pay for a roll once it has been made, so that the price can't spoil the roll that it buys."""
    result = Result((character,))
    for meter, amount in price.items():
        paid = game.harm.pay(result.character, meter, amount, dice)
        result = Result(paid.characters, facts=(*result.facts, *paid.facts))
    return result
