"""Someone whom first aid can't help any more is led to what can."""

import pytest

from tests.support.games import GAMES


async def with_mira(game, system):
    await game.do(game.gm, "table setup", system=system)
    await game.do(game.ann, "character create", name="Mira", sheet=GAMES[system]().rules.example)
    await game.do(game.bob, "character create", name="Doc", sheet=GAMES[system]().rules.example)
    game.die.fallback = lambda sides: sides - 1


@pytest.mark.parametrize("system", GAMES)
async def test_once_first_aid_is_used_up_its_refusal_and_status_lead_to_care(blank, system):
    await with_mira(blank, system)
    assert "/treat" not in await blank.do(blank.ann, "status")
    if system == "fading-suns":
        await blank.do(blank.gm, "damage", target="Mira", rank=2, impact=2, type="Laser", ignore_armour=True)
    else:
        await blank.do(blank.gm, "damage", target="Mira", amount="9")
    if system != "tristat":  # There it helps only those who bleed or are knocked out.
        await blank.do(blank.bob, "treat", target="Mira", modifier=12)
    await blank.refuse(blank.bob, "treat", "kind:care or kind:surgery", target="Mira")
    assert "kind:surgery. For care, use /treat target:Mira kind:care" in await blank.do(blank.ann, "status")
    assert "Give Mira care or surgery" in await blank.do(blank.bob, "help")

    asked = await blank.refuse(blank.bob, "treat", "Care by Doc", target="Mira", kind="care", modifier=12)
    await blank.press(blank.bob, asked, "Give care")
    for command in ("status", "help"):
        assert "surgery by someone else, use /treat target:Mira kind:surgery" in await blank.do(
            blank.ann, command
        )
    await blank.refuse(blank.bob, "treat", "anyone but the patient", target="Mira")
    await blank.refuse(blank.bob, "treat", "anyone but the patient", target="Mira", kind="care")

    asked = await blank.refuse(blank.bob, "treat", "Surgery by Doc", target="Mira", kind="surgery", modifier=12)
    await blank.press(blank.bob, asked, "Operate")
    assert "kind:" not in await blank.refuse(blank.bob, "treat", "Mira", target="Mira")
    assert "/treat" not in await blank.do(blank.ann, "status")
    assert "/treat" not in await blank.do(blank.bob, "help")


async def test_someone_who_is_knocked_out_is_told_of_first_aid(blank):
    await with_mira(blank, "tristat")
    await blank.do(blank.gm, "condition", target="Mira", condition="Knocked out")
    await blank.refuse(blank.ann, "roll", "A friend can try first aid", skill="Body")


async def test_the_button_under_a_fights_end_goes_on_to_care_and_surgery(blank):
    await with_mira(blank, "chaos")
    await blank.do(blank.gm, "fight start")
    await blank.do(blank.gm, "damage", target="Mira", amount="9")
    ended = await blank.do(blank.gm, "fight end")
    await blank.do(blank.bob, "treat", target="Mira", modifier=12)
    assert "Care by Mira" in await blank.press(blank.ann, ended, "Treat Mira")

    which = await blank.press(blank.bob, ended, "Treat Mira")
    odds = await blank.press(blank.bob, which, "Surgery")
    assert "Doc operates on Mira" in (await blank.press(blank.bob, odds, "Operate")).title
    assert "Care by Doc" in await blank.press(blank.bob, ended, "Treat Mira")


async def test_failed_first_aid_leads_to_care(blank):
    await with_mira(blank, "fading-suns")
    await blank.do(blank.gm, "fight start")
    await blank.do(blank.gm, "damage", target="Mira", rank=2, impact=2, type="Laser", ignore_armour=True)
    ended = await blank.do(blank.gm, "fight end")
    await blank.do(blank.ann, "treat", target="Mira", modifier=-12, dice=[2, 3])
    await blank.refuse(blank.ann, "treat", "kind:care", target="Mira")
    for command in ("status", "help"):
        seen = await blank.do(blank.ann, command)
        assert "first aid by someone who hasn't just failed" in seen
        assert "For care, use /treat target:Mira kind:care" in seen
    assert "Care by Mira" in await blank.press(blank.ann, ended, "Treat Mira")
    assert "Give Mira first aid" in await blank.do(blank.bob, "help")


async def test_the_rule_says_which_wound_failed_surgery_harms(game):
    assert "Failed surgery adds it to the wound operated on" in await game.do(game.ann, "rule", topic="Healing")


async def test_a_button_that_can_do_nothing_gives_the_reason(blank):
    await with_mira(blank, "chaos")
    await blank.do(blank.gm, "fight start")
    await blank.do(blank.gm, "damage", target="Mira", amount="9")
    ended = await blank.do(blank.gm, "fight end")
    await blank.do(blank.bob, "treat", target="Mira", modifier=12)
    await blank.press(blank.ann, await blank.press(blank.ann, ended, "Treat Mira"), "Give care")
    assert "anyone but the patient" in await blank.press(blank.ann, ended, "Treat Mira")
    await blank.do(blank.gm, "condition", target="Mira", condition="Dead")
    assert "Mira is dead" in await blank.press(blank.bob, ended, "Treat Mira")


async def test_the_odds_of_care_say_what_it_gives_back(blank):
    await with_mira(blank, "tristat")
    await blank.do(blank.gm, "damage", target="Mira", amount="4", ignore_armour=True)
    told = "It gives back 1 Health. Healing still takes 1 hour."
    await blank.refuse(blank.bob, "treat", told, target="Mira", kind="care")


async def test_a_borrower_who_is_down_treats_with_the_borrowed_character(game):
    await game.do(game.gm, "fight start")
    await game.do(game.gm, "condition", target="Erian", condition="Bleed")
    await game.do(game.gm, "condition", target="Erian", condition="Unconscious")
    ended = await game.do(game.gm, "fight end")
    await game.do(game.bob, "away", days=2, lend_to=game.ann)
    assert "Lys treats Erian" in await game.press(game.ann, ended, "Treat Erian", dice=[5, 5])


@pytest.mark.parametrize("system", ["chaos", "d20"])
async def test_failed_surgery_is_no_hit_and_so_does_not_open_first_aid_again(blank, system):
    await with_mira(blank, system)
    await blank.do(blank.gm, "damage", target="Mira", amount="5")
    blank.die.fallback = lambda sides: 2
    await blank.do(blank.bob, "treat", target="Mira", modifier=20)
    asked = await blank.refuse(blank.bob, "treat", "Surgery", target="Mira", kind="surgery", modifier=-20)
    assert "it goes badly" in await blank.press(blank.bob, asked, "Operate")
    await blank.refuse(blank.bob, "treat", "has had first aid since the last hit", target="Mira")

    await blank.do(blank.gm, "damage", target="Mira", amount="1")
    await blank.do(blank.bob, "treat", target="Mira", modifier=20)


async def test_a_fights_end_says_how_one_who_failed_can_try_again(game):
    await game.do(game.gm, "condition", target="Lys", condition="Bleed")
    await game.do(game.gm, "fight start")
    assert "rounds:1" not in await game.do(game.gm, "fight end")
    await game.do(game.gm, "fight start")
    await game.do(game.ann, "treat", target="Lys", modifier=-20, dice=[2, 3])
    ended = await game.do(game.gm, "fight end")
    assert "/time rounds:1" in ended
    await game.do(game.gm, "time", rounds=1)
    assert "Erian treats Lys" in await game.press(game.ann, ended, "Treat Lys", dice=[6, 6])
