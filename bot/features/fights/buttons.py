"""The actions of a fight's buttons. `turn` is the turn that offered one, so that an old button is known."""

from dataclasses import dataclass

from bot.engine.components import ComponentAction, entered

WHOEVER_PRESSES = 0  # In place of a character's number, where several hold the turn.


@dataclass(frozen=True)
class ShowOrder(ComponentAction):
    """It shows the fight's order, or another page of it."""

    name = "order"


@dataclass(frozen=True)
class EndTurn(ComponentAction):
    """It ends the turn for the holders whom the presser controls."""

    name = "end"
    turn: int
    who: int | None = None  # Set under one character's action, where it ends only that one's turn.
    if_acted: bool | None = None  # Set under a volley, where it ends the turns only of those who have acted.


@dataclass(frozen=True)
class NextTurn(ComponentAction):
    """It moves on from a turn that nobody can use."""

    name = "next"
    turn: int


@dataclass(frozen=True)
class Aim(ComponentAction):
    """It opens the attack panel."""

    name = "aim"
    turn: int
    who: int | None = None


@dataclass(frozen=True)
class AimTogether(ComponentAction):
    """It opens the attack panel for all the NPCs who can attack together."""

    name = "aimall"
    turn: int


@dataclass(frozen=True)
class QuickAction(ComponentAction):
    """It takes a small action or a stance."""

    name = "act"
    turn: int
    who: int
    checksum: int  # A checksum of the action and its weapon, whose name may not fit in an id.
    sure: bool | None = None


@dataclass(frozen=True)
class OfferMoves(ComponentAction):
    """It opens the Move menu, on a message that couldn't hold that."""

    name = "moveopen"
    turn: int


@dataclass(frozen=True)
class MoveTo(ComponentAction):
    """It moves a holder towards a goal, which a button has as `to` and a menu as `chosen`."""

    name = "move"
    ends_its_panel = True
    turn: int
    moves: int  # How many the fight had had when it was offered.
    who: int = WHOEVER_PRESSES
    to: str | None = None
    means: int | None = None  # A checksum of the attack that it is for, which the panel will then offer first.
    chosen: tuple[str, ...] = entered(())


@dataclass(frozen=True)
class EndFight(ComponentAction):
    """It ends the fight, if a GM presses it."""

    name = "endfight"
    turn: int


@dataclass(frozen=True)
class ClearFallen(ComponentAction):
    """It removes an ended fight's fallen enemies from the table."""

    name = "clearfallen"
    ending: int  # The interaction that ended the fight.


@dataclass(frozen=True)
class OfferLoot(ComponentAction):
    """It offers what an ended fight's beaten enemies carry."""

    name = "loot"
    ending: int


@dataclass(frozen=True)
class GiveFirstAid(ComponentAction):
    """It has the presser's character treat the patient."""

    name = "firstaid"
    patient: int
    turn: int | None = None  # None under the end of a fight.


@dataclass(frozen=True)
class OfferUses(ComponentAction):
    """It opens the panel of powers and items."""

    name = "useopen"
    turn: int
