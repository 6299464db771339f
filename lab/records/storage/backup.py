"""The automatic backup: a second database that holds each part as it last was at rest.

Only parts whose checksum has changed are copied. So a visit's end is quick even in a large
study, and damage, which changes no checksum, never reaches the backup. Nor does an older copy
that was put in the database's place.
"""

import sqlite3
from collections.abc import Callable, Collection
from contextlib import closing
from pathlib import Path

from files.errors import InputError
from files.writing import is_read_only, write_error
from lab.records.human_givers.guided import erase_givers
from lab.records.human_givers.roster import strike_off
from lab.records.storage.damage import UNREADABLE, described, is_damaged, sound_content, visit_names
from lab.records.storage.database import (
    BACKUP_FILE,
    connect,
    delete_database,
    explained,
    scrub,
    session,
    transaction,
)
from lab.records.storage.outdated import newer_in_backup, outdated
from lab.records.storage.parts import Part, Parts

IsRunning = Callable[[str], bool]
"""Takes a visit's key."""


def update(database: Path, is_running: IsRunning, just_closed: str | None = None) -> None:
    """Gives a checksum to each part that has come to rest, and copies those that have changed."""
    path = database.with_name(BACKUP_FILE)
    try:
        _seal(database, is_running, just_closed)
        # The backup is locked before the database is read, so no older state replaces a newer.
        with (
            explained(path),
            closing(connect(path, create=True)) as copy,
            transaction(copy),
            session(database) as db,
        ):
            source, target = Parts(db), Parts(copy)
            if newer := newer_in_backup(source, target):
                raise outdated(database, described(newer, visit_names(copy)))
            _copy_changed(source, target)
    except (sqlite3.IntegrityError, *UNREADABLE) as error:
        problem = "It does not fit the study's database"
        raise InputError(path, problem, "If it is another study's, move it away") from error


def _copy_changed(source: Parts, target: Parts) -> None:
    erased = source.db.execute("SELECT key FROM erased").fetchall()
    target.db.executemany("DELETE FROM visits WHERE key = ?", erased)
    sums, copied = source.checksums(), target.checksums()
    for part in source.every():
        changed = part in sums and sums[part] != copied.get(part)
        if changed and (content := sound_content(source, part, sums[part])):
            target.replace(part, content)
            target.seal(part, sums[part])


def _seal(database: Path, is_running: IsRunning, just_closed: str | None) -> None:
    """One part to a transaction, so that running visits are not held up."""
    with explained(database), closing(connect(database)) as db:
        with transaction(db, write=False):
            parts = Parts(db)
            sums = parts.checksums()
            waiting = [part for part in parts.every() if part not in sums]
        for part in waiting:
            ours = part == Part("visit", just_closed or "")
            if part.kind == "visit" and not ours and is_running(part.name):
                continue
            with transaction(db):
                content = parts.read(part) if ours else sound_content(parts, part, None)
                if content is not None:
                    parts.seal(part, parts.checksum(content))


def forget(database: Path, keys: Collection[str], givers: Collection[str] = ()) -> None:
    """Clears erased visits and givers out of the backup's bytes, or else deletes the backup."""
    path = database.with_name(BACKUP_FILE)
    if not path.exists():
        return
    try:
        with session(path, write=True) as db:
            db.executemany("DELETE FROM visits WHERE key = ?", [(key,) for key in keys])
            erase_givers(db, givers)
            strike_off(db, givers)
        if not is_damaged(path):
            scrub(path)
            return
    except (InputError, *UNREADABLE):
        pass
    discard(path)


def check(database: Path, is_running: IsRunning) -> list[str]:
    """Warnings about the backup of a sound database, after doing what can be done for it."""
    path = database.with_name(BACKUP_FILE)
    if is_read_only(database.parent):
        return []
    try:
        if path.exists() and is_damaged(path):
            discard(path)
        update(database, is_running)
    except InputError as error:
        return [f"The automatic backup is not up to date. {error}"]
    return []


def discard(path: Path) -> None:
    try:
        delete_database(path)
    except OSError as error:
        raise write_error(path, error) from None
