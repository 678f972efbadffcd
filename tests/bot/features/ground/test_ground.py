"""A fight on ground, at the table."""

import json

import pytest

from bot.features.odds import trials
from tests.support.discord import menus, reading

PLACES = "Gate 0, Yard 20 cover, Wall 60 heavy cover, Tower 60/25"


async def where(game, at=None):
    """Who stands at each place, or at each spot in the open."""
    found = {}
    for line in (await game.do(game.gm, "fight order", at=at)).text.splitlines():
        if line.startswith("📍") and " · " in line and not line.endswith("cover"):
            place = line.removeprefix("📍 ").removeprefix("At ").split(" ")[0]
            found[place] = line.rpartition(" · ")[2]
    return found


async def test_the_party_starts_at_the_first_place_and_the_foes_at_the_last(game):
    await game.do(game.gm, "fight start", places=PLACES)
    assert await where(game) == {"Gate": "Erian, Lys", "Tower": "Guard"}
    await game.do(game.gm, "npc add", name="Sniper", offstage=True)
    await game.do(game.gm, "npc add", name="Squire", side="party")
    assert "Sniper" not in reading(game.tracker())
    await game.do(game.gm, "npc reveal", who="Sniper", place="wall")
    await game.do(game.gm, "fight join", character="Squire")
    assert await where(game) == {"Gate": "Erian, Lys, Squire", "Wall": "Sniper", "Tower": "Guard"}


async def test_a_noble_cannot_shoot_from_40_metres_and_stab_with_her_next_action(game):
    await game.do(game.gm, "fight start", distance=40)
    shot = await game.do(game.ann, "attack", target="Guard", dice=[1, 2])
    assert ("Range 40 m, Long" in shot, "Long −4" in shot) == (True, True)
    await game.refuse(game.ann, "attack", "40 m from Erian, and melee needs", target="Guard", weapon="Unarmed")
    await game.refuse(game.ann, "treat", "first aid needs the same place", target="Guard")
    await game.refuse(game.ann, "item give", "needs the same place", item="Medium Revolver", to="Guard")


async def test_a_typed_range_wins_and_is_marked(game):
    await game.do(game.gm, "fight start", distance=40)
    shot = await game.do(game.ann, "attack", target="Guard", range="3", dice=[1, 2])
    assert "✏️ Range Point Blank, as typed. The ground gives 40 m" in shot


async def test_a_long_way_takes_several_moves_and_each_is_one_undo(game):
    await game.do(game.gm, "fight start", places=PLACES)
    before = game.state()
    assert (
        await game.do(game.ann, "move", to="yard")
    ).title == "Erian moves 10 m towards Yard, with 10 m to go"
    assert "Yard gives cover" in await game.do(game.ann, "move", to="Yard")
    await game.refuse(game.ann, "move", "there already", to="Yard")
    assert (await game.do(game.ann, "move", to="Lys", metres=3)).title.endswith("towards Lys, with 17 m to go")
    await game.refuse(game.ann, "move", "all three actions", to="0")
    for _ in range(3):
        await game.do(game.gm, "undo")
    assert game.state() == before


async def test_moves_that_are_refused(game):
    await game.refuse(game.ann, "move", "isn't in a fight", to="Yard")
    await game.do(game.gm, "fight start")
    await game.refuse(game.ann, "move", "/fight ground", to="Yard")
    await game.do(game.gm, "fight ground", places=PLACES)
    await game.refuse(game.ann, "move", "Did you mean Yard?", to="Yrad")
    await game.refuse(game.ann, "move", "Lys", to="Yard", character="Lys")
    await game.do(game.gm, "condition", target="Erian", condition="Unconscious")
    await game.refuse(game.ann, "move", "unconscious", to="Yard")
    await game.refuse(game.ann, "fight ground", "Only a GM", who="Erian", place="Yard")


async def test_the_turn_has_a_move_menu_that_works_once(game):
    turn = await game.do(game.gm, "fight start", places=PLACES)
    assert turn.menu("Move") == [
        "Yard · 20 m · cover",
        "Wall · 60 m · heavy cover",
        "Tower · 65 m",
        "Guard · 65 m",
    ]
    assert "isn't yours" in await game.choose(game.bob, turn, "Move", "Yard")
    moved = await game.choose(game.ann, turn, "Move", "Yard")
    assert "has moved since" in await game.choose(game.ann, turn, "Move", "Yard")
    assert (await game.choose(game.ann, moved, "Move", "Yard")).title == "Erian moves 10 m to Yard"


