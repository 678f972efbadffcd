"""What the bot says when it joins a server, and the button under that."""

from dataclasses import dataclass

from bot.engine import questions
from bot.engine.caller import Caller
from bot.engine.components import Button, ComponentAction
from bot.engine.handlers import handles_on_runner
from bot.engine.reply import Reply
from bot.engine.runner import Runner
from bot.engine.story import Pointer, Story
from bot.features.tables import setting_up
from rules import Refusal
from rules.basics.choices import Choice
from rules.files import ready


@dataclass(frozen=True)
class SetUpTable(ComponentAction):
    """This asks which game to play, and sets a table up where it is pressed."""

    name = "setup"


def greeting() -> Reply:
    """Give the message for a server that has just added the bot."""
    lines = (
        Pointer("I referee tabletop games in which wounds matter. Whoever sets up a table becomes its GM."),
        Pointer("To play in another channel, go there and use", command="/table setup"),
        Pointer("To see that Discord lets me do all that I need, use", command="/table check"),
    )
    button = Button("Set up a table here", SetUpTable(), primary=True)
    return Reply(Story("Thank you for adding Woundkeeper", lines), buttons=(button,))


@handles_on_runner(SetUpTable)
async def _set_up(runner: Runner, caller: Caller, press: SetUpTable) -> list[Reply]:
    if await runner.read(caller, lambda context: bool(context.table.gms)):
        raise Refusal("This channel has a table already. /help gives your next step.")
    games = [Choice(key, title) for key, title in ready.titles().items()]
    (system,) = questions.ask(caller, "Which game will this table play?", games)
    return await setting_up.set_up(runner, caller, system, shared=None)
