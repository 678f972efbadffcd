"""Reading places as a GM types them, such as “Gate 0, Yard 20 cover, Tower 60/25”."""

import re

from rules.basics import names, parsing
from rules.basics.errors import Refusal
from rules.basics.models import label
from rules.core.ground import FURTHEST, Landmark, Spot, require_distinct

EXAMPLE = "Gate 0, Yard 20 cover, Wall 60 heavy cover, Tower 60/25"
_LONGEST = 2000

_NUMBER = r"[+-]?\d{1,9}(?:\.\d{1,9})?"
_METRES = r"(?: ?(?:m|met(?:re|er)s?)\b)?"
_SPOT = rf"(?P<x>{_NUMBER}){_METRES}(?: ?/ ?(?P<y>{_NUMBER}){_METRES})?"
_COVER = r"\(?(?:(?:with|in) )?(?P<cover>(?:(?:no|light|soft|half|partial|heavy|hard|full) )?cover)\)?"
_LANDMARK = re.compile(rf"(?P<name>.+?)(?: at | - | ?[:=@] ?| )\(?{_SPOT}\)?(?: {_COVER})?\.?", re.IGNORECASE)
_NEW_COVER = re.compile(rf"(?P<name>.+?):? {_COVER}", re.IGNORECASE)
_PAIR = re.compile(rf"\(({_NUMBER}), ?({_NUMBER})\)")
_ONLY_COVER = re.compile(_COVER, re.IGNORECASE)
_RUN_TOGETHER = re.compile(r"\S \d[\d./]*m? [^\W\d]")
_COVERS = {"no cover": 0, "heavy cover": 2, "hard cover": 2, "full cover": 2}


def landmarks(text: str, known: tuple[Landmark, ...] = ()) -> tuple[Landmark, ...]:
    """Read a list of places, or refuse it with an example. One that is `known` keeps whatever isn't given."""
    if len(text) > _LONGEST:
        raise Refusal(f"The places can take at most {_LONGEST:,} characters.")
    found = tuple(_landmark(entry, {each.name: each for each in known}) for entry in _entries(text))
    if not found:
        raise Refusal(f"Give each place a name and its metres, as in {EXAMPLE}.")
    require_distinct(found)
    return found


def _entries(text: str) -> list[str]:
    """Split the list. In “Yard 20, cover”, the cover goes with the place before it."""
    entries: list[str] = []
    for line in text.splitlines():
        with_slashes = _PAIR.sub(r"\1/\2", parsing.ungrouped(parsing.plain(line)))  # As in “Tower (60, 25)”.
        for part in re.split("[,;]", with_slashes):
            entry = part.strip()
            if entries and _ONLY_COVER.fullmatch(entry):
                entries[-1] += f" {entry}"
            elif entry:
                entries.append(entry)
    return entries


def _landmark(entry: str, known: dict[str, Landmark]) -> Landmark:
    if name := names.exact(entry, known):
        raise Refusal(f"Give {name} its metres or its cover, as in “{name} 20” or “{name} heavy cover”.")
    found = _NEW_COVER.fullmatch(entry)
    if found and (name := names.exact(found["name"], known)):
        return known[name].but(cover=_cover_in(found))

    found = _LANDMARK.fullmatch(entry)
    if found is None or spot(found["name"]):
        raise Refusal(
            f"Can't read the place “{entry[:60]}”. Give each a name, its metres and any cover, as in {EXAMPLE}."
        )
    if name := names.exact(found["name"], known):
        cover = _cover_in(found) if found["cover"] else known[name].cover
        return known[name].but(spot=_spot_in(found), cover=cover)
    if _RUN_TOGETHER.search(found["name"]):
        raise Refusal(f"“{entry[:60]}” looks like several places. Put a comma between them, as in {EXAMPLE}.")
    return Landmark(name=label(found["name"]), spot=_spot_in(found), cover=_cover_in(found))


def _cover_in(found: re.Match[str]) -> int:
    return _COVERS.get(found["cover"].lower(), 1) if found["cover"] else 0


def spot(text: str) -> Spot | None:
    """Give the spot that the text is, such as “35” or “60/25 m”, or None if it isn't one."""
    found = re.fullmatch(_SPOT, parsing.ungrouped(parsing.plain(text)), re.IGNORECASE)
    return _spot_in(found) if found else None


def _spot_in(found: re.Match[str]) -> Spot:
    x, y = float(found["x"]), float(found["y"] or 0)
    if max(abs(x), abs(y)) > FURTHEST:
        raise Refusal(f"The ground reaches only {FURTHEST:,} m each way.")
    return Spot(0, 0).moved_by(x, y)


def two_apart(metres: int) -> tuple[Landmark, ...]:
    """Make the two places that a distance alone stands for."""
    if not 1 <= metres <= FURTHEST:
        raise Refusal(f"The distance must be from 1 to {FURTHEST:,} metres, not {metres:,}.")
    return Landmark(name="Near", spot=Spot(0)), Landmark(name="Far", spot=Spot(metres))
