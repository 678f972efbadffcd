"""Sharing one table between channels."""

from collections.abc import Awaitable

from bot.engine import permissions
from bot.engine.caller import Caller
from bot.engine.changes import Undo
from bot.engine.context import Context
from bot.engine.reply import Reply
from bot.engine.runner import Runner
from bot.engine.story import Pointer, Story
from bot.features.scenes import placing
from bot.storage import queries
from bot.storage.queries import Place
from bot.storage.writes import Write
from rules import Refusal


async def link(runner: Runner, caller: Caller, place: Place | None) -> list[Reply]:
    """Share the table of another place with this channel, or with no place stop sharing."""
    if place is None:
        return await perhaps_leaving(runner, caller, runner.play(caller, _unlink))

    def require_free(context: Context) -> None:
        if context.table.stored.exists and caller.channel in {context.table.id, context.table.home}:
            raise Refusal("This channel has a table of its own. Its GM has to /table delete that first.")
        if context.table.stored.exists and context.table.gms:
            permissions.require_gm(context, "take this channel away from the table that it uses now")

    await runner.read(caller, require_free)
    return await perhaps_leaving(runner, caller, runner.play(caller, _join, at=place))


async def perhaps_leaving(runner: Runner, caller: Caller, command: Awaitable[list[Reply]]) -> list[Reply]:
    """Run a command that may take this place from its table. Its scenes then wait there for another place."""
    before = await runner.load(caller)
    replies = await command
    after = await runner.load(caller)
    if not before.table.stored.exists or after.table.id == before.table.id:
        return replies
    async with runner.hold(caller.at(before.table.id)) as context:
        is_busy = bool(placing.what_goes_on(context, caller.channel))
        placing.note_left(context, caller.channel)
        name = context.table.scenes.unplaced_names(caller.user).get(caller.channel)
    if not (is_busy and name):
        return replies
    lines = [Pointer("To give it a thread there, go to one and use", command=f"/table link scene:{name}")]
    if not caller.in_private_thread:
        lines.insert(0, Pointer("", label="It goes on in", channels=(before.table.home,)))
    story = Story("What was going on here stays with the old table", tuple(lines))
    return [*replies, Reply(story, private=caller.in_private_thread)]


def _join(context: Context) -> Reply:
    table, here = context.table, context.caller.channel
    if not context.is_gm:
        raise Refusal("Only a GM of that channel's table can link to it, and it needs to have one.")
    context.writes.append((Write.LINK, (here, table.id)))
    if table.scenes.is_gone(table.home):
        line = Pointer(
            "Its threads were deleted too. To give one a new thread, go there and use",
            command="/table link scene:…",
        )
        story = Story(f"A table of {context.game.title} moves here", (line,))
        return placing.move_here(context, table.home, story)
    line = Pointer("", channels=(table.home, here))
    return Reply(Story("Two channels now share a table", (line,)))


async def _unlink(context: Context) -> Reply:
    table, here = context.table, context.caller.channel
    channels = await queries.channels_of(context.database, table.id)
    if here not in channels or here in {table.id, table.home}:
        raise Refusal("This channel isn't linked. To link it, give the channel whose table it should share.")
    if len(channels) == 1:
        raise Refusal("This is the table's only channel now. Link another to it first.")
    permissions.require_gm(context, "unlink a channel")
    context.writes.append((Write.UNLINK, (context.caller.channel,)))
    context.undo = Undo.NEVER
    return Reply(Story("This channel no longer shares a table"))
