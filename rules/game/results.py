"""What a rule hands back."""

from dataclasses import dataclass
from typing import Generic

from rules.core.model import C
from rules.core.steps import Roll, Step, Tone
from rules.facts.details import Fact
from rules.facts.events import ActionLost, Event
from rules.facts.rolls import Rolled
from rules.wording import headlines, lines


@dataclass(frozen=True, slots=True)
class Result(Generic[C]):
    """New state, and what happened as facts. Nothing is put into words until a reader asks for it."""

    characters: tuple[C, ...]  # As they are afterwards, in the order they were passed in.
    events: tuple[Event, ...] = ()  # What it came to. There are none if nothing is worth telling.
    facts: tuple[Fact, ...] = ()  # Every roll and detail on the way there.
    tone: Tone = Tone.PLAIN
    success: bool = False  # The test passed, or the attack hit.
    ending: str = ""  # How an attack or a hit left its target: one of the game's `endings`.
    standing: tuple[int, ...] = ()  # The greater wins an opposed test.
    rolled: Rolled | None = None  # The roll that decided it, unless the action was lost or needed none.

    @property
    def character(self) -> C:
        """The only character, for a rule that concerns only one."""
        (only,) = self.characters
        return only

    @property
    def is_lost(self) -> bool:
        """Whether the action was lost, so that nothing came of it."""
        return any(isinstance(event, ActionLost) for event in self.events)

    # For a reader

    @property
    def headline(self) -> str:
        """Its events, in one line."""
        return headlines.headline(self.events)

    @property
    def steps(self) -> tuple[Step, ...]:
        """Its facts, each as a roll or a line."""
        return lines.steps(self.facts)

    @property
    def roll(self) -> Roll | None:
        """The roll that decided it, as it stands among the steps."""
        return lines.roll(self.rolled) if self.rolled else None
