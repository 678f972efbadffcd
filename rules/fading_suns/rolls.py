"""Throwing 2d6 for a skill test or a Shock Test, and what a character's state puts on one."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace

from rules.basics import names, parsing
from rules.basics.errors import Refusal, within
from rules.core.steps import Modifier, nonzero, total
from rules.dice.roller import Dice, Faces
from rules.facts.rolls import Rolled, RollKind
from rules.fading_suns.character import Character
from rules.fading_suns.game_file import Rules
from rules.fading_suns.house import House
from rules.fading_suns.tables import GOALS, Limb, Stat
from rules.game import effects

DEFAULT_GOAL = 12
BROKEN_LIMB_PAIN = 3
_BLUNDER, _RESULT = (1, 1), (6, 6)
_DOUBLES: dict[Faces, str] = {_BLUNDER: "Blunder", _RESULT: "Result!"}


def hindrances(
    rules: Rules, character: Character, stat: Stat | None = None, skill: str = ""
) -> tuple[Modifier, ...]:
    """Give all that goes on a test but for its skill."""
    return (*burdens(rules, character, stat, skill), *effects.on_test(character, stat, skill))


def burdens(rules: Rules, character: Character, stat: Stat | None, skill: str = "") -> tuple[Modifier, ...]:
    """Give the penalties of their armour, and their Pain."""
    armour = []
    for piece in rules.worn(character):
        penalty = piece.dex if stat == "Dexterity" else 0
        if skill == "Vigor":
            penalty += piece.vigor
        armour.append(Modifier(character.name_for(piece.name), penalty))
    return nonzero(*armour, Modifier("Pain", -character.state.pain))


def limb_pain(character: Character, limbs: Sequence[Limb]) -> list[Modifier]:
    """Give the Pain of using any of these limbs that are broken. One that is lost is refused."""
    pain = []
    for limb in limbs:
        if limb in character.state.lost:
            raise Refusal(f"{character.name} has lost the {limb}, and that needs it.")
        if limb in character.state.broken:
            pain.append(Modifier(f"Broken {limb}", -BROKEN_LIMB_PAIN))
    return pain


def read_goal(text: str | None, default: int) -> Modifier:
    """Give the Goal that was typed, as a number or by its name, or else the default."""
    if text is None:
        return Modifier("Goal", default)
    value = parsing.integer(text)
    if value is not None:
        return Modifier("Goal", within("The Goal", value, 1, 100), typed=True)
    name = names.find(text, GOALS, "Goal")
    return Modifier(name, GOALS[name], typed=True)


def antes(rank: int) -> range:
    """Give the steps by which an Ante that starts at this Rank can move."""
    return range(1 - rank, 7 - rank)


def ante_goal(rank: int, steps: int) -> Modifier:
    """Give what moving the Ante so many steps does to the Goal."""
    if steps not in antes(rank):
        low, high = names.signed(antes(rank)[0]), names.signed(antes(rank)[-1])
        raise Refusal(
            f"The Ante has to stay between 1 (Poor) and 6 (Virtuoso). Here that allows {low} to {high}."
        )
    return Modifier("Raised Ante" if steps > 0 else "Lowered Ante", 2 * steps)


def _meets(faces: Faces, needed: int, *, doubles: bool = True) -> bool:
    if doubles and faces in _DOUBLES:
        return faces == _RESULT
    return sum(faces) >= needed


def skill_test(
    character: Character,
    name: str,
    modifiers: tuple[Modifier, ...],
    goal: tuple[Modifier, ...],
    dice: Dice,
    also: Callable[[int], Hashable] = lambda natural: None,
) -> Rolled:
    """Roll 2d6 against a Goal. `also` is whatever else the natural total decides, such as a jam."""
    needed = total(goal) - total(modifiers)
    faces = dice.roll(2, 6, lambda faces: (_meets(faces, needed), also(sum(faces))))
    success, double = _meets(faces, needed), _DOUBLES.get(faces, "")
    roll = Rolled(
        character.who, RollKind.CHECK, name, faces, sum(faces), modifiers, goal, success, special=double
    )
    return replace(roll, is_a_blunder=True) if faces == _BLUNDER else roll


def shock_test(
    house: House,
    character: Character,
    name: str,
    goal: tuple[Modifier, ...],
    dice: Dice,
    offsets: Sequence[int] = (0,),
) -> tuple[Rolled, tuple[bool, ...]]:
    """Make one roll, and say whether it meets the Goal as moved by each offset. It passes if it meets all."""
    vitality = Modifier("Vitality", character.vitality_ability)
    modifiers = (vitality, *effects.on_forced_test(character, "Vitality"))
    needed = total(goal) - total(modifiers)

    def met(faces: Faces) -> tuple[bool, ...]:
        return tuple(_meets(faces, needed + offset, doubles=house.shock_doubles) for offset in offsets)

    faces = dice.roll(2, 6, met)
    each_met = met(faces)
    double = faces[0] if house.shock_doubles and faces in _DOUBLES else 0
    roll = Rolled(
        character.who, RollKind.SHOCK, name, faces, sum(faces), modifiers, goal, all(each_met), double=double
    )
    return roll, each_met
