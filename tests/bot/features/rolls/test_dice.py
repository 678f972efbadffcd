import pytest

from bot.engine import lookup
from bot.features.rolls import free_dice
from rules import Chaos, FadingSuns, TriStat
from tests.support.discord import reading


async def test_a_hint_follows_the_roll_and_stays_out_of_the_title(game):
    seen = await game.do(game.ann, "dice", roll="2#+d20", dice=[4, 9])
    assert seen.title == "ann rolls 4, 9"
    assert seen.text.count("For advantage, write d20 adv") == 1


async def test_saved_rolls_can_be_built_on(blank):
    await blank.do(blank.ann, "dice", roll="1d20+5", save="stab", dice=[1])
    for text, faces, totals in [
        ("stab+2", [10], "17"),
        ("3#stab", [1, 2, 3], "6, 7, 8"),
        ("stab adv", [3, 17], "22"),
        ("sta", [1], "6"),
    ]:
        assert (await blank.do(blank.ann, "dice", roll=text, dice=faces)).title == f"ann rolls {totals}"
    await blank.refuse(blank.bob, "dice", "not dice, a saved roll", roll="stab+2")


async def test_a_roll_cannot_be_saved_so_that_it_refers_to_itself(blank):
    await blank.do(blank.ann, "dice", roll="1d6", save="stab", dice=[1])
    await blank.do(blank.ann, "dice", roll="stab+1", save="lunge", dice=[1])
    await blank.refuse(blank.ann, "dice", "refer to itself", roll="stab+2", save="stab")
    await blank.refuse(blank.ann, "dice", "refer to itself", roll="lunge+2", save="stab")
    await blank.refuse(blank.ann, "dice", "refer to itself", roll="lunge", save="stab")
    await blank.do(blank.ann, "dice", roll="stab", forget=True)
    await blank.refuse(blank.ann, "dice", "lunge is saved as", roll="lunge")


async def test_figures_come_from_the_callers_sheet_as_it_is_now(game):
    seen = await game.do(game.ann, "dice", roll="2d6+Shoot", save="Shoot", dice=[3, 4])
    assert (seen.title, seen.private) == ("ann rolls 13", False)
    await game.do(game.ann, "character set", sheet="Shoot 8")
    assert (await game.do(game.ann, "dice", roll="shoot", dice=[3, 4])).title == "ann rolls 15"
    assert (await game.do(game.bob, "dice", roll="2d6+melee", dice=[3, 4])).title == "bob rolls 12"
    await game.refuse(game.ann, "dice", "not dice", roll="2d6+Shot")


async def test_a_hidden_npcs_figures_make_the_roll_hidden(game):
    await game.do(game.gm, "npc add", name="Boss", sheet="Sorcery 7", hidden=True)
    await game.do(game.gm, "character use", name="Boss")
    seen = await game.do(game.gm, "dice", roll="2d6+Sorcery", dice=[6, 6])
    assert seen.title == "gm makes a hidden roll"
    assert "rolls 19" in reading(seen.aside)
    log = (await game.file(await game.do(game.bob, "table log"))).decode()
    for told in (seen.text, (await game.do(game.bob, "recap")).text, log):
        assert "Sorcery" not in told
        assert "rolls 19" not in told
    assert (await game.do(game.gm, "dice", roll="2d6", dice=[1, 2])).title == "gm rolls 3"


async def test_an_offstage_npcs_figures_are_rolled_backstage(game, monkeypatch):
    await game.do(game.gm, "npc add", name="Lurker", sheet="Sneak 7", offstage=True)
    roll_text = free_dice.roll_text

    def for_the_lurker(context, text, saved, seat):
        return roll_text(context, text, saved, lookup.named(context, "Lurker"))

    monkeypatch.setattr(free_dice, "roll_text", for_the_lurker)
    seen = await game.do(game.gm, "dice", roll="2d6+Sneak", dice=[6, 6])
    assert (seen.title, seen.private) == ("gm rolls 19", True)
    told = (await game.do(game.bob, "recap")).text
    assert "Lurker" not in told
    assert "hidden roll" not in told


@pytest.mark.parametrize(
    ("system", "sheet", "values"),
    [
        (FadingSuns, "Shoot 6, Juggling 2", {"shoot": 6, "Juggling": 2, "Dodge": 3, "Wits": 5, "str": 5}),
        # Health is five times Body and Soul.
        (TriStat, "Body 6, Soul 3, Medical 2", {"body": 6, "Medical": 2, "Melee Attack": 0, "Health": 45}),
        (Chaos, "INIT 23, Guns 2", {"init": 23, "Guns": 2, "Medicine": 0, "Luck": 3}),
    ],
)
def test_each_game_names_its_figures(system, sheet, values):
    game = system()
    character = game.create("Erian", sheet)
    assert {name: game.sheets.value_of(character, name) for name in values} == values
    assert game.sheets.value_of(character, "Sho") is None


@pytest.mark.parametrize("secrecy", [{"hidden": False}, {"hidden": True}, {"hidden": False, "offstage": True}])
async def test_a_gm_with_no_character_is_asked_whose_figure_a_table_is_rolled_with(blank, secrecy):
    await blank.do(blank.gm, "table setup", system="d20")
    await blank.do(blank.ann, "character create", name="Erian")
    await blank.do(blank.gm, "npc add", name="Ogre", sheet="Vigour 3", **secrecy)
    await blank.refuse(blank.bob, "dice", "/character use", roll="Injuries")
    asked = await blank.refuse(blank.gm, "dice", "Vigour. Whose?", roll="Injuries")
    assert asked.menu("Choose…") == ["Erian", "Ogre"]
    blank.die.faces.append(2)
    await blank.choose(blank.gm, asked, "Choose…", "Ogre")
    assert not blank.die.faces

    # 2 + 3 is in the row for 5 to 6.
    read_by_bob = "".join(map(reading, blank.channel.history(viewer=blank.bob)))
    read_by_bob += (await blank.do(blank.bob, "recap")).text
    assert ("Concussed" in read_by_bob) is not any(secrecy.values())
    assert ("Ogre's Vigour" in read_by_bob) is not any(secrecy.values())
    assert ("Ogre" in read_by_bob) is not secrecy.get("offstage", False)
