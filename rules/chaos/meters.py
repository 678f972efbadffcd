"""How the three meters fall and recover."""

from dataclasses import replace

from rules.chaos.character import MOST_STIMULANTS, Character, Game, State, Stimulant
from rules.core import names, outcomes, pools
from rules.core.errors import Refusal, within
from rules.core.requests import Condition, Damage, Downtime, Healing
from rules.core.results import Result, Step, Tone, about, tone_of_hit
from rules.dice.roller import Dice

ENDINGS = ("Miss", "No damage", "Hurt", "Unconscious", "Dead")
KINDS = ("physical", "stun")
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
        stimulants += [stimulant.but(points=stimulant.points - lost)] * (lost < stimulant.points)
    lost = min(amount, max(0, target.left("SM")))
    return wound(target.with_state(stimulants=tuple(stimulants)).lose("SM", lost), amount - lost)


def harm(target: Character, kind: str, amount: int) -> Character:
    after = stun(target, amount) if kind == "stun" else wound(target, amount)
    return after.with_state(treated=False) if amount else after


def ending(after: Character, amount: int) -> str:
    return after.down.capitalize() if after.down else "Hurt" if amount else "No damage"


def suffer(target: Character, kind: str, amount: int) -> Result[Character]:
    after = harm(target, kind, amount)
    figure = "No damage" if not amount else "Hurt" if target.hidden else f"{amount} {kind}"
    headline = f"{figure}, {after.down.capitalize()}" if after.down and after.down != target.down else figure
    tone = tone_of_hit(after, harmed=amount > 0)
    spilt = target.left("DM") - after.left("DM") if kind == "stun" else 0
    steps = (about(target, "Stun", f"{spilt} spills over into DM"),) if spilt else ()
    return Result((after,), headline, steps, tone, success=True, ending=ending(after, amount))


def damage(game: Game, target: Character, request: Damage, dice: Dice) -> Result[Character]:
    kind = names.find(request.type or "physical", KINDS, "damage type")
    amount, steps = outcomes.damage_amount(request, dice, target)
    return outcomes.dealt(steps, suffer(target, kind, amount))


def cast(caster: Character, cost: int) -> tuple[Character, list[Step]]:
    """Every 2 points of XM cause 1 stun, and an odd point is carried to the next casting."""
    if not cost:
        return caster, []
    owed, odd = divmod(cost + caster.state.odd_point, 2)
    after = stun(pools.pay(caster, "XM", cost).with_state(odd_point=bool(odd)), owed)
    text = f"{cost} XM, causing {owed} stun{', with 1 point carried' * odd}"
    return after, [about(caster, "Casting", text)]


def spend(character: Character, pool: str, amount: int) -> Result[Character]:
    result = pools.spend(character, pool, amount)
    if pool != "XM":
        return result
    after, steps = cast(character, amount)
    fate = f": {after.down.capitalize()}" if after.down else ""
    return Result((after,), result.headline + fate, tuple(steps), Tone.GRAVE if fate else Tone.PLAIN)


def _settled(character: Character) -> Character:
    spent = character.state.spent
    return character.with_state(
        odd_point=character.state.odd_point and "XM" in spent,
        hours_mending=character.state.hours_mending if "DM" in spent else 0,
    )


def heal(character: Character, healing: Healing, dice: Dice) -> Result[Character]:
    if healing.hours is not None:
        return _stimulate(character, healing, within("A stimulant's hours", healing.hours, 1, 1000), dice)
    if healing.pool or healing.amount:
        result = pools.restore(character, healing.pool or "DM", healing.amount, dice)
        return replace(result, characters=(_settled(result.characters[0]),))
    state = character.state
    return pools.healed(character, State(last_weapon=state.last_weapon, reminders=state.reminders))


def _stimulate(character: Character, healing: Healing, hours: int, dice: Dice) -> Result[Character]:
    if healing.pool not in {None, "SM"} or healing.amount is None:
        raise Refusal("A stimulant gives an amount of SM for some hours: pool:SM amount:5 hours:2.")
    if len(character.state.stimulants) >= MOST_STIMULANTS:
        raise Refusal(f"{character.name} is at the limit of {MOST_STIMULANTS} stimulants.")
    points, steps = pools.rolled_amount(healing.amount, dice, character)
    taken = [*character.state.stimulants, *[Stimulant(points=points, hours=hours)] * bool(points)]
    after = character.with_state(stimulants=tuple(sorted(taken, key=lambda stimulant: stimulant.hours)))
    line = about(character, "Stimulant", f"{points} temporary SM for {names.counted(hours, 'hour')}")
    return Result((after,), f"{character.name} takes a stimulant", (*steps, line))


def set_condition(game: Game, character: Character, request: Condition, dice: Dice) -> Result[Character]:
    after = character.with_state(knocked_out=request.value != 0)
    if request.value == 0 and after.down == "unconscious":
        raise Refusal(f"{character.name} has an empty meter, and wakes when /heal or /time lifts it above 0.")
    return Result((after,))


def pass_time(character: Character, downtime: Downtime) -> Result[Character]:
    state, hours = character.state, downtime.duration
    days, mending = divmod(state.hours_mending + hours, 24)
    stimulants = tuple(s.but(hours=s.hours - hours) for s in state.stimulants if s.hours > hours)
    after = (
        character.lose("XM", -hours)
        .lose("DM", -days)
        .lose("SM", -SM_PER_HOUR_OF_REST * hours * bool(downtime.rest))
    )
    after = _settled(after.with_state(hours_mending=mending, stimulants=stimulants, knocked_out=False))
    news = {
        "recovers": after.state.spent != state.spent,
        "a stimulant wears off": len(stimulants) < len(state.stimulants),
        "wakes": character.down and not after.down,
        "falls unconscious": after.down and not character.down,
        "needs rest:True to regain SM": "SM" in state.spent and not downtime.rest,
    }
    return Result((after,), ", ".join(text for text, happened in news.items() if happened))
