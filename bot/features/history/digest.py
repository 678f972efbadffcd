"""What matters most to someone who comes back: what befell them, who fell, and what waits on them."""

from collections import Counter
from dataclasses import dataclass, replace

from bot.engine import knowledge, lookup
from bot.engine.components import Button
from bot.engine.concerns import CONCERNS, Concern, Gravity
from bot.engine.context import Context
from bot.engine.story import STORY, Passage, Story
from bot.features.common import dates, groups, telling
from bot.features.fights import prompts
from bot.features.history import tally
from bot.features.history.renamings import Renamings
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
    kit: tally.Change
    reverses: int  # The entry that it takes back or puts back, if any.


class Digest:
    """A digest sums up what some entries did. It is shown them from the newest to the oldest."""

    def __init__(self, context: Context, renamings: Renamings) -> None:
        self._context = context
        self._renamings = renamings
        self._played = {seat.id for seat in context.table.players.played_by(context.caller.user)}
        self._numbers: set[int] = set()
        self._events: list[_Event] = []
        self._brought_out: set[tuple[int, str]] = set()  # Each is a character's number and a thing's name.
        self._falls: dict[int, str] = {}  # The name of each who fell, by their number.

    def is_theirs(self, concern: Concern) -> bool:
        """Say whether the reader plays that character now, or owned them then."""
        return concern.character in self._played or concern.owner == self._context.caller.user

    def add(self, entry: Entry) -> None:
        """Note who fell in an entry, and what it did to the reader's characters if it is someone else's."""
        self._numbers.add(entry.number)
        if entry.undone or entry.backstage:
            return
        characters = CONCERNS.read(entry.concerns).characters
        for concern in characters:
            if concern.gravity >= Gravity.FELL and knowledge.may_read(self._context, entry):
                self._falls.setdefault(concern.character, concern.name)
        theirs = [concern for concern in characters if self.is_theirs(concern)]
        for concern in theirs:
            self._brought_out.update((concern.character, name) for name in _brought_out(entry, concern))
        if theirs and entry.actor != self._context.caller.user:
            self._add_events(entry, theirs)

    def _add_events(self, entry: Entry, theirs: list[Concern]) -> None:
        whole = STORY.read(entry.story)
        reverses = whole.reversal.entry if whole.reversal else 0
        for concern in _gravest_for_each(theirs):
            if knowledge.may_read(self._context, entry):
                shown = knowledge.shown(self._context, entry, whole)
                text = _in_words(entry, shown, concern)
                if text and entry.imported:
                    text += " (imported)"
                kit = tally.Change(entry.number, concern.kit, concern.secret_gains)
                self._events.append(_Event(concern, text, entry.actor_name, kit, reverses))
            else:
                self._add_from_out_of_sight(entry, concern, reverses)

    def _add_from_out_of_sight(self, entry: Entry, concern: Concern, reverses: int) -> None:
        """Note what shows of an entry that the reader may not read. A secret gain does once it has come out."""
        gains = {}
        for name, gain in concern.secret_gains.items():
            if (concern.character, name) in self._brought_out:
                gains[name] = gain
        text = "" if concern.is_secret else _out_of_sight(self._name_now(concern), concern)
        kit = tally.Change(entry.number, concern.kit, gains)
        self._events.append(_Event(concern, text, "", kit, reverses))

    def _name_now(self, concern: Concern) -> str:
        seat = self._context.table.seats.get(concern.character)
        return seat.character.name if seat else concern.name

    @property
    def _standing(self) -> list[_Event]:
        """What was both done and taken back while they were away is no news."""
        return [event for event in self._events if event.reverses not in self._numbers]

    def befell(self, *, in_full: bool) -> list[Line]:
        """Tell what befell the reader's characters: the gravest first, and of equals the latest.

        Unless it is told in full, a long list is cut short with a count of the rest.
        """
        events = [event for event in self._standing if event.text]
        events.sort(key=lambda event: (event.concern.gravity, event.concern.harm), reverse=True)
        counts: Counter[str] = Counter()
        wounds: set[str] = set()
        for event in events:
            counts[event.text] += 1
            if event.concern.gravity >= Gravity.HURT:
                wounds.add(event.text)
        lines = [Line("•", names.times(text, count)) for text, count in counts.items()]

        wounds_told = min(len(wounds), _MOST_WOUNDS_TOLD)
        room = max(_USUALLY_TOLD, wounds_told)
        if in_full or len(lines) <= room + 1:
            return lines
        rest = Line("•", f"and {len(lines) - room} more, none graver, in Read it all")
        return [*lines[:room], rest]

    def kit_changes(self) -> list[Line]:
        """Give a line for each of the reader's characters, of the net change that others made to their kit."""
        by_character: dict[int, list[_Event]] = {}
        for event in reversed(self._standing):
            if any(event.kit.gains.values()):
                by_character.setdefault(event.concern.character, []).append(event)
        lines = []
        for who, events in by_character.items():
            changes = [event.kit for event in events]
            text = " · ".join(tally.net_changes(changes, self._renamings, self._counts_now(who)))
            if not text:
                continue
            if any(event.by for event in events):
                people = dict.fromkeys(event.by or "someone out of your sight" for event in events)
                text += f", by {names.listing(people, most=3)}"
            else:
                text += ", out of your sight"
            lines.append(Line(self._name_now(events[-1].concern), text))
        return lines

    def _counts_now(self, who: int) -> dict[str, int]:
        table = self._context.table
        return belongings.all_counts(table.known(table.seats[who])) if who in table.seats else {}

    def fallen(self) -> list[Line]:
        """Give one line of those who fell and are still down or have left the table since, if there are any."""
        seats = self._context.table.seats
        still_down = []
        for seat in seats.values():
            if seat.id in self._falls and self._context.game.down(seat.character):
                still_down.append(seat)
        gone = [name for who, name in reversed(self._falls.items()) if who not in seats]

        listings = []
        if still_down:
            listings.append(groups.listing(still_down))
        if gone:
            listings.append(names.listing(gone, most=3))
        if not listings:
            return []
        return [Line("Fell", "; ".join(listings))]


