"""A game file's formulas: sums as in dice notation, with names from the sheet, `max` and `min`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache

from lark import Lark, Token, Tree, UnexpectedInput

from rules.basics.errors import Refusal
from rules.dice.tree import OPERATORS

LONGEST_FORMULA = 200

_GRAMMAR = r"""
    ?sum: product | sum ADD product -> operation
    ?product: atom | product MULTIPLY atom -> operation
    ?atom: NUMBER | NAME | "(" sum ")" | ADD atom -> signed | FUNCTION "(" sum ("," sum)+ ")" -> call

    ADD: "+" | "-" | "−"
    MULTIPLY: "*" | "×" | "/" | "÷"
    FUNCTION.2: /(max|min)(?= *\()/
    NAME: /[^\W\d]\w*( [^\W\d]\w*)*/
    NUMBER: /[0-9]{1,9}/
    %ignore " "
"""
_SIGNS = {"-": "−", "*": "×", "/": "÷"}

Figures = Mapping[str, int]


@dataclass(frozen=True)
class Formula:
    """`work_out` takes a figure for each of its `names`."""

    work_out: Callable[[Figures], int]
    names: tuple[str, ...] = ()


def parse_formula(text: str, spelling_of: Callable[[str], str]) -> Formula:
    """Read a formula. `spelling_of` gives each name as the game spells it, and refuses one that it lacks."""
    if len(text) > LONGEST_FORMULA:
        raise Refusal(f"A formula can have at most {LONGEST_FORMULA} characters.")
    try:
        tree = _parser().parse(text)
    except UnexpectedInput:
        raise Refusal(f"“{text}” is no formula. One looks like “max((Body + Soul) * 5, 20)”.") from None
    return _formula(tree, spelling_of)


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, start="sum", parser="lalr")


def _formula(node: Tree[Token] | Token, spelling_of: Callable[[str], str]) -> Formula:
    if isinstance(node, Token):
        if node.type == "NUMBER":
            return _number(int(node))
        name = spelling_of(str(node))
        return Formula(lambda figures: figures[name], (name,))
    if node.data == "call":
        function, *arguments = node.children
        formulas = [_formula(argument, spelling_of) for argument in arguments]
        return _call(max if function == "max" else min, formulas)
    if node.data == "signed":
        sign, right = node.children
        return _operation(_number(0), str(sign), _formula(right, spelling_of))
    left, sign, right = node.children
    return _operation(_formula(left, spelling_of), str(sign), _formula(right, spelling_of))


def _number(value: int) -> Formula:
    return Formula(lambda figures: value)


def _operation(left: Formula, sign: str, right: Formula) -> Formula:
    sign = _SIGNS.get(sign, sign)
    operator = _quotient if sign == "÷" else OPERATORS[sign]

    def work_out(figures: Figures) -> int:
        return operator(left.work_out(figures), right.work_out(figures))

    return Formula(work_out, left.names + right.names)


def _quotient(left: int, right: int) -> int:
    """Divide, but give 0 for a divisor of 0. A refusal would leave a sheet that nobody could show or mend."""
    return left // right if right else 0


def _call(function: Callable[[list[int]], int], arguments: list[Formula]) -> Formula:
    def work_out(figures: Figures) -> int:
        return function([argument.work_out(figures) for argument in arguments])

    names: list[str] = []
    for argument in arguments:
        names += argument.names
    return Formula(work_out, tuple(names))
