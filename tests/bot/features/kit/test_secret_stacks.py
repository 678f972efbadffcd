"""Someone who has never been in a private thread counts and moves only what they can see of its things."""

import re

import pytest


@pytest.fixture
async def whispers(game):
    """Lys has 4 Seals from a thread that Bob has never been in, and 1 that everyone knows of."""
    thread = await game.thread("whispers", private=True)
    await game.do(game.gm, "item add", item="Seal", count=4, character="Lys", at=thread)
    await game.do(game.bob, "item add", item="Seal")
    return thread


async def sheet_in(game, thread):
    return await game.do(game.gm, "character sheet", character="Lys", at=thread)


@pytest.mark.parametrize("count", [2, 9])
async def test_no_more_than_the_visible_part_can_be_parted_with(game, whispers, count):
    await game.do(game.gm, "item shop", stock="Seal for 10")
    await game.do(game.gm, "counter", name="Seal", value=0, target="table")
    for command, options in [
        ("item drop", {}),
        ("item sell", {}),
        ("item give", {"to": "Erian"}),
        ("item give", {"to": "table"}),
    ]:
        await game.refuse(game.bob, command, "Lys has only 1 Seal", item="Seal", count=count, **options)
    assert [offer for offer in await game.offers(game.bob, "item drop", "item", "Seal") if "has 1" in offer]


async def test_a_borrower_gives_the_visible_part_and_the_rest_stays_secret(game, whispers):
    await game.do(game.bob, "away", days=3, lend_to=game.ann)
    gift = {"item": "Seal", "character": "Lys", "to": "Erian"}
    await game.refuse(game.ann, "item give", "has only 1 Seal", count=2, **gift)
    assert "has no Seal left" in await game.do(game.ann, "item give", **gift)
    assert "Seal ×4" in await sheet_in(game, whispers)


async def test_the_visible_part_can_be_spent_only_once_in_another_private_thread(game, whispers):
    cellar = await game.thread("cellar", private=True)
    await game.do(game.bob, "away", days=3, lend_to=game.ann)
    assert "has no Seal left" in await game.do(game.ann, "item drop", item="Seal", character="Lys", at=cellar)
    assert "Seal" not in await game.do(game.ann, "character sheet", character="Lys")
    assert "Seal ×4" in await sheet_in(game, whispers)


async def test_only_the_visible_part_is_taken_from_the_fallen(game, whispers):
    await game.do(game.gm, "item add", item="Seal", count=4, character="Guard", at=whispers)
    await game.do(game.gm, "item add", item="Seal", character="Guard")
    await game.do(game.gm, "condition", target="Guard", condition="Dead")
    await game.refuse(game.ann, "item take", "has only 1 Seal", item="Seal", count=2, **{"from": "Guard"})
    assert "Seal 0 → 1" in await game.do(game.ann, "item take", item="all", **{"from": "Guard"})


async def test_a_secret_counter_does_not_come_out_by_being_named_as_a_thing(game, whispers):
    await game.do(game.gm, "counter", name="Favours", value=7, target="Lys", at=whispers)
    assert (await game.attempt(game.bob, "item give", item="Favours", to="Erian")).refused
    assert "Favours ×2" in await game.do(game.bob, "item add", item="Favours", count=2)
    assert "Favours ×9" in await sheet_in(game, whispers)


async def stack(game, thread, item):
    await game.do(game.gm, "item add", item=item, count=4, character="Lys", at=thread)
    await game.do(game.bob, "item add", item=item, count=1)


async def test_only_the_visible_part_can_be_used_up(game, whispers):
    await game.do(game.gm, "gear add", kind="item", name="Tonic", stats="effect tests +1, used up")
    await stack(game, whispers, "Tonic")
    assert "none left" in await game.do(game.bob, "use", name="Tonic")
    assert (await game.attempt(game.bob, "use", name="Tonic")).refused


async def test_only_the_visible_part_can_be_thrown(game, whispers):
    game.die.fallback = lambda sides: 2
    stats = "damage (1) 1, type Piercing, rng 5, thrown"
    await game.do(game.gm, "gear add", kind="weapon", name="Dart", stats=stats)
    await game.do(game.bob, "item drop", item="Knife")
    await stack(game, whispers, "Dart")
    await game.do(game.bob, "attack", target="Guard", weapon="Dart")
    await game.refuse(game.bob, "attack", "lying on the ground", target="Guard", weapon="Dart")
    await game.do(game.bob, "attack", target="Guard")
    assert "Dart ×2" not in await game.do(game.bob, "party")


async def test_only_the_visible_rounds_are_loaded(game, whispers):
    game.die.fallback = lambda sides: 2
    stats = "damage (1) 1, type Piercing, rng 5, shots 4"
    await game.do(game.gm, "gear add", kind="weapon", name="Popgun", stats=stats)
    await game.do(game.bob, "item add", item="Popgun")
    await stack(game, whispers, "Popgun Rounds")
    for _ in range(3):
        await game.do(game.bob, "attack", target="Guard", weapon="Popgun")
    assert "2/4 shots" in await game.do(game.bob, "act", action="reload", weapon="Popgun")
    assert "Popgun Rounds ×4" in await sheet_in(game, whispers)


