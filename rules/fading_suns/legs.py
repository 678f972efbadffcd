"""What broken and lost legs do, without anyone having to ask."""

from collections.abc import Container

from rules.core.steps import Modifier, nonzero, total
from rules.fading_suns.character import Character
from rules.fading_suns.game_file import Rules
from rules.fading_suns.tables import LEGS

SKILLS_OF_THE_LEGS = ("Dodge", "Sneak", "Vigor")


def bad(character: Character) -> list[str]:
    """List their legs that are broken or lost."""
    state = character.state
    return [leg for leg in LEGS if leg in state.lost or leg in state.broken]


def penalties(rules: Rules, character: Character, but_for: Container[str] = ()) -> tuple[Modifier, ...]:
    """Give what each bad leg takes off a skill that needs legs."""
    state, found = character.state, []
    if not (state.lost or state.wounds):
        return ()
    for leg in LEGS:
        if leg in but_for:
            continue
        if leg in state.lost:
            found.append(Modifier(f"Lost {leg}", -rules.rulings.lost_leg))
        elif leg in state.broken:
            found.append(Modifier(f"Broken {leg}", -rules.rulings.broken_leg))
    return nonzero(*found)


def dodge_bonus(rules: Rules, character: Character) -> int:
    """Give half of what their legs leave of their Dodge, rounded up."""
    dodge = max(0, character.sheet.skill("Dodge") + total(penalties(rules, character)))
    return (dodge + 1) // 2


def actions_to_stand(rules: Rules, character: Character) -> int:
    """Give how many actions it takes them to get up."""
    return 1 + rules.rulings.standing * len(bad(character))


def can_stand(rules: Rules, character: Character) -> bool:
    """Say whether they have a leg to stand on."""
    return not (rules.rulings.standing and all(leg in character.state.lost for leg in LEGS))
