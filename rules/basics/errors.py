"""The one family of errors whose text is meant for players."""

from enum import Enum, auto


class Remedy(Enum):
    """It names what would get past a refusal. Whoever runs the rules knows which command that takes."""

    HEAL = auto()
    HEAL_OR_UNDO = auto()
    HEAL_OR_WAIT = auto()
    ADD_AN_ATTACK = auto()
    DEFINE_IT = auto()
    DESCRIBE_IT = auto()
    PASS_A_ROUND = auto()
    LIST_WOUNDS = auto()
    END_THE_TURN = auto()
    CLEAR_SURRENDER = auto()
    ROLL_DICE = auto()
    SHEET_HELP = auto()
    UPLOAD_A_PORTRAIT = auto()
    EQUIP = auto()
    RELOAD = auto()
    UNJAM = auto()
    REPAIR = auto()


class Refusal(ValueError):
    """Something can't be done. The message names the cause in plain text, and the fix unless `remedy` does."""

    def __init__(self, message: str = "", remedy: Remedy | None = None) -> None:
        super().__init__(message)
        self.remedy = remedy


class RefusalWithExample(Refusal):
    """This refusal shows input that would work, so whoever passes it on needn't add any."""


def within(what: str, value: int, low: int, high: int) -> int:
    """Give the value back, or refuse it if it is out of range."""
    if not low <= value <= high:
        raise Refusal(f"{what} must be from {low:,} to {high:,}, not {value:,}.")
    return value
