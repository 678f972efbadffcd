"""A fight's order, written out."""

from collections import Counter
from dataclasses import dataclass
from itertools import groupby

from bot.engine.records import FOES, PARTY, AnySeat, Fight
from bot.engine.table import Table
from bot.features.common import groups, telling
from rules import Line
from rules.basics.choices import SEPARATOR
from rules.core.steps import about
from rules.core.turn_order import SIDES

_UP, _TO_COME, _DONE, _DOWN = "▶️", "▫️", "☑️", "✖️"
_SIDES = {PARTY: "players' side", FOES: "GM's side"}


@dataclass(frozen=True)
class _Turn:
    seat: AnySeat
    number: int  # Among its taker's turns this round, from 1.
    sign: str
    initiative: int | None
    remarks: tuple[str, ...]


def lines(table: Table, fight: Fight, *, states: bool, folded: bool) -> tuple[Line, ...]:
    """A line for each turn of this round. If `folded`, a group that acts in a row has one between them."""
    found = []
    for (_, number), same in groupby(_turns(table, fight), lambda turn: (groups.key(turn.seat), turn.number)):
        turns = list(same)
        with_state = states and number == 1
        if folded and groups.is_folded([turn.seat for turn in turns]):
            found.append(_of_group(table, turns, with_state))
        else:
            found += [_of_one(table, turn, with_state) for turn in turns]
    return tuple(found)


def _turns(table: Table, fight: Fight) -> list[_Turn]:
    order = fight.order
    signs = dict.fromkeys(order.waiting, _TO_COME) | dict.fromkeys(order.running, _UP)
    counted: Counter[int] = Counter()
    turns = []
    for slot in order.this_round:
        if seat := table.seat(slot.who):
            counted[seat.id] += 1
            sign = _DOWN if table.game.down(seat.character) else signs.get(slot, _DONE)
            remarks = []
            if order.mode == SIDES or seat.chosen_side:
                remarks.append(_SIDES.get(seat.side, f"side: {seat.side}"))
            if seat.owner in table.absences:
                remarks.append("away" if table.players_at(fight.channel).is_unattended(seat) else "on loan")
            if slot in order.delayed:
                remarks.append("delayed")
            if sign == _UP and seat.id in fight.acted:
                remarks.append("has acted")
            turns.append(_Turn(seat, counted[seat.id], sign, slot.initiative, tuple(remarks)))
    return turns


def _of_one(table: Table, turn: _Turn, with_state: bool) -> Line:
    character = turn.seat.character
    at = [] if turn.initiative is None else [f"at {turn.initiative}"]
    in_full, in_public = [*at, *turn.remarks], list(turn.remarks)
    if with_state:
        in_full.append(telling.state(table.game, character).text)
        in_public.append(telling.public_state(table.game, character))
    label = f"{turn.sign} {character.name}"
    return about(character, label, SEPARATOR.join(in_full), SEPARATOR.join(in_public) or "hidden")


def _of_group(table: Table, turns: list[_Turn], with_state: bool) -> Line:
    """It has only what anyone may know."""
    seats = [turn.seat for turn in turns]
    sign = next(sign for sign in (_UP, _TO_COME, _DONE, _DOWN) if any(turn.sign == sign for turn in turns))
    known = [
        turn.initiative for turn in turns if turn.initiative is not None and not turn.seat.character.hidden
    ]
    shared = [f"at {' to '.join(map(str, dict.fromkeys([known[0], known[-1]])))}"] if known else []
    shared += [remark for remark in turns[0].remarks if all(remark in turn.remarks for turn in turns)]
    each = []
    for turn in turns:
        parts = [telling.public_state(table.game, turn.seat.character)] if with_state else []
        parts += [remark for remark in turn.remarks if remark not in shared]
        if turn.sign == _DONE and sign != _DONE:
            parts.append("done")
        if turn.sign == _DOWN and sign != _DOWN:
            parts = [f"{_DOWN} {parts[0] if with_state else 'down'}"]
        each.append(SEPARATOR.join(parts))
    if any(each):
        shared.append(groups.tally(seats, [text or "to act" for text in each]))
    text = SEPARATOR.join(shared) or "hidden"
    return Line(f"{sign} {groups.name(seats)}", text, about=telling.names_of(seats))
