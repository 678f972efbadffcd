"""Several attacks in one message."""

import pytest

from rules import Attack, FadingSuns
from rules.play import tactics
from tests.support.discord import reading

MISS = [2, 3]


@pytest.fixture
async def pirates(game):
    await game.do(game.gm, "character delete", character="Guard")
    await game.do(game.gm, "npc add", name="Pirate", count=4, sheet="Shoot 4, weapon Light Autofeed")
    return game


def lines(seen):
    return seen.message.embeds[0].description.replace("*", "").splitlines()


async def test_by_command_it_is_one_message_and_one_undo(pirates):
    game, before = pirates, pirates.state()
    # Light Autofeed (4) 11 on Vitality Rank 3 is Mauled. Erian passes the Shock Test and the Death test.
    seen = await game.do(
        game.gm, "attack", character="Pirate*", target="players", dice=[4, 4, 6, 5, 6, 5, *MISS * 3]
    )
    assert seen.title == "Pirate 1–4 attack: 1 hit, Erian is unconscious"
    assert lines(seen)[:4] == [
        "▰▰▰▰▱ Pirate 1 hits Erian: Mauled, Unconscious · torso · Bleed +1, Pain +1, DMG +4",
        "Pirate 2 misses Lys",
        "Pirate 3 misses Lys",  # Erian has fallen, and is passed over.
        "Pirate 4 misses Lys",
    ]
    assert "Erian Pain 1 · Bleed 1 · Total DMG 4 · Unconscious" in seen
    assert (game.pinged(), seen.result.followups) == ([game.ann.id], [])
    details = await game.press(game.bob, seen, "Details")
    assert (details.private, details.text.count("Dice ")) == (True, 6)
    assert "↳ Pirate 1 hits Erian: Mauled" in await game.do(game.ann, "recap")
    await game.do(game.gm, "undo")
    assert game.state() == before


async def test_those_who_are_not_ready_get_ready_instead(pirates):
    game = pirates
    await game.do(
        game.gm, "gear add", kind="weapon", name="Musket", stats="damage (1) 5, type Blunt, shots 1, rng 9"
    )
    await game.do(game.gm, "character set", character="Pirate 3", sheet="weapon Musket")
    await game.do(game.gm, "attack", character="Pirate 2", target="Lys", dice=[1, 2])
    await game.do(game.gm, "attack", character="Pirate 3", target="Lys", weapon="Musket", dice=MISS)
    await game.do(game.gm, "condition", target="Pirate 1", condition="prone")
    seen = await game.do(game.gm, "attack", character="npcs", target="Erian, Lys", dice=MISS)
    assert lines(seen)[:4] == [
        "Pirate 4 misses Lys",
        "Pirate 1 stands up",
        "Pirate 2 unjams the Light Autofeed",
        "Pirate 3 reloads the Musket",
    ]


async def test_when_no_target_is_left_the_rest_hold_their_fire(pirates):
    seen = await pirates.do(pirates.gm, "attack", character="Pirate*", target="Erian", dice=[4, 4, 1, 1])
    assert "No target left for Pirate 2–4" in seen


async def test_on_a_groups_turn_the_gm_attacks_with_all(pirates):
    game = pirates
    await game.do(game.gm, "fight start")
    await game.do(game.gm, "condition", target="Pirate 3", condition="Blinded", value=1)
    await game.do(game.ann, "fight next")
    turn = await game.do(game.bob, "fight next")
    assert "Then Pirate 2–4" in turn
    assert "isn't yours" in await game.press(game.ann, turn, "Attack with all")
    panel = await game.press(game.gm, turn, "Attack with all")
    assert panel.chosen("Targets") == ["Erian · Unhurt", "Lys · Unhurt"]
    # Shoot 4 needs an 8: 15 throws in 36.
    hit = int(panel.text.partition("Lys 2 attacks · Hit about ")[2].partition("%")[0])
    assert abs(hit - 100 * (1 - (21 / 36) ** 2)) < 7
    panel = await game.choose(game.gm, panel, "Targets", "Lys")
    volley = await game.press(game.gm, panel, "Roll", dice=MISS * 4)
    assert volley.text.count("misses Lys") == 4
    assert "Out of turn" not in volley
    assert (await game.press(game.gm, panel, "Roll")).refused
    ended = await game.press(game.gm, volley, "End turn")
    assert ended.title == "Round 2: Erian's turn"
    assert "Pirate 3 Blinded ends" in ended


async def test_a_group_can_still_take_its_turns_one_by_one(pirates):
    await pirates.do(pirates.gm, "fight start", who="Pirate*")
    assert (await pirates.do(pirates.gm, "fight next")).title == "Round 1: Pirate 2's turn"


