"""The odds of typical rolls and hits, which show what a change to the rules does."""

from collections import Counter
from fractions import Fraction

from rules.core import packs
from rules.core.model import Character
from rules.core.requests import Attack, Check, Damage
from rules.dice.odds import MOST_BRANCHES, chances
from rules.dice.roller import Dice
from rules.facts.details import Suffering
from rules.game.game import Game
from rules.play import recasting
from rules.play.new_names import NewNames

Odds = dict[str, Fraction]


def character(game: Game) -> Character:
    """Make a typical player's character."""
    name, sheet = next(iter(game.rules.starters.items()), ("A new character", game.rules.example))
    return game.create(name, sheet)


def foe(game: Game) -> Character:
    """Make a typical opponent."""
    templates = game.rules.templates
    name = "Guard" if "Guard" in templates else next(iter(templates), "")
    if not name or name in game.rules.starters:
        return game.create("an ordinary foe", npc=True)
    return game.create(name, templates[name], npc=True)


def carried_over(old: Game, new: Game, sample: Character, new_names: NewNames) -> Character:
    """Give the same sample under new rules, which by themselves might choose or make up another."""
    sheets = new.rules.templates if sample.npc else new.rules.starters
    if sample.name in sheets:
        return new.create(sample.name, sheets[sample.name], npc=sample.npc)
    return recasting.recast(old, new, sample, new_names).character


def of_test(game: Game, roller: Character) -> tuple[str, Odds]:
    """Give a skill of theirs, and the chance of each outcome with it, the best first."""
    skills = [choice.value for choice in game.choices("skill", roller)]
    skill = skills[0] if skills else "Anything"
    return skill, of_outcomes(game, roller, Check(skill=f"skill {skill}"))


def of_outcomes(game: Game, roller: Character, check: Check) -> Odds:
    """Give the chance of each outcome of a test, the best first."""
    standings: dict[str, tuple[object, ...]] = {}

    def play(dice: Dice) -> str:
        result = game.roll(roller, check, dice)
        outcome = "Success" if result.success else "Failure"
        # A system's own rules don't tell their lesser outcomes apart for the odds.
        if result.rolled and result.rolled.special and game.rules.is_all_its_own:
            outcome = result.rolled.special
        standings[outcome] = (result.success, result.standing)
        return outcome

    found = chances(play, most=MOST_BRANCHES)
    best_first = sorted(found, key=standings.__getitem__, reverse=True)
    return {outcome: found[outcome] for outcome in best_first}


def of_attack(game: Game, attacker: Character, target: Character) -> Odds:
    """Give the chance of each ending of their usual attack, mildest first."""
    found = chances(lambda dice: game.attack(attacker, target, Attack(), dice).ending, most=MOST_BRANCHES)
    return {ending: found[ending] for ending in game.harm.endings if ending in found}


def of_gear(game: Game, kind: str, name: str) -> Odds:
    """Give the endings of an ordinary attack with a weapon, or of a typical one on whoever wears an armour."""
    holder = game.create("Somebody", f"{kind} {name}", npc=True)
    if kind == "armour":
        attacker = character(game)
        worn = [thing for thing in attacker.sheet.pack if thing.used_as == "armour"]
        return of_attack(game, packs.without(attacker, worn), holder)  # Their own would change their aim.
    target = game.bystander(holder)
    found = chances(lambda dice: game.attack(holder, target, Attack(weapon=name), dice).ending)
    return {ending: found[ending] for ending in game.harm.endings if ending in found}


def of_hit(game: Game, hit: Damage) -> Odds:
    """Give the chance of each thing that a hit can do to an ordinary, unarmoured character."""
    target = game.create("Somebody", npc=True)

    def play(dice: Dice) -> tuple[str, ...]:
        amounts: Counter[str] = Counter()
        for fact in game.damage(target, hit, dice).facts:
            for effect in fact.suffered if isinstance(fact, Suffering) else ():
                amounts[effect.name[0].upper() + effect.name[1:]] += effect.amount
                if effect.brings:
                    amounts[effect.brings.name] += effect.brings.value
        return tuple(f"{name} +{amount}" if amount else name for name, amount in amounts.items())

    found: Odds = {}
    for suffered, chance in chances(play).items():
        for effect in suffered:
            found[effect] = found.get(effect, Fraction()) + chance
    return dict(sorted(found.items()))
