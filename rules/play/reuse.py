"""A mock fight's attacks, each of which is worked out by the rules only the first time that it is met.

With the same dice, they come to just what the rules would.
"""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from rules.basics.errors import Refusal
from rules.core.model import PARRYING, Character, Sheet
from rules.core.requests import Attack
from rules.dice.remembered import Noting, Remembered
from rules.dice.roller import Dice
from rules.game import bonds
from rules.game.game import Game
from rules.game.parts.aspects import Aspects
from rules.play import tactics
from rules.play.blasts import Crowd

_USUAL = Attack()
_MOST_CASES = 5000  # Past this it forgets them all, so that a long forecast holds little memory.


class PlainAttacks:
    """It plays every attack by the rules."""

    def __init__(self, game: Game) -> None:
        self._game = game

    def prepared(self, character: Character) -> Character:
        """Give the character as they enter the fight."""
        return character

    def within_reach(self, attacker: Character, targets: Sequence[Character], crowd: Crowd) -> list[int]:
        """Give the indexes of the targets among whom the attacker would choose."""
        return tactics.within_reach(self._game, attacker, targets, _USUAL, crowd)

    def attack(self, attacker: Character, target: Character, dice: Dice, crowd: Crowd) -> list[Character]:
        """Play one action, and give whom it has changed. There are none if the attacker can do no more."""
        try:
            results = tactics.press_the_attack(self._game, attacker, target, _USUAL, dice, crowd)
        except Refusal:  # Their weapon may be unable to fire again this round.
            return []
        changed: list[Character] = []
        for result in results:
            changed += result.characters
        return changed


class _Change(NamedTuple):
    """It holds the fields that a rule has changed in one character, with their new values."""

    outside_state: dict[str, Any]
    in_state: dict[str, Any]

    @classmethod
    def between(cls, before: Character, after: Character) -> "_Change":
        outside_state = _differing(vars(before), vars(after))
        outside_state.pop("state", None)
        return cls(outside_state, _differing(vars(before.state), vars(after.state)))

    def made_to(self, character: Character) -> Character:
        if not (self.in_state or self.outside_state):
            return character
        return character.but(state=character.state.but(**self.in_state), **self.outside_state)


def _differing(before: dict[str, Any], after: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in after.items() if value != before[name]}


@dataclass(frozen=True, slots=True)
class _Try:
    """It is what has come of an action, as far as the attacker goes."""

    change: _Change | None  # None if they could do nothing.
    blow: Hashable = None  # What decides the harm, if it has hit.


