"""Matching what people type to the names of things."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import TypeVar

from rules.basics.errors import Misspelt, Refusal

LONGEST_NAME = 60
_WORD = r"\w+"

N = TypeVar("N", bound=str)  # What is found has the type of the names that it was found among.

# Spacing, apostrophes, accents, and the invisible marks that come with pasted text.
_IGNORED = re.compile(r"[\s'‘’‛ʼʻ`′\u0300-\u036f\u00ad\u200b-\u200f\u2060\ufe0f\ufeff]")
# Letters with strokes, and the dashes and quotation marks that phones put in place of plain ones.
_PLAINER = str.maketrans("øłđ‐‑‒–—―−“”„‟«»", 'old-------""""""')


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """Give the form in which two names are compared: without case, spaces, accents or apostrophes."""
    caseless = unicodedata.normalize("NFKD", name).casefold()
    plain = _IGNORED.sub("", caseless).translate(_PLAINER)
    return plain.replace("--", "-")


@lru_cache(maxsize=1024)
def tidy(name: str) -> str:
    """Give a new name as it is kept, on one line. One that is blank, unprintable or too long is refused."""
    name = " ".join(name.split())
    has_control_codes = any(unicodedata.category(letter) in {"Cc", "Cs"} for letter in name)
    if has_control_codes or not fold(name):
        raise Refusal("A name needs visible characters, and no control codes.")
    if len(name) > LONGEST_NAME:
        raise Refusal(f"A name can have at most {LONGEST_NAME} characters; that one has {len(name)}.")
    return name


def exact(text: str, names: Iterable[N], aliases: Mapping[str, N] | None = None) -> N | None:
    """Give the name that folds to the same as the text, or None. The keys of `aliases` are folded."""
    wanted = fold(text)
    for name in names:
        if fold(name) == wanted:
            return name
    return aliases.get(wanted) if aliases else None


def match(text: str, names: Iterable[N], aliases: Mapping[str, N] | None = None) -> N | None:
    """Give the exact match, or else the only name that starts with the text.

    It gives None if no name starts so, and refuses if several do.
    """
    names = list(dict.fromkeys(names))
    if found := exact(text, names, aliases):
        return found
    wanted = fold(text)
    starting = [name for name in names if wanted and _starts_with(fold(name), wanted)]
    if len(starting) > 1:
        raise Refusal(f"“{text}” could be {listing(starting, 'or', most=6)}. Type more of the name.")
    if starting:
        return starting[0]
    if text.endswith(".") and not text.endswith(".."):  # Phones make a full stop of two spaces.
        return match(text[:-1], names, aliases)
    return None


def singular_or_plural(text: str, names: Iterable[N]) -> N | None:
    """Give the name that is the text, with or without a last “s”, or None."""
    names = list(names)
    return exact(text, names) or exact(f"{text}s", names) or exact(text.removesuffix("s"), names)


def _starts_with(name: str, start: str) -> bool:
    """Say whether the name starts so. A start never ends inside a number: Guard 1 isn't that of Guard 10."""
    if not name.startswith(start):
        return False
    next_letter = name[len(start) : len(start) + 1]
    ends_inside_a_number = start[-1].isdigit() and next_letter.isdigit()
    return not ends_inside_a_number


def in_any_order(text: str, names: Iterable[N]) -> N | None:
    """Give the only name with the text's words, whatever their order or punctuation, or else None."""
    wanted = _sorted_words(text)
    found = [name for name in names if _sorted_words(name) == wanted]
    return found[0] if len(found) == 1 else None


@lru_cache(maxsize=1024)  # Each entry of a sheet is compared with all the game's gear.
def _sorted_words(name: str) -> tuple[str, ...]:
    words_and_numbers = re.findall(r"[^\W\d]+|\d+", name)
    return tuple(sorted(map(fold, words_and_numbers)))


def among_words(text: str, names: Iterable[str]) -> str | None:
    """Give the longest of the names that stands in the text as whole words, or None."""
    spaced = _spaced(text)
    held = [name for name in names if _spaced(name) in spaced]
    return max(held, key=len, default=None)


def _spaced(text: str) -> str:
    """Give its words folded, with a space on both sides of each."""
    words = map(fold, re.findall(_WORD, text))
    return f" {' '.join(words)} "


