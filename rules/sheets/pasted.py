"""Getting a sheet's entries out of text as people write or paste it, with its markup, headings and wording."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import pairwise

from rules.basics import names, parsing
from rules.core import packs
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
_DOTS = r"•‣⁃\u25a0-\u25ff"  # The range is that of the geometric shapes.
_BULLET = re.compile(rf"^(?:(?:[>#]+|[-*+–—−\uff0d](?= )|[·{_DOTS}]|\d{{1,2}}[.)](?= )|\[[ xX]\]) ?)+")
_RULE = re.compile(r"```\w*|[-=_*|: ]+")
_MARKUP = re.compile(r"(\*{1,3}|_{1,3}|`{1,3})(?=\S)([^*_`]+?)\1(?!\w*[^\W\d])")
_RANK_AND_ABILITY = re.compile(
    r"\brank(?: of|:)? (\d)[,; ]+(?:and )?(?:an )?ability(?: of|:)? (\d+)", re.IGNORECASE
)
# A phone makes a full stop of two spaces. A row of dots is a rating, and no bullet.
_STOP_OR_BULLET = re.compile(rf"(?<=\d)\. (?=[^\W\d])|(?<![{_DOTS}]) ?[{_DOTS}] ?(?=[\w*])")
_JOINT = " (?:[·|]|and|&) "
_KEYWORDS = ("skill", *(keyword for keyword in HEADINGS.values() if keyword))
_KEPT_AS_TYPED = ("notes?", "portrait", "prefix", "remove")

# As in “Rank 3 in Strength”.
_PART_FIRST = re.compile(
    r"(?P<part>rank|ability) (?:of )?(?P<figure>\d+) (?:in )?(?P<name>[^\d]+)", re.IGNORECASE
)
# As in “+2 to Shoot”.
_FIGURE_FIRST = re.compile(r"(?P<figure>[+-]?\d+(?:/\d+)?) (?:in |to )?(?P<name>[^\W\d][^\d]+)", re.IGNORECASE)
# As in “Body of 5”. In “counter Level 2”, the word is the name.
_WORD_BETWEEN = re.compile(
    rf"(?!(?:{'|'.join(_KEYWORDS)})[:=]* \S+ \d)"
    r"(?P<name>\D+?) (?:of|is|at|level|lvl?\.?) (?P<figure>\d+(?: ?/ ?\d+)?)",
    re.IGNORECASE,
)
# As in “Shoot (6)”.
_BRACKETED = re.compile(r"(?P<name>\D+?) ?[(\[](?P<figure>[+-]?\d+(?: ?/ ?[+-]?\d+)?)[)\]]")
# As in “Shoot - 6”.
_DASHED = re.compile(r"(?P<name>\D+?) - (?P<figure>\d+(?: ?/ ?\d+)?)")
# As in “Gold 1 250 coins”. Money has no fractions, so any mark between its thousands will do.
_SUM = re.compile(
    r"(?:items? )?(?P<name>[a-z]+)[ :=]+(?P<figure>\d{1,3}(?:[,. '’]\d{3})+|\d+)(?: (?P<unit>[a-z]+))?",
    re.IGNORECASE,
)
_ANY_MONEY = ("money", "cash", "coin", "coins", "pieces")  # These name no currency.

# Whether a game has a name for it, so that it can't be the start of a new skill.
Knows = Callable[[SheetEntry], bool]


@dataclass(frozen=True)
class Dialect:
    """A dialect is what one game makes of the words on one character's sheet."""

    knows: Knows
    reworded: Callable[[SheetEntry], SheetEntry]  # It makes the game's own ways of writing an entry plain.
    currency: str


def entries(text: str, dialect: Dialect, fields: Mapping[str, str], place: str = "") -> list[SheetEntry]:
    """Find the entries in the text. One among the sheet's `fields` is taken as it is, markup and all."""
    printed = set()
    for name, value in fields.items():
        printed.add(names.fold(name))
        printed.add(names.fold(f"{name} {value}"))

    found: list[SheetEntry] = []
    section, section_depth = "", 0
    for depth, line in _lines(text):
        plain_line = _without_markup(parsing.plain(line))
        heading = names.fold(plain_line.strip(": "))
        if heading in HEADINGS:
            section, section_depth = HEADINGS[heading], depth
        elif depth and _is_a_title(plain_line, depth, dialect.knows):
            is_within_the_section = 0 < section_depth < depth  # As Backpack may be, under Items.
            if not is_within_the_section:
                section = ""
        elif line and section == "note" and not dialect.knows(SheetEntry(plain_line)):
            found.append(SheetEntry(f"note {line}", place))
        else:
            for entry in _of_line(line, section, dialect, printed):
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
    lines = [parsing.one_line(line) for line in text.splitlines()]
    for line, following in pairwise([*lines, ""]):
        if line.startswith("|"):
            is_header = "-" in following and _RULE.fullmatch(following)
            if not (is_header or _RULE.fullmatch(line)):
                yield 0, " ".join(line.replace("|", " ").split())
        elif not _RULE.fullmatch(parsing.plain(line)):
            depth = len(line) - len(line.lstrip("#"))
            yield depth, _BULLET.sub("", line).removeprefix("```").removesuffix("```")


