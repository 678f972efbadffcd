"""What an attack panel can offer, and what has been chosen on it."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, Self
from zlib import crc32

from bot.engine.components import ComponentAction, entered
from bot.engine.context import Context
from bot.engine.records import AnySeat, Fight
from bot.features.fights import presses
from rules import Attack
from rules.basics.choices import Choice
from rules.game.parts.attacks import AttackOption
from rules.play import tactics

_THEIR_OWN = AttackOption("Each with their own weapon", Attack())


@dataclass(frozen=True)
class Choices(ComponentAction):
    """All that a panel shows as chosen. Names wouldn't fit in an id, so these are places in its lists."""

    who: int  # The attacker, or the first of them.
    together: bool
    seen: int  # A checksum of those lists, and of how far the turn had got.
    targets: str  # In hexadecimal, a bit for each of the fight's members.
    way: int
    range: int
    bet: int
    target_page: int
    way_page: int


@dataclass(frozen=True)
class Adjust(Choices):
    name = "attackpanel"
    part: Literal["t", "w", "r", "b"] | None = None  # Its menu: target, way, range or bet. None turns a page.
    chosen: tuple[int, ...] = entered(())


@dataclass(frozen=True)
class Shoot(Choices):
    name = "attack"
    ends_its_panel = True
    end_turn: bool = False


@dataclass(frozen=True)
class Plan:
    """An attack that is being chosen."""

    context: Context
    fight: Fight
    attackers: list[AnySeat]
    targets: tuple[int, ...] = ()
    way: int = 0
    range: str | None = None
    bet: int = 0

    @property
    def together(self) -> bool:
        return len(self.attackers) > 1

    @property
    def takes_several(self) -> bool:
        attack = self.ways[self.way].attack
        return self.together or self.context.game.attacks.covers_an_area(self.attackers[0].character, attack)

    # What there is to choose from

    @property
    def _members(self) -> list[int]:
        return sorted(self.fight.order.combatants)

    @cached_property
    def candidates(self) -> list[AnySeat]:
        """Everyone standing whom the attackers may attack, enemies first."""
        context, attacking = self.context, {seat.id for seat in self.attackers}
        others = [seat for seat in context.table.standing(self._members) if seat.id not in attacking]
        if not (context.game.house.pvp or context.is_gm):
            others = [seat for seat in others if seat.owner in {None, context.caller.user}]
        return sorted(others, key=lambda seat: seat.side == self.attackers[0].side)

    @cached_property
    def ways(self) -> list[AttackOption]:
        """A volley has those that all of its attackers share."""
        known = [self.context.known(seat, in_private=True) for seat in self.attackers]
        each = [self.context.game.attacks.options(character) for character in known]
        if not self.together:
            return each[0]
        shared = set.intersection(*({way.attack for way in ways} for ways in each))
        return [_THEIR_OWN, *(way for way in each[0] if way.attack in shared - {_THEIR_OWN.attack})]

    @cached_property
    def ranges(self) -> list[Choice]:
        game, attack = self.context.game, self.ways[self.way].attack
        return next(
            filter(None, (game.attacks.range_bands(seat.character, attack) for seat in self.attackers)), []
        )

    @cached_property
    def bets(self) -> dict[int, str]:
        game, attack = self.context.game, self.ways[self.way].attack
        first, *others = (game.checks.bets(seat.character, attack) for seat in self.attackers)
        return {bet: label for bet, label in first.items() if all(bet in theirs for theirs in others)}

    @cached_property
    def seen(self) -> int:
        progress = presses.progress(self.context, self.fight, self.attackers)
        return crc32(repr((progress, self._members, [way.attack for way in self.ways])).encode())

    # What is chosen

    @property
    def attack(self) -> Attack:
        attack = replace(self.ways[self.way].attack, range=self.range)
        return self.context.game.checks.with_bet(attack, self.bet) if self.bet else attack

    @property
    def chosen_targets(self) -> list[AnySeat]:
        return [seat for seat in self.candidates if seat.id in self.targets]

    def settled(self) -> Self:
        """With the usual range and no bet, in place of any that aren't on offer."""
        offered = [choice.value for choice in self.ranges]
        reach = self.range
        if reach not in offered:
            game, attack = self.context.game, self.ways[self.way].attack
            reach = next(
                filter(None, (game.attacks.range_name(seat.character, attack) for seat in self.attackers)), None
            )
        targets = self.targets if self.takes_several else self.targets[:1]
        return replace(self, targets=targets, range=reach, bet=self.bet if self.bet in self.bets else 0)

    def preselected(self) -> Self:
        """As in the last attack, or else sensibly."""
        game, first = self.context.game, self.attackers[0]
        last = self.fight.last_attacks.get(first.id)
        enemies = [seat.id for seat in self.candidates if seat.side != first.side]
        # A bet that has a price is never made again unasked.
        bet = last.bet if last and not any(game.checks.price_of_bet(last.bet).values()) else 0
        plan = replace(self, range=last.range, bet=bet) if last else self
        if self.together:
            return replace(plan, targets=tuple(enemies)).settled()
        again = last and last.target in {seat.id for seat in self.candidates}
        targets = [last.target] if last and again else enemies[:1]
        seen = self.context.known(first)  # A secret weapon is never the one that is offered first.
        usual = tactics.chosen(game, seen, game.bystander(seen), Attack())
        attacks = [way.attack for way in self.ways]
        wanted = Attack(weapon=game.attacks.weapon_name(seen, usual), burst=last.burst if last else None)
        way = next((attacks.index(a) for a in (wanted, replace(wanted, burst=None)) if a in attacks), 0)
        return replace(plan, targets=tuple(targets), way=way).settled()

    # To and from an id

    def choices(self, target_page: int, way_page: int) -> Choices:
        bits = sum(1 << place for place, who in enumerate(self._members) if who in self.targets)
        reach = next((place for place, choice in enumerate(self.ranges) if choice.value == self.range), 0)
        who = self.attackers[0].id
        return Choices(
            who, self.together, self.seen, f"{bits:x}", self.way, reach, self.bet, target_page, way_page
        )

    def with_choices(self, choices: Choices) -> Self:
        bits = int(choices.targets, 16)
        targets = tuple(who for place, who in enumerate(self._members) if bits >> place & 1)
        return replace(self, targets=targets, way=choices.way, bet=choices.bet).at_range(choices.range)

    def at_range(self, place: int) -> Self:
        return replace(self, range=self.ranges[place].value if place < len(self.ranges) else None)
