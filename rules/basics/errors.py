"""The one family of errors whose text is meant for players."""

from enum import Enum, auto


class Remedy(Enum):
    """It names what would get past a refusal. Whoever runs the rules knows which command that takes."""

    HEAL = auto()
    HEAL_OR_UNDO = auto()
    HEAL_OR_WAIT = auto()
    FIRST_AID = auto()
    CARE_OR_SURGERY = auto()
    CARE = auto()
    SURGERY = auto()
    ADD_AN_ATTACK = auto()
    DEFINE_IT = auto()
    DESCRIBE_IT = auto()
    PASS_A_ROUND = auto()
    PASS_A_ROUND_OR_CARE = auto()
    PASS_A_ROUND_OR_SURGERY = auto()
    LIST_WOUNDS = auto()
    END_THE_TURN = auto()
    CLEAR_SURRENDER = auto()
    ROLL_DICE = auto()
    SHEET_HELP = auto()
    UPLOAD_A_PORTRAIT = auto()
    EQUIP = auto()
    PICK_UP = auto()
    RELOAD = auto()
    UNJAM = auto()
    REPAIR = auto()
    COUNT_IT = auto()
    EDIT_THE_GAME = auto()
    MOVE = auto()
    JOIN_THE_FIGHT = auto()
    LAY_GROUND = auto()
    ESCAPE = auto()
    LET_GO = auto()
    WAIT_FOR_OTHERS = auto()
    GET_SOME = auto()


class Refusal(ValueError):
    """Something can't be done. The message names the cause in plain text, and the fix unless `remedy` does."""

    def __init__(self, message: str = "", remedy: Remedy | None = None) -> None:
        super().__init__(message)
        self.remedy = remedy


class RefusalWithExample(Refusal):
    """This refusal shows input that would work, so whoever passes it on needn't add any."""


class OutOfReach(Refusal):
    """This refusal is of a deed that could be done from nearer."""


class Misspelt(Refusal):
    """This refusal is of a name that isn't known, and gives one that is: if any is near, the nearest."""

    def __init__(self, message: str, typed: str, meant: str) -> None:
        super().__init__(message)
        self.typed = typed
        self.meant = meant


class TooManyWays(Refusal):
    """This refusal is of odds that would take too long to work out. The dice can still be rolled."""


class FileFault(Refusal):
    """This refusal is of one place in a game file. `path` is the keys that lead there."""

    def __init__(
        self, cause: Refusal | str, *path: str | int, instead: object = None, is_unwanted: bool = False
    ) -> None:
        self.cause = cause
        self.path = path
        self.instead = instead  # A value that would work there, if one is known.
        self.is_unwanted = is_unwanted  # No value would work there.
        self.why = str(cause)
        if not self.why.endswith((".", "?")):
            self.why += "."
        place = ".".join(key[:60] for key in path if isinstance(key, str))
        super().__init__(f"Can't use {place or 'those rules'}. {self.why}")

    def under(self, *path: str | int) -> "FileFault":
        """Give the same fault, as it is reached from further out."""
        return FileFault(self.cause, *path, *self.path, instead=self.instead, is_unwanted=self.is_unwanted)


def within(what: str, value: int, low: int, high: int) -> int:
    """Give the value back, or refuse it if it is out of range."""
    if not low <= value <= high:
        raise Refusal(f"{what} must be from {low:,} to {high:,}, not {value:,}.")
    return value
