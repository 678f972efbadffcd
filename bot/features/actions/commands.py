"""What characters do: act, treat and spend."""

from dataclasses import replace

from bot.engine import involve, jobs, knowledge, permissions, sheet_secrets, which_fight
from bot.engine.changes import Undo
from bot.engine.components import Button
from bot.engine.context import Context
from bot.engine.fight_records import Fight
from bot.engine.handlers import handles
from bot.engine.records import AnySeat
from bot.engine.reply import Redirection, Reply
from bot.engine.story import Pointer
from bot.features.common import telling
from bot.features.fights import holds, presses, prompts, quick_buttons, turns
from bot.features.fights.buttons import WHOEVER_PRESSES, GiveFirstAid, QuickAction
from rules import Action, Attack, FirstAid, Refusal, Result
from rules.basics import names, spans
from rules.basics.choices import Choice
from rules.basics.errors import TooManyWays
from rules.core import packs
from rules.core.model import Character
from rules.dice.odds import percent
from rules.dice.roller import trial_dice
from rules.game import bonds, deeds, hours, medicine
from rules.game.game import Game
from rules.play import acting, merging


def act(context: Context, request: Action, target: str | None, character: str | None) -> Reply:
    """Take a small action or a stance. With no target, it is done to the actor."""
    actor = involve.doer(context, character)
    subject = involve.anyone(context, target) if target else _whom_it_concerns(context, actor, request)
    reply = _act(context, actor, request, subject)
    if request.weapon or request.amount:
        return telling.with_figures_of([actor], reply)
    return reply


def _whom_it_concerns(context: Context, actor: AnySeat, request: Action) -> AnySeat:
    """Give the other side of a hold, or the owner of a weapon on the ground. For anything else, the actor."""
    if not acting.shared_action(request.action) or acting.is_concerned(
        request, actor.character, actor.character
    ):
        return actor
    table = context.table
    found = [
        seat for seat in table.seats.values() if acting.is_concerned(request, actor.character, seat.character)
    ]
    fight = table.fight_joined_by(actor)
    nearest = [seat for seat in found if table.fight_joined_by(seat) == fight] or found
    if len(nearest) > 1:
        return involve.chosen(context, "Whose is it?", nearest)[0]
    return involve.seat(context, nearest[0]) if nearest else actor


def _act(context: Context, actor: AnySeat, request: Action, subject: AnySeat) -> Reply:
    shared = acting.shared_action(request.action)
    if subject.id == actor.id and (slipped := holds.slip_out(context.table, actor, shared)):
        return Reply(telling.crediting(context, actor, slipped))
    is_held_unseen = subject.id == actor.id and bonds.of(actor.character, "held")
    if shared == acting.ESCAPE and is_held_unseen and which_fight.is_in_an_unknown_one(context, actor):
        raise Refusal(f"{actor.character.name} can't escape just now. Ask a GM.")
    if shared == acting.PICK_UP:
        _require_leave_to_take(context, actor, subject)
    if actor.secrets and not shared:
        result = _act_as_known(context, actor, request, subject)
    else:
        result = acting.act(context.game, actor.character, request, subject.character, context.dice)
    if result.rolled:
        context.undo = Undo.ALWAYS
    story = telling.keep_and_tell(context, result, subject, actor)
    if shared == acting.LET_GO:  # It is no deed, and can be done at any time.
        return Reply(telling.crediting(context, actor, story))
    return turns.reply_to_deed(context, [actor], story)


def _require_leave_to_take(context: Context, actor: AnySeat, owner: AnySeat) -> None:
    house, table = context.game.house, context.table
    fight = table.fight_joined_by(owner)
    is_elsewhere = fight and (table.fight_of(actor) != fight or not knowledge.can_see(context, fight.channel))
    if is_elsewhere and owner.character.state.dropped:
        raise Refusal("That weapon lies in another scene, and can be picked up only there.")
    if owner.id == actor.id:
        return
    if house.lock_sheets:
        permissions.require_gm(context, "take things while the house rule lock_sheets is on")
    if not house.pvp and owner.owner not in {None, context.caller.user}:
        permissions.require_gm(context, "take another player's weapon while the house rule pvp is off")


