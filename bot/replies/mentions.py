"""The bot's commands as mentions, which can be tapped."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

_SUBCOMMAND = 1
# Whatever is in quotation marks is somebody's own words, and is passed over.
_NAMED = re.compile(r"“[^”]*”|(?<![^\s(])/([a-z]+)(?: ([a-z]+))?(?![\w/])")


class Mentions:
    """Until Discord has given the commands their ids, they are written as code."""

    def __init__(self) -> None:
        self._ids: dict[str, str] = {}

    def learn(self, commands: Iterable[Mapping[str, Any]]) -> None:
        """Take the ids from the commands as Discord describes them. A subcommand has its group's."""
        self._ids = {}
        for command in commands:
            options = command.get("options") or ()
            names = [f"{command['name']} {part['name']}" for part in options if part["type"] == _SUBCOMMAND]
            self._ids |= dict.fromkeys(names or [command["name"]], command["id"])

    def _starting(self, words: list[str]) -> str | None:
        """The command whose name these words start with."""
        for name in (" ".join(words[:2]), words[0]):
            if name in self._ids:
                return name
        return None

    def of_line(self, line: str) -> str:
        """A command and its options, given without a slash. A mention can't hold options, so they follow it."""
        name = self._starting(line.split(" "))
        if name is None:
            return f"`/{line}`"
        mention, options = f"</{name}:{self._ids[name]}>", line.removeprefix(name).strip()
        return f"{mention} `{options}`" if options else mention

    def within(self, text: str) -> str:
        """Markdown of the bot's own, with a mention for each command that it names."""
        return _NAMED.sub(self._mention, text) if "/" in text else text

    def _mention(self, found: re.Match[str]) -> str:
        name = self._starting(list(filter(None, found.groups()))) if found[1] else None
        if name is None:
            return found[0]
        return f"</{name}:{self._ids[name]}>{found[0].removeprefix(f'/{name}')}"


AS_CODE = Mentions()  # For files, where nothing can be tapped.
