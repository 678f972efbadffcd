"""What each place hears of a command that was given in another, and what it is spared."""

from contextlib import contextmanager

import pytest

from tests.support.discord import reading


@pytest.fixture
async def whispers(game):
    """A private thread where Ann has played, and Bob hasn't."""
    thread = await game.thread("whispers", private=True)
    await game.do(game.ann, "roll", skill="Observe", dice=[3, 4], at=thread)
    return thread


@contextmanager
def listening(place):
    """Gives a list that will hold the messages that arrive there meanwhile."""
    earlier = len(place.history())
    heard = []
    yield heard
    heard += [reading(message) for message in place.history()[earlier:]]


async def test_a_giver_is_warned_only_when_an_absent_players_character_gains_a_secret(game, whispers):
    warning = "Lys has this only here. Their player hasn't played in this thread, so isn't told"
    for _ in range(2):
        given = await game.do(game.gm, "item add", item="Seal", character="Lys", at=whispers)
        assert warning in given.text.splitlines()
    for command, options in [
        ("item drop", {"item": "Seal", "character": "Lys"}),
        ("item add", {"item": "Knife", "character": "Lys"}),
        ("item add", {"item": "Seal", "character": "Erian"}),
    ]:
        seen = await game.do(game.gm, command, at=whispers, **options)
        assert "only here" not in seen
        assert "Invite them" not in seen


async def test_a_post_in_a_private_thread_gets_no_warning_and_a_public_gift_none(game, whispers):
    await game.do(game.gm, "item add", item="Seal", character="Lys", at=whispers)
    await game.do(game.ann, "say", text="Psst.", at=whispers)
    assert "only here" not in reading(whispers.history()[-1])
    assert "only here" not in await game.do(game.gm, "item add", item="Seal", character="Lys")


async def test_the_channel_hears_of_a_house_rule_though_nobody_has_played_there_yet(blank):
    whispers = await blank.thread(private=True)
    await blank.do(blank.gm, "table setup", shared=True, at=whispers)
    with listening(blank.channel) as heard:
        await blank.do(blank.gm, "table rule", name="pvp", value="off", at=whispers)
    assert heard == ["House rule: pvp is off"]


async def test_a_threads_fight_hears_what_the_channel_does_to_it_and_whose_turn_it_is(game):
    docks = await game.thread("docks")
    await game.do(game.gm, "fight start", who="Erian, Lys", mode="sides", at=docks)
    with listening(docks) as heard:
        await game.do(game.gm, "fight join", character="Guard")
    (notice,) = heard
    assert notice.splitlines()[1:] == ["Fight Round 1: Erian and Lys to act", f"Done in <#{game.channel.id}>"]

    with listening(docks) as heard:
        await game.do(game.gm, "fight end")
    assert [notice.splitlines()[0] for notice in heard] == ["The fight ends in round 1"]


async def test_the_channel_hears_of_a_counter_that_is_changed_in_private_and_of_no_other(game, whispers):
    docks = await game.thread("docks")
    await game.do(game.gm, "counter", name="Fuel", value=5, target="table")
    await game.do(game.gm, "counter", name="Food", value=9, target="table")
    with listening(game.channel) as heard:
        await game.do(game.gm, "counter", name="Fuel", change="-1", target="table", at=docks)
        await game.do(game.gm, "counter", name="Fuel", change="-1", target="table", at=whispers)
    assert heard == ["Out of your sight\nThe table now has:\nFuel 3"]


async def test_the_channel_hears_the_date_only_if_it_is_changed_in_private(game, whispers):
    docks = await game.thread("docks")
    with listening(game.channel) as heard:
        await game.do(game.gm, "time", date="1 March 4999", at=docks)
        await game.insist(game.gm, "time", date="5 March 4999", at=whispers)
    (notice,) = heard
    title, date = notice.splitlines()
    assert title == "Out of your sight"
    assert date.startswith("Date ")
    assert "5 March 4999" in date


async def test_an_npc_who_comes_on_is_announced_nowhere_else(game, whispers):
    await game.do(game.gm, "npc add", name="Spy", offstage=True)
    earlier = len(game.env.http_requests)
    await game.do(game.gm, "npc reveal", who="Spy")
    assert [request.path for request in game.env.http_requests[earlier:] if "/channels/" in request.path] == []


