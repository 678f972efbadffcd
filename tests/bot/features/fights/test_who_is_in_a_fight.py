"""Who starts in a fight, who joins and leaves it, and where its commands reach."""

from tests.support.discord import reading


async def test_only_a_gm_starts_one_and_it_takes_only_one_who_is_able(game):
    await game.refuse(game.ann, "fight start", "Only a GM can start a fight")
    await game.refuse(game.ann, "fight leave", "There is no fight going on.")
    await game.do(game.gm, "condition", target="Lys", condition="Unconscious")
    await game.refuse(game.gm, "fight start", "Nobody there is able to fight.", who="Lys")
    assert "Round 1: Guard's turn" in await game.do(game.gm, "fight start", who="Lys, Guard")


async def test_an_encounter_has_its_own_ground_unless_another_is_given(game):
    await game.do(game.gm, "bestiary save", who="Guard", name="Raid", places="Gate 0, Wall 60")
    await game.do(game.gm, "fight start", encounter="Raid")
    assert "📍 Wall 60 m" in reading(game.tracker())
    await game.do(game.gm, "undo")
    await game.do(game.gm, "fight start", encounter="Raid", distance=5)
    assert "📍 Far 5 m" in reading(game.tracker())


async def test_a_private_thread_offers_those_who_are_there_and_then_the_other_players(game):
    await game.do(game.bob, "character create", name="Mira")
    thread = await game.thread(private=True)
    await game.do(game.gm, "npc add", name="Spy", at=thread)
    asked = await game.attempt(game.gm, "fight start", at=thread)
    assert asked.menu("Choose…") == ["Spy", "Erian", "Lys", "Mira", "Guard"]


async def test_neither_a_new_initiative_nor_rejoining_gives_back_an_action(game):
    await game.do(game.gm, "fight start")
    await game.do(game.bob, "act", action="aim")
    await game.do(game.gm, "fight join", character="Lys", initiative=2)
    assert "Actions 2 left" in await game.do(game.bob, "status")
    await game.do(game.ann, "act", action="aim")
    await game.do(game.ann, "fight next")
    await game.do(game.ann, "fight leave")
    await game.do(game.ann, "fight join")
    assert "Actions 2 left" in await game.do(game.ann, "status")


async def test_someone_who_comes_from_another_fight_has_all_their_actions(game):
    cellar = await game.thread()
    await game.do(game.gm, "fight start", who="Erian")
    await game.do(game.gm, "fight start", who="Lys, Guard", at=cellar)
    await game.do(game.bob, "act", action="aim", at=cellar)
    await game.do(game.bob, "fight leave")
    await game.do(game.bob, "fight join")
    assert "Actions 3 left" in await game.do(game.bob, "status")


async def test_only_a_gm_says_where_someone_comes_in(game):
    await game.do(game.gm, "fight start", who="Erian, Guard", distance=20)
    await game.refuse(game.bob, "fight join", "Only a GM can choose where", place="Far")
    assert "📍 Far 20 m · Lys, Guard" in await game.do(game.gm, "fight join", character="Lys", place="Far")


async def test_a_group_gives_its_free_members_to_join_and_its_living_ones_to_move(game):
    await game.do(game.gm, "npc add", name="Pirate", count=3)
    await game.do(game.gm, "fight start", who="Erian, Pirate 1-2")
    assert (await game.do(game.gm, "fight join", character="Pirate*")).title == "Pirate 3 joins the fight"
    await game.do(game.gm, "condition", target="Pirate 2", condition="Dead")
    moved = await game.do(game.gm, "fight join", character="Pirate*", initiative=1)
    assert moved.title == "Pirate 1 and Pirate 3 move in the order"


async def test_someone_taken_out_of_a_threads_fight_is_still_in_its_scene(game):
    cellar = await game.thread()
    await game.do(game.gm, "fight start", who="Erian, Guard", at=cellar)
    await game.do(game.gm, "condition", target="Guard", condition="Blinded", value=1)
    await game.do(game.gm, "fight leave", character="Guard")
    assert "Guard Blinded ends" in await game.do(game.gm, "fight next", at=cellar)