def _without_markup(text: str) -> str:
    """Take off bold, italics and code, which may be two deep."""
    once = _MARKUP.sub(r"\2", text)
    return _MARKUP.sub(r"\2", once)


def _of_line(line: str, section: str, dialect: Dialect, printed: set[str]) -> Iterator[SheetEntry]:
    """Give the entries of one line. A heading within it sets the section for the rest of the line."""
    is_as_shown = " · " in line  # The bot shows a sheet so.
    for typed in _split_line(_RANK_AND_ABILITY.sub(r"\1/\2", line), printed):
        if _is_kept_as_typed(typed, printed):
            yield SheetEntry(syntax.tidied(typed))
            continue
        bare = _without_markup(_BULLET.sub("", typed))
        heading, text = _after_heading(syntax.tidied(bare), dialect.knows, is_as_shown=is_as_shown)
        if heading:
            section = HEADINGS[heading]
        if text and section == "note" and not dialect.knows(SheetEntry(text)):
            yield SheetEntry(f"note {text if heading else bare}")
            continue
        parts = text.split(" · ") if heading else _joined_entries(text)
        for part in filter(None, parts):
            for entry in _of_part(SheetEntry(part, section=section), dialect):
                was_reworded = len(parts) == 1 and typed != entry.text
                yield replace(entry, typed=typed if was_reworded else "")


def _of_part(entry: SheetEntry, dialect: Dialect) -> list[SheetEntry]:
    if entry.after("notes?") is not None:
        return [entry]
    return _run_together(_reworded(dialect.reworded(entry), dialect.currency), dialect.knows)


def _is_kept_as_typed(typed: str, printed: set[str]) -> bool:
    text = syntax.tidied(typed)
    without_figure = re.sub(r" [\d/+-]+$", "", text)
    is_printed = names.fold(text) in printed or names.fold(without_figure) in printed
    return is_printed or SheetEntry(text).after(*_KEPT_AS_TYPED) is not None


def _split_line(line: str, printed: set[str]) -> Iterator[str]:
    """Split a line at commas, at bullets, and at a full stop after a figure."""
    for text in syntax.typed_pieces(line):
        if _is_kept_as_typed(text, printed):
            yield text
            continue
        start = 0
        for stop in _STOP_OR_BULLET.finditer(text):
            sentence = text[start : stop.start()]
            is_a_number_in_a_list = sentence.isdigit()
            bare = _without_markup(_BULLET.sub("", sentence))
            is_free_text = syntax.is_a_note(bare) or SheetEntry(bare).after(*_KEPT_AS_TYPED) is not None
            if is_a_number_in_a_list or is_free_text:
                break
            yield sentence
            start = stop.end()
        yield text[start:]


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


def _reworded(entry: SheetEntry, currency: str) -> SheetEntry:
    """Turn the usual ways of putting a figure to a name into the plain one."""
    if money := _sum_of_money(entry.text, currency):
        return replace(entry, text=money)
    if found := _PART_FIRST.fullmatch(entry.text):
        return replace(entry, text=f"{found['name']} {found['part']} {found['figure']}")
    for wording in (_FIGURE_FIRST, _WORD_BETWEEN, _BRACKETED, _DASHED):
        if found := wording.fullmatch(entry.text):
            return replace(entry, text=f"{found['name']} {found['figure']}", dashed=wording is _DASHED)
    return entry


def _sum_of_money(text: str, currency: str) -> str | None:
    """Give the plain entry for “Gold 1.250”, “Gold 30 coins” or “Cash 30 credits”. Any other gives None."""
    found = _SUM.fullmatch(text)
    if found is None or not packs.is_money(found["name"], currency):
        return None
    name, unit = found["name"], found["unit"]
    amount = re.sub(r"\D", "", found["figure"])
    if unit is None and amount == found["figure"]:
        return None
    if unit is None or unit.lower() in _ANY_MONEY:
        return f"item {name} {amount}"
    if name.lower() in _ANY_MONEY and packs.is_money(unit, currency):
        return f"item {unit} {amount}"
    return None


def _run_together(entry: SheetEntry, knows: Knows) -> list[SheetEntry]:
    """Split “Body 5 Mind 6” or “Body 5 / Mind 6”, as long as each has a name that the game knows."""
    texts = re.split(r"(?<=\d) (?:[-*+/] )?(?=[^\W\d])", entry.text)
    parts = [SheetEntry(text, section=entry.section) for text in texts]
    all_known = all(re.fullmatch(r"[^\d]+[\d/ +-]+", part.text) and knows(part) for part in parts)
    first_word = entry.text.partition(" ")[0]
    starts_with_a_keyword = knows(SheetEntry(f"{first_word} x"))
    if len(parts) > 1 and all_known and not starts_with_a_keyword:
        return parts
    return [entry]
