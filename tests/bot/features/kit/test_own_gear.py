"""What a GM is told on adding, changing and removing the table's own gear."""

from tests.bot.features.games.test_other_games import use
from tests.support.games import HEADING


async def add(game, kind, name, stats, **options):
    return await game.do(game.gm, "gear add", kind=kind, name=name, stats=stats, **options)


async def test_each_kind_comes_with_the_way_to_bring_it_into_play(game):
    await game.refuse(game.ann, "gear add", "Only a GM can add gear", kind="item", name="Tonic", stats="heal 2")
    assert "Hand it out with /item add item:Tonic" in await add(game, "item", "Tonic", "heal 2")
    assert "Anyone can try it with /attack target:… move:Flick" in await add(game, "move", "Flick", "disarm")
    trait = await add(game, "trait", "Keen", "effect tests +1")
    assert "Put it on a sheet with /character set sheet:trait Keen 1" in trait
    assert "on an ordinary person who wears it" in await add(game, "armour", "Hide", "defence (1) 9")


async def test_a_change_shows_the_old_stats_and_any_old_price_that_differs(game):
    new = await add(game, "item", "Tonic", "heal 2", price=1200)
    assert "Price 1,200 Firebirds" in new
    assert "In place of" not in new
    stronger = await add(game, "item", "Tonic", "heal 3")
    assert "In place of all of heal 2\n" in stronger
    assert "Old price" not in stronger
    assert "Old price 1,200 Firebirds" in await add(game, "item", "Tonic", "heal 3", price=9)


async def test_a_change_to_the_rulebooks_gear_shows_what_the_rulebook_has(game):
    assert "In place of all of heal DMG 2, used up\n" in await add(game, "item", "Healing Serum", "heal 3")
    revolver = await add(game, "weapon", "Medium Revolver", "damage (6) 13")
    assert "In place of (5) 12" in revolver
    assert "by an ordinary person, on one with no armour" in revolver


async def test_what_the_games_file_changes_is_taken_out_of_the_file(game):
    await use(game, f'{HEADING}based_on = "fading-suns"\n[weapons."Medium Revolver"]\nrank = 6')
    await game.refuse(game.gm, "gear remove", "The game's file changes Medium Revolver", name="Medium Revolver")
    await game.refuse(game.gm, "gear remove", "gear of this table's own", name="Knife")
    await add(game, "weapon", "Medium Revolver", "damage (6) 13")
    removed = await game.do(game.gm, "gear remove", name="Medium Revolver")
    assert removed.title == "Medium Revolver is as this table's game file has it again"
