"""One table's records, as a command reads and changes them."""

from collections.abc import Iterable, Mapping

from bot.engine import portraits, records
from bot.engine.formats import Format
from bot.engine.players import Players
from bot.engine.records import (
    Absence,
    AnySeat,
    Call,
    Counters,
    Fight,
    M,
    Player,
    Scene,
    Seat,
    Serial,
    Setup,
    Staff,
    Whereabouts,
)
from bot.engine.rows import Rows
from bot.engine.scenes import Scenes
from bot.storage.queries import StoredTable
from rules import Refusal
from rules.core import names
from rules.core.model import Character, Counter, Model
from rules.core.system import Game

MOST_CHARACTERS = 200  # On stage, and as many again offstage.
FIRST_OFFSTAGE = 10**8  # An NPC who has never been seen has a number from here up.

_NO_SETUP, _NO_STAFF = Setup(), Staff()


def bearer(name: str, seats: Iterable[AnySeat]) -> AnySeat | None:
    wanted = names.fold(name)
    alike = [seat for seat in seats if names.fold(seat.character.name) == wanted]
    return min(alike, key=lambda seat: seat.character.name != name, default=None)


def _is_same_but_for_state(old: AnySeat, new: AnySeat) -> bool:
    same_seat = vars(new) | {"character": old.character} == vars(old)
    return same_seat and vars(new.character) | {"state": old.character.state} == vars(old.character)


