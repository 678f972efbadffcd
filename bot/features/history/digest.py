"""What matters most to someone who comes back: what befell them, who fell, and what waits on them."""

from collections import Counter
from dataclasses import dataclass

from bot.engine import knowledge
from bot.engine.components import Button
from bot.engine.concerns import CONCERNS, Concern, Gravity
from bot.engine.context import Context
from bot.engine.story import STORY, Passage, Story
from bot.features.common import groups, telling
from bot.features.fights import prompts
from bot.features.waiting import absence, nudges
from bot.storage.journal import Entry
from rules import Line
from rules.basics import names
from rules.core.steps import Mark
from rules.play import belongings

# So that the digest fits a phone's screen. The rest is a press away.
_USUALLY_TOLD = 3
_MOST_WOUNDS_TOLD = 8


@dataclass(frozen=True, slots=True)
class _Event:
    """What one entry did to one of the reader's characters."""

    concern: Concern
    text: str  # Empty if there is nothing to tell but a change of kit.
    by: str  # Whose command it was, if the reader may know.
    reverses: int  # The entry that it takes back or puts back, if any.


class Digest:
    """What some entries did. It is shown them from the newest to the oldest."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._played = {seat.id for seat in context.table.players.played_by(context.caller.user)}
        self._numbers: set[int] = set()
        self._events: list[_Event] = []
        self._falls: dict[int, str] = {}  # The name of each who fell, by their number.

    def is_theirs(self, concern: Concern) -> bool:
        """Whether the reader plays that character now, or owned them then."""
        return concern.character in self._played or concern.owner == self._context.caller.user

    def add(self, entry: Entry) -> None:
        self._numbers.add(entry.number)
        if entry.undone or entry.backstage:
            return
        characters = CONCERNS.read(entry.concerns).characters
        for concern in characters:
            if concern.gravity >= Gravity.FELL and knowledge.may_read(self._context, entry):
                self._falls.setdefault(concern.character, concern.name)
        theirs = [concern for concern in characters if self.is_theirs(concern)]
        if theirs and entry.actor != self._context.caller.user:
            self._add_events(entry, theirs)

    def _add_events(self, entry: Entry, theirs: list[Concern]) -> None:
        whole = STORY.read(entry.story)
        reverses = whole.reversal.entry if whole.reversal else 0
        gravest = {concern.character: concern for concern in sorted(theirs, key=lambda one: one.gravity)}
        for concern in gravest.values():
            if knowledge.may_read(self._context, entry):
                text = _in_words(entry, knowledge.shown(self._context, entry, whole), concern)
                if text and entry.imported:
                    text += " (imported)"
                self._events.append(_Event(concern, text, entry.actor_name, reverses))
            elif not concern.is_secret:
                text = _out_of_sight(self._name_now(concern), concern)
                self._events.append(_Event(concern, text, "", reverses))

    def _name_now(self, concern: Concern) -> str:
        seat = self._context.table.seats.get(concern.character)
        return seat.character.name if seat else concern.name

    @property
    def _standing(self) -> list[_Event]:
        """What was both done and taken back while they were away is no news."""
        return [event for event in self._events if event.reverses not in self._numbers]

    def befell(self, *, in_full: bool) -> list[Line]:
        """The gravest first, and of equals the latest."""
        events = [event for event in self._standing if event.text]
        events.sort(key=lambda event: (event.concern.gravity, event.concern.harm), reverse=True)
        counts = Counter(event.text for event in events)
        lines = [Line("•", names.times(text, count)) for text, count in counts.items()]
        wounds = {event.text for event in events if event.concern.gravity >= Gravity.HURT}
        room = max(_USUALLY_TOLD, min(len(wounds), _MOST_WOUNDS_TOLD))
        if in_full or len(lines) <= room + 1:
            return lines
        return [*lines[:room], Line("•", f"and {len(lines) - room} more, none graver, in Read it all")]

    def kit_changes(self) -> list[Line]:
        """For each character, the net change that others made to what they carry."""
        by_character: dict[int, list[_Event]] = {}
        for event in reversed(self._standing):
            if event.concern.kit:
                by_character.setdefault(event.concern.character, []).append(event)
        lines = []
        for events in by_character.values():
            text = " · ".join(_net_changes(events))
            if people := list(dict.fromkeys(event.by for event in events if event.by)):
                text = text and f"{text}, by {names.listing(people, most=3)}"
            if text:
                lines.append(Line(self._name_now(events[-1].concern), text))
        return lines

    def fallen(self) -> list[Line]:
        """Those who fell and are still down, or have left the table since."""
        seats = self._context.table.seats
        still_down = [
            seat
            for seat in seats.values()
            if seat.id in self._falls and self._context.game.down(seat.character)
        ]
        parts = [groups.listing(still_down)] if still_down else []
        if gone := [name for who, name in reversed(self._falls.items()) if who not in seats]:
            parts.append(names.listing(gone, most=3))
        return [Line("Fell", "; ".join(parts))] if parts else []


def _net_changes(events: list[_Event]) -> list[str]:
    net: dict[str, tuple[int, int]] = {}
    for event in events:
        for name, (was, now) in event.concern.kit.items():
            first, so_far = net.get(name, (was, was))
            net[name] = first, so_far + now - was
    return [belongings.count_change(name, first, last) for name, (first, last) in net.items() if first != last]


def _in_words(entry: Entry, story: Story, concern: Concern) -> str:
    """What a story says that it did to a character, and how that left them."""
    lines = story.what_befell({concern.name})
    told = _without_repeats([line.sentence for line in lines])
    restated = any(concern.name in line.about for line in story.states)
    is_a_deed = entry.thrown != "[]" or restated or concern.gravity >= Gravity.SHEET
    has_own_outcome = any(line.mark is Mark.OUTCOME for line in lines)
    if concern.name in story.about and is_a_deed and not has_own_outcome and not story.speech:
        told.insert(0, story.title)
    elif not told and concern.gravity >= Gravity.SHEET:
        told = [f"{concern.name}, after “{story.title}”"]
    text = "; ".join(told)
    state = [word for word in concern.state if _gist(word).casefold() not in text.casefold()]
    return f"{text} ({', '.join(state)})" if text and state else text


def _gist(words: str) -> str:
    """Without a remark such as “(round 2)”."""
    return words.partition(" (")[0]


def _without_repeats(sentences: list[str]) -> list[str]:
    counts = Counter(map(_gist, sentences))
    told = []
    for sentence in sentences:
        count = counts[_gist(sentence)]
        told.append(sentence if count == 1 else names.times(_gist(sentence), count))
    return list(dict.fromkeys(told))


def _out_of_sight(name: str, concern: Concern) -> str:
    """A private scene keeps its story, but what it does to a character shows on them."""
    if concern.gravity < Gravity.BETTER:
        return ""
    if concern.state:
        return f"{name}, out of your sight: {', '.join(concern.state)}"
    if concern.gravity >= Gravity.SHEET:
        return f"{name} was changed out of your sight"
    return ""


def how_things_stand(context: Context, news: Digest) -> tuple[list[Passage], tuple[Button, ...]]:
    """The rest of the digest, with the buttons for what waits."""
    table, user = context.table, context.caller.user
    lines: list[Passage] = [*news.kit_changes(), *news.fallen()]
    lines += [telling.state(table.game, seat.character) for seat in table.players.played_by(user)]
    for fight in table.fights:
        if knowledge.can_see(context, fight.channel):
            lines.append(Line("Fight", prompts.whose_turn(table, fight)))
    lines += absence.who_is_away(context)

    buttons: tuple[Button, ...] = ()
    for key, wait in nudges.waits(table).items():
        if not knowledge.can_see(context, wait.channel):
            continue
        if owing := [seat for seat in wait.seats if user in table.players.people([seat])]:
            lines.append(Line("Waiting on you", f"{groups.listing(owing)} to {wait.deed}"))
            buttons += wait.buttons
        elif context.is_gm and key.startswith("call:"):
            lines.append(Line("Still waiting", f"for {groups.listing(wait.seats)} to {wait.deed}"))
    if not buttons:
        lines.append(Line("", "Nothing waits on you."))
    return lines, buttons
