"""/npc add."""

from collections.abc import Iterable
from dataclasses import replace

from bot.engine import involve, knowledge, lookup, naming, permissions, sheet_secrets
from bot.engine.context import Context
from bot.engine.records import OFFSTAGE, AnySeat, Seat
from bot.engine.reply import Reply
from bot.engine.story import Passage, Pointer, Story
from bot.features.bestiary import entries
from bot.features.bestiary.entries import Encounter, Member
from bot.features.characters.editing import notes_on, sheet_lines
from bot.features.common import groups, prefix_warnings, telling
from rules import Line, Refusal
from rules.basics import names
from rules.basics.audience import Audience
from rules.basics.errors import within
from rules.core.model import Character

MOST_COPIES = 25
_CHARACTER, _SAVED, _READY = "character", "saved", "ready"  # The kinds of thing that can be copied.

Original = AnySeat | Encounter[Character] | str  # The last is a ready NPC's sheet.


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
    """Add NPCs to this scene, or offstage. They copy `like`, with `sheet` read on top. Only a GM may."""
    permissions.require_gm(context, "add NPCs")
    table, game = context.table, context.game
    name = names.tidy(name)
    scene = OFFSTAGE if offstage else table.viewpoint
    original = await _original(context, like) if like else None
    copied = _members_of(context, name, original, scene)
    if count is not None:
        within("The count", count, 1, MOST_COPIES)
    if len(copied) == 1:
        copied = [_renamed(context, copied[0], name, count, scene)]
    elif count is not None:
        raise Refusal(f"“{like}” has NPCs of several kinds, whose sheets differ. Leave “count” out.")

    members = []
    for member in copied:
        as_saved = entries.as_played_here(context, member).character.but(prefix="")  # It names one speaker.
        reading = game.sheets.read(as_saved, sheet or "")
        members.append(_as_asked(context, member, reading.character, hidden, side))
    seats = [involve.seat(context, seat) for seat in entries.bring_to_table(context, members, scene)]

    any_is_hidden = telling.any_hidden(seats)
    lines = _description(context, seats, alike=len(members) == 1)
    lines += notes_on(replace(reading, character=seats[-1].character))
    lines += prefix_warnings.about(context, seats)
    if isinstance(original, Encounter):
        lines += entries.gear_notes(context, copied, secret=any_is_hidden)
    if offstage:
        title = groups.sentence(seats, "wait", "offstage")
    else:
        title = groups.sentence(seats, "join", "the table")
    story = Story(title, tuple(lines), portrait=seats[0].character.portrait, about=telling.names_of(seats))
    if any_is_hidden or _has_a_secret_name(context, original):
        return Reply(story, options_audience=Audience.GMS)
    return Reply(story)


def _renamed(
    context: Context, member: Member[Character], name: str, count: int | None, scene: int | None
) -> Member[Character]:
    """Give a member under a new name, in the number asked for or else its own. Refuse a name that won't do."""
    count = count or member.count
    renamed = member.but(character=member.character.but(name=name), count=count, numbered=count > 1)
    if count == 1:
        context.table.require_free(name, scene)
    else:
        names.tidy(f"{name} {count}")  # It has to have room for its number.
    return renamed


def _as_asked(
    context: Context, member: Member[Character], character: Character, hidden: bool | None, side: str | None
) -> Member[Character]:
    """Give a member with this character, and with `hidden` and `side` where the command gave them."""
    if hidden is not None:
        character = character.but(hidden=hidden)
    chosen_side = naming.read_side(context, side) if side else member.side
    return member.but(character=character, side=chosen_side)


def _has_a_secret_name(context: Context, original: Original | None) -> bool:
    """Say whether players mustn't see what was copied."""
    if isinstance(original, Seat):
        return original.id not in context.table.seats
    return isinstance(original, Encounter)  # Its name may give the plot away.


def names_to_copy(context: Context, saved: Iterable[str]) -> dict[str, tuple[str, str]]:
    """Map each text that `like` takes to its kind and own name. A name that is taken has its kind after it."""
    found = {}
    for seat in lookup.cast(context):
        name = seat.character.name
        found[name] = _CHARACTER, name
    for kind, listed in ((_SAVED, saved), (_READY, context.game.rules.templates)):
        for name in listed:
            text = f"{name} ({kind})" if names.exact(name, found) else name
            found[text] = kind, name
    return found


async def _original(context: Context, like: str) -> Original:
    """Find the character, bestiary entry or ready NPC that is to be copied."""
    saved = await entries.load(context)
    known = names_to_copy(context, saved)
    # The kind can be given even where it isn't needed.
    aliases = {}
    for text, (kind, name) in known.items():
        aliases[names.fold(f"{name} ({kind})")] = text
    text = names.find(like, known, "character, bestiary entry or ready NPC", aliases)
    kind, name = known[text]
    if kind == _CHARACTER:
        seat = involve.anyone(context, name)
        context.involved.pop(seat.id, None)  # A copy gives nothing away but its own sheet.
        return seat
    if kind == _SAVED:
        return entries.with_present_names(context, saved[name])
    return context.game.rules.templates[name]


def _members_of(
    context: Context, name: str, original: Original | None, scene: int | None
) -> list[Member[Character]]:
    """List the kinds of NPC to add. A copy is of the sheet alone, and a copy of a hidden NPC stays hidden."""
    if isinstance(original, Encounter):
        return list(original.members)
    if isinstance(original, Seat):
        stays_in_its_scene = scene != OFFSTAGE and context.table.is_in_view(original.scene)
        if not stays_in_its_scene:
            entries.ask_before_copying_out(context, [original], "Copy all the same")
        known = knowledge.known(context, original)
        if scene == OFFSTAGE:  # The copy leaves this thread, and may be revealed anywhere.
            known = sheet_secrets.in_public(original)
        character = entries.to_copy(original, known).fresh().but(npc=True)
    else:
        character = context.game.create(name, original or "", npc=True)
    return [Member(character=character)]


def _description(context: Context, seats: list[AnySeat], *, alike: bool) -> list[Passage]:
    """Describe new NPCs, by their sheet if they are all `alike`, and say who knows of them."""
    game, first = context.game, seats[0]
    lines: list[Passage] = []
    if alike:
        lines += sheet_lines(game, first.character)
        if first.chosen_side:
            lines.append(Line("Side", first.side))
        if first.character.hidden:
            lines.append(Line("Hidden", "Players see only wound levels and conditions."))
    else:
        lines += groups.states(game, seats)

    if first.offstage:
        command = f"/npc reveal who:{_text_that_means(seats, alike=alike)}"
        lines.append(Pointer("Players know nothing of this until", label="Offstage", command=command))
    elif first.scene:
        advice = "They are known only in this thread. To show everyone, use"
        lines.append(Pointer(advice, command="/table show"))
    return lines


def _text_that_means(seats: list[AnySeat], *, alike: bool) -> str:
    """Give what to type to mean them all, or an ellipsis if no one name would."""
    if not alike:
        return "…"
    if len(seats) == 1:
        return seats[0].character.name
    return f"{groups.stem(seats[0])}*"
