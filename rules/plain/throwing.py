"""Rolling a test or an attack by its formulas."""

from dataclasses import dataclass, field
from typing import NamedTuple

from rules.basics import names, parsing
from rules.basics.errors import Refusal, TooManyWays
from rules.core.steps import Modifier, nonzero, total
from rules.dice import formulas, tree
from rules.dice.formulas import Figure, Figures, Formula, Term
from rules.dice.roller import Dice, Fall
from rules.dice.tree import Node, Span
from rules.facts.rolls import Rolled, RollKind
from rules.plain import rolls
from rules.plain.character import Character
from rules.plain.game_file import Rules
from rules.plain.procedures import TARGET
from rules.plain.rolls import MODIFIER, Outcome, Roll

_MOST_FACES_MATCHED = 100
_MOST_WORK = 250_000  # How many parts of formulas the odds of one roll may work out.
_ANY_WEAPON: dict[str, Node] = {"weapon": tree.Number(1)}


@dataclass
class Inputs:
    """It holds the figures that a roll's formulas can name, and what the roller's own are made of."""

    figures: dict[str, int]
    made_of: dict[str, tuple[Modifier, ...]] = field(default_factory=dict)

    def put(self, name: str, parts: tuple[Modifier, ...]) -> None:
        """Set one of the names that stand for whatever is being rolled, such as “skill”."""
        self.figures[name] = total(parts)
        self.made_of[name] = parts

    def shown(self, term: Term) -> tuple[Modifier, ...]:
        """Give a term that has no dice as the named amounts that it adds."""
        formula = term.formula.deciding(self.figures)
        if isinstance(formula, Figure) and formula.name in self.made_of:
            parts = self.made_of[formula.name]
            return tuple(Modifier(part.name, term.sign * part.value, part.typed) for part in parts)
        value = term.sign * formula.work_out(self.figures)
        if not formula.names:
            return (Modifier("Penalty" if value < 0 else "Base", value),)
        return (Modifier(self._name_of(formula), value),)

    def _name_of(self, formula: Formula) -> str:
        """Name a term by its formula, or if that is long by the figures in it."""
        text = str(formula).replace(TARGET, "")
        if len(text) > names.LONGEST_NAME // 2 or "if(" in text:
            text = names.listing([name.removeprefix(TARGET) for name in formula.names], most=3)
        return text[0].upper() + text[1:]

    def within(self, inside: list[Formula]) -> tuple[Modifier, ...]:
        """Give the roller's own figures that stand inside these formulas, and so aren't simply added."""
        found: list[Modifier] = []
        for name in dict.fromkeys(name for formula in inside for name in formula.names):
            found += self.made_of.get(name, ())
        return tuple(found)


class Thrown(NamedTuple):
    rolled: Rolled
    beside: list[Rolled]
    outcome: Outcome
    rank: int  # An earlier outcome is the better, so this is its place with a minus.
    figures: Figures  # With those of the dice.


def goal_of(rules: Rules, roll: Roll, inputs: Inputs, typed: str | None) -> tuple[Modifier, ...]:
    """Give the parts of the goal. One that is typed takes the place of all but the modifier."""
    if roll.goal is None:
        if typed is not None:
            raise Refusal(f"{rules.name} has no goal for that roll. To make it harder, give a modifier.")
        return ()
    added = formulas.terms(roll.goal)
    if typed is None:
        first, *others = [part for term in added for part in inputs.shown(term)] or [Modifier("Goal", 0)]
        if not added[0].formula.deciding(inputs.figures).names:
            first = Modifier("Goal", first.value)
        return (first, *nonzero(*others))

    parts = [_typed_goal(rules, typed)]
    for term in added:
        if "modifier" not in term.formula.names:
            continue
        if len(term.formula.names) > 1:
            raise Refusal(f"In {rules.name} the goal comes from the sheet. To change it, give a modifier.")
        parts += nonzero(*inputs.shown(term))
    return tuple(parts)


def _typed_goal(rules: Rules, text: str) -> Modifier:
    goals = rules.test.goals if rules.test else {}
    if goals and parsing.integer(text) is None:
        name = names.find(text, goals, "goal")
        return Modifier(name, goals[name], typed=True)
    return Modifier("Goal", parsing.number("The goal", text, -10_000, 10_000), typed=True)


def can_move_the_goal(roll: Roll) -> bool:
    """Say whether a modifier would count the same on the goal, where it can be kept from the players."""
    if roll.goal is None or not roll.is_held_against_its_goal:
        return False
    in_the_goal = Term(MODIFIER) in formulas.terms(roll.goal)
    return in_the_goal if roll.under else Term(MODIFIER) in roll.terms