async def test_removing_a_counter_leaves_the_part_that_was_never_seen(game, whispers):
    await game.do(game.gm, "counter", name="Favours", value=7, target="Lys", at=whispers)
    await game.do(game.bob, "counter", name="Favours", value=2)
    await game.do(game.bob, "counter", name="Favours", remove=True)
    assert "Favours" not in await game.do(game.bob, "character sheet")
    assert "Favours 7" in await sheet_in(game, whispers)


async def test_a_recap_counts_the_visible_part_of_a_gain(game, whispers):
    await game.do(game.gm, "item add", item="Seal", count=2, character="Lys")
    assert "Seal 1 → 3" in await game.do(game.bob, "recap")


async def test_a_weapon_gained_in_the_open_is_in_hand_though_they_have_one_in_secret(game, whispers):
    await game.do(game.gm, "item add", item="Axe", character="Lys", at=whispers)
    assert "spare" not in await game.do(game.bob, "item add", item="Axe")
    assert "Axe" in await game.do(game.bob, "character unequip", item="Axe")
    assert "unchanged" not in await game.do(game.bob, "character equip", item="Axe")
    await game.do(game.bob, "item drop", item="Axe")
    assert "Axe" not in await game.do(game.bob, "character sheet")
    assert "Axe" in await sheet_in(game, whispers)


async def test_a_recap_in_the_thread_counts_the_secret_part_too(game):
    thread = await game.thread("whispers", private=True)
    await game.do(game.ann, "say", text="Here.", at=thread)
    await game.do(game.gm, "item add", item="Ruby", count=5, character="Erian", at=thread)
    await game.do(game.gm, "item add", item="Ruby", count=2, character="Erian")
    assert "Ruby 0 → 7, by gm" in await game.do(game.ann, "recap", at=thread)
    assert "Ruby 0 → 2, by gm" in await game.do(game.ann, "recap")


async def test_a_recap_blames_nobody_for_what_was_done_out_of_sight(game, whispers):
    await game.do(game.ann, "item add", item="Rope")
    await game.do(game.ann, "item give", item="Rope", to="Lys")
    await game.do(game.gm, "counter", name="Firebirds", change=100, target="Lys", at=whispers)
    assert "by ann and someone out of your sight" in await game.do(game.bob, "recap")


@pytest.mark.parametrize(
    ("command", "options"),
    [("item add", {}), ("item buy", {}), ("item take", {"from": "Thug"})],
)
async def test_a_secret_weapon_takes_the_number_when_a_namesake_comes_in_the_open(blank, command, options):
    await blank.do(blank.gm, "table setup", system="d20")
    await blank.do(blank.ann, "character create", name="Erian", sheet="Might 1, Coins 30")
    await blank.do(blank.gm, "npc add", name="Thug", sheet="attack Pike 1d8", hidden=False)
    await blank.do(blank.gm, "condition", target="Thug", condition="Dead")
    await blank.do(blank.gm, "item shop", stock="Pike for 1")
    thread = await blank.thread("whispers", private=True)
    await blank.do(blank.gm, "character set", sheet="attack Pike 3d6", character="Erian", at=thread)

    assert "Pike 2" not in await blank.do(blank.ann, command, item="Pike", **options)
    sheet = await blank.do(blank.ann, "character sheet")
    assert ("Pike" in sheet, "Pike 2" in sheet, "3d6" in sheet) == (True, False, False)
    assert "Pike 2 3d6" in await blank.do(blank.gm, "character sheet", character="Erian", at=thread)

    await blank.do(blank.gm, "npc add", name="Cook", sheet="attack Pike 1d4")
    assert "has Pike 2" in await blank.do(blank.gm, "item give", item="Pike", to="Erian", character="Cook")
    assert "Pike 3 3d6" in await blank.do(blank.gm, "character sheet", character="Erian", at=thread)


@pytest.mark.parametrize(
    ("is_gained_since", "given", "tally"), [(True, 1, ["0 → 4"]), (True, 5, []), (False, 1, ["−1"])]
)
async def test_a_recap_counts_a_secret_once_when_it_has_come_out(game, is_gained_since, given, tally):
    thread = await game.thread("whispers", private=True)
    await game.do(game.ann, "say", text="Here.", at=thread)
    await game.do(game.gm, "item add", item="Ruby", count=5, character="Erian", at=thread)
    if not is_gained_since:
        await game.do(game.ann, "say", text="Thanks.", at=thread)
        await game.do(game.ann, "say", text="Back.")
    await game.do(game.gm, "item give", item="Ruby", count=given, character="Erian", to="Lys")
    for place in (thread, game.channel):
        assert re.findall(r"Ruby ([^,\n]*), by", (await game.do(game.ann, "recap", at=place)).text) == tally


async def test_undoing_the_gift_of_a_secret_shows_that_the_giver_has_it_back(game):
    thread = await game.thread("whispers", private=True)
    await game.do(game.ann, "item add", item="Lotus", count=2, at=thread)
    await game.do(game.ann, "item give", item="Lotus", to="Lys")
    assert "Erian Lotus 1 → 2" in await game.do(game.gm, "undo")
    assert "Erian Lotus 2 → 1" in await game.do(game.gm, "undo", redo=True)


async def test_undoing_a_payment_shows_the_tables_purse(game):
    await game.do(game.gm, "counter", name="Firebirds", value=50, target="table")
    await game.do(game.ann, "item take", item="Firebirds", count=10, **{"from": "table"})
    assert "Firebirds 50" in await game.do(game.gm, "undo")
