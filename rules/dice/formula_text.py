"""Reading a formula: dice notation with names from the sheet, comparisons, and a few functions."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import cache, lru_cache
from typing import Any

from lark import Lark, Token, Transformer, Tree, UnexpectedInput, v_args
from lark.exceptions import VisitError

from rules.basics import names, parsing
from rules.basics.errors import Refusal
from rules.dice import tree
from rules.dice.formulas import (
    Brackets,
    Constant,
    Count,
    Dice,
    DiceName,
    Extreme,
    Figure,
    Formula,
    If,
    Negated,
    Operation,
    Tweak,
)
from rules.dice.tree import Span

LONGEST_FORMULA = 200
_DEEPEST = 10  # Brackets within brackets.

_WORD = r"(?!(?i:and|or|not)\b)(?!x )(?![dD](?:[\d%(]|[fF]\b|[fF][kd]))[^\W\d][\w'’]*"
_NAME = rf"(?:@\{{[^{{}}]+\}}|{_WORD}(?: {_WORD})*)"

_GRAMMAR = rf"""
    ?either: both | either OR both -> operation
    ?both: negation | both AND negation -> operation
    ?negation: comparison | _NOT negation -> negated
    ?comparison: sum | sum COMPARE sum -> operation | sum COMPARE sum COMPARE sum -> between
    ?sum: product | sum ADD product -> operation
    ?product: signed | product MULTIPLY signed -> operation
    ?signed: atom | ADD signed -> with_sign
    ?atom: value | throw | FUNCTION either ("," either)* ")" -> call
    ?value: NUMBER -> number | NAME -> name | brackets
    brackets: "(" either ")"
    throw: [value] _D sides tweak*
    ?sides: SIDES -> die | brackets
    tweak: TWEAK -> written_tweak | OPEN_TWEAK either ")" -> worked_out_tweak

    OR.2: /or\b/i
    AND.2: /and\b/i
    _NOT.2: /not\b/i
    COMPARE: />=|=>|<=|=<|==|!=|<>|[<>=≥≤≠]/
    ADD: "+" | "-"
    MULTIPLY: "*" | "×" | "/" | "÷" | /(?<= )x(?= )/
    FUNCTION.2: /(max|min|if|count) *\(/i
    _D.3: /d(?=[\d%(]|f\b|f[kd])/i
    SIDES: /[0-9]{{1,7}}|%|f/i
    OPEN_TWEAK.5: /(?<! )(k[hl]?|d[hl]|ro|rr|r|t|f|e|x|mi|ma)(>=|<=|[<>=≥≤])?\(/i
    TWEAK.4: /(?<! )((r[or]?|t|f|xo?|mi|ma)[<>=≥≤]*\d{{1,7}}|(!!?|k[hl]?|d[hl]|xo|e)\d{{0,7}})/i
    NAME: /{_NAME}(?:\.{_NAME})*/
    NUMBER: /[0-9]{{1,9}}/
    %ignore " "
"""
_SIGNS = {
    "-": "−", "*": "×", "x": "×", "/": "÷", ">=": "≥", "=>": "≥", "<=": "≤", "=<": "≤", "==": "=",
    "!=": "≠", "<>": "≠",
}  # fmt: skip
_USES = {
    "max": "max takes two formulas or more, as in max(Body, 2).",
    "min": "min takes two formulas or more, as in min(Body, 2).",
    "if": "if takes a question and two answers, as in if(Body > 2, 1d8, 1d6).",
    "count": "count takes a face, or the lowest and highest of several, as in count(6) or count(5, 6).",
}

_WHERE_IT_BELONGS = {
    **dict.fromkeys(["skill", "statistic", "modifier"], "in a test or an attack"),
    **dict.fromkeys(["total", "natural", "count", "matching"], "once a test's dice have been rolled"),
    **dict.fromkeys(["target", "ranged"], "in an attack, as in target.Guard or if(ranged, 4, 6)"),
    "goal": "in a test or an attack that has a goal",
    "damage": "in an attack's “after”",
    "weapon": "in an attack's damage",
    "maximum": "in a meter's levels, and in what returns to it",
}

# Gives what a name stands for, and refuses one that can't be used here.
Meaning = Callable[[str], Formula]


def parse_formula(text: str, meaning_of: Meaning) -> Formula:
    """Read a formula, or refuse it."""
    try:
        formula: Formula = _Builder(meaning_of).transform(_parsed(text))
    except VisitError as error:  # Lark wraps whatever the builder raises.
        raise error.orig_exc from None
    return formula


def renamed(text: str, new_names: Mapping[str, str]) -> str:
    """Give a sound formula with other names in it, and all else as it was written."""

    def replacement(found: re.Match[str]) -> str:
        old = names.exact(_unbraced(found[0]), new_names)
        is_a_function = text[found.end() :].lstrip().startswith("(") and found[0].lower() in _USES
        if old is None or is_a_function or found[0] in _WHERE_IT_BELONGS:
            return found[0]
        return written(new_names[old])

    return re.sub(rf"(?<![\w!)]){_NAME}", replacement, text)


def written(name: str) -> str:
    """Give a name as a formula takes it. One with a sign or a word such as “and” in it needs braces."""
    return name if re.fullmatch(_NAME, name) else f"@{{{name}}}"


def _unbraced(text: str) -> str:
    return re.sub(r"@\{([^{}]+)\}", r"\1", text)


@lru_cache(maxsize=1024)
def _parsed(text: str) -> Tree[Token]:
    if len(text) > LONGEST_FORMULA:
        raise Refusal(f"A formula can have at most {LONGEST_FORMULA} characters, and that has {len(text):,}.")
    text = parsing.plain(text)
    _require_shallow(text)
    if re.search(r"\d\.\d", text):
        raise Refusal("A formula has only whole numbers. For one and a half times, write * 3 / 2.")
    try:
        return _parser().parse(text)
    except UnexpectedInput as error:
        has_ended = getattr(error, "token", None) == ""
        problem = "stops too soon" if has_ended else f"makes no sense from “{text[error.pos_in_stream :]}”"
        raise Refusal(f"“{text}” is no formula: it {problem}.") from None


def _require_shallow(text: str) -> None:
    depth = 0
    for letter in text:
        depth += {"(": 1, ")": -1}.get(letter, 0)
        if depth > _DEEPEST:
            raise Refusal(f"A formula's brackets can be at most {_DEEPEST} deep.")


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, start="either", parser="lalr")


def _without_dice(formula: Formula, what: str) -> Formula:
    if formula.has_dice:
        raise Refusal(f"{what} can't be rolled, as {formula} would be.")
    return formula


@v_args(inline=True)
class _Builder(Transformer[Token, Any]):
    """Lark calls the method that is named after each rule of the grammar, to build its formula."""

    def __init__(self, meaning_of: Meaning) -> None:
        super().__init__(visit_tokens=False)
        self._meaning_of = meaning_of

    def number(self, digits: Token) -> Formula:
        return Constant(int(digits))

    def name(self, text: Token) -> Formula:
        return self._meaning_of(_unbraced(text))

    def brackets(self, inner: Formula) -> Formula:
        return Brackets(inner)

    def operation(self, left: Formula, written_sign: Token, right: Formula) -> Formula:
        sign = _SIGNS.get(written_sign, written_sign.lower())
        if sign == "÷":
            _without_dice(right, "What is divided by")
        if sign in {"and", "or"} and Constant in {type(left), type(right)}:
            raise Refusal(f"Each side of “{sign}” is a whole question, as in total = 3 or total = 4.")
        is_a_range = isinstance(right, Operation) and right.sign == "−" and not (right.names or right.has_dice)
        if sign == "=" and is_a_range:
            raise Refusal(f"{right} is a subtraction. A range looks like 3 <= total <= 4.")
        return Operation(left, sign, right)

    def between(
        self, low: Formula, first_sign: Token, middle: Formula, second_sign: Token, high: Formula
    ) -> Formula:
        _without_dice(middle, "What stands between two comparisons")
        return Operation(
            self.operation(low, first_sign, middle), "and", self.operation(middle, second_sign, high)
        )

    def negated(self, inner: Formula) -> Formula:
        return Operation(Brackets(inner), "=", Constant(0))

    def with_sign(self, sign: Token, inner: Formula) -> Formula:
        if sign == "+":
            return inner
        if isinstance(inner, Constant):
            return Constant(-inner.value)
        return Negated(inner)

    def call(self, opening: Token, *arguments: Formula) -> Formula:
        function = opening.rstrip("( ").lower()
        if function in tree.EXTREMES and len(arguments) > 1:
            return Extreme(function, arguments)
        if function == "if" and len(arguments) == 3:
            _without_dice(arguments[0], "The question of an if")
            return If(*arguments)
        faces = [argument.value for argument in arguments if isinstance(argument, Constant)]
        if function == "count" and len(faces) == len(arguments) <= 2:
            self._meaning_of("count")  # It refuses wherever no dice have been thrown yet.
            return Count(f"count({', '.join(map(str, faces))})", Span(min(faces), max(faces)))
        raise Refusal(_USES[function])

    def die(self, sides: Token) -> Formula | None:
        if sides.lower() == "f":
            return None
        number = 100 if sides in {"%", "00"} else int(sides)
        if not 1 <= number <= tree.LARGEST_NUMBER:
            raise Refusal(f"A die has from 1 to {tree.LARGEST_NUMBER:,} sides, and not {number:,}.")
        return Constant(number)

    def written_tweak(self, text: Token) -> Tweak:
        how = text.lower().rstrip("0123456789")
        digits = text[len(how) :]
        if digits:
            return Tweak(how, Constant(int(digits)))
        if how[0] in "kd":
            return Tweak(how, Constant(1))
        return Tweak(how)

    def worked_out_tweak(self, opening: Token, number: Formula) -> Tweak:
        return Tweak(opening.lower().rstrip("("), Brackets(number))

    def throw(self, count: Formula | None, sides: Formula | None, *tweaks: Tweak) -> Formula:
        dice = Dice(count or Constant(1), sides, tweaks)
        for part in dice.parts:
            _without_dice(part, "A number of dice or of sides")
        _try_throwing(dice)
        return dice


def _try_throwing(dice: Dice) -> None:
    """Refuse tweaks that can't go together now, and not in the middle of a fight."""
    count = dice.count if isinstance(dice.count, Constant) else Constant(1)
    sides = dice.sides if dice.sides is None or not dice.sides.names else Constant(100)
    trial = Dice(count, sides, dice.tweaks)
    trial.as_dice(dict.fromkeys(trial.names, 2), {})


def figure_among(
    known: Iterable[str], *, keywords: Collection[str] = (), dice: Collection[str] = ()
) -> Meaning:
    """Give the meaning of names in a formula that can hold these figures, these keywords, and these dice.

    Capitals matter only where a figure is called like a keyword, as a statistic called Skill is.
    """
    known = list(known)
    by_folded = {names.fold(name): name for name in [*keywords, *dice, *known]}

    def meaning_of(text: str) -> Formula:
        name = text if text in keywords or text in dice else by_folded.get(names.fold(text))
        if name is None and text in _WHERE_IT_BELONGS:
            raise Refusal(f"“{text}” can be used only {_WHERE_IT_BELONGS[text]}.")
        if name is None and text.startswith("target.") and "target.modifier" not in known:
            raise Refusal(f"“{text}” can be used only {_WHERE_IT_BELONGS['target']}.")
        if name is None and text.endswith((".left", ".lost")) and not any("." in other for other in known):
            raise Refusal(f"“{text}” can be used only in a test, an attack, first aid, initiative or a table.")
        if name is None:
            name = names.whole(text, [*known, *keywords, *dice], "figure")
        return DiceName(name) if name in dice else Figure(name)

    return meaning_of
