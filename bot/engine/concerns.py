"""Whom a journal entry concerns, by id, and what it did to each.

A story knows characters by name. Its entry's concerns say who bore each name at the time.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from enum import IntEnum
from typing import Annotated

from pydantic import ConfigDict, Field, with_config

from bot.engine import sheet_secrets
from bot.engine.call_records import Snowflake
from bot.engine.formats import Format
from bot.engine.records import AnySeat
from bot.engine.story import Pointer, Story
from rules.core.model import Character
from rules.facts.signs import Sign
from rules.game import dropping, reminders
from rules.game.game import Game
from rules.play import belongings
from rules.wording import phrases

UNKNOWN = 0  # In place of a character's number, where an old entry shows only whose they were.

SeatChange = tuple[AnySeat | None, AnySeat | None]  # Before and after. None is not at the table.


class Gravity(IntEnum):
    """The worst that an entry did to a character."""

    NOTHING = 0  # It only names them.
    UPKEEP = 10  # It changed what is hardly news, such as their shots or their kit.
    BETTER = 20
    SHEET = 30
    CONDITION = 40
    HURT = 50
    LOST = 60  # They were deleted, or given to someone else.
    FELL = 70
    DIED = 80


@with_config(ConfigDict(extra="forbid"))
@dataclass(frozen=True, slots=True)
class Concern:
    """One character, under one name and one owner."""

    name: str
    character: Annotated[int, Field(ge=0, le=10**9)]
    owner: Snowflake | None = None
    gravity: Gravity = Gravity.NOTHING
    # These are kept only for players' characters, whose figures are no secret.
    harm: int = 0  # How much worse they are, in the game's own measure.
    state: tuple[str, ...] = ()  # What is new in their state, such as “Pain 2”.
    kit: dict[str, tuple[int, int]] = field(default_factory=dict)  # Each thing's count, before and after.
    secret_gains: dict[str, int] = field(default_factory=dict)  # Of a secret part. Coming out is a loss.
    is_secret: bool = False  # All that changed is known only in a private scene.

    @classmethod
    def naming(cls, seat: AnySeat) -> "Concern":
        """Give the concern of an entry that only names this character."""
        return cls(seat.character.name, seat.id, seat.owner)

    @property
    def mention(self) -> "Concern":
        """The same character, for an entry that does nothing to them."""
        return Concern(self.name, self.character, self.owner)


@with_config(ConfigDict(extra="forbid"))
@dataclass(frozen=True, slots=True)
class Concerns:
    """Everyone whom one entry concerns."""

    characters: tuple[Concern, ...] = ()
    people: dict[Snowflake, str] = field(default_factory=dict)  # What its story calls each person.

    def number_of(self, name: str) -> int:
        """Give the number of the character whom the entry's story calls by this name, or else UNKNOWN."""
        for concern in self.characters:
            if concern.name == name:
                return concern.character
        return UNKNOWN

    def joined(self, other: "Concerns") -> "Concerns":
        """Give these with everyone whom another entry names, for a story that quotes it."""
        mentions = tuple(concern.mention for concern in other.characters)
        return Concerns(self.characters + mentions, self.people | other.people)


CONCERNS = Format(Concerns)


def gather(
    game: Game,
    story: Story,
    changed: Iterable[SeatChange],
    known: Concerns,
    bearer_of: Callable[[str], Concern | None],
    *,
    is_public: bool = False,
) -> Concerns:
    """Give an entry's concerns: everyone whom it changed, and everyone else whom its story names.

    A name means whoever was changed, or else whoever is `known` by it, or else its bearer.
    """
    characters: list[Concern] = []
    for before, after in changed:
        characters += what_befell(game, before, after, is_public=is_public)
    changed_names = {concern.name for concern in characters}
    people = {}
    for someone in story.named():
        if isinstance(someone, int):
            people[someone] = known.people.get(someone, "")
        elif someone not in changed_names:
            concern = _known_as(someone, known) or bearer_of(someone)
            if concern:
                characters.append(concern)
    for part in story.lines:
        if isinstance(part, Pointer):
            people = dict.fromkeys(part.people, "") | people
    people.pop(0, None)  # Someone who has deleted their data.
    return Concerns(tuple(characters), people)


