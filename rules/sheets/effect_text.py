"""Effects as people write them, such as “to be hit -2 and Observe -4”."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from rules.basics import names, parsing
from rules.basics.errors import Refusal, RefusalWithExample, within
from rules.basics.models import label
from rules.basics.spans import DAY, Span
from rules.core.model import MOST_CHANGE, MOST_CHANGES, MOST_HOURS, Change, ChangeKind, Period
from rules.sheets import syntax

EXAMPLES = (
    "tests -2, Observe +2, attacks +1, to be hit -2, damage +1, protection +2, actions -1, harm 1 or heal 1"
)
REACHES = ("melee", "ranged")
MOST_ROUNDS = 1000  # That an effect can last.

_KINDS: dict[ChangeKind, str] = {
    "tests": "(?:all )?(?:tests?|rolls?|checks?)",
    "attacks": "attacks?|to hit",
    "damage": "damage",
    "protection": "protection",
    "actions": "actions?",
}
# Words for what an effect can do under another name, or can't do.
_MISNOMERS = {
    **dict.fromkeys(["defence", "defense", "ac", "dcv", "evasion", "dodge"], "to be hit"),
    **dict.fromkeys(["rangeddodge", "closedodge", "mentaldodge"], "to be hit"),
    **dict.fromkeys(["armour", "armor"], "protection"),
    "speed": "actions",
    **dict.fromkeys(["acv", "accuracy", "hit"], "attacks"),
}
_BEING_HIT = r"(?:to be|being) hit(?: (?:by|in|at))?(?: (?P<reach>\w+?)(?: attacks?)?)?"
_SKILL = r"skill (?P<last>.+)|(?P<first>.+) (?:tests?|rolls?|checks?)"
_AMOUNT_FIRST = r"(?P<amount>[+-] ?\d+) (?:to (?!be hit|hit)|on )?(?P<words>.+)"
_HARM_OR_HEAL = r"(?P<kind>harm|heal)s?(?: (?P<subject>.+))?"
_KEYWORDS = (*_KINDS, "to be hit", "harm", "heal")
_NEXT_CHANGE = re.compile(
    r"[,;]|(?:(?<=\d)|(?<=round)|(?<=hour)|(?<=day)|(?<=hourly)|(?<=daily)) (?:and|&) ", re.IGNORECASE
)
_HOW_OFTEN = re.compile(r"(?: (?:each|an?|per|every) | ?/ ?)(round|hour|day)$| (hourly|daily)$", re.IGNORECASE)
_PERIODS: dict[str, Period] = {"round": "round", "hour": "hour", "hourly": "hour", "day": "day", "daily": "day"}


@dataclass(frozen=True)
class Vocabulary:
    """A vocabulary lists what a game's effects can name."""

    tested: Sequence[str] = ()  # Statistics and the usual skills. Any other skill can be named too.
    healed: Sequence[str] = ()  # The first is the usual one.
    harms: Sequence[str] = ()
    boosted: Sequence[str] = ()
    ranked: Sequence[str] = ()  # The statistics that have a Rank.
    reaches: Sequence[str] = ()
    counts_actions: bool = False
    conditions: Sequence[str] = ()  # These two are for what a weapon does on a wound.
    poisons: Sequence[str] = ()  # The types of damage that have only an Impact.
    aliases: Mapping[str, str] = field(default_factory=dict)

    def among(self, known: Sequence[str]) -> dict[str, str]:
        """Give the aliases that stand for any of these names."""
        return {alias: name for alias, name in self.aliases.items() if name in known}


def read(text: str, vocabulary: Vocabulary | None = None) -> tuple[Change, ...]:
    """Read an effect, or refuse it. With no vocabulary any name is taken, as suits text from `write`."""
    parts = [part.strip(" .") for part in _NEXT_CHANGE.split(parsing.plain(text))]
    changes = []
    for part in parts:
        if not part:
            continue
        try:
            change = _read_change(part, vocabulary)
        except Refusal as refusal:
            raise RefusalWithExample(
                f"Can't read the effect “{part[:60]}”. {refusal} For example: {EXAMPLES}."
            ) from None
        changes.append(change)
    if not 1 <= len(changes) <= MOST_CHANGES:
        raise RefusalWithExample(f"An effect has from 1 to {MOST_CHANGES} parts. For example: {EXAMPLES}.")
    return tuple(changes)


def _read_change(text: str, vocabulary: Vocabulary | None) -> Change:
    every: Period = "round"
    if found := _HOW_OFTEN.search(text):
        every = _PERIODS[(found[1] or found[2]).lower()]
        text = text[: found.start()]
    words, figure = _words_and_figure(text)
    amount = parsing.number("Its amount", figure, -MOST_CHANGE, MOST_CHANGE)
    if found := re.fullmatch(_HARM_OR_HEAL, words, re.IGNORECASE):
        kind: ChangeKind = "harm" if found["kind"].lower() == "harm" else "heal"
        return _harm_or_heal(kind, found["subject"], amount, vocabulary).but(every=every)
    if every != "round":
        raise Refusal(f"Only harm and heal can come each {every}.")
    if figure[0] not in "+-" or not amount:
        raise Refusal("Its amount needs a plus or a minus, and can't be 0.")
    kind, subject = _kind_and_subject(words, vocabulary)
    gives_actions = kind == "actions" and amount > 0
    if gives_actions and vocabulary and not vocabulary.counts_actions:
        raise Refusal("This game doesn't count actions, so more of them would change nothing.")
    return Change(kind=kind, amount=amount, subject=subject)


