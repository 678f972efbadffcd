"""The private panel on which a turn's deed is chosen: what to do it with, to whom, and with what bet.

A panel keeps nothing in memory. Each of its controls holds all that is chosen, and a press rebuilds it.
"""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sized
from dataclasses import dataclass, replace
from functools import cached_property
from typing import ClassVar, Literal, Self
from zlib import crc32

from bot.engine.components import (
    MOST_CHOICES,
    Button,
    ComponentAction,
    Menu,
    Options,
    entered,
    page,
    page_turner,
)
from bot.engine.context import Context
from bot.engine.fight_records import Fight
from bot.engine.records import AnySeat
from bot.engine.reply import Reply
from bot.features.common import prices, remedies, telling
from bot.features.fights import announcing, presses, prompts, turns
from bot.features.fights.buttons import EndTurn, MoveTo
from bot.features.ground import destinations
from rules import Line, Refusal
from rules.basics.choices import Choice, explained
from rules.basics.errors import OutOfReach
from rules.core.ground import in_metres
from rules.core.steps import Mark
from rules.game import reaching, travel
from rules.game.travel import Destination

# An id has room for only a letter: the target, the means, the range or the bet.
MenuName = Literal["t", "m", "r", "b"]


@dataclass(frozen=True)
class Chosen(ComponentAction):
    """All that a panel shows as chosen. Names wouldn't fit in an id, so these are places in its lists."""

    who: int  # The actor, or the first of them.
    together: bool
    checksum: int
    targets: str  # In hexadecimal, a bit for each of the fight's members.
    means: int
    range: int
    bet: int
    target_page: int
    means_page: int
    fate: bool


@dataclass(frozen=True)
class Adjust(Chosen):
    """It redraws the panel. Each kind of panel has a subclass, with a name of its own."""

    menu: MenuName | None = None  # A button has none, and only redraws it as its other fields say.
    chosen: tuple[int, ...] = entered(())


@dataclass(frozen=True)
class Confirm(Chosen):
    """It does the deed. Each kind of panel has a subclass of this too."""

    ends_its_panel = True
    end_turn: bool = False
    price: str = prices.FREE  # A checksum of what the button showed.


