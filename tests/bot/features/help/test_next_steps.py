"""/help names what is waiting for a player, and what a GM can do next."""


async def test_a_gm_is_led_from_an_empty_channel_to_the_first_fight(blank):
    assert "Be the GM of Fading Suns, Tri-Stat, Chaos or another game" in await blank.do(blank.gm, "help")
    await blank.do(blank.gm, "table setup")
    await blank.do(blank.ann, "character create", name="Erian")
    seen = await blank.do(blank.gm, "help")
    assert seen.title == "You are the GM of this game of Fading Suns"
    assert "/npc add name:Thug like:Thug count:2" in seen

    await blank.do(blank.gm, "npc add", name="Thug")
    seen = await blank.do(blank.gm, "help")
    assert seen.title == "Ready to play"
    assert "Prepare an ambush, keep it, and see how it would go" in seen
    assert "Ask for a test, or let time pass" in seen


async def test_the_gm_of_a_game_with_no_roll_is_led_to_give_it_one(blank):
    await blank.do(blank.gm, "table setup", system="plain")
    await blank.do(blank.gm, "npc add", name="Thug")
    seen = await blank.do(blank.gm, "help")
    assert "Give the game a roll, or other rules /game edit" in seen
    assert "Ask for a test" not in seen


async def test_a_call_a_blank_sheet_and_points_are_named_only_to_whom_they_wait_for(game):
    await game.do(game.gm, "call", skill="Observe", who="Erian")
    await game.do(game.gm, "counter", name="XP", change=2, target="Erian")
    seen = await game.do(game.ann, "help")
    assert "Answer the GM's call /roll skill:Observe" in seen
    assert "Spend 2 points" in seen
    assert "Fill in" not in seen

    await game.do(game.bob, "character create", name="Pip")
    seen = await game.do(game.bob, "help")
    assert "Fill in Pip's sheet, which is blank" in seen
    assert "Answer" not in seen
    assert "Spend" not in seen


async def test_a_player_is_told_to_join_a_fight_or_how_to_take_their_turn(game):
    await game.do(game.gm, "fight start", who="Erian, Guard")
    assert (await game.do(game.bob, "help")).title == "A fight is on"
    assert "It is your turn, as Erian. Press Attack" in await game.do(game.ann, "help")
    await game.do(game.gm, "fight next")
    assert "On your turn, press Attack" in await game.do(game.ann, "help")


async def test_advice_on_a_borrowed_turn_names_the_borrowed_character(game):
    await game.do(game.ann, "away", days=3, lend_to=game.bob)
    await game.do(game.gm, "fight start", who="Erian")
    seen = await game.do(game.bob, "help")
    assert "It is your turn, as Erian" in seen
    assert "/status character:Erian" in seen


async def test_advice_is_for_the_usual_character_until_they_fall_and_another_has_the_turn(game):
    await game.do(game.ann, "character create", name="Pip")
    await game.do(game.gm, "fight start", who="Erian, Guard")
    assert "Fill in Pip's sheet" in await game.do(game.ann, "help")
    await game.do(game.gm, "condition", target="Pip", condition="Unconscious")
    assert (await game.do(game.ann, "help")).title == "Round 1: Erian's turn"


async def test_treatment_is_named_by_its_kind_and_only_while_it_can_help(game):
    await game.do(game.gm, "condition", target="Erian", condition="Surrendered")
    assert "/treat" not in await game.do(game.ann, "help")
    assert "/treat" not in await game.do(game.ann, "status")
    await game.do(game.gm, "condition", target="Erian", condition="Bleed")
    assert "For first aid by someone else, use /treat target:Erian" in await game.do(game.ann, "help")
    assert "For first aid by someone else, use /treat target:Erian" in await game.do(game.ann, "status")

    assert "Give Erian first aid" in await game.do(game.bob, "help")
    await game.do(game.bob, "treat", target="Erian", modifier=-12, dice=[2, 3])
    assert "Give Erian first aid" not in await game.do(game.bob, "help")


async def test_advice_on_a_second_characters_turn_names_them(game):
    await game.do(game.ann, "character create", name="Pip")
    await game.do(game.gm, "fight start", who="Erian")
    assert "/status character:Erian" in await game.do(game.ann, "help")
