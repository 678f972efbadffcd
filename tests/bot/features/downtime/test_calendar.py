"""The calendar, waiting until wounds have healed, surgery by command, and counters that refill."""

import pytest

from tests.support.discord import reading


async def wound(game, target, rank):
    """Leave a wound that is untreated, and so takes 4 days for each Rank."""
    game.die.fallback = lambda sides: sides
    await game.do(game.gm, "damage", target=target, rank=rank, impact=2, type="Laser")
    game.die.fallback = None


async def test_the_date_shows_in_the_party_the_recap_and_the_chronicle(game):
    assert "Day" not in await game.do(game.ann, "party")
    assert (await game.do(game.gm, "time", date="28th of February, 4996")).title.startswith(
        "It is Day 1, 08:00"
    )
    await game.do(game.gm, "time", days=2, hours=6)
    date = "Day 3, 14:00 · 1 March 4996"  # It is a leap year.
    assert date in await game.do(game.ann, "party")
    assert date in await game.do(game.ann, "recap")
    chronicle = await game.file(await game.do(game.ann, "table log", format="html"))
    assert f'<p class="dateline">{date}</p>' in chronicle.decode()
    await game.do(game.gm, "undo")
    assert "Day 1, 08:00" in await game.do(game.ann, "party")


@pytest.mark.parametrize(
    ("date", "a_day_later"),
    [
        ("Harvest Eve", "Day 2, 08:00 · 1 day after Harvest Eve"),
        ("4996-05-03 at 2pm", "Day 2, 14:00 · 4 May 4996"),
        ("Day 12, 23:00", "Day 13, 23:00"),
        ("Day 3 noon", "Day 4, 12:00"),
        ("12am", "Day 2, 00:00"),
        ("31 December 9999", "Day 2, 08:00 · 1 day after 31 December 9999"),
    ],
)
async def test_a_date_moves_on_however_it_was_written(game, date, a_day_later):
    await game.do(game.gm, "time", date=date)
    assert f"It is now {a_day_later}\n" in await game.do(game.gm, "time", days=1)


async def test_a_bad_date_changes_nothing(game):
    await game.refuse(game.gm, "time", "whole hours", date="14:30", days=1)
    await game.refuse(game.gm, "time", "from 0 to 23", date="25:00")
    await game.refuse(game.gm, "time", "no such day", date="31 February 4996")
    await game.refuse(game.gm, "time", "Can't tell which day", date="3/5/4996")
    await game.refuse(game.ann, "time", "Only a GM", date="Day 3")


async def test_until_healed_goes_to_the_last_wound_and_tells_the_way(game):
    await game.refuse(game.gm, "time", "Nobody there has anything", until="healed")
    await wound(game, "Erian", 1)
    await wound(game, "Lys", 2)
    await wound(game, "Guard", 5)
    await game.do(game.gm, "condition", target="Erian", condition="Chill", lasts="2 days")
    await game.do(game.gm, "time", days=1)
    status = await game.do(game.bob, "status")
    assert ("heals in 7 days" in status, "Well by Day 9, 08:00" in status) == (True, True)
    seen = await game.do(game.gm, "time", until="healed")
    assert seen.title == "Time passes, 7 days of rest"
    assert "Erian Chill ends (Day 3)\nErian heals 1 wound (Day 5)\nLys heals 1 wound (Day 9)" in seen
    assert "Total DMG 3" in await game.do(game.gm, "status", character="Guard")


async def test_it_waits_out_a_fever_and_refuses_one_with_no_end(game):
    await game.do(game.gm, "condition", target="Lys", condition="Fever", effect="harm 1 each day")
    await game.refuse(game.gm, "time", "won't get well while Fever", until="healed")
    await game.do(game.gm, "condition", target="Lys", condition="Fever", lasts="2 days")
    seen = await game.do(game.gm, "time", until="healed")
    # The wound opens after a day, and at Rank 2 takes 8 more.
    assert (seen.title, "suffers from Fever 2 times" in seen) == ("Time passes, 9 days of rest", True)


@pytest.mark.parametrize(("system", "span"), [("tristat", "2 hours"), ("chaos", "5 days")])
async def test_it_rests_until_meters_are_full(blank, system, span):
    await blank.do(blank.gm, "table setup", system=system)
    await blank.do(blank.ann, "character create", name="Erian", sheet="Guns 1")
    await blank.do(blank.gm, "damage", target="Erian", amount="5")
    assert f"is full in {span}" in await blank.do(blank.ann, "status")
    assert (await blank.do(blank.gm, "time", until="healed")).title == f"Time passes, {span} of rest"


async def test_half_a_party_runs_ahead_and_nobody_lives_an_hour_twice(game):
    await wound(game, "Erian, Lys", 2)
    assert "It is now" not in await game.do(game.gm, "time", days=3, who="Guard")
    assert "For Lys it is now Day 4" in await game.do(game.gm, "time", days=3, who="Lys")
    assert "Date Day 1, 08:00\nAhead Lys, at Day 4, 08:00" in await game.do(game.ann, "party")
    assert "Lys had run ahead" in await game.do(game.gm, "time", days=5)
    for who in (game.ann, game.bob):
        assert "heals in 3 days" in await game.do(who, "status")
    assert "Date Day 6, 08:00\nErian" in await game.do(game.ann, "party")


