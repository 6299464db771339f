"""Putting a salvaged database in the place of a damaged one, or reading it beside that."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path

from filelock import FileLock, Timeout

from files.writing import replacing, write_error
from lab.records.exporting.swapping import taking_turns
from lab.records.storage.backup import discard
from lab.records.storage.damage import is_damaged
from lab.records.storage.database import BACKUP_FILE, DAMAGED_FILE, DATABASE_FILE
from lab.records.storage.outdated import find_outdated
from lab.records.storage.salvage import Salvage, salvaged_database
from lab.records.study import LOCKS, AlreadyRunning, Study, study_folder


def restore_study(folder: Path) -> list[str]:
    """Puts a sound database in the place of a damaged or older one. Says what it has done."""
    folder = study_folder(folder)
    database = folder / DATABASE_FILE
    if not (folder / BACKUP_FILE).is_file():
        Study(folder)  # Refuses a folder that is no study.
    with taking_turns(database):
        broken = not database.is_file() or is_damaged(database)
        if not broken and not find_outdated(database):
            return ["The database is sound, so there is nothing to restore."]
        _refuse_while_running(folder)
        with salvaged_database(database) as (sound, salvage):
            # A copy that is merely older has nothing more to give, and may hold those who withdrew.
            kept = _keep_copy(database) if broken or salvage.lost else None
            _put_in_place(sound, database)
        if find_outdated(database):  # What could not be taken over must not stop the study.
            _keep_copy(folder / BACKUP_FILE)
            discard(folder / BACKUP_FILE)
    study = Study(folder)
    told = [f"Restored. Visits in the study: {len(study.visits())}.", *salvage.sentences()]
    if kept:
        told.append(f"The old file is kept as {kept}, until someone is next withdrawn.")
    if kept and salvage.erased_again:
        told.append("That file still holds those who were erased, so delete it as soon as you can.")
    return told + study.check_backup()


@contextmanager
def salvaged(study: Study) -> Iterator[tuple[Study, Salvage]]:
    """All that can be saved of a damaged study, which itself stays as it is."""
    with salvaged_database(study.database) as (database, salvage):
        saved = Study(database)
        saved.folder = study.folder
        yield saved, salvage


def _refuse_while_running(folder: Path) -> None:
    """A visit's lock is named by its key in hexadecimal. The database cannot be asked for keys."""
    for path in (folder / LOCKS).glob("[0-9a-f]" * 2 + "*"):
        try:
            FileLock(path).acquire(timeout=0.3).lock.release()
        except Timeout:
            problem = "A visit is running, and its database cannot be replaced under it"
            raise AlreadyRunning(folder, problem, "Close it, and try again") from None


def _keep_copy(database: Path) -> Path | None:
    """The old file is copied, not moved, so that a kill at any point leaves a database."""
    ending = database.name.removeprefix(DATABASE_FILE)
    kept = database.with_name(f"{DAMAGED_FILE}-{datetime.now():%Y%m%d-%H%M%S}{ending}")
    try:
        for suffix in ("", "-wal"):
            if Path(f"{database}{suffix}").exists():
                with replacing(f"{kept}{suffix}") as draft:
                    shutil.copy(f"{database}{suffix}", draft)
    except OSError as error:
        raise write_error(database, error) from None
    return kept if kept.exists() else None


def _put_in_place(sound: Path, database: Path) -> None:
    try:
        for suffix in ("-wal", "-shm"):
            Path(f"{database}{suffix}").unlink(missing_ok=True)
        sound.replace(database)
    except OSError as error:
        raise write_error(database, error) from None