class Throw:
    """It is one roll that is about to be made."""

    def __init__(self, rules: Rules, roll: Roll, inputs: Inputs, goal: tuple[Modifier, ...]) -> None:
        self._rules = rules
        self._roll = roll
        self._inputs = inputs
        self._goal = goal
        if roll.goal:
            inputs.put("goal", goal)

        self._needed = {name: inputs.figures[name] for name in roll.names if name in inputs.figures}
        self._work = 0

        with_dice = [term for term in roll.terms if term.formula.has_dice]
        self._added: tuple[Modifier, ...] = ()
        for term in roll.terms:
            if not term.formula.has_dice:
                self._added += nonzero(*inputs.shown(term))
        natural = formulas.summed_dice(with_dice, inputs.figures, {})
        beside = [formula.as_dice(inputs.figures, {}) for formula in roll.beside.values()]
        self._nodes = (natural, *beside)
        self._watched = (*roll.counts.values(), *self._faces_to_match(natural))

    def _faces_to_match(self, natural: Node) -> list[Span]:
        if "matching" not in self._roll.names:
            return []
        values: set[int] = set()
        for throw in tree.throws(natural):
            faces = range(1, min(throw.sides, _MOST_FACES_MATCHED) + 1)
            values.update(map(throw.value, faces))
        return [Span(value, value) for value in sorted(values)]

    def _of_the_dice(self, fall: Fall) -> dict[str, int]:
        natural, *beside = fall.totals
        counts = self._roll.counts
        figures = {"natural": natural, "total": natural + total(self._added)}
        figures.update(zip(self._roll.beside, beside, strict=True))
        figures.update(zip(counts, fall.tally, strict=False))
        figures["matching"] = max(fall.tally[len(counts) :], default=0)
        return figures

    def _place_of_outcome(self, figures: Figures) -> int:
        *with_a_condition, _ = self._roll.outcomes
        for place, outcome in enumerate(with_a_condition):
            if outcome.when and outcome.when.work_out(figures):
                return place
        return len(with_a_condition)

    def _comes_to(self, fall: Fall) -> object:
        """Falls are alike if they have one outcome, and give the same to all that follows."""
        of_the_dice = self._of_the_dice(fall)
        figures = self._needed | of_the_dice
        place = self._place_of_outcome(figures)
        outcome = self._roll.outcomes[place]
        follows: list[object] = []
        for formula in filter(None, [outcome.damage, outcome.backlash]):
            if not of_the_dice.keys().isdisjoint(formula.names):
                follows.append(formula.as_dice(figures, _ANY_WEAPON))
        for rule in self._roll.after:
            if rule.when and "damage" in rule.when.names:
                follows += [of_the_dice.get(name) for name in rule.when.names]
            elif rule.when:
                follows.append(bool(rule.when.work_out(figures)))

        self._work += self._roll.size
        if self._work > _MOST_WORK:
            raise TooManyWays("Those dice can fall too many ways for exact odds. They can still be rolled.")
        return place, tuple(follows)

    def make(self, roller: Character, kind: RollKind, dice: Dice) -> Thrown:
        """Throw the dice, and find the outcome."""
        roll = self._roll
        fall = dice.together(self._nodes, self._watched, self._comes_to)
        figures = self._inputs.figures | self._of_the_dice(fall)
        place = self._place_of_outcome(figures)
        outcome = roll.outcomes[place]

        usual_names = (
            {"success", "failure", "hit", "miss"} if kind is RollKind.ATTACK else {"success", "failure"}
        )
        is_plain = names.fold(outcome.name) in usual_names
        rolled = Rolled(
            roller.who,
            kind,
            "Attack" if kind is RollKind.ATTACK else "Roll",
            fall.workings[0],
            fall.totals[0],
            self._added,
            self._goal if roll.is_held_against_its_goal else (),
            outcome.success,
            under=roll.under,
            special="" if is_plain else outcome.name,
            quality=self._rung(figures["total"]),
            shaping=self._shaping(),
        )
        beside = []
        for name, working, value in zip(roll.beside, fall.workings[1:], fall.totals[1:], strict=True):
            beside.append(Rolled(roller.who, RollKind.FIGURE, name, working, value))
        return Thrown(rolled, beside, outcome, -place, figures)

    def _shaping(self) -> tuple[Modifier, ...]:
        """Give the figures that don't show as they are among what is added, such as those of a pool."""
        roll = self._roll
        added = roll.terms + (formulas.terms(roll.goal) if roll.goal else [])
        inside = [term.formula for term in added if not isinstance(term.formula, Figure)]
        return self._inputs.within([*inside, *roll.beside.values()])

    def _rung(self, value: int) -> str:
        test = self._rules.test
        if not (test and test.ladder):
            return ""
        lowest_first = sorted(test.goals, key=test.goals.__getitem__)
        reached = [name for name in lowest_first if test.goals[name] <= value]
        return reached[-1] if reached else lowest_first[0]


def draws_on_the_target(formula: Formula) -> bool:
    """Say whether a formula names any of the target's figures, or the goal that may come from those."""
    return any(name.startswith(TARGET) or name == "goal" for name in formula.names)


def is_the_attackers_own(roll: Roll, formula: Formula) -> bool:
    """Say whether a term of damage can be worked out from the attacker's sheet alone."""
    from_the_roll = {*rolls.OF_THE_DICE, *roll.counts, *roll.beside, "modifier"}
    return not draws_on_the_target(formula) and from_the_roll.isdisjoint(formula.names)
