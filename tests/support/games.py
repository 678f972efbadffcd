"""The games that the tests of every feature are run on."""

from functools import partial

from rules import Chaos, FadingSuns, Plain, TriStat
from rules.files import ready

OUR_SYSTEMS = {system.key: system for system in (FadingSuns, TriStat, Chaos)}
READY = {key: partial(Plain, changes=ready.game_file(key).changes) for key in ready.READY}
GAMES = OUR_SYSTEMS | {"d20": READY["d20"]}  # One game from a file stands for them all.
EVERY_GAME = OUR_SYSTEMS | READY

HEADING = 'format = "woundkeeper-game"\nversion = 1\n'
LANTERN = f"""{HEADING}name = "Lantern"

[statistics]
Might = {{ start = 2, least = 1, most = 5 }}
Nerve = {{ start = 2, least = 1, most = 5 }}
Armour = {{ start = 0 }}

[skills]
Brawl = {{ start = 0, uses = "Might" }}

[derived]
Guard = "6 + Nerve"

[meters.Blood]
maximum = "Might * 5"
returns = {{ amount = "Might", every = "day" }}
levels = [
  {{ name = "Hurt", at = "maximum / 2", effect = "tests -1" }},
  {{ name = "Down", at = "0", out = true, table = "Injuries" }},
]

[test]
roll = "2d6 + statistic + skill + modifier"
goal = "8"
outcomes = [
  {{ name = "Triumph", when = "total >= goal + 4", success = true }},
  {{ name = "Success", when = "total >= goal", success = true }},
  {{ name = "Failure" }},
]

[attack]
skill = "Brawl"
goal = "target.Guard"
damage = "weapon + Might - target.Armour"
meter = "Blood"

[turns]
initiative = "1d6 + Nerve"

[tables.Injuries]
roll = "1d6"
rows = [
  {{ on = "1-4", text = "Winded" }},
  {{ on = "5-6", text = "Cracked ribs", effect = "Might -1" }},
]
"""


def lantern(*swaps, more=""):
    """Lantern's file, with each old text replaced by the new one that follows it."""
    text = LANTERN
    for old, new in zip(swaps[::2], swaps[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    return text + more