def _brought_out(entry: Entry, concern: Concern) -> list[str]:
    """Name the secret things and counters that an entry has shown to everyone, even from a private thread."""
    found = []
    for name, secret_gain in concern.secret_gains.items():
        was, now = concern.kit.get(name, (0, 0))
        if not entry.private or (secret_gain < 0 and now > was):
            found.append(name)
    return found


def _gravest_for_each(concerns: list[Concern]) -> list[Concern]:
    """Keep one concern for each character, since one whose name or owner changes has two."""
    mildest_first = sorted(concerns, key=lambda concern: concern.gravity)
    by_character = {concern.character: concern for concern in mildest_first}
    return list(by_character.values())


def _in_words(entry: Entry, story: Story, concern: Concern) -> str:
    """Tell what a story says that it did to a character, and how that left them. It may be nothing."""
    lines = story.what_befell({concern.name})
    sentences = _without_repeats(lines)
    has_own_outcome = any(line.mark is Mark.OUTCOME for line in lines)
    if _title_tells_a_deed(entry, story, concern) and not has_own_outcome:
        sentences.insert(0, story.title)
    elif not sentences and concern.gravity >= Gravity.SHEET:
        sentences = [f"{concern.name}, after “{story.title}”"]
    return _with_state("; ".join(sentences), concern.state)


def _title_tells_a_deed(entry: Entry, story: Story, concern: Concern) -> bool:
    """Say whether the title names the character in something that was rolled, or that changed them."""
    if story.speech or concern.name not in story.about:
        return False
    has_dice = entry.thrown != "[]"
    shows_their_state = any(concern.name in line.about for line in story.states)
    return has_dice or shows_their_state or concern.gravity >= Gravity.SHEET


def _with_state(text: str, state: tuple[str, ...]) -> str:
    """Add in brackets whatever is new in a character's state that the text doesn't say already."""
    unsaid = [sign for sign in state if _gist(sign).casefold() not in text.casefold()]
    if text and unsaid:
        return f"{text} ({', '.join(unsaid)})"
    return text


def _gist(words: str) -> str:
    """Leave out a closing remark such as “(round 2)”. A name, which comes first, may have brackets too."""
    return words.rpartition(" (")[0] if words.endswith(")") else words


