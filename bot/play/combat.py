"""What characters do: attack, act, treat and spend."""

from bot.play import turns
from bot.play.scene import Scene, checked_note
from bot.play.story import Reply
from rules import Action, Attack, FirstAid, Refusal


def attack(scene: Scene, target: str, request: Attack, character: str | None, note: str | None) -> Reply:
    note = checked_note(note)
    attacker, victim, game = scene.actor(character), scene.table.find(target), scene.game
    if not game.house.pvp and not scene.is_gm and victim.owner not in {None, scene.caller.user}:
        raise Refusal("Players can't attack each other's characters here: the house rule pvp is off.")
    if game.armed(attacker.character, request) is not attacker.character:
        scene.require_unlocked(f"hand {attacker.character.name} a weapon that they aren't carrying")
    result = game.attack(attacker.character, victim.character, request, scene.dice)
    return turns.acted(scene, attacker, scene.apply(result, [attacker, victim], note))


def act(scene: Scene, request: Action, target: str | None, character: str | None) -> Reply:
    actor = scene.actor(character)
    other = scene.table.find(target) if target else actor
    result = scene.game.act(actor.character, request, other.character)
    return turns.acted(scene, actor, scene.apply(result, [actor, other]))


def act_pressed(scene: Scene, turn: int, who: int, mark: int) -> Reply:
    turns.require_turn(scene, turn)
    actor = scene.require_control(scene.seat(who))
    offered = scene.game.quick_actions(actor.character) if actor in scene.table.to_act() else []
    for action in offered:
        if turns.mark(action) == mark:
            return act(scene, action, None, actor.character.name)
    raise Refusal(
        f"{actor.character.name} has done that already, or can't any more, so the button did nothing."
    )


def treat(scene: Scene, target: str, aid: FirstAid, character: str | None) -> Reply:
    healer, patient = scene.actor(character), scene.table.find(target)
    result = scene.game.treat(healer.character, patient.character, aid, scene.dice)
    return turns.acted(scene, healer, scene.apply(result, [healer, patient]))


def spend(scene: Scene, pool: str, amount: int, character: str | None, note: str | None) -> Reply:
    seat, note = scene.actor(character), checked_note(note)
    return Reply(scene.apply(scene.game.spend(seat.character, pool, amount), [seat], note))
