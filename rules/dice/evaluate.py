"""Rolling a dice expression."""

from collections.abc import Callable

from rules.dice.tree import LONGEST_CHAIN, OPERATORS, Node, Number, Operation, Throw, Wrapped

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
    rerolled = _reroll(throw, faces, die) if throw.reroll else []
    latest, chain = faces, 0
    while throw.explode in latest and chain < LONGEST_CHAIN:
        latest, chain = [die(throw.sides) for _ in range(latest.count(throw.explode))], chain + 1
        faces += latest

    kept, dropped = [throw.value(face) for face in faces], []
    if throw.selections:
        ranked = sorted(range(len(kept)), key=kept.__getitem__)
        counting = {ranked[place] for place in throw.kept(len(kept))}
        dropped = [value for place, value in enumerate(kept) if place not in counting]
        kept = [value for place, value in enumerate(kept) if place in counting]
    shown = _shown(kept)
    if dropped:
        shown += f"; dropped {_shown(dropped)}"
    if rerolled:
        shown += f"; rerolled {_shown(rerolled)}"
    return sum(kept), f"{throw} ({shown})"


def _reroll(throw: Throw, faces: list[int], die: Die) -> list[int]:
    """Replace the faces that are to be rolled again, and give those that went."""
    rerolled = []
    places = list(range(len(faces)))
    for _ in range(LONGEST_CHAIN if throw.reroll_again else 1):
        places = [place for place in places if faces[place] == throw.reroll]
        if not places:
            break
        for place in places:
            rerolled.append(faces[place])
            faces[place] = die(throw.sides)
    return rerolled


def _shown(values: list[int]) -> str:
    more = f" and {len(values) - _MOST_SHOWN} more" if len(values) > _MOST_SHOWN else ""
    return ", ".join(map(str, values[:_MOST_SHOWN])).replace("-", "−") + more
