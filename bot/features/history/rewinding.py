"""Putting an entry's rows back as it found them, or as it left them.

An entry is rewound only if every later one can still be undone afterwards.
"""

from collections.abc import Collection, Mapping
from textwrap import shorten

from bot.engine import entries, knowledge, records
from bot.engine.call_records import Call
from bot.engine.changes import CHANGES, RowChange
from bot.engine.context import Context
from bot.engine.fight_records import Fight
from bot.engine.records import AnySeat, Seat
from bot.engine.table import MOST_CHARACTERS, Table, bearer
from bot.features.history import renamings
from bot.features.rolls import calls
from bot.storage.journal import Entry, Relation
from rules import Refusal
from rules.basics import names
from rules.basics.models import Model
from rules.files.rolls import fingerprint
from rules.play import recasting

_MOST_NAMED = 20
_MOST_DESCRIBED = 4
_LONGEST_HEADLINE = 100
_CHANGES_SEARCHED = 200
_MOST_REHEARSED = 500

RowChanges = Mapping[str, RowChange]


def changes_of(entry: Entry) -> RowChanges:
    """Give each row that an entry changed, by its key. One that can't be undone has none."""
    return CHANGES.read(entry.before) if entry.before else {}


async def take_back(context: Context, entry: Entry) -> None:
    """Put an entry's rows back as it found them. If later entries are in the way, refuse and name them."""
    changes = changes_of(entry)
    later = await context.journal.changing(changes, _CHANGES_SEARCHED, after=entry.number, standing=True)
    if later:
        advice = await _what_to_undo_first(context, later)
        raise Refusal(f"What entry #{entry.number} touched has changed since. {advice}")
    await _rewind(context, entry, changes)


async def put_back(context: Context, entry: Entry) -> None:
    """Put an undone entry's rows back as it left them. Refuse if any has been changed since."""
    changes = {key: change.reversed for key, change in changes_of(entry).items()}
    later = await context.journal.changing(changes, _MOST_NAMED, after=entry.number, standing=True)
    if later:
        listed = names.listing(f"#{other.number}" for other in reversed(later))
        why = f"what it touched has been changed by {listed}"
        advice = await _way_past(context, entry, later)
        raise Refusal(f"Entry #{entry.number} can't be put back: {why}. {advice}")
    for other in await context.journal.changing(changes, _MOST_NAMED, standing=False):
        if other.undone and other.number < entry.number and _leads_up_to(context.table, other, changes):
            raise Refusal(
                f"Entry #{entry.number} follows #{other.number}. Put that back first, where it was undone."
            )
    await _rewind(context, entry, changes)


def _leads_up_to(table: Table, undone: Entry, redo: RowChanges) -> bool:
    """Say whether an undone entry had left a row as a redo needs it, and the row isn't so now."""
    for key, change in changes_of(undone).items():
        if key in redo and change.after == redo[key].after != table.rows.get(key):
            return True
    return False


async def _rewind(context: Context, entry: Entry, changes: RowChanges) -> None:
    """Take each row from its change's `after` to its `before`, or refuse if that would break the table."""
    table = context.table
    for key, change in changes.items():
        as_left = records.read_row(key, change.after)
        expected = _placed(table, as_left, now=table.record(key))
        found = records.read_row(key, table.rows.get(key))
        if found != expected:
            raise Refusal(
                f"What entry #{entry.number} touched has changed since, by an undo or by something that "
                "can't be undone, such as someone deleting their data."
            )

    was = table.copy()
    _restore(table, changes)
    if fault := _fault(was, table, changes):
        raise Refusal(fault)
    _require_the_rules_of_each_call(context, was)
    if at_odds := await renamings.in_the_way(context, entry, was, changes):
        advice = await _way_past(context, entry, at_odds)
        raise Refusal(f"That would leave money or a thing under a name that the rules don't use. {advice}")
    if any(entries.recasts(was.record(key), table.record(key)) for key in changes):
        await _require_later_entries_undoable(context, entry)


