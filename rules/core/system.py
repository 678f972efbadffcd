"""The rules that all systems share. These methods hold the checks common to every game, and call its hooks."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

from rules.basics import names
from rules.basics.audience import Audience
from rules.basics.errors import Refusal, Remedy, within
from rules.basics.models import label
from rules.core import definitions, effects, pools, reminders, stances
from rules.core.hooks import H, Hooks
from rules.core.house import House
from rules.core.model import SURRENDERED, C, Change, Character, Effect, Homebrew, Until
from rules.core.requests import (
    Action,
    Attack,
    Bettable,
    Check,
    Condition,
    Damage,
    Downtime,
    FirstAid,
    Healing,
    Request,
    Use,
)
from rules.core.rulebook import Topic, ability_topics, house_topics, npc_topics, shared_topics, sheet_topic
from rules.core.stances import Stance
from rules.core.steps import Line, Result, Roll, Step, Tone, about, named, tone_of
from rules.dice.roller import Dice, SharedRoll, trial_dice
from rules.sheets import ability_text, effect_text, syntax

B = TypeVar("B", bound=Bettable | Use)

_ROUNDS_IN_A_COURSE = 100
_EVERY_SYSTEM = {
    "skill",
    "goal",
    "modifier",
    "condition",
    "value",
    "type",
    "pool",
    "action",
    "duration",
    "effect",
    "name",
}


class System(Hooks[C, H]):
    """One game, as one table plays it."""

    def has(self, kind: type, option: str) -> bool:
        return option in _EVERY_SYSTEM or option in self.options.get(Check if kind is Use else kind, ())

    def accept(self, request: Request) -> None:
        for option in request.__dataclass_fields__:
            if getattr(request, option) is not None and not self.has(type(request), option):
                raise Refusal(f"{self.title} has no “{option}” option here. Leave it out.")
        within("The modifier", getattr(request, "modifier", None) or 0, -100, 100)
        within("The boost", getattr(request, "boost", None) or 0, 0, 100)

    def begin(self, actor: C, request: Request, *, takes_action: bool = True) -> None:
        self.accept(request)
        if actor.down:
            raise Refusal(
                f"{actor.name} is {actor.down} and can't act.",
                Remedy.HEAL if actor.disabled else Remedy.CLEAR_SURRENDER,
            )
        if (
            takes_action
            and (changes := effects.on("actions", actor))
            and self.fighting(actor)
            and not self.most_actions(actor)
        ):
            raise Refusal(
                f"{actor.name} has no actions: {names.listing(map(str, changes))}.", Remedy.END_THE_TURN
            )

    # What characters do

    def roll(self, character: C, check: Check, dice: Dice, *, reaction: bool = False) -> Result[C]:
        """A test. A reaction is one that someone else asked for, and costs no action."""
        self.begin(character, check, takes_action=not reaction)
        return _fallen(_rolled(self._roll(character, check, dice, reaction), "roll"))

    def oppose(self, character: C, check: Check, defender: C, defence: Check, dice: Dice) -> Result[C]:
        if defender.name == character.name:
            raise Refusal(f"{character.name} needs someone else to roll against.")
        if defender.down:
            raise Refusal(f"{defender.name} is {defender.down} and can't resist. Roll without “against”.")
        first = self.roll(character, check, dice)
        if first.roll is None:  # The action was lost.
            return replace(first, characters=(first.character, defender))
        return self.resist(first, defender, defence, dice)

    def resist(self, first: Result[C], defender: C, defence: Check, dice: Dice) -> Result[C]:
        """The second half of an opposed test."""
        character = first.character
        second = self.roll(defender, defence, dice, reaction=True)
        won = first.success and (not second.success or first.standing > second.standing)
        in_the_open = not (character.hidden or defender.hidden)
        if won:
            verb = "beats"
        elif second.success or not in_the_open:
            verb = "loses to"
        else:
            verb = "fails, and so does"
        steps = (*_side_of(character, first), *_side_of(defender, second))
        if first.success and second.success and first.standing == second.standing:
            audience = Audience.EVERYONE if in_the_open else Audience.GMS
            steps += (Line("Level", "so the defender wins", audience=audience),)
        characters = first.characters + second.characters
        return Result(characters, f"{character.name} {verb} {defender.name}", steps, tone_of(won), won)

    def attack(self, attacker: C, target: C, attack: Attack, dice: Dice) -> Result[C]:
        self.begin(attacker, attack)
        if attacker.name == target.name:
            raise Refusal(f"{attacker.name} is the attacker. Choose someone else as the target.")
        _require_alive(target)
        return _fallen(_rolled(self._attack(attacker, target, attack, dice), "roll", "attack"))

    def attack_area(self, attacker: C, targets: Sequence[C], attack: Attack, dice: Dice) -> list[Result[C]]:
        """One roll and one shot, with a weapon that `covers_an_area`. Gives a result for each target."""
        for target in targets:
            self.attack(attacker, target, attack, trial_dice())  # Refuse before any die is thrown.
        roll = SharedRoll(dice, most=self.dice_in_a_roll)
        results = [self.attack(attacker, target, attack, roll.for_next()) for target in targets]
        return results if results[0].roll else results[:1]

    def treat(self, healer: C, patient: C, aid: FirstAid, dice: Dice) -> Result[C]:
        """First aid. Treating oneself gives back one character rather than two."""
        self.begin(healer, aid)
        _require_alive(patient)
        return _rolled(self._treat(healer, patient, aid, dice), "roll")

    def act(self, actor: C, action: Action, target: C | None = None) -> Result[C]:
        name = names.match(action.action, self.small_actions)
        name = name or names.find(
            action.action, [*self.small_actions, *self.stances], "action", self._other_actions
        )
        if name in self.small_actions:
            self.begin(actor, action)
            return self._act(actor, replace(action, action=name), target)
        if action != Action(action=action.action) or (target and target.name != actor.name):
            raise Refusal(f"To {name}, leave out the target, weapon and amount.")
        return self._take_stance(actor, name)

    @property
    def _other_actions(self) -> dict[str, str]:
        return {alias: name for alias, name in stances.OTHER_NAMES.items() if name in self.stances}

    def _take_stance(self, actor: C, action: str) -> Result[C]:
        stance = self.stances[action]
        self.begin(actor, Action(action=action), takes_action=stance.takes_action)
        if why_not := self._bars_stance(actor, stance):
            raise Refusal(f"{actor.name} can't {action}: {why_not}.")
        spent = self.take_action(actor) if stance.takes_action else Result((actor,))
        if spent.headline:
            return spent
        after, line = reminders.put(spent.character, stance.name, stance.effect)
        return Result((after,), f"{actor.name} {stance.verb}", (line,))

    def _bars_stance(self, actor: C, stance: Stance) -> str | None:
        if stance.name in actor.state.effects:
            return "they have done that already"
        if stance.effect.until == "fight" and not self.fighting(actor):
            return "there is no fight"
        return "that takes a melee weapon" if stance is stances.PARRY and not self.can_parry(actor) else None

    def quick_actions(self, actor: C) -> list[Action]:
        """The small actions that would help right now."""
        if actor.down or not self.actions_left(actor):
            return []
        open_to_them = [name for name, stance in self.stances.items() if not self._bars_stance(actor, stance)]
        return [*self._quick_actions(actor), *(Action(action=name) for name in open_to_them)]

    def spend(self, character: C, pool: str, amount: int) -> Result[C]:
        pool = names.find(pool, self.spendable, "pool to spend", self.aliases_of(self.spendable))
        self.begin(character, Check(), takes_action=False)
        return _fallen(self.pay(character, pool, within("The amount", amount, 1, pools.LARGEST_AMOUNT)))

    # What the GM and the clock do

    def damage(self, target: C, damage: Damage, dice: Dice) -> Result[C]:
        self.accept(damage)
        _require_alive(target)
        return _fallen(self._damage(target, damage, dice))

    def heal(self, character: C, healing: Healing, dice: Dice) -> Result[C]:
        self.accept(healing)
        if healing.pool is not None:
            pool = names.find(healing.pool, self.pools, "pool", self.aliases_of(self.pools))
            healing = replace(healing, pool=pool)
        result = self._heal(character, healing, dice)
        if result.character == character:
            return Result((character,), f"{character.name} has nothing to heal")
        return replace(result, tone=Tone.SUCCESS)

    def set_condition(self, character: C, condition: Condition, dice: Dice) -> Result[C]:
        self.accept(condition)
        within("The value", condition.value or 0, 0, 1000)
        name = names.exact(condition.condition, self.conditions, self.aliases_of(self.conditions))
        if names.exact(condition.condition, [SURRENDERED]) and condition.value is None and not condition.effect:
            after, line = reminders.put(character, SURRENDERED, stances.SURRENDER.effect)
            return Result((after,), f"{character.name}: {SURRENDERED}", (line,))
        if name is None:
            own = replace(condition, condition=self._name_of_reminder(character, condition))
            return reminders.set_or_clear(character, own, self._effect_of(condition))
        if condition.effect is not None:
            raise Refusal(f"{name} has rules of its own. For an effect, give the condition another name.")
        if name == "Dead":
            result = Result((character.with_state(dead=condition.value != 0),))
        else:
            result = self._set_condition(character, replace(condition, condition=name), dice)
        verb = "cleared" if condition.value == 0 else "set"
        return _fallen(replace(result, headline=f"{character.name}: {name} {verb}"))

    def _name_of_reminder(self, character: C, condition: Condition) -> str:
        """A slip for a real condition would make a reminder that does nothing."""
        text = condition.condition
        if insisted := syntax.Entry(text).after("reminder"):
            return text if names.exact(text, character.state.reminders) else insisted
        if condition.effect is None and not names.match(text, character.state.reminders):
            aliases = self.aliases_of(self.conditions)
            started = (name for name in self.conditions if len(text) > 3 and names.match(text, [name]))
            if near := names.near_miss(text, [*self.conditions, *aliases]) or next(started, None):
                raise Refusal(
                    f"Did you mean {aliases.get(near, near)}? For a reminder, write “reminder {text}”."
                )
        return text

    def _effect_of(self, condition: Condition) -> Effect | None:
        if condition.effect is None:
            return None
        if condition.value == 0:
            raise Refusal("A value of 0 clears a condition, so it takes no effect. Leave one of them out.")
        return Effect(changes=effect_text.read(condition.effect, self.vocabulary))

    def end_round(self, character: C, dice: Dice, *, has_turns: bool = False) -> Result[C]:
        """What the end of a round does. The headline is empty unless something worth telling happened.

        The reminders of someone who `has_turns` are counted by those instead.
        """
        if character.state.dead:
            return Result((character,))
        result = self._end_round(character, dice)
        for name, change in effects.each_round(character):
            result = self._harm_or_heal(result, name, change, dice)
        result = _fallen(result)
        if has_turns:
            return reminders.count_down(result, only=reminders.by_the_round(character))
        return reminders.count_down(replace(result, characters=(effects.after(result.character, "turn"),)))

    def _harm_or_heal(self, so_far: Result[C], name: str, change: Change, dice: Dice) -> Result[C]:
        before = so_far.character
        if before.state.dead:
            return so_far
        if change.kind == "harm":
            result = self._wear_down(before, change.subject, change.amount, dice)
        else:
            result = self.mend(before, change.subject, str(change.amount), dice)
        after = result.character
        if after == before:
            return so_far
        # A hidden NPC's trait is one of its figures.
        cause = "" if before.hidden and name not in before.state.effects else f" from {name}"
        news = f"{'suffers' if change.kind == 'harm' else 'mends'}{cause}"
        if after.disabled and after.disabled != before.disabled:
            news += f", and is {after.disabled}"
        return Result((after,), names.joined(so_far.headline, news), (*so_far.steps, *result.steps))

    def start_turn(self, character: C) -> Result[C]:
        return self._start_turn(effects.after(character, "turn"))

    def after_fight(self, character: C) -> C:
        """An NPC who has surrendered stays a captive until a GM frees them."""
        ended = {name for name, effect in character.state.effects.items() if effect.until not in {None, "roll"}}
        return self.between_fights(
            effects.without(character, ended - {SURRENDERED} if character.npc else ended)
        )

    def homebrew(self, kind: str, name: str, stats: str) -> tuple[Homebrew, str]:
        """A new piece of gear, and how its figures were understood, which reads back as the same."""
        if "weapon" not in self.gear_kinds and names.exact(kind, ("weapon", "armour", "armor", "attack")):
            raise Refusal(
                f"{self.title} has no gear list of weapons and armour. They are written on a sheet.",
                Remedy.ADD_AN_ATTACK,
            )
        kind = names.find(
            kind, self.gear_kinds, f"kind of gear in {self.title}", self.aliases_of(self.gear_kinds)
        )
        if kind not in ability_text.KINDS:
            return self._homebrew(kind, label(name), stats)
        try:
            ability = definitions.understood(self, ability_text.read(kind, label(name), stats, self.vocabulary))
        except Refusal as refusal:
            example = next((gear.stats for gear in self.bundled if gear.kind == kind), "effect tests +1")
            advice = "" if "For example" in str(refusal) else f" For example: {example}."
            raise Refusal(f"{refusal}{advice}") from None
        return Homebrew(kind=kind, name=ability.name, stats=str(ability)), str(ability)

    def check_imported(self, character: C) -> None:
        """Refuse what a file's own checks let through, and play would stumble on."""
        try:
            for gear in character.sheet.homebrew:
                self.homebrew(gear.kind, gear.name, gear.stats)
            for name, effect in character.state.effects.items():
                names.find(name, character.state.reminders, "reminder")
                if effect.changes:
                    effect_text.read(effect_text.write(effect.changes), self.vocabulary)
            for kind in character.sheet.traits:
                names.find(kind, self.trait_kinds, "kind of trait")
        except Refusal as refusal:
            raise Refusal(f"That file's {character.name} isn't sound. {refusal}") from None

    def run_its_course(self, character: C, dice: Dice) -> Result[C]:
        """Before hours pass: what is left of each effect that harms or heals by the round.

        One with no end goes on too if it heals, but harm with no end is left to the GM.
        """
        news = []
        for done in range(_ROUNDS_IN_A_COURSE):
            result = Result((character,))
            for name, change in effects.each_round(character):
                endless = _ROUNDS_IN_A_COURSE if change.kind == "heal" else 0
                if done < (character.state.reminders.get(name) or endless):
                    result = self._harm_or_heal(result, name, change, dice)
            if not result.headline:
                break
            character = result.character
            news.append(result.headline)
        return Result((character,), "; ".join(dict.fromkeys(news)))

    def pass_time(self, character: C, downtime: Downtime) -> Result[C]:
        self.accept(downtime)
        if character.state.dead:
            return Result((character,))
        result = self._pass_time(self.after_fight(character), downtime)
        return reminders.count_down(result, all_of_it=True)

    def aliases_of(self, known: Sequence[str]) -> dict[str, str]:
        return {alias: name for alias, name in self.aliases.items() if name in known}

    def with_bet(self, request: B, bet: int) -> B:
        """The request with one of `bets` in it."""
        if self.bet_option == "ante":
            return replace(request, ante=bet)
        return replace(request, boost=bet) if self.bet_option else request

    def bet_of(self, request: Bettable) -> int:
        return (getattr(request, self.bet_option) or 0) if self.bet_option else 0

    def bystander(self, attacker: C) -> C:
        """An ordinary, unhurt NPC, for trying an attack on."""
        return self.create("Somebody" if attacker.name != "Somebody" else "Someone", npc=True)

    def rulebook(self) -> list[Topic]:
        return [
            sheet_topic(self.guide, next(iter(self.starters.values()), self.example)),
            *self.topics(),
            *shared_topics(self.house),
            *ability_topics(self.bundled, self.gear),
            *npc_topics(self.templates, self.about_templates),
            *house_topics(self.house),
        ]


