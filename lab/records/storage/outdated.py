"""Noticing that an older copy has been put in the database's place.

Such a copy is sound in itself, but may hold people who have withdrawn since. Only the backup
knows of that. Visits, remarks, amendments and the list of erased keys only ever grow, so whatever
the backup has of these, the database must have too.
"""

import sqlite3
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from files.errors import InputError
from files.quoting import quoted
from lab.records.storage import rows
from lab.records.storage.damage import (
    described,
    despite_damage,
    sound_content,
    stored_checksums,
    visit_names,
)
from lab.records.storage.database import BACKUP_FILE, RESTORE_IN_CONSOLE, Damaged, session
from lab.records.storage.parts import Part, Parts

_LASTING_KEYS = {
    "erased": "SELECT key FROM erased",
    # The freezing has no changes, and is undone if the first participant declines.
    "amendments": "SELECT key FROM amendments WHERE changes != ''",
}


class Outdated(Damaged):
    """The database is older than its backup. It is restored like a damaged one."""


def find_outdated(database: Path, keys: Collection[str] | None = None) -> Outdated | None:
    """The error to raise, if the backup is newer. With `keys`, other visits are not compared."""
    path = database.with_name(BACKUP_FILE)
    if not path.is_file():
        return None
    with suppress(InputError), despite_damage(), session(path) as copy:
        backup = Parts(copy)  # It is read first, so that work under way cannot make it the newer.
        with session(database) as db:
            if newer := newer_in_backup(Parts(db), backup, keys):
                return outdated(database, described(newer, visit_names(copy)))
    return None


def outdated(database: Path, newer: str) -> Outdated:
    problem = f"It is an older copy: its automatic backup is newer in {newer}"
    mend = (
        f"If {BACKUP_FILE} is another study's, move it away. Otherwise "
        f"bring the study up to date with: givelab study restore {quoted(database.parent)}"
    )
    return Outdated(database, problem, mend, in_console=RESTORE_IN_CONSOLE)


def newer_in_backup(own: Parts, backup: Parts, keys: Collection[str] | None = None) -> list[Part]:
    """The sound parts of the backup that hold something which the database lacks."""
    newer, own_sums = [], stored_checksums(own)
    for part, sums in stored_checksums(backup).items():
        wanted = keys is None or part.kind != "visit" or part.name in keys
        if wanted and sums != own_sums.get(part):
            with despite_damage():
                if _has_more(backup.db, own.db, part) and sound_content(backup, part, sums):
                    newer.append(part)
    return newer


def _has_more(copy: sqlite3.Connection, db: sqlite3.Connection, part: Part) -> bool:
    def more_rows(query: str, *values: str) -> bool:
        theirs, ours = ({key for (key,) in each.execute(query, values)} for each in (copy, db))
        return bool(theirs - ours)

    if part.kind != "visit":
        return part.name in _LASTING_KEYS and more_rows(_LASTING_KEYS[part.name])
    if db.execute("SELECT 1 FROM erased WHERE key = ?", (part.name,)).fetchone():
        return False
    return (
        more_rows("SELECT key FROM visits WHERE key = ?", part.name)
        or more_rows("SELECT key FROM remarks WHERE visit = ?", part.name)
        or rows.visit_length(copy, part.name) > rows.visit_length(db, part.name)
    )
