"""Putting a roll's numbers, throws and signs together as a tree."""

from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from lark import Lark, Token, Transformer, UnexpectedInput, v_args

from rules.basics.errors import Refusal
from rules.dice import tweaks
from rules.dice.tree import Expression, Extreme, Node, Operation, Throw, Wrapped, throws

_GRAMMAR = """
    start: sum [COMPARE sum]
    ?sum: product | sum (PLUS | MINUS) product -> operation
    ?product: signed | product TIMES signed -> operation
    ?signed: labelled | MINUS signed -> negative | PLUS signed -> positive
    ?labelled: atom | labelled LABEL -> label
    ?atom: VALUE -> value | OPEN sum CLOSE -> brackets

    %declare COMPARE PLUS MINUS TIMES LABEL VALUE OPEN CLOSE
"""


@dataclass(frozen=True)
class Symbol:
    """The scanner cuts a roll into these: each is a value, a sign, a bracket or a label."""

    kind: str  # A terminal of the grammar.
    content: str | Node
    start: int  # Its place in the text.


def senseless(text: str, at: int) -> Refusal:
    """Make the refusal for a roll that can't be read from this place on."""
    rest = text[at:].strip()
    problem = f"makes no sense from “{rest}”" if rest else "stops too soon"
    return Refusal(f"The roll “{text}” {problem}. Dice look like 2d6+3 or 4d6kh3.")


def assemble(symbols: list[Symbol], text: str) -> Expression:
    """Build the tree of a roll's symbols. An order that makes no sense is refused, quoting `text`."""
    for symbol in symbols:
        if isinstance(symbol.content, Throw):
            tweaks.check(symbol.content)
    parser = _parser().parse_interactive("")
    try:
        for symbol in symbols:
            at = symbol.start
            parser.feed_token(Token(symbol.kind, symbol.content))
        at = len(text)
        expression: Expression = parser.feed_token(Token("$END", ""))
    except UnexpectedInput:
        raise senseless(text, at) from None
    return expression


def with_edge(node: Node, keep: str) -> Node:
    """Give the roll with advantage if `keep` is "kh", or with disadvantage if it is "kl".

    That goes to the d20 among other dice, or else to the first throw.
    """
    sides = [throw.sides for throw in throws(node)]
    if not sides:
        raise Refusal("Advantage needs dice, as in 1d20+2 adv.")
    if sides[0] != 20 and sides.count(20) > 1:
        raise Refusal(f"That could be for any of the d20s. Write 2d20{keep}1 for the one that is meant.")
    chosen = 20 if 20 in sides else sides[0]
    return _with_extra_die(node, keep, chosen)


def _with_extra_die(node: Node, keep: str, sides: int) -> Node:
    """Add a die to the first throw with so many sides, which then keeps as many as there were."""
    match node:
        case Throw():
            selections = ((keep, node.count), *node.selections)
            return replace(node, count=node.count + 1, selections=selections)
        case Operation() if _has_die(node.left, sides):
            return replace(node, left=_with_extra_die(node.left, keep, sides))
        case Operation():
            return replace(node, right=_with_extra_die(node.right, keep, sides))
        case Wrapped():
            return replace(node, inner=_with_extra_die(node.inner, keep, sides))
        case Extreme():
            parts = list(node.among)
            first = next(index for index, part in enumerate(parts) if _has_die(part, sides))
            parts[first] = _with_extra_die(parts[first], keep, sides)
            return replace(node, among=tuple(parts))
    return node


def _has_die(node: Node, sides: int) -> bool:
    return any(throw.sides == sides for throw in throws(node))


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, parser="lalr", transformer=_Builder())


@v_args(inline=True)
class _Builder(Transformer[Token, Any]):
    """Lark calls the method that is named after each rule of the grammar, to build its node."""

    def start(self, node: Node, sign: Token | None, goal: Node | None) -> Expression:
        if sign and goal:
            return Expression(node, comparison=(str(sign), goal))
        return Expression(node)

    def operation(self, left: Node, sign: Token, right: Node) -> Node:
        return Operation(left, str(sign), right)

    def negative(self, _sign: Token, node: Node) -> Node:
        return Wrapped(node, before="−")

    def positive(self, _sign: Token, node: Node) -> Node:
        return node

    def label(self, node: Node, label: Token) -> Node:
        return Wrapped(node, after=str(label))

    def brackets(self, _open: Token, node: Node, _close: Token) -> Node:
        return Wrapped(node, before="(", after=")")

    def value(self, token: Token) -> Any:
        return token.value
