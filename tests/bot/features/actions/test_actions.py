import pytest


async def test_a_wound_outlives_a_restart_and_hinders_the_next_roll(game):
    hit = await game.do(game.ann, "attack", target="guard", dice=[3, 4, 2, 2], note="For the Phoenix!")
    assert (hit.title, hit.private) == ("Erian hits Guard", False)
    for words in (
        "Attack 13 (3 + 4, Shoot +6) vs Goal 12",
        "cuts (5) 12 to (3) 9",
        "Passes the Shock Test with 9",
        "5/6 shots",
        "Phoenix",
    ):
        assert words in hit
    assert "Bleed +2, Pain +1, DMG +3" in hit

    await game.restart()
    status = await game.do(game.bob, "status", character="Guard")
    assert "Pain 1 · Bleed 2 · Total DMG 3" in status
    assert "Bleed test in 1 round, Goal 8" in status
    roll = await game.do(game.gm, "roll", skill="Observe", character="Guard", dice=[4, 5])
    assert roll.title == "Guard fails at Observe"
    assert "Observe +3 · Pain −1" in roll


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ({"target": "Gaurd"}, "Did you mean Guard"),
        ({"target": "Guard", "ante": 4}, "−2 to +3"),
        ({"target": "Guard", "range": "121m"}, "reaches 120 m"),
        ({"target": "Guard", "character": "Lys"}, "isn't yours"),
        ({"target": "Erian"}, "someone else"),
        ({"target": "Guard", "fate": True}, "no “fate” option"),
        ({"target": "Guard", "modifier": 10**9}, "-100 to 100"),
    ],
)
async def test_bad_attacks(game, options, why):
    await game.refuse(game.ann, "attack", why, **options)


async def test_a_long_note_is_refused_before_anything_is_rolled(game):
    await game.refuse(game.ann, "attack", "at most 300", target="Guard", note="x" * 301)
    await game.refuse(game.ann, "roll", "at most 300", skill="5", note="x" * 301)


async def test_the_unconscious_cannot_attack_and_the_dead_cannot_be_attacked(game):
    await game.do(game.gm, "condition", target="Erian", condition="Unconscious")
    await game.refuse(game.ann, "attack", "Erian is unconscious", target="Guard")
    await game.do(game.gm, "condition", target="Guard", condition="dead")
    await game.refuse(game.bob, "attack", "Guard is dead", target="Guard")


async def test_typed_figures_stand_out(game):
    seen = await game.do(game.ann, "attack", target="Guard", modifier=-3, goal="Hard", dice=[3, 4])
    assert "✏️ Modifier −3) vs ✏️ Hard 18" in seen


async def test_picking_up_a_weapon(game):
    assert "Picks up Derringer" in await game.do(game.ann, "attack", target="Guard", weapon="derr", dice=[1, 2])
    await game.do(game.gm, "fight start")
    await game.refuse(game.ann, "attack", "during a fight", target="Guard", weapon="Shotgun")
    await game.do(game.gm, "attack", target="Guard", weapon="Shotgun", character="Erian", dice=[1, 2])


async def test_pvp_can_be_turned_off(game):
    await game.do(game.gm, "table rule", name="pvp", value="off")
    await game.refuse(game.ann, "attack", "pvp is off", target="Lys")
    await game.do(game.ann, "attack", target="Guard", dice=[1, 2])
    await game.do(game.gm, "attack", target="Lys", character="Guard", dice=[2, 3])
    await game.refuse(game.ann, "attack", "pvp is off", target="Guard, Lys", weapon="Flamegun")


async def test_plain_numbers_need_no_table_and_work_in_dms(blank):
    seen = await blank.do(blank.ann, "roll", skill="5", stat="4", goal="Taxing", dice=[4, 5])
    assert seen.title == "ann succeeds: Excellent"
    await blank.refuse(blank.ann, "roll", "/character create", skill="Shoot")
    blank.die.faces.extend([3, 4, 2, 5])
    alone = blank.env.create_user("cat")
    assert (await alone.slash("roll", skill="5")).response.embeds[0].title == "cat succeeds: Good"
    assert (await alone.slash("dice", roll="2d6")).response.embeds[0].title == "cat rolls 7"
    assert "server's channel" in (await alone.slash("help")).response.embeds[0].title
    assert blank.query("SELECT * FROM tables") == []


async def test_an_opposed_roll(game):
    seen = await game.do(game.ann, "roll", skill="Sneak", against="Guard: Observe", dice=[5, 5, 4, 5])
    assert seen.title == "Erian beats Guard"
    assert "Observe +3" in seen


async def test_first_aid_wyrd_and_small_actions(game):
    await game.do(game.gm, "damage", target="Erian", rank=3, impact=9, type="Piercing", dice=[3, 3])
    assert "Erian Pain 1 · Total DMG 3" in await game.do(game.bob, "treat", target="Erian", dice=[3, 3])
    await game.do(game.ann, "character set", sheet="Wyrd 4")
    assert "Wyrd 1/4" in await game.do(game.ann, "spend", pool="wyrd", amount=3)
    await game.refuse(game.ann, "spend", "has 1", pool="Wyrd", amount=2)
    await game.refuse(game.ann, "spend", "must be from 1", pool="Wyrd", amount=-2)
    await game.do(game.gm, "condition", target="Erian", condition="Burning")
    assert (
        await game.do(game.bob, "act", action="ext", target="Erian")
    ).title == "Lys puts out the fire on Erian"
    await game.refuse(game.ann, "act", "standing already", action="stand")


async def test_dice(game):
    seen = await game.do(game.ann, "dice", roll="4d6k3 strength; 2d6+5>=12", dice=[1, 6, 3, 4, 3, 4])
    assert seen.title == "ann rolls 13, 12 (success)"
    assert "4d6kh3 (6, 3, 4; dropped 1) · strength" in seen
    assert (await game.do(game.ann, "dice", roll="500d100", dice=[100] * 500)).title == "ann rolls 50000"
    await game.refuse(game.ann, "dice", "1,000", roll="9999999d6")


async def test_saved_rolls_are_personal_and_need_no_table(blank):
    await blank.do(blank.ann, "dice", roll="8d1+2", save="Fire ball", dice=[1] * 8)
    assert await blank.offers(blank.ann, "dice", "roll", "fi") == ["Fire ball · 8d1+2"]
    assert (await blank.do(blank.ann, "dice", roll="fireball", dice=[1] * 8)).title == "ann rolls 10"
    await blank.refuse(blank.bob, "dice", "nor a roll you have saved", roll="fireball")
    await blank.refuse(blank.ann, "dice", "reads as dice", roll="3", save="d6")
    await blank.refuse(blank.ann, "dice", "whole name", roll="fire", forget=True)
    assert "in place of" in await blank.do(blank.ann, "dice", roll="1d1", save="fire ball", dice=[1])
    assert "Fire ball 1d1" in await blank.do(blank.ann, "dice", roll="fire ball", forget=True)
    assert await blank.offers(blank.ann, "dice", "roll") == ["Something nasty · a table"]


async def test_overwriting_or_forgetting_a_saved_roll_says_what_went(blank):
    await blank.do(blank.ann, "dice", roll="1d1+7", save="fireball", dice=[1])
    assert "in place of 1d1+7" in await blank.do(blank.ann, "dice", roll="1d1+9", save="Fireball", dice=[1])
    await blank.refuse(blank.ann, "dice", "fireball", roll="f", forget=True)
    assert "fireball 1d1+9" in await blank.do(blank.ann, "dice", roll="fireball", forget=True)
