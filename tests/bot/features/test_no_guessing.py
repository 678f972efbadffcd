"""What could mean two things is asked in private, and a button says what it spends."""

import pytest

from tests.support.discord import reading

CHOOSE = "Choose…"


async def set_up(game, system, sheet, foe="Guard"):
    await game.do(game.gm, "table setup", system=system)
    await game.do(game.ann, "character create", name="Erian", sheet=sheet)
    await game.do(game.gm, "npc add", name=foe, like="Guard")


async def test_a_power_that_harms_asks_on_whom(game):
    await game.do(game.gm, "gear add", kind="item", name="Spike", stats="effect tests -2, rounds 2, used up")
    await game.do(game.ann, "item add", item="Spike")
    asked = await game.refuse(game.ann, "use", "On whom", name="Spike")
    assert asked.menu(CHOOSE) == ["Guard", "Lys", "Erian"]
    assert "It costs 1 Spike." in asked
    await game.restart()
    assert "out of date" in await game.choose(game.ann, asked, CHOOSE, "Guard")
    used = await game.choose(game.ann, await game.attempt(game.ann, "use", name="Spike"), CHOOSE, "Guard")
    assert (used.title, used.private) == ("Erian uses Spike on Guard", False)


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("item add", {"item": "Key", "character": "Guard*"}),
        ("bestiary save", {"who": "Guard*"}),
        ("npc remove", {"who": "Guard*"}),
        ("odds", {"encounter": "Guard*"}),
    ],
)
async def test_a_group_on_stage_and_off_is_asked_about(game, command, options, monkeypatch):
    monkeypatch.setattr("bot.features.odds.trials.MOST_FIGHTS", 5)
    await game.do(game.gm, "npc add", name="Guard", count=3, offstage=True)
    asked = await game.refuse(game.gm, command, "Whom do you mean", **options)
    assert asked.menu(CHOOSE) == ["Guard (on stage)", "Guard 1, Guard 2 and Guard 3 (offstage)"]
    done = await game.choose(game.gm, asked, CHOOSE, "Guard 1")
    assert (done.private, done.refused, "Guard 1–3" in done or "Guard ×3" in done) == (True, False, True)


async def test_a_copy_and_its_offstage_original_are_told_apart(game):
    await game.do(game.gm, "npc add", name="Thug", count=2, offstage=True)
    await game.do(game.gm, "bestiary save", who="Thug*", name="Ambush")
    assert (await game.do(game.gm, "fight start", encounter="Ambush")).aside is not None
    asked = await game.refuse(game.gm, "character set", "Which Thug 1", character="Thug 1", sheet="note Spy")
    assert asked.menu(CHOOSE) == ["Thug 1 (on stage)", "Thug 1 (offstage)"]
    assert (await game.choose(game.gm, asked, CHOOSE, "Thug 1 (off")).private
    assert (await game.do(game.gm, "item add", item="Key", character="Thug* (offstage)")).private
    assert "Spy" not in await game.do(game.gm, "character sheet", character="Thug 1 (on stage)")
    assert "Spy" in await game.do(game.gm, "character sheet", character="Thug 1 (offstage)")
    assert "Thug 1 misses" in await game.do(game.gm, "attack", character="Thug 1", target="Thug 2", dice=[1, 2])


async def test_an_npc_who_was_offstage_arrives_offstage(game):
    await game.do(game.gm, "npc add", name="Zealot", offstage=True)
    data = await game.file(await game.do(game.gm, "character export", character="Zealot"))
    await game.do(game.gm, "npc remove", who="Zealot")
    assert (await game.do(game.gm, "character import", file=("a.json", data))).private
    mixed = await game.do(
        game.gm, "character import", file=("a.csv", b"Name,Offstage,Shoot\nMira,,4\nZed,yes,5")
    )
    assert ("Mira" in mixed, "Zed" in mixed) == (True, False)
    assert "Ze" not in (await game.do(game.bob, "party")).text + (await game.do(game.bob, "recap")).text
    assert "Zed" in await game.do(game.gm, "npc reveal", who="offstage")


async def test_a_saved_npc_keeps_a_prepared_effect(game):
    await game.do(game.gm, "condition", target="Guard", condition="Blessed", effect="tests +1")
    assert "with Blessed" in await game.do(game.gm, "bestiary save", who="Guard", name="Holy")
    await game.do(game.gm, "npc add", name="Paladin", like="Holy")
    assert "Blessed tests +1" in await game.do(game.gm, "status", character="Paladin")


async def test_part_of_a_counters_name_is_asked_about(game):
    await game.do(game.gm, "counter", name="Sway the Count", maximum=6, target="table")
    asked = await game.refuse(game.gm, "counter", "Which counter", name="Sway", change=4)
    assert "Sway the Count: 0/6 → 4/6" in await game.choose(game.gm, asked, CHOOSE, "Sway the Count")


async def test_a_figure_from_the_sheet_can_be_the_number_of_dice(game):
    await game.do(game.ann, "character set", sheet="skill Prowl 3")
    assert "5" in (await game.do(game.ann, "dice", roll="(Prowl)d6kh1", dice=[2, 5, 1])).title