async def test_a_turn_in_which_nobody_moves_is_two_taps(game):
    panel = await game.press(game.ann, await game.do(game.gm, "fight start", distance=30), "Attack")
    assert ("Hit 41.7%" in panel, "Range" in menus(panel.message)) == (True, False)  # 2d6 + 6 - 2 against 12.
    assert "Lys's turn" in await game.press(game.ann, panel, "Roll and end turn", dice=[1, 2])


async def test_the_panel_offers_to_close_in(game):
    await game.do(game.gm, "fight start", distance=14)
    turn = await game.do(game.gm, "fight next")
    for button in ("Close in · 10 m of 14 m · 1 action", "Close in · 4 m · 1 action"):
        panel = await game.press(game.bob, turn, "Attack")
        assert panel.buttons == [button, "End turn"]
        turn = await game.press(game.bob, panel, button)
        assert "The attack is still to be made" in turn
    assert "Third action −4" in await game.press(game.bob, turn, "Attack")


async def test_a_group_moves_as_one_and_waits_for_no_crawler(game):
    await game.do(game.gm, "npc add", name="Pirate", count=4, sheet="weapon Club")
    await game.do(game.gm, "fight start", who="Erian, Pirate*", distance=40)
    await game.do(game.gm, "condition", target="Pirate 4", condition="Knocked Down")
    seen = await game.do(game.gm, "move", to="Erian", character="Pirate*")
    assert ("Pirate 1–3 move 10 m towards Erian" in seen, "Pirate 4 crawls 2 m" in seen) == (True, True)
    await game.do(game.gm, "undo")
    assert await where(game) == {"Near": "Erian", "Far": "Pirate 1–4"}


async def test_those_of_a_group_keep_to_the_slowests_pace_and_can_still_attack(blank):
    game = blank
    await game.do(game.gm, "table setup", system="tristat")
    await game.do(game.ann, "character create", name="Erian")
    await game.do(game.gm, "npc add", name="Wolf", count=3, sheet="Body 6")
    await game.do(game.gm, "character set", character="Wolf 2", sheet="Body 4")
    await game.do(game.gm, "fight start", distance=100, mode="sides")
    asked = await game.choose(game.gm, await game.do(game.gm, "fight next"), "Move", "Near")
    seen = await game.choose(game.gm, asked, "Choose…", "Wolf 1–3")
    assert ("Wolf 1–3 move 20 m towards Near" in seen, "Attack with all" in seen.buttons) == (True, True)


async def test_a_volleys_melee_fighters_close_in_while_the_rest_shoot(game):
    await game.do(game.gm, "npc add", name="Pirate", count=3, sheet="weapon Club")
    await game.do(game.gm, "fight start", distance=45, mode="sides")
    panel = await game.press(game.gm, await game.do(game.gm, "fight next"), "Attack with all")
    assert "Out of reach Pirate 1–3" in panel
    seen = await game.press(game.gm, panel, "Roll", dice=[2, 3])
    assert ("Guard misses Erian" in seen, "with 15 m to go" in seen) == (True, True)
    assert await where(game) == {"Near": "Erian, Lys", "15": "Pirate 1–3", "Far": "Guard"}


@pytest.fixture
async def flamer(game):
    """Erian has a Flamegun, and Lys is in the Yard with the Guard. A Spy stands just behind them."""
    await game.do(game.ann, "character set", sheet="weapon Flamegun")
    await game.do(game.gm, "npc add", name="Spy", hidden=False)
    turn = await game.do(game.gm, "fight start", places="Gate 0, Shed 14, Yard 10")
    await game.do(game.gm, "fight ground", who="Lys", place="Yard")
    await game.do(game.gm, "fight ground", who="Spy", place="Shed")
    return turn


