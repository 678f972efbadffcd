"""Reading a great many stories in a row. A campaign says the same few things again and again."""

from functools import cache, lru_cache
from typing import Any

from pydantic import ConfigDict, TypeAdapter
from pydantic_core import from_json, to_json

from bot.engine.story import STORY, Passage, StoredPassage, Story

PASSAGES_KEPT = 3000


@cache
def _adapters() -> tuple[TypeAdapter[Story], TypeAdapter[Passage]]:
    return TypeAdapter(Story), TypeAdapter(StoredPassage, config=ConfigDict(extra="forbid"))


class StoryReader:
    """It validates each passage only the first time that it meets it. It is for one walk through a journal."""

    def __init__(self) -> None:
        self._stories, passages = _adapters()
        self._passage = lru_cache(PASSAGES_KEPT)(passages.validate_json)

    def read(self, text: str) -> Story:
        """Give what `STORY.read` would."""
        return self.validated(from_json(STORY.data_in(text)))

    def validated(self, data: dict[str, Any]) -> Story:
        """Give the story that some parsed JSON holds, or raise a `ValidationError`."""
        data = data.copy()
        for field in ("lines", "states"):
            if isinstance(data.get(field), list):
                data[field] = tuple(map(self._passage, map(to_json, data[field])))
        return self._stories.validate_python(data)
