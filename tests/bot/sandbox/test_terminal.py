"""The sandbox as lines of text."""

import json
import re
import subprocess
import sys

import pytest

from bot.sandbox import opening
from bot.sandbox.server import simulate
from bot.sandbox.terminal import Terminal
from tests.bot.sandbox.refusing_bot import QUESTION, RefusingBot
from tests.support.games import GAMES, LANTERN
from tests.support.loopback import ROOT
from tests.support.menu_bot import MenuBot


def typist(server, capsys):
    terminal = Terminal(server)

    async def type_lines(*lines):
        """Gives what the last line printed."""
        for line in lines:
            capsys.readouterr()
            await terminal.run(line)
        return capsys.readouterr().out

    return type_lines


@pytest.mark.slow
def test_the_demo_plays_to_its_end_and_a_seed_repeats_it():
    script = (ROOT / "docs" / "demo.txt").read_text()
    (flags,) = re.findall(r"woundkeeper (sandbox .*) < docs/demo.txt", (ROOT / "Makefile").read_text())
    as_notepad_saves_it = script.replace("\n", "\r\n").encode("utf-8-sig")
    first, second = (
        subprocess.run(
            [sys.executable, "-m", "bot", *flags.split()], input=data, capture_output=True, check=True
        )
        for data in (script.encode(), as_notepad_saves_it)
    )
    assert (first.stdout, first.stderr) == (second.stdout, b"")
    said = first.stdout.decode()
    assert re.search("Lys dodges.*Erian hits Guard.*The fight ends.*Lys treats Guard", said, re.DOTALL)
    assert "Not done" not in said


async def test_a_game_file_is_played_from_its_path(tmp_path, capsys):
    (tmp_path / "lantern.toml").write_text(LANTERN, encoding="utf-8")
    async with opening.open_table(str(tmp_path / "lantern.toml"), seed=1) as server:
        assert "Blood" in await typist(server, capsys)("/character sheet")


@pytest.mark.parametrize("system", GAMES)
@pytest.mark.slow
async def test_the_starting_characters_can_do_all_that_is_suggested(system, capsys):
    async with opening.open_table(system, seed=1) as server:
        type_lines = typist(server, capsys)
        for person in ("Player-1", "Player-2", "GM"):
            advice = await type_lines(f"as {person}", "/help")
            suggested = re.findall(r"(/[a-z ]+:.*)", advice.replace("…", "Guard"))
            assert suggested
            for line in suggested:
                assert "==" in await type_lines(line), line
                await type_lines("as GM", "/heal target:Guard", f"as {person}")
        for step in opening.welcome(system).steps:
            assert "==" in await type_lines(f"as {step.person}", step.line), step


@pytest.mark.parametrize(
    ("system", "skill"), [("fading-suns", "Remedy"), ("tristat", "Medical"), ("chaos", "Medicine")]
)
async def test_their_first_aid_usually_works(system, skill, capsys):
    async with opening.open_table(system) as server:
        for person in ("Erian", "Lys"):
            odds = await typist(server, capsys)(f"as {person}", f"/odds skill:{skill}")
            assert float(re.search(f"{person} succeeds (.*)%", odds)[1]) > 70


async def test_each_person_reads_only_their_own(capsys):
    async with opening.open_table("fading-suns") as server:
        type_lines = typist(server, capsys)
        assert "The duke lies" in await type_lines("go whispers", "/say text:The duke lies")
        assert "only you can see this" in await type_lines("go game", "/odds target:Guard")
        # A terminal of their own prints all that they can see.
        outsider = await typist(server, capsys)("as player 2")
        assert outsider == ""
        assert "no channel or thread called" in await type_lines("as Player-2", "go whispers")
        await type_lines("private plot", "/say text:I saw him")
        assert "can't see #plot" in await type_lines("as Player-1")


async def test_a_skipped_day_brings_a_reminder(capsys):
    async with opening.open_table("fading-suns") as server:
        type_lines = typist(server, capsys)
        await type_lines("as GM", "/table remind hours:24", "thread ambush", "/fight start", "go game")
        reminder = await type_lines("skip")
        assert re.search(r"day 2.*\(in #ambush\).*@Player-2.*Waiting for Lys", reminder, re.DOTALL)


