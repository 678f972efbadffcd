"""Two features at once: each of these works alone."""

import pytest

from tests.support.discord import reading

SURE = {"modifier": 20, "dice": [4, 4]}


async def test_an_answer_to_a_question_that_no_longer_arises_does_nothing(game):
    await game.do(game.gm, "condition", target="Lys", condition="Bleed", value=1)
    asked = await game.refuse(game.gm, "time", "Still bleeding", days=1)
    await game.do(game.gm, "heal", target="Lys")
    before = game.state()
    assert "has changed since that question" in await game.press(game.gm, asked, "Play it out")
    assert game.state() == before


async def test_an_import_that_was_undone_says_that_its_history_stays_and_is_not_doubled(game):
    file = "campaign.json", await game.file(await game.do(game.gm, "table export"))
    moved = await game.thread("moved")
    await game.do(game.gm, "table setup", system="fading-suns", at=moved)
    await game.do(game.gm, "table import", file=file, at=moved)
    assert "Its history stays" in await game.do(game.gm, "undo", at=moved)
    await game.refuse(game.gm, "table import", "would get it twice", file=file, at=moved)


async def test_a_borrower_is_not_told_of_a_secret_fight(game):
    thread = await game.thread(private=True)
    await game.do(game.gm, "npc add", name="Zealot", at=thread)
    await game.do(game.gm, "fight start", who="Erian, Zealot", at=thread)
    await game.do(game.gm, "fight start", who="Lys, Guard")
    await game.do(game.ann, "away", days=3, lend_to=game.bob)
    refused = await game.refuse(game.bob, "fight join", "Ask a GM", character="Erian")
    assert "another fight" not in refused


async def test_a_recap_tells_of_a_turn_in_a_private_thread_only_to_those_who_play_there(game):
    thread = await game.thread("cellar", private=True)
    await game.do(game.gm, "fight start", who="Erian", at=thread)
    assert "Waiting on you in #cellar" in await game.do(game.ann, "recap")
    assert "cellar" not in await game.do(game.bob, "recap")


async def test_a_recaps_buttons_for_two_rolls_say_which_is_which(game):
    await game.do(game.gm, "call", skill="Observe")
    await game.do(game.gm, "challenge", name="Open the gate", need=9, tries=4)
    buttons = (await game.do(game.ann, "recap")).buttons
    assert {"Roll: Observe", "Roll: Open the gate"} <= set(buttons)


async def test_only_the_prefix_can_be_set_during_a_fight(game):
    await game.do(game.gm, "fight start")
    assert "E:" in await game.do(game.ann, "character set", sheet="prefix E:")
    await game.refuse(game.ann, "character set", "during a fight", sheet="Shoot 9\nprefix F:")


async def test_a_blank_sheet_can_be_typed_once_during_a_fight(game):
    await game.do(game.ann, "character create", name="New")
    await game.do(game.gm, "fight start")
    assert "only a GM can change the sheet" in await game.do(game.ann, "character set", sheet="Shoot 6")
    await game.refuse(game.ann, "character set", "during a fight", sheet="Shoot 9")


async def test_xp_that_came_before_a_typed_sheet_is_still_to_spend(game):
    await game.do(game.ann, "character create", name="New")
    await game.do(game.gm, "counter", name="XP", change=2, target="New")
    await game.do(game.ann, "character set", sheet="Shoot 8")
    await game.do(game.ann, "character set", sheet="Shoot 9")
    assert "1 to spend" in await game.do(game.ann, "counter", name="XP")


async def test_a_gms_damage_with_a_weapon_does_what_it_does_on_a_wound(game):
    stats = "damage (2) 1, type Piercing, on wound tests -1"
    await game.do(game.gm, "gear add", kind="weapon", name="Dart", stats=stats)
    game.die.fallback = lambda sides: sides
    await game.do(game.gm, "damage", target="Lys", weapon="Dart", ignore_armour=True)
    assert "Dart tests −1" in await game.do(game.bob, "status")


