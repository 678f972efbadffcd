"""One throw in short notation: its dice, and the tweaks after them, such as kh3 or ro<3."""

import re
from dataclasses import replace

from rules.basics.errors import Refusal, within
from rules.dice.tree import LARGEST_NUMBER, MOST_DICE, Span, Throw

# W is German, and the other two letters are Russian.
DICE = re.compile(
    r"(?:(?P<count>\d+)\s*)?[dwдк](?:\s*(?P<sides>\d+)|(?P<special>%|f(?:udge|ate)?))", re.IGNORECASE
)
DIE = r"\d*[dw](?:\d|%|f\b)"  # How a throw starts, for use in other patterns.
# No name is looked for where this matches, though one may start like 2nd or 3handed.
PLAINLY_DICE = re.compile(r"$|[-+(]|\d+(?![^\W\d]{2}|\d)|\d*[dwдк](?:\d|%)|\d+df|df\b|\d+xd", re.IGNORECASE)
SIGN = r"(?:>=|<=|[<>=≥≤])"
TWEAK = re.compile(
    rf"""
      (?:ro|rr|ir|r|cs|t|df|f)(?:\ ?{SIGN})?\ ?\d+
    | (?:xo|ie)(?:{SIGN}?\d+|\ \d+(?!\w))?
    | x{SIGN}\d+
    | (?:min?|max?)\d+ | m[ia]\ \d+
    | (?:k[hl]?|[dp][hl]|e)(?:\d+|\ \d+(?!\w))?
    | d\d+
    | !!?\d*
    """,
    re.IGNORECASE | re.VERBOSE,
)
_PARTS = re.compile(rf"(?P<how>[a-z!]+)(?P<sign>{SIGN}?)(?P<digits>\d*)")
_SIDES = {"%": 100, "00": 100, "000": 1000}
SELECTIONS = {"k": "kh", "kh": "kh", "kl": "kl", "d": "dl", "dl": "dl", "dh": "dh", "pl": "dl", "ph": "dh"}
# What a number with no sign means, where that isn't the one face.
_USUAL_SIGNS = {"t": "≥", "ie": "≥", "ir": "≤", "f": "≤"}


def read_dice(found: re.Match[str]) -> Throw:
    """Give the throw that a match of `DICE` stands for. Too many dice or sides are refused."""
    count = within("The number of dice", int(found["count"] or 1), 1, MOST_DICE)
    kind = (found["sides"] or found["special"]).lower()
    if kind.startswith("f"):
        return Throw(count, sides=3, fudge=True)
    if kind == "0":
        raise Refusal("A d0 could be a d10 or a d100. Write one of those.")
    if kind in _SIDES:
        return Throw(count, _SIDES[kind])
    sides = within("A die's sides", int(kind), 1, LARGEST_NUMBER)
    return Throw(count, sides)


def tweaked(throw: Throw, tweak: str) -> Throw:
    """Give the throw with one more tweak, such as kh3. One that doesn't suit it is refused."""
    plain = tweak.lower().replace(" ", "")
    plain = plain.replace("ı", "i").replace("\u0307", "")  # Patterns that ignore case match Turkish ı and İ.
    parts = _PARTS.fullmatch(plain)
    if parts is None:
        raise Refusal(f"“{tweak}” makes no sense after {throw}.")
    how, sign, digits = parts.group("how", "sign", "digits")
    if how in SELECTIONS:
        return _selecting(throw, SELECTIONS[how], int(digits or 1))
    if throw.fudge:
        raise Refusal(f"{throw} can keep or drop dice, but can't explode, reroll, limit or count them.")
    number = within("A number in a roll", int(digits or throw.sides), 0, LARGEST_NUMBER)
    if how.startswith("m"):
        return _limited(throw, how, number)
    span = _span(sign or _USUAL_SIGNS.get(how, "="), number)
    if how in {"t", "cs", "f", "df"}:
        return _counting(throw, how, span)
    if how in {"r", "ro", "rr", "ir"}:
        return _rerolling(throw, span, again=how in {"rr", "ir"})
    return _exploding(throw, span, once=how == "xo", compound=how == "!!")


def check(throw: Throw) -> None:
    """Refuse a throw for the faults that can be judged only once all its tweaks are in."""
    if throw.failure and not throw.success:
        raise Refusal(f"{throw} counts failures, so it needs a target for successes too, as in 6d10t7f1.")
    if throw.success and not throw.compound and not throw.success.faces(throw.sides):
        raise Refusal(f"No die of {throw} can succeed. To compare the total, write it like 2d6 >= 8.")
    if throw.success and throw.failure and _overlap(throw.success, throw.failure):
        raise Refusal(f"In {throw} a die could be both a success and a failure.")


