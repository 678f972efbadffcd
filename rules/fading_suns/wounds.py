"""What a hit does: the rulebook's eight steps, in order."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from rules.basics import names
from rules.basics.errors import Refusal, Remedy
from rules.core.model import DEAD
from rules.core.steps import Modifier, nonzero, total
from rules.dice.roller import Dice
from rules.facts.details import Fact, Suffering
from rules.facts.outcomes import Became, Outcome, Shielded, Suffered
from rules.facts.ranked import Absorbed, Jolted, Rating, ShieldRolled, ShieldStopped, Wounded
from rules.facts.rolls import SHOCK_TEST, LesserGoal, Rolled, RollKind
from rules.fading_suns import legs, locations
from rules.fading_suns.character import MOST_WOUNDS, Character, Wound
from rules.fading_suns.damage_types import WoundEffect, WoundRow
from rules.fading_suns.game_file import Game, Rules
from rules.fading_suns.gear import Weapon
from rules.fading_suns.rolls import shock_test
from rules.fading_suns.tables import LEVELS, LOCATION_BY_D10, LOCATIONS, Location, Source
from rules.game import effects, outcomes
from rules.game.outcomes import Landing

NO_WOUND = "No wound"
ENDINGS = (outcomes.MISS, NO_WOUND, "Stunned", *LEVELS, "Unconscious", DEAD)
LIMB_LOSS_BLEED = 2
_UNOPENED = Wound()


@dataclass(frozen=True)
class Hit:
    type: str
    rank: int
    impact: int
    source: Source = "ranged"
    location: Location | None = None
    ignore_armour: bool = False

    @property
    def rating(self) -> Rating:
        return Rating(self.rank, self.impact)


def hit_by(rules: Rules, weapon: Weapon, extra_rank: int = 0, location: Location | None = None) -> Hit:
    """Give the hit that a weapon deals."""
    rank = max(0, weapon.rank + extra_rank)
    return Hit(rules.type_of(weapon), rank, weapon.impact, weapon.source, location)


def read_location(text: str | None) -> Location | None:
    """Give the part of the body that was typed, if any was."""
    return names.find(text, LOCATIONS, "location") if text else None


def require_room(target: Character) -> None:
    """Refuse a wound for someone who has as many as can be kept."""
    if len(target.state.wounds) >= MOST_WOUNDS:
        raise Refusal(f"{target.name} has reached the limit of {MOST_WOUNDS} wounds.", Remedy.HEAL)


def resolve(game: Game, target: Character, hit: Hit, dice: Dice) -> Landing[Character]:
    """Play a hit through, from the shield to the death test."""
    injury = Injury(game.rules, target, dice, hit.location)
    level = injury.suffer(hit)
    after = injury.target
    is_harmed = level != NO_WOUND
    fall = outcomes.fall(game, target, after)

    outcome: list[Outcome] = []
    if injury.was_shielded:
        outcome.append(Shielded())
    elif is_harmed or not fall:
        outcome.append(Became(level))
    if fall:
        outcome.append(Became(fall.capitalize()))
    ending = after.disabled.capitalize() if after.disabled else level
    tone = outcomes.tone_of_hit(game, after, is_harmed=is_harmed)
    return Landing(after, tuple(outcome), ending, tone, tuple(injury.facts), tuple(injury.suffered))


class Injury:
    """One wound in the making. `target` and `facts` grow as its effects land."""

    def __init__(self, rules: Rules, target: Character, dice: Dice, location: Location | None = None) -> None:
        self.rules = rules
        self.target = target
        self.dice = dice
        self.facts: list[Fact] = []
        self.suffered: list[Suffered] = []
        self.was_shielded = False  # Nothing got through.
        self._aimed_at = location
        self._wound = _UNOPENED  # The target gets its changes after each list of effects.

    def suffer(self, hit: Hit) -> str:
        """Take a hit, and give the level of the wound, or what else it came to."""
        damage_type = self.rules.wounds[hit.type]
        rank, impact = hit.rating
        if damage_type.has_rank:
            rank = self._through_shield(hit)
            # That a hidden NPC has a shield is one of its figures.
            self.was_shielded = rank <= 0 < hit.rank and not self.target.hidden
            if rank > 0 and not hit.ignore_armour:
                rank, impact = self._through_armour(hit, rank)
            if rank <= 0:
                return NO_WOUND

        if damage_type.any_hit:
            self.facts.append(Jolted(self.target.who, hit.type, impact))
            self._apply_row(damage_type.any_hit, impact)
            return damage_type.ending

        vitality = self.target.vitality_rank(self.rules.house)
        over_vitality = min(max(rank - vitality, -2), 2)
        level = LEVELS[over_vitality + 2]
        self.open(Wound(type=hit.type, level=level, rank=rank))
        place = len(self.facts)
        self._apply_row(damage_type.rows[level], impact)
        location, step = self._settle_its_location(), LEVELS.index(level) + 1
        rating = Rating(rank, impact)
        told = Wounded(self.target.who, level, hit.type, rating, vitality, step, len(LEVELS), location=location)
        self.facts.insert(place, told)
        self.skull_test()
        if not self.target.state.dead and self.target.state.total_dmg > vitality:
            self.test_or_die("Death test")
        return level

    def _through_shield(self, hit: Hit) -> int:
        """Give the Rank that gets past any energy shield."""
        target = self.target
        if hit.source != "ranged" or target.shield_left <= 0:
            return hit.rank
        self.target = target.lose("Shield", 1)
        if not self.rules.wounds[hit.type].leaks or hit.rank <= 0:
            self.facts.append(ShieldStopped(target.who))
            return 0
        faces = self.dice.count_ones(hit.rank, 6)
        leaked = faces.count(1)
        self.facts.append(ShieldRolled(target.who, faces, leaked))
        return leaked

    def _through_armour(self, hit: Hit, rank: int) -> Rating:
        """Give the Rank and Impact that get past their armour, and then past any effects that protect."""
        target, rating = self.target, Rating(rank, hit.impact)
        for piece in self.rules.worn(target):
            if piece.counts(hit.type, hit.source):
                rating = self._absorb(target.name_for(piece.name), rating, piece.rank, piece.impact)
        if hit.source == "psychic" or not rating.rank:
            return rating
        for protection in effects.on("protection", target):
            rating = self._absorb(protection.name, rating, protection.value, 0)
        return rating

    def _absorb(self, name: str, was: Rating, rank: int, impact: int) -> Rating:
        now = Rating(max(0, was.rank - rank), max(0, was.impact - impact))
        self.facts.append(Absorbed(self.target.who, name, was, now))
        return now

    def _apply_row(self, row: WoundRow, impact: int) -> None:
        """Apply its automatic effects, and then those whose Goals one Shock Test misses."""
        self.apply_all(row.automatic)
        if not row.shock or self.target.state.dead:
            return
        hardest = max(row.shock, key=lambda effect: effect.goal)
        goal = (Modifier("Impact", impact), *nonzero(Modifier(hardest.name, hardest.goal)))
        offsets = [effect.goal - hardest.goal for effect in row.shock]
        roll, each_met = shock_test(self.rules.house, self.target, SHOCK_TEST, goal, self.dice, offsets)

        lesser_goals, missed = [], []
        for effect, offset, is_met in zip(row.shock, offsets, each_met, strict=True):
            if offset:
                lesser_goals.append(LesserGoal(effect.name, total(goal) + offset, is_met))
            if not is_met:
                missed.append(effect)
        if lesser_goals:
            roll = replace(roll, lesser_goals=tuple(lesser_goals))
        self.facts.append(roll)
        self.apply_all(missed)

    def apply_all(self, listed: Iterable[WoundEffect]) -> None:
        """Apply effects to the newest wound, stopping if the target dies."""
        suffered: list[Suffered] = []
        wound_before = self._wound
        for effect in listed:
            if not self.target.state.dead:
                suffered += self._apply(effect)
        if self._wound is not wound_before:
            self.target = self.target.with_wounds(*self.target.state.wounds[:-1], self._wound)
        if suffered:
            self._note(suffered)

    def _note(self, suffered: list[Suffered]) -> None:
        self.suffered += suffered
        self.facts.append(Suffering(self.target.who, tuple(suffered)))

    def open(self, wound: Wound) -> None:
        """Give the target a new wound, which later effects go on."""
        require_room(self.target)
        self._wound = wound
        self.target = self.target.with_wounds(*self.target.state.wounds, wound)

    def _worsen(self, **changes: object) -> None:
        self._wound = self._wound.but(**changes)

    def _apply(self, effect: WoundEffect) -> list[Suffered]:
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
        """Give the wound's location, which is rolled the first time that it is needed."""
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
            self.facts.append(
                Rolled(self.target.who, RollKind.LOCATION, "Location", (face,), face, special=location)
            )
        self._worsen(location=location)
        return location

    def _settle_its_location(self) -> Location:
        """Give the newest wound a location, if no rule has needed one."""
        if self._wound.location is None:
            # A hidden NPC's dice are a secret, and everyone sees where it is hurt.
            rolls = (
                [] if self.target.hidden else [fact.natural for fact in self.facts if isinstance(fact, Rolled)]
            )
            location = self._aimed_at or locations.without_a_die(self.target, self._wound, rolls)
            self._worsen(location="torso" if location in self.target.state.lost else location)
            self.target = self.target.with_wounds(*self.target.state.wounds[:-1], self._wound)
        return self._wound.location or "torso"

    def _lose_limb(self) -> list[Suffered]:
        location = self._locate()
        if location == "head":
            self.target = self.target.with_state(dead=True)
            return [Suffered("Limb Loss", location=location), Suffered(DEAD)]
        if location == "torso":
            self._worsen(extra_dmg=self._wound.extra_dmg + 1)
            return [Suffered("a deep wound to the torso", brings=Modifier("Total DMG", 1))]
        self.target = self.target.with_state(lost=(*self.target.state.lost, location))
        if not legs.can_stand(self.rules, self.target):
            self.target = self.target.with_state(prone=True)
        if self._wound.type and self.rules.wounds[self._wound.type].cauterises:
            return [Suffered("Limb Loss", location=location)]
        self._worsen(bleed=self._wound.bleed + LIMB_LOSS_BLEED)
        return [Suffered("Limb Loss", location=location, brings=Modifier("Bleed", LIMB_LOSS_BLEED))]

    def skull_test(self) -> None:
        """Make the test for a Broken Bone in the head, if the newest wound is one."""
        broke_head = self._wound.broken and self._wound.location == "head"
        if not broke_head or self.target.state.dead:
            return
        if self.test_or_die("Skull test"):
            self.target = self.target.knocked_out()
            self._note([Suffered("a fractured skull"), Suffered("Unconscious")])

    def test_or_die(self, name: str) -> bool:
        """Make a Shock Test against Total DMG, and say whether they survive it."""
        goal = (Modifier("Total DMG", self.target.state.total_dmg),)
        roll, (survived,) = shock_test(self.rules.house, self.target, name, goal, self.dice)
        self.facts.append(roll)
        if not survived:
            self.apply_all([WoundEffect(name="Dead")])
        return survived
