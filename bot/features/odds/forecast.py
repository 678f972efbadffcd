"""How an encounter would probably go, found by playing it many times."""

from collections.abc import Sequence
from dataclasses import replace
from math import ceil
from statistics import median_low
from typing import NamedTuple

from bot.engine import involve, knowledge, lookup, naming
from bot.engine.context import Context
from bot.engine.records import FOES, PARTY, AnySeat
from bot.engine.reply import Reply
from bot.engine.story import Passage, Story
from bot.engine.table import Table
from bot.features.bestiary import entries
from bot.features.bestiary.entries import Member
from bot.features.common import groups, numbering
from bot.features.odds import trials
from bot.features.odds.trials import Tally
from rules import Line, Refusal
from rules.basics import names
from rules.core.ground import Ground, Landmark, Position, Spot, in_metres
from rules.core.model import Character
from rules.core.steps import Mark
from rules.game.game import Game
from rules.play import using
from rules.play.mock_fight import MOST_ROUNDS, Fighter
from rules.sheets import ground_text

MOST_FIGHTERS = 60


class _Opponents(NamedTuple):
    title: str
    fighters: list[Fighter]
    notes: list[Line]


async def forecast(
    context: Context, encounter: str, who: str | None = None, distance: int | None = None
) -> Reply:
    """Estimate in private how the party, or those who are named, would fare against an encounter."""
    await context.gate.admit(context.caller)
    game = context.game
    if not game.attacks.exist:
        raise Refusal(f"{game.title} has no rule for an attack, so there is no fight to forecast.")
    title, foes, notes = await _opponents(context, encounter)
    party = _party(context, who, foes)
    players = [place for place, seat in enumerate(party) if seat.owner is not None]
    if not players:
        raise Refusal("No player's character is standing, so there is no party to play it against.")
    if all(fighter.side == PARTY or game.down(fighter.character) for fighter in foes):
        raise Refusal(f"Nobody in {title} is standing and against the party.")
    fighters = [_fighter(context, seat, PARTY) for seat in party]
    fighters, of_the_ground = _on_their_ground(fighters + foes, distance)
    if len(fighters) > MOST_FIGHTERS:
        raise Refusal(f"A forecast takes at most {MOST_FIGHTERS} fighters, and that would be {len(fighters)}.")

    remarks = (*of_the_ground, *notes, *_unused(game, fighters))

    def told(tally: Tally, opening: str) -> Story:
        return Story(
            f"{opening} for {title}", (*_findings(tally, party, players), *remarks, _caveat(tally, party))
        )

    def show(so_far: Tally) -> None:
        context.caller.waiting.show(told(so_far, "Still playing: a first estimate"))

    pace = context.pace("Playing it out", trials.MOST_FIGHTS)
    tally = await trials.play(game, fighters, players, context.caller.interaction, pace, show)
    return Reply(told(tally, "An estimate"), private=True)


def _fighter(context: Context, seat: AnySeat, side: str) -> Fighter:
    """Make a fighter of a character, without the secrets of any thread that the caller hasn't played in."""
    return Fighter(knowledge.known(context, seat, in_private=True), side, groups.key(seat))


def _on_their_ground(fighters: list[Fighter], distance: int | None) -> tuple[list[Fighter], list[Line]]:
    """Put everyone on one ground, and say which: two places so far apart, or else any that the foes have."""
    known = [fighter.character.position for fighter in fighters if fighter.side != PARTY]
    theirs = next(filter(None, known), None)
    if distance is not None:
        theirs = Position(Spot(0), ground_text.two_apart(distance), fight=-1)
    if theirs is None:
        return [replace(fighter, character=fighter.character.but(position=None)) for fighter in fighters], []

    ground, placed = Ground(landmarks=theirs.landmarks), []
    for fighter in fighters:
        position = fighter.character.position
        if position is None or position.fight != theirs.fight:
            position = theirs.at(ground.start_of(is_of_the_party=fighter.side == PARTY))
        placed.append(replace(fighter, character=fighter.character.but(position=position)))
    if distance is not None:
        where = f"The sides start {in_metres(distance)} apart, in the open."
    else:
        where = f"It is fought on {names.listing((landmark.name for landmark in ground.landmarks), most=6)}."
    return placed, [Line("Ground", f"{where} Whoever can't reach an enemy closes in.")]


def _party(context: Context, who: str | None, foes: list[Fighter]) -> list[AnySeat]:
    """List those who are named, or else the players' side, without any who are down or among the foes."""
    table = context.table
    if who:
        named = involve.several(context, who)
        party = table.standing([seat.id for seat in named])
    else:
        party = _players_side(table)
    opposing = {fighter.character.name for fighter in foes}
    return [seat for seat in party if seat.character.name not in opposing]


