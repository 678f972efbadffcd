"""Items and counters."""

import json

import pytest

from bot.features.kit import gear
from tests.support.games import GAMES

NOTE = '"Owes Bo, the ""Rat""."'
KIT = f"item Medpack 2, item Rope, counter Firebirds 300, counter Hunger 1/4, curse Vain 1, note {NOTE}"


@pytest.mark.parametrize("system", GAMES)
async def test_sheets_exports_and_csv_carry_kit(blank, system):
    game = blank
    await game.do(game.gm, "table setup", system=system)
    await game.do(game.ann, "character create", name="Erian", sheet=KIT)
    sheet = await game.do(game.ann, "character sheet")
    for words in (
        "Items Medpack ×2 · Rope · Firebirds 300",
        "Counters Hunger 1/4",
        "Curses Vain 1",
        'Note "Owes Bo, the ""Rat""."',
    ):
        assert words in sheet
    form = await game.do(game.ann, "character edit")
    assert "unchanged" in await game.submit(
        game.ann, form, form.result.modal["components"][0]["component"]["value"]
    )
    data = await game.file(await game.do(game.ann, "character export"))
    csv = "Name,Items,counter Firebirds,Counters,Curses,Notes\n"
    csv += f'Erian,"Medpack x2, Rope",300,Hunger 1/4,Vain,{NOTE}'
    for file in (("e.json", data), ("e.csv", csv.encode())):
        await game.do(game.gm, "character delete", character="Erian")
        await game.do(game.ann, "character import", file=file)
        assert (await game.do(game.ann, "character sheet")).text == sheet.text
    await game.do(
        game.ann, "character set", sheet="remove Rope, remove counter Hunger, remove note Owes, remove Vain"
    )
    sheet = await game.do(game.ann, "character sheet")
    assert not [gone for gone in ("Rope", "Hunger", "Note", "Vain") if gone in sheet]


async def test_a_gun_keeps_its_shots_and_its_jam_and_a_player_takes_only_from_the_fallen(game):
    await game.do(game.gm, "attack", character="Guard", target="Lys", dice=[2, 3])
    await game.do(game.gm, "attack", character="Guard", target="Lys", dice=[1, 2])
    take = {"item": "Light Autofeed", "from": "Guard"}
    await game.refuse(game.ann, "item take", "who has fallen", **take)
    assert await game.offers(game.ann, "item take", "item", **{"from": "Guard"}) == []
    await game.do(game.gm, "condition", target="Guard, Lys", condition="Unconscious")
    await game.refuse(game.ann, "item take", "who has fallen", item="Knife", **{"from": "Lys"})
    await game.refuse(game.bob, "item give", "Lys is unconscious", item="Knife", to="Erian")
    assert await game.offers(game.ann, "item take", "item", "l", **{"from": "Guard"}) == [
        "Light Autofeed · has 1",
        "Synthsilk · has 1",
        "all · everything there",
    ]
    before = game.state()
    assert (await game.do(game.ann, "item take", **take)).title == "Erian takes Light Autofeed from Guard"
    assert "Light Autofeed 12/13 shots, jammed" in await game.do(game.ann, "status")
    assert "Autofeed" not in await game.do(game.ann, "status", character="Guard")
    await game.do(game.gm, "undo")
    assert game.state() == before
    await game.do(game.gm, "item take", character="Guard", item="Medium Revolver", **{"from": "Erian"})


async def test_a_second_suit_is_kept_as_a_spare_and_homebrew_goes_with_its_piece(game):
    await game.do(game.gm, "gear add", kind="armour", name="Hide", stats="defence (1) 9")
    await game.do(game.gm, "item add", item="hide", character="Lys")
    await game.do(game.gm, "gear remove", name="Hide")
    await game.do(game.ann, "item add", item="Synthsilk")
    assert "as a spare" in await game.do(game.bob, "item give", item="Hide", to="Erian")
    assert "Items Hide\nVitality Rank 3. Medium Revolver 6/6 shots. Synthsilk (2) 3." in await game.do(
        game.ann, "status"
    )
    await game.do(game.ann, "character equip", item="Hide")
    assert "Items Synthsilk\nVitality Rank 3. Medium Revolver 6/6 shots. Hide (1) 9." in await game.do(
        game.ann, "status"
    )
    await game.do(game.ann, "item give", item="Hide", to="Lys")
    assert "Hide (1) 9" in await game.do(game.bob, "status")


async def test_adding_giving_and_dropping_by_the_count(game):
    assert (
        await game.do(game.gm, "item add", item="Torch x3", character="players")
    ).title == "Erian and Lys get Torch ×3"
    assert "Lys has Torch ×5" in await game.do(game.ann, "item give", item="torch", to="Lys", count=2)
    await game.refuse(game.ann, "item drop", "only 1 Torch", item="Torch", count=2)
    assert "no Torch left" in await game.do(game.ann, "item drop", item="Torch")
    await game.refuse(game.ann, "item drop", "no item on Erian", item="Torch")
    await game.do(game.gm, "fight start")
    await game.refuse(game.ann, "item add", "during a fight", item="Rocketeer")


