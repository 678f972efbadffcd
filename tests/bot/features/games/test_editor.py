"""Making a game one's own on the panel."""

import pytest

from tests.support.discord import Seen


@pytest.fixture
async def game(blank):
    await blank.do(blank.gm, "table setup", system="d20")
    await blank.do(blank.ann, "character create", name="Erian", sheet="Might 3, Fight 2")
    return blank


async def go_to(game, title):
    return await game.choose(game.gm, await game.do(game.gm, "game edit"), "Part of the game", title)


def as_it_opens(opened):
    boxes = [part["component"] for part in opened.result.modal["components"]]
    values = {}
    for box in boxes:
        chosen = [option["value"] for option in box.get("options", ()) if option.get("default")]
        values[box["custom_id"]] = box.get("value") or chosen or ""
    return values


async def send(game, opened, *typed):
    """Type over the first boxes of a form, and leave the rest."""
    values = as_it_opens(opened)
    return Seen(await game.gm.submit_modal(opened.result, values | dict(zip(values, typed, strict=False))))


async def finish(game, panel):
    return await game.press(game.gm, await game.press(game.gm, panel, "Finish"), "Use these rules")


async def test_renaming_reaches_sheets_saved_rolls_and_the_bestiary_and_is_one_undo(game):
    await game.do(game.gm, "npc add", name="Ogre", like="Ogre")
    await game.do(game.gm, "bestiary save", who="Ogre", name="Brute")
    await game.do(game.ann, "dice", roll="1d4 + Might", save="Shove", dice=[1])
    before = game.state()

    panel = await game.do(game.gm, "game edit")
    assert panel.private
    await send(game, await game.press(game.gm, panel, "Change"), "Mice")
    opened = await game.press(game.gm, await go_to(game, "Statistics"), "Name them all")
    panel = await send(game, opened, as_it_opens(opened)["text"].replace("Might", "Bite"))
    assert "Might" in await game.do(game.ann, "character sheet")
    await game.restart()
    assert (await finish(game, panel)).title == "This table plays Mice"

    sheet = await game.do(game.ann, "character sheet")
    assert ("Bite 3" in sheet, "Might" in sheet) == (True, False)
    assert "rolls 5" in await game.do(game.ann, "dice", roll="Shove", dice=[2])
    assert "Bite 4" in await game.do(game.gm, "npc add", name="Second", like="Brute", hidden=False)
    await game.do(game.gm, "undo")
    await game.do(game.gm, "undo")
    assert game.state() == before


async def test_the_samples_odds_follow_each_change(game):
    panel = await go_to(game, "The roll")
    # The sample shoots with 1d20 + 5, which meets 12 on a 7 and 17 on a 12.
    assert "Success 70.0%" in panel
    opened = await game.press(game.gm, panel, "Change")
    assert "Success 45.0%" in await send(game, opened, "1d20 + statistic + skill + modifier", "17")


async def test_a_refused_form_opens_again_as_it_was_typed(game):
    opened = await game.choose(game.gm, await go_to(game, "Meters"), "Change…", "Mana")
    typed = as_it_opens(opened)
    refused = await send(game, opened, "Mana", "Magik * 3")
    assert "Did you mean Magic?" in refused
    again = as_it_opens(await game.press(game.gm, refused, refused.buttons[0]))
    assert list(again.values()) == ["Mana", "Magik * 3", *list(typed.values())[2:]]


async def test_discarding_asks_first_and_leaves_nothing(game):
    before = game.state()
    panel = await send(game, await game.press(game.gm, await go_to(game, "Name"), "Change"), "Mice")
    assert "would replace them" in await game.choose(game.gm, panel, "Start again from another game…", "Chaos")
    asked = await game.press(game.gm, panel, "Discard")
    assert "Finish" in (await game.do(game.gm, "game edit")).buttons
    assert (await game.choose(game.gm, asked, "Choose…", "Discard them")).title.startswith("Editing d20")
    assert "Finish" not in (await game.do(game.gm, "game edit")).buttons
    assert game.state() == before


async def test_a_draft_keeps_a_wound_table_that_was_changed_while_it_waited(blank):
    game = blank
    await game.do(game.gm, "table setup")
    panel = await send(game, await game.press(game.gm, await go_to(game, "Conditions"), "Add"), "Dazed")
    await game.do(game.gm, "game wounds", type="Sonic", like="Blunt")
    await finish(game, panel)
    exported = (await game.file(await game.do(game.gm, "game export"))).decode()
    assert ("Dazed" in exported, "Sonic" in exported) == (True, True)


async def test_a_draft_that_cannot_go_with_a_later_change_keeps_to_its_own_rules(blank):
    await blank.do(blank.gm, "table setup")
    await blank.do(blank.gm, "game wounds", type="Sonic", like="Blunt")
    opened = await blank.press(blank.gm, await go_to(blank, "Powers"), "Add")
    panel = await send(blank, opened, "Shriek", "damage (3) 9, type Sonic")
    await blank.do(blank.gm, "game wounds", type="Sonic", reset=True)
    assert "new: Sonic" in await blank.press(blank.gm, panel, "Finish")


async def test_a_file_does_not_replace_a_draft_unasked(game):
    await send(game, await game.press(game.gm, await go_to(game, "Name"), "Change"), "Mice")
    exported = await game.file(await game.do(game.gm, "game export"))
    asked = await game.attempt(game.gm, "game import", file=("game.toml", exported))
    assert "the file would replace them" in asked
    assert "Editing Mice" in await game.do(game.gm, "game edit")


async def test_a_builders_form_that_a_rename_has_outdated_leads_to_a_new_one(game):
    building = await game.choose(game.ann, await game.do(game.ann, "character build"), "Step", "Step 3")
    form = await game.press(game.ann, building, building.buttons[0])
    skill = form.result.modal["components"][0]["label"].split()[0]
    opened = await game.press(game.gm, await go_to(game, "Skills"), "Name them all")
    await finish(game, await send(game, opened, as_it_opens(opened)["text"].replace(skill, "Scuffle")))
    refusal = Seen(await game.ann.submit_modal(form.result, as_it_opens(form)))
    assert (refusal.refused, refusal.buttons) == (True, ["Build"])
    assert "Building Erian" in await game.press(game.ann, refusal, "Build")
