"""The net change that others have made to what a character has, over some entries."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from bot.features.history.renamings import Renamings
from rules.basics import names
from rules.play import belongings


@dataclass(frozen=True, slots=True)
class Change:
    """What one entry did to a character's things and counters, as far as the reader may know."""

    entry: int
    counts: Mapping[str, tuple[int, int]]  # Before and after, as everyone knows them.
    secret_gains: Mapping[str, int]

    @property
    def gains(self) -> Counter[str]:
        """How much they gained of each, in all. A loss is below zero, and a secret that only came out is 0."""
        found = Counter({name: now - was for name, (was, now) in self.counts.items()})
        found.update(self.secret_gains)
        return found


def net_changes(changes: list[Change], renamed: Renamings, present: Mapping[str, int]) -> list[str]:
    """Tell how each count has changed over these changes, which have the oldest first.

    `present` has the counts as the reader knows them now. If these changes don't explain one, as when
    the reader has changed it too, only the difference is told.
    """
    at_first: dict[str, int] = {}
    gained: Counter[str] = Counter()
    for change in changes:
        for name, (was, _) in change.counts.items():
            at_first.setdefault(_name_now(name, change.entry, renamed), was)
        for name, gain in change.gains.items():
            gained[_name_now(name, change.entry, renamed)] += gain
    told = []
    for name, gain in gained.items():
        if gain == 0:
            continue
        count = present.get(name, 0)
        if at_first.get(name) == count - gain:
            told.append(belongings.count_change(name, count - gain, count))
        else:
            told.append(f"{name} {names.signed(gain)}")
    return told


def _name_now(name: str, entry: int, renamed: Renamings) -> str:
    for renaming, new_names in renamed.items():
        if renaming.number > entry:
            name = new_names.of_thing(name)
    return name
