"""/npc add."""

from collections.abc import Iterable
from dataclasses import replace

from bot.engine import involve, knowledge, lookup, naming, permissions
from bot.engine.context import Context
from bot.engine.records import OFFSTAGE, AnySeat, Seat
from bot.engine.reply import Reply
from bot.engine.story import Passage, Pointer, Story
from bot.features.bestiary import entries
from bot.features.bestiary.entries import Encounter, Member
from bot.features.characters.editing import notes_on, sheet_lines
from bot.features.common import groups, telling
from rules import Line, Refusal
from rules.basics import names
from rules.basics.audience import Audience
from rules.basics.errors import within
from rules.core.model import Character

MOST_COPIES = 25


async def add_npcs(
    context: Context,
    name: str,
    count: int | None,
    sheet: str | None,
    like: str | None,
    hidden: bool | None,
    side: str | None = None,
    offstage: bool | None = None,
) -> Reply:
    permissions.require_gm(context, "add NPCs")
    table, game, name = context.table, context.game, names.tidy(name)
    scene = OFFSTAGE if offstage else table.viewpoint
    source = await _source(context, like) if like else None
    originals = _originals(context, name, source)
    if count is not None:
        within("The count", count, 1, MOST_COPIES)
    if len(originals) == 1:
        count = count or originals[0].count
        originals = [
            originals[0].but(character=originals[0].character.but(name=name), count=count, numbered=count > 1)
        ]
        if count == 1:
            table.require_free(name, scene)
        else:
            names.tidy(f"{name} {count}")  # It has to have room for its number.
    elif count is not None:
        raise Refusal(f"“{like}” has NPCs of several kinds, whose sheets differ. Leave “count” out.")
    members = []
    for original in originals:
        reading = game.sheets.read(game.equipment.with_definitions(original.character), sheet or "")
        character = reading.character
        if hidden is not None:
            character = character.but(hidden=hidden)
        members.append(
            original.but(character=character, side=naming.read_side(context, side) if side else original.side)
        )
    seats = [involve.seat(context, seat) for seat in entries.seat(context, members, scene)]
    secret = any(seat.character.hidden for seat in seats) or (
        isinstance(source, Seat) and source.id not in table.seats
    )
    secret = secret or isinstance(source, Encounter)  # Its name may give the plot away.
    lines = _description(context, seats, alike=len(members) == 1)
    lines += notes_on(replace(reading, character=seats[-1].character))
    if isinstance(source, Encounter):
        lines += entries.gear_notes(context, originals, secret=any(seat.character.hidden for seat in seats))
    title = groups.do(seats, "wait", "offstage") if offstage else groups.do(seats, "join", "the table")
    story = Story(title, tuple(lines), portrait=seats[0].character.portrait, about=telling.names_of(seats))
    return Reply(story, options_audience=Audience.GMS if secret else Audience.EVERYONE)


Original = AnySeat | Encounter[Character] | str  # The last is a ready NPC's sheet.


def names_to_copy(context: Context, saved: Iterable[str]) -> dict[str, tuple[str, str]]:
    """What `like` takes, each with its kind and its own name. A name that is taken gets its kind after it."""
    found = {seat.character.name: ("character", seat.character.name) for seat in lookup.cast(context)}
    for kind, listed in (("saved", saved), ("ready", context.game.rules.templates)):
        for name in listed:
            found[f"{name} ({kind})" if names.exact(name, found) else name] = kind, name
    return found


async def _source(context: Context, like: str) -> Original:
    saved = await entries.load(context)
    known = names_to_copy(context, saved)
    # The kind can be given even where it isn't needed.
    marked = {names.fold(f"{name} ({kind})"): text for text, (kind, name) in known.items()}
    kind, name = known[names.find(like, known, "character, bestiary entry or ready NPC", marked)]
    if kind == "character":
        seat = involve.anyone(context, name)
        context.involved.pop(seat.id, None)  # A copy gives nothing away but its own sheet.
        return seat
    return saved[name] if kind == "saved" else context.game.rules.templates[name]


def _originals(context: Context, name: str, source: Original | None) -> list[Member[Character]]:
    """A copy is of the sheet alone, and a copy of a hidden NPC stays hidden."""
    if isinstance(source, Encounter):
        return list(source.members)
    if isinstance(source, Seat):
        return [Member(character=knowledge.known(context, source).fresh().but(npc=True))]
    return [Member(character=context.game.create(name, source or "", npc=True))]


def _description(context: Context, seats: list[AnySeat], *, alike: bool) -> list[Passage]:
    game, first = context.game, seats[0]
    lines: list[Passage] = [*sheet_lines(game, first.character)] if alike else [*groups.states(game, seats)]
    if alike and first.chosen_side:
        lines.append(Line("Side", first.side))
    if alike and first.character.hidden:
        lines.append(Line("Hidden", "Players see only wound levels and conditions."))
    if first.scene and not first.offstage:
        lines.append(
            Pointer("They are known only in this thread. To show everyone, use", command="/table show")
        )
    if first.offstage:
        who = f"{groups.stem(first)}*" if alike and len(seats) > 1 else first.character.name
        lines.append(
            Pointer(
                "Players know nothing of this until",
                "Offstage",
                command=f"/npc reveal who:{who if alike else '…'}",
            )
        )
    return lines
