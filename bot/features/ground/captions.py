"""What the map calls each fighter and place. Its font lacks most alphabets, so some names need a key."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count, product
from string import ascii_uppercase

from bot.engine.records import AnySeat
from bot.features.common import groups
from rules.core.ground import Ground, Landmark

# Latin, Greek and Cyrillic letters and common signs, all of which are in the font and need no shaping.
DRAWABLE = re.compile("[ -~¡-¬®-ɏΆΈ-ΊΌΎ-ΡΣ-ώЀ-ӹḀ-ỹ‐-‧]+")


@dataclass(frozen=True)
class Caption:
    text: str
    is_a_key: bool = False  # It isn't taken from the name, so the text beside the map has to explain it.

    def after(self, name: str) -> str:
        """Write a name, with the caption if nobody could guess it."""
        return f"{name} ({self.text})" if self.is_a_key else name


def can_be_drawn(text: str) -> bool:
    """Say whether the map can show the text as it is."""
    return DRAWABLE.fullmatch(text) is not None


def of_landmark(ground: Ground, landmark: Landmark) -> Caption:
    """Give a place's own name, or else its number."""
    if can_be_drawn(landmark.name):
        return Caption(landmark.name)
    return Caption(f"Place {ground.landmarks.index(landmark) + 1}", is_a_key=True)


def of_fighters(fighters: list[AnySeat]) -> dict[int, Caption]:
    """Give each fighter a letter or two that no other has. Those who are numbered alike share theirs."""
    by_name: dict[tuple[str, bool], Caption] = {}
    found = {}
    for seat in sorted(fighters, key=lambda seat: seat.id):
        stem = groups.stem(seat)
        name = stem or seat.character.name, bool(stem)
        if name not in by_name:
            taken = {caption.text for caption in by_name.values()}
            by_name[name] = next(caption for caption in _candidates(*name) if caption.text not in taken)
        found[seat.id] = by_name[name]
    return found


def _candidates(name: str, is_numbered: bool) -> Iterator[Caption]:
    letters = "".join(filter(str.isalpha, name))
    if can_be_drawn(letters[:2]):
        if is_numbered:
            yield Caption(letters[0].upper())
        yield Caption(letters[:2].title())
        initials = "".join(word[0] for word in name.split()[:2]).upper()
        if initials.isalpha() and can_be_drawn(initials):
            yield Caption(initials)
        for later in letters[2:]:
            if can_be_drawn(later):
                yield Caption((letters[0] + later).title(), is_a_key=True)
    for length in count(1):
        for key in product(ascii_uppercase, repeat=length):
            yield Caption("".join(key), is_a_key=True)


def on_token(seat: AnySeat, caption: Caption) -> str:
    """Give what is written on a fighter's token, such as “Er” or “P3”."""
    stem = groups.stem(seat)
    return caption.text + (seat.character.name.removeprefix(f"{stem} ") if stem else "")


def with_key(name: str, group: list[AnySeat], caption: Caption) -> str:
    """Write what a group is called, and after it their first token if nobody could guess that."""
    more = "…" if len(group) > 1 else ""
    return Caption(on_token(group[0], caption) + more, caption.is_a_key).after(name)
