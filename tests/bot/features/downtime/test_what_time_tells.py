"""What /time tells the table, and what it keeps from it."""

from tests.bot.features.downtime.test_calendar import wound


async def with_a_hurt_boss(game, rank):
    await game.do(game.gm, "npc add", name="Boss", sheet="Vitality 3", hidden=True)
    await wound(game, "Boss", rank)


async def told_to_bob(game):
    ((entry,),) = game.query("SELECT count(*) FROM journal")
    return await game.do(game.bob, "recap", entry=str(entry))


async def test_the_day_on_which_a_hidden_npc_heals_is_not_told(game):
    await with_a_hurt_boss(game, 1)
    await wound(game, "Erian", 2)
    await game.do(game.gm, "time", until="healed", who="everyone")
    seen = await told_to_bob(game)
    assert "Boss heals 1 wound\n" in seen
    assert "Erian heals 1 wound (Day 9)" in seen
    assert "Only for" not in seen


async def test_a_hidden_npc_does_not_decide_how_long_the_party_waits(game):
    await with_a_hurt_boss(game, 2)
    await game.refuse(game.gm, "time", "name only NPCs", until="healed", who="Erian, Boss")
    await wound(game, "Erian", 1)
    rest = await game.do(game.gm, "time", until="healed", who="Erian, Boss")
    assert "Still mending Boss" in await game.press(game.gm, rest, "Details")
    seen = await told_to_bob(game)
    assert seen.title == "Time passes, 4 days of rest"
    assert "Still mending" not in seen
    alone = await game.do(game.gm, "time", until="healed", who="Boss")
    assert "It takes 4 days" in await game.press(game.gm, alone, "Details")


async def test_those_who_run_ahead_of_a_secret_fight_are_named_and_its_fighters_are_not(game):
    whispers = await game.thread(private=True)
    await game.do(game.gm, "fight start", who="Erian, Guard", at=whispers)
    seen = await game.do(game.gm, "time", days=30)
    assert "For Lys it is now Day 31" in seen
    assert not any(word in seen for word in ("Erian", "Guard", "fight"))


async def test_someone_who_is_still_incapacitated_is_not_said_to_recover(blank):
    await blank.do(blank.gm, "table setup", system="tristat")
    await blank.do(blank.ann, "character create", name="Mira", sheet="Body 4, Soul 4")
    blank.die.fallback = lambda sides: sides
    await blank.do(blank.gm, "damage", target="Mira", amount="50")
    seen = await blank.do(blank.gm, "time", hours=1)
    assert ("Mira is doing better" in seen, "Incapacitated" in seen, "recovers" in seen) == (True, True, False)


async def test_a_healing_time_is_never_rounded(game):
    await wound(game, "Erian", 1)
    assert "Left to heal Erian 2 days and 6 hours" in await game.do(game.gm, "time", hours=42)
    assert "heals in 2 days and 6 hours" in await game.do(game.ann, "status")
