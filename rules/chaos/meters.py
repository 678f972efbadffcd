"""How the three meters fall."""

from rules.chaos.character import Character
from rules.chaos.game_file import Game
from rules.facts.details import Fact, FigureChanged
from rules.facts.metered import Cast, SpiltOver
from rules.game import effects, outcomes, pools
from rules.game.outcomes import Landing


def _wound(game: Game, target: Character, amount: int) -> Character:
    after = target.lose("DM", amount)
    if amount and game.harm.left(after, "DM") < 0:
        return after.with_state(dead=True)
    return after


def _stun(game: Game, target: Character, amount: int) -> Character:
    """Stimulants go first, then SM, and the excess goes to DM."""
    stimulants = []
    for stimulant in target.state.stimulants:
        lost = min(amount, stimulant.points)
        amount -= lost
        if lost < stimulant.points:
            stimulants.append(stimulant.but(points=stimulant.points - lost))
    lost = min(amount, max(0, game.harm.left(target, "SM")))
    after = target.with_state(stimulants=tuple(stimulants)).lose("SM", lost)
    return _wound(game, after, amount - lost)


def suffer(
    game: Game, target: Character, kind: str, amount: int, *, protected: bool = True
) -> Landing[Character]:
    """Take so much physical or stun damage, less any effects that protect."""
    facts: list[Fact] = []
    if protected and amount:
        for protection in effects.on("protection", target):
            lessened = max(0, amount - protection.value)
            facts.append(FigureChanged(target.who, protection.name, amount, lessened))
            amount = lessened

    if kind == "stun":
        after = _stun(game, target, amount)
        if spilt := game.harm.left(target, "DM") - game.harm.left(after, "DM"):
            facts.append(SpiltOver(target.who, spilt))
    else:
        after = _wound(game, target, amount)
    if amount:
        after = after.with_state(treated=False)
    return outcomes.points_lost(game, target, after, amount, kind, facts)


def cast(game: Game, caster: Character, cost: int) -> tuple[Character, list[Fact]]:
    """Pay XM. Every 2 points cause 1 stun, and an odd point is carried to the next casting."""
    if not cost:
        return caster, []
    stun, odd = divmod(cost + caster.state.odd_point, 2)
    paid = pools.pay(game, caster, "XM", cost).with_state(odd_point=bool(odd))
    return _stun(game, paid, stun), [Cast(caster.who, cost, stun, is_a_point_carried=bool(odd))]
