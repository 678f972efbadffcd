"""A character's actions a round, and what Stunned does to them."""

from rules.basics.errors import Refusal, Remedy
from rules.core.steps import Line, Modifier, Result, Tone
from rules.fading_suns.character import Character, Game

_ORDINALS = ("First", "Second", "Third", "Fourth", "Fifth", "Sixth")


def actions_left(game: Game, character: Character) -> int:
    return max(0, game.most_actions(character) - character.state.actions)


def take_action(game: Game, actor: Character) -> tuple[Character, Modifier]:
    """Use up an action, and give the penalty on any test made with it."""
    if not game.fighting(actor):
        return actor, Modifier("First action", 0)
    used = actor.state.actions
    if not actions_left(game, actor):
        most = game.most_actions(actor)
        spent = {1: "their one action", 2: "both actions", 3: "all three actions"}.get(
            most, f"all {most} actions"
        )
        raise Refusal(f"{actor.name} has used {spent} this round.", Remedy.END_THE_TURN)
    name = f"{_ORDINALS[used]} action" if used < len(_ORDINALS) else f"Action {used + 1}"
    return actor.with_state(actions=used + 1), Modifier(name, -2 * used)


def take_unrolled_action(game: Game, character: Character) -> Result[Character]:
    actor, _ = take_action(game, character)
    return lose_action(actor) if actor.state.stunned else Result((actor,))


def lose_action(actor: Character, *others: Character) -> Result[Character]:
    """What comes of the action that a Stunned character has just taken."""
    return Result(
        (actor.with_state(stunned=False), *others),
        f"{actor.name} is Stunned and loses the action",
        (Line("Stunned", "is used up. The next action goes ahead."),),
        Tone.FAILURE,
        ending="Miss",
    )


def start_turn(game: Game, character: Character) -> Result[Character]:
    after = ready(game, character.with_state(dodging=False))
    lost = character.state.stunned and not after.state.stunned
    return Result((after,), "Stunned, and loses the first action" if lost else "")


def ready(game: Game, character: Character) -> Character:
    if not character.state.stunned or not actions_left(game, character):
        return character
    return take_action(game, character)[0].with_state(stunned=False)


def between_fights(character: Character) -> Character:
    weapons = {name: weapon.but(attacks=0) for name, weapon in character.state.weapons.items()}
    return character.with_weapons(weapons).with_state(actions=0, dodging=False)
