"""Values as versioned JSON, which upgrades as it is read."""

import json
from collections.abc import Callable
from functools import cached_property
from typing import Any, Generic, TypeVar

from pydantic import TypeAdapter
from typing_extensions import TypedDict  # pydantic needs this one before Python 3.12.

T = TypeVar("T")
Json = dict[str, Any]
Upgrade = Callable[[Json], Json]


class _Stored(TypedDict, Generic[T]):
    version: int
    data: T


class Format(Generic[T]):
    """How one type is stored. The first upgrade takes version 1 to 2, the next takes 2 to 3, and so on.

    Defaults are left out. So a new field with a default needs no upgrade, and a changed default does.
    """

    def __init__(self, kind: type[T], *upgrades: Upgrade, oldest: int = 1) -> None:
        """Versions before the `oldest` were converted once and for all, and are never met."""
        self._kind = kind
        self._upgrades = upgrades
        self._oldest = oldest
        self._version = oldest + len(upgrades)
        self._opening = f'{{"version":{self._version},'

    @cached_property
    def _adapter(self) -> TypeAdapter[_Stored[T]]:
        return TypeAdapter(_Stored[self._kind])  # type: ignore[name-defined]

    def dump(self, value: T) -> str:
        """Give a value as JSON, with the current version."""
        stored: _Stored[T] = {"version": self._version, "data": value}
        return self._adapter.dump_json(stored, exclude_defaults=True).decode()

    def read(self, text: str) -> T:
        """Give the value that a text holds, upgraded first if it is of an older version."""
        if not text.startswith(self._opening):
            old = json.loads(text)
            data = self.upgraded(old["data"], old["version"])
            text = json.dumps({"version": self._version, "data": data})
        return self._adapter.validate_json(text)["data"]

    def holding(self, data: str) -> str:
        """Give the text that stores a value, from its JSON as the current version has it."""
        return f'{self._opening}"data":{data}}}'

    def data_in(self, text: str) -> str:
        """Give the JSON of the value alone, as the current version has it."""
        if not text.startswith(self._opening):
            text = self.dump(self.read(text))
        return text.removeprefix(f'{self._opening}"data":').removesuffix("}")

    def upgraded(self, data: Json, version: int) -> Json:
        """Bring data from its version to the current one. A version out of reach raises a ValueError."""
        if version > self._version:
            raise ValueError(f"A {self._kind.__name__} is of version {version}, from a newer Woundkeeper.")
        if version < self._oldest:
            raise ValueError(f"A {self._kind.__name__} is of version {version}, and hasn't been converted.")
        for upgrade in self._upgrades[version - self._oldest :]:
            data = upgrade(data)
        return data
