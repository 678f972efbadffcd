import asyncio
import logging
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from bot import cli
from bot.storage import files
from bot.upgrades.database import prepare
from tests.support.rulebook import FIXTURES

pytestmark = pytest.mark.slow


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


@pytest.fixture
def backup(tmp_path):
    """A database in its place, and a backup that differs from it."""
    prepare(tmp_path / "test.db", tmp_path, cli.discord.utils.utcnow())
    return files.back_up(tmp_path / "test.db", tmp_path / "backup.db")


def contents(folder):
    """Every file but the locks and SQLite's own empty logs."""
    found = (file for file in folder.rglob("*") if file.is_file() and not file.name.endswith(("-lock", "-shm")))
    return {file: file.read_bytes() for file in found if file.stat().st_size or not file.name.endswith("-wal")}


def test_a_missing_token_gets_one_sentence(woundkeeper):
    code, said = woundkeeper("run")
    assert (code, said.count("\n")) == (2, 1)
    assert "Set DISCORD_TOKEN" in said


def test_check_reads_a_dotenv_as_notepad_saves_it_and_creates_nothing(woundkeeper, tmp_path, monkeypatch):
    (tmp_path / ".env").write_bytes('DISCORD_TOKEN = "abc.def.ghi"\r\nOTHER=1\r\n'.encode("utf-8-sig"))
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
    monkeypatch.setenv("DISCORD_TOKEN", "a.b.c")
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


@pytest.mark.parametrize("done", [False, True])
@pytest.mark.parametrize("step", range(5))
def test_ctrl_c_at_any_step_of_a_restore_changes_nothing(
    woundkeeper, backup, tmp_path, monkeypatch, step, done
):
    (tmp_path / "test.db-wal").write_bytes(b"left by a crash")
    before, rename, steps = contents(tmp_path), Path.rename, iter(range(9))

    def interrupted(old, new):
        if next(steps) != step:
            return rename(old, new)
        if done:
            rename(old, new)
        raise KeyboardInterrupt

    monkeypatch.setattr(Path, "rename", interrupted)
    code, said = woundkeeper("restore", backup)
    assert (code, "interrupted" in said, said.count("\n")) == (130, True, 1)
    assert contents(tmp_path) == before


@pytest.mark.parametrize(
    ("path", "why"), [("saves", "is a folder"), (".", "is a folder"), ("~nobody-at-all/x.db", "~nobody-at-all")]
)
def test_a_path_that_is_no_file_gets_one_sentence(woundkeeper, backup, tmp_path, monkeypatch, path, why):
    (tmp_path / "saves").mkdir()
    (tmp_path / "saves" / "notes.txt").write_text("mine")
    before = sorted(tmp_path.rglob("*"))
    monkeypatch.setenv("DISCORD_TOKEN", "a.b.c")
    monkeypatch.setenv("WOUNDKEEPER_DATABASE", path)
    for command in (["check"], ["run"], ["backup"], ["restore", backup]):
        code, said = woundkeeper(*command)
        assert (code, why in said, said.count("\n")) == (2, True, 1), command
    assert sorted(tmp_path.rglob("*")) == before


def test_a_backup_before_the_first_run_says_that_there_is_no_database(woundkeeper):
    code, said = woundkeeper("backup")
    assert (code, "nothing to back up" in said) == (2, True)


def test_check_tells_of_a_coming_upgrade(woundkeeper, tmp_path):
    shutil.copy(FIXTURES / "v2" / "bot.db", tmp_path / "test.db")
    assert "will back it up and upgrade it" in woundkeeper("check")[1]


def test_an_empty_file_is_not_sound_and_is_no_backup(woundkeeper, backup, tmp_path):
    (tmp_path / "empty.db").touch()
    (tmp_path / "test.db").write_bytes(b"")
    before = contents(tmp_path)
    for command in (["check"], ["backup"], ["restore", "empty.db"]):
        code, said = woundkeeper(*command)
        assert (code, "is empty" in said, said.count("\n")) == (2, True, 1), command
    assert contents(tmp_path) == before
    assert woundkeeper("restore", backup)[0] == 0
    assert "is sound" in woundkeeper("check")[1]


