"""What a command does to one counter, whoever's it is."""

from dataclasses import dataclass
from typing import get_args

from rules import Refusal
from rules.basics import names
from rules.basics.errors import within
from rules.core.model import MOST_COUNTED, XP, Counter, Refill


@dataclass(frozen=True, kw_only=True)
class CounterChange:
    """What to do to a counter. With none of these, it is only shown."""

    change: int | None = None
    value: int | None = None
    maximum: int | None = None  # 0 takes it away.
    remove: bool | None = None
    refills: str | None = None  # When, or “never”.
    dice: str | None = None  # The change, where that is rolled.

    @property
    def only_looks(self) -> bool:
        return self == CounterChange()

    @property
    def only_adjusts(self) -> bool:
        """Say whether it gives no more than an amount to add or take away."""
        return self == CounterChange(change=self.change, dice=self.dice)

    def applied(self, name: str, whose: str, counter: Counter | None) -> Counter | None:
        """Give the counter afterwards, or None if it is removed. Refuse to take it below 0."""
        if self.remove:
            return None
        old = counter or Counter()
        most = old.most
        if self.maximum is not None:
            most = within("The maximum", self.maximum, 0, MOST_COUNTED) or None
        refills = self._refills(name, old, most)
        start = old.value
        if counter is None and refills:
            start = most or 0
        if self.value is not None:
            start = within("The value", self.value, 0, MOST_COUNTED)

        change = self.change or 0
        value = start + change
        if self.dice:  # A refusal would only get the dice rolled again.
            value = max(0, value)
        if value < 0:
            raise Refusal(f"That takes {-change:,} {name}, and {whose} has {start:,}.")
        if most:
            return Counter(value=min(value, most), most=most, refills=refills)
        return Counter(value=within(name, value, 0, MOST_COUNTED), most=None)

    def _refills(self, name: str, old: Counter, most: int | None) -> Refill | None:
        if self.refills is None:
            return old.refills if most else None
        if self.refills == "never":
            return None
        if name == XP:
            raise Refusal("XP is earned, and never refills.")
        if most is None:
            raise Refusal(f"To refill, {name} needs a maximum. Give one with it.")
        times: tuple[Refill, ...] = get_args(Refill)
        return names.find(self.refills, times, "time to refill")


def in_words(old: Counter | None, new: Counter | None) -> str:
    """Tell how a counter has changed, or how it stands if it hasn't."""
    if new is None:
        return "removed"
    text = str(new)
    if str(old) != str(new):
        text = f"{old or 0} → {new}"
    if new.value == new.most:
        text += ": full"
    if new.refills and (old == new or old is None or old.refills != new.refills):
        text += f", and refills each {new.refills}"
    elif old and old.refills and not new.refills:
        text += ", and no longer refills"
    return text
