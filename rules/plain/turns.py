"""Turns in the order of a game's own formula."""

from rules.core.model import Change, Effect
from rules.core.steps import Modifier, nonzero, total
from rules.dice import formulas
from rules.dice.roller import Dice
from rules.facts.rolls import Rolled, RollKind
from rules.game import effects
from rules.game.parts.turns import Initiative, Turns
from rules.game.stances import AIM, COVER, PARRY, SURRENDER, Stance, parry
from rules.plain import meters
from rules.plain.character import Character
from rules.plain.game_file import Game, Rules
from rules.plain.throwing import Inputs

_MOST_INITIATIVE = 10**6


class PlainTurns(Turns[Character, Rules]):
    def __init__(self, game: Game) -> None:
        super().__init__(game)
        turns = self.rules.turns
        stances = {}
        if turns.aim:
            aiming = Change(kind="attacks", amount=turns.aim)
            stances["aim"] = Stance(AIM.name, Effect(changes=(aiming,), until="attack"))
        if turns.parry:
            stances["parry"] = Stance(PARRY.name, parry(turns.parry))
        if turns.cover:
            covered = Change(kind="to be hit", amount=-turns.cover, subject="ranged")
            stances["take cover"] = Stance(COVER.name, Effect(changes=(covered,), until="attack"))
        self.stances = stances | {"surrender": SURRENDER}

    def initiative(self, character: Character, mode: str, dice: Dice, given: int | None) -> Initiative:
        formula = self.rules.procedures.initiative
        if formula is None or given is not None:
            return super().initiative(character, mode, dice, given)

        inputs = Inputs(self.rules.all_figures(character))
        with_dice = []
        added: tuple[Modifier, ...] = ()
        for term in formulas.terms(formula):
            if term.formula.has_dice:
                with_dice.append(term)
            else:
                added += nonzero(*inputs.shown(term))
        node = formulas.summed_dice(with_dice, inputs.figures, {})
        natural, working = dice.expression(node, lambda total: total)
        figure = max(-_MOST_INITIATIVE, min(natural + total(added), _MOST_INITIATIVE))
        if not with_dice:
            return Initiative((figure,))
        return Initiative(
            (figure,), facts=(Rolled(character.who, RollKind.FIGURE, "Initiative", working, natural, added),)
        )

    def changes_to_actions(self, character: Character) -> tuple[Modifier, ...]:
        return effects.on("actions", meters.as_wounded(self.rules, character))
