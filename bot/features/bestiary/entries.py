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
from bot.engine.records import AnySeat, for_system
from bot.features.common import groups, numbering, taken_names
from bot.storage import queries
from rules import Line, Refusal
from rules.basics import names
from rules.basics.audience import Audience
from rules.basics.choices import Choice
from rules.basics.models import Label, Model, Name
from rules.core.ground import MOST_LANDMARKS, Landmark, Spot, nearest, require_distinct
from rules.core.model import C, Character
from rules.game import effects
from rules.game.game import Game
from rules.play import recasting
from rules.play.new_names import NewNames
from rules.play.recasting import Recast

MOST_ENTRIES = 200
MOST_NPCS = 50


class Member(Model, Generic[C]):
    """A member of an encounter stands for one or more NPCs of the same kind."""

    character: C
    count: int = Field(1, ge=1, le=MOST_NPCS)
    numbered: bool = False  # Even one alone gets a number, as it is of a group whose sheets differ.
    side: Label | None = None
    at: Label | None = None  # The place where they start, if not where their side does.


class Encounter(Model, Generic[C]):
    """An encounter is one entry of a bestiary: NPCs who are kept together under a name."""

    name: Name
    members: tuple[Member[C], ...] = Field(min_length=1, max_length=MOST_NPCS)
    landmarks: tuple[Landmark, ...] = Field((), max_length=MOST_LANDMARKS)

    @model_validator(mode="after")
    def _is_sound(self) -> Self:
        require_distinct(self.landmarks)
        if sum(member.count for member in self.members) > MOST_NPCS:
            raise Refusal(f"An entry can have at most {MOST_NPCS} NPCs")
        return self

    def __str__(self) -> str:
        counts: Counter[str] = Counter()
        for member in self.members:
            counts[member.character.name] += member.count
        who = names.listing((names.times(name, count) for name, count in counts.items()), most=6)
        if not self.landmarks:
            return who
        return f"{who}, on ground with {names.listing((landmark.name for landmark in self.landmarks), most=4)}"


@cache
def stored_as(system: str) -> Format[Encounter[Character]]:
    """Give the format in which a system's encounters are stored."""
    return Format(for_system(Encounter, system), oldest=2)


class Bestiary(Mapping[str, Encounter[Character]]):
    """One GM's entries for one game. Each is read only when it is asked for."""

    def __init__(self, game: Game, texts: dict[str, str]) -> None:
        self.system = game.key
        self.shelf = shelf_of(game)
        self.texts = texts

    def __getitem__(self, name: str) -> Encounter[Character]:
        return stored_as(self.system).read(self.texts[name])

    def __iter__(self) -> Iterator[str]:
        return iter(self.texts)

    def __len__(self) -> int:
        return len(self.texts)

    def require_an_entry(self) -> None:
        """Refuse to go on with an empty bestiary."""
        if not self:
            raise Refusal("Your bestiary has nothing for this system yet. /bestiary save adds to it.")

    def find(self, text: str) -> Encounter[Character]:
        """Give the entry that the text names, in full or by its start, or refuse."""
        self.require_an_entry()
        return self[names.find(text, self, "entry in your bestiary")]


def shelf_of(game: Game) -> str:
    """Give what a game's entries are stored under. Games that are only files are told apart by their names."""
    if game.rules.is_all_its_own:
        return f"{game.key}: {names.fold(game.title)}"
    return game.key


async def load(context: Context, game: Game | None = None) -> Bestiary:
    """Give the caller's bestiary for a game, by default the table's, whether or not they are a GM here."""
    game = game or context.game
    return Bestiary(game, await queries.bestiary(context.database, context.caller.user, shelf_of(game)))


def with_present_names(context: Context, entry: Encounter[Character]) -> Encounter[Character]:
    """Give an entry with whatever this table has renamed, such as its money, under its present name."""
    setup = context.table.setup
    new_names = NewNames.since(context.game, setup.former_names, setup.former_currencies)
    members = [member.but(character=new_names.in_character(member.character)) for member in entry.members]
    return entry.but(members=tuple(members))


def as_played_here(context: Context, member: Member[Character]) -> Recast:
    """Give a member as these rules have them, since they may have been saved under others."""
    game, character = context.game, member.character
    does_gear_work = all(recasting.works(game, gear) for gear in character.sheet.homebrew)
    if does_gear_work and recasting.fits(game, character):
        return Recast(game.equipment.with_definitions(character))
    return recasting.recast(game, game, character)


def as_prepared(character: Character) -> Character:
    """Give them unhurt, with the conditions that a GM gave them. What play gave, such as a stance, goes."""
    state = character.state
    passing = {name for name, effect in state.effects.items() if effect.until}
    kept = effects.without(character, passing).state
    return character.fresh().with_state(reminders=kept.reminders, effects=kept.effects)


