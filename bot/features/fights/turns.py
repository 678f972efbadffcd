"""Handing the turn on, and announcing whose it is."""

from dataclasses import replace
from zlib import crc32

from bot.engine.components import Button
from bot.engine.context import Context
from bot.engine.records import AnySeat, Fight
from bot.engine.reply import Reply
from bot.engine.story import Part, Row, Story
from bot.engine.table import Table
from bot.features import game_time, telling
from bot.features.fights.buttons import Aim, EndTurn, QuickAction
from rules import Action, Line, Refusal
from rules.core import names
from rules.core.results import naming
from rules.core.turns import SIDES


def able(table: Table, fight: Fight) -> set[int]:
    return {seat.id for seat in table.standing(fight.order.combatants)}


def advance(context: Context, fight: Fight, story: Story | None = None) -> Reply:
    """Begin the next turn, ending the round first if it is over. `story` is what led to it."""
    table, order = context.table, fight.order
    following = order.next_turn(able(table, fight))
    if following is None:
        story = _joined(story, game_time.pass_rounds(context, 1, f"End of round {order.round}"))
        order = order.next_round()
        following = order.next_turn(able(table, fight)) or order
    fight = table.put_fight(
        fight.but(order=following, turn=context.caller.interaction, channel=context.caller.channel)
    )

    news = []
    for seat in table.to_act(fight):
        started = context.game.start_turn(seat.character)
        table.put(seat, started.character)
        if started.headline:
            news.append(naming(seat.character, started.headline))
    return announce(table, fight, story, *news)


def _joined(story: Story | None, ending: Story) -> Story | None:
    if not ending.lines:
        return story
    if story is None:
        return ending
    lines = (*story.lines, Line(ending.title, about=ending.about), *ending.lines)
    return replace(ending, title=story.title, about=story.about, lines=lines)


def announce(table: Table, fight: Fight, story: Story | None, *news: Line, ping: bool = True) -> Reply:
    """Whose turn it is, their state and their buttons, after the story if there is one."""
    up = table.to_act(fight)
    lines: list[Part] = [*news, *(telling.state(table.game, seat.character) for seat in up)]
    if not up:
        lines = [Row("A GM can go on with /fight next, or use", command="/fight end")]
    elif len(up) == 1 and not up[0].character.hidden:
        lines += table.game.turn_notes(up[0].character)
    turn = Story(whose_turn(table, fight), tuple(lines), about=telling.names_of(up))
    return Reply(
        replace(story, then=turn) if story else turn,
        buttons=buttons(table, fight, attack=True),
        ping=table.people(up) if ping else (),
    )


def whose_turn(table: Table, fight: Fight) -> str:
    up, number = table.to_act(fight), fight.order.round
    if not able(table, fight):
        return f"Round {number}: nobody is left who can act"
    if not up:
        return f"Round {number}: the turn is vacant"
    waiting = names.listing(telling.names_of(up), most=3)
    if fight.order.mode == SIDES:
        return f"Round {number}: {waiting} to act"
    return f"Round {number}: {waiting}'s turn"


def buttons(table: Table, fight: Fight, *, attack: bool = False) -> tuple[Button, ...]:
    up = table.to_act(fight)
    if not up:
        return ()
    offered = list(main_buttons(fight, attack=attack))
    # A hidden NPC's buttons would tell what it carries.
    if len(up) == 1 and not up[0].character.hidden:
        for action in table.game.quick_actions(up[0].character):
            label = f"{action.action.capitalize()} {action.weapon or ''}".strip()
            offered.append(Button(label, QuickAction(fight.turn, up[0].id, mark(action))))
    return tuple(offered)


def main_buttons(fight: Fight, *, attack: bool = True) -> tuple[Button, ...]:
    end = Button("End turn", EndTurn(fight.turn), primary=not attack)
    return (end, Button("Attack", Aim(fight.turn), primary=True)) if attack else (end,)


def mark(action: Action) -> int:
    return crc32(f"{action.action} {action.weapon}".encode())


def require_turn(context: Context, turn: int) -> Fight:
    """The fight whose turn a button is from."""
    for fight in context.table.fights:
        if fight.turn == turn:
            return fight
    over = "That button is from a turn that is over, so it did nothing."
    if context.fight:
        raise Refusal(f"{over} {whose_turn(context.table, context.fight)}.")
    raise Refusal(over)


def acted(context: Context, actor: AnySeat, story: Story) -> Reply:
    """An action's reply. On the actor's turn it carries their buttons; out of turn it says so."""
    table = context.table
    fight = table.fight_of(actor)
    if fight is None:
        return Reply(story)
    if actor.id in fight.order.up:
        return Reply(story, buttons=buttons(table, fight) or main_buttons(fight, attack=False))
    line = Line("Out of turn", whose_turn(table, fight), about=telling.names_of(table.to_act(fight)))
    return Reply(replace(story, lines=(*story.lines, line)))
