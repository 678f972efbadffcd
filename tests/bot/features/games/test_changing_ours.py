"""A GM changing Fading Suns' wound tables and gear."""

import re

import pytest

from tests.bot.features.games.test_editor import finish
from tests.bot.features.games.test_what_follows import change
from tests.support.discord import reading

ROW = {"type": "Hacking", "level": "Injured", "automatic": "Stunned, Pain +1", "shock": "Limb Loss, Dead (-6)"}
READINGS = "Take the other reading of a row in doubt…"


async def test_a_row_is_replaced_shown_played_marked_and_undone(game):
    before = game.state()
    seen = await game.do(game.gm, "game wounds", **ROW)
    assert not seen.private
    assert "Injured was Automatic: Stunned, Bleed +2, Pain +1 · Shock: Limb Loss" in seen
    before_it, after_it = re.search(r"Dead ([\d.]+)% → ([\d.]+)%", seen.text).groups()
    assert float(before_it) < float(after_it)
    rule = await game.do(game.ann, "rule", topic="Hacking")
    assert [line.split()[0] for line in rule.text.split("\n") if "this table's" in line] == ["Injured"]
    await game.do(game.gm, "undo")
    assert game.state() == before


async def test_a_new_type_follows_the_one_it_is_like_but_for_its_own_rows(game):
    await game.do(game.gm, "game wounds", type="Sonic", like="Blunt")
    await game.do(game.gm, "game wounds", type="Sonic", level="Mauled", automatic="Unconscious")
    await game.do(game.gm, "game wounds", type="Blunt", level="Scratched", shock="Stunned")
    await game.do(game.gm, "game wounds", type="Blunt", level="Mauled", automatic="Dead")
    table = await game.do(game.gm, "game wounds", type="Sonic")
    assert re.search(r"Scratched \(as Blunt\).*Shock: Stunned", table.text)
    assert re.search(r"Mauled \(this table's own\).*Automatic: Unconscious", table.text)
    assert "Sonic" in await game.offers(game.gm, "damage", "type", "son")


async def test_a_type_that_gear_has_cannot_be_reset(game):
    before = game.state()
    await game.do(game.gm, "game wounds", type="Sonic", like="Blunt")
    await game.do(game.gm, "gear add", kind="weapon", name="Screamer", stats="damage (3) 9, type Sonic")
    await game.refuse(game.gm, "game wounds", "Screamer would be left without Sonic", type="Sonic", reset=True)
    await game.do(game.gm, "gear remove", name="Screamer")
    await game.do(game.gm, "game wounds", type="Sonic", reset=True)
    assert game.state() == before


async def test_the_other_reading_is_one_choice_and_then_no_longer_on_offer(game):
    shown = await game.do(game.gm, "game wounds", type="Hacking")
    taken = await game.choose(game.gm, shown, READINGS, "Hacking Injured")
    assert "Automatic: Stunned, Pain +1 · Shock: Limb Loss, Bleed +2" in taken
    assert not [label for label in taken.menu(READINGS) if "Injured" in label]
    assert (await game.choose(game.ann, taken, READINGS, "Hacking Wounded")).refused


@pytest.mark.parametrize(
    ("options", "why"),
    [
        (ROW | {"automatic": "Stuned"}, "Did you mean Stunned?"),
        (ROW | {"type": "Sonic"}, "like:Blunt"),
        ({"type": "Hacking", "shock": "Dead"}, "Say which level"),
        ({"type": "Hacking", "reset": True}, "so already"),
    ],
)
async def test_changes_that_are_refused(game, options, why):
    await game.refuse(game.gm, "game wounds", why, **options)


async def test_only_a_gm_touches_the_rules(game):
    await game.refuse(game.ann, "game wounds", "GM", **ROW)
    await game.refuse(game.ann, "game edit", "GM")
    await game.refuse(game.ann, "game export", "GM")
    await game.refuse(game.ann, "game import", "GM", file=("game.toml", b""))


async def test_corrections_to_a_gun_add_up_and_reach_its_owner_until_they_are_removed(game):
    usual = (await game.do(game.ann, "odds", target="Lys")).text
    seen = await game.do(game.gm, "gear add", kind="weapon", name="Medium Revolver", stats="damage (7) 20")
    assert (seen.title, "→" in seen) == ("Medium Revolver is changed", True)
    seen = await game.do(game.gm, "gear add", kind="weapon", name="medium revolver", stats="shots 9")
    assert "(7) 20" in seen
    assert "This table's own" in await game.do(game.ann, "rule", topic="Medium Revolver")
    assert (await game.do(game.ann, "odds", target="Lys")).text != usual
    await game.do(game.gm, "gear remove", name="Medium Revolver")
    assert (await game.do(game.ann, "odds", target="Lys")).text == usual


async def test_a_correction_can_take_a_figure_off(game):
    assert "jam" in (await game.do(game.ann, "rule", topic="Light Autofeed")).text.lower()
    await game.do(game.gm, "gear add", kind="weapon", name="Light Autofeed", stats="no jams")
    assert "jam" not in (await game.do(game.ann, "rule", topic="Light Autofeed")).text.lower()


