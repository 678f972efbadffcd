"""Undo never leaves a call or a challenge open under rules that it wasn't set for."""

import pytest

from tests.bot.features.games.test_editor import finish, go_to, send
from tests.bot.features.games.test_what_follows import TWO_D6, change, change_the_roll, game  # noqa: F401

pytestmark = pytest.mark.slow

STORM = {"name": "Storm", "need": 5, "tries": 4}


def number_of(seen):
    return seen.text.rpartition("#")[2].split()[0]


async def test_a_rename_stays_while_a_challenge_has_the_new_name(game):  # noqa: F811
    renamed = number_of(await finish(game, await change(game, "Skills", "Magic", "Sorcery")))
    await game.do(game.gm, "challenge", skills="Sorcery", **STORM)
    await game.refuse(game.gm, "undo", "the rules under Storm", entry=renamed)
    await game.do(game.gm, "challenge", name="Storm", close=True)
    await game.do(game.gm, "undo", entry=renamed)
    assert "Magic 2" in await game.do(game.ann, "character sheet")


async def test_other_rules_are_undone_under_an_open_challenge(game):  # noqa: F811
    renamed = number_of(await finish(game, await change(game, "Items", "Healing Draught", "Tonic")))
    await game.do(game.gm, "challenge", skills="Climb", **STORM)
    assert "Taken back" in await game.do(game.gm, "undo", entry=renamed)


async def test_a_challenge_is_not_opened_again_after_the_roll_has_changed(game):  # noqa: F811
    await game.do(game.gm, "challenge", skills="Climb", goal="20", **STORM)
    closed = number_of(await game.do(game.gm, "challenge", name="Storm", close=True))
    await finish(game, await change_the_roll(game, TWO_D6))
    await game.refuse(game.gm, "undo", "open Storm under other rules", entry=closed)
    await game.do(game.gm, "undo")
    assert "Taken back" in await game.do(game.gm, "undo", entry=closed)


async def test_a_challenge_is_not_opened_again_after_its_roll_has_been_undone(game):  # noqa: F811
    changed = number_of(await finish(game, await change_the_roll(game, TWO_D6)))
    await game.do(game.gm, "challenge", skills="Climb", goal="8", **STORM)
    await game.do(game.gm, "challenge", name="Storm", close=True)
    await game.do(game.gm, "undo", entry=changed)
    await game.refuse(game.gm, "undo", "open Storm under other rules")


async def test_a_challenge_that_outlives_a_change_of_roll_can_still_be_closed_and_opened(game):  # noqa: F811
    await game.do(game.gm, "challenge", skills="Climb", goal="Hard", **STORM)
    await finish(game, await change_the_roll(game, TWO_D6))
    await game.do(game.gm, "challenge", name="Storm", close=True)
    assert "Taken back" in await game.do(game.gm, "undo")


async def test_undoing_rules_names_nobody_whose_only_change_was_to_a_secret(game):  # noqa: F811
    await game.do(game.bob, "character create", name="Lys", sheet="Magic 1, item Rope")
    thread = await game.thread(private=True)
    await game.do(game.gm, "item add", item="Healing Draught", character="Lys", at=thread)
    await finish(game, await change(game, "Items", "Healing Draught", "Tonic"))
    told = await game.do(game.gm, "undo")
    assert ("Erian" in told, "Lys" in told) == (True, False)


async def test_no_undo_refunds_money_under_its_old_name(game):  # noqa: F811
    spent = number_of(await game.do(game.ann, "counter", name="Coins", change=-30))
    renamed = number_of(await finish(game, await change(game, "Rulings", "currency", "Shells")))
    await game.refuse(game.gm, "undo", f"Undo #{renamed} first", entry=spent)
    await game.do(game.gm, "undo", entry=renamed)
    await game.do(game.gm, "undo", entry=spent)
    assert "Coins 30" in await game.do(game.ann, "character sheet")


async def test_no_rename_is_undone_under_money_that_was_gained_by_its_new_name(game):  # noqa: F811
    await game.do(game.ann, "counter", name="Coins", change=-30)
    renamed = number_of(await finish(game, await change(game, "Rulings", "currency", "Shells")))
    gained = number_of(await game.do(game.ann, "counter", name="Shells", change=5))
    await game.refuse(game.gm, "undo", f"Undo #{gained} first", entry=renamed)


async def test_no_undo_brings_back_the_tables_purse_in_the_old_currency(game):  # noqa: F811
    await game.do(game.gm, "counter", name="Coins", value=30, target="table")
    removed = number_of(await game.do(game.gm, "counter", name="Coins", remove=True, target="table"))
    renamed = number_of(await finish(game, await change(game, "Rulings", "currency", "Shells")))
    await game.refuse(game.gm, "undo", f"Undo #{renamed} first", entry=removed)
    started = number_of(await game.do(game.gm, "counter", name="Shells", value=5, target="table"))
    await game.refuse(game.gm, "undo", f"Undo #{started} first", entry=renamed)


async def test_no_undo_restocks_a_thing_under_its_old_name(game):  # noqa: F811
    await game.do(game.gm, "item shop", stock="Healing Draught for 4, Club")
    dropped = number_of(await game.do(game.gm, "item shop", stock="no Healing Draught"))
    renamed = number_of(await finish(game, await change(game, "Items", "Healing Draught", "Tonic")))
    await game.refuse(game.gm, "undo", f"Undo #{renamed} first", entry=dropped)


async def test_a_redo_across_a_rename_advises_no_undo(game):  # noqa: F811
    await game.do(game.gm, "counter", name="Coins", value=30, target="table")
    await game.do(game.gm, "undo")
    await finish(game, await change(game, "Rulings", "currency", "Shells"))
    await game.refuse(game.gm, "undo", "Do it again instead", redo=True)


async def test_an_item_that_is_added_again_changes_for_those_who_have_it(game):  # noqa: F811
    async def add_oil(stats):
        form = await game.press(game.gm, await go_to(game, "Items"), "Add")
        return number_of(await finish(game, await send(game, form, "Eel Oil", stats)))

    added = await add_oil("heal 1d6, used up")
    await game.do(game.ann, "item add", item="Eel Oil")
    await game.do(game.gm, "undo", entry=added)
    await add_oil("heal 2, used up")
    assert "Eel Oil heal 2, used up" in await game.do(game.ann, "character sheet")
