import pytest

from rules import Check, Condition, FadingSuns, Refusal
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
    ("options", "faces", "total", "headline"),
    [
        ({"skill": "5", "goal": "12"}, (3, 4), 12, "Erian succeeds: Good"),
        ({"skill": "5", "goal": "12"}, (3, 3), 11, "Erian fails"),
        ({"skill": "5", "goal": "12", "ante": 2}, (5, 6), 16, "Erian succeeds: Superb"),
        ({"skill": "5", "goal": "12", "ante": 2}, (4, 6), 15, "Erian fails"),
        ({"skill": "5", "ante": -2}, (1, 2), 8, "Erian succeeds: Poor"),
        ({"skill": "10", "goal": "8"}, (1, 1), 12, "Erian fails: Blunder"),
        ({"skill": "0", "goal": "18"}, (6, 6), 12, "Erian succeeds: Good, Result!"),
        ({"skill": "5", "stat": "4", "goal": "Taxing"}, (4, 5), 14, "Erian succeeds: Excellent"),
        ({"stat": "will"}, (3, 4), 12, "Erian succeeds at Will: Good"),
        ({"skill": "dex"}, (3, 4), 12, "Erian succeeds at Dexterity: Good"),
        ({"skill": "obs", "modifier": 2}, (3, 4), 12, "Erian succeeds at Observe: Good"),
        ({"skill": "Lockpicking"}, (5, 6), 11, "Erian fails at Lockpicking"),
    ],
)
def test_tests(options, faces, total, headline):
    result = roll(faces=faces, **options)
    assert (result.steps[0].total, result.headline) == (total, headline)


@pytest.mark.parametrize(
    ("name", "goal"),
    {"Routine": 8, "Easy": 10, "Average": 12, "Taxing": 14, "Difficult": 16, "Hard": 18}.items(),
)
def test_named_goals(name, goal):
    assert roll(skill="0", goal=name).steps[0].margin == 7 - goal


@pytest.mark.parametrize(
    ("skill", "stat"),
    {"Dodge": "Dex", "Fight": "Dex", "Melee": "Dex", "Shoot": "Dex", "Sneak": "Dex", "Vigor": "End",
     "Observe": "Per", "Charm": "Presence", "Impress": "Presence", "Remedy": "Wits", "Lore": "Wits"}.items(),
)  # fmt: skip
def test_each_skill_starts_its_ante_from_its_statistic(skill, stat):
    result = roll(game.create("Erian", f"{stat} 6/5"), (6, 6), skill=skill)
    assert "Virtuoso" in result.headline
    assert result.steps[0].total == (12 if stat == "Wits" else 15)


def test_a_named_statistic_replaces_the_usual_one():
    assert "Superb" in roll(game.create("Erian", "Tech 5/5"), (6, 6), skill="Shoot", stat="Tech").headline


@pytest.mark.parametrize("ante", [-3, 4])
def test_the_ante_stays_within_one_to_six(ante):
    with pytest.raises(Refusal, match=r"−2 to \+3"):
        roll(skill="Shoot", ante=ante)


def test_pain_comes_off_every_test():
    assert roll(afflicted(human, "Pain", 2), skill="Charm").steps[0].total == 7 + 3 - 2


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
    assert roll(game.create("Erian", "armour Plate Armour"), **options).steps[0].total == total


def test_a_broken_limb_hurts_while_it_is_used_and_a_lost_one_cannot_be():
    broken = afflicted(human, "Broken Bone", location="left leg")
    assert roll(broken, skill="Sneak").steps[0].total == 9
    assert roll(broken, skill="Sneak", limb="right leg").steps[0].total == 9
    assert roll(broken, skill="Sneak", limb="left leg").steps[0].total == 6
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
    assert played(game.oppose, human, sneak, game.create("Guard"), observe, faces=faces).success is wins


def test_a_near_miss_is_refused_unless_insisted_on():
    with pytest.raises(Refusal, match="Did you mean Shoot"):
        roll(skill="Shot")
    assert roll(skill="skill Shot").headline == "Erian fails at Shot"


def test_second_and_third_actions_are_harder_and_there_is_no_fourth():
    fight, character, totals = FadingSuns(in_fight=True), human, []
    for _ in range(3):
        result = played(fight.roll, character, Check(skill="5"), faces=(3, 4))
        (character,) = result.characters
        totals.append(result.steps[0].total)
    assert totals == [12, 10, 8]
    with pytest.raises(Refusal, match="all three actions"):
        played(fight.roll, character, Check(skill="5"))
    assert played(fight.roll, character, Check(skill="5"), faces=(3, 4), reaction=True).success


def test_stunned_takes_the_next_action_or_the_first_of_the_turn():
    stunned = afflicted(afflicted(human, "Stunned"), "Stunned")
    lost = roll(stunned, (), skill="Shoot")
    assert (lost.headline, lost.characters) == ("Erian is Stunned and loses the action", (human,))
    (started,) = FadingSuns(in_fight=True).start_turn(stunned).characters
    assert (started.state.stunned, started.state.actions) == (False, 1)
