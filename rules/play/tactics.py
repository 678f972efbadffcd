"""How a fighter attacks when nobody chooses for them one by one."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from rules.basics import names
from rules.basics.errors import Refusal
from rules.core import packs
from rules.core.model import Character
from rules.core.requests import Action, Attack
from rules.dice.roller import Dice, trial_dice
from rules.game import reaching, travel
from rules.game.game import Game
from rules.game.results import Result
from rules.game.travel import Destination
from rules.play import acting, blasts
from rules.play.blasts import NOBODY, Crowd


def obstacle(game: Game, attacker: Character, target: Character, attack: Attack) -> Refusal | None:
    """Give the refusal that this attack would meet, or None. It is tried on dice that are nobody's."""
    try:
        game.attack(attacker, target, attack, trial_dice())
    except Refusal as refusal:
        return refusal
    return None


def fitted(game: Game, attacker: Character, attack: Attack) -> Attack:
    """Give the attack without its range if their weapon has none, since several may be given one range."""
    if game.attacks.range_bands(attacker, attack):
        return attack
    return replace(attack, range=None)


def preparation(game: Game, attacker: Character, attack: Attack) -> Action | None:
    """Give the small action that a sensible fighter would take first. One with no weapon left picks one up."""
    if attacker.state.dropped and not attack.move:
        lying = [action.weapon for action in acting.to_pick_up(attacker, attacker) if action.weapon]
        wanted = names.exact(attack.weapon, lying) if attack.weapon else next(iter(lying), None)
        is_needed = (
            not packs.is_in_use(attacker, wanted or "") if attack.weapon else _is_unarmed(game, attacker)
        )
        if wanted and is_needed:
            return Action(action=acting.PICK_UP, weapon=wanted)
    return game.attacks.preparation(attacker, attack)


def _is_unarmed(game: Game, character: Character) -> bool:
    return all(arm.name == game.attacks.bare_hands for arm in game.attacks.arms(character))


def chosen(game: Game, attacker: Character, target: Character, attack: Attack) -> Attack:
    """Give the attack as this fighter would make it. If the weapon in hand is past using, they take another."""
    attack = fitted(game, attacker, attack)
    if attack.weapon or attack.move or preparation(game, attacker, attack):
        return attack
    rested = game.turns.between_fights(attacker)  # Being spent for this round is no reason to change weapons.
    if _can_be_used(game, rested, target, attack):
        return attack
    for option in game.attacks.options(attacker):
        other = fitted(game, attacker, replace(attack, weapon=option.attack.weapon))
        if _can_be_used(game, rested, target, other):
            return other
    return attack


def _can_be_used(game: Game, attacker: Character, target: Character, attack: Attack) -> bool:
    """Distance is a reason to move, and not to change weapons."""
    if reaching.metres_between(attacker, target):
        attacker = reaching.beside(attacker, target)
    return not obstacle(game, attacker, target, attack)


def attack_or_prepare(
    game: Game, attacker: Character, target: Character, attack: Attack, dice: Dice
) -> Result[Character]:
    """Make the attack. One who must first stand or reload does that instead, and is alone in the result."""
    attack = fitted(game, attacker, attack)
    if action := preparation(game, attacker, attack):
        return acting.act(game, attacker, action, attacker, dice)
    try:
        return game.attack(attacker, target, attack, dice)
    except Refusal:  # Rules refuse before they roll.
        other = chosen(game, attacker, target, attack)
        return game.attack(attacker, target, other, dice)


def would_close_in(game: Game, attacker: Character, target: Character, attack: Attack) -> bool:
    """Say whether only distance keeps them from making the attack as they would choose to."""
    if not reaching.metres_between(attacker, target):
        return False
    attack = chosen(game, attacker, target, attack)
    if preparation(game, attacker, attack) or reaching.reaches(game, attacker, target, attack):
        return False
    return _can_be_used(game, game.turns.between_fights(attacker), target, attack)


def close_in(
    game: Game, attacker: Character, target: Character, attack: Attack
) -> tuple[Result[Character] | None, bool]:
    """Move until the attack reaches or the turn runs out. Give that as one move, and whether they can attack.

    There is no move for one who has gone as far as they can in this round.
    """
    moved: Result[Character] | None = None
    while target.position and would_close_in(game, attacker, target, attack):
        if game.movement.furthest(attacker) <= 0:
            return moved, False
        step = travel.go(game, attacker, Destination(target.name, target.position.spot))
        actions_left = game.turns.actions_left(step.character)
        was_counted = actions_left < game.turns.actions_left(attacker)
        has_time = actions_left > 0 and (was_counted or not travel.took_an_action(step))
        moved, attacker = travel.as_one(moved, step), step.character
        if step.is_lost or not has_time:
            return moved, False
    return moved, True


