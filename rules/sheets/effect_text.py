"""Effects as people write them, such as “to be hit -2 and Observe -4”."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from rules.basics import names, parsing
from rules.basics.errors import Refusal, RefusalWithExample, within
from rules.basics.models import label
from rules.core.model import MOST_CHANGE, MOST_CHANGES, Change, ChangeKind
from rules.sheets import syntax

EXAMPLES = (
    "tests -2, Observe +2, attacks +1, to be hit -2, damage +1, protection +2, actions -1, harm 1 or heal 1"
)
REACHES = ("melee", "ranged")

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
_BEING_HIT = r"(?:to be|being) hit(?: (?:by|in|at))?(?: (\w+?)(?: attacks?)?)?"
_NEXT_CHANGE = re.compile(r"[,;]|(?:(?<=\d)|(?<=round)) (?:and|&) ", re.IGNORECASE)
_EACH_ROUND = re.compile(r" (?:each|a|per|every) round$", re.IGNORECASE)


@dataclass(frozen=True)
class Vocabulary:
    """What a game's effects can name."""

    tested: Sequence[str] = ()  # Statistics and the usual skills. Any other skill can be named too.
    healed: Sequence[str] = ()  # The first is the usual one.
    harms: Sequence[str] = ()
    boosted: Sequence[str] = ()
    reaches: Sequence[str] = ()
    counts_actions: bool = False
    aliases: Mapping[str, str] = field(default_factory=dict)

    def among(self, known: Sequence[str]) -> dict[str, str]:
        return {alias: name for alias, name in self.aliases.items() if name in known}


def read(text: str, vocabulary: Vocabulary | None = None) -> tuple[Change, ...]:
    """With no vocabulary the names are taken as they stand, as suits text that `write` gave."""
    parts = [part.strip(" .") for part in _NEXT_CHANGE.split(parsing.plain(text))]
    changes = []
    for part in filter(None, parts):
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
    text = _EACH_ROUND.sub("", text)
    if leading := re.fullmatch(r"([+-] ?\d+) (?:to (?!be hit|hit)|on )?(.+)", text, re.IGNORECASE):
        text = f"{leading[2]} {leading[1]}"
    try:
        words, figure = syntax.SheetEntry(text).split()
    except Refusal:
        raise Refusal("It needs a name and then a whole number.") from None
    amount = parsing.number("Its amount", figure, -MOST_CHANGE, MOST_CHANGE)
    if found := re.fullmatch(r"(harm|heal)s?(?: (.+))?", words, re.IGNORECASE):
        return _each_round("harm" if found[1].lower() == "harm" else "heal", found[2], amount, vocabulary)
    if figure[0] not in "+-" or not amount:
        raise Refusal("Its amount needs a plus or a minus, and can't be 0.")
    kind, subject = _kind_and_subject(words, vocabulary)
    if kind == "actions" and amount > 0 and vocabulary and not vocabulary.counts_actions:
        raise Refusal("This game doesn't count actions, so more of them would change nothing.")
    return Change(kind=kind, amount=amount, subject=subject)


def _each_round(kind: ChangeKind, subject: str | None, amount: int, vocabulary: Vocabulary | None) -> Change:
    within("Its amount", amount, 1, MOST_CHANGE)
    if subject and vocabulary:
        known = vocabulary.harms if kind == "harm" else vocabulary.healed
        subject = _one_of(subject, known, "kind of harm" if kind == "harm" else "thing to heal", vocabulary)
    return Change(kind=kind, amount=amount, subject=subject and label(subject))


def _one_of(text: str, known: Sequence[str], what: str, vocabulary: Vocabulary) -> str:
    return names.find(text, known, f"{what} in this game", vocabulary.among(known))


def _kind_and_subject(words: str, vocabulary: Vocabulary | None) -> tuple[ChangeKind, str | None]:
    for kind, pattern in _KINDS.items():
        if re.fullmatch(pattern, words, re.IGNORECASE):
            return kind, None
    if found := re.fullmatch(r"(?:skill (.+)|(.+) (?:tests?|rolls?|checks?))", words, re.IGNORECASE):
        return "tests", _tested(found[1] or found[2], vocabulary, insisted=True)
    if found := re.fullmatch(_BEING_HIT, words, re.IGNORECASE):
        reach = found[1] and found[1].lower().replace("close", "melee")
        if reach and vocabulary:
            reach = _one_of(reach, vocabulary.reaches, "kind of attack", vocabulary)
        return "to be hit", reach and label(reach)
    if stat := syntax.SheetEntry(words).after("boost"):
        return "boost", _one_of(
            stat, vocabulary.boosted, "statistic to boost", vocabulary
        ) if vocabulary else label(stat)
    return "tests", _tested(words, vocabulary, insisted=False)


def _tested(text: str, vocabulary: Vocabulary | None, *, insisted: bool) -> str:
    if vocabulary is None:
        return label(text)
    if known := names.exact(text, vocabulary.tested, vocabulary.among(vocabulary.tested)):
        return known
    if not insisted and names.fold(text) in {"initiative", "init"}:
        raise Refusal("No effect changes the order of turns. A GM can move someone in it.")
    keywords = [*_KINDS, "to be hit", "harm", "heal"]
    near = names.near_miss(text, [*keywords, *vocabulary.tested])
    near = near or next((word for word in keywords if re.search(rf"\b{word}\b", text, re.IGNORECASE)), None)
    near = near or _MISNOMERS.get(names.fold(text))
    if near and not insisted:
        raise Refusal(f"Did you mean {near}? If it is a skill, write “{text} tests”.")
    if not insisted and names.exact(text, vocabulary.healed):
        raise Refusal(f"{text} isn't tested. To change it each round, use harm or heal.")
    return label(text)


def _words(change: Change) -> str:
    kind, subject, amount = change.kind, change.subject, change.amount
    if kind in {"harm", "heal"}:
        return " ".join(filter(None, [kind, subject, f"{amount} each round"]))
    if subject is None:
        return f"{kind} {names.signed(amount)}"
    if kind == "tests":
        # A skill whose name is “all”, or starts like a keyword, has to be marked as one.
        plain = not re.match(r"(?:all$|skill |harms?\b|heals?\b|[+-])", subject, re.IGNORECASE)
        return f"{subject} tests {names.signed(amount)}" if plain else f"skill {subject} {names.signed(amount)}"
    return f"{kind} {'by ' if kind == 'to be hit' else ''}{subject} {names.signed(amount)}"


def write(changes: Iterable[Change]) -> str:
    return " and ".join(map(_words, changes))
