"""The sentence for each kind of event."""

from collections.abc import Iterable
from functools import singledispatch

from rules.basics import names
from rules.core.model import DEAD
from rules.facts import events
from rules.facts.events import Blow, Event, News
from rules.wording import phrases

_BLOWS = {Blow.HIT: "hits", Blow.GRAZE: "grazes", Blow.CUT: "cuts", Blow.HARMLESS: "works on"}
_ACTIONS = {
    "aim": "takes aim",
    "parry": "stands ready to parry",
    "take cover": "takes cover",
    "surrender": "surrenders",
    "stand": "stands up",
    "dodge": "dodges",
    "reload": "reloads",
    "unjam": "unjams",
    "repair": "repairs",
    "luck": "trusts to Luck",
}
_NEWS = {
    News.LOSES_FIRST_ACTION: "Stunned, and loses the first action",
    News.BURNS: "burns",
    News.BURNS_TO_DEATH: "burns to death",
    News.HOLDS_ON: "holds on against the bleeding",
    News.FAINTS_FROM_BLEEDING: "falls Unconscious from bleeding",
    News.BLEEDS_TO_DEATH: "bleeds to death",
    News.BLEEDS_ON: "is still Bleeding, and regains no Health",
    News.WAS_TENDED: "is treated in time",
    News.PULLS_THROUGH: "pulls through untended",
    News.RECOVERS: "is doing better",
    News.WAKES: "wakes",
    News.FALLS_UNCONSCIOUS: "falls unconscious",
    News.STIMULANT_ENDS: "feels a stimulant wear off",
}


def headline(happened: Iterable[Event]) -> str:
    """Put a result's events into one line. With no events it is empty."""
    return names.joined(*map(_sentence, happened))


def how_a_check_went(event: events.Checked) -> str:
    """Give a check's headline without the roller's name, as in “succeeds at Observe: Good”."""
    roll = event.roll
    text = "succeeds" if roll.success else "fails"
    if event.subject:
        text += f" at {event.subject}"
    # The quality gives away a Rank, which is one of a hidden NPC's figures.
    quality = "" if roll.by.hidden else roll.quality
    return _with_ending(text, names.joined(quality, roll.special))


def _with_ending(sentence: str, ending: str) -> str:
    return f"{sentence}: {ending}" if ending else sentence


def _with_fall(sentence: str, fall: str | None) -> str:
    return f"{sentence}, and is {fall}" if fall else sentence


@singledispatch
def _sentence(event: Event) -> str:
    raise NotImplementedError(f"{type(event).__name__} has no sentence.")


# What characters do


@_sentence.register
def _checked(event: events.Checked) -> str:
    return f"{event.roll.by.name} {how_a_check_went(event)}"


@_sentence.register
def _opposed(event: events.Opposed) -> str:
    is_in_the_open = not (event.who.hidden or event.defender.hidden)
    if event.has_won:
        verb = "beats"
    elif event.have_both_failed and is_in_the_open:
        verb = "fails, and so does"
    else:
        verb = "loses to"
    return f"{event.who.name} {verb} {event.defender.name}"


@_sentence.register
def _assisted(event: events.Assisted) -> str:
    return f"{event.helper.name} {'helps' if event.has_helped else 'is no help to'} {event.friend.name}"


@_sentence.register
def _missed(event: events.Missed) -> str:
    if event.move:
        return _with_ending(f"{event.attacker.name}'s {event.move} fails on {event.target.name}", event.mishap)
    return _with_ending(f"{event.attacker.name} misses {event.target.name}", event.mishap)


@_sentence.register
def _struck(event: events.Struck) -> str:
    attacker = f"{event.attacker.name}'s {event.move}" if event.move else event.attacker.name
    return _with_ending(f"{attacker} {_BLOWS[event.blow]} {event.target.name}", phrases.outcome(event.outcome))


@_sentence.register
def _treated(event: events.Treated) -> str:
    verb = "treats" if event.success else "fails to treat"
    patient = "themselves" if event.patient == event.healer else event.patient.name
    return f"{event.healer.name} {verb} {patient}"


@_sentence.register
def _tended(event: events.Tended) -> str:
    patient = "themselves" if event.patient == event.healer else event.patient.name
    deed = f"{event.healer.name} {'operates on' if event.kind == 'surgery' else 'cares for'} {patient}"
    outcome = "it goes well" if event.success else "it goes badly"
    return _with_ending(deed, names.joined(outcome, (event.fall or "").capitalize()))


@_sentence.register
def _used(event: events.Used) -> str:
    deed = f"{event.user.name} uses {event.ability}"
    if event.target == event.user:
        deed += " on themselves"
    elif event.target:
        deed += f" on {event.target.name}"
    return _with_ending(deed, phrases.outcome(event.outcome))


@_sentence.register
def _acted(event: events.Acted) -> str:
    return f"{event.who.name} {_ACTIONS[event.action]}"


@_sentence.register
def _put_out_fire(event: events.PutOutFire) -> str:
    if event.burning == event.who:
        return f"{event.who.name} puts out the fire"
    return f"{event.who.name} puts out the fire on {event.burning.name}"