async def test_a_boost_starts_at_none_and_shows_its_price(blank):
    await set_up(blank, "tristat", "Body 7, Mind 7, Soul 7, attack Pistol ranged 10")
    started = await blank.do(blank.gm, "fight start", mode="sides")
    await blank.do(blank.ann, "attack", target="Guard", boost=1, modifier=-20, dice=[1, 2])
    panel = await blank.press(blank.ann, started, "Attack")
    assert (panel.chosen("Boost")[0].startswith("Boost +0"), "Roll" in panel.buttons) == (True, True)
    panel = await blank.choose(blank.ann, panel, "Boost", "Boost +5 · 50 Energy")
    assert "Roll and end turn · 50 Energy" in panel.buttons
    bets = await blank.press(blank.ann, await blank.do(blank.gm, "call", skill="Body"), "Roll")
    assert bets.buttons[2].startswith("+2 · 20 Energy")


async def test_a_volleys_odds_are_those_of_all_its_attackers(blank):
    await set_up(blank, "chaos", "DM 10, Dodge 0")
    await blank.do(blank.gm, "npc add", name="Imp 1", sheet="attack Pin physical 1")
    await blank.do(blank.gm, "npc add", name="Imp 2", sheet="attack Cannon physical 100")
    await blank.do(blank.gm, "fight start", who="Erian, Imp*", mode="sides")
    panel = await blank.press(blank.gm, await blank.do(blank.ann, "fight next"), "Attack with all")
    kill = int(panel.text.partition("Kill about ")[2].partition("%")[0])
    assert abs(kill - 100 * 21 / 36) < 7  # Only the cannon kills, and it hits on 7 or more.


async def test_a_gun_whose_rate_is_used_up_is_not_reloaded(game):
    started = await game.do(game.gm, "fight start", mode="sides")
    await game.do(game.ann, "attack", target="Guard", modifier=-20, dice=[3, 4])
    assert (await game.press(game.ann, started, "Attack")).buttons == ["End turn"]
    await game.do(game.gm, "item add", item="Knife", character="Erian")
    panel = await game.press(game.ann, started, "Attack")
    assert panel.buttons == ["Switch to Knife", "End turn"]
    assert "Roll" in (await game.press(game.ann, panel, "Switch")).buttons


async def test_stances_end_when_someone_falls(game):
    await game.do(game.ann, "item add", item="Knife")
    await game.do(game.gm, "fight start", mode="sides")
    await game.do(game.ann, "act", action="parry")
    assert "Parrying" not in await game.do(game.gm, "condition", target="Erian", condition="Unconscious")


async def test_a_gm_who_presses_treat_or_take_all_is_asked_for_whom(game):
    await game.do(game.gm, "item add", item="Rope", character="Guard")
    await game.do(game.gm, "fight start")
    await game.do(game.gm, "condition", target="Guard", condition="Dead")
    await game.do(game.gm, "condition", target="Lys", condition="Bleed", value=1)
    ended = await game.do(game.gm, "fight end")
    asked = await game.press(game.gm, ended, "Treat Lys")
    assert (asked.text, asked.menu(CHOOSE)) == ("Who treats Lys?", ["Erian", "Lys"])
    asked = await game.press(game.gm, await game.press(game.gm, ended, "Loot"), "Take all")
    assert (await game.choose(game.gm, asked, CHOOSE, "Lys")).title == "Lys loots Guard"


async def test_a_captive_stays_one_when_hours_pass(game):
    await game.do(game.gm, "condition", target="Guard", condition="Surrendered")
    await game.do(game.gm, "time", hours=1)
    assert "Surrendered" in await game.do(game.gm, "status", character="Guard")


async def test_a_call_takes_both_of_a_players_characters_or_says_who_is_left_out(game):
    await game.do(game.ann, "character create", name="Mira")
    called = await game.do(game.gm, "call", skill="Observe")
    assert ("Erian ⏳" in called, "Mira ⏳" in called) == (True, True)
    assert "Left out Erian" in await game.do(game.gm, "call", skill="Sneak", at=await game.thread())


async def test_the_end_of_an_absence_or_a_loan_is_told(game):
    await game.do(game.ann, "away", days=3, lend_to=game.bob)
    await game.do(game.ann, "away", days=3, lend_to=game.gm)
    assert "to someone else, so the loan is over" in reading(game.channel.history()[-1])
    await game.do(game.ann, "say", text="Back on Friday.")
    assert "A post ends an absence" in reading(game.channel.history()[-2])


async def test_a_gm_who_is_away_at_the_last_reminder_is_told_on_coming_back(game):
    await game.do(game.gm, "table remind", hours=6)
    await game.do(game.gm, "fight start", mode="sides")
    await game.do(game.gm, "away", days=2)
    await game.env.advance_time(3 * 24 * 3600)
    told = [reading(message) for message in game.channel.history() if "Still waiting" in reading(message)]
    assert [("GM is away" in text, f"<@{game.gm.id}>" in text) for text in told] == [
        (True, False),
        (False, True),
    ]


async def test_a_volley_says_what_happened(game):
    await game.do(game.gm, "npc add", name="Thug", count=2, sheet="Shoot 10, weapon Derringer")
    await game.do(game.gm, "character set", character="Lys", sheet="shield 5")
    shots = await game.do(game.gm, "attack", character="Thug*", target="Lys", range="10", dice=[5, 6, 5, 6])
    assert (shots.text.count("stopped by the shield"), "Range Medium" in shots) == (2, True)
    assert "Range Short" in await game.do(game.ann, "attack", target="Guard", range="10", dice=[1, 2])
    await game.do(game.gm, "condition", target="Thug*", condition="Prone")
    stood = await game.do(game.gm, "attack", character="Thug*", target="Lys")
    assert stood.title == "Thug 1 and Thug 2 get ready, and nobody attacks"
