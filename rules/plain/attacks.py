"""Rolling to hit by a game's own formulas, and working out the damage."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace

from rules.basics import choices, names
from rules.basics.audience import Audience
from rules.basics.choices import Choice, Subject
from rules.basics.errors import Refusal, Remedy
from rules.core.requests import Attack
from rules.core.steps import Modifier, nonzero, total, worst
from rules.dice import formulas
from rules.dice.formulas import Formula
from rules.dice.notation import parse_amount
from rules.dice.roller import Dice
from rules.facts.details import Fact
from rules.facts.metered import AttackWide, DamageWorked, HitBack
from rules.facts.rolls import RollKind
from rules.game import effects, outcomes, pools, reaching
from rules.game.outcomes import Landing
from rules.game.parts.attacks import Arm, Attacks
from rules.game.results import Result
from rules.plain import checks, consequences, meters, throwing
from rules.plain.character import Character, Weapon
from rules.plain.game_file import Game, Rules
from rules.plain.procedures import TARGET
from rules.plain.rolls import Outcome, Roll
from rules.plain.throwing import Inputs, Throw, Thrown
from rules.sheets.listed_attacks import in_hand_first, pick_attack
from rules.sheets.move_text import Move

UNARMED = "Unarmed"


class PlainAttacks(Attacks[Character, Rules]):
    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.exist = self.has_moves = self.rules.attack is not None

    def attack(self, attacker: Character, target: Character, request: Attack, dice: Dice) -> Result[Character]:
        return self._strike(attacker, request, dice).play(attacker, target, request)

    def manoeuvre(
        self, attacker: Character, target: Character, request: Attack, move: Move, dice: Dice
    ) -> Result[Character]:
        return self._strike(attacker, request, dice).play(attacker, target, request, is_harmless=True)

    def _strike(self, attacker: Character, request: Attack, dice: Dice) -> "_Strike":
        roll = self.rules.procedures.attack
        if roll is None:
            raise Refusal(f"{self.rules.name} has no rule for an attack.", Remedy.EDIT_THE_GAME)
        name = self.plain_arm(attacker, request).name
        return _Strike(self.game, roll, name, self._weapons(attacker)[name], dice)

    def _weapons(self, character: Character) -> dict[str, Weapon]:
        """Give their attacks, and last their bare hands unless the sheet has its own figures for those."""
        listed = character.sheet.attacks
        if self.rules.attack is None or names.exact(UNARMED, listed):
            return listed
        return listed | {UNARMED: Weapon.model_construct(damage=self.rules.attack.unarmed)}

    def plain_arm(self, attacker: Character, request: Attack) -> Arm:
        # Someone who has punched while they had nothing else doesn't go on punching once they are armed.
        weapons, last = self._weapons(attacker), attacker.state.last_weapon
        name = pick_attack(attacker, request, weapons, None if last == UNARMED else last)
        return _as_an_arm(name, weapons[name])

    def arms(self, character: Character) -> list[Arm]:
        attacks = in_hand_first(character.sheet.attacks, character.state.last_weapon)
        return [_as_an_arm(name, weapon) for name, weapon in attacks]

    def choices(self, subject: Subject, character: Character) -> Iterable[Choice]:
        if subject != "weapon":
            return ()
        return [choices.explained(name, str(weapon)) for name, weapon in self._weapons(character).items()]


def _as_an_arm(name: str, weapon: Weapon) -> Arm:
    return Arm(name, "ranged" if weapon.ranged else "melee", weapon.thrown, weapon.on_wound)


@dataclass
class _Strike:
    """It is one attack with one weapon."""

    game: Game
    roll: Roll
    name: str
    weapon: Weapon
    dice: Dice

    @property
    def _reach(self) -> str:
        return "ranged" if self.weapon.ranged else "melee"

    def play(
        self, attacker: Character, target: Character, request: Attack, *, is_harmless: bool = False
    ) -> Result[Character]:
        price = self._price(request)
        checks.require_means(self.game, attacker, price)
        inputs, thrown = self._roll_to_hit(attacker, target, request)
        inputs.figures.update(thrown.figures)
        facts: list[Fact] = [thrown.rolled, *thrown.beside]

        inputs.figures["damage"] = 0
        if is_harmless:
            result = outcomes.touched(attacker, target, thrown.rolled, facts)
        elif thrown.outcome.damage:
            worked, landing = self._deal(thrown.outcome.damage, inputs, attacker, target, thrown.outcome)
            inputs.figures["damage"] = worked.amount
            result = outcomes.struck(attacker, thrown.rolled, [*facts, worked], landing)
        else:
            result = outcomes.missed(
                attacker, target, thrown.rolled, [*facts, AttackWide(self.name, self._reach)]
            )

        paid = checks.pay(self.game, attacker.with_state(last_weapon=self.name), price, self.dice)
        target_after = result.characters[1]
        result = replace(result, characters=(paid.character, target_after), facts=(*result.facts, *paid.facts))
        if thrown.outcome.backlash and not self.game.down(target) and not paid.character.state.dead:
            result = self._with_backlash(result, thrown.outcome.backlash, inputs)
        rules = consequences.those_that_hold(self.roll, thrown.outcome, inputs.figures)
        if is_harmless:
            rules = tuple(rule for rule in rules if rule.written.to != "target")
        return consequences.play(self.game, result, rules, self.dice)

    def _price(self, request: Attack) -> dict[str, int]:
        price = Counter(self.game.checks.price_of_bet(request.boost or 0))
        if self.weapon.cost and self.game.harm.power_pool:
            price[self.game.harm.power_pool] += self.weapon.cost
        return price

    def _roll_to_hit(self, attacker: Character, target: Character, request: Attack) -> tuple[Inputs, Thrown]:
        rules, roll = self.game.rules, self.roll
        skill = self.weapon.skill or (rules.attack and rules.attack.skill)
        tested = checks.what_is_tested(rules, attacker, f"skill {skill}" if skill else None, None)
        modifiers = nonzero(Modifier(self.name, self.weapon.bonus))
        modifiers += effects.on_attack(meters.as_wounded(rules, attacker), *tested.names)
        seen, unseen = effects.on_attackers(meters.as_wounded(rules, target), self._reach)
        modifiers += seen

        # A hidden NPC's traits go on the goal, which players aren't shown. If they can't, the roll is hidden.
        are_unseen_rolled = bool(unseen) and not throwing.can_move_the_goal(roll)
        if are_unseen_rolled or roll.under:
            unseen = tuple(replace(part, value=-part.value) for part in unseen)
        if are_unseen_rolled:
            modifiers += unseen

        inputs = checks.inputs_for(self.game, roll, attacker, tested, modifiers, request)
        inputs.figures["ranged"] = int(self.weapon.ranged)
        inputs.figures["distance"] = round(reaching.metres_between(attacker, target) or 0)
        for tag in rules.attack.tags if rules.attack else ():
            inputs.figures[tag] = int(tag in self.weapon.tags)
        inputs.figures.update(self._figures_of(target))
        goal = throwing.goal_of(rules, roll, inputs, request.goal)
        if not are_unseen_rolled:
            goal += unseen
        thrown = Throw(rules, roll, inputs, goal).make(attacker, RollKind.ATTACK, self.dice)
        if target.hidden:
            thrown = self._kept_from_players(thrown, are_dice_secret=are_unseen_rolled)
        return inputs, thrown

    def _figures_of(self, target: Character) -> dict[str, int]:
        """Give those of the target's figures that the formulas name, each with the effects that name it."""
        wounded = meters.as_wounded(self.game.rules, target)
        figures = self.game.rules.all_figures(target)
        found = {}
        for needed in self.roll.names:
            name = needed.removeprefix(TARGET)
            if needed == f"{TARGET}modifier":
                found[needed] = total(effects.on_test(wounded))
            elif needed.startswith(TARGET):
                found[needed] = figures[name] + total(effects.on_forced_test(wounded, name))
        return found

    def _kept_from_players(self, thrown: Thrown, *, are_dice_secret: bool) -> Thrown:
        """Hide each part of a roll that would tell of a hidden target's figures."""
        is_secret = are_dice_secret or throwing.draws_on_the_target(self.roll.formula)
        is_secret = is_secret or any("goal" in formula.names for formula in self.roll.beside.values())
        rolled = replace(thrown.rolled, goal_audience=Audience.GMS, is_secret=is_secret)
        beside = []
        for each, formula in zip(thrown.beside, self.roll.beside.values(), strict=True):
            beside.append(replace(each, is_secret=is_secret or throwing.draws_on_the_target(formula)))
        return thrown._replace(rolled=rolled, beside=beside)

    def _deal(
        self, formula: Formula, inputs: Inputs, dealer: Character, victim: Character, outcome: Outcome | None
    ) -> tuple[DamageWorked, Landing[Character]]:
        """Work out a formula for damage, and play what it does. With no outcome, it is a backlash."""
        rules, is_backlash = self.game.rules, outcome is None
        meter = rules.procedures.usual_meter or ""
        if outcome:
            meter = outcome.meter or names.exact(self.weapon.type or "", rules.meters) or meter

        with_dice = []
        own: list[Modifier] = []
        others: list[Modifier] = []
        for term in formulas.terms(formula):
            if term.formula.has_dice:
                with_dice.append(term)
            elif throwing.is_the_attackers_own(self.roll, term.formula) and not is_backlash:
                own += nonzero(*inputs.shown(term))
            else:
                others += nonzero(*inputs.shown(term))
        own += effects.on("damage", meters.as_wounded(rules, dealer))
        for protection in effects.on("protection", meters.as_wounded(rules, victim)):
            others.append(Modifier(protection.name, -protection.value))

        def dealt(rolled: int) -> int:
            return min(max(0, rolled + total((*own, *others))), pools.LARGEST_AMOUNT)

        node = formulas.summed_dice(with_dice, inputs.figures, {"weapon": parse_amount(self.weapon.damage)})

        def comes_to(rolled: int) -> object:
            return meters.comes_to(rules, victim, meter, dealt(rolled))

        if outcome and self.roll.after:  # Those rules may ask anything about the amount.
            fall = self.dice.together((node,), (), lambda fall: dealt(fall.totals[0]))
            rolled, working = fall.totals[0], fall.workings[0]
        else:
            rolled, working = self.dice.expression(node, comes_to)
        are_dice_own = all(throwing.is_the_attackers_own(self.roll, term.formula) for term in with_dice)
        worked = DamageWorked(
            dealer=dealer.who,
            victim=victim.who,
            source="Backlash" if is_backlash else self.name,
            working="" if working == "0" else working,
            own=tuple(own),
            others=tuple(others),
            amount=dealt(rolled),
            pool=meter,
            are_dice_own=are_dice_own and not is_backlash,
        )
        return worked, meters.land(self.game, victim, meter, dealt(rolled), self.dice)

    def _with_backlash(self, result: Result[Character], formula: Formula, inputs: Inputs) -> Result[Character]:
        attacker, target = result.characters
        worked, landing = self._deal(formula, inputs, target, attacker, outcome=None)
        if not worked.amount:
            return result
        facts = (*result.facts, HitBack(attacker.who, landing.outcome), worked, *landing.facts)
        return replace(
            result, characters=(landing.target, target), facts=facts, tone=worst([result.tone, landing.tone])
        )
