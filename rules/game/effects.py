"""What conditions, powers, items and traits do to a character's numbers, the same way in every game."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from rules.basics import names
from rules.core.model import PARRYING, C, Change, ChangeKind, Character, Effect, Period, Until
from rules.core.steps import Line, Modifier, nonzero
from rules.sheets import ability_text, effect_text
from rules.wording import phrases


class Influence(NamedTuple):
    """A trait, or a reminder's effect, that is on a character."""

    name: str
    changes: tuple[Change, ...]
    is_trait: bool
    until: Until | None = None
    is_a_hold: bool = False


def influences(character: Character) -> Iterator[Influence]:
    """Give their traits that have a definition, and then their effects."""
    for gear in character.sheet.homebrew:
        if gear.kind == "trait":
            yield Influence(character.name_for(gear.name), ability_text.of(gear).changes, is_trait=True)
    for name, effect in character.state.effects.items():
        yield Influence(
            name, effect.changes, is_trait=False, until=effect.until, is_a_hold=effect.bond is not None
        )


def _amount(changes: Iterable[Change], kinds: tuple[ChangeKind, ...], subjects: tuple[str | None, ...]) -> int:
    """Add up the changes of these kinds that name one of the subjects. One with no subject always counts."""
    named = [subject for subject in subjects if subject]
    amount = 0
    for change in changes:
        if change.kind in kinds and (change.subject is None or names.exact(change.subject, named)):
            amount += change.amount
    return amount


def _modifiers(
    character: Character, kinds: tuple[ChangeKind, ...], *subjects: str | None
) -> tuple[Modifier, ...]:
    if not (character.state.effects or character.sheet.homebrew):
        return ()
    found = []
    for influence in influences(character):
        found.append(Modifier(influence.name, _amount(influence.changes, kinds, subjects)))
    return nonzero(*found)


def on(kind: ChangeKind, character: Character, subject: str | None = None) -> tuple[Modifier, ...]:
    """Give what each of their effects adds to one kind of figure, such as their damage."""
    return _modifiers(character, (kind,), subject)


def on_test(character: Character, *subjects: str | None) -> tuple[Modifier, ...]:
    """Give what goes on their test. `subjects` are the skill and the statistic that are tested."""
    return _modifiers(character, ("tests", "boost"), *subjects)


def on_attack(attacker: Character, *subjects: str | None) -> tuple[Modifier, ...]:
    """Give what goes on their roll to hit. `subjects` are the skill and the statistic that it uses."""
    return _modifiers(attacker, ("tests", "attacks"), *subjects)


def on_forced_test(character: Character, subject: str) -> tuple[Modifier, ...]:
    """Give what goes on a test that harm forces, which is only the effects that name it."""
    found = []
    for influence in influences(character):
        with_a_subject = [change for change in influence.changes if change.subject]
        found.append(Modifier(influence.name, _amount(with_a_subject, ("tests", "boost"), (subject,))))
    return nonzero(*found)


def on_attackers(
    target: Character, reach: str | None = None
) -> tuple[tuple[Modifier, ...], tuple[Modifier, ...]]:
    """Give what goes on an attacker's roll, and what goes on their goal.

    A hidden NPC's traits and parry go on the goal, since they show its figures and players aren't shown that.
    """
    on_roll, on_goal = [], []
    for influence in influences(target):
        amount = _amount(influence.changes, ("to be hit",), (reach,))
        if target.hidden and (influence.is_trait or influence.name == PARRYING):
            on_goal.append(Modifier(influence.name, -amount))
        else:
            on_roll.append(Modifier(influence.name, amount))
    return nonzero(*on_roll), nonzero(*on_goal)


def recurring(character: Character, every: Period) -> list[tuple[str, Change]]:
    """List the changes that harm or heal them so often, each with its effect's name."""
    found = []
    for influence in influences(character):
        for change in influence.changes:
            if change.kind in {"harm", "heal"} and change.every == every:
                found.append((influence.name, change))
    return found


def with_passing(character: C, passing: Mapping[str, tuple[Change, ...]]) -> C:
    """Give the character with these among their effects. It is only for reading what they add up to."""
    if not passing:
        return character
    more = {name: Effect.model_construct(changes=changes) for name, changes in passing.items()}
    return character.with_state(effects=character.state.effects | more)


def without(character: C, gone: set[str]) -> C:
    """Give the character without these reminders, or their effects."""
    state = character.state
    return character.with_state(
        reminders={name: rounds for name, rounds in state.reminders.items() if name not in gone},
        effects={name: effect for name, effect in state.effects.items() if name not in gone},
    )


def after(character: C, *events: Until) -> C:
    """Give the character without the effects that these events end."""
    gone = {name for name, effect in character.state.effects.items() if effect.until in events}
    return without(character, gone) if gone else character


def lines(character: Character, *, traits: bool = True) -> list[Line]:
    """Show what each effect on them does, for their status."""
    found = []
    for influence in influences(character):
        if influence.changes and (traits or not influence.is_trait):
            lasting = phrases.UNTIL_FREE if influence.is_a_hold else phrases.until(influence.until)
            text = names.joined(effect_text.write(influence.changes), lasting)
            found.append(Line(influence.name, text))
    return found
