"""Putting a roll's numbers, throws and signs together as a tree."""

from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from lark import Lark, Token, Transformer, UnexpectedInput, v_args

from rules.basics.errors import Refusal
from rules.dice.tree import Expression, Node, Operation, Throw, Wrapped, throws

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
    kind: str  # A terminal of the grammar.
    content: str | Node
    start: int  # Its place in the text.


def senseless(text: str, at: int) -> Refusal:
    rest = text[at:].strip()
    problem = f"makes no sense from “{rest}”" if rest else "stops too soon"
    return Refusal(f"The roll “{text}” {problem}. Dice look like 2d6+3 or 4d6kh3.")


def assemble(pieces: list[Symbol], text: str) -> Expression:
    parser = _parser().parse_interactive("")
    try:
        for piece in pieces:
            at = piece.start
            parser.feed_token(Token(piece.kind, piece.content))
        at = len(text)
        expression: Expression = parser.feed_token(Token("$END", ""))
    except UnexpectedInput:
        raise senseless(text, at) from None
    return expression


def with_edge(node: Node, keep: str) -> Node:
    """Advantage goes to the d20 among other dice, or else to the first throw."""
    sides = [throw.sides for throw in throws(node)]
    if not sides:
        raise Refusal("Advantage needs dice, as in 1d20+2 adv.")
    if sides[0] != 20 and sides.count(20) > 1:
        raise Refusal(f"That could be for any of the d20s. Write 2d20{keep}1 for the one that is meant.")
    return _with_extra_die(node, keep, 20 if 20 in sides else sides[0])


def _with_extra_die(node: Node, keep: str, sides: int) -> Node:
    """The first throw of such dice gains one, and keeps as many as there were."""
    match node:
        case Throw():
            return replace(node, count=node.count + 1, selections=((keep, node.count), *node.selections))
        case Operation() if any(throw.sides == sides for throw in throws(node.left)):
            return replace(node, left=_with_extra_die(node.left, keep, sides))
        case Operation():
            return replace(node, right=_with_extra_die(node.right, keep, sides))
        case Wrapped():
            return replace(node, inner=_with_extra_die(node.inner, keep, sides))
    return node


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, parser="lalr", transformer=_Builder())


@v_args(inline=True)
class _Builder(Transformer[Token, Any]):
    def start(self, node: Node, sign: Token | None, goal: Node | None) -> Expression:
        return Expression(node, (str(sign), goal) if sign and goal else None)

    def operation(self, left: Node, sign: Token, right: Node) -> Node:
        return Operation(left, str(sign), right)

    def negative(self, _sign: Token, node: Node) -> Node:
        return Wrapped(node, "−")

    def positive(self, _sign: Token, node: Node) -> Node:
        return node

    def label(self, node: Node, label: Token) -> Node:
        return Wrapped(node, after=str(label))

    def brackets(self, _open: Token, node: Node, _close: Token) -> Node:
        return Wrapped(node, "(", ")")

    def value(self, token: Token) -> Any:
        return token.value
