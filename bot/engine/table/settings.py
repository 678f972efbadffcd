"""A table's game, GMs, counters, gear, calendar and shops."""

from collections.abc import Mapping

from bot.engine import props, records
from bot.engine.downtime_records import Calendar, Shop
from bot.engine.records import (
    Counters,
    Props,
    RulesDraft,
    Serial,
    Setup,
    Staff,
)
from bot.engine.table.rows import TableRows
from rules.game.game import Game

_NO_SETUP, _NO_STAFF, _NO_PROPS = Setup(), Staff(), Props()


class TableSettings(TableRows):
    """Adds the records that are about the whole table."""

    @property
    def setup(self) -> Setup:
        return self._rows.get("setup", records.SETUP) or _NO_SETUP

    @setup.setter
    def setup(self, setup: Setup) -> None:
        self._put("setup", records.SETUP, None if setup == _NO_SETUP else setup)

    @property
    def rules_draft(self) -> RulesDraft | None:
        """Other rules that a GM has edited or imported, and that don't count yet."""
        return self._rows.get("rules", records.RULES_DRAFT)

    @rules_draft.setter
    def rules_draft(self, draft: RulesDraft | None) -> None:
        self._put("rules", records.RULES_DRAFT, draft)

    @property
    def gms(self) -> tuple[int, ...]:
        """The id of each person who is a GM here."""
        staff = self._rows.get("staff", records.STAFF) or _NO_STAFF
        return staff.gms

    @gms.setter
    def gms(self, gms: tuple[int, ...]) -> None:
        self._put("staff", records.STAFF, Staff(gms=tuple(dict.fromkeys(gms))))

    @property
    def narrators_prefix(self) -> str:
        """What makes a GM's typed message into narration. It is empty if nothing does."""
        narrator = self._rows.get("narrator", records.NARRATOR)
        return narrator.prefix if narrator else records.NARRATORS_PREFIX

    @narrators_prefix.setter
    def narrators_prefix(self, prefix: str) -> None:
        narrator = None if prefix == records.NARRATORS_PREFIX else records.Narrator(prefix=prefix)
        self._put("narrator", records.NARRATOR, narrator)

    @property
    def props(self) -> Props:
        """The counters, gear and conditions that are known here."""
        if self.viewpoint:
            return props.joined(self._shared_props, self.own_props)
        return self._shared_props

    @props.setter
    def props(self, changed: Props) -> None:
        if self.viewpoint:
            shared, own = props.parted(changed, self._shared_props, self.own_props, self.game.currency)
            self.put_props(shared, own)
        else:
            self.put_props(changed, _NO_PROPS)

    @property
    def _shared_props(self) -> Props:
        counters = self._rows.get("counters", records.COUNTERS) or Counters()
        return _NO_PROPS.but(counters=counters.by_name, gear=self.setup.gear, effects=self.setup.effects)

    @property
    def props_by_scene(self) -> Mapping[int, Props]:
        """The props that belong to each private scene, whether or not it is known here."""
        return self._rows.of_kind("props", records.PROPS)

    @property
    def own_props(self) -> Props:
        """The props that belong to the private scene from which the table is seen."""
        own = _NO_PROPS
        for scene, more in self.props_by_scene.items():
            if self.viewpoint and self.is_in_view(scene):
                own = props.joined(own, more)
        return own

    def put_props(self, shared: Props, own: Props) -> None:
        """Store the table's props, and those of the private scene from which it is seen, if any."""
        counters = Counters(by_name=shared.counters) if shared.counters else None
        self._put("counters", records.COUNTERS, counters)
        self.setup = self.setup.but(gear=shared.gear, effects=shared.effects)
        if self.viewpoint and own != self.own_props:
            # Several scenes may have been placed in this thread. Their props become one record.
            in_view = [scene for scene in self.props_by_scene if self.is_in_view(scene)]
            for scene in in_view:
                self.put_props_of(scene, _NO_PROPS)
            self.put_props_of(self.viewpoint, own)

    def put_props_of(self, scene: int, own: Props) -> None:
        """Store one private scene's props. If there are none, its record goes."""
        self._put(f"props:{scene}", records.PROPS, None if own == _NO_PROPS else own)

    @property
    def game(self) -> Game:
        """The game as it is played here, with any gear that belongs to this private scene."""
        own_gear = self.own_props.gear if self.viewpoint else ()
        return records.read_game(self._rows.texts.get("setup"), own_gear)

    @property
    def calendar(self) -> Calendar:
        return self._rows.get("calendar", records.CALENDAR) or Calendar()

    @calendar.setter
    def calendar(self, calendar: Calendar) -> None:
        self._put("calendar", records.CALENDAR, calendar)

    @property
    def has_a_calendar(self) -> bool:
        """Whether hours have ever passed here, or a date has been named."""
        return "calendar" in self.rows

    @property
    def shops(self) -> Mapping[int, Shop]:
        """Every shop, open or not, by the private scene that it belongs to. The whole table's has 0."""
        return self._rows.of_kind("shop", records.SHOP)

    @property
    def scene_of_own_shop(self) -> int:
        """The scene under which a shop that is opened here is kept."""
        if self.viewpoint is None:
            return 0
        return next((scene for scene in self.shops if scene and self.is_in_view(scene)), self.viewpoint)

    def put_shop(self, scene: int, shop: Shop | None) -> None:
        """Store a scene's shop, or with None delete it."""
        self._put(f"shop:{scene}", records.SHOP, shop)

    @property
    def has_had_a_gm(self) -> bool:
        return "staff" in self.rows

    @property
    def serial(self) -> Serial:
        return self._rows.get("serial", records.SERIAL) or Serial()

    @serial.setter
    def serial(self, serial: Serial) -> None:
        self._put("serial", records.SERIAL, serial)

    @property
    def last_entry(self) -> int:
        """The highest number that an entry has had, even if that one has been erased."""
        return max(self.stored.last_entry, self.serial.last_entry)
