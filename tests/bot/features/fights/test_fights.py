from tests.support.discord import rarer, row


async def test_turns_ping_their_player_and_offer_what_helps(game):
    await game.do(game.ann, "attack", target="Guard", dice=[1, 2])
    await game.do(game.gm, "condition", target="Erian", condition="prone")
    first = await game.do(game.gm, "fight start")
    assert "Round 1: Erian's turn" in first
    assert (game.pinged(), row(first.message)) == ([game.ann.id], ["End turn", "Attack", "Details"])
    choices = ["Stand", "Dodge", "Reload Medium Revolver", "Aim", "Take cover", "Surrender"]
    assert list(rarer(first.message)) == choices

    await game.restart()
    assert (await game.press(game.bob, first, "Stand")).refused
    assert (await game.press(game.ann, first, "Stand")).title == "Erian stands up"
    assert "done that already" in await game.press(game.ann, first, "Stand")
    assert "6/6 shots" in await game.press(game.ann, first, "Reload")
    assert "Third action −4" in await game.do(game.ann, "attack", target="Guard", dice=[3, 4])
    await game.refuse(game.ann, "act", "all three actions", action="dodge")
    assert (await game.press(game.bob, first, "End turn")).refused
    assert (await game.press(game.ann, first, "End turn")).title == "Round 1: Lys's turn"
    assert game.pinged() == [game.bob.id]


async def test_an_old_end_turn_button_does_nothing(game):
    first = await game.do(game.gm, "fight start")
    await game.do(game.ann, "fight next")
    for who in (game.ann, game.gm):
        assert "turn that is over" in await game.press(who, first, "End turn")
    await game.refuse(game.ann, "fight next", "isn't yours")
    assert (await game.do(game.ann, "fight order")).title == "Round 1: Lys's turn"


async def test_the_gm_acts_as_the_npc_whose_turn_it_is_and_out_of_turn_is_noted(game):
    await game.do(game.gm, "fight start", who="Guard")
    assert game.pinged() == [game.gm.id]
    await game.do(game.gm, "fight join", character="Erian", initiative=0)
    own = await game.do(game.gm, "attack", target="Erian", dice=[2, 3])
    assert own.title == "Guard misses Erian"
    assert "Out of turn" not in own
    assert "Out of turn" in await game.do(game.ann, "attack", target="Guard", dice=[2, 3])


async def test_leaving_and_joining(game):
    await game.do(game.gm, "fight start")
    await game.do(game.ann, "fight next")
    await game.do(game.ann, "fight leave")
    assert (await game.do(game.ann, "fight order")).title == "Round 1: Lys's turn"
    left = await game.do(game.bob, "fight leave")
    assert "Round 1: Guard is next" in left
    assert "Round 1: Guard's turn" in await game.press(game.gm, left, "Next turn")
    await game.refuse(game.ann, "fight join", "Only a GM", initiative=20)
    await game.do(game.ann, "fight join")
    await game.refuse(game.ann, "fight join", "already")
    await game.do(game.gm, "fight join", character="Lys", initiative=1)
    turns = [(await game.do(game.gm, "fight next")).title for _ in range(3)]
    assert turns == ["Round 2: Erian's turn", "Round 2: Guard's turn", "Round 2: Lys's turn"]


async def test_the_fallen_are_passed_over_and_stunned_costs_an_action(game):
    await game.do(game.gm, "fight start")
    await game.do(game.gm, "condition", target="Lys", condition="Unconscious")
    await game.do(game.gm, "condition", target="Guard", condition="Stunned")
    seen = await game.do(game.ann, "fight next")
    assert seen.title == "Round 1: Guard's turn"
    assert "loses the first action" in seen
    assert "Actions 2 left" in seen


async def test_nobody_left(game):
    await game.do(game.gm, "fight start", who="Erian")
    await game.do(game.gm, "condition", target="Erian", condition="Dead")
    assert "nobody is left" in await game.do(game.gm, "fight next")
    await game.do(game.gm, "fight leave", character="Erian")
    assert "nobody is left" in await game.do(game.gm, "fight next")
    assert "Lys's turn" in await game.do(game.bob, "fight join")
    await game.do(game.gm, "fight end")
    await game.refuse(game.gm, "fight next", "no fight")


