"""An attack that is being chosen on a panel: what is on offer, and what is chosen at first."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self
from zlib import crc32

from bot.engine import involve, knowledge
from bot.engine.components import MOST_CHOICES
from bot.engine.fight_records import LastAttack
from bot.engine.records import AnySeat
from bot.engine.reply import Reply
from bot.features.attacks import areas, strikes
from bot.features.attacks.volleys import volley
from bot.features.fights.panels import Adjust, Confirm, Panel
from rules import Attack, Refusal
from rules.basics.choices import Choice
from rules.core.model import MOST_COUNTED
from rules.game import bonds, moves, reaching
from rules.game.parts.attacks import AttackOption
from rules.play import blasts, tactics

_THEIR_OWN = AttackOption("Each with their own weapon", Attack())


@dataclass(frozen=True)
class AdjustAttack(Adjust):
    name = "attackmenu"


@dataclass(frozen=True)
class ConfirmAttack(Confirm):
    name = "attackroll"


class Plan(Panel):
    """It is an attack panel's choices, and makes the attack. `panel.py` draws it."""

    adjust_type = AdjustAttack
    confirm_type = ConfirmAttack

    # What there is to choose from

    @cached_property
    def weapons(self) -> list[AttackOption]:
        """List the attacks that they can make. A volley has those that all of its attackers share."""
        first, *others = [self._options_of(seat) for seat in self.actors]
        if not self.together:
            return first
        shared = [option for option in first if option.attack != _THEIR_OWN.attack]
        for theirs in others:
            shared = _also_in(theirs, shared)
        return [_THEIR_OWN, *shared]

    def _options_of(self, seat: AnySeat) -> list[AttackOption]:
        """List their weapons, and then the manoeuvres that they could try."""
        game = self.context.game
        known = knowledge.known(self.context, seat, in_private=True)
        found = game.attacks.options(known)
        for move in moves.listed(game).values():
            if moves.is_open_to(game, known, move):
                found.append(AttackOption(move.name, Attack(move=move.name)))
        return found

    @cached_property
    def lacks_a_weapon(self) -> bool:
        """Say whether a lone attacker has nothing to attack with. They may still try a manoeuvre."""
        if self.together or not self.weapons:
            return False
        try:
            self.context.game.attacks.weapon_name(knowledge.known(self.context, self.actor), Attack())
        except Refusal:
            return True
        return False

    @property
    def _plain_attack(self) -> Attack:
        """Give the chosen weapon's attack, with no range or bet."""
        return self.weapons[self.means].attack

    def means_on_offer(self) -> object:
        return [option.attack for option in self.weapons]

    def candidates(self) -> list[AnySeat]:
        """All who are standing can be attacked, if the house rules allow. The nearest enemies come first."""
        context = self.context
        attacking = {seat.id for seat in self.actors}
        others = [seat for seat in context.table.standing(self.members) if seat.id not in attacking]
        if not (context.game.house.pvp or context.is_gm):
            others = [seat for seat in others if seat.owner in {None, context.caller.user}]
        return sorted(others, key=lambda seat: (seat.side == self.actor.side, self.metres_to(seat) or 0))

    def takes_several(self) -> bool:
        if self.together:
            return True
        return self._covers_an_area and not self.fight.ground  # On ground, one target stands for their place.

    @property
    def _covers_an_area(self) -> bool:
        return blasts.covers_an_area(self.context.game, self.actor.character, self._plain_attack)

    def ranges(self) -> list[Choice]:
        """They are those of the first attacker whose weapon has any. Ground leaves nothing to choose."""
        if self.fight.ground:
            return []
        for seat in self.actors:
            if bands := self.context.game.attacks.range_bands(seat.character, self._plain_attack):
                return bands
        return []

    def _usual_range(self) -> str | None:
        if self.fight.ground:
            return None
        for seat in self.actors:
            if band := self.context.game.attacks.range_name(seat.character, self._plain_attack):
                return band
        return None

    def bets(self) -> dict[int, str]:
        """Give the bets that every attacker can make, with their labels."""
        checks = self.context.game.checks
        shared = checks.bets(self.actor.character, self._plain_attack)
        for seat in self.actors[1:]:
            theirs = checks.bets(seat.character, self._plain_attack)
            shared = {bet: label for bet, label in shared.items() if bet in theirs}
        return shared

    # What is chosen

    @property
    def attack(self) -> Attack:
        """Give the chosen weapon's attack, at the chosen range and with the chosen bet."""
        attack = replace(self._plain_attack, range=self.range, fate=self.fate or None)
        if self.bet:
            return self.context.game.checks.with_bet(attack, self.bet)
        return attack

    @cached_property
    def chosen_targets(self) -> list[AnySeat]:
        """List those of the chosen targets who can still be attacked."""
        return [seat for seat in self.candidates() if seat.id in self.targets]

    @cached_property
    def caught(self) -> list[AnySeat]:
        """List the chosen targets, and anyone else whom an attack on their place would catch."""
        if self.together or not (self.chosen_targets and self._covers_an_area):
            return self.chosen_targets
        there = areas.caught(self.context.table, self.actor, self.chosen_targets)
        return [seat for seat in there if seat.id != self.actor.id]

    def settled(self) -> Self:
        """The usual range and no bet take the place of any that aren't on offer."""
        plan = self
        if self.range not in [choice.value for choice in self.ranges()]:
            plan = replace(plan, range=self._usual_range())
        if self.bet not in self.bets():
            plan = replace(plan, bet=0)
        if not self.takes_several():
            plan = replace(plan, targets=self.targets[:1])
        return plan

    def preselected(self) -> Self:
        """Give the plan as their last attack was, or else as is sensible, with its menus open at that."""
        last = self.fight.last_attacks.get(self.actor.id)
        plan = replace(self, targets=self._first_targets(last))
        if last:
            # A bet that has a price is never made again unasked.
            has_a_price = any(self.context.game.checks.price_of_bet(last.bet).values())
            plan = replace(plan, range=last.range, bet=0 if has_a_price else last.bet)
        if not self.together:
            plan = plan.with_weapon(self._first_weapon(last))
        for place, seat in enumerate(self.candidates()):
            if seat.id in plan.targets:
                return replace(plan, target_page=place // MOST_CHOICES).settled()
        return plan.settled()

    def with_weapon(self, place: int) -> Self:
        """Give the plan with a weapon chosen, and its menu open at that."""
        return replace(self, means=place, means_page=place // MOST_CHOICES)

    def _first_targets(self, last: LastAttack | None) -> tuple[int, ...]:
        candidates = self.candidates()
        enemies = [seat.id for seat in candidates if seat.side != self.actor.side]
        if self.together:
            return tuple(enemies)
        for seat in candidates:
            if bonds.is_tied_to(self.actor.character, seat.character):
                return (seat.id,)
        in_reach = [seat.id for seat in candidates if self._reaches(seat)]
        is_still_there = last and last.target in [seat.id for seat in candidates]
        if last and is_still_there:
            is_another_handier = last.target not in in_reach and set(enemies) & set(in_reach)
            if last.closing_with is not None or not is_another_handier:
                return (last.target,)
        return tuple(enemies[:1])

    def _reaches(self, seat: AnySeat) -> bool:
        return reaching.reaches(self.context.game, self.actor.character, seat.character, Attack())

    def _first_weapon(self, last: LastAttack | None) -> int:
        for place, option in enumerate(self.weapons):
            if last and checksum_of(option) == last.closing_with:
                return place
        if self.lacks_a_weapon:
            return 0
        game = self.context.game
        attacker = knowledge.known(self.context, self.actor)  # A secret weapon is never offered first.
        usual = tactics.chosen(game, attacker, game.bystander(attacker), Attack())
        plain = Attack(weapon=game.attacks.weapon_name(attacker, usual))
        on_offer = [option.attack for option in self.weapons]
        for move in moves.listed(game).values():
            if move.needs_opening and Attack(move=move.name) in on_offer:  # An opening doesn't keep.
                return on_offer.index(Attack(move=move.name))
        burst = last.burst if last else None
        for wanted in (replace(plain, burst=burst), plain):
            if wanted in on_offer:
                return on_offer.index(wanted)
        return 0

    async def perform(self) -> Reply:
        context = self.context
        for who in self.targets:
            target = involve.numbered(context, who).character
            if down := context.game.down(target):
                raise Refusal(f"{target.name} is {down} now, so nothing was rolled.")
        if not self.chosen_targets:
            raise Refusal("That target can't be attacked any more, so nothing was rolled.")
        if self.together:
            return await volley(context, self.actors, self.chosen_targets, self.attack)
        return strikes.sweep(context, self.actor, self.caught, self.attack)


def checksum_of(option: AttackOption) -> int:
    """Give the number that stands for a weapon or a manoeuvre, whose name may not fit in an id."""
    return crc32(repr(option.attack).encode()) % MOST_COUNTED


def _also_in(theirs: list[AttackOption], options: list[AttackOption]) -> list[AttackOption]:
    """Keep those of the options whose attacks are among theirs too, whatever the labels."""
    attacks = {option.attack for option in theirs}
    return [option for option in options if option.attack in attacks]
