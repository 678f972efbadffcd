"""What a table stores of a roll that it is waiting for: a call, a challenge, or half of an opposed test."""

from collections.abc import Container, Mapping
from typing import Annotated, Self

from pydantic import Field

from rules import Check, Line, Roll
from rules.basics.models import Count, Label, Model, Name
from rules.core.model import Homebrew
from rules.core.requests import Use

MOST_NEEDED = 100
MOST_TRIES = 50
MOST_SKILLS_ALLOWED = 25

Snowflake = Annotated[int, Field(ge=0, lt=2**63)]


class Rival(Model):
    """The NPC whom a challenge is a race with."""

    who: Count
    skill: str | None = Field(None, max_length=200)  # With none, they roll whatever the last try was of.
    progress: Count = 0


class Challenge(Model):
    """How far a party has got towards something that takes several rolls."""

    need: int = Field(ge=1, le=MOST_NEEDED)
    tries: int = Field(ge=1, le=MOST_TRIES)
    skills: tuple[Label, ...] = Field((), max_length=MOST_SKILLS_ALLOWED)  # With none, any will do.
    rival: Rival | None = None
    tried: Count = 0
    progress: Count = 0
    help: int = Field(0, ge=0, le=100)  # What is added to the next try.
    gone: tuple[Count, ...] = ()  # Those who have rolled or helped since everyone last had a go.
    goes: dict[Count, Count] = Field(default_factory=dict)  # How many each has had. Buttons carry theirs.

    @property
    def is_won(self) -> bool:
        is_ahead_at_the_end = self.rival and self.is_over and self.progress > self.rival.progress
        return self.progress >= self.need or bool(is_ahead_at_the_end)

    @property
    def is_over(self) -> bool:
        furthest = max(self.progress, self.rival.progress if self.rival else 0)
        return furthest >= self.need or self.tried >= self.tries

    def after_a_go(self, who: int) -> Self:
        """Give the challenge once a character has rolled or helped."""
        gone = (who,) if who in self.gone else (*self.gone, who)
        return self.but(gone=gone, goes=self.goes | {who: self.goes.get(who, 0) + 1})


class Casting(Model):
    """A power or an item that has been rolled and paid for, and works if its target fails to resist."""

    gear: Homebrew  # With what its user's bet has made of it.
    request: Use


class Contest(Model):
    """The first roll of an opposed test, which stays sealed until the defender has chosen a bet."""

    who: Count
    success: bool
    standing: tuple[int, ...] = Field(max_length=10)
    steps: tuple[Roll | Line, ...]
    # The defender's chance to hold at each bet, as it was before the dice fell.
    holds: dict[int, Annotated[str, Field(max_length=10)]] = Field(default_factory=dict, max_length=20)
    casting: Casting | None = None


class Call(Model):
    """A test that some characters have been asked to make, stored under "call:" and its id."""

    id: Snowflake  # The interaction that made it.
    check: Check
    subject: Name  # The skill, or a challenge's name.
    who: tuple[Count, ...]
    unpinged: tuple[Count, ...] = ()  # Of those, in an older release's call. A ping would invite them.
    answers: dict[Count, str] = Field(default_factory=dict)
    hidden: bool = False
    blind: bool = False
    closed: bool = False
    channel: Snowflake
    parent: Snowflake | None = None
    need: int | None = Field(None, ge=1, le=MOST_NEEDED)  # The successes with which the group succeeds.
    successes: Count = 0
    has_a_secret_answer: bool = False
    challenge: Challenge | None = None
    contest: Contest | None = None
    # The fingerprint of the rules that its terms are meant for. An older release's call has none.
    rules: str | None = Field(None, max_length=8)

    @property
    def key(self) -> str:
        return f"call:{self.id}"

    @property
    def is_a_gms_call(self) -> bool:
        """Whether it is for one test each, and no challenge or opposed test."""
        return self.challenge is None and self.contest is None

    def renumbered(self, numbers: Mapping[int, int]) -> Self:
        """Give the call with each character under their new number, and without those who have none."""

        def anew(characters: tuple[int, ...]) -> tuple[int, ...]:
            return tuple(numbers[who] for who in characters if who in numbers)

        answers = {numbers[who]: answer for who, answer in self.answers.items() if who in numbers}
        call = self.but(who=anew(self.who), unpinged=anew(self.unpinged), answers=answers)
        if challenge := self.challenge:
            goes = {numbers[who]: count for who, count in challenge.goes.items() if who in numbers}
            # No character has the number 0, so a rival who is gone keeps their lead and rolls no more.
            rival = challenge.rival and challenge.rival.but(who=numbers.get(challenge.rival.who, 0))
            return call.but(challenge=challenge.but(gone=anew(challenge.gone), goes=goes, rival=rival))
        if self.contest and self.contest.who in numbers:
            return call.but(contest=self.contest.but(who=numbers[self.contest.who]))
        return call.but(contest=None, closed=True) if self.contest else call

    def without(self, gone: Container[int]) -> Self:
        """Give the call with nothing that these characters have rolled."""
        answers = {who: answer for who, answer in self.answers.items() if who not in gone}
        if self.contest and self.contest.who in gone:
            return self.but(
                answers=answers, contest=self.contest.but(success=False, standing=(), steps=(), casting=None)
            )
        return self.but(answers=answers)
