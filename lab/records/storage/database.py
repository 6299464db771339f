"""A study's SQLite file: connections that bring it up to date, and report trouble plainly."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from datetime import datetime
from functools import cache
from itertools import chain
from pathlib import Path, PurePath
from urllib.parse import quote

from files.errors import InputError
from files.quoting import quoted
from files.writing import is_read_only
from lab.records.storage.schema import MIGRATIONS as MIGRATIONS

DATABASE_FILE = "study.sqlite"
BACKUP_FILE = f"{DATABASE_FILE}.backup"
DAMAGED_FILE = f"{DATABASE_FILE}.damaged"
"""How the name begins under which a restore keeps the database that it replaces."""
ALL_IS_SAFE = "All that was saved is safe"
RESTORE_IN_CONSOLE = "Open the study again, and press Restore"
APPLICATION_ID = int.from_bytes(b"GIVE")
BUSY_SECONDS = 30
SCRUB_DUE = "scrub_due"
"""A fact that is stored with an erasure, and stays until `scrub` has succeeded."""

_PRAGMAS = (
    "foreign_keys=ON",
    "synchronous=FULL",
    # On macOS a plain fsync does not outlast a power cut.
    "fullfsync=ON",
    "checkpoint_fullfsync=ON",
    "secure_delete=ON",
    "trusted_schema=OFF",
)
_TROUBLE = {
    "SQLITE_FULL": ("The disk is full", f"Free some space. {ALL_IS_SAFE}"),
    "SQLITE_IOERR": (
        "The disk is full, or no longer answers",
        f"Free some space or connect it again. {ALL_IS_SAFE}",
    ),
    "SQLITE_READONLY": ("It cannot be written", "Copy the study to a folder that you may change"),
    "SQLITE_CANTOPEN": ("It cannot be opened", "Check that you may change its folder"),
    "SQLITE_BUSY": ("Another program is holding it", "Close that program and try again"),
}
_DAMAGE_WITH_NO_CODE = ("Could not decode to UTF-8", "unsupported file format")
_NO_DATABASE = "It is damaged, or is not a study's database"


class Damaged(InputError):
    """The database does not hold what was written to it. The console offers to restore it."""


class ScrubHeldUp(InputError):
    """Another program is reading. The scrub is done when the study is next opened."""


def damaged(path: Path, problem: str = "It is damaged") -> Damaged:
    how = "Go on from a backup of your own, or keep what can be read"
    if path.with_name(BACKUP_FILE).exists():
        how = "Mend it from its automatic backup"
    mend = f"{how} with: givelab study restore {quoted(path.parent)}"
    return Damaged(path, problem, mend, in_console=RESTORE_IN_CONSOLE)


def now() -> str:
    """Local time with its offset, so that visits at different stations can be put in order."""
    return datetime.now().astimezone().isoformat(timespec="seconds")


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turns what the disk or the file can do wrong into a message. Faults of ours pass through."""
    try:
        yield
    except sqlite3.Error as error:
        code = _code(error)
        if code == "SQLITE_NOTADB":
            raise damaged(path, _NO_DATABASE) from error
        if code == "SQLITE_CORRUPT" or str(error).startswith(_DAMAGE_WITH_NO_CODE):
            raise damaged(path) from error
        if code not in _TROUBLE:
            raise
        raise InputError(path, *_TROUBLE[code]) from error
    except UnicodeDecodeError as error:
        if b"malformed database schema" not in error.object:  # SQLite quotes the damaged bytes.
            raise
        raise damaged(path) from error


def connect(path: Path, create: bool = False) -> sqlite3.Connection:
    """The caller closes it. When the last connection closes, everything is in the one file.

    An older file is migrated. If it is read-only or damaged, a copy in memory is migrated instead,
    which can only be read.
    """
    with explained(path), ExitStack() as on_failure:
        if _on_read_only_medium(path):
            # WAL needs to make files even to read, unless it is promised that nothing changes.
            db = _opened(f"{_uri(path.resolve())}?immutable=1", uri=True)
        else:
            db = _opened(path)
        on_failure.callback(db.close)
        _prepare(db, path, create)
        if _version(db) < len(MIGRATIONS) and not _migrated(db):
            return _migrated_copy(db)
        on_failure.pop_all()
    return db


