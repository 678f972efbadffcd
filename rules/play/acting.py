"""Every small action: the game's own, and those of all games that reach another character's hold or pack."""

from dataclasses import replace

from rules.basics import choices, names
from rules.basics.choices import Choice
from rules.basics.errors import OutOfReach, Refusal, Remedy
from rules.core import packs
from rules.core.ground import in_metres
from rules.core.model import Character
from rules.core.requests import Action, Attack
from rules.dice.roller import Dice
from rules.facts.events import LetGo, PickedUpWeapon
from rules.game import bonds, deeds, dropping, moves
from rules.game.game import Game
from rules.game.results import Result
from rules.play import belongings

PICK_UP, ESCAPE, LET_GO = "pick up", "escape", "let go"
_OTHER_NAMES = {"pickup": PICK_UP, "release": LET_GO, "breakfree": ESCAPE}


def shared_action(text: str) -> str | None:
    """Give the action of every game that the text means, if it is one."""
    return names.exact(text, (PICK_UP, ESCAPE, LET_GO), _OTHER_NAMES)


def offers(game: Game, actor: Character) -> list[Choice]:
    """Offer the game's own actions, and any of the shared ones that there is occasion for."""
    in_a_hold = [action.action for action in _in_a_hold(game, actor)]
    return [*choices.plain(in_a_hold), *game.choices("action", actor), *choices.plain([PICK_UP])]


def quick_actions(game: Game, actor: Character) -> list[Action]:
    """List the actions that would help right now, and the stances that are open to the actor."""
    if game.down(actor) or not game.turns.actions_left(actor):
        return []
    return [*_in_a_hold(game, actor), *to_pick_up(actor, actor), *deeds.quick_actions(game, actor)]


def to_pick_up(actor: Character, owner: Character) -> list[Action]:
    """List an action for each of an owner's weapons that lies at the actor's feet."""
    found = []
    for sign in dropping.signs(owner):
        if not dropping.metres_to(actor, owner, sign.name):
            found.append(Action(action=PICK_UP, weapon=sign.name))
    return found


def _in_a_hold(game: Game, actor: Character) -> list[Action]:
    found = []
    if bonds.of(actor, "held") and _way_out(game):
        found.append(Action(action=ESCAPE))
    if bonds.of(actor, "holds"):
        found.append(Action(action=LET_GO))
    return found


def _way_out(game: Game) -> str | None:
    for move in moves.listed(game).values():
        if move.escape:
            return move.name
    return None


def is_concerned(action: Action, actor: Character, other: Character) -> bool:
    """Say whether a shared action that names no target is about this other character."""
    name = shared_action(action.action)
    if name == ESCAPE:
        return bonds.is_holding(other, actor)
    if name == LET_GO:
        return bonds.is_holding(actor, other)
    lying = [sign.name for sign in dropping.signs(other)]
    return name == PICK_UP and bool(names.match(action.weapon, lying) if action.weapon else lying)


def act(game: Game, actor: Character, action: Action, target: Character, dice: Dice) -> Result[Character]:
    """Take any small action. `target` is the actor themselves for one that concerns nobody else."""
    name = shared_action(action.action)
    if name is None:
        return game.act(actor, action, target)
    if action.amount is not None or (action.weapon and name != PICK_UP):
        raise Refusal(f"To {name}, leave out that option.")
    if name == PICK_UP:
        return _pick_up(game, actor, target, action.weapon)
    if name == LET_GO:
        return _let_go(actor, target)
    if bonds.of(actor, "held") and target.name == actor.name:
        raise Refusal(f"{actor.name} can escape only where their fight is played.")
    if not bonds.is_holding(target, actor):
        raise Refusal(f"Nobody here is holding {actor.name}.")
    return game.attack(actor, target, Attack(move=_way_out(game) or ESCAPE), dice)


def _let_go(actor: Character, held: Character) -> Result[Character]:
    """It takes no action."""
    if not bonds.is_holding(actor, held):
        raise Refusal(f"{actor.name} is holding nobody here.")
    characters = bonds.without(actor, "holds"), bonds.without(held, "held")
    return Result(characters, (LetGo(actor.who, held.who),))


def _pick_up(game: Game, actor: Character, owner: Character, text: str | None) -> Result[Character]:
    """One action gathers all of that name, since several may have been thrown."""
    deeds.begin(game, actor, Action(action=PICK_UP))
    lying = {sign.name: sign.count for sign in dropping.signs(owner)}
    if not lying:
        raise Refusal("No such weapon lies on the ground." if text else "No weapon lies on the ground.")
    name = names.find(text, lying, "weapon on the ground") if text else next(iter(lying))
    if metres := dropping.metres_to(actor, owner, name):
        remedy = Remedy.MOVE if actor.in_fight else Remedy.JOIN_THE_FIGHT
        raise OutOfReach(f"The {name} lies {in_metres(metres)} from {actor.name}.", remedy)
    spent = game.turns.take_action(actor)
    if spent.is_lost:
        return spent

    actor, event = spent.character, PickedUpWeapon(actor.who, name, owner.who)
    if owner.name == actor.name:
        return Result((dropping.recover(game, actor, name),), (event,))
    still_lying = {other: count for other, count in packs.lying(owner).items() if other != name}
    done = belongings.hand_over(game, owner.with_state(dropped=still_lying), actor, name, lying[name])
    return Result((done.taker, done.giver), (replace(event, weapon=done.name),))
