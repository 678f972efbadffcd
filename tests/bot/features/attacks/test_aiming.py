"""Whom an attack is aimed at, whom it catches, and what is told of its range."""

import pytest

MISS = [1, 2]
PLACES = "Gate 0, Shed 14, Yard 10"


async def test_a_place_means_the_enemy_who_is_standing_there(game):
    await game.do(game.gm, "npc add", name="Thug")
    await game.do(game.gm, "fight start", places=PLACES)
    await game.do(game.gm, "fight ground", who="Lys", place="Yard")
    await game.do(game.gm, "condition", target="Thug", condition="Unconscious")
    assert (await game.do(game.ann, "attack", target="Yard", dice=MISS)).title == "Erian misses Guard"
    await game.refuse(game.ann, "attack", "No enemy of Erian's is standing there.", target="Gate")


async def test_a_group_that_has_the_attacker_in_it_means_the_others(game):
    assert (await game.do(game.ann, "attack", target="players", dice=MISS)).title == "Erian misses Lys"


async def test_someone_who_is_known_to_be_far_off_is_not_brought_into_reach(game):
    await game.do(game.gm, "fight start", distance=40)
    await game.refuse(game.gm, "attack", "melee needs", character="Guard", target="Lys", weapon="Unarmed")


async def test_outside_a_fight_a_volley_asks_about_a_group_that_is_partly_offstage(game):
    await game.do(game.gm, "npc add", name="Pirate 1")
    await game.do(game.gm, "npc add", name="Pirate 2", offstage=True)
    await game.refuse(game.gm, "attack", "Whom do you mean by “Pirate*”?", character="Pirate*", target="Lys")


@pytest.fixture
async def flamer(game):
    await game.do(game.ann, "character set", sheet="weapon Flamegun")
    return game


async def test_the_question_about_friends_names_the_others_apart(flamer):
    game = flamer
    await game.do(game.gm, "fight start", places=PLACES)
    await game.do(game.gm, "fight ground", who="Lys", place="Yard")
    question = "The Flamegun would catch friends: Lys. It would also catch Guard."
    await game.refuse(game.ann, "attack", question, target="Guard", weapon="Flamegun")
    await game.do(game.gm, "fight ground", who="Guard", place="Shed")
    asked = await game.attempt(game.ann, "attack", target="Yard", weapon="Flamegun")
    assert asked.text == "The Flamegun would catch friends: Lys."


async def test_for_someone_outside_the_fight_places_do_not_matter_and_a_miss_lands_nowhere(flamer):
    game = flamer
    await game.do(game.gm, "fight start", who="Lys, Guard", places=PLACES)
    seen = await game.do(game.ann, "attack", target="Lys, Guard", weapon="Flamegun", dice=MISS)
    assert seen.title == "Erian attacks Lys and Guard: 0 hits"
    assert "It lands" not in seen


async def test_with_pvp_off_a_players_miss_spares_other_players_and_not_npcs(flamer):
    game = flamer
    await game.do(game.gm, "table rule", name="pvp", value="off")
    await game.do(game.gm, "npc add", name="Spy")
    await game.do(game.gm, "fight start", places=PLACES)
    await game.do(game.gm, "fight ground", who="Lys, Spy", place="Shed")
    game.die.fallback = lambda sides: 6
    # It lands 2 m and two tenths of 10 m long.
    seen = await game.do(game.ann, "attack", target="Guard", weapon="Flamegun", dice=[*MISS, 2, 2])
    assert seen.title == "Erian misses Guard, and it lands on Spy"


async def test_a_weapon_that_they_have_not_got_cannot_be_had_in_a_fight_and_a_spare_one_can(game):
    await game.do(game.gm, "item add", item="Rapier", character="Erian")
    await game.do(game.gm, "fight start")
    await game.refuse(game.ann, "attack", "a weapon that they aren't carrying", target="Guard", weapon="Club")
    await game.do(game.ann, "attack", target="Guard", weapon="Rapier", dice=MISS)


async def test_a_secret_weapon_comes_out_only_when_it_is_named(game):
    thread = await game.thread(private=True)
    await game.do(game.ann, "character set", sheet="weapon Rapier", at=thread)
    await game.do(game.ann, "attack", target="Guard", dice=MISS)
    assert "Rapier" not in await game.do(game.bob, "character sheet", character="Erian")
    await game.do(game.ann, "attack", target="Guard", weapon="Rapier", dice=MISS)
    assert "Rapier" in await game.do(game.bob, "character sheet", character="Erian")


async def test_the_range_heads_the_sums_and_has_no_band_for_a_hidden_npc(game):
    await game.do(game.gm, "character set", character="Guard", sheet="hidden yes")
    await game.do(game.gm, "npc add", name="Thug")
    await game.do(game.gm, "fight start", distance=10)
    game.die.fallback = lambda sides: 5
    hit = await game.do(game.ann, "attack", target="Thug")
    news, _, sums = hit.text.partition("Range 10 m, Short. ")
    assert "Bleed +" in news
    assert sums.startswith("Attack 16")
    hidden = await game.do(game.gm, "attack", character="Guard", target="Lys", dice=[2, 3], modifier=-3)
    assert ("Range 10 m" in hidden, "Range 10 m," in hidden) == (True, False)


async def test_an_attack_that_is_lost_has_no_range(game):
    await game.do(game.gm, "fight start", distance=10)
    await game.do(game.gm, "condition", target="Erian", condition="Stunned")
    lost = await game.do(game.ann, "attack", target="Guard")
    assert (lost.title, "Range" in lost) == ("Erian is Stunned and loses the action", False)
