"""How an erasure finds what is someone's, what else goes with them, and what happens if it is cut short."""

import json

import pytest

from bot.engine import errands
from bot.engine.caller import Waiting
from bot.engine.errands import Erasure, Notice
from bot.engine.story import Story
from bot.features.privacy import commands
from bot.storage import errands as owed
from rules import Refusal
from tests.support.discord import reading
from tests.support.pictures import portrait
from tests.support.record import as_caller, exported, log_of, move_in, table_of


class CutOff(Waiting):
    """Someone who can be answered for only so many commits."""

    def __init__(self, commits, error):
        super().__init__()
        self.commits, self.error = commits, error

    async def keep_open(self):
        if not self.commits:
            raise self.error
        self.commits -= 1


async def leave(game, who):
    return await game.do(who, "privacy delete", confirm=True)


async def leave_until_cut_off(game, who, commits, error):
    caller = as_caller(game, who, waiting=CutOff(commits, error))
    with caller.waiting.afterwards:
        return await commands.delete(game.bot.dispatcher.runner, caller, confirm=True)


async def still_owed(game, kind):
    stored = await owed.of_table(game.bot.dispatcher.runner.database, game.channel.id, kind.kind)
    return [errands.read(errand) for errand in stored]


def said(game):
    return "\n".join(map(reading, game.channel.history()))


async def test_nothing_is_deleted_for_someone_who_could_not_be_told(game):
    await game.do(game.ann, "dice", roll="d6", save="Mine", dice=[1])
    with pytest.raises(Refusal, match="Too late"):
        await leave_until_cut_off(game, game.ann, 0, Refusal("Too late"))
    assert game.query("SELECT name FROM saved_rolls") == [("Mine",)]
    assert await still_owed(game, Erasure) == []


async def test_an_erasure_that_fails_tells_the_host_and_keeps_what_it_had_found_out(game, caplog):
    await game.do(game.gm, "npc remove", who="Guard")
    for name in ("Guard", "Mira"):
        await game.do(game.ann, "character rename", name=name)
    reply = await leave_until_cut_off(game, game.ann, 1, OSError("The line is down"))
    assert reply.story.title == "Your data isn't all deleted yet"
    assert f"An erasure failed at table {game.channel.id}" in caplog.messages
    caplog.clear()
    (erasure,) = await still_owed(game, Erasure)
    assert (erasure.characters, erasure.first_entry) == ({1}, 2)
    assert erasure.names == {"Erian", "Mira"}  # Guard has been another's name too.


async def test_a_character_who_was_the_leavers_at_the_last_goes_from_their_very_first_entry(game):
    cy = game.guild.add_member(game.env.create_user("cy"))
    await game.do(game.gm, "character give", character="Guard", player=cy)
    await game.do(game.gm, "character delete", character="Guard")
    assert "It is gone from 1 table." in await leave(game, cy)
    assert "Guard" not in await log_of(game, game.gm)
    assert "It is gone from 0 tables." in await leave(game, cy)


async def test_quoting_an_old_entry_does_not_make_a_character_the_leavers_again(game):
    await game.do(game.gm, "say", character="Erian", text="Farewell.")
    await game.do(game.ann, "character give", character="Erian", player=game.bob)
    await game.do(game.gm, "character delete", character="Erian")
    await game.do(game.gm, "undo", entry="5")
    await leave(game, game.ann)
    assert "Erian is deleted" in await log_of(game, game.bob)


async def test_an_entry_that_knows_the_leaver_only_as_a_former_owner_forgets_them(game):
    cy = game.guild.add_member(game.env.create_user("cy"))
    campaign = await exported(game)
    campaign["journal"][1]["concerns"]["characters"][0]["owner"] = cy.id
    await move_in(game, campaign)
    await leave(game, cy)
    assert str(cy.id) not in str(await exported(game))


async def test_a_portrait_goes_with_its_message_and_stays_only_for_another_who_has_it(game):
    for player in (game.ann, game.bob):
        await game.do(player, "character set", portrait=portrait(size=(8, 8)))
    await game.do(game.ann, "say", text="Hello.")
    assert "Erian's portrait" in said(game)
    await leave(game, game.ann)
    assert "Erian's portrait" not in said(game)
    assert game.query("SELECT message, link FROM pictures") == [(None, None)]
    await leave(game, game.bob)
    assert game.query("SELECT * FROM pictures") == []


async def test_a_post_that_stays_for_its_roll_no_longer_knows_its_message(game):
    await game.do(game.bob, "away", days=3, lend_to=game.ann)
    await game.do(game.ann, "say", character="Lys", text="Zanzibar [[Observe]]", dice=[5, 5])
    await leave(game, game.ann)
    assert "Lys succeeds at Observe" in await log_of(game, game.gm)
    assert game.query("SELECT * FROM posted") == []


async def test_unsent_notices_go_if_they_ping_the_leaver_or_name_their_character(game):
    waiting = [
        Notice(777, Story("Your turn"), made_at=0, ping=(game.ann.id,)),
        Notice(777, Story("Erian bleeds", about=("Erian",)), made_at=0),
        Notice(777, Story("Lys bleeds", about=("Lys",)), made_at=0, ping=(game.bob.id,)),
    ]
    writes = [errands.owing(notice, game.channel.id, interaction=0) for notice in waiting]
    await game.bot.dispatcher.runner.database.write(writes)
    await leave(game, game.ann)
    assert [notice.story.title for notice in await still_owed(game, Notice)] == ["Lys bleeds"]


async def test_neither_the_date_nor_a_call_waits_for_someone_who_has_left(game):
    await game.do(game.gm, "table remind", hours=24)
    await game.do(game.gm, "time", hours=5, who="Lys")
    await game.do(game.gm, "call", skill="Observe")
    await game.do(game.bob, "roll", skill="Observe", dice=[3, 3])
    hour = (await table_of(game)).calendar.hour
    await leave(game, game.ann)
    assert (await table_of(game)).calendar.hour == hour + 5
    assert "The call for Observe is answered" in said(game)


async def test_a_persons_data_lists_only_the_private_threads_that_they_played_in(game):
    await game.do(game.ann, "say", text="Hush.", at=await game.thread("cellar", private=True))
    await game.do(game.gm, "narrate", text="Dust.", at=await game.thread("vault", private=True))
    data = json.loads(await game.file(await game.do(game.ann, "privacy export")))
    assert data["tables"][0]["private_threads"] == ["cellar"]
