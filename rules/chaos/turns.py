"""Turns by INIT, and trusting to Luck."""

from collections.abc import Mapping

from rules.basics.errors import Refusal, within
from rules.chaos.character import Character
from rules.chaos.game_file import Rules
from rules.core.model import MOST_CHANGE, Change, Effect
from rules.core.requests import Action
from rules.dice.roller import Dice
from rules.facts.events import Acted
from rules.game import pools, reminders
from rules.game.parts.turns import Initiative, Turns
from rules.game.results import Result
from rules.game.stances import AIM, COVER_FROM_ALL, PARRY, SURRENDER, Stance

_MOST_INIT = 100  # So nobody has more than ten turns a round.
_LUCKY = "Lucky"


class ChaosTurns(Turns[Character, Rules]):
    small_actions = ("luck",)
    stances: Mapping[str, Stance] = {
        "aim": AIM,
        "parry": PARRY,
        "take cover": COVER_FROM_ALL,
        "surrender": SURRENDER,
    }

    @property
    def counts_own_turns(self) -> bool:
        return not self.rules.rulings.effects_by_round

    def initiative(self, character: Character, mode: str, dice: Dice, given: int | None) -> Initiative:
        """They have a turn at their INIT, and another at every 10 below it that is above 0."""
        first = self.rules.stat(character, "INIT") if given is None else given
        first = min(first, _MOST_INIT)
        return Initiative((first, *range(first - 10, 0, -10)))

    def act(self, actor: Character, request: Action, target: Character | None) -> Result[Character]:
        """Put Luck on their next roll. Nobody is asked before a roll to resist is made for them."""
        if target and target.name != actor.name:
            raise Refusal("Luck is one's own. Leave the target out.")
        points = 1 if request.amount is None else request.amount
        paid = pools.spend(self.game, actor, "Luck", within("The amount", points, 1, MOST_CHANGE))
        earlier = sum(change.amount for change in actor.state.effects.get(_LUCKY, Effect()).changes)
        change = Change(kind="tests", amount=within("The Luck on one roll", earlier + points, 1, MOST_CHANGE))
        after, detail = reminders.put(
            self.game, paid.character, _LUCKY, Effect(changes=(change,), until="roll")
        )
        return Result((after,), (Acted(actor.who, "luck"),), (detail, *paid.facts))
