"""What a bestiary holds, and bringing an entry to a table."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import islice
from typing import Generic, Self

from pydantic import Field, model_validator

from bot.engine import naming
from bot.engine.context import Context
from bot.engine.formats import Format
from bot.engine.records import AnySeat, holding
from bot.features.common import groups, numbering
from bot.storage import queries
from rules import Line, Refusal
from rules.basics import names
from rules.basics.audience import Audience
from rules.basics.models import Label, Model, Name
from rules.core.model import C, Character
from rules.game import effects

MOST_ENTRIES = 200
MOST_NPCS = 50


class Member(Model, Generic[C]):
    """NPCs of one kind."""

    character: C
    count: int = Field(1, ge=1, le=MOST_NPCS)
    numbered: bool = False  # Even one alone gets a number, as it is of a group whose sheets differ.
    side: Label | None = None


class Encounter(Model, Generic[C]):
    name: Name
    members: tuple[Member[C], ...] = Field(min_length=1, max_length=MOST_NPCS)

    @model_validator(mode="after")
    def _is_small_enough(self) -> Self:
        if sum(member.count for member in self.members) > MOST_NPCS:
            raise Refusal(f"An entry can have at most {MOST_NPCS} NPCs")
        return self

    def __str__(self) -> str:
        counts: Counter[str] = Counter()
        for member in self.members:
            counts[member.character.name] += member.count
        return names.listing((names.times(name, count) for name, count in counts.items()), most=6)


@cache
def stored_as(system: str) -> Format[Encounter[Character]]:
    return Format(holding(Encounter, system), oldest=2)


class Bestiary(Mapping[str, Encounter[Character]]):
    """One GM's entries for one system. Each is read only when it is asked for."""

    def __init__(self, system: str, texts: dict[str, str]) -> None:
        self.system = system
        self.texts = texts

    def __getitem__(self, name: str) -> Encounter[Character]:
        return stored_as(self.system).read(self.texts[name])

    def __iter__(self) -> Iterator[str]:
        return iter(self.texts)

    def __len__(self) -> int:
        return len(self.texts)

    def find(self, text: str) -> Encounter[Character]:
        if not self:
            raise Refusal("Your bestiary has nothing for this system yet. /bestiary save adds to it.")
        return self[names.find(text, self, "entry in your bestiary")]


async def load(context: Context) -> Bestiary:
    system = context.game.key
    return Bestiary(system, await queries.bestiary(context.database, context.caller.user, system))


def as_prepared(character: Character) -> Character:
    """Unhurt, but with the conditions that a GM gave them. What play gave them, such as a stance, goes."""
    state = character.state
    passing = {name for name, effect in state.effects.items() if effect.until}
    kept = effects.without(character, passing).state
    return character.fresh().with_state(reminders=kept.reminders, effects=kept.effects)


def of_seats(name: str, seats: list[AnySeat]) -> Encounter[Character]:
    """Unhurt, and with those who differ only in their numbers counted together."""
    if len(seats) > MOST_NPCS:
        raise Refusal(f"An entry can have at most {MOST_NPCS} NPCs, and that is {len(seats)}.")
    member_type = holding(Member, seats[0].system)
    members = []
    for group in groups.gathered(seats):
        kinds = [
            as_prepared(seat.character).but(
                name=groups.stem(group[0]) or seat.character.name, npc=True, in_fight=False, unseen=frozenset()
            )
            for seat in group
        ]
        for place, kind in enumerate(kinds):
            if kind not in kinds[:place]:
                count, side = kinds.count(kind), group[0].chosen_side
                members.append(member_type(character=kind, count=count, numbered=len(group) > 1, side=side))
    return holding(Encounter, seats[0].system)(name=name, members=tuple(members))


def characters(
    context: Context, members: Sequence[Member[Character]], taken: set[str]
) -> Iterator[tuple[Character, str | None]]:
    """Each NPC and their side, under a name that is free and with the table's gear in place of their own."""
    for member in members:
        character = context.game.equipment.with_definitions(member.character)
        if member.numbered or member.count > 1:
            called = list(islice(numbering.numbered(character.name, taken), member.count))
        else:
            called = [numbering.free(character.name, None, taken)]
        side = naming.read_side(context, member.side) if member.side else None
        yield from ((character.but(name=name), side) for name in called)


def seat(context: Context, members: Sequence[Member[Character]], scene: int | None) -> list[AnySeat]:
    table = context.table
    made = list(characters(context, members, table.names_taken(scene)))
    seats = [table.add(character, None, side, scene) for character, side in made]
    return [table.note_place(seat, context.caller.channel) for seat in seats]


def gear_notes(context: Context, members: Sequence[Member[Character]], *, secret: bool) -> list[Line]:
    """Where the table has gear of the same name as theirs."""
    listed = [gear.name for gear in context.table.props.gear]
    shared = {names.exact(gear.name, listed) for member in members for gear in member.character.sheet.homebrew}
    used = [name for name in listed if name in shared]
    if not used:
        return []
    audience = Audience.GMS if secret else Audience.EVERYONE
    return [
        Line(
            "Gear",
            f"This table's own {names.listing(used)} is used, in place of the saved one.",
            audience=audience,
        )
    ]
