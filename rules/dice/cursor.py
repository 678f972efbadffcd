"""Moving through a text from left to right."""

import re


def pattern(text: str) -> re.Pattern[str]:
    """Compile a pattern that ignores case, as all dice notation does."""
    return re.compile(text, re.IGNORECASE)


class Cursor:
    """It holds a place in a text whose spaces are all single."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.at = 0

    @property
    def behind(self) -> str:
        """The text that has been read."""
        return self.text[: self.at]

    @property
    def ahead(self) -> str:
        """The text that has yet to be read."""
        return self.text[self.at :]

    def sees(self, wanted: re.Pattern[str]) -> re.Match[str] | None:
        """Match a pattern here, without moving."""
        return wanted.match(self.text, self.at)

    def takes(self, wanted: re.Pattern[str]) -> re.Match[str] | None:
        """Match a pattern here, and move past it if it matches."""
        if found := self.sees(wanted):
            self.at = found.end()
        return found

    def place_past(self, letter: str) -> int:
        """Give the place after this letter if it comes next, or else the present place."""
        return self.at + 1 if self.text.startswith(letter, self.at) else self.at

    def skip_space(self) -> None:
        """Move past a space, if one comes next."""
        self.at = self.place_past(" ")

    def skip_to_end(self) -> None:
        """Count all of the text as read."""
        self.at = len(self.text)
