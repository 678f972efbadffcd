"""Telling a fight whose move it is. Whatever command changes that, someone is told and has a button."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from zlib import crc32

from bot.engine import knowledge, which_fight
from bot.engine.components import Button
from bot.engine.context import Context
from bot.engine.questions import Question
from bot.engine.records import AnySeat, Fight
from bot.engine.reply import Redirection, Reply
from bot.engine.story import Passage, Pointer, Story
from bot.engine.table import Table
from bot.features.common import groups, remedies, telling
from bot.features.fights.buttons import (
    WHOEVER_PRESSES,
    Aim,
    AimTogether,
    EndFight,
    EndTurn,
    GiveFirstAid,
    NextTurn,
    OfferUses,
    QuickAction,
)
from rules import Action, Line, Refusal
from rules.basics import names
from rules.basics.audience import Audience
from rules.basics.choices import SEPARATOR
from rules.core.turn_order import SIDES
from rules.game import deeds, effects
from rules.play import using

_MOST_PATIENTS = 2  # With a button each.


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
    return {seat.id for seat in table.standing(fight.order.combatants)} - table.passed_over(fight)


def move(table: Table, fight: Fight) -> Move:
    holders, players = table.to_act(fight), table.players_at(fight.channel)
    if people := players.people(holders):
        return Move(holders, [], players.present(people))
    # The holder has fallen or left, or is an NPC at a table that has lost its GM.
    standing = able(table, fight)
    this_round = fight.order.next_turn(standing)
    order = this_round or fight.order.next_round().next_turn(standing)
    following = table.standing(order.up) if order else []
    people = players.people(following) or table.gms or players.people(table.fighters(fight))
    return Move([], following, players.present(people), in_new_round=this_round is None)


def whose_turn(table: Table, fight: Fight) -> str:
    waited, opening = move(table, fight), f"Round {fight.order.round}"
    who = groups.listing(waited.seats)
    if not waited.seats:
        return f"{opening}: nobody is left who can act"
    if not waited.holders:
        when = ", in a new round" if waited.in_new_round else ""
        return f"{opening}: {who} {'is' if len(waited.seats) == 1 else 'are'} next{when}"
    if fight.order.mode == SIDES or len(waited.holders) > 1:
        return f"{opening}: {who} to act"
    return f"{opening}: {who}'s turn"


def acting_together(table: Table, fight: Fight) -> list[AnySeat]:
    """The NPCs who can attack together: those who hold the turn, and any of their group who come next."""
    holders = [seat for seat in table.to_act(fight) if seat.owner is None]
    found = [seat for seat in holders if seat.id not in fight.acted]
    if found and fight.order.mode != SIDES:
        for seat in table.standing([slot.who for slot in fight.order.waiting]):
            if groups.key(seat) != groups.key(found[0]) or any(seat.id == other.id for other in found):
                break
            found.append(seat)
    together = found or holders
    return together if len(together) > 1 else []


def is_decided(table: Table, fight: Fight) -> bool:
    """Whether all but one of its sides have fallen or left."""
    fighters = table.fighters(fight)
    standing = {seat.side for seat in fighters if not table.game.down(seat.character)}
    some_left = fight.order.joined > len(fighters)
    return len(standing) == 1 and (some_left or any(seat.side not in standing for seat in fighters))


def checksum_of(action: Action) -> int:
    return crc32(f"{action.action} {action.weapon}".encode())


def is_final(action: Action) -> bool:
    """A slip of the thumb mustn't do it."""
    return action.action == "surrender"


def main_buttons(table: Table, fight: Fight) -> tuple[Button, ...]:
    waited, end = move(table, fight), Button("End fight", EndFight(fight.turn))
    if not waited.seats:
        return (end,)
    if not waited.holders:
        found = [Button("Next turn", NextTurn(fight.turn), primary=True)]
    else:
        together = bool(acting_together(table, fight))
        found = [
            Button("End turn", EndTurn(fight.turn)),
            Button("Attack", Aim(fight.turn), primary=not together),
        ]
        if together:
            found.append(Button("Attack with all", AimTogether(fight.turn), primary=True))
    there = table.seen_from(fight.channel)
    if any(using.usable(there.game, there.known(seat)) for seat in waited.holders if not seat.character.hidden):
        found.append(Button("Use", OfferUses(fight.turn)))
    if is_decided(table, fight):
        found.append(end)
    return tuple(found)


def action_button(fight: Fight, actor: AnySeat | None, action: Action) -> Button:
    label = f"{action.action.capitalize()} {action.weapon or ''}".strip()
    press = QuickAction(fight.turn, actor.id if actor else WHOEVER_PRESSES, checksum_of(action))
    return Button(label, press, danger=is_final(action))


def quick_buttons(table: Table, fight: Fight, actors: list[AnySeat] | None = None) -> tuple[Button, ...]:
    """For the holders, or only these of them. A hidden NPC's buttons would tell what it carries."""
    up = [seat for seat in actors or move(table, fight).holders if not seat.character.hidden]
    players = [seat for seat in up if seat.owner is not None]
    if len(up) == 1:
        actions = deeds.quick_actions(table.game, table.seen_from(fight.channel).known(up[0]))
        found = [action_button(fight, up[0], action) for action in actions]
    else:
        known = map(table.seen_from(fight.channel).known, players)
        actions = [action for character in known for action in deeds.quick_actions(table.game, character)]
        found = [action_button(fight, None, action) for action in dict.fromkeys(actions) if not action.weapon]
    healers = [seat for seat in players if table.game.turns.actions_left(seat.character)]
    hurt = patients(table, fight, healers[0].side) if healers else []
    return (*first_aid_buttons(hurt, fight.turn), *found)


