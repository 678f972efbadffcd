"""What the Attack buttons and the panel's controls do."""

import asyncio
from dataclasses import replace

from bot.engine.components import page
from bot.engine.context import Context
from bot.engine.handlers import looks, plays
from bot.engine.records import AnySeat, Fight
from bot.engine.reply import Reply
from bot.features.attacks import panel
from bot.features.attacks.plans import Adjust, Choices, Plan, Shoot
from bot.features.attacks.strikes import sweep
from bot.features.attacks.volleys import volley
from bot.features.fights import presses, prompts, turns
from bot.features.fights.buttons import Aim, AimTogether
from rules import Refusal


@looks(Aim)
async def _open(context: Context, press: Aim) -> Reply:
    fight = presses.require_turn(context, press.turn)
    theirs = presses.require_own_holders(context, fight)
    reply = await _opened(context, fight, [max(theirs, key=lambda seat: seat.id == press.who)])
    return replace(reply, in_place=press.who is not None)


@looks(AimTogether)
async def _open_for_all(context: Context, press: AimTogether) -> Reply:
    fight = presses.require_turn(context, press.turn)
    if not context.is_gm:
        raise presses.not_yours(context, fight)
    if attackers := prompts.company(context.table, fight):
        return await _opened(context, fight, attackers)
    raise prompts.redirection(context, fight, "No group holds the turn any more, so the button did nothing.")


async def _opened(context: Context, fight: Fight, attackers: list[AnySeat]) -> Reply:
    plan = Plan(context, fight, attackers)
    with prompts.redirecting(context, fight):
        if not plan.candidates:
            raise Refusal("Nobody else in the fight is standing. /attack takes any target.")
        return await asyncio.to_thread(lambda: panel.draw(plan.preselected()))


def _plan(context: Context, choices: Choices) -> Plan:
    """The plan that a panel shows, if it is still as the panel had it."""
    fight, seat = presses.require_holder(context, choices.who)
    plan = Plan(context, fight, (choices.together and prompts.company(context.table, fight)) or [seat])
    if plan.seen != choices.seen or not plan.candidates:
        raise presses.panel_is_stale(context, fight)
    return plan.with_choices(choices)


@looks(Adjust)
async def _adjust(context: Context, press: Adjust) -> Reply:
    plan = _plan(context, press)
    match press.part, press.chosen:
        case "t", chosen if plan.takes_several:
            shown = {seat.id for seat in page(plan.candidates, press.target_page)}
            plan = replace(plan, targets=(*(who for who in plan.targets if who not in shown), *chosen))
        case "t", (target,):
            plan = replace(plan, targets=(target,))
        case "w", (way,):
            plan = replace(plan, way=way)
        case "r", (place,):
            plan = plan.at_range(place)
        case "b", (bet,):
            plan = replace(plan, bet=bet)
    reply = await asyncio.to_thread(panel.draw, plan.settled(), press.target_page, press.way_page)
    return replace(reply, in_place=True)


@plays(Shoot)
async def _shoot(context: Context, press: Shoot) -> Reply:
    plan = _plan(context, press)
    with prompts.redirecting(context, plan.fight):
        for who in plan.targets:
            _require_standing(context, context.seat(who))
        if not plan.chosen_targets:
            raise Refusal("That target can't be attacked any more, so nothing was rolled.")
        if plan.together:
            reply = await volley(context, plan.attackers, plan.chosen_targets, plan.attack)
        else:
            reply = sweep(context, plan.attackers[0], plan.chosen_targets, plan.attack)
    return turns.then_end(context, plan.attackers, reply) if press.end_turn else reply


def _require_standing(context: Context, target: AnySeat) -> None:
    if down := context.game.down(target.character):
        raise Refusal(f"{target.character.name} is {down} now, so nothing was rolled.")
