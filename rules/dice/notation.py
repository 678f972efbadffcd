"""Reading dice as players of other bots type them."""

import re
import unicodedata
from dataclasses import replace
from functools import cache, lru_cache
from typing import Any

from lark import Lark, Token, Transformer, UnexpectedInput, v_args

from rules.core.errors import Refusal, within
from rules.dice.tree import Expression, Node, Number, Operation, Throw, Wrapped, throws

LONGEST_EXPRESSION = 200
MOST_DICE = 1000
MOST_ROLLS = 20
LARGEST_NUMBER = 1_000_000

_GRAMMAR = r"""
    start: sum [COMPARE sum] [EDGE]
    ?sum: product | sum (PLUS | MINUS) product -> operation
    ?product: signed | product TIMES signed -> operation
    ?signed: labelled | MINUS signed -> negative | PLUS signed -> positive
    ?labelled: atom | atom LABEL -> label
    ?atom: INT -> number | "(" sum ")" -> brackets | [INT] DIE TWEAK* -> throw

    DIE: /d(\d+|%|f)/i
    TWEAK: /(k[hl]?|d[hl]|e)\d*|(d|r[ro]?)\d+|!/i
    EDGE.2: /(dis)?adv(antage)?|dis/i
    COMPARE: />=|<=|==|[<>=≥≤]/
    LABEL: /\[[^\[\]]*\]/
    PLUS: "+"
    MINUS: "-"
    TIMES: /[*x×\/÷]/i
    INT: /\d+/
    %ignore /\s+/
"""
_SIGNS = {"-": "−", "*": "×", "x": "×", "/": "÷", ">=": "≥", "<=": "≤", "==": "="}
_SELECTIONS = {"k": "kh", "d": "dl"}
_DASHES = str.maketrans("−–—‐", "----")
_REPEAT = re.compile(r"(\d+)(?:\s*#\s*|\s+(?=\d+d))", re.IGNORECASE)
_KEYWORD = r"(?:(?:dis)?adv(?:antage)?|dis|d[f%]|[kd][hl]?|x(?!-[^\W\d]))(?!\w)"
# A comment starts at the first plain word outside a [label].
_COMMENT = re.compile(rf"\s(?:#\s*|(?!{_KEYWORD}))(?=[\"“']?[^\W\d]+(?!\w))(?![^\[]*\])", re.IGNORECASE)
_LIKE_DICE = re.compile(
    r"\b\d*d(?:\d|%|f\b)|\dd\b|(?<![^\W\d])[-+*/]\s*\d|[+*]\s*\d|[<>]=?\s*\d|\b[kd][hl]\d|\b(?:dis)?adv\b",
    re.IGNORECASE,
)


def parse(text: str) -> tuple[Expression, ...]:
    """Every separate roll in a line such as `6#4d6kh3; 1d8 for luck`."""
    if len(text) > LONGEST_EXPRESSION:
        raise Refusal(f"A dice expression can have at most {LONGEST_EXPRESSION} characters.")
    rolls: list[Expression] = []
    for part in unicodedata.normalize("NFKC", text).translate(_DASHES).split(";"):
        if part.strip():
            rolls += _repeated(part.strip())
    if not rolls:
        raise Refusal("Give some dice to roll, such as 2d6+3.")
    within("The number of separate rolls", len(rolls), 1, MOST_ROLLS)
    nodes = [roll.node for roll in rolls] + [roll.comparison[1] for roll in rolls if roll.comparison]
    if sum(throw.count for node in nodes for throw in throws(node)) > MOST_DICE:
        raise Refusal(f"That is more than the limit of {MOST_DICE:,} dice.")
    return tuple(rolls)


@lru_cache(maxsize=256)
def parse_amount(text: str) -> Node:
    """An expression that comes to one number, such as an attack's damage."""
    first, *others = parse(text)
    if others or first.comparison or first.comment:
        raise Refusal(f"“{text}” must be one number or one roll, such as 7 or 2d6+1.")
    return first.node


