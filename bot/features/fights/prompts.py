"""A fight's prompt: whose move it is, and the buttons that they have."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from bot.engine import knowledge, permissions, which_fight
from bot.engine.components import Button, Menu, Options
from bot.engine.context import Context
from bot.engine.fight_records import Fight
from bot.engine.questions import Question
from bot.engine.records import AnySeat
from bot.engine.reply import Redirection, Reply
from bot.engine.story import Passage, Pointer, Story
from bot.engine.table import Table
from bot.features.common import groups, remedies, telling
from bot.features.fights import quick_buttons
from bot.features.fights.buttons import (
    Aim,
    AimTogether,
    EndFight,
    EndTurn,
    MoveTo,
    NextTurn,
    OfferMoves,
    OfferUses,
)
from bot.features.ground import destinations
from rules import Line, Refusal
from rules.basics import names
from rules.core.steps import Size
from rules.core.turn_order import SIDES
from rules.game import bonds
from rules.play import using


@dataclass(frozen=True)
class Awaited:
    """It says what a fight is waiting for."""

    holders: list[AnySeat]  # Who has the turn and can use it.
    following: list[AnySeat]  # If nobody can, who would be next.
    people: tuple[int, ...]  # Whom to tell.
    in_new_round: bool = False  # This round has no turn left for those who follow.

    @property
    def seats(self) -> list[AnySeat]:
        """Give those who are waited for: the holders, or else those who follow."""
        return self.holders or self.following


def able_to_act(table: Table, fight: Fight) -> set[int]:
    """Give the numbers of the fighters who can take a turn: they are standing, and aren't passed over."""
    standing = {seat.id for seat in table.standing(fight.order.combatants)}
    return standing - table.passed_over(fight)


def waiting_for(table: Table, fight: Fight) -> Awaited:
    """Find whose move it is, or whose is next if nobody can use this turn, and whom to tell."""
    holders = table.to_act(fight)
    players = table.players_at(fight.channel)
    if people := players.people(holders):
        return Awaited(holders, following=[], people=to_tell(table, fight.channel, people))

    # The holder has fallen or left, or is an NPC at a table that has lost its GM.
    who_can_act = able_to_act(table, fight)
    order = fight.order.next_turn(who_can_act)
    in_new_round = order is None
    if in_new_round:
        order = fight.order.next_round().next_turn(who_can_act)
    following = table.standing(order.up) if order else []
    people = players.people(following) or table.gms or players.people(table.fighters(fight))
    people = to_tell(table, fight.channel, people)
    return Awaited(holders=[], following=following, people=people, in_new_round=in_new_round)


def to_tell(table: Table, channel: int, people: tuple[int, ...]) -> tuple[int, ...]:
    """Give those of these who aren't away. A private thread's GMs stand in for any who isn't of the thread."""
    present = table.players.present(people)
    inside = table.scenes.safe_to_ping(channel, present)
    if inside == present:
        return present
    gms = table.scenes.safe_to_ping(channel, table.players.present(table.gms))
    return tuple(dict.fromkeys(inside + gms))


def played_by_outsiders(table: Table, channel: int, seats: list[AnySeat]) -> list[AnySeat]:
    """List those of these whose players aren't of this place, if it is a private thread."""
    players = table.players_at(channel)
    owned = [seat for seat in seats if seat.owner]
    return [seat for seat in owned if not table.scenes.has_let_in(channel, players.player_of(seat))]


def whose_turn(table: Table, fight: Fight) -> str:
    """Say how the fight stands, such as “Round 2: Lys's turn”, with no full stop."""
    waited = waiting_for(table, fight)
    number = fight.order.round
    if not waited.seats:
        return f"Round {number}: nobody is left who can act"
    if waited.in_new_round:
        number += 1
    opening = f"Round {number}"
    who = groups.listing(waited.seats)
    if not waited.holders:
        verb = "is" if len(waited.seats) == 1 else "are"
        return f"{opening}: {who} {verb} next"
    if fight.order.mode == SIDES or len(waited.holders) > 1:
        return f"{opening}: {who} to act"
    return f"{opening}: {who}'s turn"


