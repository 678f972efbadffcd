"""The database as a file: checking, migrating, backing up and restoring it."""

import logging
import os
import re
import sqlite3
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager, suppress
from datetime import date, datetime
from importlib import resources
from pathlib import Path

from filelock import FileLock, Timeout

APPLICATION_ID = 0x574B5052  # "WKPR"
_DAYS_OF_COPIES = 7  # Where the host keeps no daily backups to go by.
# What follows the database's own name in that of a copy, or of a file that SQLite keeps beside one.
_NAME_OF_A_COPY = r"-(?P<kind>\w+)-(?P<day>\d{4}-\d\d-\d\d)(-\d{6})?\.db(?P<partial>-partial)?(-\w+)?"
_PAGES_A_SYNC = 500
_OWNER_ONLY = 0o700  # For the folders that we make, since they hold secrets and personal data.

Conversion = Callable[[sqlite3.Connection], None]

log = logging.getLogger(__name__)


class HostError(Exception):
    """Something that the host has to put right. The message says what."""


def migrations() -> list[str]:
    """Give the SQL of each migration, in order. A database's version is how many of them it has had."""
    folder = resources.files(__package__).joinpath("migrations")
    files = sorted(folder.iterdir(), key=lambda file: file.name)
    return [file.read_text(encoding="utf-8") for file in files if file.name.endswith(".sql")]


class Damaged(HostError):
    """The file isn't a sound database. `how` says what is wrong with it."""

    def __init__(self, path: Path, how: object) -> None:
        super().__init__(f"{path} is damaged ({how}). Bring back a backup with woundkeeper restore.")
        self.how = how


@contextmanager
def _opened(path: Path, mode: str) -> Iterator[sqlite3.Connection]:
    # SQLite takes no host in a URI, so that of a Windows share has to be part of the path.
    uri = re.sub("^file://(?=[^/])", "file:////", path.resolve().as_uri())
    try:
        with closing(sqlite3.connect(f"{uri}?mode={mode}", uri=True)) as connection:
            yield connection
    except sqlite3.OperationalError as error:
        raise HostError(f"Can't use {path}: {error}. Check the path, its permissions and the disk.") from None
    except sqlite3.DatabaseError as error:
        raise Damaged(path, error) from None


def _refuse_folder(path: Path) -> None:
    if path.is_dir():
        raise HostError(f"{path} is a folder. Give the path of a file, such as {path / 'woundkeeper.db'}.")


@contextmanager
def claim(path: Path) -> Iterator[None]:
    """Be the only bot, or restore, that uses this database. The system lets go if the process dies."""
    _refuse_folder(path)
    path = path.resolve()  # Every link to the file leads to the same lock.
    lock = FileLock(path.with_name(f"{path.name}-lock"), thread_local=False)
    try:
        path.parent.mkdir(_OWNER_ONLY, parents=True, exist_ok=True)
        held = lock.acquire(blocking=False)
    except Timeout:
        raise HostError(f"A bot is already running on {path}. Stop it first.") from None
    except OSError as error:
        raise HostError(f"Can't use {path.parent}: {error.strerror}. Check WOUNDKEEPER_DATABASE.") from None
    with held:
        yield


def inspect(path: Path) -> int:
    """Give a database's schema version without writing to it. Refuse one that is unsound, newer or not ours."""
    _refuse_folder(path)
    with _opened(path, "ro") as connection:
        (owner,) = connection.execute("PRAGMA application_id").fetchone()
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        if version > len(migrations()):
            raise HostError(
                f"{path} was written by a newer Woundkeeper. Upgrade this one, or restore a backup."
            )
        if owner != APPLICATION_ID and connection.execute("SELECT 1 FROM sqlite_master").fetchone():
            raise HostError(f"{path} is not a Woundkeeper database. Check the path.")
        (page_size,) = connection.execute("PRAGMA page_size").fetchone()
        if path.stat().st_size % page_size:  # SQLite would read the rest of its last page as zeros.
            raise sqlite3.DatabaseError("it is cut short")
        (verdict,) = connection.execute("PRAGMA quick_check(1)").fetchone()
        if verdict != "ok":
            raise sqlite3.DatabaseError(" ".join(verdict.split()))
        return int(version)


