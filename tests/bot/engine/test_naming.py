"""Words that stand for several characters."""

import pytest

CAST = ("Erian", "Lys", "Guard", "Pirate 1", "Pirate 2", "Squire", "Wolf", "Players")


@pytest.fixture
async def crowd(game):
    await game.do(game.gm, "npc add", name="Pirate", count=2)
    await game.do(game.gm, "npc add", name="Squire", side="allies")
    await game.do(game.gm, "npc add", name="Wolf", side="Wild Things")
    return game


async def reached(game, text):
    await game.do(game.gm, "condition", target=text, condition="Marked")
    party = (await game.do(game.gm, "party")).text
    await game.do(game.gm, "undo")
    return ", ".join(name for name in CAST if f"{name} Unhurt · Marked" in party)


@pytest.mark.slow
async def test_groups(crowd):
    for text, meant in {
        "Pirate*": "Pirate 1, Pirate 2",
        "pírate *": "Pirate 1, Pirate 2",
        "Pirate 1–2": "Pirate 1, Pirate 2",
        "Lys, pirate 2-9, 1": "Lys, Pirate 1, Pirate 2",
        "*2": "Pirate 2",
        "Players": "Erian, Lys",
        "NPCs": "Guard, Pirate 1, Pirate 2, Squire, Wolf",
        "everyone": "Erian, Lys, Guard, Pirate 1, Pirate 2, Squire, Wolf",
        "party": "Erian, Lys, Squire",
        "foes": "Guard, Pirate 1, Pirate 2",
        "wild things, Lys; P*, Pirate 1": "Lys, Pirate 1, Pirate 2, Wolf",
    }.items():
        assert await reached(crowd, text) == meant


async def test_a_character_called_players_stays_reachable_and_so_do_the_players(crowd):
    await crowd.do(crowd.gm, "npc add", name="Players")
    assert await reached(crowd, "players") == "Players"
    assert await reached(crowd, "all players") == "Erian, Lys"
    assert "all players · 2 characters" in await crowd.offers(crowd.gm, "heal", "target")


async def test_a_groups_label_is_taken_for_its_value(crowd):
    (label,) = [offer for offer in await crowd.offers(crowd.gm, "heal", "target", "Lys, pi") if "*" in offer]
    assert await reached(crowd, label) == "Lys, Pirate 1, Pirate 2"


async def test_a_group_passes_over_those_whom_the_command_cannot_take(crowd):
    game = crowd
    await game.do(game.gm, "condition", target="Pirate 1", condition="Dead")
    hit = await game.do(game.gm, "damage", target="Pirate*", rank=0, impact=1, type="Blunt")
    assert hit.title == "Pirate 2 is hit: No wound"
    await game.do(game.gm, "condition", target="Lys", condition="Dazed")
    assert (
        await game.do(game.gm, "condition", target="everyone", condition="Dazed", value=0)
    ).title.startswith("Lys")
    assert "Pirate 1" not in await game.do(game.gm, "call", skill="Observe", who="foes")
    assert "Pirate 1" not in await game.do(game.gm, "fight start", who="players, Pirate*")
    await game.refuse(game.gm, "damage", "is dead", target="*1", weapon="Knife")
    await game.refuse(game.gm, "heal", "For all of them, write Pirate*", target="Pirates")
    await game.refuse(game.gm, "heal", "takes in nobody", target="[x]*")
