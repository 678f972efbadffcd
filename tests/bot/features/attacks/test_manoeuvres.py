"""Manoeuvres, holds, dropped weapons and Blunders at the table."""

import pytest

from tests.support.discord import reading

SURE = {"modifier": 20, "dice": [4, 4]}


@pytest.fixture
async def game(blank):
    await blank.do(blank.gm, "table setup")
    await blank.do(blank.ann, "character create", name="Erian", sheet="Melee 9, action Disarm 2, weapon Rapier")
    await blank.do(blank.bob, "character create", name="Lys", sheet="Melee 6, weapon Knife")
    await blank.do(blank.gm, "npc add", name="Guard", sheet="Melee 4, weapon Club", hidden=False)
    return blank


async def test_the_panel_offers_each_with_its_odds_and_the_weapon_can_be_picked_up(game):
    turn = await game.do(game.gm, "fight start")
    panel = await game.press(game.ann, turn, "Attack")
    # 2d6 + 9 + 2 meets 12 + 2 on anything but a Blunder.
    assert "Disarm · 97.2%" in panel.menu("Weapon")
    assert not [label for label in panel.menu("Weapon") if label.startswith(("Riposte", "Escape"))]
    panel = await game.choose(game.ann, panel, "Weapon", "Disarm")
    assert "Works 97.2%" in panel
    done = await game.press(game.ann, panel, "Roll", dice=[2, 2])
    assert (done.title, "Club on the ground" in done) == ("Erian's Disarm works on Guard", True)

    before = game.state()
    await game.refuse(game.gm, "item give", "lying on the ground", item="Club", to="Lys", character="Guard")
    assert (await game.press(game.ann, done, "Pick up Club")).title == "Erian picks up Guard's Club"
    assert "Club" not in await game.do(game.gm, "character sheet", character="Guard")
    await game.do(game.gm, "undo")
    assert game.state() == before


async def test_odds_take_a_manoeuvre(game):
    seen = await game.do(game.bob, "odds", target="Guard", move="trip")
    assert ("41.7% Works" in seen, "Trip with Knife" in seen) == (True, True)


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("condition", {"target": "Erian", "condition": "Unconscious"}),
        ("condition", {"target": "Erian", "condition": "Holding", "value": 0}),
        ("fight leave", {"character": "Erian"}),
        ("attack", {"character": "Erian", "target": "Lys", "modifier": -20, "dice": [2, 3]}),
    ],
)
async def test_a_hold_ends_whatever_breaks_it_and_comes_back_with_undo(game, command, options):
    await game.do(game.gm, "fight start")
    await game.do(game.ann, "attack", target="Guard", move="Grapple", **SURE)
    await game.do(game.gm, "character rename", name="Sir Erian", character="Erian")
    assert "Held by Sir Erian" in await game.do(game.bob, "status", character="Guard")
    await game.do(game.gm, "undo")
    before = game.state()
    assert "Guard is no longer held" in await game.do(game.gm, command, **options)
    assert "Grappled" not in await game.do(game.bob, "status", character="Guard")
    await game.do(game.gm, "undo")
    assert game.state() == before


async def test_the_held_have_a_button_to_escape(game):
    await game.do(game.gm, "attack", character="Guard", target="Erian", move="Grapple", **SURE)
    turn = await game.do(game.gm, "fight start")
    assert "Dodge" not in turn.buttons
    assert (await game.press(game.ann, turn, "Escape", dice=[6, 6])).title == "Erian's Escape works on Guard"
    assert "Holding" not in await game.do(game.bob, "party")


async def test_a_secret_holders_name_stays_in_their_thread(game):
    thread = await game.thread(private=True)
    await game.do(game.gm, "npc add", name="Strangler", at=thread)
    await game.do(game.gm, "attack", character="Strangler", target="Erian", move="Grapple", at=thread, **SURE)
    assert "Held by Strangler" in await game.do(game.ann, "status", at=thread)
    assert "Strangler" not in await game.do(game.bob, "status", character="Erian")
    assert b"Strangler" not in await game.file(await game.do(game.ann, "character export"))


async def test_a_gms_own_replaces_ours_until_it_is_removed(game):
    await game.do(game.gm, "gear add", kind="move", name="Trip", stats="sets Stunned")
    assert "Stunned" in await game.do(game.ann, "attack", target="Guard", move="Trip", **SURE)
    assert "this table's own" in await game.do(game.ann, "rule", topic="Manoeuvres")
    await game.do(game.gm, "gear remove", name="Trip")
    assert "Knocked Down" in await game.do(game.ann, "attack", target="Guard", move="Trip", **SURE)


