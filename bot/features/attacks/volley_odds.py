"""The chances that a panel shows: exact for one attack on a target, and estimated for several."""

import random
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from bot.engine.records import AnySeat
from bot.features.attacks import areas
from bot.features.attacks.plans import Plan
from bot.features.common import groups
from rules import Attack, Dice, Line, Refusal, chances
from rules.basics import names
from rules.basics.choices import SEPARATOR
from rules.core.model import Character
from rules.dice.odds import MOST_BRANCHES, percent
from rules.game import moves
from rules.game.game import Game
from rules.game.outcomes import WORKS
from rules.play import blasts, stakes, tactics
from rules.play.blasts import Crowd

MOST_TARGETS = 6
_ATTACKS_TRIED = 1500  # In all, so that the panel opens within a second.
_MOST_TRIALS = 400

_AttacksByTarget = dict[int, list[tuple[Character, Attack]]]  # Each with its attacker, by the target's place.


@dataclass
class _Tally:
    """It counts the trials in which one target was hit, was left down, and was killed."""

    hit: int = 0
    down: int = 0
    killed: int = 0


def word_for_success(game: Game, attack: Attack) -> str:
    """Give “Works” for a manoeuvre that does no damage, and otherwise “Hit”."""
    is_harmless = attack.move and not moves.find(game, attack.move).strike
    return WORKS if is_harmless else "Hit"


def of_one_attack(game: Game, attacker: Character, target: Character, attack: Attack) -> str:
    """Write the exact chances that an attack hits, downs and kills, or if need be only that it hits."""

    def play(dice: Dice) -> tuple[bool, bool, bool]:
        result = game.attack(attacker, target, attack, dice)
        after = result.characters[-1]
        return result.success, bool(game.harm.disabled(after)), after.state.dead

    try:
        outcomes = chances(play, most=MOST_BRANCHES)
    except Refusal:  # The damage is beyond exact odds.
        chance, _ = stakes.chance_of_success(game, attacker, attack, target)
        return f"Hit {percent(chance)}"

    hit = down = kill = Fraction()
    for (is_hit, is_down, is_dead), chance in outcomes.items():
        if is_hit:
            hit += chance
        if is_down:
            down += chance
        if is_dead:
            kill += chance
    parts = [f"{word_for_success(game, attack)} {percent(hit)}"]
    if word_for_success(game, attack) == WORKS and not down:
        return parts[0]
    if down != kill:
        parts.append(f"Down {percent(down)}")
    parts.append(f"Kill {percent(kill)}")
    return SEPARATOR.join(parts)


