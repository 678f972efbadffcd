"""Reading typed lines, and suggesting what comes next."""

import re

import pytest

from bot.sandbox import commands, lines
from bot.sandbox.errors import NotSent
from bot.sandbox.opening import open_table
from bot.sandbox.suggestions import suggest

READ = {
    "/attack target:Guard 2 ante:1 range:20": ("attack", {"target": "Guard 2", "ante": "1", "range": "20"}),
    "  /Attack  Target: Guard\u00a0ante: +1 ": ("attack", {"target": "Guard", "ante": "+1"}),
    "/attack Guard ante:1": ("attack", {"target": "Guard", "ante": "1"}),
    "/fight   start": ("fight start", {}),
    "/roll skill:Sneak against:Guard: Observe": ("roll", {"skill": "Sneak", "against": "Guard: Observe"}),
    "/say text:He said: go at 9:30.\nNow!": ("say", {"text": "He said: go at 9:30.\nNow!"}),
    "/say He said: go": ("say", {"text": "He said: go"}),
    "/character set sheet:Dex 7, Shoot:6": ("character set", {"sheet": "Dex 7, Shoot:6"}),
    "/character set sheet:portrait https://a.example/b": (
        "character set",
        {"sheet": "portrait https://a.example/b"},
    ),
}
REFUSED = {
    "/": "Type a command",
    "/atack target:Guard": "no command /atack. Did you mean /attack?",
    "/fight": "needs one more word: start, ground, join",
    "/fight strt": "no command /fight strt. After /fight comes start",
    "/attack": "needs “target”",
    "/attack target:": "“target” has no value",
    "/attack target:Guard rnge:3": "no option “rnge”. Did you mean range?",
    "/attack taget: Guard": "no option “taget”. Did you mean target?",
    "/attack target:Guard colour:red": "no option “colour”. It has target, weapon",
    "/attack target:Guard target:Lys": "“target” is given twice",
    "/attack Lys target:Guard": "“Lys” needs an option's name",
    "/help me": "takes no options",
    "/attack target:Guard modifier:high": "“modifier” takes a whole number",
    "/attack target:Guard burst:maybe": "“burst” takes True or False",
    "/table setup system:gurps": "no choice of “system” called “gurps”",
    "/table gm member:@Nobody": "no person called “Nobody”",
    "/table link channel:#whispers": "no channel called “whispers”",
    "/character import file:cast.csv": "No file called “cast.csv” is attached",
}


async def test_a_line_is_split_where_discord_would_split_it(blank):
    known = commands.by_name(await blank.bot.tree.fetch_commands())
    for line, expected in READ.items():
        found = lines.read(line, known)
        assert (found.command.name, {typed.option: typed.text for typed in found.options}) == expected


async def test_a_bad_line_is_named_and_never_reaches_the_bot():
    async with open_table("fading-suns") as server:
        for line, why in REFUSED.items():
            with pytest.raises(NotSent, match=re.escape(why)):
                await server.command(server.people["Player-2"], server.channel, line)
        assert server.channel.history(viewer=server.people["Player-2"]) == []


async def test_suggestions_lead_from_a_slash_to_a_whole_line():
    first_offers = {
        "/att": "/attack target:",
        "/fight": "/fight start ",
        "/fight e": "/fight end ",
        "/attack target:": "/attack target:Guard ",
        "/attack gu": "/attack target:Guard ",
        "/attack target:Guard ": "/attack target:Guard weapon:",
        "/attack target:Guard an": "/attack target:Guard ante:",
        "/attack target:Guard ante:1": "/attack target:Guard ante:1 ",
        "/attack target:Guard weapon:medium r": "/attack target:Guard weapon:Medium Revolver ",
        "/attack target:Guard burst:f": "/attack target:Guard burst:False ",
        "/roll sk": "/roll skill:",
        "/table setup system:tri": "/table setup system:tristat ",
        "/table gm member:2": "/table gm member:@Player-2 ",
    }
    async with open_table("fading-suns") as server:
        for typed, line in first_offers.items():
            found = await suggest(server, server.people["Player-1"], server.channel, typed)
            assert found.offers[0].line == line, typed
        for typed in ("hello", "/zzz", "/attack target:Guard zz:"):
            assert not (await suggest(server, server.people["Player-1"], server.channel, typed)).offers