def inspect_used(path: Path) -> int:
    """Give what `inspect` gives, but refuse a file with nothing in it too."""
    version = inspect(path)
    if not version:
        raise HostError(f"{path} is empty. If it should hold a campaign, restore a backup; if not, delete it.")
    return version


def prepare(path: Path, backups: Path, now: datetime, conversions: Mapping[int, Conversion]) -> None:
    """Create the database, or bring it up to date after backing it up.

    A migration's conversion does in Python what its SQL can't, in the same transaction.
    """
    require_writable(path)
    version = inspect(path) if path.exists() else 0
    pending = migrations()[version:]
    if version and pending:
        require_folder(backups)
        backup = back_up(path, backup_name(backups, path, "upgrade", now))
        log.info("Backed up to %s before upgrading", backup)
    with _opened(path, "rwc") as connection:
        connection.execute("PRAGMA journal_mode = WAL")
        connection.execute(f"PRAGMA user_version = {version}")  # A write, which fails now if all writes would.
        for number, script in enumerate(pending, version + 1):
            stamp = f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {number};"
            connection.executescript(f"PRAGMA secure_delete = ON; BEGIN; {script}\n{stamp}")
            if number in conversions:
                conversions[number](connection)
            connection.commit()


def backup_name(folder: Path, database: Path, kind: str, now: datetime) -> Path:
    """Give the path for a copy of this kind. A daily one is named by its day, and any other by its second."""
    when = f"{now:%Y-%m-%d}" if kind == "daily" else f"{now:%Y-%m-%d-%H%M%S}"
    return folder / f"{database.stem}-{kind}-{when}.db"


def _copy_gently(original: sqlite3.Connection, copy: sqlite3.Connection, its_path: Path) -> None:
    """Sync a copy as it grows. All at once, that would keep the bot's commits waiting for the disk."""
    # Outside a transaction, each of the bot's commits would start the copy again.
    original.executescript("BEGIN; SELECT count(*) FROM sqlite_schema")
    with its_path.open("ab") as file:
        original.backup(copy, pages=_PAGES_A_SYNC, progress=lambda *_: os.fsync(file.fileno()))


def back_up(path: Path, destination: Path) -> Path:
    """Make a consistent copy, even while the bot writes. It takes its name only when it is whole and sound."""
    if destination.exists():
        raise HostError(f"{destination} exists already. Choose another name.")
    partial = destination.with_name(f"{destination.name}-partial")
    try:
        destination.parent.mkdir(_OWNER_ONLY, parents=True, exist_ok=True)
        partial.unlink(missing_ok=True)
        with _opened(path, "ro") as original, closing(sqlite3.connect(partial)) as copy:
            _copy_gently(original, copy, partial)
            copy.execute("PRAGMA journal_mode = DELETE")
            (verdict,) = copy.execute("PRAGMA integrity_check(1)").fetchone()
        if verdict != "ok":
            raise Damaged(path, " ".join(verdict.split()))
        return partial.rename(destination)
    except OSError as error:
        raise HostError(f"Can't write {destination}: {error.strerror}.") from None
    finally:
        for suffix in ("", "-journal", "-wal", "-shm"):
            with suppress(OSError):
                partial.with_name(partial.name + suffix).unlink()


def has_daily_backups(path: Path, folder: Path) -> bool:
    """Say whether the folder holds any daily backup of this database."""
    return bool(_daily_backups(path, folder))


def _daily_backups(path: Path, folder: Path) -> list[Path]:
    """List a database's daily backups, the oldest first."""
    return sorted(file for file in folder.glob("*.db") if file.name.startswith(f"{path.stem}-daily-"))


def daily_backup(path: Path, folder: Path, now: datetime, kept: int) -> None:
    """Make today's backup unless it has been made, and delete all but the newest `kept`."""
    today = backup_name(folder, path, "daily", now)
    if not today.exists():
        back_up(path, today)
        log.info("Backed up to %s", today)
    for old in _daily_backups(path, folder)[:-kept]:
        old.unlink()


