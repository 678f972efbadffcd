"""The line for each roll and each kind of detail.

A line of a character's own figures is made with `about`, which keeps a hidden NPC's from the players.
"""

from collections.abc import Iterable
from dataclasses import replace
from functools import singledispatch

from rules.basics import names
from rules.basics.audience import Audience
from rules.core.steps import Line, Mark, Roll, Step, about, named
from rules.facts import details
from rules.facts.details import Affliction, Detail, Fact
from rules.facts.rolls import Rolled, RollKind
from rules.sheets import effect_text
from rules.wording import phrases

_AFFLICTIONS = {
    Affliction.BLEEDING: "Bleeding",
    Affliction.KNOCKOUT: "Bleeding, and is knocked out for an hour",
    Affliction.TEMPORARY_INSANITY: "temporary insanity, for an hour",
    Affliction.PERMANENT_INJURY: "a permanent injury",
    Affliction.PERMANENT_INSANITY: "a permanent insanity",
    Affliction.CATATONIA: "catatonia",
    Affliction.DEATH: "death",
}


def steps(facts: Iterable[Fact]) -> tuple[Step, ...]:
    """Put a result's rolls and details into words, in their order."""
    found: list[Step] = []
    for fact in facts:
        if isinstance(fact, Rolled):
            found.append(roll(fact))
        elif isinstance(fact, details.Side):
            found += _side(fact)
        else:
            found.append(_line(fact))
    return tuple(found)


def roll(rolled: Rolled) -> Roll:
    """Put one roll into words."""
    return Roll(
        name=rolled.name,
        dice=_dice(rolled),
        natural=rolled.natural,
        modifiers=rolled.modifiers,
        goal=rolled.goal,
        success=rolled.success,
        outcome=_verdict(rolled),
        remark=_remark(rolled),
        under=rolled.under,
        audience=Audience.GMS if rolled.is_secret else rolled.by.audience,
        goal_audience=rolled.goal_audience,
        about=(rolled.by.name,),
        shaping=rolled.shaping,
    )


def _dice(rolled: Rolled) -> str:
    if isinstance(rolled.dice, str):
        return rolled.dice
    faces = " + ".join(map(str, rolled.dice))
    return f"d10: {faces}" if rolled.kind is RollKind.LOCATION else faces


def _verdict(rolled: Rolled) -> str:
    """Say how a roll went, in words that anyone may read."""
    if rolled.kind is RollKind.CHECK:
        return _verdict_of_check(rolled)
    if rolled.kind is RollKind.ATTACK:
        return _verdict_of_attack(rolled)
    if rolled.kind is RollKind.SHOCK:
        return _verdict_of_shock(rolled)
    return rolled.special


def _verdict_of_check(rolled: Rolled) -> str:
    quality = "" if rolled.by.hidden else rolled.quality  # It would give a hidden NPC's Rank away.
    if words := names.joined(quality, rolled.special):
        return words
    return "success" if rolled.success else "failure"


def _verdict_of_attack(rolled: Rolled) -> str:
    if not rolled.success:
        verdict = "miss"
    elif rolled.is_a_graze:
        verdict = "graze"
    else:
        verdict = "hit"
    return names.joined(verdict, rolled.special)


def _verdict_of_shock(rolled: Rolled) -> str:
    verdict = "passed" if rolled.success else "failed"
    if rolled.double:
        verdict += f" on double {rolled.double}"
    return verdict


def _remark(rolled: Rolled) -> str:
    """Say what only the roll's audience may read: a hidden NPC's quality, and any lesser goals."""
    parts = [rolled.quality] if rolled.by.hidden else []
    if not rolled.success:
        for lesser in rolled.lesser_goals:
            verb = "meets" if lesser.is_met else "misses"
            parts.append(f"{verb} {lesser.goal} against {lesser.effect}")
    return names.joined(*parts)


def _side(side: details.Side) -> list[Step]:
    """Word one side of an opposed test. Of a hidden NPC's side, players learn only who won."""
    if not side.who.hidden:
        return [named(side.who), *steps(side.facts)]
    own = steps(side.facts)
    is_any_public = any(isinstance(step, Line) and step.public() for step in own)
    found: list[Step] = [named(side.who) if is_any_public else about(side.who, side.who.name, "")]
    for step in own:
        if isinstance(step, Roll):  # Not even its verdict shows, so that goes among the figures.
            found.append(replace(step, outcome="", remark=names.joined(step.outcome, step.remark)))
        else:
            found.append(step)
    return found


@singledispatch
def _line(detail: Detail) -> Line:
    raise NotImplementedError(f"{type(detail).__name__} has no line.")


# In any game


@_line.register
def _tied(detail: details.Tied) -> Line:
    audience = Audience.GMS if detail.is_secret else Audience.EVERYONE
    return Line("Level", "so the defender wins", audience=audience)


@_line.register
def _failed_to_resist(detail: details.FailedToResist) -> Line:
    return named(detail.who, "fails to resist")


