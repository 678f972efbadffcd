"""The sheet syntax that all systems share: entries, each a name and a value."""

import re
from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass
from typing import TypeVar

from rules.basics import names, parsing
from rules.basics.errors import Refusal, Remedy, within
from rules.basics.models import label
from rules.core.model import MOST_SKILLS, Character
from rules.core.steps import Modifier

LONGEST_SHEET = 4000

K = TypeVar("K", bound=str)
T = TypeVar("T")

PREFIX = re.compile(r"(?i:prefix):?(?: +(?P<prefix>[^,\r\n]*))?")
_ENDS = r",;\uff0c\uff1b\r\n"  # Full-width commas and semicolons end an entry too.
_AT_THE_END = rf"[ .]*(?:[{_ENDS}]|$)"
_IN_PLAIN_QUOTES = r'"(?:[^"\r\n]|"")*"'
_IN_ANY_QUOTES = rf'["“](?:[^"”\r\n]|""|”(?!{_AT_THE_END}))*["”]'
_NOTE_KEYWORD = r"[ \t*_]{0,20}(?i:notes?)[ :=\uff1a*_]*"
_QUOTED_NOTE = rf"{_NOTE_KEYWORD}(?:{_IN_PLAIN_QUOTES}|{_IN_ANY_QUOTES})(?={_AT_THE_END})"
# A prefix may end in a semicolon or a full stop.
_WHOLE_PREFIX = r"[ \t]*(?i:prefix):? +(?:[^\s,]*[^\s,;](?=; )|[^,\uff0c\r\n]+)"
_LINK = r"https?://\S*[^\s,;]"
_BRACKETS_AFTER_A_LEVEL = r"(?<=[\dIVX]) ?[(\[][^()\[\]\r\n]{1,60}[)\]]"
# Each of these may hold a comma.
_ENTRY = re.compile(
    rf"{_QUOTED_NOTE}|{_WHOLE_PREFIX}|(?:{_LINK}|{parsing.GROUPED}|{_BRACKETS_AFTER_A_LEVEL}|[^{_ENDS}])+"
)
_STARTS_A_NOTE = re.compile(r"(?:remove )?notes?[ :=]|(?:background|description) ?:", re.IGNORECASE)
_FIRST_WORD = re.compile(r"\w+(?: ?[:\uff1a])?")
# In “Rope 2,100 Arrows”, the comma may end an entry.
_ONE_NUMBER_OR_TWO = re.compile(r"\D+ (?P<first>\d{1,3}),(?P<second>[1-9]\d\d) [^\W\d]\D*")
# A run of separators is tried only from its start, or a long one would take quadratic time.
_FIGURES = re.compile(
    r"(?:(?<=[^\W\d])|(?<![\s:=])[\s:=]+|^)(?P<figures>[+-]? ?\d{1,9}(?: ?/ ?[+-]?\d{1,9})?)$"
)
_DICE_LAST = re.compile(r"\b\d{0,4}d\d{1,4}(?: ?[+-]\d{1,4})?$", re.IGNORECASE)


@dataclass(frozen=True)
class SheetEntry:
    text: str
    place: str = ""  # Where it stands in a file, for error messages.
    section: str = ""  # The keyword that a heading above it gives to names that mean nothing else.
    typed: str = ""  # As it stood, if markup or wording has been taken off.
    dashed: bool = False  # A spaced dash stood before its figure, which may have been a minus.
    remark: str = ""  # What to tell its writer about how it was reworded.

    def after(self, *keywords: str) -> str | None:
        """Give what follows one of these words, or None if the entry starts with none. Each is a pattern."""
        found = re.match(rf"(?:{'|'.join(keywords)})(?:$|[\s:=]+)", self.text, re.IGNORECASE)
        return self.text[found.end() :] if found else None

    def split(self, default: str | None = None) -> tuple[str, str]:
        """Give the name, and the figures that end the entry. A name alone is refused if there is no default."""
        if dice := _DICE_LAST.search(self.text):
            raise Refusal(f"“{dice[0]}” is dice, and this entry takes a whole number.")
        found = _FIGURES.search(self.text)
        if found and found.start() > 0:
            return self.text[: found.start()], found["figures"].replace(" ", "")
        is_a_name_alone = bool(self.text) and not found
        if is_a_name_alone and default is not None:
            return self.text, default
        raise Refusal("An entry is a name and then a value, with a comma before the next entry.")


