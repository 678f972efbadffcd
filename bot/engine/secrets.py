"""Showing a story to a viewer. Nothing else takes secrets out."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import TypeVar, cast

from bot.engine.story import Passage, Story
from rules import Line, Roll
from rules.basics.audience import Audience

P = TypeVar("P", bound=Passage)


@dataclass(frozen=True, slots=True)
class Viewer:
    """Someone who reads a story."""

    is_gm: bool = False
    is_actor: bool = False  # The story is of their own command.

    def is_in(self, audience: Audience) -> bool:
        """Say whether they may read what is meant for this audience. A GM may read everything."""
        if audience is Audience.ACTOR:
            return self.is_actor or self.is_gm
        return audience is Audience.EVERYONE or self.is_gm


ONLOOKER = Viewer()


def show(story: Story, viewer: Viewer) -> Story:
    """Give as much of the story as the viewer may know."""
    if not viewer.is_in(story.audience):
        return _cover_of(story)
    if viewer.is_gm or not has_secrets(story):
        return story
    # A single fact is for everyone or for the GMs.
    return replace(
        story,
        lines=_public(story.lines),
        states=_public(story.states),
        appendix=_public(story.appendix),
        then=show(story.then, viewer) if story.then else None,
    )


def _cover_of(story: Story) -> Story:
    """Give all that those outside a story's audience are told."""
    result = "makes a blind roll" if story.is_blind else "makes a hidden roll"
    answers = tuple(replace(answer, result=result) for answer in story.answers)
    return Story(story.cover or "", about=story.about, answers=answers)


def _public(parts: Iterable[P]) -> tuple[P | Line, ...]:
    """Give what everyone may read of these. A secret leaves its cover, or nothing."""
    shown: list[P | Line] = []
    for part in parts:
        if not isinstance(part, Roll | Line):
            shown.append(part)
        elif public := part.public():
            shown.append(cast("P | Line", public))
    return tuple(shown)


def has_secrets(story: Story) -> bool:
    """Say whether a story holds anything that not everyone may read."""
    everyone = Audience.EVERYONE
    for part in (*story.lines, *story.states, *story.appendix):
        if isinstance(part, Line) and part.audience is not everyone:
            return True
        if isinstance(part, Roll) and not (part.audience is everyone and part.goal_audience is everyone):
            return True
    if story.audience is not everyone:
        return True
    return story.then is not None and has_secrets(story.then)