# Whichever game a table plays, as far as code that serves them all may know it.
Game = System[Character, House]


def _rolled(result: Result[C], *events: Until) -> Result[C]:
    """The result, with its roller rid of the effects that such a roll ends."""
    roller, *others = result.characters
    if result.roll is None or not roller.state.effects:
        return result
    return replace(result, characters=(effects.after(roller, *events), *others))


def _fallen(result: Result[C]) -> Result[C]:
    """The result, with the stances ended of anyone whom harm has put out."""
    characters = list(result.characters)
    for place, character in enumerate(characters):
        if character.state.effects and character.disabled:
            characters[place] = effects.after(character, "turn", "attack")
    return result if tuple(characters) == result.characters else replace(result, characters=tuple(characters))


def _side_of(character: Character, result: Result[C]) -> tuple[Step, ...]:
    """One side of an opposed test. Of a hidden NPC's, players learn only who won."""
    if not character.hidden:
        return named(character), *result.steps
    # Not even the outcome shows, so it goes among the figures.
    steps = [
        replace(step, outcome="", remark=names.joined(step.outcome, step.remark))
        if isinstance(step, Roll)
        else step
        for step in result.steps
    ]
    return about(character, character.name, ""), *steps


def _require_alive(target: C) -> None:
    if target.state.dead:
        raise Refusal(f"{target.name} is dead.", Remedy.HEAL_OR_UNDO)
