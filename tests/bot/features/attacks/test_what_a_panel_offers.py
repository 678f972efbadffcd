"""The choices and the chances on the attack panel, for one attacker and for a volley."""

import re

import pytest

from tests.support.discord import menus

MISS = [2, 3]


async def opened(game, **options):
    return await game.press(game.ann, await game.do(game.gm, "fight start", **options), "Attack")


async def volley_panel(game, **options):
    await game.do(game.gm, "fight start", mode="sides", **options)
    return await game.press(game.gm, await game.do(game.gm, "fight next"), "Attack with all")


def names(labels):
    return [label.partition(" · ")[0] for label in labels]


async def test_bets_and_manoeuvres_have_their_chances_and_weapons_do_not(game):
    panel = await opened(game)
    assert panel.chosen("Ante")[0].endswith("hit 72.2%")  # Shoot 6 needs a 6: 26 throws in 36.
    assert panel.chosen("Weapon") == ["Medium Revolver · (5) 12, 6/6 shots"]
    (trip,) = [label for label in panel.menu("Weapon") if label.startswith("Trip")]
    panel = await game.choose(game.ann, panel, "Weapon", "Trip")
    chance = trip.removeprefix("Trip · ")
    assert f"\nWorks {chance}\n" in panel
    assert "Knocked Down" in panel


async def test_an_attack_that_cannot_be_made_has_no_chances_beside_its_bets(game):
    await game.do(game.gm, "fight start", distance=40)
    panel = await game.press(game.bob, await game.do(game.gm, "fight next"), "Attack")
    assert "hit" not in str(panel.menu("Ante"))


async def test_switching_goes_through_a_players_characters_in_order_on_one_panel(game):
    await game.do(game.ann, "character create", name="Page")
    await game.do(game.ann, "character create", name="Mira")
    panel = await opened(game, mode="sides")
    assert (panel.private, panel.buttons[-1]) == (True, "Switch to Page")
    switched = await game.press(game.ann, panel, "Switch to Page")
    assert (switched.message.id, switched.buttons[-1]) == (panel.message.id, "Switch to Mira")


async def test_an_area_has_the_chances_against_each_whom_it_catches(game):
    await game.do(game.ann, "character set", sheet="weapon Flamegun")
    await game.do(game.gm, "npc add", name="Thug")
    panel = await game.choose(game.ann, await opened(game, distance=10), "Weapon", "Flamegun")
    assert re.findall(r"^(\w+) Hit ", panel.text, re.MULTILINE) == ["Guard", "Thug"]


async def test_the_nearest_enemy_is_chosen_and_so_is_one_in_reach_over_the_last_target(game):
    await game.do(game.gm, "npc add", name="Thug")
    await game.do(game.gm, "fight start", distance=30)
    await game.do(game.gm, "fight ground", who="Thug", place="9")
    panel = await game.press(game.bob, await game.do(game.gm, "fight next"), "Attack")
    assert names(panel.menu("Target")) == ["Thug", "Guard", "Erian"]
    await game.do(game.gm, "fight ground", who="Thug, Guard", place="Near")
    await game.do(game.bob, "attack", target="Thug", dice=MISS)
    parted = await game.do(game.gm, "fight ground", who="Thug", place="Far")
    assert (await game.press(game.bob, parted, "Attack")).title == "Lys attacks Guard"


async def test_the_panel_opens_at_the_last_targets_page_and_burst_until_they_fall(game):
    await game.do(game.ann, "character set", sheet="remove Medium Revolver, weapon Assault Rifle 11mm")
    await game.do(game.gm, "npc add", name="Bat", count=20)
    await game.do(game.gm, "npc add", name="Rat", count=6)
    await game.do(game.gm, "fight start")
    missed = await game.do(game.ann, "attack", target="Rat 6", burst=True, modifier=-9, dice=MISS)
    panel = await game.press(game.ann, missed, "Attack")
    assert names(panel.chosen("Target")) == ["Rat 6"]
    assert "burst" in panel.chosen("Weapon")[0].lower()
    await game.do(game.gm, "condition", target="Rat 6", condition="Unconscious")
    assert (await game.press(game.ann, missed, "Attack")).title == "Erian attacks Guard"


