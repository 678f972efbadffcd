"""Putting the bot together."""

import asyncio
import logging
import secrets
from contextlib import AsyncExitStack

import discord
from discord import app_commands
from discord.ext import commands

from bot import invitations
from bot.cogs.actions import Actions
from bot.cogs.characters import Characters
from bot.cogs.fights import Fights
from bot.cogs.games import Games
from bot.cogs.gm import GameMaster
from bot.cogs.info import Info
from bot.cogs.kit import Kit
from bot.cogs.npcs import Npcs
from bot.cogs.posts import Posts
from bot.cogs.privacy import Privacy
from bot.cogs.tables import Tables
from bot.engine.runner import Runner
from bot.interactions.components import Components
from bot.interactions.dispatcher import Dispatcher
from bot.interactions.syncing import CommandSync
from bot.interactions.typed_posts import TypedPosts
from bot.replies.courier import Courier
from bot.replies.mentions import Mentions
from bot.settings import Settings
from bot.storage import files
from bot.storage.database import Database
from bot.tasks.call_messages import CallMessages
from bot.tasks.deleted_channels import DeletedChannels
from bot.tasks.housekeeping import Housekeeping
from bot.tasks.nudging import Nudging
from bot.tasks.trackers import Trackers
from bot.tasks.watching import Watching
from bot.tasks.welcoming import Welcoming
from bot.upgrades.database import prepare
from bot.wiring import create_handlers, create_runner
from rules import Refusal
from rules.dice.evaluate import Die

COMMAND_COGS = (
    Actions,
    Posts,
    Info,
    Characters,
    Kit,
    GameMaster,
    Npcs,
    Fights,
    Tables,
    Games,
    Privacy,
    Components,
)
_FEW_STARTS = 50

log = logging.getLogger(__name__)


class Woundkeeper(commands.AutoShardedBot):
    """This is the bot. It opens its database at login, and lets go of all that it holds when closed."""

    dispatcher: Dispatcher

    def __init__(self, settings: Settings, die: Die, edit_pause: float) -> None:
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            # The second tells of deleted messages. Only the third is privileged, and gives a message's text.
            intents=discord.Intents(guilds=True, guild_messages=True, message_content=settings.message_content),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=False, private_channel=False
            ),
            max_messages=None,
            max_ratelimit_timeout=30,  # A longer wait raises, so that one channel can't hold up other work.
            shard_count=settings.shards or 1,
        )
        self._settings = settings
        self._die = die
        self._edit_pause = edit_pause
        self._held = AsyncExitStack()
        self._shutdown: asyncio.Task[None] | None = None
        self.tree.error(self._on_command_error)

    async def setup_hook(self) -> None:
        """Bring the database up to date and open it, and then add the commands and start the tasks."""
        settings = self._settings
        self._held.enter_context(files.claim(settings.database))
        await asyncio.to_thread(prepare, settings.database, settings.backup_folder, discord.utils.utcnow())
        database = await Database.open(settings.database.resolve(), settings.mib_per_server)
        self._held.push_async_callback(database.close)
        runner = create_runner(database, self._die)
        mentions = Mentions()
        courier = Courier(self, runner, mentions)
        self._held.push_async_callback(courier.close)
        self.dispatcher = Dispatcher(runner, create_handlers(), courier, mentions, settings.commands_per_minute)
        self._held.push_async_callback(self.dispatcher.close)

        await self._add_commands(database, mentions)
        await self._add_tasks(runner, courier, mentions)
        await courier.start()
        log.info("The database is %s", settings.database)
        log.info("Invite the bot: %s", invitations.link(self.application_id or 0, settings))

    async def _add_commands(self, database: Database, mentions: Mentions) -> None:
        for kind in COMMAND_COGS:
            cog = kind(self.dispatcher)
            await self.add_cog(cog)
            for command in cog.message_menu():
                self.tree.add_command(command)
        if self._settings.message_content:
            await self.add_cog(TypedPosts(self.dispatcher))
        sync = CommandSync(self.tree, database, mentions)
        self._held.callback(sync.close)
        await sync.start()

    async def _add_tasks(self, runner: Runner, courier: Courier, mentions: Mentions) -> None:
        tasks = (
            Nudging(self, runner, mentions),
            CallMessages(self, runner, mentions),
            Trackers(self, runner, mentions, self._edit_pause),
            Watching(courier),
            Welcoming(self, mentions),
            DeletedChannels(self, runner),
            Housekeeping(self, runner, self._settings),
        )
        for task in tasks:
            await self.add_cog(task)
            self._held.push_async_callback(self.remove_cog, task.qualified_name)

    async def on_message(self, message: discord.Message) -> None:
        """Do nothing. By default discord.py would look for commands in a message."""

    async def connect(self, *, reconnect: bool = True) -> None:
        # Only Discord can recommend a number, so a bot that never connects, as in the sandbox, keeps one shard.
        self.shard_count = self._settings.shards or None  # type: ignore[assignment]
        await self._spare_logins()
        await super().connect(reconnect=reconnect)

    async def _spare_logins(self) -> None:
        """Discord resets a token that uses up its day's logins, as a bot restarted over and over would."""
        shards, _, limit = await self.http.get_bot_gateway()
        logins_left = limit.get("remaining", _FEW_STARTS * shards)
        logins_a_start = self._settings.shards or shards
        starts_left = logins_left // logins_a_start
        if starts_left < _FEW_STARTS:
            wait = limit["reset_after"] / 1000 / max(1, starts_left)
            log.warning("Only %s logins are left today, so this one waits %.0f s", limit["remaining"], wait)
            await asyncio.sleep(wait)

    async def _on_command_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError
    ) -> None:
        """Answer a command that fails before it reaches the dispatcher."""
        if interaction.type is discord.InteractionType.application_command:
            cause = error.__cause__ if isinstance(error.__cause__, Refusal) else error
            await self.dispatcher.refuse(interaction, cause)

    async def close(self) -> None:
        """Shut down once, however often it is called. Every caller waits for the end."""
        if self._shutdown is None:
            self._shutdown = asyncio.create_task(self._finish())
        await self._shutdown

    async def _finish(self) -> None:
        await self._held.aclose()
        await super().close()


def system_die(sides: int) -> int:
    """Roll a die by the operating system's random source."""
    # randbelow can take several system calls for one die. The bias here is under one in 10**13.
    return secrets.randbits(64) % sides + 1


def create_bot(settings: Settings, die: Die | None = None, *, edit_pause: float = 1) -> Woundkeeper:
    """Make a bot that isn't started. `die(sides)` rolls every die of play, and by default is `system_die`.

    `edit_pause` is the least time between two edits of a tracker. Discord allows about one a second.
    """
    return Woundkeeper(settings, die or system_die, edit_pause)
