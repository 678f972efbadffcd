"""Printing what has changed in the simulated server since it was last looked at."""

from simcord import ChannelHandle, MemberActor

from bot.replies import discord_markdown
from bot.sandbox import messages, plain_text
from bot.sandbox.server import Server


def _as_written(text: str, *_: object) -> str:
    """Leave Markdown as it is. Once rendered, it changes with the day and the reader, with no edit."""
    return text


class Printer:
    """It remembers each message as it was last printed."""

    def __init__(self, server: Server) -> None:
        self._server = server
        self._printed: dict[str, str] = {}  # By the message's id.
        self._sent: dict[str, str] = {}  # The same messages, as the bot wrote them.

    def show_news(self, person: MemberActor, here: ChannelHandle) -> None:
        """Print the new messages, and then those that have been edited or deleted."""
        new: list[str] = []
        edited: list[str] = []
        for name, place in self._server.places_of(person).items():
            rendered = messages.seen_by(self._server, person, place, discord_markdown.as_text)
            unrendered = messages.seen_by(self._server, person, place, _as_written)
            for message, original in zip(rendered, unrendered, strict=True):
                sent = plain_text.of_message(original)
                before = self._sent.get(message.id)
                if sent == before:
                    continue
                self._sent[message.id] = sent
                text = plain_text.of_message(message)
                self._printed[message.id] = text
                if place.id != here.id:
                    text = plain_text.of_message(message, elsewhere=name)
                if before is None:
                    new.append(text)
                else:
                    edited.append(text)
        for text in (*new, *edited, *self._take_deletions()):
            print(text)

    def _take_deletions(self) -> list[str]:
        """Forget the printed messages that are gone, and give a line about each."""
        still_there = self._server.message_ids()
        deletions = []
        for number in list(self._printed):
            if int(number) not in still_there:
                on_one_line = " ".join(self._printed.pop(number).split())
                deletions.append(f"Deleted: {on_one_line[:60]}…\n")
        return deletions
