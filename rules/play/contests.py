"""Helping, and the odds of an opposed test or a challenge."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple, TypeVar

from rules.basics.errors import Refusal, TooManyWays
from rules.core.model import Change, Character, Effect
from rules.core.requests import Check
from rules.dice.odds import MOST_BRANCHES, chances
from rules.dice.roller import ByTotal, Dice, trial_dice
from rules.facts.details import Helped
from rules.facts.events import Assisted
from rules.game import deeds, effects, reaching, reminders
from rules.game.game import Game
from rules.game.results import Result

T = TypeVar("T", bound=Hashable)
Measures = Mapping[int, Fraction]  # The chance of each amount that one try can add.

HELP = "Help"
_WITH_A_STATISTIC = re.compile(r"(?P<skill>.+) with (?P<stat>\w+)", re.IGNORECASE)


def check_of(text: str, terms: Check) -> Check:
    """Give the terms for a test of this skill, which may be written as in “Stealth with Body”."""
    if found := _WITH_A_STATISTIC.fullmatch(text):
        return replace(terms, skill=found["skill"], stat=found["stat"])
    return replace(terms, skill=text, stat=None)


def check_against(first: Check, skill: str | None) -> Check:
    """Give a defender's or a rival's test. With no skill of their own, it is of the same as the first."""
    terms = Check(skill=first.skill, stat=first.stat, goal=first.goal, blind=first.blind)
    return check_of(skill, terms) if skill else terms


def ways_to_roll(game: Game, character: Character, skills: Sequence[str], terms: Check) -> dict[str, Check]:
    """Give each test that they can make with these skills, or with any. One may need each statistic in turn."""
    statistics = [choice.value for choice in game.choices("stat", character)]
    if not skills:
        skills = [*(choice.value for choice in game.choices("skill", character)), *statistics]
    found = {}
    for skill in skills:
        ways = [skill]
        if not _can_roll(game, character, _insisted(skill, terms)):
            ways = [f"{skill} with {statistic}" for statistic in statistics]
        for way in ways:
            if _can_roll(game, character, _insisted(way, terms)):
                found[way] = _insisted(way, terms)
    return found


def _insisted(text: str, terms: Check) -> Check:
    """A skill that isn't on their sheet is rolled untrained, and not refused as a slip."""
    return check_of(f"skill {text}", terms)


def _can_roll(game: Game, character: Character, check: Check) -> bool:
    with suppress(Refusal):
        game.roll(character, check, trial_dice(), reaction=True)
        return True
    return False


# Helping


def with_more_help(game: Game, so_far: int, test: Result[Character]) -> int:
    """Give what the helpers of one roll add, with this helper's test."""
    if not test.success:
        return so_far
    return max(so_far, min(so_far + game.checks.help_from(test), game.rules.rulings.most_help))


def help_on(character: Character) -> int:
    """Give what helpers have put on their next roll."""
    effect = character.state.effects.get(HELP)
    return effect.changes[0].amount if effect and effect.until == "roll" and effect.changes else 0


def _help_effect(bonus: int) -> Effect:
    # It lapses once any hours pass, so that nobody keeps it for another day.
    return Effect(changes=(Change(kind="tests", amount=bonus),), until="roll", hours=1)


def assist(game: Game, helper: Character, friend: Character, check: Check, dice: Dice) -> Result[Character]:
    """Make a test whose success adds to someone else's next roll."""
    if helper.name == friend.name:
        raise Refusal(f"{helper.name} needs someone else to help.")
    if down := game.down(friend):
        raise Refusal(f"{friend.name} is {down}, and has no roll to help with.")
    reaching.require_together(helper, friend, "helping")
    if help_on(friend) >= game.rules.rulings.most_help:
        raise Refusal(f"{friend.name} has all the help that one roll can have.")
    reminders.put(game, friend, HELP, None)  # It refuses now if they have no room for it.

    test = game.roll(helper, check, dice)
    if test.is_lost:
        return replace(test, characters=(test.character, friend))
    facts = test.facts
    bonus = with_more_help(game, help_on(friend), test)
    if bonus > help_on(friend):
        friend, _ = reminders.put(game, friend, HELP, _help_effect(bonus))
        facts += (Helped(friend.who, bonus),)
    event = Assisted(helper.who, friend.who, has_helped=facts != test.facts)
    return replace(test, characters=(test.character, friend), events=(event,), facts=facts)


