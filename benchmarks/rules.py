"""The slowest dice expressions, odds, game files and pictures."""

import random
import time
from contextlib import suppress
from functools import partial
from itertools import count

from bot.app import system_die
from bot.engine.cards import Company
from bot.engine.maps import Hurt, Map, Station, Token
from bot.engine.reply import Reply
from bot.engine.story import Story
from bot.features.info.cards import of as card_of
from bot.features.odds.command import report
from bot.replies import pictures
from rules import Attack, Chaos, Damage, Dice, FadingSuns, Refusal, TriStat, load_game
from rules.core.ground import Spot
from rules.dice.distributions import weighed
from rules.dice.evaluate import evaluate
from rules.dice.notation import parse
from rules.files import ready
from rules.play import definitions, samples

EXPRESSIONS = [
    "1000d1000000", "1000d2rr1!", "999d2rr1!" + "k999" * 45, "20#50d2rr1!kh25", "20#" + "+".join(["d2!"] * 49),
    "20#" + "+".join(["2d2rr1!"] * 24), "20#" + "+".join(["d6"] * 50),
    "(" * 98 + "d6" + ")" * 98, "-" * 198 + "d6", "*".join(["d999999"] * 25),
]  # fmt: skip
ODDS_OF_DICE = ("2d6", "d100", "3d6!", "10d20", "6d10kh3", "d400", "50d6", "1000d100")
CANNON = "damage (20) 12, type Blaster, rng 9, rate 3A, jams"


def slowest(cases):
    """The case with the greatest time in milliseconds, each being the best of nine runs as in timeit."""
    cases, times = list(cases), {}
    for _ in range(9):
        for name, work in cases:
            began = time.perf_counter()
            work()
            took = 1000 * (time.perf_counter() - began)
            times[name] = min(took, times.get(name, took))
    return max(times.items(), key=lambda item: item[1])


def rolling(text):
    return lambda: [evaluate(roll.node, Dice(system_die).die) for roll in parse(text)]


def odds(game, attacker, target, **options):
    def work():
        weighed.cache_clear()
        try:
            report(game, attacker, Attack(**options), target)
        except Refusal as refusal:
            if "exact odds" not in str(refusal):
                raise

    return work


def attacks():
    cannon, _ = definitions.homebrew(FadingSuns(), "weapon", "Cannon", CANNON)
    game = FadingSuns(gear=[cannon])
    attacker = game.create("Attacker", "Shoot 9")
    targets = {
        sheet: game.create("Target", sheet) for sheet in ("", "Synthsilk", "shield 9", "shield 9, End 6/5")
    }
    scarred = targets["shield 9"]
    for _ in range(99):
        (scarred,) = game.damage(
            scarred, Damage(type="Blunt", rank=1, impact=1, source="melee"), Dice(lambda _: 6)
        ).characters
    for weapon in (*game.rules.weapons, "Cannon"):
        for name, target in (targets | {"shield 9, 99 wounds": scarred}).items():
            yield f"{weapon} on {name}", odds(game, attacker, target, weapon=weapon, ante=3)

    game = TriStat()
    swordsman, blocker = (
        game.create("A", "attack Sword close 30"),
        game.create("B", "Unarmed Defense 4, Soak 2"),
    )
    yield "Tri-Stat with Fate", odds(game, swordsman, blocker, fate=True)
    for dice in ODDS_OF_DICE:
        game = Chaos(Chaos.house_type(dice=dice, goal=4))
        yield (
            f"Chaos with {dice}",
            odds(game, game.create("A", f"attack Jolt stun {dice}+1"), game.create("B", "DM 99")),
        )


