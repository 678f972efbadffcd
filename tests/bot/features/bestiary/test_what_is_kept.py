"""How much a bestiary holds, and the pictures that it keeps."""

import json

from tests.support.games import lantern
from tests.support.pictures import colour_of, portrait


def colours_kept(game):
    return sorted(colour_of(data) for (data,) in game.query("SELECT data FROM pictures"))


async def bring_in(game, file):
    return await game.do(game.gm, "bestiary import", file=("b.json", json.dumps(file).encode()))


async def test_an_empty_one_says_so_and_points_to_the_ready_npcs(game):
    assert "The ready NPCs are in /rule topic:NPCs" in await game.do(game.gm, "bestiary list")
    await game.refuse(game.gm, "bestiary forget", "has nothing for this system yet", name="Guard")


async def test_it_holds_200_entries_and_hands_back_only_those_that_an_import_changes(game):
    await game.do(game.gm, "bestiary save", who="Guard")
    file = json.loads(await game.file(await game.do(game.gm, "bestiary export")))
    assert "It replaces" not in await bring_in(game, file)
    (entry,) = file["entries"]
    entry["members"][0]["count"] = 2
    assert "It replaces Guard: Guard\n" in await bring_in(game, file)

    await bring_in(game, file | {"entries": [entry | {"name": f"Watch {number}"} for number in range(199)]})
    await game.refuse(game.gm, "bestiary save", "at most 200 entries", who="Guard", name="One more")


async def test_an_entry_names_its_ground(game):
    seen = await game.do(game.gm, "bestiary save", who="Guard", places="Gate 0, Yard 20")
    assert "Guard, on ground with Gate and Yard saved unhurt" in seen


async def test_a_picture_outlives_its_table_for_as_long_as_an_entry_has_it(game):
    await game.do(game.gm, "npc add", name="Cook")
    for name, colour in (("Guard", "red"), ("Cook", "blue")):
        await game.do(game.gm, "character set", character=name, portrait=portrait(colour, size=(8, 8)))
        await game.do(game.gm, "bestiary save", who=name)
    await game.do(game.gm, "table delete", confirm=True)
    assert colours_kept(game) == ["blue", "red"]

    await game.do(game.gm, "table setup")
    forgotten = await game.do(game.gm, "bestiary forget", name="Guard")
    assert colours_kept(game) == ["blue"]
    await game.do(game.gm, "bestiary import", file=("old.json", await game.file(forgotten)))
    assert colours_kept(game) == ["blue", "red"]


async def test_a_saved_npc_loses_only_the_gear_that_the_rules_can_no_longer_play(blank):
    await blank.do(blank.gm, "table setup", system="plain")
    with_focus = lantern(more='[meters.Focus]\nmaximum = "5"')
    await blank.do(blank.gm, "game import", file=("game.toml", with_focus.encode()))
    await blank.do(blank.gm, "gear add", kind="item", name="Tea", stats="heal Focus 2")
    await blank.do(blank.gm, "gear add", kind="item", name="Salve", stats="heal Blood 2")
    await blank.do(blank.gm, "npc add", name="Monk", sheet="item Tea, item Salve", hidden=False)
    await blank.do(blank.gm, "bestiary save", who="Monk")
    await blank.do(blank.gm, "table delete", confirm=True)

    await blank.do(blank.gm, "table setup", system="plain")
    await blank.do(blank.gm, "game import", file=("game.toml", lantern().encode()))
    seen = await blank.do(blank.gm, "npc add", name="Monk", like="Monk")
    losses = seen.text.partition("Under these rules")[2]
    assert "Tea" in losses
    assert "Salve" not in losses
