"""Writing the tables, the workbook and the manifest, one visit at a time."""

import json
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from files.errors import InputError
from files.fingerprint import file_fingerprint
from files.tables import csv_writer, write_xlsx
from files.writing import write_text
from lab.counting import counted
from lab.records.exporting.columns import TABLES, wording
from lab.records.exporting.study_columns import Tables, columns_for
from lab.records.exporting.swapping import read_indexes, replacing_set, taking_turns
from lab.records.exporting.tables import Row, codebook_rows, visit_rows, world_file
from lab.records.logs import LOGS_FILE, add_game, open_logs
from lab.records.model import VisitRecord
from lab.records.setup.settings import StudySettings
from lab.records.setup.software import code_fingerprint, version
from lab.records.storage import rows
from lab.records.storage.damage import is_damaged
from lab.records.storage.database import Damaged, damaged, now
from lab.records.storage.restoring import salvaged
from lab.records.study import Study
from nlg.builtin import BUILT_IN, policy_path
from worlds.format import world_fingerprint, world_text
from worlds.model import World

FORMAT = 1
MANIFEST = "manifest.json"
MADE_BY = "givelab"
WORKBOOK = "tables.xlsx"
FILES = (MANIFEST, WORKBOOK, LOGS_FILE, *(f"{table}.csv" for table in TABLES))
ONLY_AS_CSV = ("events", "trajectory", "reactions", "corrections")
"""They are for programs, and would make the workbook slow to write and to open."""


def read_manifest(folder: Path) -> dict[str, Any] | None:
    """None unless the folder holds tables that GIVE Lab wrote."""
    return next(read_indexes(folder, MANIFEST, MADE_BY), None)


def check_tables_folder(out: Path, known: Collection[str] | None = None) -> None:
    """Refuses if tables written to `out` would replace what may be the only copy of something.

    `known` has the keys of a study's visits, erased ones too; it is None outside a study. A study
    replaces only an export of visits that it knows, and other games only other such games.
    """
    taken = [out / name for name in FILES if (out / name).exists()]
    if not taken:
        return
    manifest = read_manifest(out)
    if manifest is None:
        source, problem = taken[0], "It would be replaced, and is not from an earlier export"
    elif "visits" not in manifest:
        if known is None:
            return
        source, problem = out, "It holds games from outside a study, which would be replaced"
    elif known is None:
        source, problem = out, "It holds a study's export, which would be replaced"
    elif set(manifest["visits"]) <= set(known):
        return
    else:
        source, problem = out, "It holds an export with visits that this study does not have"
    raise InputError(
        source, problem, "Choose a new or empty folder", in_console="Move it away, and try again"
    )


def export_study(
    study: Study,
    out: str | Path,
    workbook: bool = True,
    progress: Callable[[list[VisitRecord]], Iterable[VisitRecord]] = iter,
) -> Counter[str]:
    """The study as it stood at one moment, even if a visit is running. Returns rows by table.

    A damaged study is refused. `export_readable` writes what can be saved of it.
    """
    with taking_turns(study.database):  # A withdrawal waits for it, and then finds it.
        study.require_sound(thorough=True)
        return _export(study, Path(out), workbook, progress, {})


def export_readable(study: Study, out: Path) -> Damaged:
    """Exports every visit of a damaged study that can be read. Gives the error to report."""
    with taking_turns(study.database), salvaged(study) as (saved, salvage):
        told = salvage.sentences()
        if told and read_manifest(out):
            told.append(f"The earlier export in {out} may hold more, so it was left alone.")
            out = out.resolve().with_name(f"{out.resolve().name}-partial")
        left_out = sum(part.kind == "visit" for part in salvage.lost)
        counts = _export(saved, out, True, iter, {"damaged": {"visits_left_out": left_out}})
    done = f"Exported {extent(counts)} to {out}."
    fault = "It is damaged." if is_damaged(study.database) else "It is an older copy."
    return damaged(study.database, " ".join([fault, done, *told]))


def extent(rows: Counter[str]) -> str:
    """How much an export holds, in words, from its rows by table."""
    return f"{counted(rows['participants'], 'participant')} and {counted(rows['games'], 'game')}"


def _export(
    study: Study,
    out: Path,
    workbook: bool,
    progress: Callable[[list[VisitRecord]], Iterable[VisitRecord]],
    more: Mapping[str, Any],
) -> Counter[str]:
    with taking_turns(out), study.reading() as db:
        check_tables_folder(out, rows.known_keys(db))
        # Whoever is still reading the consent text may yet decline.
        visits = [
            visit
            for visit in rows.read_visits(db)
            if visit.steps or visit.answers or rows.games_begun(db, visit.key, len(visit.plan))
        ]
        about = _about(study, visits)
        played = {visit.design: study.design(visit.design).settings for visit in visits}
        with _exporting(out, workbook, columns_for(played or {"": study.settings})) as export:
            export.manifest |= {**about, **more}
            export.add("amendments", _amendment_rows(study))
            for visit in progress(visits):
                export.add_visit(study.with_games(visit, db), played[visit.design])
    return export.counts


