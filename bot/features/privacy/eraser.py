"""What one row or one entry becomes once a person is erased from it. Nothing here writes."""

from dataclasses import dataclass, field, replace
from functools import cached_property

from pydantic_core import to_json

from bot.engine import records
from bot.engine.call_records import Call
from bot.engine.changes import CHANGES, RowChange
from bot.engine.concerns import CONCERNS, UNKNOWN, Concern, Concerns
from bot.engine.downtime_records import Calendar
from bot.engine.errands import Erasure
from bot.engine.fight_records import Fight
from bot.engine.records import Absence, Scene, Seat
from bot.engine.rereading import StoryReader
from bot.engine.story import GONE, STORY, Pointer, Story
from bot.features.privacy import stories
from bot.features.privacy.stories import Leaver
from bot.storage.journal import Entry
from bot.storage.redactions import Redactions
from rules import SYSTEMS
from rules.basics.models import Model
from rules.core.steps import Someone


@dataclass(frozen=True)
class Eraser:
    """An eraser takes one person, the leaver, out of a table's rows and entries."""

    erasure: Erasure
    owners: dict[int, int | None]  # Who had each character last.
    # By a row's key, the text that was last cleaned and what it became.
    _last_cleaned: dict[str, tuple[str, str]] = field(default_factory=dict)
    _stories: StoryReader = field(default_factory=StoryReader)

    @cached_property
    def _traces(self) -> list[str]:
        """These are what another character's row could hold of the leaver, as its JSON would have them."""
        return [to_json(trace).decode() for trace in (self.erasure.person, *self.erasure.names)]

    def is_theirs(self, key: str) -> bool:
        """Say whether a row is the leaver's or one of their characters', and so goes altogether."""
        kind, _, number = key.partition(":")
        if kind in records.OF_A_CHARACTER:
            return int(number) in self.erasure.characters
        return kind in records.OF_A_PERSON and int(number) == self.erasure.person

    def cleaned_row(self, key: str, text: str | None) -> str | None:
        """Give someone else's row with no trace of the leaver. Undo's copies change just as the row does."""
        if text is None:
            return None
        if records.kind_of(key) in records.SEATS and not any(trace in text for trace in self._traces):
            return text
        # A change usually starts from the text that the last one left.
        if key in self._last_cleaned:
            last_text, last_result = self._last_cleaned[key]
            if text == last_text:
                return last_result
        record = records.read_row(key, text)
        cleaned = self._cleaned_record(record)
        result = text if cleaned == record else records.dump_row(key, cleaned)
        self._last_cleaned[key] = text, result
        return result

    def _cleaned_record(self, record: Model) -> Model:
        person, theirs = self.erasure.person, self.erasure.characters
        if isinstance(record, Seat):
            game = SYSTEMS[record.system]()
            character = game.harm.forget(record.character, self.erasure.names)
            return record.but(character=character, owner=self._owner(record.id, record.owner))
        if isinstance(record, Fight):
            return record.without(theirs)
        if isinstance(record, Absence) and record.borrower == person:
            return record.but(borrower=None)
        if isinstance(record, Call):
            return record.without(theirs)
        if isinstance(record, Calendar):
            return record.renumbered({who: who for who in record.ahead if who not in theirs})
        if isinstance(record, Scene):
            members = tuple(member for member in record.members if member != person)
            invited = tuple(guest for guest in record.invited if guest != person)
            return record.but(members=members, invited=invited)
        return record

    def _owner(self, who: int, owner: int | None) -> int | None:
        """A character whom the leaver gave away counts as having always been its last owner's."""
        return self.owners.get(who) if owner == self.erasure.person else owner

    def redact(self, entry: Entry, redactions: Redactions) -> None:
        """Note that an entry is to be dropped or rewritten, unless it has no trace of the leaver."""
        changes = CHANGES.read(entry.before) if entry.before else {}
        others = {key: change for key, change in changes.items() if not self.is_theirs(key)}
        cleaned = self._cleaned_changes(others)
        before = entry.before
        if cleaned != changes:
            before = CHANGES.dump(cleaned) if cleaned else None
        new = self._cleaned_entry(entry, before)
        if new and entry.before and not before:  # Or a plain undo would pass it, and take back something older.
            new = new._replace(before=CHANGES.dump({}))
        if new is None:
            redactions.drop(entry)
        elif new != entry:  # Some rows' keys hold the person's id.
            redactions.rewrite(new, without_rows=changes.keys() - others.keys())

    def _cleaned_entry(self, entry: Entry, before: str | None) -> Entry | None:
        """Give an entry without the leaver and with this for undo, or None if the whole of it has to go."""
        person = self.erasure.person
        concerns = CONCERNS.read(entry.concerns)
        leaver, kept = self._split_concerns(concerns)
        if kept == concerns and entry.actor != person:
            return entry._replace(before=before)

        story = self._stories.read(entry.story)
        cleaned = stories.without(story, leaver)
        entry = entry._replace(before=before, concerns=CONCERNS.dump(kept))
        if story.author == person:
            return None
        if entry.actor != person:
            return entry._replace(story=STORY.dump(cleaned))
        matters_to_others = entry.before or story.author or _is_others_history(story, leaver)
        if not matters_to_others:
            return None
        # It stays for the others' sake, without the leaver's name, words or dice.
        if story.speech and not story.author:
            cleaned = cleaned.with_words("")
        if cleaned.note:
            cleaned = replace(cleaned, note="")
        return entry._replace(actor=0, actor_name=GONE, thrown="[]", story=STORY.dump(cleaned))

    def _split_concerns(self, concerns: Concerns) -> tuple[Leaver, Concerns]:
        """Give what an entry calls the leaver and their characters, and its concerns without them."""
        person = self.erasure.person
        called: dict[Someone, str] = {}
        others = []
        for concern in concerns.characters:
            if self._is_their_character(concern):
                called[concern.name] = concern.name
            else:
                owner = self._owner(concern.character, concern.owner)
                others.append(concern if owner == concern.owner else replace(concern, owner=owner))
        people = dict(concerns.people)
        if person in people:
            called[person] = people.pop(person)
        return Leaver(person, called), Concerns(tuple(others), people)

    def _is_their_character(self, concern: Concern) -> bool:
        if concern.character == UNKNOWN:
            return concern.owner == self.erasure.person
        return concern.character in self.erasure.characters

    def _cleaned_changes(self, changes: dict[str, RowChange]) -> dict[str, RowChange]:
        """Clean the copies of other people's rows that an entry keeps for undo."""
        cleaned = {}
        for key, change in changes.items():
            cleaned[key] = RowChange(self.cleaned_row(key, change.before), self.cleaned_row(key, change.after))
        return cleaned


def _is_others_history(story: Story, leaver: Leaver) -> bool:
    """Say whether the leaver's own entry has to stay. Of a post, only the rolls can matter to anyone else."""
    if story.speech and not story.rolls:
        return False
    for passage in story.lines:
        if isinstance(passage, Pointer) and any(person != leaver.person for person in passage.people):
            return True
    return stories.concerns_others(story, leaver)
