"""Attacking and acting by a turn's buttons."""

from bot.engine.components import Button
from bot.engine.context import Context
from bot.engine.handlers import looks, plays
from bot.engine.reply import Reply
from bot.engine.story import Row, Story
from bot.features import actions, telling
from bot.features.fights import prompts, turns
from bot.features.fights.buttons import Aim, QuickAction, Strike
from rules import Attack, Dice, Line, Refusal


@looks(Aim)
def _offer_targets(context: Context, press: Aim) -> Reply:
    table, game = context.table, context.game
    fight = turns.require_turn(context, press.turn)
    up = [seat for seat in table.to_act(fight) if context.controls(seat)]
    if not up:
        raise Refusal(
            f"That turn isn't yours. {prompts.whose_turn(table, fight)}. To act out of turn, use /attack."
        )
    actor = min(up, key=lambda seat: seat.owner != context.caller.user)
    others = table.standing(sorted(set(fight.order.combatants) - {actor.id}))
    targets = [seat for seat in others if (seat.owner is None) != (actor.owner is None)] or others
    if not targets:
        raise Refusal("Nobody else in the fight is standing. /attack takes any target.")
    # A trial whose result is thrown away, so that an empty gun is reported before a target is chosen.
    game.attack(actor.character, targets[0].character, Attack(), Dice(lambda sides: 1))
    weapon = game.weapon_name(actor.character, Attack())
    advice = Row("For another weapon, a bet or anyone not listed, use", command="/attack")
    buttons = tuple(
        Button(
            telling.choice(game, seat.character).label, Strike(press.turn, actor.id, seat.id, context.entries)
        )
        for seat in targets
    )
    story = Story(f"Whom does {actor.character.name} attack?", (Line("With", weapon), advice))
    return Reply(story, private=True, buttons=buttons)


@plays(Strike)
async def _strike(context: Context, press: Strike) -> Reply:
    turns.require_turn(context, press.turn)
    last = await context.journal.last_by(context.caller.user)
    if last and last.number > press.entries:
        raise Refusal("You have acted since these targets were offered, so the button did nothing.")
    attacker = context.require_control(context.seat(press.who))
    return actions.strike(context, attacker, context.seat(press.target), Attack())


@plays(QuickAction)
def _act(context: Context, press: QuickAction) -> Reply:
    fight = turns.require_turn(context, press.turn)
    actor = context.require_control(context.seat(press.who))
    if actor in context.table.to_act(fight):
        for action in context.game.quick_actions(actor.character):
            if prompts.mark(action) == press.mark:
                return actions.act(context, action, None, actor.character.name)
    raise Refusal(
        f"{actor.character.name} has done that already, or can't any more, so the button did nothing."
    )
