"""Effects that tie two characters together: a hold, and the opening that a parry leaves.

The two share a token and no name, so that neither gives away a secret NPC or goes stale when one is renamed.
"""

from __future__ import annotations

from collections.abc import Container, Mapping
from typing import TYPE_CHECKING
from zlib import crc32

from rules.core.game_file import R
from rules.core.model import MOST_COUNTED, Bond, BondKind, C, Character
from rules.game import effects, reaching

if TYPE_CHECKING:
    from rules.game.game import Game

_OTHER_SIDE: dict[BondKind, BondKind] = {"holds": "held", "held": "holds"}


def between(kind: BondKind, first: Character, second: Character) -> Bond:
    """Make a bond for these two, in this order."""
    checksum = crc32(f"{first.name}\n{second.name}".encode())
    return Bond(kind=kind, token=checksum % MOST_COUNTED)


def of(character: Character, kind: BondKind) -> Bond | None:
    """Give their bond of this kind, if they have one."""
    for effect in character.state.effects.values():
        if effect.bond and effect.bond.kind == kind:
            return effect.bond
    return None


def without(character: C, kind: BondKind) -> C:
    """Give the character without the condition that has a bond of this kind."""
    gone = {
        name for name, effect in character.state.effects.items() if effect.bond and effect.bond.kind == kind
    }
    return effects.without(character, gone) if gone else character


def out_of_any_hold(character: C) -> C:
    """Give the character neither holding nor held. `with_broken_holds_ended` then frees the other."""
    return without(without(character, "holds"), "held")


def is_holding(holder: Character, held: Character) -> bool:
    """Say whether the one has a hold on the other."""
    grip, gripped = of(holder, "holds"), of(held, "held")
    return grip is not None and gripped is not None and grip.token == gripped.token


def is_tied_to(character: Character, other: Character) -> bool:
    """Say whether either holds the other, or the first has an opening against the second."""
    if not character.state.effects:
        return False
    has_an_opening = of(character, "opening") == between("opening", character, other)
    return has_an_opening or is_holding(character, other) or is_holding(other, character)


def is_in_a_hold(character: Character) -> bool:
    """Say whether they hold someone or are held."""
    return bool(character.state.effects) and bool(of(character, "holds") or of(character, "held"))


def with_broken_holds_ended(
    game: Game[C, R], everyone: Mapping[int, C], parted: Container[tuple[int, int]] = ()
) -> dict[int, C]:
    """Give those whose hold is over, without it: its holder is down or has let go, or the held is dead or away.

    A rule sees only the characters whom it is given, so whoever keeps them all asks this afterwards.
    `parted` has each holder and held who are in different scenes, which no character shows.
    """
    in_holds = {who: character for who, character in everyone.items() if is_in_a_hold(character)}
    sound: set[tuple[int, BondKind]] = set()
    for who, holder in in_holds.items():
        for whom, held in in_holds.items():
            is_broken = game.down(holder) or held.state.dead or reaching.metres_between(holder, held)
            if is_holding(holder, held) and not is_broken and (who, whom) not in parted:
                sound.update([(who, "holds"), (whom, "held")])

    ended = {}
    for who, character in in_holds.items():
        after = character
        for kind in _OTHER_SIDE:
            if (who, kind) not in sound:
                after = without(after, kind)
        if after is not character:
            ended[who] = after
    return ended
