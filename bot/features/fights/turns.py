"""Ending a turn, and beginning the next."""

from collections.abc import Container, Mapping
from dataclasses import replace

from bot.engine import knowledge, permissions, which_fight
from bot.engine.components import Button
from bot.engine.context import Context
from bot.engine.fight_records import Fight, LastAttack
from bot.engine.records import AnySeat
from bot.engine.reply import Reply
from bot.engine.story import Story
from bot.engine.table import Table
from bot.features.common import groups, telling
from bot.features.fights import announcing, game_time, prompts, quick_buttons
from bot.features.fights.buttons import EndTurn
from rules import Line, Result
from rules.core.steps import happening, worst
from rules.game import reminders, timekeeping


def end_turns(context: Context, fight: Fight, who: list[int], reply: Reply | None = None) -> Reply:
    """End these characters' turns, and move on if nobody else holds it. `reply` is what they last did."""
    table = context.table
    seats = [seat for seat in table.to_act(fight) if seat.id in who]
    news = []
    for seat in seats:
        if seat.owner not in {None, context.caller.user}:
            news.append(_ended_for(context, fight, seat))
    for number in who:
        news += _count_down(table, number, only=_used_up(table, fight, number))

    order = fight.order.end_turn(who)
    fight = table.put_fight(fight.but(order=order))
    if reply is None and _is_still_held(table, fight):
        news.insert(0, Line("Done", groups.listing(seats), about=telling.names_of(seats)))
    return hand_on(context, fight, reply, *news)


def _is_still_held(table: Table, fight: Fight) -> bool:
    """Say whether the turn has a holder who can use it, and a person to play them."""
    return bool(table.players.people(table.to_act(fight)))


def then_end(context: Context, actors: list[AnySeat], reply: Reply) -> Reply:
    """End the turns of those who have just acted, in the same message."""
    fight = context.table.fight_joined_by(actors[0])
    if fight is None:
        return reply
    who = [seat.id for seat in actors]
    return end_turns(context, fight, who, replace(reply, buttons=()))


def hand_on(context: Context, fight: Fight, reply: Reply | None, *news: Line) -> Reply:
    """Tell those who still hold the turn after some have let go of it, or else begin the next."""
    if _is_still_held(context.table, fight):
        return announcing.announce(context, fight, reply, *news, ping=False)
    return advance(context, fight, reply, *news)


def _ended_for(context: Context, fight: Fight, seat: AnySeat) -> Line:
    """Tell that the caller has ended the turn of someone else's character."""
    was_played = seat.id in fight.acted or permissions.plays(context, seat)
    deed = "ends the turn, played" if was_played else "is skipped"
    return telling.by_the_caller(context, seat, deed)


def _used_up(table: Table, fight: Fight, who: int) -> list[str]:
    """Name the timed conditions that a holder's turn counts against.

    One that came during the turn is spared, unless it has cost them the whole of it.
    """
    counted = list(fight.timed.get(who, ()))
    seat = table.seat(who)
    if seat and who not in fight.acted:
        counted += reminders.stopping(table.game, seat.character)
    return counted


def _count_down(table: Table, who: int, only: Container[str] | None = None) -> list[Line]:
    """Take a round off a fighter's timed conditions, or `only` these, and tell of any that end.

    In a fight, a timed condition is counted in its bearer's own turns.
    """
    seat = table.seat(who)
    if seat is None or seat.character.state.dead:
        return []
    if only is None:
        only = reminders.timed(table.game, seat.character)
    result = reminders.count_down(Result((seat.character,)), only=only)
    table.put(seat, result.character)
    if not result.events:
        return []
    return [happening(seat.character, result.headline)]


def advance(context: Context, fight: Fight, reply: Reply | None, *news: Line) -> Reply:
    """Begin the next turn, ending the round first if it is over. `reply` is what led to it."""
    table, order = context.table, fight.order
    lines = list(news)
    for who in order.up:  # They fell or left before they could end it.
        lines += _count_down(table, who, only=_used_up(table, fight, who))

    is_round_over = order.next_turn(prompts.able_to_act(table, fight)) is None
    if is_round_over:
        for slot in order.waiting:
            lines += _pass_over(table, fight, slot.who)
        reply = _with_end_of_round(reply, game_time.end_round(context, fight))
        order = order.next_round()

    if following := order.next_turn(prompts.able_to_act(table, fight)):
        for slot in order.waiting:
            goes_unused = slot.place <= following.place and slot.who not in following.up
            if goes_unused:
                lines += _pass_over(table, fight, slot.who)
        order = following

    fight = fight.but(order=order, turn=context.caller.interaction, timed={}, acted={})
    fight, started = _start_turns(table, fight, table.standing(order.up))
    return announcing.announce(context, fight, reply, *lines, *started)


def _pass_over(table: Table, fight: Fight, who: int) -> list[Line]:
    """Let a turn go by unused. It still counts against timed conditions."""
    lines = []
    seat = table.seat(who)
    if seat and who in table.passed_over(fight):
        lines.append(happening(seat.character, "is away, and is passed over"))
    return lines + _count_down(table, who)


