"""`python -m tests.transcript SYSTEM SEED STEPS` plays at random, and prints all that Discord is sent.

The same arguments print the same text, so comparing two commits shows whether a change touched any result.
"""

import asyncio
import json
import random
import re
import sys
import tempfile
from datetime import UTC, datetime
from pathlib import Path
from unittest.mock import patch

import discord
import yarl

from tests.support.discord import settings_for
from tests.support.discord_api import _EPOCH_MS
from tests.support.random_players import RandomPlayers
from tests.support.stage import ANN, BOB, Stage

START_MS = 1_800_000_000_000
SHEETS = {
    "fading-suns": [
        (
            "Shoot 7, Remedy 7, Wyrd 9, weapon SMG, weapon Flamegun, shield 4, power Thought Spike 6, "
            "item Stun Grenade 9"
        ),
        "Endurance 5/9, Melee 8, weapon Axe, weapon Assault Laser, armour Chain Mail, item Healing Serum 9",
    ],
    "tristat": [
        "Body 7, Soak 2, Medical 2, attack Pistol ranged 10, attack Leech close 6 drain, item Firebomb 9",
        "Mind 9, Unarmed Defense 3, attack Dread mental 20 cost 5, power Bewilder 2, armour Vest 3, Shock +2",
    ],
    "chaos": [
        "DM 40, INIT 23, Guns 3, Medicine 2, attack Laser physical 2d6+1 skill Guns, item Combat Drug 9",
        "XM 30, Sorcery 3, attack Hex stun 2d6+2 cost 3 skill Sorcery, power Knit Flesh 1, power Ward 1",
    ],
}  # fmt: skip
# These would end the play, so they are kept for its last steps.
SELDOM = {"table setup", "table link", "table delete", "table import", "privacy delete", "table gm"}


class SteadyStage(Stage):
    """Its clock moves only when an id is made, so that ids and times are the same in every run."""

    made = 0

    def snowflake(self, age=0):
        self.made += 1
        return (START_MS + self.made - _EPOCH_MS) << 22

    def now(self):
        return datetime.fromtimestamp((START_MS + self.made) / 1000, UTC)

    async def settled(self):
        """Trackers and calls' messages are redrawn by tasks that start after the reply."""
        await super().settled()
        await asyncio.sleep(0.002)
        while any("_draw_while_stale" in repr(task) for task in asyncio.all_tasks()):  # noqa: ASYNC110
            await asyncio.sleep(0.001)


class Scribes(RandomPlayers):
    """They print each interaction, and every message that it added or changed."""

    usual = (*RandomPlayers.usual, "attack", "attack", "odds", "roll", "act", "use", "condition", "status")

    def __init__(self, stage, source):
        super().__init__(stage, source)
        self._printed = {}

    async def send(self, interaction):
        answer = await super().send(interaction)
        show(">", interaction["data"])
        show("<", answer)
        changed = []
        for number, message in list(self.discord.messages.items())[-60:]:
            shown = comparable({key: message[key] for key in ("channel_id", "content", "embeds", "components")})
            if self._printed.get(number) != shown:
                self._printed[number] = shown
                changed.append(f"= {shown}\n")
        sys.stdout.writelines(sorted(changed))  # A tracker and a reply are sent in either order.
        return answer


def comparable(value):
    """Gives JSON without what differs between runs, or is no result: ports, bytes and components' ids."""
    text = json.dumps(value, ensure_ascii=False, default=lambda data: "bytes")
    return re.sub(r'"custom_id": "[^"]*"|127\.0\.0\.1:\d+|\d{17,}', "…", text)


def show(sign, value):
    sys.stdout.write(f"{sign} {comparable(value)}\n")


async def play(stage, system, source, steps):
    await stage.do("table setup", system=system)
    for user, name, sheet in zip((ANN, BOB), ("Erian", "Lys"), SHEETS[system], strict=True):
        await stage.do("character create", user=user, name=name, sheet=sheet)
    await stage.do("npc add", name="Foe", like="Guard", count=3)
    await stage.do("npc add", name="Shade", like="Thug", hidden=True)
    await stage.do("npc add", name="Lurker", like="Guard", count=2, offstage=True)
    players = Scribes(stage, source)
    for step in range(steps):
        if step % 20 == 19:  # Otherwise everyone is soon dead, and most commands are refused.
            await players.send(stage.command("heal", target="everyone"))
        if step % 3 == 0:  # Few random attacks are accepted, and they reach most of the rules.
            attacker, target = source.sample(["Erian", "Lys", "Foe 1", "Foe 2", "Shade"], 2)
            await players.send(stage.command("attack", character=attacker, target=target))
        await players.step(leaving_out=SELDOM if step < 0.95 * steps else ())
    for row in stage.query("SELECT key, data FROM records ORDER BY table_id, key"):
        show("record", row)


async def main(system, seed, steps):
    source = random.Random(f"{system} {seed}")
    async with SteadyStage() as stage:
        stage.die = lambda sides: source.randint(1, sides)
        with (
            tempfile.TemporaryDirectory() as folder,
            patch.object(discord.http.Route, "BASE", f"http://127.0.0.1:{stage.port}"),
            patch.object(discord.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", yarl.URL(stage.gateway)),
            patch.object(discord.utils, "utcnow", stage.now),
        ):
            stage.settings = settings_for(Path(folder))
            async with stage.started():
                await play(stage, system, source, int(steps))


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
