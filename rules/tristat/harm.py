"""Attacks, damage, and the checks that damage forces."""

from dataclasses import dataclass, replace

from rules.basics import names
from rules.basics.audience import Audience
from rules.core import effects, outcomes, pools
from rules.core.outcomes import Harm
from rules.core.requests import Attack, Damage
from rules.core.steps import Line, Modifier, Result, Roll, Step, Suffered, about, nonzero, total
from rules.dice.roller import Dice
from rules.sheets import syntax
from rules.sheets.listed_attacks import pick_attack
from rules.tristat import checks
from rules.tristat.character import UNARMED, Character, Derived, Game, House, Stat, Weapon

ENDINGS = (
    "Miss", "No damage", "Hurt", "Bleeding", "Insane", "Listless", "Exhausted", "Knocked out", "Incapacitated",
    "Catatonic", "Dead",
)  # fmt: skip
DAMAGE_PER_LEVEL = 5
KNOCKOUT_MARGIN = 4

_DODGES: dict[str, Derived] = {"Ranged": "Ranged Dodge", "Close": "Close Dodge", "Mental": "Mental Dodge"}


@dataclass(frozen=True)
class Hit:
    parts: tuple[Modifier, ...]
    mental: bool = False
    drain: bool = False
    ignore_armour: bool = False
    halved: bool = False
    audience: Audience = Audience.EVERYONE  # For the parts, which are the attacker's figures.

    @property
    def pool(self) -> str:
        if self.drain:
            return "Energy"
        return "Psyche" if self.mental else "Health"


_REACHES = {"Ranged": "ranged", "Close": "melee"}


def _combat_value(character: Character, weapon: Weapon) -> tuple[Modifier, ...]:
    value: Derived = "MAV" if weapon.type == "Mental" else "ACV"
    return Modifier(value, character.derived[value]), *character.boost_to(value)


def attack_value(character: Character, name: str, weapon: Weapon) -> tuple[Modifier, ...]:
    skill = weapon.skill_for(name)
    return *_combat_value(character, weapon), Modifier(skill, character.sheet.skill(skill))


def damage_parts(character: Character, name: str, weapon: Weapon) -> tuple[Modifier, ...]:
    attributes = nonzero(
        Modifier("Massive Damage", DAMAGE_PER_LEVEL * character.sheet.level("Massive Damage")),
        Modifier("Focused Damage", DAMAGE_PER_LEVEL * weapon.focused),
    )
    return (Modifier(name, weapon.damage), *_combat_value(character, weapon), *attributes)


def weapon_name(attacker: Character, request: Attack) -> str:
    return pick_attack(attacker, request, attacker.sheet.all_attacks, attacker.state.last_weapon)


def attack(
    game: Game, attacker: Character, target: Character, request: Attack, dice: Dice
) -> Result[Character]:
    name = weapon_name(attacker, request)
    weapon = attacker.sheet.all_attacks[name]
    dodge = _DODGES[weapon.type]
    on_roll, on_goal = effects.on_attackers(target, _REACHES.get(weapon.type))
    goal = (syntax.goal(dodge, request.goal, target.derived[dodge]), *on_goal)
    if request.goal is None:
        goal += target.boost_to(dodge)
    modifiers = (
        attack_value(attacker, name, weapon) + effects.on_attack(attacker, weapon.skill_for(name)) + on_roll
    )
    attacker = pools.pay(attacker, "Energy", weapon.cost).with_state(last_weapon=name)
    block = _bare_handed_block(name, weapon, target) if request.goal is None else 0
    attempt = checks.Attempt("Attack", modifiers, goal, target.audience, near=block)
    attacker, steps, roll = checks.effort(game, attacker, request, attempt, dice)
    roll = replace(roll, outcome="hit" if roll.success else "miss")
    steps.append(roll)
    cost = f", for {weapon.cost} Energy" if weapon.cost else ""
    steps.append(about(attacker, name, f"{weapon.type} attack{cost}", f"{weapon.type} attack"))
    if roll.margin < -block:
        return outcomes.missed(attacker, target, roll, steps)

    if not roll.success:
        steps.append(Line("Blocked bare-handed", "half damage"))
    parts = damage_parts(attacker, name, weapon) + effects.on("damage", attacker)
    hit = Hit(parts, weapon.type == "Mental", weapon.drain, halved=not roll.success, audience=attacker.audience)
    harm = suffer(game.house, target, hit, dice)
    return outcomes.struck(attacker, roll, steps, harm, "hits" if roll.success else "cuts")


def _bare_handed_block(name: str, weapon: Weapon, target: Character) -> int:
    """How much of the Dodge is an unprotected arm in the way of a weapon."""
    sheet = target.sheet
    protected = sheet.armour
    if weapon.type != "Close" or name == UNARMED or protected or sheet.close_defense != "Unarmed Defense":
        return 0
    return sheet.skill("Unarmed Defense")


def damage(
    game: Game, target: Character, kind: str, amount: int, request: Damage, dice: Dice
) -> Harm[Character]:
    unprotected = bool(request.ignore_armour) or kind == "energy"
    hit = Hit((Modifier(kind, amount),), kind == "mental", kind == "energy", unprotected)
    return suffer(game.house, target, hit, dice)


