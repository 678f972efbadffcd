"""Making a character with no syntax."""

import json

import pytest

from rules.sheets.building import ready_attacks
from tests.support.discord import Seen, labels, menus
from tests.support.games import GAMES

pytestmark = pytest.mark.slow


async def fill(game, panel, button, **typed):
    opened = await game.press(game.ann, panel, button)
    boxes = {part["component"]["custom_id"]: part["component"] for part in opened.result.modal["components"]}
    defaults = {
        name: box.get("value") or [o["value"] for o in box.get("options", ()) if o.get("default")] or ""
        for name, box in boxes.items()
    }
    return Seen(await game.ann.submit_modal(opened.result, defaults | typed))


async def step(game, panel, number):
    return await game.choose(game.ann, panel, "Step", f"Step {number} ")


async def opened(game, system="fading-suns"):
    await game.do(game.gm, "table setup", system=system)
    await game.do(game.gm, "npc add", name="Dummy")
    return await game.press(game.ann, await game.do(game.ann, "character create", name="Mira"), "Build")


@pytest.mark.slow
@pytest.mark.parametrize("system", GAMES)
async def test_a_playable_fighter_takes_four_taps_and_the_channel_hears_once(blank, system):
    game = blank
    panel, heard = await opened(game, system), len(game.channel.history(viewer=game.bob))
    assert panel.private
    rules = GAMES[system]().rules
    ready, sheet = ("Lys", rules.starters["Lys"]) if system == "d20" else ("Guard", rules.templates["Guard"])
    panel = await game.choose(game.ann, panel, "Start from a ready-made character…", ready)  # Two taps.
    assert len(game.channel.history(viewer=game.bob)) == heard
    await game.restart()
    assert (
        await game.press(game.ann, await game.do(game.ann, "character build"), "Finish")
    ).title == "Mira is ready"
    assert len(game.channel.history(viewer=game.bob)) == heard + 1
    assert "finished already" in await game.press(game.ann, panel, "Finish")
    saved = json.loads(await game.file(await game.do(game.ann, "character export")))["character"]["sheet"]
    assert saved == GAMES[system]().create("Mira", sheet).model_dump(mode="json")["sheet"]
    await game.do(game.gm, "undo")
    assert game.query("SELECT * FROM records WHERE key LIKE 'draft%'") == []
    assert "Mira's sheet is still blank" in await game.press(game.ann, panel, "Finish")


@pytest.mark.slow
async def test_a_fading_suns_character_from_scratch_shows_points_and_meanings(blank):
    game = blank
    panel = await opened(game)
    await game.do(game.gm, "table rule", name="point_budget", value="10")
    panel = await game.press(game.ann, await game.choose(game.ann, panel, "Choose a species…", "Vorox"), "Next")
    panel = await fill(game, panel, "Physical", b="7")
    assert ("Strength 4/5 · Dexterity 3/7" in panel, "6 points of 10" in panel) == (True, True)
    panel = await fill(
        game,
        await fill(game, await game.press(game.ann, panel, "Next"), "Fighting", d="8"),
        "New skill",
        a="Weapon Smith",
        b="1",
    )
    assert "2 over the budget" in panel
    panel = await game.choose(game.ann, await step(game, panel, 4), "Add a gun…", "More")
    assert panel.menu("Add a gun…")[1].startswith("Rocketeer · (9) 16 Explosive")
    panel = await game.choose(
        game.ann, await game.choose(game.ann, panel, "Add a gun…", "Rocketeer"), "Add a melee weapon…", "Axe"
    )
    panel = await game.choose(
        game.ann, await game.choose(game.ann, panel, "Remove…", "Remove Axe"), "Step", "Step 5 "
    )
    panel = await game.choose(game.ann, panel, "Put on armour…", "Chain Mail ·")
    assert "Chain Mail (3) 4, Dex −1, Vigor −2" in panel
    panel = await game.choose(game.ann, await step(game, panel, 6), "Add a power…", "Foresight")
    panel = await step(game, await fill(game, panel, "Wyrd", a="2"), 7)
    panel = await fill(game, panel, "Note or portrait", a="Tall, and {loud}")
    await game.do(game.gm, "character set", character="Mira", sheet="Remedy 2")  # This is kept.
    await game.press(game.ann, panel, "Finish")
    sheet = await game.do(game.ann, "character sheet")
    for words in (
        "Vorox",
        "Shoot 8",
        "Weapon Smith 1",
        "Remedy 2",
        "Rocketeer",
        "Foresight 5",
        "Wyrd 2",
        "Tall, and {loud}",
    ):
        assert words in sheet
    assert "Axe" not in sheet


