"""A line for rolls that make sense here, but mean something else to other dice bots."""

import re

from rules.dice.tree import Expression, Number, Throw, throws

_SIGNED_DIE = re.compile(r"(?:\d+ ?# ?)?(?P<sign>[+-]) ?(?:1(?=[dw]20\b))?[dw](?P<sides>\d+|%)", re.IGNORECASE)
_EXPLODES_THEN_COMPARES = re.compile(r"\d(?:!!?|e)(?P<faces>[<>=≥≤]=?\d+)", re.IGNORECASE)
_TIMES_OR_EXPLODES = re.compile(r"d(\d+)x(?:\1\b| ?[+-])", re.IGNORECASE)
_TIMES_OR_REPEATS = re.compile(r"(?P<times>\d+) ?x ?\d*[dw]\d", re.IGNORECASE)
_TIMES_OR_REPEATS_LAST = re.compile(r"\d*[dw]\d+(?:\w* |[kd]\w+?)x ?(?P<times>[2-9]|1\d|20)", re.IGNORECASE)
_GOAL = re.compile(r"(?:vs\.?|dc|tn|target|difficulty|against)(?: dc| ac)? ?(?P<goal>\d+)", re.IGNORECASE)


def hint(text: str, expression: Expression) -> str:
    """Say how to write what the text may have been meant as. It is empty if there is no doubt."""
    first = next(throws(expression.node), None)
    if first is None:
        return ""
    return (
        _on_a_sign(text, first)
        or _on_an_x(text, first)
        or _on_a_goal_in_words(expression, first)
        or _on_comparing(text, expression, first)
    )


def _on_a_sign(text: str, first: Throw) -> str:
    """Give the hint for “+d20”, which elsewhere is advantage."""
    found = _SIGNED_DIE.match(text)
    if found is None or first.selections:
        return ""
    if found["sign"] == "+":
        return f"The + only adds. For advantage, write d{found['sides']} adv."
    return f"The − subtracts the die. For disadvantage, write d{found['sides']} dis."


def _on_an_x(text: str, first: Throw) -> str:
    """Give the hint for an x, which elsewhere explodes or repeats."""
    if _TIMES_OR_EXPLODES.search(text):
        return f"The x multiplies. For exploding dice, write {first.count}d{first.sides}!."
    found = _TIMES_OR_REPEATS.match(text) or _TIMES_OR_REPEATS_LAST.fullmatch(text)
    if found:
        return f"The x multiplies. For separate rolls, write {found['times']}#{first}."
    return ""


def _on_a_goal_in_words(expression: Expression, first: Throw) -> str:
    """Give the hint for “vs 15”, which here is only a comment."""
    found = _GOAL.fullmatch(expression.comment)
    if found is None or expression.comparison:
        return ""
    goal = found["goal"]
    comparing = f"To compare the total, write >= {goal}."
    could_count_successes = expression.node == first and first.count > 1 and not (first.success or first.fudge)
    if could_count_successes and 1 <= int(goal) <= first.sides:
        return f"{comparing} To count successes, write {first}t{goal}."
    return comparing


def _on_comparing(text: str, expression: Expression, first: Throw) -> str:
    """Give the hint for a comparison with one of a die's faces, which elsewhere is made of each die."""
    if expression.comparison is None or first.success or first.fudge:
        return ""
    sign, goal = expression.comparison
    if not isinstance(goal, Number) or not 1 <= goal.value <= first.sides:
        return ""
    if found := _EXPLODES_THEN_COMPARES.search(text):
        faces = f"{first.count}d{first.sides}x{found['faces']}"
        return f"This compares the total. To explode on those faces, write {faces}."
    if expression.node == first and len(first.kept(first.count)) > 1:
        target = str(goal) if sign == "≥" else f"{sign}{goal}"
        return f"This compares the total. To count successes, write {first}t{target}."
    return ""