class ReusedAttacks(PlainAttacks):
    """It remembers an attack in two halves, since a whole pair of fighters is seldom met twice."""

    def __init__(self, game: Game, aspects: Aspects[Any]) -> None:
        super().__init__(game)
        self._aspects = aspects
        self._tries: Remembered[_Try] = Remembered()
        self._harm: Remembered[_Change] = Remembered()
        self._reach: dict[Hashable, list[int]] = {}
        self._sheets: list[Sheet] = []  # Each that differs from the others.
        self._sheets_met: dict[int, tuple[Sheet, int, bool]] = {}

    def prepared(self, character: Character) -> Character:
        return self._condensed(character)

    def _condensed(self, character: Character) -> Character:
        if self._is_unusual(character):
            return character
        condensed: Character = self._aspects.condensed(character)
        return condensed

    def within_reach(self, attacker: Character, targets: Sequence[Character], crowd: Crowd) -> list[int]:
        if attacker.position is None or self._may_blast(attacker):
            return super().within_reach(attacker, targets, crowd)
        case = self._kind(attacker), attacker.state.last_weapon, _where(attacker), *map(_where, targets)
        if case not in self._reach:
            self._reach[case] = super().within_reach(attacker, targets, crowd)
        return self._reach[case]

    def attack(self, attacker: Character, target: Character, dice: Dice, crowd: Crowd) -> list[Character]:
        if self._is_unusual(attacker) or self._is_unusual(target) or self._may_blast(attacker):
            return [self._condensed(each) for each in super().attack(attacker, target, dice, crowd)]

        first_die = len(dice.thrown)
        pair = self._as_attacker(attacker), self._as_guard(target)
        if tried := self._tries.recall(pair, dice):
            if tried.change is None:
                return []
            if tried.blow is None:
                return [tried.change.made_to(attacker)]
            if harm := self._harm.recall((tried.blow, self._as_victim(target)), dice):
                return [tried.change.made_to(attacker), harm.made_to(target)]
        return self._learn(pair, attacker, target, Noting(dice, dice.thrown[first_die:]))

    def _learn(self, pair: Hashable, attacker: Character, target: Character, dice: Noting) -> list[Character]:
        """Play an attack by the rules, and remember both its halves."""
        if len(self._tries) + len(self._harm) + len(self._reach) > _MOST_CASES:
            self._tries, self._harm, self._reach = Remembered(), Remembered(), {}
        try:
            results = tactics.press_the_attack(self._game, attacker, target, _USUAL, dice)
        except Refusal:
            results = []
        if not results:
            self._tries.learn(pair, [], _Try(None))
            return []

        last = results[-1]
        attacker_after = last.characters[0]
        change = _Change.between(attacker, attacker_after)
        if not (last.rolled and last.success):
            self._tries.learn(pair, dice.throws, _Try(change))
            return [attacker_after]
        blow = self._kind(attacker), _effects(attacker), attacker_after.state.last_weapon
        target_after = self._condensed(last.characters[1])
        self._tries.learn(pair, dice.throws[:1], _Try(change, blow))
        self._harm.learn(
            (blow, self._as_victim(target)), dice.throws[1:], _Change.between(target, target_after)
        )
        return [attacker_after, target_after]

    # What makes two fighters alike

    def _is_unusual(self, character: Character) -> bool:
        """Say whether an attack could turn on their name, or their wounds be needed one by one."""
        if not (character.state.effects or character.sheet.homebrew):
            return False
        is_healing = any(change.kind == "heal" for _, change in self._game.harm.recurring(character, "round"))
        return is_healing or PARRYING in character.state.effects or bonds.is_in_a_hold(character)

    def _of_their_sheet(self, character: Character) -> tuple[Sheet, int, bool]:
        sheet = character.sheet
        if id(sheet) not in self._sheets_met:
            if sheet not in self._sheets:
                self._sheets.append(sheet)
            arms = self._game.attacks.arms(character)
            has_area = any(
                self._game.attacks.covers_an_area(character, Attack(weapon=arm.name)) for arm in arms
            )
            self._sheets_met[id(sheet)] = sheet, self._sheets.index(sheet), has_area
        return self._sheets_met[id(sheet)]

    def _may_blast(self, attacker: Character) -> bool:
        return attacker.position is not None and self._of_their_sheet(attacker)[2]

    def _kind(self, character: Character) -> Hashable:
        return self._of_their_sheet(character)[1], character.npc, character.hidden

    def _as_attacker(self, attacker: Character) -> Hashable:
        state = attacker.state
        lying = (*state.dropped.items(), *state.dropped_at.items()) if state.dropped else None
        in_every_game = state.last_weapon, state.moved, state.held_back, lying, _effects(attacker)
        return self._kind(attacker), _where(attacker), in_every_game, self._aspects.attacking(attacker)

    def _as_guard(self, target: Character) -> Hashable:
        return self._kind(target), _where(target), _effects(target), self._aspects.guarding(target)

    def _as_victim(self, target: Character) -> Hashable:
        spent = tuple(target.state.spent.items())
        return self._kind(target), spent, _effects(target), self._aspects.suffering(target)


def _effects(character: Character) -> Hashable:
    state = character.state
    return (*state.reminders.items(), *state.effects.items()) if state.reminders else None


def _where(character: Character) -> Hashable:
    position = character.position
    return (position.spot, position.has_left) if position else None


def attacks_for(game: Game) -> PlainAttacks:
    """Give the quickest way that a game has of playing mock attacks. It is for the fights of one forecast."""
    aspects = game.attacks.aspects
    return ReusedAttacks(game, aspects) if aspects else PlainAttacks(game)
