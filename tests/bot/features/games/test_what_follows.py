"""What a change of rules carries along or ends: sheets, prices, shops, purses, secrets and calls."""

import pytest

from tests.bot.features.games.test_editor import as_it_opens, finish, go_to, send
from tests.support.games import HEADING

pytestmark = pytest.mark.slow

SHEET = "Magic 2, item Healing Draught 2, power Fire Burst 1, attack Club 1d6 on wound Prone, Coins 30"
D20 = "1d20 + statistic + skill + modifier"
TWO_D6 = "2d6 + statistic + skill + modifier"


@pytest.fixture
async def game(blank):
    await blank.do(blank.gm, "table setup", system="d20")
    await blank.do(blank.ann, "character create", name="Erian", sheet=SHEET)
    return blank


async def change(game, title, entry, *typed):
    panel = await go_to(game, title)
    while not any(label.startswith(entry) for label in panel.menu("Change…")):
        panel = await game.press(game.gm, panel, "More")
    return await send(game, await game.choose(game.gm, panel, "Change…", entry), *typed)


async def change_the_roll(game, *typed):
    return await send(game, await game.press(game.gm, await go_to(game, "The roll"), "Change"), *typed)


async def sheet(game, **options):
    return await game.do(game.ann, "character sheet", **options)


async def test_an_item_that_is_renamed_twice_keeps_its_price_its_owners_and_its_place_in_the_shop(game):
    await game.do(game.gm, "item shop", stock="Healing Draught x3")
    before = game.state()
    await change(game, "Items", "Healing Draught", "Tonic", "heal Health 3d4, used up")
    panel = await change(game, "Items", "Tonic", "Grog")
    await game.restart()
    told = await finish(game, panel)
    assert ("Healing Draught → Grog" in told, "Prices" in told, "Starting" in told) == (True, False, False)

    assert "5 Coins, 3 left" in await game.do(game.ann, "item shop")
    seen = await sheet(game)
    assert ("Grog ×2" in seen, "3d4" in seen, "Draught" in seen) == (True, True, False)
    await game.do(game.gm, "undo")
    assert game.state() == before


@pytest.mark.parametrize(
    ("title", "was"), [("Powers", "Fire Burst"), ("Prices", "Club"), ("Prices", "Healing Draught")]
)
async def test_a_new_name_reaches_sheets_and_the_whole_file(game, title, was):
    await finish(game, await change(game, title, was, "Zap"))
    seen = await sheet(game)
    assert ("Zap" in seen, was in seen) == (True, False)
    assert was not in (await game.file(await game.do(game.gm, "game export"))).decode()


async def test_a_renamed_condition_stays_on_its_bearer_and_on_the_weapon_that_sets_it(game):
    await game.do(game.gm, "condition", target="Erian", condition="Prone")
    await finish(game, await change(game, "Conditions", "Prone", "Floored"))
    assert "on wound Floored" in await sheet(game)
    status = await game.do(game.ann, "status")
    assert ("Floored" in status, "Prone" in status) == (True, False)


async def test_the_tables_correction_of_an_item_follows_it(game):
    await game.do(game.gm, "gear add", kind="item", name="Healing Draught", stats="heal Health 9")
    told = await finish(game, await change(game, "Items", "Healing Draught", "Grog"))
    assert "Off the table's list" not in told
    assert "Health 9" in await sheet(game)


@pytest.mark.parametrize(
    ("title", "entry", "name"),
    [
        ("Items", "Healing Draught", "Club"),
        ("Items", "Healing Draught", "Coins"),
        ("Rulings", "currency", "Club"),
    ],
)
async def test_two_things_cannot_get_one_name(game, title, entry, name):
    assert "already" in await change(game, title, entry, name)
    assert "Finish" not in (await game.do(game.gm, "game edit")).buttons


async def test_a_secret_stays_one_under_its_new_name(game):
    thread = await game.thread(private=True)
    await game.do(game.ann, "character set", sheet="power Close Wounds 1, item Bow 3", at=thread)
    await change(game, "Powers", "Close Wounds", "Knit")
    await change(game, "Prices", "Bow", "Sling")
    await finish(game, await change(game, "Rulings", "currency", "Marks"))
    in_public = await game.do(game.bob, "character sheet", character="Erian")
    assert ("Knit" in in_public, "Sling" in in_public, "Marks 30" in in_public) == (False, False, True)
    there = await sheet(game, at=thread)
    assert ("Knit" in there, "Sling ×3" in there, "Marks 30" in there) == (True, True, True)


