"""A table's characters, and the scene that each is in."""

from collections.abc import Iterable, Mapping

from bot.engine import portraits, records, sheet_secrets
from bot.engine.records import (
    OFFSTAGE,
    AnySeat,
    Draft,
    Fight,
    Seat,
    Whereabouts,
)
from bot.engine.table.settings import TableSettings
from rules import Refusal
from rules.basics import names
from rules.core.model import Character
from rules.sheets import syntax

MOST_CHARACTERS = 200  # On stage, and as many again offstage and in private scenes.
FIRST_OFFSTAGE = 10**8  # An NPC who has never been seen has a number from here up.

_NO_DRAFT = Draft()


def bearer(name: str, seats: Iterable[AnySeat]) -> AnySeat | None:
    wanted = names.fold(name)
    return next((seat for seat in seats if names.fold(seat.character.name) == wanted), None)


def _is_same_but_for_state(old: AnySeat, new: AnySeat) -> bool:
    same_seat = vars(new) | {"character": old.character} == vars(old)
    return same_seat and vars(new.character) | {"state": old.character.state} == vars(old.character)


class TableCast(TableSettings):
    @property
    def fights(self) -> list[Fight]:
        """The oldest first."""
        return list(self._rows.of_kind("fight", records.FIGHT).values())

    def fight_joined_by(self, seat: AnySeat) -> Fight | None:
        return next((fight for fight in self.fights if seat.id in fight.order.combatants), None)

    def _marked_seats(self, kind: str) -> Mapping[int, AnySeat]:
        stored_as = records.seat_format(self.game.key)
        if self.viewpoint not in self._marked_for:
            for each_kind in records.SEATS:
                for seat in self._rows.of_kind(each_kind, stored_as).values():
                    if (marked := self._marked(seat)) is not seat:
                        self._rows = self._rows.but(seat.key, self.rows[seat.key], marked)
            self._marked_for = {self.viewpoint}
        return self._rows.of_kind(kind, stored_as)

    def _marked(self, seat: AnySeat) -> AnySeat:
        """The rules have to know of two things that aren't stored with a character, and depend on the place."""
        fight = self.fight_joined_by(seat)
        in_fight = fight is not None and self._is_known(fight)
        unseen = sheet_secrets.unseen(seat, self.is_in_view)
        if (seat.character.in_fight, seat.character.unseen) == (in_fight, unseen):
            return seat
        return seat.but(character=seat.character.but(in_fight=in_fight, unseen=unseen))

    def _is_known(self, fight: Fight) -> bool:
        return not self.scenes.is_private(fight.channel) or self.is_in_view(fight.channel)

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
                seat.but(secrets=syntax.without(seat.secrets, key), told=syntax.without(seat.told, key))
            )

    def tell_of_weapon(self, seat: AnySeat, name: str) -> None:
        """One that is used where it wasn't known is a secret no more."""
        if name in seat.character.unseen:
            for kind in (sheet_secrets.THING, sheet_secrets.TALENT):
                self.tell_secret(self.everyone[seat.id], kind + name)

    def keep_secrets(self, seat: AnySeat, secrets: Mapping[str, int]) -> AnySeat:
        """Make these known only in the scene from which the table is seen, but for so much of each."""
        told = {key: count for key, count in secrets.items() if count}
        return self._store(seat.but(secrets=dict.fromkeys(secrets, self.viewpoint), told=told))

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
        return self._store(sheet_secrets.after_change(old, seat, self.viewpoint))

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