def _players_side(table: Table) -> list[AnySeat]:
    return [seat for seat in table.standing(list(table.seats)) if seat.side == PARTY]


async def _opponents(context: Context, text: str) -> _Opponents:
    """Find what the text means: a bestiary entry, or else NPCs at the table, or else a ready NPC."""
    game = context.game
    saved = await entries.load(context)
    present = [seat.character.name for seat in lookup.cast(context) if seat.owner is None]
    name = names.exact(text, saved)
    if name is None:
        if naming.is_several(context, text):
            return _from_the_table(context, text)
        name = names.find(text, [*saved, *present, *game.rules.templates], "bestiary entry or NPC")

    if name in saved:
        entry = entries.with_present_names(context, saved[name])
        return _newly_made(context, name, entry.members, entry.landmarks)
    if name in present:
        return _from_the_table(context, name)
    ready = game.create(name, game.rules.templates[name], npc=True)
    return _newly_made(context, f"one ready {name}", [Member(character=ready)])


def _from_the_table(context: Context, text: str) -> _Opponents:
    """Make opponents of the NPCs whom the text means, as they now are."""
    seats = involve.several(context, text, fits=lambda seat: seat.owner is None, unfit="a player's character")
    taken = context.table.names_taken(None)
    fighters = []
    for seat in seats:
        distinct = seat if seat.id in context.table.seats else _with_a_free_name(seat, taken)
        fighters.append(_fighter(context, distinct, distinct.side))
    return _Opponents(groups.listing(seats), fighters, notes=[])


def _newly_made(
    context: Context, title: str, members: Sequence[Member[Character]], landmarks: tuple[Landmark, ...] = ()
) -> _Opponents:
    """Make opponents of an encounter's members, without adding them to the table."""
    taken = context.table.names_taken(None)
    fighters = []
    for member in members:
        for character, side in entries.characters(context, [member], taken):
            position = None
            if landmarks:
                usual = Ground(landmarks=landmarks).start_of(is_of_the_party=side == PARTY)
                position = Position(entries.spots([member], landmarks)[0] or usual, landmarks)
            fighters.append(Fighter(character.but(position=position), side or FOES, member.character.name))
    return _Opponents(title, fighters, entries.gear_notes(context, members, secret=False))


def _with_a_free_name(seat: AnySeat, taken: set[str]) -> AnySeat:
    """Rename a character if need be. The rules know characters by name, and one offstage may share theirs."""
    name = numbering.free(seat.character.name, groups.stem(seat), taken)
    return seat.but(character=seat.character.but(name=name))


def _estimate(count: int, tally: Tally) -> str:
    """Write a share of the fights with its margin, such as “40% ± 6”."""
    points = ceil(100 * trials.margin(count, tally.fights))
    return f"{count / tally.fights:.0%} ± {points}"


def _findings(tally: Tally, party: list[AnySeat], players: list[int]) -> list[Line]:
    lines = [Line("The party wins", _estimate(tally.won, tally))]
    if tally.undecided:
        lines.append(Line(f"Undecided after {MOST_ROUNDS} rounds", _estimate(tally.undecided, tally)))
    lines.append(Line("A player's character dies", _estimate(tally.deadly, tally)))
    lines.append(Line("Most at risk", _most_at_risk(tally, party, players)))
    lines.append(Line("It usually takes", names.counted(median_low(tally.rounds), "round")))
    return lines


def _most_at_risk(tally: Tally, party: list[AnySeat], players: list[int]) -> str:
    """Say which player's character died most often, or else fell most often, and how often."""
    who = tally.most_at_risk(players)
    if not tally.falls[who]:
        return "nobody: no player's character ever fell"
    dies = _estimate(tally.deaths[who], tally)
    falls = _estimate(tally.falls[who], tally)
    return f"{party[who].character.name}: dies {dies}, falls {falls}"


def _unused(game: Game, fighters: list[Fighter]) -> list[Line]:
    """Warn of the fighters' harmful powers and items, since a mock fight uses none."""
    hostile = []
    for fighter in fighters:
        for ability in using.usable(game, fighter.character):
            if ability.is_hostile and ability.name not in hostile:
                hostile.append(ability.name)
    if not hostile:
        return []
    return [Line("Left out", f"Nobody used {names.listing(hostile, 'or', most=6)}.", mark=Mark.WARNING)]


def _caveat(tally: Tally, party: list[AnySeat]) -> Passage:
    return Line(
        "",
        f"From {names.counted(tally.fights, 'mock fight')} against {groups.listing(party)} as they are now. "
        "Everyone attacks enemies at random and to the end, with no bets, dodging, powers, items or "
        "first aid. Real players do better.",
    )
