"""Reading a story as version 1 or 2 wrote it."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass, replace

from pydantic import BaseModel

from bot.engine.formats import Json
from bot.engine.story import STORY, Passage, Story
from rules import Line, Roll
from rules.basics.audience import Audience
from rules.core.steps import Mark, Someone

UNDO_PREFIX = "Taken back: "
ANSWER_LABEL = "Answers the call"

# Version 1 didn't say whom anything concerned, so that is read from where its wording put names.
_NOT_A_NAME = re.compile(r"(?: at |calls? for |House rule: )[^:·]*")
_LINES_THAT_LIST_NAMES = {"", "Done", "Out of turn", "Run by"}


class Leftovers(BaseModel):
    """These are the fields that a story no longer has in this form."""

    answers: int | None = None  # The call that it answers, or 0 if that wasn't recorded.
    reveals: tuple[int, ...] = ()  # The interactions of blind rolls.
    is_an_undo: bool = False
    names_unmarked: bool = False


@dataclass(frozen=True)
class OldEntry:
    """This is an old entry as the upgrade takes it, whether from a database or from a file."""

    number: int
    actor: int
    actor_name: str
    undone: bool
    story: Story  # Whom it is about is still in names alone, or isn't marked at all.
    leftovers: Leftovers


def read(data: Json, version: int) -> tuple[Story, Leftovers]:
    """Upgrade a story as far as it can be by itself, and only then validate it."""
    if version == 1:
        _from_version_1(data)
    _drop_impossible_ids(data)
    leftovers = Leftovers.model_validate(_take_leftovers(data))
    return STORY.read(json.dumps({"version": 3, "data": data})), leftovers


def _drop_impossible_ids(story: Json) -> None:
    """Those versions took any number from an edited file. One such mustn't stop a host's upgrade."""
    for field in ("author", "answers", "call"):
        if story.get(field) is not None and not _could_be_an_id(story[field]):
            del story[field]
    if "reveals" in story:
        story["reveals"] = list(filter(_could_be_an_id, story["reveals"]))
    for part in story.get("lines", ()):
        if "people" in part:
            part["people"] = list(filter(_could_be_an_id, part["people"]))
    if story.get("then"):
        _drop_impossible_ids(story["then"])


def _could_be_an_id(number: int) -> bool:
    return 0 <= number < 2**63


def _take_leftovers(story: Json) -> Json:
    """Take the old fields out of a story and of those that follow it, and give the first story's."""
    if story.get("then"):
        _take_leftovers(story["then"])
    leftovers = {}
    for name in Leftovers.model_fields:
        if name in story:
            leftovers[name] = story.pop(name)
    return leftovers


def _from_version_1(story: Json) -> None:
    """Upgrade a story of version 1 in place.

    It marked a secret by giving it a cover, or a roll by two flags. The rest shows only in its wording.
    """
    story["names_unmarked"] = True
    if story.get("speech"):
        story["speaker"] = str(story.get("title", "")).removesuffix(" says")
    elif str(story.get("title")).startswith(UNDO_PREFIX):
        story["is_an_undo"] = True
    if story.get("cover") is not None:
        story["audience"] = Audience.ACTOR
    for part in (*story.get("lines", ()), *story.get("states", ()), *story.get("appendix", ())):
        if part.pop("secret", False) or part.get("cover") is not None:
            part["audience"] = Audience.GMS
        if part.pop("secret_goal", False):
            part["goal_audience"] = Audience.GMS
        if part.get("text") == "⏳ to roll":
            part["mark"] = Mark.PENDING
        if part.get("label") == ANSWER_LABEL:
            story["answers"] = 0
    if story.get("then"):
        _from_version_1(story["then"])


def with_names_marked(story: Story, known: re.Pattern[str]) -> Story:
    """Make each part of a story of version 1 about the known names that stand where names were put."""

    def found_in(text: str) -> tuple[Someone, ...]:
        found = known.findall(_NOT_A_NAME.sub("", text))
        return tuple(dict.fromkeys(found))

    def names_in(step: Line | Roll) -> tuple[Someone, ...]:
        if step.about:
            return step.about
        if isinstance(step, Roll):
            return found_in(step.name)
        lists_names = step.label in _LINES_THAT_LIST_NAMES or step.label.startswith("Entry #")
        if lists_names and not story.speech:
            return found_in(step.label) + found_in(step.text)
        return found_in(step.label)

    then = with_names_marked(story.then, known) if story.then else None
    about = story.about or found_in(story.title) or found_in(story.cover or "")
    return with_abouts(replace(story, about=about, then=then), names_in)


def with_abouts(story: Story, about: Callable[[Line | Roll], tuple[Someone, ...]]) -> Story:
    """Give the story with each of its own lines and rolls about whom the function says."""
    lines: list[Passage] = []
    for passage in story.lines:
        if isinstance(passage, Line | Roll):
            lines.append(replace(passage, about=about(passage)))
        else:
            lines.append(passage)
    states = tuple(replace(line, about=about(line)) for line in story.states)
    appendix = tuple(replace(step, about=about(step)) for step in story.appendix)
    return replace(story, lines=tuple(lines), states=states, appendix=appendix)