def to_copy(seat: AnySeat, known: Character) -> Character:
    """Give what a copy may have of a character, out of what is `known` of them."""
    if seat.owner is None:
        return known
    # A player's words have to go when they ask, and a copy would keep them.
    return known.with_sheet(notes=()).but(prefix="")


def ask_before_copying_out(context: Context, seats: list[AnySeat], go_ahead: str) -> None:
    """Ask before a copy takes a private thread's own NPCs out of it. All of such a sheet is a secret."""
    scenes = context.table.scenes
    secret = [seat for seat in seats if seat.scene and scenes.is_private(seat.scene)]
    if not secret:
        return
    # The question names them, so that its answer can't apply to anyone else.
    question = (
        f"Only a private thread knows of {groups.listing(secret)}. "
        "Wherever a copy comes into play, it can show the whole sheet, with its notes and gear."
    )
    context.ask_by_buttons(question, [Choice("yes", go_ahead)])


def of_seats(name: str, seats: list[AnySeat], landmarks: tuple[Landmark, ...] = ()) -> Encounter[Character]:
    """Make an entry of these NPCs, unhurt. Those who differ only in their numbers are counted together.

    With no landmarks given, it keeps those of the ground that they are on, if any.
    """
    if len(seats) > MOST_NPCS:
        raise Refusal(f"An entry can have at most {MOST_NPCS} NPCs, and that is {len(seats)}.")
    system = seats[0].system
    members = []
    for group in groups.gathered(seats):
        members += _members_of(group, system)
    for seat in seats:
        if seat.character.position and not landmarks:
            landmarks = seat.character.position.landmarks
    return for_system(Encounter, system)(name=name, members=tuple(members), landmarks=landmarks)


def _members_of(group: list[AnySeat], system: str) -> list[Member[Character]]:
    """Give a member for each different NPC in a group, such as Pirate 1 to Pirate 8."""
    stem = groups.stem(group[0])
    member_type = for_system(Member, system)
    each_alone = []
    for seat in group:
        name = stem or seat.character.name
        npc = as_prepared(seat.character).but(
            name=name, npc=True, in_fight=False, position=None, unseen=frozenset()
        )
        position = seat.character.position
        at = nearest(position.landmarks, position.spot).name if position else None
        each_alone.append(member_type(character=npc, numbered=len(group) > 1, side=group[0].chosen_side, at=at))

    members = []
    for place, member in enumerate(each_alone):
        is_the_first_of_its_kind = member not in each_alone[:place]
        if is_the_first_of_its_kind:
            members.append(member.but(count=each_alone.count(member)))
    return members


def spots(members: Sequence[Member[Character]], landmarks: tuple[Landmark, ...]) -> list[Spot | None]:
    """Give where each of the members' NPCs starts, or None for one who starts with their side."""
    by_name = {landmark.name: landmark.spot for landmark in landmarks}
    found = []
    for member in members:
        name = names.exact(member.at or "", by_name)
        found += [by_name[name] if name else None] * member.count
    return found


def characters(
    context: Context, members: Sequence[Member[Character]], taken: set[str]
) -> Iterator[tuple[Character, str | None]]:
    """Yield each NPC and their side, with the table's gear in place of their own.

    Each gets a name that is free, which is then added to `taken`.
    """
    for member in members:
        character = as_played_here(context, member).character
        if member.numbered or member.count > 1:
            called = list(islice(numbering.numbered(character.name, taken), member.count))
        else:
            called = [numbering.free(character.name, None, taken)]
        side = None
        if member.side:
            side = naming.read_side(context, member.side)
        for name in called:
            yield character.but(name=name), side


def bring_to_table(context: Context, members: Sequence[Member[Character]], scene: int | None) -> list[AnySeat]:
    """Add an entry's NPCs to the table, in a scene or with None on stage, and give their seats."""
    table = context.table
    made = list(characters(context, members, table.names_taken(scene)))
    seats = []
    for character, side in made:
        taken_names.require_free_on_sheet(context, character)
        seats.append(table.add(character, None, side, scene))
    return [table.note_place(seat, context.caller.channel) for seat in seats]


def gear_notes(context: Context, members: Sequence[Member[Character]], *, secret: bool) -> list[Line]:
    """Say where the table's gear takes the place of theirs, and what of theirs these rules can't play."""
    at_the_table = [gear.name for gear in context.table.props.gear]
    shared = set()
    losses: list[str] = []
    for member in members:
        for gear in member.character.sheet.homebrew:
            shared.add(names.exact(gear.name, at_the_table))
        losses += as_played_here(context, member).losses

    audience = Audience.GMS if secret else Audience.EVERYONE
    lines = []
    if used := [name for name in at_the_table if name in shared]:
        text = f"This table's own {names.listing(used)} is used, in place of the saved one."
        lines.append(Line("Gear", text, audience=audience))
    if losses:
        lines.append(Line("Under these rules", names.listing(dict.fromkeys(losses), most=5), audience=audience))
    return lines
