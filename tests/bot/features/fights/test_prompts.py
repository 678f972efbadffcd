"""What a turn's prompt says, who is told of it, and which buttons it has."""

from tests.support.discord import reading

MISS = [2, 3]


def main_buttons(seen):
    return [control["label"] for control in seen.first_controls if control.get("style") == 1]


async def test_a_turn_is_announced_once_and_again_when_its_player_changes(game):
    await game.do(game.gm, "fight start")
    before = len(game.channel.history())
    turn = await game.do(game.ann, "fight next")
    assert (len(game.channel.history()) - before, turn.text.count("Lys's turn")) == (1, 1)
    assert ("Done" in turn, "is away" in turn, "skipped" in turn) == (False, False, False)
    given = await game.do(game.gm, "character give", character="Lys", player=game.ann)
    assert "Round 1: Lys's turn" in given


async def test_a_gm_is_told_again_when_another_npc_holds_the_turn_or_is_next(game):
    await game.do(game.gm, "npc add", name="Thug")
    await game.do(game.gm, "fight start", who="Guard, Thug")
    fallen = await game.do(game.gm, "condition", target="Guard", condition="Unconscious")
    assert "Round 1: Thug is next" in fallen
    woken = await game.do(game.gm, "condition", target="Guard", condition="Unconscious", value=0)
    assert "Round 1: Guard's turn" in woken


async def test_an_undo_that_leaves_the_turn_as_it_was_does_not_repeat_the_prompt(game):
    await game.do(game.gm, "fight start")
    await game.do(game.gm, "condition", target="Guard", condition="Blinded")
    assert "Erian's turn" not in await game.do(game.gm, "undo")


async def test_a_private_reply_leaves_the_prompt_to_the_channel(game):
    await game.do(game.gm, "fight start")
    erased = await game.do(game.ann, "privacy delete", confirm=True)
    assert "Lys is next" not in erased
    assert "Lys is next" in reading(game.channel.history()[-1])


async def test_a_fight_can_end_when_one_side_has_won_and_not_when_it_never_had_two(game):
    assert "End fight" not in (await game.do(game.gm, "fight start", who="players")).buttons
    assert "End fight" not in (await game.do(game.gm, "fight join", character="Guard")).buttons
    assert "End fight" not in (await game.do(game.gm, "condition", target="Lys", condition="Dead")).buttons
    assert "End fight" in (await game.do(game.gm, "condition", target="Guard", condition="Dead")).buttons
    last = await game.do(game.gm, "condition", target="Erian", condition="Dead")
    assert "The fight can end. To let a round pass instead, a GM can use /fight next" in last


async def test_attack_is_the_main_button_until_they_have_acted(game):
    turn = await game.do(game.gm, "fight start")
    assert (main_buttons(turn), "Use" in turn.buttons) == (["Attack"], False)
    missed = await game.do(game.ann, "attack", target="Guard", dice=MISS)
    assert (main_buttons(missed), "Attack" in missed.buttons) == (["End turn"], True)


async def test_use_is_offered_only_for_someone_who_is_seen_to_have_something(game):
    await game.do(game.ann, "item add", item="Stun Grenade")
    await game.do(game.gm, "npc add", name="Shade", sheet="item Stun Grenade", hidden=True)
    assert "Use" in (await game.do(game.gm, "fight start", who="Erian, Shade")).buttons
    assert "Use" not in (await game.do(game.ann, "fight next")).buttons


async def test_a_group_is_told_who_follows_and_attacks_together(game):
    await game.do(game.gm, "npc add", name="Pirate", count=3)
    turn = await game.do(game.gm, "fight start", who="Pirate*")
    assert ("Then Pirate 2 and Pirate 3" in turn, main_buttons(turn)) == (True, ["Attack with all"])


async def test_by_sides_each_is_said_to_be_done_and_the_last_is_told_how_they_are(game):
    await game.do(game.gm, "npc add", name="Squire", side="party")
    turn = await game.do(game.gm, "fight start", mode="sides")
    assert "Lys Unhurt" in turn
    two_left = await game.do(game.ann, "fight next")
    assert ("Done Erian" in two_left, "Unhurt" in two_left) == (True, False)
    one_left = await game.do(game.bob, "fight next")
    assert ("Done Lys" in one_left, "Squire Unhurt" in one_left) == (True, True)


async def test_a_gm_who_ends_a_players_turn_skips_them_unless_they_have_acted(game):
    await game.do(game.gm, "fight start")
    assert "Erian is skipped by gm" in await game.do(game.gm, "fight next")
    await game.do(game.bob, "act", action="aim")
    assert "Lys ends the turn, played by gm" in await game.do(game.gm, "fight next")


async def test_a_fight_waits_for_a_gm_who_is_away_and_passes_over_a_player(game):
    await game.do(game.gm, "fight start")
    await game.do(game.bob, "away", days=1)
    await game.do(game.gm, "away", days=1)
    turn = await game.do(game.ann, "fight next")
    assert "Lys is away, and is passed over" in turn
    assert "Whoever could take this turn is away, so the fight waits." in turn


