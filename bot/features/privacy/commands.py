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
    """Erase the caller from every table, with their saved rolls and bestiary. Unless confirmed, only ask."""
    tables = await queries.mentioning(runner.database, caller.user)
    warnings: list[Pointer] = []
    for table in tables:
        warnings += await runner.read(caller.at(table), _warn_only_gm)
    if not confirm:
        return _ask_to_confirm(warnings)

    await runner.gate.admit(caller)
    await caller.waiting.keep_open()
    await _commit_to_erasing(runner, caller, tables)
    messages = await _carry_out_erasures(runner, caller)
    unfinished = await owed.asked_for_by(runner.database, caller.interaction, Erasure.kind)
    story = _UNFINISHED if unfinished else _finished(len(tables), messages, warnings)
    await runner.database.scrub()
    return Reply(story, private=True, saved=True)


def _ask_to_confirm(warnings: list[Pointer]) -> Reply:
    lines: tuple[Passage, ...] = (
        Line("", "Your characters, saved rolls, bestiary, GM roles, posts and words go, in every server."),
        *warnings,
        Pointer("It can't be undone. To keep a copy, first use", command="/privacy export"),
    )
    button = Button("Delete my data", ForgetMe(), danger=True)
    return Reply(Story("Delete your data?", lines, Tone.GRAVE), private=True, buttons=(button,))


async def _commit_to_erasing(runner: Runner, caller: Caller, tables: list[int]) -> None:
    """Owe an erasure at each table, and delete what belongs to no table.

    Once this is on disk, the rest is done whatever happens.
    """
    person = caller.user
    writes = [errands.owing(Erasure(table, person), table, caller.interaction) for table in tables]
    writes += [
        (Write.FORGET_ROLLS, (person,)),
        (Write.FORGET_BESTIARY, (person,)),
        (Write.RELEASE_BESTIARYS_PICTURES, (person, None)),
        (Write.DROP_UNHELD_PICTURES, ()),
    ]
    await runner.database.write(writes)
    caller.waiting.has_errands = True


async def _carry_out_erasures(runner: Runner, caller: Caller) -> int:
    """Do as many of this command's erasures as can be done now, and count the messages left to delete."""
    messages = 0
    for errand in await owed.asked_for_by(runner.database, caller.interaction, Erasure.kind):
        try:
            messages += await erasing.carry_out(runner, caller, errand)
        except Refusal:  # The disk is full, or the command has run out of time.
            break
        except Exception:
            log.exception("An erasure failed at table %s", errand.table)
    return messages


def _finished(tables: int, posts: int, warnings: list[Pointer]) -> Story:
    lines: list[Passage] = [Line("", f"It is gone from {names.counted(tables, 'table')}.")]
    if posts:
        lines.append(Line("", f"The bot is deleting {names.counted(posts, 'message')} that you posted by it."))
    lines.append(Line("", "Other messages in Discord stay until they are deleted there."))
    return Story("Your data is deleted", (*lines, *warnings))


@handles_on_runner(ForgetMe)
async def _confirm_delete(runner: Runner, caller: Caller, press: ForgetMe) -> Reply:
    return await delete(runner, caller, confirm=True)


async def _warn_only_gm(context: Context) -> list[Pointer]:
    if context.table.gms != (context.caller.user,):
        return []
    what_follows = await staff.what_follows_with_no_gm(context)
    warning = f"Without you, this table has no GM. {what_follows}"
    return [Pointer(warning, label="⚠️", channels=(context.table.id,))]
