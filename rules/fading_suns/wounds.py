"""What a hit does: the rulebook's eight steps, in order."""

from dataclasses import dataclass, replace

from rules.basics.errors import Refusal, Remedy
from rules.core import effects, outcomes
from rules.core.outcomes import Harm
from rules.core.steps import Mark, Modifier, Roll, Step, Suffered, about, nonzero, total
from rules.dice.roller import Dice
from rules.fading_suns.character import MOST_WOUNDS, Character, House, Wound
from rules.fading_suns.checks import shock_test
from rules.fading_suns.tables import (
    LEVELS,
    LOCATION_BY_D10,
    WOUND_TABLES,
    Effect,
    Location,
    Row,
    Source,
    WoundType,
)

NO_WOUND = "No wound"
ENDINGS = ("Miss", NO_WOUND, "Stunned", *LEVELS, "Unconscious", "Dead")
LIMB_LOSS_BLEED = 2


@dataclass(frozen=True)
class Hit:
    type: WoundType
    rank: int
    impact: int
    source: Source = "ranged"
    location: Location | None = None
    ignore_armour: bool = False


def resolve(house: House, target: Character, hit: Hit, dice: Dice) -> Harm[Character]:
    injury = Injury(house, target, dice, hit.location)
    level = injury.suffer(hit)
    after = injury.target
    harmed = level != NO_WOUND
    fall = outcomes.newly_down(target, after)
    outcome = (level, *fall) if harmed or not fall else fall
    if injury.was_shielded:
        outcome = ("stopped by the shield",)
    ending = after.disabled.capitalize() if after.disabled else level
    return Harm(after, outcome, ending, harmed, tuple(injury.steps), tuple(injury.suffered))


def require_room(target: Character) -> None:
    if len(target.state.wounds) >= MOST_WOUNDS:
        raise Refusal(f"{target.name} has reached the limit of {MOST_WOUNDS} wounds.", Remedy.HEAL)