def _repeated(text: str) -> list[Expression]:
    times = 1
    if repeat := _REPEAT.match(text):
        times = within("The number of separate rolls", int(repeat[1]), 1, MOST_ROLLS)
        text = text[repeat.end() :]
    dice, *rest = _COMMENT.split(text, maxsplit=1)
    comment = "".join(rest)
    if _LIKE_DICE.search(comment):
        raise Refusal(f"“{comment}” looks partly like dice. Put all the dice first, and any comment last.")
    try:
        expression: Any = _parser().parse(dice)
    except UnexpectedInput as error:
        ended = getattr(getattr(error, "token", None), "type", "") == "$END"
        problem = "stops too soon" if ended else f"makes no sense from “{dice[error.pos_in_stream :]}”"
        raise Refusal(f"The roll “{dice}” {problem}. Dice look like 2d6+3 or 4d6kh3.") from None
    return [replace(expression, comment=comment)] * times


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, parser="lalr", transformer=_Builder())


@v_args(inline=True)
class _Builder(Transformer[Token, Any]):
    def start(self, node: Node, sign: str | None, goal: Node | None, edge: str | None) -> Expression:
        if edge:
            node = _with_edge(node, "kl" if edge.lower().startswith("dis") else "kh")
        return Expression(node, (_SIGNS.get(sign, str(sign)), goal) if sign and goal else None)

    def operation(self, left: Node, sign: str, right: Node) -> Node:
        return Operation(left, _SIGNS.get(sign.lower(), str(sign)), right)

    def negative(self, _sign: str, node: Node) -> Node:
        return Wrapped(node, "−")

    def positive(self, _sign: str, node: Node) -> Node:
        return node

    def label(self, node: Node, label: str) -> Node:
        return Wrapped(node, after=str(label))

    def brackets(self, node: Node) -> Node:
        return Wrapped(node, "(", ")")

    def number(self, digits: str) -> Node:
        return Number(within("A number in a roll", int(digits), 0, LARGEST_NUMBER))

    def throw(self, count: str | None, die: str, *tweaks: str) -> Node:
        kind = die[1:].lower()
        sides = {"%": 100, "f": 3}.get(kind) or within("A die's sides", int(kind), 1, LARGEST_NUMBER)
        throw = Throw(within("The number of dice", int(count or 1), 1, MOST_DICE), sides, fudge=kind == "f")
        for tweak in tweaks:
            how = tweak.lower().rstrip("0123456789")
            throw = _tweaked(throw, how, int(tweak[len(how) :]) if tweak[len(how) :] else None)
        if not throw.kept(throw.count):
            raise Refusal(f"{throw} leaves no dice to add up. To add two throws, put + between them.")
        return throw


def _tweaked(throw: Throw, how: str, number: int | None) -> Throw:
    if how[0] in "kd":
        selection = (_SELECTIONS.get(how, how), 1 if number is None else number)
        return replace(throw, selections=(*throw.selections, selection))
    if throw.sides == 1 or throw.fudge:
        raise Refusal(f"{throw} can't explode or be rerolled.")
    face = within("The face to reroll or explode on", throw.sides if number is None else number, 1, throw.sides)
    if how[0] == "r" and throw.reroll is None:
        return replace(throw, reroll=face, reroll_again=how == "rr")
    if how[0] != "r" and throw.explode is None:
        return replace(throw, explode=face)
    raise Refusal(f"{throw} can reroll on one face and explode on one face, but no more.")


def _with_edge(node: Node, keep: str) -> Node:
    """Advantage adds a die to the first throw, and keeps as many as there were."""
    match node:
        case Throw():
            return replace(node, count=node.count + 1, selections=((keep, node.count), *node.selections))
        case Operation() if any(throws(node.left)):
            return replace(node, left=_with_edge(node.left, keep))
        case Operation():
            return replace(node, right=_with_edge(node.right, keep))
        case Wrapped():
            return replace(node, inner=_with_edge(node.inner, keep))
    raise Refusal("Advantage needs dice, as in 1d20+2 adv.")
