"""Scanning brackets, and the sets of rolls that they can hold, such as {1d8, 1d6}kh1 or max(1d8, 1d6).

Each `read_` function moves past what it reads, and says whether that was there.
"""

import re
from dataclasses import replace

from rules.basics.errors import Refusal
from rules.dice import grammar, phrases
from rules.dice.phrases import NUMBER
from rules.dice.scan import Bracket, Scan, pattern
from rules.dice.tree import Extreme, Node
from rules.dice.tweaks import SELECTIONS

OPENING = pattern(
    r"(?:(?:the )?(?:(?P<high>max(?:imum)?|highest|higher|best|better)"
    r"|(?P<low>min(?:imum)?|lowest|lower|worst|worse))"
    rf"(?: (?P<count>{NUMBER}))?(?: of)? ?)?(?P<bracket>[({{])"
)
_COMMA = pattern(r" ?,(?!0\d\d)")  # The one in 1,000 parts nothing.
_CLOSING = pattern(r" ?(?P<bracket>[)}])")
_SELECTION = pattern(r" ?(?:k[hl]?|[dp][hl]|d(?=\d))(?: ?\d+|\b)")
_SELECTION_PARTS = re.compile(r"(?P<how>\D+)(?P<count>\d*)")


def read_opening(scan: Scan) -> bool:
    """Read an opening bracket, with any word before it that says what to keep."""
    found = scan.sees(OPENING)
    if found is None:
        return False
    bracket = Bracket(index=len(scan.symbols), edge=scan.edge)
    if found["high"] or found["low"]:
        how = "kh" if found["high"] else "kl"
        bracket.keep = f"{how}{phrases.number(found['count'] or '1')}"
    scan.brackets.append(bracket)
    scan.add("OPEN", found["bracket"], found.end())
    return True


def read_comma(scan: Scan) -> bool:
    """Read the comma that ends one roll of a set."""
    if not scan.brackets or not scan.takes(_COMMA):
        return False
    _end_part(scan)
    return True


def read_closing(scan: Scan) -> bool:
    """Read a closing bracket. If it ends a set, the whole set becomes one value."""
    found = scan.sees(_CLOSING)
    if found is None or not scan.brackets:
        return False
    bracket = scan.brackets[-1]
    pair = f"{scan.symbols[bracket.index].content}{found['bracket']}"
    if pair not in {"()", "{}"}:
        raise grammar.senseless(scan.text, scan.at)

    is_a_set = pair == "{}" or bracket.keep or bracket.parts
    if is_a_set:
        _end_part(scan)
        scan.at = found.end()
        node = _keeping(bracket.parts, bracket.keep or _take_keep(scan))
        scan.symbols[-1] = replace(scan.symbols[-1], kind="VALUE", content=node)
    else:
        scan.add("CLOSE", ")", found.end())
    scan.brackets.pop()
    return True


def _end_part(scan: Scan) -> None:
    """Take the symbols since the open bracket, and make them one more roll of its set."""
    indexes = scan.inside_bracket()
    part = grammar.assemble(scan.symbols[indexes.start :], scan.text)
    if part.comparison:
        raise Refusal("A goal goes after the whole set, as in max(1d8, 1d6) >= 4.")
    if scan.edge != scan.brackets[-1].edge:  # It would go to the whole roll, and so perhaps to another part.
        raise Refusal(f"Inside a set, write the extra die out, as in 2d20{scan.edge}1.")
    scan.brackets[-1].parts.append(part.node)
    del scan.symbols[indexes.start :]
    scan.worded_throws.difference_update(indexes)


def _take_keep(scan: Scan) -> str:
    """Move past what a set keeps or drops, and give that in short notation. It is empty if there is none."""
    if found := scan.takes(_SELECTION):
        return found[0].lower().replace(" ", "")
    phrase = phrases.read(scan.text, scan.at)
    if phrase is None:
        return ""
    scan.at = phrase.end
    scan.words_end = phrase.end
    return "".join(phrase.tweaks)


def _keeping(parts: list[Node], keep: str) -> Extreme:
    """Give the set of these rolls. To drop some from one end is to keep the rest from the other."""
    if len(parts) < 2:
        raise Refusal("A set needs two rolls or more, as in max(1d8, 1d6). For dice of one kind, write 4d6kh3.")
    found = _SELECTION_PARTS.fullmatch(keep)
    if found is None or found["how"] not in SELECTIONS:
        listed = ", ".join(map(str, parts))
        raise Refusal(f"Straight after a set, say which of its rolls to keep, as in {{{listed}}}kh1.")
    how = SELECTIONS[found["how"]]
    count = int(found["count"] or 1)
    if how.startswith("d"):
        count = len(parts) - count
    if count < 1:
        raise Refusal(f"{keep} leaves none of the set's {len(parts)} rolls. To keep the best, write kh1.")
    function = "max" if how in {"kh", "dl"} else "min"
    return Extreme(function, tuple(parts), keeps=min(count, len(parts)))