class Injury:
    """One wound in the making. `target` and `steps` grow as its effects land."""

    def __init__(self, house: House, target: Character, dice: Dice, location: Location | None) -> None:
        self.house = house
        self.target = target
        self.dice = dice
        self.steps: list[Step] = []
        self.suffered: list[Suffered] = []
        self.was_shielded = False  # Nothing got through.
        self._aimed_at = location

    def suffer(self, hit: Hit) -> str:
        rank, impact = hit.rank, hit.impact
        if hit.type != "Poison":
            rank = self._through_shield(hit)
            # That a hidden NPC has a shield is one of its figures.
            self.was_shielded = rank <= 0 < hit.rank and not self.target.hidden
            if rank > 0 and not hit.ignore_armour:
                rank, impact = self._through_armour(hit, rank)
            if rank <= 0:
                return NO_WOUND

        table = WOUND_TABLES[hit.type]
        if "Any" in table:
            self._apply_row(hit.type, f"Impact {impact}", table["Any"], impact)
            return "Stunned" if hit.type == "Stun" else NO_WOUND

        vitality = self.target.vitality_rank(self.house)
        level = LEVELS[min(max(rank - vitality, -2), 2) + 2]
        self.open(Wound(type=hit.type, level=level, rank=rank))
        self._apply_row(
            level, f"{hit.type} ({rank}) {impact} on Vitality Rank {vitality}", table[level], impact
        )
        self.skull_test()
        if not self.target.state.dead and self.target.state.total_dmg > vitality:
            self.test_or_die("Death test")
        return level

    def _through_shield(self, hit: Hit) -> int:
        target = self.target
        if hit.source != "ranged" or target.left("Shield") <= 0:
            return hit.rank
        self.target = target.lose("Shield", 1)
        if hit.type != "Blaster" or hit.rank <= 0:
            self.steps.append(about(target, "Shield", "stops the hit, for one charge"))
            return 0
        faces = self.dice.count_ones(hit.rank, 6)
        leaked = faces.count(1)
        leak = f"Rank {leaked} leaks through" if leaked else "nothing leaks"
        text = f"{' '.join(map(str, faces))}: {leak}, for one charge"
        self.steps.append(about(target, "Shield", text, mark=Mark.DICE))
        return leaked

    def _through_armour(self, hit: Hit, rank: int) -> tuple[int, int]:
        impact = hit.impact
        for piece in self.target.sheet.worn:
            if piece.counts(hit.type, hit.source):
                before = f"({rank}) {impact}"
                rank, impact = max(0, rank - piece.rank), max(0, impact - piece.impact)
                name = self.target.name_for(piece.name)
                self.steps.append(about(self.target, name, f"{before} → ({rank}) {impact}"))
        if hit.source == "psychic" or not rank:
            return rank, impact
        for protection in effects.on("protection", self.target):
            before = f"({rank}) {impact}"
            rank = max(0, rank - protection.value)
            self.steps.append(about(self.target, protection.name, f"{before} → ({rank}) {impact}"))
        return rank, impact

    def _apply_row(self, title: str, cause: str, row: Row, impact: int) -> None:
        self.steps.append(about(self.target, title, cause))
        self.apply_all(row.automatic)
        if not row.shock or self.target.state.dead:
            return
        hardest = max(row.shock, key=lambda effect: effect.goal)
        goal = (Modifier("Impact", impact), *nonzero(Modifier(hardest.name, hardest.goal)))
        offsets = [effect.goal - hardest.goal for effect in row.shock]
        thrown, met = shock_test(self.house, self.target, "Shock Test", goal, self.dice, offsets)
        easier = [
            f"{'meets' if passed else 'misses'} {total(goal) + offset} against {effect.name}"
            for effect, offset, passed in zip(row.shock, offsets, met, strict=True)
            if offset and not thrown.success
        ]
        self.steps.append(replace(thrown, remark=", ".join(easier)) if easier else thrown)
        self.apply_all(tuple(effect for effect, passed in zip(row.shock, met, strict=True) if not passed))

    def apply_all(self, listed: tuple[Effect, ...]) -> None:
        suffered: list[Suffered] = []
        for effect in listed:
            if not self.target.state.dead:
                suffered += self._apply(effect)
        if suffered:
            self._tell(suffered)

    def _tell(self, suffered: list[Suffered]) -> None:
        self.suffered += suffered
        self.steps.append(outcomes.suffering(self.target, suffered))

    def open(self, wound: Wound) -> None:
        require_room(self.target)
        self.target = self.target.with_wounds(*self.target.state.wounds, wound)

    @property
    def _wound(self) -> Wound:
        return self.target.state.wounds[-1]

    def _worsen(self, **changes: object) -> None:
        self.target = self.target.with_wound(-1, **changes)

    def _apply(self, effect: Effect) -> list[Suffered]:
        """Apply one effect to the newest wound, and give what it came to."""
        match effect.name:
            case "Pain":
                self._worsen(pain=self._wound.pain + effect.amount)
            case "Bleed":
                self._worsen(bleed=self._wound.bleed + effect.amount)
            case "Burning" if not self.target.state.burning:
                self._worsen(burning=True)
            case "Broken Bone":
                location = self._locate()
                self._worsen(broken=True, pain=self._wound.pain + 1)
                return [Suffered("Broken Bone", location=location, brings=Modifier("Pain", 1))]
            case "Limb Loss":
                return self._lose_limb()
            case "Knocked Down":
                self.target = self.target.with_state(prone=True)
            case "Stunned":
                self.target = self.target.with_state(stunned=True)
            case "Unconscious":
                self.target = self.target.knocked_out()
            case "Dead":
                self.target = self.target.with_state(dead=True)
        return [Suffered(effect.name, effect.amount)]

    def _locate(self) -> Location:
        if self._wound.location:
            return self._wound.location
        lost = self.target.state.lost

        def struck(location: Location) -> Location:
            return "torso" if location in lost else location

        if self._aimed_at:
            location = struck(self._aimed_at)
        else:
            (face,) = self.dice.roll(1, 10, lambda faces: struck(LOCATION_BY_D10[faces[0] - 1]))
            location = struck(LOCATION_BY_D10[face - 1])
            self.steps.append(Roll("Location", f"d10: {face}", face, outcome=location).by(self.target))
        self._worsen(location=location)
        return location

    def _lose_limb(self) -> list[Suffered]:
        location = self._locate()
        if location == "head":
            self.target = self.target.with_state(dead=True)
            return [Suffered("Limb Loss", location=location), Suffered("Dead")]
        if location == "torso":
            self._worsen(extra_dmg=self._wound.extra_dmg + 1)
            return [Suffered("a deep wound to the torso", brings=Modifier("Total DMG", 1))]
        self.target = self.target.with_state(lost=(*self.target.state.lost, location))
        if self._wound.type == "Blaster":
            return [Suffered("Limb Loss", location=location)]
        self._worsen(bleed=self._wound.bleed + LIMB_LOSS_BLEED)
        return [Suffered("Limb Loss", location=location, brings=Modifier("Bleed", LIMB_LOSS_BLEED))]

    def skull_test(self) -> None:
        broke_head = self._wound.broken and self._wound.location == "head"
        if broke_head and not self.target.state.dead and self.test_or_die("Skull test"):
            self.target = self.target.knocked_out()
            self._tell([Suffered("a fractured skull"), Suffered("Unconscious")])

    def test_or_die(self, name: str) -> bool:
        goal = (Modifier("Total DMG", self.target.state.total_dmg),)
        thrown, (survived,) = shock_test(self.house, self.target, name, goal, self.dice)
        self.steps.append(thrown)
        if not survived:
            self.apply_all((Effect(name="Dead"),))
        return survived