async def test_an_items_own_goal_is_not_marked_as_typed(game):
    await game.do(game.gm, "item add", item="Stun Grenade", character="Erian")
    game.die.fallback = lambda sides: sides
    used = await game.do(game.ann, "use", name="Stun Grenade", target="Guard")
    assert ("vs Goal 10" in used, "✏️" in used) == (True, False)


async def test_days_in_the_channel_do_not_pass_in_a_threads_fight(game):
    await game.do(game.gm, "condition", target="Erian", condition="Ague", lasts="2 days")
    await game.do(game.gm, "fight start", who="Erian, Guard", at=await game.thread())
    assert "whose fight is played elsewhere" in await game.do(game.gm, "time", days=20)
    assert "Ague" in await game.do(game.ann, "status")


async def test_time_says_how_long_the_wounded_still_need(game):
    game.die.fallback = lambda sides: sides
    await game.do(game.gm, "damage", target="Lys", rank=2, impact=2, type="Laser")
    # An untreated wound takes 4 days for each Rank.
    assert "Left to heal Lys 5 days" in await game.do(game.gm, "time", days=3)


async def test_the_date_moves_on_when_all_who_were_behind_have_gone(game):
    await game.do(game.gm, "time", days=5, who="Lys")
    await game.do(game.gm, "character delete", character="Erian")
    party = await game.do(game.bob, "party")
    assert ("Day 6" in party, "Day 1" in party) == (True, False)
    await game.do(game.gm, "undo")
    assert "Day 1" in await game.do(game.bob, "party")


async def test_a_hold_between_two_fights_is_refused_before_it_costs_an_action(game):
    await game.do(game.gm, "fight start", who="Lys")
    await game.do(game.gm, "fight start", who="Guard", at=await game.thread())
    await game.refuse(game.bob, "attack", "Guard is in another fight", target="Guard", move="Grapple")


async def test_a_weapon_that_is_gathered_up_is_the_usual_one_again(game):
    await game.do(game.gm, "character set", character="Erian", sheet="weapon Knife")
    await game.do(game.gm, "fight start")
    await game.do(game.gm, "attack", character="Guard", target="Erian", move="Disarm", **SURE)
    await game.do(game.gm, "fight end")
    assert "Medium Revolver" in await game.do(game.ann, "attack", target="Guard", dice=[1, 2])


async def test_a_dismissed_npc_is_seen_to_take_its_dropped_weapon(game):
    await game.do(game.gm, "fight start")
    await game.do(game.ann, "attack", target="Guard", move="Disarm", **SURE)
    assert "Gone with them" in await game.do(game.gm, "npc dismiss", who="Guard")


async def test_reminders_go_on_when_an_absence_ends_just_as_the_last_one_falls_due(game):
    await game.do(game.gm, "table remind", hours=24)
    await game.do(game.gm, "fight start", mode="sides")
    await game.do(game.ann, "away", days=3, lend_to=game.bob)
    for _ in range(4):
        await game.env.advance_time(24 * 3600 + 1)
    newest = reading(game.channel.history()[-1])
    assert (f"<@{game.ann.id}>" in newest, "Waiting for" in newest) == (True, True)


async def test_brackets_in_a_name_do_not_garble_the_recap(game):
    await game.do(game.ann, "character rename", name="Erian (the Bold)")
    await game.do(game.gm, "condition", target="Erian", condition="Bleed", value=9)
    game.die.fallback = lambda sides: 1
    await game.do(game.gm, "time", rounds=12)
    recap = await game.do(game.ann, "recap")
    assert ("bleeds to death" in recap, "Erian ×" in recap) == (True, False)