class Table:
    def __init__(self, stored: StoredTable) -> None:
        self.id = stored.id
        self.stored = stored
        self._rows = Rows(stored.records)
        self._touched: list[str] = []  # The keys of the rows that may have changed.
        self._before: Table | None = None
        self._fighters_marked = False  # Whether each character's `in_fight` is up to date.

    # Rows

    def stored_as(self, stored: StoredTable) -> "Table":
        """The table that has these same rows on disk. What has been read from them isn't read again."""
        table = Table(stored)
        table._rows = self._rows
        table._fighters_marked = self._fighters_marked
        return table

    def copy(self) -> "Table":
        """The table as it is now, which later changes to this one leave alone."""
        return self.stored_as(self.stored)

    def begin(self) -> "Table":
        """A copy for one command to change."""
        table = self.copy()
        table._before = self
        return table

    @property
    def before(self) -> "Table":
        """As it was when the command began. It is only for reading."""
        return self._before or Table(self.stored)

    @property
    def rows(self) -> dict[str, str]:
        return self._rows.texts

    def record(self, key: str) -> Model | None:
        return self._rows.record(key)

    def changes(self) -> dict[str, str | None]:
        """Each changed row as it is now; None if it is gone."""
        was, now = self.stored.records, self.rows
        return {key: now.get(key) for key in self._touched if was.get(key) != now.get(key)}

    def put_row(self, key: str, text: str | None) -> None:
        if text == self.rows.get(key):
            return
        record = records.read_row(key, text)
        if isinstance(record, Seat):
            self._keep(key, text, self._marked(record))
        else:
            self._keep(key, text, record)
            self._fighters_marked = False

    def _keep(self, key: str, text: str | None, record: Model | None) -> None:
        self._rows = self._rows.but(key, text, record)
        self._touched.append(key)

    def _put(self, key: str, stored_as: Format[M], record: M | None) -> None:
        if record == self._rows.get(key, stored_as):
            return  # A row of an older version isn't rewritten for nothing.
        if record is None:
            self._keep(key, None, None)
        else:
            text = stored_as.dump(record)
            self._keep(key, text, stored_as.read(text))  # What wouldn't load must never be stored.

    # Settings

    @property
    def setup(self) -> Setup:
        return self._rows.get("setup", records.SETUP) or _NO_SETUP

    @setup.setter
    def setup(self, setup: Setup) -> None:
        self._put("setup", records.SETUP, None if setup == _NO_SETUP else setup)

    @property
    def gms(self) -> tuple[int, ...]:
        return (self._rows.get("staff", records.STAFF) or _NO_STAFF).gms

    @gms.setter
    def gms(self, gms: tuple[int, ...]) -> None:
        self._put("staff", records.STAFF, Staff(gms=tuple(dict.fromkeys(gms))))

    @property
    def counters(self) -> dict[str, Counter]:
        return (self._rows.get("counters", records.COUNTERS) or Counters()).by_name

    @counters.setter
    def counters(self, counters: dict[str, Counter]) -> None:
        self._put("counters", records.COUNTERS, Counters(by_name=counters) if counters else None)

    @property
    def game(self) -> Game:
        return records.read_game(self._rows.texts.get("setup"))

    @property
    def has_had_a_gm(self) -> bool:
        return "staff" in self.rows

    @property
    def scenes(self) -> Scenes:
        return Scenes(self._rows.of_kind("scene", records.SCENE))

    def put_scene(self, channel: int, scene: Scene) -> None:
        self._put(f"scene:{channel}", records.SCENE, scene)

    @property
    def home(self) -> int:
        """The table's own channel, or the one that it has moved to since that was deleted."""
        return self.scenes.now_at(self.id)

    @property
    def serial(self) -> Serial:
        return self._rows.get("serial", records.SERIAL) or Serial()

    @serial.setter
    def serial(self, serial: Serial) -> None:
        self._put("serial", records.SERIAL, serial)

    @property
    def last_entry(self) -> int:
        return max(self.stored.entries, self.serial.last_entry)

    # Characters

    @property
    def seats(self) -> Mapping[int, AnySeat]:
        """Everyone on stage, in the order that they came."""
        stored_as = records.seat_format(self.game.key)
        if not self._fighters_marked:
            for seat in self._rows.of_kind("character", stored_as).values():
                if (marked := self._marked(seat)) is not seat:
                    self._rows = self._rows.but(seat.key, self.rows[seat.key], marked)
            self._fighters_marked = True
        return self._rows.of_kind("character", stored_as)

    def _marked(self, seat: AnySeat) -> AnySeat:
        """Being in a fight isn't stored with a character, but the rules have to know of it."""
        in_fight = self.fight_of(seat) is not None
        if seat.character.in_fight == in_fight:
            return seat
        return seat.but(character=seat.character.but(in_fight=in_fight))

    @property
    def offstage(self) -> Mapping[int, AnySeat]:
        """The NPCs whom only the GMs know of. Nothing that goes through `seats` can give them away."""
        return self._rows.of_kind("offstage", records.seat_format(self.game.key))

    def named(self, name: str) -> AnySeat | None:
        return bearer(name, self.seats.values())

    def names_taken(self, *, offstage: bool) -> set[str]:
        """Folded. A name that is used only offstage has to be free on stage, or it would be given away."""
        seats = [*self.seats.values(), *(self.offstage.values() if offstage else ())]
        return {names.fold(seat.character.name) for seat in seats}

    def require_free(self, name: str, *, offstage: bool = False, but_for: AnySeat | None = None) -> None:
        taken = self.named(name) or (bearer(name, self.offstage.values()) if offstage else None)
        if taken and taken != but_for:
            raise Refusal(
                f"There is already a character called {taken.character.name} here. Choose another name."
            )

    def _require_room(self, *, offstage: bool) -> None:
        if len(self.offstage if offstage else self.seats) >= MOST_CHARACTERS:
            where = " offstage" if offstage else ""
            raise Refusal(f"A table can have at most {MOST_CHARACTERS} characters{where}. Delete some first.")

    def _next_number(self, *, offstage: bool) -> int:
        serial = self.serial
        if offstage:
            serial = serial.but(last_offstage=serial.last_offstage + 1)
        else:
            serial = serial.but(last=serial.last + 1)
        self.serial = serial
        return FIRST_OFFSTAGE + serial.last_offstage if offstage else serial.last

    def add(
        self, character: Character, owner: int | None, side: str | None = None, *, offstage: bool = False
    ) -> AnySeat:
        self.require_free(character.name, offstage=offstage)
        self._require_room(offstage=offstage)
        number, system = self._next_number(offstage=offstage), self.game.key
        seat_type = records.holding(Seat, system)
        seat = seat_type(id=number, system=system, owner=owner, character=character, offstage=offstage)
        return self.put(seat.on_side(side))

    def move(self, seat: AnySeat, name: str, *, offstage: bool) -> AnySeat:
        """Take an NPC on stage or off it, under a name that is free there."""
        self.remove(seat)
        self._require_room(offstage=offstage)
        number = self._next_number(offstage=False) if seat.id > FIRST_OFFSTAGE else seat.id
        return self.put(seat.but(id=number, offstage=offstage), seat.character.but(name=name))

    def put(self, seat: AnySeat, character: Character | None = None) -> AnySeat:
        """Keep a seat, or the seat with this character in it, and give it as it now is."""
        if character is not None:
            seat = seat.but(character=character)
        if seat.character.portrait:
            seat = seat.but(character=seat.character.but(portrait=portraits.lasting(seat.character.portrait)))
        old = (self.offstage if seat.offstage else self.seats).get(seat.id)
        stored_as = records.seat_format(seat.system)
        if old and _is_same_but_for_state(old, seat):
            return old if vars(seat.character.state) == vars(old.character.state) else self._put_state(seat)
        if seat == old:
            return seat
        text = stored_as.dump(seat)
        seat = self._marked(stored_as.read(text))
        self._keep(seat.key, text, seat)
        return seat

    def _put_state(self, seat: AnySeat) -> AnySeat:
        """Most commands leave the sheet as it was, and checking that takes longest."""
        state = seat.character.state
        state.model_validate_json(state.model_dump_json(exclude_defaults=True))
        self._keep(seat.key, records.seat_format(seat.system).dump(seat), seat)
        return seat

    def remove(self, seat: AnySeat) -> None:
        self.put_row(seat.key, None)
        self.put_row(f"whereabouts:{seat.id}", None)
        self.put_draft(seat, {})

    def draft_of(self, seat: AnySeat) -> dict[str, str | None]:
        draft = self._rows.get(f"draft:{seat.id}", records.DRAFT)
        return draft.changes if draft else {}

    def put_draft(self, seat: AnySeat, changes: dict[str, str | None]) -> None:
        self._put(f"draft:{seat.id}", records.DRAFT, records.Draft(changes=changes) if changes else None)

    def place_of(self, seat: AnySeat) -> int:
        """The channel where a character last acted."""
        place = self._rows.get(f"whereabouts:{seat.id}", records.WHEREABOUTS)
        return self.scenes.now_at(place.channel if place else self.id)

    def note_place(self, seat: AnySeat, channel: int) -> AnySeat:
        """Keep where a character is acting, and give them as they are there."""
        if seat.offstage:
            return seat
        place = None if channel == self.home else Whereabouts(channel=channel)
        if place != self._rows.get(f"whereabouts:{seat.id}", records.WHEREABOUTS):
            self._put(f"whereabouts:{seat.id}", records.WHEREABOUTS, place)
            self._fighters_marked = False
        return self.seats[seat.id]

    # Who plays whom

    @property
    def players(self) -> Players:
        return Players(self.seats, self.absences, self.gms)

    def players_at(self, channel: int) -> Players:
        """A ping would bring a borrower into a private thread, so a loan holds only where they play."""
        if not (self.absences and self.scenes.is_private(channel)):
            return self.players
        there = {seat.owner for seat in self.seats.values() if self.place_of(seat) == channel}
        return self.players.with_loans_only_to(there | {*self.gms}, or_made_in=channel)

    def active(self, person: int) -> AnySeat | None:
        """The character that a person chose, if it is still theirs to play, or else their newest."""
        choice = self._rows.get(f"player:{person}", records.PLAYER)
        seat = self.seats.get(choice.active) if choice else None
        if seat and (person in self.gms or person in {seat.owner, self.players.player_of(seat)}):
            return seat
        return next(reversed(self.players.played_by(person)), None)

    def choose(self, person: int, seat: AnySeat | None) -> None:
        self._put(f"player:{person}", records.PLAYER, Player(active=seat.id) if seat else None)

    @property
    def absences(self) -> Mapping[int, Absence]:
        return self._rows.of_kind("away", records.ABSENCE)

    def put_absence(self, person: int, absence: Absence | None) -> None:
        self._put(f"away:{person}", records.ABSENCE, absence)

    def standing(self, numbers: tuple[int, ...] | list[int]) -> list[AnySeat]:
        """Those of these characters who are still at the table and can act."""
        seats = self.seats
        return [seats[who] for who in numbers if who in seats and not seats[who].character.down]

    # Fights

    @property
    def fights(self) -> list[Fight]:
        """The oldest first."""
        return list(self._rows.of_kind("combat", records.FIGHT).values())

    @property
    def has_anyone_in_two_fights(self) -> bool:
        members = [who for fight in self.fights for who in fight.order.combatants]
        return len(set(members)) < len(members)

    def fight_joined_by(self, seat: AnySeat) -> Fight | None:
        return next((fight for fight in self.fights if seat.id in fight.order.combatants), None)

    def fight_of(self, seat: AnySeat) -> Fight | None:
        """The fight whose rounds a character lives by, as one of its members or as a bystander."""
        fights = self.fights
        if seat.offstage or not fights:
            return None
        if len(fights) == 1:
            return fights[0]
        if joined := self.fight_joined_by(seat):
            return joined
        channel = self.place_of(seat)
        return next((fight for fight in fights if fight.channel == channel), None)

    def put_fight(self, fight: Fight) -> Fight:
        old = self._rows.get(fight.key, records.FIGHT)
        self._put(fight.key, records.FIGHT, fight)
        if old is None or (old.channel, old.order.slots) != (fight.channel, fight.order.slots):
            self._fighters_marked = False
        return fight

    def drop_fight(self, fight: Fight) -> None:
        self.put_row(fight.key, None)

    def fighters(self, fight: Fight) -> list[AnySeat]:
        """Everyone in a fight, standing or not, in its order."""
        return [self.seats[who] for who in fight.order.combatants if who in self.seats]

    def to_act(self, fight: Fight) -> list[AnySeat]:
        """Who holds the turn and can use it."""
        passed_over = self.passed_over(fight)
        return [seat for seat in self.standing(fight.order.holding) if seat.id not in passed_over]

    def passed_over(self, fight: Fight) -> set[int]:
        """The characters whose players are away. If all of them are, none is: the fight waits."""
        if not self.absences:
            return set()
        players = [seat for seat in self.standing(fight.order.combatants) if seat.owner is not None]
        there = self.players_at(fight.channel)
        absent = {seat.id for seat in players if there.is_unattended(seat)}
        return absent if len(absent) < len(players) else set()

    # Calls

    @property
    def calls(self) -> Mapping[int, Call]:
        return self._rows.of_kind("call", records.CALL)

    def put_call(self, call: Call) -> None:
        self._put(call.key, records.CALL, call)

    def drop_call(self, call: Call) -> None:
        self._put(call.key, records.CALL, None)

    def to_answer(self, call: Call) -> list[AnySeat]:
        if call.closed:
            return []
        return self.standing([who for who in call.who if who not in call.answers])
