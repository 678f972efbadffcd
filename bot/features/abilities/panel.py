"""The private panel that a turn's Use button opens."""

import asyncio
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, fields, replace
from fractions import Fraction
from typing import Literal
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
from bot.engine.handlers import looks, plays
from bot.engine.records import AnySeat, Fight
from bot.engine.reply import Reply
from bot.engine.story import Part, Row, Story
from bot.features.abilities import command
from bot.features.common import remedies, telling
from bot.features.fights import presses, prompts, turns
from bot.features.fights.buttons import EndTurn, OfferUses
from rules import Line, Refusal
from rules.basics.choices import Choice
from rules.core.model import DEAD
from rules.core.requests import Use
from rules.core.steps import Mark
from rules.dice.odds import percent
from rules.dice.roller import trial_dice
from rules.play import using
from rules.sheets.ability_text import Ability


@dataclass(frozen=True)
class Chosen(ComponentAction):
    who: int
    seen: int  # A checksum of their powers and items, and of how far the turn had got.
    ability: int  # Its place among those.
    target: int
    bet: int
    ability_page: int
    target_page: int


@dataclass(frozen=True)
class AdjustUse(Chosen):
    name = "usepanel"
    part: Literal["ability", "target", "bet"] | None = None  # Its menu. None turns a page.
    chosen: tuple[int, ...] = entered(())


@dataclass(frozen=True)
class ConfirmUse(Chosen):
    name = "use"
    ends_its_panel = True
    end_turn: bool = False