async def test_a_blunder_gives_the_gm_one_press_of_something_nasty(game):
    assert "Something nasty" not in (await game.do(game.ann, "roll", skill="Sneak", dice=[1, 2])).buttons
    blunder = await game.do(game.ann, "attack", target="Guard", dice=[1, 1])
    assert "Only a GM" in await game.press(game.ann, blunder, "Something nasty")
    before = game.state()
    seen = await game.press(game.gm, blunder, "Something nasty", dice=[2])
    assert (seen.title, "Rapier on the ground" in seen) == ("Erian's Blunder: a lost grip", True)
    assert "already" in await game.press(game.gm, blunder, "Something nasty")
    await game.do(game.gm, "undo")
    assert game.state() == before
    await game.do(game.gm, "undo")
    assert "taken back" in await game.press(game.gm, blunder, "Something nasty")


async def test_a_secret_blunder_has_its_button_only_under_the_gms_details(game):
    await game.do(game.gm, "npc add", name="Spy", hidden=True)
    blind = await game.do(game.ann, "roll", skill="Sneak", blind=True, dice=[1, 1])
    opposed = await game.do(game.ann, "roll", skill="Sneak", against="Spy", dice=[3, 3, 1, 1])
    for seen, who in [(blind, "Erian"), (opposed, "Spy")]:
        assert "Something nasty" not in seen.buttons
        details = await game.press(game.gm, seen, "Details")
        befell = await game.press(game.gm, details, "Something nasty", dice=[1])
        assert (who in befell.title, "Knocked Down" in befell) == (True, True)
        read_by_bob = befell.text + (await game.do(game.bob, "recap", entry=str(befell.entry))).text
        assert ("Blunder" in read_by_bob or "nasty" in read_by_bob) is (seen is opposed)


async def test_hours_over_the_bleeding_take_one_tap(game):
    await game.do(game.gm, "condition", target="Erian, Guard", condition="Bleed")
    asked = await game.refuse(game.gm, "time", "Erian and Guard", days=30)
    assert asked.buttons == ["Count them as treated", "Treat only the party", "Play it out"]
    seen = await game.press(game.gm, asked, "Treat only the party", dice=[1, 1, 1, 1])
    assert ("Erian is treated in time" in seen, seen.title) == (True, "Time passes, 30 days: Guard is dead")


async def test_the_panel_offers_fate(blank):
    game = blank
    await game.do(game.gm, "table setup", system="tristat")
    await game.do(game.ann, "character create", name="Erian")
    await game.do(game.gm, "npc add", name="Guard", sheet="Unarmed Defense 3", hidden=False)
    panel = await game.press(game.ann, await game.do(game.gm, "fight start", dice=[6, 1]), "Attack")
    assert "Hit 58.3%" in panel
    panel = await game.press(game.ann, panel, "Use Fate")
    assert "Hit 82.6%" in panel  # 1 - (15/36)²
    assert "Fate is spent" in await game.press(game.ann, panel, "Roll", dice=[1, 2, 1, 2])


async def test_in_chaos_an_effect_lasts_as_long_for_the_fast_and_the_hurt_have_a_treat_button(blank):
    game = blank
    await game.do(game.gm, "table setup", system="chaos")
    await game.do(game.ann, "character create", name="Erian", sheet="INIT 23")
    await game.do(game.bob, "character create", name="Lys", sheet="INIT 5")
    await game.do(game.gm, "damage", target="Lys", amount="3")
    assert "Treat Lys" in (await game.do(game.gm, "fight start")).buttons
    await game.do(game.gm, "condition", target="players", condition="Hex", value=2, effect="tests -1")
    for _ in range(7):  # A round has four turns.
        await game.do(game.gm, "fight next")
    assert (await game.do(game.ann, "party")).text.count("Hex (1 round)") == 2
    await game.do(game.gm, "fight next")
    assert "Hex" not in await game.do(game.ann, "party")


async def test_an_erased_holder_holds_nobody(game):
    await game.do(game.bob, "attack", target="Guard", move="Grapple", **SURE)
    await game.do(game.bob, "privacy delete", confirm=True)
    assert "Grappled" not in await game.do(game.ann, "status", character="Guard")


async def test_a_hold_does_not_reach_from_one_fight_to_another(game):
    await game.do(game.bob, "attack", target="Guard", move="Grapple", **SURE)
    await game.do(game.gm, "fight start", who="Erian, Guard")
    assert "Held by Lys" in await game.do(game.ann, "status", character="Guard")
    thread = await game.thread()
    assert "Guard is no longer held" in await game.do(game.gm, "fight start", who="Lys", at=thread)