def first_aid_buttons(hurt: list[AnySeat], turn: int | None = None) -> list[Button]:
    return [
        Button(f"Treat {seat.character.name}", GiveFirstAid(seat.id, turn)) for seat in hurt[:_MOST_PATIENTS]
    ]


def patients(table: Table, fight: Fight, side: str) -> list[AnySeat]:
    seen = [seat for seat in table.fighters(fight) if seat.side == side and not seat.character.hidden]
    return [seat for seat in seen if table.game.harm.needs_first_aid(seat.character)]


def buttons(table: Table, fight: Fight) -> tuple[Button, ...]:
    return main_buttons(table, fight) + quick_buttons(table, fight)


def next_steps(context: Context) -> tuple[Button, ...]:
    """Any public message where a fight is played is its newest, and so carries its buttons."""
    fight = which_fight.here(context)
    return main_buttons(context.table, fight) if fight else ()


def notice(table: Table, channel: int, story: Story, ping: tuple[int, ...]) -> tuple[int, Reply]:
    """The same holds for a message that answers no command."""
    fight = next((fight for fight in table.fights if fight.channel == channel), None)
    return channel, Reply(story, buttons=main_buttons(table, fight) if fight else (), ping=ping)


def redirection(context: Context, fight: Fight | None, why: str) -> Refusal:
    """The answer to a press that did nothing, with the buttons that would do something."""
    if fight is None or not knowledge.can_see(context, fight.channel):
        return Refusal(why)
    return Redirection(why, main_buttons(context.table.before, fight))


@contextmanager
def redirecting(context: Context, fight: Fight) -> Iterator[None]:
    """Make a `redirection` of any refusal."""
    try:
        yield
    except Question:
        raise
    except Refusal as refusal:
        raise redirection(context, fight, remedies.with_advice(refusal)) from None


def _standing(table: Table, holders: list[AnySeat]) -> list[Line]:
    """How the holders are. One alone also has what to bear in mind, on the same line."""
    states = groups.states(table.game, holders)
    if len(holders) > 1 or holders[0].character.hidden:
        return states
    holder = table.known(holders[0])
    notes = [f"{note.label} {note.text}" for note in table.game.turns.notes(holder)]
    meanings = [replace(line, about=(holder.name,)) for line in effects.lines(holder, traits=False)]
    return [replace(states[0], text=SEPARATOR.join([states[0].text, *notes])), *meanings]


def prompt(table: Table, fight: Fight, *news: Line, ping: bool = True) -> Reply:
    """Whose move it is, how they stand, and their buttons."""
    table = table.seen_from(fight.channel)
    waited = move(table, fight)
    lines: list[Passage] = [*news]
    if waited.holders:
        if ping or len(waited.holders) == 1:  # Several who aren't pinged have been told how they are.
            lines += _standing(table, waited.holders)
        if behind := [seat for seat in acting_together(table, fight) if seat not in waited.holders]:
            lines.append(Line("Then", groups.listing(behind), about=telling.names_of(behind)))
        if not waited.people:
            lines.append(Line("", "Whoever could take this turn is away, so the fight waits."))
    elif waited.following:
        lines.append(_why_vacant(table, fight))
    else:
        lines.append(
            Pointer("The fight can end. To let a round pass instead, a GM can use", command="/fight next")
        )
    story = Story(whose_turn(table, fight), tuple(lines), about=telling.names_of(waited.seats))
    return Reply(story, buttons=buttons(table, fight), ping=waited.people if ping else ())


def _why_vacant(table: Table, fight: Fight) -> Line:
    held = telling.names_of(list(filter(None, map(table.seat, fight.order.up))))
    if not held:
        why = "Whoever held the turn has gone."
    elif table.to_act(fight):
        why = f"There is no GM to act for {names.listing(held, most=3)}."
    else:
        why = f"{names.listing(held, most=3)} can't use this turn."
    return Line("", f"{why} Anyone in the fight can move on.", about=held)


def is_told_here(context: Context, fight: Fight) -> bool:
    """A table's only public fight can be played from its channel. Any other keeps to its own place."""
    if fight.channel == context.caller.channel:
        return True
    public = [other for other in which_fight.known(context) if knowledge.can_see(context, other.channel)]
    is_the_only_one = [other.id for other in public] == [fight.id]
    return is_the_only_one and context.is_at_the_table and knowledge.shares_readers_with(context, fight.channel)


def announce(context: Context, fight: Fight, reply: Reply | None, *news: Line, ping: bool = True) -> Reply:
    """Add the prompt to a reply. If the fight's people couldn't read it there, it goes to their channel."""
    context.announced.add(fight.turn)
    told = prompt(context.table, fight, *news, ping=ping)
    here = is_told_here(context, fight)
    if reply is None:
        if here:
            return told
        reply = Reply(Story("The turn passes", news))
    in_the_open = not reply.private and reply.story.audience is Audience.EVERYONE
    if reply.story.then or not (in_the_open and here):
        return replace(reply, elsewhere=(*reply.elsewhere, (fight.channel, told)))
    labels = {button.label for button in told.buttons}
    return replace(
        reply,
        story=replace(reply.story, then=told.story),
        buttons=told.buttons + tuple(button for button in reply.buttons if button.label not in labels),
        ping=tuple(dict.fromkeys(told.ping + reply.ping)),
    )


def untold(context: Context) -> list[Fight]:
    """The fights that a command has left waiting for someone who doesn't know it."""
    table = context.table
    fights = [fight for fight in table.fights if fight.turn not in context.announced]
    if not fights:
        return []
    earlier = table.before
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