async def test_a_form_takes_thousands_and_keeps_a_note_as_typed(blank):
    panel = await fill(blank, await step(blank, await opened(blank), 7), "Money", b="1,200")
    assert "Firebirds 1200" in panel
    assert "“1,20”" in await fill(blank, panel, "Money", b="1,20")
    assert "45 ㎡, ½ paid" in await fill(blank, panel, "Note or portrait", a="45 ㎡, ½ paid")


async def test_tri_stat_shows_what_follows_from_the_statistics(blank):
    panel = await fill(blank, await step(blank, await opened(blank, "tristat"), 2), "Statistics", a="7", c="8")
    assert "Health 75" in panel
    assert "Bow Ranged, AV 6, damage 14" in await fill(
        blank, await step(blank, panel, 4), "Own attack", a="Bow", c="8"
    )


@pytest.mark.parametrize("system", GAMES)
@pytest.mark.slow
async def test_every_list_and_form_of_every_step_works(blank, system):
    game = blank
    panel = await opened(game, system)
    for number in range(1, len(panel.menu("Step")) + 1):
        panel = await step(game, panel, number)
        for name in [name for name in menus(panel.message) if name not in {"Step", "Remove…"}]:
            panel = await game.choose(game.ann, panel, name, "")
            if "Choose…" in menus(panel.message):
                await game.choose(game.ann, panel, "Choose…", "")
                panel = await step(game, await game.do(game.ann, "character build"), number)
            assert not panel.refused, (name, panel)
        for button in [
            label
            for label in labels(panel.message)
            if label not in {"Next", "Finish", "Discard changes", "Upload a portrait"}
        ]:
            named = button.startswith(("New", "Own", "Other item", "Money", "Armour to"))
            typed = {"a": "Zither"} | ({} if button.startswith("Own") else {"b": "2"}) if named else {}
            panel = await fill(game, panel, button, **typed)
            assert not panel.refused, (button, panel)
        if "Remove…" in menus(panel.message):
            assert not (await game.choose(game.ann, panel, "Remove…", "")).refused
    assert not (await game.press(game.ann, panel, "Finish")).refused


@pytest.mark.slow
async def test_bad_input_and_the_wrong_person(blank):
    game = blank
    panel = await step(game, await opened(game), 2)
    assert "isn't yours" in await game.press(game.bob, game.channel.history(viewer=game.bob)[-1], "Build")
    refused = await fill(game, panel, "Physical", a="6", b="eleven")
    assert "Dexterity (Ability, 1 to 10) takes a whole number" in refused
    again = await game.press(game.ann, refused, "Reopen")
    assert [part["component"]["value"] for part in again.result.modal["components"]] == ["6", "eleven", "5"]
    assert "XP is a counter" in await fill(game, await step(game, panel, 7), "Money", a="XP", b="9")
    panel = await fill(game, await step(game, panel, 2), "Physical", a="6")
    mine = json.loads(await game.file(await game.do(game.ann, "privacy export")))
    assert mine["tables"][0]["unfinished_changes"] == {"Mira": {"Strength": "3/6"}}
    await game.do(game.ann, "character set", sheet="Shoot 4")
    await game.do(game.gm, "fight start")
    assert "during a fight" in await game.press(game.ann, panel, "Finish")
    await game.do(game.ann, "privacy delete", confirm=True)
    assert game.query("SELECT * FROM records WHERE key LIKE 'draft%'") == []


