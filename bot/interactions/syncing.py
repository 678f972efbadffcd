"""Telling Discord what the bot's commands are, unless it knows already."""

import asyncio
import json
import logging
from collections.abc import Mapping, Sequence
from contextlib import suppress
from hashlib import sha256
from typing import Any

import discord
from discord import app_commands

from bot.replies.delivery import UNDELIVERED
from bot.replies.mentions import Mentions
from bot.storage import queries
from bot.storage.database import Database
from bot.storage.files import HostError
from bot.storage.writer import NotSaved
from bot.storage.writes import Write

_OWN_ACCOUNTS, _OTHERS_DMS = 1, 2  # As Discord numbers a kind of install, and a kind of place.
_TOO_MANY_TODAY = 30034
_USUAL_WAIT_SECONDS = 3600

log = logging.getLogger(__name__)


def described(tree: app_commands.CommandTree[Any], *, on_own_accounts: bool = True) -> list[dict[str, Any]]:
    """Give the commands as they are sent. Some are for people's own accounts, if the application allows."""
    commands = [command.to_dict(tree) for command in tree.get_commands()]
    for command in commands:
        del command["dm_permission"]  # It is deprecated, and `contexts` says the same.
        if not on_own_accounts:
            command["integration_types"] = _without(command["integration_types"], _OWN_ACCOUNTS)
            command["contexts"] = _without(command["contexts"], _OTHERS_DMS)
    return commands


def _without(kinds: list[int], unwanted: int) -> list[int]:
    return [kind for kind in kinds if kind != unwanted]


class CommandSync:
    """This keeps Discord's list of commands the same as the bot's, and learns their ids."""

    def __init__(self, tree: app_commands.CommandTree[Any], database: Database, mentions: Mentions) -> None:
        client = tree.client
        self._http = client.http
        self._application: int = client.application_id
        self._database = database
        self._mentions = mentions
        allows_own_accounts = client.application.user_integration_config is not None
        self._ours = described(tree, on_own_accounts=allows_own_accounts)
        self._later: asyncio.Task[None] | None = None

    async def start(self) -> None:
        """Sync the commands if they have changed. If Discord makes the bot wait, it plays on with the old."""
        theirs = await self._http.get_global_commands(self._application)
        self._mentions.learn(theirs)
        if self._digest(theirs) == await queries.last_sync(self._database, self._application):
            log.info("The commands are as Discord has them")
            return
        wait = await self._sync()
        if wait:
            self._later = asyncio.create_task(self._sync_after(wait))

    def close(self) -> None:
        """Give up any sync that is still waiting."""
        if self._later:
            self._later.cancel()

    def _digest(self, theirs: Sequence[Mapping[str, Any]]) -> str:
        """Hash our commands with the versions of Discord's.

        Discord gives a command a new version at each change, so this shows another program's changes too.
        """
        versions = sorted((command["id"], command.get("version", "")) for command in theirs)
        both = json.dumps([self._ours, versions], sort_keys=True)
        return sha256(both.encode()).hexdigest()

    async def _sync(self) -> float:
        """Send the commands. Give how long Discord wants the bot to wait first, or 0 if it is done."""
        try:
            theirs = await self._http.bulk_upsert_global_commands(self._application, self._ours)
        except discord.RateLimited as limit:
            return _throttled(limit.retry_after)
        except discord.DiscordServerError:
            raise
        except discord.HTTPException as error:
            if error.status == 429 or error.code == _TOO_MANY_TODAY:
                return _throttled(_USUAL_WAIT_SECONDS)
            raise HostError(f"Discord refused the bot's commands: {error}") from None
        self._mentions.learn(theirs)
        with suppress(NotSaved):  # The next start will only sync again.
            await self._database.write([(Write.NOTE_SYNC, (self._application, self._digest(theirs)))])
        log.info("%s commands are synced", len(theirs))
        return 0

    async def _sync_after(self, wait: float) -> None:
        while wait:
            await asyncio.sleep(wait)
            try:
                wait = await self._sync()
            except (HostError, *UNDELIVERED) as error:
                log.warning("The commands still aren't synced: %s", error)
                wait = _USUAL_WAIT_SECONDS


def _throttled(seconds: float) -> float:
    log.warning(
        "Discord is throttling changes to commands. The bot runs, and new ones will show in about %.0f s",
        seconds,
    )
    return seconds