def typed_pieces(line: str) -> list[str]:
    """Split a line into each entry as it was typed, with no full stop at its end."""
    texts = [parsing.one_line(text) for text in _ENTRY.findall(line)]
    texts = [text if PREFIX.fullmatch(text) else text.removesuffix(".") for text in texts]
    return [text for text in texts if text]


def pieces(line: str) -> list[str]:
    """Split a line into the tidied text of each entry."""
    return [tidied(text) for text in typed_pieces(line)]


def is_a_note(text: str) -> bool:
    """Say whether what follows the entry's keyword is a note's own words."""
    return _STARTS_A_NOTE.match(parsing.plain(text)) is not None


def tidied(typed: str) -> str:
    """Make an entry's letters, signs and numbers ordinary. The words of a note stay as they were typed."""
    typed, text = parsing.one_line(typed), parsing.plain(typed)
    keyword = _FIRST_WORD.match(typed)
    if keyword and is_a_note(text):
        return parsing.plain(keyword[0]) + typed[keyword.end() :]
    if "://" in text or _ONE_NUMBER_OR_TWO.fullmatch(text):
        return text
    return parsing.ungrouped(text)


def refuse_unclear_comma(entry: SheetEntry) -> None:
    """Refuse an entry with a comma that could be inside a number or between two."""
    found = _ONE_NUMBER_OR_TWO.fullmatch(entry.text)
    if found and not is_a_note(entry.text):
        first, second = found["first"], found["second"]
        raise Refusal(
            f"“{first},{second}” could be one number or two. Write “{first}{second}” or “{first}, {second}”."
        )


def require_short(text: str) -> None:
    """Refuse text that is too long to be read as a sheet."""
    if len(text) > LONGEST_SHEET:
        raise Refusal(f"Sheet text can have at most {LONGEST_SHEET:,} characters; that has {len(text):,}.")


def entries(text: str, place: str = "") -> list[SheetEntry]:
    """Split plain text into entries. For text with markup or headings, see `pasted.entries`."""
    require_short(text)
    return [SheetEntry(part, place) for part in pieces(text)]


def bonus(
    what: str, value: str, said_to_be: str, *, worked_out: int | None, most: int, word: str = "bonus"
) -> int:
    """Give what to add to a value that is worked out from the sheet. `said_to_be` is "bonus", "total" or "".

    With a sign, the figure is the bonus. Without one it is the total, unless it is too small to be plainly so.
    """
    amount = parsing.number(what, value, -most, most)
    if said_to_be == "total" and worked_out is not None:
        return within(f"The bonus to {what}", amount - worked_out, -most, most)
    if said_to_be == "bonus" or value[0] in "+-" or not amount:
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
    """Give a copy with one name set, under any spelling that it has already. More than `most` are refused."""
    name = label(name)
    spelling = names.exact(name, table) or name
    changed = {**table, spelling: value}
    if len(changed) > most:
        raise Refusal(f"A character can have at most {most} {kind}.")
    return changed


def put_figure(table: Mapping[str, T], name: str, value: T, most: int, kind: str) -> dict[str, T]:
    """Do as `put` does, but refuse a new name that would run into its figure in sheet text."""
    name = label(name)
    figures = _FIGURES.search(f"{name} 1")
    if figures and figures.start() < len(name) and not names.exact(name, table):
        raise Refusal(f"“{name}” can't end in {name[-1]}, which would be read as part of its figure.")
    return put(table, name, value, most, kind)


def refuse_current_over_maximum(what: str, text: str) -> None:
    """Refuse a pool that is given as 50/65, as other sheets give it."""
    if "/" in text:
        most = text.partition("/")[2]
        raise Refusal(f"A sheet holds the maximum, and not what is left of it. Write “{what} {most}”.")


