"""What characters do: act, treat and spend."""

from dataclasses import replace

from bot.engine import involve, jobs, knowledge, permissions
from bot.engine.changes import Undo
from bot.engine.components import Button
from bot.engine.context import Context
from bot.engine.handlers import handles
from bot.engine.records import AnySeat
from bot.engine.reply import Redirection, Reply
from bot.features.common import telling
from bot.features.fights import presses, prompts, turns
from bot.features.fights.buttons import WHOEVER_PRESSES, GiveFirstAid, QuickAction
from rules import Action, Attack, FirstAid, Refusal, Result
from rules.core.model import Character
from rules.game import deeds
from rules.play import merging


def act(context: Context, request: Action, target: str | None, character: str | None) -> Reply:
    actor = involve.doer(context, character)
    reply = _act(context, actor, request, involve.anyone(context, target) if target else actor)
    return telling.with_figures_of([actor], reply) if request.weapon or request.amount else reply


def _act(context: Context, actor: AnySeat, request: Action, subject: AnySeat) -> Reply:
    if actor.character.unseen:
        result = _act_as_known(context, actor, request, subject)
    else:
        result = context.game.act(actor.character, request, subject.character)
    return turns.acted(context, [actor], telling.apply(context, result, subject, actor))


def _act_as_known(context: Context, actor: AnySeat, request: Action, subject: AnySeat) -> Result[Character]:
    """A secret weapon is meant only if someone who knows of it names it, and then it comes out."""
    game, known = context.game, knowledge.known(context, actor, in_private=request.weapon is not None)
    result = game.act(known, request, known if subject.id == actor.id else subject.character)
    if request.weapon:
        context.table.tell_of_weapon(actor, game.attacks.weapon_name(known, Attack(weapon=request.weapon)))
    characters = [
        merging.merged(game, known, after, actor.character) if after.name == known.name else after
        for after in result.characters
    ]
    return replace(result, characters=tuple(characters))


def treat(context: Context, target: str, aid: FirstAid, character: str | None) -> Reply:
    return _treat(context, involve.doer(context, character), involve.anyone(context, target), aid)


def _treat(context: Context, healer: AnySeat, patient: AnySeat, aid: FirstAid) -> Reply:
    result = context.game.treat(healer.character, patient.character, aid, context.dice)
    context.undo = Undo.ALWAYS
    return turns.acted(context, [healer], telling.apply(context, result, patient, healer))


def spend(context: Context, pool: str, amount: int, character: str | None, note: str | None) -> Reply:
    seat, note = involve.doer(context, character), telling.checked_note(note)
    story = telling.apply(context, deeds.spend(context.game, seat.character, pool, amount), seat, note=note)
    return telling.with_figures_of([seat], Reply(telling.crediting(context, seat, story)))


@handles(QuickAction, jobs.play)
def _act_by_button(context: Context, press: QuickAction) -> Reply:
    fight = presses.require_turn(context, press.turn)
    with prompts.redirecting(context, fight):
        holders = context.table.to_act(fight)
        if press.who == WHOEVER_PRESSES:
            seats = [seat for seat in holders if permissions.plays(context, seat)]
            if not seats:
                raise Refusal(f"That turn isn't yours. {prompts.whose_turn(context.table, fight)}.")
            actor = involve.doer(context, None) if len(seats) > 1 else seats[0]
        else:
            actor = permissions.require_control(context, involve.numbered(context, press.who))
        name = actor.character.name
        offered = deeds.quick_actions(context.game, actor.character) if actor in holders else ()
        action = next((action for action in offered if prompts.checksum_of(action) == press.checksum), None)
        if action is None:
            raise Refusal(f"{name} has done that already, or can't any more, so the button did nothing.")
        if press.sure or not prompts.is_final(action):
            actor = context.table.note_place(actor, context.caller.channel)
            return _act(context, actor, action, actor)
    confirm = Button(f"Yes, {action.action}", replace(press, sure=True), danger=True)
    raise Redirection(f"{name} would take no more turns in this fight. Are you sure?", (confirm,))


@handles(GiveFirstAid, jobs.play)
def _treat_by_button(context: Context, press: GiveFirstAid) -> Reply:
    if press.turn is None:
        patient = involve.numbered(context, press.patient).character.name
        return _first_aid(context, presses.whoever_does_it(context, f"Who treats {patient}?"), press.patient)
    fight = presses.require_turn(context, press.turn)
    healer, *_ = presses.require_own_holders(context, fight)
    with prompts.redirecting(context, fight):
        return _first_aid(context, healer, press.patient)


def _first_aid(context: Context, healer: AnySeat, who: int) -> Reply:
    patient = involve.numbered(context, who)
    if not context.game.harm.needs_first_aid(patient.character):
        raise Refusal(f"{patient.character.name} no longer needs it, so the button did nothing.")
    return _treat(context, context.table.note_place(healer, context.caller.channel), patient, FirstAid())
