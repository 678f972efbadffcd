"""A character's actions a round, and what Stunned does to them."""

from rules.basics.errors import Refusal, Remedy
from rules.core.steps import Modifier, Tone
from rules.facts.events import ActionLost
from rules.facts.ranked import StunUsedUp
from rules.fading_suns.character import Character
from rules.fading_suns.game_file import Game
from rules.game.outcomes import MISS
from rules.game.results import Result

_ORDINALS = ("First", "Second", "Third", "Fourth", "Fifth", "Sixth")
_ALL_OF_THEM = {1: "their one action", 2: "both actions", 3: "all three actions"}


def take_action(game: Game, actor: Character) -> tuple[Character, Modifier]:
    """Use up an action, and give the penalty on any test made with it."""
    if not game.fighting(actor):
        return actor, Modifier("First action", 0)
    if not game.turns.actions_left(actor):
        most = game.turns.most_actions(actor)
        spent = _ALL_OF_THEM.get(most, f"all {most} actions")
        raise Refusal(f"{actor.name} has used {spent} this round.", Remedy.END_THE_TURN)
    used = actor.state.actions
    name = f"{_ORDINALS[used]} action" if used < len(_ORDINALS) else f"Action {used + 1}"
    return actor.with_state(actions=used + 1), Modifier(name, -2 * used)


def lose_action(actor: Character, *others: Character) -> Result[Character]:
    """Give what comes of the action that a Stunned character has just taken."""
    characters = (actor.with_state(stunned=False), *others)
    return Result(characters, (ActionLost(actor.who),), (StunUsedUp(),), Tone.FAILURE, ending=MISS)