@pytest.mark.parametrize("target", ["Yard", "Guard"])
async def test_an_area_weapon_shows_whom_it_would_catch_and_a_miss_lands(game, flamer, target):
    asked = await game.refuse(game.ann, "attack", "would catch friends: Lys", target=target, weapon="Flamegun")
    before = game.state()
    # It misses, and lands 2 m and two tenths of 10 m long. The rest of the dice are the Spy's.
    game.die.faces.extend([1, 2, 2, 2, *[6] * 12])
    seen = await game.ann.click(asked.message, label="Go ahead")
    game.die.faces.clear()
    told = reading(game.channel.history()[-1])
    assert seen.acknowledged
    assert ("0 hits" in told, "It lands 4 m long" in told, "Spy" in told) == (True, True, True)
    assert "Unhurt" not in await game.do(game.bob, "status", character="Spy")
    await game.do(game.gm, "undo")
    assert game.state() == before


async def test_the_panel_and_autocomplete_show_whom_an_area_catches(game, flamer):
    panel = await game.choose(game.ann, await game.press(game.ann, flamer, "Attack"), "Weapon", "Flamegun")
    assert ("It catches friends too" in panel, panel.title) == (True, "Erian attacks Guard and Lys")
    offers = await game.offers(game.ann, "attack", "target", weapon="Flamegun")
    assert offers[:2] == ["Shed · Spy", "Yard · Lys and Guard"]
    await game.refuse(game.ann, "attack", "aren't all in one place", target="Guard, Spy", weapon="Flamegun")


async def test_in_a_volley_an_area_weapon_catches_the_place_and_spares_friends(game):
    await game.do(game.gm, "npc add", name="Burner", count=2, sheet="Shoot 9, weapon Flamegun")
    await game.do(game.gm, "fight start", who="players, Burner*", distance=5, mode="sides")
    panel = await game.press(game.gm, await game.do(game.gm, "fight next"), "Attack with all")
    assert "for the whole volley" in panel
    before = game.state()
    game.die.fallback = lambda sides: min(sides, 5)
    seen = await game.do(game.gm, "attack", character="Burner*", target="Erian")
    assert ("Burner 1 hits Erian" in seen, "Burner 1 hits Lys" in seen) == (True, True)
    await game.do(game.gm, "undo")
    assert game.state() == before
    await game.do(game.gm, "fight ground", who="Burner 2", place="Near")
    seen = await game.do(game.gm, "attack", character="Burner*", target="Erian", weapon="Flamegun")
    assert "Burner 1 can't attack. The Flamegun would catch Burner 2" in seen


async def test_a_grenade_can_be_thrown_at_a_place(game, flamer):
    await game.do(game.gm, "item add", item="Stun Grenade", character="Erian")
    asked = await game.refuse(game.ann, "use", "would catch friends: Lys", name="Stun Grenade", target="Yard")
    seen = await game.press(game.ann, asked, "Go ahead", dice=[1, 2, 3, 6])
    assert ("It lands 8 m to the left" in seen, "hits nobody" in seen) == (True, True)


async def test_autocomplete_and_odds_know_the_range(game):
    await game.do(game.gm, "fight start", places="Gate 0, Yard 30 cover")
    assert (await game.offers(game.ann, "attack", "target"))[0] == "Guard · 30 m, Medium · Unhurt"
    assert (await game.offers(game.bob, "attack", "target"))[0] == "Guard · 30 m, out of reach · Unhurt"
    assert await game.offers(game.ann, "move", "to") == ["Yard · 30 m · cover", "Guard · 30 m"]
    # 2d6 + 6, less 2 for the range and 2 for the cover, meets 12 on a 10.
    assert "16.7%" in (await game.offers(game.ann, "attack", "ante", "0", target="Guard"))[0]
    assert (await game.do(game.ann, "odds", target="Guard")).title == "Erian hits Guard 16.7% of the time"
    assert "after closing in, in a later turn" in await game.do(game.bob, "odds", target="Yard")
    await game.do(game.gm, "fight ground", places="Yard 8")
    assert "Second action −2" in await game.do(game.bob, "odds", target="Guard")