def find(text: str, names: Iterable[N], kind: str, aliases: Mapping[str, N] | None = None) -> N:
    """Give what `match` gives, but refuse a name that is not there, with the nearest ones."""
    names = list(names)
    if found := match(text, names, aliases):
        return found
    raise _missing(text, names, kind)


def whole(text: str, names: Iterable[N], kind: str) -> N:
    """Give the name that the text is. A file has to say all of it, or a later name could change its meaning."""
    names = list(names)
    if found := exact(text, names):
        return found
    raise _missing(text, names, kind)


def _missing(text: str, names: Sequence[str], kind: str) -> Refusal:
    missing = f"There is no {kind} called “{text[:LONGEST_NAME]}”."
    if not names:
        return Refusal(missing)
    near = containing(text, names)[:4]
    if not near:
        near = nearest(text, names, likeness=0.6)
    if near:
        return Misspelt(f"{missing} Did you mean {listing(near, 'or')}?", text, near[0])
    return Misspelt(f"{missing} Choose from {listing(names, 'or', most=10)}.", text, names[0])


def containing(text: str, names: Iterable[str]) -> list[str]:
    """List the names with the text in them: the one that it is, those that start with it, then the rest."""
    wanted = fold(text)
    same, starting, others = [], [], []
    for name in names:
        folded = fold(name)
        if folded == wanted:
            same.append(name)
        elif folded.startswith(wanted):
            starting.append(name)
        elif wanted in folded:
            others.append(name)
    return same + starting + others


def nearest(text: str, names: Iterable[str], likeness: float) -> list[str]:
    """List up to three names that are like the text, the best first. `likeness` is from 0 to 1."""
    folded = {fold(name): name for name in names}
    close = difflib.get_close_matches(fold(text[:LONGEST_NAME]), folded, cutoff=likeness)
    return [folded[key] for key in close]


def near_miss(text: str, names: Iterable[str]) -> str | None:
    """Give the name that the text is probably a slip for, or None.

    Each word has to be near too, so Drive Aircraft is no slip for Drive Landcraft.
    """
    names = list(names)
    for name in names:
        if _has_two_letters_swapped(fold(text), fold(name)):
            return name
    typed_words = text.split()
    for name in nearest(text, names, likeness=0.8):
        meant_words = name.split()
        if len(typed_words) != len(meant_words):
            return name
        pairs = zip(typed_words, meant_words, strict=True)
        if all(nearest(typed, [meant], likeness=0.75) for typed, meant in pairs):
            return name
    return None


def _has_two_letters_swapped(text: str, name: str) -> bool:
    """In a short name that slip leaves too little alike for `nearest` to find."""
    if len(name) != 4 or len(text) != 4:
        return False
    return any(text == name[:at] + name[at + 1] + name[at] + name[at + 2 :] != name for at in range(3))


def listing(names: Iterable[str], joiner: str = "and", most: int = 20) -> str:
    """Write names as in “A, B and C”. Any beyond the first `most` are only counted."""
    shown = list(names)
    if len(shown) > most:
        shown[most:] = [f"{len(shown) - most} more"]
    if len(shown) <= 1:
        return "".join(shown)
    all_but_last = ", ".join(shown[:-1])
    return f"{all_but_last} {joiner} {shown[-1]}"


def counted(number: int, noun: str, plural: str = "") -> str:
    """Write a number with its noun, as in “2 wounds”. `plural` is for a noun that doesn't just add an s."""
    if number == 1:
        return f"1 {noun}"
    return f"{number:,} {plural or noun + 's'}"


def signed(number: int) -> str:
    """Write a number with a plus or a real minus sign."""
    return f"{number:+}".replace("-", "−")


def joined(*parts: str) -> str:
    """Join the parts that aren't empty, with commas between them."""
    return ", ".join(filter(None, parts))


def times(name: str, count: int) -> str:
    """Write a name with its count, as in “Rope ×2”. A count of 1 is left out."""
    return name if count == 1 else f"{name} ×{count}"


def those_true(flags: Mapping[str, object]) -> list[str]:
    """List the names whose values are true, in their order."""
    return [name for name, applies in flags.items() if applies]
