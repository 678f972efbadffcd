"""Who fights in a forecast, on what ground, and when it stops."""

from collections import Counter

import pytest

from bot.engine import pace
from bot.engine.caller import Waiting
from bot.engine.gate import Gate
from bot.engine.pace import Pace
from bot.features.odds import trials
from bot.features.odds.trials import Tally
from rules import Chaos
from rules.play.mock_fight import Fighter
from tests.bot.features.odds.test_forecast import figure

SURE_SHOT = "Dodge 0, Guns 20, attack Gun physical 99 skill Guns"
SURE_BLOW = "Dodge 0, Blades 20, attack Axe physical 99 melee skill Blades"


@pytest.fixture
async def game(blank, monkeypatch):
    monkeypatch.setattr(trials, "MOST_FIGHTS", 3)
    await blank.do(blank.gm, "table setup", system="chaos")
    await blank.do(blank.ann, "character create", name="Erian", sheet=f"INIT 5, {SURE_SHOT}")
    await blank.do(blank.gm, "npc add", name="Brute", sheet=f"INIT 30, {SURE_BLOW}")
    return blank


async def a_short_duel(waiting, show):
    game = Chaos()
    fighters = [Fighter(game.create(side, SURE_SHOT), side, side) for side in ("party", "foes")]
    return await trials.play(game, fighters, [0], 1, Pace(Gate(), waiting, "Playing", 4), show)


def test_the_most_at_risk_is_who_dies_most_and_then_who_falls_most():
    assert Tally(deaths=Counter({1: 2}), falls=Counter({0: 9, 1: 2})).most_at_risk([0, 1]) == 1
    assert Tally(falls=Counter({0: 9, 1: 2})).most_at_risk([0, 1]) == 0


async def test_it_stops_at_its_limit_and_notes_its_progress_with_no_early_estimate(monkeypatch):
    monkeypatch.setattr(trials, "MOST_FIGHTS", 4)
    monkeypatch.setattr(trials, "FIRST_ESTIMATE_SECONDS", 3600)
    monkeypatch.setattr(pace, "_WORK_SECONDS", -1)
    waiting, shown = Waiting(), []
    tally = await a_short_duel(waiting, shown.append)
    assert (tally.fights, waiting.progress, shown) == (4, "Playing… 75%", [])


async def test_a_first_estimate_is_not_redrawn_after_every_fight(monkeypatch):
    monkeypatch.setattr(trials, "MOST_FIGHTS", 4)
    monkeypatch.setattr(trials, "FIRST_ESTIMATE_SECONDS", 0)
    monkeypatch.setattr(trials, "perf_counter", lambda: 0)
    shown = []
    await a_short_duel(Waiting(), lambda tally: shown.append(tally.fights))
    assert shown == [1]


async def test_distance_gives_a_gun_the_first_shot_at_a_quicker_axe(game):
    close = await game.do(game.gm, "odds", encounter="Brute")
    assert figure(close, "The party wins")[0] == 0
    assert figure(close, "A player's character dies")[0] == 100
    apart = await game.do(game.gm, "odds", encounter="Brute", distance=60)
    assert "The sides start 60 m apart, in the open." in apart
    assert figure(apart, "The party wins")[0] == 100


async def test_foes_in_a_fight_are_met_on_its_ground_unless_a_distance_is_given(game):
    game.die.fallback = lambda sides: 1
    await game.do(game.gm, "fight start", places="Gate 0, Yard 60")
    await game.do(game.gm, "fight ground", who="Erian", place="Yard")
    seen = await game.do(game.gm, "odds", encounter="Brute")
    assert "It is fought on Gate and Yard." in seen
    assert figure(seen, "The party wins")[0] == 0
    assert figure(await game.do(game.gm, "odds", encounter="Brute", distance=60), "The party wins")[0] == 100
    await game.do(game.gm, "npc add", name="Stranger", sheet=SURE_BLOW, offstage=True)
    assert "It is fought on" not in await game.do(game.gm, "odds", encounter="Stranger")


async def test_one_foe_who_stands_is_enough_and_sixty_fighters_are_the_most(game, monkeypatch):
    monkeypatch.setattr(trials, "MOST_FIGHTS", 1)
    await game.do(game.gm, "npc add", name="Rat", count=20)
    await game.do(game.gm, "npc add", name="Bat", count=20)
    await game.do(game.gm, "npc add", name="Cat", count=19)
    await game.refuse(game.gm, "odds", "that would be 61", encounter="Rat*, Bat*, Cat*, Brute")
    await game.do(game.gm, "condition", target="Rat 1", condition="Dead")
    await game.do(game.gm, "character delete", character="Cat 19")
    assert "From 1 mock fight" in await game.do(game.gm, "odds", encounter="Rat*, Bat*, Cat*, Brute")


async def test_a_harmful_power_that_is_left_out_is_named_once_and_a_healing_one_is_not(blank, monkeypatch):
    monkeypatch.setattr(trials, "MOST_FIGHTS", 1)
    sheet = "Magic 2, power Fire Burst 1, power Close Wounds 1"
    await blank.do(blank.gm, "table setup", system="d20")
    await blank.do(blank.ann, "character create", name="Erian", sheet=sheet)
    await blank.do(blank.gm, "npc add", name="Witch", sheet=sheet)
    assert "Nobody used Fire Burst." in await blank.do(blank.gm, "odds", encounter="Witch")


async def test_a_saved_encounter_keeps_its_places_and_its_sides(game):
    game.die.fallback = lambda sides: 1
    await game.do(game.gm, "fight start", places="Gate 0, Yard 60")
    await game.do(game.gm, "bestiary save", who="Brute", name="Far")
    await game.do(game.gm, "fight ground", who="Brute", place="Gate")
    await game.do(game.gm, "bestiary save", who="Brute", name="Near")
    await game.do(game.gm, "fight end")
    assert figure(await game.do(game.gm, "odds", encounter="Far"), "The party wins")[0] == 100
    assert figure(await game.do(game.gm, "odds", encounter="Near"), "The party wins")[0] == 0
