"""The /privacy delete command."""

from dataclasses import dataclass

from bot.engine.caller import Caller
from bot.engine.components import Button, ComponentAction
from bot.engine.context import Context
from bot.engine.handlers import runs
from bot.engine.reply import Amendment, Reply
from bot.engine.runner import Runner
from bot.engine.story import Part, Row, Story
from bot.features import staff
from bot.features.fights import prompts
from bot.features.privacy import erasing
from bot.storage import queries
from bot.storage.writes import Write
from rules import Line, Refusal
from rules.core import names
from rules.core.results import Tone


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
    for done, table in enumerate(held):
        try:
            async with runner.hold(caller.at(table)) as context:
                posted = await queries.posted_by(runner.database, table, caller.user)
                await erasing.erase(context, caller.user)
        except Refusal as refusal:
            raise Refusal(
                f"{names.counted(done, 'table')} of {len(held)} done. At the next: {refusal}"
            ) from None
        posts += [Amendment(message.entry, None, (message,)) for message in posted]
        notices += [(fight.channel, prompts.prompt(context.table, fight)) for fight in prompts.untold(context)]
    await caller.waiting.keep_open()
    await runner.database.write(
        [(write, (caller.user,)) for write in (Write.FORGET_ROLLS, Write.FORGET_BESTIARY)]
    )
    await runner.database.scrub()
    lines = (Line("", f"It is gone from {names.counted(len(held), 'table')}."),)
    if posts:
        lines += (
            Line("", f"The bot is deleting {names.counted(len(posts), 'message')} that you posted by it."),
        )
    lines += (Line("", "Other messages in Discord stay until they are deleted there."), *warnings)
    story = Story("Your data is deleted", lines)
    return Reply(story, private=True, saved=True, elsewhere=tuple(notices), amended=tuple(posts))


@runs(ForgetMe)
async def _confirm_delete(runner: Runner, caller: Caller, press: ForgetMe) -> Reply:
    return await delete(runner, caller, True)


async def _warn_only_gm(context: Context) -> list[Row]:
    if context.table.gms != (context.caller.user,):
        return []
    what_follows = await staff.what_follows_with_no_gm(context)
    return [Row(f"Without you, this table has no GM. {what_follows}", "⚠️", channels=(context.table.id,))]
