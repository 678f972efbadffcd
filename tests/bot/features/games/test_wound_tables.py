"""What /game wounds shows, and how it words a change or a refusal."""

import pytest


@pytest.fixture
async def game(blank):
    await blank.do(blank.gm, "table setup")
    return blank


async def wounds(game, **options):
    return (await game.do(game.gm, "game wounds", **options)).text.splitlines()


async def test_the_overview_lists_the_types_and_those_that_are_changed(game):
    await game.refuse(game.ann, "game wounds", "Only a GM can change the wound tables")
    lines = await wounds(game)
    assert lines[1].startswith("Types ")
    assert "Hacking" in lines[1].split()
    assert lines[2] == "Changed at this table none"
    assert lines[3].startswith("Replace a row with /game wounds type:Hacking level:Injured")
    assert lines[4] == "Make a type with /game wounds type:Sonic like:Blunt"
    await wounds(game, type="Sonic", like="Blunt")
    assert "Changed at this table Sonic" in await wounds(game)


async def test_a_row_that_follows_another_type_says_so_and_a_reset_tells_only_what_it_changes(game):
    await wounds(game, type="Sonic", like="Blunt")
    changed = await wounds(game, type="Sonic", level="Mauled", automatic="Unconscious")
    (typical,) = [line for line in changed if line.startswith("A typical hit Sonic (")]
    assert typical.endswith(", on an ordinary, unarmoured person")
    table = "\n".join(await wounds(game, type="Sonic"))
    assert "Scratched (as Blunt)" in table
    assert "Mauled (this table's own)" in table
    assert "/game wounds type:Sonic level:Injured" in table

    await wounds(game, type="Blunt", level="Scratched", automatic="Unconscious")
    reset = await wounds(game, type="Blunt", reset=True)
    assert [line.split()[0] for line in reset if " was " in line] == ["Scratched"]


async def test_each_refusal_says_what_to_do_instead(game):
    await game.refuse(game.gm, "game wounds", "give only the type", type="Blunt", reset=True, shock="Dead")
    row = {"type": "Blunt", "level": "Mauled"}
    await game.refuse(game.gm, "game wounds", "Can't use “automatic”.", automatic="Stuned", **row)
    await wounds(game, type="Sonic", like="Blunt")
    await wounds(game, type="Echo", like="Sonic")
    await game.refuse(game.gm, "game wounds", "Echo is like Sonic. Reset Echo first", type="Sonic", reset=True)


async def test_a_type_with_one_row_needs_no_level_and_its_hit_has_no_rank(game):
    lines = await wounds(game, type="Poison", shock="Stunned")
    assert [line for line in lines if line.startswith("A typical hit Poison Impact ")]


async def test_a_changed_row_and_a_new_type_are_each_shown_by_a_typical_hit(game):
    light = await wounds(game, type="Blunt", level="Scratched", automatic="Unconscious")
    await game.do(game.gm, "undo")
    new_type = await wounds(game, type="Sonic", like="Blunt")
    assert [line for line in light if line.startswith("A typical hit Blunt (")]
    assert [line for line in new_type if line.startswith("A typical hit Sonic (")]
