"""House rules: a model whose fields a GM can set by name."""

from typing import Any, Literal, Self, get_args, get_origin

from pydantic import Field, ValidationError

from rules.basics import names, parsing
from rules.basics.errors import Refusal
from rules.basics.models import Model


class House(Model):
    """The house rules that every system has."""

    pvp: bool = Field(True, description="Off: players can't attack each other's characters.")
    lock_sheets: bool = Field(False, description="On: only a GM edits sheets, picks up weapons or deletes.")

    @classmethod
    def named(cls, text: str) -> str:
        """Give the name of the house rule that the text means, or refuse it."""
        underscored = text.strip().replace(" ", "_").replace("-", "_")
        return names.find(underscored, cls.model_fields, "house rule")

    @classmethod
    def meaning(cls, name: str) -> str:
        """Give the description of a house rule, which is empty if it has none."""
        return cls.model_fields[name].description or ""

    @classmethod
    def values(cls, name: str) -> list[str]:
        """List the values worth offering: all of them if they are few, or else the default."""
        kind = cls.model_fields[name].annotation
        if kind is bool:
            return ["on", "off"]
        if get_origin(kind) is Literal:
            return list(get_args(kind))
        return [cls().shown(name)]

    def shown(self, name: str) -> str:
        """Give a house rule's value as a GM would type it."""
        value = getattr(self, name)
        if isinstance(value, bool):
            return "on" if value else "off"
        return "none" if value is None else str(value)

    def changed(self) -> dict[str, Any]:
        """Give the values that differ from the defaults, by name."""
        return self.model_dump(exclude_defaults=True)

    def setting(self, name: str, text: str) -> Self:
        """Give these house rules with one set to what was typed. A value that it can't take is refused."""
        field = type(self).model_fields[name]
        value: Any = parsing.plain(text)
        defaults = type(self)()
        words_for_default = {"default", names.fold(defaults.shown(name))}
        if names.fold(text) in words_for_default:
            value = field.default
        elif field.annotation is bool:
            value = parsing.yes_or_no(name, text)
        elif get_origin(field.annotation) is Literal:
            value = names.find(text, self.values(name), f"value of {name}")
        try:
            return self.model_validate(self.changed() | {name: value})
        except ValidationError as error:
            problem = error.errors()[0]["msg"].removeprefix("Value error, ").rstrip(".")
            raise Refusal(f"{name} can't be “{text[:60]}”. {problem}.") from None
