"""The sheet syntax that all systems share: entries, each a name and a value."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TypeVar

from rules.basics import names, parsing
from rules.basics.errors import Refusal, Remedy, within
from rules.basics.models import label
from rules.core.model import MOST_SKILLS, Character
from rules.core.steps import Modifier

LONGEST_SHEET = 4000

T = TypeVar("T")

# A link may hold commas, so it runs to the next space.
# So may a note in quotation marks.
_ENTRY = re.compile(
    r"""[ \t]*(?i:notes?)[ :=]*["“](?:[^"”\r\n]|""|”(?![ .]*(?:[,;\r\n]|$)))*["”](?=[ .]*(?:[,;\r\n]|$))"""
    r"|(?:https?://\S*[^\s,;]|[^,;\r\n])+"
)
# A run of separators is tried only from its start, or a long one would take quadratic time.
_FIGURES = re.compile(r"(?:(?<=[^\W\d])|(?<![\s:=])[\s:=]+|^)([+-]? ?\d{1,9}(?: ?/ ?[+-]?\d{1,9})?)$")
_DICE_LAST = re.compile(r"\b\d{0,4}d\d{1,4}(?: ?[+-]\d{1,4})?$", re.IGNORECASE)


@dataclass(frozen=True)
class SheetEntry:
    text: str
    place: str = ""  # Where it stands in a file, for error messages.
    section: str = ""  # The keyword that a heading above it gives to names that mean nothing else.
    typed: str = ""  # As it stood, if markup or wording has been taken off.
    dashed: bool = False  # A spaced dash stood before its figure, which may have been a minus.

    def after(self, *keywords: str) -> str | None:
        """What follows, if the entry starts with one of these words."""
        found = re.match(rf"(?:{'|'.join(keywords)})(?:$|[\s:=]+)", self.text, re.IGNORECASE)
        return self.text[found.end() :] if found else None

    def split(self, default: str | None = None) -> tuple[str, str]:
        """The name, and the figures that end the entry."""
        if dice := _DICE_LAST.search(self.text):
            raise Refusal(f"“{dice[0]}” is dice, and this entry takes a whole number.")
        found = _FIGURES.search(self.text)
        if found and found.start():
            return self.text[: found.start()], found[1].replace(" ", "")
        if default is None or found or not self.text:
            raise Refusal("An entry is a name and then a value, with a comma before the next entry.")
        return self.text, default


def pieces(line: str) -> list[str]:
    found = (parsing.plain(part).removesuffix(".") for part in _ENTRY.findall(line))
    return [part for part in found if part]


def require_short(text: str) -> None:
    if len(text) > LONGEST_SHEET:
        raise Refusal(f"Sheet text can have at most {LONGEST_SHEET:,} characters; that has {len(text):,}.")


def entries(text: str, place: str = "") -> list[SheetEntry]:
    require_short(text)
    return [SheetEntry(part, place) for part in pieces(text)]


def bonus(what: str, value: str, mark: str, *, worked_out: int | None, most: int, word: str = "bonus") -> int:
    """What to add to a value that is worked out from the sheet. `mark` is "bonus", "total" or nothing.

    With a sign, the figure is the bonus. Without one it is the total, unless it is too small to be plainly so.
    """
    amount = parsing.number(what, value, -most, most)
    if mark == "total" and worked_out is not None:
        return within(f"The bonus to {what}", amount - worked_out, -most, most)
    if mark == "bonus" or value[0] in "+-" or not amount:
        return amount
    if worked_out is None:
        raise Refusal(f"{what} takes a bonus and not a total. To add {amount}, write “{what} +{amount}”.")
    if 2 * amount < worked_out:
        raise Refusal(
            f"{what} comes to {worked_out} by itself, so {amount} could be a bonus or the total. "
            f"Write “{what} +{amount}”, “{what} {word} {amount}” or “{what} total {amount}”."
        )
    return within(f"The bonus to {what}", amount - worked_out, -most, most)


def put(table: Mapping[str, T], name: str, value: T, most: int, kind: str) -> dict[str, T]:
    """The table with one entry set, under the spelling that it already has."""
    changed = {**table, names.exact(label(name), table) or label(name): value}
    if len(changed) > most:
        raise Refusal(f"A character can have at most {most} {kind}.")
    return changed


