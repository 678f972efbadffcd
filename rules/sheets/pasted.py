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
_KEYWORDS = ("skill", *filter(None, HEADINGS.values()))
_KEPT_AS_TYPED = ("notes?", "portrait", "remove")

# Whether a game has a name for it, so that it can't be the start of a new skill.
Knows = Callable[[SheetEntry], bool]


def entries(text: str, knows: Knows, fields: Mapping[str, str], place: str = "") -> list[SheetEntry]:
    """What is among the sheet's `fields` already is known by its name as it stands, markup and all."""
    printed = {names.fold(form) for name, value in fields.items() for form in (name, f"{name} {value}")}
    found: list[SheetEntry] = []
    section, section_depth = "", 0
    for depth, line in _lines(text):
        heading = names.fold(_unmarked(line).strip(": "))
        if heading in HEADINGS:
            section, section_depth = HEADINGS[heading], depth
        elif depth and _is_a_title(_unmarked(line), depth, knows):
            if not 0 < section_depth < depth:  # One within a section, such as Backpack, doesn't end it.
                section = ""
        elif line:
            found += (replace(entry, place=place) for entry in _of_line(line, section, knows, printed))
    return found


def _is_a_title(text: str, depth: int, knows: Knows) -> bool:
    """Such as the character's name. One with a figure is an entry, as is a subheading that the game knows."""
    return not re.search(r"\d\b", text) and (depth == 1 or not knows(SheetEntry(text)))


def _lines(text: str) -> Iterator[tuple[int, str]]:
    """Each with its depth as a Markdown heading, or 0."""
    lines = [parsing.plain(line) for line in text.splitlines()]
    for line, following in pairwise([*lines, ""]):
        if line.startswith("|"):
            is_header = "-" in following and _RULE.fullmatch(following)
            if not (is_header or _RULE.fullmatch(line)):
                yield 0, " ".join(line.replace("|", " ").split())
        elif not _RULE.fullmatch(line):
            depth = len(line) - len(line.lstrip("#"))
            yield depth, _BULLET.sub("", line).removeprefix("```").removesuffix("```")


def _unmarked(text: str) -> str:
    return _MARKUP.sub(r"\2", _MARKUP.sub(r"\2", text))


def _of_line(line: str, section: str, knows: Knows, printed: set[str]) -> Iterator[SheetEntry]:
    if section == "note" and not knows(SheetEntry(_unmarked(line))):
        yield SheetEntry(f"note {line}")
        return
    listed = " · " in line  # As the bot shows a sheet.
    for piece in _pieces(_RANK_AND_ABILITY.sub(r"\1/\2", line), printed):
        if _is_kept_as_typed(piece, printed):
            yield SheetEntry(piece)
            continue
        heading, text = _after_heading(_unmarked(_BULLET.sub("", piece)), knows, listed=listed)
        section = section if heading is None else HEADINGS[heading]
        parts = text.split(" · ") if heading is not None else _joined_entries(text)
        for part in filter(None, parts):
            for entry in _run_together(_reworded(part), knows):
                typed = piece if len(parts) == 1 and piece != entry.text else ""
                yield replace(entry, section=section, typed=typed)


def _is_kept_as_typed(piece: str, printed: set[str]) -> bool:
    without_figure = re.sub(r" [\d/+-]+$", "", piece)
    is_printed = names.fold(piece) in printed or names.fold(without_figure) in printed
    return is_printed or SheetEntry(piece).after(*_KEPT_AS_TYPED) is not None


def _pieces(line: str, printed: set[str]) -> Iterator[str]:
    """A phone makes a full stop of two spaces, so one after a figure ends an entry as a comma does."""
    for piece in syntax.pieces(line):
        rest = piece
        while (stop := _FULL_STOP.search(rest)) and not _is_kept_as_typed(rest, printed):
            if rest[: stop.start()].isdigit():  # The number of a list's item.
                break
            yield rest[: stop.start()]
            rest = rest[stop.end() :]
        yield rest


def _joined_entries(text: str) -> list[str]:
    """As in “Body 5 and Mind 6”, or “5 Body and 6 Mind”."""
    pattern = rf"{_JOINT}(?=\d)" if text[:1].isdigit() else rf"(?<=[\d)]){_JOINT}"
    return re.split(pattern, text, flags=re.IGNORECASE)


def _after_heading(text: str, knows: Knows, *, listed: bool) -> tuple[str | None, str]:
    """The heading that the text starts with, if any, and the rest."""
    before, colon, rest = text.partition(":")
    if colon and names.fold(before) in HEADINGS and parsing.integer(rest) is None:
        return names.fold(before), rest.strip()
    words = text.split(" ")
    for count in (2, 1):
        heading, rest = names.fold("".join(words[:count])), " ".join(words[count:])
        if heading not in HEADINGS or not rest or _is_a_known_name(text.partition(" · ")[0], knows):
            continue
        if listed or (not HEADINGS[heading] and _is_a_known_name(rest, knows)):
            return heading, rest
    return None, text


def _is_a_known_name(text: str, knows: Knows) -> bool:
    headings = HEADINGS.keys() - {"physical", "mental"}
    return knows(SheetEntry(text)) and SheetEntry(text).after("occult powers", *headings) is None


def _reworded(text: str) -> SheetEntry:
    """The usual ways of putting a figure to a name, made into the plain one."""
    if found := re.fullmatch(r"(rank|ability) (?:of )?(\d+) (?:in )?([^\d]+)", text, re.IGNORECASE):
        return SheetEntry(f"{found[3]} {found[1]} {found[2]}")
    if found := re.fullmatch(r"([+-]?\d+(?:/\d+)?) (?:in |to )?([^\W\d][^\d]+)", text, re.IGNORECASE):
        return SheetEntry(f"{found[2]} {found[1]}")
    if found := re.fullmatch(r"(\D+?) (?:of|is|at|level|lvl?\.?) (\d+(?: ?/ ?\d+)?)", text, re.IGNORECASE):
        is_the_name = SheetEntry(found[1]).after(*_KEYWORDS) == ""  # As in “counter Level 2”.
        return SheetEntry(text if is_the_name else f"{found[1]} {found[2]}")
    if found := re.fullmatch(r"(\D+?) ?[(\[]([+-]?\d+(?: ?/ ?[+-]?\d+)?)[)\]]", text):
        return SheetEntry(f"{found[1]} {found[2]}")
    if found := re.fullmatch(r"(\D+?) - (\d+(?: ?/ ?\d+)?)", text):
        return SheetEntry(f"{found[1]} {found[2]}", dashed=True)
    return SheetEntry(text)


def _run_together(entry: SheetEntry, knows: Knows) -> list[SheetEntry]:
    """“Body 5 Mind 6” is two entries, as long as each has a name that the game knows."""
    parts = [SheetEntry(part) for part in re.split(r"(?<=\d) (?=[^\W\d])", entry.text)]
    all_known = all(re.fullmatch(r"[^\d]+[\d/ +-]+", part.text) and knows(part) for part in parts)
    starts_with_a_keyword = knows(SheetEntry(f"{entry.text.partition(' ')[0]} x"))
    return parts if len(parts) > 1 and all_known and not starts_with_a_keyword else [entry]
