"""Playing a game from a file, and carrying one from table to table."""

import random

import pytest

from tests.support.games import HEADING, LANTERN, READY, lantern


def file(text):
    return ("game.toml", text.encode())


@pytest.fixture
async def game(blank):
    await blank.do(blank.gm, "table setup", system="plain")
    await blank.do(blank.gm, "game import", file=file(LANTERN))
    await blank.do(blank.ann, "character create", name="Erian", sheet="Might 3, Brawl 1, attack Cudgel 1d6")
    return blank


async def answer(game, call, dice):
    return await game.press(game.ann, call, "Roll", dice=dice)


async def use(game, text):
    offer = await game.do(game.gm, "game import", file=file(text))
    return await game.press(game.gm, offer, "Use these rules")


@pytest.mark.parametrize("system", READY)
async def test_an_evening_of_each_ready_game(blank, system):
    game, rules = blank, READY[system]().rules
    chance = random.Random(1)
    game.die.fallback = lambda sides: chance.randint(1, sides)
    await game.do(game.gm, "table setup", system=system)
    await game.do(game.ann, "character create", name="Erian", sheet=rules.starters["Erian"])
    await game.do(game.gm, "npc add", name="Foe", like=next(iter(rules.npcs)), hidden=False)
    assert "%" in await game.do(game.ann, "odds", target="Foe")
    before = game.state()
    assert "Erian" in (await game.do(game.ann, "attack", target="Foe")).title
    await game.do(game.gm, "undo")
    assert game.state() == before
    await game.do(game.gm, "damage", target="Erian", amount="1")
    assert "Unhurt" not in await game.do(game.ann, "party")
    await game.do(game.gm, "heal", target="Erian")
    assert game.state() == before
    exported = await game.file(await game.do(game.gm, "game export"))
    offer = await game.do(game.gm, "game import", file=("game.toml", exported))
    assert (offer.title, game.state()) == ("Nothing differs", before)


async def test_an_import_in_mid_campaign_says_what_will_differ_and_waits(game):
    await game.do(game.gm, "damage", target="Erian", amount="6")
    before = game.state()
    offer = await game.do(game.gm, "game import", file=file(lantern("Might * 5", "Might * 2")))
    assert offer.private
    assert "Might * 5 → Might * 2" in offer.message.embeds[0].description.replace("\\", "")
    assert "9/15" in await game.do(game.ann, "status")
    assert "Erian is down under these rules" in await game.press(game.gm, offer, "Use these rules")
    assert game.pinged() == [game.ann.id]
    await game.do(game.gm, "undo")
    assert game.state() == before


async def test_an_offer_is_refused_once_the_rules_have_moved_on(game):
    offer = await game.do(game.gm, "game import", file=file(lantern("Might * 5", "Might * 2")))
    await game.do(game.gm, "gear add", kind="item", name="Salve", stats="heal 2")
    assert "have changed since" in await game.press(game.gm, offer, "Use these rules")


async def test_another_system_keeps_everyone_and_waits_for_the_fight_to_end(game):
    ours = f'{HEADING}based_on = "fading-suns"'
    await game.do(game.gm, "npc add", name="Thug")
    await game.do(game.gm, "fight start", dice=[1, 2])
    await game.refuse(game.gm, "game import", "mid-fight", file=file(ours))
    await game.do(game.gm, "fight end")
    before = game.state()
    assert (await use(game, ours)).title == "This table plays Fading Suns"
    assert "Cudgel" in await game.do(game.ann, "character sheet")
    await game.do(game.gm, "undo")
    assert game.state() == before


@pytest.mark.parametrize(
    ("data", "why"),
    [
        (lantern("6 + Nerve", "6 + Nerv").encode(), 'A line that would work: Guard = "6 + Nerve"'),
        (b'{"format": "woundkeeper-table"}', "/table import"),
        (b" " * (2**20 + 1), "1 MiB"),
    ],
    ids=["misspelt", "another kind", "large"],
)
async def test_a_file_that_is_refused_changes_nothing(game, data, why):
    await game.refuse(game.gm, "game import", why, file=("game.toml", data))


async def test_a_table_is_rolled_by_name_and_a_counter_takes_dice(game):
    assert "Cracked ribs" in await game.do(game.ann, "dice", roll="injuries", dice=[5])
    assert "Cracked ribs" not in await game.do(game.ann, "status")
    await game.do(game.gm, "counter", target="table", name="Doom", change="3")
    assert "3 → 12" in await game.do(
        game.gm, "counter", target="table", name="Doom", change="+2d6", dice=[4, 5]
    )


