"""Who holds whom, and ending a hold that can't go on."""

from dataclasses import replace
from itertools import permutations

from bot.engine import entries
from bot.engine.context import Context
from bot.engine.fight_records import Fight
from bot.engine.records import AnySeat, Seat
from bot.engine.reply import Reply
from bot.engine.story import Story
from bot.engine.table import Table
from bot.features.common import telling
from rules import Line, Refusal
from rules.core.model import Character
from rules.core.steps import happening
from rules.game import bonds
from rules.play import acting


def lines(table: Table, seat: AnySeat) -> list[Line]:
    """Say who holds a character and whom they hold, among those who are known here."""
    found = []
    if bonds.is_in_a_hold(seat.character):
        for other in table.seats.values():
            if bonds.is_holding(other.character, seat.character):
                found.append(Line("Held by", other.character.name, about=(other.character.name,)))
            if bonds.is_holding(seat.character, other.character):
                found.append(Line("Holds", other.character.name, about=(other.character.name,)))
    return found


def lines_of_ending(before: Character, after: Character) -> list[Line]:
    """Say that a character is no longer held, or holding, if that is so. Nothing is said of the dead."""
    if after.state.dead:
        return []
    found = []
    if bonds.of(before, "held") and not bonds.of(after, "held"):
        found.append(happening(after, "is no longer held"))
    if bonds.of(before, "holds") and not bonds.of(after, "holds"):
        found.append(happening(after, "is no longer holding anyone"))
    return found


def notices_of_ending(table: Table, ended: list[AnySeat]) -> list[tuple[int, Reply]]:
    """Tell each of these, who are as they were, that their hold is over, where all who know them can read."""
    notices = []
    for before in ended:
        after = table.everyone[before.id]
        if lines := lines_of_ending(before.character, after.character):
            place = table.scenes.now_at(after.scene) if after.scene else table.home
            story = Story("A hold ends", tuple(lines))
            notices.append((place, Reply(story, ping=table.players.to_ping([after]))))
    return notices


def require_possible(table: Table, holder: AnySeat, held: AnySeat) -> None:
    """Refuse a hold between members of two fights, if both are known here, or one that would end at once."""
    are_both_fighting = holder.character.in_fight and held.character.in_fight
    if are_both_fighting and table.fight_joined_by(holder) != table.fight_joined_by(held):
        raise Refusal(f"{held.character.name} is in another fight, so {holder.character.name} can't hold them.")
    if _are_parted(table, holder, held):
        fighter = holder if _public_fight(table, holder) else held
        raise Refusal(
            f"{fighter.character.name} is in a fight elsewhere, so {holder.character.name} can't take hold."
        )


def slip_out(table: Table, seat: AnySeat, action: str | None) -> Story | None:
    """Let someone escape from, or let go of, an NPC who isn't known here. Give None if that isn't the case.

    There is no roll, since it would tell of the NPC. Someone who is in that NPC's fight has to escape there.
    """
    character = seat.character
    if seat.scene or action not in {acting.ESCAPE, acting.LET_GO}:
        return None
    for other in table.apart.values():
        if other.id in table.seats:
            continue
        if action == acting.LET_GO and bonds.is_holding(character, other.character):
            table.put(seat, bonds.without(character, "holds"))
            return Story(f"{character.name} lets go", about=(character.name,))
        fight = table.fight_joined_by(seat)
        is_in_their_fight = fight and other.scene and fight.channel == table.scenes.now_at(other.scene)
        if action == acting.ESCAPE and bonds.is_holding(other.character, character) and not is_in_their_fight:
            table.put(seat, bonds.without(character, "held"))
            return Story(f"{character.name} gets free", about=(character.name,))
    return None


def end_broken(context: Context, reply: Reply) -> Reply:
    """End each hold that a command has broken, whatever the command, and tell who is free."""
    table, story = context.table, reply.story
    ended = end_those_broken(table)
    if not ended or story.speech:
        return reply
    news = []
    for before in ended:
        if before.id not in table.seats:
            continue
        after = table.seats[before.id].character
        is_freed = bonds.of(before.character, "held") and not bonds.of(after, "held")
        if is_freed and not after.state.dead:
            news.append(happening(after, "is no longer held"))
        story = _restated(story, telling.state(table.game, before.character), telling.state(table.game, after))
    return replace(reply, story=replace(story, lines=(*story.lines, *news)))


def _restated(story: Story, was: Line, now: Line) -> Story:
    """Give a story with a character's line of state as it now is, in a turn's prompt too."""
    return replace(
        story,
        lines=tuple(now if line == was else line for line in story.lines),
        states=tuple(now if line.about == now.about else line for line in story.states),
        then=_restated(story.then, was, now) if story.then else None,
    )


def as_it_will_be(table: Table) -> Table:
    """Give the table without its broken holds, for a prompt that is written before they are ended."""
    if not _touches_a_hold(table):
        return table
    later = table.copy()
    _end_all_broken(later)
    return later


def end_those_broken(table: Table) -> list[AnySeat]:
    """End each hold that the table's changes have broken. Give those who were in one, as they were."""
    return _end_all_broken(table) if _touches_a_hold(table) else []


def _end_all_broken(table: Table) -> list[AnySeat]:
    everyone = table.everyone
    in_holds = {}
    for who, seat in everyone.items():
        if bonds.is_in_a_hold(seat.character) and not seat.offstage:
            in_holds[who] = seat.character
    parted = set()
    for who, whom in permutations(in_holds, 2):
        if bonds.is_holding(in_holds[who], in_holds[whom]) and _are_parted(
            table, everyone[who], everyone[whom]
        ):
            parted.add((who, whom))
    ended = []
    for who, after in bonds.with_broken_holds_ended(table.game, in_holds, parted).items():
        ended.append(everyone[who])
        table.put(everyone[who], after)
    return ended


def _are_parted(table: Table, one: AnySeat, other: AnySeat) -> bool:
    """Say whether two are in different public fights, or one is in any and the other is a thread's NPC."""
    ones_fight, others_fight = _public_fight(table, one), _public_fight(table, other)
    if ones_fight and others_fight:
        return ones_fight.id != others_fight.id
    is_either_secret = any(_is_secret(table, seat) for seat in (one, other))
    fight = ones_fight or others_fight
    return fight is not None and is_either_secret


def _is_secret(table: Table, seat: AnySeat) -> bool:
    return seat.scene is not None and table.scenes.is_private(seat.scene)


def _public_fight(table: Table, seat: AnySeat) -> Fight | None:
    """A secret fight mustn't break a hold, or everyone would learn of it."""
    fight = table.fight_joined_by(seat)
    if fight and table.scenes.is_private(fight.channel):
        return None
    return fight


def _touches_a_hold(table: Table) -> bool:
    for key in table.changes():
        before, after = table.before.record(key), table.record(key)
        for record in (before, after):
            if isinstance(record, Seat) and bonds.is_in_a_hold(record.character):
                return True
        if isinstance(after, Fight) and (after.ground or entries.recasts(before, after)):
            return True
    return False
