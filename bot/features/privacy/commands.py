"""The /privacy delete command."""

from dataclasses import dataclass

from bot.engine.caller import Caller
from bot.engine.components import Button, ComponentAction
from bot.engine.context import Context
from bot.engine.handlers import runs
from bot.engine.reply import Amendment, Reply
from bot.engine.runner import Runner
from bot.engine.story import Part, Row, Story
from bot.features import absence, calls, staff
from bot.features.fights import prompts
from bot.features.privacy import erasing
from bot.storage import queries
from bot.storage.writer import NotSaved
from bot.storage.writes import Write
from rules import Line
from rules.core import names
from rules.core.results import Tone

_UNFINISHED = Story(
    "Your data isn't all deleted yet",
    (
        Line("", "The bot couldn't save its work, so only some of it may have gone."),
        Line("", "Run /privacy delete again shortly, and tell the bot's host if it goes on."),
    ),
    Tone.GRAVE,
)


@dataclass(frozen=True)
class ForgetMe(ComponentAction):
    name = "forgetme"


async def delete(runner: Runner, caller: Caller, confirm: bool | None) -> Reply:
    held = await queries.mentioning(runner.database, caller.user)
    warnings: list[Row] = []
    for table in held:
        warnings += await runner.read(caller.at(table), _warn_only_gm)
    if not confirm:
        lines: tuple[Part, ...] = (
            Line(
                "",
                "Your characters, saved rolls, bestiary, GM roles, posts and words go, in every server.",
            ),
            *warnings,
            Row("It can't be undone. To keep a copy, first use", command="/privacy export"),
        )
        button = Button("Delete my data", ForgetMe(), danger=True)
        return Reply(Story("Delete your data?", lines, Tone.GRAVE), private=True, buttons=(button,))

    notices: list[tuple[int, Reply]] = []
    posts: list[Amendment] = []
    try:
        for table in held:
            async with runner.hold(caller.at(table)) as context:
                if not context.table.stored.exists:  # It has been deleted since.
                    continue
                posted = await queries.posted_by(runner.database, table, caller.user)
                await erasing.erase(context, caller.user, {message.entry for message in posted})
                calls.stop_waiting_for_the_absent(context.table)
            posts += [Amendment(message.entry, None, (message,)) for message in posted]
            notices += absence.stranded(context) + calls.just_answered(context)
            untold = prompts.untold(context)
            notices += [(fight.channel, prompts.prompt(context.table, fight)) for fight in untold]
        await caller.waiting.keep_open()
        await runner.database.write(
            [(write, (caller.user,)) for write in (Write.FORGET_ROLLS, Write.FORGET_BESTIARY)]
        )
    except NotSaved:
        story = _UNFINISHED
    else:
        story = _finished(len(held), len(posts), warnings)
    await runner.database.scrub()
    return Reply(story, private=True, saved=True, elsewhere=tuple(notices), amended=tuple(posts))


def _finished(tables: int, posts: int, warnings: list[Row]) -> Story:
    lines: list[Part] = [Line("", f"It is gone from {names.counted(tables, 'table')}.")]
    if posts:
        lines.append(Line("", f"The bot is deleting {names.counted(posts, 'message')} that you posted by it."))
    lines.append(Line("", "Other messages in Discord stay until they are deleted there."))
    return Story("Your data is deleted", (*lines, *warnings))


@runs(ForgetMe)
async def _confirm_delete(runner: Runner, caller: Caller, press: ForgetMe) -> Reply:
    return await delete(runner, caller, True)


async def _warn_only_gm(context: Context) -> list[Row]:
    if context.table.gms != (context.caller.user,):
        return []
    what_follows = await staff.what_follows_with_no_gm(context)
    return [Row(f"Without you, this table has no GM. {what_follows}", "⚠️", channels=(context.table.id,))]