async def test_in_a_game_of_listed_attacks_a_weapon_moves_and_a_spell_does_not(blank):
    game = blank
    await game.do(game.gm, "table setup", system="chaos")
    await game.do(game.ann, "character create", name="Erian")
    await game.do(game.bob, "character create", name="Lys", sheet=GAMES["chaos"]().rules.starters["Lys"])
    await game.do(game.bob, "item give", item="Sabre", to="Erian")
    assert "Sabre physical 1d8+2" in await game.do(game.ann, "status")
    await game.refuse(game.bob, "item give", "a part of Lys", item="Hex", to="Erian")


async def test_a_players_own_counter(game):
    assert "300" in await game.do(game.ann, "counter", name="Firebirds", change=300)
    await game.refuse(
        game.ann, "counter", "takes 301 Firebirds, and Erian has 300", name="firebirds", change=-301
    )
    await game.refuse(game.ann, "counter", "Did you mean Firebirds", name="Firebrids", change=5)
    await game.refuse(game.ann, "counter", "isn't yours", name="Firebirds", change=5, target="Lys")
    assert "Erian 300 → 250" in await game.do(game.ann, "counter", name="Firebirds", change=-50)
    assert "Erian 250\nLys 0" in await game.do(game.bob, "counter", name="Fire", target="players")
    await game.do(game.gm, "table rule", name="lock_sheets", value="on")
    await game.refuse(game.ann, "counter", "lock_sheets", name="Firebirds", change=1)
    assert "Erian 250 → 249" in await game.do(game.ann, "counter", name="Firebirds", change=-1)


async def test_only_a_gm_changes_xp_and_it_raises_the_budget(game):
    await game.do(game.gm, "table rule", name="point_budget", value="2")
    await game.do(game.gm, "counter", name="xp", change=2, target="players")
    assert "3 points of 4" in await game.do(game.ann, "character sheet")
    await game.refuse(game.ann, "counter", "Only a GM can change XP", name="Experience", change=1)
    for sheet in ("XP 9", "counter XP 9", "remove XP"):
        await game.refuse(game.ann, "character set", "change XP", sheet=sheet)
    await game.refuse(game.ann, "character create", "change XP", name="Twin", sheet="XP 9")
    file = json.loads(await game.file(await game.do(game.ann, "character export")))
    file["character"]["sheet"]["counters"]["XP"]["value"] = 99
    assert "has 2 XP here" in await game.do(
        game.ann, "character import", file=("e.json", json.dumps(file).encode()), replace=True
    )


async def test_a_clock_belongs_to_the_table(game):
    await game.refuse(game.ann, "counter", "Only a GM", name="Alarm", maximum=4, target="table")
    await game.do(game.gm, "counter", name="Alarm", maximum=4, change=1, target="table")
    await game.refuse(game.ann, "counter", "Only a GM", name="Alarm", change=-1)
    assert (
        await game.do(game.gm, "counter", name="alarm", change=9)
    ).title == "The table's Alarm: 1/4 → 4/4: full"
    await game.do(game.gm, "undo")
    await game.do(game.gm, "counter", name="Purse", value=10, target="table")
    assert "10 → 7" in await game.do(game.ann, "counter", name="Purse", change=-3)
    await game.refuse(game.ann, "item give", "no purse", item="Alarm", count=1, to="table")
    await game.refuse(game.ann, "item give", "from 1", item="Purse", count=-1, to="table")
    data, new = await game.file(await game.do(game.gm, "table export")), game.guild.create_text_channel("new")
    await game.do(game.gm, "table import", at=new, file=("c.json", data))
    assert "▰▱▱▱ Alarm 1/4\nPurse 7" in await game.do(game.ann, "party", at=new)


async def test_a_hidden_npcs_kit_is_secret(game):
    await game.do(game.gm, "character set", character="Guard", sheet="hidden yes")
    told = [
        await game.do(game.gm, "item add", item="Letter", character="Guard"),
        await game.do(game.gm, "counter", name="Bribes", change=77, target="Guard"),
        await game.do(game.ann, "recap", count=9),
        await game.attempt(game.ann, "counter", name="Bri", target="Guard"),
        await game.do(game.gm, "npc remove", who="Guard"),
    ]
    assert not [secret for secret in ("Letter", "Bribes", "77") if secret in str(told)]


async def test_a_file_whose_definitions_or_effects_are_unsound_is_refused(game):
    file = json.loads(await game.file(await game.do(game.ann, "character export")))
    broken = {
        "reminders": {"Hex": None},
        "effects": {"Hex": {"changes": [{"kind": "heal", "amount": 1, "subject": "Luck"}]}},
    }
    for part, change in (
        ("sheet", {"homebrew": [{"kind": "trait", "name": "X", "stats": "nonsense"}]}),
        ("state", broken),
    ):
        character = file["character"] | {"name": "Copy", part: file["character"][part] | change}
        await game.refuse(
            game.ann,
            "character import",
            "Copy isn't sound",
            file=("e.json", json.dumps(file | {"character": character}).encode()),
        )


