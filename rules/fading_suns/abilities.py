"""What is particular to Fading Suns in powers, items and effects."""

from dataclasses import replace

from rules.basics import names
from rules.basics.errors import Refusal
from rules.core import pools
from rules.core.requests import Damage, Use
from rules.core.steps import Result, about
from rules.dice.roller import Dice
from rules.fading_suns import attacks, checks, gm
from rules.fading_suns.character import MOST_WOUNDS, Character, Game, Wound
from rules.fading_suns.gear import MOST_RANK
from rules.fading_suns.tables import STAT_ALIASES, STATS
from rules.fading_suns.wounds import Injury
from rules.sheets.ability_text import Ability

HEALED = ("DMG", "Pain", "Bleed", "Wyrd", "Shield")
POWER_STAT = "Will"
_WASTING = "Wasting"


def at_occult_rank(user: Character, ability: Ability) -> Character:
    """The user with their Occult Rank in place of the statistic's, since the Ante starts there."""
    if ability.occult is None:
        return user
    ranks = user.sheet.traits.get("occult", {})
    rank = ranks.get(names.exact(ability.occult, ranks) or "", 0)
    if not rank:
        raise Refusal(f"{ability.name} needs an Occult Rank. A sheet takes it as “occult {ability.occult} 1”.")
    stat = names.find(ability.stat or POWER_STAT, STATS, "statistic", STAT_ALIASES)
    return user.with_sheet(ranks=user.sheet.ranks | {stat: min(6, rank)})


def hit_of(game: Game, ability: Ability, user: Character, request: Use) -> Damage:
    hit = ability.hit
    if hit.rank is None or hit.type is None:
        raise Refusal("It needs a Rank, an Impact and a type, as in “damage (3) 8, type Blunt”.")
    rank = hit.rank
    if game.is_rolled(ability) and rank:
        start = checks.starting_ante(*game.rolling_for(user, ability, request))
        rank = min(MOST_RANK, max(0, rank + attacks.ante_shift(game.house, start, request.ante or 0).value))
    return replace(hit, rank=rank, source=hit.source or ("psychic" if ability.kind == "power" else "ranged"))


def wear_down(game: Game, character: Character, kind: str | None, amount: int, dice: Dice) -> Result[Character]:
    """It gathers in one wound, which heals as if of that Rank."""
    injury = Injury(game.house, character, dice, None)
    wounds = character.state.wounds
    place = next((place for place, wound in enumerate(wounds) if wound.cause == _WASTING), None)
    if place is not None:
        injury.target = character.with_wound(place, rank=wounds[place].rank + amount)
    elif len(wounds) < MOST_WOUNDS:
        injury.open(Wound(cause=_WASTING, rank=amount))
    if injury.target.state.total_dmg > character.vitality_rank(game.house):
        injury.test_or_die("Death test")
    return Result((injury.target,), steps=(about(character, "Harm", f"Total DMG +{amount}"), *injury.steps))


def mend(character: Character, healed: str | None, amount: str, dice: Dice) -> Result[Character]:
    if healed in character.maximums:
        return pools.restore(character, healed, amount, dice)
    points, steps = pools.rolled_amount(amount, dice, character)
    if healed in {"Pain", "Bleed"}:
        after = gm.ease(character, "pain" if healed == "Pain" else "bleed", points)
    else:
        after = _with_less_dmg(character, points)
    was, now = _figures(character), _figures(after)
    lines = [about(after, name, f"{was[name]} → {now[name]}") for name in was if was[name] != now[name]]
    return Result((after,), steps=(*steps, *lines))


def _figures(character: Character) -> dict[str, int]:
    state = character.state
    return {"Total DMG": state.total_dmg, "Pain": state.pain, "Bleed": state.bleed}


def _with_less_dmg(character: Character, points: int) -> Character:
    """The newest wounds mend first. One with no DMG left goes, with all else that it brought."""
    kept: list[Wound] = []
    for wound in reversed(character.state.wounds):
        mended = min(points, wound.rank + wound.extra_dmg)
        points -= mended
        from_extra = min(mended, wound.extra_dmg)
        if not mended or mended < wound.rank + wound.extra_dmg:
            kept.insert(
                0, wound.but(extra_dmg=wound.extra_dmg - from_extra, rank=wound.rank - (mended - from_extra))
            )
    return character.with_wounds(*kept)
