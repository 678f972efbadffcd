"""Saying what a change of rules does: first to the GM in private, and then to the whole table."""

from bot.engine import knowledge
from bot.engine.context import Context
from bot.engine.records import AnySeat
from bot.features.common import taken_names
from bot.features.games import open_calls
from bot.features.games.changing import Plan
from rules import Line
from rules.basics import names
from rules.core.steps import Mark
from rules.files import differences, rolls
from rules.play import recasting
from rules.sheets.renaming import Renames

_MOST_CHARACTERS_TOLD = 8
_LONGEST_LINE = 300


def to_all(context: Context, change: Plan) -> list[Line]:
    """Say how the rules differ, with nothing that is for the GMs alone."""
    lines = differences.in_rules(change.old, change.new, change.renames, change.new_names, for_players=True)
    lines += _house_and_gear(change) + _money(change)
    table = context.table
    if 0 in table.shops and table.shops[0].is_open:
        lines += change.shops[0].lines("The shop")
    return lines + open_calls.to_all(table, open_calls.that_end(table, change.calls), change.why_calls_end)


def put_down_or_up(context: Context, change: Plan) -> list[AnySeat]:
    """List the players' characters who can't act under the new rules and could before, or the reverse."""
    found = []
    for seat in change.seats:
        before = context.table.everyone[seat.id].character
        if seat.owner and change.new.down(seat.character) != change.old.down(before):
            found.append(seat)
    return found


def to_the_gm(context: Context, change: Plan) -> list[Line]:
    """Say how the rules would differ, and what that would do to the characters whom the caller knows."""
    lines = differences.in_rules(change.old, change.new, change.renames, change.new_names)
    lines += _house_and_gear(change) + _money(change) + _shops(context, change)
    lines += open_calls.to_the_gm(
        context, open_calls.that_end(context.table, change.calls), change.why_calls_end
    )
    lines += open_calls.losing_a_skill(context, change.old, change.new, change.calls)
    if impossible := rolls.impossible_outcomes(change.new):
        lines.append(Line("Can never happen", names.listing(impossible), mark=Mark.WARNING))
    if change.dropped_in_secret:
        why = f"{names.listing(change.dropped_in_secret, most=10)}, which these rules can't play"
        lines.append(Line("Off a private thread's list", why, mark=Mark.WARNING))
    table = context.table
    affected: list[Line] = []
    for seat in table.everyone.values():
        if taken_names.is_known(context, seat) and len(affected) <= _MOST_CHARACTERS_TOLD:
            affected += _what_it_does_to(context, change, seat)
    lines += affected[:_MOST_CHARACTERS_TOLD]
    if len(affected) > _MOST_CHARACTERS_TOLD:
        lines.append(Line("", "Others change in the same ways."))
    if not affected and table.seats:
        has_new_names = change.renames or change.new_names.by_kind or change.new_names.money
        how = "change in nothing but those names" if has_new_names else "stay as they are"
        lines.append(Line("Characters", how))
    return lines


def _what_it_does_to(context: Context, change: Plan, seat: AnySeat) -> list[Line]:
    was = knowledge.known(context, seat, in_private=True)
    recast = recasting.recast(change.old, change.new, was, change.new_names)
    told = differences.in_character(change.old, was, change.new, recast.character, change.renames)
    text = " · ".join(told + recast.losses)
    if not text:
        return []
    if len(text) > _LONGEST_LINE:
        text = text[: _LONGEST_LINE - 1] + "…"
    is_grave = recast.losses or change.new.down(recast.character) != change.old.down(was)
    return [Line(was.name, text, about=(was.name,), mark=Mark.WARNING if is_grave else Mark.NONE)]


def _house_and_gear(change: Plan) -> list[Line]:
    lines = differences.in_house_rules(change.old, change.new)
    renames = Renames(change.renames)
    earlier = {change.new_names.in_gear(renames.in_gear(gear)) for gear in change.old.rules.gear}
    if brought := [gear.name for gear in change.new.rules.gear if gear not in earlier]:
        lines.append(Line("Gear", names.listing(brought, most=10)))
    if change.dropped:
        why = f"{names.listing(change.dropped, most=10)}, which these rules can't play"
        lines.append(Line("Off the table's list", why, mark=Mark.WARNING))
    return lines


def _money(change: Plan) -> list[Line]:
    return [
        Line("Money", f"All {was} become {now}, one for one", mark=Mark.FOR_ALL)
        for was, now in change.new_names.money.items()
    ]


def _shops(context: Context, change: Plan) -> list[Line]:
    """Say what each shop would lose, as far as the caller may know of it."""
    lines = []
    for scene, restock in change.shops.items():
        if not scene:
            lines += restock.lines("The shop")
        elif knowledge.has_been_in(context, scene):
            lines += restock.lines("A private thread's shop")
        elif restock.gone or restock.without_stats:
            lines.append(Line("Another GM's shop", "loses some of its stock", mark=Mark.WARNING))
    return lines
