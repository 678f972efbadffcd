"""Which options of /time go together, and whom its hours reach."""

import pytest

from bot.features.downtime.command import Time
from rules import Refusal
from tests.bot.features.downtime.test_calendar import wound


def lines(seen):
    return seen.text.splitlines()


@pytest.mark.parametrize(
    ("time", "is_heavy"),
    [(Time(rounds=20), False), (Time(rounds=21), True), (Time(days=99), False), (Time(until="healed"), True)],
)
def test_over_20_rounds_or_a_wait_for_healing_is_heavy_work(time, is_heavy):
    assert time.is_heavy is is_heavy


@pytest.mark.parametrize(
    ("time", "hours"), [(Time(days=2, hours=3), 51), (Time(rounds=100), 0), (Time(date="Day 3"), 0)]
)
def test_days_and_hours_add_up(time, hours):
    assert time.duration() == hours


@pytest.mark.parametrize(
    "time",
    [
        Time(),
        Time(rounds=101),
        Time(rounds=1, hours=1),
        Time(rounds=1, rest=True),
        Time(date="Day 3", rest=True),
        Time(hours=1, until="healed", date="Day 3"),
    ],
)
def test_time_is_given_in_just_one_way(time):
    with pytest.raises(Refusal):
        time.duration()


async def test_a_date_that_is_not_of_our_calendar_is_said_once_to_be_a_name(game):
    note = "That is taken as a name, so tomorrow is “1 day after Harvest Eve”."
    assert note in await game.do(game.gm, "time", date="Harvest Eve")
    assert note not in await game.do(game.gm, "time", date="noon")
    seen = await game.do(game.gm, "time", days=2, date="3 May 4996")
    assert "It is now Day 3, 12:00 · 3 May 4996" in lines(seen)
    assert "taken as a name" not in seen
    assert "Only for" not in seen
    assert "Not for" not in seen
    assert "Catching up" not in seen
    assert "Nothing comes of it yet." in lines(seen)


async def test_those_who_are_named_run_ahead_with_a_date_of_their_own(game):
    seen = await game.do(game.gm, "time", days=1, who="Lys, Guard")
    assert "Only for Lys and Guard" in lines(seen)
    assert "For Lys it is now Day 2, 08:00" in lines(seen)
    assert "For Lys it is now Day 3, 08:00" in lines(await game.do(game.gm, "time", days=1, who="Lys"))
    assert "it is now" not in (await game.do(game.gm, "time", days=1, who="Guard")).text.lower()
    assert (await game.do(game.gm, "time", date="noon", who="Lys")).title == "It is Day 3, 12:00"
    assert (await game.do(game.gm, "time", date="2pm")).title == "It is Day 1, 14:00"
    seen = await game.do(game.gm, "time", days=2)
    assert "Catching up Lys had run ahead" in seen
    assert "It is now Day 3, 14:00" in lines(seen)


async def test_a_thread_has_the_hour_of_those_who_play_there(game):
    thread = await game.thread()
    await game.do(game.bob, "roll", skill="Sneak", dice=[5, 5], at=thread)
    assert "Only for Lys" in lines(await game.do(game.gm, "time", days=2, at=thread))
    assert (await game.do(game.gm, "time", date="noon", at=thread)).title == "It is Day 3, 12:00"


async def test_the_date_catches_up_when_whoever_was_behind_dies(game):
    await game.do(game.gm, "character create", name="Sol")
    await game.do(game.gm, "time", days=2, who="Lys")
    await game.do(game.gm, "condition", target="Sol", condition="Dead")
    assert "Date Day 1, 08:00" in lines(await game.do(game.bob, "party"))
    await game.do(game.gm, "condition", target="Erian", condition="Dead")
    assert "Date Day 3, 08:00" in lines(await game.do(game.bob, "party"))


async def test_a_table_of_npcs_alone_keeps_the_date_unless_they_are_named(blank):
    await blank.do(blank.gm, "table setup")
    await blank.do(blank.gm, "npc add", name="Guard")
    assert "It is now Day 2, 08:00" in lines(await blank.do(blank.gm, "time", days=1))
    assert "Day 3" not in await blank.do(blank.gm, "time", days=1, who="Guard")


async def test_those_who_fight_elsewhere_are_left_out_and_stop_anyone_resting_with_them(game):
    await game.do(game.gm, "fight start", who="Erian, Guard", at=await game.thread())
    seen = await game.do(game.gm, "time", hours=1)
    assert "Not for Erian and Guard, whose fight is played elsewhere" in lines(seen)
    await game.refuse(game.gm, "time", "A fight is still going on", until="healed", who="Erian, Lys")


