"""What a change of rules carries over or drops, and what the GM reads of it first."""

import pytest

from bot.engine.downtime_records import Shop
from bot.engine.records import Seat
from bot.features.common import secret_keys
from bot.features.games import belongings, shops
from rules.core.model import Counter
from rules.play.new_names import NewNames
from rules.play.trade import Ware
from tests.bot.features.games.test_editor import finish, go_to, send
from tests.bot.features.games.test_panel_pages import bring_in
from tests.bot.features.games.test_what_follows import TWO_D6, change, change_the_roll
from tests.support.games import HEADING, LANTERN, READY, lantern

D20 = READY["d20"]()
NEW_NAMES = NewNames(
    {"item": {"Bow": "Sling"}, "power": {"Fire Burst": "Zap"}}, {"Coins": "Marks", "Shells": "Marks"}
)
ERIAN = D20.create("Erian", "power Fire Burst 1, item Bow 1, counter Shells 30, counter Favour 2")
OIL = '[meters.Oil]\nmaximum = "4"\nspend = true\n'


@pytest.fixture
async def d20(blank):
    await blank.do(blank.gm, "table setup", system="d20")
    await blank.do(blank.ann, "character create", name="Erian", sheet="Coins 30")
    return blank


@pytest.fixture
async def game(blank):
    await blank.do(blank.gm, "table setup", system="plain")
    await bring_in(blank, lantern(more=OIL))
    await blank.do(blank.ann, "character create", name="Erian", sheet="Might 3")
    return blank


def lines(seen):
    return seen.text.splitlines()


@pytest.mark.parametrize(
    ("key", "new_key"),
    [
        ("thing Bow", "thing Sling"),
        ("talent Fire Burst", "talent Zap"),
        ("counter Shells", "thing Marks"),
        ("counter Favour", "counter Favour"),
        ("note Shells", "note Shells"),
    ],
)
def test_a_secret_follows_its_new_name(key, new_key):
    assert secret_keys.renamed(ERIAN, key, NEW_NAMES) == new_key
    seat = Seat(id=1, system=D20.key, character=ERIAN, secrets={key: 7})
    assert belongings.with_secrets_renamed(seat, NEW_NAMES).secrets == {new_key: 7}


def test_a_purse_joins_one_that_is_in_the_new_money():
    purses = {"Marks": Counter(value=5), "Coins": Counter(value=3)}
    assert belongings.with_purse_renamed(purses, NEW_NAMES) == {"Marks": Counter(value=8)}


@pytest.mark.slow
async def test_purses_and_shops_in_every_scene_take_the_new_names(d20):
    thread = await d20.thread(private=True)
    await d20.do(d20.gm, "counter", target="table", name="Coins", value=100)
    await d20.do(d20.gm, "gear add", kind="item", name="Salts", stats="cures Prone", at=thread)
    await d20.do(d20.gm, "item shop", stock="Bow")
    await change(d20, "Prices", "Bow", "Sling")
    await change(d20, "Conditions", "Prone", "Floored")
    preview = await d20.press(d20.gm, await change(d20, "Rulings", "currency", "Marks"), "Finish")
    assert "Nothing has changed yet. Every character is kept, and one /undo takes it all back." in preview
    assert "shop" not in preview
    await d20.press(d20.gm, preview, "Use these rules")
    assert "88 Marks" in await d20.do(d20.gm, "item buy", item="Sling", character="Erian", purse="table")
    assert "Floored" in await d20.do(d20.gm, "rule", topic="Salts", at=thread)


async def test_a_condition_that_is_renamed_in_its_last_turn_still_ends_with_it(d20):
    await d20.do(d20.gm, "npc add", name="Thug")
    await d20.do(d20.gm, "condition", target="Erian", condition="Prone", value=1)
    await d20.do(d20.gm, "fight start", dice=[20, 1])
    await finish(d20, await change(d20, "Conditions", "Prone", "Floored"))
    assert "Floored" in await d20.do(d20.ann, "status")
    await d20.do(d20.gm, "fight next")
    assert "Floored" not in await d20.do(d20.ann, "status")


async def test_a_shop_closes_with_its_last_price_and_says_what_has_lost_its_stats(d20):
    thread = await d20.thread(private=True)
    await d20.do(d20.gm, "item shop", stock="Mace")
    await d20.do(d20.gm, "item shop", stock="Healing Draught for 3, Rope for 1, Coin Purse for 1", at=thread)
    await d20.choose(d20.gm, await go_to(d20, "Prices"), "Remove…", "Remove Mace")
    panel = await d20.choose(d20.gm, await go_to(d20, "Items"), "Remove…", "Remove Healing Draught")
    told = lines(await d20.press(d20.gm, panel, "Finish"))
    assert "The shop ⚠️ no longer sells Mace · closes, with nothing left to sell" in told
    assert "A private thread's shop ⚠️ sells Healing Draught with no stats" in told


async def test_the_preview_warns_of_outcomes_and_calls_that_the_new_roll_ends(d20):
    thread = await d20.thread()
    await d20.do(d20.gm, "call", skill="Climb", goal="20", at=thread)
    preview = await d20.press(d20.gm, await change_the_roll(d20, TWO_D6), "Finish")
    called_off = "Called off ⚠️ the call for Climb, since a goal of 20 means something else with the new roll"
    assert "Can never happen ⚠️ Critical in an attack and Fumble in an attack" in lines(preview)
    assert "Characters stay as they are" in lines(preview)
    assert called_off in lines(preview)
    assert called_off.replace(" ⚠️", "") in lines(await d20.press(d20.gm, preview, "Use these rules"))


