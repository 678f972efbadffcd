"""A fight's order, written out."""

from collections import Counter
from dataclasses import dataclass
from itertools import groupby

from bot.engine.fight_records import Fight
from bot.engine.records import FOES, PARTY, AnySeat
from bot.engine.table import Table
from bot.features.common import groups, telling
from rules import Line
from rules.basics.choices import SEPARATOR
from rules.core.steps import about
from rules.core.turn_order import SIDES
from rules.wording import phrases
from rules.wording.phrases import Said

_UP, _TO_COME, _DONE, _DOWN = "▶️", "▫️", "☑️", "✖️"
_GROUP_SYMBOLS = (_UP, _TO_COME, _DONE, _DOWN)  # A group has the first of these that any member has.
_HAS_ACTED = "has acted"
_SIDES = {PARTY: "players' side", FOES: "GM's side"}


@dataclass(frozen=True)
class _Turn:
    seat: AnySeat
    number: int  # Among its taker's turns this round, from 1.
    symbol: str
    initiative: int | None
    remarks: tuple[str, ...]


def lines(table: Table, fight: Fight, *, states: bool, folded: bool) -> tuple[Line, ...]:
    """Give a line for each turn of this round. If `folded`, a group that acts in a row has one between them."""
    found = []
    for _, in_a_row in groupby(_turns(table, fight), key=_group_and_number):
        turns = list(in_a_row)
        with_state = states and turns[0].number == 1
        if folded and groups.is_folded([turn.seat for turn in turns]):
            found.append(_of_group(table, turns, with_state))
        else:
            found += [_of_one(table, turn, with_state) for turn in turns]
    return tuple(found)


def _group_and_number(turn: _Turn) -> object:
    return groups.key(turn.seat), turn.number


def _turns(table: Table, fight: Fight) -> list[_Turn]:
    """List this round's turns in order, without those of anyone who has gone from the table."""
    order = fight.order
    symbols = dict.fromkeys(order.waiting, _TO_COME) | dict.fromkeys(order.running, _UP)
    counted: Counter[int] = Counter()
    turns = []
    has_initiative = any(slot.initiative for slot in order.slots)  # In a game without, all are at 0.
    for slot in order.this_round:
        seat = table.seat(slot.who)
        if seat is None:
            continue
        counted[seat.id] += 1
        if table.game.down(seat.character):
            symbol = _DOWN
        else:
            symbol = symbols.get(slot, _DONE)
        remarks = _remarks_on(table, fight, seat)
        if slot in order.delayed:
            remarks.append("delayed")
        if symbol == _UP and seat.id in fight.acted:
            remarks.append(_HAS_ACTED)
        initiative = slot.initiative if has_initiative else None
        turns.append(_Turn(seat, counted[seat.id], symbol, initiative, tuple(remarks)))
    return turns


def _remarks_on(table: Table, fight: Fight, seat: AnySeat) -> list[str]:
    """List what is to be said at each of a fighter's turns: their side, and whether their player is away."""
    remarks = []
    if fight.order.mode == SIDES or seat.chosen_side:
        remarks.append(_SIDES.get(seat.side, f"side: {seat.side}"))
    if seat.owner in table.absences:
        is_unattended = table.players_at(fight.channel).is_unattended(seat)
        remarks.append("away" if is_unattended else "on loan")
    return remarks


def _of_one(table: Table, turn: _Turn, with_state: bool) -> Line:
    """Write one turn. For a hidden NPC, players read neither the initiative nor the figures."""
    character = turn.seat.character
    in_full = list(turn.remarks)
    in_public = list(turn.remarks)
    if turn.initiative is not None:
        in_full.insert(0, f"at {turn.initiative}")
    if with_state:
        in_full.append(telling.state(table.game, character).text)
        in_public.append(telling.public_state(table.game, character))
    label = f"{turn.symbol} {character.name}"
    return about(character, label, SEPARATOR.join(in_full), cover=SEPARATOR.join(in_public) or "hidden")


def _of_group(table: Table, turns: list[_Turn], with_state: bool) -> Line:
    """Write a group's turns as one line, which has only what anyone may know."""
    seats = [turn.seat for turn in turns]
    symbol = min((turn.symbol for turn in turns), key=_GROUP_SYMBOLS.index)
    shared = _shared_remarks(turns)
    parts = _known_initiatives(turns) + shared

    of_each = []
    for turn in turns:
        of_each.append(_of_member(table, turn, symbol, shared, with_state))
    if sentences := groups.in_sentences(seats, of_each):
        parts.append(sentences)
    acted = [turn.seat for turn in turns if _HAS_ACTED in turn.remarks]
    if acted and _HAS_ACTED not in shared:
        parts.append(f"{groups.listing(acted)} {'has' if len(acted) == 1 else 'have'} acted.")

    text = SEPARATOR.join(parts) or "hidden"
    return Line(f"{symbol} {groups.name(seats)}", text, about=telling.names_of(seats))


def _known_initiatives(turns: list[_Turn]) -> list[str]:
    """Write the span of the initiatives that aren't hidden, such as “at 9 to 7”, if there are any."""
    known = []
    for turn in turns:
        if turn.initiative is not None and not turn.seat.character.hidden:
            known.append(turn.initiative)
    if not known:
        return []
    first, last = known[0], known[-1]
    if first == last:
        return [f"at {first}"]
    return [f"at {first} to {last}"]


def _shared_remarks(turns: list[_Turn]) -> list[str]:
    shared = []
    for remark in turns[0].remarks:
        if all(remark in turn.remarks for turn in turns):
            shared.append(remark)
    return shared


def _of_member(table: Table, turn: _Turn, group_symbol: str, shared: list[str], with_state: bool) -> Said:
    """Give what a group's symbol and shared remarks don't say of one member. It may be nothing."""
    character = turn.seat.character
    said = phrases.said(telling.public_signs(table.game, character)) if with_state else Said()
    if turn.symbol == _DOWN:
        is_untold = group_symbol != _DOWN and not said.states
        return said._replace(states=(table.game.down(character) or "down",)) if is_untold else said
    remarks = [remark for remark in turn.remarks if remark not in shared]
    states = [*said.states, *(remark for remark in remarks if remark != _HAS_ACTED)]
    if turn.symbol == _DONE and group_symbol != _DONE:
        states.append("done")
    return Said(tuple(states), said.holdings)
