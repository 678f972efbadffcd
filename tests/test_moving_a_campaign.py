"""After random play, an export and an import give everyone the same campaign, with the same secrets."""

import json
import random
import re

import pytest

from bot.features.odds import trials
from tests.support import traces, views
from tests.support.discord_api import Channel
from tests.support.games import GAMES
from tests.support.loopback import GM
from tests.support.random_players import CHANNEL, PRIVATE_THREAD, THREAD, RandomPlayers
from tests.support.stage import ANN, BOB, text

pytestmark = pytest.mark.slow

PLAYERS_THREAD, MOVE = 112, 100  # The new places' ids are so much higher.
PLACES = {
    GM: [CHANNEL, PRIVATE_THREAD],
    ANN: [CHANNEL, PRIVATE_THREAD, PLAYERS_THREAD],
    BOB: [CHANNEL, THREAD, PLAYERS_THREAD],
}
LEFT_OUT = {"table setup", "table gm", "table link", "table delete", "table import", "privacy delete"}
LEFT_OUT |= {"table log", "table export", "privacy export", "table show server", "odds", "rule", "help"}
NAMES = {ANN: "Quillon", BOB: "Xanthe"}


class Players(RandomPlayers):
    usual = (*RandomPlayers.usual, "say", "roll", "roll", "call", "narrate")

    def open_threads(self):
        for shift in (0, MOVE):
            for thread in (THREAD, PRIVATE_THREAD, PLAYERS_THREAD):
                place = Channel(parent=CHANNEL + shift, private=thread != THREAD, name=f"scene{thread}")
                self.discord.channels[thread + shift] = place

    def places(self, user):
        return [CHANNEL] * 3 + [THREAD, *PLACES[user]]

    def seen_by(self, user):
        """Discord shows a private thread only to those in it."""
        return [message for message in super().seen_by(user) if int(message["channel_id"]) in self.places(user)]


async def play(stage, system, seed, monkeypatch):
    monkeypatch.setattr(trials, "MOST_FIGHTS", 3)
    source = random.Random(f"moving {system} {seed}")
    players, game = Players(stage, source), GAMES[system]()
    await stage.do("table setup", system=system)
    for (user, name), sheet in zip(NAMES.items(), game.rules.starters.values(), strict=True):
        await stage.do("character create", user=user, name=name, sheet=sheet)
    await stage.do("npc add", name="Foe", like="Guard", count=2)
    await stage.do("npc add", name="Shade", like="Guard", hidden=True)
    await stage.do("npc add", name="Lurker", like="Guard", offstage=True)
    await stage.do("narrate", at=THREAD, text="A tavern.")
    await stage.do("say", at=PLAYERS_THREAD, user=BOB, text="Zanzibar")
    await stage.do("fight start", at=PRIVATE_THREAD, who="Quillon, Shade")
    await stage.do("say", at=PRIVATE_THREAD, user=ANN, text="Psst.")
    for _ in range(150):
        await players.step(LEFT_OUT)
    # It comes last, since random play may edit a post.
    await stage.do("narrate", at=PRIVATE_THREAD, text="Xanadu")


async def what_is_seen(stage, user, at):
    """Everything that someone can look up in one place, and the entries of their log by number."""
    cast = ["Quillon", "Xanthe", "Foe 1", "Shade", "Lurker"]
    looks = [("party", {}), ("npc list", {}), ("fight order", {})]
    looks += [(command, {"character": name}) for command in ("status", "character sheet") for name in cast]
    seen = [await views.all_pages(stage, command, user=user, at=at, **options) for command, options in looks]
    return seen, views.entries_in(await views.log_of(stage, user, at))


async def exported(stage, user, at):
    reply = await stage.do("table export", user=user, at=at)
    return reply, reply["files"].copy().popitem()


@pytest.mark.parametrize("system", GAMES)
async def test_everyone_sees_the_same_after_an_export_and_an_import(stage, system, seed, monkeypatch):
    source = random.Random(seed)
    stage.die = lambda sides: source.randint(1, sides)
    async with stage.started():
        await play(stage, system, seed, monkeypatch)
        before = {(user, at): await what_is_seen(stage, user, at) for user in PLACES for at in PLACES[user]}
        ((last,),) = stage.query("SELECT max(number) FROM journal")
        without_gm = {number for (number,) in stage.query("SELECT number FROM journal WHERE channel = 112")}
        reply, campaign = await exported(stage, GM, CHANNEL)
        assert ("1 private scene" in text(reply["embeds"]), b"Zanzibar" in campaign[1]) == (True, False)
        assert len(json.loads(campaign[1])["journal"]) == last - len(without_gm)
        _, scene = await exported(stage, BOB, PLAYERS_THREAD)

        sent_before = {place: len(stage.channels[place].messages) for place in (THREAD, PRIVATE_THREAD)}
        await stage.do("table import", at=CHANNEL + MOVE, file=campaign)
        # Until it has a thread, a private scene is read by its own audience and by nobody else.
        for user in PLACES:
            assert ("Xanadu" in await views.log_of(stage, user, CHANNEL + MOVE)) == (user != BOB)
        assert "Shade" not in text(stage.posted(CHANNEL + MOVE)) or is_in_the_open("Shade", campaign[1])
        for thread in (THREAD, PRIVATE_THREAD):
            await stage.do("table link", at=thread + MOVE, scene=f"scene{thread}")
        assert {place: len(stage.channels[place].messages) for place in sent_before} == sent_before

        for (user, at), (looks, entries) in before.items():
            if at == PLAYERS_THREAD:
                continue
            now_looks, now_entries = await what_is_seen(stage, user, at + MOVE)
            assert now_looks == looks, (user, at)
            expected = {number: entry for number, entry in entries.items() if number not in without_gm}
            assert {number: entry for number, entry in now_entries.items() if number <= last} == expected

        await stage.do("table import", at=PLAYERS_THREAD + MOVE, user=BOB, file=scene)
        _, entries = before[BOB, PLAYERS_THREAD]
        now = views.entries_in(await views.log_of(stage, BOB, PLAYERS_THREAD + MOVE))
        brought = [entry for number, entry in now.items() if number > last + 3][:-1]
        assert brought == [entry for number, entry in entries.items() if number in without_gm]
        assert "Zanzibar" not in await views.log_of(stage, GM, CHANNEL + MOVE)

        # Erasure reaches the old table and the new, and takes only the leaver's.
        theirs = own_names(stage, ANN)
        await stage.do("privacy delete", user=ANN, confirm=True)
        assert traces.of([*theirs, f"user{ANN}"], stage.query) == []
        assert not re.search(rf"\b{ANN}\b", str(stage.query("SELECT * FROM records")))


def own_names(stage, person):
    """Of the names that the scene began with, those whose characters are this person's at the end."""
    rows = stage.query("SELECT data FROM records WHERE table_id = ? AND key = 'character:1'", CHANNEL)
    return ["Quillon"] if rows and json.loads(rows[0][0])["data"].get("owner") == person else []


def is_in_the_open(name, exported):
    """Whether random play has brought a character into a fight or a call that isn't in a private thread."""
    campaign = json.loads(exported)
    numbers = {seat["id"] for seat in campaign["seats"] if seat["character"]["name"] == name}
    public = {CHANNEL, THREAD}
    fights = [fight for fight in campaign.get("fights", ()) if fight["channel"] in public]
    there = {slot["who"] for fight in fights for slot in fight["order"].get("slots", ())}
    there |= {who for call in campaign["calls"] if call["channel"] in public for who in call["who"]}
    return bool(numbers & there)
