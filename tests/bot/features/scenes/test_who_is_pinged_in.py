"""Discord adds whoever is pinged to a private thread, so only being named there may ping a newcomer."""

import pytest

from tests.support.discord import reading


@pytest.fixture
async def cellar(game):
    """A private thread where Ann has played, and Bob hasn't."""
    await game.do(game.gm, "table remind", hours=1)
    thread = await game.thread("cellar", private=True)
    await game.do(game.ann, "roll", skill="Observe", dice=[3, 4], at=thread)
    return thread


def has_pinged(place, person):
    return any(f"<@{person.id}>" in (message.content or "") for message in place.history())


async def test_news_of_a_gift_goes_to_the_tables_channel(game, cellar):
    await game.do(game.ann, "character give", player=game.bob)
    await game.do(game.gm, "condition", target="Erian", condition="Unconscious", at=await game.thread("docks"))
    assert not has_pinged(cellar, game.bob)
    assert has_pinged(game.channel, game.bob)


async def test_one_who_is_given_a_fighter_learns_nothing_of_the_secret_fight(game, cellar):
    await game.do(game.gm, "fight start", who="Erian, Guard", mode="sides", at=cellar)
    await game.do(game.ann, "character give", player=game.bob)
    await game.env.advance_time(3600)
    assert not has_pinged(cellar, game.bob)
    assert "Nothing waits on you." in await game.do(game.bob, "recap")
    await game.refuse(game.bob, "fight order", "There is no fight going on")


async def test_one_whom_a_command_there_has_pinged_in_is_reminded(game, cellar):
    await game.do(game.gm, "fight start", who="Lys, Guard", mode="sides", at=cellar)
    await game.env.advance_time(3600)
    assert game.pinged() == [game.bob.id]


async def test_a_turn_that_comes_to_an_outsider_goes_to_the_gm(game, cellar):
    await game.do(game.gm, "fight start", who="Erian, Guard", mode="sides", at=cellar)
    await game.do(game.ann, "character give", player=game.bob)
    await game.do(game.gm, "fight next", at=cellar)
    assert "Nobody is playing Erian here" in await game.do(game.gm, "fight next", at=cellar)
    assert game.pinged() == [game.gm.id]
    await game.env.advance_time(3600)
    assert game.pinged() == [game.gm.id]
    assert not has_pinged(cellar, game.bob)


async def test_a_fighter_who_is_given_there_brings_their_new_player_in(game, cellar):
    await game.do(game.gm, "fight start", who="Erian, Guard", mode="sides", at=cellar)
    await game.do(game.ann, "character give", player=game.bob, at=cellar)
    assert has_pinged(cellar, game.bob)


async def test_joining_pings_a_newcomer_in_before_their_turn(game, cellar):
    await game.do(game.gm, "fight start", who="Erian, Guard", mode="sides", at=cellar)
    await game.do(game.gm, "fight next", at=cellar)
    await game.do(game.gm, "fight join", character="Lys", at=cellar)
    assert game.pinged() == [game.bob.id]


async def test_starting_pings_in_all_who_are_named(game):
    attic = await game.thread("attic", private=True)
    await game.do(game.gm, "fight start", who="Erian, Lys, Guard", at=attic)
    assert {game.ann.id, game.bob.id} <= set(game.pinged())


async def test_the_gm_is_pinged_when_the_holder_of_a_secret_turn_is_erased(game, cellar):
    await game.do(game.gm, "fight start", who="Erian, Lys, Guard", mode="sides", at=cellar)
    await game.do(game.ann, "fight next", at=cellar)
    await game.do(game.gm, "fight leave", character="Guard", at=cellar)
    await game.do(game.bob, "privacy delete", confirm=True)
    assert game.gm.id in game.pinged()


async def test_a_volley_pings_nobody_in(game, cellar):
    await game.do(game.gm, "npc add", name="Vex", like="Thug", count=2, sheet="Melee 9", at=cellar)
    await game.do(game.gm, "attack", character="Vex*", target="Lys", dice=[3] * 10, at=cellar)
    assert not has_pinged(cellar, game.bob)
    assert has_pinged(game.channel, game.bob)


async def test_an_outsider_hears_in_public_of_their_fighters_death(game, cellar):
    await game.do(game.gm, "fight start", who="Erian, Guard", mode="sides", at=cellar)
    await game.do(game.ann, "character give", player=game.bob)
    await game.do(game.gm, "condition", target="Erian", condition="Dead", at=cellar)
    notice = game.channel.history()[-1]
    assert f"<@{game.bob.id}>" in notice.content
    assert reading(notice).endswith("Out of your sight\nErian Dead")
    assert not has_pinged(cellar, game.bob)


async def test_a_borrower_is_told_that_the_owner_wont_hear_of_a_secret(game, cellar):
    await game.do(game.bob, "away", days=7, lend_to=game.ann)
    assert "Lys has this only here" in await game.do(
        game.gm, "item add", item="Orb", character="Lys", at=cellar
    )


async def test_reminders_of_a_call_on_an_outsider_go_to_the_gm(game, cellar):
    await game.do(game.gm, "call", skill="Vigor", who="Erian", at=cellar)
    await game.do(game.ann, "character give", player=game.bob)
    await game.env.advance_time(3600)
    assert game.pinged() == [game.gm.id]
    assert not has_pinged(cellar, game.bob)


async def test_an_outsiders_turn_waits_on_the_gm(game, cellar):
    await game.do(game.gm, "fight start", who="Erian, Guard", mode="sides", at=cellar)
    await game.do(game.ann, "character give", player=game.bob)
    assert "Waiting on you in #cellar" in await game.do(game.gm, "recap")
    assert "Waiting on you to act for Erian" in await game.do(game.gm, "recap", at=cellar)


async def test_a_call_that_an_erasure_empties_says_that_it_is_closed(game, cellar):
    await game.do(game.gm, "call", skill="Observe", who="Erian", at=cellar)
    await game.do(game.ann, "privacy delete", confirm=True)
    await game.env.advance_time(5)
    assert any("Closed Those whom it called on have left" in reading(message) for message in cellar.history())


async def test_a_borrowers_loot_says_who_played_and_that_the_owner_isnt_told(game, cellar):
    await game.do(game.bob, "away", days=7, lend_to=game.ann)
    await game.do(game.gm, "npc add", name="Spy", like="Thug", at=cellar)
    await game.do(game.gm, "condition", target="Spy", condition="Dead", at=cellar)
    options = {"item": "all", "from": "Spy", "character": "Lys"}
    told = await game.do(game.ann, "item take", at=cellar, **options)
    assert "Lys was played by ann" in told
    assert "Lys has this only here" in told
