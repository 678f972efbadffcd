"""Turn order, for any system. Combatants are known only by number."""

from collections import Counter
from collections.abc import Container, Mapping, Sequence
from typing import Self

from pydantic import Field

from rules.basics.models import Count, Label, Model

SIDES = "sides"


class Turn(Model):
    """One combatant's turn in each round. Slots with the same place act together, the lowest first."""

    who: Count
    place: tuple[int, ...] = Field(min_length=1, max_length=8)
    initiative: int | None = Field(None, ge=-(10**6), le=10**6)


class TurnOrder(Model):
    mode: Label
    round: Count = 1
    slots: tuple[Turn, ...] = Field((), max_length=4000)
    joined: Count = 0
    place: tuple[int, ...] = Field((), max_length=8)  # Of the turn now running; empty before a round's first.
    up: tuple[Count, ...] = ()  # Who has yet to end this turn. They may have left, and may yet come back to it.
    # How many of this round's turns each has begun or been passed over for. It outlasts leaving and moving.
    taken: dict[Count, Count] = Field(default_factory=dict)
    delayed: tuple[Turn, ...] = Field((), max_length=4000)  # Turns that were begun, and put off till later.

    @property
    def combatants(self) -> list[int]:
        return list(dict.fromkeys(slot.who for slot in self.slots))

    @property
    def holding(self) -> list[int]:
        present = set(self.combatants)
        return [who for who in self.up if who in present]

    @property
    def waiting(self) -> list[Turn]:
        """The turns of this round that are still to come."""
        seen: Counter[int] = Counter()
        waiting = []
        for slot in self.slots:
            seen[slot.who] += 1
            if seen[slot.who] > self.taken.get(slot.who, 0):
                waiting.append(slot)
        waiting += [slot for slot in self.delayed if slot.who in seen]
        return sorted(waiting, key=lambda slot: slot.place)

    @property
    def this_round(self) -> list[Turn]:
        """Every turn of this round in order, with the delayed ones where they now fall."""
        waiting = self.waiting
        to_come = set(waiting)
        put_off = {(slot.who, slot.initiative) for slot in self.delayed}
        begun = [s for s in self.slots if s not in to_come and (s.who, s.initiative) not in put_off]
        return sorted(begun + waiting, key=lambda slot: slot.place)

    @property
    def running(self) -> list[Turn]:
        """The turns that are being taken now, wherever their holders have since been moved to."""
        waiting = set(self.waiting)
        latest = {slot.who: slot for slot in self.this_round if slot.who in self.up and slot not in waiting}
        return list(latest.values())

    def join(self, who: int, initiatives: Sequence[int], ties: Sequence[int] = ()) -> Self:
        """Higher initiative goes first, then higher `ties`, then whoever joined first."""
        order = (*(-tie for tie in ties), self.joined)
        return self._with(
            who, [Turn(who=who, place=(-value, *order), initiative=value) for value in initiatives]
        )

    def join_side(self, who: int, side: int) -> Self:
        """Sides take their turns from the lowest number up."""
        slot = Turn(who=who, place=(side,))
        joined = self._with(who, [slot])
        if slot.place == self.place and slot in joined.waiting:
            return joined.but(up=(*self.up, who), taken=self.taken | {who: 1})
        return joined

    def _with(self, who: int, slots: list[Turn]) -> Self:
        ordered = sorted([*self.slots, *slots], key=lambda slot: slot.place)
        # A newcomer waits for the next round if their place has gone by.
        gone_by = sum(slot.place < self.place for slot in slots)
        taken = {who: gone_by} | self.taken if gone_by else self.taken
        return self.but(slots=tuple(ordered), joined=self.joined + 1, taken=taken)

    def leave(self, who: int) -> Self:
        if who not in self.combatants:
            return self
        return self.but(
            slots=tuple(slot for slot in self.slots if slot.who != who), taken={who: 0} | self.taken
        )

    def end_turn(self, who: Container[int]) -> Self:
        return self.but(up=tuple(number for number in self.up if number not in who))

    def next_turn(self, able: Container[int]) -> Self | None:
        """The next turn of this round that anyone can take, if there is one."""
        waiting = self.waiting
        place = next((slot.place for slot in waiting if slot.who in able), None)
        if place is None:
            return None
        up = tuple(slot.who for slot in waiting if slot.place == place and slot.who in able)
        return self._begin([slot for slot in waiting if slot.place <= place]).but(place=place, up=up)

    def bring_forward(self, who: Sequence[int]) -> Self:
        """Begin these combatants' next turns now, beside the one that is running."""
        soonest = {slot.who: slot for slot in reversed(self.waiting)}
        return self._begin([soonest[number] for number in who]).but(up=(*self.up, *who))

    def _begin(self, slots: list[Turn]) -> Self:
        taken = Counter(self.taken)
        taken.update(slot.who for slot in slots if slot not in self.delayed)
        return self.but(taken=dict(taken), delayed=tuple(slot for slot in self.delayed if slot not in slots))

    def delay(self, who: int, after: Turn) -> Self:
        """Put off a holder's turn until just after another, and after any put off to there already."""
        queue = max((slot.place[-1] for slot in self.delayed), default=0) + 1
        initiative = next((slot.initiative for slot in self.running if slot.who == who), None)
        later = Turn(who=who, place=(*after.place, queue), initiative=initiative)
        return self.end_turn([who]).but(delayed=(*self.delayed, later))

    def next_round(self) -> Self:
        return self.but(round=self.round + 1, place=(), up=(), taken={}, delayed=())

    def renumbered(self, numbers: Mapping[int, int]) -> Self:
        """With each combatant under their new number, and without those who have none."""

        def kept(slots: tuple[Turn, ...]) -> tuple[Turn, ...]:
            return tuple(slot.but(who=numbers[slot.who]) for slot in slots if slot.who in numbers)

        return self.but(
            slots=kept(self.slots),
            delayed=kept(self.delayed),
            up=tuple(numbers[who] for who in self.up if who in numbers),
            taken={numbers[who]: count for who, count in self.taken.items() if who in numbers},
        )
