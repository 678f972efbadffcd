"""Rolling on one of a game's tables."""

from rules.core.game_file import Rules
from rules.core.model import Who
from rules.core.random_tables import Row
from rules.dice.formulas import Figures
from rules.dice.roller import Dice, Fall
from rules.facts.rolls import Rolled, RollKind


def roll(rules: Rules, name: str, who: Who, figures: Figures, dice: Dice) -> tuple[Row, Rolled]:
    """Give the row that comes up, and the roll. `figures` has whatever the table's roll names."""
    table = rules.tables[name]
    node = rules.roll_of(table).as_dice(figures, {})

    def comes_to(fall: Fall) -> object:
        """An effect has no bearing on how a hit ends."""
        row = table.row_for(fall.totals[0])
        return row.dead, row.out, row.sets, tuple(row.change.items())

    fall = dice.together((node,), (), comes_to)
    row = table.row_for(fall.totals[0])
    return row, Rolled(who, RollKind.FIGURE, name, fall.workings[0], fall.totals[0], special=row.text)