async def test_players_never_hear_of_a_tables_own_foes(game):
    told = await use(game, lantern(more='[npcs.Lich]\nsheet = "Might 5, attack Deathtouch 3d6"'))
    assert "Lich" not in told
    assert "Lich · ready NPC" in await game.offers(game.gm, "npc add", "like")
    assert not [topic for topic in await game.offers(game.ann, "rule", "topic", "lich") if "Lich" in topic]
    assert "Deathtouch" not in await game.attempt(game.ann, "rule", topic="Lich")
    assert "Lich" not in await game.attempt(game.ann, "rule", topic="NPCs")
    assert "Deathtouch" not in str((await game.do(game.ann, "character build")).message.components)


async def test_what_was_saved_under_an_old_name_follows_a_renamed_figure(game):
    await game.do(game.gm, "npc add", name="Thug", sheet="Might 4")
    await game.do(game.gm, "bestiary save", who="Thug")
    await game.do(game.gm, "npc remove", who="Thug")
    exported = await game.file(await game.do(game.ann, "character export"))
    await use(game, lantern("Might", "Brawn", more='[renamed]\nMight = "Brawn"'))

    await game.do(game.gm, "npc add", name="Heavy", like="Thug")
    assert "20/20" in await game.do(game.gm, "status", character="Heavy")
    await game.do(game.ann, "character import", file=("erian.json", exported), replace=True)
    assert "15/15" in await game.do(game.ann, "status")


async def test_each_game_has_a_bestiary_of_its_own(game):
    await game.do(game.gm, "npc add", name="Thug", sheet="Might 4")
    await game.do(game.gm, "bestiary save", who="Thug")
    await use(game, lantern('"Lantern"', '"Candle"'))
    assert "Thug" not in await game.do(game.gm, "bestiary list")
    await game.do(game.gm, "undo")
    assert "Thug" in await game.do(game.gm, "bestiary list")


async def test_a_call_follows_a_renamed_skill_and_ends_with_a_new_roll(game):
    call = await game.do(game.gm, "call", skill="Brawl", goal="11")
    offer = await game.do(game.gm, "game import", file=file(lantern("2d6", "1d20")))
    assert "the call for Brawl" in offer
    await use(game, lantern("Brawl", "Scrap", more='[renamed]\nBrawl = "Scrap"'))
    assert "fails at Scrap" in await answer(game, call, [3, 3])


async def test_nothing_follows_from_a_blind_roll_that_would_give_it_away(game):
    after = 'goal = "8"\nafter = [{ outcome = "Failure", name = "Rattled", change = { Blood = -1 } }]'
    await use(game, lantern('goal = "8"', after))
    await game.do(game.gm, "npc add", name="Thug", hidden=False)
    before = game.state()
    await game.do(game.ann, "roll", skill="Brawl", against="Thug", blind=True, dice=[1, 1, 1, 1])
    await game.do(game.ann, "roll", skill="Brawl", blind=True, dice=[1, 1])
    assert game.state() == before
    call = await game.do(game.gm, "call", skill="Brawl", blind=True)
    await answer(game, call, [1, 1])
    assert "Rattled" not in await game.do(game.ann, "status")
    assert "Left to the GM" in await game.press(game.gm, call, "Results")


async def test_own_bet_is_refused_in_a_game_with_no_bets(blank):
    await blank.do(blank.gm, "table setup", system="plain")
    await blank.do(blank.ann, "character create", name="Erian", sheet="Might 3")
    await blank.refuse(blank.ann, "character set", "has no bets", own_bet=True)
    await blank.do(blank.ann, "character set", own_bet=False)


@pytest.mark.parametrize(
    ("system", "heading", "has_a_rank"),
    [("d20", "Sneak", False), ("fading-suns", "Shoot", False), ("fading-suns", "Wits", True)],
)
async def test_a_rank_column_is_advised_only_for_a_figure_that_has_one(blank, system, heading, has_a_rank):
    await blank.do(blank.gm, "table setup", system=system)
    file = ("party.csv", f"Name,{heading}\nDi,7-Mar\nEd,2\nFi,2".encode())
    told = await blank.attempt(blank.gm, "character import", file=file)
    assert ("is a date" in told, f"{heading} Rank" in told) == (True, has_a_rank)
