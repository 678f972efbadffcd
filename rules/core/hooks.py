"""What a game system supplies. `System` adds the rules that all games share.

A game needs `key`, `title`, `house_type`, `endings` and the few abstract methods here. The rest has defaults.
"""

from abc import abstractmethod
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import ClassVar, Generic, Literal, TypeVar

from rules.basics import choices, names
from rules.basics.choices import Choice, Subject
from rules.basics.errors import Refusal, Remedy
from rules.core import effects, pools
from rules.core.house import House
from rules.core.model import C, Homebrew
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
    Use,
)
from rules.core.rulebook import Topic
from rules.core.stances import SURRENDER, Stance
from rules.core.steps import Line, Pool, Result, about, total
from rules.core.turn_order import Initiative
from rules.dice.roller import Dice
from rules.sheets import ability_text, building, syntax
from rules.sheets.ability_text import Ability
from rules.sheets.effect_text import Vocabulary
from rules.sheets.interface import Sheets

H = TypeVar("H", bound=House)


@dataclass(frozen=True)
class Tip:
    """What a new GM should know, and the house rule that bears on it."""

    text: str
    house_rule: str
    value: str


@dataclass(frozen=True)
class Way:
    """One way in which a character can attack."""

    label: str
    attack: Attack


class Hooks(Sheets[C], Generic[C, H]):
    key: ClassVar[str]
    title: ClassVar[str]
    house_type: type[H]
    endings: ClassVar[tuple[str, ...]]  # The ways an attack can leave its target, mildest first.
    credit: ClassVar[str] = ""  # Where the rules come from.
    options: ClassVar[dict[type, set[str]]] = {}  # The fields of each request that it has, beyond everyone's.
    bet_option: ClassVar[Literal["ante", "boost"] | None] = None  # The field in which a roll is bet on.
    conditions: ClassVar[tuple[str, ...]] = ("Dead",)
    pools: ClassVar[tuple[str, ...]] = ()
    spendable: ClassVar[tuple[str, ...]] = ()
    modes: ClassVar[tuple[str, ...]] = ("order",)  # Ways to work out initiative; the first is the default.
    vocabulary: ClassVar[Vocabulary] = Vocabulary()
    small_actions: ClassVar[tuple[str, ...]] = ()  # Those that `_act` does.
    stances: ClassVar[dict[str, Stance]] = {"surrender": SURRENDER}
    gear_kinds: ClassVar[tuple[str, ...]] = ability_text.KINDS
    power_pool: ClassVar[str | None] = None  # What pays the cost of a power.
    dice_in_a_roll: ClassVar[int] = 2  # Those that the targets of one attack on an area share.
    tip: ClassVar[Tip | None] = None

    def __init__(
        self, house: H | None = None, gear: Sequence[Homebrew] = (), *, in_fight: bool = False
    ) -> None:
        """`in_fight` counts every character as in a fight, whatever their own `in_fight` says."""
        self.house = house or self.house_type()
        self.gear = tuple(gear)
        self.in_fight = in_fight

    def fighting(self, character: C) -> bool:
        return character.in_fight or self.in_fight

    def most_actions(self, character: C) -> int:
        return max(0, self.usual_actions + total(effects.on("actions", character)))

    # What a game must supply

    @abstractmethod
    def _roll(self, character: C, check: Check, dice: Dice, reaction: bool) -> Result[C]:
        """Make a test. `outcomes.tested` builds the result."""

    @abstractmethod
    def _attack(self, attacker: C, target: C, request: Attack, dice: Dice) -> Result[C]:
        """Roll to hit, and do the damage. `outcomes.missed` and `outcomes.struck` build the result."""

    @abstractmethod
    def _damage(self, target: C, request: Damage, dice: Dice) -> Result[C]:
        """Deal a hit with no roll. `outcomes.dealt` builds the result."""

    @abstractmethod
    def _heal(self, character: C, healing: Healing, dice: Dice) -> Result[C]:
        """Heal what the request names, or with no fields everything."""

    @abstractmethod
    def summary(self, character: C) -> list[str]:
        """The character's state in the rulebook's words, figures included."""

    @abstractmethod
    def appearance(self, character: C) -> list[str]:
        """What anyone can see: wound levels and conditions, without figures."""

    # Rules that a game may leave out

    def harm(self, character: C) -> int:
        """How badly they are hurt, as a figure that grows with each wound. By default it is always 0."""
        return 0

    def _treat(self, healer: C, patient: C, aid: FirstAid, dice: Dice) -> Result[C]:
        raise Refusal(f"{self.title} has no first aid.", Remedy.DESCRIBE_IT)

    def _act(self, actor: C, request: Action, target: C | None) -> Result[C]:
        """One of `small_actions`. A game that lists any must supply this."""
        raise NotImplementedError(request.action)

    def pay(self, character: C, pool: str, amount: int) -> Result[C]:
        """By default the points go, and nothing else happens."""
        return pools.spend(character, pool, amount)

    def _set_condition(self, character: C, request: Condition, dice: Dice) -> Result[C]:
        """Set or clear one of `conditions`. A game that lists any but Dead must supply this."""
        raise NotImplementedError(request.condition)

    def _end_round(self, character: C, dice: Dice) -> Result[C]:
        """Bleeding, fire and the like. By default nothing happens."""
        return Result((character,))

    def _pass_time(self, character: C, downtime: Downtime) -> Result[C]:
        """Waking and mending. By default nothing happens."""
        return Result((character,))

    def _homebrew(self, kind: str, name: str, stats: str) -> tuple[Homebrew, str]:
        """One of `gear_kinds` that is the game's own. A game that adds any must supply this."""
        raise NotImplementedError(kind)

    def _wear_down(self, character: C, kind: str | None, amount: int, dice: Dice) -> Result[C]:
        """A round's harm from an effect, which nothing protects against."""
        result = self._damage(character, Damage(amount=str(amount), type=kind, ignore_armour=True), dice)
        return replace(result, steps=(about(character, "Harm", names.joined(*result.outcome)), *result.steps))

    def mend(self, character: C, healed: str | None, amount: str, dice: Dice) -> Result[C]:
        """Healing by a power, an item or an effect. `healed` is one of the vocabulary's."""
        return self._heal(character, Healing(pool=healed, amount=amount), dice)

    def is_rolled(self, ability: Ability) -> bool:
        """By default, only if its stats say so."""
        return ability.asks_for_a_roll

    def rolling_for(self, user: C, ability: Ability, request: Use) -> tuple[C, Check]:
        """The test that using it takes, and the user as that sees them: a power's level stands as a skill."""
        skill = ability.skill
        if ability.kind == "power" and skill is None:
            skill, levels = ability.name, user.sheet.powers
            level = levels.get(names.exact(skill, levels) or skill, 0)
            user = user.with_sheet(
                skills=syntax.without(user.sheet.skills, names.exact(skill, user.sheet.skills) or "")
                | {skill: level}
            )
        bets = {field: getattr(request, field) for field in ("ante", "modifier", "boost", "fate")}
        return user, Check(skill=skill and f"skill {skill}", stat=ability.stat, goal=ability.goal, **bets)

    def hit_of(self, ability: Ability, user: C, request: Use) -> Damage:
        """By default, its damage as it is written."""
        return ability.hit

    def covers_an_area(self, attacker: C, attack: Attack) -> bool:
        return False

    def needs_first_aid(self, character: C) -> bool:
        """Whether it is urgent enough for a button. By default it never is."""
        return False

    def can_parry(self, character: C) -> bool:
        return False

    def armed(self, character: C, attack: Attack) -> C:
        """The character carrying the attack's weapon, which they may have to pick up."""
        return character

    def forget(self, character: C, others: Container[str]) -> C:
        """The character without any memory of these others' names. By default they keep none."""
        return character

    # Turns

    def initiative(self, character: C, mode: str, dice: Dice, given: int | None) -> Initiative:
        """When the character acts in each round. `given` is a GM's figure, used in place of their own.

        By default, everyone acts in the order that they joined.
        """
        return Initiative((given or 0,))

    def _start_turn(self, character: C) -> Result[C]:
        """By default nothing happens."""
        return Result((character,))

    @property
    def usual_actions(self) -> int:
        """How many things a character can do with a turn. By default one, which isn't counted."""
        return 1

    def take_action(self, character: C) -> Result[C]:
        """Use up an action on something with no roll. If the action is lost instead, the headline says so."""
        return Result((character,))

    def between_fights(self, character: C) -> C:
        """Clear whatever is counted round by round."""
        return character

    def ready(self, character: C) -> C:
        """The character as they will be at their next roll, which is what odds are asked about."""
        return character

    def actions_left(self, character: C) -> int:
        return self.most_actions(character)

    def _quick_actions(self, actor: C) -> list[Action]:
        """Those of `small_actions` that would help right now."""
        return []

    def preparation(self, attacker: C, attack: Attack) -> Action | None:
        """The small action that a sensible fighter would take in place of this attack, such as reloading."""
        return None

    # Names, and what to show

    def ways_to_attack(self, attacker: C) -> list[Way]:
        """With what they carry. By default, each weapon among their `choices`, or else a plain attack."""
        ways = [Way(weapon.label, Attack(weapon=weapon.value)) for weapon in self.choices("weapon", attacker)]
        return ways or [Way("Attack", Attack())]

    def range_bands(self, attacker: C, attack: Attack) -> list[Choice]:
        """The ranges at which this attack can be made. By default range doesn't matter."""
        return []

    def range_name(self, attacker: C, attack: Attack) -> str | None:
        """Which of those `range_bands` the attack is at."""
        return None

    def skill_name(self, character: C, text: str) -> str:
        """The skill or statistic that the text means. By default any skill, known or new."""
        return syntax.pick_skill(text, self.usual_skills, character)

    def weapon_name(self, attacker: C, request: Attack) -> str:
        """The weapon that the attack would be made with, in a game that has any."""
        return "Attack"

    def bets(self, character: C, request: Bettable) -> dict[int, str]:
        """The values open for `bet_option`, with their labels. By default there is only no bet."""
        return {0: "As it is"}

    def price_of_bet(self, bet: int) -> dict[str, int]:
        """What one of `bets` takes from each pool. By default a bet is free."""
        return {}

    def choices(self, subject: Subject, character: C) -> Iterable[Choice]:
        """Values to offer this character. By default, only skills, actions, their things and kinds of gear."""
        match subject:
            case "skill":
                return choices.plain([*character.sheet.skills, *self.usual_skills])
            case "action":
                return choices.plain([*self.small_actions, *self.stances])
            case "carried":
                return choices.plain(thing.name for thing in character.sheet.pack if thing.used_as)
            case "item":
                return [choices.explained(thing.name, "in the pack") for thing in self.usable_spares(character)]
            case "kind":
                return choices.plain(self.gear_kinds)
        return ()

    def status(self, character: C) -> list[Line | Pool]:
        """The state in full, with what comes next. By default `summary` says it all."""
        return []

    def turn_notes(self, character: C) -> list[Line]:
        """What to remind a player of as their turn comes."""
        return []

    def points_spent(self, character: C) -> Line:
        """With the budget, in a game that has one."""
        return Line("Points", f"{self.title} has no point costs, so agree the figures with your GM.")

    def unspent(self, character: C) -> int | None:
        """The points that they have left to spend, in a game that counts them."""
        return None

    def with_experience(self, before: C, after: C) -> C:
        """The character once a GM has changed their XP. By default that is all that changes."""
        return after

    def build_steps(self, character: C) -> list[building.Step]:
        """By default: the first few entries that are numbers, then skills, powers and kit."""
        numbers = {name: value for name, value in self._fields(character).items() if value.isdigit()}
        asks = [
            building.figures("Statistics", numbers, ""),
            building.new_skill("Its level"),
        ]
        return [
            building.Step("Statistics", self._sheet(character), [building.ready_made(self)], asks),
            building.powers(self, character, {}, level=1),
            building.belongings(self, character),
        ]

    def topics(self) -> Iterable[Topic]:
        """The rulebook, with this table's house rules and gear. By default only the house rules are told."""
        return ()

    def value_of(self, character: C, name: str) -> int | None:
        """The figure that a whole name stands for in dice. By default a skill on the sheet, or a usual one."""
        skills = character.sheet.skills
        skill = names.exact(name, [*skills, *self.usual_skills])
        return None if skill is None else skills.get(skill, 0)
