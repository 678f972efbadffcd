"""What a Tri-Stat character chooses to do with their Energy."""

from rules.basics.errors import Refusal, within
from rules.core import effects, pools, reminders
from rules.core.model import Change, Effect
from rules.core.requests import Action
from rules.core.steps import Result, about, total
from rules.tristat.character import STATS, Character, Game, Stat

MOST_STAT = 12
_BOOSTS = {f"boost {stat}": stat for stat in STATS}
_SOAK = {"soak off": True, "soak on": False}
SMALL_ACTIONS = (*_BOOSTS, *_SOAK)


def act(game: Game, actor: Character, request: Action, target: Character | None) -> Result[Character]:
    if target and target.name != actor.name:
        raise Refusal("That takes no target. To do it as someone else, use “character”.")
    if request.action in _BOOSTS:
        return _boost(game, actor, _BOOSTS[request.action], 1 if request.amount is None else request.amount)
    if request.amount is not None:
        raise Refusal("Only a boost takes an amount. Leave that option out.")
    if not actor.sheet.level("Soak"):
        raise Refusal(f"{actor.name} has no Soak.")
    after = actor.with_state(soak_off=_SOAK[request.action])
    line = about(actor, "Soak", "is off, and costs no Energy" if after.state.soak_off else "is on")
    deed = "changes their guard" if actor.hidden else f"turns Soak {'off' if after.state.soak_off else 'on'}"
    return Result((after,), f"{actor.name} {deed}", (line,))


def _boost(game: Game, actor: Character, stat: Stat, points: int) -> Result[Character]:
    name, now = f"Boosted {stat}", total(effects.on("boost", actor, stat))
    room = MOST_STAT - actor.sheet.stat(stat) - now
    if room <= 0:
        raise Refusal(f"{actor.name}'s {stat} is at {MOST_STAT} already.")
    cost = within(f"A boost to {stat}", points, 1, room) * game.house.boost_cost
    earlier = actor.state.effects.get(name, Effect()).changes
    change = Change(kind="boost", subject=stat, amount=points + sum(change.amount for change in earlier))
    paid = pools.spend(actor, "Energy", cost)
    after, line = reminders.put(paid.character, name, Effect(changes=(change,), until="fight"))
    return Result((after,), f"{actor.name} boosts {stat}", (line, *paid.steps))


def quick_actions(actor: Character) -> list[Action]:
    if not actor.sheet.level("Soak"):
        return []
    return [Action(action="soak on" if actor.state.soak_off else "soak off")]
