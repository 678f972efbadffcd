"""The /help command, and its menu."""

from dataclasses import dataclass

from bot.engine import jobs
from bot.engine.components import ComponentAction, Menu, Options, entered
from bot.engine.context import Context
from bot.engine.handlers import handles
from bot.engine.reply import Reply
from bot.engine.story import Story
from bot.features.help import next_steps
from bot.features.help.topics import TOPICS
from rules.basics.choices import Choice

_NEXT_STEPS = "What to do next"


@dataclass(frozen=True)
class ShowHelp(ComponentAction):
    name = "help"
    chosen: tuple[str, ...] = entered(())


def help(context: Context, topic: str = "") -> Reply:
    """Show a topic's commands, or for any other text what the caller might do next, with a menu of topics."""
    if topic in TOPICS:
        story = Story(topic, TOPICS[topic])
    else:
        story = next_steps.story(context)
    choices = tuple(Choice(name, name) for name in (_NEXT_STEPS, *TOPICS))
    menu = Menu(Options("Everything else", choices), ShowHelp())
    return Reply(story, private=True, menus=(menu,), in_place=True)


@handles(ShowHelp, jobs.look)
def _show_help(context: Context, press: ShowHelp) -> Reply:
    topic = press.chosen[0] if press.chosen else ""
    return help(context, topic)
