"""Telling someone who sets a prefix why it wouldn't work."""

from bot.engine.context import Context
from bot.engine.records import AnySeat
from bot.features.common import groups, telling
from rules import Line
from rules.core.steps import Mark


def if_typing_is_off(context: Context) -> list[Line]:
    """Give a warning, unless the host has switched typed posts on."""
    if context.caller.bot_reads_messages:
        return []
    text = "A prefix does nothing until this bot's host lets it read messages. Post with /say meanwhile."
    return [Line("", text, mark=Mark.WARNING)]


def about(context: Context, seats: list[AnySeat]) -> list[Line]:
    """Give any warnings about these characters' new prefixes."""
    marks = {(seat.owner, seat.character.prefix.casefold()) for seat in seats if seat.character.prefix}
    lines = if_typing_is_off(context) if marks else []
    for owner, prefix in marks:
        known = context.table.seats.values()
        alike = [seat for seat in known if (seat.owner, seat.character.prefix.casefold()) == (owner, prefix)]
        if len(alike) > 1:
            text = f"{groups.listing(alike)} have the same prefix, so it posts for none until only one has it."
            lines.append(Line("", text, about=telling.names_of(alike), mark=Mark.WARNING))
    if any(owner is None for owner, _ in marks):
        lines += if_an_npc_has_the_narrators(context)
    return lines


def if_an_npc_has_the_narrators(context: Context) -> list[Line]:
    """Give a warning if a GM's message with the narrator's prefix could mean an NPC as well."""
    prefix = context.table.narrators_prefix.casefold()
    npcs = [seat for seat in context.table.seats.values() if seat.owner is None]
    alike = [seat for seat in npcs if prefix and seat.character.prefix.casefold() == prefix]
    if not alike:
        return []
    text = f"The narrator has the same prefix as {groups.listing(alike)}, so it posts for neither."
    return [Line("", text, about=telling.names_of(alike), mark=Mark.WARNING)]
