"""Matching what people type to the names of things."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import TypeVar

from rules.basics.errors import Refusal

LONGEST_NAME = 60
_WORD = r"\w+"

N = TypeVar("N", bound=str)  # What is found has the type of the names that it was found among.

# Spacing, apostrophes, accents, and the invisible marks that come with pasted text.
_IGNORED = re.compile(r"[\s'‘’‛ʼʻ`′\u0300-\u036f\u00ad\u200b-\u200f\u2060\ufe0f\ufeff]")
# Letters with strokes, and the dashes and quotation marks that phones put in place of plain ones.
_PLAINER = str.maketrans("øłđ‐‑‒–—―−“”„‟«»", 'old-------""""""')


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """The form in which two names are compared."""
    plain = _IGNORED.sub("", unicodedata.normalize("NFKD", name).casefold()).translate(_PLAINER)
    return plain.replace("--", "-")


@lru_cache(maxsize=1024)
def tidy(name: str) -> str:
    """A new name as it is kept: on one line, and within the limit."""
    name = " ".join(name.split())
    if not fold(name) or any(unicodedata.category(letter) in {"Cc", "Cs"} for letter in name):
        raise Refusal("A name needs visible characters, and no control codes.")
    if len(name) > LONGEST_NAME:
        raise Refusal(f"A name can have at most {LONGEST_NAME} characters; that one has {len(name)}.")
    return name


def exact(text: str, names: Iterable[N], aliases: Mapping[str, N] | None = None) -> N | None:
    wanted = fold(text)
    for name in names:
        if fold(name) == wanted:
            return name
    return aliases.get(wanted) if aliases else None


def match(text: str, names: Iterable[N], aliases: Mapping[str, N] | None = None) -> N | None:
    """The exact match, or else the only name that starts with the text."""
    names = list(dict.fromkeys(names))
    if found := exact(text, names, aliases):
        return found
    wanted = fold(text)
    starting = [name for name in names if wanted and _starts_with(fold(name), wanted)]
    if not starting and text.endswith(".") and not text.endswith(".."):  # Phones make one of two spaces.
        return match(text[:-1], names, aliases)
    if len(starting) > 1:
        raise Refusal(f"“{text}” could be {listing(starting, 'or', most=6)}. Type more of the name.")
    return starting[0] if starting else None


def singular_or_plural(text: str, names: Iterable[N]) -> N | None:
    names = list(names)
    return exact(text, names) or exact(f"{text}s", names) or exact(text.removesuffix("s"), names)


def _starts_with(name: str, start: str) -> bool:
    """A start never ends inside a number: Guard 1 isn't the start of Guard 10."""
    return name.startswith(start) and not (start[-1].isdigit() and name[len(start) : len(start) + 1].isdigit())


def loosely(text: str, names: Iterable[N]) -> N | None:
    """The only name with the same words, whatever their order or the punctuation between them."""

    def words(name: str) -> list[str]:
        return sorted(map(fold, re.findall(r"[^\W\d]+|\d+", name)))

    found = [name for name in names if words(name) == words(text)]
    return found[0] if len(found) == 1 else None


def among_words(text: str, names: Iterable[str]) -> str | None:
    """The longest of the names that stands in the text as whole words."""
    spaced = f" {' '.join(map(fold, re.findall(_WORD, text)))} "
    held = [name for name in names if f" {' '.join(map(fold, re.findall(_WORD, name)))} " in spaced]
    return max(held, key=len, default=None)


def find(text: str, names: Iterable[N], kind: str, aliases: Mapping[str, N] | None = None) -> N:
    """Like `match`, but a name that is not there is refused with the nearest ones."""
    names = list(names)
    if found := match(text, names, aliases):
        return found
    missing = f"There is no {kind} called “{text[:LONGEST_NAME]}”."
    if near := containing(text, names)[:4] or nearest(text, names, 0.6):
        raise Refusal(f"{missing} Did you mean {listing(near, 'or')}?")
    raise Refusal(f"{missing} Choose from {listing(names, 'or', most=10)}." if names else missing)


def containing(text: str, names: Iterable[str]) -> list[str]:
    """Names with the text in them: the one that it is, then those that start with it, then the rest."""
    wanted = fold(text)
    found = [name for name in names if wanted in fold(name)]
    return sorted(found, key=lambda name: (fold(name) != wanted, not fold(name).startswith(wanted)))


def nearest(text: str, names: Iterable[str], likeness: float) -> list[str]:
    folded = {fold(name): name for name in names}
    close = difflib.get_close_matches(fold(text[:LONGEST_NAME]), folded, cutoff=likeness)
    return [folded[key] for key in close]


def near_miss(text: str, names: Iterable[str]) -> str | None:
    """The name that the text is probably a slip for. Drive Aircraft is none for Drive Landcraft."""
    for name in nearest(text, names, 0.8):
        typed, meant = text.split(), name.split()
        if len(typed) != len(meant) or all(nearest(a, [b], 0.75) for a, b in zip(typed, meant, strict=True)):
            return name
    return None


def listing(names: Iterable[str], joiner: str = "and", most: int = 20) -> str:
    shown = list(names)
    if len(shown) > most:
        shown[most:] = [f"{len(shown) - most} more"]
    return f"{', '.join(shown[:-1])} {joiner} {shown[-1]}" if len(shown) > 1 else "".join(shown)


def counted(number: int, noun: str, plural: str = "") -> str:
    if number == 1:
        return f"1 {noun}"
    return f"{number:,} {plural or noun + 's'}"


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def joined(*parts: str) -> str:
    """Those that aren't empty, with commas between them."""
    return ", ".join(filter(None, parts))


def times(name: str, count: int) -> str:
    return name if count == 1 else f"{name} ×{count}"


def those_true(flags: Mapping[str, object]) -> list[str]:
    return [name for name, applies in flags.items() if applies]