async def test_purses_follow_the_currency(game):
    await game.do(game.gm, "counter", target="table", name="Coins", value=100)
    await game.do(game.gm, "item shop", stock="Dagger")
    before = game.state()
    assert "All Coins become Marks" in await finish(game, await change(game, "Rulings", "currency", "Marks"))
    assert "28 Marks" in await game.do(game.ann, "item buy", item="Dagger")
    assert "98 Marks" in await game.do(game.gm, "item buy", item="Dagger", character="Erian", purse="table")
    for _ in range(3):
        await game.do(game.gm, "undo")
    assert game.state() == before


async def test_another_game_says_what_the_shop_loses_and_changes_the_money(game):
    d20 = await game.file(await game.do(game.gm, "game export"))
    offer = await game.do(
        game.gm, "game import", file=("g.toml", f'{HEADING}based_on = "fading-suns"'.encode())
    )
    await game.press(game.gm, offer, "Use these rules")
    await game.do(game.gm, "item shop", stock="Knife, Rope for 2, Rapier for 9")
    before = game.state()

    offer = await game.do(game.gm, "game import", file=("g.toml", d20))
    assert "no longer sells Knife · sells Rapier with no stats" in offer
    assert "All Firebirds become Coins" in offer
    await game.press(game.gm, offer, "Use these rules")
    assert "28 Coins" in await game.do(game.ann, "item buy", item="Rope")
    await game.do(game.gm, "undo")
    await game.do(game.gm, "undo")
    assert game.state() == before


@pytest.mark.parametrize(
    ("goal", "typed", "ends"),
    [
        ("20", (D20, "12", "Easy 9"), False),
        ("Hard", (D20, "12", "Easy 9"), True),
        ("Hard", (TWO_D6, "7", "Hard 10"), False),
        ("20", (TWO_D6,), True),
    ],
)
async def test_a_challenge_ends_only_if_its_goal_has_lost_its_meaning(game, goal, typed, ends):
    await game.do(game.gm, "challenge", name="Storm", need=5, tries=4, skills="Climb", goal=goal)
    preview = await game.press(game.gm, await change_the_roll(game, *typed), "Finish")
    told = await game.press(game.gm, preview, "Use these rules")
    assert ("the challenge Storm" in preview, "the challenge Storm" in told) == (ends, ends)
    assert (await game.attempt(game.gm, "challenge", name="Storm", close=True)).refused == ends


async def test_only_the_gm_hears_what_a_private_thread_loses(game):
    thread = await game.thread(private=True)
    await game.do(game.gm, "challenge", name="Heist", need=5, tries=4, goal="20", who="Erian", at=thread)
    await game.do(game.gm, "item shop", stock="Spear, Mace", at=thread)
    await game.choose(game.gm, await go_to(game, "Prices"), "Remove…", "Remove Mace")
    preview = await game.press(game.gm, await change_the_roll(game, TWO_D6), "Finish")
    assert ("Heist" in preview, "no longer sells Mace" in preview) == (True, True)
    told = await game.press(game.gm, preview, "Use these rules")
    assert ("Called off" in told, "shop" in told) == (False, False)


async def test_the_preview_warns_of_outcomes_that_the_dice_cannot_give(game):
    preview = await game.press(game.gm, await change_the_roll(game, TWO_D6), "Finish")
    assert "Can never happen ⚠️ Critical in an attack and Fumble in an attack" in preview
    assert "never" not in await game.press(game.gm, await change_the_roll(game, D20, "13"), "Finish")


async def test_the_attack_page_names_an_outcome_with_its_own_damage(game):
    assert "The damage of Critical is its own" in await go_to(game, "Attack")


async def test_a_starting_character_begins_empty_and_only_what_changes_is_told(game):
    panel = await go_to(game, "Starting characters")
    assert not any(as_it_opens(await game.press(game.gm, panel, "Add")).values())
    opened = await game.choose(game.gm, panel, "Change…", "Erian")
    name, text = as_it_opens(opened).values()
    told = await finish(game, await send(game, opened, name, text.replace("Sneak 3", "Sneak 4")))
    assert ("Erian: Sneak 3 → Sneak 4" in told, "Agility" in told) == (True, False)