def _opened(name: str | Path, uri: bool = False) -> sqlite3.Connection:
    db = sqlite3.connect(name, BUSY_SECONDS, isolation_level=None, check_same_thread=False, uri=uri)
    db.row_factory = sqlite3.Row
    return db


def _uri(path: PurePath) -> str:
    """SQLite takes no host in a URI, so a Windows share's server stays in the path."""
    name = quote(os.fsencode(path.as_posix()), safe="/:")
    return f"file://{name}" if name.startswith("/") else f"file:///{name}"


def _on_read_only_medium(path: Path) -> bool:
    return not Path(f"{path}-wal").exists() and is_read_only(path.parent)


def _prepare(db: sqlite3.Connection, path: Path, create: bool) -> None:
    for pragma in _PRAGMAS:
        db.execute(f"PRAGMA {pragma}")
    if create:
        db.execute("PRAGMA journal_mode=WAL")
        db.execute(f"PRAGMA application_id={APPLICATION_ID}")
    with transaction(db, write=False):
        version, found = _version(db), _schema(db)
        if db.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
            raise damaged(path, _NO_DATABASE)
    if version > len(MIGRATIONS):
        raise InputError(path, "A newer GIVE Lab wrote it", "Upgrade GIVE Lab to open this study")
    # A view or an index of the analyst's own is no damage.
    ours = {name: found[name] for name in _schema_after(MIGRATIONS) if name in found}
    if ours != _schema_after(MIGRATIONS[:version]):
        raise damaged(path)


def _schema(db: sqlite3.Connection) -> dict[str, str]:
    declared = db.execute("SELECT name, sql FROM sqlite_master WHERE sql IS NOT NULL")
    return {name: "".join(str(sql).split()) for name, sql in declared}


@cache
def _schema_after(migrations: tuple[tuple[str, ...], ...]) -> dict[str, str]:
    with closing(sqlite3.connect(":memory:")) as db:
        for statement in chain.from_iterable(migrations):
            db.execute(statement)
        return _schema(db)


def _migrated(db: sqlite3.Connection) -> bool:
    """A damaged file is left as it is, since writing to it could spoil more."""
    try:
        if db.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
            return False
        _migrate(db)
    except sqlite3.Error as error:
        if _code(error) not in ("SQLITE_READONLY", "SQLITE_CORRUPT"):
            raise
        return False
    return True


def _migrated_copy(db: sqlite3.Connection) -> sqlite3.Connection:
    copy = _opened(":memory:")
    db.backup(copy)
    _migrate(copy)
    copy.execute("PRAGMA query_only=ON")
    return copy


def _migrate(db: sqlite3.Connection) -> None:
    with transaction(db):
        for statement in chain.from_iterable(MIGRATIONS[_version(db) :]):
            db.execute(statement)
        db.execute(f"PRAGMA user_version={len(MIGRATIONS)}")


def _code(error: sqlite3.Error) -> str:
    return "_".join(getattr(error, "sqlite_errorname", "").split("_")[:2])


def _version(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


@contextmanager
def transaction(db: sqlite3.Connection, write: bool = True) -> Iterator[sqlite3.Connection]:
    """All or nothing. A reader sees one moment throughout, and holds up no writer."""
    db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
    changes = db.total_changes
    try:
        yield db
        if write or db.total_changes != changes:  # A reader that has met damage cannot commit.
            db.commit()
    finally:
        db.rollback()


@contextmanager
def session(path: Path, write: bool = False) -> Iterator[sqlite3.Connection]:
    """One transaction on a connection of its own."""
    with explained(path), closing(connect(path)) as db, transaction(db, write):
        yield db


def delete_database(path: Path) -> None:
    """With its write-ahead log, which goes first so that no later file is taken to own it."""
    for suffix in ("-wal", "-shm", ""):
        Path(f"{path}{suffix}").unlink(missing_ok=True)


def scrub(path: Path, patience: float = BUSY_SECONDS) -> None:
    """Clears deleted rows out of the file's bytes and out of its write-ahead log."""
    with explained(path), closing(connect(path)) as db:
        db.execute(f"PRAGMA busy_timeout={round(patience * 1000)}")
        db.execute("VACUUM")
        if db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
            problem = "The rows are deleted, but their bytes stay while another program reads it"
            raise ScrubHeldUp(path, problem, "Close that program, then open the study again")
        db.execute("DELETE FROM facts WHERE name = ?", (SCRUB_DUE,))
