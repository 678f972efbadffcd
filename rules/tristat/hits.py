"""What a hit does: protection, Soak, the loss of points, and the check that it forces."""

from dataclasses import dataclass, replace

from rules.basics import names
from rules.core.model import UNSEEN
from rules.core.steps import Modifier, nonzero, total
from rules.dice.roller import Dice
from rules.facts.details import Fact
from rules.facts.metered import Affliction, DamageSummed, Soaked
from rules.facts.outcomes import Became, Outcome, PointsLost, Suffered
from rules.facts.rolls import Rolled
from rules.game import effects, outcomes
from rules.game.outcomes import Landing
from rules.tristat import checks
from rules.tristat.afflictions import as_afflicted
from rules.tristat.character import Character, Stat
from rules.tristat.game_file import Game, Rules, level_of

KNOCKOUT_MARGIN = 4

Aftermath = tuple[Character, list[Fact]]  # The target after a forced check, and its roll and what came of it.


@dataclass(frozen=True)
class Hit:
    parts: tuple[Modifier, ...]  # Of its damage.
    mental: bool = False
    drain: bool = False
    ignore_armour: bool = False
    halved: bool = False
    are_parts_secret: bool = False  # They are a hidden attacker's figures.

    @property
    def pool(self) -> str:
        if self.drain:
            return "Energy"
        return "Psyche" if self.mental else "Health"


def suffer(game: Game, target: Character, hit: Hit, dice: Dice) -> Landing[Character]:
    """Play a hit through."""
    parts = hit.parts + _protections(game, target, hit)
    amount = max(0, total(parts))
    if hit.halved:
        amount //= 2
    facts: list[Fact] = [DamageSummed(target.who, hit.pool, amount, parts, hit.halved, hit.are_parts_secret)]

    after = target
    if soaked := _soaked(game, target, hit, amount):
        energy = soaked * game.rules.house.soak_cost
        after = after.lose("Energy", energy)
        amount -= soaked
        facts.append(Soaked(target.who, soaked, energy))
    after = after.lose(hit.pool, amount)
    if amount and not hit.drain:
        after, forced = _forced_check(game, after, amount, dice, mental=hit.mental)
        facts += forced

    ending = _ending(game, after, amount)
    tone = outcomes.tone_of_hit(game, after, is_harmed=amount > 0)
    return Landing(
        after, _outcome(game, target, ending, amount), ending, tone, tuple(facts), _suffered(target, after)
    )


def _protections(game: Game, target: Character, hit: Hit) -> tuple[Modifier, ...]:
    """Give what comes off the damage, as negative amounts."""
    if hit.ignore_armour:
        return ()
    kind = "Mental protection" if hit.mental else "Physical protection"
    in_all = game.rules.figures(target)[kind]
    known = game.rules.figures(_as_known(target))[kind]
    own = nonzero(Modifier("protection", known), Modifier(UNSEEN, in_all - known))
    found = (*own, *game.rules.boost_to(target, kind), *effects.on("protection", target))
    return tuple(replace(protection, value=-protection.value) for protection in found)


def _as_known(character: Character) -> Character:
    """Give the character without the things and talents that nobody here knows of."""
    if not character.unseen:
        return character
    sheet = character.sheet.without_talents(character.unseen)
    known = tuple(thing for thing in sheet.pack if thing.name not in character.unseen)
    return character.but(sheet=sheet.but(pack=known))


def _soaked(game: Game, target: Character, hit: Hit, amount: int) -> int:
    """Soak prevents physical damage for Energy, and never takes the last point of that."""
    wanted = soaking(game.rules, target)
    if hit.pool != "Health" or not wanted:
        return 0
    affordable = max(0, game.harm.left(target, "Energy") - 1) // game.rules.house.soak_cost
    return min(wanted, amount, affordable)


def soaking(rules: Rules, character: Character) -> int:
    """Give how much of each hit they will pay off: what they have chosen, or else their Soak."""
    state = character.state
    if state.soak_off:
        return 0
    if state.soak is None:
        return max(0, level_of(character, "Soak"))
    return min(state.soak, rules.most_soaked(character))


def _suffered(before: Character, after: Character) -> tuple[Suffered, ...]:
    was, now = before.state, after.state
    news = {
        "Bleeding": now.bleeding and not was.bleeding,
        "Insane": now.insane and not was.insane,
        "a permanent injury": now.injuries > was.injuries,
        "a permanent insanity": now.insanities > was.insanities,
    }
    return tuple(map(Suffered, names.those_true(news)))


def _outcome(game: Game, before: Character, ending: str, amount: int) -> tuple[Outcome, ...]:
    loss = PointsLost(amount, "damage", is_secret=before.hidden)
    if not amount or ending == _ending(game, before, amount):
        return (loss,)
    if before.hidden:
        return (Became(ending),)
    return (loss, Became(ending))


def _ending(game: Game, character: Character, amount: int) -> str:
    if not game.harm.disabled(character):
        if game.harm.left(character, "Psyche") <= 0:
            return "Listless"
        if character.state.insane:
            return "Insane"
        if character.state.bleeding:
            return "Bleeding"
    return outcomes.ending_of_points(game, character, amount)


def _forced_check(game: Game, target: Character, amount: int, dice: Dice, *, mental: bool) -> Aftermath:
    """Make the Shock or Sanity check for a hit above its threshold, unless a graver check replaces it."""
    if last := last_check(game, target, dice, mental=mental):
        return last
    threshold = "Sanity" if mental else "Shock"
    if amount <= game.rules.figures(target)[threshold]:
        return target, []
    goal = (Modifier("Difficulty", game.rules.house.difficulty),)
    roll = _stat_check(as_afflicted(game.rules, target), f"{threshold} check", goal, dice, mental=mental)
    if roll.success:
        return target, [roll]
    if mental:
        return target.with_state(insane=True), [roll, Affliction.TEMPORARY_INSANITY]
    if roll.margin > -KNOCKOUT_MARGIN:
        return target.with_state(bleeding=True), [roll, Affliction.BLEEDING]
    return target.with_state(bleeding=True, knocked_out=True), [roll, Affliction.KNOCKOUT]


def last_check(game: Game, target: Character, dice: Dice, *, mental: bool) -> Aftermath | None:
    """Make the Death or Insanity check, if the pool has fallen past its threshold."""
    threshold, pool = ("Insanity", "Psyche") if mental else ("Death", "Health")
    past = -game.rules.figures(target)[threshold] - game.harm.left(target, pool)
    if past <= 0:
        return None
    goal = nonzero(
        Modifier("Difficulty", game.rules.house.difficulty), Modifier(f"Past {threshold}", past // 5)
    )
    roll = _stat_check(as_afflicted(game.rules, target), f"{threshold} check", goal, dice, mental=mental)
    state = target.state
    if mental and roll.success:
        return target.with_state(insanities=state.insanities + 1), [roll, Affliction.PERMANENT_INSANITY]
    if mental:
        return target.with_state(catatonic=True), [roll, Affliction.CATATONIA]
    if roll.success:
        return target.with_state(injuries=state.injuries + 1), [roll, Affliction.PERMANENT_INJURY]
    return target.with_state(dead=True), [roll, Affliction.DEATH]


def _stat_check(
    target: Character, name: str, goal: tuple[Modifier, ...], dice: Dice, *, mental: bool
) -> Rolled:
    stat: Stat = "Soul" if mental else "Body"
    modifiers = (Modifier(stat, target.sheet.stat(stat)), *effects.on_forced_test(target, stat))
    return checks.throw(target, checks.Attempt(name, modifiers, goal, near=KNOCKOUT_MARGIN - 1), dice)
