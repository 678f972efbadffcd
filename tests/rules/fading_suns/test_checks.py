import pytest

from rules import Check, Condition, FadingSuns, Refusal
from rules.game import deeds, timekeeping
from tests.support.dice import played

game = FadingSuns()
human = game.create("Erian")


def afflicted(character, name, value=None, location=None):
    return played(
        game.set_condition, character, Condition(condition=name, value=value, location=location)
    ).characters[0]


def roll(character=human, faces=(3, 4), **options):
    return played(game.roll, character, Check(**options), faces=faces)


@pytest.mark.parametrize(
    ("options", "faces", "total", "came_to"),
    [
        ({"skill": "5", "goal": "12"}, (3, 4), 12, ("", "Good", "")),
        ({"skill": "5", "goal": "12"}, (3, 3), 11, ("", "", "")),
        ({"skill": "5", "goal": "12", "ante": 2}, (5, 6), 16, ("", "Superb", "")),
        ({"skill": "5", "goal": "12", "ante": 2}, (4, 6), 15, ("", "", "")),
        ({"skill": "5", "ante": -2}, (1, 2), 8, ("", "Poor", "")),
        ({"skill": "10", "goal": "8"}, (1, 1), 12, ("", "", "Blunder")),
        ({"skill": "0", "goal": "18"}, (6, 6), 12, ("", "Good", "Result!")),
        ({"skill": "5", "stat": "4", "goal": "Taxing"}, (4, 5), 14, ("", "Excellent", "")),
        ({"stat": "will"}, (3, 4), 12, ("Will", "Good", "")),
        ({"skill": "dex"}, (3, 4), 12, ("Dexterity", "Good", "")),
        ({"skill": "obs", "modifier": 2}, (3, 4), 12, ("Observe", "Good", "")),
        ({"skill": "Lockpicking"}, (5, 6), 11, ("Lockpicking", "", "")),
    ],
)
def test_tests(options, faces, total, came_to):
    result = roll(faces=faces, **options)
    rolled = result.rolled
    assert (rolled.total, result.success) == (total, bool(came_to[1]))
    assert (result.events[0].subject, rolled.quality, rolled.special) == came_to


@pytest.mark.parametrize(
    ("name", "goal"),
    {"Routine": 8, "Easy": 10, "Average": 12, "Taxing": 14, "Difficult": 16, "Hard": 18}.items(),
)
def test_named_goals(name, goal):
    assert roll(skill="0", goal=name).facts[0].margin == 7 - goal


@pytest.mark.parametrize(
    ("skill", "stat"),
    {"Dodge": "Dex", "Fight": "Dex", "Melee": "Dex", "Shoot": "Dex", "Sneak": "Dex", "Vigor": "End",
     "Observe": "Per", "Charm": "Presence", "Impress": "Presence", "Remedy": "Wits", "Lore": "Wits"}.items(),
)  # fmt: skip
def test_each_skill_starts_its_ante_from_its_statistic(skill, stat):
    result = roll(game.create("Erian", f"{stat} 6/5"), (6, 6), skill=skill)
    assert result.rolled.quality == "Virtuoso"
    assert result.facts[0].total == (12 if stat == "Wits" else 15)


def test_a_named_statistic_replaces_the_usual_one():
    assert roll(game.create("Erian", "Tech 5/5"), (6, 6), skill="Shoot", stat="Tech").rolled.quality == "Superb"


@pytest.mark.parametrize("ante", [-3, 4])
def test_the_ante_stays_within_one_to_six(ante):
    with pytest.raises(Refusal, match=r"−2 to \+3"):
        roll(skill="Shoot", ante=ante)


def test_pain_comes_off_every_test():
    assert roll(afflicted(human, "Pain", 2), skill="Charm").facts[0].total == 7 + 3 - 2


@pytest.mark.parametrize(
    ("options", "total"),
    [
        ({"skill": "Sneak"}, 8),
        ({"skill": "Vigor"}, 7),
        ({"skill": "Charm"}, 10),
        ({"stat": "Dex"}, 10),
        ({"stat": "End"}, 12),
    ],
)
def test_armour_hinders_dexterity_and_vigor(options, total):
    assert roll(game.create("Erian", "armour Plate Armour"), **options).facts[0].total == total


def test_a_broken_limb_hurts_while_it_is_used_and_a_lost_one_cannot_be():
    broken = afflicted(human, "Broken Bone", location="left leg")
    assert roll(broken, skill="Observe").facts[0].total == 9
    assert roll(broken, skill="Observe", limb="right leg").facts[0].total == 9
    assert roll(broken, skill="Observe", limb="left leg").facts[0].total == 6
    assert roll(broken, skill="Sneak", limb="left leg").facts[0].total == 6
    with pytest.raises(Refusal, match="has lost the left leg"):
        roll(afflicted(human, "Limb Loss", location="left leg"), skill="Sneak", limb="both legs")


@pytest.mark.parametrize(
    ("ante", "faces", "wins"),
    [
        (0, (5, 5, 2, 2), True),
        (0, (2, 2, 5, 5), False),
        (1, (5, 6, 6, 6), True),  # The higher Ante beats the wider margin.
        (-1, (5, 6, 4, 5), False),
        (0, (5, 5, 4, 5), True),
        (0, (5, 5, 5, 5), False),
        (1, (2, 3, 1, 2), False),
    ],
)
def test_opposed(ante, faces, wins):
    sneak, observe = Check(skill="Sneak", ante=ante), Check(skill="Observe")
    assert played(deeds.oppose, game, human, sneak, game.create("Guard"), observe, faces=faces).success is wins


def test_a_near_miss_is_refused_unless_insisted_on():
    with pytest.raises(Refusal, match="Did you mean Shoot"):
        roll(skill="Shot")
    assert roll(skill="skill Shot").events[0].subject == "Shot"


def test_second_and_third_actions_are_harder_and_there_is_no_fourth():
    fight, character, totals = FadingSuns(in_fight=True), human, []
    for _ in range(3):
        result = played(fight.roll, character, Check(skill="5"), faces=(3, 4))
        (character,) = result.characters
        totals.append(result.facts[0].total)
    assert totals == [12, 10, 8]
    with pytest.raises(Refusal, match="all three actions"):
        played(fight.roll, character, Check(skill="5"))
    assert played(fight.roll, character, Check(skill="5"), faces=(3, 4), reaction=True).success


def test_stunned_takes_the_next_action_or_the_first_of_the_turn():
    stunned = afflicted(afflicted(human, "Stunned"), "Stunned")
    lost = roll(stunned, (), skill="Shoot")
    assert (lost.is_lost, lost.characters) == (True, (human,))
    (started,) = timekeeping.start_turn(FadingSuns(in_fight=True), stunned).characters
    assert (started.state.stunned, started.state.actions) == (False, 1)
