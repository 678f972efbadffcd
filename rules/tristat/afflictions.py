"""What an empty Psyche, insanity and permanent injuries do to a character's rolls."""

from functools import lru_cache

from rules.core.model import MOST_CHANGE, Change
from rules.game import effects
from rules.sheets import effect_text
from rules.tristat.character import Character
from rules.tristat.game_file import Rules

_changes = lru_cache(maxsize=64)(effect_text.read)


def as_afflicted(rules: Rules, character: Character) -> Character:
    """Give the character with those among their effects. It is only for reading what they add up to."""
    state, rulings = character.state, rules.rulings
    is_listless = "Psyche" in state.spent and state.spent["Psyche"] >= rules.figures(character)["Psyche"]
    if not (is_listless or state.insane or state.insanities or state.injuries):
        return character
    found = {}
    for name, effect, count in (
        ("Listless", rulings.listless, is_listless),
        ("Insane", rulings.insane, state.insane),
        ("Permanent insanity", rulings.permanent_insanity, state.insanities),
        ("Permanent injury", rulings.permanent_injury, state.injuries),
    ):
        if effect and count:
            found[name] = tuple(_times(change, count) for change in _changes(effect))
    return effects.with_passing(character, found)


def _times(change: Change, count: int) -> Change:
    return change.but(amount=max(-MOST_CHANGE, min(change.amount * count, MOST_CHANGE)))