async def test_the_calendar_is_exported_and_forgets_whoever_is_erased(game):
    await game.do(game.gm, "time", date="Harvest Eve")
    await game.do(game.gm, "time", days=3, who="Lys")
    data = await game.file(await game.do(game.gm, "table export"))
    await game.do(game.gm, "table delete", confirm=True)
    await game.do(game.gm, "table import", file=("campaign.json", data))
    assert "Lys, at Day 4, 08:00 · 3 days after Harvest Eve" in await game.do(game.ann, "party")
    await game.do(game.bob, "privacy delete", confirm=True)
    assert "ahead" not in game.query("SELECT data FROM records WHERE key = 'calendar'")[0][0]


async def test_a_date_that_is_named_in_private_is_told_to_the_table(game):
    asked = await game.refuse(game.gm, "time", "no secret", date="Day 9", at=await game.thread(private=True))
    await game.press(game.gm, asked, "Name it")
    assert "Date Day 9, 08:00" in reading(game.channel.history()[-1])


async def test_counters_refill_each_fight_day_or_rest(game):
    await game.refuse(game.ann, "counter", "needs a maximum", name="Grit", refills="day")
    assert "3/3: full, and refills each day" in await game.do(
        game.ann, "counter", name="Grit", maximum=3, refills="day"
    )
    await game.do(game.ann, "character set", sheet="counter Rage 0/2 each fight, counter Vim 1/4 each rest")
    await game.do(game.gm, "counter", name="Oil", maximum=5, refills="day", target="table")
    await game.do(game.ann, "counter", name="Grit", change="-2")
    await game.do(game.bob, "counter", name="Oil", change="-1")
    await game.do(game.gm, "fight start")
    assert "Rage" not in await game.do(game.gm, "time", hours=1)
    await game.refuse(game.gm, "time", "fight is still going on", until="healed")
    assert "Erian Rage 0/2 → 2/2\n" in await game.do(game.gm, "fight end")
    assert "Erian Vim 1/4 → 4/4\n" in await game.do(game.gm, "time", hours=14, rest=True)
    assert "Erian Grit 1/3 → 3/3\nThe table's Oil 4/5 → 5/5" in await game.do(game.gm, "time", hours=1)


async def test_a_secret_counter_refills_in_secret(game):
    thread = await game.thread(private=True)
    await game.do(game.ann, "character set", sheet="counter Heresy 0/3 each day", at=thread)
    assert "Heresy" not in await game.do(game.gm, "time", days=1)
    assert "Heresy" not in await game.do(game.bob, "status", character="Erian")
    assert "Heresy 3/3 each day" in await game.do(game.ann, "status", at=thread)


async def test_surgery_shows_its_odds_first_and_rolls_once(game):
    await wound(game, "Erian", 2)
    odds = "works 41.7% of the time. That saves 6 days, out of 8 days"
    asked = await game.refuse(game.bob, "treat", odds, target="Erian", kind="surgery")
    done = await game.press(game.bob, asked, "Operate", dice=[4, 4])
    assert (done.title, "8 days → 2 days" in done) == ("Lys operates on Erian: it goes well", True)
    assert (await game.press(game.bob, asked, "Operate")).refused


async def test_a_hidden_patients_days_are_for_the_gms(game):
    await game.do(game.gm, "npc add", name="Spy", hidden=True)
    await wound(game, "Spy", 2)
    asked = await game.refuse(game.bob, "treat", "72.2%", target="Spy", kind="care")
    assert "day" not in f"{asked} {await game.press(game.bob, asked, 'Give care', dice=[4, 4])}"


@pytest.mark.parametrize(
    ("system", "sheet", "pool"),
    [
        ("fading-suns", "Wyrd 5", "Wyrd"),
        ("tristat", "Body 4, Mind 4, Soul 4", "Energy"),
        ("chaos", "DM 30, SM 24, XM 30", "XM"),
    ],
)
async def test_nobody_can_time_how_a_hidden_npcs_pool_returns(blank, system, sheet, pool):
    await blank.do(blank.gm, "table setup", system=system)
    await blank.do(blank.gm, "npc add", name="Spy", sheet=sheet, hidden=True)
    await blank.do(blank.gm, "spend", character="Spy", pool=pool, amount=1)
    passed = await blank.do(blank.gm, "time", days=2, rest=True)
    assert "Nothing comes of it yet" in passed
    assert "Spy" not in passed