@_line.register
def _pool_changed(detail: details.PoolChanged) -> Line:
    return about(detail.who, detail.pool, f"{detail.was} → {detail.now} of {detail.maximum}")


@_line.register
def _figure_changed(detail: details.FigureChanged) -> Line:
    return about(detail.who, detail.name, f"{detail.was} → {detail.now}")


@_line.register
def _left_to_the_gm(detail: details.LeftToTheGm) -> Line:
    return about(detail.who, "Left to the GM", f"{detail.consequence}. It would give a blind roll away")


@_line.register
def _befell(detail: details.Befell) -> Line:
    return Line("Killed" if detail.is_fatal else "Knocked out", detail.rule, about=(detail.who.name,))


@_line.register
def _reminder_put(detail: details.ReminderPut) -> Line:
    if detail.until:
        lasting = phrases.until(detail.until)
    elif detail.until_full:
        lasting = f"until {detail.until_full} is full again"
    elif detail.reminder.rounds:
        lasting = f"for {phrases.duration(detail.reminder)}"
    else:
        lasting = "until a GM clears it"
    if detail.changes is None:
        return Line("Reminder", f"{lasting}. It changes no roll.")
    in_full = names.joined(effect_text.write(detail.changes), lasting)
    return about(detail.who, detail.reminder.name, in_full, cover=lasting)


@_line.register
def _injuries_healed(detail: details.InjuriesHealed) -> Line:
    return Line("Healed", names.listing(detail.names), about=(detail.who.name,))


@_line.register
def _harmed(detail: details.Harmed) -> Line:
    return about(detail.who, "Harm", phrases.outcome(detail.outcome))


@_line.register
def _suffering(detail: details.Suffering) -> Line:
    in_full = phrases.suffered(detail.suffered, figures=True)
    cover = phrases.suffered(detail.suffered, figures=False)
    return about(detail.who, "Suffers", in_full, cover)


@_line.register
def _item_used_up(detail: details.ItemUsedUp) -> Line:
    return about(detail.who, detail.item, f"{detail.left or 'none'} left")


# With weapons that have a Rank and an Impact


@_line.register
def _picked_up(detail: details.PickedUp) -> Line:
    return Line("Picks up", detail.weapon)


@_line.register
def _weapon_used(detail: details.WeaponUsed) -> Line:
    damage = names.joined(phrases.rating(detail.rating), *map(str, detail.shifts))
    condition = phrases.weapon_condition(detail.condition)
    if detail.has_hit and condition:
        text = f"{damage} · {condition}"
    else:
        text = condition or damage
    return about(detail.who, detail.weapon, text, cover="in hand")


@_line.register
def _weapon_readied(detail: details.WeaponReadied) -> Line:
    return about(detail.who, detail.weapon, phrases.weapon_condition(detail.condition))


@_line.register
def _dodging(detail: details.Dodging) -> Line:
    return about(detail.who, "Dodging", f"+{detail.bonus} to the Goal to hit them, until their next turn")


@_line.register
def _stun_used_up(detail: details.StunUsedUp) -> Line:
    return Line("Stunned", "is used up. The next action goes ahead.")


@_line.register
def _hit_dealt(detail: details.HitDealt) -> Line:
    return Line(detail.weapon or "Hit", f"{phrases.rating(detail.rating)} {detail.type}, {detail.source}")


@_line.register
def _counted_as_ranged(detail: details.CountedAsRanged) -> Line:
    hint = "With no source given, it counted as ranged. For a blow that passes a shield, add source:melee."
    return about(detail.who, "Ranged", hint)


@_line.register
def _shield_stopped(detail: details.ShieldStopped) -> Line:
    return about(detail.who, "Shield", "stops the hit, for one charge")


@_line.register
def _shield_rolled(detail: details.ShieldRolled) -> Line:
    faces = " ".join(map(str, detail.faces))
    leak = f"Rank {detail.leaked} leaks through" if detail.leaked else "nothing leaks"
    return about(detail.who, "Shield", f"{faces}: {leak}, for one charge", mark=Mark.DICE)


@_line.register
def _absorbed(detail: details.Absorbed) -> Line:
    return about(detail.who, detail.armour, f"{phrases.rating(detail.was)} → {phrases.rating(detail.now)}")


@_line.register
def _wounded(detail: details.Wounded) -> Line:
    cause = f"{detail.type} {phrases.rating(detail.rating)} on Vitality Rank {detail.vitality}"
    return about(detail.who, detail.level, cause)


@_line.register
def _jolted(detail: details.Jolted) -> Line:
    return about(detail.who, detail.type, f"Impact {detail.impact}")


@_line.register
def _burnt(detail: details.Burnt) -> Line:
    return about(detail.who, "Burning", "Pain +1, Total DMG +1")


@_line.register
def _wasted(detail: details.Wasted) -> Line:
    return about(detail.who, "Harm", f"Total DMG +{detail.amount}")


@_line.register
def _wound_treated(detail: details.WoundTreated) -> Line:
    relief = "is treated, and stops bleeding" if detail.was_bleeding else "is treated"
    return Line(f"#{detail.number} {detail.wound}", relief, about=(detail.who.name,))