def _may_blast(game: Game, attacker: Character, attack: Attack) -> bool:
    """Say whether any weapon that they might attack with covers an area of the ground."""
    if attacker.position is None:
        return False
    if attack.weapon or attack.move:
        return blasts.is_one(game, attacker, attack)
    return any(blasts.is_one(game, attacker, Attack(weapon=arm.name)) for arm in game.attacks.arms(attacker))


def clear_of_friends(
    game: Game, attacker: Character, target: Character, attack: Attack, crowd: Crowd
) -> Attack:
    """Give the attack, with another weapon if theirs would catch a friend. Refuse if there is no choice."""
    friends = blasts.beside(target, crowd.friends)
    if not (friends and _may_blast(game, attacker, attack)):
        return attack
    as_made = chosen(game, attacker, target, attack)
    if not blasts.is_one(game, attacker, as_made):
        return attack
    rested = game.turns.between_fights(attacker)
    for option in [] if attack.weapon else game.attacks.options(attacker):
        other = fitted(game, attacker, replace(attack, weapon=option.attack.weapon))
        if not blasts.is_one(game, attacker, other) and _can_be_used(game, rested, target, other):
            return other
    caught = names.listing(friend.name for friend in friends)
    raise Refusal(f"The {game.attacks.weapon_name(attacker, as_made)} would catch {caught}.")


def _attack_among(
    game: Game, attacker: Character, target: Character, attack: Attack, dice: Dice, crowd: Crowd
) -> list[Result[Character]]:
    """Do as `attack_or_prepare` does. A weapon that covers an area has a result for each whom it catches."""
    if _may_blast(game, attacker, attack):
        as_made = chosen(game, attacker, target, attack)
        if blasts.is_one(game, attacker, as_made) and not preparation(game, attacker, as_made):
            return blasts.fire(game, attacker, target, as_made, dice, crowd)
    return [attack_or_prepare(game, attacker, target, attack, dice)]


def press_the_attack(
    game: Game, attacker: Character, target: Character, attack: Attack, dice: Dice, crowd: Crowd = NOBODY
) -> list[Result[Character]]:
    """Attack or get ready to, after closing in if need be. Give any move, and then what came of the attack."""
    attack = clear_of_friends(game, attacker, target, attack, crowd)
    try:
        return _attack_among(game, attacker, target, attack, dice, crowd)
    except Refusal:
        if not would_close_in(game, attacker, target, attack):
            raise
    moved, can_attack = close_in(game, attacker, target, attack)
    if moved and can_attack:
        return [moved, *_attack_among(game, moved.character, target, attack, dice, crowd)]
    return [moved] if moved else []


def within_reach(
    game: Game, attacker: Character, targets: Sequence[Character], attack: Attack, crowd: Crowd = NOBODY
) -> list[int]:
    """Give the indexes of the targets whom the attack reaches, or if it reaches none, of the nearest.

    An attack on an area passes over those who stand among friends, if there are any others.
    """
    indexes = list(range(len(targets)))
    if attacker.position is None:
        return indexes
    attack = fitted(game, attacker, attack)
    if blasts.is_one(game, attacker, attack):
        indexes = [index for index in indexes if not blasts.beside(targets[index], crowd.friends)] or indexes
    if reached := [index for index in indexes if reaching.reaches(game, attacker, targets[index], attack)]:
        return reached
    metres = {index: reaching.metres_between(attacker, targets[index]) or 0 for index in indexes}
    return [index for index in indexes if metres[index] == min(metres.values())]


def spread(
    game: Game,
    turn: int,
    targets: Sequence[Character],
    attacker: Character,
    attack: Attack,
    crowd: Crowd = NOBODY,
) -> int | None:
    """Give the index of the attacker's target, or None if there is nobody to attack.

    Attackers take each target in turn, passing over the fallen, themselves, and any who aren't `within_reach`.
    """
    able = [
        index for index, target in enumerate(targets) if not game.down(target) and target.name != attacker.name
    ]
    reached = within_reach(game, attacker, [targets[index] for index in able], attack, crowd)
    likely = [able[place] for place in reached]
    if not likely:
        return None
    if len(likely) < len(able):
        return likely[turn % len(likely)]
    return min(likely, key=lambda index: (index - turn) % len(targets))


def beside_the_target(
    game: Game, attacker: Character, target: Character, attack: Attack
) -> tuple[Character, bool]:
    """Give the attacker after closing in, and whether the attack has to wait for a later turn."""
    with suppress(Refusal):
        named = replace(attack, weapon=game.attacks.weapon_name(attacker, attack))
        moved, can_attack = close_in(game, attacker, target, named)
        if moved and can_attack:
            return moved.character, False
    return reaching.beside(game.turns.between_fights(attacker), target), True
