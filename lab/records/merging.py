"""Merging the stations, or other copies, of one study. Doing it again changes nothing."""

import shutil
import sqlite3
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from files.errors import InputError
from lab.records.copying import new_copy
from lab.records.erasing.erasure import erase, givers_among
from lab.records.erasing.pending import read_pending
from lab.records.human_givers.guided import WITHDRAWN_GIVER
from lab.records.ids import MAX_LENGTH
from lab.records.model import VisitRecord, shared_slots
from lab.records.setup.design import POLICY_COPIES, Design, capture, copy_policies
from lab.records.storage import rows
from lab.records.storage.database import now
from lab.records.storage.parts import Parts
from lab.records.study import CUT_SHORT, Study, is_study


@dataclass
class Merged:
    added: int = 0
    updated: int = 0
    """Visits of which a longer record was found."""
    clashes: list[str] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    """What else the experimenter should know. Like a clash, each is a sentence or two."""


def merge_studies(folders: Sequence[Path], out: Path) -> Merged:
    """`out` is a new folder, an earlier merge, or one of the copies. The others are only read."""
    sources = [Study(folder) for folder in folders]
    for source in sources:
        source.require_sound()
    designs = [_settled_design(source) for source in sources]
    for source, design in zip(sources, designs, strict=True):
        _refuse_differences(source, design, sources[0], designs[0])
    if is_study(out):
        target = Study(out)
        target.require_sound()
        _refuse_differences(target, _settled_design(target), sources[0], designs[0])
        return _merge(sources, target)
    # The visits go in only once the folder has its name, so that no hidden draft holds them.
    with new_copy(sources[0], out, visits=False) as draft, draft.writing() as db:
        db.execute("DELETE FROM facts WHERE name = 'station'")
        rows.write_fact(db, CUT_SHORT, "merge")
    try:
        return _merge(sources, Study(out))
    except BaseException:
        shutil.rmtree(out, ignore_errors=True)
        raise


def _settled_design(study: Study) -> Design:
    """Merging plays nothing, so it does not matter which version does it."""
    design, _ = capture(study.folder, study.frozen, to_play=False)
    study.unchanged(design, software=False)
    return design


def _refuse_differences(study: Study, design: Design, first: Study, wanted: Design) -> None:
    if changes := wanted.changes(design, software=False):
        problem = f"Its settings differ from those of {first.folder}: {'; '.join(changes)}"
        raise InputError(study.folder, problem, "Amend the copies alike, or keep them apart")


def _merge(sources: list[Study], target: Study) -> Merged:
    merged = Merged(notices=_software_notices([*sources, target]))
    erased: dict[str, str] = {}
    for study in (target, *sources):
        with study.reading() as db:
            erased |= rows.read_erased(db)
    gone, pending = [v for v in target.visits() if v.key in erased], read_pending(target.folder)
    if gone or pending:
        erasure = erase(target, {visit.key: erased[visit.key] for visit in gone})
        earlier = pending.participants if pending else []
        names = ", ".join(dict.fromkeys([*earlier, *(visit.participant for visit in gone)]))
        merged.notices += [f"Erased here, as in another copy: {names}.", *erasure.effects()]
    others = [source for source in sources if not source.folder.samefile(target.folder)]
    for source in others:
        copies = (source.folder / POLICY_COPIES).glob("[!.]*")
        missing = (c for c in copies if not (target.folder / POLICY_COPIES / c.name).exists())
        copy_policies({copy.name: copy for copy in missing}, target.folder)
    with target.writing() as db:
        rows.copy_rows(db, "erased", erased.items())
        for source in others:
            with source.reading() as theirs:
                _take_all(source, theirs, target, db, erased, merged)
        waiting = _stations_awaited(db)
        if rows.read_fact(db, CUT_SHORT) == "merge":
            rows.write_fact(db, CUT_SHORT, None)
    _erase_withdrawn_givers(others, target, erased, merged)
    if waiting:
        merged.notices.append(
            f"Still to be merged: station {', '.join(waiting)}. Until then this folder takes no "
            "participants."
        )
    merged.clashes += [f"Clash: {sentence}" for sentence in shared_slots(target.visits())]
    return merged


def _erase_withdrawn_givers(
    sources: list[Study], target: Study, erased: dict[str, str], merged: Merged
) -> None:
    """This comes last, since a copy from before a withdrawal may have brought the giver back."""
    givers = {key: why for key, why in erased.items() if why == WITHDRAWN_GIVER}
    if names := givers_among(target, givers):
        erasure = erase(target, givers)
        told = f"Givers erased here, as in another copy: {', '.join(names)}."
        merged.notices += [told, *erasure.effects()]
    merged.clashes += [
        f"{source.folder} still holds the giver {name}, who was erased in another copy. "
        "Withdraw them there too."
        for source in sources
        for name in givers_among(source, givers)
    ]