async def test_a_new_name_that_a_private_threads_gear_has_is_refused(game):
    thread = await game.thread(private=True)
    await game.do(game.gm, "gear add", kind="item", name="Tonic", stats="damage 1d6, used up", at=thread)
    panel = await change(game, "Items", "Healing Draught", "Tonic")
    assert "is called Tonic already" in await game.press(game.gm, panel, "Finish")


@pytest.mark.parametrize(("characters", "are_some_left_out"), [(8, False), (9, True)])
async def test_the_preview_speaks_of_others_only_if_it_leaves_someone_out(game, characters, are_some_left_out):
    await game.do(game.gm, "npc add", name="Adept", sheet="Magic 1", count=characters - 1)
    preview = await game.press(game.gm, await change(game, "Meters", "Mana", "Mana", "Magic * 9"), "Finish")
    told = await game.all_pages(game.gm, preview)
    assert (f"Adept {characters - 1}" not in told) == are_some_left_out
    assert ("Others change in the same ways" in told) == are_some_left_out


@pytest.mark.parametrize(
    ("command", "options"),
    [("npc add", {"name": "Thug", "like": "Thug"}), ("fight start", {"encounter": "Thug", "mode": "sides"})],
)
async def test_a_saved_npc_comes_with_the_new_names_and_the_bestiary_keeps_the_old(game, command, options):
    await game.do(game.gm, "npc add", name="Thug", sheet="item Healing Draught 2, Coins 30", hidden=False)
    await game.do(game.gm, "bestiary save", who="Thug")
    await game.do(game.gm, "character delete", character="Thug")
    for was, item, money in [("Healing Draught", "Tonic", "Marks"), ("Tonic", "Grog", "Crowns")]:
        await change(game, "Items", was, item)
        await finish(game, await change(game, "Rulings", "currency", money))
    await game.do(game.gm, command, **options)
    seen = await sheet(game, character="Thug")
    assert ("Grog ×2" in seen, "Crowns 30" in seen) == (True, True)
    assert ("Draught" in seen, "Coins" in seen) == (False, False)
    assert b"Healing Draught" in await game.file(await game.do(game.gm, "bestiary export"))


async def test_an_old_name_that_is_in_use_again_stays_on_a_saved_npc(game):
    await finish(game, await change(game, "Items", "Healing Draught", "Grog"))
    await game.do(game.gm, "gear add", kind="item", name="Healing Draught", stats="heal Health 9")
    await game.do(game.gm, "npc add", name="Thug", sheet="item Healing Draught 2", hidden=False)
    await game.do(game.gm, "bestiary save", who="Thug", name="Saved")
    assert "Healing Draught ×2" in await game.do(game.gm, "npc add", name="Second", like="Saved")


@pytest.mark.parametrize(
    ("rename", "choice"),
    [(("Items", "Healing Draught", "Tonic"), "Healing Draught"), (("Rulings", "currency", "Shells"), "Coins")],
)
async def test_a_loot_menu_from_before_a_rename_is_refused(game, rename, choice):
    await game.do(game.gm, "npc add", name="Thug", sheet="item Healing Draught, Coins 9")
    await game.do(game.gm, "fight start", dice=[10, 5])
    await game.do(game.gm, "condition", target="Thug", condition="Dead")
    menu = await game.press(game.ann, await game.do(game.gm, "fight end"), "Loot")
    await finish(game, await change(game, *rename))
    assert "The rules have changed. Press Loot again." in await game.choose(game.ann, menu, "Take…", choice)


async def test_a_recap_gives_the_new_names_and_nothing_of_a_character_who_was_only_renamed(game):
    await game.do(game.ann, "roll", skill="Sneak", dice=[10])
    await change(game, "Meters", "Health", "Breath")
    await change(game, "Items", "Healing Draught", "Bezoar")
    await finish(game, await change(game, "Rulings", "currency", "Talons"))
    recap = await game.do(game.ann, "recap")
    assert "Renamed: Health → Breath · Healing Draught → Bezoar" in recap
    assert "Money: All Coins become Talons" in recap
    assert "Erian, after" not in recap

    await game.do(game.ann, "roll", skill="Sneak", dice=[10])
    await game.do(game.gm, "undo")
    assert "Erian, after" not in await game.do(game.ann, "recap")
    assert "Renamed" not in await game.do(game.ann, "recap", count=9)