async def test_a_captives_money_can_be_taken_after_the_fight(game):
    await game.do(game.gm, "character set", character="Guard", sheet="counter Firebirds 50, XP 9")
    await game.do(game.gm, "fight start")
    await game.do(game.gm, "act", character="Guard", action="surrender")
    await game.do(game.gm, "fight end")
    source = {"from": "Guard"}
    await game.refuse(game.ann, "item take", "Guard has only 50", item="firebirds", count=51, **source)
    await game.refuse(game.ann, "item take", "XP is a counter", item="XP", count=1, **source)
    await game.refuse(game.gm, "item give", "from 1", character="Guard", item="Firebirds", count=0, to="Erian")
    assert "Erian has 30 Firebirds\nGuard has 20" in await game.do(
        game.ann, "item take", item="Firebirds", count=30, **source
    )
    assert "Erian has 50 Firebirds\nGuard has 0" in await game.do(
        game.ann, "item take", item="Firebirds", **source
    )
    await game.do(game.gm, "time", hours=1)
    assert "Surrendered" in await game.do(game.ann, "party")


async def test_a_gm_is_told_that_their_item_replaces_all_of_a_ready_one(game):
    own = {"kind": "item", "stats": "heal 2, used up"}
    assert "In place of all of" in await game.do(game.gm, "gear add", name="Stun Grenade", **own)
    assert "In place of" not in await game.do(game.gm, "gear add", name="Tonic", **own)


async def test_a_full_list_of_gear_takes_a_change_and_nothing_new(game, monkeypatch):
    monkeypatch.setattr(gear, "MOST_GEAR", 2)
    for name in ("Tonic", "Salve"):
        await game.do(game.gm, "gear add", kind="item", name=name, stats="heal 2")
    await game.refuse(game.gm, "gear add", "at most 2", kind="item", name="Grog", stats="heal 2")
    assert "is changed" in await game.do(game.gm, "gear add", kind="item", name="Tonic", stats="heal 3")


async def test_those_who_have_a_piece_keep_its_newest_figures_once_it_is_off_the_list(game):
    await game.do(game.gm, "gear add", kind="weapon", name="Wire", stats="damage (3) 12, type Hacking")
    await game.do(game.ann, "character equip", item="Wire")
    await game.do(game.gm, "gear add", kind="weapon", name="Wire", stats="damage (4) 9, type Hacking")
    await game.do(game.gm, "gear remove", name="Wire")
    assert "Wire (4) 9" in await game.do(game.ann, "character sheet")


async def test_bringing_back_a_ready_item_leaves_a_characters_other_gear_alone(game):
    await game.do(game.gm, "gear add", kind="weapon", name="Wire", stats="damage (3) 12, type Hacking")
    await game.do(game.ann, "character set", sheet="weapon Wire, item Stun Grenade")
    await game.do(game.gm, "gear remove", name="Wire")
    before = (await game.do(game.ann, "character sheet")).text

    await game.do(game.gm, "gear add", kind="item", name="Stun Grenade", stats="heal 2, used up")
    assert (await game.do(game.ann, "character sheet")).text != before
    await game.do(game.gm, "gear remove", name="Stun Grenade")
    assert (await game.do(game.ann, "character sheet")).text == before


async def test_only_xp_that_can_be_spent_points_to_the_builder(game):
    assert "Spend it" not in await game.do(game.ann, "counter", name="XP")
    assert "Spend it with /character build" in await game.do(
        game.gm, "counter", name="XP", change=2, target="Erian"
    )
    assert "Spend it" not in await game.do(game.gm, "counter", name="Favours", change=2, target="Erian")


async def test_a_counter_counts_a_plain_thing_but_none_that_does_something(game):
    await game.do(game.gm, "gear add", kind="item", name="Tonic", stats="heal 2, used up")
    await game.do(game.ann, "character set", sheet="item Rope 2, item Tonic")
    for options in (
        {"name": "Tonic", "change": 1},
        {"name": "Medium Revolver", "change": 1},
        {"name": "Rope", "maximum": 4},
    ):
        await game.refuse(game.ann, "counter", "and not a counter", **options)
    await game.do(game.ann, "counter", name="Rope", change=1)
    assert "Rope ×3" in await game.do(game.ann, "character sheet")


async def test_gear_that_is_replaced_shows_the_figures_that_it_had(game):
    revolver = {"kind": "weapon", "name": "Medium Revolver"}
    for stats, was in [("damage (6) 13", "(5) 12"), ("damage (7) 14", "(6) 13")]:
        seen = await game.do(game.gm, "gear add", stats=stats, **revolver)
        assert was in seen.text.partition("In place of")[2].splitlines()[0]
    await game.do(game.gm, "gear add", kind="item", name="Tonic", stats="heal 2", price=4)
    seen = await game.do(game.gm, "gear add", kind="item", name="Tonic", stats="heal 3", price=9)
    assert ("In place of all of heal 2" in seen, "Old price 4 Firebirds" in seen) == (True, True)
