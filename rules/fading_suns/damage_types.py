"""A damage type as the game's file gives it: its wound table, and what is special about it."""

import re
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from rules.basics import names, parsing
from rules.basics.errors import FileFault, Misspelt, Refusal
from rules.basics.models import Model
from rules.fading_suns.tables import CONDITIONS, LEVELS, ConditionName

_EFFECT = re.compile(r"(?P<name>[^+(]+?)(?: ?\+ ?(?P<amount>\d+))?(?: ?\((?P<goal>[+-]?\d+)\))?")
_MOST_EFFECTS = 10
_OTHER_NAMES: dict[str, ConditionName] = {"prone": "Knocked Down", "bleeding": "Bleed", "death": "Dead"}
WITHOUT_A_WOUND = ("Knocked Down", "Stunned", "Unconscious", "Dead")  # These are the character's own state.


class WoundEffect(Model):
    name: ConditionName
    amount: int = Field(0, ge=0, le=1000)
    goal: int = Field(0, ge=-40, le=40)  # What it adds to the Impact, to make its own Goal on the Shock Test.

    def __str__(self) -> str:
        text: str = self.name
        if self.amount:
            text += f" +{self.amount}"
        if self.goal:
            text += f" ({names.signed(self.goal)})"
        return text


def _read_effects(text: Any) -> list[dict[str, object]]:
    """Read a cell of a wound table, such as “Limb Loss, Bleed +2, Dead (-6)”."""
    if not isinstance(text, str):
        raise Refusal("It takes text, such as “Stunned, Pain +1”")
    effects: list[dict[str, object]] = []
    for part in re.split("[,;]", text):
        if not part.strip():
            continue
        found = _EFFECT.fullmatch(parsing.plain(part))
        if found is None:
            raise Refusal(f"Can't read “{part.strip()[:60]}”. An effect looks like “Pain +1” or “Dead (-6)”")
        first = names.among_words(found["name"], CONDITIONS)
        if first and names.among_words(found["name"].replace(first, ""), CONDITIONS):
            with_commas = re.sub(rf"(?i) (?={'|'.join(CONDITIONS)})", ", ", found["name"])
            raise Misspelt("Effects need commas between them.", found["name"], with_commas)
        name = names.find(found["name"], CONDITIONS, "effect of a wound", _OTHER_NAMES)
        if (name in {"Pain", "Bleed"}) != bool(found["amount"]):
            raise Refusal("Pain and Bleed need an amount, as in “Pain +1”, and nothing else takes one")
        effects.append({"name": name, "amount": found["amount"] or 0, "goal": found["goal"] or 0})
    return effects


_Effects = Annotated[tuple[WoundEffect, ...], BeforeValidator(_read_effects), Field(max_length=_MOST_EFFECTS)]


class WoundRow(Model):
    automatic: _Effects = ()
    shock: _Effects = ()  # Each applies if the wound's one Shock Test misses its Goal.

    @model_validator(mode="after")
    def _only_a_test_has_goals(self) -> Self:
        if any(effect.goal for effect in self.automatic):
            without_goals = ", ".join(str(effect.but(goal=0)) for effect in self.automatic)
            why = "A number in brackets is for a Shock Test, and an automatic effect has none."
            raise FileFault(why, "automatic", instead=without_goals)
        return self


class DamageType(Model):
    """It has a row for each level of wound, or one for `Any` hit if it leaves no wound."""

    scratched: WoundRow | None = Field(None, alias="Scratched")
    wounded: WoundRow | None = Field(None, alias="Wounded")
    injured: WoundRow | None = Field(None, alias="Injured")
    mauled: WoundRow | None = Field(None, alias="Mauled")
    eviscerated: WoundRow | None = Field(None, alias="Eviscerated")
    any_hit: WoundRow | None = Field(None, alias="Any")
    like: str | None = None  # The type whose table it has, but for what it gives itself.
    ending: Literal["No wound", "Stunned"] = "No wound"  # What a hit that leaves no wound is called.
    has_rank: bool = True
    leaks: bool = False
    cauterises: bool = False

    @model_validator(mode="after")
    def _rows_are_whole(self) -> Self:
        if list(self.rows) not in (list(LEVELS), ["Any"]):
            why = f"It needs a row for each of {names.listing(LEVELS)}, or for Any, or a type that it is like."
            raise FileFault(why, "like", instead="Blunt")
        if self.any_hit:
            for effect in self.any_hit.automatic + self.any_hit.shock:
                if effect.name not in WITHOUT_A_WOUND:
                    raise Refusal(f"{effect.name} belongs to a wound, and a row for Any leaves none")
        if not (self.has_rank or self.any_hit):
            raise Refusal("With no Rank it can leave no wound, so it takes one row, for Any")
        return self

    @property
    def rows(self) -> dict[str, WoundRow]:
        """Give its wound table, by level."""
        in_order = (self.scratched, self.wounded, self.injured, self.mauled, self.eviscerated, self.any_hit)
        return {level: row for level, row in zip((*LEVELS, "Any"), in_order, strict=True) if row}