def _placed(table: Table, record: Model | None, now: Model | None) -> Model | None:
    """Moving a fight or a call to another place is outside undo, so each stays where it is now."""
    if not isinstance(record, Fight | Call):
        return record
    if isinstance(now, Fight | Call):
        return record.but(channel=now.channel, parent=now.parent)
    is_a_lodger = table.scenes.lodging_from(record.key)
    channel = table.home if is_a_lodger else table.scenes.now_at(record.channel)
    return record.but(channel=channel, parent=table.scenes.parent_of(channel))


def _moves_a_fight(key: str, change: RowChange) -> bool:
    """Say whether a change brings a fight out of a private thread. Its NPCs can't go back without it."""
    before = records.read_row(key, change.before)
    after = records.read_row(key, change.after)
    return isinstance(before, Fight) and isinstance(after, Fight) and before.channel != after.channel


def _restore(table: Table, changes: RowChanges) -> None:
    for key, change in changes.items():
        record = records.read_row(key, change.before)
        now = None if _moves_a_fight(key, change) else table.record(key)
        placed = _placed(table, record, now)
        if placed is None or placed == record:
            table.put_row(key, change.before)
        else:
            table.put_row(key, records.dump_row(key, placed))


async def _way_past(context: Context, entry: Entry, in_the_way: list[Entry]) -> str:
    """A redo takes only the last thing undone, so undoing what is in its way wouldn't help it."""
    if entry.undone:
        return "Do it again instead, by the names that are in use now."
    return await _what_to_undo_first(context, in_the_way)


async def _what_to_undo_first(context: Context, in_the_way: list[Entry]) -> str:
    """Name these entries, and those that are in their way in turn."""
    numbers = {entry.number for entry in in_the_way}
    latest = await context.journal.undoable(_CHANGES_SEARCHED, after=min(numbers))
    touched: set[str] = set()
    oldest_first = sorted({*in_the_way, *latest}, key=lambda entry: entry.number)
    for entry in oldest_first:
        keys = changes_of(entry).keys()
        if entry.number in numbers or keys & touched:
            numbers.add(entry.number)
            touched |= keys
    to_undo = [entry for entry in reversed(oldest_first) if entry.number in numbers]
    described = what_they_were(context, to_undo[:_MOST_DESCRIBED])
    if len(numbers) == 1:
        return f"Undo #{numbers.pop()} first.{described}"
    newest_first = [f"#{number}" for number in sorted(numbers, reverse=True)]
    listed = names.listing(newest_first, most=_MOST_NAMED)
    return f"Undo {listed} first, in that order.{described}"


def what_they_were(context: Context, listed: list[Entry]) -> str:
    """Give a sentence to append for each of these entries that the caller may read, with its headline."""
    text = ""
    for entry in listed:
        if knowledge.may_read(context, entry):
            headline = knowledge.story_of(context, entry).headline
            text += f" #{entry.number} was “{shorten(headline, _LONGEST_HEADLINE, placeholder='…')}”."
    return text


async def _require_later_entries_undoable(context: Context, entry: Entry) -> None:
    """Rehearse undoing the later entries. One may need a name, or a fighter, that would no longer be free."""
    later = await context.journal.related(Relation.RECASTS, "", _MOST_REHEARSED, after=entry.number)
    if len(later) == _MOST_REHEARSED:
        raise Refusal(f"Too many characters and fights have come and gone since entry #{entry.number}.")
    rehearsal = context.table.copy()
    async for other in context.paced("Checking the later entries", later):
        was = rehearsal.copy()
        changes = changes_of(other)
        _restore(rehearsal, changes)
        if _fault(was, rehearsal, changes):
            advice = await _way_past(context, entry, [other])
            raise Refusal(f"Entry #{other.number} could never be undone after that. {advice}")


