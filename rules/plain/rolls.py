"""Reading how a game's file says that a test or an attack is rolled."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

from rules.basics import names
from rules.basics.errors import FileFault, Refusal
from rules.core.game_file import at
from rules.core.meters import without_dice
from rules.dice.formula_text import Meaning, figure_among, parse_formula
from rules.dice.formulas import Count, Figure, Formula, Operation, Term, terms
from rules.dice.tree import Span
from rules.plain import sections

MODIFIER = Figure("modifier")
OF_THE_ROLLER = ("skill", "statistic", "modifier")
OF_THE_DICE = ("total", "natural", "count", "matching")

_MOST_COUNTS = 10


@dataclass(frozen=True)
class Outcome:
    name: str
    when: Formula | None
    success: bool
    damage: Formula | None = None
    backlash: Formula | None = None
    meter: str | None = None


@dataclass(frozen=True, eq=False)
class After:
    written: sections.After
    outcome: str | None
    when: Formula | None
    table: str | None

    @property
    def name(self) -> str:
        """What its condition is called, if it leaves one."""
        return self.written.name or self.outcome or ""

    @property
    def results(self) -> list[str]:
        """What it does, a few words for each thing."""
        on_a_table = [f"rolls on {self.table}"] if self.table else []
        return self.written.results + on_a_table


@dataclass(frozen=True)
class Roll:
    """It is a test or an attack, with its formulas read and all that was left out filled in."""

    formula: Formula
    goal: Formula | None
    under: bool
    beside: dict[str, Formula]
    outcomes: tuple[Outcome, ...]
    after: tuple[After, ...]
    counts: dict[str, Span]  # The faces that are asked about, by the name of each question.
    names: frozenset[str]  # All that its formulas name.

    @cached_property
    def size(self) -> int:
        """How many parts there are to the formulas that the odds work out for each fall of the dice."""
        formulas = [rule.when for rule in self.after] + [outcome.when for outcome in self.outcomes]
        size = sum(len(list(formula.walk())) for formula in formulas if formula)
        damages = [formula for each in self.outcomes for formula in (each.damage, each.backlash) if formula]
        return 10 + size + 2 * max((len(list(formula.walk())) for formula in damages), default=0)

    @cached_property
    def terms(self) -> list[Term]:
        return terms(self.formula)

    @property
    def is_held_against_its_goal(self) -> bool:
        """Whether the goal is for the total to meet. Otherwise it only shapes the dice, as in 5d10t(goal)."""
        return self.goal is not None and "goal" not in self.formula.names


@dataclass(frozen=True)
class Source:
    """It is a section that says how to roll, with its name in the file."""

    name: str
    section: sections.Rolling


@dataclass(frozen=True)
class Known:
    """It lists the names that a roll can refer to."""

    figures: list[str]
    meters: Collection[str]
    tables: Collection[str]


class RollReader:
    """It reads one roll. Each part comes from the first of the sources that gives it."""

    def __init__(self, sources: list[Source], known: Known, attack: sections.Attack | None = None) -> None:
        self._sources = sources
        self._known = known
        self._figures = known.figures
        self._attack = attack
        self._keywords = list(OF_THE_ROLLER)
        if attack:
            self._keywords += ["ranged", "distance", *attack.tags]

    def _giving(self, key: str) -> Source:
        for source in self._sources:
            if getattr(source.section, key) not in (None, {}, ()):
                return source
        return self._sources[0]

    def _meaning(self, *more_keywords: str, more_figures: list[str] | None = None) -> Meaning:
        return figure_among(self._figures + (more_figures or []), keywords=[*self._keywords, *more_keywords])

    def read(self) -> Roll:
        """Give the roll, or refuse the place where it is at fault."""
        goal = self._goal()
        if goal:
            self._keywords.append("goal")
        formula = self._formula()
        beside = self._beside()
        outcomes = self._outcomes(list(beside), has_a_goal=goal is not None)

        under = self._giving("under").section.under
        if under is None:
            under = any(_favours_low_rolls(outcome) for outcome in outcomes)
        formulas = [formula, *beside.values(), *filter(None, [goal])]
        # Wounds and effects have to count somewhere, so a file that forgets them gets the usual place.
        if not any("modifier" in each.names for each in formulas):
            if under and goal:
                goal = Operation(goal, "+", MODIFIER)
            else:
                formula = Operation(formula, "−" if under else "+", MODIFIER)

        for outcome in outcomes:
            formulas += filter(None, [outcome.when, outcome.damage, outcome.backlash])
        after = self._after(outcomes, list(beside))
        formulas += [rule.when for rule in after if rule.when]
        named = frozenset(name for each in formulas for name in each.names)
        return Roll(formula, goal, under, beside, outcomes, after, self._counts_in(formulas), named)

    def _goal(self) -> Formula | None:
        source = self._giving("goal")
        if source.section.goal is None:
            return None
        with at(source.name, "goal"):
            goal = parse_formula(source.section.goal, self._meaning())
            if goal.has_dice:
                raise Refusal(
                    "A goal can't have dice. Give them a name under “beside”, and use that in outcomes."
                )
        return goal

    def _formula(self) -> Formula:
        source = self._giving("roll")
        with at(source.name, "roll"):
            if source.section.roll is None:
                raise Refusal("It is missing.")
            formula = parse_formula(source.section.roll, self._meaning())
            if not formula.has_dice:
                raise Refusal("It needs dice.")
        return formula

    def _beside(self) -> dict[str, Formula]:
        source = self._giving("beside")
        found = {}
        for name, text in source.section.beside.items():
            with at(source.name, "beside", name):
                if names.exact(name, [*self._figures, *self._keywords, *OF_THE_DICE]):
                    raise Refusal(f"{name} means something else already.")
                found[name] = parse_formula(text, self._meaning())
        return found

    def _outcomes(self, beside: list[str], *, has_a_goal: bool) -> tuple[Outcome, ...]:
        source = self._giving("outcomes")
        listed = source.section.outcomes
        if not listed and not has_a_goal:
            raise FileFault("A roll needs a goal, or outcomes.", source.name, "goal")
        if not listed:
            sign = "<=" if self._giving("under").section.under else ">="
            success = sections.Outcome(name="Success", when=f"total {sign} goal", success=True)
            listed = (success, sections.Outcome(name="Failure"))

        found = []
        for place, outcome in enumerate(listed):
            with at(source.name, "outcomes", place):
                is_last = place == len(listed) - 1
                if outcome.when is None and not is_last:
                    raise FileFault(
                        "Only the last outcome can have no “when”, or no later outcome could ever come up.",
                        "when",
                    )
            found.append(self._outcome(outcome, beside, (source.name, "outcomes", place)))
        if found[-1].when:  # Every roll has to come to something.
            found.append(Outcome("Failure", None, success=False))
        if not any(outcome.success for outcome in found):
            raise FileFault("No outcome is a success.", source.name, "outcomes", 0, "success", instead=True)
        return tuple(found)

    def _outcome(self, outcome: sections.Outcome, beside: list[str], path: tuple[str, str, int]) -> Outcome:
        when = None
        if outcome.when is not None:
            when = without_dice(outcome.when, self._meaning(*OF_THE_DICE, more_figures=beside), *path, "when")
        if self._attack is None:
            return Outcome(outcome.name, when, outcome.success)

        keywords = [*self._keywords, *OF_THE_DICE]
        of_damage = figure_among(self._figures + beside, keywords=keywords, dice=["weapon"])
        damage = backlash = None
        if outcome.damage is not None:
            with at(*path, "damage"):
                if not outcome.success:
                    raise Refusal("Only a success does damage. For damage to the attacker, use backlash.")
                damage = parse_formula(outcome.damage, of_damage)
        elif outcome.success:
            with at("attack", "damage"):
                damage = parse_formula(self._attack.damage, of_damage)
        if outcome.backlash is not None:
            with at(*path, "backlash"):
                backlash = parse_formula(outcome.backlash, of_damage)
        with at(*path, "meter"):
            meter = names.whole(outcome.meter, self._known.meters, "meter") if outcome.meter else None
        return Outcome(outcome.name, when, outcome.success, damage, backlash, meter)

    def _after(self, outcomes: tuple[Outcome, ...], beside: list[str]) -> tuple[After, ...]:
        source = self._giving("after")
        if self._sources[0].section.outcomes:  # The test's rules are about the test's outcomes.
            source = self._sources[0]
        keywords = [*OF_THE_DICE, "damage"] if self._attack else OF_THE_DICE
        meaning = self._meaning(*keywords, more_figures=beside)

        found = []
        for place, rule in enumerate(source.section.after):
            path = (source.name, "after", place)
            if rule.to == "target" and source.name == "test":
                raise FileFault("A test has no target. Put this under [attack].", *path, "to", instead="roller")
            when = without_dice(rule.when, meaning, *path, "when") if rule.when else None
            with at(*path, "outcome"):
                listed = [outcome.name for outcome in outcomes]
                outcome = names.whole(rule.outcome, listed, "outcome") if rule.outcome else None
            with at(*path, "table"):
                table = names.whole(rule.table, self._known.tables, "table") if rule.table else None
            if rule.is_a_condition and not (rule.name or outcome):
                raise FileFault("Its condition needs a name.", *path, "name", instead="Shaken")
            found.append(After(rule, outcome, when, table))
            if not found[-1].results:
                raise FileFault("It does nothing. Give it an effect, a change or a table.", *path, "effect")
        return tuple(found)

    def _counts_in(self, formulas: list[Formula]) -> dict[str, Span]:
        counts = {}
        for formula in formulas:
            for part in formula.walk():
                if isinstance(part, Count):
                    counts[part.name] = part.faces
        if len(counts) > _MOST_COUNTS:
            why = f"A roll can count at most {_MOST_COUNTS} different faces."
            raise FileFault(why, self._giving("outcomes").name, "outcomes")
        return counts


def _favours_low_rolls(outcome: Outcome) -> bool:
    """Say whether it is a success for a total that stays under the goal."""
    if not (outcome.success and outcome.when):
        return False
    for part in outcome.when.walk():
        if not isinstance(part, Operation) or part.sign not in {"<", "≤", ">", "≥"}:
            continue
        lesser, greater = (part.left, part.right) if part.sign in {"<", "≤"} else (part.right, part.left)
        if lesser in {Figure("total"), Figure("natural")} and greater == Figure("goal"):
            return True
    return False
