"""Telling someone who sets a prefix that this bot can't read messages."""

from bot.engine.context import Context
from rules import Line
from rules.core.steps import Mark


def warning(context: Context) -> list[Line]:
    """Give the warning, or nothing if the host has switched typed posts on."""
    if context.caller.bot_reads_messages:
        return []
    text = "A prefix does nothing until this bot's host lets it read messages. Post with /say meanwhile."
    return [Line("", text, mark=Mark.WARNING)]
