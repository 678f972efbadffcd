"""The bot's commands as mentions, which can be tapped."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

_SUBCOMMAND = 1
# Whatever is in quotation marks is somebody's own words, and is passed over.
_NAMED = re.compile(r"“[^”]*”|(?<![^\s(])/(?P<command>[a-z]+)(?: (?P<next_word>[a-z]+))?(?![\w/])")


def _full_names(command: Mapping[str, Any]) -> list[str]:
    """List a group's subcommands, such as “fight start”, or else just the command's own name."""
    names = []
    for option in command.get("options") or ():
        if option["type"] == _SUBCOMMAND:
            names.append(f"{command['name']} {option['name']}")
    return names or [command["name"]]


class Mentions:
    """This writes commands as mentions, or as code until Discord has given them their ids."""

    def __init__(self) -> None:
        self._ids: dict[str, str] = {}

    def learn(self, commands: Iterable[Mapping[str, Any]]) -> None:
        """Take the ids from the commands as Discord describes them. A subcommand has its group's."""
        self._ids = {}
        for command in commands:
            for name in _full_names(command):
                self._ids[name] = command["id"]

    def _starting(self, words: list[str]) -> str | None:
        """Give the command whose name these words start with, if there is one."""
        for name in (" ".join(words[:2]), words[0]):
            if name in self._ids:
                return name
        return None

    def of_line(self, line: str) -> str:
        """Draw a command that is given without its slash. Its options follow, since a mention holds none."""
        name = self._starting(line.split(" "))
        if name is None:
            return f"`/{line}`"
        mention = self._mention(name)
        options = line.removeprefix(name).strip()
        return f"{mention} `{options}`" if options else mention

    def within(self, text: str) -> str:
        """Give Markdown of the bot's own with a mention for each command that it names."""
        if "/" not in text:
            return text
        return _NAMED.sub(self._with_mention, text)

    def _with_mention(self, found: re.Match[str]) -> str:
        """Give a match with its command as a mention. A quotation or an unknown command stays as it is."""
        text = found[0]
        if not found["command"]:
            return text
        words = [found["command"]]
        if found["next_word"]:
            words.append(found["next_word"])
        name = self._starting(words)
        if name is None:
            return text
        return self._mention(name) + text.removeprefix(f"/{name}")

    def _mention(self, name: str) -> str:
        return f"</{name}:{self._ids[name]}>"


AS_CODE = Mentions()  # For files, where nothing can be tapped.
