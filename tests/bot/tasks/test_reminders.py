import logging

import pytest

from tests.support.discord import reading
from tests.support.games import GAMES

HOUR = 3600


def reminders(channel):
    return [
        reading(message).splitlines()[:2] for message in channel.history() if "aiting for" in reading(message)
    ]


async def test_off_by_default(game):
    await game.do(game.gm, "fight start")
    await game.env.advance_time(100 * HOUR)
    assert reminders(game.channel) == []


async def test_twice_and_then_the_gm_once_whatever_the_restarts(game):
    await game.do(game.gm, "fight start")
    await game.do(game.gm, "table remind", hours=12)
    counts = []
    for _ in range(10):
        await game.restart()
        await game.env.advance_time(6 * HOUR + 1)
        counts.append(len(reminders(game.channel)))
    assert counts == [0, 1, 1, 2, 2, 3, 3, 3, 3, 3]
    nudge = [f"<@{game.ann.id}>", "Waiting for Erian to take their turn"]
    assert reminders(game.channel) == [
        nudge,
        nudge,
        [f"<@{game.gm.id}>", "Still waiting for Erian to take their turn"],
    ]
    assert game.pinged() == [game.gm.id]


async def test_a_new_interval_holds_for_the_turn_that_is_running(game):
    await game.do(game.gm, "table remind", hours=48)
    await game.do(game.gm, "fight start")
    await game.do(game.gm, "table remind", hours=1)
    await game.env.advance_time(HOUR + 1)
    assert len(reminders(game.channel)) == 1


async def test_only_those_who_still_owe_a_roll_are_reminded(game):
    await game.do(game.gm, "table remind", hours=1)
    await game.do(game.gm, "call", skill="Observe")
    await game.do(game.ann, "roll", skill="Observe", dice=[3, 3])
    await game.env.advance_time(HOUR + 1)
    assert game.pinged() == [game.bob.id]
    await game.do(game.bob, "roll", skill="Observe", dice=[3, 3])
    await game.env.advance_time(9 * HOUR)
    assert len(reminders(game.channel)) == 1


@pytest.mark.parametrize(("status", "code"), [(403, 50013), (404, 10003)])
async def test_a_lost_channel_stops_them_quietly(game, caplog, status, code):
    await game.do(game.gm, "table remind", hours=1)
    await game.do(game.gm, "fight start")
    game.env.inject_error("POST", "/channels/*/messages", status=status, code=code, times=None)
    await game.env.advance_time(50 * HOUR)
    assert len([record for record in caplog.records if record.levelno >= logging.WARNING]) == 1
    assert game.query("SELECT * FROM reminders") == []


async def test_a_passing_fault_only_delays_one(game):
    await game.do(game.gm, "table remind", hours=1)
    await game.do(game.gm, "fight start")
    game.env.inject_error("POST", "/channels/*/messages", status=503)
    await game.env.advance_time(HOUR + 300)
    assert len(reminders(game.channel)) == 1


