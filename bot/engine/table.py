"""One table's records, as a command reads and changes them."""

from functools import cached_property
from typing import TypeVar

from bot.engine.records import (
    Call,
    Combat,
    Player,
    Seat,
    Serial,
    Setup,
    Staff,
    dump,
    holding,
    parse_record,
    written_for,
)
from bot.storage.queries import StoredTable
from rules import SYSTEMS, Refusal
from rules.core import names
from rules.core.model import Character, Model
from rules.core.system import Game

MOST_CHARACTERS = 200

M = TypeVar("M", bound=Model)
AnySeat = Seat[Character]

_NO_SETUP, _NO_STAFF = Setup(), Staff()


class Table:
    def __init__(self, stored: StoredTable) -> None:
        self.id = stored.id
        self.stored = stored
        self.rows = dict(stored.records)

    def changes(self) -> dict[str, str | None]:
        """Each changed row as it is now; None if it is gone."""
        was = self.stored.records
        return {key: self.rows.get(key) for key in was | self.rows if was.get(key) != self.rows.get(key)}

    def put_row(self, key: str, text: str | None) -> None:
        if text is None:
            self.rows.pop(key, None)
        else:
            self.rows[key] = text
        if key in {"setup", "combat"}:
            vars(self).pop("game", None)
        if key == "setup" or key.startswith("character:"):
            vars(self).pop("seats", None)

    def _get(self, key: str, kind: type[M]) -> M | None:
        return parse_record(kind, self.rows[key]) if key in self.rows else None

    def _put(self, key: str, record: Model | None) -> None:
        text = None
        if record is not None:
            text = dump(type(record), record)
            parse_record(type(record), text)  # What wouldn't load must never be stored.
        self.put_row(key, text)

    def _all(self, prefix: str, kind: type[M]) -> list[M]:
        return [parse_record(kind, text) for key, text in self.rows.items() if key.startswith(prefix)]

    @property
    def setup(self) -> Setup:
        return self._get("setup", Setup) or _NO_SETUP

    @setup.setter
    def setup(self, setup: Setup) -> None:
        self._put("setup", None if setup == _NO_SETUP else setup)

    @property
    def gms(self) -> tuple[int, ...]:
        return (self._get("staff", Staff) or _NO_STAFF).gms

    @gms.setter
    def gms(self, gms: tuple[int, ...]) -> None:
        self._put("staff", Staff(gms=tuple(dict.fromkeys(gms))))

    @property
    def combat(self) -> Combat | None:
        return self._get("combat", Combat)

    @combat.setter
    def combat(self, combat: Combat | None) -> None:
        self._put("combat", combat)

    @cached_property
    def game(self) -> Game:
        setup = self.setup
        system = SYSTEMS[setup.system]
        return system(system.house_type.model_validate(setup.house), setup.gear, in_fight="combat" in self.rows)

    @property
    def calls(self) -> dict[int, Call]:
        return {call.id: call for call in sorted(self._all("call:", Call), key=lambda call: call.id)}

    def put_call(self, call: Call) -> None:
        self._put(f"call:{call.id}", call)

    def drop_call(self, call: Call) -> None:
        self._put(f"call:{call.id}", None)

    # Characters

    @cached_property
    def seats(self) -> dict[int, AnySeat]:
        """Everyone at the table, in the order that they came."""
        seats = self._all("character:", holding(Seat, self.game.character_type))
        return {seat.id: seat for seat in sorted(seats, key=lambda seat: seat.id)}

    def find(self, text: str) -> AnySeat:
        by_name = {seat.character.name: seat for seat in self.seats.values()}
        if not by_name:
            raise Refusal("Nobody is at this table yet. Start with /character create.")
        return by_name[names.find(text, by_name, "character")]

    def find_all(self, text: str) -> list[AnySeat]:
        """Names separated by commas, unless the whole text is someone's name."""
        parts = (
            [text] if self.named(text) else [part for part in text.replace(";", ",").split(",") if part.strip()]
        )
        return list({seat.id: seat for seat in map(self.find, map(str.strip, parts or [text]))}.values())

    def named(self, name: str) -> AnySeat | None:
        wanted = names.fold(name)
        return next((seat for seat in self.seats.values() if names.fold(seat.character.name) == wanted), None)

    def require_free(self, name: str, but_for: AnySeat | None = None) -> None:
        if (taken := self.named(name)) and taken != but_for:
            raise Refusal(
                f"There is already a character called {taken.character.name} here. Choose another name."
            )

    def add(self, character: Character, owner: int | None) -> AnySeat:
        self.require_free(character.name)
        if len(self.seats) >= MOST_CHARACTERS:
            raise Refusal(f"A table can have at most {MOST_CHARACTERS} characters. Delete some first.")
        serial = Serial(last=(self._get("serial", Serial) or Serial()).last + 1)
        self._put("serial", serial)
        seat = holding(Seat, self.game.character_type)(
            id=serial.last, system=self.game.key, owner=owner, character=character
        )
        return self.put(seat)

    def put(self, seat: AnySeat, character: Character | None = None) -> AnySeat:
        if character is not None and character is not seat.character:
            seat = seat.but(character=character)
        seats = self.seats
        if seats.get(seat.id) is not seat:
            self._put(f"character:{seat.id}", seat)
            self.seats = seats | {seat.id: seat}  # Spares reading everyone else again.
        return seat

    def remove(self, seat: AnySeat) -> None:
        self._put(f"character:{seat.id}", None)
        if (combat := self.combat) is not None:
            self.combat = combat.but(fight=combat.fight.leave(seat.id))

    def owned_by(self, person: int) -> list[AnySeat]:
        return [seat for seat in self.seats.values() if seat.owner == person]

    def active(self, person: int) -> AnySeat | None:
        """The character that a person chose, if it is still theirs to play, or else their newest."""
        player = self._get(f"player:{person}", Player)
        seat = self.seats.get(player.active) if player else None
        if seat and (seat.owner == person or person in self.gms):
            return seat
        return next(reversed(self.owned_by(person)), None)

    def choose(self, person: int, seat: AnySeat | None) -> None:
        self._put(f"player:{person}", Player(active=seat.id) if seat else None)

    def check(self) -> None:
        """Refuse a table that no series of commands could have made."""
        systems = {written_for(text) for key, text in self.rows.items() if key.startswith("character:")}
        if systems - {self.setup.system}:
            raise Refusal("That would mix the characters of two systems. Undo the later entries first.")
        if len({names.fold(seat.character.name) for seat in self.seats.values()}) < len(self.seats):
            raise Refusal("That would leave two characters with one name. Rename one of them first.")
        if len(self.seats) > MOST_CHARACTERS:
            raise Refusal(f"That would leave more than the limit of {MOST_CHARACTERS} characters.")

    # Who is waited for

    def to_act(self) -> list[AnySeat]:
        """Who holds the turn and can use it."""
        up = self.combat.fight.up if self.combat else ()
        return [self.seats[who] for who in up if who in self.seats and not self.seats[who].character.down]

    def to_answer(self, call: Call) -> list[AnySeat]:
        owing = () if call.closed else (who for who in call.who if who not in call.answers)
        return [self.seats[who] for who in owing if who in self.seats and not self.seats[who].character.down]

    def people(self, seats: list[AnySeat]) -> tuple[int, ...]:
        """The players of these characters, with the GMs for any NPC."""
        return tuple(
            dict.fromkeys(p for seat in seats for p in (self.gms if seat.owner is None else [seat.owner]))
        )