def acting_together(table: Table, fight: Fight) -> list[AnySeat]:
    """List the NPCs who can attack together: those who hold the turn, and any of their group who come next.

    Holders who have acted are left out, unless all of them have. The list is empty if it would have only one.
    """
    holders = [seat for seat in table.to_act(fight) if seat.owner is None]
    yet_to_act = [seat for seat in holders if seat.id not in fight.acted]
    if not yet_to_act:
        together = holders
    elif fight.order.mode == SIDES:
        together = yet_to_act
    else:
        together = _with_next_of_group(table, fight, yet_to_act)
    if len(together) < 2:
        return []
    return together


def _with_next_of_group(table: Table, fight: Fight, holders: list[AnySeat]) -> list[AnySeat]:
    """Add those of the first holder's group whose turns come straight after, up to anyone's second turn."""
    group = groups.key(holders[0])
    together = list(holders)
    to_come = [slot.who for slot in fight.order.waiting]
    for seat in table.standing(to_come):
        is_counted_already = any(seat.id == other.id for other in together)
        if is_counted_already or groups.key(seat) != group:
            break
        together.append(seat)
    return together


def _is_decided(table: Table, fight: Fight) -> bool:
    """Say whether all but one of its sides have fallen or left."""
    fighters = table.fighters(fight)
    sides_standing = {seat.side for seat in fighters if not table.game.down(seat.character)}
    if len(sides_standing) != 1:
        return False
    some_have_left = fight.order.joined > len(fighters)
    return some_have_left or any(seat.side not in sides_standing for seat in fighters)


def main_buttons(table: Table, fight: Fight) -> tuple[Button, ...]:
    """Make the buttons that move a fight on as it now stands: to attack, to use something, or to end."""
    waited = waiting_for(table, fight)
    end_fight = Button("End fight", EndFight(fight.turn))
    if not waited.seats:
        return (end_fight,)
    with_actions = [seat for seat in waited.holders if _may_have_an_action(table, seat)]
    if waited.holders:
        found = _holders_buttons(table, fight, can_act=bool(with_actions))
    else:
        found = [Button("Next turn", NextTurn(fight.turn), primary=True)]
    if _has_something_to_use(table.seen_from(fight.channel), with_actions):
        found.append(Button("Use", OfferUses(fight.turn)))
    if menu := move_menu(table, fight, with_actions):
        found.append(Button("Move", OfferMoves(fight.turn), menu=menu))
    if _is_decided(table, fight):
        found.append(end_fight)
    return tuple(found)


def _may_have_an_action(table: Table, seat: AnySeat) -> bool:
    """A hidden NPC always may, since its buttons would otherwise tell how many actions it has."""
    return seat.character.hidden or table.game.turns.actions_left(seat.character) > 0


def _may_be_free_to_move(seat: AnySeat) -> bool:
    """A hidden NPC always may, since its buttons mustn't tell of its state."""
    return seat.character.hidden or not bonds.is_in_a_hold(seat.character)


def move_menu(table: Table, fight: Fight, movers: list[AnySeat]) -> Menu | None:
    """Make the menu of where these holders can go, if the fight has ground and there is anywhere."""
    movers = [seat for seat in movers if _may_be_free_to_move(seat)]
    if fight.ground is None or not movers:
        return None
    offers = destinations.for_a_menu(table, fight, movers)
    return Menu(Options("Move", offers), MoveTo(fight.turn, fight.ground.moves)) if offers else None


def _holders_buttons(table: Table, fight: Fight, *, can_act: bool) -> list[Button]:
    if not (can_act and table.game.attacks.exist):
        return [Button("End turn", EndTurn(fight.turn), primary=True)]
    is_a_group = bool(acting_together(table, fight))
    found = [
        Button("End turn", EndTurn(fight.turn)),
        Button("Attack", Aim(fight.turn), primary=not is_a_group),
    ]
    if is_a_group:
        found.append(Button("Attack with all", AimTogether(fight.turn), primary=True))
    return found


def _has_something_to_use(table: Table, holders: list[AnySeat]) -> bool:
    """Say whether any holder who isn't hidden is known to have a power or an item."""
    for seat in holders:
        if not seat.character.hidden and using.usable(table.game, table.known(seat)):
            return True
    return False


def buttons(table: Table, fight: Fight) -> tuple[Button, ...]:
    """Make all of a turn's buttons, the main ones first."""
    holders = waiting_for(table, fight).holders
    return main_buttons(table, fight) + quick_buttons.for_holders(table, fight, holders)