def _overlap(one: Span, other: Span) -> bool:
    ends = [end for end in (one.low, one.high, other.low, other.high) if end is not None]
    return any(end in one and end in other for end in ends)


def _span(sign: str, number: int) -> Span:
    match sign:
        case ">":
            return Span(number + 1, None)
        case ">=" | "≥":
            return Span(number, None)
        case "<":
            return Span(None, number - 1)
        case "<=" | "≤":
            return Span(None, number)
    return Span(number, number)


def _selecting(throw: Throw, how: str, number: int) -> Throw:
    throw = replace(throw, selections=(*throw.selections, (how, number)))
    if not throw.kept(throw.count):
        raise Refusal(f"{throw} leaves no dice to add up. To add two throws, put + between them.")
    return throw


def _limited(throw: Throw, how: str, number: int) -> Throw:
    """Give the throw with a floor or a ceiling on what each die counts as."""
    if how.startswith("mi") and throw.floor is None:
        within("The least that a die counts as", number, 1, throw.sides)
        throw = replace(throw, floor=number)
    elif how.startswith("ma") and throw.ceiling is None:
        within("The most that a die counts as", number, 1, LARGEST_NUMBER)
        throw = replace(throw, ceiling=number)
    else:
        raise Refusal(f"{throw} can have one floor and one ceiling, but no more.")
    if throw.floor and throw.ceiling and throw.floor > throw.ceiling:
        raise Refusal(f"{throw} has its floor above its ceiling.")
    return throw


def _counting(throw: Throw, how: str, span: Span) -> Throw:
    """Give the throw with these faces counted as successes, or as failures."""
    if how == "cs" and (throw.count, throw.sides) == (1, 20):
        raise Refusal(
            f"On one d20, cs could count a success or mark a critical hit. To count, write 1d20t{span}. "
            "Critical hits aren't marked."
        )
    for end in (span.low, span.high):
        if end is not None:
            within("The number that dice are counted from", end, 1, LARGEST_NUMBER)
    if how in {"t", "cs"} and throw.success is None:
        return replace(throw, success=span)
    if how in {"f", "df"} and throw.failure is None:
        if span == Span(1, 1):  # Both “=1” and “≤1” mean the one face, so they get one form.
            span = Span(None, 1)
        return replace(throw, failure=span)
    raise Refusal(f"{throw} can have one rule for successes and one for failures, but no more.")


def _rerolling(throw: Throw, span: Span, again: bool) -> Throw:
    if throw.reroll and again != throw.reroll_again:
        raise Refusal(f"{throw} can reroll once or again and again, but not both.")
    faces = _joined(throw, throw.reroll, span)
    return replace(throw, reroll=faces, reroll_again=again)


def _exploding(throw: Throw, span: Span, once: bool, compound: bool) -> Throw:
    is_either_special = once or compound or throw.explode_once or throw.compound
    if throw.explode and is_either_special:
        raise Refusal(f"{throw} explodes already. To explode on several faces, write it like 3d6x>=5.")
    faces = _joined(throw, throw.explode, span)
    return replace(throw, explode=faces, explode_once=once, compound=compound)


def _joined(throw: Throw, earlier: Span | None, later: Span) -> Span:
    """Give the faces of both spans as one span. Two that don't adjoin are refused."""
    later = _some_faces(throw, later)
    if earlier is None:
        return later
    both = (earlier.faces(throw.sides), later.faces(throw.sides))
    lower, upper = sorted(both, key=lambda faces: faces.start)
    if lower.stop != upper.start:
        raise Refusal(f"For several faces of {throw}, give one range, as in 4d6r<=2 or 3d6x>=5.")
    return _some_faces(throw, Span(lower[0], upper[-1]))


def _some_faces(throw: Throw, span: Span) -> Span:
    """Give the span in the one form that every way of writing it comes to.

    It is refused if it holds no face, every face, or several from the middle.
    """
    faces = span.faces(throw.sides)
    if not faces:
        raise Refusal(f"{throw} has no such face to reroll or explode on: its faces are 1 to {throw.sides:,}.")
    if len(faces) == throw.sides:
        raise Refusal(f"{throw} can't explode or be rerolled on every face.")
    if len(faces) == 1:
        return Span(faces[0], faces[0])
    if faces[0] == 1:
        return Span(None, faces[-1])
    if faces[-1] == throw.sides:
        return Span(faces[0], None)
    raise Refusal(f"{throw} can reroll or explode on one face, its lowest faces or its highest faces.")
