"""Erasing a person from a study's folder: from the database's bytes, exports and reports."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from files.errors import InputError
from lab.records.erasing import traces
from lab.records.erasing.pending import PENDING_FILE, Pending, read_pending, write_pending
from lab.records.erasing.shared import package_files, packages_with
from lab.records.exporting.export import FILES, export_study
from lab.records.exporting.swapping import taking_turns
from lab.records.human_givers.guided import WITHDRAWN_GIVER, Guided, erase_givers, guided_games
from lab.records.human_givers.roster import read_roster, strike_off
from lab.records.ids import MAX_LENGTH, id_key, tidy_id
from lab.records.model import VisitRecord
from lab.records.storage import backup
from lab.records.storage.database import (
    ALL_IS_SAFE,
    DATABASE_FILE,
    SCRUB_DUE,
    ScrubHeldUp,
    scrub,
)
from lab.records.storage.rows import known_keys, write_fact
from lab.records.study import Study


class Erasure(NamedTuple):
    exports: list[Path]
    """The exports that were made again without the person."""
    reports: list[Path]
    """The reports that were deleted."""
    mentions: tuple[Path, ...] = ()
    """The experimenter's own files that hold the ID, which are left alone."""
    copies: tuple[Path, ...] = ()
    """Deleted: what a restore had set aside, and drafts that a killed split or merge had left."""
    packages: tuple[Path, ...] = ()
    """The packages from `export --share` out of which the person was taken."""
    guided: int = 0
    """How many games they had guided, if they were a giver."""

    def effects(self) -> list[str]:
        return [
            *(f"The export in {folder} was made again without them." for folder in self.exports),
            *(f"The report in {folder} was deleted; make it again." for folder in self.reports),
            *map(_package_effect, self.packages),
            *(f"{path} was a leftover copy of the data, and was deleted." for path in self.copies),
        ]

    def sentences(self) -> list[str]:
        games = (
            f"Games that they guided: {self.guided}. These keep what the players did and answered, "
            "have lost every instruction, and are excluded from the analysis."
        )
        return [
            "Erased from the database and its automatic backup. The study keeps at most a count.",
            *[games] * bool(self.guided),
            *self.effects(),
            *(f"{path} is your own file and seems to hold the ID." for path in self.mentions),
            "Your own backups, stations, exports and shared packages outside the study's folder "
            "were not touched.",
        ]


def _package_effect(folder: Path) -> str:
    if not package_files(folder):
        return f"The study's key did not explain the shared package in {folder}, so it was deleted."
    return f"They were taken out of the shared package in {folder}. Replace any copy you published."


def withdraw(study: Study, participant: str) -> Erasure:
    """Leaves only the visit's random key, by which a merge knows not to bring it back.

    If the withdrawal of this ID was cut short, that one is finished.
    """
    if name := half_erased(study, participant):
        erasure = erase(study, {})
    else:
        visit = visit_to_erase(study, participant)
        with study.holding(visit):
            erasure = erase(study, {visit.key: visit.erased_as("withdrawn")})
        name = visit.participant
    return with_mentions(study, erasure, name)


def with_mentions(study: Study, erasure: Erasure, name: str) -> Erasure:
    remade = {folder / file for folder in erasure.exports for file in FILES}
    others = (path for path in sorted(study.folder.rglob("*")) if path not in remade)
    return erasure._replace(mentions=tuple(p for p in others if traces.mentions(p, name)))


def giver_label(giver_id: str) -> str:
    """What a pending erasure calls a giver, since a participant may have the same ID."""
    return f"giver {tidy_id(giver_id)}"[:MAX_LENGTH]


def visit_to_erase(study: Study, participant: str) -> VisitRecord:
    """Someone who tries again after an interruption must learn that the first try succeeded."""
    try:
        return study.visit(participant)
    except InputError as error:
        if study.find(participant) or not study.erased() or read_pending(study.folder):
            raise
        problem = f"{error.problem}. If you withdrew them earlier, that was finished"
        raise InputError(error.source, problem, error.mend) from None


def half_erased(study: Study, participant: str) -> str | None:
    """The ID as it was stored, if its withdrawal was cut short."""
    pending = read_pending(study.folder)
    names = pending.participants if pending else ()
    return next((name for name in names if id_key(name) == id_key(participant)), None)


def erase(study: Study, why_by_key: Mapping[str, str]) -> Erasure:
    """Notes what there is to do before doing any of it, so that the next call can finish it.

    A key is a visit's or, with `WITHDRAWN_GIVER`, a giver's. A backup or a station's folder
    inside the study's is treated like the study itself.
    """
    with taking_turns(study.database):  # An export under way may still have them.
        study.require_sound(thorough=True)
        pending = _planned(study, why_by_key)
        try:
            write_pending(study.folder, pending)
        except InputError as error:
            problem = f"Nothing was erased. {error.problem}"
            raise InputError(study.folder, problem, error.mend) from None
        done: list[str] = []
        try:
            for step in _steps(study, pending):
                done.append(step)
        except InputError as error:
            if not read_pending(study.folder):  # All is done that opening the study will not do.
                raise
            raise _unfinished(study, pending, done, error) from None
    exports, reports, copies, packages = (
        [study.folder / name for name in names]
        for names in (pending.exports, pending.reports, pending.copies, pending.packages)
    )
    return Erasure(exports, reports, copies=tuple(copies), packages=tuple(packages))


