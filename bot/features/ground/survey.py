"""Who stands where, as lines of text and as what a map is drawn from. Both hold only what anyone may know."""

from dataclasses import dataclass

from bot.engine.fight_records import Fight
from bot.engine.maps import Hurt, Map, Station, Token
from bot.engine.records import FOES, PARTY, AnySeat
from bot.engine.table import Table
from bot.features.common import groups, telling
from bot.features.ground import captions
from bot.features.ground.captions import Caption
from rules import Line
from rules.basics.choices import SEPARATOR
from rules.core.ground import COVER_NAMES, Ground, Landmark, Position, Spot
from rules.core.model import Character
from rules.core.steps import Mark
from rules.game import dropping
from rules.game.game import Game

_PIN = "📍"


@dataclass(frozen=True)
class _Stand:
    """It is a spot that has a name, or someone on it."""

    spot: Spot
    landmark: Landmark | None
    seats: list[AnySeat]


def _stands(table: Table, fight: Fight, ground: Ground) -> list[_Stand]:
    stands = {landmark.spot: _Stand(landmark.spot, landmark, []) for landmark in ground.landmarks}
    for seat in sorted(table.fighters(fight), key=lambda seat: (seat.side != PARTY, seat.id)):
        if spot := ground.spots.get(seat.id):
            stands.setdefault(spot, _Stand(spot, None, [])).seats.append(seat)
    return [stands[spot] for spot in sorted(stands)]


def lines(table: Table, fight: Fight, *, with_keys: bool = False) -> list[Line]:
    """Give a line for each place, and each spot in the open that has anyone. Beside a map, add its keys."""
    ground = fight.ground
    if ground is None:
        return []
    keys = captions.of_fighters(table.fighters(fight)) if with_keys else {}
    found = []
    for stand in _stands(table, fight, ground):
        if stand.landmark:
            name = stand.landmark.name
            heading = captions.of_landmark(ground, stand.landmark).after(name) if with_keys else name
            parts = [str(stand.spot), COVER_NAMES[stand.landmark.cover]]
        else:
            heading, parts = str(Position(stand.spot, ground.landmarks)), [f"at {stand.spot}"]
        standing = [seat for seat in stand.seats if not table.game.down(seat.character)]
        parts.append(_everyone(standing, keys))
        if down := [seat for seat in stand.seats if seat not in standing]:
            parts.append(f"down: {_everyone(down, keys)}")
        text = SEPARATOR.join(filter(None, parts))
        found.append(Line(f"{_PIN} {heading}", text, about=telling.names_of(stand.seats)))
    return found + _of_dropped_weapons(table, fight, ground)


def _of_dropped_weapons(table: Table, fight: Fight, ground: Ground) -> list[Line]:
    found = []
    for seat in table.fighters(fight):
        character = (
            table.seen_from(fight.channel).known(seat) if seat.character.state.dropped else seat.character
        )
        for lying in dropping.signs(character):
            if spot := character.state.dropped_at.get(lying.name):
                position = Position(spot, ground.landmarks)
                text = f"lies at {position}" if position.landmark else f"lies {position}"
                found.append(Line(f"{character.name}'s {lying.name}", text, about=(character.name,)))
    return found


def warning(game: Game, landmarks: tuple[Landmark, ...]) -> list[Line]:
    """Say so if these have cover, and the game's attacks take no notice of any."""
    if "take cover" in game.turns.stances or not (game.attacks.exist and any(each.cover for each in landmarks)):
        return []
    text = f"{game.title} has no figure for cover, so it changes no roll. /game edit can give it one."
    return [Line("", text, mark=Mark.WARNING)]


def _everyone(seats: list[AnySeat], keys: dict[int, Caption]) -> str:
    written = []
    for group in groups.gathered(seats):
        name = groups.name(group) if len(group) > 1 else group[0].character.name
        written.append(captions.with_key(name, group, keys[group[0].id]) if keys else name)
    return "; ".join(written) if any("," in name for name in written) else ", ".join(written)


def whereabouts(seat: AnySeat) -> list[Line]:
    """Say where one character stands, if they are on ground that is known here."""
    position = seat.character.position
    if position is None or position.has_left:
        return []
    if position.landmark is None:
        return [Line(f"{_PIN} {position}", f"at {position.spot}")]
    return [
        Line(
            f"{_PIN} {position}",
            SEPARATOR.join(filter(None, [str(position.spot), COVER_NAMES[position.landmark.cover]])),
        )
    ]


def as_a_map(table: Table, fight: Fight) -> Map | None:
    """Give what a fight's map shows, or None if it has no ground."""
    ground = fight.ground
    if ground is None:
        return None
    fighters = table.fighters(fight)
    keys = captions.of_fighters(fighters)
    sides = list(dict.fromkeys([PARTY, FOES, *sorted(seat.side for seat in fighters)]))
    holders = {seat.id for seat in table.to_act(fight)}

    def token(seat: AnySeat) -> Token:
        name = seat.character.name
        return Token(
            tag=captions.on_token(seat, keys[seat.id]),
            name=name if captions.can_be_drawn(name) else "",
            side=sides.index(seat.side),
            hurt=how_hurt(table.game, seat.character),
            has_the_turn=seat.id in holders,
        )

    stations = []
    for stand in _stands(table, fight, ground):
        name, cover = "", 0
        if stand.landmark:
            name, cover = captions.of_landmark(ground, stand.landmark).text, stand.landmark.cover
        stations.append(Station(stand.spot, name, cover, tuple(map(token, stand.seats))))
    side_names = [
        side if captions.can_be_drawn(side) else f"side {number + 1}" for number, side in enumerate(sides)
    ]
    return Map(tuple(stations), tuple(side_names))


def how_hurt(game: Game, character: Character) -> Hurt:
    """Say how a character looks to anyone."""
    if character.state.dead:
        return Hurt.DEAD
    if game.down(character):
        return Hurt.DOWN
    if game.harm.looks_badly_hurt(character):
        return Hurt.BADLY
    return Hurt.SOME if game.harm.looks_hurt(character) else Hurt.NOT
