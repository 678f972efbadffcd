"""A line for rolls that make sense here, but mean something else to other dice bots."""

from rules.dice.scan import Scan, pattern
from rules.dice.tree import Expression, Number, Throw, throws

_TIMES = r"(?P<times>[2-9]|1\d|20)"
_SPACED_COUNT = pattern(rf"{_TIMES} (?P<dice>[dw][\d%f].*)")
# In “3 + d20” the sign stands between the two, so that is plainly a sum.
_SIGNED_DIE = pattern(rf"(?:{_TIMES} (?=.\S))?(?P<sign>[+-]) ?(?P<dice>(?:1(?=[dw]20\b))?[dw][\d%].*)")
_SPACED_BANG = pattern(r" !(?![^\[]*\])")
# Elsewhere a lone letter is a rule, and so are a few pairs. “A” and “I” may start a sentence.
_FLAG = pattern(r"[ ,!]+(?![ai] \w{2})(?P<flag>[a-z]|ds|nr|ul)(?:$|[ !,#])")
_EXPLODES_THEN_COMPARES = pattern(r"\d(?:!!?|e)(?P<faces>[<>=≥≤]=?\d+)")
_TIMES_OR_EXPLODES = pattern(r"d(\d+)x(?:\1\b| ?[+-])")
_TIMES_OR_REPEATS = pattern(r"(?P<times>\d+) ?x ?\d*[dw]\d")
_TIMES_OR_REPEATS_LAST = pattern(rf"\d*[dw]\d+(?:\w* |[kd]\w+?)x ?{_TIMES}")
_GOAL = pattern(r"(?:vs\.?|dc|tn|target|difficulty|against)(?: dc| ac)? ?(?P<goal>\d+)")


def hint(scan: Scan, expression: Expression) -> str:
    """Say how to write what the roll may have been meant as. It is empty if there is no doubt."""
    first = next(throws(expression.node), None)
    if first is None:
        return ""
    hints = (
        _on_a_spaced_count(scan.dice, first),
        _on_a_sign(scan.dice, first),
        _on_a_spaced_bang(scan.dice, expression),
        _on_a_flag(scan.aside),
        _on_keeping_one_die(first),
        _on_an_x(scan.dice, first),
        _on_a_goal_in_words(expression, first),
        _on_comparing(scan.dice, expression, first),
    )
    return " ".join(filter(None, hints))


def _on_a_spaced_count(text: str, first: Throw) -> str:
    """Give the hint for “2 d20”, which elsewhere is two rolls."""
    found = _SPACED_COUNT.match(text)
    if found is None:
        return ""
    return f"This is one roll, of {first}. For separate rolls, write {found['times']}#{found['dice']}."


def _on_a_sign(text: str, first: Throw) -> str:
    """Give the hint for “+d20”, which elsewhere is advantage, and for “3 +d20”, which is that three times."""
    found = _SIGNED_DIE.match(text)
    if found is None:
        return ""
    times = found["times"]
    if first.selections:  # It has its advantage already, so only the number is in doubt.
        return f"For separate rolls, write {times}#{found['dice']}." if times else ""
    if found["sign"] == "+":
        reading, edge = "The + only adds.", "advantage"
    else:
        reading, edge = "The − subtracts the die.", "disadvantage"
    meant = f"{found['dice'].rstrip(' .,?')} {edge[:3]}"
    if times:
        return f"{reading} For {times} rolls with {edge}, write {times}#{meant}."
    return f"{reading} For {edge}, write {meant}."


def _on_a_spaced_bang(text: str, expression: Expression) -> str:
    """Give the hint for “3d6 !”, where elsewhere the ! starts a comment."""
    explodes = any(throw.explode for throw in throws(expression.node))
    if explodes and _SPACED_BANG.search(text):
        return "The ! makes the dice explode. For plain dice, leave it out. For a comment, write # and words."
    return ""


def _on_a_flag(aside: str) -> str:
    """Give the hint for “4d10 t8 c”, where elsewhere the c is a rule."""
    found = _FLAG.match(aside)
    if found is None:
        return ""
    flag = found["flag"]
    return f"“{flag}” is only a comment here, so apply any such rule by hand. For a comment, write # {flag}."


def _on_keeping_one_die(first: Throw) -> str:
    """Give the hint for “best of 1d8, 1d6”, which with no brackets is two rolls."""
    if first.count == 1 and first.selections:
        return f"{first} chooses only among its own dice. To choose between rolls, write it like max(1d8, 1d6)."
    return ""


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
