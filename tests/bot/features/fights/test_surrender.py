"""How a surrender begins, and what ends it."""

import pytest


async def surrender(game, target, **options):
    return await game.do(game.gm, "condition", target=target, condition="Surrendered", **options)


@pytest.mark.parametrize("has_left", [False, True])
async def test_the_end_of_a_fight_frees_only_its_members_and_says_so(game, has_left):
    await game.do(game.gm, "fight start", who="Erian, Lys, Guard" if has_left else "Lys, Guard")
    await surrender(game, "Erian", value=10)
    await surrender(game, "Lys")
    if has_left:
        await game.do(game.gm, "fight leave", character="Erian")
    told = await game.do(game.gm, "fight end")
    assert ("Lys Surrendered ends" in told, "Erian" in told) == (True, False)
    assert "Surrendered" in await game.do(game.ann, "status")
    assert "Surrendered" not in await game.do(game.bob, "status")


@pytest.mark.slow
@pytest.mark.parametrize(
    "stopped_by", [{"condition": "Surrendered"}, {"condition": "Ice", "effect": "actions -3"}]
)
@pytest.mark.parametrize("has_acted", [False, True])
async def test_one_round_without_acting_costs_one_whole_turn(game, stopped_by, has_acted):
    await game.do(game.gm, "fight start")
    if has_acted:
        await game.do(game.ann, "act", action="aim")
    await game.do(game.gm, "condition", target="Erian", value=1, **stopped_by)
    await game.do(game.gm, "fight next")
    assert (stopped_by["condition"] in await game.do(game.ann, "status")) == has_acted


async def test_a_condition_that_leaves_them_the_turn_is_not_counted_in_it(game):
    await game.do(game.gm, "fight start")
    await game.do(game.gm, "condition", target="Erian", condition="Slow", effect="actions -1", value=1)
    await game.do(game.gm, "fight next")
    assert "Slow" in await game.do(game.ann, "status")


@pytest.mark.parametrize("options", [{}, {"value": 2}, {"lasts": "2 hours"}])
async def test_the_actions_name_sets_and_clears_the_condition(game, options):
    await game.do(game.gm, "condition", target="Erian", condition="surrender", **options)
    await game.refuse(game.ann, "act", "is surrendered", action="aim")
    await game.do(game.gm, "condition", target="Erian", condition="surrender", value=0)
    assert "urrender" not in await game.do(game.ann, "status")


@pytest.mark.parametrize(
    ("typed", "why"),
    [("Surrenderd", "mean Surrendered"), ("Surrenders", "mean Surrendered"), ("Grapple", "is a manoeuvre")],
)
async def test_a_slip_becomes_a_reminder_only_if_the_gm_insists(game, typed, why):
    await game.refuse(game.gm, "condition", why, target="Erian", condition=typed)
    assert "Reminder" in await game.do(game.gm, "condition", target="Erian", condition=f"reminder {typed}")


@pytest.mark.parametrize(("lasts", "left"), [("2 rounds", "2 rounds"), ("1 day", "24 hours")])
async def test_the_refusal_says_when_a_timed_surrender_ends(game, lasts, left):
    await surrender(game, "Erian", lasts=lasts)
    await game.refuse(game.ann, "act", f"ends by itself after {left}", action="aim")
    assert "ends by itself" in await game.do(game.ann, "rule", topic="Surrender")


async def test_whoever_leaves_the_fight_is_told_what_now_ends_their_surrender(game):
    await game.do(game.gm, "fight start")
    await surrender(game, "Lys")
    left = await game.do(game.gm, "fight leave", character="Lys")
    assert "Lys stays Surrendered until a GM clears it, hours pass or" in left
    await game.do(game.gm, "time", hours=1)
    assert "Surrendered" not in await game.do(game.bob, "status")


@pytest.mark.parametrize("lasts", ["5 rounds", "2 hours"])
async def test_a_timed_surrender_outlasts_the_fight(game, lasts):
    await game.do(game.gm, "fight start")
    await surrender(game, "Erian", lasts=lasts)
    await game.do(game.gm, "fight end")
    assert "Surrendered" in await game.do(game.ann, "status")


async def test_what_ends_a_players_surrender_is_told_in_one_way(game):
    until = "until a GM clears it, hours pass or a fight that they are in ends"
    await game.do(game.gm, "fight start")
    assert until in await game.do(game.ann, "act", action="surrender")
    assert until in await game.do(game.ann, "rule", topic="Surrender")
    await game.refuse(game.ann, "roll", until, skill="Shoot")
