"""The private panel that a turn's Attack buttons open."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from bot.engine import jobs, knowledge
from bot.engine.components import Button, Menu
from bot.engine.context import Context
from bot.engine.fight_records import Fight
from bot.engine.handlers import handles
from bot.engine.records import AnySeat
from bot.engine.reply import Reply
from bot.engine.story import Story
from bot.features.attacks import areas, strikes, volley_odds
from bot.features.attacks.plans import AdjustAttack, ConfirmAttack, Plan, checksum_of
from bot.features.common import groups, telling
from bot.features.fights import presses, prompts, quick_buttons
from bot.features.fights.buttons import Aim, AimTogether
from rules import Attack, Line, Refusal
from rules.basics import names
from rules.basics.choices import SEPARATOR, explained
from rules.basics.errors import OutOfReach, Remedy
from rules.core import packs
from rules.core.model import Character
from rules.core.steps import Mark
from rules.dice.odds import percent
from rules.dice.roller import trial_dice
from rules.game import moves
from rules.game.parts.attacks import AttackOption
from rules.play import acting, stakes, tactics


class AttackPanel(Plan):
    """It draws a plan, with its odds and its price."""

    def draw(self) -> Reply:
        obstacle = self._obstacle()
        if obstacle:
            lines = [self.warning(obstacle), *self._after_closing_in(obstacle)]
            buttons = self._buttons_past(obstacle)
        else:
            lines = self._prospects()
            buttons = self.confirm_buttons("Roll") + self.fate_button(Attack)
        if self.lacks_a_weapon and len(self.weapons) > 1 and not self.attack.move:
            lines.append(Line("", "They can still try a manoeuvre. Choose one from the menu."))
        buttons += self.more_targets() + self.more_means("More weapons", self.weapons) + self._other_attacker()
        title = groups.sentence(self.actors, "attack", groups.listing(self.caught) or "…")
        menus = self._menus(with_odds=not obstacle and not self.together)
        return Reply(Story(title, tuple(lines)), private=True, menus=tuple(menus), buttons=tuple(buttons))

    def _obstacle(self) -> Refusal | None:
        """Say why the attack can't be made as it is chosen. In a volley, each does what they can."""
        game, attacker = self.context.game, self.actor.character
        if not self.chosen_targets:
            return Refusal("Choose whom to attack.")
        if self.together:
            return None
        # What a manoeuvre needs of its target, such as a weapon in hand, is there for anyone to see.
        if self.attack.move:
            target = knowledge.known(self.context, self.chosen_targets[0])
            return tactics.obstacle(game, attacker, target, self.attack)
        return tactics.obstacle(game, attacker, self._stand_in(self.chosen_targets[0]), self.attack)

    def _stand_in(self, target: AnySeat) -> Character:
        return self.context.game.bystander(self.actor.character, target.character)

    def _buttons_past(self, obstacle: Refusal) -> list[Button]:
        """The main button gets past the obstacle: by mending, closing in, switching, or ending the turn."""
        if self.together or not self.chosen_targets:
            return []
        game, attacker = self.context.game, self.actor.character
        buttons = []
        mending = tactics.preparation(game, attacker, self.attack)
        has_actions = obstacle.remedy is not Remedy.END_THE_TURN
        if mending and has_actions and mending in acting.quick_actions(game, attacker):
            buttons.append(quick_buttons.action_button(self.fight, self.actor, mending))
        if isinstance(obstacle, OutOfReach):
            buttons += self.close_in_button(self.chosen_targets[0], checksum_of(self.weapons[self.means]))
        buttons += self._other_weapon()
        buttons.append(self.end_turn_button())
        buttons[0] = replace(buttons[0], primary=True)
        return buttons

    def _other_weapon(self) -> list[Button]:
        """Offer the first of their own weapons that can be used now. Bare hands don't count."""
        game, attacker = self.context.game, self.actor.character
        target = self._stand_in(self.chosen_targets[0])
        for place, option in enumerate(self.weapons):
            name = option.attack.weapon or ""
            is_their_own = name in game.equipment.natural_weapons(attacker) or packs.named(attacker, name)
            if is_their_own and not tactics.obstacle(game, attacker, target, option.attack):
                return [Button(f"Switch to {name}", self.with_weapon(place).adjusting())]
        return []

    def _other_attacker(self) -> list[Button]:
        """Where the caller has several who hold the turn, offer the next of them."""
        theirs = presses.own_holders(self.context, self.fight)
        if self.together or len(theirs) == 1:
            return []
        place = [seat.id for seat in theirs].index(self.actor.id)
        following = theirs[(place + 1) % len(theirs)]
        return [Button(f"Switch to {following.character.name}", Aim(self.fight.turn, following.id))]

    # What it costs

    def price(self) -> Counter[str]:
        """Find by a trial what the attackers will spend between them."""
        game, price = self.context.game, Counter[str]()
        without_fate = replace(self.attack, fate=None)  # That is spent only on a failure.
        for seat in self.actors:
            before = seat.character
            with suppress(Refusal):
                bystander = game.bystander(before)
                result = tactics.attack_or_prepare(game, before, bystander, without_fate, trial_dice())
                after = result.characters[0]
                for pool in game.harm.spendable:
                    price[pool] += after.state.spent.get(pool, 0) - before.state.spent.get(pool, 0)
        return price

    def _cost_to_self(self) -> list[Line]:
        game, attacker = self.context.game, self.actor.character
        if not any(self.price().values()):
            return []
        after = game.attack(attacker, game.bystander(attacker), self.attack, trial_dice()).characters[0]
        if disabled := game.harm.disabled(after):
            return [Line("", f"Its cost will leave {after.name} {disabled}.", mark=Mark.WARNING)]
        return []

    # The odds

    def _as_known(self, target: AnySeat) -> Character:
        """An ordinary target stands in for one whose figures the caller may not know."""
        if knowledge.may_know(self.context, target.character):
            return knowledge.known(self.context, target, in_private=True)
        return self._stand_in(target)

    def _prospects(self) -> list[Line]:
        """Tell what may come of an attack that can be made."""
        if self.together:
            return volley_odds.lines(self)
        target = self.chosen_targets[0].character
        of_its_range = []
        if self.fight.ground:
            of_its_range = strikes.range_lines(self.context.game, self.actor.character, target, self.attack)
        return self._friends_caught() + self._all_odds() + of_its_range + self._cost_to_self()

    def _friends_caught(self) -> list[Line]:
        friends = areas.friends_among(self.actor, self.caught[len(self.chosen_targets) :])
        if not friends:
            return []
        return [Line("It catches friends too", names.listing(telling.names_of(friends)), mark=Mark.WARNING)]

    def _all_odds(self) -> list[Line]:
        """Give one target's odds in full, or for several only the chances against each."""
        if len(self.caught) == 1:
            return self._odds(self.caught[0])
        lines = []
        for seat in self.caught[: volley_odds.MOST_TARGETS]:
            chances, *_terms = self._odds(seat)
            lines.append(Line(seat.character.name, chances.sentence))
        return lines

    def _after_closing_in(self, obstacle: Refusal) -> list[Line]:
        """Give the chance that they would have in this turn, so that nobody spends a move to find out."""
        if not isinstance(obstacle, OutOfReach):
            return []
        try:
            chance = self._chance_in_this_turn(self.attack)
        except Refusal:
            return []
        if chance is None:
            return [Line("", "The attack has to wait for a later turn.")]
        text = f"{volley_odds.word_for_success(self.context.game, self.attack)} {percent(chance)}"
        if not knowledge.may_know(self.context, self.chosen_targets[0].character):
            text += " on an ordinary target"
        return [Line("After closing in", text)]

    def _chance_in_this_turn(self, attack: Attack) -> Fraction | None:
        """Give an attack's chance, after any closing in. A later turn's would be a guess, so that is None."""
        game, attacker, target = self.context.game, self.actor.character, self._as_known(self.chosen_targets[0])
        if isinstance(tactics.obstacle(game, attacker, target, attack), OutOfReach):
            ready = game.turns.ready(attacker)  # Someone who is stunned loses an action first.
            attacker, is_later = tactics.beside_the_target(game, ready, target, attack)
            if is_later:
                return None
        chance, _ = stakes.chance_of_success(game, attacker, attack, target)
        return chance

    def _odds(self, target: AnySeat) -> list[Line]:
        """Give the chances against one target, and then the terms of the roll."""
        game, attacker, known = self.context.game, self.actor.character, self._as_known(target)
        try:
            chance, roll = stakes.chance_of_success(game, attacker, self.attack, known)
        except Refusal as refusal:  # Such as an action that is lost.
            return [Line("", str(refusal), mark=Mark.WARNING)]
        if knowledge.may_know(self.context, target.character):
            chances = Line(volley_odds.of_one_attack(game, attacker, known, self.attack))
        else:
            caveat = f"on an ordinary target. {target.character.name} is hidden."
            chances = Line(f"{volley_odds.word_for_success(game, self.attack)} {percent(chance)}", caveat)
        lines = [chances, Line(strikes.means_of(game, attacker, self.attack), roll.terms_summed)]
        if self.attack.move:
            lines.append(Line("", moves.find(game, self.attack.move).in_words))
        return lines

    # The menus

    def _menus(self, *, with_odds: bool) -> list[Menu]:
        menus = [self.target_menu(self._target_label)]
        if len(self.weapons) > 1:
            menus.append(self.means_menu("Weapon", [self._means_label(option) for option in self.weapons]))
        bets = self._bets_with_odds() if with_odds else self.bets()
        return menus + self.range_menu() + self.bet_menu(bets)

    def _means_label(self, option: AttackOption) -> str:
        """A manoeuvre has its chance beside it."""
        if option.attack.move is None or self.together or not self.chosen_targets:
            return option.label
        try:
            chance = self._chance_in_this_turn(option.attack)
        except Refusal:  # Choosing it will say why.
            return option.label
        return option.label if chance is None else explained(option.label, percent(chance)).label

    def _target_label(self, seat: AnySeat) -> str:
        label = telling.choice(self.context.game, seat.character).label
        if seat.side == self.actor.side:
            return explained(label, "ally").label
        return label

    def _bets_with_odds(self) -> dict[int, str]:
        game, attacker, target = self.context.game, self.actor.character, self._as_known(self.chosen_targets[0])
        labels = self.bets()
        for bet in labels:
            with suppress(Refusal):  # Choosing it will say why.
                attack = game.checks.with_bet(self.attack, bet)
                chance, _ = stakes.chance_of_success(game, attacker, attack, target)
                labels[bet] += f"{SEPARATOR}hit {percent(chance)}"
        return labels


