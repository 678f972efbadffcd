"""The one family of errors whose text is meant for players."""


class Refusal(ValueError):
    """Something can't be done. The message is plain text that names the cause and the fix."""


def within(what: str, value: int, low: int, high: int) -> int:
    if not low <= value <= high:
        raise Refusal(f"{what} must be from {low:,} to {high:,}, not {value:,}.")
    return value
