"""What an uploaded JSON file may hold, and how one that is unsound is refused."""

import io
import json

import pytest

from bot.engine.caller import Upload
from bot.features.uploads import bounded_json, uploads
from bot.features.uploads.bounded_json import Fragment
from rules import Refusal

DISCORD_ID = 466378653216014359
HEADING = {"format": "woundkeeper-character", "version": 3, "system": "chaos"}


def read(value):
    return bounded_json.read(json.dumps(value))


def test_a_list_holds_200_items():
    assert read([0] * 200) == [0] * 200
    with pytest.raises(Refusal, match="“notes” is over the limit of 200 items"):
        read({"notes": [0] * 201})


def test_a_list_with_no_name_is_read_whole_and_has_the_same_limit():
    assert read([[1, 2]]) == [[1, 2]]
    assert read({"": [1, 2]}) == {"": [1, 2]}
    with pytest.raises(Refusal, match="over the limit of 200 items"):
        read({"": [0] * 201})


def test_a_text_holds_10000_characters():
    assert read("x" * 10_000) == "x" * 10_000
    with pytest.raises(Refusal, match="a text over the limit of 10,000 characters"):
        read("x" * 10_001)


def test_objects_nest_19_deep():
    deepest = '{"a":' * 19 + "1" + "}" * 19
    assert bounded_json.read(deepest) == json.loads(deepest)
    with pytest.raises(Refusal, match="too deeply nested"):
        bounded_json.read(f"[{deepest}]")


def test_reading_can_pause_once_in_a_thousand_values():
    file = io.BytesIO(json.dumps({"lines": [0] * 2500}).encode())
    fragments = [fragment for fragment, _ in bounded_json.pieces(file)]
    assert fragments == [Fragment.NOTHING_YET, Fragment.NOTHING_YET, Fragment.THE_REST]


def test_an_empty_quotation_is_left_out_of_a_refusal():
    with pytest.raises(Refusal, match="isn't sound JSON") as refused:
        bounded_json.read('{"a": 1,' + " " * 100 + "\0")
    assert "“”" not in str(refused.value)


@pytest.mark.parametrize("value", [{"sheet": {"count": 10**9 + 1}}, {"count": [1, 10**9 + 1]}])
def test_a_count_over_the_limit_is_found_wherever_it_is(value):
    with pytest.raises(Refusal, match="“count” is over the limit of 1,000,000,000"):
        bounded_json.check_counts(value)


def test_a_discord_id_is_no_count():
    bounded_json.check_counts({"owner": DISCORD_ID, "whereabouts": {"1": DISCORD_ID}, "count": 10**9})


async def test_an_upload_may_be_as_large_as_its_limit_and_no_larger():
    async def download():
        return b"Name"

    assert await uploads.receive(Upload("party.csv", 2**20, download), 1) == b"Name"
    with pytest.raises(Refusal, match=r"party\.csv is too large: the limit is 1 MiB"):
        await uploads.receive(Upload("party.csv", 2**20 + 1, download), 1)


def test_a_missing_field_is_named_in_a_whole_sentence():
    with pytest.raises(Refusal) as refused:
        uploads.heading_of_export({"format": "woundkeeper-character", "version": 3}, "character")
    assert str(refused.value) == "That file isn't a sound Woundkeeper export at system: that is missing."


def test_json_with_another_format_is_another_programs():
    with pytest.raises(Refusal, match="another program's file"):
        uploads.heading_of_export(HEADING | {"format": "foundry-actor"}, "character")


@pytest.mark.parametrize("newer", [{"version": 4}, {"system": "a-later-game"}])
def test_a_later_version_or_an_unknown_system_asks_for_an_upgrade(newer):
    with pytest.raises(Refusal, match="from a newer version"):
        uploads.heading_of_export(HEADING | newer, "character")