def _without_repeats(lines: list[Line]) -> list[str]:
    """Give the lines' sentences. Those with the same gist become one, with a count."""
    by_gist: dict[str, list[str]] = {}
    for line in lines:
        by_gist.setdefault(_gist(line.sentence), []).append(line.sentence)
    told = []
    for gist, sentences in by_gist.items():
        if len(sentences) == 1:
            told.append(sentences[0])
        else:
            told.append(names.times(gist, len(sentences)))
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
    """Give the rest of the digest, from changes of kit to who is away, with the buttons for what waits."""
    table = context.table
    lines: list[Passage] = [*news.kit_changes(), *news.fallen(), *dates.lines(table)]
    for seat in table.players.played_by(context.caller.user):
        lines.append(telling.state(table.game, seat.character))
    fights = [fight for fight in table.fights if knowledge.can_see(context, fight.channel)]
    for fight in fights:
        is_plain_which = len(fights) == 1 and fight.channel == context.caller.channel
        label = "Fight" if is_plain_which else f"Fight in {lookup.scene_name(context, fight)}"
        lines.append(Line(label, prompts.whose_turn(table, fight)))
    lines += absence.who_is_away(context)
    waiting, buttons = _what_waits(context)
    lines += waiting
    return lines, buttons


def _what_waits(context: Context) -> tuple[list[Line], tuple[Button, ...]]:
    """Tell what waits on the caller, with its buttons. A GM also hears of what waits on others."""
    table, user = context.table, context.caller.user
    lines = []
    theirs = []
    out_of_sight = []
    others_out_of_sight = []
    for wait in nudges.waits(table).values():
        players = table.players_at(wait.channel)
        seats = [seat for seat in wait.seats if user in players.people([seat])]
        unplayed = _unplayed(context, wait)
        needs_them_as_gm = bool(unplayed) and context.is_gm
        if not knowledge.can_see(context, wait.channel):
            if (seats or needs_them_as_gm) and _knows_of(context, wait):
                out_of_sight.append(lookup.place_name(context, wait.channel))
            elif context.is_gm and _knows_of(context, wait):
                others_out_of_sight.append(lookup.place_name(context, wait.channel))
        elif seats:
            lines.append(Line("Waiting on you", f"{groups.listing(seats)} to {wait.deed}"))
            theirs.append(wait)
        elif needs_them_as_gm:
            lines.append(Line("Waiting on you", f"to act for {unplayed}, or to use {wait.skip}"))
            theirs.append(wait)
        elif context.is_gm:
            lines.append(Line("Still waiting", f"for {groups.listing(wait.seats)} to {wait.deed}"))
    if others_out_of_sight:
        lines.append(Line("Still waiting", f"in {names.listing(dict.fromkeys(others_out_of_sight))}"))
    if out_of_sight:
        lines.append(Line("Waiting on you", f"in {names.listing(dict.fromkeys(out_of_sight))}"))
    elif not theirs:
        lines.append(Line("", "Nothing waits on you."))
    return lines, _buttons_for(context, theirs)


def _unplayed(context: Context, wait: nudges.Wait) -> str:
    """Say for whom a GM has to act, and why. It is empty if the players can move things on themselves."""
    players = context.table.players_at(wait.channel)
    if not wait.is_a_call and all(players.is_unattended(seat) for seat in wait.seats):
        return f"{groups.listing(wait.seats)}, whose player is away"
    if outsiders := prompts.played_by_outsiders(context.table, wait.channel, wait.seats):
        return f"{groups.listing(outsiders)}, whose player hasn't played in this thread"
    return ""


def _knows_of(context: Context, wait: nudges.Wait) -> bool:
    """Say whether the caller knows of a wait in a private thread. One who was pinged in does."""
    is_let_in = context.table.scenes.has_let_in(wait.channel, context.caller.user)
    return is_let_in or knowledge.has_been_in(context, wait.channel)


def _buttons_for(context: Context, waits: list[nudges.Wait]) -> tuple[Button, ...]:
    """Give the buttons of all these. Any that would look alike say what they are for."""
    labels = [button.label for wait in waits for button in wait.buttons]
    buttons = []
    for wait in waits:
        subject = lookup.scene_name(context, wait.fight) if wait.fight else wait.subject
        for button in wait.buttons:
            is_ambiguous = labels.count(button.label) > 1
            buttons.append(replace(button, label=f"{button.label}: {subject[:40]}") if is_ambiguous else button)
    return tuple(buttons)
