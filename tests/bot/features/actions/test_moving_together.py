"""Where a move goes, who goes along, and what it leaves of the turn."""

import pytest

from bot.features.fights.buttons import OfferMoves
from bot.sandbox import presses
from tests.support.discord import Seen, menus, reading, row


@pytest.fixture
async def pirates(game):
    """Erian and Lys are at the Gate, and three pirates on the Wall."""
    await game.do(game.gm, "npc add", name="Pirate", count=3)
    game.turn = await game.do(game.gm, "fight start", who="players, Pirate*", places="Gate 0, Yard 22, Wall 30")
    return game


async def move(game, to, who="Pirate*"):
    return await game.do(game.gm, "move", to=to, character=who)


async def test_a_groups_name_means_the_nearest_of_them_who_is_standing(pirates):
    game = pirates
    await game.do(game.gm, "fight ground", who="Pirate 1", place="4")
    await game.do(game.gm, "fight ground", who="Pirate 3", place="8")
    await game.do(game.gm, "condition", target="Pirate 1", condition="Unconscious")
    assert (await game.do(game.ann, "move", to="Pirate*")).title == "Erian moves 8 m to Pirate 3"
    assert (await game.do(game.ann, "move", to="players")).title == "Erian moves 8 m to Lys"


async def test_moves_that_make_no_sense_are_refused(pirates):
    game = pirates
    await game.do(game.gm, "npc add", name="Cook")
    await game.refuse(game.ann, "move", "None of those is in this fight.", to="Guard, Cook")
    await game.refuse(game.gm, "move", "They aren't all in one fight.", to="Yard", character="Erian, Guard")
    await game.refuse(game.ann, "move", "The metres", to="Yard", metres=0)
    await game.do(game.gm, "fight ground", remove="Yard")
    assert "That is no longer there" in await game.choose(game.ann, game.turn, "Move", "Yard")


async def test_a_name_that_a_place_and_a_fighter_share_is_asked_about(game):
    await game.do(game.gm, "fight start", places="Gate 0, Guard 5, Wall 9")
    asked = await game.attempt(game.ann, "move", to="Guard")
    moved = await game.choose(game.ann, asked, "Choose…", "Guard, who is fighting")
    assert moved.title == "Erian moves 9 m to Guard"


async def test_one_journey_is_the_title_and_the_fallen_are_left_out_of_it(pirates):
    game = pirates
    await game.do(game.gm, "condition", target="Pirate 3", condition="Unconscious")
    moved = await move(game, "Yard")
    assert moved.title == "Pirate 1 and Pirate 2 move 8 m to Yard"
    assert "Pirate 3" not in moved
    assert "📍 Yard 22 m · Pirate 1, 2\n📍 Wall 30 m · down: Pirate 3" in reading(game.tracker())


async def test_the_title_says_to_only_when_all_have_arrived(pirates):
    game = pirates
    await game.do(game.gm, "fight ground", who="Pirate 1", place="25")
    assert (await move(game, "Yard")).title == "Pirate 1–3 move to Yard"
    await game.do(game.gm, "fight ground", who="Pirate 1", place="5")
    assert (await move(game, "Gate")).title == "Pirate 1–3 move towards Gate"
    some = await move(game, "Gate")
    assert some.title == "Pirate 2 and Pirate 3 move 10 m towards Gate, with 2 m to go"


async def test_whoever_cannot_go_is_said_to_stay(pirates):
    game = pirates
    grapple = {"move": "Grapple", "modifier": 20, "dice": [4, 4]}
    await game.do(game.gm, "attack", character="Guard", target="Pirate 3", **grapple)
    moved = await move(game, "Yard", "Pirate 1, Pirate 3")
    assert moved.title == "Pirate 1 moves 8 m to Yard"
    assert "Pirate 1 moves 8 m to Yard\nPirate 3 stays. Pirate 3 is held" in moved
    await game.do(game.gm, "condition", target="Pirate*", condition="Unconscious")
    await game.refuse(game.gm, "move", "Pirate 1 is unconscious", to="Gate", character="Pirate*")


