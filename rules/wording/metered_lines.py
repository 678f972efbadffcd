"""The line for each detail of a hit on a meter."""

from dataclasses import replace

from rules.basics import names
from rules.basics.audience import Audience
from rules.core.steps import Line, Mark, about
from rules.facts import metered
from rules.facts.metered import Affliction
from rules.wording import phrases
from rules.wording.detail_lines import line

_AFFLICTIONS = {
    Affliction.BLEEDING: "Bleeding",
    Affliction.KNOCKOUT: "Bleeding, and is knocked out for an hour",
    Affliction.TEMPORARY_INSANITY: "temporary insanity, for an hour",
    Affliction.PERMANENT_INJURY: "a permanent injury",
    Affliction.PERMANENT_INSANITY: "a permanent insanity",
    Affliction.CATATONIA: "catatonia",
    Affliction.DEATH: "death",
}


@line.register
def _boost_paid(detail: metered.BoostPaid) -> Line:
    return about(detail.who, "Boost", f"costs {detail.energy} Energy")


@line.register
def _fate_spent(detail: metered.FateSpent) -> Line:
    return about(detail.who, "Fate", "is spent to roll again")


@line.register
def _attack_made(detail: metered.AttackMade) -> Line:
    kind = f"({detail.kind.lower()} attack)"
    in_full = f"{kind} costs {detail.energy} Energy" if detail.energy else kind
    return about(detail.who, detail.attack, in_full, cover=kind)


@line.register
def _attack_wide(detail: metered.AttackWide) -> Line:
    return Line(detail.attack, f"({detail.kind.lower()} attack)")


@line.register
def _blocked_bare_handed(detail: metered.BlockedBareHanded) -> Line:
    return Line("Blocked bare-handed", "half damage")


@line.register
def _damage_rolled(detail: metered.DamageRolled) -> Line:
    text = names.joined(f"{detail.working} = {detail.rolled} {detail.kind}", *map(str, detail.extras))
    if detail.after_graze is not None:
        text += f", halved to {detail.after_graze} by the graze"
    return about(detail.who, detail.attack, text, cover=f"({detail.kind.lower()} attack)", mark=Mark.DICE)


@line.register
def _damage_summed(detail: metered.DamageSummed) -> Line:
    working = " · ".join(map(str, detail.parts))
    if detail.is_halved:
        working += " · halved"
    loss = f"{detail.amount} to {detail.pool}"
    told = about(detail.who, "Damage", f"{loss} ({working})")
    if detail.are_parts_secret and not detail.who.hidden:
        return replace(told, audience=Audience.GMS, cover=loss)
    return told


@line.register
def _damage_worked(detail: metered.DamageWorked) -> Line:
    own = [detail.working] if detail.working else []
    own += map(str, detail.own)
    loss = f"{detail.amount} {detail.pool}"
    working = " · ".join([*own, *map(str, detail.others)])
    text = f"{working} = {loss}" if working else loss
    concerned = (detail.dealer.name, detail.victim.name)
    told = Line(detail.source, text, about=concerned, mark=Mark.DICE)
    if detail.victim.hidden:
        is_own_public = detail.are_dice_own and not detail.dealer.hidden
        return replace(told, audience=Audience.GMS, cover=" · ".join(own) if is_own_public else "")
    if detail.dealer.hidden:
        return replace(told, audience=Audience.GMS, cover=loss)
    return told


@line.register
def _hit_back(detail: metered.HitBack) -> Line:
    text = f"is hit back: {phrases.outcome(detail.outcome)}"
    return Line(detail.who.name, text, about=(detail.who.name,), mark=Mark.HAPPENING)


@line.register
def _overflowed(detail: metered.Overflowed) -> Line:
    return about(detail.who, "Overflow", f"{detail.amount} goes to {detail.pool}")


@line.register
def _soaked(detail: metered.Soaked) -> Line:
    return about(detail.who, "Soak", f"prevents {detail.amount}, for {detail.energy} Energy")


@line.register
def _soak_set(detail: metered.SoakSet) -> Line:
    if not detail.most:
        return about(detail.who, "Soak", "is off, and costs no Energy")
    return about(
        detail.who, "Soak", f"prevents up to {detail.most} of each hit, for {detail.price} Energy a point"
    )


@line.register
def _spilt_over(detail: metered.SpiltOver) -> Line:
    return about(detail.who, "Stun", f"{detail.amount} spills over into DM")


@line.register
def _cast(detail: metered.Cast) -> Line:
    text = f"{detail.cost} XM, causing {detail.stun} stun"
    if detail.is_a_point_carried:
        text += ", with 1 point carried"
    return about(detail.who, "Casting", text)


@line.register
def _stimulated(detail: metered.Stimulated) -> Line:
    hours = names.counted(detail.hours, "hour")
    return about(detail.who, "Stimulant", f"{detail.points} temporary SM for {hours}")


@line.register
def _blood_lost(detail: metered.BloodLost) -> Line:
    return about(detail.who, "Bleeding", "1 Health")


@line.register
def _aid_ended(detail: metered.AidEnded) -> Line:
    ended = names.those_true({"Bleeding": detail.was_bleeding, "the knockout": detail.was_knocked_out})
    return Line("First aid", f"ends {names.listing(ended)}")


@line.register
def _aid_restored(detail: metered.AidRestored) -> Line:
    return about(detail.who, "First aid", f"restores {detail.amount} {detail.pool}")


@line.register
def _affliction(detail: metered.Affliction) -> Line:
    return Line("Suffers", _AFFLICTIONS[detail])


@line.register
def _running_left(detail: metered.RunningLeft) -> Line:
    if detail.rounds > 0:
        left = f"They can run for {names.counted(detail.rounds, 'more round')}"
    else:
        left = "They are winded, and need a round without it"
    return about(detail.who, "Running", f"takes the action. {left}", cover="takes the action")
