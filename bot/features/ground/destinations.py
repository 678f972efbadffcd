"""Where there is to go on a fight's ground: its places, its fighters, and any weapons that lie there."""

from dataclasses import dataclass
from zlib import crc32

from bot.engine.components import MOST_CHOICES
from bot.engine.fight_records import Fight
from bot.engine.records import AnySeat
from bot.engine.table import Table
from bot.features.common import groups
from rules.basics.choices import Choice, explained
from rules.core.ground import COVER_NAMES, Spot, in_metres
from rules.game import dropping
from rules.game.travel import Destination


@dataclass(frozen=True)
class Goal:
    """A goal is a destination as it is offered."""

    key: str  # It stands for the goal in a menu or a button, wherever that has got to since.
    to: Destination
    remark: str = ""
    seat: AnySeat | None = None  # Who it is, if it is someone.

    def label(self, origin: Spot | None, name: str = "") -> str:
        """Write it for a menu, with how far it is if that is the same for all who might go."""
        distance = in_metres(origin.metres_to(self.to.spot)) if origin else ""
        return explained(name or self.to.name, *filter(None, [distance, self.remark])).label


def key_of(seat: AnySeat) -> str:
    """Give the key of the goal that a fighter is."""
    return f"c{seat.id}"


def listed(table: Table, fight: Fight) -> list[Goal]:
    """List every goal that is known where the fight is played: the places first."""
    ground = fight.ground
    if ground is None:
        return []
    table = table.seen_from(fight.channel)
    goals = []
    for landmark in sorted(ground.landmarks, key=lambda landmark: landmark.spot):
        to = Destination(landmark.name, landmark.spot)
        goals.append(Goal(f"p{crc32(landmark.name.encode()):x}", to, COVER_NAMES[landmark.cover]))
    for seat in table.fighters(fight):
        character = table.known(seat)
        if spot := ground.spots.get(seat.id):
            goals.append(Goal(key_of(seat), Destination(character.name, spot), seat=seat))
        for lying in dropping.signs(character):
            if spot := character.state.dropped_at.get(lying.name):
                key = f"w{seat.id}-{crc32(lying.name.encode()):x}"
                goals.append(Goal(key, Destination(lying.name, spot), "on the ground"))
    return goals


def for_a_menu(table: Table, fight: Fight, movers: list[AnySeat]) -> tuple[Choice, ...]:
    """Offer the places, and then the nearest of the rest. Those who stand together are offered as one."""
    spots = {fight.ground.spots.get(seat.id) for seat in movers} if fight.ground else set()
    origin = next(iter(spots)) if len(spots) == 1 else None
    goals = [goal for goal in listed(table, fight) if goal.to.spot != origin]
    offers = [Choice(goal.key, goal.label(origin)) for goal in goals if goal.key.startswith("p")]

    others = [goal for goal in goals if not goal.key.startswith("p")]
    if origin:
        others.sort(key=lambda goal: origin.metres_to(goal.to.spot))
    together: dict[object, list[Goal]] = {}
    for goal in others:
        if goal.seat is None:
            together[goal.key] = [goal]
        elif not goal.seat.character.state.dead:
            together.setdefault((goal.to.spot, goal.seat.side), []).append(goal)
    for first, *rest in together.values():
        seats = [goal.seat for goal in (first, *rest) if goal.seat]
        offers.append(Choice(first.key, first.label(origin, groups.listing(seats) if seats else "")))
    return tuple(offers[:MOST_CHOICES])


def closing_in(metres: float, left: float, *, takes_an_action: bool) -> str:
    """Give the label for a move towards a target: how much of the way it covers, and what it costs."""
    if left >= metres:
        return explained("Close in", "this action is lost first").label
    how_far = f"{in_metres(metres - left)} of {in_metres(metres)}" if left else in_metres(metres)
    cost = ["1 action"] if takes_an_action else []
    return explained("Close in", how_far, *cost).label
