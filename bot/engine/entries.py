"""Making a command's journal entry, and the rows by which an entry is found."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial

from pydantic_core import to_json

from bot.engine import changes, concerns, records, secrets
from bot.engine.concerns import CONCERNS, Concern, Concerns, SeatChange
from bot.engine.context import Context
from bot.engine.fight_records import Fight
from bot.engine.records import AnySeat, Seat, Setup
from bot.engine.story import STORY, Story
from bot.storage.journal import Entry, Relation
from bot.storage.writes import Statement, Write
from rules.basics.errors import Refusal
from rules.basics.models import Model
from rules.play.new_names import NewNames

Edit = tuple[Model | None, Model | None]  # A record before and after. None is no record.
Edits = Mapping[str, Edit]
_Subject = tuple[Relation, object]


def of_command(context: Context, story: Story) -> list[Statement]:
    """Give the statements that record what a command did."""
    caller, table = context.caller, context.table
    if context.private_thread:
        story = replace(story, given_in=caller.channel)
    edits = {key: (table.before.record(key), table.record(key)) for key in table.changes()}
    found = _concerns_of(context, story, edits)
    entry = Entry(
        table=table.id,
        number=context.last_entry,
        interaction=caller.interaction,
        actor=caller.user,
        actor_name=caller.name,
        at=caller.now,
        channel=context.private_thread or caller.channel,
        private=caller.in_private_thread or bool(context.private_thread),
        message=None,
        undone=False,
        story=STORY.dump(story),
        thrown=to_json(context.dice.thrown).decode(),
        before=changes.remember(table, context.undo),
        backstage=context.is_backstage,
        concerns=CONCERNS.dump(found),
        secret=context.is_backstage or secrets.has_secrets(story),
    )
    people = [(Write.NOTE_PERSON, (person, table.id)) for person in people_in(entry, found)]
    return [(Write.ADD_ENTRY, entry), *indexing(entry, story, edits), *people]


def _concerns_of(context: Context, story: Story, edits: Edits) -> Concerns:
    caller, quoted = context.caller, context.quoted
    known = Concerns(quoted.characters, quoted.people | {caller.user: caller.name})
    changed = [_without_new_names(context, *change) for change in seat_changes(edits)]
    is_public = context.table.viewpoint is None
    found = concerns.gather(context.game, story, changed, known, partial(_bearer, context), is_public=is_public)
    if "setup" in edits and _renames_things(context):
        # Nobody has lost what had the old name, or gained what has the new.
        characters = tuple(replace(each, kit={}, secret_gains={}) for each in found.characters)
        found = replace(found, characters=characters)
    return found


def _without_new_names(context: Context, before: AnySeat | None, after: AnySeat | None) -> SeatChange:
    """Nothing has befallen a player's character whom new rules, or their undoing, have only renamed."""
    old, new = context.table.before.setup, context.table.setup
    if not (before and after and after.owner and old.system == new.system and recasts(old, new)):
        return before, after
    if _is_only_renamed(old, new, before, after) or _is_only_renamed(new, old, after, before):
        return after, after
    return before, after


def _is_only_renamed(old: Setup, new: Setup, before: AnySeat, after: AnySeat) -> bool:
    game = new.game()
    new_names = NewNames.between(old.game(), game, new.former_names)
    try:
        return new_names.in_character(game.sheets.with_present_names(before.character)) == after.character
    except Refusal:  # Tried the wrong way round, two purses may be too much to join.
        return False


def _renames_things(context: Context) -> bool:
    before, after = context.table.before.setup, context.table.setup
    return (before.former_names, before.former_currencies) != (after.former_names, after.former_currencies)


def _bearer(context: Context, name: str) -> Concern | None:
    table = context.table
    # A name may be used both on stage and off it.
    cast: list[AnySeat] = [table.apart[who] for who in context.involved if who in table.apart]
    cast += table.seats.values()
    for seat in cast:
        if seat.character.name == name:
            return Concern.naming(seat)
    return None


def seat_changes(edits: Edits) -> Iterator[SeatChange]:
    """Give those of the edits that are to characters."""
    for before, after in edits.values():
        if isinstance(before, Seat | None) and isinstance(after, Seat | None):
            yield before, after


def people_in(entry: Entry, found: Concerns) -> set[int]:
    """Give everyone of whom an entry holds anything."""
    people = {entry.actor, *found.people}
    people.update(concern.owner or 0 for concern in found.characters)
    return people - {0}


def indexing(entry: Entry, story: Story, edits: Edits) -> list[Statement]:
    """Give the statements that let an entry be found by its subjects."""
    subjects = _subjects_told(entry, story)
    is_undoable = entry.before is not None
    if is_undoable:
        subjects |= _subjects_changed(edits)
    statements: list[Statement] = []
    for relation, subject in subjects:
        statements.append((Write.ADD_SUBJECT, (entry.table, entry.number, relation, str(subject))))
    return statements


def _subjects_told(entry: Entry, story: Story) -> set[_Subject]:
    """Give the subjects that show in an entry's story."""
    subjects: set[_Subject] = set()
    for answer in story.answers:
        subjects.add((Relation.ANSWERS, answer.call))
    for number in story.reveals:
        subjects.add((Relation.REVEALS, number))
    if entry.imported:
        return subjects
    if story.follows:
        subjects.add((Relation.FOLLOWS, story.follows))
    if story.speech and not story.author:
        subjects.add((Relation.POSTS, story.given_in or entry.channel))
    if reversal := story.reversal:
        if reversal.is_a_redo:
            subjects.add((Relation.REDOES, ""))
        elif reversal.changes or reversal.words:
            subjects.add((Relation.UNDOES, ""))
    return subjects


def _subjects_changed(edits: Edits) -> set[_Subject]:
    """Give the subjects that show in the changes that undo could take back."""
    subjects: set[_Subject] = set()
    for key, (before, after) in edits.items():
        if records.kind_of(key) in records.NEVER_TAKEN_BACK:
            continue
        subjects.add((Relation.CHANGES, key))
        if recasts(before, after):
            subjects.add((Relation.RECASTS, ""))
        if isinstance(before, Seat) and after is None:
            subjects.add((Relation.DELETES, ""))
    return subjects


def recasts(before: Model | None, after: Model | None) -> bool:
    """Say whether a change is to what other records must agree with: a name, a fight's members, the rules."""
    return _casting(before) != _casting(after)


def _casting(record: Model | None) -> object:
    """Give the part of a record that other records must agree with, if it has one."""
    if isinstance(record, Seat):
        return record.character.name, record.scene
    if isinstance(record, Fight):
        return set(record.order.combatants)
    if isinstance(record, Setup):
        return record.system, record.changes
    return None
