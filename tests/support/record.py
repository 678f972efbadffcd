"""A table's record: making entries, reading them, and moving them between tables."""

import json
from contextlib import asynccontextmanager
from dataclasses import replace

from bot.engine.caller import Caller
from bot.engine.concerns import CONCERNS, Concerns
from bot.engine.story import STORY
from bot.interactions.callers import caller_of
from bot.storage.journal import Entry
from tests.support.session import CHANNEL, GM

# All that an exported entry has besides its story.
ENVELOPE = {
    "actor": 1,
    "actor_name": "gm",
    "at": 0,
    "channel": 10,
    "private": False,
    "undone": False,
    "thrown": [],
}


def entry_of(story, *characters, **fields):
    """A stored entry, which is the GM's and public unless the fields say otherwise."""
    usual = Entry(
        table=CHANNEL,
        number=1,
        interaction=1,
        actor=GM,
        actor_name="gm",
        at=0,
        channel=CHANNEL,
        private=False,
        message=None,
        undone=False,
        story=STORY.dump(story),
        thrown="[]",
        before=None,
        backstage=False,
        concerns=CONCERNS.dump(Concerns(characters)),
        secret=False,
    )
    return usual._replace(**fields)


def change_callers(monkeypatch, **changes):
    """Have Discord say this of whoever gives a command from now on."""
    monkeypatch.setattr(
        "bot.interactions.dispatcher.caller_of", lambda *given: replace(caller_of(*given), **changes)
    )


def as_caller(game, who, at=None, **changes):
    """Someone in the table's channel or a thread of it, for calling a feature with no command."""
    now = int(game.env.now().timestamp())
    caller = Caller(who.id, "someone", 1, now, game.channel.id, game.guild.id)
    if at:
        caller = replace(caller, channel=at.id, parent=game.channel.id)
    return replace(caller, **changes)


async def context_of(game, who, at=None, **changes):
    return await game.bot.dispatcher.runner.load(as_caller(game, who, at, **changes))


async def table_of(game):
    return (await context_of(game, game.gm)).table


@asynccontextmanager
async def busy(game, who):
    """They have a long command running meanwhile."""
    caller = as_caller(game, who)
    with caller.waiting.afterwards:
        await game.bot.dispatcher.runner.gate.admit(caller)
        yield


async def log_of(game, who, **options):
    log = await game.file(await game.do(who, "table log", **options))
    return log.decode().replace("*", "").replace("\\", "")


async def exported(game, who=None, **options):
    return json.loads(await game.file(await game.do(who or game.gm, "table export", **options)))


def as_file(data):
    return "a.json", json.dumps(data).encode()


def compact(data):
    return json.dumps(data, separators=(",", ":"), ensure_ascii=False).encode()


def as_written(data):
    """An export laid out as the bot does it, with a line for each entry."""
    heading = {name: value for name, value in data.items() if name != "journal"}
    entries = b",\n".join(compact(entry) for entry in data["journal"])
    return compact(heading).removesuffix(b"}") + b',"journal":[\n' + entries + b"\n]}"


def move_on(game):
    game.channel = game.guild.create_text_channel("new")


async def move_in(game, campaign):
    """Import it in a new channel, where the game goes on."""
    move_on(game)
    return await game.do(game.gm, "table import", file=as_file(campaign))
