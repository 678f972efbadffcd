"""The /privacy delete command."""

import logging
from dataclasses import dataclass

from bot.engine import errands
from bot.engine.caller import Caller
from bot.engine.components import Button, ComponentAction
from bot.engine.context import Context
from bot.engine.errands import Erasure
from bot.engine.handlers import handles_on_runner
from bot.engine.reply import Reply
from bot.engine.runner import Runner
from bot.engine.story import Passage, Pointer, Story
from bot.features.privacy import erasing
from bot.features.tables import staff
from bot.storage import errands as owed
from bot.storage import queries
from bot.storage.writes import Write
from rules import Line, Refusal
from rules.basics import names
from rules.core.steps import Tone

_UNFINISHED = Story(
    "Your data isn't all deleted yet",
    (Line("", "The bot couldn't finish just now. It goes on trying by itself, so you needn't ask again."),),
    Tone.GRAVE,
)

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class ForgetMe(ComponentAction):
    name = "forgetme"


async def delete(runner: Runner, caller: Caller, confirm: bool | None) -> Reply:
    held = await queries.mentioning(runner.database, caller.user)
    warnings: list[Pointer] = []
    for table in held:
        warnings += await runner.read(caller.at(table), _warn_only_gm)
    if not confirm:
        lines: tuple[Passage, ...] = (
            Line(
                "",
                "Your characters, saved rolls, bestiary, GM roles, posts and words go, in every server.",
            ),
            *warnings,
            Pointer("It can't be undone. To keep a copy, first use", command="/privacy export"),
        )
        button = Button("Delete my data", ForgetMe(), danger=True)
        return Reply(Story("Delete your data?", lines, Tone.GRAVE), private=True, buttons=(button,))

    await runner.gate.admit(caller)
    await caller.waiting.keep_open()
    # Once this is on disk, the rest is done whatever happens.
    writes = [errands.owing(Erasure(table, caller.user), table, caller.interaction) for table in held]
    writes += [(Write.FORGET_ROLLS, (caller.user,)), (Write.FORGET_BESTIARY, (caller.user,))]
    writes += [(Write.RELEASE_BESTIARYS_PICTURES, (caller.user, None)), (Write.DROP_UNHELD_PICTURES, ())]
    await runner.database.write(writes)
    caller.waiting.has_errands = True
    messages = 0
    for errand in await owed.asked_for_by(runner.database, caller.interaction, Erasure.kind):
        try:
            messages += await erasing.carry_out(runner, caller, errand)
        except Refusal:  # The disk is full, or the command has run out of time.
            break
        except Exception:
            log.exception("An erasure failed at table %s", errand.table)
    unfinished = await owed.asked_for_by(runner.database, caller.interaction, Erasure.kind)
    story = _UNFINISHED if unfinished else _finished(len(held), messages, warnings)
    await runner.database.scrub()
    return Reply(story, private=True, saved=True)


def _finished(tables: int, posts: int, warnings: list[Pointer]) -> Story:
    lines: list[Passage] = [Line("", f"It is gone from {names.counted(tables, 'table')}.")]
    if posts:
        lines.append(Line("", f"The bot is deleting {names.counted(posts, 'message')} that you posted by it."))
    lines.append(Line("", "Other messages in Discord stay until they are deleted there."))
    return Story("Your data is deleted", (*lines, *warnings))


@handles_on_runner(ForgetMe)
async def _confirm_delete(runner: Runner, caller: Caller, press: ForgetMe) -> Reply:
    return await delete(runner, caller, True)


async def _warn_only_gm(context: Context) -> list[Pointer]:
    if context.table.gms != (context.caller.user,):
        return []
    what_follows = await staff.what_follows_with_no_gm(context)
    return [Pointer(f"Without you, this table has no GM. {what_follows}", "⚠️", channels=(context.table.id,))]
