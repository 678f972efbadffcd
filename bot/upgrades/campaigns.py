"""Converting a campaign that version 1 or 2 exported."""

from typing import Any

from bot.engine.concerns import Concerns
from bot.engine.records import AnySeat, Call, Fight, Scene
from bot.engine.story import Story
from bot.upgrades.bearers import Bearers
from bot.upgrades.old_calls import CALL_PREFIX
from bot.upgrades.old_entries import Converter
from bot.upgrades.old_stories import OldEntry
from rules.game.game import Game


class OldCampaign:
    """It is shown the whole journal to `survey`, then the table, and then the journal again to `convert`."""

    def __init__(self, game: Game, gms: tuple[int, ...]) -> None:
        self.scenes: dict[int, Scene] = {}
        self._game = game
        self._bearers = Bearers(gms)
        self._converter: Converter | None = None
        self._latest_calls: dict[str, int] = {}  # The number of the latest entry that calls for each subject.
        self._open_calls: dict[int, int] = {}  # Each open call's id, by the number of its entry.

    def survey(self, entry: OldEntry, channel: int, *, private: bool) -> None:
        self._bearers.see_entry(entry)
        if entry.story.title.startswith(CALL_PREFIX) and not entry.undone:
            self._latest_calls[entry.story.title.removeprefix(CALL_PREFIX)] = entry.number
        # Only a GM could export, so a GM could read whatever private entries there are.
        scene = self.scenes.get(channel) or Scene(first_entry=entry.number, private=private, with_gm=private)
        self.scenes[channel] = scene.with_members([entry.actor]) if private and entry.actor else scene

    def see_table(self, seats: list[AnySeat], going_on: list[Fight | Call]) -> int:
        """Gives the table's own channel, which those versions didn't write down."""
        for seat in seats:
            self._bearers.see_seat(seat)
        for record in going_on:
            if isinstance(record, Call) and record.subject in self._latest_calls:
                self._open_calls[self._latest_calls[record.subject]] = record.id
            # A thread's fight with no entries in the file was played where the exporter couldn't read.
            if record.parent and record.channel not in self.scenes:
                self.scenes[record.channel] = Scene(private=True, with_gm=True)
        self._converter = Converter(self._bearers)
        public = [channel for channel, scene in self.scenes.items() if not scene.private]
        parents = [record.parent for record in going_on if record.parent in public]
        candidates: list[Any] = [*parents, *public, *self.scenes, 0]
        return int(candidates[0])

    def convert(self, entry: OldEntry) -> tuple[Story, Concerns]:
        assert self._converter  # noqa: S101
        story, people = self._converter.story(entry, self._open_calls.get(entry.number, entry.number))
        return story, self._converter.concerns_by_wording(self._game, story, people)
