"""The table that the sandbox opens on, and its welcome."""

import random
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from bot.app import create_bot
from bot.features.uploads import uploads
from bot.sandbox.server import Server, simulate
from bot.settings import Settings
from rules import Refusal, load_game
from rules.basics import names
from rules.files import ready
from rules.game.game import Game

# Who plays each starting character.
PLAYERS = {"Erian": "Player-1", "Lys": "Player-2"}


@dataclass(frozen=True)
class Suggestion:
    """This is a command worth trying first."""

    says: str
    person: str
    line: str


@dataclass(frozen=True)
class Welcome:
    """This is what a newcomer reads before their first command."""

    title: str
    text: str
    steps: tuple[Suggestion, ...]


def game_of(system: str) -> Game:
    """Give the game that has this key, or else the one in the file at this path, or refuse it."""
    if system in ready.titles():
        return ready.game_file(system).game()
    try:
        data = Path(system).read_bytes()
    except OSError:
        games = names.listing(ready.titles(), "or")
        raise Refusal(
            f"“{system}” is no file that can be read. Give a game's file, or one of {games}."
        ) from None
    return load_game(uploads.decoded(data))


def welcome(system: str) -> Welcome:
    """Give the welcome to a table of this game, with the commands to try first."""
    return Welcome(
        f"A table of {game_of(system).title}",
        "Player-1 plays Erian, Player-2 plays Lys, and the GM has a Guard. Nothing is kept when you stop.",
        (
            Suggestion("See your chances", "Player-1", "/odds target:Guard"),
            Suggestion("Attack", "Player-1", "/attack target:Guard"),
            Suggestion("As the GM, add a foe", "GM", "/npc add name:Sentry like:Guard"),
            Suggestion("As the GM, start a fight", "GM", "/fight start"),
            Suggestion("Get the next step", "Player-1", "/help"),
        ),
    )


@asynccontextmanager
async def open_table(system: str, seed: int | None = None) -> AsyncIterator[Server]:
    """Run the bot on a throwaway database, with two players' characters and a Guard at its table.

    A seed makes the dice fall the same each time.
    """
    die = None
    if seed is not None:
        die = partial(random.Random(seed).randint, 1)  # noqa: S311
    with tempfile.TemporaryDirectory(prefix="woundkeeper-") as folder:
        # Constructed rather than loaded, so that nothing in the environment or .env can reach it.
        settings = Settings.model_construct(
            message_content=True, database=Path(folder) / "sandbox.db", backups_kept=0, commands_per_minute=0
        )
        async with simulate(create_bot(settings, die, edit_pause=0)) as server:
            await _seat_everyone(server, system)
            yield server


async def _seat_everyone(server: Server, system: str) -> None:
    game = game_of(system)
    gm, channel = server.people["GM"], server.channel
    if system in ready.titles():
        await server.command(gm, channel, f"/table setup system:{system}")
    else:
        await server.command(gm, channel, "/table setup")
        file = ("game.toml", Path(system).read_bytes())  # noqa: ASYNC240 (nothing else is running yet)
        await server.command(gm, channel, "/game import file:game.toml", lambda name: file)

    # Whatever a file calls its own characters, they go by the names that the welcome uses.
    starters = [*game.rules.starters.values(), game.rules.example, game.rules.example]
    for (name, player), sheet in zip(PLAYERS.items(), starters, strict=False):
        await server.command(server.people[player], channel, f"/character create name:{name} sheet:{sheet}")
    foes = game.rules.templates
    sheet = foes.get("Guard") or next(iter(foes.values()), game.rules.example)
    await server.command(gm, channel, f"/npc add name:Guard sheet:{sheet}")
    await server.clear_channel()
