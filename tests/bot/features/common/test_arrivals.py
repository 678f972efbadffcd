"""NPCs who come and go, and the warnings about a newcomer's prefix."""

from tests.support.discord import reading

SAME_PREFIX = "have the same prefix"


async def test_only_one_persons_characters_clash_over_a_prefix(game):
    assert SAME_PREFIX not in await game.do(game.ann, "character set", sheet="prefix e:")
    assert SAME_PREFIX not in await game.do(game.bob, "character set", sheet="prefix e:")
    await game.do(game.ann, "character create", name="Edda")
    assert f"Erian and Edda {SAME_PREFIX}" in await game.do(game.ann, "character set", sheet="prefix E:")


async def test_the_narrators_prefix_is_not_spoken_of_when_a_new_npc_has_none(game):
    warning = "The narrator has the same prefix as Guard"
    assert warning in await game.do(game.gm, "character set", character="Guard", sheet="prefix n:")
    assert warning not in await game.do(game.gm, "npc add", name="Thug")


async def test_a_newcomer_whose_name_is_taken_leaves_the_others_theirs(game):
    thread = await game.thread(private=True)
    await game.do(game.gm, "npc add", name="Rat", sheet="Sneak 1", offstage=True)
    await game.do(game.gm, "npc add", name="Rat 2", sheet="Sneak 9", offstage=True)
    await game.do(game.gm, "npc add", name="Rat", at=thread)
    await game.do(game.gm, "npc reveal", who="Rat*", at=thread)
    assert "Sneak 9" in await game.do(game.gm, "character sheet", character="Rat 2", at=thread)
    assert "Sneak 1" in await game.do(game.gm, "character sheet", character="Rat 3", at=thread)


async def test_an_npc_who_is_dismissed_and_returns_elsewhere_is_out_of_the_fight(game):
    await game.do(game.gm, "npc add", name="Thug")
    await game.do(game.gm, "fight start")
    await game.do(game.gm, "npc dismiss", who="Thug")
    await game.do(game.gm, "npc reveal", who="Thug", at=await game.thread())
    assert "Thug" not in reading(game.tracker())
