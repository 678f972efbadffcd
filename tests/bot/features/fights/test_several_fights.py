"""A party that has split."""

import pytest

from tests.support.discord import reading


@pytest.fixture
async def split(game):
    """Erian fights the Guard in the channel, and Lys fights a Thug in the cellar."""
    await game.do(game.gm, "npc add", name="Thug", sheet="weapon Club")
    game.cellar = await game.thread("cellar")
    await game.do(game.gm, "fight start", who="Erian, Guard")
    await game.do(game.gm, "fight start", at=game.cellar)
    return game


async def test_each_has_its_own_rounds_and_tracker(split):
    game = split
    await game.restart()
    for _ in range(2):
        await game.do(game.gm, "fight next", at=game.cellar)
    assert reading(game.tracker()).splitlines()[0] == "📌 Round 1: Erian's turn"
    assert reading(game.tracker(game.cellar)).splitlines()[0] == "📌 Round 2: Lys's turn"
    await game.do(game.gm, "fight end")
    assert (await game.do(game.ann, "fight order")).title == "Round 2: Lys's turn"


async def test_a_command_means_the_fight_here_and_a_look_can_mean_its_characters(split):
    game, lounge = split, await split.thread("lounge")
    assert (await game.do(game.bob, "fight order")).title == "Round 1: Erian's turn"
    assert (await game.do(game.bob, "fight order", at=lounge)).title == "Round 1: Lys's turn"
    await game.refuse(game.bob, "fight next", "in #table or #cellar", at=lounge)
    await game.do(game.bob, "fight next", at=game.cellar)
    assert (
        await game.do(game.gm, "attack", at=game.cellar, target="players", dice=[1, 2])
    ).title == "Thug misses Lys"


async def test_nobody_is_in_two(split):
    game, lounge = split, await split.thread("lounge")
    await game.refuse(game.gm, "fight start", "going on already")
    await game.refuse(game.gm, "fight start", "everyone who can fight is in it", at=lounge)
    await game.refuse(game.gm, "fight start", "Lys is in another fight", at=lounge, who="Lys")
    await game.refuse(game.bob, "fight join", "Lys is in another fight")
    left = await game.do(game.gm, "fight leave", character="Thug")
    await game.do(game.gm, "fight join", character="Thug")
    await game.refuse(game.gm, "undo", "two fights", entry=left.message.embeds[0].footer.text)


@pytest.mark.slow
async def test_a_round_ticks_its_members_and_those_who_last_acted_there(split):
    game = split
    await game.do(game.gm, "npc add", name="Cook")
    await game.do(game.gm, "npc add", name="Porter")
    await game.do(game.gm, "say", at=game.cellar, character="Cook", text="Mind the wine!")
    await game.do(game.gm, "condition", target="Erian, Lys, Cook, Porter", condition="Burning")
    for place, burnt in ((game.cellar, ["Lys", "Cook"]), (game.channel, ["Erian", "Porter"])):
        await game.do(game.gm, "fight next", at=place)
        seen = await game.do(game.gm, "fight next", at=place, dice=[3] * 4)
        assert [name for name in ("Erian", "Lys", "Cook", "Porter") if f"{name} burns" in seen] == burnt


async def test_starting_or_ending_one_leaves_the_others_actions_alone(game):
    await game.do(game.gm, "fight start", who="Erian, Guard")
    await game.do(game.ann, "act", action="dodge")
    cellar = await game.thread()
    await game.do(game.gm, "fight start", at=cellar)
    await game.do(game.gm, "fight end", at=cellar)
    assert "Actions 2 left" in await game.do(game.ann, "status")


async def test_each_has_its_own_reminders(split):
    await split.do(split.gm, "table remind", hours=1)
    await split.env.advance_time(3601)
    assert "Waiting for Erian" in reading(split.channel.history()[-1])
    assert "Waiting for Lys" in reading(split.cellar.history()[-1])


@pytest.mark.slow
async def test_an_export_carries_both_with_sides_and_delays(split):
    game, elsewhere = split, split.guild.create_text_channel("new")
    await game.do(game.gm, "fight join", character="Guard", side="Watch")
    await game.do(game.bob, "fight delay", at=game.cellar)
    data = await game.file(await game.do(game.gm, "table export"))
    await game.do(game.gm, "table import", at=elsewhere, file=("campaign.json", data))
    assert "side: Watch" in await game.do(game.ann, "fight order", at=elsewhere)
    assert "Lys at 5 · delayed" in await game.do(game.bob, "fight order", at=elsewhere)


async def test_undo_keeps_to_the_fight_where_it_is_typed(split):
    await split.do(split.ann, "attack", target="Guard", dice=[1, 2])
    await split.do(split.bob, "attack", at=split.cellar, target="Thug", dice=[1, 2])
    assert (await split.do(split.gm, "undo")).title == "Taken back: Erian misses Guard"


async def test_a_private_threads_fight_is_not_shown_outside_it_by_a_slip(game):
    thread = await game.thread(private=True)
    await game.insist(game.gm, "fight start", who="everyone", at=thread)
    assert "fight" not in await game.do(game.gm, "time", rounds=1)
    for command in ("fight order", "fight next", "fight end"):
        assert (await game.do(game.gm, command)).private
    assert "fight ends" not in await game.do(game.bob, "recap", count=9)
    assert "fight ends" in await game.do(game.ann, "recap", count=9, at=thread)


async def test_undo_passes_over_the_other_fight_even_once_it_has_ended(split):
    game = split
    await game.do(game.gm, "condition", target="Guard", condition="Stunned")
    await game.do(game.gm, "fight end", at=game.cellar)
    await game.do(game.gm, "condition", target="Thug", condition="Stunned", at=game.cellar)
    assert (await game.do(game.gm, "undo")).title == "Taken back: Guard: Stunned set"


async def test_undoing_a_fights_start_does_not_bring_the_others_buttons(split):
    assert (await split.do(split.gm, "undo", at=split.cellar)).buttons == []


async def test_time_can_pass_for_half_of_the_party(split):
    game = split
    await game.do(game.gm, "fight end", at=game.cellar)
    await game.do(game.gm, "condition", target="Guard, Thug", condition="Dazed", value=3)
    passed = await game.do(game.gm, "time", rounds=5, who="Lys, Thug", at=game.cellar)
    assert ("Thug Dazed ends" in passed, "Guard" in passed) == (True, False)
    assert "Round 1" in await game.do(game.gm, "fight order")
    await game.refuse(game.gm, "time", "Say for whom", rounds=5, at=game.cellar)
    await game.do(game.gm, "time", rounds=5)
    assert "Round 6" in await game.do(game.gm, "fight order")


async def test_the_log_says_where_each_thing_was_done(split):
    log = (await split.file(await split.do(split.gm, "table log"))).decode()
    assert ("#6, in table)" in log, "#7, in cellar)" in log) == (True, True)


async def test_a_forecast_can_be_for_half_of_the_party(split, monkeypatch):
    monkeypatch.setattr("bot.features.odds.trials.MOST_FIGHTS", 3)
    await split.do(split.gm, "character set", character="Thug", sheet="power Thought Spike 5")
    told = await split.do(split.gm, "odds", encounter="Thug", character="Lys")
    assert "against Lys as they are now" in told
    assert "Nobody used Thought Spike" in told
