"""Sharing one table between channels."""

from bot.engine.caller import Caller
from bot.engine.changes import Undo
from bot.engine.context import Context
from bot.engine.reply import Reply
from bot.engine.runner import Runner
from bot.engine.story import Row, Story
from bot.storage import queries
from bot.storage.writes import Write
from rules import Refusal


async def link(runner: Runner, caller: Caller, channel: int | None, parent: int | None) -> list[Reply]:
    """Share another channel's table with this one, or with no channel stop sharing."""
    if channel is None:
        return await runner.play(caller, _unlink)

    def is_free(context: Context) -> None:
        if context.table.stored.exists and context.table.id == caller.channel:
            raise Refusal("This channel has a table of its own. Its GM has to /table delete that first.")
        if context.table.stored.exists and context.table.gms:
            context.require_gm("take this channel away from the table that it uses now")

    def join(context: Context) -> Reply:
        if not context.is_gm:
            raise Refusal("Only a GM of that channel's table can link to it, and it needs to have one.")
        context.writes.append((Write.LINK, (caller.channel, context.table.id)))
        return Reply(
            Story("Two channels now share a table", (Row("", channels=(context.table.id, caller.channel)),))
        )

    await runner.read(caller, is_free)
    return await runner.play(caller, join, at=(channel, parent))


async def _unlink(context: Context) -> Reply:
    if context.caller.channel not in await queries.linked_channels(context.database, context.table.id):
        raise Refusal("This channel isn't linked. To link it, give the channel whose table it should share.")
    context.require_gm("unlink a channel")
    context.writes.append((Write.UNLINK, (context.caller.channel,)))
    # What was played here or in its threads goes on in the table's own channel.
    table, here = context.table, context.caller.channel
    for fight in table.fights:
        if here in {fight.channel, fight.parent}:
            table.put_fight(fight.but(channel=table.id, parent=None))
    for call in table.calls.values():
        if here in {call.channel, call.parent}:
            table.put_call(
                call.but(channel=table.id, parent=None, closed=call.closed or table.is_private(call.channel))
            )
    context.undo = Undo.NEVER
    return Reply(Story("This channel no longer shares a table"))
