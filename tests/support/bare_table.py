"""A table in memory, with no database and no bot."""

from bot.engine.caller import Caller
from bot.engine.context import Context
from bot.engine.fight_records import Fight
from bot.engine.gate import Gate
from bot.engine.records import Scene, Setup
from bot.engine.table import Table
from bot.storage.queries import StoredTable
from rules import Dice
from rules.core.turn_order import Turn, TurnOrder
from tests.support.dice import Script
from tests.support.session import CHANNEL, GM, GUILD, NAMES

CRYPT, ATTIC, TAVERN = 11, 12, 13  # The first two threads are private.


def bare_table():
    """Tri-Stat, with a GM, three threads and no characters."""
    table = Table(StoredTable(CHANNEL, exists=True, records={}))
    table.setup = Setup(system="tristat")
    table.gms = (GM,)
    table.put_scene(CRYPT, Scene(name="crypt", parent=CHANNEL, private=True))
    table.put_scene(ATTIC, Scene(name="attic", parent=CHANNEL, private=True))
    table.put_scene(TAVERN, Scene(name="tavern", parent=CHANNEL))
    return table


def add(table, name, owner=None, sheet="", **where):
    return table.add(table.game.create(name, sheet, npc=owner is None), owner, **where)


def start_fight(table, *seats, at=CHANNEL, ground=None):
    """It is the first fighter's turn."""
    slots = tuple(Turn(who=seat.id, place=(place,)) for place, seat in enumerate(seats))
    order = TurnOrder(mode="initiative", slots=slots, up=(seats[0].id,))
    return table.put_fight(Fight(id=at, order=order, turn=1, channel=at, ground=ground))


def context_of(table, user, at=CHANNEL, **more):
    parent = table.scenes.parent_of(at)
    caller = Caller(user, NAMES[user], 1, 0, at, GUILD, parent, in_private_thread=at in {CRYPT, ATTIC}, **more)
    return Context(caller, table.begin(), Dice(Script()), None, Gate())


def names_of(seats):
    return [seat.character.name for seat in seats]