async def test_a_weapon_that_the_game_knows_is_added_with_its_figures(game):
    await game.do(game.ann, "item add", item="mace")
    assert "Mace 1d6" in await sheet(game)


async def test_a_weapon_that_only_a_foe_has_is_added_without_its_figures(game):
    await game.do(game.ann, "item add", item="Tree Limb")
    assert "Attack Tree Limb" not in await sheet(game)


async def test_a_shop_sells_a_secret_foes_weapon_only_if_the_game_prices_it(game):
    foes = await game.press(game.gm, await go_to(game, "Foes"), "Add")
    await finish(game, await send(game, foes, "Wrecker", "", "hidden yes, attack Net 4d4"))
    await game.do(game.gm, "npc add", name="Smith", sheet="attack Net 1d4", hidden=False)
    await game.do(game.gm, "item shop", stock="Net for 5, Spear")
    await game.do(game.ann, "item buy", item="Net")
    await game.do(game.ann, "item buy", item="Spear")
    seen = await sheet(game)
    assert ("Net 1d4" in seen, "Spear 1d8" in seen) == (True, True)


@pytest.mark.parametrize("stock", ["Moonblade for 10", "Moonblade x1 for 10"])
async def test_the_only_weapon_of_its_kind_keeps_its_figures_on_a_shops_shelf(game, stock):
    await game.do(game.ann, "character set", sheet="attack Moonblade 3d6 bonus +1")
    await game.do(game.gm, "item shop", stock=stock)
    await game.do(game.ann, "item sell", item="Moonblade")
    await game.do(game.gm, "item shop", stock="Moonblade for 12")
    await game.do(game.ann, "item buy", item="Moonblade")
    assert "Moonblade 3d6 bonus +1" in await sheet(game)


async def test_a_weapon_on_the_shelf_follows_a_renamed_skill(game):
    thread = await game.thread(private=True)
    await game.do(game.ann, "character set", sheet="attack Moonblade 2d6 skill Magic")
    await game.do(game.gm, "item shop", stock="Moonblade for 10")
    await game.do(game.ann, "item sell", item="Moonblade", at=thread)
    await finish(game, await change(game, "Skills", "Magic", "Sorcery"))
    assert "Moonblade 2d6 skill Sorcery" in await game.do(game.ann, "item buy", item="Moonblade")


async def test_a_weapon_on_the_shelf_outlives_the_condition_that_it_sets(game):
    await game.do(game.ann, "character set", sheet="attack Whip 1d4 on wound Blinded")
    await game.do(game.gm, "item shop", stock="Whip for 10")
    await game.do(game.ann, "item sell", item="Whip")
    await finish(game, await game.choose(game.gm, await go_to(game, "Conditions"), "Remove…", "Remove Blinded"))
    assert "Whip 1d4" in await game.do(game.ann, "item buy", item="Whip")


@pytest.mark.parametrize("kind", ["attack", "spare attack"])
async def test_a_weapon_stops_naming_a_condition_that_is_removed(game, kind):
    await game.do(game.ann, "character set", sheet=f"{kind} Hook 1d6 on wound Blinded")
    preview = await game.press(
        game.gm,
        await game.choose(game.gm, await go_to(game, "Conditions"), "Remove…", "Remove Blinded"),
        "Finish",
    )
    assert "Hook" in preview
    await game.press(game.gm, preview, "Use these rules")
    seen = await sheet(game)
    assert ("Hook 1d6" in seen, "Blinded" in seen) == (True, False)


async def test_the_preview_of_another_system_names_spare_weapons_too(game):
    await game.do(game.ann, "character unequip", item="Club")
    file = b'format = "woundkeeper-game"\nversion = 1\nbased_on = "tristat"\n'
    preview = await game.do(game.gm, "game import", file=("other.toml", file))
    assert "Club will be in the pack, with no figures" in preview


async def test_a_recap_says_that_a_change_of_rules_called_a_challenge_off(game):
    await game.do(game.gm, "challenge", name="Storm", need=5, tries=4, skills="Climb", goal="20")
    await finish(game, await change_the_roll(game, TWO_D6))
    assert "↳ Called off: the challenge Storm" in await game.do(game.ann, "recap")
