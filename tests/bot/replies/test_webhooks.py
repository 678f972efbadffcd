"""Which webhook a post uses, and what is tried again when Discord refuses it."""

import io

import pytest
from discord import File, HTTPException

from bot.engine.components import Button, StoredAction
from bot.replies import controls
from bot.replies.webhooks import NoAnswer, takes_name
from tests.support.discord_api import WEBHOOK_TOKEN, Refused


def with_a_button():
    return {"content": "Hello", "view": controls.view((), [Button("Roll", StoredAction("roll"))])}


def test_a_speakers_name_may_have_eighty_letters():
    assert takes_name("A" * 80)
    assert not takes_name("A" * 81)


async def test_someone_elses_webhook_is_never_used(stage, hooks):
    stage.webhooks["9"] = {"id": "9", "channel_id": "100", "name": "News", "token": "x", "user": {"id": "7"}}
    assert await hooks.find(100) is None


async def test_a_post_is_not_repeated_after_an_error_500_since_it_may_have_gone_out(stage, hooks):
    stage.late_faults[WEBHOOK_TOKEN] = Refused(500, 0, "Internal Server Error")
    with pytest.raises(NoAnswer, match=r"^Error 500$"):
        await hooks.send(100, None, {"content": "Hello"})
    assert len(stage.posted(100)) == 1


async def test_a_post_whose_buttons_are_refused_goes_without_them_and_with_its_whole_file(stage, hooks):
    stage.faults[WEBHOOK_TOKEN] = Refused(400, 50035, "Invalid Form Body: components")
    await hooks.send(100, None, with_a_button() | {"files": [File(io.BytesIO(b"A map"), "map.txt")]})
    (post,) = stage.posted(100)
    assert (post["content"], post["components"]) == ("Hello", [])
    assert list(stage.files.values()) == [b"A map"]


async def test_a_post_that_is_refused_for_anything_else_is_not_sent_again(stage, hooks):
    stage.faults[WEBHOOK_TOKEN] = Refused(400, 50035, "Invalid Form Body: content")
    with pytest.raises(HTTPException):
        await hooks.send(100, None, with_a_button())
    assert stage.posted(100) == []
