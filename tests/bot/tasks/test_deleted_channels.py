"""A table whose channel is deleted is kept for 30 days."""

import logging

DAY = 24 * 3600


def deleted(game):
    return [channel for (channel,) in game.query("SELECT id FROM channels WHERE deleted_at IS NOT NULL")]


async def test_the_table_goes_on_the_thirtieth_day_and_the_host_is_told(blank, caplog):
    await blank.do(blank.gm, "table setup")
    await blank.delete(blank.channel)
    assert deleted(blank) == [blank.channel.id]
    await blank.env.advance_time(30 * DAY - 60)
    assert blank.query("SELECT id FROM tables") == [(blank.channel.id,)]

    with caplog.at_level(logging.INFO, logger="bot"):
        await blank.env.advance_time(120)
    assert blank.query("SELECT id FROM tables") == []
    assert f"Deleting table {blank.channel.id}, whose channel was deleted" in caplog.messages


async def test_a_deletion_while_the_bot_was_down_counts_only_on_discords_word(blank):
    await blank.do(blank.gm, "table setup")
    await blank.bot.close()
    blank.env.backend.delete_channel(blank.channel.id)
    blank.env.inject_error("GET", f"/channels/{blank.channel.id}", status=404, code=0)
    await blank.restart()
    assert deleted(blank) == []
    await blank.env.advance_time(DAY + 1)
    assert deleted(blank) == [blank.channel.id]


async def test_discord_is_not_asked_about_a_channel_that_the_bot_can_see(blank):
    await blank.do(blank.gm, "table setup")
    await blank.env.advance_time(DAY + 1)
    assert f"/channels/{blank.channel.id}" not in [request.path for request in blank.env.http_requests]
    assert deleted(blank) == []