async def test_by_sides_end_turn_under_a_volley_ends_only_those_who_attacked(pirates):
    game = pirates
    await game.do(game.gm, "fight start", mode="sides")
    await game.do(game.gm, "fight next")
    volley = await game.do(game.gm, "attack", character="Pirate 1, Pirate 2", target="players", dice=MISS * 2)
    assert (await game.press(game.gm, volley, "Attack with all")).title.startswith(
        "Pirate 3 and Pirate 4 attack"
    )
    assert (await game.press(game.gm, volley, "End turn")).title == "Round 1: Pirate 3 and Pirate 4 to act"


async def test_the_end_of_the_round_is_told_in_the_same_message(pirates):
    game = pirates
    await game.do(game.gm, "condition", target="Lys", condition="Burning")
    await game.do(game.gm, "fight start", mode="sides")
    panel = await game.press(game.gm, await game.do(game.gm, "fight next"), "Attack with all")
    seen = await game.press(game.gm, panel, "Roll and end turn", dice=[*MISS * 4, 3, 3])
    for words in ("Pirate 4 misses Lys", "End of round 1", "Lys burns", "Round 2: Erian and Lys to act"):
        assert words in seen
    assert (await game.press(game.ann, seen, "Details")).text.count("Attack 9") == 4


async def test_hidden_npcs_keep_their_figures(pirates):
    game = pirates
    await game.do(
        game.gm, "npc add", name="Shade", count=2, sheet="Shoot 9, weapon Light Autofeed", hidden=True
    )
    await game.do(game.gm, "npc add", name="Mark", hidden=True)
    seen = await game.do(game.gm, "attack", character="Shade*", target="Mark", dice=[4, 4, 6, 5, 6, 5])
    details = await game.press(game.ann, seen, "Details")
    assert "Unconscious · left leg · Bleeding, In pain" in seen
    assert not [secret for secret in ("+1", "Shoot") if secret in seen.text + details.text]
    assert "Shoot +9" in await game.press(game.gm, seen, "Details")


async def test_bad_volleys(pirates):
    game = pirates
    await game.do(game.gm, "condition", target="Pirate 1", condition="prone")
    for who, why, options in [
        (game.gm, "no range band", {"character": "Pirate*", "target": "players", "range": "far off"}),
        (game.gm, "no weapon", {"character": "Pirate*", "target": "players", "weapon": "Trebuchet"}),
        (game.gm, "no “boost”", {"character": "Pirate*", "target": "players", "boost": 1}),
        (game.gm, "takes in nobody", {"character": "Ninja*", "target": "players"}),
        (game.ann, "someone else's", {"character": "Pirate*", "target": "Lys"}),
        (game.ann, "isn't yours", {"character": "Erian, Lys", "target": "npcs"}),
        (game.ann, "one target", {"target": "Pirate*"}),
    ]:
        await game.refuse(who, "attack", why, **options)
    # An option has to suit only one of them, and a knife fires no burst.
    await game.do(game.gm, "npc add", name="Gunner", sheet="weapon Assault Rifle 11mm")
    seen = await game.do(game.gm, "attack", character="Lys, Gunner", target="Erian", burst=True, dice=MISS)
    assert ("Lys can't attack" in seen, "Gunner misses Erian" in seen) == (True, True)
    await game.do(game.ann, "character create", name="Mira")
    await game.do(game.gm, "table rule", name="pvp", value="off")
    await game.refuse(game.ann, "attack", "pvp is off", character="Erian, Mira", target="Pirate 2, Lys")


def test_an_attacker_who_is_among_the_targets_takes_the_next():
    targets = [FadingSuns().create(name) for name in ("Erian", "Lys")]
    taken = [tactics.spread(FadingSuns(), turn, targets, each, Attack()) for turn, each in enumerate(targets)]
    assert taken == [1, 0]


async def test_in_tri_stat_a_group_shares_its_initiative_die(blank):
    game = blank
    await game.do(game.gm, "table setup", system="tristat")
    await game.do(game.gm, "npc add", name="Pirate", count=3)
    await game.do(game.ann, "character create", name="Erian")
    await game.do(game.gm, "npc add", name="Pirate 4", sheet="Initiative +1")
    await game.do(game.gm, "fight start", dice=[2, 5])
    order = (await game.do(game.gm, "fight order")).text
    assert [f"{name} at {n}" in order for name, n in (("Erian", 9), ("Pirate 4", 7), ("Pirate 3", 6))] == [
        True
    ] * 3
    assert "Pirate 1–4" in reading(game.tracker())


async def test_a_miss_that_is_hit_back_counts_as_no_hit(blank):
    game = blank
    await game.do(game.gm, "table setup", system="best-die")
    await game.do(game.ann, "character create", name="Erian")
    await game.do(game.gm, "npc add", name="Foe", like="Guard", count=2)
    game.die.fallback = lambda sides: 1
    assert "no hits" in (await game.do(game.gm, "attack", character="Foe*", target="Erian")).title
