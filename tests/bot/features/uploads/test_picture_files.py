"""The limits on an uploaded portrait, and the pictures that an export holds."""

import gzip
import io
import json
from base64 import b64encode

import pytest
from PIL import Image

from bot.features.uploads import picture_files
from bot.features.uploads.picture_files import Picture
from rules import Refusal
from tests.support.discord import smaller_uploads
from tests.support.pictures import portrait


def webp_of(size):
    return Picture(b"RIFF\0\0\0\0WEBP".ljust(size, b"\0"))


def in_a_file(picture):
    return {picture.digest: [b64encode(picture.data).decode()]}


def test_an_export_may_hold_a_picture_of_16000_bytes():
    assert picture_files.from_a_file(in_a_file(webp_of(16_000))) == [webp_of(16_000)]


@pytest.mark.parametrize(
    "pictures",
    [
        in_a_file(webp_of(16_001)),
        in_a_file(Picture(b"GIF89a and so on")),
        {webp_of(20).digest: [b64encode(webp_of(21).data).decode()]},
    ],
    ids=["too large", "no WebP", "under another's digest"],
)
def test_any_other_picture_is_damaged(pictures):
    with pytest.raises(Refusal, match=r"its picture \w+ is damaged"):
        picture_files.from_a_file(pictures)


async def test_a_photograph_on_its_side_is_stood_up_where_a_server_has_no_limit(start):
    exif = Image.Exif()
    exif[0x0112] = 6  # The camera was turned by a quarter.
    async with start(mib_per_server=0) as game:
        await game.do(game.ann, "character create", name="Erian")
        await game.do(game.ann, "character set", portrait=portrait(size=(512, 256), kind="JPEG", exif=exif))
        kept = await game.file(await game.do(game.ann, "character sheet"))
    assert Image.open(io.BytesIO(kept)).size == (128, 256)


async def test_a_portrait_is_refused_for_its_owner_and_its_size_before_it_is_opened(game):
    await game.refuse(game.bob, "character set", "isn't yours", character="Erian", portrait=("me.png", b"?"))
    await game.refuse(game.ann, "character set", "limit is 20 MiB", portrait=("me.png", bytes(20 * 2**20 + 1)))


async def test_an_import_keeps_only_the_pictures_that_its_characters_have(game):
    file = json.loads(await game.file(await game.do(game.ann, "character export")))
    face, stray = webp_of(20), webp_of(21)
    file["character"] |= {"name": "Mira", "portrait": f"attachment://{face.digest}.webp"}
    file["pictures"] = in_a_file(face) | in_a_file(stray)
    await game.do(game.bob, "character import", file=("mira.json", json.dumps(file).encode()))
    assert game.query("SELECT data FROM pictures") == [(face.data,)]

    exported = json.loads(await game.file(await game.do(game.bob, "character export")))
    assert exported["pictures"] == in_a_file(face)
    own_data = json.loads(await game.file(await game.do(game.bob, "privacy export")))
    assert list(own_data["pictures"]) == [face.digest]
    await game.do(game.bob, "privacy delete", confirm=True)
    assert game.query("SELECT data FROM pictures") == []


async def test_ones_own_data_is_gzipped_whole_if_it_would_not_fit(game, monkeypatch):
    await game.do(game.ann, "say", text="word " * 300)
    plain = await game.file(await game.do(game.ann, "privacy export"))
    monkeypatch.setattr("bot.interactions.dispatcher.caller_of", smaller_uploads(len(plain) - 1))
    packed = await game.file(await game.do(game.ann, "privacy export"))
    assert gzip.decompress(packed) == plain
