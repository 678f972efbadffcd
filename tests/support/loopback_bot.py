"""`woundkeeper run`, pointed at the loopback Discord on the port given, with every die showing 4.

With REAL_DICE set, they fall as they will.
"""

import os
import sys
from functools import partial

import discord
import yarl


def point_at_loopback():
    address = f"127.0.0.1:{int(sys.argv[1])}"
    discord.http.Route.BASE = f"http://{address}"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{address}/")


if __name__ == "__main__":
    from bot import cli

    point_at_loopback()
    if not os.environ.get("REAL_DICE"):
        cli.create_bot = partial(cli.create_bot, die=lambda sides: min(sides, 4))
    sys.exit(cli.main(["run"]))
