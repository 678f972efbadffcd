"""Rolls, attacks and first aid."""

from dataclasses import replace

from rules.basics import names, parsing
from rules.basics.errors import Refusal, Remedy, within
from rules.chaos import meters
from rules.chaos.character import MEDICINE, Character, Game, House
from rules.core import effects, outcomes, pools, reminders
from rules.core.model import MOST_CHANGE, Change, Effect
from rules.core.requests import Action, Attack, Check, FirstAid
from rules.core.steps import Line, Mark, Modifier, Result, Roll, about, nonzero, total
from rules.dice.notation import parse_amount
from rules.dice.roller import Dice
from rules.sheets import syntax
from rules.sheets.listed_attacks import pick_attack

FIRST_AID_DM = 2
_LUCKY = "Lucky"


def _throw(
    house: House,
    character: Character,
    request: Check | Attack,
    skill: tuple[Modifier, ...],
    dice: Dice,
    dodge: int = 0,
    on_goal: tuple[Modifier, ...] = (),
) -> tuple[Character, Roll]:
    goal = syntax.goal("Goal", request.goal, house.goal)
    character = pools.pay(character, "Luck", request.boost or 0)
    bonuses = skill + nonzero(
        Modifier("Luck", request.boost or 0), Modifier("Modifier", request.modifier or 0, typed=True)
    )
    harder = nonzero(Modifier("Dodge", dodge), *on_goal)
    if house.roll_under:
        lowered = (replace(part, value=-part.value) for part in harder)
        blank = Roll("Roll", "", 0, (), (goal, *bonuses, *lowered), under=True)
    else:
        blank = Roll("Roll", "", 0, bonuses, (goal, *harder))

    def comes_to(natural: int) -> tuple[bool, bool]:
        margin = blank.margin + (-natural if blank.under else natural)
        return margin >= 0, margin >= dodge

    natural, working = dice.expression(parse_amount(house.dice), comes_to)
    success = comes_to(natural)[0]
    outcome = "success" if success else "failure"
    thrown = replace(blank, dice=working, natural=natural, success=success, outcome=outcome)
    return character, thrown.by(character)


def _skill(character: Character, name: str | None) -> tuple[Modifier, ...]:
    skills = character.sheet.skills
    return (Modifier(name, skills.get(names.exact(name, skills) or name, 0)),) if name else ()


def roll(game: Game, character: Character, check: Check, dice: Dice, reaction: bool) -> Result[Character]:
    level = parsing.integer(check.skill)
    subject = ""
    skill: tuple[Modifier, ...] = ()
    if level is not None:
        skill = (Modifier("Skill", within("A skill", level, -100, 100)),)
    elif check.skill:
        subject = game.skill_name(character, check.skill)
        stat = names.exact(subject, character.sheet.starting)
        if stat and not names.exact(subject, character.sheet.skills):
            skill = (Modifier(stat, character.sheet.stat(stat)),)
        else:
            skill = _skill(character, subject)
    character, thrown = _throw(game.house, character, check, skill + effects.on_test(character, subject), dice)
    return outcomes.tested(character, subject, thrown)


def weapon_name(attacker: Character, request: Attack) -> str:
    return pick_attack(attacker, request, attacker.sheet.attacks, attacker.state.last_weapon)


def attack(
    game: Game, attacker: Character, target: Character, request: Attack, dice: Dice
) -> Result[Character]:
    name = weapon_name(attacker, request)
    weapon, dodge = attacker.sheet.attacks[name], target.sheet.stat("Dodge")
    # The spell goes off even if its stun fells the caster.
    attacker, steps = meters.cast(attacker.with_state(last_weapon=name), weapon.cost)
    on_roll, on_goal = effects.on_attackers(target)
    bonuses = _skill(attacker, weapon.skill) + effects.on_attack(attacker, weapon.skill) + on_roll
    attacker, thrown = _throw(game.house, attacker, request, bonuses, dice, dodge, on_goal)
    graze = thrown.margin < dodge
    if not thrown.success:
        outcome = "miss"
    elif graze:
        outcome = "graze"
    else:
        outcome = "hit"
    thrown = replace(thrown, name="Attack", outcome=outcome, goal_audience=target.audience)
    steps.append(thrown)
    if not thrown.success:
        return outcomes.missed(attacker, target, thrown, [*steps, Line(name, f"{weapon.kind} attack")])

    extras = effects.on("damage", attacker)

    def dealt(rolled: int) -> int:
        amount = min(max(0, rolled + total(extras)), pools.LARGEST_AMOUNT)
        return (amount + 1) // 2 if graze else amount

    def comes_to(rolled: int) -> str:
        return meters.suffer(target, weapon.kind, dealt(rolled)).ending

    rolled, working = dice.expression(parse_amount(weapon.damage), comes_to)
    text = names.joined(f"{working} = {rolled} {weapon.kind}", *map(str, extras))
    if graze:
        text += f", halved to {dealt(rolled)} by the graze"
    steps.append(about(attacker, name, text, f"{weapon.kind} attack", Mark.DICE))
    harm = meters.suffer(target, weapon.kind, dealt(rolled))
    return outcomes.struck(attacker, thrown, steps, harm, "grazes" if graze else "hits")


def treat(game: Game, healer: Character, patient: Character, aid: FirstAid, dice: Dice) -> Result[Character]:
    if "DM" not in patient.state.spent:
        raise Refusal(f"{patient.name} has no physical harm, which is all that first aid helps.")
    if patient.state.treated:
        raise Refusal(f"{patient.name} has had first aid since the last hit.", Remedy.HEAL_OR_WAIT)
    result = roll(
        game, healer, Check(skill=MEDICINE, modifier=aid.modifier, boost=aid.boost), dice, reaction=False
    )
    healer = result.character
    patient = healer if healer.name == patient.name else patient
    after = patient.lose("DM", -FIRST_AID_DM).with_state(treated=True) if result.success else patient
    return outcomes.treated(
        healer,
        after,
        result,
        about(patient, "First aid", f"restores {after.left('DM') - patient.left('DM')} DM"),
    )


def trust_to_luck(game: Game, actor: Character, request: Action, target: Character | None) -> Result[Character]:
    """Luck is declared before a roll, and nobody is asked before a roll to resist is made for them."""
    if target and target.name != actor.name:
        raise Refusal("Luck is one's own. Leave the target out.")
    points = within("The amount", 1 if request.amount is None else request.amount, 1, MOST_CHANGE)
    paid = pools.spend(actor, "Luck", points)
    points += sum(change.amount for change in actor.state.effects.get(_LUCKY, Effect()).changes)
    change = Change(kind="tests", amount=within("The Luck on one roll", points, 1, MOST_CHANGE))
    after, line = reminders.put(paid.character, _LUCKY, Effect(changes=(change,), until="roll"))
    return Result((after,), f"{actor.name} trusts to Luck", (line, *paid.steps))
