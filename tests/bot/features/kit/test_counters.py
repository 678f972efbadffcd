"""Whose counter a command means, who may change it, and how the change is told."""

import pytest

from bot.features.kit.counter_changes import in_words
from rules.core.model import Counter


def daily(value):
    return Counter(value=value, most=4, refills="day")


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        (daily(2), daily(2), "2/4, and refills each day"),
        (daily(2), daily(1), "2/4 → 1/4"),
        (Counter(value=2, most=4), daily(2), "2/4, and refills each day"),
        (daily(2), Counter(value=2, most=4), "2/4, and no longer refills"),
    ],
)
def test_refilling_is_told_on_a_look_or_when_it_starts_or_stops(old, new, words):
    assert in_words(old, new) == words


async def test_the_table_has_no_counters_before_there_is_a_table(blank):
    await blank.refuse(blank.ann, "counter", "has no table yet", name="Alarm", value=1, target="table")


async def test_a_counter_is_removed_only_if_it_is_there_and_no_figure_is_given(game):
    await game.do(game.ann, "counter", name="Favours", value=2)
    await game.refuse(game.ann, "counter", "leave out the figures", name="Favours", remove=True, change=1)
    assert "Erian removed" in await game.do(game.ann, "counter", name="Favours", remove=True)
    await game.refuse(game.ann, "counter", "no counter", name="Firebirds", remove=True)
    assert "Erian 0" in await game.do(game.ann, "counter", name="Firebirds")


async def test_a_gm_with_no_character_says_whose_counter_it_is(game):
    await game.do(game.gm, "npc remove", who="Guard")
    await game.refuse(game.gm, "counter", "Say whose with “target”", name="Favours", value=2)
    await game.do(game.gm, "character create", name="Mira")
    assert "Mira 0 → 2" in await game.do(game.gm, "counter", name="Favours", value=2)


async def test_only_a_gm_reaches_a_private_threads_clock_from_the_tables_channel(game):
    thread = await game.thread(private=True)
    await game.do(game.gm, "counter", name="Alarm", maximum=4, target="table", at=thread)
    seen = await game.do(game.gm, "counter", name="Alarm", change=1, target="table")
    assert (seen.title, seen.private) == ("The table's Alarm: 0/4 → 1/4", True)
    await game.refuse(game.bob, "counter", "no counter", name="Alarm", target="table")


async def test_a_secret_counter_is_not_changed_along_with_other_peoples(game):
    await game.do(
        game.gm, "counter", name="Favours", value=2, target="Erian", at=await game.thread(private=True)
    )
    await game.refuse(
        game.gm, "counter", "Erian's Favours is known only in", name="Favours", change=1, target="players"
    )


async def test_a_player_only_takes_from_a_store_or_under_locked_sheets_from_their_own(game):
    await game.do(game.gm, "counter", name="Rations", maximum=4, refills="day", target="table")
    assert "4/4 → 3/4" in await game.do(game.ann, "counter", name="Rations", change=-1)
    await game.refuse(game.ann, "counter", "Only a GM", name="Rations", change=0)

    await game.do(game.ann, "counter", name="Favours", value=2)
    await game.do(game.gm, "table rule", name="lock_sheets", value="on")
    assert "2 → 1" in await game.do(game.ann, "counter", name="Favours", change=-1)
    for change in (0, 1):
        await game.refuse(game.ann, "counter", "lock_sheets", name="Favours", change=change)


async def test_the_builder_is_named_while_anyone_has_xp_left_to_spend(game):
    await game.do(game.gm, "counter", name="XP", change=1, target="players")
    await game.do(game.ann, "character set", sheet="Shoot 7")
    spent = await game.do(game.ann, "counter", name="XP")
    assert "Erian 1 · 0 to spend" in spent
    assert "Spend it" not in spent
    assert "Spend it with /character build" in await game.do(game.ann, "counter", name="XP", target="players")


async def test_with_a_hidden_npc_among_them_the_title_has_the_counter_and_no_amount(game):
    await game.do(game.gm, "npc add", name="Spy", hidden=True)
    seen = await game.do(game.gm, "counter", name="Favours", change=2, target="Erian, Spy")
    assert seen.title == "Favours of Erian and Spy"


async def test_a_thing_is_counted_under_its_singular_or_plural(game):
    await game.do(game.ann, "item add", item="Rope", count=2)
    assert "Erian 2 → 3" in await game.do(game.ann, "counter", name="Ropes", change=1)


async def test_a_part_of_many_names_offers_24_of_them_and_a_new_counter(game):
    sheet = ", ".join(f"counter Favour of {letter} 1" for letter in "ABCDEFGHIJKLMNOPQRSTUVWXY")
    await game.do(game.ann, "character set", sheet=sheet)
    offered = (await game.attempt(game.ann, "counter", name="Favour", change=1)).menu("Choose…")
    assert (len(offered), offered[-1]) == (25, "A new counter called Favour")
