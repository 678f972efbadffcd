"""A table's rules going out to a game file, and coming in from one."""

import asyncio
import re

from bot.engine import knowledge, permissions
from bot.engine.caller import Caller, Upload
from bot.engine.context import Context
from bot.engine.records import RulesDraft
from bot.engine.reply import Answer, Reply
from bot.engine.runner import Runner
from bot.engine.story import Passage, Pointer, Story
from bot.features.games import changing, finishing
from bot.features.uploads import uploads
from rules import Line, Refusal
from rules.core.steps import Mark
from rules.files import reading, writing

MOST_MIB = 1


def export(context: Context) -> Reply:
    """Give a GM the table's rules as a file, in private, since it has the foes' sheets."""
    permissions.require_gm(context, "export the game")
    game = context.table.setup.game()  # Without any gear that is a private scene's secret.
    lines: list[Passage] = [
        Pointer("Change it in any text editor, and load it at any table with", command="/game import")
    ]
    if context.table.rules_draft:
        lines.append(Line("", "Changes that wait in /game edit aren't in it.", mark=Mark.WARNING))
    if any(
        own.gear and knowledge.has_been_in(context, scene)
        for scene, own in context.table.props_by_scene.items()
    ):
        lines.append(Line("", "Gear that was made in a private thread isn't in it.", mark=Mark.WARNING))
    stem = re.sub(r"\W+", "-", game.title).strip("-").lower() or "game"
    file = (f"{stem}.toml", writing.text_of(game).encode())
    return Reply(Story(f"The rules of {game.title}", tuple(lines)), private=True, files=(file,))


def _read(data: bytes) -> RulesDraft:
    text = uploads.decoded(data)
    if text.lstrip().startswith("{"):
        raise Refusal(
            "That isn't a game file, which is TOML. A table goes to /table import, "
            "a character to /character import, and a bestiary to /bestiary import."
        )
    file = reading.read(text)
    return RulesDraft(system=file.system.key, changes=file.changes, house=file.house, gear=file.gear)


async def bring_in(runner: Runner, caller: Caller, upload: Upload) -> Answer:
    """Load a game file. Where there are characters, or a draft, first say what will differ."""
    await runner.read(caller, _require_gm)
    uploads.require_size(upload, MOST_MIB)
    await runner.gate.admit(caller)
    draft = await asyncio.to_thread(_read, await uploads.receive(upload, MOST_MIB))

    async def load(context: Context) -> Reply:
        _require_gm(context)
        if context.table.everyone:
            raise Refusal("A character has just joined. Import it again, to see what will differ for them.")
        return await finishing.use(context, draft)

    async def offer(context: Context) -> Reply:
        _require_gm(context)
        context.table.rules_draft = draft
        return await finishing.review(context, draft)

    await runner.read(caller, lambda context: changing.ask_before_replacing_the_draft(context, "the file"))
    if await runner.read(caller, lambda context: changing.changes_nothing(context, draft)):
        return await runner.keep(caller, _say_that_nothing_differs)
    if await runner.read(caller, lambda context: bool(context.table.everyone)):
        return await runner.keep(caller, offer)
    return await runner.play(caller, load)


def _require_gm(context: Context) -> None:
    permissions.require_gm(context, "import a game")


def _say_that_nothing_differs(context: Context) -> Reply:
    """The file still takes the place of any draft, as another file would."""
    _require_gm(context)
    context.table.rules_draft = None
    return Reply(Story("Nothing differs", (Line("", "This table plays by that file's rules already."),)))
