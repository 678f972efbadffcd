"""Laying out and changing places, and what is written of them."""

from tests.support.discord import reading
from tests.support.games import lantern


def ground(seen):
    return [line.removeprefix("📍 ") for line in seen.text.splitlines() if line.startswith("📍")]


async def test_a_new_place_goes_before_the_last_and_only_a_place_that_has_gone_is_news(game):
    await game.do(game.gm, "fight start", who="Erian", distance=20)
    added = await game.do(game.gm, "fight ground", places="Bridge 50")
    assert "is gone" not in added
    joined = await game.do(game.gm, "fight join", character="Guard")
    assert ground(joined) == ["Near 0 m · Erian", "Far 20 m · Guard", "Bridge 50 m"]
    removed = await game.do(game.gm, "fight ground", remove="Bridge")
    assert (removed.text.count("is gone"), "Bridge is gone. Nobody was there" in removed) == (1, True)


async def test_new_places_for_all_the_old_start_everyone_afresh(game):
    await game.do(game.gm, "fight start")
    await game.refuse(game.ann, "fight ground", "The fight has no ground.")
    await game.do(game.gm, "fight ground", distance=20)
    assert ground(await game.do(game.ann, "fight ground")) == ["Near 0 m · Erian, Lys", "Far 20 m · Guard"]
    relaid = await game.do(game.gm, "fight ground", remove="all", places="Deck 40, Hold 0")
    assert ground(relaid) == ["Hold 0 m · Guard", "Deck 40 m · Erian, Lys"]


async def test_a_spot_is_given_in_metres(game):
    await game.do(game.gm, "npc add", name="Cook")
    await game.do(game.gm, "fight start", who="Erian, Guard", places="Gate 0, Yard 20 cover")
    put = await game.do(game.gm, "fight ground", who="npcs", place="7")
    assert "Guard put by a GM" in put
    assert "at 7 m" in await game.do(game.ann, "status", character="Guard")
    assert "📍 Gate 0 m" in await game.do(game.ann, "status")


async def test_putting_someone_where_they_are_changes_nothing(game):
    await game.do(game.gm, "fight start", distance=20)
    await game.do(game.ann, "act", action="take cover")
    await game.do(game.gm, "fight ground", who="Erian, Guard", place="Near")
    assert "cover" in (await game.do(game.ann, "status")).text.lower()


async def test_a_dropped_weapon_moves_with_its_place_and_is_at_hand_on_a_new_ground(game):
    await game.do(game.gm, "fight start", places="Yard 0")
    await game.do(game.gm, "attack", character="Guard", target="Erian", move="Disarm", modifier=20, dice=[4, 4])
    assert "Erian's Medium Revolver lies at Yard" in await game.do(game.gm, "fight ground", places="Yard 30")
    left = await game.do(game.ann, "move", to="25")
    assert left.menu("Move") == [
        "Yard · 5 m",
        "Medium Revolver · 5 m · on the ground",
        "Lys · 5 m",
        "Guard · 5 m",
    ]
    await game.do(game.gm, "fight ground", remove="all", places="Deck 90")
    await game.do(game.ann, "act", action="pick up")


async def test_cover_is_warned_of_only_in_a_game_that_has_no_figure_for_it(game):
    start = await game.do(game.gm, "fight start", places="Gate 0, Yard 20 cover")
    assert "no figure for cover" not in start
    other = game.guild.create_text_channel("lantern")
    await game.do(game.gm, "table setup", at=other, system="plain")
    await game.do(game.gm, "game import", at=other, file=("lantern.toml", lantern().encode()))
    await game.do(game.gm, "npc add", at=other, name="Thug")
    start = await game.do(game.gm, "fight start", at=other, distance=9, mode="sides")
    assert "no figure for cover" not in start
    changed = await game.do(game.gm, "fight ground", at=other, places="Shed 3, Wall 5 cover")
    assert "Lantern has no figure for cover" in changed


async def test_a_name_whose_letters_are_taken_gets_a_key(game):
    for name in ("Er", "Erika", "Ernst 4th"):
        await game.do(game.gm, "npc add", name=name)
    await game.do(game.gm, "fight start", who="Erian, Er, Erika, Ernst 4th", distance=9)
    assert "Er, Erika (Ei), Ernst 4th (En)" in reading(game.tracker())


async def test_the_tracker_counts_the_places_that_it_has_no_room_for(game):
    names = [letter * 29 for letter in "ABCDEFGHIJKLMNOPQRST"]
    places = ", ".join(f"{name} {100 + metres}/100 heavy cover" for metres, name in enumerate(names))
    await game.do(game.gm, "fight start", places=places)
    text = reading(game.tracker())
    shown = text.count("📍")
    assert 10 < shown < 20
    assert text.endswith(f"… and {20 - shown} more, in /fight ground")


async def test_a_place_that_is_misspelt_is_refused(game):
    await game.do(game.gm, "fight start", places="Gate 0, Yard 20")
    await game.refuse(game.gm, "fight ground", "Did you mean Yard?", who="Erian", place="Yrad")