def next_steps(context: Context) -> tuple[Button, ...]:
    """Make the buttons of the fight that is played here, if there is one.

    Any public message where a fight is played is its newest, and so carries them.
    Where there are several it has none, since they could be taken for another fight's.
    """
    if len(context.table.fights_at(context.caller.channel)) > 1:
        return ()
    fight = which_fight.here(context)
    return buttons(context.table, fight) if fight else ()


def notice(table: Table, channel: int, story: Story, ping: tuple[int, ...]) -> tuple[int, Reply]:
    """Give a channel and a message for it that answers no command, with the buttons of its only fight."""
    fights = table.fights_at(channel)
    if len(fights) == 1:
        return channel, Reply(story, buttons=buttons(table, fights[0]), ping=ping)
    return channel, Reply(story, ping=ping)


def redirection(context: Context, fight: Fight | None, why: str) -> Refusal:
    """Make the answer to a press that did nothing, with any buttons that would do something for its presser."""
    if fight is None or not knowledge.can_see(context, fight.channel):
        return Refusal(why)
    holders = waiting_for(context.table.before, fight).holders
    if holders and not any(permissions.controls(context, seat) for seat in holders):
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


def _states_of(table: Table, holders: list[AnySeat]) -> list[Line]:
    """Tell how the holders are. One alone also has what to bear in mind, in small print."""
    states = groups.states(table.game, holders)
    if len(holders) > 1 or holders[0].character.hidden:
        return states
    holder = table.known(holders[0])
    notes = table.game.turns.notes(holder)
    if holder.position and not bonds.is_in_a_hold(holder):
        notes = [*notes, table.game.movement.note(holder)]
    notes = [replace(note, about=(holder.name,), size=Size.SMALL) for note in notes]
    meanings = [
        replace(line, about=(holder.name,)) for line in telling.effect_lines(table, holder, traits=False)
    ]
    return [*states, *meanings, *notes]


def prompt(table: Table, fight: Fight, *news: Line, ping: bool = True) -> Reply:
    """Tell any news, then whose move it is and how they stand, and give them their buttons."""
    table = table.seen_from(fight.channel)
    waited = waiting_for(table, fight)
    lines: list[Passage] = [*news]
    if waited.holders:
        lines += _about_the_holders(table, fight, waited, ping=ping)
    elif waited.following:
        lines.append(_why_vacant(table, fight))
    else:
        advice = "The fight can end. To let a round pass instead, a GM can use"
        lines.append(Pointer(advice, command="/fight next"))
    story = Story(whose_turn(table, fight), tuple(lines), about=telling.names_of(waited.seats))
    to_ping = waited.people if ping else ()
    return Reply(story, buttons=buttons(table, fight), ping=to_ping)


def _about_the_holders(table: Table, fight: Fight, waited: Awaited, *, ping: bool) -> list[Passage]:
    lines: list[Passage] = []
    if ping or len(waited.holders) == 1:  # Several who aren't pinged have been told how they are.
        lines += _states_of(table, waited.holders)
    behind = [seat for seat in acting_together(table, fight) if seat not in waited.holders]
    if behind:
        lines.append(Line("Then", groups.listing(behind), about=telling.names_of(behind)))
    if unplayed := played_by_outsiders(table, fight.channel, waited.holders):
        text = f"Nobody is playing {groups.listing(unplayed)} here. Their player hasn't played in this thread."
        lines.append(Line("", text, about=telling.names_of(unplayed)))
        advice = "A GM can @mention their player, act for them, or move on with"
        lines.append(Pointer(advice, command="/fight next"))
    elif not waited.people and table.players_at(fight.channel).to_ping(waited.holders):
        lines.append(Line("", "No GM has played in this thread, so the fight waits for one to come."))
    elif not waited.people:
        lines.append(Line("", "Whoever could take this turn is away, so the fight waits."))
    return lines


def _why_vacant(table: Table, fight: Fight) -> Line:
    """Say why nobody can use the turn that is running."""
    seats = []
    for who in fight.order.up:
        if seat := table.seat(who):
            seats.append(seat)
    held = telling.names_of(seats)
    if not held:
        why = "Whoever held the turn has gone."
    elif table.to_act(fight):
        why = f"There is no GM to act for {names.listing(held, most=3)}."
    else:
        why = f"{names.listing(held, most=3)} can't use this turn."
    return Line("", f"{why} Anyone in the fight can move on.", about=held)