def _act_as_known(context: Context, actor: AnySeat, request: Action, subject: AnySeat) -> Result[Character]:
    """Act with only what is known of the actor's sheet, and then lay the changes over the whole of it.

    A secret weapon is meant only if someone who knows of it names it, and then it comes out.
    So does a secret store of theirs that a reload draws on.
    """
    game = context.game
    known = knowledge.known(context, actor, in_private=True).but(unseen=frozenset())
    if request.weapon is None:
        known = sheet_secrets.without_secrets(known, _secrets_but_for_stores(context, actor))
    target = known if subject.id == actor.id else subject.character
    result = game.act(known, request, target)
    if request.weapon:
        weapon = game.attacks.weapon_name(known, Attack(weapon=request.weapon))
        context.table.tell_of_weapon(actor, weapon)

    characters = []
    for after in result.characters:
        if after.name == known.name:
            characters.append(_laid_over(game, known, after, actor.character))
        else:
            characters.append(after)
    return replace(result, characters=tuple(characters))


def _laid_over(game: Game, was: Character, after: Character, whole: Character) -> Character:
    """Give the whole character with what a deed has changed, on their sheet and in their state."""
    changes = {field: value for field, value in after.state if getattr(was.state, field) != value}
    sheet = merging.merged(game, was, after, whole).sheet
    return whole.but(sheet=sheet).with_state(**changes)


def _secrets_but_for_stores(context: Context, seat: AnySeat) -> dict[str, int]:
    """Give their secrets that aren't known here, other than things that only lie in their pack."""
    character = seat.character
    secrets = sheet_secrets.with_told_parts(seat, lambda scene: not context.table.is_in_view(scene))
    for name in character.sheet.items:
        if not packs.is_in_use(character, name):
            secrets.pop(sheet_secrets.THING + name, None)
    return secrets


def treat(context: Context, target: str, aid: FirstAid, character: str | None) -> Reply:
    """Have a character whom the caller controls treat the target. Surgery and care show their odds first."""
    healer = involve.doer(context, character)
    patient = involve.anyone(context, target)
    return _treat_once_sure(context, healer, patient, medicine.spelt(aid))


def _treat_once_sure(context: Context, healer: AnySeat, patient: AnySeat, aid: FirstAid) -> Reply:
    if aid.kind:
        question = _what_is_at_stake(context, healer, patient, aid)
        context.ask_by_buttons(question, [Choice("yes", "Operate" if aid.kind == "surgery" else "Give care")])
    return _treat(context, healer, patient, aid)


def _what_is_at_stake(context: Context, healer: AnySeat, patient: AnySeat, aid: FirstAid) -> str:
    """Give the odds of surgery or care and the time that it would save, as far as the caller may know them."""
    game = context.game
    giver = knowledge.known(context, healer, in_private=True)
    taker = knowledge.known(context, patient, in_private=True)
    opening = f"{str(aid.kind).capitalize()} by {giver.name} for {taker.name}"
    try:
        prospect = medicine.prospect(game, giver, taker, aid)
    except TooManyWays:
        return (
            f"{opening} has too many dice for exact odds. It shortens their healing, or harms them if it fails."
        )
    if not knowledge.may_know(context, taker):
        return f"{opening} works {percent(prospect.of_success)} of the time, and harms them if it fails."

    text = f"{opening}'s {prospect.ailment} works {percent(prospect.of_success)} of the time."
    if prospect.points_back:
        text += f" It gives back {prospect.points_back} {prospect.ailment}."
    now, then = prospect.hours_now, prospect.hours_if_it_works
    if now is not None and then is not None:
        if then < now:
            text += f" That saves {spans.exactly(now - then)}, out of {spans.exactly(now)}."
        else:
            text += f" Healing still takes {spans.exactly(now)}."
        if at_work := hours.at_work(game, taker):
            text += f" Those times don't count {names.listing(at_work)}."
    if prospect.harm:
        text += f" A failure does {prospect.harm} harm."
        if times := sorted(prospect.hours_if_it_fails):
            how_long = spans.exactly(times[-1]) if len(times) == 1 else f"up to {spans.exactly(times[-1])}"
            text += f" Healing would then take {how_long}."
    if prospect.of_death:
        text += f" In all, {taker.name} dies {percent(prospect.of_death)} of the time."
    if aid.wound is None and medicine.FIRST_AID in medicine.open_treatments(game, taker):
        text += " First aid is safe, and still open to anyone who hasn't just failed at it."
    return text


def _treat(context: Context, healer: AnySeat, patient: AnySeat, aid: FirstAid) -> Reply:
    result = context.game.treat(healer.character, patient.character, aid, context.dice)
    context.undo = Undo.ALWAYS
    story = telling.keep_and_tell(context, result, patient, healer)
    after = result.characters[-1]
    if aid.kind is None and not (result.success or after.in_fight) and context.game.harm.failed_healers(after):
        again = Pointer(
            "Anyone who hasn't just failed can try now. For another try, a GM uses", command="/time rounds:1"
        )
        story = replace(story, lines=(*story.lines, again))
    return turns.reply_to_deed(context, [healer], story)


