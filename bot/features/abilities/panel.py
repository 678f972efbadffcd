"""The private panel that a turn's Use button opens."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Self

from bot.engine import involve, jobs, knowledge
from bot.engine.components import MOST_CHOICES
from bot.engine.context import Context
from bot.engine.handlers import handles
from bot.engine.records import AnySeat
from bot.engine.reply import Reply
from bot.engine.story import Passage, Pointer, Story
from bot.features.abilities import command
from bot.features.attacks import areas
from bot.features.common import telling
from bot.features.fights import presses, prompts
from bot.features.fights.buttons import OfferUses
from bot.features.fights.panels import Adjust, Confirm, Panel
from rules import Line, Refusal
from rules.basics import names
from rules.basics.errors import OutOfReach
from rules.core.model import DEAD
from rules.core.requests import Use
from rules.core.steps import Mark
from rules.dice.odds import percent
from rules.dice.roller import trial_dice
from rules.play import using
from rules.sheets.ability_text import Ability


@dataclass(frozen=True)
class AdjustUse(Adjust):
    name = "useadjust"


@dataclass(frozen=True)
class ConfirmUse(Confirm):
    name = "useconfirm"


class UsePanel(Panel):
    """It offers one holder's powers and items, for use on one target."""

    adjust_type = AdjustUse
    confirm_type = ConfirmUse

    @cached_property
    def abilities(self) -> list[Ability]:
        """List the powers and items that the caller knows the actor to have."""
        return using.usable(self.context.game, knowledge.known(self.context, self.actor, in_private=True))

    @property
    def ability(self) -> Ability:
        return self.abilities[self.means]

    @property
    def target(self) -> AnySeat:
        return involve.numbered(self.context, self.targets[0])

    @property
    def request(self) -> Use:
        """Give the use of the chosen power or item, with the chosen bet."""
        request = Use(name=self.ability.name, fate=self.fate or None)
        if self.bet:
            return self.context.game.checks.with_bet(request, self.bet)
        return request

    def means_on_offer(self) -> object:
        return self.abilities

    def candidates(self) -> list[AnySeat]:
        """For what harms, enemies who are standing come first. For anything else, the user and their side."""
        game, user = self.context.game, self.actor
        living = [seat for seat in self.context.table.fighters(self.fight) if not seat.character.state.dead]
        if self.ability.is_hostile:
            nearest_first = sorted(living, key=lambda seat: (self.metres_to(seat) or 0, seat.id))
            return sorted(
                nearest_first, key=lambda seat: (seat.side == user.side, bool(game.down(seat.character)))
            )
        return sorted(living, key=lambda seat: (seat.id != user.id, seat.side != user.side, seat.id))

    def with_means(self, place: int) -> Self:
        """Another power or item starts afresh, with its own likeliest target and no bet."""
        panel = replace(self, means=place, means_page=place // MOST_CHOICES, bet=0, fate=False, target_page=0)
        return replace(panel, targets=(panel.candidates()[0].id,))

    @property
    def caught(self) -> list[AnySeat]:
        """List the target, and anyone else whom harm to their place would catch."""
        if self.ability.area and self.ability.is_hostile:
            return areas.caught(self.context.table, self.actor, [self.target])
        return [self.target]

    def price(self) -> Mapping[str, int]:
        return command.price(self.context.game, self.ability, self.bet)

    async def perform(self) -> Reply:
        return command.use_on(self.context, self.actor, self.caught, self.request)

    def draw(self) -> Reply:
        game, ability = self.context.game, self.ability
        user, target = self.actor.character, self.target.character
        lines: list[Passage] = [Line(ability.name, str(ability))]
        if others := self.caught[1:]:
            mark = Mark.WARNING if areas.friends_among(self.actor, others) else Mark.NONE
            lines.append(Line("It also catches", names.listing(telling.names_of(others)), mark=mark))
        elif ability.area and not self.fight.ground:
            lines.append(Pointer("For several targets, use", command=f"/use name:{ability.name} target:…"))
        try:
            using.use(game, user, target, self.request, trial_dice())
        except Refusal as refusal:
            lines.append(self.warning(refusal))
            buttons = self.close_in_button(self.target) if isinstance(refusal, OutOfReach) else []
            buttons.append(self.end_turn_button())
            buttons[0] = replace(buttons[0], primary=True)
        else:
            lines += self._odds()
            buttons = self.confirm_buttons("Use it")
            if game.checks.is_rolled(ability):
                buttons += self.fate_button(Use)
        buttons += self.more_means("More to use", self.abilities) + self.more_targets()

        labels = [telling.ability_choice(user, each).label for each in self.abilities]
        menus = [
            self.means_menu("Power or item", labels),
            self.target_menu(lambda seat: telling.choice(game, seat.character).label),
            *self.bet_menu(self._bets()),
        ]
        whom = "themselves" if target.name == user.name else target.name
        story = Story(f"{user.name} uses {ability.name} on {whom}", tuple(lines))
        return Reply(story, private=True, buttons=tuple(buttons), menus=tuple(menus))

    def _odds(self) -> list[Line]:
        context = self.context
        target = knowledge.known(context, self.target, in_private=True)
        if not knowledge.may_know(context, target):
            return [Line("", f"{target.name} is hidden, so there are no odds.")]
        try:
            endings = command.endings(context.game, self.actor.character, target, self.request)
        except Refusal:  # It is beyond exact odds.
            return []
        text = f"Works {percent(1 - endings.get(using.FAILS, Fraction()))}"
        if DEAD in endings:
            text += f" · Kill {percent(endings[DEAD])}"
        return [Line(text)]

    def _bets(self) -> dict[int, str]:
        try:
            return using.bets(self.context.game, self.actor.character, Use(name=self.ability.name))
        except Refusal:  # Such as a missing Occult Rank, which the panel has said.
            return {}


@handles(OfferUses, jobs.look)
async def _open(context: Context, press: OfferUses) -> Reply:
    fight = presses.require_turn(context, press.turn)
    theirs = presses.require_own_holders(context, fight)
    for seat in theirs:
        panel = UsePanel(context, fight, [seat])
        if panel.abilities:
            return await panel.with_means(0).shown()
    raise prompts.redirection(context, fight, f"{theirs[0].character.name} has no power or item to use.")


_adjust = handles(AdjustUse, jobs.look)(UsePanel.adjust)
_confirm = handles(ConfirmUse, jobs.play)(UsePanel.confirm)
