"""Ending a turn, and beginning the next."""

from collections.abc import Container, Mapping
from dataclasses import replace

from bot.engine import knowledge, permissions, which_fight
from bot.engine.components import Button
from bot.engine.context import Context
from bot.engine.records import AnySeat, Fight, LastAttack
from bot.engine.reply import Reply
from bot.engine.story import Story
from bot.engine.table import Table
from bot.features.common import groups, telling
from bot.features.fights import game_time, prompts
from bot.features.fights.buttons import EndTurn
from rules import Line, Result
from rules.core.steps import happening, worst
from rules.game import reminders, timekeeping


def end_turns(context: Context, fight: Fight, who: list[int], reply: Reply | None = None) -> Reply:
    """End these characters' turns, and move on if nobody else holds it. `reply` is what they last did."""
    table = context.table
    seats = [seat for seat in table.to_act(fight) if seat.id in who]
    news = [_ended_for(context, fight, seat) for seat in seats if seat.owner not in {None, context.caller.user}]
    for number in who:
        news += _count_down(table, number, fight.timed.get(number, ()))
    fight = table.put_fight(fight.but(order=fight.order.end_turn(who)))
    if reply is None and table.players.people(table.to_act(fight)):
        news.insert(0, Line("Done", groups.listing(seats), about=telling.names_of(seats)))
    return hand_on(context, fight, reply, *news)


def then_end(context: Context, actors: list[AnySeat], reply: Reply) -> Reply:
    """End the turns of those who have just acted, in the same message."""
    fight = context.table.fight_joined_by(actors[0])
    return (
        end_turns(context, fight, [seat.id for seat in actors], replace(reply, buttons=())) if fight else reply
    )


def hand_on(context: Context, fight: Fight, reply: Reply | None, *news: Line) -> Reply:
    """After some have let go of the turn: tell those who still hold it, or else begin the next."""
    if context.table.players.people(context.table.to_act(fight)):
        return prompts.announce(context, fight, reply, *news, ping=False)
    return advance(context, fight, reply, *news)


def _ended_for(context: Context, fight: Fight, seat: AnySeat) -> Line:
    was_played = seat.id in fight.acted or permissions.plays(context, seat)
    return telling.by_the_caller(context, seat, "has their turn ended" if was_played else "is skipped")


def _count_down(table: Table, who: int, only: Container[str] | None = None) -> list[Line]:
    """In a fight, a timed condition is counted in its bearer's own turns."""
    seat = table.seat(who)
    if seat is None or seat.character.state.dead:
        return []
    result = reminders.count_down(
        Result((seat.character,)), only=reminders.timed(seat.character) if only is None else only
    )
    table.put(seat, result.character)
    return [happening(seat.character, result.headline)] if result.events else []


def advance(context: Context, fight: Fight, reply: Reply | None, *news: Line) -> Reply:
    """Begin the next turn, ending the round first if it is over. `reply` is what led to it."""
    table, order = context.table, fight.order
    lines = list(news)
    for who in order.up:  # They fell or left before they could end it.
        lines += _count_down(table, who, fight.timed.get(who, ()))
    if order.next_turn(prompts.able(table, fight)) is None:
        for slot in order.waiting:
            lines += _pass_over(table, fight, slot.who)
        reply = _joined(reply, game_time.end_round(context, fight))
        order = order.next_round()
    if following := order.next_turn(prompts.able(table, fight)):
        for slot in order.waiting:
            if slot.place <= following.place and slot.who not in following.up:
                lines += _pass_over(table, fight, slot.who)
        order = following

    fight = fight.but(order=order, turn=context.caller.interaction, timed={}, acted={})
    fight, started = _start_turns(table, fight, table.standing(order.up))
    return prompts.announce(context, fight, reply, *lines, *started)


def _pass_over(table: Table, fight: Fight, who: int) -> list[Line]:
    seat = table.seat(who) if who in table.passed_over(fight) else None
    told = [happening(seat.character, "is away, and is passed over")] if seat else []
    return told + _count_down(table, who)


def _start_turns(table: Table, fight: Fight, seats: list[AnySeat]) -> tuple[Fight, list[Line]]:
    lines, timed = [], dict(fight.timed)
    for seat in seats:
        started = timekeeping.start_turn(table.game, seat.character)
        table.put(seat, started.character)
        if started.events:
            lines.append(happening(seat.character, started.headline))
        if conditions := reminders.timed(seat.character):
            timed[seat.id] = conditions
    return table.put_fight(fight.but(timed=timed)), lines


def bring_forward(context: Context, actors: list[AnySeat]) -> list[Line]:
    """Those of a group who attack with the holder take their own turns to do it."""
    table = context.table
    fight = table.fight_joined_by(actors[0])
    if fight is None:
        return []
    acting = {seat.id for seat in actors}
    behind = [s for s in prompts.acting_together(table, fight) if s.id in acting and s.id not in fight.order.up]
    order = fight.order.bring_forward([seat.id for seat in behind])
    return _start_turns(table, fight.but(order=order), behind)[1]


def _joined(reply: Reply | None, ending: Story) -> Reply | None:
    if not ending.lines:
        return reply
    if reply is None:
        return Reply(ending)
    story = reply.story
    latest = {line.about: line for line in (*story.states, *ending.states)}
    joined = replace(
        story,
        lines=(*story.lines, Line(ending.title, about=ending.about), *ending.lines),
        tone=worst([story.tone, ending.tone]),
        states=tuple(latest.values()),
        appendix=story.appendix + ending.appendix,
    )
    return replace(reply, story=joined)


def acted(
    context: Context, actors: list[AnySeat], story: Story, attacks: Mapping[int, LastAttack] | None = None
) -> Reply:
    """An action's reply. On the actors' turn it carries their buttons; out of turn it says so."""
    table = context.table
    for actor in actors:
        story = telling.crediting(context, actor, story)
    fight = table.fight_joined_by(actors[0])
    if fight is None or not knowledge.can_see(context, fight.channel):
        return Reply(story)
    holders = [seat.id for seat in actors if seat.id in fight.order.holding]
    if len(holders) < len(actors):
        waited = telling.names_of(prompts.move(table, fight).seats)
        line = Line("Out of turn", prompts.whose_turn(table, fight), about=waited)
        story = replace(story, lines=(*story.lines, line))
    if not holders:
        return Reply(story)
    if fight.channel == context.caller.channel or (
        context.is_at_the_table and not context.caller.in_private_thread
    ):
        counts = {who: fight.acted.get(who, 0) + 1 for who in holders}
        latest = {who: attack for who, attack in (attacks or {}).items() if who in holders}
        fight = table.put_fight(fight.but(acted=fight.acted | counts, last_attacks=fight.last_attacks | latest))
    if (
        which_fight.meant(context) != fight
    ):  # Its buttons would be taken for those of the fight that is played here.
        return Reply(story)
    ending = EndTurn(fight.turn, holders[0]) if len(holders) == 1 else EndTurn(fight.turn, if_acted=True)
    buttons = [
        Button(button.label, ending, primary=True)
        if isinstance(button.action, EndTurn)
        else replace(button, primary=False)
        for button in prompts.main_buttons(table, fight)
    ]
    return Reply(story, buttons=(*buttons, *prompts.quick_buttons(table, fight, table.standing(holders))))
