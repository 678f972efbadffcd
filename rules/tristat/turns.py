"""Initiative, and what a Tri-Stat character chooses to do with their Energy."""

from collections.abc import Mapping

from rules.basics.errors import Refusal, within
from rules.core.model import Change, Effect
from rules.core.requests import Action
from rules.core.steps import Line, Modifier, total
from rules.dice.roller import Dice
from rules.facts.events import Boosted, SwitchedSoak
from rules.facts.metered import SoakSet
from rules.facts.rolls import Rolled, RollKind
from rules.game import effects, pools, reminders
from rules.game.parts.turns import Initiative, Turns
from rules.game.results import Result
from rules.game.stances import AIM, COVER, PARRY, SURRENDER, Stance
from rules.tristat.character import STATS, Character, Stat
from rules.tristat.game_file import Rules

MOST_STAT = 12
_BOOSTS = {f"boost {stat}": stat for stat in STATS}


class TriStatTurns(Turns[Character, Rules]):
    modes = ("physical", "mental")
    small_actions = (*_BOOSTS, "soak off", "soak on")
    stances: Mapping[str, Stance] = {"aim": AIM, "parry": PARRY, "take cover": COVER, "surrender": SURRENDER}

    def initiative(self, character: Character, mode: str, dice: Dice, given: int | None) -> Initiative:
        if given is not None:
            return Initiative((given,))
        value = "Reaction" if mode == "mental" else "Initiative"
        modifiers = (
            Modifier(value, self.rules.figures(character)[value]),
            *self.rules.boost_to(character, value),
        )
        faces = dice.roll(1, 6, lambda faces: faces)
        roll = Rolled(character.who, RollKind.FIGURE, character.name, faces, sum(faces), modifiers)
        return Initiative((roll.total,), facts=(roll,))

    def notes(self, character: Character) -> list[Line]:
        state = character.state
        if state.dead:
            return []
        lines = []
        if state.bleeding:
            death = self.rules.figures(character)["Death"]
            lines.append(Line("Next", f"Loses 1 Health each round; Death checks start below −{death}"))
        if state.knocked_out:
            lines.append(Line("Next", "Wakes in an hour, or with first aid"))
        if state.insane:
            lines.append(Line("Next", "Sane again in an hour"))
        return lines

    def act(self, actor: Character, request: Action, target: Character | None) -> Result[Character]:
        if target and target.name != actor.name:
            raise Refusal("That takes no target. To do it as someone else, use “character”.")
        if request.action in _BOOSTS:
            points = 1 if request.amount is None else request.amount
            return self._boost(actor, _BOOSTS[request.action], points)
        if request.amount is not None:
            raise Refusal("Only a boost takes an amount. Leave that option out.")
        if not actor.sheet.level("Soak"):
            raise Refusal(f"{actor.name} has no Soak.")
        is_on = request.action == "soak on"
        after = actor.with_state(soak_off=not is_on)
        return Result((after,), (SwitchedSoak(actor.who, is_on),), (SoakSet(actor.who, is_on),))

    def _boost(self, actor: Character, stat: Stat, points: int) -> Result[Character]:
        """Raise a statistic until the fight ends. It adds to any earlier boost of the same one."""
        room = MOST_STAT - actor.sheet.stat(stat) - total(effects.on("boost", actor, stat))
        if room <= 0:
            raise Refusal(f"{actor.name}'s {stat} is at {MOST_STAT} already.")
        within(f"A boost to {stat}", points, 1, room)
        paid = pools.spend(self.game, actor, "Energy", points * self.rules.house.boost_cost)

        name = f"Boosted {stat}"
        earlier = sum(change.amount for change in actor.state.effects.get(name, Effect()).changes)
        change = Change(kind="boost", subject=stat, amount=earlier + points)
        after, detail = reminders.put(paid.character, name, Effect(changes=(change,), until="fight"))
        return Result((after,), (Boosted(actor.who, stat),), (detail, *paid.facts))

    def useful_actions(self, actor: Character) -> list[Action]:
        if not actor.sheet.level("Soak"):
            return []
        return [Action(action="soak on" if actor.state.soak_off else "soak off")]
