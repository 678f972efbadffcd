"""Filling the counters that refill each fight, day or rest."""

from collections.abc import Container, Mapping

from bot.engine.context import Context
from bot.engine.records import AnySeat
from rules import Line
from rules.core.model import Counter
from rules.core.steps import about


def _refilled(counters: Mapping[str, Counter], events: Container[str | None]) -> dict[str, Counter]:
    found = dict(counters)
    for name, counter in counters.items():
        if counter.most and counter.refills in events:
            found[name] = counter.but(value=counter.most)
    return found


def _changes(was: Mapping[str, Counter], now: Mapping[str, Counter]) -> str:
    changed = [name for name in now if name in was and was[name] != now[name]]
    return " · ".join(f"{name} {was[name]} → {now[name]}" for name in changed)


def of_character(context: Context, who: int, events: Container[str | None]) -> list[Line]:
    """Refill a character's counters, and tell of those that are known here."""
    table = context.table
    seat: AnySeat = table.everyone[who]
    counters = _refilled(seat.character.sheet.counters, events)
    if seat.character.state.dead or counters == seat.character.sheet.counters:
        return []
    # A secret counter that fills by itself hasn't been gained in the open.
    table.restore(seat.but(character=seat.character.with_sheet(counters=counters)))
    text = _changes(table.known(seat).sheet.counters, table.known(table.everyone[who]).sheet.counters)
    return [about(seat.character, seat.character.name, text)] if text else []


def of_table(context: Context, events: Container[str | None]) -> list[Line]:
    """Refill the table's counters that are known here, and tell of it. A new day comes to every scene."""
    table = context.table
    was = table.props
    table.props = was.but(counters=_refilled(was.counters, events))
    if "day" in events:
        for scene, own in table.props_by_scene.items():
            table.put_props_of(scene, own.but(counters=_refilled(own.counters, {"day"})))
    text = _changes(was.counters, table.props.counters)
    return [Line("The table's", text)] if text else []
