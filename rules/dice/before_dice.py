"""Scanning what comes before a roll's dice: a command, a number of rolls, an instruction or a heading."""

from rules.basics.errors import Refusal
from rules.dice import comments, instructions, phrases
from rules.dice.phrases import NUMBER
from rules.dice.scan import Scan, pattern
from rules.dice.tweaks import DICE, DIE, PLAINLY_DICE

_COMMAND = pattern(r"(?:[/!.](?:roll|r|dice)|roll|r(?= [\d(]| d\d))(?::| |(?=\d)) ?(?:an? (?=d\d))?")
_REPEAT = pattern(r"(?P<times>\d+)(?: ?# ?| (?=\d+[dw]|\{|m(?:ax|in)\())")
_TIMES_FIRST = pattern(rf"(?P<times>{NUMBER}) times (?P<dice>{DIE}\S*)")
# Each form has one group, which holds its words.
_HEADING = pattern(
    r"\(([^()]+)\):?"  # (Stealth)
    r"|\[([^\[\]]+)\]:?"  # [Stealth]
    r"|[\"“„]([^\"“”]+)[\"”“]:?"  # “Stealth”
    r"|([^:()\[\]]+):"  # Stealth:
    r"|([^\w (){+-]+)"  # An emoji.
)
_NUMBER_OR_DICE = pattern(rf" ?(?:\d|{DIE})")
_OF = pattern(rf":? ?(?:of |on )?(?={DIE})")  # It joins an instruction to its dice, as in “best 3 of 4d6”.


def read(scan: Scan) -> None:
    """Move past all that comes before the roll's first value, and note what it asks for."""
    while _read_one(scan):
        scan.skip_space()


def _read_one(scan: Scan) -> bool:
    """Read one such thing, and say whether there was any."""
    if found := scan.sees(_TIMES_FIRST):
        times, dice = phrases.number(found["times"]), found["dice"]
        raise Refusal(f"That could be separate rolls, {times}#{dice}, or one multiplied, {times}*{dice}.")
    if _read_repeat(scan):
        return True
    if scan.sees(DICE) or _is_at_a_name_to_roll(scan):
        return False
    if scan.takes(_COMMAND):
        return True
    return _read_instruction(scan) or _read_heading(scan)


def _read_repeat(scan: Scan) -> bool:
    """Read the number of rolls, as in “6#4d6”, and say whether it was there."""
    if scan.times is not None:
        return False
    found = scan.takes(_REPEAT)
    if found is None:
        return False
    scan.times = int(found["times"])
    return True


def _is_at_a_name_to_roll(scan: Scan) -> bool:
    """Say whether a name comes next, and is more than the heading of the dice after it."""
    start = scan.place_past("(")
    if PLAINLY_DICE.match(scan.text, start):
        return False
    name = scan.names.at(scan.text, start, leading=True)
    if name is None:
        return False
    heading = scan.sees(_HEADING)
    if heading and _NUMBER_OR_DICE.match(scan.text, heading.end()):
        return False
    after_name = scan.text[name.end :].strip()
    return not DICE.match(after_name)


def _read_instruction(scan: Scan) -> bool:
    """Read an instruction that comes before its dice, and say whether there was one."""
    if instructions.read_edge(scan):
        scan.takes(_OF)
        return True
    phrase = phrases.read(scan.text, scan.at)
    if phrase is None:
        return False
    joiner = _OF.match(scan.text, phrase.end)
    if joiner is None:
        return False
    scan.early_tweaks += phrase.tweaks
    scan.at = joiner.end()
    return True


def _read_heading(scan: Scan) -> bool:
    """Read a comment that comes before the dice, and say whether there was one. A roll has only one."""
    if scan.heading:
        return False
    found = scan.sees(_HEADING)
    if found is None or found.end() == len(scan.text):
        return False
    words = "".join(found.groups(default="")).strip()
    if not comments.can_start(words) or comments.is_like_dice(words) or DICE.fullmatch(words):
        return False
    after_heading = scan.text[found.end() :].lstrip()
    is_part_of_a_sum = found[0].startswith("(") and after_heading[0] in "+-*/"
    if is_part_of_a_sum:
        return False
    scan.heading = comments.checked(words)
    scan.at = found.end()
    return True