def expire_copies(path: Path, folder: Path, now: datetime, dailies_kept: int) -> None:
    """Delete the old copies that the bot made unasked, since they hold data that people may have deleted."""
    kinds = {"upgrade", "replaced", "incoming"}
    if not dailies_kept:  # Otherwise each new one pushes an old one out.
        kinds.add("daily")
    expired = []
    for file in {*folder.glob("*.db*"), *path.resolve().parent.glob("*.db*")}:
        found = re.fullmatch(re.escape(path.stem) + _NAME_OF_A_COPY, file.name)
        if found is None:
            continue
        days = (now.date() - date.fromisoformat(found["day"])).days
        is_old = found["kind"] in kinds and days >= (dailies_kept or _DAYS_OF_COPIES)
        was_abandoned = found["partial"] and days > 1
        if is_old or was_abandoned:
            expired.append(file)
    if expired:
        inspect(path)  # If the database is damaged, they may be all that the host has.
    for file in expired:
        log.info("Deleting the old copy %s", file)
        file.unlink(missing_ok=True)


def restore(backup: Path, path: Path, now: datetime) -> Path | None:
    """Put a backup in place. The database that was there, sound or not, is kept under the name returned."""
    with claim(path):
        path = path.resolve()  # A link stays a link, to the restored file.
        _require_sound_backup(backup)
        replaced = backup_name(path.parent, path, "replaced", now) if path.exists() else None
        if replaced and replaced.exists():
            raise HostError(f"{replaced} exists already. Try again in a moment.")
        incoming = backup_name(path.parent, path, "incoming", now)
        try:
            back_up(backup, incoming)
            _swap(incoming, path, replaced)
        finally:
            incoming.unlink(missing_ok=True)
        return replaced


def tables_and_last_entry(path: Path) -> tuple[int, str | None]:
    """Give how many tables a database of any version holds, and the minute of any last entry, in UTC."""
    with _opened(path, "ro") as connection:
        (tables,) = connection.execute("SELECT count(*) FROM tables").fetchone()
        latest = "SELECT strftime('%Y-%m-%d %H:%M', max(at), 'unixepoch') FROM journal"
        (minute,) = connection.execute(latest).fetchone()
    return tables, minute


def _require_sound_backup(backup: Path) -> None:
    unchanged = "The database is unchanged."
    if not backup.exists():
        raise HostError(f"There is no file {backup}. {unchanged}")
    try:
        if not inspect(backup):
            raise HostError(f"{backup} is empty. Choose another backup. {unchanged}")
    except Damaged as damage:
        if backup.name.lower().endswith((".json", ".json.gz")):
            advice = "If it is a campaign's export, give it to /table import in Discord."
            raise HostError(f"{backup} is no backup. {advice} {unchanged}") from None
        raise HostError(
            f"{backup} is damaged or no backup ({damage.how}). Choose another. {unchanged}"
        ) from None


def _swap(incoming: Path, path: Path, replaced: Path | None) -> None:
    """Put the incoming file in the database's place. If this is interrupted, what was there is put back."""
    with ExitStack() as undo:
        for suffix in ("-wal", "-shm", ""):
            old = path.with_name(path.name + suffix)
            if old.exists() and replaced:
                kept = replaced.with_name(replaced.name + suffix)
                undo.callback(_put_back, kept, old)  # First, since Ctrl+C can come just as the move ends.
                old.rename(kept)
            old.unlink(missing_ok=True)
        incoming.rename(path)
        undo.pop_all()


def _put_back(kept: Path, old: Path) -> None:
    if kept.exists():
        kept.replace(old)


def require_writable(place: Path) -> None:
    """Refuse a path that can't be written to, or can't be made if it isn't there yet."""
    existing = (path for path in (place, *place.resolve().parents) if path.exists())
    nearest = next(existing)
    is_under_a_file = nearest != place and not nearest.is_dir()
    if is_under_a_file or not os.access(nearest, os.W_OK):
        raise HostError(f"Can't write {place}. Check the permissions of {nearest}.")


def require_folder(place: Path) -> None:
    """Refuse a path unless it is a folder that can be written to, or can be made one."""
    if place.exists() and not place.is_dir():
        raise HostError(f"{place} is not a folder. Check WOUNDKEEPER_BACKUPS.")
    require_writable(place)
