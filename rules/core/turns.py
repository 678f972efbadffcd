"""Turn order, for any system. Combatants are known only by number."""

from collections.abc import Container, Sequence
from dataclasses import dataclass
from typing import Self

from pydantic import Field

from rules.core.model import Count, Label, Model
from rules.core.results import Step

SIDES = "sides"


@dataclass(frozen=True)
class Initiative:
    turns: tuple[int, ...]  # One figure for each turn that the character has in a round.
    ties: tuple[int, ...] = ()
    steps: tuple[Step, ...] = ()


class Slot(Model):
    """One combatant's turn in each round. Slots with the same place act together, the lowest first."""

    who: Count
    place: tuple[int, ...] = Field(min_length=1, max_length=8)
    initiative: int | None = Field(None, ge=-(10**6), le=10**6)


class TurnOrder(Model):
    mode: Label
    round: Count = 1
    slots: tuple[Slot, ...] = Field((), max_length=4000)
    joined: Count = 0
    place: tuple[int, ...] = Field((), max_length=8)  # Of the turn now running; empty before a round's first.
    up: tuple[Count, ...] = ()  # Who has yet to end this turn.

    @property
    def combatants(self) -> list[int]:
        return list(dict.fromkeys(slot.who for slot in self.slots))

    def join(self, who: int, initiatives: Sequence[int], ties: Sequence[int] = ()) -> Self:
        """Higher initiative goes first, then higher `ties`, then whoever joined first."""
        order = (*(-tie for tie in ties), self.joined)
        return self._with([Slot(who=who, place=(-value, *order), initiative=value) for value in initiatives])

    def join_side(self, who: int, *, npc: bool) -> Self:
        slot = Slot(who=who, place=(int(npc),))
        return self._with([slot]).but(up=(*self.up, who) if slot.place == self.place else self.up)

    def _with(self, slots: list[Slot]) -> Self:
        ordered = sorted([*self.slots, *slots], key=lambda slot: slot.place)
        return self.but(slots=tuple(ordered), joined=self.joined + 1)

    def leave(self, who: int) -> Self:
        return self.end_turn([who]).but(slots=tuple(slot for slot in self.slots if slot.who != who))

    def end_turn(self, who: Container[int]) -> Self:
        return self.but(up=tuple(number for number in self.up if number not in who))

    def next_turn(self, able: Container[int]) -> Self | None:
        """The next turn of this round that anyone can take, if there is one."""
        later = [slot for slot in self.slots if slot.place > self.place and slot.who in able]
        if not later:
            return None
        place = later[0].place
        return self.but(place=place, up=tuple(slot.who for slot in later if slot.place == place))

    def next_round(self) -> Self:
        return self.but(round=self.round + 1, place=(), up=())