async def test_a_campaign_that_is_exported_during_a_hold_opens_with_it(game):
    await game.do(game.gm, "attack", character="Guard", target="Erian", move="Grapple", **SURE)
    data = await game.file(await game.do(game.gm, "table export"))
    await game.do(game.gm, "table delete", confirm=True)
    await game.do(game.gm, "table import", file=("campaign.json", data))
    assert "Held by Guard" in await game.do(game.ann, "status")


async def test_a_weapon_that_lies_in_another_fight_is_out_of_reach(game):
    thread = await game.thread(private=True)
    await game.do(game.gm, "fight start", who="Erian, Guard", at=thread)
    await game.do(game.gm, "attack", character="Guard", target="Erian", move="Disarm", at=thread, **SURE)
    await game.refuse(game.bob, "act", "another scene", action="pick up", target="Erian")
    await game.refuse(game.ann, "act", "another scene", action="pick up")


@pytest.mark.parametrize(
    ("kind", "stats", "command", "options"),
    [
        ("weapon", "damage (1) 0, type Blunt, on wound tests -2", "attack", {"weapon": "Nightfang"}),
        ("move", "effect tests -2, leaves Nightfanged", "attack", {"move": "Nightfang"}),
        ("power", "effect tests -2", "use", {"name": "Nightfang"}),
    ],
)
async def test_a_threads_secret_gear_does_not_name_a_condition(game, kind, stats, command, options):
    thread = await game.thread(private=True)
    await game.do(game.gm, "gear add", kind=kind, name="Nightfang", stats=stats, at=thread)
    sheet = {"weapon": "weapon Nightfang", "move": "Fight 5", "power": "power Nightfang 1"}[kind]
    await game.do(game.gm, "npc add", name="Assassin", sheet=sheet, at=thread)
    game.die.faces.extend([6, 5] * 6)
    for _ in range(2):
        await game.gm.slash(thread, command, character="Assassin", target="Erian", modifier=20, **options)
    game.die.faces.clear()
    seen = await game.do(game.bob, "status", character="Erian")
    assert seen.text.count("Unseen tests −2") == 1
    assert "Unseen 2" not in seen
    assert not [message for message in game.channel.history() if "Nightfang" in reading(message)]


@pytest.mark.parametrize("private", [True, False])
async def test_a_hold_is_refused_where_both_fights_are_known(game, private):
    thread = await game.thread(private=private)
    await game.do(game.gm, "fight start", who="Lys, Guard")
    await game.do(game.gm, "fight start", who="Erian", at=thread)
    await game.refuse(game.ann, "attack", "can't hold them", target="Guard", move="Grapple", at=thread)


async def test_a_death_by_a_poisoned_weapon_is_not_put_down_to_its_scratch(game):
    stats = "damage (1) 0, type Piercing, on wound Poison 30"
    await game.do(game.gm, "gear add", kind="weapon", name="Pin", stats=stats)
    await game.do(game.ann, "character set", sheet="weapon Pin")
    game.die.faces.extend([2, 3] * 4)
    seen = await game.ann.slash(game.channel, "attack", target="Guard", weapon="Pin", modifier=20)
    game.die.faces.clear()
    assert "Dead from Poison" in reading(seen.response)


async def test_someone_with_no_attacks_is_told_so_and_can_still_grapple_by_buttons(blank):
    blank.die.fallback = lambda sides: 3
    await blank.do(blank.gm, "table setup", system="chaos")
    await blank.do(blank.ann, "character create", name="Mira", sheet="Brawling 9, INIT 23")
    await blank.do(blank.gm, "npc add", name="Guard", sheet="INIT 10", hidden=False)
    panel = await blank.press(blank.ann, await blank.do(blank.gm, "fight start"), "Attack")
    assert panel.text.count("Mira has no attacks") == 1
    assert "can still try a manoeuvre" in panel
    panel = await blank.choose(blank.ann, panel, "Weapon", "Grapple")
    assert "Mira's Grapple" in await blank.press(blank.ann, panel, "Roll")


async def test_the_hit_that_fells_a_holder_does_not_say_that_they_hold(blank):
    blank.die.fallback = lambda sides: 2
    await blank.do(blank.gm, "table setup", system="tristat")
    await blank.do(blank.ann, "character create", name="Mira", sheet="Body 3, Mind 3, Soul 7")
    await blank.do(blank.gm, "npc add", name="Guard", hidden=False)
    await blank.do(blank.ann, "attack", target="Guard", move="Grapple", modifier=20)
    told = await blank.do(blank.gm, "damage", target="Mira", amount="24")
    assert ("Guard is no longer held" in told, "Holding" in told) == (True, False)