def roll_with_help(game: Game, character: Character, check: Check, bonus: int, dice: Dice) -> Result[Character]:
    """Make one try of a challenge, which takes no action, with what its helpers have added."""
    result = game.roll(with_help(game, character, bonus), check, dice, reaction=True)
    return replace(result, characters=(effects.after(result.character, "roll"),))


def with_help(game: Game, character: Character, bonus: int) -> Character:
    """Give the character as they are for a roll that has this much help besides any of their own."""
    total = min(help_on(character) + bonus, game.rules.rulings.most_help)
    if not (bonus and total):
        return character
    return character.with_state(effects=character.state.effects | {HELP: _help_effect(total)})


# Odds


class Standing(NamedTuple):
    """It is all of one side's roll that decides an opposed test."""

    success: bool
    figures: tuple[int, ...]


def _by_total(
    game: Game, character: Character, check: Check, seen: Callable[[Result[Character]], T], *, reaction: bool
) -> dict[T, Fraction]:
    def play(dice: Dice) -> T:
        return seen(game.roll(character, check, ByTotal(dice), reaction=reaction))

    return chances(play, throws=2 if check.fate else 1, most=MOST_BRANCHES)


def standings(game: Game, character: Character, check: Check, *, reaction: bool) -> dict[Standing, Fraction]:
    """Give the chance of each way that one side of an opposed test can go."""

    def standing(result: Result[Character]) -> Standing:
        return Standing(result.success, result.standing if result.success else ())

    return _by_total(game, character, check, standing, reaction=reaction)


def chance_to_beat(ours: Mapping[Standing, Fraction], theirs: Mapping[Standing, Fraction]) -> Fraction:
    """Give the chance that the side which began an opposed test wins it."""
    chance = Fraction()
    for first, of_first in ours.items():
        for second, of_second in theirs.items():
            if deeds.beats(*first, *second):
                chance += of_first * of_second
    return chance


def measure_of(game: Game, test: Result[Character]) -> int:
    """Give what a try adds in a challenge."""
    return game.checks.measure(test) if test.success else 0


def measures(game: Game, character: Character, check: Check) -> Measures:
    """Give the chance of each amount that this test would add."""
    return _by_total(game, character, check, lambda result: measure_of(game, result), reaction=True)


def best_way(game: Game, character: Character, ways: Mapping[str, Check]) -> str:
    """Name the one of these tests that adds the most on average."""
    averages = {}
    for name, check in ways.items():
        with suppress(TooManyWays):
            averages[name] = sum(amount * chance for amount, chance in measures(game, character, check).items())
    if not averages:
        raise Refusal(f"{character.name} has no roll for that whose odds can be worked out.")
    return max(averages, key=averages.__getitem__)


class Side(NamedTuple):
    """It is one side of a challenge: how far it has got, and what each of its tries to come can add."""

    progress: int
    tries: Sequence[Measures]


def chance_of_winning(need: int, party: Side, rival: Side | None = None) -> Fraction:
    """Give the chance that a party gets what it needs. A rival tries after each of its tries.

    If neither gets there, the party wins only by being ahead of a rival.
    """
    ours = {party.progress: Fraction(1)}
    theirs = {rival.progress if rival else 0: Fraction(1)}
    won = Fraction()
    for place, our_try in enumerate(party.tries):
        ours, arriving = _after_a_try(ours, our_try, need)
        won += arriving * sum(theirs.values())
        if rival:
            theirs, _ = _after_a_try(theirs, rival.tries[place], need)
    if rival:
        for progress, chance in ours.items():
            won += chance * sum(of_theirs for other, of_theirs in theirs.items() if other < progress)
    return won


def _after_a_try(so_far: Measures, adds: Measures, need: int) -> tuple[dict[int, Fraction], Fraction]:
    """Give the chance of each progress that is still short, and the chance of getting there with this try."""
    short: dict[int, Fraction] = defaultdict(Fraction)
    arriving = Fraction()
    for progress, chance in so_far.items():
        for amount, of_amount in adds.items():
            if progress + amount >= need:
                arriving += chance * of_amount
            else:
                short[progress + amount] += chance * of_amount
    return short, arriving
