"""Converting a campaign that version 1 or 2 exported."""

from bot.engine.call_records import Call
from bot.engine.concerns import Concerns
from bot.engine.fight_records import Fight
from bot.engine.records import AnySeat, Scene
from bot.engine.story import Reversal, Story, with_reversal
from bot.upgrades.bearers import Bearers
from bot.upgrades.old_calls import CALL_PREFIX
from bot.upgrades.old_entries import Converter, undone_by
from bot.upgrades.old_stories import UNDO_PREFIX, OldEntry
from rules.game.game import Game


class OldCampaign:
    """This converts the journal of an old export.

    It is shown the whole journal to `survey`, then the table, and then the journal again to `convert`.
    """

    def __init__(self, game: Game, gms: tuple[int, ...]) -> None:
        self.scenes: dict[int, Scene] = {}
        self._game = game
        self._bearers = Bearers(gms)
        self._converter: Converter | None = None
        self._latest_calls: dict[str, int] = {}  # The number of the latest entry that calls for each subject.
        self._open_calls: dict[int, int] = {}  # Each open call's id, by the number of its entry.
        self._taken_back: dict[str, list[int]] = {}  # The entries whose undo is still to come, by its title.

    def survey(self, entry: OldEntry, channel: int, *, private: bool) -> None:
        """Learn from the next entry its names, any call that it makes, and the scene that it was in."""
        self._bearers.see_entry(entry)
        if entry.story.title.startswith(CALL_PREFIX) and not entry.undone:
            self._latest_calls[entry.story.title.removeprefix(CALL_PREFIX)] = entry.number
        # Only a GM could export, so a GM could read whatever private entries there are.
        if channel not in self.scenes:
            self.scenes[channel] = Scene(first_entry=entry.number, private=private, with_gm=private)
        if private and entry.actor:
            self.scenes[channel] = self.scenes[channel].with_members([entry.actor])

    def see_table(self, seats: list[AnySeat], going_on: list[Fight | Call]) -> int:
        """Learn from the table's characters, fights and calls, and give its own channel."""
        for seat in seats:
            self._bearers.see_seat(seat)
        for record in going_on:
            if isinstance(record, Call) and record.subject in self._latest_calls:
                self._open_calls[self._latest_calls[record.subject]] = record.id
            # A thread's fight with no entries in the file was played where the exporter couldn't read.
            if record.parent and record.channel not in self.scenes:
                self.scenes[record.channel] = Scene(private=True, with_gm=True)
        self._converter = Converter(self._bearers)
        return self._likeliest_home(going_on)

    def _likeliest_home(self, going_on: list[Fight | Call]) -> int:
        """Guess the table's own channel, which those versions didn't write down. Give 0 if there is none."""
        public = [channel for channel, scene in self.scenes.items() if not scene.private]
        for record in going_on:
            if record.parent is not None and record.parent in public:
                return record.parent
        channels = public or list(self.scenes)
        return channels[0] if channels else 0

    def convert(self, entry: OldEntry) -> tuple[Story, Concerns]:
        """Give the next entry's story and concerns, as they are stored now."""
        assert self._converter  # noqa: S101
        id_if_a_call = self._open_calls.get(entry.number, entry.number)
        story, people = self._converter.story(entry, id_if_a_call)
        if cited := undone_by(entry):
            number = self._number_now(entry, cited)
            story = with_reversal(story, Reversal(entry=number, of=number))
        if entry.undone:
            self._taken_back.setdefault(UNDO_PREFIX + entry.story.title, []).append(entry.number)
        return story, self._converter.concerns_by_wording(self._game, story, people)

    def _number_now(self, undo: OldEntry, cited: int) -> int:
        """Give the new number of what an undo took back, or 0 unless just one entry fits.

        The file has no numbers and may leave entries out, so each has its old number or a lower one.
        """
        waiting = self._taken_back.get(undo.story.title, [])
        fitting = [number for number in waiting[:2] if number <= cited]  # They are in order, so two will tell.
        if len(fitting) != 1:
            return 0
        waiting.remove(fitting[0])
        return fitting[0]