async def test_another_system_ends_every_call(game):
    await game.do(game.gm, "call", skill="Sneak")
    assert "the call for Sneak" in await bring_in(game, f'{HEADING}based_on = "tristat"')


async def test_a_new_name_alone_is_said_to_change_characters_in_nothing_else(game):
    preview = await bring_in(game, lantern("Might", "Brawn", more=f'{OIL}[renamed]\nMight = "Brawn"'))
    assert lines(preview)[1:3] == ["Renamed Might → Brawn", "Characters change in nothing but those names"]


async def test_a_character_is_flagged_only_if_they_go_down_and_the_table_hears_only_of_players(game):
    await game.do(game.bob, "character create", name="Lys", sheet="Might 3")
    await game.do(game.gm, "npc add", name="Thug", sheet="Might 3")
    await game.do(game.gm, "damage", target="Erian, Thug", amount="6")
    preview = await bring_in(game, lantern("Might * 5", "Might * 2", more=OIL))
    assert "Erian ⚠️ Blood 15 → Blood 6" in preview
    assert "Lys Blood 15 → Blood 6" in lines(preview)
    assert "stay as they are" not in preview
    told = await game.press(game.gm, preview, "Use these rules")
    assert [line for line in lines(told) if "under these rules" in line] == ["Erian is down under these rules"]


async def test_a_characters_line_is_cut_to_300_characters(game):
    values = "".join(f'{letter * 45} = "Might"\n' for letter in "PQRS")
    old = lantern("[derived]\n", f"[derived]\n{values}")
    await game.press(game.gm, await bring_in(game, old), "Use these rules")
    preview = await bring_in(game, old.replace('= "Might"\n', '= "Nerve"\n'))
    (line,) = [line.removeprefix("Erian ") for line in lines(preview) if line.startswith("Erian ")]
    assert (len(line), line[-1]) == (300, "…")


async def test_gear_that_comes_and_goes_is_named_and_gear_that_stays_is_not(game):
    thread = await game.thread(private=True)
    await game.do(game.gm, "gear add", kind="item", name="Salve", stats="heal Blood 2")
    await game.do(game.gm, "gear add", kind="item", name="Flask", stats="heal Oil 2")
    assert "private thread" not in await game.do(game.gm, "game export")
    await game.do(game.gm, "gear add", kind="item", name="Wick", stats="heal Oil 1", at=thread)
    told = lines(
        await bring_in(game, lantern(more='[gear]\nTonic = { kind = "item", stats = "heal Blood 3" }'))
    )
    assert "Gear Tonic" in told
    assert "Off the table's list ⚠️ Flask, which these rules can't play" in told
    assert "Off a private thread's list ⚠️ Wick, which these rules can't play" in told


async def test_an_export_has_the_games_name_and_warns_of_what_it_lacks(game):
    one, other = await game.thread("one", private=True), await game.thread("other", private=True)
    await game.do(game.gm, "counter", target="table", name="Doom", value=1, at=one)
    plain = await game.do(game.gm, "game export")
    assert plain.message.attachments[0].filename == "lantern.toml"
    assert "n't in it" not in plain
    await game.do(game.gm, "gear add", kind="item", name="Wick", stats="heal Oil 1", at=other)
    await bring_in(game, LANTERN)
    seen = await game.do(game.gm, "game export")
    assert "Changes that wait in /game edit aren't in it." in seen
    assert "Gear that was made in a private thread isn't in it." in seen


async def test_a_file_keeps_the_tables_own_affairs_and_sets_the_other_house_rules(blank):
    await blank.do(blank.gm, "table setup", system="tristat")
    await blank.do(blank.gm, "table rule", name="pvp", value="off")
    await blank.do(blank.gm, "table rule", name="difficulty", value="15")
    panel = await send(blank, await blank.press(blank.gm, await go_to(blank, "Conditions"), "Add"), "Dazzled")
    assert "House rules" not in await finish(blank, panel)
    assert "House rules difficulty 15 → 12" in lines(await bring_in(blank, f'{HEADING}based_on = "tristat"'))


async def test_a_bestiary_follows_a_game_that_is_renamed_on_the_panel(game):
    await game.do(game.gm, "npc add", name="Thug")
    await game.do(game.gm, "bestiary save", who="Thug")
    await finish(
        game, await send(game, await game.press(game.gm, await go_to(game, "Name"), "Change"), "Candle")
    )
    assert "Thug" in await game.do(game.gm, "bestiary list")


def test_a_shop_stops_selling_what_has_become_its_money():
    paid_in_shells = READY["d20"](changes=D20.rules.changes | {"rulings": {"currency": "Shells"}})
    shop = Shop(wares={"Shell": Ware(price=1), "Rope": Ware(price=2)})
    restock = shops.carried_over(D20, paid_in_shells, shop, NewNames())
    assert (list(restock.shop.wares), restock.gone) == (["Rope"], ["Shell"])
