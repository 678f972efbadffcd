"""Small files that would cost the bot a great deal."""

import gzip
import json
import re

import pytest
from pydantic.json_schema import models_json_schema

from bot.engine import records
from bot.engine.fight_records import Fight
from bot.features.uploads import bounded_json
from rules import SYSTEMS


@pytest.fixture
async def table(game):
    """An exported campaign in the middle of a fight. The game moves to an empty channel."""
    await game.do(game.gm, "fight start")
    data = await game.file(await game.do(game.gm, "table export"))
    game.channel = game.guild.create_text_channel("elsewhere")
    return json.loads(data)


def packed(table):
    return "a.json.gz", gzip.compress(json.dumps(table).encode(), 1)


async def test_a_journal_is_refused_at_its_first_bad_entry(game, table):
    name, data = packed(table | {"journal": [{}] * 100_000})
    # Reading on to the end would find that the file is cut short.
    await game.refuse(game.gm, "table import", "at journal.0.", file=(name, data[:-20]))


async def test_a_character_with_thousands_of_weapon_states_is_refused(game, table):
    character = table["seats"][0]["character"]
    character["state"]["weapons"] = {f"Gun {number}": {"fired": 1} for number in range(4000)}
    await game.refuse(game.gm, "table import", "“weapons” is over the limit", file=packed(table))
    alone = table | {"format": "woundkeeper-character", "character": character}
    data = json.dumps({key: alone[key] for key in ("format", "version", "system", "character")}).encode()
    await game.refuse(game.gm, "character import", "“weapons” is over the limit", file=("a.json", data))


@pytest.mark.parametrize("size", [100_000, 3 * 2**20])
async def test_a_huge_note_is_refused(game, table, size):
    table["journal"][0]["story"]["note"] = "x" * size
    await game.refuse(game.gm, "table import", "text over the limit", file=packed(table))


@pytest.mark.slow
@pytest.mark.parametrize("number", [10**12, 1e12, str(10**12)])
async def test_a_round_beyond_all_play_is_refused_however_it_is_written(game, table, number):
    table["fights"][0]["order"]["round"] = number
    await game.refuse(game.gm, "table import", "round", file=packed(table))


@pytest.mark.parametrize("number", ["9" * 5000, "1e" + "9" * 22], ids=["digits", "exponent"])
async def test_a_number_that_python_cannot_hold_is_refused(game, number):
    await game.refuse(
        game.ann,
        "character import",
        "over the limit",
        file=("a.json", f'{{"format": "woundkeeper-character", "a": {number}}}'.encode()),
    )


@pytest.mark.parametrize("system", SYSTEMS)
def test_no_record_can_hold_a_number_that_an_import_would_refuse(system):
    kept = (records.for_system(records.Seat, system), Fight, records.Call, records.Setup, records.Props)
    _, schema = models_json_schema([(model, "validation") for model in kept])
    too_large = set()
    for definition in schema["$defs"].values():
        for name, field in definition.get("properties", {}).items():
            limits = re.findall(r'"(?:maximum|exclusiveMaximum)": (\d+)', json.dumps(field))
            # What is only counted up from 0 never gets near its limit of 10¹².
            if any(int(limit) > bounded_json.LARGEST_COUNT and int(limit) != 10**12 for limit in limits):
                too_large.add(name)
    assert too_large <= bounded_json._IDS | bounded_json._OBJECTS_OF_IDS


async def exported_lines(game):
    await game.do(game.ann, "say", text="First words")
    await game.do(game.ann, "say", text="Last words")
    data = await game.file(await game.do(game.gm, "table export"))
    game.channel = game.guild.create_text_channel("elsewhere")
    return data.split(b"\n")


@pytest.mark.parametrize("edited", [1, -3, -2])
async def test_a_file_with_one_entry_laid_out_otherwise_keeps_them_all_in_order(game, edited):
    lines = await exported_lines(game)
    lines[edited] = lines[edited].replace(b'"story":{', b'\n "story": {')
    await game.do(game.gm, "table import", file=("a.json", b"\n".join(lines)))
    log = str(await game.file(await game.do(game.gm, "table log")))
    assert log.index("Erian joins") < log.index("First words") < log.index("Last words")
    assert log.count("First words") == log.count("Last words") == 1


@pytest.mark.parametrize(
    ("damage", "cause"),
    [(b'"text":5,"x":"', "journal."), (b'"text":"' + b"x" * 10_001, "over the limit of 10,000")],
)
async def test_a_bad_entry_on_a_line_of_its_own_is_refused_by_its_cause(game, damage, cause):
    lines = await exported_lines(game)
    lines[-2] = lines[-2].replace(b'"text":"', damage, 1)
    file = ("a.json", b"\n".join(lines))
    await game.refuse(game.gm, "table import", cause, file=file)