def _known_as(name: str, known: Concerns) -> Concern | None:
    for concern in known.characters:
        if concern.name == name:
            return concern
    return None


def what_befell(
    game: Game, before: AnySeat | None, after: AnySeat | None, *, is_public: bool = False
) -> list[Concern]:
    """Give what a change did to a character. One whose name or owner changes has a concern under each."""
    if after is None:
        return [replace(Concern.naming(before), gravity=Gravity.LOST)] if before else []
    if before is None:
        return [replace(Concern.naming(after), gravity=Gravity.UPKEEP)]
    if before.system != after.system:  # The table has changed its game, and nothing can be compared.
        return [replace(Concern.naming(after), gravity=Gravity.SHEET if after.owner else Gravity.UPKEEP)]
    concern = _changed(game, before.character, after)
    if before.secrets or after.secrets:
        concern = _without_secrets(concern, before, after, is_public=is_public)

    if before.owner != after.owner:
        as_they_were = replace(Concern.naming(before), gravity=Gravity.LOST)
    elif before.character.name != after.character.name:
        as_they_were = Concern.naming(before)
    else:
        return [concern]
    as_they_are = replace(concern, gravity=max(concern.gravity, Gravity.SHEET))
    return [as_they_were, as_they_are]


def _without_secrets(concern: Concern, before: AnySeat, after: AnySeat, *, is_public: bool) -> Concern:
    """A player may not have been in the scene where their character gained or lost a thing."""
    was, now = sheet_secrets.in_public(before), sheet_secrets.in_public(after)
    kit = belongings.changed_counts(was, now) if after.owner else {}
    secret_gains = {}
    for name in concern.kit | kit:
        gain = _gain(concern.kit, name) - _gain(kit, name)
        # Anyone may read a public entry, so it holds only the secrets that it has brought out.
        if gain and not (is_public and sheet_secrets.scene_of(after, name)):
            secret_gains[name] = gain
    return replace(concern, kit=kit, secret_gains=secret_gains, is_secret=was.model_dump() == now.model_dump())


def _gain(kit: dict[str, tuple[int, int]], name: str) -> int:
    was, now = kit.get(name, (0, 0))
    return now - was


def _changed(game: Game, was: Character, seat: AnySeat) -> Concern:
    now = seat.character
    if seat.owner is None:
        return Concern(now.name, seat.id, gravity=_fall(game, was, now) or Gravity.UPKEEP)
    harm = game.harm.severity(now) - game.harm.severity(was)
    gained = _new_signs(game, was, now)
    if fall := _fall(game, was, now):
        gravity = fall
    elif harm > 0:
        gravity = Gravity.HURT
    elif gained and harm == 0:
        gravity = Gravity.CONDITION
    elif _sheet_differs(was, now):
        gravity = Gravity.SHEET
    elif harm < 0 or (game.down(was) and not game.down(now)):
        gravity = Gravity.BETTER
    else:
        gravity = Gravity.UPKEEP
    kit = {} if was.sheet == now.sheet else belongings.changed_counts(was, now)
    state = tuple(phrases.signs(gained))
    return Concern(now.name, seat.id, seat.owner, gravity, harm=max(0, harm), state=state, kit=kit)


def _new_signs(game: Game, was: Character, now: Character) -> list[Sign]:
    """List what is new in a character's state. A reminder that is only counting down is no news."""
    old_signs = game.harm.signs(was)
    gained = [sign for sign in game.harm.signs(now) if sign not in old_signs]
    for reminder in reminders.signs(game, now):
        if reminder.name not in was.state.reminders:
            gained.append(reminder)
    gained += [sign for sign in dropping.signs(now) if sign.name not in was.state.dropped]
    return gained


def _fall(game: Game, was: Character, now: Character) -> Gravity | None:
    if now.state.dead and not was.state.dead:
        return Gravity.DIED
    if game.down(now) and not game.down(was):
        return Gravity.FELL
    return None


def _sheet_differs(was: Character, now: Character) -> bool:
    """Say whether more has changed than what they carry."""
    if was.sheet == now.sheet:
        return (was.portrait, was.prefix) != (now.portrait, now.prefix)
    return not belongings.changed_counts(was, now) or was.sheet.skills != now.sheet.skills
