"""Initiative, and what a Tri-Stat character chooses to do with their Energy."""

from collections.abc import Mapping

from rules.basics import names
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
from rules.tristat import hits
from rules.tristat.character import STATS, Character
from rules.tristat.game_file import Rules

MOST_STAT = 12
_BOOST = "boost "
_OF_POOLS = ("Damn Healthy", "Energy Bonus", "Amazing Psyche", "Divine Relationship")


class TriStatTurns(Turns[Character, Rules]):
    modes = ("physical", "mental")
    small_actions = (*(_BOOST + stat for stat in STATS), "soak off", "soak on")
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

    def own_actions(self, actor: Character) -> list[str]:
        if not self.rules.rulings.most_attribute_boost:
            return []
        return [f"{_BOOST}{name}" for name in actor.sheet.attributes]

    def act(self, actor: Character, request: Action, target: Character | None) -> Result[Character]:
        if target and target.name != actor.name:
            raise Refusal("That takes no target. To do it as someone else, use “character”.")
        if request.action.startswith(_BOOST):
            points = 1 if request.amount is None else request.amount
            return self._boost(actor, request.action.removeprefix(_BOOST), points)
        if request.action == "soak on":
            return self._soak(actor, request.amount)
        if request.amount is not None:
            raise Refusal("Only a boost or “soak on” takes an amount. Leave that option out.")
        if not hits.soaking(self.rules, actor):
            raise Refusal(f"{actor.name} isn't soaking anything.")
        after = actor.with_state(soak_off=bool(actor.sheet.level("Soak")), soak=None)
        return Result((after,), (SwitchedSoak(actor.who, is_on=False),), (SoakSet(actor.who, 0, 0),))

    def _soak(self, actor: Character, amount: int | None) -> Result[Character]:
        """With no amount, it is their Soak if they have any, and otherwise all that they can."""
        most = self.rules.most_soaked(actor)
        if not most:
            raise Refusal(f"{actor.name} has no Soak.")
        if amount is not None:
            within("The damage to soak", amount, 1, most)
        elif not actor.sheet.level("Soak"):
            amount = most
        after = actor.with_state(soak_off=False, soak=amount)
        detail = SoakSet(actor.who, hits.soaking(self.rules, after), self.rules.house.soak_cost)
        return Result((after,), (SwitchedSoak(actor.who, is_on=True),), (detail,))

    def _boost(self, actor: Character, figure: str, points: int) -> Result[Character]:
        """Raise a statistic or an Attribute until the fight ends. It adds to any earlier boost of the same."""
        if figure in _OF_POOLS:
            raise Refusal(f"{figure} adds to a pool, which no boost reaches.")
        room = self.rules.rulings.most_attribute_boost
        if stat := names.exact(figure, STATS):
            room = MOST_STAT - actor.sheet.stat(stat)
        room -= total(effects.on("boost", actor, figure))
        if room <= 0:
            raise Refusal(f"{actor.name}'s {figure} can't be boosted any further.")
        within(f"A boost to {figure}", points, 1, room)
        paid = pools.spend(self.game, actor, "Energy", points * self.rules.house.boost_cost)

        name = f"Boosted {figure}"[: names.LONGEST_NAME]
        earlier = sum(change.amount for change in actor.state.effects.get(name, Effect()).changes)
        change = Change(kind="boost", subject=figure, amount=earlier + points)
        effect = Effect(changes=(change,), until="fight")
        after, detail = reminders.put(self.game, paid.character, name, effect)
        return Result((after,), (Boosted(actor.who, figure),), (detail, *paid.facts))

    def useful_actions(self, actor: Character) -> list[Action]:
        if hits.soaking(self.rules, actor):
            return [Action(action="soak off")]
        return [Action(action="soak on")] if self.rules.most_soaked(actor) else []
