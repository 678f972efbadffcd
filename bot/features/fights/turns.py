"""Handing the turn on, and announcing whose it is."""

from dataclasses import replace
from zlib import crc32

from bot.engine.context import Context
from bot.engine.records import Combat
from bot.engine.reply import Button, Reply, Row, Story
from bot.engine.table import AnySeat
from bot.features import game_time
from rules import Action, Line, Refusal
from rules.core import names
from rules.core.turns import SIDES


def require_combat(context: Context) -> Combat:
    if combat := context.table.combat:
        return combat
    raise Refusal("There is no fight going on. A GM starts one with /fight start.")


def able(context: Context) -> set[int]:
    seats = context.table.seats
    return {
        who
        for who in require_combat(context).fight.combatants
        if who in seats and not seats[who].character.down
    }


def advance(context: Context, story: Story | None = None) -> Reply:
    """Begin the next turn, ending the round first if it is over. `story` is what led to it."""
    table, fight = context.table, require_combat(context).fight
    if (following := fight.next_turn(able(context))) is None:
        story = _joined(story, game_time.pass_rounds(context, 1, f"End of round {fight.round}"))
        fight = fight.next_round()
        following = fight.next_turn(able(context)) or fight
    table.combat = Combat(fight=following, turn=context.caller.interaction, channel=context.caller.channel)

    news = []
    for seat in table.to_act():
        started = context.game.start_turn(seat.character)
        table.put(seat, started.characters[0])
        news += [Line(seat.character.name, started.headline)] if started.headline else []
    return announce(context, story, *news)


def _joined(story: Story | None, ending: Story) -> Story | None:
    if not ending.lines:
        return story
    if story is None:
        return ending
    return replace(ending, title=story.title, lines=(*story.lines, Line(ending.title), *ending.lines))


def announce(context: Context, story: Story | None, *news: Line, ping: bool = True) -> Reply:
    """Whose turn it is, their state and their buttons, after the story if there is one."""
    up = context.table.to_act()
    lines = (*news, *(context.state(seat.character) for seat in up))
    if len(up) == 1 and not up[0].character.hidden:
        lines += tuple(context.game.turn_notes(up[0].character))
    turn = Story(
        whose_turn(context),
        lines if up else (Row("A GM can go on with /fight next, or use", command="/fight end"),),
    )
    return Reply(
        replace(story, then=turn) if story else turn,
        buttons=buttons(context, attack=True),
        ping=context.table.people(up) if ping else (),
    )


def whose_turn(context: Context) -> str:
    fight, up = require_combat(context).fight, context.table.to_act()
    if not up:
        return f"Round {fight.round}: {'the turn is vacant' if able(context) else 'nobody is left who can act'}"
    waiting = names.listing((seat.character.name for seat in up), most=3)
    return (
        f"Round {fight.round}: {waiting} to act"
        if fight.mode == SIDES
        else f"Round {fight.round}: {waiting}'s turn"
    )


def buttons(context: Context, *, attack: bool = False) -> tuple[Button, ...]:
    up, turn = context.table.to_act(), require_combat(context).turn
    if not up:
        return ()
    # A hidden NPC's buttons would tell what it carries.
    actions = context.game.quick_actions(up[0].character) if len(up) == 1 and not up[0].character.hidden else []
    return (
        *main_buttons(turn, attack=attack),
        *(
            Button(f"{a.action.capitalize()} {a.weapon or ''}".strip(), f"act:{turn}:{up[0].id}:{mark(a)}")
            for a in actions
        ),
    )


def main_buttons(turn: int, *, attack: bool = True) -> tuple[Button, ...]:
    end = Button("End turn", f"end:{turn}", primary=not attack)
    return (end, Button("Attack", f"aim:{turn}", primary=True)) if attack else (end,)


def mark(action: Action) -> int:
    return crc32(f"{action.action} {action.weapon}".encode())


def require_turn(context: Context, turn: int) -> None:
    if not context.table.combat or context.table.combat.turn != turn:
        now = f" {whose_turn(context)}." if context.table.combat else ""
        raise Refusal(f"That button is from a turn that is over, so it did nothing.{now}")


def acted(context: Context, actor: AnySeat, story: Story) -> Reply:
    """An action's reply. On the actor's turn it carries their buttons; out of turn it says so."""
    combat = context.table.combat
    if combat is None:
        return Reply(story)
    if actor.id in combat.fight.up:
        return Reply(story, buttons=buttons(context) or main_buttons(combat.turn, attack=False))
    return Reply(replace(story, lines=(*story.lines, Line("Out of turn", whose_turn(context)))))
