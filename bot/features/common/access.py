"""Warning a GM when the bot can't keep a promise to post."""

from bot.engine.context import Context
from rules import Line
from rules.basics import names
from rules.core.steps import Mark


def warning(context: Context, consequence: str) -> tuple[Line, ...]:
    """Give a line that warns of the consequence if the bot can't post here, and otherwise no line.

    Replies need no permission. Messages that the bot sends or edits by itself do.
    """
    if not context.caller.bot_is_member:
        cause = "The bot isn't a member of this server. Invite it with its host's link"
    elif context.caller.bot_lacks:
        cause = f"Give the bot {names.listing(context.caller.bot_lacks)} here"
    elif context.caller.bot_is_uninvited:
        cause = "The bot hasn't been invited to this private thread. @mention it here"
    else:
        return ()
    return (Line("No access", f"{cause}, or {consequence}.", mark=Mark.WARNING),)