async def test_the_channel_hears_when_a_private_thread_visibly_changes_one_of_its_own(game, whispers):
    with listening(game.channel) as heard:
        await game.do(game.gm, "condition", target="Guard", condition="Dead", at=whispers)
        await game.do(game.gm, "condition", target="Lys", condition="Pain", value=2, at=whispers)
        await game.do(game.gm, "counter", name="Debt", value=2, target="Lys", at=whispers)
        await game.do(game.gm, "item add", item="Knife", character="Lys", at=whispers)
    bob = f"<@{game.bob.id}>"
    assert heard == [
        "Out of your sight\nGuard Dead",
        f"{bob}\nOut of your sight\nLys Pain 2",
        f"{bob}\nOut of your sight\nLys Knife 1 → 2",
    ]


async def test_the_channel_is_spared_what_all_can_read_in_a_public_thread(game):
    docks = await game.thread("docks")
    with listening(game.channel) as heard:
        await game.do(game.gm, "condition", target="Guard", condition="Dead", at=docks)
        await game.do(game.gm, "item add", item="Knife", character="Lys", at=docks)
    assert heard == []


async def test_a_player_is_not_told_elsewhere_of_what_they_have_seen_or_done(game, whispers):
    docks = await game.thread("docks")
    await game.do(game.gm, "character create", name="Mira")
    await game.do(game.ann, "roll", skill="Observe", dice=[3, 4])
    with listening(game.channel) as heard:
        await game.do(game.gm, "condition", target="Erian", condition="Pain", at=whispers)
        await game.do(game.gm, "condition", target="Mira", condition="Pain", at=docks)
    assert heard == []


async def test_a_blow_that_reaches_into_a_private_thread_is_told_in_both_places(game, whispers):
    await game.do(game.gm, "npc add", name="Spy", at=whispers)
    with listening(whispers) as in_the_thread:
        await game.do(game.gm, "condition", target="Spy, Erian, Lys", condition="Dead")
    in_the_channel = reading(game.channel.history(viewer=game.bob)[-1])
    assert in_the_channel == f"<@{game.bob.id}>\nOut of your sight\nLys Dead"
    (notice,) = in_the_thread
    assert "Spy Dead" in notice.splitlines()


async def test_a_threads_fight_does_not_take_the_end_of_another_for_its_own(game, whispers):
    await game.do(game.gm, "fight start", who="Lys, Guard")
    await game.do(game.gm, "fight start", who="Erian", at=whispers)
    await game.do(game.ann, "attack", target="Guard", move="Grapple", modifier=20, dice=[4, 4])
    with listening(whispers) as heard:
        await game.do(game.gm, "fight end")
    (notice,) = heard
    assert "Another fight ends\nErian is no longer holding anyone" in notice


async def test_whoever_makes_a_character_in_a_private_thread_is_told_that_everyone_hears(game, whispers):
    assert "channel is told of Newt" in await game.do(game.ann, "character create", name="Newt", at=whispers)
    assert "No secret" not in await game.do(game.ann, "character create", name="Eft")
    assert "No secret" not in await game.do(game.gm, "npc add", name="Spy", at=whispers)


async def test_a_hold_that_ends_out_of_sight_is_said_to_have_ended(game, whispers):
    await game.do(game.gm, "fight start", who="Erian, Guard", mode="sides", at=whispers)
    await game.do(game.ann, "attack", target="Guard", move="Grapple", modifier=20, dice=[4, 4], at=whispers)
    with listening(game.channel) as heard:
        await game.do(game.gm, "fight end", at=whispers)
    (notice,) = heard
    assert "Out of your sight" in notice
    assert "Guard is no longer held" in notice


async def test_a_place_with_no_fight_is_told_that_it_is_another_that_ends(game):
    docks = await game.thread("docks")
    await game.do(game.gm, "fight start", who="Guard", at=docks)
    await game.do(
        game.gm, "attack", character="Guard", target="Lys", move="Grapple", modifier=20, dice=[4, 4], at=docks
    )
    with listening(game.channel) as heard:
        await game.do(game.gm, "fight end", at=docks)
    (notice,) = heard
    assert "Another fight ends\nLys is no longer held" in notice
    assert notice.count("no longer held") == 1


async def test_a_newcomers_notice_says_that_their_notes_stay_in_the_thread(game):
    thread = await game.thread("attic", private=True)
    made = await game.do(game.ann, "character create", name="Masque", sheet="note Spy", at=thread)
    assert "Its notes stay in this thread" in made
    assert "Spy" not in await game.do(game.bob, "character sheet", character="Masque")
