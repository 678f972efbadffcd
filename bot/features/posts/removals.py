"""What follows when a post's message is deleted in Discord, as a moderator may do."""

from bot.engine import errands
from bot.engine.caller import Caller
from bot.engine.errands import Mending, Removal
from bot.engine.runner import Runner
from bot.engine.story import STORY
from bot.storage import queries
from bot.storage.errands import StoredErrand
from bot.storage.journal import Journal
from bot.storage.writes import Write


async def carry_out(runner: Runner, stored: StoredErrand, removal: Removal, now: int) -> None:
    """Its words leave the record, and any other messages of the post follow. Its rolls stand."""
    for message, table, number in await queries.entries_posted_as(runner.database, removal.messages):
        async with runner.hold(Caller.nobody(table, now)) as context:
            entry = await Journal(context.database, table, number).numbered(number)
            if entry:
                story = STORY.read(entry.story).with_words("")
                context.writes.append((Write.RETELL_ENTRY, (STORY.dump(story), table, number)))
                context.writes.append((Write.DROP_POSTED, (message,)))
                context.writes.append(errands.owing(Mending(removal.channel, number), table, 0))
    await runner.database.write([errands.finishing(stored)])
