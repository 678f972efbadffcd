"""The manual is run and checked like code."""

import re

import pytest

from bot.features.odds import trials
from bot.sandbox.opening import open_table
from docs import generate
from tests.support.games import OUR_SYSTEMS
from tests.support.loopback import ROOT

PAGES = [ROOT / "README.md", *sorted(generate.DOCS.rglob("*.md"))]

every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def text_of(page):
    return (generate.DOCS / page).read_text(encoding="utf-8")


def block(page, language):
    return re.search(f"```{language}\n(.*?)```", text_of(page), re.DOTALL)[1]


def test_generated_pages_are_up_to_date():
    stale = [path.name for path, text in generate.pages().items() if text_of(path) != text]
    assert not stale, "Run `make docs`."


@every_page
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text_of(page)):
        target = page.parent / path if path else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", text_of(target), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", words).lower().replace(" ", "-") for words in headings]


def printed_commands():
    for page in PAGES:
        yield from re.findall(r"(?:`|^    )(/[a-z]+(?: [^`\n]*)?)(?:`|$)", text_of(page), re.MULTILINE)


async def test_the_sandbox_accepts_every_command_that_pages_print(monkeypatch):
    monkeypatch.setattr(trials, "MOST_FIGHTS", 30)
    printed = list(printed_commands())
    assert "/attack target:Guard" in printed
    async with open_table("fading-suns") as server:
        for line in printed:
            if ":" in line:
                await server.command(server.people["GM"], server.channel, line, lambda name: (name, b""))
            else:  # Named in a sentence, without its options.
                assert any(f"/{name} ".startswith(f"{line} ") for name in server.commands), line


def test_the_library_example_runs(capsys):
    exec(block("library.md", "python"), {})
    # Shoot 6 misses Goal 12 when 2d6 is 5 or less: 10 throws in 36.
    assert capsys.readouterr().out.endswith("\n5/18\n")


@pytest.mark.parametrize("system", OUR_SYSTEMS.values())
def test_every_sheet_example_is_accepted(system):
    section = text_of("sheets.md").split(f"## {system.title}\n")[1].split("\n## ")[0]
    cells = re.findall(r"^\| (`.*?`) \|", section, re.MULTILINE)
    entries = re.findall("`(.*?)`", " ".join(cells))
    assert entries
    for entry in entries:
        assert system().create("Erian", entry).name == "Erian"


async def test_the_spreadsheet_and_gear_examples_work(game):
    await game.do(game.ann, "character rename", name="Elder")
    await game.do(game.gm, "character import", file=("cast.csv", block("files.md", "csv").encode()))
    assert "Leather Jerkin" in await game.do(game.gm, "character sheet", character="Toll Guard")
    gear = re.findall(r"/gear add kind:(\w+) name:(.*) stats:(.*)", text_of("sheets.md"))
    assert gear
    for kind, name, stats in gear:
        await game.do(game.gm, "gear add", kind=kind, name=name, stats=stats)
        assert name in await game.do(game.gm, "rule", topic=name)
