"""A table's characters, and the scene that each is in."""

from collections.abc import Iterable, Mapping

from bot.engine import portraits, records, sheet_secrets
from bot.engine.downtime_records import GmNote
from bot.engine.fight_records import Fight
from bot.engine.formats import Format
from bot.engine.records import OFFSTAGE, AnySeat, Draft, Seat, Setup, Whereabouts
from bot.engine.table.settings import TableSettings
from rules import Refusal
from rules.basics import names
from rules.core.ground import Position
from rules.core.model import Character
from rules.sheets import syntax

MOST_CHARACTERS = 200  # On stage, and as many again offstage and in private scenes.
FIRST_OFFSTAGE = 10**8  # An NPC who has never been seen has a number from here up.

_NO_DRAFT = Draft()


def bearer(name: str, seats: Iterable[AnySeat]) -> AnySeat | None:
    """Give the first of these who has this name, once both are folded, or None if nobody has."""
    wanted = names.fold(name)
    for seat in seats:
        if names.fold(seat.character.name) == wanted:
            return seat
    return None


def _is_same_but_for_state(old: AnySeat, new: AnySeat) -> bool:
    """Say whether two seats differ in nothing but their character's state."""
    with_old_character = vars(new) | {"character": old.character}
    if with_old_character != vars(old):
        return False
    with_old_state = vars(new.character) | {"state": old.character.state}
    return with_old_state == vars(old.character)


def _with_lasting_portrait(seat: AnySeat) -> AnySeat:
    portrait = portraits.lasting(seat.character.portrait)
    return seat.but(character=seat.character.but(portrait=portrait))


