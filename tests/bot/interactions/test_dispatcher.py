import logging
import sqlite3

import pytest

from bot.storage import writer


async def test_the_limit_on_commands_a_minute(start):
    async with start(commands_per_minute=3) as game:
        for _ in range(3):
            await game.do(game.ann, "help")
        await game.refuse(game.ann, "help", "limit of 3 commands a minute")
        await game.do(game.bob, "help")
        await game.env.advance_time(61)
        await game.do(game.ann, "help")


async def test_a_fault_is_logged_and_the_player_is_told_that_nothing_changed(game, caplog):
    game.die.fallback = lambda sides: 1 // 0
    seen = await game.refuse(game.ann, "attack", "nothing changed", target="Guard")
    assert "division" not in seen
    (record,) = [record for record in caplog.records if record.levelno == logging.ERROR]
    assert record.exc_info[0] is ZeroDivisionError
    caplog.clear()


async def test_a_change_stands_when_discord_refuses_its_reply(game):
    game.env.inject_error("POST", "/interactions/*/callback", status=400, code=50035)
    seen = await game.attempt(game.ann, "attack", target="Guard", dice=[3, 4, 2, 2])
    assert ("done and saved" in seen.aside.content, "Erian hits Guard" in seen) == (True, True)
    assert "Erian hits Guard: Injured" in await game.do(game.ann, "recap")


@pytest.mark.parametrize(
    ("pragma", "why"), [("max_page_count = 1", "disk is full"), ("query_only = ON", "read-only")]
)
async def test_a_full_or_read_only_database_changes_nothing_and_recovers(game, pragma, why):
    storage = game.bot.dispatcher.runner.database
    await storage._writer.execute_fetchall(f"PRAGMA {pragma}")
    await game.refuse(game.ann, "say", f"{why}, so nothing changed", text="𝔵" * 3000)
    await game.do(game.ann, "say", text="Again.")


async def test_a_locked_database_changes_nothing_and_recovers(game, monkeypatch):
    monkeypatch.setattr(writer, "LOCK_WAIT_SECONDS", 0.05)
    await game.restart()
    other = sqlite3.connect(game.settings.database)
    other.execute("BEGIN IMMEDIATE")
    await game.refuse(game.gm, "condition", "locked, so nothing changed", target="Erian", condition="Dead")
    assert "Unhurt" in await game.do(game.ann, "status")
    other.close()
    await game.do(game.gm, "condition", target="Erian", condition="Dead")
