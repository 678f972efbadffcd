"""Getting a sheet's entries out of text as people write or paste it, with its markup, headings and wording."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from itertools import pairwise

from rules.basics import names, parsing
from rules.sheets import syntax
from rules.sheets.syntax import SheetEntry

# Each heading, folded, and the keyword that it gives to what stands under it.
HEADINGS = {
    **dict.fromkeys(["sheet", "charactersheet", "stats", "statistics", "characteristics"], ""),
    **dict.fromkeys(["physical", "mental", "spiritual", "pools", "meters", "movement"], ""),
    **dict.fromkeys(["skills", "naturalskills", "learnedskills", "derived", "derivedvalues"], ""),
    **dict.fromkeys(["combat", "combatvalues", "defence", "defense", "hourly", "thresholds"], ""),
    **dict.fromkeys(["items", "gear", "equipment", "inventory", "kit", "possessions"], "item"),
    **dict.fromkeys(["powers", "occultpowers", "spells"], "power"),
    **dict.fromkeys(["notes", "background", "description"], "note"),
    **dict.fromkeys(["armours", "armors", "armour", "armor"], "armour"),
    **dict.fromkeys(["curses", "defects", "flaws", "disadvantages"], "curse"),
    "weapons": "weapon",
    "attacks": "attack",
    "attributes": "attribute",
    "blessings": "blessing",
    "benefices": "benefice",
    "combatactions": "action",
    "traits": "trait",
    "counters": "counter",
}
# The range is that of the geometric shapes.
_BULLET = re.compile(r"^(?:(?:[>#]+|[-*+–—](?= )|[•‣·⁃\u25a0-\u25ff]|\d{1,2}[.)](?= )|\[[ xX]\]) ?)+")
_RULE = re.compile(r"```\w*|[-=_*|: ]+")
_MARKUP = re.compile(r"(\*{1,3}|_{1,3}|`{1,3})(?=\S)([^*_`]+?)\1(?!\w*[^\W\d])")
_RANK_AND_ABILITY = re.compile(
    r"\brank(?: of|:)? (\d)[,; ]+(?:and )?(?:an )?ability(?: of|:)? (\d+)", re.IGNORECASE
)
_FULL_STOP = re.compile(r"(?<=\d)\. (?=[^\W\d])")
_JOINT = " (?:[·•|]|and|&) "
_KEYWORDS = ("skill", *(keyword for keyword in HEADINGS.values() if keyword))
_KEPT_AS_TYPED = ("notes?", "portrait", "prefix", "remove")

# As in “Rank 3 in Strength”.
_PART_FIRST = re.compile(
    r"(?P<part>rank|ability) (?:of )?(?P<figure>\d+) (?:in )?(?P<name>[^\d]+)", re.IGNORECASE
)
# As in “+2 to Shoot”.
_FIGURE_FIRST = re.compile(r"(?P<figure>[+-]?\d+(?:/\d+)?) (?:in |to )?(?P<name>[^\W\d][^\d]+)", re.IGNORECASE)
# As in “Body of 5”.
_WORD_BETWEEN = re.compile(
    r"(?P<name>\D+?) (?:of|is|at|level|lvl?\.?) (?P<figure>\d+(?: ?/ ?\d+)?)", re.IGNORECASE
)
# As in “Shoot (6)”.
_BRACKETED = re.compile(r"(?P<name>\D+?) ?[(\[](?P<figure>[+-]?\d+(?: ?/ ?[+-]?\d+)?)[)\]]")
# As in “Shoot - 6”.
_DASHED = re.compile(r"(?P<name>\D+?) - (?P<figure>\d+(?: ?/ ?\d+)?)")

# Whether a game has a name for it, so that it can't be the start of a new skill.
Knows = Callable[[SheetEntry], bool]


def entries(text: str, knows: Knows, fields: Mapping[str, str], place: str = "") -> list[SheetEntry]:
    """Find the entries in the text. One among the sheet's `fields` is taken as it is, markup and all."""
    printed = set()
    for name, value in fields.items():
        printed.add(names.fold(name))
        printed.add(names.fold(f"{name} {value}"))

    found: list[SheetEntry] = []
    section, section_depth = "", 0
    for depth, line in _lines(text):
        plain_line = _without_markup(line)
        heading = names.fold(plain_line.strip(": "))
        if heading in HEADINGS:
            section, section_depth = HEADINGS[heading], depth
        elif depth and _is_a_title(plain_line, depth, knows):
            is_within_the_section = 0 < section_depth < depth  # As Backpack may be, under Items.
            if not is_within_the_section:
                section = ""
        elif line:
            for entry in _of_line(line, section, knows, printed):
                found.append(replace(entry, place=place))
    return found


def _is_a_title(text: str, depth: int, knows: Knows) -> bool:
    """Say whether a Markdown heading is only a title, such as the character's name.

    One with a figure is an entry, as is a subheading that the game knows.
    """
    if re.search(r"\d\b", text):
        return False
    return depth == 1 or not knows(SheetEntry(text))


def _lines(text: str) -> Iterator[tuple[int, str]]:
    """Give each line with its depth as a Markdown heading, or 0. Rules and tables' headers are left out."""
    lines = [parsing.plain(line) for line in text.splitlines()]
    for line, following in pairwise([*lines, ""]):
        if line.startswith("|"):
            is_header = "-" in following and _RULE.fullmatch(following)
            if not (is_header or _RULE.fullmatch(line)):
                yield 0, " ".join(line.replace("|", " ").split())
        elif not _RULE.fullmatch(line):
            depth = len(line) - len(line.lstrip("#"))
            yield depth, _BULLET.sub("", line).removeprefix("```").removesuffix("```")