def test_a_backup_that_is_cut_short_or_is_none_is_not_restored(woundkeeper, backup, tmp_path):
    (tmp_path / "cut.db").write_bytes(backup.read_bytes()[:-20])
    (tmp_path / "campaign.json").write_text("{}" * 500)
    before = contents(tmp_path)
    for name, why in (("cut.db", "cut short"), ("campaign.json", "no backup"), ("nope.db", "no file")):
        code, said = woundkeeper("restore", name)
        assert (code, why in said, "unchanged" in said) == (2, True, True)
    assert contents(tmp_path) == before


@pytest.mark.parametrize(("release", "tables"), [("v1", 3), ("v2", 5)])
def test_a_restore_says_what_the_backup_holds(woundkeeper, tmp_path, release, tables):
    shutil.copy(FIXTURES / release / "bot.db", tmp_path / "old.db")
    with closing(sqlite3.connect(tmp_path / "old.db")) as connection, connection:
        connection.execute("UPDATE journal SET at = 1767225600 + 60 * (number = 2)")
    said = woundkeeper("restore", "old.db")[1]
    assert f"It holds {tables} tables, and its last entry was made at 2026-01-01 00:01 UTC." in said


def test_a_restore_of_an_unused_database_says_so(woundkeeper, backup):
    assert "It holds 0 tables, and has no entries. What was there is now" in woundkeeper("restore", backup)[1]


@pytest.mark.parametrize("name", ["campaign.json", "campaign-1-of-2.json.gz"])
def test_a_restore_of_an_export_points_to_the_import(woundkeeper, backup, tmp_path, name):
    (tmp_path / name).write_text("{}" * 500)
    code, said = woundkeeper("restore", name)
    assert (code, "/table import" in said, "unchanged" in said) == (2, True, True)


def test_a_backup_can_go_to_a_folder_and_the_usual_one_is_the_owners_alone(woundkeeper, backup, tmp_path):
    (tmp_path / "usb").mkdir()
    assert woundkeeper("backup", "usb")[0] == woundkeeper("backup", "new/")[0] == woundkeeper("backup")[0] == 0
    assert len(list(tmp_path.glob("*/test-manual-*.db"))) == 3
    assert (tmp_path / "backups").stat().st_mode & 0o077 == 0


def test_check_names_what_looks_like_a_slip(woundkeeper, tmp_path):
    (tmp_path / ".env").write_text(
        "DISCORD_TOKEN=12345\nWOUNDKEEPER_DATABSE=x.db\nWOUNDKEEPER_BACKUPS=$HOME/b\nA: b c"
    )
    code, said = woundkeeper("check")
    assert (code, "are valid" in said) == (2, False)
    for words in (
        "WOUNDKEEPER_DATABSE is no setting",
        "$HOME/b is used as it is written",
        "three parts",
        "Line 4 of .env",
    ):
        assert words in said
    (tmp_path / ".env").write_text("WOUNDKEEPER_BACKUPS=.env")
    assert ".env is not a folder" in woundkeeper("check")[1]


def test_no_token_reaches_the_log():
    record = logging.makeLogRecord({"msg": "abc.def /interactions/1/aW50.x/callback /webhooks/2/aW50"})
    said = cli._WithoutToken("abc.def").format(record)
    assert said.endswith("[token] /interactions/1/[token]/callback /webhooks/2/[token]")


def test_a_backup_that_fails_leaves_no_partial_file(woundkeeper, backup, tmp_path, monkeypatch):
    def full_disk(*_):
        raise OSError(28, "No space left on device")

    before = contents(tmp_path)
    monkeypatch.setattr(Path, "rename", full_disk)
    code, said = woundkeeper("backup")
    assert (code, "No space left" in said) == (2, True)
    assert contents(tmp_path) == before


