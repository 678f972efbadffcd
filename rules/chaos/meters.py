"""How the three meters fall and recover."""

from rules.basics import names
from rules.basics.errors import Refusal, Remedy, within
from rules.chaos.character import MOST_STIMULANTS, Character, Game, Stimulant
from rules.core import effects, outcomes, pools
from rules.core.outcomes import Harm
from rules.core.requests import Condition, Downtime, Healing
from rules.core.steps import Result, Step, Tone, about
from rules.dice.roller import Dice

SM_PER_HOUR_OF_REST = 2


def wound(target: Character, amount: int) -> Character:
    after = target.lose("DM", amount)
    return after.with_state(dead=True) if amount and after.left("DM") < 0 else after


def stun(target: Character, amount: int) -> Character:
    """Stimulants go first, then SM, and the excess goes to DM."""
    stimulants = []
    for stimulant in target.state.stimulants:
        lost = min(amount, stimulant.points)
        amount -= lost
        if lost < stimulant.points:
            stimulants.append(stimulant.but(points=stimulant.points - lost))
    lost = min(amount, max(0, target.left("SM")))
    return wound(target.with_state(stimulants=tuple(stimulants)).lose("SM", lost), amount - lost)


def harm(target: Character, kind: str, amount: int) -> Character:
    after = stun(target, amount) if kind == "stun" else wound(target, amount)
    return after.with_state(treated=False) if amount else after


def suffer(target: Character, kind: str, amount: int, *, protected: bool = True) -> Harm[Character]:
    steps = []
    if protected and amount:
        for protection in effects.on("protection", target):
            steps.append(about(target, protection.name, f"{amount} → {max(0, amount - protection.value)}"))
            amount = max(0, amount - protection.value)
    after = harm(target, kind, amount)
    spilt = target.left("DM") - after.left("DM")
    if kind == "stun" and spilt:
        steps.append(about(target, "Stun", f"{spilt} spills over into DM"))
    return outcomes.points_lost(target, after, amount, kind, steps)


def cast(caster: Character, cost: int) -> tuple[Character, list[Step]]:
    """Every 2 points of XM cause 1 stun, and an odd point is carried to the next casting."""
    if not cost:
        return caster, []
    owed, odd = divmod(cost + caster.state.odd_point, 2)
    after = stun(pools.pay(caster, "XM", cost).with_state(odd_point=bool(odd)), owed)
    text = f"{cost} XM, causing {owed} stun"
    if odd:
        text += ", with 1 point carried"
    return after, [about(caster, "Casting", text)]


def spend(character: Character, pool: str, amount: int) -> Result[Character]:
    result = pools.spend(character, pool, amount)
    if pool != "XM":
        return result
    after, steps = cast(character, amount)
    if after.disabled:
        return Result((after,), f"{result.headline}: {after.disabled.capitalize()}", tuple(steps), Tone.GRAVE)
    return Result((after,), result.headline, tuple(steps))


def settled(character: Character) -> Character:
    """Drop what was being counted towards a meter that is full again."""
    spent = character.state.spent
    return character.with_state(
        odd_point=character.state.odd_point and "XM" in spent,
        hours_mending=character.state.hours_mending if "DM" in spent else 0,
    )


def stimulate(character: Character, healing: Healing, dice: Dice) -> Result[Character]:
    hours = within("A stimulant's hours", healing.hours or 0, 1, 1000)
    if healing.pool not in {None, "SM"} or healing.amount is None:
        raise Refusal("A stimulant gives an amount of SM for some hours: pool:SM amount:5 hours:2.")
    if len(character.state.stimulants) >= MOST_STIMULANTS:
        raise Refusal(f"{character.name} is at the limit of {MOST_STIMULANTS} stimulants.")
    points, steps = pools.rolled_amount(healing.amount, dice, character)
    taken = list(character.state.stimulants)
    if points:
        taken.append(Stimulant(points=points, hours=hours))
    after = character.with_state(stimulants=tuple(sorted(taken, key=lambda stimulant: stimulant.hours)))
    line = about(character, "Stimulant", f"{points} temporary SM for {names.counted(hours, 'hour')}")
    return Result((after,), f"{character.name} takes a stimulant", (*steps, line))


def set_condition(game: Game, character: Character, request: Condition, dice: Dice) -> Result[Character]:
    after = character.with_state(knocked_out=request.value != 0)
    if request.value == 0 and after.disabled == "unconscious":
        raise Refusal(
            f"{character.name} has an empty meter, and wakes when it is above 0.", Remedy.HEAL_OR_WAIT
        )
    return Result((after,))


def pass_time(character: Character, downtime: Downtime) -> Result[Character]:
    state, hours = character.state, downtime.duration
    days, mending = divmod(state.hours_mending + hours, 24)
    stimulants = tuple(s.but(hours=s.hours - hours) for s in state.stimulants if s.hours > hours)
    after = character.lose("XM", -hours).lose("DM", -days)
    if downtime.rest:
        after = after.lose("SM", -SM_PER_HOUR_OF_REST * hours)
    after = settled(after.with_state(hours_mending=mending, stimulants=stimulants, knocked_out=False))
    news = {
        "recovers": after.state.spent != state.spent,
        "a stimulant wears off": len(stimulants) < len(state.stimulants),
        "wakes": character.disabled and not after.disabled,
        "falls unconscious": after.disabled and not character.disabled,
        "needs rest:True to regain SM": "SM" in state.spent and not downtime.rest,
    }
    return Result((after,), ", ".join(names.those_true(news)))
