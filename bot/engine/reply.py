"""A story, with all that goes with it to make a message."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from bot.engine.cards import Card, Company
from bot.engine.components import Button, ComponentAction, Entered, Form, Menu
from bot.engine.maps import Map
from bot.engine.secrets import ONLOOKER, Viewer
from bot.engine.story import Story
from bot.storage.spool import Spool
from rules import Refusal
from rules.basics.audience import Audience


@dataclass(slots=True)
class Reply:
    """What a command answers with. Its story still has its secrets, which are taken out when it is drawn."""

    story: Story
    private: bool = False  # Only the caller sees it.
    buttons: tuple[Button, ...] = ()
    has_next_steps: bool = False  # Its buttons are those for what can be done next here, so none are added.
    menus: tuple[Menu, ...] = ()
    ping: tuple[int, ...] = ()
    files: tuple[tuple[str, bytes | Spool], ...] = ()
    chart: tuple[tuple[str, Fraction], ...] = ()
    map: Map | None = None
    card: Card | Company | None = None
    source: ComponentAction | None = None  # What makes this reply again, for turning its pages.
    page: int = 1
    in_place: bool = False  # It replaces the message whose component was used, as a panel does.
    options_audience: Audience = Audience.EVERYONE  # Who may know what was typed into the command.
    elsewhere: tuple[tuple[int, "Reply"], ...] = ()  # Messages that go with it, and the channel for each.
    is_posted: bool = False  # It goes out under its speaker's name, and not as a reply.

    # The runner fills these in.
    viewer: Viewer = ONLOOKER  # Whom it is drawn for.
    entry: int | None = None  # Its number in the journal.
    saved: bool = False  # It tells of something that has just been committed.
    picture: bytes | None = None  # Its story's portrait, if that was uploaded. It is fetched for sending.


class Redirection(Refusal):
    """A refusal that comes with the buttons for what can be done instead."""

    def __init__(self, message: str, buttons: tuple[Button, ...]) -> None:
        super().__init__(message)
        self.buttons = buttons


class TooSoon(Refusal):
    """A refusal that holds only until some Unix time."""

    def __init__(self, message: str, until: int) -> None:
        super().__init__(message)
        self.until = until


class Unsent(Refusal):
    """A refusal that gives back what was typed, with a button to reopen it if there is a form for it."""

    def __init__(self, cause: Refusal, form: ComponentAction | None, typed: Entered) -> None:
        super().__init__(str(cause))
        self.cause = cause
        self.form = form
        self.typed = typed


Answer = Reply | Form | Sequence[Reply]
