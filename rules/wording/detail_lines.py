"""The line for each kind of detail that any game has.

A line of a character's own figures is made with `about`, which keeps a hidden NPC's from the players.
"""

from functools import singledispatch

from rules.basics import names, spans
from rules.basics.audience import Audience
from rules.core.ground import COVER_NAMES, in_metres
from rules.core.steps import Line, about, named
from rules.facts import details
from rules.facts.details import Detail
from rules.sheets import effect_text
from rules.wording import phrases


@singledispatch
def line(detail: Detail) -> Line:
    """Put one detail into words."""
    raise NotImplementedError(f"{type(detail).__name__} has no line.")


@line.register
def _tied(detail: details.Tied) -> Line:
    audience = Audience.GMS if detail.is_secret else Audience.EVERYONE
    return Line("Level", "so the defender wins", audience=audience)


@line.register
def _failed_to_resist(detail: details.FailedToResist) -> Line:
    return named(detail.who, "fails to resist")


@line.register
def _pool_changed(detail: details.PoolChanged) -> Line:
    return about(detail.who, detail.pool, f"{detail.was} → {detail.now} of {detail.maximum}")


@line.register
def _figure_changed(detail: details.FigureChanged) -> Line:
    return about(detail.who, detail.name, f"{detail.was} → {detail.now}")


@line.register
def _left_to_the_gm(detail: details.LeftToTheGm) -> Line:
    return about(detail.who, "Left to the GM", f"{detail.consequence}. It would give a blind roll away")


@line.register
def _befell(detail: details.Befell) -> Line:
    return Line("Killed" if detail.is_fatal else "Knocked out", detail.rule, about=(detail.who.name,))


@line.register
def _dropped(detail: details.Dropped) -> Line:
    if detail.weapon is None:
        return named(detail.who, "has no weapon to drop")
    return named(detail.who, f"drops the {detail.weapon}")


@line.register
def _thrown(detail: details.Thrown) -> Line:
    return Line(detail.weapon, "is thrown, and lies on the ground", about=(detail.who.name,))


@line.register
def _in_cover(detail: details.InCover) -> Line:
    return Line(detail.landmark, f"gives {COVER_NAMES[detail.cover]}")


@line.register
def _scattered(detail: details.Scattered) -> Line:
    return Line("It lands", f"{in_metres(detail.metres)} {detail.direction}")


@line.register
def _inflicted(detail: details.Inflicted) -> Line:
    return Line("Suffers", detail.condition, about=(detail.who.name,))


@line.register
def _reminder_put(detail: details.ReminderPut) -> Line:
    if detail.bond == "opening":
        return named(detail.who, "parries, and has an opening against this attacker")
    if detail.bond:
        changes = effect_text.write(detail.changes or ())
        return about(
            detail.who,
            detail.reminder.name,
            names.joined(changes, phrases.UNTIL_FREE),
            cover=phrases.UNTIL_FREE,
        )
    if detail.awaits_release:
        lasting = phrases.UNTIL_RELEASED
    elif detail.until:
        lasting = phrases.until(detail.until)
    elif detail.until_full:
        lasting = f"until {detail.until_full} is full again"
    elif detail.reminder.hours:
        lasting = f"for {spans.exactly(detail.reminder.hours)}"
    elif detail.reminder.rounds:
        lasting = f"for {phrases.duration(detail.reminder)}"
    else:
        lasting = "until a GM clears it"
    if detail.changes is None:
        return Line("Reminder", f"{lasting}. It changes no roll.")
    changes = effect_text.write(detail.changes)
    in_full = f"{lasting}: {changes}" if changes else lasting
    return about(detail.who, detail.reminder.name, in_full, cover=lasting)


@line.register
def _injuries_healed(detail: details.InjuriesHealed) -> Line:
    return Line("Healed", names.listing(detail.names), about=(detail.who.name,))


@line.register
def _harmed(detail: details.Harmed) -> Line:
    return about(detail.who, "Harm", phrases.outcome(detail.outcome))


@line.register
def _suffering(detail: details.Suffering) -> Line:
    in_full = phrases.suffered(detail.suffered, figures=True)
    cover = phrases.suffered(detail.suffered, figures=False)
    return about(detail.who, "Suffers", in_full, cover)


@line.register
def _item_used_up(detail: details.ItemUsedUp) -> Line:
    return about(detail.who, detail.item, f"{detail.left or 'none'} left")


@line.register
def _healing_time(detail: details.HealingTime) -> Line:
    change = f"{spans.exactly(detail.was)} → {spans.exactly(detail.now)}"
    if detail.now < detail.was:
        change += f", which saves {spans.exactly(detail.was - detail.now)}"
    return about(detail.who, "Heals in", change)


@line.register
def _cured(detail: details.Cured) -> Line:
    return Line(detail.condition, "ends", about=(detail.who.name,))


@line.register
def _helped(detail: details.Helped) -> Line:
    return named(detail.who, f"has {names.signed(detail.bonus)} on their next roll")
