"""Walking a host through getting a token, on a terminal."""

import asyncio
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from getpass import getpass
from pathlib import Path

import discord
from dotenv import set_key

from bot import invitations
from bot.hosting import faults, tokens
from bot.settings import Settings
from bot.storage.files import HostError

_LOCAL_MODES = 3  # Where termios has them, among a terminal's attributes.
_STEPS = """\
Woundkeeper needs a bot account on Discord. It is free, and takes two minutes.

  1. Open https://discord.com/developers/applications
  2. Press New Application, and name it. Players will see that name.
  3. Open Bot, on the left. Press Reset Token, and then Copy.
     Leave the privileged intents off.
"""
_PROMPT = "Paste the token and press Enter. It won't show: "
_PUBLIC = """\
Public Bot is on, so anyone can add this bot to their own server. To keep it to yours, set
Install Link to None on the Installation page, and then turn Public Bot off on the Bot page."""
_PRIVATE = "Public Bot is off, so only you can add this bot to a server. Its profile has no Add App button."
_BY_HAND = """\
Discord wouldn't change the install settings, so Add App may not work: {cause}
The link below works all the same."""


def is_possible() -> bool:
    """Say whether there is a terminal on which to ask for a token."""
    return sys.stdin.isatty() and sys.stdout.isatty()


def ask_for_token(*, with_steps: bool) -> str:
    """Ask until Discord takes one. It is then saved, and the application is made ready to be added."""
    _require_a_place_to_save()
    if with_steps:
        print(_STEPS)
    with _without_echo():
        return _ask_until_one_is_taken()


def _require_a_place_to_save() -> None:
    """Resetting a token stops any bot that uses it, so nobody is sent to do that in vain."""
    path = Path(".env").resolve()
    if not _can_save_in(path):
        raise HostError(
            f"A token would be saved in {path}, which this user can't read or write. "
            "Run this as that file's owner or in a folder of your own, or set DISCORD_TOKEN."
        )


def _can_save_in(path: Path) -> bool:
    if not os.access(path.parent, os.W_OK):
        return False
    return not path.exists() or os.access(path, os.R_OK | os.W_OK)


@contextmanager
def _without_echo() -> Iterator[None]:
    """getpass hides only its own line, and someone may paste again while Discord is being asked."""
    if sys.platform == "win32":  # Its console shows what is typed only when a program reads a line.
        yield
        return
    import termios  # noqa: PLC0415 (Windows lacks it)

    before = termios.tcgetattr(sys.stdin)
    hidden = list(before)
    hidden[_LOCAL_MODES] &= ~termios.ECHO
    termios.tcsetattr(sys.stdin, termios.TCSAFLUSH, hidden)
    try:
        yield
    finally:
        termios.tcsetattr(sys.stdin, termios.TCSAFLUSH, before)


def _ask_until_one_is_taken() -> str:
    while True:
        try:
            token = tokens.unwrapped(getpass(_PROMPT))
        except EOFError:
            raise HostError("No token was given, and nothing was saved.") from None
        if not token:
            print("Nothing came through. To paste in a terminal, try a right click or Ctrl+Shift+V.\n")
        elif oddity := tokens.oddity(token):
            print(f"That {oddity}. {tokens.WHERE_TO_GET_ONE}\n")
        elif asyncio.run(_take(token)):
            return token


async def _take(token: str) -> bool:
    """Say whether Discord takes a token. If it does, save it and make the application ready to be added."""
    print("Checking it with Discord…")
    async with discord.Client(intents=discord.Intents(guilds=True)) as client:
        try:
            await client.login(token)
        except discord.LoginFailure:
            print(f"Discord rejected that token, which is wrong or has been reset. {tokens.WHERE_TO_GET_ONE}\n")
            return False
        except faults.CANT_CONNECT as error:
            print(f"{faults.in_words(error)} Nothing was saved. Paste it again, or press Ctrl+C.\n")
            return False
        assert client.application is not None  # noqa: S101
        print(f"That is the token of {client.application.name}.")
        _save(token)
        await _make_installable(client.application)
    return True


def _save(token: str) -> None:
    """The file is made private before the token goes in, and its other lines stay."""
    path = Path(".env").resolve()
    path.touch(mode=0o600)
    path.chmod(0o600)
    set_key(path, "DISCORD_TOKEN", token, quote_mode="never")
    if os.name == "posix":
        print(f"It is saved in {path}, which only you can read.")
    else:
        print(f"It is saved in {path}.")


async def _make_installable(application: discord.AppInfo) -> None:
    """Discord refuses install settings for an application that isn't public."""
    if application.bot_public:
        try:
            await application.edit(
                guild_install_scopes=["applications.commands", "bot"],
                guild_install_permissions=invitations.permissions(Settings()),
                user_install_scopes=["applications.commands"],
            )
        except faults.CANT_CONNECT as error:
            print(_BY_HAND.format(cause=error))
    who_can_add_it = _PUBLIC if application.bot_public else _PRIVATE
    print(f"\n{who_can_add_it}\n")
    if application.bot_require_code_grant:
        print("Turn off Requires OAuth2 Code Grant on the Bot page, or the link below won't add the bot.\n")
    if application.interactions_endpoint_url:
        print("Clear Interactions Endpoint URL on the General Information page, or no command will arrive.\n")
    print(f"Open this link, and choose your server:\n\n  {invitations.link(application.id, Settings())}\n")
    print("The bot will say hello there, with a button that sets up a table. It runs until you press Ctrl+C.\n")