async def test_deleting_a_combatant(game):
    await game.do(game.gm, "fight start")
    start = game.state()
    assert "Lys is next" in await game.do(game.gm, "character delete", character="Erian")
    assert "Erian" not in await game.do(game.gm, "fight order")
    await game.do(game.gm, "fight next")
    await game.do(game.gm, "fight end")
    for _ in range(3):
        await game.do(game.gm, "undo")
    assert game.state() == start


async def test_each_fire_ticks_once_a_round_in_or_out_of_the_fight(game):
    await game.do(game.gm, "npc add", name="Torch", count=3)
    await game.do(game.gm, "condition", target="Torch 1, Torch 2, torch3", condition="Burning")
    await game.do(game.gm, "fight start", who="Erian, Torch 1")
    await game.do(game.gm, "fight next")
    seen = await game.do(game.gm, "fight next", dice=[3, 3, 3, 3, 1, 1])
    assert seen.title == "End of round 1: Torch 3 is dead"
    assert seen.text.count("Pain 1 · Total DMG 1 · Burning") == 2
    assert "Round 2: Erian's turn" in seen
    assert not seen.result.followups


async def test_a_hundred_rounds_of_bleeding_make_one_summary(game):
    await game.do(game.gm, "npc add", name="Rat", count=25)
    await game.do(
        game.gm, "condition", target=", ".join(f"Rat {n}" for n in range(1, 26)), condition="Bleed", value=2
    )
    await game.refuse(game.gm, "time", "0 to 100", rounds=101)
    seen = await game.do(game.gm, "time", rounds=100, dice=[3] * 5000)
    assert seen.text.count("holds on against the bleeding ×100") == 25
    assert seen.buttons == ["Details"]
    log = await game.file(await game.do(game.ann, "table log"))
    assert log.decode().count("Bleed test") == 2500


async def test_hours_and_days(game):
    await game.do(game.gm, "damage", target="Erian, Lys", rank=1, impact=20, type="Blunt", dice=[2, 2, 2, 2])
    await game.do(game.gm, "condition", target="Lys", condition="Bleed")
    asked = await game.refuse(game.gm, "time", "Still bleeding or burning: Lys", days=3, hours=24)
    seen = await game.press(game.gm, asked, "Count them as treated")
    assert "Erian heals 1 wound" in seen
    assert "Lys is treated in time" in seen
    await game.refuse(game.gm, "time", "either rounds")
    await game.refuse(game.gm, "time", "either rounds", rounds=1, rest=True)


async def test_sides(game):
    players = await game.do(game.gm, "fight start", mode="sides")
    assert "Erian and Lys to act" in players
    assert game.pinged() == [game.ann.id, game.bob.id]
    assert "Round 1: Erian to act" in await game.press(game.bob, players, "End turn")
    for who in (game.bob, game.gm):
        assert (await game.press(who, players, "End turn")).refused
    npcs = await game.do(game.gm, "fight next", character="Erian")
    assert (npcs.title, game.pinged()) == ("Round 1: Guard to act", [game.gm.id])
    assert (await game.press(game.gm, npcs, "End turn")).title == "Round 2: Erian and Lys to act"
    assert (await game.do(game.gm, "fight next")).title == "Round 2: Guard to act"


async def test_someone_who_bleeds_is_led_to_first_aid(game):
    await game.do(game.gm, "condition", target="Lys", condition="Bleed")
    assert "Give Lys first aid /treat target:Lys" in await game.do(game.ann, "help")
    turn = await game.do(game.gm, "fight start")
    ended = await game.do(game.gm, "fight end")
    assert "stops bleeding" in await game.press(game.bob, ended, "Treat Lys", dice=[5, 5])
    for _ in range(2):
        await game.do(game.gm, "undo")
    assert "isn't yours" in await game.press(game.bob, turn, "Treat Lys")
    treated = await game.press(game.ann, turn, "Treat Lys", dice=[6, 6])
    assert ("stops bleeding" in treated, "Treat Lys" in treated.buttons) == (True, False)
    assert "no wound that needs first aid" in await game.press(game.ann, turn, "Treat Lys")
