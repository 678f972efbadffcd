"""Finding which entry `remove` means, where entries of different kinds can share a name."""

import re
from collections.abc import Iterable, Mapping

from rules.basics import names
from rules.basics.errors import Refusal
from rules.sheets.syntax import SheetEntry

# The names on a sheet, under the word that says which kind of entry they are.
Held = Mapping[str, Iterable[str]]

_SPELLINGS = {"attack": "attack|weapon", "weapon": "attack|weapon", "armour": "armou?r"}


def require_one_meaning(text: str, held: Held) -> None:
    """Refuse a name that entries of several kinds have, and say how to name each."""
    ways = []
    for kind, of_that_kind in held.items():
        if name := names.exact(text, of_that_kind):
            ways.append(f"“remove {kind} {name}”")
    if len(ways) > 1:
        raise Refusal(f"More than one entry is called {text}. Write {names.listing(ways, 'or')}.")


def _narrowed(text: str, held: Held) -> tuple[str, Held]:
    """Give the name without any word for its kind, and the entries among which to look for it."""
    is_all_a_name = any(names.exact(text, of_that_kind) for of_that_kind in held.values())
    if not is_all_a_name:
        for kind, of_that_kind in held.items():
            if name := SheetEntry(text).after(_SPELLINGS.get(kind, re.escape(kind))):
                return name, {kind: of_that_kind}
    return text, held


def find(text: str, held: Held, what: str) -> tuple[str, str]:
    """Give the kind and the name of the one entry that is meant, or refuse."""
    text, held = _narrowed(text, held)
    kind_of: dict[str, str] = {}
    for kind, of_that_kind in held.items():
        kind_of |= dict.fromkeys(of_that_kind, kind)
    name = names.find(text, kind_of, what, aliases={"armor": "armour"} if "armour" in kind_of else {})
    require_one_meaning(name, held)
    return kind_of[name], name