def put_figure(table: Mapping[str, T], name: str, value: T, most: int, kind: str) -> dict[str, T]:
    """Like `put`, where sheet text gives the name and then a figure, so that the two mustn't run together."""
    name = label(name)
    figures = _FIGURES.search(f"{name} 1")
    if figures and figures.start() < len(name) and not names.exact(name, table):
        raise Refusal(f"“{name}” can't end in {name[-1]}, which would be read as part of its figure.")
    return put(table, name, value, most, kind)


def refuse_what_is_left(what: str, text: str) -> None:
    """Other sheets give a pool as 50/65."""
    if "/" in text:
        most = text.partition("/")[2]
        raise Refusal(f"A sheet holds the maximum, and not what is left of it. Write “{what} {most}”.")


def without(table: Mapping[str, T], name: str) -> dict[str, T]:
    return {key: value for key, value in table.items() if key != name}


def put_skill(
    skills: Mapping[str, int],
    entry: SheetEntry,
    usual: Iterable[str],
    others: Iterable[str],
    most: int,
    least: int = 0,
) -> dict[str, int]:
    """Read an entry that is nothing else as a skill. `others` are the words it might be a slip for."""
    usual, others = list(usual), list(others)
    insisted = entry.after("skills?")
    name, value = SheetEntry(insisted or entry.text).split()
    known = names.exact(label(name), [*usual, *skills])
    if not known and not insisted:
        insist = f"If it is a new skill, write “skill {name} {value}”."
        if any(letter.isdigit() for letter in name):
            raise Refusal("Is a comma missing? A skill with a digit in its name needs “skill” before it.")
        if near := names.near_miss(name, [*usual, *skills, *others]) or _shorter_form(name, [*usual, *others]):
            raise Refusal(f"Did you mean {near}? {insist}")
        if held := names.among_words(name, [*usual, *others]):
            raise Refusal(f"It has {held} in it, and may be meant for that. {insist}")
        if re.fullmatch(r"\d+(?:/\d+)?", value) and ("/" in value or int(value) > most):
            raise Refusal(
                f"A skill takes a whole number from {least} to {most}. "
                f"If it is not a skill, write “counter {name} {value}” or “note {name} {value}”."
            )
    if entry.dashed and least < 0:
        raise Refusal(f"The dash could be a minus. Write “{name} {value}” or “{name} -{value}”.")
    name = known or name
    return put_figure(skills, name, parsing.number(name, value, least, most), MOST_SKILLS, "skills")


def _shorter_form(name: str, known: list[str]) -> str | None:
    """Shoot for Shooting, Run for Running, or Observe for Observation."""
    for word in known:
        stem = re.escape(word.removesuffix("e"))
        if re.fullmatch(rf"{stem}(?:.?ing|ation|power|nology)", name, re.IGNORECASE):
            return word
    return None


def pick_skill(text: str, usual: Iterable[str], character: Character) -> str:
    """The skill that a roll names. One that is on no list is rolled untrained, unless it looks like a slip."""
    usual, own = list(usual), list(character.sheet.skills)
    insisted = SheetEntry(parsing.plain(text)).after("skill")
    if insisted:
        return names.exact(insisted, usual + own) or names.tidy(insisted)
    # Whether a name is completed, corrected or refused would give a hidden NPC's sheet away.
    known = usual if character.hidden else usual + own
    if found := names.match(text, known):
        return found
    if re.search(r"(?i)(?:^|[\d\s+(-])[dw](?:\d|%)", text):
        raise Refusal(f"“{text[:60]}” is dice, and not a skill.", Remedy.ROLL_DICE)
    if near := names.near_miss(text, known):
        raise Refusal(f"Did you mean {near}? To roll “{text}” as it is, write “skill {text}”.")
    return names.exact(text, own) or names.tidy(text)


def clauses(text: str, valued: Iterable[str], flags: Iterable[str] = ()) -> dict[str, str]:
    """The tail of an entry such as `cost 3 skill Heavy Guns`, by keyword."""
    words = (*valued, *flags)
    stray, *parts = re.split(rf"(?:^| )({'|'.join(words)})(?:[:=]|(?= |$))", text, flags=re.IGNORECASE)
    found = {word.lower(): value.strip() for word, value in zip(parts[::2], parts[1::2], strict=True)}
    if stray := stray or next((found[flag] for flag in flags if found.get(flag)), ""):
        raise Refusal(f"“{stray}” is not understood. After the damage can come {names.listing(words, 'or')}.")
    return found


def goal(name: str, text: str | None, default: int) -> Modifier:
    """The number to reach, in a game whose goals have no names."""
    if text is None:
        return Modifier(name, default)
    return Modifier("Goal", parsing.number("The goal", text, -1000, 1000), typed=True)
