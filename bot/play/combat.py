"""What characters do: attack, act, treat and spend."""

from bot.play import turns
from bot.play.scene import Scene, checked_note
from bot.play.story import Button, Reply, Row, Story
from rules import Action, Attack, Dice, FirstAid, Line, Refusal


def attack(scene: Scene, target: str, request: Attack, character: str | None, note: str | None) -> Reply:
    note = checked_note(note)
    attacker, victim, game = scene.actor(character), scene.table.find(target), scene.game
    if not game.house.pvp and not scene.is_gm and victim.owner not in {None, scene.caller.user}:
        raise Refusal("Players can't attack each other's characters here: the house rule pvp is off.")
    if game.armed(attacker.character, request) is not attacker.character:
        scene.require_unlocked(f"hand {attacker.character.name} a weapon that they aren't carrying")
    result = game.attack(attacker.character, victim.character, request, scene.dice)
    return turns.acted(scene, attacker, scene.apply(result, [attacker, victim], note))


def aim_pressed(scene: Scene, turn: int) -> Reply:
    """Offer a button for each target of a plain attack."""
    turns.require_turn(scene, turn)
    up = [seat for seat in scene.table.to_act() if scene.controls(seat)]
    if not up:
        raise Refusal(f"That turn isn't yours. {turns.whose_turn(scene)}. To act out of turn, use /attack.")
    actor = min(up, key=lambda seat: seat.owner != scene.caller.user)
    others = [scene.seat(who) for who in sorted(turns.able(scene) - {actor.id})]
    targets = [seat for seat in others if (seat.owner is None) != (actor.owner is None)] or others
    if not targets:
        raise Refusal("Nobody else in the fight is standing. /attack takes any target.")
    # A trial whose result is thrown away, so that an empty gun is reported before a target is chosen.
    scene.game.attack(actor.character, targets[0].character, Attack(), Dice(lambda sides: 1))
    weapon = scene.game.weapon_name(actor.character, Attack())
    advice = Row("For another weapon, a bet or anyone not listed, use", command="/attack")
    return Reply(
        Story(f"Whom does {actor.character.name} attack?", (Line("With", weapon), advice)),
        private=True,
        buttons=tuple(
            Button(scene.label(seat.character), f"strike:{turn}:{actor.id}:{seat.id}:{scene.entries}")
            for seat in targets
        ),
    )


async def strike_pressed(scene: Scene, turn: int, who: int, target: int, entries: int) -> Reply:
    """`entries` is how long the journal was when the targets were offered."""
    turns.require_turn(scene, turn)
    last = await scene.journal.last_by(scene.caller.user)
    if last and last.number > entries:
        raise Refusal("You have acted since these targets were offered, so the button did nothing.")
    return attack(scene, scene.seat(target).character.name, Attack(), scene.seat(who).character.name, None)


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