async def test_undo_does_not_take_a_type_from_under_a_private_threads_gear(game):
    thread = await game.thread(private=True)
    await game.do(game.gm, "game wounds", type="Sonic", like="Blunt")
    await game.do(
        game.gm, "gear add", kind="weapon", name="Screamer", stats="damage (3) 9, type Sonic", at=thread
    )
    seen = await game.attempt(game.gm, "undo")
    assert seen.refused
    assert "Sonic" in await game.offers(game.gm, "damage", "type", "son")


async def test_a_saved_npc_can_be_used_once_their_weapons_type_is_gone(game):
    await game.do(game.gm, "game wounds", type="Acid", like="Burning")
    await game.do(game.gm, "gear add", kind="weapon", name="Spitter", stats="damage (3) 9, type Acid")
    await game.do(game.gm, "npc add", name="Bug", sheet="weapon Spitter")
    await game.do(game.gm, "bestiary save", who="Bug")
    await game.do(game.gm, "npc remove", who="Bug")
    await game.do(game.gm, "gear remove", name="Spitter")
    await game.do(game.gm, "game wounds", type="Acid", reset=True)
    assert "Spitter has no stats" in await game.do(game.gm, "npc add", name="Bug", like="Bug", hidden=False)


async def test_a_recap_tells_no_loss_when_the_first_change_to_a_game_renames_its_money(game):
    await game.do(game.gm, "counter", name="Firebirds", change=20, target="Lys")
    await game.do(game.bob, "say", text="Here.")
    await finish(game, await change(game, "Rulings", "currency", "Crowns"))
    recap = await game.do(game.bob, "recap")
    assert "The rules are changed" in recap
    assert "→" not in recap


async def test_a_recap_counts_money_under_its_new_name(game):
    await game.do(game.bob, "say", text="Here.")
    await game.do(game.gm, "counter", name="Firebirds", value=20, target="Lys")
    await finish(game, await change(game, "Rulings", "currency", "Crowns"))
    await game.do(game.gm, "counter", name="Crowns", value=15, target="Lys")
    assert re.search(r"Lys\W+Crowns \d+ → 15, by", str(await game.do(game.bob, "recap")))
    await game.do(game.gm, "item add", item="Firebirds", count=7, character="Lys")
    assert re.search(r"Crowns \d+ → 15 · Firebirds 0 → 7, by", str(await game.do(game.bob, "recap")))


async def test_gear_that_is_only_on_a_sheet_is_named_with_its_holder_unless_it_is_secret(game):
    await game.do(game.gm, "game wounds", type="Sonic", like="Blunt")
    await game.do(game.gm, "gear add", kind="weapon", name="Screamer", stats="damage (3) 9, type Sonic")
    await game.do(game.gm, "npc add", name="Baron", sheet="weapon Screamer", hidden=True)
    cellar = await game.thread(private=True)
    await game.do(game.ann, "item add", item="Screamer", at=cellar)
    await game.do(game.gm, "gear remove", name="Screamer")
    refusal = await game.refuse(game.gm, "game wounds", "Baron's Screamer would be", type="Sonic", reset=True)
    assert "Erian" not in refusal


async def test_correcting_one_figure_of_the_tables_own_weapon_keeps_the_others(game):
    needler = {"kind": "weapon", "name": "Needler"}
    await game.do(game.gm, "gear add", stats="damage (3) 15, type Piercing, rng 5, shots 20", **needler)
    corrected = await game.do(game.gm, "gear add", stats="damage (4) 15", **needler)
    assert re.search(r"Weapon \(4\) 15 Piercing.*20 shots, RNG 5 m", corrected.text)
    afresh = await game.do(game.gm, "gear add", stats="damage (2) 9, type Blunt", **needler)
    assert not re.search(r"Weapon .*shots", afresh.text)


async def test_none_takes_off_a_calibre_or_a_skill(game):
    needler = {"kind": "weapon", "name": "Needler"}
    stats = "damage (3) 15, type Piercing, rng 5, shots 20, calibre 2mm, skill Darts"
    await game.do(game.gm, "gear add", stats=stats, **needler)
    corrected = await game.do(game.gm, "gear add", stats="calibre none, skill none", **needler)
    (now,) = re.findall(r"Weapon .*", corrected.text)
    assert not re.search("2mm|Darts|none", now)


@pytest.mark.parametrize("first", ["damage (5) 6, type Sonic, rate 3", "damage (5) 6 Sonic, rate 3"])
async def test_a_type_can_go_once_its_weapon_is_corrected_to_another(game, first):
    howler = {"kind": "weapon", "name": "Howler"}
    await game.do(game.gm, "game wounds", type="Sonic", like="Piercing")
    await game.do(game.gm, "gear add", stats=first, **howler)
    await game.do(game.gm, "gear add", stats="type Blunt", **howler)
    await game.do(game.gm, "game wounds", type="Sonic", reset=True)
    assert "(5) 6 Blunt, Rate 3" in await game.do(game.gm, "gear add", stats="size L", **howler)


async def test_the_channel_reads_a_row_that_is_changed_in_a_private_thread(game):
    await game.do(game.gm, "game wounds", at=await game.thread(private=True), **ROW)
    assert "Stunned, Pain +1" in reading(game.channel.history()[-1])