@pytest.mark.parametrize("system", GAMES)
async def test_the_rule_on_sheets_has_a_whole_example_to_copy(blank, system):
    await blank.do(blank.gm, "table setup", system=system)
    sheet = (await blank.do(blank.ann, "rule", topic="sheet")).text.partition("name:Mira sheet:")[2]
    assert "Items" in await blank.do(blank.ann, "character create", name="Mira", sheet=sheet)
    await blank.refuse(blank.ann, "character set", "/rule topic:sheet", sheet="???")


async def test_the_panel_warns_of_an_attack_that_cant_be_paid_for_and_of_starting_again(blank):
    game = blank
    panel = await opened(game, "chaos")
    assert "replaces" not in panel
    panel = await game.choose(game.ann, await step(game, panel, 4), "Add an attack…", "Hex")
    assert "Hex costs 3 XM, and you have 0" in panel
    assert "can't have a comma" in await fill(game, panel, "Own attack", a="Gun, big")
    assert "replaces" in await step(game, panel, 1)


@pytest.mark.parametrize("system", ["tristat", "chaos"])
def test_no_two_ready_attacks_share_a_name(system):
    game = GAMES[system]()
    options = ready_attacks(game).options
    assert len(game.create("Mira", ", ".join(o.entries[0] for o in options)).sheet.attacks) == len(options)


async def test_a_drawback_is_free_and_a_power_that_cant_be_paid_for_is_flagged(game):
    made = await game.do(game.ann, "character create", name="Mira")
    assert "3/5" not in made
    panel = await game.choose(game.ann, await game.press(game.ann, made, "Build"), "Step", "Step 6")
    panel = await game.choose(game.ann, panel, "Add a trait…", "Palsied")
    assert "Human 0 points" in panel
    assert "too little for a power that costs 2" in await game.choose(
        game.ann, panel, "Add a power…", "Mending"
    )
    await game.do(game.gm, "character set", character="Mira", sheet="power Foresight 8, note Tall")
    assert "Foresight 8" in await game.choose(game.ann, await step(game, panel, 6), "Add a power…", "Foresight")
    panel = await game.choose(
        game.ann, await step(game, panel, 1), "Start from a ready-made character…", "Guard"
    )
    assert "Note Tall" in await step(game, panel, 7)
    panel = await step(game, panel, 1)
    await game.do(game.gm, "character give", character="Mira", player=game.bob)
    assert "isn't yours" in await game.press(game.ann, panel, "Discard changes")


async def test_a_new_skill_is_queried_if_it_is_a_slip_and_refused_if_it_is_a_statistic(blank):
    panel = await step(blank, await opened(blank), 3)
    assert "no skill in this game" in await fill(blank, panel, "New skill", a="Dexterity", b="8")
    asked = await fill(blank, panel, "New skill", a="Shot", b="4")
    assert "Shoot 4" in await blank.choose(blank.ann, asked, "Choose…", "Shoot")
    assert "Your changes\nSheet Shoot 3 → 4" in await blank.do(blank.ann, "character build")


async def test_a_tristat_skill_gets_its_statistic(blank):
    panel = await fill(
        blank, await step(blank, await opened(blank, "tristat"), 3), "New skill", a="Stealth", b="2"
    )
    await blank.press(blank.ann, panel, "Finish")
    assert "Body +4" in await blank.do(blank.ann, "roll", skill="Stealth", dice=[3, 4])


