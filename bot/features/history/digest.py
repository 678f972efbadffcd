"""What matters most to someone who comes back: what befell them, who fell, and what waits on them."""

from bot.engine import records
from bot.engine.changes import CHANGES
from bot.engine.components import Button
from bot.engine.context import Context
from bot.engine.records import AnySeat
from bot.engine.story import Story
from bot.features import absence, groups, reminders, telling
from bot.features.fights import prompts
from bot.features.history.kinds import Told
from rules import Line
from rules.core import belongings, names

_MOST_TOLD = 3  # So that it fits a phone's screen.


def digest(context: Context, news: list[Told]) -> tuple[Story, tuple[Button, ...]]:
    """With the buttons for what waits."""
    table, user = context.table, context.caller.user
    own = table.players.played_by(user)
    standing = [(entry, story) for entry, story in news if not entry.undone]
    lines = _befell(context, standing, telling.names_of(own))
    lines += _kit_changes(context, standing, own)
    if fallen := _fallen(context, standing):
        lines.append(Line("Fell", groups.listing(fallen)))
    lines += [telling.state(table.game, seat.character) for seat in own]
    lines += [
        Line("Fight", prompts.whose_turn(table, fight))
        for fight in table.fights
        if context.can_see(fight.channel)
    ]
    lines += absence.who_is_away(context)

    buttons: tuple[Button, ...] = ()
    for key, wait in reminders.waits(table).items():
        if not context.can_see(wait.channel):
            continue
        if owing := [seat for seat in wait.seats if user in table.players.people([seat])]:
            lines.append(Line("Waiting on you", f"{groups.listing(owing)} to {wait.deed}"))
            buttons += wait.buttons
        elif context.is_gm and key.startswith("call:"):
            lines.append(Line("Still waiting", f"for {groups.listing(wait.seats)} to {wait.deed}"))
    if not buttons:
        lines.append(Line("", "Nothing waits on you."))
    return Story("", tuple(lines)), buttons


def _befell(context: Context, news: list[Told], own: tuple[str, ...]) -> list[Line]:
    """What others did to the caller's characters, or with them. Only changes of state, if there are any."""
    changes: list[str] = []
    lesser: list[str] = []
    for entry, story in news:
        if entry.actor == context.caller.user or story.speech:
            continue
        happenings = story.what_befell(own)
        named = bool(set(story.about) & set(own))
        rolled = entry.thrown != "[]"
        restated = any(line.about and line.about[0] in own for line in story.states)
        if restated and (named or rolled or happenings):
            changes += happenings if happenings and not named else [story.title]
        else:
            lesser += [story.title] if named and rolled else happenings
    found = changes or list(dict.fromkeys(lesser))
    lines = [Line("•", text) for text in found[-_MOST_TOLD:]]
    if earlier := len(found) - len(lines):
        lines.insert(0, Line("•", f"{names.counted(earlier, 'earlier thing')}, and then:"))
    return lines


def _kit_changes(context: Context, news: list[Told], own: list[AnySeat]) -> list[Line]:
    """What others, such as a borrower, gave to the caller's characters or took from them."""
    lines = []
    for entry, _ in news:
        changes = CHANGES.read(entry.before) if entry.before and entry.actor != context.caller.user else {}
        for seat in own:
            if (change := changes.get(seat.key)) and change.before and change.after:
                found = belongings.differences(
                    context.game, _seat(change.before).character, _seat(change.after).character
                )
                lines += [Line(seat.character.name, f"{text}, by {entry.actor_name}") for text in found]
    return lines[-_MOST_TOLD:]


def _fallen(context: Context, news: list[Told]) -> list[AnySeat]:
    """Those who stood before these entries and are down now, or were when they left the table."""
    first: dict[str, str] = {}
    last: dict[str, str] = {}
    for entry, _ in news:
        for key, change in CHANGES.read(entry.before).items() if entry.before else ():
            if key.startswith("character:") and change.before:
                first.setdefault(key, change.before)
                last[key] = change.before
    fallen = []
    for key, text in first.items():
        was, now = (_seat(row) for row in (text, context.table.rows.get(key, last[key])))
        if now.character.down and not was.character.down:
            fallen.append(now)
    return fallen


def _seat(text: str) -> AnySeat:
    return records.seat_format(records.written_for(text)).read(text)
