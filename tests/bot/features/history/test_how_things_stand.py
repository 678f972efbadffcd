"""The end of a recap's digest, which says who fell and what waits, and the dice at the end of a log."""

from bot.features.history.log import DiceTally, Log
from tests.support.record import context_of


async def digest(game, who):
    return (await game.do(who, "recap")).text.splitlines()


async def waiting(game, who):
    return [line for line in await digest(game, who) if line.startswith(("Waiting", "Still", "Nothing waits"))]


async def test_those_who_fell_are_named_if_they_are_still_down_or_have_gone(game):
    await game.do(game.gm, "npc add", name="Rat")
    await game.do(game.gm, "condition", target="Guard, Lys, Rat", condition="Unconscious")
    await game.do(game.gm, "condition", target="Lys", condition="Unconscious", value=0)
    await game.do(game.gm, "npc remove", who="Rat")
    lines = await digest(game, game.ann)
    assert "Fell Guard; Rat" in lines
    assert "Erian Unhurt" in lines


async def test_each_hears_of_their_own_turn_or_roll_and_a_gm_of_others_too(game):
    await game.do(game.gm, "fight start", who="Erian, Guard", mode="sides")
    await game.do(game.gm, "call", skill="Observe", who="Erian")
    assert "Fight Round 1: Erian to act" in await digest(game, game.bob)
    assert await waiting(game, game.ann) == [
        "Waiting on you Erian to take their turn",
        "Waiting on you Erian to roll Observe",
    ]
    assert await waiting(game, game.bob) == ["Nothing waits on you."]
    assert await waiting(game, game.gm) == [
        "Still waiting for Erian to take their turn",
        "Still waiting for Erian to roll Observe",
        "Nothing waits on you.",
    ]


async def test_one_who_has_not_played_in_a_private_thread_hears_of_their_turn_there(game):
    cellar = await game.thread("cellar", private=True)
    await game.do(game.ann, "away", days=1, lend_to=game.bob)
    await game.do(game.gm, "fight start", who="Erian, Lys, Guard", mode="sides", at=cellar)
    assert await waiting(game, game.bob) == ["Waiting on you in #cellar"]


async def test_one_who_is_pinged_into_a_private_thread_hears_of_their_roll_there(game):
    cellar = await game.thread("cellar", private=True)
    await game.do(game.gm, "call", skill="Observe", who="Lys", at=cellar)
    assert await waiting(game, game.bob) == ["Waiting on you in #cellar"]
    assert await waiting(game, game.ann) == ["Nothing waits on you."]
    assert await waiting(game, game.gm) == ["Still waiting in #cellar", "Nothing waits on you."]


async def test_a_log_tallies_no_die_that_is_hidden_or_behind_a_spoiler(game):
    await game.do(game.ann, "say", text="No spoiler here: [[d4]]", dice=[1])
    await game.do(game.ann, "dice", roll="||d4||", dice=[2])
    await game.do(game.ann, "dice", roll="d4", hidden=True, dice=[3])
    log = Log(await context_of(game, game.bob))
    assert len([told async for told in log.newest_first()]) == 7
    assert log.tallies == [DiceTally("ann", (1, 0, 0, 0))]


async def test_the_only_fight_is_said_to_be_elsewhere_if_it_is(game):
    await game.do(game.gm, "fight start", who="Erian, Guard", mode="sides", at=await game.thread("docks"))
    assert any(line.startswith("Fight in ") for line in await digest(game, game.bob))


async def test_a_fight_that_is_stalled_for_an_absent_player_waits_on_the_gm(game):
    cellar = await game.thread("cellar", private=True)
    await game.do(game.gm, "fight start", who="Erian, Guard", mode="sides", at=cellar)
    await game.do(game.ann, "away", days=1, lend_to=game.bob)
    (line,) = await waiting(game, game.gm)
    assert line.startswith("Waiting on you in ")
    assert "Waiting on you to act for Erian" in await game.do(game.gm, "recap", at=cellar)


async def test_nothing_is_said_to_be_in_store_for_the_dead(game):
    await game.do(game.gm, "condition", target="Lys", condition="Dead")
    table = (await context_of(game, game.gm)).table
    corpse = table.named("Lys").character.with_state(unconscious=7)
    assert [note for note in table.game.turns.notes(corpse) if note.label == "Next"] == []