def test_a_database_without_write_permission_is_refused_at_the_start(
    woundkeeper, backup, tmp_path, monkeypatch
):
    (tmp_path / "test.db").chmod(0o444)
    monkeypatch.setattr(os, "access", lambda path, _: bool(path.stat().st_mode & 0o200))  # Even for root.
    monkeypatch.setenv("DISCORD_TOKEN", "a.b.c")
    for command in ("check", "run"):
        code, said = woundkeeper(command)
        assert (code, "Can't write" in said, said.count("\n")) == (2, True, 1)


def test_so_is_one_that_only_sqlite_knows_to_be_read_only(woundkeeper, backup, tmp_path, monkeypatch):
    with (tmp_path / "test.db").open("r+b") as file:
        file.seek(18)  # The header's write version. SQLite only reads a file that has one above 2.
        file.write(b"\x03")
    monkeypatch.setenv("DISCORD_TOKEN", "a.b.c")
    code, said = woundkeeper("run")
    assert (code, "readonly" in said, said.count("\n")) == (2, True, 1)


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
        prepare(backup, tmp_path, cli.discord.utils.utcnow())
    with closing(sqlite3.connect(backup)) as connection:
        assert connection.execute("SELECT * FROM records WHERE key != 'serial'").fetchall() == state


def test_running_imports_no_simulator_and_the_rules_no_discord():
    for module, unwanted in (("bot.cli", "simcord"), ("rules", "discord")):
        code = f"import sys, {module}; sys.exit('{unwanted}' in sys.modules)"
        assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


@pytest.mark.parametrize(
    ("token", "oddity"),
    [
        ("1234567890123456789", "Application ID"),
        ("ab12" * 16, "Public Key"),
        ("aB3_" * 8, "Client Secret"),
        ("abc.def", "three parts"),
        ("abc.def ghi.jkl", "a space"),
        ("abc.dеf.ghi", "characters that no token has"),  # It has a Cyrillic letter.
        ("abcdefghij.klmnop.qrstuvwxyz" * 2, "pasted twice"),
    ],
)
@pytest.mark.parametrize("command", ["check", "run"])
def test_an_odd_token_is_described_and_never_quoted(woundkeeper, monkeypatch, command, token, oddity):
    monkeypatch.setenv("DISCORD_TOKEN", token)
    code, said = woundkeeper(command)
    assert (code, oddity in said, token in said, "are valid" in said) == (2, True, False, False)


def test_backup_works_beside_a_dotenv_that_cannot_be_read(woundkeeper, backup, tmp_path, monkeypatch):
    """The tests may run as root, who can read any file."""
    (tmp_path / ".env").write_text("DISCORD_TOKEN=a.b.c")

    def refusing(open_file):
        def unless_dotenv(path, *more, **options):
            if str(path).endswith(".env"):
                raise PermissionError(13, "Permission denied", str(path))
            return open_file(path, *more, **options)

        return unless_dotenv

    monkeypatch.setattr("builtins.open", refusing(open))
    code, said = woundkeeper("backup", tmp_path / "copy.db")
    assert (code, "can't read .env" in said, (tmp_path / "copy.db").exists()) == (0, True, True)


def test_check_prints_a_path_that_its_console_has_no_letters_for(tmp_path):
    settings = {"WOUNDKEEPER_DATABASE": str(tmp_path / "игра.db"), "DISCORD_TOKEN": "a.b.c"}
    checked = subprocess.run(
        [sys.executable, "-m", "bot", "check"],
        env=os.environ | settings | {"PYTHONIOENCODING": "cp1252"},
        capture_output=True,
        check=False,
    )
    assert (checked.returncode, b"settings are valid" in checked.stdout) == (0, True)