def _words_and_figure(text: str) -> tuple[str, str]:
    """Split a change, whether it is written as “tests -2” or as “-2 to tests”."""
    if found := re.fullmatch(_AMOUNT_FIRST, text, re.IGNORECASE):
        text = f"{found['words']} {found['amount']}"
    try:
        return syntax.SheetEntry(text).split()
    except Refusal:
        raise Refusal("It needs a name and then a whole number.") from None


def _harm_or_heal(kind: ChangeKind, subject: str | None, amount: int, vocabulary: Vocabulary | None) -> Change:
    within("Its amount", amount, 1, MOST_CHANGE)
    if subject is None:
        return Change(kind=kind, amount=amount, subject=None)
    if vocabulary and kind == "harm":
        subject = _one_of(subject, vocabulary.harms, "kind of harm", vocabulary)
    elif vocabulary:
        subject = _one_of(subject, vocabulary.healed, "thing to heal", vocabulary)
    return Change(kind=kind, amount=amount, subject=label(subject))


def _one_of(text: str, known: Sequence[str], what: str, vocabulary: Vocabulary) -> str:
    return names.find(text, known, f"{what} in this game", vocabulary.among(known))


def _kind_and_subject(words: str, vocabulary: Vocabulary | None) -> tuple[ChangeKind, str | None]:
    for kind, pattern in _KINDS.items():
        if re.fullmatch(pattern, words, re.IGNORECASE):
            return kind, None
    if found := re.fullmatch(_SKILL, words, re.IGNORECASE):
        return "tests", _tested(found["last"] or found["first"], vocabulary, insisted=True)
    if found := re.fullmatch(_BEING_HIT, words, re.IGNORECASE):
        return "to be hit", _reach(found["reach"], vocabulary)
    stat = syntax.SheetEntry(words).after("boost")
    if stat and vocabulary:
        return "boost", _boosted(stat, vocabulary)
    if stat:
        return "boost", label(stat)
    return "tests", _tested(words, vocabulary, insisted=False)


def _boosted(text: str, vocabulary: Vocabulary) -> str:
    """A game that has boosts can give one to an Attribute of any name, so only a slip is refused."""
    is_a_name_of_its_own = not (
        names.match(text, vocabulary.boosted) or names.near_miss(text, vocabulary.boosted)
    )
    if vocabulary.boosted and is_a_name_of_its_own:
        return label(text)
    return _one_of(text, vocabulary.boosted, "statistic to boost", vocabulary)


def _reach(text: str | None, vocabulary: Vocabulary | None) -> str | None:
    """Give the kind of attack that “to be hit” is limited to, if any was typed."""
    if text is None:
        return None
    reach = text.lower().replace("close", "melee")
    if vocabulary:
        reach = _one_of(reach, vocabulary.reaches, "kind of attack", vocabulary)
    return label(reach)


def _tested(text: str, vocabulary: Vocabulary | None, *, insisted: bool) -> str:
    """Give the statistic or skill that is named. Unless they insisted that it is one, a slip is refused."""
    if vocabulary is None:
        return label(text)
    if known := names.exact(text, vocabulary.tested, vocabulary.among(vocabulary.tested)):
        return known
    if insisted:
        return label(text)
    if names.fold(text) in {"initiative", "init"}:
        raise Refusal("No effect changes the order of turns. A GM can move someone in it.")
    if near := _probably_meant(text, vocabulary):
        raise Refusal(f"Did you mean {near}? If it is a skill, write “{text} tests”.")
    if names.exact(text, vocabulary.healed):
        raise Refusal(f"{text} isn't tested. To change it each round, use harm or heal.")
    return label(text)


def _probably_meant(text: str, vocabulary: Vocabulary) -> str | None:
    if near := names.near_miss(text, [*_KEYWORDS, *vocabulary.tested]):
        return near
    for word in _KEYWORDS:
        if re.search(rf"\b{word}\b", text, re.IGNORECASE):
            return word
    return _MISNOMERS.get(names.fold(text))


def _words(change: Change) -> str:
    kind, subject = change.kind, change.subject
    if kind in {"harm", "heal"}:
        what = f"{kind} {subject}" if subject else kind
        return f"{what} {change.amount} each {change.every}"
    amount = names.signed(change.amount)
    if subject is None:
        return f"{kind} {amount}"
    if kind == "to be hit":
        return f"to be hit by {subject} {amount}"
    if kind != "tests":
        return f"{kind} {subject} {amount}"
    # A skill whose name is “all”, or starts like a keyword, has to be marked as one.
    if re.match(r"(?:all$|skill\b|harms?\b|heals?\b|[+-])", subject, re.IGNORECASE):
        return f"skill {subject} {amount}"
    return f"{subject} tests {amount}"


def write(changes: Iterable[Change]) -> str:
    """Put changes into words that `read` takes back."""
    return " and ".join(map(_words, changes))


def require_fitting(changes: Iterable[Change], span: Span) -> None:
    """Refuse an effect that would end before it had done anything, or harm for thousands of rounds."""
    within("The number of rounds", span.rounds or 0, 0, MOST_ROUNDS)
    within("The number of hours", span.hours or 0, 0, MOST_HOURS)
    for change in changes:
        ends_too_soon = span.rounds or (change.every == "day" and span.hours and span.hours < DAY)
        if change.every != "round" and ends_too_soon:
            raise Refusal(f"It would end after {span}, before “{_words(change)}” had come once.")
        if change.kind == "harm" and change.every == "round" and span.hours:
            raise Refusal(f"Harm that lasts {span} needs “each hour” or “each day” after its amount.")
