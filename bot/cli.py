"""The `woundkeeper` command."""

import argparse
import asyncio
import gc
import io
import logging
import os
import re
import signal
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import metadata, util
from pathlib import Path

import discord
from pydantic import ValidationError

from bot.app import create_bot
from bot.hosting import faults, first_run, tokens
from bot.hosting.faults import BadToken
from bot.settings import Settings
from bot.storage import files
from bot.storage.files import HostError
from bot.upgrades.database import prepare
from rules import SYSTEMS, Refusal
from rules.basics import names
from rules.files import ready

# Tells a service manager that starting again won't help.
NEEDS_THE_HOST = 2
INTERRUPTED = 130

_NONE_SET = (
    "Set DISCORD_TOKEN, in the environment or in .env, to the token from your application's Bot page. "
    "On a terminal, “woundkeeper run” walks you through it."
)

log = logging.getLogger(__name__)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "woundkeeper", description="A Discord bot for games in which wounds matter."
    )
    parser.add_argument("--version", action="version", version=metadata.version("woundkeeper"))
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("run", help="connect to Discord")
    sandbox = commands.add_parser("sandbox", help="play with no Discord and no token")
    sandbox.add_argument(
        "--system",
        default=next(iter(SYSTEMS)),
        help=f"the path of a game's file, or one of: {', '.join(ready.titles())}",
    )
    sandbox.add_argument("--no-browser", action="store_true", help="only print the address")
    sandbox.add_argument("--text", action="store_true", help="play in this terminal, or from a file of lines")
    sandbox.add_argument("--seed", type=int, metavar="N", help="roll the same dice each time")
    commands.add_parser("check", help="check the settings and the database, without connecting")
    backup = commands.add_parser("backup", help="copy the database, even while the bot runs")
    backup.add_argument("file", nargs="?", help="a new file, or a folder. By default the backups folder")
    restore = commands.add_parser(
        "restore", help="put a backup in the database's place, while the bot is stopped"
    )
    restore.add_argument("file", type=Path)
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command that the arguments give, or else the program's own, and give its exit status."""
    options = _parser().parse_args(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # A console may lack the letters of a path.
    try:
        if options.command == "run":
            with suppress(KeyboardInterrupt):  # That is how it is stopped.
                return _start()
        elif options.command == "sandbox":
            with suppress(KeyboardInterrupt):
                _sandbox(options)
        else:
            print(_maintain(options, _settings()))
    except HostError as error:
        print(error, file=sys.stderr)
        return NEEDS_THE_HOST
    except OSError as error:
        print(f"Can't use {error.filename or 'a file'}: {error.strerror}.", file=sys.stderr)
        return NEEDS_THE_HOST
    except KeyboardInterrupt:
        print(f"The {options.command} was interrupted before it finished.", file=sys.stderr)
        return INTERRUPTED
    return 0


def _settings() -> Settings:
    try:
        return _read_settings()
    except ValidationError as error:
        problem = error.errors()[0]
        name = str(problem["loc"][0]).upper()
        cause = problem["msg"].removeprefix("Value error, ")
        raise HostError(f"Correct WOUNDKEEPER_{name}: {cause}.") from None
    except UnicodeError:
        raise HostError("Save .env as UTF-8, so that it can be read.") from None


def _read_settings() -> Settings:
    """A service's user may be in a folder whose .env is its owner's alone."""
    try:
        return Settings()
    except PermissionError:
        print("This user can't read .env, so only the environment's settings are used.", file=sys.stderr)
        return Settings(_env_file=None)


def _token(settings: Settings) -> str:
    """Give the token that is set, or "" if none is."""
    if not settings.discord_token:
        return ""
    return tokens.unwrapped(settings.discord_token.get_secret_value())


def _sound_token(settings: Settings) -> str:
    token = _token(settings)
    if not token:
        raise HostError(_NONE_SET)
    if oddity := tokens.oddity(token):
        raise BadToken(f"DISCORD_TOKEN {oddity}. {tokens.WHERE_TO_GET_ONE}")
    return token


def _start() -> int:
    """Run the bot, and give the exit status.

    On a terminal, a token that is missing or bad is asked for, unless the environment's would overrule it.
    """
    settings = _settings()
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    can_ask = first_run.is_possible() and not os.environ.get("DISCORD_TOKEN")
    if can_ask and not _token(settings):
        return asyncio.run(_run(settings, first_run.ask_for_token(with_steps=True)))
    try:
        return asyncio.run(_run(settings, _sound_token(settings)))
    except BadToken as error:
        if not can_ask:
            raise HostError(f"{error} Put it in DISCORD_TOKEN.") from None
        print(f"{error}\n")
    return asyncio.run(_run(settings, first_run.ask_for_token(with_steps=False)))


class _WithoutToken(logging.Formatter):
    """This keeps the bot's token out of the log, and those of webhooks and interactions too."""

    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record).replace(self._token, "[token]")
        return re.sub(r"(/(?:webhooks|interactions)/\d+/)[\w.-]+", r"\1[token]", text)


