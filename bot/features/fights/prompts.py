"""Telling a fight whose move it is. Whatever command changes that, someone is told and has a button."""

from dataclasses import dataclass, replace
from zlib import crc32

from bot.engine.components import Button
from bot.engine.context import Context
from bot.engine.records import AnySeat, Fight
from bot.engine.reply import Reply
from bot.engine.story import Part, Row, Story
from bot.engine.table import Table
from bot.features import telling
from bot.features.fights.buttons import Aim, EndFight, EndTurn, NextTurn, QuickAction
from rules import Action, Line
from rules.core import names
from rules.core.audience import Audience
from rules.core.turns import SIDES


@dataclass(frozen=True)
class Move:
    """What a fight is waiting for."""

    holders: list[AnySeat]  # Who has the turn and can use it.
    following: list[AnySeat]  # If nobody can, who would be next.
    people: tuple[int, ...]  # Whom to tell.
    in_new_round: bool = False  # This round has no turn left for those who follow.

    @property
    def seats(self) -> list[AnySeat]:
        return self.holders or self.following


def able(table: Table, fight: Fight) -> set[int]:
    return {seat.id for seat in table.standing(fight.order.combatants)}


def move(table: Table, fight: Fight) -> Move:
    holders = table.to_act(fight)
    if people := table.people(holders):
        return Move(holders, [], people)
    # The holder has fallen or left, or is an NPC at a table that has lost its GM.
    standing = able(table, fight)
    this_round = fight.order.next_turn(standing)
    order = this_round or fight.order.next_round().next_turn(standing)
    following = table.standing(order.up) if order else []
    everyone = [table.seats[who] for who in fight.order.combatants if who in table.seats]
    people = table.people(following) or table.gms or table.people(everyone)
    return Move([], following, people, in_new_round=this_round is None)


def whose_turn(table: Table, fight: Fight) -> str:
    waited, opening = move(table, fight), f"Round {fight.order.round}"
    who = names.listing(telling.names_of(waited.seats), most=3)
    if not waited.seats:
        return f"{opening}: nobody is left who can act"
    if not waited.holders:
        when = ", in a new round" if waited.in_new_round else ""
        return f"{opening}: {who} {'is' if len(waited.seats) == 1 else 'are'} next{when}"
    if fight.order.mode == SIDES:
        return f"{opening}: {who} to act"
    return f"{opening}: {who}'s turn"


def mark(action: Action) -> int:
    return crc32(f"{action.action} {action.weapon}".encode())


def main_buttons(table: Table, fight: Fight) -> tuple[Button, ...]:
    waited = move(table, fight)
    if waited.holders:
        return Button("End turn", EndTurn(fight.turn)), Button("Attack", Aim(fight.turn), primary=True)
    if waited.following:
        return (Button("Next turn", NextTurn(fight.turn), primary=True),)
    return (Button("End fight", EndFight(fight.turn)),)


def quick_buttons(table: Table, fight: Fight) -> tuple[Button, ...]:
    up = move(table, fight).holders
    if len(up) != 1 or up[0].character.hidden:  # A hidden NPC's buttons would tell what it carries.
        return ()
    return tuple(
        Button(
            f"{action.action.capitalize()} {action.weapon or ''}".strip(),
            QuickAction(fight.turn, up[0].id, mark(action)),
        )
        for action in table.game.quick_actions(up[0].character)
    )


def buttons(table: Table, fight: Fight) -> tuple[Button, ...]:
    return main_buttons(table, fight) + quick_buttons(table, fight)


def prompt(table: Table, fight: Fight, *news: Line, ping: bool = True) -> Reply:
    """Whose move it is, how they stand, and their buttons."""
    waited = move(table, fight)
    lines: list[Part] = [*news, *(telling.state(table.game, seat.character) for seat in waited.holders)]
    if len(waited.holders) == 1 and not waited.holders[0].character.hidden:
        holder = waited.holders[0].character
        lines += [replace(note, about=(holder.name,)) for note in table.game.turn_notes(holder)]
    elif waited.following:
        lines.append(_why_vacant(table, fight))
    elif not waited.holders:
        lines.append(Row("The fight can end. To let a round pass instead, a GM can use", command="/fight next"))
    story = Story(whose_turn(table, fight), tuple(lines), about=telling.names_of(waited.seats))
    return Reply(story, buttons=buttons(table, fight), ping=waited.people if ping else ())


def _why_vacant(table: Table, fight: Fight) -> Line:
    held = telling.names_of([table.seats[who] for who in fight.order.up if who in table.seats])
    if not held:
        why = "Whoever held the turn has gone."
    elif table.to_act(fight):
        why = f"There is no GM to act for {names.listing(held, most=3)}."
    else:
        why = f"{names.listing(held, most=3)} can't use this turn."
    return Line("", f"{why} Anyone in the fight can move on.", about=held)


def announce(context: Context, fight: Fight, reply: Reply | None, *news: Line, ping: bool = True) -> Reply:
    """Add the prompt to a reply. If the fight's people couldn't read it there, it goes to their channel."""
    context.announced.add(fight.turn)
    told = prompt(context.table, fight, *news, ping=ping)
    if reply is None:
        if context.shares_readers_with(fight.channel):
            return told
        reply = Reply(Story("The turn passes", news))
    in_the_open = not reply.private and reply.story.audience is Audience.EVERYONE
    if not (in_the_open and context.shares_readers_with(fight.channel)):
        return replace(reply, elsewhere=(*reply.elsewhere, (fight.channel, told)))
    labels = {button.label for button in told.buttons}
    return replace(
        reply,
        story=replace(reply.story, then=told.story),
        buttons=told.buttons + tuple(button for button in reply.buttons if button.label not in labels),
        ping=tuple(dict.fromkeys(reply.ping + told.ping)),
    )


def untold(context: Context) -> list[Fight]:
    """The fights that a command has left waiting for someone who doesn't know it."""
    table = context.table
    fights = [fight for fight in table.fights if fight.turn not in context.announced]
    if not fights:
        return []
    earlier = Table(table.stored)
    before = {fight.turn: _told(earlier, fight) for fight in earlier.fights}
    return [fight for fight in fights if not _told(table, fight) <= before.get(fight.turn, set())]


def _told(table: Table, fight: Fight) -> set[tuple[str, int]]:
    """All that a prompt says and to whom. One that says nothing new isn't worth a ping."""
    waited = move(table, fight)
    return {
        ("standing", len(waited.seats) > 0),
        *(("holds", seat.id) for seat in waited.holders),
        *(("follows", seat.id) for seat in waited.following),
        *(("person", person) for person in waited.people),
    }


def tell_untold(context: Context, reply: Reply) -> Reply:
    """Every command's reply passes through here."""
    for fight in untold(context):
        reply = announce(context, fight, reply)
    return reply
