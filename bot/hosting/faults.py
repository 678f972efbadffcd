"""Why the bot can't connect, and what its host should do next."""

import ssl
import sys
from http import HTTPStatus

import aiohttp
import discord

from bot.hosting.tokens import WHERE_TO_GET_ONE
from bot.storage.files import HostError

CANT_CONNECT = (aiohttp.ClientError, OSError, discord.DiscordException)
_TOKEN_REFUSED = 4004  # The code with which Discord then closes the gateway.


class BadToken(HostError):
    """Only another token will help."""


def in_words(error: Exception) -> str:
    """Describe a fault that may pass. For one that the host has to put right, raise a HostError."""
    status = error.status if isinstance(error, discord.HTTPException) else None
    gateway_refused_the_token = isinstance(error, discord.ConnectionClosed) and error.code == _TOKEN_REFUSED
    if gateway_refused_the_token or status == HTTPStatus.UNAUTHORIZED:
        raise BadToken(f"The token was reset while the bot ran. {WHERE_TO_GET_ONE}")
    if isinstance(error, discord.LoginFailure):
        raise BadToken(f"Discord rejected the token, which is wrong or has been reset. {WHERE_TO_GET_ONE}")
    if isinstance(error, discord.PrivilegedIntentsRequired):
        raise HostError(
            "WOUNDKEEPER_MESSAGE_CONTENT is on, and Discord hasn't allowed that. Switch on Message Content "
            "Intent on the Bot page at discord.com/developers/applications, or take the setting out."
        )
    if isinstance(error, ssl.SSLCertVerificationError | aiohttp.ClientConnectorCertificateError):
        raise HostError(f"Python can't verify Discord's certificate. {_how_to_get_certificates()}")
    if isinstance(error, discord.DiscordServerError | discord.GatewayNotFound):
        return "Discord is having trouble. See discordstatus.com, and try again later."
    if isinstance(error, discord.RateLimited) or status == HTTPStatus.TOO_MANY_REQUESTS:
        return "Discord is refusing this machine's requests for a while, as too many. Try again in an hour."
    return f"Can't connect to Discord, so check the network and try again: {error}"


def _how_to_get_certificates() -> str:
    if sys.platform == "darwin":
        return "Open Applications, then Python's folder, and run Install Certificates.command."
    return "Install the system's certificates (ca-certificates), and check its clock and any proxy."