def _start_turns(table: Table, fight: Fight, seats: list[AnySeat]) -> tuple[Fight, list[Line]]:
    """Begin these characters' turns, and keep in the fight which timed conditions each begins with."""
    lines, timed = [], dict(fight.timed)
    for seat in seats:
        started = timekeeping.start_turn(table.game, seat.character)
        table.put(seat, started.character)
        if started.events:
            lines.append(happening(seat.character, started.headline))
        if conditions := reminders.timed(table.game, seat.character):
            timed[seat.id] = conditions
    return table.put_fight(fight.but(timed=timed)), lines


def bring_forward(context: Context, actors: list[AnySeat]) -> list[Line]:
    """Begin the turns of those of a group who act with the holder, and tell what befalls them as they do.

    They take their own turns to do it.
    """
    table = context.table
    fight = table.fight_joined_by(actors[0])
    if fight is None:
        return []
    acting = {seat.id for seat in actors}
    behind = []
    for seat in prompts.acting_together(table, fight):
        if seat.id in acting and seat.id not in fight.order.up:
            behind.append(seat)
    order = fight.order.bring_forward([seat.id for seat in behind])
    _, lines = _start_turns(table, fight.but(order=order), behind)
    return lines


def _with_end_of_round(reply: Reply | None, ending: Story) -> Reply | None:
    """Add the story of a round's end to a reply, if anything came of it."""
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


def reply_to_deed(
    context: Context, actors: list[AnySeat], story: Story, attacks: Mapping[int, LastAttack] | None = None
) -> Reply:
    """Make an action's reply, and keep in the fight that its holders have acted and what `attacks` they made.

    On the actors' turn the reply carries their buttons. Out of turn it says so.
    """
    table = context.table
    for actor in actors:
        story = telling.crediting(context, actor, story)
    fight = table.fight_joined_by(actors[0])
    if fight is None or not knowledge.can_see(context, fight.channel):
        return Reply(story)

    holders = [seat.id for seat in actors if seat.id in fight.order.holding]
    if len(holders) < len(actors):
        story = replace(story, lines=(*story.lines, _out_of_turn(table, fight)))
    if not holders:
        return Reply(story)

    is_openly_at_the_table = context.is_at_the_table and not context.caller.in_private_thread
    if fight.channel == context.caller.channel or is_openly_at_the_table:
        fight = _note_deed(table, fight, holders, attacks or {})
    fighter_here = actors[0] if fight.channel == context.caller.channel else None
    if which_fight.meant(context, fighter_here) != fight:
        # Its buttons would be taken for those of the fight that is played here.
        return Reply(story)
    return Reply(story, buttons=_buttons_after_acting(table, fight, holders), has_next_steps=True)


def reply_to_move(context: Context, movers: list[AnySeat], story: Story, *, has_acted: bool) -> Reply:
    """Make a move's reply. One that took no action is no deed. Attack stays first while they can act."""
    table = context.table
    before = table.fight_joined_by(movers[0])
    reply = reply_to_deed(context, movers, story)
    fight = table.fight_joined_by(movers[0])
    if not (before and fight):
        return reply
    if not has_acted:
        fight = table.put_fight(fight.but(acted=before.acted))
    turns = table.game.turns
    has_more = turns.usual_actions > 1 and any(turns.actions_left(seat.character) for seat in movers)
    if reply.buttons and (has_more or not has_acted):
        return replace(reply, buttons=prompts.buttons(table, fight))
    return reply


def _out_of_turn(table: Table, fight: Fight) -> Line:
    waited_for = prompts.waiting_for(table, fight).seats
    return Line("Out of turn", prompts.whose_turn(table, fight), about=telling.names_of(waited_for))


def _note_deed(table: Table, fight: Fight, holders: list[int], attacks: Mapping[int, LastAttack]) -> Fight:
    """Count one more deed for each of these holders, and keep any attack of theirs to offer next time."""
    counts = {who: fight.acted.get(who, 0) + 1 for who in holders}
    latest = {who: attack for who, attack in attacks.items() if who in holders}
    return table.put_fight(fight.but(acted=fight.acted | counts, last_attacks=fight.last_attacks | latest))


def _buttons_after_acting(table: Table, fight: Fight, holders: list[int]) -> tuple[Button, ...]:
    """Make the turn's buttons. The primary one is now End turn, and it is only for those who have acted."""
    if len(holders) == 1:
        end_turn = EndTurn(fight.turn, who=holders[0])
    else:
        end_turn = EndTurn(fight.turn, if_acted=True)
    buttons = []
    for button in prompts.main_buttons(table, fight):
        if isinstance(button.action, EndTurn):
            buttons.append(Button(button.label, end_turn, primary=True))
        else:
            buttons.append(replace(button, primary=False))
    still_standing = table.standing(holders)
    if not still_standing:  # The deed has put them down, so the rest are for whoever else holds the turn.
        still_standing = prompts.waiting_for(table, fight).holders
    buttons += quick_buttons.for_holders(table, fight, still_standing)
    return tuple(buttons)
