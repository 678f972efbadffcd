"""What characters do: attack, act, treat and spend."""

from bot.engine.context import Context, checked_note
from bot.engine.reply import Button, Reply, Row, Story
from bot.features.fights import turns
from rules import Action, Attack, Dice, FirstAid, Line, Refusal


def attack(context: Context, target: str, request: Attack, character: str | None, note: str | None) -> Reply:
    note = checked_note(note)
    attacker, victim, game = context.actor(character), context.table.find(target), context.game
    if not game.house.pvp and not context.is_gm and victim.owner not in {None, context.caller.user}:
        raise Refusal("Players can't attack each other's characters here: the house rule pvp is off.")
    if game.armed(attacker.character, request) is not attacker.character:
        context.require_unlocked(f"hand {attacker.character.name} a weapon that they aren't carrying")
    result = game.attack(attacker.character, victim.character, request, context.dice)
    return turns.acted(context, attacker, context.apply(result, [attacker, victim], note))


def aim_pressed(context: Context, turn: int) -> Reply:
    """Offer a button for each target of a plain attack."""
    turns.require_turn(context, turn)
    up = [seat for seat in context.table.to_act() if context.controls(seat)]
    if not up:
        raise Refusal(f"That turn isn't yours. {turns.whose_turn(context)}. To act out of turn, use /attack.")
    actor = min(up, key=lambda seat: seat.owner != context.caller.user)
    others = [context.seat(who) for who in sorted(turns.able(context) - {actor.id})]
    targets = [seat for seat in others if (seat.owner is None) != (actor.owner is None)] or others
    if not targets:
        raise Refusal("Nobody else in the fight is standing. /attack takes any target.")
    # A trial whose result is thrown away, so that an empty gun is reported before a target is chosen.
    context.game.attack(actor.character, targets[0].character, Attack(), Dice(lambda sides: 1))
    weapon = context.game.weapon_name(actor.character, Attack())
    advice = Row("For another weapon, a bet or anyone not listed, use", command="/attack")
    return Reply(
        Story(f"Whom does {actor.character.name} attack?", (Line("With", weapon), advice)),
        private=True,
        buttons=tuple(
            Button(context.label(seat.character), f"strike:{turn}:{actor.id}:{seat.id}:{context.entries}")
            for seat in targets
        ),
    )


async def strike_pressed(context: Context, turn: int, who: int, target: int, entries: int) -> Reply:
    """`entries` is how long the journal was when the targets were offered."""
    turns.require_turn(context, turn)
    last = await context.journal.last_by(context.caller.user)
    if last and last.number > entries:
        raise Refusal("You have acted since these targets were offered, so the button did nothing.")
    return attack(
        context, context.seat(target).character.name, Attack(), context.seat(who).character.name, None
    )


def act(context: Context, request: Action, target: str | None, character: str | None) -> Reply:
    actor = context.actor(character)
    other = context.table.find(target) if target else actor
    result = context.game.act(actor.character, request, other.character)
    return turns.acted(context, actor, context.apply(result, [actor, other]))


def act_pressed(context: Context, turn: int, who: int, mark: int) -> Reply:
    turns.require_turn(context, turn)
    actor = context.require_control(context.seat(who))
    offered = context.game.quick_actions(actor.character) if actor in context.table.to_act() else []
    for action in offered:
        if turns.mark(action) == mark:
            return act(context, action, None, actor.character.name)
    raise Refusal(
        f"{actor.character.name} has done that already, or can't any more, so the button did nothing."
    )


def treat(context: Context, target: str, aid: FirstAid, character: str | None) -> Reply:
    healer, patient = context.actor(character), context.table.find(target)
    result = context.game.treat(healer.character, patient.character, aid, context.dice)
    return turns.acted(context, healer, context.apply(result, [healer, patient]))


def spend(context: Context, pool: str, amount: int, character: str | None, note: str | None) -> Reply:
    seat, note = context.actor(character), checked_note(note)
    return Reply(context.apply(context.game.spend(seat.character, pool, amount), [seat], note))
