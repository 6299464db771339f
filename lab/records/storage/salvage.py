"""Making a sound database from what a damaged one and its backup still hold."""

import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

from files.errors import InputError
from files.writing import is_read_only
from lab.records.erasing.pending import read_pending
from lab.records.exporting.swapping import draft_in
from lab.records.human_givers.guided import WITHDRAWN_GIVER, erase_givers
from lab.records.human_givers.roster import strike_off
from lab.records.ids import MAX_LENGTH, id_key
from lab.records.setup.design import Design
from lab.records.storage import rows
from lab.records.storage.damage import (
    described,
    despite_damage,
    listed_parts,
    makes_sense,
    sound_content,
    stored_checksums,
    visit_names,
)
from lab.records.storage.database import (
    BACKUP_FILE,
    DATABASE_FILE,
    connect,
    explained,
    session,
    transaction,
)
from lab.records.storage.outdated import newer_in_backup
from lab.records.storage.parts import Part, Parts, matches

_FACTS = Part("table", "facts")


@dataclass
class Salvage:
    """Where each part of a salvaged database came from."""

    names: dict[str, str] = field(default_factory=dict)
    """The participant's ID by key."""
    from_backup: list[Part] = field(default_factory=list)
    lost: list[Part] = field(default_factory=list)
    doubtful: list[Part] = field(default_factory=list)
    opened: bool = True
    """False if nothing of the damaged database could be read."""
    erased_again: list[Part] = field(default_factory=list)
    """The visits that an older copy held, although they have been erased since."""
    renamed: dict[str, str] = field(default_factory=dict)
    """The new ID by the old, where the database and its backup each gave one ID to a visit."""

    def sentences(self) -> list[str]:
        told = []
        if self.from_backup:
            told.append(f"Taken from the backup: {described(self.from_backup, self.names)}.")
            told.append("The backup has nothing that was saved after a visit was last closed.")
        if self.erased_again:
            visits = described(self.erased_again, self.names)
            told.append(f"Erased earlier, and so left out: {visits}. Erase your own copies too.")
        told += [
            f"The ID {old} was used twice. The one that the backup did not have is now {new}."
            for old, new in self.renamed.items()
        ]
        if not self.opened:
            told.append("If a visit was under way or had just crashed, it is missing.")
        if self.doubtful:
            told.append(f"A value may have changed in {described(self.doubtful, self.names)}.")
        if self.lost:
            told.append(
                f"Left out, as no sound copy was found: {described(self.lost, self.names)}."
            )
        return told


@contextmanager
def salvaged_database(database: Path) -> Iterator[tuple[Path, Salvage]]:
    """The sound database is a draft in the study's folder, where a withdrawal would find it."""
    folder = database.parent
    draft = draft_in(Path(tempfile.gettempdir()) if is_read_only(folder) else folder)
    try:
        draft.mkdir(0o700)
        with explained(folder), closing(connect(draft / DATABASE_FILE, create=True)) as db:
            salvage = _salvage(database, Parts(db))
        yield draft / DATABASE_FILE, salvage
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def _salvage(database: Path, target: Parts) -> Salvage:
    with ExitStack() as reading:
        own, backup = (
            _opened(path, reading) for path in (database, database.with_name(BACKUP_FILE))
        )
        sources = [source for source in (own, backup) if source]
        if not sources:
            problem = "It cannot be read at all, and there is no sound automatic backup"
            raise InputError(database, problem, "Keep it, and go on from a backup of your own")
        newer = newer_in_backup(own, backup) if own and backup else []
        salvage = Salvage(opened=own is not None)
        for source in sources:
            salvage.names |= visit_names(source.db)
        wanted = [part for source in sources for part in listed_parts(source, salvage.names)]
        sums = {source: stored_checksums(source) for source in sources}
        erased, pending = _erased(sources), read_pending(database.parent)
        left_out = {*erased, *(pending.why_by_key if pending else ())}
        # Designs come first and visits last, since a part refers only to those of an earlier kind.
        for part in sorted(dict.fromkeys(wanted), key=lambda part: part.kind):
            if part.kind == "visit" and part.name in left_out:
                if newer:
                    salvage.erased_again.append(part)
                continue
            if part.kind == "visit" and part in newer:
                _free_id(target.db, salvage.names[part.name], salvage)
            # The facts do not show their age, so they are taken to be as old as the rest.
            order = sources[::-1] if newer and part in (*newer, _FACTS) else sources
            origin = next((s for s in order if _take(s, part, sums[s].get(part), target)), None)
            if origin and origin is backup:
                salvage.from_backup.append(part)
            elif not origin:
                _take_what_is_left(own, part, sums[own].get(part) if own else None, target, salvage)
        for source in sources if newer else ():
            _join_lists(source, sums[source], target)
    _erase_givers_again(target.db, erased)
    if newer or _FACTS in salvage.lost:
        _refreeze(target.db)
    return salvage