def lines(plan: Plan) -> list[Line]:
    """Give a line for each who may be hit, with the odds of all the attacks on them together."""
    game = plan.context.game
    targets = [seat.character for seat in plan.chosen_targets]
    attacks, not_ready, closing, holding_back = _shared_out(plan, targets)
    is_exact = all(_is_one_plain_attack(game, theirs) for theirs in attacks.values())
    affordable_trials = max(1, _ATTACKS_TRIED // len(plan.actors))
    trials = min(_MOST_TRIALS, affordable_trials)
    tallies = {} if is_exact else _tried(plan, trials)

    found = []
    for place in sorted(attacks)[:MOST_TARGETS]:
        target, theirs = targets[place], attacks[place]
        if is_exact:
            attacker, attack = theirs[0]
            odds = _exact(game, attacker, target, attack)
        else:
            odds = _estimate(tallies.pop(target.name, _Tally()), trials)
        how_many = names.counted(len(theirs), "attack")
        found.append(Line(target.name, f"{how_many}{SEPARATOR}{odds}"))
    if any(blasts.is_one(game, *each) for theirs in attacks.values() for each in theirs):
        for name, tally in list(tallies.items())[: MOST_TARGETS - len(found)]:
            found.append(Line(name, f"may be caught{SEPARATOR}{_estimate(tally, trials)}"))
    unlisted = len(attacks) - MOST_TARGETS
    if unlisted > 0:
        found.append(Line("", f"… and {names.counted(unlisted, 'more target')}"))
    if not is_exact:
        found.append(Line("", f"These are for the whole volley, and come from {trials} trials of it."))
    found += areas.holding_back(holding_back)
    if closing:
        found.append(Line("Out of reach", f"{groups.listing(closing)}. They will close in as far as they can."))
    if not_ready:
        text = f"{groups.listing(not_ready)}. Any who can get ready will do that instead."
        found.append(Line("Not ready", text))
    return found


def _is_one_plain_attack(game: Game, attacks: list[tuple[Character, Attack]]) -> bool:
    return len(attacks) == 1 and not blasts.is_one(game, *attacks[0])


class _Shares(NamedTuple):
    attacks: _AttacksByTarget
    not_ready: list[AnySeat]
    closing: list[AnySeat]  # They would only close in.
    holding_back: list[AnySeat]  # Their own weapon would catch a friend.


def _shared_out(plan: Plan, targets: list[Character]) -> _Shares:
    """Deal the attackers to the targets, and sort out those who wouldn't simply attack."""
    game = plan.context.game
    attacks: _AttacksByTarget = {}
    not_ready, closing, holding_back = [], [], []
    for position, seat in enumerate(plan.actors):
        attacker = game.turns.ready(seat.character)
        crowd = areas.crowd_round(plan.context, seat)
        place = tactics.spread(game, position, targets, attacker, plan.attack, crowd) or 0
        target = targets[place]
        try:
            attack = tactics.clear_of_friends(game, attacker, target, plan.attack, crowd)
        except Refusal:
            holding_back.append(seat)
            continue
        if attack != plan.attack:
            holding_back.append(seat)
        if tactics.would_close_in(game, attacker, target, attack):
            with suppress(Refusal):
                moved, can_attack = tactics.close_in(game, attacker, target, attack)
                if not (moved and can_attack):
                    closing.append(seat)
                    continue
                attacker = moved.character
        attack = tactics.chosen(game, attacker, target, attack)
        if tactics.preparation(game, attacker, attack) or tactics.obstacle(game, attacker, target, attack):
            not_ready.append(seat)
        else:
            attacks.setdefault(place, []).append((attacker, attack))
    return _Shares(attacks, not_ready, closing, holding_back)


def _exact(game: Game, attacker: Character, target: Character, attack: Attack) -> str:
    try:
        return of_one_attack(game, attacker, target, attack)
    except Refusal:
        return "no exact odds"


def _tried(plan: Plan, trials: int) -> dict[str, _Tally]:
    """Play the volley many times, and tally each who is hit. A panel always shows the same figures."""
    game = plan.context.game
    die = partial(random.Random(0).randint, 1)  # noqa: S311 (these are not the table's dice)
    crowds = [areas.crowd_round(plan.context, seat) for seat in plan.actors]
    tallies: dict[str, _Tally] = defaultdict(_Tally)
    for _ in range(trials):
        for victim in _try_once(plan, crowds, Dice(die)):
            tally = tallies[victim.name]
            tally.hit += 1
            if game.harm.disabled(victim):
                tally.down += 1
            if victim.state.dead:
                tally.killed += 1
    return tallies


def _try_once(plan: Plan, crowds: list[Crowd], dice: Dice) -> list[Character]:
    """Play the volley once, and give those whom it hit as it leaves them."""
    game = plan.context.game
    changed: dict[str, Character] = {}
    hit: dict[str, Character] = {}

    def now(characters: Iterable[Character]) -> list[Character]:
        return [changed.get(character.name, character) for character in characters]

    for position, (seat, at_first) in enumerate(zip(plan.actors, crowds, strict=True)):
        (attacker,) = now([seat.character])
        targets = now(target.character for target in plan.chosen_targets)
        crowd = Crowd(now(at_first.friends), now(at_first.others))
        place = tactics.spread(game, position, targets, attacker, plan.attack, crowd)
        if place is None:
            break
        with suppress(Refusal):
            for result in tactics.press_the_attack(game, attacker, targets[place], plan.attack, dice, crowd):
                changed |= {character.name: character for character in result.characters}
                if result.success:
                    hit[result.characters[-1].name] = result.characters[-1]
    return list(hit.values())


def _estimate(tally: _Tally, trials: int) -> str:
    parts = [f"Hit about {tally.hit / trials:.0%}"]
    if tally.down != tally.killed:
        parts.append(f"Down about {tally.down / trials:.0%}")
    parts.append(f"Kill about {tally.killed / trials:.0%}")
    return SEPARATOR.join(parts)
