"""A table's rows as a command changes them, and the place from which they are seen."""

from collections.abc import Mapping
from typing import Self

from bot.engine import records
from bot.engine.formats import Format
from bot.engine.records import (
    AnySeat,
    M,
    Scene,
)
from bot.engine.rows import Rows
from bot.engine.scenes import Scenes
from bot.storage.queries import StoredTable
from rules.basics.models import Model


class TableRows:
    """Holds a table's rows, and knows which of them a command has changed."""

    def __init__(self, stored: StoredTable) -> None:
        self.id = stored.id
        self.stored = stored
        self._rows = Rows(stored.records)
        self._touched: list[str] = []  # The keys of the rows that may have changed.
        self._changes: Mapping[str, str | None] | None = None  # As last worked out, if that still holds.
        self._before: Self | None = None
        # The viewpoint for which what isn't stored of each character is filled in. It is empty when
        # that is out of date, since None is a viewpoint too.
        self._filled_in_for: set[int | None] = set()
        self.viewpoint: int | None = None  # The private scene from which it is seen, if any.
        # What `seats` last gave, and the rows and viewpoint for which that holds.
        self._known_seats: Mapping[int, AnySeat] = {}
        self._known_seats_for: tuple[Rows, int | None] | None = None

    def stored_as(self, stored: StoredTable) -> Self:
        """Give the table that has these same rows on disk. What has been read from them isn't read again."""
        table = type(self)(stored)
        table._rows = self._rows
        table._filled_in_for = self._filled_in_for
        return table

    def copy(self) -> Self:
        """Give the table as it is now, which later changes to this one leave alone."""
        table = self.stored_as(self.stored)
        table.viewpoint = self.viewpoint
        return table

    def seen_from(self, channel: int) -> Self:
        """Give a copy of the table as it is known in a place. It is only for reading."""
        table = self.copy()
        table.look_from(channel, is_private=self.scenes.is_private(channel))
        return table

    def look_from(self, channel: int, *, is_private: bool) -> None:
        """See the table from this place from now on."""
        # A table that has a private thread for its own channel keeps nothing from itself.
        is_a_private_scene = is_private and channel != self.home
        self.viewpoint = channel if is_a_private_scene else None

    def is_in_view(self, scene: int | None) -> bool:
        """Say whether what belongs to this scene is known here. None is the stage, which always is."""
        return scene is None or self.scenes.now_at(scene) in {self.viewpoint, self.home}

    def begin(self) -> Self:
        """Give a copy for one command to change."""
        table = self.copy()
        table._before = self
        return table

    @property
    def before(self) -> Self:
        """The table as it was when the command began. It is only for reading."""
        table = self._before or type(self)(self.stored)
        if table.viewpoint != self.viewpoint:
            table = self._before = table.copy()
            table.viewpoint = self.viewpoint
        return table

    @property
    def rows(self) -> dict[str, str]:
        """The text of each record, by its key."""
        return self._rows.texts

    def record(self, key: str) -> Model | None:
        """Give the record of any kind under this key, or None if there is none."""
        return self._rows.record(key)

    def changes(self) -> Mapping[str, str | None]:
        """Give each changed row as it is now, or None for one that is gone."""
        if self._changes is None:
            was, now = self.stored.records, self.rows
            self._changes = {key: now.get(key) for key in self._touched if was.get(key) != now.get(key)}
        return self._changes

    def put_row(self, key: str, text: str | None) -> None:
        """Set a row's text, which has to read as a record. With None, delete the row."""
        if text == self.rows.get(key):
            return
        self._keep(key, text, records.read_row(key, text))
        self._filled_in_for = set()

    def _keep(self, key: str, text: str | None, record: Model | None) -> None:
        """Set a row to a text and the record that it reads as, with no checks."""
        self._rows = self._rows.but(key, text, record)
        self._touched.append(key)
        self._changes = None

    def _put(self, key: str, stored_as: Format[M], record: M | None) -> None:
        """Store a record if it differs from the one under its key. With None, delete that one."""
        if record == self._rows.get(key, stored_as):
            return
        if record is None:
            self._keep(key, None, None)
        else:
            text = stored_as.dump(record)
            self._keep(key, text, stored_as.read(text))  # What wouldn't load must never be stored.

    @property
    def scenes(self) -> Scenes:
        return Scenes(self._rows.of_kind("scene", records.SCENE))

    def lodge(self, channel: int, key: str) -> None:
        """Note that a scene's fight or call is going on in the table's channel until the scene is placed."""
        scene = self.scenes.by_channel[channel]
        self.put_scene(channel, scene.but(lodgers=(*scene.lodgers, key)))

    def put_scene(self, channel: int, scene: Scene) -> None:
        """Store what is known of a place where the table is played."""
        old = self.scenes.by_channel.get(channel)
        self._put(f"scene:{channel}", records.SCENE, scene)
        if old is None or (old.private, old.moved_to) != (scene.private, scene.moved_to):
            self._filled_in_for = set()  # Another place may know of its fight and its secrets now.

    @property
    def home(self) -> int:
        """The table's own channel, or the one that it has moved to since that was deleted."""
        return self.scenes.now_at(self.id)