async def test_a_gm_changes_the_places_and_is_told_where_their_people_went(game):
    await game.do(game.gm, "fight start", places=PLACES)
    seen = await game.do(
        game.gm, "fight ground", remove="Tower", places="gate 5 cover, Bridge 30, Wall 61, Yard no cover"
    )
    assert "Tower is gone. Guard stands at Wall now" in seen
    assert "Gate 5 m · cover · Erian, Lys\n📍 Yard 20 m\n📍 Bridge 30 m\n📍 Wall 61 m · heavy cover" in seen
    await game.refuse(game.gm, "fight ground", "both at 30 m", places="Ford 30")
    await game.refuse(game.gm, "fight ground", "like that already", places="Bridge 30")
    await game.refuse(game.gm, "fight ground", "only a ground of two places", distance=5)
    await game.do(game.gm, "fight ground", remove="all")
    assert "Attack" in await game.do(game.bob, "attack", target="Guard", dice=[1, 2])
    await game.do(game.gm, "fight ground", distance=5)
    assert "Far 50 m · Guard" in await game.do(game.gm, "fight ground", distance=50)


async def test_a_hold_starts_in_one_place_and_ends_when_a_gm_parts_it(game):
    await game.do(game.gm, "attack", character="Guard", target="Lys", move="Grapple", modifier=20, dice=[4, 4])
    await game.do(game.gm, "fight start", distance=20)
    assert await where(game) == {"Near": "Erian, Lys, Guard"}
    assert "Lys is no longer held" in await game.do(game.gm, "fight ground", who="Guard", place="Far")


async def test_leaving_is_no_way_to_travel_or_to_reach_further(game):
    await game.do(game.gm, "fight start", distance=40)
    await game.do(game.gm, "fight ground", who="Lys", place="Far")
    await game.do(game.bob, "fight leave")
    await game.refuse(game.bob, "attack", "melee needs the same place", target="Erian")
    await game.do(game.bob, "fight join")
    assert (await where(game))["Far"] == "Lys, Guard"


async def test_an_ambusher_who_strikes_from_offstage_is_beside_their_target(game):
    await game.do(game.gm, "fight start", distance=40)
    await game.do(game.gm, "npc add", name="Assassin", sheet="weapon Knife", offstage=True)
    await game.do(game.gm, "attack", character="Assassin", target="Lys", dice=[1, 2])
    assert (await where(game))["Near"] == "Erian, Lys, Assassin"


async def test_a_saved_encounter_keeps_its_ground_through_a_file(game, monkeypatch):
    monkeypatch.setattr(trials, "MOST_FIGHTS", 2)
    await game.do(game.gm, "npc add", name="Pirate", count=3)
    await game.do(game.gm, "fight start", who="Erian, Pirate*", places=PLACES)
    await game.do(game.gm, "fight ground", who="Pirate 3", place="Yard")
    await game.do(game.gm, "bestiary save", who="Pirate*", name="Raid")
    await game.do(game.gm, "fight end")
    await game.do(game.gm, "npc remove", who="Pirate*")
    data = await game.file(await game.do(game.gm, "bestiary forget", name="Raid"))
    await game.do(game.gm, "bestiary import", file=("b.json", data))
    assert "It is fought on Gate, Yard, Wall and Tower" in await game.do(game.gm, "odds", encounter="Raid")
    await game.do(game.gm, "fight start", encounter="Raid")
    assert await where(game) == {"Gate": "Erian, Lys", "Yard": "Pirate 3", "Tower": "Pirate 1, 2"}


async def test_distance_decides_a_forecast_of_guns_against_clubs(game, monkeypatch):
    monkeypatch.setattr(trials, "MOST_FIGHTS", 80)
    await game.do(game.gm, "npc add", name="Brute", count=2, sheet="Melee 10, Str 5/5, weapon Broadsword")

    async def chance_to_win(distance):
        seen = await game.do(game.gm, "odds", encounter="Brute*", character="Erian", distance=distance)
        return int(seen.text.partition("The party wins ")[2].partition("%")[0])

    assert await chance_to_win(1) < 5 < 25 < await chance_to_win(120)


async def test_the_ground_survives_an_export_and_an_erasure(game):
    await game.do(game.gm, "fight start", places=PLACES)
    await game.do(game.bob, "move", to="Tower")
    await game.do(game.ann, "move", to="Lys")
    stood = await where(game)
    data = await game.file(await game.do(game.gm, "table export"))
    await game.do(game.gm, "table delete", confirm=True)
    await game.do(game.gm, "table import", file=("campaign.json", data))
    assert await where(game) == stood
    await game.do(game.bob, "privacy delete", confirm=True)
    after = await game.file(await game.do(game.gm, "table export"))
    assert (b"Lys" in after, len(json.loads(after)["fights"][0]["ground"]["spots"])) == (False, 2)


