import asyncio
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from bot import cli
from bot.storage import files


@pytest.fixture
def woundkeeper(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)
    monkeypatch.setenv("WOUNDKEEPER_DATABASE", str(tmp_path / "test.db"))
    monkeypatch.setattr(cli, "create_bot", lambda *_: pytest.fail("No test here may connect"))
    monkeypatch.setattr(cli.logging, "basicConfig", lambda **_: None)

    def run(*arguments):
        code = cli.main(list(map(str, arguments)))
        return code, "".join(capsys.readouterr())

    return run


def test_a_missing_token_gets_one_sentence(woundkeeper):
    code, said = woundkeeper("run")
    assert (code, said.count("\n")) == (2, 1)
    assert "Set DISCORD_TOKEN" in said


def test_check_reads_a_dotenv_as_notepad_saves_it_and_creates_nothing(woundkeeper, tmp_path, monkeypatch):
    (tmp_path / ".env").write_bytes('DISCORD_TOKEN = "abc.def"\r\nOTHER=1\r\n'.encode("utf-8-sig"))
    code, said = woundkeeper("check")
    assert (code, "will be created" in said, "abc.def" in said) == (0, True, False)
    assert [file.name for file in tmp_path.iterdir()] == [".env"]
    monkeypatch.setenv("WOUNDKEEPER_COMMANDS_PER_MINUTE", "lots")
    code, said = woundkeeper("check")
    assert (code, "WOUNDKEEPER_COMMANDS_PER_MINUTE" in said) == (2, True)


@pytest.mark.parametrize("fault", ["damaged", "not a Woundkeeper database", "newer"])
async def test_an_unusable_database_is_refused_untouched(game, woundkeeper, monkeypatch, fault):
    await game.bot.close()
    path = game.settings.database
    with closing(sqlite3.connect(path)) as connection:
        connection.execute(
            {"newer": "PRAGMA user_version = 99", "damaged": "SELECT 1"}.get(fault, "PRAGMA application_id = 5")
        )
    if fault == "damaged":
        data = path.read_bytes()
        path.write_bytes(data[:8192] + b"\xff" * 8192 + data[16384:])
    before = path.read_bytes()
    monkeypatch.setenv("DISCORD_TOKEN", "abc")
    for command in ("check", "run", "backup"):
        code, said = await asyncio.to_thread(woundkeeper, command)
        assert (code, fault in said, path.read_bytes()) == (2, True, before)


async def test_a_backup_made_in_play_is_restored_and_played_on(game, woundkeeper, tmp_path):
    await game.do(game.gm, "fight start")
    await game.do(game.ann, "attack", target="Guard", dice=[3, 4, 2, 2])
    assert woundkeeper("backup")[0] == 0
    (backup,) = (tmp_path / "backups").iterdir()
    assert "exists already" in woundkeeper("backup", backup)[1]
    await game.do(game.gm, "table delete", confirm=True)
    assert "already running" in woundkeeper("restore", backup)[1]

    await game.bot.close()
    (tmp_path / "junk").write_text("not a database")
    assert [woundkeeper("restore", tmp_path / name)[0] for name in ("junk", "missing")] == [2, 2]
    assert woundkeeper("restore", backup)[0] == 0
    assert len(list(tmp_path.glob("test-replaced-*.db"))) == 1
    await game.restart()
    assert "Pain 1 · Bleed 2" in await game.do(game.ann, "status", character="Guard")
    assert "Lys's turn" in await game.do(game.ann, "fight next")


async def test_daily_backups_rotate(start, tmp_path):
    async with start(backups_kept=3) as game:
        await game.do(game.gm, "table setup")
        await game.env.advance_time(5 * 24 * 3600 + 60)
    names = sorted(file.name for file in (tmp_path / "backups").iterdir())
    assert names == [f"test-daily-2026-01-0{day}.db" for day in (4, 5, 6)]


async def test_a_migration_is_backed_up_first_and_is_all_or_nothing(game, monkeypatch, tmp_path):
    shipped, state = files.migrations(), game.state()
    monkeypatch.setattr(files, "migrations", lambda: [*shipped, "CREATE TABLE extra (id);"])
    await game.restart()
    (backup,) = (tmp_path / "backups").iterdir()
    assert (files.inspect(backup), files.inspect(game.settings.database)) == (len(shipped), len(shipped) + 1)

    monkeypatch.setattr(files, "migrations", lambda: [*shipped, "DELETE FROM records; SELECT nothing;"])
    with pytest.raises(files.HostError):
        files.prepare(backup, tmp_path, cli.discord.utils.utcnow())
    with closing(sqlite3.connect(backup)) as connection:
        assert connection.execute("SELECT * FROM records WHERE key != 'serial'").fetchall() == state


def test_running_imports_no_simulator_and_the_rules_no_discord():
    for module, unwanted in (("bot.cli", "simcord"), ("rules", "discord")):
        code = f"import sys, {module}; sys.exit('{unwanted}' in sys.modules)"
        assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
