"""What characters do: attack, act, treat and spend."""

from bot.engine.changes import Undo
from bot.engine.context import Context
from bot.engine.records import AnySeat
from bot.engine.reply import Reply
from bot.features import telling
from bot.features.fights import turns
from rules import Action, Attack, FirstAid, Refusal


def attack(context: Context, target: str, request: Attack, character: str | None, note: str | None) -> Reply:
    note = telling.checked_note(note)
    return strike(context, context.actor(character), context.table.find(target), request, note)


def strike(context: Context, attacker: AnySeat, target: AnySeat, request: Attack, note: str = "") -> Reply:
    game = context.game
    if not game.house.pvp and not context.is_gm and target.owner not in {None, context.caller.user}:
        raise Refusal("Players can't attack each other's characters here: the house rule pvp is off.")
    if game.armed(attacker.character, request) != attacker.character:
        context.require_unlocked(attacker, f"hand {attacker.character.name} a weapon that they aren't carrying")
    result = game.attack(attacker.character, target.character, request, context.dice)
    context.undo = Undo.ALWAYS
    return turns.acted(context, attacker, telling.apply(context, result, target, attacker, note))


def act(context: Context, request: Action, target: str | None, character: str | None) -> Reply:
    actor = context.actor(character)
    subject = context.table.find(target) if target else actor
    result = context.game.act(actor.character, request, subject.character)
    return turns.acted(context, actor, telling.apply(context, result, subject, actor))


def treat(context: Context, target: str, aid: FirstAid, character: str | None) -> Reply:
    healer, patient = context.actor(character), context.table.find(target)
    result = context.game.treat(healer.character, patient.character, aid, context.dice)
    context.undo = Undo.ALWAYS
    return turns.acted(context, healer, telling.apply(context, result, patient, healer))


def spend(context: Context, pool: str, amount: int, character: str | None, note: str | None) -> Reply:
    seat, note = context.actor(character), telling.checked_note(note)
    story = telling.apply(context, context.game.spend(seat.character, pool, amount), seat, note=note)
    return Reply(telling.crediting(context, seat, story))