@pytest.mark.parametrize(("each", "time"), [("hour", {"hours": 1}), ("round", {"rounds": 1})])
async def test_players_cant_count_how_long_an_effect_mends_a_hidden_npc(blank, each, time):
    await blank.do(blank.gm, "table setup", system="tristat")
    await blank.do(blank.gm, "npc add", name="Spy", sheet="Body 4, Mind 4, Soul 4", hidden=True)
    await blank.do(blank.gm, "spend", character="Spy", pool="Energy", amount=1)
    await blank.do(blank.gm, "condition", target="Spy", condition="Trance", effect=f"heal Energy 1 each {each}")
    mending, full = [await blank.do(blank.gm, "time", **time) for _ in range(2)]
    for passed in (mending, full):
        assert "Nothing comes of it yet" in passed
        assert "Spy" not in passed
    assert "Spy" in await blank.press(blank.gm, mending, "Details")
    assert "Spy" not in await blank.press(blank.gm, full, "Details")


async def test_the_time_that_a_hidden_npc_takes_to_heal_is_for_the_gms(game):
    await game.do(game.gm, "npc add", name="Spy", hidden=True)
    await wound(game, "Spy", 2)
    passed = await game.do(game.gm, "time", until="healed", who="Spy")
    assert "heals 1 wound" in passed
    assert "day" not in str(passed).lower()
    assert "8 days" in await game.press(game.gm, passed, "Details")


async def test_a_hidden_npc_who_looks_better_is_seen_to_recover(blank):
    await blank.do(blank.gm, "table setup", system="tristat")
    await blank.do(blank.gm, "npc add", name="Spy", sheet="Body 4, Mind 4, Soul 4", hidden=True)
    await blank.do(blank.gm, "damage", target="Spy", amount="6")
    assert "is doing better" in await blank.do(blank.gm, "time", days=2)


async def test_status_counts_an_effect_that_heals_in_when_they_will_be_well(game):
    await wound(game, "Lys", 2)
    await game.do(
        game.gm, "condition", target="Lys", condition="Balm", effect="heal 1 each day", lasts="9 days"
    )
    assert "With Balm well in about 2 days" in await game.do(game.bob, "status")
    assert "2 days" in (await game.do(game.gm, "time", until="healed")).title


async def test_status_warns_of_a_fever_that_has_done_nothing_yet(game):
    await game.do(
        game.gm, "condition", target="Lys", condition="Fever", effect="harm 1 each day", lasts="4 days"
    )
    assert "if it doesn't kill them" in await game.do(game.bob, "status")


async def test_a_poison_that_kills_within_rounds_is_told_and_not_taken_for_health(blank):
    await blank.do(blank.gm, "table setup", system="chaos")
    await blank.do(blank.bob, "character create", name="Lys", sheet="DM 10")
    await blank.do(blank.gm, "condition", target="Lys", condition="Venom", effect="harm 3", value=4)
    assert "With Venom ⚠️ they may well die first" in await blank.do(blank.bob, "status")
    assert "Lys is dead" in (await blank.do(blank.gm, "time", until="healed")).title


async def test_a_death_on_the_way_is_told_at_its_hour(game):
    await wound(game, "Lys", 2)
    await game.do(
        game.gm, "condition", target="Lys", condition="Venom", effect="harm 1 each hour", lasts="1 day"
    )
    assert "With Venom ⚠️ they may well die first" in await game.do(game.bob, "status")
    seen = await game.do(game.gm, "time", until="healed", dice=[1, 1])
    assert (seen.title, "and is dead (10:00)" in seen) == ("Time passes, 2 hours of rest: Lys is dead", True)


async def test_what_a_private_threads_condition_does_is_told_only_there(game):
    thread = await game.thread(private=True)
    await game.insist(
        game.gm, "condition", target="Erian", condition="Hex", effect="harm 1 each day", at=thread
    )
    assert "harm 1" not in await game.do(game.bob, "status", character="Erian")
    assert "Hex harm 1 each day" in await game.do(game.ann, "status", at=thread)


async def test_someone_is_well_by_the_day_that_their_slowest_wound_heals(game):
    await game.do(game.gm, "time", date="Day 1")
    assert "Well by" not in await game.do(game.bob, "status")
    for rank in (1, 2, 1):
        await wound(game, "Lys", rank)
    assert "Well by Day 9, 08:00" in await game.do(game.bob, "status")


async def test_hours_tell_of_ending_a_players_surrender_and_leave_a_captives(game):
    await game.do(game.gm, "condition", target="Lys, Guard", condition="Surrendered")
    seen = await game.do(game.gm, "time", hours=1)
    assert ("Lys Surrendered ends" in seen, seen.text.count(" ends")) == (True, 1)


async def test_hours_tell_of_ending_a_stance(game):
    await game.do(game.bob, "act", action="parry")
    assert "Lys Parrying ends" in await game.do(game.gm, "time", hours=1)


async def test_surgery_says_how_long_healing_would_take_after_a_failure(game):
    await wound(game, "Erian", 2)
    at_stake = "A failure does 1 harm. Healing would then take 12 days."
    asked = await game.refuse(game.bob, "treat", at_stake, target="Erian", kind="surgery")
    assert "8 days → 12 days" in await game.press(game.bob, asked, "Operate", dice=[1, 2])
