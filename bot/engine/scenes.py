"""The places where a table is played, and who may read what happened in each."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from bot.engine.records import Scene
from rules.basics import names


@dataclass(slots=True)
class Scenes:
    """All of a table's scenes, by the channel that each began in."""

    by_channel: Mapping[int, Scene]

    def is_private(self, channel: int) -> bool:
        """Say whether a scene is now played in a private thread. A place that isn't known is public."""
        scene = self.by_channel.get(self.now_at(channel))
        return scene is not None and scene.private

    def has_let_in(self, channel: int, person: int | None) -> bool:
        """Say whether a person can see a place already. Anyone can see a public one."""
        scene = self.by_channel.get(self.now_at(channel))
        return scene is None or scene.has_let_in(person)

    def safe_to_ping(self, channel: int, people: Iterable[int]) -> tuple[int, ...]:
        """Give those of these people who may be pinged in a place, since they can see it already.

        Discord adds whoever is pinged to a private thread, where they can then read all that was said.
        """
        return tuple(person for person in people if self.has_let_in(channel, person))

    def parent_of(self, channel: int) -> int | None:
        """Give the channel that a thread is in, or None if this isn't known as a thread."""
        scene = self.by_channel.get(channel)
        return scene.parent if scene else None

    def now_at(self, channel: int) -> int:
        """Give where a scene is played now. A GM may have placed it elsewhere after an import or a deletion."""
        scene = self.by_channel.get(channel)
        while scene and scene.moved_to:
            channel = scene.moved_to
            scene = self.by_channel.get(channel)
        return channel

    def is_gone(self, channel: int) -> bool:
        """Say whether the scene has no place in Discord, so that nothing may be sent there."""
        scene = self.by_channel.get(self.now_at(channel))
        return scene is not None and scene.gone

    def unplaced(self) -> dict[int, Scene]:
        """Give the scenes that are gone and that no GM has placed since, by the channel that each had."""
        found = {}
        for channel, scene in self.by_channel.items():
            if scene.gone and not scene.moved_to:
                found[channel] = scene
        return found

    def unplaced_names(self, gm: int | None = None) -> dict[int, str]:
        """Give each public unplaced scene a name that no other has, and each private one that this GM knows.

        The public ones are named first, so that their names are the same for everyone and tell of no secret.
        """
        found: dict[int, str] = {}
        public_first = sorted(self.unplaced().items(), key=lambda item: item[1].private)
        for channel, scene in public_first:
            if scene.private and (gm is None or not scene.admits(gm, is_gm=True)):
                continue
            name = scene.name[:80] or "Unnamed"
            if not scene.name or names.exact(name, found.values()):
                name = f"{name} from #{scene.first_entry}"
            if name in found.values():  # An old export's scenes that have no entries all begin at the first.
                name = f"{name} ({len(found) + 1})"
            found[channel] = name
        return found

    def has_lodgers(self, channel: int) -> bool:
        """Say whether a scene's fight or call has gone to the table's channel until the scene is placed."""
        scene = self.by_channel.get(channel)
        return scene is not None and bool(scene.lodgers)

    def lodging_from(self, key: str) -> int | None:
        """Give the unplaced scene whose fight or call has this key, if it goes on in the table's channel."""
        for channel, scene in self.unplaced().items():
            if key in scene.lodgers:
                return channel
        return None

    def played_at(self, channel: int) -> set[int]:
        """Give this place, and every scene that has been placed in it."""
        return {channel} | {other for other in self.by_channel if self.now_at(other) == channel}

    def readable(self, channel: int, person: int, *, is_gm: bool) -> set[int]:
        """Give the places whose private entries a person may read here.

        A private scene is read in its own thread. Until it has one, its audience reads it anywhere.
        """
        open_to_them = {channel}
        for place, scene in self.unplaced().items():
            if scene.admits(person, is_gm=is_gm):
                open_to_them.add(place)
        return {channel} | {other for other in self.by_channel if self.now_at(other) in open_to_them}