def _software_notices(studies: list[Study]) -> list[str]:
    stations = defaultdict(set)
    for study in studies:
        uses = [(visit.design, visit.station) for visit in study.visits() if not visit.pilot]
        for fingerprint, station in uses + [(a.design, a.station) for a in study.amendments()]:
            design = study.design(fingerprint)
            stations[f"{design.version} ({design.code})"].add(station)
    each = "; ".join(f"{made} at {', '.join(sorted(at))}" for made, at in stations.items())
    told = f"Different software was used: GIVE Lab {each}. The export's `design` tells them apart."
    return [told] if len(stations) > 1 else []


def _stations_awaited(db: sqlite3.Connection) -> list[str]:
    """A folder that was split gets its slots back only when all its stations have come home."""
    home = rows.read_fact(db, "merged") or ()
    waiting = [name for name in rows.read_fact(db, "split") or () if name not in home]
    rows.write_fact(db, "split", waiting)
    return waiting


def _take_all(
    source: Study,
    theirs: sqlite3.Connection,
    target: Study,
    db: sqlite3.Connection,
    erased: dict[str, str],
    merged: Merged,
) -> None:
    for table in ("designs", "amendments"):
        rows.copy_rows(db, table, theirs.execute(f"SELECT * FROM {table}"))
    if adopted := rows.read_fact(db, "design") or rows.read_fact(theirs, "design"):
        rows.write_fact(db, "design", adopted)
    home = {name for each in (db, theirs) for name in rows.read_fact(each, "merged") or ()}
    if station := source.station:
        home.add(station.name)
    rows.write_fact(db, "merged", sorted(home))
    here = {visit.key: visit for visit in rows.read_visits(db)}
    for visit in rows.read_visits(theirs):
        if visit.key in erased:
            merged.clashes.append(
                f"{source.folder} still holds {visit.participant}, who was erased in another copy "
                "and is left out. Withdraw them there too."
            )
            continue
        if visit.key not in here:
            _add(db, visit, source, merged)
            _take_data(theirs, db, visit.key)
        elif _has_more(theirs, db, visit, source, merged):
            with target.holding(visit):
                _take_data(theirs, db, visit.key)
            merged.updated += 1
        remarks = theirs.execute("SELECT * FROM remarks WHERE visit = ?", (visit.key,))
        rows.copy_rows(db, "remarks", remarks)


def _add(db: sqlite3.Connection, visit: VisitRecord, source: Study, merged: Merged) -> None:
    """Two visits with one ID are both kept, the later under a new one."""
    name = visit.participant
    for prefix in (visit.station, visit.key[:4], visit.key):
        if rows.find_visit(db, name):
            name = f"{prefix}-{visit.participant}"[:MAX_LENGTH]
    rows.add_visit(db, replace(visit, participant=name))
    merged.added += 1
    if name != visit.participant:
        told = f"The ID {visit.participant} was used twice. The one from {source.folder.name} is"
        merged.clashes.append(f"Clash: {told} now {name}. If they are one person, exclude one.")
        note = (f"renamed-{visit.key}", visit.key, now(), "note", None, f"{told} this one.")
        rows.copy_rows(db, "remarks", [note])


def _has_more(
    theirs: sqlite3.Connection,
    db: sqlite3.Connection,
    visit: VisitRecord,
    source: Study,
    merged: Merged,
) -> bool:
    """A visit only grows, so an older copy of it is the start of a newer one."""
    new, old = (rows.read_entries(each, visit.key) for each in (theirs, db))
    more = rows.visit_length(theirs, visit.key) > rows.visit_length(db, visit.key)
    pairs = zip(new, old, strict=False)
    if any(a[0] != b[0] if rows.REPLACED in (a[1], b[1]) else a != b for a, b in pairs):
        merged.clashes.append(
            f"Clash: the visit of {visit.participant} was resumed in two copies. The longer is "
            f"kept, which is {'' if more else 'not '}the one in {source.folder}."
        )
    return more


def _take_data(theirs: sqlite3.Connection, db: sqlite3.Connection, key: str) -> None:
    """Remarks are left to the caller, since each copy may have some of its own."""
    for table in set(Parts(db).of_a_visit) - {"visits", "remarks"}:
        db.execute(f"DELETE FROM {table} WHERE visit = ?", (key,))
        rows.copy_rows(db, table, theirs.execute(f"SELECT * FROM {table} WHERE visit = ?", (key,)))
    (saved,) = theirs.execute("SELECT saved FROM visits WHERE key = ?", (key,)).fetchone()
    db.execute("UPDATE visits SET saved = ? WHERE key = ?", (saved, key))
