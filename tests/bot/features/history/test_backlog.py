"""Where a recap begins, and how it lists what has happened since."""

import pytest

from bot.features.history import backlog, recap
from rules import Refusal
from tests.support.record import change_callers, context_of

HOUR = 3600


async def unread(game, who, at=None, **changes):
    missed = await backlog.unread(await context_of(game, who, at, **changes))
    return [entry.number for entry in missed.latest]


async def narrate(game, times=1, at=None):
    for _ in range(times):
        await game.do(game.gm, "narrate", text="Rain.", at=at)


def tomorrow(game):
    return int(game.env.now().timestamp()) + 24 * HOUR


async def test_a_thread_is_unread_from_its_start_and_the_rest_from_where_one_last_acted(game):
    docks = await game.thread("docks")
    await narrate(game, at=docks)
    await game.do(game.ann, "say", text="Hello.")
    await narrate(game)
    assert await unread(game, game.ann, docks) == [5, 7]
    assert await unread(game, game.ann, await game.thread("unused")) == [7]


async def test_a_thread_that_took_in_a_later_scene_is_unread_from_its_own_start(game):
    quay, docks = await game.thread("quay"), await game.thread("docks")
    await narrate(game, at=quay)
    await narrate(game, at=docks)
    await game.delete(docks)
    await game.do(game.gm, "table link", scene="docks", at=quay)
    await game.do(game.ann, "say", text="Hello.")
    assert await unread(game, game.ann, quay) == [5, 6, 7]


async def test_a_post_in_another_place_shows_after_15_minutes_that_one_had_read_it(game, monkeypatch):
    docks, then = await game.thread("docks"), tomorrow(game)
    change_callers(monkeypatch, now=then)
    await narrate(game, at=docks)
    await game.do(game.ann, "say", text="Hello.", at=docks)
    await narrate(game, at=docks)
    assert await unread(game, game.ann, now=then + 899) == [3, 4, 5, 6, 7]
    assert await unread(game, game.ann, now=then + 900) == [3, 4, 7]


@pytest.mark.parametrize(
    ("away", "title"), [(HOUR, "Nothing new since you last acted"), (HOUR + 1, "1 thing to catch up on")]
)
async def test_the_first_post_after_more_than_an_hour_away_is_no_catching_up(game, monkeypatch, away, title):
    then = tomorrow(game)
    change_callers(monkeypatch, now=then)
    await game.do(game.ann, "say", text="Back soon.")
    await narrate(game)
    change_callers(monkeypatch, now=then + away)
    await game.do(game.ann, "say", text="Back.")
    assert (await game.do(game.ann, "recap")).title == title


async def test_a_newcomer_gets_only_the_latest_unless_they_have_been_given_a_character(game, monkeypatch):
    monkeypatch.setattr(backlog, "MOST_LISTED", 3)
    cy = game.guild.add_member(game.env.create_user("cy"))
    as_a_newcomer = await game.do(cy, "recap", page=1)
    assert as_a_newcomer.title == "The last 3 things"
    assert "Anything earlier" not in as_a_newcomer
    await game.do(game.gm, "character give", character="Guard", player=cy)
    as_a_player = await game.do(cy, "recap", page=1)
    assert as_a_player.title == "The last 5 things"
    assert "Anything earlier is in /table log" in as_a_player
    assert await unread(game, cy) == [3, 4, 5]


async def test_bookkeeping_is_folded_unless_a_count_is_given(game):
    assert "#2–4 3 pieces of bookkeeping" in await game.do(game.ann, "recap")
    counted = await game.do(game.ann, "recap", count=3)
    assert counted.title == "The last 3 things"  # Her own is one of them.
    assert "Lys joins the table" in counted
    assert "bookkeeping" not in counted


async def test_read_it_all_is_offered_only_once_something_is_left_out(game):
    await game.do(game.ann, "say", text="Back soon.")
    await narrate(game, times=4)
    assert (await game.do(game.ann, "recap")).buttons == []
    await narrate(game)
    assert (await game.do(game.ann, "recap")).buttons == ["Read it all"]


async def test_news_from_out_of_sight_is_not_called_nothing_new(game):
    await game.do(game.bob, "say", text="Back soon.")
    await game.do(game.gm, "condition", target="Lys", condition="Pain", at=await game.thread(private=True))
    assert (await game.do(game.bob, "recap")).title == "Since you last acted"


async def test_only_a_post_that_another_wrote_for_ones_own_character_names_its_writer(game):
    await game.do(game.gm, "say", character="Erian", text="I yield.")
    assert "Erian says (written by gm)" in await game.do(game.ann, "recap", count=1)
    assert "written by" not in await game.do(game.bob, "recap", count=1)


async def test_a_recap_lists_at_most_200_entries(game):
    context = await context_of(game, game.ann)
    assert (await recap.recap(context, count=200)).story.title == "The last 4 things"
    with pytest.raises(Refusal, match="from 1 to 200, not 201"):
        await recap.recap(context, count=201)


async def test_a_channel_with_no_table_has_no_recap_and_no_log(blank):
    await blank.refuse(blank.ann, "recap", "has no table yet")
    await blank.refuse(blank.ann, "table log", "has no table yet")