async def test_a_private_threads_ground_is_unknown_outside_it(game):
    thread = await game.thread(private=True)
    await game.do(game.gm, "fight start", who="Erian, Guard", places="Crypt 0, Altar 9", at=thread)
    assert "Crypt" in await game.do(game.ann, "status", at=thread)
    assert "Crypt" not in await game.do(game.bob, "status", character="Erian")
    assert await game.offers(game.bob, "move", "to") == []
    assert " m" not in str(await game.offers(game.bob, "attack", "target"))
    moved = await game.do(game.ann, "move", to="Altar")
    assert (moved.private, await where(game, thread)) == (True, {"Altar": "Erian, Guard"})


async def test_the_panel_comes_back_to_the_weapon_and_target_that_it_closed_in_for(game):
    await game.do(game.gm, "npc add", name="Thug")
    await game.do(game.ann, "character set", sheet="weapon Rapier")
    turn = await game.do(game.gm, "fight start", places="Gate 0, Yard 8, Wall 30")
    await game.do(game.gm, "fight ground", who="Thug", place="Yard")
    panel = await game.choose(game.ann, await game.press(game.ann, turn, "Attack"), "Target", "Guard")
    moved = await game.press(game.ann, await game.choose(game.ann, panel, "Weapon", "Rapier"), "Close in")
    panel = await game.press(game.ann, moved, "Attack")
    assert (panel.title, panel.chosen("Weapon")[0][:6]) == ("Erian attacks Guard", "Rapier")


async def test_a_grenade_that_falls_short_catches_its_thrower(game):
    await game.do(game.gm, "item add", item="Stun Grenade", character="Erian")
    await game.do(game.gm, "fight start", who="Erian, Guard", distance=4)
    seen = await game.do(game.ann, "use", name="Stun Grenade", target="Far", dice=[1, 2, 1, 4, 6, 6])
    assert (seen.title.endswith("and it lands on Erian"), "It catches Erian" in seen) == (True, True)


async def test_a_place_stands_for_everyone_there(game):
    await game.do(game.gm, "fight start", places=PLACES)
    await game.do(game.gm, "condition", target="Gate", condition="Choking")
    assert (await game.do(game.ann, "party")).text.count("Choking") == 2


async def test_a_dropped_weapon_is_listed_where_it_lies_and_cannot_be_wished_away(game):
    await game.do(game.gm, "fight start", places="Yard 0")
    await game.do(game.gm, "attack", character="Guard", target="Lys", move="Disarm", modifier=20, dice=[4, 4])
    await game.do(game.bob, "move", to="-5")
    assert "Lys's Knife lies at Yard" in reading(game.tracker())
    await game.refuse(game.bob, "item drop", "lying on the ground", item="Knife")
    assert (await game.do(game.bob, "move", to="Knife")).title == "Lys moves 5 m to Knife"


async def test_a_group_that_can_go_no_further_this_round_can_still_end_its_turn(blank):
    game = blank
    await game.do(game.gm, "table setup", system="chaos")
    await game.do(game.ann, "character create", name="Erian", sheet="INIT 1")
    await game.do(game.gm, "npc add", name="Mut", like="Mutate", count=2)
    turn = await game.do(game.gm, "fight start", distance=60)
    for title in ("Mut 1 and Mut 2 close in", "Mut 1 and Mut 2 stay out of reach"):
        turn = await game.press(
            game.gm, await game.press(game.gm, turn, "Attack with all"), "Roll and end turn"
        )
        assert turn.title.startswith(title)


async def test_an_offstage_attacker_has_the_odds_and_the_distance_that_they_come_on_with(game):
    await game.do(game.gm, "fight start", places="Gate 0, Wall 60")
    await game.do(game.gm, "npc add", name="Bomber", sheet="weapon SMG, item Stun Grenade", offstage=True)
    assert "Range 60 m" in await game.do(game.gm, "odds", character="Bomber", target="Gate")
    seen = await game.do(
        game.gm, "use", character="Bomber", name="Stun Grenade", target="Gate", dice=[1, 2, 2, 1]
    )
    assert "Revealed Bomber · 15 m from Gate" in seen