def _without_markup(text: str) -> str:
    """Take off bold, italics and code, which may be two deep."""
    once = _MARKUP.sub(r"\2", text)
    return _MARKUP.sub(r"\2", once)


def _of_line(line: str, section: str, knows: Knows, printed: set[str]) -> Iterator[SheetEntry]:
    """Give the entries of one line. A heading within it sets the section for the rest of the line."""
    if section == "note" and not knows(SheetEntry(_without_markup(line))):
        yield SheetEntry(f"note {line}")
        return
    is_as_shown = " · " in line  # The bot shows a sheet so.
    for typed in _split_line(_RANK_AND_ABILITY.sub(r"\1/\2", line), printed):
        if _is_kept_as_typed(typed, printed):
            yield SheetEntry(typed)
            continue
        text = _without_markup(_BULLET.sub("", typed))
        heading, text = _after_heading(text, knows, is_as_shown=is_as_shown)
        if heading is None:
            parts = _joined_entries(text)
        else:
            section = HEADINGS[heading]
            parts = text.split(" · ")
        for entry in _of_parts(parts, knows):
            was_reworded = len(parts) == 1 and typed != entry.text
            yield replace(entry, section=section, typed=typed if was_reworded else "")


def _of_parts(parts: list[str], knows: Knows) -> Iterator[SheetEntry]:
    for part in parts:
        if part:
            yield from _run_together(_reworded(part), knows)


def _is_kept_as_typed(text: str, printed: set[str]) -> bool:
    without_figure = re.sub(r" [\d/+-]+$", "", text)
    is_printed = names.fold(text) in printed or names.fold(without_figure) in printed
    return is_printed or SheetEntry(text).after(*_KEPT_AS_TYPED) is not None


def _split_line(line: str, printed: set[str]) -> Iterator[str]:
    """Split a line at commas, and at a full stop after a figure, which a phone makes of two spaces."""
    for text in syntax.pieces(line):
        rest = text
        while stop := _FULL_STOP.search(rest):
            sentence = rest[: stop.start()]
            is_a_number_in_a_list = sentence.isdigit()
            if is_a_number_in_a_list or _is_kept_as_typed(rest, printed):
                break
            yield sentence
            rest = rest[stop.end() :]
        yield rest


def _joined_entries(text: str) -> list[str]:
    """Split text such as “Body 5 and Mind 6”, or “5 Body and 6 Mind”."""
    pattern = rf"{_JOINT}(?=\d)" if text[:1].isdigit() else rf"(?<=[\d)]){_JOINT}"
    return re.split(pattern, text, flags=re.IGNORECASE)


def _after_heading(text: str, knows: Knows, *, is_as_shown: bool) -> tuple[str | None, str]:
    """Give the heading that the text starts with, folded, and the rest. With no heading, the first is None."""
    before, colon, rest = text.partition(":")
    if colon and names.fold(before) in HEADINGS and parsing.integer(rest) is None:
        return names.fold(before), rest.strip()
    words = text.split(" ")
    first_entry = text.partition(" · ")[0]
    for count in (2, 1):
        heading = names.fold("".join(words[:count]))
        rest = " ".join(words[count:])
        if heading not in HEADINGS or not rest or _is_a_known_name(first_entry, knows):
            continue
        if is_as_shown:
            return heading, rest
        gives_no_keyword = not HEADINGS[heading]
        if gives_no_keyword and _is_a_known_name(rest, knows):
            return heading, rest
    return None, text


def _is_a_known_name(text: str, knows: Knows) -> bool:
    """Say whether the game knows the entry, and not just because it starts with a heading."""
    entry = SheetEntry(text)
    headings = HEADINGS.keys() - {"physical", "mental"}  # These start names too, such as Mental Attack.
    after_a_heading = entry.after("occult powers", *headings)
    # A game's own figure may be called like a heading, as in “Defence 10”.
    return knows(entry) and (after_a_heading is None or parsing.integer(after_a_heading) is not None)


def _reworded(text: str) -> SheetEntry:
    """Turn the usual ways of putting a figure to a name into the plain one."""
    found = _PART_FIRST.fullmatch(text)
    if found:
        return SheetEntry(f"{found['name']} {found['part']} {found['figure']}")
    found = _FIGURE_FIRST.fullmatch(text)
    if found:
        return SheetEntry(_name_then_figure(found))
    found = _WORD_BETWEEN.fullmatch(text)
    if found:
        word_is_the_name = SheetEntry(found["name"]).after(*_KEYWORDS) == ""  # As in “counter Level 2”.
        if word_is_the_name:
            return SheetEntry(text)
        return SheetEntry(_name_then_figure(found))
    found = _BRACKETED.fullmatch(text)
    if found:
        return SheetEntry(_name_then_figure(found))
    found = _DASHED.fullmatch(text)
    if found:
        return SheetEntry(_name_then_figure(found), dashed=True)
    return SheetEntry(text)


def _name_then_figure(found: re.Match[str]) -> str:
    return f"{found['name']} {found['figure']}"


def _run_together(entry: SheetEntry, knows: Knows) -> list[SheetEntry]:
    """Split “Body 5 Mind 6” into two entries, as long as each has a name that the game knows."""
    parts = [SheetEntry(part) for part in re.split(r"(?<=\d) (?=[^\W\d])", entry.text)]
    all_known = all(re.fullmatch(r"[^\d]+[\d/ +-]+", part.text) and knows(part) for part in parts)
    first_word = entry.text.partition(" ")[0]
    starts_with_a_keyword = knows(SheetEntry(f"{first_word} x"))
    if len(parts) > 1 and all_known and not starts_with_a_keyword:
        return parts
    return [entry]
