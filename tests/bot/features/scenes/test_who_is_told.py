"""Nobody is left to guess what a private thread keeps, or what waits there."""

import pytest

from tests.support.discord import reading


@pytest.fixture
async def whispers(game):
    """A private thread of the GM's and Ann's, where both have played."""
    thread = await game.thread("whispers", private=True)
    await game.do(game.gm, "narrate", text="It is dark.", at=thread)
    await game.do(game.ann, "say", text="Psst.", at=thread)
    return thread


def heard(place, viewer):
    return "\n".join(reading(message) for message in place.history(viewer=viewer))


async def test_a_giver_is_told_when_a_secret_gift_reaches_no_player(game, whispers):
    untold = "Lys has this only here. Their player hasn't played in this thread"
    assert "only here" not in await game.do(game.ann, "item add", item="Seal", count=2, at=whispers)
    for _ in range(2):
        assert untold in await game.do(game.ann, "item give", item="Seal", to="Lys", at=whispers)
    assert untold in await game.do(game.gm, "counter", name="Debt", value=2, target="Lys", at=whispers)
    assert "only here" not in await game.do(game.gm, "item add", item="Rope", character="Erian", at=whispers)
    assert "Seal" not in heard(game.channel, game.bob)


async def test_a_gift_that_everyone_knows_of_is_told_to_its_player(game, whispers):
    await game.do(game.ann, "item add", item="Rope")
    assert "only here" not in await game.do(game.ann, "item give", item="Rope", to="Lys", at=whispers)
    assert "Lys Rope 0 → 1" in heard(game.channel, game.bob)


async def test_a_secret_shop_is_marked_as_known_only_in_its_thread(game, whispers):
    assert "known only" not in await game.do(game.gm, "item shop", stock="Rope for 2")
    assert "known only" not in await game.do(game.ann, "item shop", at=whispers)
    assert "known only in this thread" in await game.do(game.gm, "item shop", stock="Vial for 5", at=whispers)
    assert "Known only here The shop" in await game.do(game.gm, "table show", at=whispers)
    assert "shop" not in await game.do(game.gm, "table show")
    await game.do(game.gm, "item shop", open=False, at=whispers)
    assert "shop" not in await game.do(game.gm, "table show", at=whispers)


async def test_an_import_tells_its_gm_alone_which_scenes_wait_for_a_place(game, whispers):
    await game.do(game.bob, "say", text="Ahoy.", at=await game.thread("docks"))
    await game.do(game.gm, "fight start", who="Erian, Guard", at=whispers)
    await game.do(game.gm, "call", skill="Observe", who="Erian", at=whispers)
    data = await game.file(await game.do(game.gm, "table export"))
    other = game.guild.create_text_channel("other")
    await game.do(game.gm, "table import", at=other, file=("campaign.json", data))
    listed = "whispers (private) has a fight (Erian and Guard) and a call for rolls\ndocks has no fight or call"
    assert f"wait for a place\n{listed}" in heard(other, game.gm)
    assert "moves in" in heard(other, game.bob)
    assert "whispers" not in heard(other, game.bob)


@pytest.mark.parametrize("lends", [True, False])
async def test_a_private_fight_is_told_when_its_only_player_goes_away_in_public(game, whispers, lends):
    await game.do(game.gm, "fight start", who="Erian, Guard", mode="sides", at=whispers)
    await game.do(game.ann, "away", days=3, **({"lend_to": game.bob} if lends else {}))
    assert "Nobody is playing Erian here now" in heard(whispers, game.gm)
    assert game.pinged() == [game.gm.id]
    assert "fight" not in heard(game.channel, game.bob)


async def test_a_private_fight_goes_on_under_a_loan_that_is_made_there(game, whispers):
    await game.do(game.gm, "fight start", who="Erian, Guard", mode="sides", at=whispers)
    await game.do(game.ann, "away", days=3, lend_to=game.bob, at=whispers)
    assert "Nobody is playing" not in heard(whispers, game.gm)