class TableCast(TableSettings):
    """Adds a table's characters, as they are known from its viewpoint."""

    @property
    def fights(self) -> list[Fight]:
        """Every fight at the table, known here or not, the oldest first."""
        return list(self._rows.of_kind("fight", records.FIGHT).values())

    def fight_joined_by(self, seat: AnySeat) -> Fight | None:
        """Give the fight that a character is a member of, if any, even if it isn't known here."""
        for fight in self.fights:
            if seat.id in fight.order.combatants:
                return fight
        return None

    def _seats_of_kind(self, kind: str) -> Mapping[int, AnySeat]:
        """Give the seats that are stored as "character" or as "offstage", filled in for the viewpoint."""
        is_filled_in = self.viewpoint in self._filled_in_for
        if is_filled_in and kind in self._rows.kinds:  # A command asks for these a score of times.
            return self._rows.kinds[kind]
        stored_as = records.seat_format(self.game.key)
        if not is_filled_in:
            self._fill_in_everyone(stored_as)
        return self._rows.of_kind(kind, stored_as)

    def _fill_in_everyone(self, stored_as: Format[AnySeat]) -> None:
        """Change what the seats' rows read as. Their text stays as it is, so nothing is written."""
        for kind in records.SEATS:
            for seat in self._rows.of_kind(kind, stored_as).values():
                filled_in = self._filled_in(seat)
                if filled_in is not seat:
                    self._rows = self._rows.but(seat.key, self.rows[seat.key], filled_in)
        self._filled_in_for = {self.viewpoint}

    def _filled_in(self, seat: AnySeat) -> AnySeat:
        """Give a seat with `in_fight`, `position` and `unseen` filled in, or the same seat if they are right.

        The rules have to know of those, which aren't stored with a character, and depend on the place.
        """
        fight, character = self.fight_joined_by(seat), seat.character
        in_fight = fight is not None and self._is_known(fight)
        if fight and in_fight:
            position = fight.position_of(seat.id)
        else:
            position = None if seat.offstage else self._where_they_left(seat)
        unseen = sheet_secrets.unseen(seat, self.is_in_view)
        if (character.in_fight, character.position, character.unseen) == (in_fight, position, unseen):
            return seat
        return seat.but(character=character.but(in_fight=in_fight, position=position, unseen=unseen))

    def _where_they_left(self, seat: AnySeat) -> Position | None:
        for fight in self.fights:
            if fight.ground and seat.id in fight.ground.spots and self._is_known(fight):
                return fight.position_of(seat.id, has_left=True)
        return None

    def _is_known(self, fight: Fight) -> bool:
        return not self.scenes.is_private(fight.channel) or self.is_in_view(fight.channel)

    @property
    def seats(self) -> Mapping[int, AnySeat]:
        """Everyone who is known here, in the order that they came. What goes by this gives no secret away."""
        on_stage = self._seats_of_kind("character")
        apart = self.apart
        if not apart:
            return on_stage
        if self._known_seats_for != (self._rows, self.viewpoint):
            known = dict(on_stage)
            for who, seat in apart.items():
                if not seat.offstage and self.is_in_view(seat.scene):
                    known[who] = seat
            self._known_seats = known
            self._known_seats_for = (self._rows, self.viewpoint)
        return self._known_seats

    @property
    def apart(self) -> Mapping[int, AnySeat]:
        """The NPCs who are offstage, or belong to any private scene."""
        return self._seats_of_kind("offstage")

    @property
    def offstage(self) -> Mapping[int, AnySeat]:
        """The NPCs who are in the GMs' own scene."""
        return {who: seat for who, seat in self.apart.items() if seat.offstage}

    @property
    def everyone(self) -> Mapping[int, AnySeat]:
        """Every character in every scene, including those who mustn't be spoken of here."""
        return {**self._seats_of_kind("character"), **self.apart}

    def seat(self, who: int) -> AnySeat | None:
        """Give the character whose number a fight or a call holds, or None if they are gone or offstage."""
        seat = self._seats_of_kind("character").get(who) or self.apart.get(who)
        if seat is None or seat.offstage:
            return None
        return seat

    def known(self, seat: AnySeat) -> Character:
        """Give a character without what was added to their sheet in another private scene."""
        return sheet_secrets.without(seat, self.is_in_view) if seat.secrets else seat.character

    def tell_secret(self, seat: AnySeat, key: str) -> None:
        """Make one of a seat's secrets known everywhere. A key that isn't among them changes nothing."""
        if key in seat.secrets:
            secrets = syntax.without(seat.secrets, key)
            told = syntax.without(seat.told, key)
            self._store(seat.but(secrets=secrets, told=told))

    def tell_of_weapon(self, seat: AnySeat, name: str) -> None:
        """Make a weapon known everywhere, if it has been used where it wasn't known."""
        if name in seat.character.unseen:
            for kind in (sheet_secrets.THING, sheet_secrets.TALENT):
                self.tell_secret(self.everyone[seat.id], kind + name)

    def keep_secrets(self, seat: AnySeat, secrets: Mapping[str, int]) -> AnySeat:
        """Make these known only in the scene from which the table is seen, but for so much of each."""
        told = {key: count for key, count in secrets.items() if count}
        return self._store(seat.but(secrets=dict.fromkeys(secrets, self.viewpoint), told=told))

    def named(self, name: str) -> AnySeat | None:
        """Give the character who is known here by this name, if there is one."""
        return bearer(name, self.seats.values())

    def _whose_names_are_taken(self, scene: int | None) -> list[AnySeat]:
        """List those whose names a newcomer there can't have. A secret name is free, or it would get out."""
        seats = list(self.seats.values())
        if scene == OFFSTAGE:
            seats += self.offstage.values()
        return seats

    def names_taken(self, scene: int | None) -> set[str]:
        """Give the names that a newcomer to a scene can't have, folded."""
        return {names.fold(seat.character.name) for seat in self._whose_names_are_taken(scene)}

    def require_free(self, name: str, scene: int | None, but_for: AnySeat | None = None) -> None:
        """Refuse a name that is taken in a scene, unless it is `but_for` who has it."""
        others = self._whose_names_are_taken(scene)
        if but_for:
            others = [seat for seat in others if seat.id != but_for.id]
        if taken := bearer(name, others):
            raise Refusal(
                f"There is already a character called {taken.character.name} here. Choose another name."
            )

    def _require_room(self, scene: int | None) -> None:
        if scene is None:
            seats, where = self._seats_of_kind("character"), ""
        else:
            seats, where = self.apart, " offstage and in private threads"
        if len(seats) >= MOST_CHARACTERS:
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
        """Seat a new character and give their seat. Refuse if their name is taken or there is no room."""
        self.require_free(character.name, scene)
        self._require_room(scene)
        number = self._next_number(scene)
        system = self.game.key
        seat_type = records.for_system(Seat, system)
        seat = seat_type(id=number, system=system, owner=owner, character=character, scene=scene)
        return self.put(seat.on_side(side))

    def move(self, seat: AnySeat, name: str, scene: int | None) -> AnySeat:
        """Take an NPC to another scene, or with None to the stage, under a name that is free there."""
        note = self.gm_note_on(seat)
        self.remove(seat)
        self._require_room(scene)
        is_first_seen = scene is None and seat.id > FIRST_OFFSTAGE
        number = self._next_number(None) if is_first_seen else seat.id
        moved = self._store(seat.but(id=number, scene=scene, character=seat.character.but(name=name)))
        self.put_gm_note(moved, note)
        return moved

    def put(self, seat: AnySeat, character: Character | None = None) -> AnySeat:
        """Keep a seat, or the seat with this character in it, and give it as it now is."""
        if character is not None:
            seat = seat.but(character=character)
        if seat.character.portrait:
            seat = _with_lasting_portrait(seat)
        old = self._seats_of_kind(records.kind_of(seat.key)).get(seat.id)
        if old and _is_same_but_for_state(old, seat):
            if vars(seat.character.state) == vars(old.character.state):
                return old
            return self._put_state(seat)
        if seat == old:
            return seat
        if old:
            seat = seat.but(character=self.game.equipment.remembering(seat.character, old.character))
        return self._store(sheet_secrets.after_change(old, seat, self.viewpoint, self.is_in_view, self.game))

    def _store(self, seat: AnySeat) -> AnySeat:
        """Store a seat, and give it as it reads back, which checks the whole of it."""
        stored_as = records.seat_format(seat.system)
        text = stored_as.dump(seat)
        seat = self._filled_in(stored_as.read(text))
        self._keep(seat.key, text, seat)
        return seat

    def restore(self, seat: AnySeat) -> None:
        """Keep a seat just as it is given, with no change to what is secret on it."""
        self._store(_with_lasting_portrait(seat))

    def change_game(self, setup: Setup, seats: Iterable[AnySeat]) -> None:
        """Take other rules, with every seat as those have it. Their secrets stay as they are."""
        self.setup = setup
        for seat in seats:
            self.put_row(seat.key, records.dump_row(seat.key, seat))

    def _put_state(self, seat: AnySeat) -> AnySeat:
        """Store a seat, checking only its state. Most commands leave the sheet, which is slowest to check."""
        state = seat.character.state
        state.model_validate_json(state.model_dump_json(exclude_defaults=True))
        self._keep(seat.key, records.seat_format(seat.system).dump(seat), seat)
        return seat

    def remove(self, seat: AnySeat) -> None:
        """Delete a character, with their whereabouts, their draft and any note on them."""
        self.put_row(seat.key, None)
        self.put_row(f"whereabouts:{seat.id}", None)
        self.put_draft(seat, None)
        self.put_gm_note(seat, "")

    def gm_note_on(self, seat: AnySeat) -> str:
        """Give what the GMs have noted of a character, which may be nothing."""
        note = self._rows.get(f"gmnote:{seat.id}", records.GM_NOTE)
        return note.text if note else ""

    def put_gm_note(self, seat: AnySeat, text: str) -> None:
        """Store the GMs' note on a character. With no text, delete it."""
        self._put(f"gmnote:{seat.id}", records.GM_NOTE, GmNote(text=text) if text else None)

    def draft_of(self, seat: AnySeat) -> Draft | None:
        """Give the changes to a character's sheet that don't count yet, or None if there are none."""
        return self._rows.get(f"draft:{seat.id}", records.DRAFT)

    def put_draft(self, seat: AnySeat, draft: Draft | None) -> None:
        """Store a character's draft. With None or an empty one, delete it."""
        self._put(f"draft:{seat.id}", records.DRAFT, None if draft == _NO_DRAFT else draft)

    def place_of(self, seat: AnySeat) -> int:
        """Give the channel where a character last acted. One who belongs to a scene is always there."""
        whereabouts = self._rows.get(f"whereabouts:{seat.id}", records.WHEREABOUTS)
        last_acted_in = whereabouts.channel if whereabouts else self.id
        return self.scenes.now_at(seat.scene or last_acted_in)

    def note_place(self, seat: AnySeat, channel: int) -> AnySeat:
        """Keep where a character is acting, and give their seat as it now is."""
        if seat.scene is None:
            place = None if channel == self.home else Whereabouts(channel=channel)
            self._put(f"whereabouts:{seat.id}", records.WHEREABOUTS, place)
        return self.seat(seat.id) or seat
