"""What waits in the builder until it is finished, and what a GM is asked to approve."""

import pytest

from bot.features.characters import drafts
from rules import FadingSuns
from tests.bot.features.characters.test_builder import fill, step
from tests.support.discord import Seen
from tests.support.pictures import portrait

SUNS = FadingSuns()
GUNS = "Add a gun…"


async def build(game, number):
    return await step(game, await game.do(game.ann, "character build"), number)


def required(opened):
    return [part["component"].get("required", True) for part in opened.result.modal["components"]]


def test_starting_afresh_packs_what_is_owned_and_forgets_what_was_only_drafted():
    owned = SUNS.create("Mira", "Shoot 6, weapon Knife, item Rope")
    drafted = SUNS.sheets.read(owned, "weapon Axe").character
    emptied = drafts.afresh(SUNS, drafted, owned)
    assert emptied.sheet.items == {"Knife": 1, "Rope": 1}
    assert list(emptied.sheet.weapons) == []


def test_a_draft_loses_only_the_figures_that_have_been_set_since():
    draft = drafts.of(SUNS, SUNS.create("Mira"), SUNS.create("Mira", "Shoot 6, Melee 5"))
    drafted = drafts.applied(SUNS, SUNS.create("Mira", "Shoot 4, Dodge 7"), draft)
    assert drafted.dropped == ["Shoot"]
    assert [drafted.character.sheet.skill(name) for name in ("Shoot", "Melee", "Dodge")] == [4, 5, 7]


async def test_next_leads_to_the_last_step_where_a_portrait_can_be_uploaded(game):
    panel = await build(game, 6)
    assert "Upload a portrait" not in panel.buttons
    panel = await game.press(game.ann, panel, "Next")
    assert panel.title == "Building Erian: Kit"
    assert panel.buttons == ["Other item", "Money", "Note or portrait", "Upload a portrait"]

    form = await game.press(game.ann, panel, "Upload a portrait")
    panel = Seen(await game.ann.submit_modal(form.result, {"file": portrait(size=(8, 8))}))
    assert len(panel.message.attachments) == 1
    finished = await game.press(game.ann, panel, "Finish")
    assert finished.message.embeds[0].thumbnail.url.endswith(".webp")


async def test_only_a_list_of_more_than_25_has_pages(game):
    armours = (await build(game, 5)).menu("Put on armour…")
    assert len(armours) == 25
    assert "More…" not in armours

    for name in "ABCDEFGHIJKLMNOPQRSTUVW":
        await game.do(
            game.gm, "gear add", kind="weapon", name=f"Gun {name}", stats="damage (1) 1, type Blunt, rng 5"
        )
    panel = await build(game, 4)
    sizes = [len(panel.menu(GUNS))]
    for _ in range(3):
        panel = await game.choose(game.ann, panel, GUNS, "More…")
        sizes.append(len(panel.menu(GUNS)))
    assert sizes == [25, 25, 2, 25]  # The 26 guns and these 23 come 24 to a page, with More… on each.


@pytest.mark.slow
async def test_a_form_needs_all_its_boxes_only_if_they_make_one_entry(game):
    kit = await build(game, 7)
    assert required(await game.press(game.ann, kit, "Other item")) == [True, True]
    assert required(await game.press(game.ann, kit, "Note or portrait")) == [False, False]
    assert "A name can't have a comma" in await fill(game, kit, "Other item", a="Rope, Lamp", b="2")
    assert "Firebirds 1200" in await fill(game, kit, "Money", b="1,200")

    skills = await build(game, 3)
    assert "Dexterity is no skill in this game" in await fill(game, skills, "New skill", a="Dexterity", b="8")
    assert "By “Shot”, did you mean Shoot?" in await fill(game, skills, "New skill", a="Shot", b="4")
    assert "Shoot 7" in await fill(game, skills, "New skill", a="Shoot", b="7")
    assert not (await fill(game, skills, "New skill", a="Shoot", b="")).refused


async def test_the_first_step_lists_the_changes_until_they_are_discarded(game):
    await game.do(game.ann, "character set", sheet="armour Synthsilk")
    await game.choose(game.ann, await build(game, 5), "Put on armour…", "Chain Mail ·")
    panel = await game.do(game.ann, "character build")
    assert "Taken up Chain Mail\nPut in the pack Synthsilk\nNothing counts until you press Finish." in panel

    panel = await game.press(game.ann, panel, "Discard changes")
    assert "Your changes" not in panel
    assert panel.buttons == ["Next"]


async def test_finishing_tells_what_was_left_out_and_works_once(game):
    panel = await fill(game, await build(game, 2), "Physical", a="6", b="7")
    await game.do(game.gm, "character set", character="Erian", sheet="Dexterity 4")
    finished = await game.press(game.ann, panel, "Finish")
    assert "Strength 3/5 → 3/6" in finished
    assert "Left out ⚠️ Dexterity, which had changed since or is no longer on offer" in finished
    assert "Erian is finished already" in await game.press(game.ann, panel, "Finish")


async def test_only_a_gm_approves_a_draft_and_only_as_it_was_put_to_them(game):
    await game.do(game.ann, "character set", sheet="portrait https://example.com/face.png")
    await game.do(game.gm, "table rule", name="lock_sheets", value="on")
    panel = await fill(game, await build(game, 2), "Physical", a="6")
    assert "Nothing counts until you press Finish, and a GM approves." in panel
    asked = await game.press(game.ann, panel, "Finish")
    assert "6 points" in asked  # Shoot 6 costs 3, and so does a step of Ability.
    assert asked.message.embeds[0].thumbnail.url is None

    assert "Only a GM can approve or decline that" in await game.press(game.ann, asked, "Approve")
    await fill(game, await build(game, 2), "Physical", a="9")
    assert "Erian's player has changed it since" in await game.press(game.gm, asked, "Approve")


async def test_a_player_cannot_draft_their_xp_away(game):
    await game.do(game.gm, "counter", name="XP", change=2, target="Erian")
    assert "Only a GM can change XP" in await game.choose(
        game.ann, await build(game, 7), "Remove…", "Remove XP"
    )


async def test_nor_finish_a_gms_draft_that_changes_it(game):
    await game.do(game.ann, "character create", name="Mira")
    await game.do(game.gm, "counter", name="XP", change=2, target="Mira")
    panel = await game.do(game.gm, "character build", character="Mira")
    await game.choose(game.gm, await game.choose(game.gm, panel, "Step", "Step 7 "), "Remove…", "Remove XP")
    assert "Only a GM can change XP" in await game.press(game.ann, await build(game, 2), "Finish")
    await game.do(game.gm, "table rule", name="lock_sheets", value="on")
    assert "Only a GM can change XP" in await game.press(game.ann, await build(game, 2), "Finish")


async def test_with_no_gm_left_nobody_is_asked_to_approve(game):
    await game.do(game.gm, "table rule", name="lock_sheets", value="on")
    panel = await fill(game, await build(game, 2), "Physical", a="6")
    await game.do(game.gm, "privacy delete", confirm=True)
    assert "Only a GM can approve changes" in await game.press(game.ann, panel, "Finish")
    assert "This table has lost its GM" in await game.do(game.ann, "help")