async def test_only_players_characters_are_told_how_long_their_slowest_wound_has_left(game):
    await game.do(game.gm, "npc add", name="Thug")
    await wound(game, "Lys, Thug", 2)
    await wound(game, "Lys", 1)
    seen = await game.do(game.gm, "time", days=1)
    assert "Left to heal Lys 7 days" in lines(seen)
    await game.do(game.bob, "privacy delete", confirm=True)
    assert b"Lys" not in await game.file(await game.do(game.gm, "table export"))


async def test_the_party_waits_for_an_ally_and_no_other_npc(game):
    await game.do(game.gm, "npc add", name="Squire", side="party", hidden=False)
    await game.refuse(game.gm, "time", "To wait for an NPC, name them in “who”.", until="healed")
    await wound(game, "Squire", 1)
    seen = await game.do(game.gm, "time", until="healed")
    assert seen.title == "Time passes, 4 days of rest"
    assert "Squire heals 1 wound (Day 5)" in lines(seen)


async def test_a_hidden_npc_is_waited_for_only_with_no_players_character(game):
    await game.do(game.gm, "npc add", name="Boss", hidden=True)
    await wound(game, "Boss", 2)
    await game.refuse(game.gm, "time", "That leaves out hidden NPCs", until="healed", who="Erian, Boss")
    await wound(game, "Erian", 1)
    together = await game.do(game.gm, "time", until="healed", who="Erian, Boss")
    assert together.title == "Time passes, 4 days of rest"
    assert "Still mending Boss." in await game.press(game.gm, together, "Details")
    alone = await game.do(game.gm, "time", until="healed", who="Boss")
    assert alone.title == "Time passes, until they have healed"


async def test_what_ends_within_rounds_is_waited_out_in_moments(game):
    await game.do(game.gm, "condition", target="Lys", condition="Chill", effect="tests -1", value=2)
    assert (await game.do(game.gm, "time", until="healed")).title == "Time passes, moments of rest"


async def test_a_condition_ends_at_its_own_hour_and_points_return_at_none(blank):
    await blank.do(blank.gm, "table setup", system="d20")
    await blank.do(blank.ann, "character create", name="Erian")
    await blank.do(blank.gm, "damage", target="Erian", amount="4")
    await blank.do(blank.gm, "condition", target="Erian", condition="Chill", lasts="3 hours")
    seen = await blank.do(blank.gm, "time", until="healed")
    assert seen.title == "Time passes, 2 days of rest"  # 3 Health return each day.
    assert [line for line in lines(seen) if line.endswith(")")] == ["Erian Chill ends (11:00)"]


async def test_the_party_alone_can_be_treated_only_if_others_bleed_too(game):
    await game.do(game.gm, "condition", target="Guard", condition="Bleed", value=1)
    assert (await game.attempt(game.gm, "time", hours=1)).buttons == ["Count them as treated", "Play it out"]
    await game.do(game.gm, "condition", target="Lys", condition="Bleed", value=1)
    assert "Treat only the party" in (await game.attempt(game.gm, "time", hours=1)).buttons


async def test_the_calendar_reaches_its_last_hour_and_no_further(game):
    await game.do(game.gm, "time", date="Day 10000000, 23:00")
    await game.refuse(game.gm, "time", "The calendar ends at Day 10,000,000", hours=2)


async def test_hours_that_were_lived_already_refill_nothing(game):
    await game.do(game.gm, "time", days=1, who="Lys")
    await game.do(game.bob, "character set", sheet="counter Vim 1/4 each rest, counter Grit 1/3 each day")
    await game.do(game.gm, "character set", character="Guard", sheet="counter Oil 0/2 each day")
    seen = await game.do(game.gm, "time", days=1, rest=True)
    assert "Guard Oil 0/2 → 2/2" in seen
    assert "Vim" not in seen
    assert "Grit" not in seen


async def test_a_new_day_refills_a_private_threads_counters_and_none_of_the_dead(game):
    thread = await game.thread(private=True)
    await game.do(game.gm, "counter", name="Oil", maximum=5, value=1, refills="day", target="table", at=thread)
    await game.do(game.bob, "character set", sheet="counter Grit 1/3 each day")
    await game.do(game.gm, "condition", target="Lys", condition="Dead")
    await game.do(game.gm, "time", hours=1)
    assert "Oil 1/5" in await game.do(game.gm, "party", at=thread)
    assert "Grit" not in await game.do(game.gm, "time", days=1)
    assert "Oil 5/5" in await game.do(game.gm, "party", at=thread)


async def test_a_date_names_the_tables_hour_if_time_has_passed_only_for_npcs(game):
    seen = await game.do(game.gm, "time", days=2, date="noon", who="Guard")
    assert "It is now Day 1, 12:00" in lines(seen)