def _planned(study: Study, why_by_key: Mapping[str, str]) -> Pending:
    """What an earlier erasure has left to do, and what these visits add to it."""
    folder, earlier = study.folder, read_pending(study.folder) or Pending()
    keys = earlier.why_by_key | dict(why_by_key)
    people = [visit.participant for visit in study.visits() if visit.key in keys]
    people += map(giver_label, givers_among(study, keys))
    touched = {*keys, *(game.visit for game in _guided_by(study, keys))}

    def joined(names: list[str], paths: Iterable[Path]) -> list[str]:
        inside = (p.relative_to(folder) if p.is_relative_to(folder) else p for p in paths)
        return sorted({*names, *(path.as_posix() for path in inside)})

    return Pending(
        participants=list(dict.fromkeys([*earlier.participants, *people])),
        why_by_key=keys,
        exports=joined(earlier.exports, traces.exports_with(folder, touched)),
        reports=joined(earlier.reports, traces.reports_in(folder)),
        copies=joined(earlier.copies, traces.leftovers(study, keys)),
        packages=joined(earlier.packages, traces.no_drafts(packages_with(folder, touched), folder)),
    )


def givers_among(study: Study, why_by_key: Mapping[str, str]) -> list[str]:
    """The IDs of the givers with these keys of whom the study still holds anything."""
    if not (keys := _givers(why_by_key)):
        return []
    with study.reading() as db:
        held = {each.key: each.id for each in read_roster(db)}
        held |= {game.key: game.giver_id for game in guided_games(db)}
    return sorted({held[key] for key in keys & held.keys()})


def _givers(why_by_key: Mapping[str, str]) -> set[str]:
    return {key for key, why in why_by_key.items() if why == WITHDRAWN_GIVER}


def _guided_by(study: Study, why_by_key: Mapping[str, str]) -> Iterator[Guided]:
    """The games of the givers being erased, in the study and in any copy inside its folder."""
    if keys := _givers(why_by_key):
        places = (path.parent for path in study.folder.rglob(DATABASE_FILE))
        for place in traces.no_drafts(places, study.folder):
            with Study(place).reading() as db:
                yield from (game for game in guided_games(db) if game.key in keys)


def _steps(study: Study, pending: Pending) -> Iterator[str]:
    """Each can be done again. Deleting comes first, which makes room on a full disk."""
    folder, keys = study.folder, pending.why_by_key
    games = [(game.visit, game.game) for game in _guided_by(study, keys)]
    traces.delete_traces(study, keys, (folder / name for name in pending.exports), games)
    if pending.exports or pending.reports:
        yield "the exports and reports that held them are deleted"
    studies = {path.parent: Study(path) for path in folder.rglob(DATABASE_FILE)}
    for other in (each for place, each in studies.items() if place != folder):
        with other.reading() as db:
            known = known_keys(db)
        if known & keys.keys() or givers_among(other, keys):
            other.require_sound()
            erase_rows(other, keys)
    held_up = None
    try:
        erase_rows(study, keys)
    except ScrubHeldUp as error:
        held_up = error
    yield "they are erased from the database and its backup"
    for name in pending.exports:
        export = folder / name
        export_study(next(studies[p] for p in (export, *export.parents) if p in studies), export)
    traces.delete(folder / PENDING_FILE)
    if held_up:
        raise held_up


def _unfinished(study: Study, pending: Pending, done: list[str], error: InputError) -> InputError:
    so_far = f"So far, {', and '.join(done)}" if done else "Their data may all still be there"
    names = ", ".join(pending.participants)
    problem = f"The withdrawal of {names} is not finished. {so_far}. {error.problem}"
    mend = error.mend.removesuffix(ALL_IS_SAFE).rstrip(". ").removesuffix(" and try again")
    return InputError(
        error.source,
        problem,
        f"{mend}. Then finish it with: {pending.command(study.folder)}",
        in_console=f"{mend}. Then press Finish on the study's Overview",
    )


def erase_rows(study: Study, why_by_key: Mapping[str, str]) -> None:
    """Deletes these visits and givers from the database and its backup, leaving no bytes."""
    with study.writing() as db:
        for key, why in why_by_key.items():
            db.execute("DELETE FROM visits WHERE key = ?", (key,))
            db.execute("INSERT OR IGNORE INTO erased VALUES (?, ?)", (key, why))
        erase_givers(db, givers := _givers(why_by_key))
        strike_off(db, givers)
        write_fact(db, SCRUB_DUE, True)
    backup.forget(study.database, why_by_key, givers)
    scrub(study.database)
    study.back_up()
