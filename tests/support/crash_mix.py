"""Posts, imports and erasures for the bursts in which the bot is killed, and what must hold afterwards."""

import asyncio
import itertools
import json
from collections import Counter

from tests.support.discord_api import Channel

TABLE, THREAD, SOURCE = 110, 111, 112
WRITER = 600
_ENTRIES_IMPORTED = 450  # Over twice as many as go in one write.
_LEAVERS_POSTS = 6


class Mix:
    def __init__(self, discord, query, source):
        self._discord, self._query, self._source = discord, query, source
        self._numbers = itertools.count(1000)
        self._posts = {}  # Each one's words, by its interaction.
        self._import = self._erasure = None
        self.counts = Counter()

    async def seat(self):
        discord = self._discord
        discord.channels[THREAD] = Channel(parent=TABLE)
        await discord.do("table setup", at=TABLE)
        await discord.do("character create", at=TABLE, user=WRITER, name="Writer")
        await discord.do("table setup", at=SOURCE)
        await discord.do("npc add", at=SOURCE, name="Imported")
        campaign = json.loads((await discord.do("table export", at=SOURCE))["files"]["campaign.json"])
        campaign["journal"] = campaign["journal"][-1:] * _ENTRIES_IMPORTED
        self._file = "campaign.json", json.dumps(campaign).encode()

    async def burst(self):
        """The commands to go among the attacks. A new leaver has made some posts first."""
        discord, leaver = self._discord, next(self._numbers)
        await discord.do("character create", at=TABLE, user=leaver, name=f"Leaver{leaver}x")
        for _ in range(_LEAVERS_POSTS):
            await discord.do("say", at=self._place(), user=leaver, text=f"Farewell{leaver}x")
        self._import = discord.command("table import", at=next(self._numbers), file=self._file)
        self._erasure = discord.command("privacy delete", at=TABLE, user=leaver, confirm=True)
        commands = [self._import, self._erasure]
        for _ in range(10):
            words = f"Post{next(self._numbers)}x"
            commands.append(discord.command("say", at=self._place(), user=WRITER, text=words))
            self._posts[int(commands[-1]["id"])] = words
        return commands

    def _place(self):
        return self._source.choice([TABLE, THREAD])

    async def check(self):
        """Nobody asks again: the bot has to finish by itself."""
        async with asyncio.timeout(60):
            while self._query("SELECT 1 FROM errands UNION SELECT 1 FROM loose_entries"):  # noqa: ASYNC110
                await asyncio.sleep(0.02)
        if self._import:
            self._check_posts()
            self._check_import()
            self._check_erasure()

    def _in_discord(self):
        posted = self._discord.posted(TABLE) + self._discord.posted(THREAD)
        return {int(message["id"]): message["content"] for message in posted if "webhook_id" in message}

    def _was_answered(self, interaction):
        bodies = [body.get("data", body) for _, body in self._discord.answers[int(interaction)]]
        return any(body.get("embeds") or body.get("deleted") for body in bodies)

    def _check_posts(self):
        recorded = {
            number for (number,) in self._query(f"SELECT interaction FROM journal WHERE actor = {WRITER}")
        }
        in_discord = self._in_discord()
        shown = Counter(in_discord.values())
        for interaction, words in self._posts.items():
            assert interaction in recorded or not self._was_answered(interaction), "An answered post is lost"
            assert shown[words] == (interaction in recorded), f"{words} shows {shown[words]} times"
        assert {message for (message,) in self._query("SELECT message FROM posted")} == in_discord.keys(), (
            "A post is beyond reach"
        )
        self.counts["posts"] = len(recorded & self._posts.keys())

    def _check_import(self):
        channel = self._import["channel"]["id"]
        ((entries,),) = self._query(f"SELECT count(*) FROM journal WHERE table_id = {channel}")
        characters = self._query(f"SELECT 1 FROM records WHERE table_id = {channel} AND key LIKE 'character:%'")
        assert (entries, len(characters)) in {(0, 0), (_ENTRIES_IMPORTED + 1, 1)}, "An import is half done"
        assert entries or not self._was_answered(self._import["id"]), "An answered import is lost"
        self.counts["imports"] += bool(entries)

    def _check_erasure(self):
        leaver = self._erasure["member"]["user"]["id"]
        left = (
            self._query(f"SELECT count(*) FROM journal WHERE actor = {leaver}")[0][0],
            len(self._query(f"SELECT 1 FROM records WHERE instr(data, 'Leaver{leaver}x')")),
            list(self._in_discord().values()).count(f"Farewell{leaver}x"),
        )
        assert left in {(0, 0, 0), (_LEAVERS_POSTS + 1, 1, _LEAVERS_POSTS)}, f"An erasure is half done: {left}"
        assert not any(left) or not self._was_answered(self._erasure["id"]), "An answered erasure is lost"
        self.counts["erasures"] += not any(left)