def spend(context: Context, pool: str, amount: int, character: str | None, note: str | None) -> Reply:
    """Spend points from a character's pool. It takes no action, so a fight doesn't count it."""
    seat = involve.doer(context, character)
    note = telling.checked_note(note)
    result = deeds.spend(context.game, seat.character, pool, amount, context.dice)
    story = telling.keep_and_tell(context, result, seat, note=note)
    story = telling.crediting(context, seat, story)
    return telling.with_figures_of([seat], Reply(story))


@handles(QuickAction, jobs.play)
def _act_by_button(context: Context, press: QuickAction) -> Reply:
    fight = presses.require_turn(context, press.turn)
    with prompts.redirecting(context, fight):
        holders = context.table.to_act(fight)
        actor = _actor_of(context, fight, press, holders)
        action = _action_of(context, fight, press, actor)
        if press.sure or not quick_buttons.is_final(action):
            actor = context.table.note_place(actor, context.caller.channel)
            return _act(context, actor, action, _whom_it_concerns(context, actor, action))
    # This is outside `redirecting`, which would put the turn's buttons in place of this one.
    confirm = Button(f"Yes, {action.action}", replace(press, sure=True), danger=True)
    question = f"{actor.character.name} would take no more turns. Are you sure?"
    raise Redirection(question, (confirm,))


def _actor_of(context: Context, fight: Fight, press: QuickAction, holders: list[AnySeat]) -> AnySeat:
    """Give whom a button is for: the one whom it names, or else a holder whom the caller plays."""
    if press.who != WHOEVER_PRESSES:
        named = involve.numbered(context, press.who)
        return permissions.require_control(context, named)
    played = [seat for seat in holders if permissions.plays(context, seat)]
    if not played:
        raise Refusal(f"That turn isn't yours. {prompts.whose_turn(context.table, fight)}.")
    if len(played) == 1:
        return played[0]
    return involve.doer(context, None)


def _action_of(context: Context, fight: Fight, press: QuickAction, actor: AnySeat) -> Action:
    """Give the action that a button stands for. Refuse if it is no longer open to the actor."""
    if actor in context.table.to_act(fight):
        for action in quick_buttons.open_to(context.table, fight, actor):
            if quick_buttons.checksum_of(action) == press.checksum:
                return action
    name = actor.character.name
    raise Refusal(f"{name} has done that already, or can't any more, so the button did nothing.")


@handles(GiveFirstAid, jobs.play)
def _treat_by_button(context: Context, press: GiveFirstAid) -> Reply:
    if press.turn is None:
        return _treat_after_a_fight(context, involve.numbered(context, press.patient))
    fight = presses.require_turn(context, press.turn)
    healer = presses.require_own_holders(context, fight)[0]
    with prompts.redirecting(context, fight):
        return _first_aid(context, healer, press.patient)


def _treat_after_a_fight(context: Context, patient: AnySeat) -> Reply:
    """Give first aid, or once that is done or has failed ask which of care and surgery is meant."""
    name = patient.character.name
    healer = presses.whoever_can_do_it(context, f"Who treats {name}?")
    kinds = medicine.open_treatments(context.game, patient.character, healer.character)
    if healer.id == patient.id and "surgery" in kinds:  # Nobody operates on themselves.
        kinds.remove("surgery")
    if not kinds or medicine.FIRST_AID in kinds:
        return _first_aid(context, healer, patient.id)
    kind = kinds[0]
    if len(kinds) > 1:
        choices = [Choice(each, each.capitalize()) for each in kinds]
        question = f"{healer.character.name} can do no more for {name} with first aid. What next?"
        kind = context.ask_by_buttons(question, choices)
    healer = context.table.note_place(healer, context.caller.channel)
    return _treat_once_sure(context, healer, patient, FirstAid(kind=kind))


def _first_aid(context: Context, healer: AnySeat, who: int) -> Reply:
    patient = involve.numbered(context, who)
    if not context.game.harm.is_helped_by_first_aid(patient.character):
        # A trial is refused as /treat would be, with the cause and whatever is still open.
        context.game.treat(healer.character, patient.character, FirstAid(), trial_dice())
        raise Refusal(f"First aid can do no more for {patient.character.name}, so the button did nothing.")
    healer = context.table.note_place(healer, context.caller.channel)
    return _treat(context, healer, patient, FirstAid())