async def test_a_turn_that_the_fallen_miss_still_counts_against_their_conditions(game):
    await game.do(game.gm, "condition", target="Lys", condition="Blinded", value=1)
    await game.do(game.gm, "fight start")
    await game.do(game.gm, "condition", target="Lys", condition="Unconscious")
    turn = await game.do(game.ann, "fight next")
    assert ("Lys Blinded ends" in turn, "is away" in turn) == (True, False)


async def test_a_short_surrender_is_used_up_by_the_turn_that_it_costs_or_by_the_fights_end(game):
    await game.do(game.gm, "fight start", who="Erian, Guard")
    await game.do(game.gm, "condition", target="Erian", condition="Surrendered", value=1)
    assert "Erian Surrendered ends" in await game.do(game.gm, "fight next")
    await game.do(game.gm, "condition", target="Erian, Lys", condition="Surrendered")
    ended = await game.do(game.gm, "fight end")
    assert [line for line in ended.text.splitlines() if "Surrendered" in line] == ["Erian Surrendered ends"]


async def test_a_delay_for_a_group_waits_for_the_last_of_it_who_has_a_turn(game):
    await game.do(game.gm, "npc add", name="Pirate", count=3)
    await game.do(game.gm, "fight start")
    await game.do(game.gm, "condition", target="Pirate 3", condition="Unconscious")
    assert (
        await game.do(game.ann, "fight delay", after="Pirate*")
    ).title == "Erian delays until after Pirate 2"


async def test_a_gms_attack_button_is_for_their_own_character_and_then_an_npc_who_has_not_acted(game):
    await game.do(game.gm, "character create", name="Mira")
    await game.do(game.gm, "npc add", name="Squire", side="party")
    await game.do(game.gm, "npc add", name="Thug", count=2)
    turn = await game.do(game.gm, "fight start", mode="sides")
    assert (await game.press(game.gm, turn, "Attack")).title == "Mira attacks Guard"
    await game.do(game.gm, "fight next")
    aimed = await game.do(game.gm, "act", character="Guard", action="aim")
    assert (await game.press(game.gm, aimed, "Attack")).title == "Thug 1 attacks Erian"
    together = await game.press(game.gm, aimed, "Attack with all")
    assert together.title.startswith("Thug 1 and Thug 2 attack")


async def test_under_a_deed_the_buttons_are_for_whoever_did_it(game):
    await game.do(game.ann, "character create", name="Page")
    await game.do(game.gm, "fight start", mode="sides")
    missed = await game.do(game.ann, "attack", character="Erian", target="Guard", dice=MISS)
    assert "Reload Medium Revolver" in missed.buttons
    assert (await game.press(game.ann, missed, "End turn")).title == "Round 1: Lys and Page to act"


async def test_the_turns_attack_button_remembers_whom_its_holder_last_attacked(game):
    await game.do(game.gm, "npc add", name="Thug")
    await game.do(game.gm, "fight start")
    missed = await game.do(game.ann, "attack", target="Thug", dice=MISS)
    assert (await game.press(game.ann, missed, "Attack")).title == "Erian attacks Thug"


async def test_first_aid_is_offered_for_a_friend_whom_any_holder_can_reach(game):
    await game.do(game.gm, "npc add", name="Squire", side="party")
    await game.do(game.gm, "fight start", distance=20, mode="sides")
    await game.do(game.gm, "fight ground", who="Erian", place="Far")
    game.die.fallback = lambda sides: 5
    hurt = await game.do(game.gm, "damage", target="Squire, Guard", rank=3, impact=12, type="Piercing")
    assert [label for label in hurt.buttons if label.startswith("Treat")] == ["Treat Squire"]
    ended = await game.do(game.gm, "fight end")
    asked = await game.press(game.gm, ended, "Treat Squire")
    assert asked.menu("Choose…")[:2] == ["Erian", "Lys"]
    assert "Lys" in (await game.press(game.bob, ended, "Treat Squire")).title


async def test_after_a_fight_a_gm_is_offered_healers_from_the_party_before_the_rest(game):
    await game.do(game.gm, "npc add", name="Squire", side="party")
    await game.do(game.bob, "character create", name="Mira")
    await game.do(game.gm, "fight start")
    game.die.fallback = lambda sides: 5
    await game.do(game.gm, "damage", target="Erian", rank=3, impact=12, type="Piercing")
    ended = await game.do(game.gm, "fight end")
    asked = await game.press(game.gm, ended, "Treat Erian")
    assert asked.menu("Choose…")[-4:] == ["Lys", "Mira", "Squire", "Guard"]
    await game.do(game.gm, "character create", name="Leech")
    assert "Leech" in (await game.press(game.gm, ended, "Treat Erian")).title


async def test_the_fallen_can_be_cleared_away_after_a_fight_that_changed_its_fighters(game):
    await game.do(game.gm, "fight start")
    await game.do(game.ann, "act", action="dodge")
    await game.do(game.gm, "condition", target="Guard", condition="Dead")
    await game.press(game.gm, await game.do(game.gm, "fight end"), "Clear away the fallen")
    await game.refuse(game.ann, "status", "Guard", character="Guard")
