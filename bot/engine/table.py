"""One table's records, as a command reads and changes them, and as they are known in its place."""

from collections.abc import Iterable, Mapping

from bot.engine import portraits, props, records, sheet_secrets
from bot.engine.formats import Format
from bot.engine.players import Players
from bot.engine.records import (
    OFFSTAGE,
    Absence,
    AnySeat,
    Call,
    Counters,
    Draft,
    Fight,
    M,
    Player,
    Props,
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
from rules.core.model import Character, Model
from rules.core.system import Game

MOST_CHARACTERS = 200  # On stage, and as many again offstage and in private scenes.
FIRST_OFFSTAGE = 10**8  # An NPC who has never been seen has a number from here up.

_NO_SETUP, _NO_STAFF, _NO_PROPS, _NO_DRAFT = Setup(), Staff(), Props(), Draft()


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
        self.viewpoint: int | None = None  # The private scene from which it is seen, if any.
        self._seen: tuple[Rows, int | None, Mapping[int, AnySeat]] | None = None

    # Rows

    def stored_as(self, stored: StoredTable) -> "Table":
        """The table that has these same rows on disk. What has been read from them isn't read again."""
        table = Table(stored)
        table._rows = self._rows
        table._fighters_marked = self._fighters_marked
        return table

    def copy(self) -> "Table":
        """The table as it is now, which later changes to this one leave alone."""
        table = self.stored_as(self.stored)
        table.viewpoint = self.viewpoint
        return table

    def seen_from(self, channel: int) -> "Table":
        """The table as it is known in a place. It is only for reading."""
        table = self.copy()
        table.look_from(channel, is_private=self.scenes.is_private(channel))
        return table

    def look_from(self, channel: int, *, is_private: bool) -> None:
        """A table that has a private thread for its own channel keeps nothing from itself."""
        self.viewpoint = channel if is_private and channel != self.home else None

    def is_in_view(self, scene: int | None) -> bool:
        """Whether what belongs to this scene is known here. None is the stage, which is known everywhere."""
        return scene is None or self.scenes.now_at(scene) in {self.viewpoint, self.home}

    def begin(self) -> "Table":
        """A copy for one command to change."""
        table = self.copy()
        table._before = self
        return table

    @property
    def before(self) -> "Table":
        """As it was when the command began. It is only for reading."""
        table = self._before or Table(self.stored)
        if table.viewpoint != self.viewpoint:
            table = self._before = table.copy()
            table.viewpoint = self.viewpoint
        return table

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
    def props(self) -> Props:
        """The counters, gear and conditions that are known here."""
        return props.joined(self._shared_props, self.own_props) if self.viewpoint else self._shared_props

    @props.setter
    def props(self, changed: Props) -> None:
        if self.viewpoint:
            self.put_props(*props.parted(changed, self._shared_props, self.own_props))
        else:
            self.put_props(changed, _NO_PROPS)

    @property
    def _shared_props(self) -> Props:
        counters = self._rows.get("counters", records.COUNTERS) or Counters()
        return _NO_PROPS.but(counters=counters.by_name, gear=self.setup.gear, effects=self.setup.effects)

    @property
    def props_by_scene(self) -> Mapping[int, Props]:
        return self._rows.of_kind("props", records.PROPS)

    @property
    def own_props(self) -> Props:
        """Those that belong to this private scene."""
        own = _NO_PROPS
        for scene, more in self.props_by_scene.items():
            if self.viewpoint and self.is_in_view(scene):
                own = props.joined(own, more)
        return own

    def put_props(self, shared: Props, own: Props) -> None:
        self._put("counters", records.COUNTERS, Counters(by_name=shared.counters) if shared.counters else None)
        self.setup = self.setup.but(gear=shared.gear, effects=shared.effects)
        if self.viewpoint and own != self.own_props:
            for scene in list(filter(self.is_in_view, self.props_by_scene)):
                self.put_props_of(scene, _NO_PROPS)
            self.put_props_of(self.viewpoint, own)

    def put_props_of(self, scene: int, own: Props) -> None:
        self._put(f"props:{scene}", records.PROPS, None if own == _NO_PROPS else own)

    @property
    def game(self) -> Game:
        return records.read_game(self._rows.texts.get("setup"), self.own_props.gear if self.viewpoint else ())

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

    def _marked_seats(self, kind: str) -> Mapping[int, AnySeat]:
        stored_as = records.seat_format(self.game.key)
        if not self._fighters_marked:
            for each_kind in records.SEATS:
                for seat in self._rows.of_kind(each_kind, stored_as).values():
                    if (marked := self._marked(seat)) is not seat:
                        self._rows = self._rows.but(seat.key, self.rows[seat.key], marked)
            self._fighters_marked = True
        return self._rows.of_kind(kind, stored_as)

    def _marked(self, seat: AnySeat) -> AnySeat:
        """Being in a fight isn't stored with a character, but the rules have to know of it."""
        in_fight = self.fight_joined_by(seat) is not None
        if seat.character.in_fight == in_fight:
            return seat
        return seat.but(character=seat.character.but(in_fight=in_fight))

    @property
    def seats(self) -> Mapping[int, AnySeat]:
        """Everyone who is known here, in the order that they came. What goes by this gives no secret away."""
        on_stage, apart = self._marked_seats("character"), self.apart
        if not apart:
            return on_stage
        if self._seen is None or self._seen[:2] != (self._rows, self.viewpoint):
            own = {
                who: seat for who, seat in apart.items() if not seat.offstage and self.is_in_view(seat.scene)
            }
            self._seen = self._rows, self.viewpoint, {**on_stage, **own}
        return self._seen[2]

    @property
    def apart(self) -> Mapping[int, AnySeat]:
        """The NPCs who are offstage, or belong to any private scene."""
        return self._marked_seats("offstage")

    @property
    def offstage(self) -> Mapping[int, AnySeat]:
        return {who: seat for who, seat in self.apart.items() if seat.offstage}

    @property
    def everyone(self) -> Mapping[int, AnySeat]:
        return {**self._marked_seats("character"), **self.apart}

    def seat(self, who: int) -> AnySeat | None:
        """A character in any scene but the GMs'. It is for a number that a fight or a call holds."""
        seat = self._marked_seats("character").get(who) or self.apart.get(who)
        return None if seat is None or seat.offstage else seat

    def known(self, seat: AnySeat) -> Character:
        """A character without what was added to their sheet in another private scene."""
        return sheet_secrets.without(seat, self.is_in_view) if seat.secrets else seat.character

    def tell_secret(self, seat: AnySeat, key: str) -> None:
        if key in seat.secrets:
            self._store(
                seat.but(secrets={other: scene for other, scene in seat.secrets.items() if other != key})
            )

    def named(self, name: str) -> AnySeat | None:
        return bearer(name, self.seats.values())

    def _namesakes_in(self, scene: int | None) -> list[AnySeat]:
        """Those whose names a newcomer there can't have. A secret name is free, or it would be given away."""
        return [*self.seats.values(), *(self.offstage.values() if scene == OFFSTAGE else ())]

    def names_taken(self, scene: int | None) -> set[str]:
        """Folded."""
        return {names.fold(seat.character.name) for seat in self._namesakes_in(scene)}

    def require_free(self, name: str, scene: int | None, but_for: AnySeat | None = None) -> None:
        others = [seat for seat in self._namesakes_in(scene) if not (but_for and seat.id == but_for.id)]
        if taken := bearer(name, others):
            raise Refusal(
                f"There is already a character called {taken.character.name} here. Choose another name."
            )

    def _require_room(self, scene: int | None) -> None:
        if len(self._marked_seats("character") if scene is None else self.apart) >= MOST_CHARACTERS:
            where = "" if scene is None else " offstage and in private threads"
            raise Refusal(f"A table can have at most {MOST_CHARACTERS} characters{where}. Delete some first.")

    def _next_number(self, scene: int | None) -> int:
        serial = self.serial
        if scene is None:
            self.serial = serial.but(last=serial.last + 1)
            return self.serial.last
        self.serial = serial.but(last_offstage=serial.last_offstage + 1)
        return FIRST_OFFSTAGE + self.serial.last_offstage

    def add(
        self, character: Character, owner: int | None, side: str | None = None, scene: int | None = None
    ) -> AnySeat:
        self.require_free(character.name, scene)
        self._require_room(scene)
        number, system = self._next_number(scene), self.game.key
        seat_type = records.holding(Seat, system)
        seat = seat_type(id=number, system=system, owner=owner, character=character, scene=scene)
        return self.put(seat.on_side(side))

    def move(self, seat: AnySeat, name: str, scene: int | None) -> AnySeat:
        """Take an NPC to another scene, or with None to the stage, under a name that is free there."""
        self.remove(seat)
        self._require_room(scene)
        number = self._next_number(None) if scene is None and seat.id > FIRST_OFFSTAGE else seat.id
        return self._store(seat.but(id=number, scene=scene, character=seat.character.but(name=name)))

    def put(self, seat: AnySeat, character: Character | None = None) -> AnySeat:
        """Keep a seat, or the seat with this character in it, and give it as it now is."""
        if character is not None:
            seat = seat.but(character=character)
        if seat.character.portrait:
            seat = seat.but(character=seat.character.but(portrait=portraits.lasting(seat.character.portrait)))
        old = self._marked_seats(records.kind_of(seat.key)).get(seat.id)
        if old and _is_same_but_for_state(old, seat):
            return old if vars(seat.character.state) == vars(old.character.state) else self._put_state(seat)
        if seat == old:
            return seat
        return self._store(seat.but(secrets=sheet_secrets.after_change(old, seat, self.viewpoint)))

    def _store(self, seat: AnySeat) -> AnySeat:
        stored_as = records.seat_format(seat.system)
        text = stored_as.dump(seat)
        seat = self._marked(stored_as.read(text))
        self._keep(seat.key, text, seat)
        return seat

    def restore(self, seat: AnySeat) -> None:
        """Keep a seat just as a file has it."""
        self._store(seat.but(character=seat.character.but(portrait=portraits.lasting(seat.character.portrait))))

    def _put_state(self, seat: AnySeat) -> AnySeat:
        """Most commands leave the sheet as it was, and checking that takes longest."""
        state = seat.character.state
        state.model_validate_json(state.model_dump_json(exclude_defaults=True))
        self._keep(seat.key, records.seat_format(seat.system).dump(seat), seat)
        return seat

    def remove(self, seat: AnySeat) -> None:
        self.put_row(seat.key, None)
        self.put_row(f"whereabouts:{seat.id}", None)
        self.put_draft(seat, None)

    def draft_of(self, seat: AnySeat) -> Draft | None:
        return self._rows.get(f"draft:{seat.id}", records.DRAFT)

    def put_draft(self, seat: AnySeat, draft: Draft | None) -> None:
        self._put(f"draft:{seat.id}", records.DRAFT, None if draft == _NO_DRAFT else draft)

    def place_of(self, seat: AnySeat) -> int:
        """The channel where a character last acted. One who belongs to a scene is always there."""
        place = self._rows.get(f"whereabouts:{seat.id}", records.WHEREABOUTS)
        return self.scenes.now_at(seat.scene or (place.channel if place else self.id))

    def note_place(self, seat: AnySeat, channel: int) -> AnySeat:
        """Keep where a character is acting."""
        if seat.scene is None:
            place = None if channel == self.home else Whereabouts(channel=channel)
            self._put(f"whereabouts:{seat.id}", records.WHEREABOUTS, place)
        return self.seat(seat.id) or seat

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
        return [seat for seat in map(self.seat, numbers) if seat and not seat.character.down]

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
        if joined := self.fight_joined_by(seat):
            return joined
        channel = self.place_of(seat)
        return next((fight for fight in self.fights if fight.channel == channel), None)

    def living_by(self, fight: Fight) -> list[AnySeat]:
        """A fight's members, and the bystanders in its place."""
        there = self.seen_from(fight.channel).seats.values()
        return [seat for seat in there if (its := self.fight_of(seat)) and its.id == fight.id]

    def withdraw(self, seat: AnySeat) -> None:
        if fight := self.fight_joined_by(seat):
            self.put_fight(fight.but(order=fight.order.leave(seat.id)))

    def put_fight(self, fight: Fight) -> Fight:
        old = self._rows.get(fight.key, records.FIGHT)
        self._put(fight.key, records.FIGHT, fight)
        if old is None or old.order.slots != fight.order.slots:
            self._fighters_marked = False
        return fight

    def drop_fight(self, fight: Fight) -> None:
        self.put_row(fight.key, None)

    def fighters(self, fight: Fight) -> list[AnySeat]:
        """Everyone in a fight, standing or not, in its order."""
        return list(filter(None, map(self.seat, fight.order.combatants)))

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
