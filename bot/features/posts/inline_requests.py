"""Reading the test or the attack that a post has between double square brackets."""

import re
from typing import NamedTuple

from rules import Attack, Check, Refusal
from rules.basics import parsing
from rules.game.game import Game

# Each word that starts an option, and the option of /roll or /attack that it stands for.
_OF_ANY = {"ante": "ante", "boost": "boost", "bet": "bet", "modifier": "modifier", "fate": "fate"}
_OF_A_TEST = _OF_ANY | {"with": "stat", "stat": "stat", "vs": "goal", "vs.": "goal", "goal": "goal"}
_OF_AN_ATTACK = (
    _OF_ANY | {"with": "weapon"} | {word: word for word in ("weapon", "move", "range", "location", "burst")}
)
_FLAGS = ("fate", "burst")
_NUMBERS = ("ante", "boost", "bet", "modifier")
_MODIFIER = re.compile(r"(?P<rest>.*?\S) ?(?P<modifier>[+-] ?\d{1,3})")


class Written(NamedTuple):
    """It is a skill or a target, and the options after it."""

    subject: str
    options: dict[str, str]


def as_a_test(text: str) -> Written:
    """Part such text as “Sneak with Wits +1 vs 14 ante 1”."""
    return _parted(text, _OF_A_TEST)


def as_an_attack(text: str) -> Written | None:
    """Part such text as “attack Guard with Rapier ante 1”, or give None if it is no attack."""
    found = re.fullmatch(
        r"attacks?(?::| target:?| on| at)? ?(?<=[ :])([^\W\d].*)", parsing.plain(text), re.IGNORECASE
    )
    return _parted(found[1], _OF_AN_ATTACK) if found else None


def _parted(text: str, options_by_word: dict[str, str]) -> Written:
    words = "|".join(map(re.escape, options_by_word))
    subject, *rest = re.split(rf"(?i),? ({words})(?:: ?| |$|(?=[+-]))", parsing.plain(text))
    parts = {"": subject}
    for word, value in zip(rest[::2], rest[1::2], strict=True):
        parts[options_by_word[word.lower()]] = value.strip()
    # A figure with a sign, after any part, is the modifier.
    for name, value in list(parts.items()):
        if found := _MODIFIER.fullmatch(value):
            parts[name], parts["modifier"] = found["rest"].rstrip(","), found["modifier"]
    return Written(parts.pop(""), parts)


def check(game: Game, written: Written) -> Check:
    """Make the request for a test."""
    options = _values(game, written.options)
    return Check(skill=written.subject, **options)  # type: ignore[arg-type]


def attack(game: Game, written: Written) -> Attack:
    """Make the request for an attack."""
    return Attack(**_values(game, written.options))  # type: ignore[arg-type]


def _values(game: Game, options: dict[str, str]) -> dict[str, object]:
    values: dict[str, object] = {}
    for name, text in options.items():
        if name in _FLAGS:
            values[name] = parsing.yes_or_no(name.capitalize(), text or "yes")
        elif name in _NUMBERS:
            values[name] = parsing.number(name.capitalize(), text, -100, 100)
        else:
            values[name] = text
    if "bet" in values:
        if not game.checks.bet_option:
            raise Refusal(f"{game.title} has no bets.")
        values[game.checks.bet_option] = values.pop("bet")
    return values