async def test_forms_and_files(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    async with opening.open_table("fading-suns") as server:
        type_lines = typist(server, capsys)
        assert "No form is open" in await type_lines("submit")
        assert "Shoot 6" in await type_lines("/character sheet", "press Edit")
        changed = await type_lines("add 1 Juggling 2", "submit")
        assert ("Juggling none → 2" in changed, "removed" in changed) == (True, False)
        assert "Shoot 6 → 9" in await type_lines("press Edit", r"fill 1 Shoot 9\nSneak 4", "submit")
        await type_lines("/character export", "save erian.json")
        assert json.loads((tmp_path / "erian.json").read_bytes())["character"]["sheet"]["skills"]["Shoot"] == 9
        assert "File exists" in await type_lines("save erian.json")
        assert "Imported Erian" in await type_lines("/character import file:erian.json replace:True")
        assert "Can't read lys.json" in await type_lines("/character import file:lys.json")
        assert "no button here called “Explode”" in await type_lines("press Explode")


async def test_menus(capsys):
    async with simulate(MenuBot()) as server:
        type_lines = typist(server, capsys)
        assert "no menu here" in await type_lines("choose Pear")
        assert "Apple | Pear | Red plum" in await type_lines("/pick most:1")
        assert "(edited):\n  Picked ['red plum']" in await type_lines("choose plum")
        assert "one at a time" in await type_lines("choose Apple, Pear")
        assert "Picked ['apple', 'pear']" in await type_lines("/pick most:2", "choose Apple, Pear")
        assert "“Fruit” is empty" in await type_lines("/order", "submit")
        assert "Ann wants ['pear']" in await type_lines("fill 2 Pear", "submit")


async def test_a_hyphen_presses_a_minus_sign(capsys):
    async with opening.open_table("fading-suns") as server:
        lines = ("as GM", "/call skill:Observe", "as Lys", "press Roll", "press -1")
        assert "Lowered Ante −2" in await typist(server, capsys)(*lines)


async def test_a_private_refusal_with_a_menu_is_shown_and_answered(capsys):
    async with simulate(RefusingBot()) as server:
        type_lines = typist(server, capsys)
        refusal = await type_lines("/hail most:1")
        assert f"(only you can see this):\n  {QUESTION}\n  Menu, Choose: Gate guard | Tower guard" in refusal
        assert "no menu here" in await type_lines("as GM", "choose Tower")
        assert "Hailed Tower guard" in await type_lines("as Player-1", "choose Tower")
        assert "Hailed Gate guard and Night guard" in await type_lines("/hail most:3", "choose gate, night")


async def test_a_private_thread_takes_more_members(capsys):
    async with simulate(MenuBot()) as server:
        type_lines = typist(server, capsys)

        def members(thread):
            return {name for name, person in server.people.items() if thread in server.places_of(person)}

        await type_lines("private plot with Player-2")
        assert members("plot") == {"Player-1", "Player-2", "GM"}
        await type_lines("as GM", "private tea with the duke with Lys")
        assert members("tea with the duke") == {"Player-2", "GM"}
        await type_lines("private council with @Player-1, player 2 and GM")
        assert members("council") == {"Player-1", "Player-2", "GM"}
        assert "no person called “Nobody”" in await type_lines("private den with Nobody")
        assert members("den") == set()


async def test_a_typed_post_carries_an_attached_file(capsys, tmp_path):
    (tmp_path / "letter.txt").write_text("Come at dusk.")
    async with opening.open_table("fading-suns", seed=1) as server:
        type_lines = typist(server, capsys)
        posted = await type_lines(
            "/character set sheet:prefix E:", f"attach {tmp_path}/letter.txt", "E: Read it."
        )
        assert re.search(r"Erian.*Read it\..*letter\.txt", posted, re.DOTALL)
        assert "Sent as chat" not in posted
        assert "letter.txt" not in await type_lines("E: Well?")


async def test_a_skipped_day_does_not_print_old_messages_again(capsys):
    async with opening.open_table("fading-suns") as server:
        type_lines = typist(server, capsys)
        assert "back in 3 days" in await type_lines("/away days:3")
        assert (await type_lines("skip")).strip() == "It is day 2."


async def test_a_ping_adds_someone_to_a_private_thread_and_a_silent_mention_does_not(capsys):
    async with opening.open_table("fading-suns") as server:
        type_lines = typist(server, capsys)
        outsider = server.people["Player-2"]
        await type_lines("as GM", "go whispers", f"/narrate text:Nobody tell <@{outsider.id}>.")
        whispers = server.places_of(server.people["GM"])["whispers"]
        assert outsider.id in whispers.history()[-1].raw_mentions
        assert "whispers" not in server.places_of(outsider)

        await type_lines("/call skill:Observe who:Lys", "as Player-2", "go whispers")
        assert "whispers" in server.places_of(outsider)
        assert "Observe" in await type_lines("press Roll")
