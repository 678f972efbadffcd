"""What the recap and the log tell someone who was away."""

import json
import re

from tests.support.discord import markup
from tests.support.rulebook import FIXTURES

DAY = 24 * 3600


async def log_for(game, who):
    return (await game.file(await game.do(who, "table log"))).decode().replace("*", "")


async def assert_told(game, who, *news):
    recap = await game.do(who, "recap")
    if "Read it all" in recap.buttons:
        recap = await game.press(who, recap, "Read it all")
    for record in (recap.text, await log_for(game, who)):
        assert [words for words in news if not re.search(words, record)] == [], record


async def test_being_skipped_burning_and_bleeding_are_told(game):
    await game.do(game.gm, "condition", target="Lys", condition="Burning")
    await game.do(game.gm, "condition", target="Lys", condition="Bleed", value=3)
    await game.do(game.gm, "fight start", who="Lys")
    await game.do(game.bob, "say", text="Back soon.")
    await game.do(game.gm, "fight next", dice=[5, 5, 1, 2])
    await assert_told(game, game.bob, "Lys is skipped by gm", "Lys burns", "Lys .*bleed|Lys .*blood")


async def test_a_skip_in_the_middle_of_a_round_or_of_a_side_is_told(game):
    for mode in ({}, {"mode": "sides"}):
        await game.do(game.gm, "fight start", **mode)
        await game.do(game.gm, "fight next", character="Erian")
        await game.do(game.gm, "fight end")
    await assert_told(game, game.ann, "(?s)Erian is skipped by gm.*Erian is skipped by gm")


async def test_the_gm_acting_for_someone_is_told(game):
    await game.do(game.gm, "attack", character="Erian", target="Guard", dice=[1, 2])
    await assert_told(game, game.ann, "Erian misses Guard", "Erian (is|was) played by gm")


async def test_answering_a_call_leaves_the_backlog_unread(game):
    await game.do(game.bob, "say", text="The bridge is out.")
    await game.do(game.gm, "call", skill="Observe")
    await game.do(game.ann, "roll", skill="Observe", dice=[3, 3])
    await game.env.advance_time(DAY)
    recap = await game.do(game.ann, "recap")
    assert "The bridge is out" in recap
    assert "Nothing new" not in recap


async def test_the_log_gives_each_call_its_own_results(game):
    await game.do(game.gm, "call", skill="Observe")
    await game.do(game.gm, "call", skill="Sneak", who="Erian")
    await game.do(game.ann, "roll", skill="Sneak", dice=[1, 2])
    await game.do(game.ann, "roll", skill="Observe", dice=[1, 2])
    await game.do(game.gm, "undo")
    await game.do(game.ann, "roll", skill="Observe", dice=[5, 5])
    await game.do(game.gm, "call", skill="Observe", close=True)
    log = await log_for(game, game.bob)
    assert "to roll" not in log
    assert re.search(r"calls for Observe.*\s+- Erian succeeds.*\s- Lys made no roll", log)
    assert re.search(r"calls for Sneak.*\s+- Erian fails", log)


async def test_the_log_tells_apart_names_that_begin_alike(game):
    await game.do(game.gm, "npc add", name="Guard Captain")
    await game.do(game.gm, "call", skill="Observe", who="Guard, Guard Captain")
    await game.do(game.gm, "roll", skill="Observe", character="Guard Captain", dice=[5, 5])
    await game.do(game.gm, "roll", skill="Observe", character="Guard", dice=[1, 2])
    assert re.search(r"- Guard fails.*\s- Guard Captain succeeds", await log_for(game, game.gm))


async def test_so_does_the_log_of_a_version_1_campaign(blank):
    campaign = json.loads((FIXTURES / "v1" / "fading-suns-table.json").read_text())
    answered = [{"label": "Answers the call", "text": "on the GM's terms"}]
    called = [{"label": name, "text": "⏳ to roll"} for name in ("Guard", "Guard 2")]
    campaign["journal"] = [
        campaign["journal"][-1] | {"story": {"title": title, "lines": lines}}
        for title, lines in (
            ("The GM calls for Sneak", called),
            ("Guard 2 succeeds at Sneak", answered),
            ("Guard fails at Sneak", answered),
        )
    ]
    await blank.do(blank.gm, "table import", file=("campaign.json", json.dumps(campaign).encode()))
    assert "- Guard fails at Sneak\n- Guard 2 succeeds at Sneak" in await log_for(blank, blank.gm)


async def test_the_log_names_a_new_gm_an_old_one_and_a_new_owner(game):
    await game.do(game.gm, "table gm", member=game.ann)
    await game.do(game.gm, "table gm", member=game.ann, remove=True)
    await game.do(game.gm, "character give", character="Guard", player=game.bob)
    log = await log_for(game, game.ann)
    assert "Now a GM ann" in log
    assert "No longer a GM ann" in log
    assert "bob" in log[log.index("#7") : log.index("## The dice")]


async def test_a_recap_links_to_each_message_with_no_backslash(game):
    await game.do(game.bob, "say", text="Hello.")
    link = f"[**#5**](https://discord.com/channels/{game.guild.id}/{game.channel.id}/{game.posts()[0].id})"
    assert link in markup((await game.do(game.ann, "recap")).message)


async def test_a_post_that_answers_two_calls_gives_each_its_result(game):
    for skill in ("Observe", "Sneak"):
        await game.do(game.gm, "call", skill=skill)
    await game.do(game.ann, "say", text="[[Observe]] [[Sneak]]", dice=[5, 5, 1, 2])
    log = await log_for(game, game.bob)
    assert re.search(r"calls for Observe.*\s+- Erian succeeds at Observe.*\s- Lys has yet to roll", log)
    assert re.search(r"calls for Sneak.*\s+- Erian fails at Sneak", log)
    assert "Erian fails at Sneak" in await game.do(game.bob, "recap", entry="6")


async def test_a_call_keeps_its_result_when_the_roller_is_renamed_before_answering(game):
    await game.do(game.gm, "call", skill="Observe", who="Erian")
    await game.do(game.ann, "character rename", name="Mira")
    await game.do(game.ann, "roll", skill="Observe", dice=[5, 5])
    assert "Erian succeeds at Observe" in await game.do(game.bob, "recap", entry="5")


async def test_a_blind_calls_results_show_once_they_are_revealed(game):
    call = await game.do(game.gm, "call", skill="Observe", blind=True)
    await game.do(game.ann, "roll", skill="Observe", dice=[5, 5])
    assert "Erian makes a blind roll" in await game.do(game.ann, "recap", entry="5")
    assert "Erian succeeds" in await game.do(game.gm, "recap", entry="5")
    await game.press(game.gm, next(m for m in game.channel.history() if m.id == call.message.id), "Reveal")
    for who in ("Erian", "Lys"):
        await game.do(game.gm, "counter", name="XP", change=1, target=who)
    assert "Erian succeeds" in await game.do(game.ann, "recap", entry="5")
    chronicle = (await game.file(await game.do(game.bob, "table log", format="html"))).decode()
    assert re.search(r"<summary>Revealed: Erian succeeds.*?Dice 5 \+ 5", chronicle)


async def test_the_gm_is_told_that_nobody_rolled_when_everyone_goes_away(game):
    await game.do(game.gm, "table remind", hours=24)
    await game.do(game.gm, "call", skill="Observe")
    for player in (game.ann, game.bob):
        await game.do(player, "away", days=2)
    assert "Nobody rolled for the call for Observe" in markup(game.channel.last_message)
    assert game.pinged() == [game.gm.id]