async def test_one_who_is_stunned_loses_the_move_and_the_rest_go(pirates):
    await pirates.do(pirates.gm, "condition", target="Pirate 3", condition="Stunned")
    moved = await move(pirates, "Yard")
    assert "Pirate 1 and Pirate 2 move 8 m to Yard\nPirate 3 is Stunned and loses the action" in moved


async def test_the_menu_has_the_places_and_then_the_rest_by_distance(pirates):
    game = pirates
    put = await game.do(game.gm, "fight ground", who="Pirate 3", place="8")
    offered = ["Yard · 22 m", "Wall · 30 m", "Pirate 3 · 8 m", "Pirate 1 and Pirate 2 · 30 m"]
    assert put.menu("Move") == offered
    # A message that has no room for the menu has a button that opens it.
    turn = int(menus(put.message)["Move"]["custom_id"].split(":")[1])
    opened = Seen(await presses.press(game.ann, put.message.message, OfferMoves(turn).id))
    assert (opened.title, opened.menu("Move")) == ("Erian moves to…", offered)


async def test_by_sides_a_gms_menu_moves_the_npc_and_not_the_players(game):
    await game.do(game.gm, "npc add", name="Squire", side="party")
    turn = await game.do(game.gm, "fight start", distance=8, mode="sides")
    assert (await game.choose(game.gm, turn, "Move", "Far")).title == "Squire moves 8 m to Far"


async def test_a_group_leaves_behind_one_who_has_just_half_its_speed(blank):
    game = blank
    await game.do(game.gm, "table setup", system="tristat")
    await game.do(game.gm, "npc add", name="Wolf", sheet="Body 6")
    await game.do(game.gm, "npc add", name="Cub", sheet="Body 3")
    await game.do(game.gm, "fight start", distance=100, mode="sides")
    moved = await move(game, "Near", "Wolf, Cub")
    assert ("30 m towards Near, with 70 m" in moved, "15 m towards Near, with 85 m" in moved) == (True, True)


def main_button(seen):
    (label,) = [control["label"] for control in seen.first_controls if control.get("style") == 1]
    return label


async def test_a_move_that_takes_an_action_is_a_deed_and_attack_stays_first_until_the_last(game):
    await game.do(game.gm, "fight start", distance=90)
    assert main_button(await game.do(game.ann, "move", to="Far")) == "Attack"
    assert "Erian at 6 · has acted" in reading(game.tracker())
    await game.do(game.ann, "move", to="Far")
    assert row((await game.do(game.ann, "move", to="Far")).message) == ["End turn"]


async def test_a_group_is_offered_an_attack_while_any_of_it_has_an_action(game):
    await game.do(game.gm, "fight start", distance=90, mode="sides")
    await game.do(game.ann, "move", to="Far")
    await game.do(game.ann, "move", to="Far")
    assert main_button(await move(game, "Far", "players")) == "Attack"


async def test_in_chaos_a_walk_is_no_deed_and_a_run_by_any_of_them_is(blank):
    game = blank
    await game.do(game.gm, "table setup", system="chaos")
    await game.do(game.ann, "character create", name="Erian")
    await game.do(game.bob, "character create", name="Lys")
    await game.do(game.gm, "npc add", name="Guard")
    await game.do(game.gm, "fight start", distance=10, mode="sides")
    assert main_button(await game.do(game.ann, "move", to="Far", metres=1)) == "Attack"
    assert "has acted" not in reading(game.tracker())
    await game.do(game.gm, "fight ground", who="Erian", place="9")
    assert main_button(await move(game, "Far", "players")) == "End turn"
    assert "Lys players' side · has acted" in reading(game.tracker())


async def test_someone_who_is_named_and_has_fallen_is_said_to_stay(pirates):
    game = pirates
    await game.do(game.gm, "condition", target="Pirate 3", condition="Unconscious")
    moved = await move(game, "Yard", who="Pirate 1, Pirate 3")
    assert "Pirate 1 moves 8 m to Yard" in moved
    assert "Pirate 3 stays" in moved