def _opened(path: Path, reading: ExitStack) -> Parts | None:
    with despite_damage():
        return Parts(reading.enter_context(session(path))) if path.is_file() else None
    return None


def _erased(sources: list[Parts]) -> dict[str, str]:
    """The keys that either file knows to be erased, with the reason for each."""
    why_by_key: dict[str, str] = {}
    for source in sources:
        with despite_damage():
            why_by_key |= rows.read_erased(source.db)
    return why_by_key


def _erase_givers_again(db: sqlite3.Connection, erased: dict[str, str]) -> None:
    """A part may have come from a file that is older than a giver's withdrawal."""
    if givers := {key: why for key, why in erased.items() if why == WITHDRAWN_GIVER}:
        with transaction(db):
            rows.copy_rows(db, "erased", givers.items())
            erase_givers(db, givers)
            strike_off(db, givers)
        db.execute("VACUUM")  # This clears the deleted rows out of the file's bytes.


def _take(source: Parts, part: Part, sums: str | None, target: Parts, without: str = "") -> bool:
    """Copies the part if it is sound, and says whether it was. `without` skips a table."""
    # With no checksum, nothing would show that a damaged index had left out the last row.
    for by_index in (True, False) if sums else (False, True):
        with despite_damage(), transaction(target.db):
            content = source.read(part, by_index, without)
            target.replace(part, content)
            if not (matches(content, sums) if sums else makes_sense(target.db, part, content)):
                raise ValueError(part)
            target.seal(part, target.checksum(target.read(part)))
            return True
    return False


def _take_what_is_left(
    own: Parts | None, part: Part, sums: str | None, target: Parts, salvage: Salvage
) -> None:
    """For a part of which there is no sound copy."""
    if own and part.kind == "design" and _take_if_usable(own, part, target):
        salvage.doubtful.append(part)
    elif own and part.kind == "visit" and _take(own, part, sums, target, without="remarks"):
        # Everyone's remarks share a page or two, whose loss must not cost every visit.
        salvage.lost.append(Part("table", "remarks"))
    else:
        salvage.lost.append(part)


def _take_if_usable(source: Parts, design: Part, target: Parts) -> bool:
    """A design with a changed letter is better than losing every visit that was played with it."""
    with despite_damage(), suppress(InputError), transaction(target.db):
        content = source.read(design)
        stored = Design.model_validate_json(content["designs"][0][1])
        for world in stored.worlds:
            stored.world(world)
        target.replace(design, content)
        target.seal(design, target.checksum(content))
        return True
    return False


def _free_id(db: sqlite3.Connection, name: str, salvage: Salvage) -> None:
    """Renames the visit that has this ID already, if there is one, so that both are kept."""
    if rival := rows.find_visit(db, name):
        new = salvage.renamed[name] = f"{rival.key[:4]}-{rival.participant}"[:MAX_LENGTH]
        query = "UPDATE visits SET participant = ?, id_key = ? WHERE key = ?"
        db.execute(query, (new, id_key(new), rival.key))


def _join_lists(source: Parts, sums: dict[Part, str], target: Parts) -> None:
    """An older copy may have been used elsewhere, so each file can have rows of its own."""
    lists = [(Part("table", table), table) for table in ("erased", "amendments")]
    for part, table in [*lists, *((visit, "remarks") for visit in target.visits())]:
        if content := sound_content(source, part, sums.get(part)):
            with despite_damage(), transaction(target.db):
                rows.copy_rows(target.db, table, content[table])


def _refreeze(db: sqlite3.Connection) -> None:
    """Whatever the facts say, the last amendment tells which design is in force."""
    query = "SELECT design FROM amendments ORDER BY julianday(time) DESC, rowid DESC"
    if last := db.execute(query).fetchone():
        rows.write_fact(db, "design", last["design"])
