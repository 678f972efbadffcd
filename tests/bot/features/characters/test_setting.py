"""Making a character, and what /character set allows and tells."""

import json

import discord

from tests.support.discord import controls
from tests.support.pictures import portrait

FACE = "https://example.com/face.png"


def build_stands_out(seen):
    return controls(seen.message)[0]["style"] == discord.ButtonStyle.primary.value


async def test_only_a_blank_character_is_led_to_the_builder(game):
    blank = await game.do(game.ann, "character create", name="Mira")
    assert "Press Build to fill in the sheet, or type it: /character set" in blank
    assert build_stands_out(blank)
    typed = await game.do(game.ann, "character create", name="Pip", sheet="Shoot 4")
    assert "Press Build" not in typed
    assert not build_stands_out(typed)


async def test_a_player_types_no_xp_and_a_note_or_a_bet_comes_alone(game):
    await game.refuse(game.ann, "character create", "Only a GM can change XP", name="Mira", sheet="XP 9")
    await game.refuse(game.ann, "character set", "Only a GM can change XP", sheet="XP 9")
    await game.refuse(game.ann, "character set", "a command of its own", sheet="Shoot 4", own_bet=True)
    await game.refuse(game.gm, "character set", "a command of its own", portrait=portrait(), gm_note="Tall")
    assert "now waits for their own bet" in await game.do(game.ann, "character set", own_bet=True)


async def test_a_new_portrait_is_shown_and_in_a_private_thread_is_asked_about(game):
    thread = await game.thread(private=True)
    asked = await game.refuse(
        game.ann, "character set", "A portrait is no secret", sheet=f"portrait {FACE}", at=thread
    )
    seen = await game.choose(game.ann, asked, "Choose…", "Set it all the same")
    assert seen.message.embeds[0].thumbnail.url == FACE
    seen = await game.do(game.ann, "character set", sheet="Shoot 7")
    assert seen.message.embeds[0].thumbnail.url is None


async def test_a_prefix_that_is_taken_is_warned_of_once(game):
    await game.do(game.ann, "character set", sheet="prefix E:")
    await game.do(game.ann, "character create", name="Mira")
    assert "Erian" in await game.do(game.ann, "character set", sheet="prefix E:")
    assert "Erian" not in await game.do(game.ann, "character set", sheet="Shoot 4")


async def test_in_a_fight_a_player_changes_only_their_prefix(game):
    await game.do(game.gm, "fight start")
    assert "prefix none → E:" in await game.do(game.ann, "character set", sheet="prefix E:")
    for sheet in ("Shoot 9", "prefix R:, Shoot 9"):
        await game.refuse(game.ann, "character set", "during a fight", sheet=sheet)
    await game.refuse(game.ann, "character unequip", "wears or wields during a fight", item="Medium Revolver")


async def test_a_first_sheet_in_a_fight_moves_initiative_and_is_then_locked(blank):
    await blank.do(blank.gm, "table setup", system="chaos")
    await blank.do(blank.ann, "character create", name="Erian")
    assert "During this fight" not in await blank.do(blank.ann, "character set", sheet="INIT 23")
    await blank.do(blank.bob, "character create", name="Lys")
    blank.die.fallback = lambda sides: 1
    await blank.do(blank.gm, "fight start")

    assert "During this fight" not in await blank.do(blank.bob, "character set", sheet="prefix L:")
    assert "During this fight" not in await blank.do(
        blank.gm, "character set", character="Erian", sheet="Dodge 2"
    )
    seen = await blank.do(blank.bob, "character set", sheet="INIT 30")
    assert "Initiative is now 30, by this sheet and with no new roll" in seen
    assert "During this fight, only a GM can change the sheet again." in seen


async def test_a_doubtful_entry_is_explained_and_a_game_with_no_bets_has_none_to_wait_for(blank):
    await blank.do(blank.gm, "table setup", system="d20")
    seen = await blank.do(blank.ann, "character create", name="Erian", sheet="Looks: Tall 2")
    assert "How it was read ⚠️ “Looks: Tall 2” was read as a skill" in seen
    await blank.refuse(blank.ann, "character set", "has no bets", own_bet=True)
    assert "now makes the usual bet" in await blank.do(blank.ann, "character set", own_bet=False)


async def test_equipping_leaves_a_secret_that_its_player_does_not_know(game):
    thread = await game.thread(private=True)
    await game.do(game.gm, "item add", item="Seal", character="Lys", at=thread)
    await game.do(game.bob, "character equip", item="Axe")
    assert "Seal" in await game.do(game.gm, "character sheet", character="Lys", at=thread)


async def test_someone_who_is_deleted_or_removed_leaves_the_turn_order(game):
    await game.do(game.gm, "npc add", name="Cook")
    await game.do(game.gm, "fight start")
    await game.do(game.gm, "npc remove", who="Guard")
    await game.do(game.gm, "character delete", character="Erian")
    await game.do(game.gm, "character delete", character="Lys")
    campaign = json.loads(await game.file(await game.do(game.gm, "table export")))
    (cook,) = campaign["seats"]
    assert [turn["who"] for turn in campaign["fights"][0]["order"]["slots"]] == [cook["id"]]


async def test_a_gms_note_shows_what_it_replaces_but_not_what_it_adds_to(game):
    async def note(text):
        return (await game.do(game.gm, "character set", character="Lys", gm_note=text)).text

    assert "For the GMs A heretic\nIt shows to a GM in /status private:True" in await note("A heretic")
    assert "For the GMs A heretic · In debt\nIt shows" in await note("+ In debt")
    assert "For the GMs A spy\nIn place of A heretic · In debt\n" in await note("A spy")
    assert "A spy" not in await game.do(game.gm, "status", character="Lys")
    assert "A spy" not in await game.do(game.gm, "party")
    assert "For the GMs, on Lys A spy" in await game.do(game.gm, "party", private=True)
    too_long = "+" + "x" * 993  # With “A spy · ”, that makes 1,001.
    await game.refuse(game.gm, "character set", "characters in a note", character="Lys", gm_note=too_long)