async def test_a_secret_fight_is_left_and_refused_in_private_with_no_buttons(game):
    old_turn = await game.do(game.gm, "fight start")
    await game.do(game.gm, "fight end")
    thread = await game.thread(private=True)
    await game.insist(game.gm, "fight start", who="everyone", at=thread)
    late = await game.press(game.gm, old_turn, "Attack")
    assert (late.refused, late.buttons) == (True, [])
    assert (await game.do(game.gm, "fight leave", character="Guard")).private


async def test_naming_a_character_ends_their_turn_in_whichever_fight_they_are(game):
    cellar, lounge = await game.thread("cellar"), await game.thread("lounge")
    await game.do(game.gm, "fight start", who="Erian")
    await game.do(game.gm, "fight start", who="Lys, Guard", at=cellar)
    await game.do(game.bob, "fight next", character="Lys")
    assert reading(game.tracker(cellar)).startswith("📌 Round 1: Guard's turn")
    assert (await game.do(game.bob, "fight order", at=lounge)).buttons == []
    await game.do(game.bob, "fight leave")
    await game.refuse(game.bob, "fight next", "That turn isn't yours to end.", character="Lys")


async def test_a_threads_fight_counts_deeds_there_and_in_the_channel_and_not_in_another_thread(game):
    cellar, lounge = await game.thread("cellar"), await game.thread("lounge")
    await game.do(game.gm, "npc add", name="Squire", side="party")
    await game.do(game.gm, "fight start", at=cellar, mode="sides")
    await game.do(game.gm, "act", character="Squire", action="aim", at=lounge)
    await game.do(game.ann, "act", action="aim", at=cellar)
    await game.do(game.bob, "act", action="aim")
    lines = reading(game.tracker(cellar)).splitlines()
    assert [line.split()[1] for line in lines if "has acted" in line] == ["Erian", "Lys"]


async def test_a_panel_opened_in_the_channel_for_a_threads_fight_outlasts_other_entries(game):
    await game.do(game.gm, "fight start", at=await game.thread())
    panel = await game.press(game.ann, await game.do(game.ann, "fight order"), "Attack")
    await game.do(game.gm, "condition", target="Lys", condition="Blinded")
    assert (await game.press(game.ann, panel, "Roll", dice=[1, 2])).title == "Erian misses Guard"


async def test_filling_in_a_blank_sheet_moves_its_turn_unless_a_gm_has_set_it(blank):
    game = blank
    await game.do(game.gm, "table setup", system="chaos")
    await game.do(game.ann, "character create", name="Erian")
    await game.do(game.bob, "character create", name="Lys")
    await game.do(game.gm, "fight start")
    await game.do(game.gm, "fight join", character="Lys", initiative=4)
    assert "Initiative is now 7" in await game.do(game.ann, "character set", sheet="INIT 7")
    assert "Initiative is now" not in await game.do(game.bob, "character set", sheet="INIT 9")
    order = await game.do(game.gm, "fight order")
    assert ("Erian at 7 " in order, "Lys at 4 " in order) == (True, True)


async def test_a_late_sheet_adds_to_the_die_that_was_rolled_and_changes_nothing_by_sides(blank):
    game = blank
    await game.do(game.gm, "table setup", system="d20")
    await game.do(game.ann, "character create", name="Erian")
    await game.do(game.bob, "character create", name="Lys")
    await game.do(game.gm, "fight start", who="Erian", dice=[17])
    await game.do(game.gm, "fight start", who="Lys", mode="sides", at=await game.thread())
    assert "Initiative is now 19" in await game.do(game.ann, "character set", sheet="Agility 2")
    assert "Initiative is now" not in await game.do(game.bob, "character set", sheet="Agility 2")