class _Panel:
    def __init__(self, context: Context, fight: Fight, user: AnySeat) -> None:
        self.context = context
        self.fight = fight
        self.user = user
        self.abilities = using.usable(context.game, context.known(user, in_private=True))
        self.seen = crc32(repr((presses.progress(context, fight, [user]), self.abilities)).encode())

    def targets(self, ability: Ability) -> list[AnySeat]:
        """For what harms, enemies who are standing come first. For anything else, the user and their side."""
        living = [seat for seat in self.context.table.fighters(self.fight) if not seat.character.state.dead]
        side = self.user.side
        if ability.is_hostile:
            return sorted(
                living,
                key=lambda seat: (seat.side == side, bool(self.context.game.down(seat.character)), seat.id),
            )
        return sorted(living, key=lambda seat: (seat.id != self.user.id, seat.side != side, seat.id))

    def starting_with(self, place: int) -> Chosen:
        target = self.targets(self.abilities[place])[0]
        return Chosen(self.user.id, self.seen, place, target.id, 0, place // MOST_CHOICES, 0)

    def request(self, chosen: Chosen) -> Use:
        request = Use(name=self.abilities[chosen.ability].name)
        return self.context.game.checks.with_bet(request, chosen.bet) if chosen.bet else request

    def draw(self, chosen: Chosen) -> Reply:
        context, ability = self.context, self.abilities[chosen.ability]
        user, target = self.user.character, context.seat(chosen.target).character
        lines: list[Part] = [Line(ability.name, str(ability))]
        if ability.area:
            lines.append(Row("For several targets, use", command=f"/use name:{ability.name} target:…"))
        try:
            using.use(context.game, user, target, self.request(chosen), trial_dice())
        except Refusal as refusal:
            lines.append(Line("", remedies.with_advice(refusal), mark=Mark.WARNING))
            buttons = [Button("End turn", EndTurn(self.fight.turn, self.user.id), primary=True)]
        else:
            lines += self._odds(chosen)
            price = self._price(chosen)
            buttons = [
                Button(telling.priced("Use it", price), ConfirmUse(**vars(chosen))),
                Button(
                    telling.priced("Use it and end turn", price),
                    ConfirmUse(**vars(chosen), end_turn=True),
                    primary=True,
                ),
            ]
        title = (
            f"{user.name} uses {ability.name} on {'themselves' if target.name == user.name else target.name}"
        )
        buttons += self._page_turners(chosen)
        return Reply(
            Story(title, tuple(lines)), private=True, buttons=tuple(buttons), menus=self._menus(chosen)
        )

    def _price(self, chosen: Chosen) -> Counter[str]:
        return command.price(self.context.game, self.abilities[chosen.ability], chosen.bet)

    def _odds(self, chosen: Chosen) -> list[Line]:
        game, target = self.context.game, self.context.known(self.context.seat(chosen.target), in_private=True)
        if not self.context.may_know(target):
            return [Line("", f"{target.name} is hidden, so there are no odds.")]
        with suppress(Refusal):  # It is beyond exact odds.
            endings = command.endings(game, self.user.character, target, self.request(chosen))
            parts = [f"Works {percent(1 - endings.get(using.FAILS, Fraction()))}"]
            parts += [f"Kill {percent(endings[DEAD])}"] if DEAD in endings else []
            return [Line(" · ".join(parts))]
        return []

    def _menus(self, chosen: Chosen) -> tuple[Menu, ...]:
        game, user, ability = self.context.game, self.user.character, self.abilities[chosen.ability]
        abilities = [
            Choice(str(place), telling.ability_choice(user, each).label)
            for place, each in enumerate(self.abilities)
        ]
        targets = [
            Choice(str(seat.id), telling.choice(game, seat.character).label) for seat in self.targets(ability)
        ]
        menus = [
            Menu(
                Options("Power or item", page(abilities, chosen.ability_page), (str(chosen.ability),)),
                AdjustUse(**vars(chosen), part="ability"),
            ),
            Menu(
                Options("Target", page(targets, chosen.target_page), (str(chosen.target),)),
                AdjustUse(**vars(chosen), part="target"),
            ),
        ]
        with suppress(Refusal):  # Such as a missing Occult Rank, which the panel has said.
            if game.checks.bet_option and len(bets := using.bets(game, user, Use(name=ability.name))) > 1:
                kind = game.checks.bet_option.capitalize()
                offered = tuple(Choice(str(bet), f"{kind} {label}") for bet, label in bets.items())
                menus.append(
                    Menu(Options(kind, offered, (str(chosen.bet),)), AdjustUse(**vars(chosen), part="bet"))
                )
        return tuple(menus)

    def _page_turners(self, chosen: Chosen) -> list[Button]:
        same, targets = AdjustUse(**vars(chosen)), self.targets(self.abilities[chosen.ability])
        return [
            *page_turner(
                "More to use", self.abilities, same.ability_page, lambda to: replace(same, ability_page=to)
            ),
            *page_turner("More targets", targets, same.target_page, lambda to: replace(same, target_page=to)),
        ]


@looks(OfferUses)
async def _open(context: Context, press: OfferUses) -> Reply:
    fight = presses.require_turn(context, press.turn)
    theirs = presses.require_own_holders(context, fight)
    for seat in theirs:
        if (panel := _Panel(context, fight, seat)).abilities:
            return await asyncio.to_thread(panel.draw, panel.starting_with(0))
    raise prompts.redirection(context, fight, f"{theirs[0].character.name} has no power or item to use.")


def _reopened(context: Context, chosen: Chosen) -> _Panel:
    fight, user = presses.require_holder(context, chosen.who)
    panel = _Panel(context, fight, user)
    if panel.seen != chosen.seen or chosen.target not in fight.order.combatants:
        raise presses.panel_is_stale(context, fight)
    return panel


@looks(AdjustUse)
async def _adjust(context: Context, press: AdjustUse) -> Reply:
    panel = _reopened(context, press)
    chosen = Chosen(*(getattr(press, field.name) for field in fields(Chosen)))
    match press.part, press.chosen:
        case "ability", (place,):
            chosen = panel.starting_with(place)
        case "target", (target,):
            chosen = replace(chosen, target=target)
        case "bet", (bet,):
            chosen = replace(chosen, bet=bet)
    return replace(await asyncio.to_thread(panel.draw, chosen), in_place=True)


@plays(ConfirmUse)
def _confirm(context: Context, press: ConfirmUse) -> Reply:
    panel = _reopened(context, press)
    with prompts.redirecting(context, panel.fight):
        reply = command.apply(context, panel.user, [context.seat(press.target)], panel.request(press))
    return turns.then_end(context, [panel.user], reply) if press.end_turn else reply