@pytest.mark.slow
@pytest.mark.parametrize("system", GAMES)
async def test_a_week_long_fight_in_a_forum_post(blank, system):
    forum = blank.guild.create_forum_channel("scenes")
    await blank.env.settle()
    post = blank.channel = await blank.thread("ambush", under=forum)
    blank.die.fallback = lambda sides: 3
    await blank.do(blank.gm, "table setup", system=system)
    await blank.do(blank.gm, "table remind", hours=20)
    for player, name in ((blank.ann, "Erian"), (blank.bob, "Lys")):
        await blank.do(player, "character create", name=name, sheet=GAMES[system]().rules.example)
    await blank.do(blank.gm, "npc add", name="Guard", like="Guard", hidden=True)
    await blank.do(blank.gm, "fight start", mode="sides")

    async def a_day_passes():
        await (await blank.bot.fetch_channel(post.id)).edit(archived=True)
        await blank.restart()
        await blank.env.advance_time(24 * HOUR)

    for number in (1, 2):
        for player, name in ((blank.bob, "Lys"), (blank.ann, "Erian")):
            await a_day_passes()
            recap = await blank.do(player, "recap")
            assert f"{name} to take their turn" in recap
            await blank.do(player, "attack", target="Guard", modifier=-20)
            await blank.press(player, recap, "End turn")
        await a_day_passes()
        assert (await blank.do(blank.gm, "attack", target="Lys", modifier=-20)).title == "Guard misses Lys"
        assert f"Round {number + 1}" in await blank.do(blank.gm, "fight next")
    await a_day_passes()
    assert " hits Guard" in (await blank.do(blank.ann, "attack", target="Guard", modifier=20)).title
    await blank.do(blank.gm, "fight end")

    both, ann, gm = f"<@{blank.ann.id}> <@{blank.bob.id}>", f"<@{blank.ann.id}>", f"<@{blank.gm.id}>"
    assert [ping for ping, _ in reminders(post)] == [both, ann, gm, both, ann, gm, both]
    assert (await blank.file(await blank.do(blank.bob, "table log"))).count(b"January 2026") == 8


async def test_whoever_is_next_is_reminded_when_the_holder_has_fallen(game):
    await game.do(game.gm, "table remind", hours=1)
    await game.do(game.gm, "fight start")
    await game.do(game.gm, "condition", target="Erian", condition="Dead")
    await game.env.advance_time(HOUR + 1)
    assert reminders(game.channel) == [[f"<@{game.bob.id}>", "Waiting for Lys to press Next turn"]]


async def test_someone_who_has_acted_is_told_that_only_end_turn_is_missing(game):
    await game.do(game.gm, "table remind", hours=1)
    await game.do(game.gm, "fight start")
    await game.do(game.ann, "attack", target="Guard", dice=[1, 2])
    await game.env.advance_time(HOUR + 1)
    ((_, words),) = reminders(game.channel)
    assert words == "Waiting for Erian to press End turn, which is all that is missing"


async def test_a_turn_cannot_be_passed_from_another_thread_and_is_reminded_of_where_the_fight_is(game):
    cellar = await game.thread(private=True)
    await game.do(game.gm, "table remind", hours=1)
    await game.do(game.gm, "fight start")
    await game.refuse(game.ann, "fight next", "in #table", at=cellar)
    await game.do(game.ann, "fight next")
    assert "Lys's turn" in reading(game.channel.history()[-1])
    await game.env.advance_time(HOUR + 1)
    assert reminders(game.channel) == [[f"<@{game.bob.id}>", "Waiting for Lys to take their turn"]]
    assert reminders(cellar) == []


@pytest.mark.parametrize("begun_there", [False, True])
async def test_none_goes_to_a_channel_since_unlinked(game, begun_there):
    chat = game.guild.create_text_channel("ooc")
    await game.do(game.gm, "table link", channel=game.channel, at=chat)
    await game.do(game.gm, "table remind", hours=1)
    await game.do(game.gm, "fight start", at=chat if begun_there else None)
    await game.do(game.ann, "fight next", at=chat)
    await game.do(game.gm, "table link", at=chat)
    await game.env.advance_time(HOUR + 1)
    assert (len(reminders(game.channel)), reminders(chat)) == (1, [])


async def test_a_private_thread_that_shuts_the_bot_out_is_tried_only_once_an_hour(game):
    cellar = await game.thread(private=True)
    await game.do(game.gm, "table remind", hours=1)
    await game.do(game.gm, "fight start", who="Erian, Guard", at=cellar)
    game.env.inject_error("POST", "/channels/*/messages", status=403, code=50001)
    await game.env.advance_time(HOUR + HOUR // 2)
    assert reminders(cellar) == []
    await game.env.advance_time(HOUR)
    assert reminders(cellar) == [[f"<@{game.ann.id}>", "Waiting for Erian to take their turn"]]
