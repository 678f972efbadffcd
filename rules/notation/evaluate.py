"""Rolling a dice expression."""

from collections.abc import Callable

from rules.notation.tree import LONGEST_CHAIN, OPERATORS, Node, Number, Operation, Throw, Wrapped

Die = Callable[[int], int]

_MOST_SHOWN = 40


def evaluate(node: Node, die: Die) -> tuple[int, str]:
    """The total, and the expression with each throw's faces written in."""
    match node:
        case Number():
            return node.value, str(node)
        case Throw():
            return _throw(node, die)
        case Operation():
            left, left_text = evaluate(node.left, die)
            right, right_text = evaluate(node.right, die)
            return OPERATORS[node.sign](left, right), f"{left_text} {node.sign} {right_text}"
        case Wrapped():
            value, text = evaluate(node.inner, die)
            return node.factor * value, f"{node.before}{text}{node.after}"


def _throw(throw: Throw, die: Die) -> tuple[int, str]:
    faces = [die(throw.sides) for _ in range(throw.count)]
    rerolled = []
    for _ in range(LONGEST_CHAIN if throw.reroll_again else 1):
        for place in [place for place, face in enumerate(faces) if face == throw.reroll]:
            rerolled.append(faces[place])
            faces[place] = die(throw.sides)
    latest = faces
    for _ in range(LONGEST_CHAIN):
        latest = [die(throw.sides) for face in latest if face == throw.explode]
        faces += latest

    values = [throw.value(face) for face in faces]
    ranked = sorted(range(len(values)), key=values.__getitem__)
    counting = {ranked[place] for place in throw.kept(len(values))}
    kept = [value for place, value in enumerate(values) if place in counting]
    dropped = [value for place, value in enumerate(values) if place not in counting]
    groups = {"": kept, "dropped ": dropped, "rerolled ": rerolled}
    return sum(kept), f"{throw} ({'; '.join(name + _shown(group) for name, group in groups.items() if group)})"


def _shown(values: list[int]) -> str:
    more = f" and {len(values) - _MOST_SHOWN} more" if len(values) > _MOST_SHOWN else ""
    return ", ".join(map(str, values[:_MOST_SHOWN])).replace("-", "−") + more
