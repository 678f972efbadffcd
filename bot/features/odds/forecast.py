"""How an encounter would probably go, found by playing it many times."""

import random
from collections import Counter
from dataclasses import dataclass, field
from functools import partial
from math import ceil, sqrt
from statistics import median_low

from bot.engine import involve, lookup, naming
from bot.engine.context import Context
from bot.engine.pace import Pace
from bot.engine.records import FOES, PARTY, AnySeat
from bot.engine.reply import Reply
from bot.engine.story import Passage, Story
from bot.features.bestiary import entries
from bot.features.bestiary.entries import Member
from bot.features.common import groups, numbering
from rules import Dice, Line, Refusal
from rules.basics import names
from rules.core.steps import Mark
from rules.game.game import Game
from rules.play import using
from rules.play.mock_fight import MOST_ROUNDS, Fighter, MockFight

FIGHTS = 300
MOST_FIGHTERS = 60
_FEWEST_FIGHTS = 30
_MOST_TURNS = 20_000  # Long fights are played fewer times, and have wider margins.
_Z = 1.96  # For 95%.


@dataclass
class Tally:
    fights: int = 0
    won: int = 0
    undecided: int = 0
    deadly: int = 0  # Those in which a player's character died.
    deaths: Counter[int] = field(default_factory=Counter)  # By place among the fighters.
    falls: Counter[int] = field(default_factory=Counter)
    rounds: list[int] = field(default_factory=list)


async def forecast(context: Context, encounter: str, who: str | None = None) -> Reply:
    await context.gate.admit(context.caller)
    table = context.table
    title, foes, notes = await _opponents(context, encounter)
    opposing = {fighter.character.name for fighter in foes}
    party = [seat for seat in table.standing(list(table.seats)) if seat.side == PARTY]
    if who:
        party = table.standing([seat.id for seat in involve.several(context, who)])
    party = [seat for seat in party if seat.character.name not in opposing]
    players = [place for place, seat in enumerate(party) if seat.owner is not None]
    if not players:
        raise Refusal("No player's character is standing, so there is no party to play it against.")
    if all(fighter.side == PARTY or context.game.down(fighter.character) for fighter in foes):
        raise Refusal(f"Nobody in {title} is standing and against the party.")
    fighters = [*(Fighter(seat.character, PARTY, groups.key(seat)) for seat in party), *foes]
    if len(fighters) > MOST_FIGHTERS:
        raise Refusal(f"A forecast takes at most {MOST_FIGHTERS} fighters, and that would be {len(fighters)}.")
    pace = context.pace("Playing it out", FIGHTS)
    tally = await play(context.game, fighters, players, context.caller.interaction, pace)
    lines = (*_findings(tally, party, players), *notes, *_unused(context.game, fighters), _caveat(tally, party))
    return Reply(Story(f"An estimate for {title}", lines), private=True)


def _fighter(seat: AnySeat) -> Fighter:
    return Fighter(seat.character, seat.side, groups.key(seat))


async def _opponents(context: Context, text: str) -> tuple[str, list[Fighter], list[Line]]:
    """An entry, or else NPCs at the table as they now are, or else a ready NPC."""
    game, saved = context.game, await entries.load(context)
    present = [seat.character.name for seat in lookup.cast(context) if seat.owner is None]
    found = names.exact(text, saved)
    if found is None and not naming.is_several(context, text):
        found = names.find(text, [*saved, *present, *game.rules.templates], "bestiary entry or NPC")
    if found is None or (found not in saved and found in present):
        seats = involve.several(context, found or text, lambda seat: seat.owner is None, "a player's character")
        taken = context.table.names_taken(None)
        renamed = [_apart(seat, taken) if seat.id not in context.table.seats else seat for seat in seats]
        return groups.listing(seats), list(map(_fighter, renamed)), []
    if found in saved:
        members = saved[found].members
    else:
        members = (Member(character=game.create(found, game.rules.templates[found], npc=True)),)
        found = f"one ready {found}"
    fighters, taken = [], context.table.names_taken(None)
    for member in members:
        for character, side in entries.characters(context, [member], taken):
            fighters.append(Fighter(character, side or FOES, member.character.name))
    return found, fighters, entries.gear_notes(context, members, secret=False)


def _apart(seat: AnySeat, taken: set[str]) -> AnySeat:
    """The rules know characters by name, and one offstage may share theirs."""
    name = numbering.free(seat.character.name, groups.stem(seat), taken)
    return seat.but(character=seat.character.but(name=name))


async def play(game: Game, fighters: list[Fighter], players: list[int], seed: int, pace: Pace) -> Tally:
    die = partial(random.Random(seed).randint, 1)  # noqa: S311 (these are not the table's dice)
    tally, turns = Tally(), 0
    while tally.fights < FIGHTS and (turns < _MOST_TURNS or tally.fights < _FEWEST_FIGHTS):
        fight = MockFight(game, fighters, Dice(die))
        for _ in fight.turns():
            turns += 1
            await pace.reach(tally.fights)
        dead = [who for who in players if fight.characters[who].state.dead]
        tally.fights += 1
        tally.won += fight.sides_standing == {PARTY}
        tally.undecided += PARTY in fight.sides_standing and len(fight.sides_standing) > 1
        tally.deadly += bool(dead)
        tally.deaths.update(dead)
        tally.falls.update(who for who in players if game.down(fight.characters[who]))
        tally.rounds.append(fight.round)
    return tally


def margin(count: int, trials: int) -> float:
    """How far the true chance may be from the share seen: to the farther end of Wilson's 95% interval."""
    share, spread = count / trials, _Z**2 / trials
    centre = (share + spread / 2) / (1 + spread)
    half = _Z * sqrt(share * (1 - share) / trials + spread / (4 * trials)) / (1 + spread)
    return abs(centre - share) + half


def _estimate(count: int, tally: Tally) -> str:
    return f"{count / tally.fights:.0%} ± {ceil(100 * margin(count, tally.fights))}"


def _findings(tally: Tally, party: list[AnySeat], players: list[int]) -> list[Line]:
    lines = [Line("The party wins", _estimate(tally.won, tally))]
    if tally.undecided:
        lines.append(Line(f"Undecided after {MOST_ROUNDS} rounds", _estimate(tally.undecided, tally)))
    lines.append(Line("A player's character dies", _estimate(tally.deadly, tally)))
    who = max(players, key=lambda who: (tally.deaths[who], tally.falls[who]))
    risk = "nobody: no player's character ever fell"
    if tally.falls[who]:
        dies, falls = _estimate(tally.deaths[who], tally), _estimate(tally.falls[who], tally)
        risk = f"{party[who].character.name}: dies {dies}, falls {falls}"
    lines.append(Line("Most at risk", risk))
    return [*lines, Line("It usually takes", names.counted(median_low(tally.rounds), "round"))]


def _unused(game: Game, fighters: list[Fighter]) -> list[Line]:
    abilities = (ability for fighter in fighters for ability in using.usable(game, fighter.character))
    hostile = list(dict.fromkeys(ability.name for ability in abilities if ability.is_hostile))
    if not hostile:
        return []
    return [Line("Left out", f"Nobody used {names.listing(hostile, 'or', most=6)}.", mark=Mark.WARNING)]


def _caveat(tally: Tally, party: list[AnySeat]) -> Passage:
    return Line(
        "",
        f"From {tally.fights} mock fights against {groups.listing(party)} as they are now. Everyone attacks "
        "enemies at random and to the end, with no bets, dodging, powers, items or first aid. "
        "Real players do better.",
    )