def _fault(was: Table, now: Table, keys: Collection[str]) -> str | None:
    """Say why no series of commands could have made this table, if so. Only these rows have changed."""
    if _mixes_systems(now, keys):
        return "That would mix the characters of two systems. Undo the later entries first."
    if _has_a_misfit(was, now, keys):
        return "That would leave a character under rules that they don't fit. Undo the later entries first."
    if _has_gear_that_would_not_work(was, now, keys):
        return "That would leave gear or a condition that the rules can't play. Undo the later entries first."
    for key in keys:
        before, after = was.record(key), now.record(key)
        if isinstance(after, Seat) and entries.recasts(before, after) and _has_a_namesake(now, after):
            return "That would leave two characters with one name. Rename one of them first."
        if before is None and isinstance(after, Fight) and _has_a_rival(now, after, keys):
            return "That would bring a fight back where another is going on. End that one first."
        if isinstance(before, Seat) and after is None and _is_missing_from_a_fight(now, before):
            name = before.character.name
            return f"That would remove {name}, who is in a fight. Use /fight leave on them first."
    on_stage = len(now.everyone) - len(now.apart)
    if on_stage > MOST_CHARACTERS or len(now.apart) > MOST_CHARACTERS:
        return f"That would leave more than the limit of {MOST_CHARACTERS} characters."
    if now.has_anyone_in_two_fights:
        return "That would put someone in two fights. End one of them first."
    return None


def _mixes_systems(table: Table, changed: Collection[str]) -> bool:
    """Say whether any character is of another system than the table. A changed setup puts all in doubt."""
    in_doubt = table.rows if "setup" in changed else changed
    for key in in_doubt:
        seat = table.record(key)
        if isinstance(seat, Seat) and seat.system != table.setup.system:
            return True
    return False


def _has_a_misfit(was: Table, now: Table, changed: Collection[str]) -> bool:
    """Say whether any character has what the rules lack. Changed rules put all in doubt."""
    in_doubt = now.rows if was.setup.changes != now.setup.changes else changed
    game = now.setup.game()
    for key in in_doubt:
        seat = now.record(key)
        if isinstance(seat, Seat) and not recasting.fits(game, seat.character):
            return True
    return False


def _has_gear_that_would_not_work(was: Table, now: Table, changed: Collection[str]) -> bool:
    """A private scene's gear and conditions are stored apart from the rules that they need."""
    game = now.setup.game()
    have_rules_changed = entries.recasts(was.setup, now.setup)
    for scene, own in now.props_by_scene.items():
        if not (have_rules_changed or f"props:{scene}" in changed):
            continue
        if not all(recasting.works(game, gear) for gear in own.gear):
            return True
        if not all(recasting.is_an_effect(game, effect) for effect in own.effects.values()):
            return True
    return False


def _require_the_rules_of_each_call(context: Context, was: Table) -> None:
    """Refuse to leave a call open under rules that its terms weren't meant for, unless it was so already."""
    stranded = _under_other_rules(context.table)
    for number in stranded.keys() - _under_other_rules(was).keys():
        call = stranded[number]
        is_known = knowledge.can_see(context, call.channel) or knowledge.has_been_in(context, call.channel)
        which = call.subject if is_known else "a call in a private thread"
        if number in was.calls and calls.is_open(was, was.calls[number]):
            raise Refusal(f"That would change the rules under {which}. End that first, with close:True.")
        raise Refusal(f"That would open {which} under other rules than it was set for. Set it afresh.")


def _under_other_rules(table: Table) -> dict[int, Call]:
    found = {}
    for call in table.calls.values():
        if call.rules and call.rules != fingerprint(table.game) and calls.is_open(table, call):
            found[call.id] = call
    return found


def _has_a_rival(table: Table, fight: Fight, changed: Collection[str]) -> bool:
    """Say whether a fight's place has another of its own. One that only lodges there is no rival."""
    own = [each for each in table.fights_at(fight.channel) if not table.scenes.lodging_from(each.key)]
    return fight in own and any(other.key not in changed for other in own)


def _is_missing_from_a_fight(table: Table, seat: AnySeat) -> bool:
    return table.seat(seat.id) is None and table.fight_joined_by(seat) is not None


def _has_a_namesake(table: Table, seat: AnySeat) -> bool:
    others_in_the_scene = []
    for other in table.everyone.values():
        if other.scene == seat.scene and other.id != seat.id:
            others_in_the_scene.append(other)
    return bearer(seat.character.name, others_in_the_scene) is not None