@_sentence.register
def _tended_weapon(event: events.TendedWeapon) -> str:
    weapon = "a weapon" if event.who.hidden else f"the {event.weapon}"
    return f"{event.who.name} {_ACTIONS[event.action]} {weapon}"


@_sentence.register
def _picked_up_weapon(event: events.PickedUpWeapon) -> str:
    whose = "the" if event.owner == event.who else f"{event.owner.name}'s"
    return f"{event.who.name} picks up {whose} {event.weapon}"


@_sentence.register
def _caught(event: events.Caught) -> str:
    return _with_ending(f"It catches {event.who.name}", phrases.outcome(event.outcome))


@_sentence.register
def _moved(event: events.Moved) -> str:
    return f"{event.who.name} {phrases.journey(event)}"


@_sentence.register
def _let_go(event: events.LetGo) -> str:
    return f"{event.who.name} lets go of {event.held.name}"


@_sentence.register
def _boosted(event: events.Boosted) -> str:
    return f"{event.who.name} boosts {event.statistic}"


@_sentence.register
def _switched_soak(event: events.SwitchedSoak) -> str:
    if event.who.hidden:
        return f"{event.who.name} changes their guard"
    return f"{event.who.name} turns Soak {'on' if event.is_on else 'off'}"


@_sentence.register
def _spent(event: events.Spent) -> str:
    what = event.pool if event.who.hidden else f"{event.amount} {event.pool}"
    return _with_ending(f"{event.who.name} spends {what}", (event.fall or "").capitalize())


@_sentence.register
def _action_lost(event: events.ActionLost) -> str:
    return f"{event.who.name} is Stunned and loses the action"


# What a GM does


@_sentence.register
def _was_hit(event: events.WasHit) -> str:
    return f"{event.target.name} is hit: {phrases.outcome(event.outcome)}"


@_sentence.register
def _came_of_a_blunder(event: events.CameOfABlunder) -> str:
    return f"{event.who.name}'s Blunder: {event.row}"


@_sentence.register
def _regained(event: events.Regained) -> str:
    if event.who.hidden:
        return f"{event.who.name} is doing better"
    return f"{event.who.name} regains {event.pool}"


@_sentence.register
def _healed_of_a_wound(event: events.HealedOfAWound) -> str:
    return f"{event.who.name} is healed of a wound"


@_sentence.register
def _eased(event: events.Eased) -> str:
    return (
        f"{event.who.name} is doing better"
        if event.who.hidden
        else f"{event.who.name}'s {event.figure} is eased"
    )


@_sentence.register
def _fully_healed(event: events.FullyHealed) -> str:
    if event.was_dead:
        return f"{event.who.name} is alive and fully healed"
    return f"{event.who.name} is fully healed"


@_sentence.register
def _nothing_to_heal(event: events.NothingToHeal) -> str:
    return f"{event.who.name} has nothing to heal"


@_sentence.register
def _took_stimulant(event: events.TookStimulant) -> str:
    return f"{event.who.name} takes a stimulant"


@_sentence.register
def _condition_set(event: events.ConditionSet) -> str:
    if event.name == DEAD:
        return f"{event.who.name} is dead"
    return f"{event.who.name}: {event.name} set"


@_sentence.register
def _condition_cleared(event: events.ConditionCleared) -> str:
    return f"{event.who.name}: {event.name} cleared"


@_sentence.register
def _reminder_set(event: events.ReminderSet) -> str:
    return f"{event.who.name}: {event.name}"


# What time does


@_sentence.register
def _news(event: events.News) -> str:
    return _NEWS[event]


@_sentence.register
def _bled(event: events.Bled) -> str:
    return _with_fall("bleeds", event.fall)


@_sentence.register
def _affected(event: events.Affected) -> str:
    sentence = "suffers" if event.is_harm else "mends"
    if event.cause:
        sentence += f" from {event.cause}"
    if event.times > 1:
        sentence += f" {event.times} times"
    return _with_fall(sentence, event.fall)


@_sentence.register
def _ran_its_course(event: events.RanItsCourse) -> str:
    return "; ".join(map(headline, event.rounds))


@_sentence.register
def _reminder_ended(event: events.ReminderEnded) -> str:
    return f"{event.name} ends"


@_sentence.register
def _left_untended(event: events.LeftUntended) -> str:
    troubles = names.those_true({"bleeding": event.is_bleeding, "burning": event.is_burning})
    return f"is still {names.listing(troubles)}, and is left as they are"


@_sentence.register
def _wounds_healed(event: events.WoundsHealed) -> str:
    return f"heals {names.counted(event.count, 'wound')}"


@_sentence.register
def _points_returned(event: events.PointsReturned) -> str:
    return f"regains {event.amount} {event.pool}"


@_sentence.register
def _needs_rest(event: events.NeedsRest) -> str:
    return f"needs rest:True to regain {event.pool}"


@_sentence.register
def _level_ended(event: events.LevelEnded) -> str:
    return f"is no longer {event.name}"
