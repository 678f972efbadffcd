"""Turn order, for any system. Combatants are known only by number."""

from collections import Counter
from collections.abc import Container, Mapping, Sequence
from typing import Self

from pydantic import Field

from rules.basics.models import Count, Label, Model

SIDES = "sides"


class Turn(Model):
    """It is one combatant's turn in each round. Turns with the same place go together, the lowest first."""

    who: Count
    place: tuple[int, ...] = Field(min_length=1, max_length=8)
    initiative: int | None = Field(None, ge=-(10**6), le=10**6)


class TurnOrder(Model):
    """It holds a fight's turns, and how far the round has got. `slots` are the turns of every round."""

    mode: Label
    round: Count = 1
    slots: tuple[Turn, ...] = Field((), max_length=4000)
    joined: Count = 0  # How many have ever joined, which settles the last ties.
    place: tuple[int, ...] = Field((), max_length=8)  # Of the turn now running; empty before a round's first.
    up: tuple[Count, ...] = ()  # Who has yet to end this turn. They may have left, and may yet come back to it.
    # How many of this round's turns each has begun or been passed over for. It outlasts leaving and moving.
    taken: dict[Count, Count] = Field(default_factory=dict)
    delayed: tuple[Turn, ...] = Field((), max_length=4000)  # Turns that were begun, and put off till later.

    @property
    def combatants(self) -> list[int]:
        """These are the numbers of all who are in the fight, in the order of their first turns."""
        return list(dict.fromkeys(turn.who for turn in self.slots))

    @property
    def holding(self) -> list[int]:
        """These are the holders: those whose turn it is, and who are still in the fight."""
        present = set(self.combatants)
        return [who for who in self.up if who in present]

    @property
    def waiting(self) -> list[Turn]:
        """The turns of this round that are still to come."""
        seen: Counter[int] = Counter()
        waiting = []
        for turn in self.slots:
            seen[turn.who] += 1
            if seen[turn.who] > self.taken.get(turn.who, 0):
                waiting.append(turn)
        waiting += [turn for turn in self.delayed if turn.who in seen]
        return sorted(waiting, key=lambda turn: turn.place)

    @property
    def this_round(self) -> list[Turn]:
        """Every turn of this round in order, with the delayed ones where they now fall."""
        waiting = self.waiting
        to_come = set(waiting)
        put_off = {(turn.who, turn.initiative) for turn in self.delayed}
        begun = []
        for turn in self.slots:
            if turn not in to_come and (turn.who, turn.initiative) not in put_off:
                begun.append(turn)
        return sorted(begun + waiting, key=lambda turn: turn.place)

    @property
    def running(self) -> list[Turn]:
        """The turns that are being taken now, wherever their holders have since been moved to."""
        waiting = set(self.waiting)
        latest = {}
        for turn in self.this_round:
            if turn.who in self.up and turn not in waiting:
                latest[turn.who] = turn
        return list(latest.values())

    def join(self, who: int, initiatives: Sequence[int], ties: Sequence[int] = ()) -> Self:
        """Add a combatant, with a turn for each initiative.

        Higher initiative goes first, then higher `ties`, then whoever joined first.
        """
        higher_ties_first = [-tie for tie in ties]
        turns = []
        for initiative in initiatives:
            place = (-initiative, *higher_ties_first, self.joined)
            turns.append(Turn(who=who, place=place, initiative=initiative))
        return self._with(who, turns)

    def join_side(self, who: int, side: int) -> Self:
        """Add a combatant to a side, and to its turn if that is running. The lowest side goes first."""
        turn = Turn(who=who, place=(side,))
        joined = self._with(who, [turn])
        if turn.place == self.place and turn in joined.waiting:
            return joined.but(up=(*self.up, who), taken=self.taken | {who: 1})
        return joined

    def _with(self, who: int, turns: list[Turn]) -> Self:
        """Add a newcomer's turns. Those whose place has gone by wait for the next round."""
        ordered = sorted([*self.slots, *turns], key=lambda turn: turn.place)
        gone_by = sum(turn.place < self.place for turn in turns)
        taken = self.taken
        if gone_by:
            taken = {who: gone_by} | taken  # One who comes back keeps the count that they had.
        return self.but(slots=tuple(ordered), joined=self.joined + 1, taken=taken)

    def leave(self, who: int) -> Self:
        """Take a combatant's turns out, but remember how many they have had in this round."""
        if who not in self.combatants:
            return self
        others = tuple(turn for turn in self.slots if turn.who != who)
        return self.but(slots=others, taken={who: 0} | self.taken)

    def end_turn(self, who: Container[int]) -> Self:
        """End the running turn for these combatants, without beginning the next."""
        return self.but(up=tuple(number for number in self.up if number not in who))

    def next_turn(self, able: Container[int]) -> Self | None:
        """Begin this round's next turn that someone able can take. Give None if there is none."""
        waiting = self.waiting
        playable = [turn for turn in waiting if turn.who in able]
        if not playable:
            return None
        place = playable[0].place
        holders = tuple(turn.who for turn in playable if turn.place == place)
        begun_or_passed_over = [turn for turn in waiting if turn.place <= place]
        return self._begin(begun_or_passed_over).but(place=place, up=holders)

    def bring_forward(self, who: Sequence[int]) -> Self:
        """Begin these combatants' next turns now, beside the one that is running."""
        soonest = {turn.who: turn for turn in reversed(self.waiting)}
        turns = [soonest[number] for number in who]
        return self._begin(turns).but(up=(*self.up, *who))

    def _begin(self, turns: list[Turn]) -> Self:
        """Count these turns as taken. A delayed one was counted when it was first begun."""
        taken = dict(self.taken)
        for turn in turns:
            if turn not in self.delayed:
                taken[turn.who] = taken.get(turn.who, 0) + 1
        still_delayed = tuple(turn for turn in self.delayed if turn not in turns)
        return self.but(taken=taken, delayed=still_delayed)

    def delay(self, who: int, after: Turn) -> Self:
        """Put off a holder's turn until just after another, and after any put off to there already."""
        last_in_queue = max((turn.place[-1] for turn in self.delayed), default=0)
        place = (*after.place, last_in_queue + 1)
        later = Turn(who=who, place=place, initiative=self._running_initiative(who))
        return self.end_turn([who]).but(delayed=(*self.delayed, later))

    def _running_initiative(self, who: int) -> int | None:
        for turn in self.running:
            if turn.who == who:
                return turn.initiative
        return None

    def next_round(self) -> Self:
        """Start the next round, with no turn begun yet."""
        return self.but(round=self.round + 1, place=(), up=(), taken={}, delayed=())

    def renumbered(self, numbers: Mapping[int, int]) -> Self:
        """Give the order with each combatant under their new number, and without those who have none."""
        return self.but(
            slots=_renumbered(self.slots, numbers),
            delayed=_renumbered(self.delayed, numbers),
            up=tuple(numbers[who] for who in self.up if who in numbers),
            taken={numbers[who]: count for who, count in self.taken.items() if who in numbers},
        )


def _renumbered(turns: tuple[Turn, ...], numbers: Mapping[int, int]) -> tuple[Turn, ...]:
    return tuple(turn.but(who=numbers[turn.who]) for turn in turns if turn.who in numbers)
