"""Five players against eight pirates, each attacking once by buttons, has to fit on a phone."""

import random
from functools import partial

import pytest

from tests.support.discord import labels, markup, reading
from tests.support.games import GAMES

# In Chaos an INIT over 10 would give them a second turn.
FIGHTERS = {
    "fading-suns": (
        GAMES["fading-suns"]().rules.example,
        "Shoot 4, weapon Light Revolver, armour Leather Jerkin",
    ),
    "tristat": (GAMES["tristat"]().rules.example, "Body 5, attack Pistol ranged 6"),
    "chaos": ("INIT 10, Guns 2, attack Laser physical 2d6+1 skill Guns", "INIT 8, attack Pistol physical 2d6"),
    "d20": (GAMES["d20"]().rules.example, "Fight 1, attack Club 1d4"),
}


@pytest.mark.slow
@pytest.mark.parametrize("system", GAMES)
@pytest.mark.parametrize("mode", [{}, {"mode": "sides"}], ids=["in order", "by sides"])
async def test_the_taps_messages_and_lines_of_a_round(blank, system, mode, seed):
    game, (hero, pirate) = blank, FIGHTERS[system]
    game.die.fallback = partial(random.Random(f"{system} {seed}").randint, 1)
    await game.do(game.gm, "table setup", system=system)
    people = {"Pirate": game.gm}
    for name in ("Ash", "Birch", "Cedar", "Elm", "Fir"):
        people[name] = game.guild.add_member(game.env.create_user(name.lower()))
        await game.do(people[name], "character create", name=name, sheet=hero)
    await game.do(game.gm, "npc add", name="Pirate", count=8, sheet=pirate)
    await game.do(game.gm, "fight start", **mode)
    before, taps = len(game.channel.history()), []
    while "Round 1" in (title := game.tracker().embeds[0].title):
        if len(taps) == 4:
            await game.restart()
        who = people[title.partition(": ")[2].replace("'s", "").split()[0].strip(",")]
        newest = [message for message in game.channel.history(viewer=game.bob) if not message.is_system()][-1]
        label = "Attack with all" if "Attack with all" in labels(newest) else "Attack"
        assert not (await game.press(who, await game.press(who, newest, label), "Roll and end turn")).refused
        taps += [who, who]
    new = [message for message in game.channel.history()[before:] if not message.flags.ephemeral]
    assert len(taps) <= 20
    assert taps.count(game.gm) <= 5
    assert len(new) <= 7
    assert sum(len(markup(message).splitlines()) for message in new) <= 110
    # Nobody was left out: each attacked, or fell first.
    told, party = "\n".join(map(reading, new)), (await game.do(game.gm, "fight order")).text
    for name in [*list(people)[1:], *(f"Pirate {number}" for number in range(1, 9))]:
        attacks = sum(
            told.count(f"{name} {verb} ")
            for verb in ("hits", "misses", "grazes", "cuts", "stands", "is Stunned")
        )
        assert attacks == 1 or f"✖️ {name} " in party, name