@handles(Aim, jobs.look)
async def _open(context: Context, press: Aim) -> Reply:
    fight = presses.require_turn(context, press.turn)
    theirs = presses.require_own_holders(context, fight)
    named = [seat for seat in theirs if seat.id == press.who]
    reply = await _opened(context, fight, named or theirs[:1])
    return replace(reply, in_place=press.who is not None)


@handles(AimTogether, jobs.look)
async def _open_for_all(context: Context, press: AimTogether) -> Reply:
    fight = presses.require_turn(context, press.turn)
    if not context.is_gm:
        raise presses.not_yours(context, fight)
    if attackers := prompts.acting_together(context.table, fight):
        return await _opened(context, fight, attackers)
    raise prompts.redirection(context, fight, "No group holds the turn any more, so the button did nothing.")


async def _opened(context: Context, fight: Fight, attackers: list[AnySeat]) -> Reply:
    panel = AttackPanel(context, fight, attackers)
    with prompts.redirecting(context, fight):
        if not panel.candidates():
            raise Refusal("Nobody else in the fight is standing. /attack takes any target.")
        return await panel.preselected().shown()


_adjust = handles(AdjustAttack, jobs.look)(AttackPanel.adjust)
_confirm = handles(ConfirmAttack, jobs.play)(AttackPanel.confirm)
