import pytest


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("attack", {"character": "Lys", "dice": [1, 2]}),
        ("damage", {"impact": 5, "type": "Poison", "dice": [5, 6]}),
    ],
)
async def test_an_attack_that_did_nothing_is_what_is_taken_back(game, command, options):
    await game.do(game.gm, "condition", target="Erian", condition="Pain")
    harmless = await game.do(game.gm, command, target="Guard", **options)
    assert (await game.do(game.gm, "undo")).title == f"Taken back: {harmless.title}"
    assert "Pain 1" in await game.do(game.ann, "status")


async def test_a_blocked_undo_names_the_entries_in_its_way(game):
    for target, condition in (("Lys", "Pain"), ("Lys", "Bleed"), ("Erian", "Pain"), ("Lys", "Stunned")):
        await game.do(game.gm, "condition", target=target, condition=condition)
    await game.refuse(game.gm, "undo", "Undo #8 and #6 first", entry="5")
    await game.do(game.gm, "undo", entry="8")
    await game.do(game.gm, "undo", entry="6")
    assert "Lys Unhurt" in await game.do(game.gm, "undo", entry="5")


async def test_it_names_what_is_in_their_way_too(game):
    await game.do(game.gm, "condition", target="Lys", condition="Pain")
    await game.do(game.gm, "condition", target="Lys, Erian", condition="Bleed")
    await game.do(game.gm, "condition", target="Erian", condition="Stunned")
    await game.refuse(game.gm, "undo", "Undo #7 and #6 first", entry="5")
    await game.do(game.gm, "undo", entry="7")
    await game.refuse(game.gm, "undo", "Undo #6 first.", entry="5")


async def test_undo_in_a_fight_gives_fresh_buttons_and_says_what_is_restored(game):
    await game.do(game.gm, "fight start")
    await game.do(game.ann, "attack", target="Guard", dice=[1, 2])
    undone = await game.do(game.gm, "undo")
    assert "6/6 shots" in undone
    assert "Actions 3 left" in undone
    assert (await game.press(game.ann, undone, "End turn")).title == "Round 1: Lys's turn"

    back = await game.do(game.gm, "undo")
    assert game.pinged() == [game.ann.id]
    assert (await game.press(game.ann, back, "End turn")).title == "Round 1: Lys's turn"


async def test_an_old_change_that_was_reversed_and_made_again_does_not_take_the_new_one_with_it(game):
    for value in (1, 0, 1):
        await game.do(game.gm, "condition", target="Erian", condition="Stunned", value=value)
    await game.refuse(game.gm, "undo", "Undo #7 and #6 first", entry="5")
