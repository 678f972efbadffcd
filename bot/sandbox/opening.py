"""The table that the sandbox opens on, and its welcome."""

import random
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from bot.app import create_bot
from bot.sandbox.server import Server, simulate
from bot.settings import Settings
from rules import SYSTEMS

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


def welcome(system: str) -> Welcome:
    """Give the welcome to a table of this system, with the commands to try first."""
    return Welcome(
        f"A table of {SYSTEMS[system].title}",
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
            database=Path(folder) / "sandbox.db", backups_kept=0, commands_per_minute=0
        )
        async with simulate(create_bot(settings, die)) as server:
            await _seat_everyone(server, system)
            yield server


async def _seat_everyone(server: Server, system: str) -> None:
    game = SYSTEMS[system]()
    gm, channel = server.people["GM"], server.channel
    await server.command(gm, channel, f"/table setup system:{system}")
    for name, player in PLAYERS.items():
        sheet = game.rules.starters.get(name, game.rules.example)
        await server.command(server.people[player], channel, f"/character create name:{name} sheet:{sheet}")
    sheet = game.rules.templates.get("Guard", game.rules.example)
    await server.command(gm, channel, f"/npc add name:Guard sheet:{sheet}")
    await server.clear_channel()
