"""The place in the order of someone whose blank sheet is filled in during their fight."""

from bot.engine.records import AnySeat
from bot.engine.table import Table
from rules.core.model import Character
from rules.core.turn_order import SIDES, Turn
from rules.dice.roller import trial_dice
from rules.game.game import Game


def place_anew(table: Table, blank: AnySeat, filled_in: Character) -> int | None:
    """Move them to where their sheet would have put them. Give their initiative, if it has changed.

    Nothing is rolled, so that filling in a sheet is no way to be rid of a bad die.
    """
    fight = table.fight_joined_by(blank)
    if fight is None or fight.order.mode == SIDES:
        return None
    order = fight.order
    first = next(turn for turn in order.slots if turn.who == blank.id)
    figure = _with_the_same_dice(table.game, order.mode, first, blank.character, filled_in)
    initiative = table.game.turns.initiative(filled_in, order.mode, trial_dice(), figure)
    moved = order.leave(blank.id).join(blank.id, initiative.turns, initiative.ties)

    new_first = next(turn for turn in moved.slots if turn.who == blank.id)
    # A place ends with when they joined, and nobody should lose a tie for nothing.
    if new_first.place[:-1] != first.place[:-1]:
        table.put_fight(fight.but(order=moved))
    if new_first.initiative == first.initiative:
        return None
    return new_first.initiative


def _with_the_same_dice(game: Game, mode: str, first: Turn, blank: Character, filled_in: Character) -> int:
    """Give their initiative with the new sheet's figures in place of the blank one's."""
    present = first.initiative or 0
    was = game.turns.initiative(blank, mode, trial_dice(), None)
    now = game.turns.initiative(filled_in, mode, trial_dice(), None)
    is_rolled = bool(was.facts)
    if not is_rolled and present != was.turns[0]:  # A GM has set it.
        return present
    return present + now.turns[0] - was.turns[0]
