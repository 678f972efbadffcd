"""The games that the tests of every feature are run on."""

from functools import partial

from rules import Chaos, FadingSuns, Plain, TriStat
from rules.files import ready

OUR_SYSTEMS = {system.key: system for system in (FadingSuns, TriStat, Chaos)}
READY = {key: partial(Plain, changes=ready.game_file(key).changes) for key in ready.READY}
GAMES = OUR_SYSTEMS | {"d20": READY["d20"]}  # One game from a file stands for them all.
EVERY_GAME = OUR_SYSTEMS | READY