async def test_a_power_that_needs_an_occult_rank_asks_for_it(blank):
    panel = await opened(blank)
    await blank.do(blank.gm, "gear add", kind="power", name="Far Hand", stats="occult Psi, effect tests -1")
    asked = await blank.choose(blank.ann, await step(blank, panel, 6), "Add a power…", "Far Hand")
    assert "Occult Psi 2" in await blank.choose(blank.ann, asked, "Choose…", "Psi 2")


async def test_a_sixth_skill_a_note_and_a_portrait_can_all_be_changed(blank):
    panel = await opened(blank, "chaos")
    skills = ", ".join(f"skill {name} 1" for name in ("Art", "Bows", "Cards", "Dance", "Epee", "Flute"))
    await blank.do(
        blank.ann, "character set", sheet=f'{skills}, note "Tall, loud", portrait https://a.example/m.png'
    )
    asked = await blank.choose(blank.ann, await step(blank, panel, 3), "Change another bonus…", "Change Flute")
    panel = await step(blank, await blank.choose(blank.ann, asked, "Choose…", "4"), 6)
    for what in ("Remove the note", "Remove the portrait"):
        panel = await blank.choose(blank.ann, panel, "Remove…", what)
    await blank.press(blank.ann, panel, "Finish")
    sheet = await blank.do(blank.ann, "character sheet")
    assert ("Flute 4" in sheet, "Tall" in sheet, sheet.message.embeds[0].thumbnail.url) == (True, False, None)


@pytest.mark.parametrize("system", GAMES)
async def test_a_blank_character_can_be_finished_once_after_a_fight_has_begun(blank, system):
    panel = await blank.choose(blank.ann, await opened(blank, system), "Start from a ready-made character…", "")
    blank.die.fallback = lambda sides: 1
    await blank.do(blank.gm, "fight start")
    panel = await step(blank, panel, 2)
    assert (await blank.press(blank.ann, panel, "Finish")).title == "Mira is ready"
    await blank.refuse(blank.ann, "character build", "during a fight")


@pytest.mark.parametrize("system", GAMES)
async def test_a_new_characters_changes_are_listed_once_and_with_no_warning(blank, system):
    panel = await opened(blank, system)
    for ready in panel.menu("Start from a ready-made character…")[:3]:
        panel = await blank.choose(blank.ann, panel, "Start from a ready-made character…", ready)
        assert ("Your changes" in panel, "Taken up" in panel, "replaces" in panel) == (True, False, False)
    assert "Your changes" not in await step(blank, panel, 2)


async def test_a_note_may_hold_a_comma_and_a_name_may_not(blank):
    panel = await step(blank, await opened(blank), 7)
    for name in ("Rope, Lamp", "Rope; Lamp"):
        refusal = await fill(blank, panel, "Other item", a=name, b="2")
        assert (refusal.refused, f"as “{name}” has" in refusal) == (True, True)
    assert "Note Tall, loud" in await fill(blank, panel, "Note or portrait", a="Tall, loud")


async def test_a_refused_form_shows_each_text_after_its_label_and_reopens_with_it(blank):
    panel = await step(blank, await opened(blank), 2)
    refused = await fill(blank, panel, "Physical", a="6", b="1. odd: x")
    assert "1. Strength (Ability, 1 to 10): 6\n2. Dexterity (Ability, 1 to 10): 1. odd: x" in refused
    assert "Box" not in refused
    again = await blank.press(blank.ann, refused, "Reopen")
    assert again.result.modal["components"][1]["component"]["value"] == "1. odd: x"


@pytest.mark.parametrize("system", ["fading-suns", "tristat"])
async def test_a_ready_made_character_is_named_and_no_longer_advised(blank, system):
    panel = await opened(blank, system)
    assert "Take a ready-made" in panel
    panel = await blank.choose(blank.ann, panel, "Start from a ready-made character…", "Guard")
    assert ("Started from Guard" in panel, "Take a ready-made" in panel) == (True, False)
    assert "Take a ready-made" not in await blank.do(blank.ann, "character build")
