"""What conditions, powers, items and traits do to a character's numbers, the same way in every game."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.basics import names
from rules.core.model import SURRENDERED, C, Change, ChangeKind, Character, Until
from rules.core.steps import Line, Modifier, nonzero
from rules.sheets import ability_text, effect_text

_ENDS = {
    "roll": "for their next roll",
    "attack": "until they have attacked",
    "turn": "until their next turn",
    "fight": "until the fight ends",
}


class Source(NamedTuple):
    name: str
    changes: tuple[Change, ...]
    is_trait: bool


def sources(character: Character) -> Iterator[Source]:
    for gear in character.sheet.homebrew:
        if gear.kind == "trait":
            yield Source(character.name_for(gear.name), ability_text.of(gear).changes, True)
    for name, effect in character.state.effects.items():
        yield Source(name, effect.changes, False)


def _amount(source: Source, kinds: tuple[ChangeKind, ...], subjects: tuple[str | None, ...]) -> int:
    """A change with no subject always counts."""
    named = [subject for subject in subjects if subject]
    return sum(
        change.amount
        for change in source.changes
        if change.kind in kinds and (change.subject is None or names.exact(change.subject, named))
    )


def _modifiers(
    character: Character, kinds: tuple[ChangeKind, ...], *subjects: str | None
) -> tuple[Modifier, ...]:
    if not (character.state.effects or character.sheet.homebrew):
        return ()
    return nonzero(*(Modifier(source.name, _amount(source, kinds, subjects)) for source in sources(character)))


def on_test(character: Character, *subjects: str | None) -> tuple[Modifier, ...]:
    """`subjects` are the skill and the statistic that are tested."""
    return _modifiers(character, ("tests", "boost"), *subjects)


def on_attack(attacker: Character, *subjects: str | None) -> tuple[Modifier, ...]:
    return _modifiers(attacker, ("tests", "attacks"), *subjects)


def on_forced_test(character: Character, subject: str) -> tuple[Modifier, ...]:
    """A test that harm forces is touched only by an effect that names it."""
    found = []
    for source in sources(character):
        naming_it = source._replace(changes=tuple(change for change in source.changes if change.subject))
        found.append(Modifier(source.name, _amount(naming_it, ("tests", "boost"), (subject,))))
    return nonzero(*found)


def on_attackers(
    target: Character, reach: str | None = None
) -> tuple[tuple[Modifier, ...], tuple[Modifier, ...]]:
    """What goes on an attacker's roll, and on their goal. A hidden NPC's traits go there, to stay secret."""
    on_roll, on_goal = [], []
    for source in sources(target):
        amount = _amount(source, ("to be hit",), (reach,))
        if source.is_trait and target.hidden:
            on_goal.append(Modifier(source.name, -amount))
        else:
            on_roll.append(Modifier(source.name, amount))
    return nonzero(*on_roll), nonzero(*on_goal)


def on(kind: ChangeKind, character: Character, subject: str | None = None) -> tuple[Modifier, ...]:
    return _modifiers(character, (kind,), subject)


def each_round(character: Character) -> list[tuple[str, Change]]:
    return [
        (source.name, change)
        for source in sources(character)
        for change in source.changes
        if change.kind in {"harm", "heal"}
    ]


def without(character: C, gone: set[str]) -> C:
    """The character without these reminders, or their effects."""
    state = character.state
    return character.with_state(
        reminders={name: rounds for name, rounds in state.reminders.items() if name not in gone},
        effects={name: effect for name, effect in state.effects.items() if name not in gone},
    )


def after(character: C, *events: Until) -> C:
    """The character without the effects that these end."""
    gone = {name for name, effect in character.state.effects.items() if effect.until in events}
    return without(character, gone) if gone else character


def ending(character: Character, name: str) -> str:
    """What ends one of their effects, besides its rounds, if anything."""
    if name == SURRENDERED and character.npc:
        return "until a GM clears it"
    return _ENDS.get(character.state.effects[name].until or "", "")


def lines(character: Character, *, traits: bool = True) -> list[Line]:
    found = []
    for source in sources(character):
        if source.changes and (traits or not source.is_trait):
            until = "" if source.is_trait else ending(character, source.name)
            found.append(Line(source.name, names.joined(effect_text.write(source.changes), until)))
    return found