def level_fields(levels: Mapping[str, int], *, keyword: str, usual: Container[str]) -> dict[str, str]:
    """Give levels as a sheet's names and values. A name that isn't a usual one needs the keyword before it."""
    fields = {}
    for name, level in levels.items():
        entry_name = name if name in usual else f"{keyword} {name}"
        fields[entry_name] = str(level)
    return fields


def without(table: Mapping[K, T], name: str) -> dict[K, T]:
    """Give a copy that lacks the name, which must be spelt just as it is there."""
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
    usual = list(usual)
    insisted = entry.after("skills?")
    name, value = SheetEntry(insisted or entry.text).split()
    known = names.exact(label(name), [*usual, *skills])
    if not known and not insisted:
        _refuse_a_slip(name, value, usual=usual, own=skills, others=list(others))
        if _is_no_level(value, most):
            raise Refusal(
                f"A skill takes a whole number from {least} to {most}. "
                f"If it is not a skill, write “counter {name} {value}” or “note {name} {value}”."
            )
    if entry.dashed and least < 0:
        raise Refusal(f"The dash could be a minus. Write “{name} {value}” or “{name} -{value}”.")
    name = known or name
    level = parsing.number(name, value, least, most)
    return put_figure(skills, name, level, MOST_SKILLS, "skills")


def _refuse_a_slip(name: str, value: str, *, usual: list[str], own: Iterable[str], others: list[str]) -> None:
    """Refuse a new skill whose name looks as if it was meant for something else."""
    if any(letter.isdigit() for letter in name):
        raise Refusal("Is a comma missing? A skill with a digit in its name needs “skill” before it.")
    insist = f"If it is a new skill, write “skill {name} {value}”."
    near = names.near_miss(name, [*usual, *own, *others]) or shorter_form(name, usual + others)
    if near:
        raise Refusal(f"Did you mean {near}? {insist}")
    if held := names.among_words(name, usual + others):
        raise Refusal(f"It has {held} in it, and may be meant for that. {insist}")


def _is_no_level(value: str, most: int) -> bool:
    """Say whether a figure looks like a counter's, as 300 and 1/4 do."""
    if not re.fullmatch(r"\d+(?:/\d+)?", value):
        return False
    return "/" in value or int(value) > most


def shorter_form(name: str, known: Iterable[str]) -> str | None:
    """Find a known name such as Shoot for Shooting, Run for Running, or Observe for Observation."""
    for word in known:
        stem = re.escape(word.removesuffix("e"))
        if re.fullmatch(rf"{stem}(?:.?ing|ation|power|nology)", name, re.IGNORECASE):
            return word
    return None


def pick_skill(text: str, usual: Iterable[str], character: Character) -> str:
    """Give the skill that a roll names. One on no list is rolled untrained, unless it looks like a slip."""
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


def clauses(text: str, valued: Iterable[str], flags: Iterable[str] = (), last: str = "") -> dict[str, str]:
    """Read the tail of an entry, such as `cost 3 skill Heavy Guns`, by keyword. A flag takes no value.

    The value of `last` can start with a keyword, as a skill called Melee does.
    """
    words = (*valued, *flags)
    not_its_value = rf"(?<!\b{last})" if last else ""
    keyword = rf"(?:^|{not_its_value} )({'|'.join(words)})(?:[:=]|(?= |$))"
    before_any, *words_and_values = re.split(keyword, text, flags=re.IGNORECASE)
    found = {}
    for word, value in zip(words_and_values[::2], words_and_values[1::2], strict=True):
        found[word.lower()] = value.strip()

    after_flags = [found.get(flag) for flag in flags]
    for stray in (before_any, *after_flags):
        if stray:
            raise Refusal(
                f"“{stray}” is not understood. After the damage can come {names.listing(words, 'or')}."
            )
    return found


def goal(name: str, text: str | None, default: int) -> Modifier:
    """Give the number to reach, in a game whose goals have no names."""
    if text is None:
        return Modifier(name, default)
    return Modifier("Goal", parsing.number("The goal", text, -1000, 1000), typed=True)