def suffer(house: House, target: Character, hit: Hit, dice: Dice) -> Harm[Character]:
    protection: Derived = "Mental protection" if hit.mental else "Physical protection"
    parts = hit.parts
    if not hit.ignore_armour:
        parts += nonzero(Modifier("protection", -target.derived[protection]))
        parts += tuple(replace(more, value=-more.value) for more in effects.on("protection", target))
    amount = max(0, total(parts))
    if hit.halved:
        amount //= 2
    steps: list[Step] = [_damage_line(target, hit, parts, amount)]

    after = target
    if hit.pool == "Health" and not target.state.soak_off:
        affordable = max(0, target.left("Energy") - 1) // house.soak_cost
        if soaked := min(target.sheet.level("Soak"), amount, affordable):
            after = after.lose("Energy", soaked * house.soak_cost)
            amount -= soaked
            steps.append(about(target, "Soak", f"prevents {soaked}, for {soaked * house.soak_cost} Energy"))
    after = after.lose(hit.pool, amount)
    if amount and not hit.drain:
        after, forced = _forced_check(house, after, amount, dice, mental=hit.mental)
        steps += forced
    return Harm(
        after,
        _outcome(target, after, amount),
        _ending(after, amount),
        amount > 0,
        tuple(steps),
        _suffered(target, after),
    )


def _suffered(before: Character, after: Character) -> tuple[Suffered, ...]:
    was, now = before.state, after.state
    news = {
        "Bleeding": now.bleeding and not was.bleeding,
        "Insane": now.insane and not was.insane,
        "a permanent injury": now.injuries > was.injuries,
        "a permanent insanity": now.insanities > was.insanities,
    }
    return tuple(map(Suffered, names.those_true(news)))


def _damage_line(target: Character, hit: Hit, parts: tuple[Modifier, ...], amount: int) -> Line:
    working = " · ".join(map(str, parts))
    if hit.halved:
        working += " · halved"
    loss = f"{amount} to {hit.pool}"
    line = about(target, "Damage", f"{loss} ({working})")
    if target.hidden or hit.audience is Audience.EVERYONE:
        return line
    return replace(line, audience=hit.audience, cover=loss)


def _outcome(before: Character, after: Character, amount: int) -> tuple[str, ...]:
    if not amount:
        return ("No damage",)
    ending = _ending(after, amount)
    news = () if ending == _ending(before, amount) else (ending,)
    if before.hidden:
        return news or ("Hurt",)
    return (f"{amount} damage", *news)


def _ending(character: Character, amount: int) -> str:
    state = character.state
    signs = {"Listless": character.left("Psyche") <= 0, "Insane": state.insane, "Bleeding": state.bleeding}
    shown = names.those_true(signs)
    if shown and not character.disabled:
        return shown[0]
    return outcomes.ending_of_points(character, amount)


def _forced_check(
    house: House, target: Character, amount: int, dice: Dice, *, mental: bool
) -> tuple[Character, list[Step]]:
    if last := last_check(house, target, dice, mental=mental):
        return last
    threshold: Derived = "Sanity" if mental else "Shock"
    if amount <= target.derived[threshold]:
        return target, []
    roll = _stat_check(
        target, f"{threshold} check", (Modifier("Difficulty", house.difficulty),), dice, mental=mental
    )
    if roll.success:
        return target, [roll]
    if mental:
        return target.with_state(insane=True), [roll, Line("Suffers", "temporary insanity, for an hour")]
    if roll.margin > -KNOCKOUT_MARGIN:
        return target.with_state(bleeding=True), [roll, Line("Suffers", "Bleeding")]
    after = target.with_state(bleeding=True, knocked_out=True)
    return after, [roll, Line("Suffers", "Bleeding, and is knocked out for an hour")]


def last_check(
    house: House, target: Character, dice: Dice, *, mental: bool
) -> tuple[Character, list[Step]] | None:
    """The Death or Insanity check, if the pool has fallen past its threshold."""
    threshold: Derived = "Insanity" if mental else "Death"
    past = -target.derived[threshold] - target.left("Psyche" if mental else "Health")
    if past <= 0:
        return None
    goal = nonzero(Modifier("Difficulty", house.difficulty), Modifier(f"Past {threshold}", past // 5))
    roll = _stat_check(target, f"{threshold} check", goal, dice, mental=mental)
    state = target.state
    if mental and roll.success:
        after, effect = target.with_state(insanities=state.insanities + 1), "a permanent insanity"
    elif mental:
        after, effect = target.with_state(catatonic=True), "catatonia"
    elif roll.success:
        after, effect = target.with_state(injuries=state.injuries + 1), "a permanent injury"
    else:
        after, effect = target.with_state(dead=True), "death"
    return after, [roll, Line("Suffers", effect)]


def _stat_check(target: Character, name: str, goal: tuple[Modifier, ...], dice: Dice, *, mental: bool) -> Roll:
    stat: Stat = "Soul" if mental else "Body"
    return checks.throw(
        target,
        name,
        (Modifier(stat, target.sheet.stat(stat)), *effects.on_forced_test(target, stat)),
        goal,
        dice,
        KNOCKOUT_MARGIN - 1,
    )
