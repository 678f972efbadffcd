"""What the recap tells an absent player of their own characters."""

import pytest

from bot.features.history import backlog
from tests.support.discord import reading
from tests.support.games import GAMES

BLOWS = {
    "fading-suns": ({"rank": 3, "impact": 5, "type": "Piercing", "ignore_armour": True}, "Total DMG 3"),
    "tristat": ({"amount": "9", "ignore_armour": True}, "Health 66/75"),
    "chaos": ({"amount": "5"}, "DM 15/20"),
    "d20": ({"amount": "4"}, "Health 7/11"),
}


async def digest(game, who, **options):
    seen = await game.do(who, "recap", **options)
    return reading(seen.message).splitlines()


def befell(lines):
    return [line.removeprefix("• ") for line in lines if line.startswith("•")]


async def wound(game, target="Erian", **options):
    """Total DMG 3, and the Shock Test is passed."""
    game.die.fallback = lambda sides: min(sides, 5)
    await game.do(game.gm, "damage", target=target, **BLOWS["fading-suns"][0], **options)


@pytest.mark.parametrize("system", GAMES)
@pytest.mark.parametrize("others", [0, 5])
async def test_a_command_on_several_tells_what_it_did_to_their_own(blank, system, others):
    game, (blow, hurt) = blank, BLOWS[system]
    game.die.fallback = lambda sides: min(sides, 4)
    await game.do(game.gm, "table setup", system=system)
    for player, (name, sheet) in zip((game.ann, game.bob), GAMES[system]().rules.starters.items(), strict=True):
        await game.do(player, "character create", name=name, sheet=sheet)
    for number in range(others):
        await game.do(game.gm, "npc add", name=f"Rat{number}")
    await game.do(game.gm, "damage", target="everyone", **blow)
    await game.do(game.gm, "condition", target="players", condition="Deafened")
    wounded, deafened = befell(await digest(game, game.ann))
    assert wounded.startswith("Erian is hit")
    assert (hurt in wounded, "Lys" in wounded, deafened) == (True, False, "Erian: Deafened")


async def test_a_borrowers_gifts_are_told_as_their_net_change(game):
    things = ["Rope", "Lamp", "Map"]
    kit = ", ".join(f"item {thing} 1" for thing in things)
    await game.do(game.ann, "character set", sheet=f"counter Firebirds 300, {kit}")
    await game.do(game.ann, "away", days=7, lend_to=game.bob)
    for count in (100, 150):
        await game.do(game.bob, "item give", item="Firebirds", count=count, to="Lys", character="Erian")
    for thing in ["Medium Revolver", *things]:
        await game.do(game.bob, "item give", item=thing, to="Lys", character="Erian")
    await game.do(game.bob, "item give", item="Map", to="Erian", character="Lys")
    told = "Erian Firebirds 300 → 50 · Medium Revolver 1 → 0 · Rope 1 → 0 · Lamp 1 → 0, by bob"
    assert told in await digest(game, game.ann)


async def test_gifts_on_either_side_of_the_readers_own_change_are_told_as_a_difference(game):
    await game.do(game.ann, "character set", sheet="item Rope 1")
    await game.do(game.gm, "item give", item="Rope", to="Lys", character="Erian")
    await game.do(game.ann, "character set", sheet="item Rope 5")
    await game.do(game.gm, "item give", item="Rope", count=5, to="Lys", character="Erian")
    assert "Erian Rope −6, by gm" in await digest(game, game.ann, count=10)


async def test_a_wound_comes_before_all_the_skips_after_it_whatever_the_name_was(game):
    await wound(game)
    await game.do(game.gm, "condition", target="Erian", condition="Bleed", value=0)
    await game.do(game.gm, "character rename", character="Erian", name="Mira")
    await game.do(game.gm, "fight start", who="Mira", mode="sides")
    for _ in range(6):
        await game.do(game.gm, "fight next")
    first, *rest = befell(await digest(game, game.ann))
    assert first.startswith("Erian is hit")
    assert "Erian is now called Mira" in rest
    assert "Mira is skipped by gm ×6" in rest


async def test_bleeding_unconscious_in_an_entry_about_something_else_comes_first(game):
    await game.do(game.gm, "condition", target="Erian", condition="Bleed", value=3)
    await game.do(game.gm, "fight start", who="Lys", mode="sides")
    await game.do(game.bob, "fight next", dice=[1, 1])
    for number in range(5):
        await game.do(game.gm, "condition", target="Erian", condition=f"Curse{number}")
    seen = await game.do(game.ann, "recap")
    assert "Erian falls Unconscious from bleeding" in befell(seen.text.splitlines())[0]
    in_full = befell((await game.press(game.ann, seen, "Read it all")).text.splitlines())
    assert len(in_full) == 7


async def test_a_wound_is_told_however_much_has_happened_since(game, monkeypatch):
    monkeypatch.setattr(backlog, "MOST_LISTED", 3)
    await wound(game)
    for _ in range(5):
        await game.do(game.bob, "dice", roll="d6")
    lines = await digest(game, game.ann)
    assert (lines[0], befell(lines)[0][:12]) == ("8 things since you last acted", "Erian is hit")


async def test_each_place_has_its_own_backlog(game):
    cellar = await game.thread(private=True)
    await wound(game)
    await game.do(game.gm, "narrate", text="In the cellar.", at=cellar)
    await game.do(game.ann, "say", text="Hush.", at=cellar)
    assert befell(await digest(game, game.ann))[0].startswith("Erian is hit")
    await game.do(game.gm, "narrate", text="A door opens.", at=cellar)
    await game.do(game.ann, "say", text="Ouch.")
    assert (await digest(game, game.ann))[0] == "Nothing new since you last acted"
    assert "A door opens." in await digest(game, game.ann, at=cellar)


async def test_harm_in_a_private_thread_is_told_without_its_story(game):
    await wound(game, "Lys", at=await game.thread(private=True))
    lines = await digest(game, game.bob)
    (told,) = befell(lines)
    assert (told.startswith("Lys, out of your sight"), "Total DMG 3" in told) == (True, True)
    assert "is hit" not in "\n".join(lines)


async def test_what_was_taken_back_is_news_only_if_they_had_seen_it(game):
    await wound(game)
    await game.do(game.gm, "undo")
    assert befell(await digest(game, game.ann)) == []
    await game.do(game.gm, "undo", redo=True)
    assert [told[:12] for told in befell(await digest(game, game.ann))] == ["Erian is hit"]
    await game.do(game.ann, "say", text="Ouch.")
    await game.do(game.gm, "undo")
    assert [told[:24] for told in befell(await digest(game, game.ann))] == ["Taken back: Erian is hit"]


@pytest.mark.parametrize(("command", "told"), [("delete", "Erian is deleted"), ("give", "Erian changes hands")])
async def test_losing_a_character_is_told(game, command, told):
    to = {"player": game.bob} if command == "give" else {}
    await game.do(game.gm, f"character {command}", character="Erian", **to)
    assert befell(await digest(game, game.ann)) == [told]