@dataclass(frozen=True)
class Panel(ABC):
    """A deed that is being chosen. A subclass says what is on offer, draws it, and does it."""

    adjust_type: ClassVar[type[Adjust]]
    confirm_type: ClassVar[type[Confirm]]

    context: Context
    fight: Fight
    actors: list[AnySeat]
    targets: tuple[int, ...] = ()
    means: int = 0  # The place of the weapon, power or item among those on offer.
    range: str | None = None
    bet: int = 0
    target_page: int = 0
    means_page: int = 0
    fate: bool = False

    # What a kind of panel supplies

    @abstractmethod
    def means_on_offer(self) -> object:
        """Give whatever `means` is a place in. If that changes, the panel is stale."""

    @abstractmethod
    def candidates(self) -> list[AnySeat]:
        """List whom it can be done to, the likeliest first."""

    @abstractmethod
    def draw(self) -> Reply:
        """Draw the panel. This runs in a thread, since odds take a while."""

    @abstractmethod
    def price(self) -> Mapping[str, int]:
        """Give what the deed will spend, as it is chosen."""

    @abstractmethod
    async def perform(self) -> Reply:
        """Do the deed as it is chosen."""

    def ranges(self) -> list[Choice]:
        """List the ranges on offer. By default there are none."""
        return []

    def takes_several(self) -> bool:
        """Say whether several targets can be chosen. By default only one can."""
        return False

    def with_means(self, place: int) -> Self:
        """Give the panel with another weapon, power or item chosen."""
        return replace(self, means=place)

    def settled(self) -> Self:
        """Give the panel with any choice mended that another has made impossible."""
        return self

    # To and from an id

    @property
    def actor(self) -> AnySeat:
        return self.actors[0]

    @property
    def together(self) -> bool:
        return len(self.actors) > 1

    def metres_to(self, seat: AnySeat) -> float | None:
        """Give how far someone is from the actor, if the fight has ground."""
        return reaching.metres_between(self.actor.character, seat.character)

    def with_distance(self, seat: AnySeat, label: str) -> str:
        """Put how far someone is after their name in a label, if the fight has ground."""
        metres = self.metres_to(seat)
        if metres is None or self.together:
            return label
        name = seat.character.name
        return explained(name, in_metres(metres) if metres else "here").label + label.removeprefix(name)

    @cached_property
    def members(self) -> list[int]:
        """List the numbers of everyone in the fight, in an order that turns don't change."""
        return sorted(self.fight.order.combatants)

    @cached_property
    def checksum(self) -> int:
        """It covers the panel's lists and how far the turn has got, so that a panel can be used only once."""
        progress = _progress(self.context, self.fight, self.actors)
        covered = progress, self.members, self.means_on_offer()
        if self.fight.ground:  # It has shown ranges, and who would be caught.
            return crc32(repr((covered, self.fight.ground)).encode())
        return crc32(repr(covered).encode())

    def _chosen(self) -> Chosen:
        bits = 0
        for place, who in enumerate(self.members):
            if who in self.targets:
                bits |= 1 << place
        ranges = [choice.value for choice in self.ranges()]
        return Chosen(
            who=self.actor.id,
            together=self.together,
            checksum=self.checksum,
            targets=f"{bits:x}",
            means=self.means,
            range=ranges.index(self.range) if self.range in ranges else 0,
            bet=self.bet,
            target_page=self.target_page,
            means_page=self.means_page,
            fate=self.fate,
        )

    @classmethod
    def reopened(cls, context: Context, chosen: Chosen) -> Self:
        """Rebuild the panel that a control is on. If the fight has moved on since, the press is refused."""
        fight, holder = presses.require_holder(context, chosen.who)
        group = prompts.acting_together(context.table, fight) if chosen.together else []
        panel = cls(context, fight, group or [holder])
        if panel.checksum != chosen.checksum or not panel.candidates():
            why = "That panel has been used, or the fight has moved on since, so nothing was rolled."
            raise prompts.redirection(context, fight, why)

        bits = int(chosen.targets, 16)
        targets = []
        for place, who in enumerate(panel.members):
            if bits & (1 << place):
                targets.append(who)
        panel = replace(panel, targets=tuple(targets), means=chosen.means, bet=chosen.bet, fate=chosen.fate)
        panel = panel._at_range(chosen.range)
        return replace(panel, target_page=chosen.target_page, means_page=chosen.means_page)

    def _at_range(self, place: int) -> Self:
        ranges = self.ranges()
        if place < len(ranges):
            return replace(self, range=ranges[place].value)
        return replace(self, range=None)

    # What its controls do

    async def shown(self) -> Reply:
        """Draw the panel without holding up other tables."""
        return await asyncio.to_thread(self.draw)

    @classmethod
    async def adjust(cls, context: Context, press: Adjust) -> Reply:
        """Redraw a panel with what has just been picked from one of its menus."""
        panel = cls.reopened(context, press)._with_pick(press.menu, press.chosen)
        return replace(await panel.settled().shown(), in_place=True)

    def _with_pick(self, menu: MenuName | None, picked: tuple[int, ...]) -> Self:
        match menu, picked:
            case "t", _ if self.takes_several():
                on_this_page = {seat.id for seat in page(self.candidates(), self.target_page)}
                on_other_pages = [who for who in self.targets if who not in on_this_page]
                return replace(self, targets=(*on_other_pages, *picked))
            case "t", (target,):
                return replace(self, targets=(target,))
            case "m", (place,):
                return self.with_means(place)
            case "r", (place,):
                return self._at_range(place)
            case "b", (bet,):
                return replace(self, bet=bet)
        return self

    @classmethod
    async def confirm(cls, context: Context, press: Confirm) -> Reply:
        """Do a panel's deed, and end the turn too if that was the button."""
        panel = cls.reopened(context, press)
        with prompts.redirecting(context, panel.fight):
            prices.require_as_shown(press.price, context.game, panel.bet, panel.price())
            reply = await panel.perform()
        if press.end_turn:
            return turns.then_end(context, panel.actors, reply)
        return reply

    # Controls for `draw` to put on it

    def adjusting(self, menu: MenuName | None = None) -> Adjust:
        """Give the action that redraws the panel, for a menu or a button."""
        return self.adjust_type(**vars(self._chosen()), menu=menu)

    def target_menu(self, label_of: Callable[[AnySeat], str]) -> Menu:
        """Make the menu of targets, at its present page."""
        offered = []
        for seat in page(self.candidates(), self.target_page):
            offered.append(Choice(str(seat.id), self.with_distance(seat, label_of(seat))))
        options = Options("Target", tuple(offered), tuple(map(str, self.targets)))
        if self.takes_several():
            options = replace(options, label="Targets", most=MOST_CHOICES, least=0)
        return Menu(options, self.adjusting("t"))

    def means_menu(self, title: str, labels: list[str]) -> Menu:
        """Make the menu of weapons, powers or items, at its present page."""
        offered = [Choice(str(place), label) for place, label in enumerate(labels)]
        return Menu(Options(title, page(offered, self.means_page), (str(self.means),)), self.adjusting("m"))

    def range_menu(self) -> list[Menu]:
        """Make the menu of ranges, if there are any."""
        offered = [Choice(str(place), choice.label) for place, choice in enumerate(self.ranges())]
        if not offered:
            return []
        action = self.adjusting("r")
        return [Menu(Options("Range", tuple(offered), (str(action.range),)), action)]

    def bet_menu(self, labels: Mapping[int, str]) -> list[Menu]:
        """Make the menu of bets, if there is more than one."""
        bet_option = self.context.game.checks.bet_option
        if bet_option is None or len(labels) < 2:
            return []
        kind = bet_option.capitalize()
        offered = [Choice(str(bet), f"{kind} {label}") for bet, label in labels.items()]
        return [Menu(Options(kind, tuple(offered), (str(self.bet),)), self.adjusting("b"))]

    def more_targets(self) -> list[Button]:
        """Make the button that turns the menu of targets, if that has several pages."""
        same = self.adjusting()
        return page_turner(
            "More targets", self.candidates(), self.target_page, lambda to: replace(same, target_page=to)
        )

    def more_means(self, label: str, means: Sized) -> list[Button]:
        """Make the button that turns the menu of weapons, powers or items, if that has several pages."""
        same = self.adjusting()
        return page_turner(label, means, self.means_page, lambda to: replace(same, means_page=to))

    def confirm_buttons(self, verb: str) -> list[Button]:
        """Make the two buttons that do the deed, each with what it will spend."""
        game, price = self.context.game, self.price()
        press = self.confirm_type(**vars(self._chosen()), price=prices.checksum(game, self.bet, price))
        return [
            Button(telling.priced(verb, price), press),
            Button(telling.priced(f"{verb} and end turn", price), replace(press, end_turn=True), primary=True),
        ]

    def fate_button(self, kind: type) -> list[Button]:
        """Make the button that puts Fate on the roll or takes it off, for one who has any to spend."""
        game = self.context.game
        if self.together or not game.has(kind, "fate") or game.harm.left(self.actor.character, "Fate") < 1:
            return []
        label = "Keep Fate" if self.fate else "Use Fate if it fails"
        return [Button(label, replace(self.adjusting(), fate=not self.fate))]

    def warning(self, obstacle: Refusal) -> Line:
        """Say why the deed can't be done. Distance needs no advice, since it has a button."""
        text = str(obstacle) if isinstance(obstacle, OutOfReach) else remedies.with_advice(obstacle)
        return Line("", text, mark=Mark.WARNING)

    def close_in_button(self, target: AnySeat, means: int | None = None) -> list[Button]:
        """Make the button that moves the actor towards a target who is out of reach, if they can move."""
        metres, ground = self.metres_to(target), self.fight.ground
        if not (metres and ground and target.character.position):
            return []
        to = Destination(target.character.name, target.character.position.spot)
        try:
            moved = travel.go(self.context.game, self.actor.character, to)
        except Refusal:
            return []
        left = reaching.metres_between(moved.character, target.character) or 0
        label = destinations.closing_in(metres, left, takes_an_action=travel.took_an_action(moved))
        press = MoveTo(self.fight.turn, ground.moves, self.actor.id, destinations.key_of(target), means)
        return [Button(label, press)]

    def end_turn_button(self) -> Button:
        """Make the button for when the deed can't be done."""
        return Button("End turn", EndTurn(self.fight.turn, self.actor.id))


def _progress(context: Context, fight: Fight, actors: list[AnySeat]) -> object:
    """Give a value that changes with each turn, and with each deed of the actors'."""
    deeds = [(seat.id, fight.acted.get(seat.id)) for seat in actors]
    if fight.channel == context.caller.channel or announcing.is_told_here(context, fight):
        return fight.turn, deeds
    # What is done out of the fight's sight isn't counted in it, so any new entry has to count.
    return fight.turn, deeds, context.last_entry
