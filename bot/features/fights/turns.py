"""Ending a turn, and beginning the next."""

from collections.abc import Container
from dataclasses import replace

from bot.engine.components import Button
from bot.engine.context import Context
from bot.engine.records import AnySeat, Fight
from bot.engine.reply import Reply
from bot.engine.story import Story
from bot.engine.table import Table
from bot.features import game_time, telling
from bot.features.fights import prompts
from bot.features.fights.buttons import EndTurn
from rules import Line, Refusal, Result
from rules.core import names, reminders
from rules.core.results import happening


def end_turns(context: Context, fight: Fight, who: list[int]) -> Reply:
    """End these characters' turns, and move on if nobody else holds it."""
    table = context.table
    seats = [seat for seat in table.to_act(fight) if seat.id in who]
    news = [_ended_for(context, fight, seat) for seat in seats if seat.owner not in {None, context.caller.user}]
    for number in who:
        news += _count_down(table, number, fight.timed.get(number, ()))
    fight = table.put_fight(fight.but(order=fight.order.end_turn(who)))
    if not table.people(table.to_act(fight)):
        return advance(context, fight, None, *news)
    done = telling.names_of(seats)
    return prompts.announce(
        context, fight, None, Line("Done", names.listing(done, most=3), about=done), *news, ping=False
    )


def _ended_for(context: Context, fight: Fight, seat: AnySeat) -> Line:
    gm = context.caller.name
    text = f"has their turn ended by {gm}" if seat.id in fight.acted else f"is skipped by {gm}"
    return replace(happening(seat.character, text), about=(seat.character.name, gm))


def _count_down(table: Table, who: int, only: Container[str] | None = None) -> list[Line]:
    """In a fight, a timed condition is counted in its bearer's own turns."""
    seat = table.seats.get(who)
    if seat is None or seat.character.state.dead:
        return []
    result = reminders.count_down(Result((seat.character,)), only=only)
    table.put(seat, result.character)
    return [happening(seat.character, result.headline)] if result.headline else []


def advance(context: Context, fight: Fight, story: Story | None, *news: Line) -> Reply:
    """Begin the next turn, ending the round first if it is over. `story` is what led to it."""
    table, order = context.table, fight.order
    lines = list(news)
    for who in order.up:  # They fell or left before they could end it.
        lines += _count_down(table, who, fight.timed.get(who, ()))
    if order.next_turn(prompts.able(table, fight)) is None:
        for slot in order.waiting:
            lines += _count_down(table, slot.who)
        ending = game_time.pass_rounds(context, 1, f"End of round {order.round}", fighters=order.combatants)
        story = _joined(story, ending)
        order = order.next_round()
    if following := order.next_turn(prompts.able(table, fight)):
        for slot in order.waiting:
            if slot.place <= following.place and slot.who not in following.up:  # Passed over.
                lines += _count_down(table, slot.who)
        order = following

    timed = {}
    for seat in table.standing(order.up):
        started = context.game.start_turn(seat.character)
        table.put(seat, started.character)
        if started.headline:
            lines.append(happening(seat.character, started.headline))
        if conditions := reminders.timed(seat.character):
            timed[seat.id] = conditions
    fight = table.put_fight(fight.but(order=order, turn=context.caller.interaction, timed=timed, acted=()))
    return prompts.announce(context, fight, Reply(story) if story else None, *lines)


def _joined(story: Story | None, ending: Story) -> Story | None:
    if not ending.lines:
        return story
    if story is None:
        return ending
    lines = (*story.lines, Line(ending.title, about=ending.about), *ending.lines)
    return replace(ending, title=story.title, about=story.about, lines=lines)


def require_turn(context: Context, turn: int) -> Fight:
    """The fight whose turn a button is from."""
    for fight in context.table.fights:
        if fight.turn == turn:
            return fight
    over = "That button is from a turn that is over, so it did nothing."
    if context.fight:
        raise Refusal(f"{over} {prompts.whose_turn(context.table, context.fight)}.")
    raise Refusal(over)


def acted(context: Context, actor: AnySeat, story: Story) -> Reply:
    """An action's reply. On the actor's turn it carries their buttons; out of turn it says so."""
    table = context.table
    story = telling.crediting(context, actor, story)
    fight = table.fight_of(actor)
    if fight is None or not context.can_see(fight.channel):
        return Reply(story)
    if actor.id not in fight.order.holding:
        waited = telling.names_of(prompts.move(table, fight).seats)
        line = Line("Out of turn", prompts.whose_turn(table, fight), about=waited)
        return Reply(replace(story, lines=(*story.lines, line)))
    if actor.id not in fight.acted and context.shares_readers_with(fight.channel):
        table.put_fight(fight.but(acted=(*fight.acted, actor.id)))
    end = Button("End turn", EndTurn(fight.turn, actor.id), primary=True)
    return Reply(story, buttons=(end, *prompts.quick_buttons(table, fight)))