def largest_game(roll, serial=0):
    """A file at the limits of its formulas and tables. The serial keeps a cache from knowing its formulas."""
    lines = [
        'format = "woundkeeper-game"',
        "version = 1",
        "[statistics]",
        "Might = 3",
        "[derived]",
        'V0 = "Might"',
    ]
    lines += [
        f'V{n} = "max(V{n - 1}, {serial}) / 99 + min(Might, 2) + Might * 2 - Might - 1"' for n in range(1, 100)
    ]
    levels = ", ".join(f'{{ name = "L{n}", at = "V99 * {n}", effect = "tests -1" }}' for n in range(10))
    lines += ["[meters.Life]", 'maximum = "V99 * 10"', f"levels = [{levels}]"]
    outcomes = ", ".join(
        f'{{ name = "O{n}", when = "total + count({n}) + Other >= goal + {30 - n}", success = true }}'
        for n in range(1, 11)
    )
    lines += [
        "[test]",
        f'roll = "{roll}"',
        'goal = "V99"',
        'beside = { Other = "1d6" }',
        f"outcomes = [{outcomes}]",
    ]
    lines += ["[attack]", 'damage = "weapon + total"']
    rows = ",\n".join(f'{{ on = "{n}", text = "Row {n}" }}' for n in range(1, 101))
    for table in range(14):
        lines += [f"[tables.T{table}]", 'roll = "1d100"', f"rows = [{rows}]"]
    return "\n".join(lines)


def attacks_from_files():
    games = {key: ready.game_file(key).game() for key in ready.READY}
    for roll in ("1d100", "3d10", "5d6kh3", "3d6!", "10d10t7", "50d6", "100d100!kh50"):
        games[f"the largest game with {roll}"] = load_game(largest_game(roll))
    for name, game in games.items():
        yield name, odds(game, game.edit(samples.character(game), "attack Maul 3d12"), samples.foe(game))


def loading():
    serials = count()

    def largest():
        load_game(largest_game("3d6", next(serials)))

    def refused_at_its_end():
        with suppress(Refusal):
            load_game(largest_game("3d6", next(serials)).replace('"100", text', '"99", text'))

    return [("the largest", largest), ("the largest with a fault", refused_at_its_end)]


def maps():
    """A usual skirmish, and the most that a map's layout meets: 20 places with 40 fighters between them."""
    chance = random.Random(1)

    def station(name, fighters):
        spot = Spot(chance.randrange(200), chance.randrange(200))
        return Station(
            spot, name, 1, tuple(Token(f"P{n}", "Pirate", n % 2, Hurt.SOME, False) for n in range(fighters))
        )

    skirmish = [station(f"Place {number}", 3) for number in range(4)]
    scattered = [station(f"Place {number}", 0) for number in range(20)] + [station("", 1) for _ in range(40)]
    for name, stations in {"4 places and 12 fighters": skirmish, "20 places and 40 apart": scattered}.items():
        yield name, partial(pictures.of_map, Map(tuple(stations), ("party", "foes")))


def cards():
    """The pictures of /status and /party, in each of our games, after a few hits."""
    for game in (FadingSuns(), TriStat(), Chaos()):
        hurt = samples.foe(game)
        dice = Dice(partial(random.Random(1).randint, 1))
        for _ in range(6):
            with suppress(Refusal):
                result = game.attack(samples.character(game), hurt, Attack(modifier=9), dice)
                hurt = next(each for each in (*result.characters, hurt) if each.name == hurt.name)
        card = card_of(game, hurt, with_figures=True)
        for name, shown in {"/status": card, "/party of six": Company((card,) * 6, ())}.items():
            yield f"{name} in {game.title}", partial(pictures.of_reply, Reply(Story(""), card=shown))


def run():
    text, took = slowest((text, rolling(text)) for text in EXPRESSIONS)
    print(f"Slowest dice expression: {took:.1f} ms, for {text[:30]} (at most 20)")
    name, took = slowest(attacks())
    print(f"Slowest odds: {took:.1f} ms, for {name} (at most 50)")
    name, took = slowest(attacks_from_files())
    print(f"Slowest odds in a game from a file: {took:.1f} ms, for {name}")
    name, took = slowest(loading())
    print(f"Slowest game file to read: {took:.0f} ms, for {name}")
    for case in maps():
        name, took = slowest([case])
        print(f"Drawing a map: {took:.0f} ms, for {name}")
    for case in cards():
        name, took = slowest([case])
        print(f"Drawing {name}: {took:.1f} ms (at most three attacks)")
