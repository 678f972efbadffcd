"""How the order is written, and what is told as rounds go by."""

import pytest

from tests.support.discord import reading


def order(game):
    return reading(game.tracker()).splitlines()[1:]


async def test_a_groups_line_says_who_has_acted_who_is_done_and_who_is_down(game):
    await game.do(game.gm, "npc add", name="Pirate", count=4)
    await game.do(game.gm, "fight start", who="Pirate*")
    await game.do(game.gm, "attack", character="Pirate 1", target="Lys", dice=[2, 3])
    assert order(game) == ["▶️ Pirate 1–4 at 3 · All are unhurt. · Pirate 1 has acted."]
    await game.do(game.gm, "fight next")
    await game.do(game.gm, "condition", target="Pirate 4", condition="Dead")
    (line,) = order(game)
    assert ("acted" in line, line.count("done"), "Pirate 4 is dead." in line) == (False, 1, True)


async def test_a_group_that_has_had_its_turn_has_only_its_symbol_to_say_so(game):
    await game.do(game.gm, "npc add", name="Pirate", count=3)
    await game.do(game.gm, "fight start", who="Pirate*, Erian", mode="sides")
    await game.do(game.gm, "fight join", character="Pirate*", side="party")
    await game.do(game.gm, "fight next", character="Pirate*")
    assert "☑️ Pirate 1–3 players' side · All are unhurt." in order(game)


async def test_without_states_a_group_still_names_its_fallen_unless_all_are(game):
    await game.do(game.gm, "npc add", name="Pirate", count=3)
    await game.do(game.gm, "fight start", who="Erian, Pirate*")
    await game.do(game.gm, "condition", target="Pirate 2", condition="Dead")
    assert "▫️ Pirate 1–3 at 3 · Pirate 2 is dead.\n" in await game.do(game.gm, "fight join", character="Lys")
    await game.do(game.gm, "condition", target="Pirate*", condition="Dead")
    joined = await game.do(game.gm, "fight join", character="Guard", initiative=0)
    assert "✖️ Pirate 1–3 at 3\n▫️ Guard at 0\n" in joined


async def test_only_the_holder_is_said_to_have_acted(game):
    await game.do(game.gm, "fight start", mode="sides")
    await game.do(game.ann, "act", action="aim")
    await game.do(game.bob, "act", action="aim")
    await game.do(game.ann, "fight next")
    assert ["has acted" in line for line in order(game)] == [False, True, False]


@pytest.fixture
async def chaos(blank):
    await blank.do(blank.gm, "table setup", system="chaos")
    await blank.do(blank.ann, "character create", name="Erian", sheet="INIT 95, DM 99")
    return blank


async def test_the_tracker_has_forty_turns_and_each_fighters_state_once(chaos):
    for name in ("Bat", "Cat", "Dog", "Elk"):
        await chaos.do(chaos.gm, "npc add", name=name, sheet="INIT 95")
    await chaos.do(chaos.gm, "fight start")
    lines = order(chaos)
    assert lines[40:] == ["… and 10 more, in /fight order"]  # Five fighters have ten turns each.
    assert sum("DM" in line for line in lines) == 5


async def test_rounds_are_numbered_when_several_pass_and_summed_up_when_many_do(chaos):
    game = chaos
    await game.do(game.gm, "condition", target="Erian", condition="Acid", effect="harm 1")
    assert "(round" not in await game.do(game.gm, "time", rounds=1)
    two = await game.do(game.gm, "time", rounds=2)
    assert ("(round 1)" in two, "(round 2)" in two) == (True, True)
    # Each round takes two lines, and sixteen are shown.
    assert "(round 8)" in await game.do(game.gm, "time", rounds=8)
    assert "(round" not in await game.do(game.gm, "time", rounds=9)


async def test_someone_who_was_down_already_is_not_said_to_fall(game):
    await game.do(game.gm, "condition", target="Guard", condition="Surrendered")
    assert "Guard" not in (await game.do(game.gm, "time", rounds=1)).title
