"""Sharing one table between channels."""

from collections.abc import Awaitable

from bot.engine import permissions
from bot.engine.caller import Caller
from bot.engine.changes import Undo
from bot.engine.context import Context
from bot.engine.reply import Reply
from bot.engine.runner import Runner
from bot.engine.story import Pointer, Story
from bot.engine.table import Table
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
    async with runner.hold(Caller.nobody(before.table.id, caller.now)) as context:
        _bring_home(context.table, caller.channel)
        placing.note_deleted(context.table, caller.channel)
        waiting = placing.what_goes_on(context, caller.channel)
        name = context.table.scenes.unplaced_names(caller.user).get(caller.channel)
    if not (waiting and name):
        return replies
    advice = Pointer(
        "To go on, go to a private thread of that table's and use", command=f"/table link scene:{name}"
    )
    return [*replies, Reply(Story("What was going on here stays with the old table", (advice,)), private=True)]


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
    _bring_home(table, here)
    context.undo = Undo.NEVER
    return Reply(Story("This channel no longer shares a table"))


def _bring_home(table: Table, here: int) -> None:
    """Let what was played here or in its threads go on in the table's own channel, unless it is a secret."""
    for fight in table.fights:
        if here in {fight.channel, fight.parent} and not table.scenes.is_private(fight.channel):
            table.put_fight(fight.but(channel=table.home, parent=None))
    for call in table.calls.values():
        if here in {call.channel, call.parent} and not table.scenes.is_private(call.channel):
            table.put_call(call.but(channel=table.home, parent=None))
