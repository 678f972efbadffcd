"""What an erasure leaves to those who stay, and tells them."""

import pytest

from tests.support.discord import reading


async def test_a_borrowers_own_dice_stay_in_their_post(game):
    await game.do(game.ann, "away", days=3, lend_to=game.bob)
    await game.attempt(game.bob, "say", text="Borrowed [[2d6]]", character="Erian", dice=[2, 5])
    await game.do(game.ann, "privacy delete", confirm=True)
    assert "you had borrowed have left" in reading(game.channel.history()[-1])
    recap = await game.do(game.gm, "recap", count=5)
    assert ("rolled 7" in recap, "Erian" in recap) == (True, False)


async def test_someone_whom_the_leaver_held_is_told_that_they_are_free(game):
    game.die.fallback = lambda sides: 4
    await game.do(game.gm, "attack", character="Erian", target="Lys", move="Grapple", modifier=20)
    await game.do(game.ann, "privacy delete", confirm=True)
    assert "Lys is no longer held" in reading(game.channel.history()[-1])


async def test_a_secret_fight_says_that_it_waits_for_a_gm_who_has_not_come(game):
    game.die.fallback = lambda sides: 4
    thread = await game.thread(private=True)
    await game.do(game.gm, "fight start", who="Erian, Guard", at=thread)
    await game.do(game.gm, "table gm", member=game.bob)
    await game.do(game.gm, "table gm", member=game.gm, remove=True)
    assert "No GM has played in this thread" in await game.do(game.ann, "fight next", at=thread)


@pytest.mark.parametrize("is_undone_first", [False, True])
async def test_an_undo_or_redo_of_the_leavers_gift_says_that_nothing_changes(game, is_undone_first):
    await game.do(game.ann, "character give", player=game.bob)
    if is_undone_first:
        await game.do(game.gm, "undo")
    await game.do(game.ann, "privacy delete", confirm=True)
    assert "Nothing changes" in await game.do(game.gm, "undo", redo=is_undone_first)


async def test_a_plain_undo_stops_at_what_was_done_only_to_the_leaver(game):
    await game.do(game.gm, "item add", item="Rope", character="Lys")
    await game.do(game.gm, "item add", item="Torch", character="Erian")
    await game.do(game.ann, "privacy delete", confirm=True)
    assert "Nothing changes" in await game.do(game.gm, "undo")
    assert "Lys gets Rope" in await game.do(game.gm, "undo")


async def test_the_undo_of_a_miss_speaks_of_no_deleted_data(game):
    for _ in range(2):
        await game.do(game.bob, "attack", target="Guard", modifier=-20, dice=[2, 3])
    assert "deleted" not in await game.do(game.gm, "undo")


async def test_a_borrowers_post_says_that_the_leavers_test_is_gone(game):
    await game.do(game.ann, "away", days=3, lend_to=game.bob)
    await game.attempt(game.bob, "say", text="Quiet. [[Sneak]]", character="Erian", dice=[2, 5])
    await game.do(game.ann, "privacy delete", confirm=True)
    ((number,),) = game.query("SELECT number FROM journal WHERE story LIKE '%Quiet%'")
    assert "roll has gone with them" in await game.do(game.gm, "recap", entry=str(number))


async def test_an_erased_post_blocks_no_redo_of_what_was_undone_before_it(game):
    await game.attempt(game.ann, "say", text="Mine.")
    await game.attempt(game.gm, "narrate", text="The door opens.")
    for words in ("The door opens.", "Mine."):
        ((number,),) = game.query(f"SELECT min(number) FROM journal WHERE story LIKE '%{words}%'")
        await game.do(game.gm, "undo", entry=str(number))
    await game.do(game.ann, "privacy delete", confirm=True)
    assert "Put back: The GM narrates" in await game.do(game.gm, "undo", redo=True)
    await game.refuse(game.gm, "undo", "someone has deleted their data", redo=True)
    assert "[deleted] says (put back)" not in await game.do(game.gm, "recap", count=9)
