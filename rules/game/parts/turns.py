"""The part of a game that orders turns and counts actions."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import ClassVar

from rules.basics import choices
from rules.basics.choices import Choice, Subject
from rules.core.game_file import R
from rules.core.model import C, Effect
from rules.core.requests import Action
from rules.core.steps import Line, Modifier, total
from rules.dice.roller import Dice
from rules.facts.details import Fact
from rules.game import effects
from rules.game.parts.part import Part
from rules.game.results import Result
from rules.game.stances import SURRENDER, Stance


@dataclass(frozen=True)
class Initiative:
    turns: tuple[int, ...]  # One figure for each turn that the character has in a round.
    ties: tuple[int, ...] = ()
    facts: tuple[Fact, ...] = ()


class Turns(Part[C, R]):
    """When a character acts, how much they can do, and the actions that take no roll."""

    modes: tuple[str, ...] = ("order",)  # Ways to work out initiative. The first is the default.
    small_actions: ClassVar[tuple[str, ...]] = ()  # Those that `act` does.
    stances: Mapping[str, Stance] = {"surrender": SURRENDER}

    @property
    def counts_own_turns(self) -> bool:
        """Whether a timed condition in a fight is counted in its bearer's turns, and not at rounds' ends."""
        return True

    def initiative(self, character: C, mode: str, dice: Dice, given: int | None) -> Initiative:
        """Say when they act in each round. `given` is a GM's figure, which is used in place of their own.

        By default, everyone acts in the order that they joined.
        """
        return Initiative((given or 0,))

    def start_turn(self, character: C) -> Result[C]:
        """Play what the start of their turn does. By default nothing happens."""
        return Result((character,))

    def notes(self, character: C) -> list[Line]:
        """List what to remind their player of as the turn comes."""
        return []

    def act(self, actor: C, request: Action, target: C | None) -> Result[C]:
        """Do one of the `small_actions`. A game that lists any must write this."""
        raise NotImplementedError(request.action)

    def own_actions(self, actor: C) -> list[str]:
        """List the small actions that only this character has, which `act` does too."""
        return []

    def effect_of(self, stance: Stance, actor: C) -> Effect:
        """Give the effect that a stance has for this character. By default it is the same for all."""
        return stance.effect

    def useful_actions(self, actor: C) -> list[Action]:
        """List those of the `small_actions` that would help right now."""
        return []

    def choices(self, subject: Subject, character: C) -> Iterable[Choice]:
        """Offer the small actions and the stances."""
        return choices.plain([*self.small_actions, *self.own_actions(character), *self.stances])

    # For a game that counts actions

    @property
    def usual_actions(self) -> int:
        """How many things a character can do with a turn. By default it is one, which isn't counted."""
        return 1

    def most_actions(self, character: C) -> int:
        """Give how many actions they have in a round, with their effects."""
        return max(0, self.usual_actions + total(self.changes_to_actions(character)))

    def changes_to_actions(self, character: C) -> tuple[Modifier, ...]:
        """Give what adds to their actions or takes from them. By default only effects do."""
        return effects.on("actions", character)

    def actions_left(self, character: C) -> int:
        """Give how many of those they have yet to use."""
        return self.most_actions(character)

    def take_action(self, character: C) -> Result[C]:
        """Use up an action on something with no roll. The result `is_lost` if the action is."""
        return Result((character,))

    def between_fights(self, character: C) -> C:
        """Give the character without whatever is counted round by round."""
        return character

    def ready(self, character: C) -> C:
        """Give the character as they will be at their next roll, which is what odds are asked about."""
        return character