@pytest.fixture
async def chaos(blank):
    await blank.do(blank.gm, "table setup", system="chaos")
    await blank.do(blank.ann, "character create", name="Erian", sheet="Luck 1, attack Sap stun 22")
    await blank.do(blank.gm, "npc add", name="Thug", count=2, sheet="attack Sap stun 15")
    return blank


async def test_a_weapon_that_stuns_downs_without_killing_and_one_point_of_luck_is_a_choice(chaos):
    panel = await opened(chaos, mode="sides")
    # Against Dodge 2 a 9 hits, on 10 throws in 36. It takes an 11, on 3 of them, to do more than graze.
    assert "Hit 27.8% · Down 8.3% · Kill 0.0%" in panel
    assert names(panel.menu("Boost")) == ["Boost +0", "Boost +1"]


async def test_two_attacks_on_one_target_are_estimated_together(chaos):
    panel = await volley_panel(chaos)
    estimate = re.search(r"Erian 2 attacks · Hit about (\d+)% · Down about (\d+)% · Kill about 0%", panel.text)
    assert int(estimate[1]) > int(estimate[2]) > 0  # A hit needn't use up 20 SM.
    assert "come from 400 trials" in panel


async def test_a_volley_offers_what_all_share_and_has_exact_odds_for_one_attack_each(game):
    await game.do(game.gm, "npc add", name="Thug", sheet="Shoot 4, weapon Light Autofeed, weapon Club")
    await game.do(game.gm, "character set", character="Guard", sheet="weapon Knife")
    panel = await volley_panel(game)
    assert names(panel.menu("Weapon"))[:3] == ["Each with their own weapon", "Light Autofeed", "Unarmed"]
    assert "Ante +0" in names(panel.menu("Ante"))
    assert "hit" not in str(panel.menu("Ante"))
    # Shoot 4 needs an 8: 15 throws in 36.
    assert ("Erian 1 attack · Hit 41.7%" in panel, "Lys 1 attack · Hit 41.7%" in panel) == (True, True)
    assert ("trials" in panel, "Not ready" in panel, "can't fire" in panel) == (False, False, False)
    await game.do(game.gm, "condition", target="Thug", condition="prone")
    nobody = await game.choose(game.gm, panel, "Targets")
    assert "Choose whom to attack." in nobody
    one = await game.choose(game.gm, nobody, "Targets", "Lys")
    assert (one.title, "Not ready Thug." in one) == ("Guard and Thug attack Lys", True)


@pytest.fixture
async def crowd(blank):
    """Seven Thugs face as many Squires, in a game whose odds are quick to work out."""
    await blank.do(blank.gm, "table setup", system="chaos")
    await blank.do(blank.gm, "npc add", name="Squire", count=7, side="party")
    await blank.do(blank.gm, "npc add", name="Thug", count=7, sheet="attack Sap stun 1")
    return blank


async def test_a_volley_lists_six_targets_and_counts_the_rest(crowd):
    game = crowd
    panel = await volley_panel(game)
    assert (panel.text.count("1 attack ·"), "… and 1 more target" in panel) == (6, True)
    await game.do(game.gm, "fight leave", character="Thug 7")
    panel = await game.press(game.gm, game.tracker(), "Attack with all")
    assert (panel.text.count("1 attack ·"), "more target" in panel) == (6, False)


async def test_if_any_target_has_two_attacks_all_are_estimated(crowd):
    panel = await volley_panel(crowd, who="Squire 1-2, Thug 1-3")
    assert ("Squire 1 2 attacks · Hit about" in panel, "Squire 2 1 attack · Hit about" in panel) == (True, True)
    assert ("Down" in panel, "Targets" in menus(panel.message)) == (False, True)