def _start_logging(settings: Settings, token: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_WithoutToken(token))
    # The libraries' debug logs hold players' messages, so only our own go that far.
    level = max(logging.INFO, logging.getLevelNamesMapping()[settings.log_level])
    logging.basicConfig(handlers=[handler], level=level, force=True)
    logging.getLogger("bot").setLevel(settings.log_level)


async def _run(settings: Settings, token: str) -> int:
    """Run the bot until it is stopped or can't connect, and give the exit status."""
    _start_logging(settings, token)
    for doubt in settings.doubts():
        log.warning(doubt)
    # Whatever is wrong with the database is said before a login is spent on it.
    with files.claim(settings.database):
        prepare(settings.database, settings.backup_folder, discord.utils.utcnow())

    async with create_bot(settings) as bot:
        gc.freeze()  # What is loaded by now stays, so the collector needn't keep looking at it.
        # Commands make few cycles. Collecting less often is a tenth faster under load.
        gc.set_threshold(30_000)
        # A reply has to get the interpreter back a dozen times from any thread that is drawing or reckoning.
        sys.setswitchinterval(0.001)
        running = asyncio.create_task(bot.start(token))
        stop = asyncio.Event()
        running.add_done_callback(lambda _: stop.set())
        with suppress(NotImplementedError):  # Windows has only Ctrl+C, which ends here too.
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, stop.set)
        await stop.wait()
        if not running.done():
            log.info("Stopping")
            return 0
        try:
            running.result()
        except faults.CANT_CONNECT as error:
            log.error(faults.in_words(error))
            return 1
    return 0


def _sandbox(options: argparse.Namespace) -> None:
    if not util.find_spec("simcord"):
        raise HostError(
            'The sandbox needs its extra. Install again with [sandbox] after the name, as in ".[sandbox]".'
        )
    from bot.sandbox import opening, terminal, web

    try:
        opening.game_of(options.system)
    except Refusal as refusal:
        raise HostError(str(refusal)) from None
    if options.text:
        try:
            asyncio.run(terminal.play(options.system, options.seed))
        except BrokenPipeError:
            sys.stdout = None  # Its reader has gone, and Python would try to flush it on leaving.
    else:
        asyncio.run(web.serve(options.system, options.seed, browser=not options.no_browser))


def _maintain(options: argparse.Namespace, settings: Settings) -> str:
    """Restore, back up or check, and give the last line to print."""
    if options.command == "restore":
        return _restore(options.file, settings)
    if options.command == "backup":
        return _back_up(options.file, settings)
    return _check(settings)


def _restore(backup: Path, settings: Settings) -> str:
    database = settings.database
    replaced = files.restore(backup, database, discord.utils.utcnow())
    tables, minute = files.tables_and_last_entry(backup)
    last_entry = f"its last entry was made at {minute} UTC" if minute else "has no entries"
    said = f"Restored {database}. It holds {names.counted(tables, 'table')}, and {last_entry}."
    if replaced:
        return f"{said} What was there is now {replaced}."
    return said


def _back_up(file_or_folder: str | None, settings: Settings) -> str:
    database, now = settings.database, discord.utils.utcnow()
    if not database.exists():
        raise HostError(f"There is no database at {database} yet, so there is nothing to back up.")
    files.inspect_used(database)
    destination = Path(file_or_folder or settings.backup_folder)
    is_a_folder = file_or_folder is None or file_or_folder.endswith(("/", os.sep)) or destination.is_dir()
    if is_a_folder:
        destination = files.backup_name(destination, database, "manual", now)
    written = files.back_up(database, destination)
    return f"Backed up to {written}."


def _check(settings: Settings) -> str:
    """Print what is found of the database and the settings, and give the verdict."""
    database = settings.database
    files.require_writable(database)
    files.require_folder(settings.backup_folder)
    if database.exists():
        version = files.inspect_used(database)
        print(f"The database {database} is sound, at schema version {version}.")
        if version < len(files.migrations()):
            print("The next start will back it up and upgrade it. Read the changelog's steps first.")
    else:
        print(f"The database {database} will be created.")
    print(f"Backups go to {settings.backup_folder}.")
    doubts = settings.doubts()
    for doubt in doubts:
        print(f"Warning: {doubt}")
    _sound_token(settings)
    verdict = "The bot would start, but see the warnings." if doubts else "The settings are valid."
    return f"{verdict} Only connecting can tell whether Discord accepts the token."
