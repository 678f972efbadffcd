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
    """Take the words of each deleted message's post out of the record, and finish the errand."""
    for message, table, number in await queries.entries_posted_as(runner.database, removal.messages):
        await take_words_out(runner, removal.channel, table, number, now)
        await runner.database.write([(Write.DROP_POSTED, (message,))])
    await runner.database.write([errands.finishing(stored)])


async def take_words_out(runner: Runner, channel: int, table: int, number: int, now: int) -> None:
    """Take a post's words out of the record, and have any other messages of it follow. Its rolls stand."""
    async with runner.hold(Caller.nobody(table, now)) as context:
        journal = Journal(context.database, table, last=number)
        entry = await journal.numbered(number)
        if entry:
            story = STORY.read(entry.story).with_words("")
            context.writes.append((Write.RETELL_ENTRY, (STORY.dump(story), table, number)))
            context.writes.append(errands.owing(Mending(channel, number), table, interaction=0))
