"""Mistakes that the design should catch before any command runs."""

import re
import subprocess
import sys
import unicodedata

import pytest

from rules import FadingSuns
from tests.support.commands import tree
from tests.support.loopback import ROOT

# mypy must complain of each line marked wrong, and of no other.
PLANTED = """
from bot.engine import involve, jobs
from bot.engine.components import Button
from bot.engine.context import Context
from bot.engine.handlers import handles
from bot.engine.reply import Reply
from bot.features.fights.buttons import EndTurn, ShowOrder
from bot.interactions import autocomplete
from rules import Attack

def command(context: Context) -> None:
    game, attacker = context.game, involve.own(context, None).character
    game.house.pvp
    game.house.pvpp  # wrong
    attacker.hiden  # wrong
    game.attack(attacker, attacker, Attack(), context.dice)
    game.attack(attacker, "victim", Attack(), context.dice)  # wrong
    Button("End turn", EndTurn(1))
    Button("End turn", EndTurn("one"))  # wrong
    Button("End turn", "end:1")  # wrong
    autocomplete.of_system("skil")  # wrong

def right(context: Context, press: EndTurn) -> Reply: raise NotImplementedError
def other_action(context: Context, press: ShowOrder) -> Reply: raise NotImplementedError
def bare_numbers(context: Context, turn: int, who: int) -> Reply: raise NotImplementedError

handles(EndTurn, jobs.play)(right)
handles(EndTurn, jobs.play)(other_action)  # wrong
handles(EndTurn, jobs.play)(bare_numbers)  # wrong
"""


@pytest.mark.slow
def test_mypy_rejects_planted_faults(tmp_path):
    (tmp_path / "planted.py").write_text(PLANTED)
    command = [sys.executable, "-m", "mypy", tmp_path / "planted.py"]
    said = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False).stdout
    wrong = {number for number, line in enumerate(PLANTED.splitlines(), 1) if line.endswith("# wrong")}
    assert {int(number) for number in re.findall(r"planted\.py:(\d+): error", said)} == wrong, said


def test_a_copy_with_an_unknown_field_raises():
    erian = FadingSuns().create("Erian")
    assert erian.with_state(prone=True).state.prone
    with pytest.raises(TypeError, match="State has no field pron"):
        erian.with_state(pron=True)


async def test_no_rule_holds_an_emoji_or_a_commands_name(blank):
    commands = "|".join(command["name"] for command in tree(blank.bot))
    for file in [*(ROOT / "rules").rglob("*.py"), *(ROOT / "rules").rglob("*.toml")]:
        text = file.read_text(encoding="utf-8")
        assert not re.findall(rf"(?<![\w/])/(?:{commands})\b", text), file
        assert not [letter for letter in text if unicodedata.category(letter) == "So"], file
