"""Rolling a dice expression."""

from collections.abc import Callable

from rules.dice.tree import OPERATORS, Extreme, Node, Number, Operation, Throw, Wrapped

Die = Callable[[int], int]

_MOST_SHOWN = 40


def evaluate(node: Node, die: Die, shown: list[int] | None = None) -> tuple[int, str]:
    """Roll an expression. Give its total, and its text with each throw's faces written in.

    What each die shows, after any reroll and before it explodes or is dropped, is added to `shown`.
    """
    match node:
        case Number():
            return node.value, str(node)
        case Throw():
            return _throw(node, die, shown)
        case Operation():
            left, left_text = evaluate(node.left, die, shown)
            right, right_text = evaluate(node.right, die, shown)
            return OPERATORS[node.sign](left, right), f"{left_text} {node.sign} {right_text}"
        case Wrapped():
            value, text = evaluate(node.inner, die, shown)
            return node.factor * value, f"{node.before}{text}{node.after}"
        case Extreme():
            rolled = [evaluate(part, die, shown) for part in node.among]
            values, texts = zip(*rolled, strict=True)
            return node.total(values), node.written(texts)


def _throw(throw: Throw, die: Die, first_shown: list[int] | None) -> tuple[int, str]:
    """Roll one throw, and give its total and its working."""
    faces = [die(throw.sides) for _ in range(throw.count)]
    rerolled = _reroll(throw, faces, die)
    if first_shown is not None:
        first_shown += map(throw.value, faces)
    chains = _explode(throw, faces, die)
    if throw.compound:
        faces = [sum(chain) for chain in chains]
    kept, dropped = _kept_and_dropped(throw, faces)
    changed = _changed(throw, faces)

    shown = _shown(kept)
    if dropped:
        shown += f"; dropped {_shown(dropped)}"
    if rerolled:
        shown += f"; rerolled {_shown(rerolled)}"
    if changed:
        shown += f"; changed from {_shown(changed)}"
    return sum(map(throw.score, kept)), f"{throw} ({shown})"


def _kept_and_dropped(throw: Throw, faces: list[int]) -> tuple[list[int], list[int]]:
    """Give the values of the dice that are kept, and of those that aren't, in the order that they fell."""
    values = [throw.value(face) for face in faces]
    if not throw.selections:
        return values, []
    lowest_first = sorted(range(len(values)), key=values.__getitem__)
    kept_places = {lowest_first[rank] for rank in throw.kept(len(values))}
    kept, dropped = [], []
    for place, value in enumerate(values):
        if place in kept_places:
            kept.append(value)
        else:
            dropped.append(value)
    return kept, dropped


def _changed(throw: Throw, faces: list[int]) -> list[int]:
    """List the faces that a floor or a ceiling has changed."""
    if throw.fudge:
        return []
    return [face for face in faces if throw.value(face) != face]


def _reroll(throw: Throw, faces: list[int], die: Die) -> list[int]:
    """Replace the faces that are to be rolled again, and give those that went."""
    if throw.reroll is None:
        return []
    rerolled = []
    places = list(range(len(faces)))
    for _ in range(throw.most_rerolls):
        places = [place for place in places if faces[place] in throw.reroll]
        for place in places:
            rerolled.append(faces[place])
            faces[place] = die(throw.sides)
    return rerolled


def _explode(throw: Throw, faces: list[int], die: Die) -> list[list[int]]:
    """Add the extra dice to the faces, and give each first die with those that came of it."""
    if throw.explode is None:
        return []
    chains = [[face] for face in faces]
    growing = chains
    for _ in range(throw.most_explosions):
        growing = [chain for chain in growing if chain[-1] in throw.explode]
        for chain in growing:
            chain.append(die(throw.sides))
            faces.append(chain[-1])
    return chains


def _shown(values: list[int]) -> str:
    """List the values, or the first of them and how many more there are."""
    text = ", ".join(map(str, values[:_MOST_SHOWN])).replace("-", "−")
    if len(values) > _MOST_SHOWN:
        text += f" and {len(values) - _MOST_SHOWN} more"
    return text