@_line.register
def _wound_removed(detail: details.WoundRemoved) -> Line:
    cover = f"{detail.level} is gone"
    return about(detail.who, f"Wound {detail.number}", f"{detail.wound} is gone", cover)


@_line.register
def _limbs_still_lost(detail: details.LimbsStillLost) -> Line:
    return Line("Still lost", f"{names.listing(detail.limbs)}. A GM can clear Limb Loss.")


# With meters


@_line.register
def _boost_paid(detail: details.BoostPaid) -> Line:
    return about(detail.who, "Boost", f"costs {detail.energy} Energy")


@_line.register
def _fate_spent(detail: details.FateSpent) -> Line:
    return about(detail.who, "Fate", "is spent to roll again")


@_line.register
def _attack_made(detail: details.AttackMade) -> Line:
    kind = f"{detail.kind} attack"
    in_full = f"{kind}, for {detail.energy} Energy" if detail.energy else kind
    return about(detail.who, detail.attack, in_full, cover=kind)


@_line.register
def _attack_wide(detail: details.AttackWide) -> Line:
    return Line(detail.attack, f"{detail.kind} attack")


@_line.register
def _blocked_bare_handed(detail: details.BlockedBareHanded) -> Line:
    return Line("Blocked bare-handed", "half damage")


@_line.register
def _damage_rolled(detail: details.DamageRolled) -> Line:
    text = names.joined(f"{detail.working} = {detail.rolled} {detail.kind}", *map(str, detail.extras))
    if detail.after_graze is not None:
        text += f", halved to {detail.after_graze} by the graze"
    return about(detail.who, detail.attack, text, cover=f"{detail.kind} attack", mark=Mark.DICE)


@_line.register
def _damage_summed(detail: details.DamageSummed) -> Line:
    working = " · ".join(map(str, detail.parts))
    if detail.is_halved:
        working += " · halved"
    loss = f"{detail.amount} to {detail.pool}"
    line = about(detail.who, "Damage", f"{loss} ({working})")
    if detail.are_parts_secret and not detail.who.hidden:
        return replace(line, audience=Audience.GMS, cover=loss)
    return line


@_line.register
def _damage_worked(detail: details.DamageWorked) -> Line:
    own = [detail.working] if detail.working else []
    own += map(str, detail.own)
    loss = f"{detail.amount} {detail.pool}"
    working = " · ".join([*own, *map(str, detail.others)])
    text = f"{working} = {loss}" if working else loss
    concerned = (detail.dealer.name, detail.victim.name)
    line = Line(detail.source, text, about=concerned, mark=Mark.DICE)
    if detail.victim.hidden:
        is_own_public = detail.are_dice_own and not detail.dealer.hidden
        return replace(line, audience=Audience.GMS, cover=" · ".join(own) if is_own_public else "")
    if detail.dealer.hidden:
        return replace(line, audience=Audience.GMS, cover=loss)
    return line


@_line.register
def _hit_back(detail: details.HitBack) -> Line:
    text = f"is hit back: {phrases.outcome(detail.outcome)}"
    return Line(detail.who.name, text, about=(detail.who.name,), mark=Mark.HAPPENING)


@_line.register
def _overflowed(detail: details.Overflowed) -> Line:
    return about(detail.who, "Overflow", f"{detail.amount} goes to {detail.pool}")


@_line.register
def _soaked(detail: details.Soaked) -> Line:
    return about(detail.who, "Soak", f"prevents {detail.amount}, for {detail.energy} Energy")


@_line.register
def _soak_set(detail: details.SoakSet) -> Line:
    return about(detail.who, "Soak", "is on" if detail.is_on else "is off, and costs no Energy")


@_line.register
def _spilt_over(detail: details.SpiltOver) -> Line:
    return about(detail.who, "Stun", f"{detail.amount} spills over into DM")


@_line.register
def _cast(detail: details.Cast) -> Line:
    text = f"{detail.cost} XM, causing {detail.stun} stun"
    if detail.is_a_point_carried:
        text += ", with 1 point carried"
    return about(detail.who, "Casting", text)


@_line.register
def _stimulated(detail: details.Stimulated) -> Line:
    hours = names.counted(detail.hours, "hour")
    return about(detail.who, "Stimulant", f"{detail.points} temporary SM for {hours}")


@_line.register
def _blood_lost(detail: details.BloodLost) -> Line:
    return about(detail.who, "Bleeding", "1 Health")


@_line.register
def _aid_ended(detail: details.AidEnded) -> Line:
    ended = names.those_true({"Bleeding": detail.was_bleeding, "the knockout": detail.was_knocked_out})
    return Line("First aid", f"ends {names.listing(ended)}")


@_line.register
def _aid_restored(detail: details.AidRestored) -> Line:
    return about(detail.who, "First aid", f"restores {detail.amount} {detail.pool}")


@_line.register
def _affliction(detail: details.Affliction) -> Line:
    return Line("Suffers", _AFFLICTIONS[detail])
