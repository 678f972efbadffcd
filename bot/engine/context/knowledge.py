"""What the caller may know, in the place where they are."""

from functools import cached_property

from bot.engine import secrets, sheet_secrets
from bot.engine.context.permissions import Permissions
from bot.engine.records import OFFSTAGE, AnySeat
from bot.engine.secrets import Viewer
from bot.engine.story import STORY, Story
from bot.storage.journal import Entry
from rules.basics.audience import Audience
from rules.core.model import Character


class Knowledge(Permissions):
    @property
    def viewer(self) -> Viewer:
        return Viewer(self.is_gm, is_actor=True)

    @property
    def is_backstage(self) -> bool:
        return self.backstage or OFFSTAGE in self.met.values()

    @property
    def private_thread(self) -> int | None:
        """One that the command has reached into from outside. It is answered in private, and recorded there."""
        scenes = [self.table.scenes.now_at(scene) for scene in self.met.values() if scene != OFFSTAGE]
        return self.entered or next(iter(scenes), None)

    @property
    def is_at_the_table(self) -> bool:
        """Whether this is the table's channel or one linked to it, and no thread with a scene of its own."""
        return self.caller.parent is None or self.caller.channel == self.table.home

    def place_name(self, channel: int) -> str:
        scene = self.table.scenes.by_channel.get(self.table.scenes.now_at(channel))
        return f"#{scene.name}" if scene and scene.name else "another place"

    def known(self, seat: AnySeat, *, in_private: bool = False) -> Character:
        """A character as a reply may show them. In private, that is with the secrets of the caller's scenes."""
        if not (in_private and seat.secrets):
            return self.table.known(seat)
        return sheet_secrets.without(seat, self.has_been_in)

    def has_been_in(self, scene: int) -> bool:
        """Whether the caller is of a private scene's audience."""
        there = self.table.scenes.by_channel.get(self.table.scenes.now_at(scene))
        is_admitted = there is not None and there.admits(self.caller.user, is_gm=self.is_gm)
        return is_admitted or self.table.is_in_view(scene)

    def may_know(self, character: Character) -> bool:
        return self.viewer.is_in(character.audience)

    def can_see(self, channel: int) -> bool:
        """Whether what goes on in a channel may be spoken of where the caller is."""
        if channel == self.caller.channel:
            return True
        scenes = self.table.scenes
        return scenes.now_at(channel) == self.caller.channel or not scenes.is_private(channel)

    def shares_readers_with(self, channel: int) -> bool:
        """Whether that holds the other way round too."""
        return channel == self.caller.channel or (self.can_see(channel) and not self.caller.in_private_thread)

    @cached_property
    def private_places(self) -> set[int]:
        """The places whose private entries the caller may read here."""
        return self.table.scenes.readable(self.caller.channel, self.caller.user, is_gm=self.is_gm)

    def may_read(self, entry: Entry) -> bool:
        """What happens in a private thread is read only there, or by whoever did it."""
        return not entry.private or entry.is_by(self.caller.user) or entry.channel in self.private_places

    async def latest_entries(self, count: int) -> list[Entry]:
        """Of those that the caller may read, the oldest first."""
        return await self.journal.latest(count, self.caller.user, self.private_places)

    def viewer_of(self, entry: Entry) -> Viewer:
        return Viewer(self.is_gm, is_actor=entry.actor == self.caller.user)

    def read(self, entry: Entry) -> Story:
        return self.shown(entry, STORY.read(entry.story))

    def shown(self, entry: Entry, story: Story) -> Story:
        """As much of an entry's story as the caller may know."""
        viewer = self.viewer_of(entry)
        if story.retracted and not viewer.is_in(Audience.ACTOR):
            story = story.with_words("")  # It may have been taken back for what it gave away.
        if story.unsent and not viewer.is_actor:
            story = story.with_words("")
        return secrets.show(story, viewer)