def write_tables(
    visits: Iterable[VisitRecord], out: str | Path, about: Mapping[str, Any] | None = None
) -> Counter[str]:
    """The same tables for games outside a study, with the logs that `read_game` needs.

    `about` is how they were made, for the manifest.
    """
    with taking_turns(Path(out)):
        check_tables_folder(Path(out))
    givers: dict[str, str] = {}
    with _exporting(Path(out), False) as export, open_logs(export.drafts / LOGS_FILE) as logs:
        for visit in visits:
            export.add_visit(visit)
            for game in visit.games:
                add_game(logs, visit.participant, game)
                givers[game.condition] = game.giver or game.condition
        policies = {condition: _policy_fingerprint(giver) for condition, giver in givers.items()}
        export.manifest |= {"settings": dict(about or {}), "policies": policies}
    return export.counts


class _Export:
    def __init__(self, drafts: Path, files: ExitStack, workbook: bool, tables: Tables) -> None:
        self.headers = {table: [c.name for c in columns] for table, columns in tables.items()}
        self.drafts = drafts
        self.manifest: dict[str, Any] = {}
        self.counts: Counter[str] = Counter()
        self.worlds: dict[str, World] = {}
        self.sheets: dict[str, list[Row]] = defaultdict(list)
        self._workbook = workbook
        self._write = {
            table: files.enter_context(csv_writer(drafts / f"{table}.csv", header))
            for table, header in self.headers.items()
        }

    def add(self, table: str, new: list[Row]) -> None:
        self._write[table](new)
        self.counts[table] += len(new)
        if self._workbook and table not in ONLY_AS_CSV:
            self.sheets[table] += new

    def add_visit(self, visit: VisitRecord, settings: StudySettings | None = None) -> None:
        asked = {q.id: wording(q) for q in settings.own_questions} if settings else {}
        for table, new in visit_rows(visit, asked, settings):
            self.add(table, new)
        self.worlds |= {world_file(game.world): game.world for game in visit.games}


@contextmanager
def _exporting(out: Path, workbook: bool, tables: Tables = TABLES) -> Iterator[_Export]:
    with replacing_set(out, FILES) as drafts:
        with ExitStack() as files:
            export = _Export(drafts, files, workbook, tables)
            yield export
            export.add("codebook", codebook_rows(tables))
        if workbook:
            kept = (table for table in TABLES if table not in ONLY_AS_CSV)
            write_xlsx(drafts / WORKBOOK, {t: (export.headers[t], export.sheets[t]) for t in kept})
        for name, world in export.worlds.items():
            if not (out / name).exists():
                write_text(out / name, world_text(world))
        manifest = {
            "format": FORMAT,
            "made_by": MADE_BY,
            "version": version(),
            "code": code_fingerprint(),
            "exported": now(),
            "rows": {table: export.counts[table] for table in TABLES},
            "worlds": {name: world_fingerprint(world) for name, world in export.worlds.items()},
            **export.manifest,
        }
        write_text(drafts / MANIFEST, json.dumps(manifest, indent=2, default=str) + "\n")


def _about(study: Study, visits: list[VisitRecord]) -> dict[str, Any]:
    """The settings are the frozen ones, or else those last played: the file may have moved on."""
    used = {visit.design: study.design(visit.design) for visit in visits}
    used |= {entry.design: study.design(entry.design) for entry in study.amendments()}
    played = sorted(visits, key=lambda visit: not visit.pilot)
    main = study.frozen or (used[played[-1].design] if played else None)
    erased = study.erased()
    return {
        "settings": (main.settings if main else study.settings).model_dump(mode="json"),
        "policies": main.fingerprints()["policies"] if main else {},
        "frozen": study.frozen is not None,
        "withdrawn": erased["withdrawn"],
        "declined": erased["declined"],
        "visits": [visit.key for visit in visits],
        "designs": {
            name: design.model_dump(
                mode="json", include={"settings", "version", "code", "translations"}
            )
            | design.fingerprints()
            for name, design in used.items()
        },
    }


def _amendment_rows(study: Study) -> list[Row]:
    return [
        entry._asdict() | {"kind": "amendment" if entry.changes else "freeze"}
        for entry in study.amendments()
    ]


def _policy_fingerprint(giver: str) -> str | None:
    try:
        path = policy_path(giver) if giver in BUILT_IN else giver
        return file_fingerprint(path) if path else None
    except InputError:  # An outside giver, or a condition that is only a name.
        return None
