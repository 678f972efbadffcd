"""What a weapon does on a wound, as it is written: “Stunned”, “Poison 12” or “harm 1 for 3 rounds”."""

import re
from dataclasses import dataclass
from functools import lru_cache

from rules.basics import names, parsing, spans
from rules.basics.errors import Refusal
from rules.basics.spans import Span
from rules.core.model import Change
from rules.sheets import effect_text
from rules.sheets.effect_text import Vocabulary

LONGEST = 200
_MOST_IMPACT = 40

_ON_WOUND = re.compile(
    r" on (?:a )?wound\b[ :]*(?P<rider>.*?)(?P<nature> (?:natural|carried))?$", re.IGNORECASE
)
_LASTING = re.compile(r"(?P<effect>.+) for (?P<span>.+)", re.IGNORECASE)
_NAMED = re.compile(r"(?P<name>[^\W\d][^\d+-]*?)(?: (?P<plus>\+)?(?P<amount>\d{1,2}))?")
_EACH_ROUND = re.compile(r"(?:harm|heal)s?\b", re.IGNORECASE)


@dataclass(frozen=True)
class Rider:
    """A rider is an effect, or else it names a condition of the game or a poison, with any amount or Impact."""

    name: str | None = None
    amount: int | None = None
    changes: tuple[Change, ...] = ()
    span: Span = spans.NO_END

    def __str__(self) -> str:
        """Write it as text that reads back as the same."""
        if self.name:
            return self.name if self.amount is None else f"{self.name} {self.amount}"
        lasting = f" for {self.span}" if any(self.span) else ""
        return effect_text.write(self.changes) + lasting


def taken_off(text: str) -> tuple[str, str | None]:
    """Take “on wound …” off the end of an attack. Give the rest of it, and what followed those words."""
    found = _ON_WOUND.search(text)
    if found is None:
        return text, None
    return text[: found.start()] + (found["nature"] or ""), found["rider"]


@lru_cache(maxsize=256)
def of(text: str) -> Rider:
    """Read a rider that has been stored, and so has had its names checked."""
    return read(text, None)


def read(text: str, vocabulary: Vocabulary | None) -> Rider:
    """Read a rider, or refuse it. With no vocabulary, its names aren't checked."""
    text = parsing.plain(text)
    if not 0 < len(text) <= LONGEST:
        raise Refusal(
            f"Say what it does on a wound in at most {LONGEST} characters, as in harm 1 for 3 rounds."
        )
    found = None if _EACH_ROUND.match(text) else _NAMED.fullmatch(text)
    if found:
        is_a_condition = vocabulary and names.exact(found["name"], vocabulary.conditions)
        if is_a_condition or not found["plus"]:  # “Observe +2” is an effect, and “Bleed +2” isn't.
            amount = int(found["amount"]) if found["amount"] else None
            return _named(found["name"], amount, vocabulary) if vocabulary else Rider(found["name"], amount)

    span = spans.NO_END
    if found := _LASTING.fullmatch(text):
        text, span = found["effect"], spans.read(found["span"])
    changes = effect_text.read(text, vocabulary)
    effect_text.require_fitting(changes, span)
    return Rider(changes=changes, span=span)


def _named(text: str, amount: int | None, vocabulary: Vocabulary) -> Rider:
    known = [*vocabulary.conditions, *vocabulary.poisons]
    if names.fold(text) == "poison" and not names.exact(text, known):
        raise Refusal("A poison in this game is an effect, as in “on wound harm 1 for 3 rounds”.")
    name = names.find(text, known, "condition", vocabulary.among(known))
    if name in vocabulary.poisons and (amount is None or amount > _MOST_IMPACT):
        raise Refusal(f"{name} needs an Impact of up to {_MOST_IMPACT}, as in “{name} 12”.")
    if amount is not None and name not in (*vocabulary.poisons, *vocabulary.healed):
        raise Refusal(f"{name} takes no amount.")
    return Rider(name, amount)


def checked(text: str | None, vocabulary: Vocabulary) -> str | None:
    """Give a rider as it is stored, or refuse it. With none, give None."""
    return None if text is None else str(read(text, vocabulary))
