"""Reaching a study's database safely: transactions, checks for damage, the backup and locks."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from files.errors import InputError
from files.reading import MEGABYTE
from files.writing import make_folder, write_error
from lab.records.model import VisitRecord
from lab.records.setup.settings import SETTINGS_FILE
from lab.records.storage import backup, rows
from lab.records.storage.damage import UNREADABLE, find_damage
from lab.records.storage.database import (
    BACKUP_FILE,
    DATABASE_FILE,
    SCRUB_DUE,
    Damaged,
    damaged,
    scrub,
    session,
)
from lab.records.storage.outdated import find_outdated

LOCKS = ".locks"
_LARGE_BYTES = 4 * MEGABYTE
CHECK_LASTS_SECONDS = 300
"""A large or crowded database is not checked whole again for this long, since that is slow."""


class AlreadyRunning(InputError):
    """Another process has the visit."""


def is_study(folder: Path) -> bool:
    return (folder / DATABASE_FILE).is_file()


def study_folder(path: Path) -> Path:
    """A study may be named by its settings or its database, as well as by its folder."""
    return path.parent if path.name in (SETTINGS_FILE, DATABASE_FILE) else path


class Store:
    """The part of a `Study` that knows where its data is kept, but not what the data means."""

    def __init__(self, folder: str | Path) -> None:
        self.folder = study_folder(Path(folder))
        self.database = self.folder / DATABASE_FILE
        self._checked_until = 0.0
        self.crowded = False
        """Whether many visits may begin at once. If so, only a thorough check reads them all."""
        self.known_damage: Damaged | None = None
        """What the last check of the whole database found."""
        if not is_study(self.folder) and (self.folder / BACKUP_FILE).is_file():
            raise damaged(self.database, "It is missing")
        if not is_study(self.folder):
            problem = f"There is no study here ({DATABASE_FILE} is missing)"
            mend = "Check the name, or make one with: givelab study new"
            raise InputError(folder, problem, mend, in_console="Choose another, or press New study")
        with suppress(Damaged):  # What is left of it can still be exported.
            if self._scrub_due():
                with suppress(InputError):  # It stays due, and `warnings` says so.
                    scrub(self.database, patience=0.3)

    def _scrub_due(self) -> bool:
        with self.reading() as db:
            return bool(rows.read_fact(db, SCRUB_DUE))

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        with self._blaming_damage(), session(self.database) as db:
            yield db

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """One transaction, after which the backup is brought up to date."""
        with self._blaming_damage(), session(self.database, write=True) as db:
            yield db
        self.back_up()

    @contextmanager
    def _blaming_damage(self) -> Iterator[None]:
        """A damaged row can fail in any way as it is read. If none is, the fault is ours."""
        try:
            yield
        except UNREADABLE:
            self.require_sound(thorough=True)
            raise

    def require_sound(self, visit: VisitRecord | None = None, thorough: bool = False) -> None:
        """Refuses a database that is damaged, or older than its backup.

        Call it before writing, as a write would hide the damage. If the study is crowded, or is
        large and was checked lately, only its own tables and `visit` are checked, unless the check
        is to be `thorough`.
        """
        if not thorough and (self.crowded or time.monotonic() < self._checked_until):
            if self.known_damage:
                raise self.known_damage.with_traceback(None)
            self._refuse_damage([visit.key] if visit else [])
            return
        self._checked_until = 0.0
        try:
            if not self.database.is_file():
                raise damaged(self.database, "It is missing")
            self._refuse_damage(None)
        except Damaged as damage:
            self.known_damage = damage
            raise
        self.known_damage = None
        if self.database.stat().st_size > _LARGE_BYTES:
            self._checked_until = time.monotonic() + CHECK_LASTS_SECONDS

    def require_readable(self, visit: VisitRecord) -> None:
        """Damage to other visits does not keep this one from being looked at."""
        self._refuse_damage([visit.key])

    def _refuse_damage(self, keys: list[str] | None) -> None:
        if damage := find_damage(self.database, keys):
            raise damaged(self.database, damage)
        if outdated := find_outdated(self.database, keys):
            raise outdated

    def back_up(self, closing: VisitRecord | None = None) -> None:
        """Brings the backup up to date, but for running visits other than the one `closing`.

        A failure stops nothing, since the data is safe in the database. `check_backup` tells of it.
        """
        with suppress(InputError):
            backup.update(self.database, self._is_locked, closing.key if closing else None)

    def check_backup(self) -> list[str]:
        """Makes the backup again if it is damaged, and warns of what cannot be mended."""
        return backup.check(self.database, self._is_locked)

    def lock(self, visit: VisitRecord, patience: float = 0.3) -> BaseFileLock:
        """Held by whatever runs or erases the visit. The system frees it if that process dies.

        It waits a moment, since a console takes it briefly to see whether the visit is running.
        """
        path = make_folder(self.folder / LOCKS) / visit.key.encode().hex()
        lock = FileLock(path, thread_local=False)
        try:
            lock.acquire(timeout=patience)
        except Timeout:
            problem = f"The visit of {visit.participant} is running in another window"
            raise AlreadyRunning(self.folder, problem, "Go on there, or close it first") from None
        except OSError as error:
            raise write_error(self.folder, error) from None
        return lock

    @contextmanager
    def holding(self, visit: VisitRecord) -> Iterator[None]:
        lock = self.lock(visit)
        try:
            yield
        finally:
            lock.release()

    def _is_locked(self, key: str) -> bool:
        return self.is_running(VisitRecord("", key=key))

    def is_running(self, visit: VisitRecord) -> bool:
        try:
            self.lock(visit, patience=0).release()
        except InputError as error:
            return isinstance(error, AlreadyRunning)
        return False
