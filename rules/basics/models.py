"""Frozen, validated data, and the kinds of field that all of it shares."""

import re
import tomllib
from functools import lru_cache
from importlib import resources
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from rules.basics.errors import Refusal
from rules.basics.names import tidy


@lru_cache(maxsize=1024)
def label(text: str) -> str:
    """Tidy the name of something on a sheet, so that it reads back from sheet text."""
    if "," in text or ";" in text:
        raise Refusal(f"“{text}” can't have a comma or semicolon in it: those separate a sheet's entries.")
    text = text.rstrip(":=. ")
    # A point before a digit is a part of the name, as in “.45 ammo”.
    text = re.sub(r"^(?:[:= ]|\.(?!\d))+", "", text)
    return tidy(text)


Name = Annotated[str, AfterValidator(tidy)]
Label = Annotated[str, AfterValidator(label)]
Count = Annotated[int, Field(ge=0, le=10**12)]


class Model(BaseModel):
    """A model never changes. A change is a copy, made with `but`."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    def but(self, **changes: Any) -> Self:
        """Give a copy with these fields changed. Their values aren't validated until the copy is stored."""
        changed = self.__copy__()
        fields = vars(changed)
        fields.update(changes)
        if len(fields) > len(vars(self)):
            unknown = min(changes.keys() - vars(self).keys())
            raise TypeError(f"{type(self).__name__} has no field {unknown}")
        return changed


def load_toml(package: str, name: str) -> dict[str, Any]:
    """Read a TOML file that is shipped in one of our packages."""
    text = resources.files(package).joinpath(name).read_text(encoding="utf-8")
    return tomllib.loads(text)
