"""Showing a story to a viewer. Nothing else takes secrets out."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from bot.engine.story import Passage, Story
from rules import Line, Roll
from rules.basics.audience import Audience


@dataclass(frozen=True, slots=True)
class Viewer:
    is_gm: bool = False
    is_actor: bool = False  # The story is of their own command.

    def is_in(self, audience: Audience) -> bool:
        if audience is Audience.ACTOR:
            return self.is_actor or self.is_gm
        return audience is Audience.EVERYONE or self.is_gm


ONLOOKER = Viewer()


def show(story: Story, viewer: Viewer) -> Story:
    """As much of the story as the viewer may know."""
    if not viewer.is_in(story.audience):
        result = "makes a blind roll" if story.is_blind else "makes a hidden roll"
        answers = tuple(replace(answer, result=result) for answer in story.answers)
        return Story(story.cover or "", about=story.about, answers=answers)
    if viewer.is_gm or not has_secrets(story):
        return story
    # A single fact is for everyone or for the GMs.
    return replace(
        story,
        lines=_public(story.lines),
        states=tuple(filter(None, map(Line.public, story.states))),
        appendix=tuple(filter(None, (step.public() for step in story.appendix))),
        then=story.then and show(story.then, viewer),
    )


def _public(parts: Iterable[Passage]) -> tuple[Passage, ...]:
    shown = (part.public() if isinstance(part, Roll | Line) else part for part in parts)
    return tuple(filter(None, shown))


def has_secrets(story: Story) -> bool:
    everyone = Audience.EVERYONE
    for part in (*story.lines, *story.states, *story.appendix):
        if isinstance(part, Line | Roll) and part.audience is not everyone:
            return True
        if isinstance(part, Roll) and part.goal_audience is not everyone:
            return True
    return story.audience is not everyone or bool(story.then and has_secrets(story.then))
