"""The chances that a panel shows: exact for one attack on a target, and estimated for several."""

import random
from collections import Counter
from contextlib import suppress
from fractions import Fraction
from functools import partial

from bot.features.attacks.plans import Plan
from bot.features.common import groups
from rules import Attack, Dice, Line, Refusal, chances
from rules.basics import names
from rules.basics.choices import SEPARATOR
from rules.core.model import Character
from rules.dice.odds import percent
from rules.game.game import Game
from rules.play import stakes, tactics

MOST_TARGETS = 6
_ATTACKS_TRIED = 1500  # In all, so that the panel opens within a second.
_MOST_TRIALS = 400


def of_one_attack(game: Game, attacker: Character, target: Character, attack: Attack) -> str:
    def play(dice: Dice) -> tuple[bool, bool, bool]:
        result = game.attack(attacker, target, attack, dice)
        after = result.characters[-1]
        return result.success, bool(game.harm.disabled(after)), after.state.dead

    try:
        outcomes = chances(play)
    except Refusal:  # The damage is beyond exact odds.
        return f"Hit {percent(stakes.chance_of_success(game, attacker, attack, target)[0])}"
    hit, down, kill = (sum((p for ending, p in outcomes.items() if ending[n]), Fraction()) for n in range(3))
    parts = [f"Hit {percent(hit)}", f"Kill {percent(kill)}"]
    if down != kill:
        parts.insert(1, f"Down {percent(down)}")
    return SEPARATOR.join(parts)


def lines(plan: Plan) -> list[Line]:
    """For each target, the odds of all the attacks on them together."""
    game, targets = plan.context.game, [seat.character for seat in plan.chosen_targets]
    attacks: dict[int, list[tuple[Character, Attack]]] = {}  # By the target's place.
    busy = []
    for turn, seat in enumerate(plan.actors):
        attacker, place = game.turns.ready(seat.character), turn % len(targets)
        attack = tactics.chosen(game, attacker, targets[place], plan.attack)
        if game.attacks.preparation(attacker, attack) or tactics.obstacle(
            game, attacker, targets[place], attack
        ):
            busy.append(seat)
        else:
            attacks.setdefault(place, []).append((attacker, attack))
    is_exact = all(len(theirs) == 1 for theirs in attacks.values())
    trials = min(_MOST_TRIALS, max(1, _ATTACKS_TRIED // len(plan.actors)))
    tallies = [] if is_exact else _tried(plan, targets, trials)
    found = []
    for place, theirs in sorted(attacks.items())[:MOST_TARGETS]:
        chance = _exact(game, targets[place], *theirs[0]) if is_exact else _estimate(tallies[place], trials)
        found.append(Line(targets[place].name, f"{names.counted(len(theirs), 'attack')}{SEPARATOR}{chance}"))
    if len(attacks) > len(found):
        found.append(Line("", f"… and {names.counted(len(attacks) - len(found), 'more target')}"))
    if not is_exact:
        found.append(Line("", f"These are for the whole volley, and come from {trials} trials of it."))
    if busy:
        found.append(Line("Not ready", f"{groups.listing(busy)}. Any who can get ready will do that instead."))
    return found


def _exact(game: Game, target: Character, attacker: Character, attack: Attack) -> str:
    try:
        return of_one_attack(game, attacker, target, attack)
    except Refusal:
        return "no exact odds"


def _tried(plan: Plan, targets: list[Character], trials: int) -> list[Counter[str]]:
    """In how many trials each target is hit, down and dead. The same panel always shows the same figures."""
    game = plan.context.game
    die = partial(random.Random(0).randint, 1)  # noqa: S311 (these are not the table's dice)
    tallies = [Counter[str]() for _ in targets]
    for _ in range(trials):
        now, hit = list(targets), set()
        for turn, seat in enumerate(plan.actors):
            place = tactics.spread(game, turn, now, seat.character)
            if place is None:
                break
            with suppress(Refusal):
                result = tactics.attack_or_prepare(game, seat.character, now[place], plan.attack, Dice(die))
                if result.success:
                    now[place] = result.characters[-1]
                    hit.add(place)
        for place, target in enumerate(now):
            tallies[place].update(
                Hit=place in hit, Down=bool(game.harm.disabled(target)), Kill=target.state.dead
            )
    return tallies


def _estimate(tally: Counter[str], trials: int) -> str:
    shown = ("Hit", "Kill") if tally["Down"] == tally["Kill"] else ("Hit", "Down", "Kill")
    return SEPARATOR.join(f"{outcome} about {tally[outcome] / trials:.0%}" for outcome in shown)