async def test_a_secret_fight_breaks_no_hold(game):
    await game.do(game.gm, "fight start", who="Lys")
    await game.do(game.gm, "fight start", who="Guard", at=await game.thread(private=True))
    held = await game.do(game.bob, "attack", target="Guard", move="Grapple", **SURE)
    assert ("Grappled" in held, "no longer held" in held) == (True, False)


async def test_a_turns_prompt_shows_no_hold_that_has_just_ended(game):
    await game.do(game.ann, "attack", target="Guard", move="Grapple", **SURE)
    await game.do(game.gm, "fight start", who="Lys, Guard")
    started = await game.do(game.gm, "fight start", who="Erian", at=await game.thread())
    assert ("no longer held" in started, "Holding" in started) == (True, False)


async def test_time_that_kills_whoever_is_behind_gives_the_tables_new_date(game):
    await game.do(
        game.gm, "condition", target="Lys", condition="Fever", effect="harm 9 each hour", lasts="9 hours"
    )
    await game.do(game.gm, "time", hours=24, who="Erian")
    game.die.fallback = lambda sides: 1
    assert "It is now Day 2, 08:00" in await game.do(game.gm, "time", hours=10)


async def test_the_bot_asks_before_a_private_threads_words_become_a_name_or_a_condition(game):
    thread = await game.thread(private=True)
    await game.refuse(game.ann, "character rename", "no secret", name="Erian the Traitor", at=thread)
    await game.refuse(game.gm, "condition", "no secret", target="Erian", condition="Cult's Mark", at=thread)
    await game.do(game.gm, "condition", target="Erian", condition="Stunned", at=thread)


async def test_taking_up_what_is_worn_already_changes_nothing(blank):
    await blank.do(blank.gm, "table setup", system="tristat")
    await blank.do(blank.ann, "character create", name="Erian", sheet="armour Vest 10")
    assert "unchanged" in await blank.do(blank.ann, "character equip", item="Vest")


async def test_the_answer_about_one_characters_name_renames_no_other(game):
    thread = await game.thread(private=True)
    asked = await game.refuse(game.ann, "character rename", "Erian is Traitor", name="Traitor", at=thread)
    await game.do(game.ann, "character create", name="Mira")
    assert "Mira is Traitor" in await game.press(game.ann, asked, "Rename all the same")
    assert "Traitor" not in await game.do(game.bob, "party")


@pytest.mark.parametrize("how_long", [{"value": 2}, {"lasts": "2 rounds"}])
async def test_a_surrender_for_some_rounds_is_a_surrender(game, how_long):
    await game.do(game.gm, "condition", target="Guard", condition="Surrendered", **how_long)
    await game.refuse(game.gm, "attack", "surrendered", character="Guard", target="Erian")
    await game.do(game.gm, "time", rounds=2)
    await game.do(game.gm, "attack", character="Guard", target="Erian", dice=[1, 2])


@pytest.mark.parametrize("how_long", [{"value": 2}, {"lasts": "1 day"}])
async def test_a_timed_surrender_is_told_as_what_it_is(game, how_long):
    told = await game.do(game.gm, "condition", target="Erian", condition="Surrendered", **how_long)
    assert ("Surrendered" in told, "until the fight ends" in told, "no roll" in told) == (True, False, False)


async def test_chaos_counts_no_actions_so_a_run_and_two_attacks_fit_in_a_turn(blank):
    await blank.do(blank.gm, "table setup", system="chaos")
    await blank.do(blank.ann, "character create", name="Erian", sheet="INIT 11, attack Bow physical 1d4")
    await blank.do(blank.gm, "npc add", name="Guard")
    await blank.do(blank.gm, "fight start", distance=30)
    blank.die.faces.extend([1] * 20)
    for command, options in [
        ("attack", {"target": "Guard"}),
        ("move", {"to": "Guard", "metres": 12}),
        ("attack", {"target": "Guard"}),
    ]:
        answer = await blank.ann.slash(blank.channel, command, **options)
        assert not answer.ephemeral
    blank.die.faces.clear()
