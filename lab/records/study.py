"""A study's folder: its settings, its visits, and what the experimenter says about them."""

import json
import secrets
import sqlite3
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Literal, NamedTuple

from pydantic import ValidationError

from files.errors import InputError
from files.quoting import quoted
from files.reading import suggestion
from game.languages.catalogue import Catalogue
from lab.records.erasing.pending import read_pending
from lab.records.ids import tidy_id
from lab.records.languages.warnings import language_warnings
from lab.records.model import GameRecord, VisitRecord, shared_slots
from lab.records.setup import trust
from lab.records.setup.design import Design, capture, copy_policies, read_settings
from lab.records.setup.settings import SETTINGS_FILE, StudySettings
from lab.records.setup.voices import voice_warnings
from lab.records.storage import rows
from lab.records.storage.database import now
from lab.records.storage.places import risk_of
from lab.records.storage.store import LOCKS as LOCKS
from lab.records.storage.store import AlreadyRunning as AlreadyRunning
from lab.records.storage.store import Store
from lab.records.storage.store import is_study as is_study
from lab.records.storage.store import study_folder as study_folder
from questionnaire.questions import MAX_TEXT

MAIN = "main"
"""What a folder that is no station is called in the tables."""
CUT_SHORT = "cut_short"
"""A fact that says `merge` or `split` for as long as that work on this folder is half done."""
FIRST_PARTICIPANT = "Frozen with the first participant"


class Station(NamedTuple):
    """One laptop's share of a study that has been split."""

    name: str
    """Also the prefix of the IDs that it offers."""
    slots: list[int]
    spare: int
    step: int
    """Once its slots are used up it goes on from `spare`, in steps that no other station takes."""


class Amendment(NamedTuple):
    """The first is the freezing itself."""

    time: str
    station: str
    design: str
    reason: str
    changes: str


class Study(Store):
    """Holds no file open between calls, so the folder can be copied while a console shows it."""

    def __init__(self, folder: str | Path) -> None:
        super().__init__(folder)
        self._designs: dict[str, Design] = {}

    @property
    def settings(self) -> StudySettings:
        """Those in force: the frozen ones, or until then those in `study.yaml`."""
        frozen = self.frozen
        return frozen.settings if frozen else read_settings(self.folder)

    @property
    def frozen(self) -> Design | None:
        with self.reading() as db:
            adopted = rows.read_fact(db, "design")
        return self.design(adopted) if adopted else None

    @property
    def station(self) -> Station | None:
        with self.reading() as db:
            station = rows.read_fact(db, "station")
        return Station(**station) if station else None

    @property
    def split_into(self) -> list[str]:
        """The stations to which this folder has given its slots."""
        with self.reading() as db:
            return list(rows.read_fact(db, "split") or ())

    def design(self, fingerprint: str) -> Design:
        if fingerprint not in self._designs:
            with self.reading() as db:
                query = "SELECT content FROM designs WHERE fingerprint = ?"
                (content,) = db.execute(query, (fingerprint,)).fetchone()
            try:
                self._designs[fingerprint] = Design.model_validate_json(content)
            except ValidationError:
                self.require_sound(thorough=True)
                problem = "It holds settings that this GIVE Lab does not know"
                raise InputError(self.database, problem, "Upgrade GIVE Lab") from None
        return self._designs[fingerprint]

    def catalogue(self, visit: VisitRecord) -> Catalogue:
        """For the screens of a visit that belong to none of its games."""
        design = self.design(visit.design)
        return design.catalogue(design.settings.visit_register(g.condition for g in visit.plan))

    def visits(self) -> list[VisitRecord]:
        """All of them, without their games."""
        with self.reading() as db:
            return rows.read_visits(db)

    def find(self, participant: str) -> VisitRecord | None:
        """The visit with this ID, whatever its letter case and stray spaces."""
        with self.reading() as db:
            return rows.find_visit(db, participant)

    def visit(self, participant: str) -> VisitRecord:
        if visit := self.find(participant):
            return visit
        known = [visit.participant for visit in self.visits()]
        mend = suggestion(participant, known) if known else "No one has taken part yet"
        raise InputError(self.folder, f"It has no participant '{tidy_id(participant)}'", mend)

    def with_games(self, visit: VisitRecord, db: sqlite3.Connection) -> VisitRecord:
        """`db` is from `reading`, within which a visit that is running stands still."""
        design, games = self.design(visit.design), []
        for number in rows.games_begun(db, visit.key, len(visit.plan)):
            world, condition = visit.plan[number - 1]
            events = rows.read_events(db, visit.key, number)
            giver = design.giver(condition, self.folder)
            games.append(GameRecord(number, design.world(world), condition, events, giver))
        limit, seed = design.settings.time_limit, design.settings.seed
        return replace(visit, games=games, time_limit=limit, study_seed=seed)

    def erased(self) -> Counter[str]:
        """How many people have `withdrawn`, and `declined`. Trial visits are `discarded`."""
        with self.reading() as db:
            return Counter(rows.read_erased(db).values())

    def note(self, participant: str, text: str, game: int | None = None) -> None:
        self._remark(participant, "note", text, game)

    def exclude(self, participant: str, reason: str, game: int | None = None) -> None:
        """Keeps a person, or one of their games, out of the analysis. Nothing is erased."""
        self._remark(participant, "exclude", reason, game)

    def include(self, participant: str, reason: str, game: int | None = None) -> None:
        """Undoes an exclusion. Both stay on record."""
        self._remark(participant, "include", reason, game)

    def drop_out(self, participant: str, reason: str) -> None:
        """Gives up an unfinished visit, which keeps its data and frees its slot."""
        visit = self.visit(participant)
        if visit.status != "unfinished":
            problem = f"The visit of {visit.participant} is already {visit.status}"
            raise InputError(self.folder, problem, "To leave its data out, exclude it")
        ending = {"status": "stopped", "reason": _wording(reason)}
        self.require_sound(visit)
        with self.holding(visit), self.writing() as db:
            rows.add_entry(db, visit.key, "finish", ending)
        self.back_up()

    def _remark(
        self,
        participant: str,
        kind: Literal["note", "exclude", "include"],
        text: str,
        game: int | None,
    ) -> None:
        visit = self.visit(participant)
        if game is not None and not 1 <= game <= len(visit.plan):
            problem = f"{visit.participant} has no game {game}"
            raise InputError(self.folder, problem, f"Choose from 1 to {len(visit.plan)}")
        self.require_sound(visit)
        remark = (secrets.token_hex(8), visit.key, now(), kind, game, _wording(text))
        with self.writing() as db:
            db.execute("INSERT INTO remarks VALUES (?, ?, ?, ?, ?, ?)", remark)

    def snapshot(self) -> Design:
        """The design that the files give now, with its policies copied into the folder."""
        design, sources = capture(self.folder, self.frozen)
        copy_policies(sources, self.folder)
        return design

    def changes(self) -> list[str]:
        """How the files and the software differ from what is frozen. It checks them as well."""
        frozen = self.frozen
        design, _ = capture(self.folder, frozen)
        return frozen.changes(design) if frozen else []

    def unchanged(self, design: Design, software: bool = True) -> None:
        """Refuses a design other than the frozen one."""
        if (frozen := self.frozen) and (changes := frozen.changes(design, software)):
            raise InputError(
                self.folder / SETTINGS_FILE,
                f"The study is frozen, and this has changed since: {'; '.join(changes)}",
                "Undo that, or record it with: "
                f"givelab study amend {quoted(self.folder)} --reason WHY",
                in_console="Undo that, or record it with Amend on that study's Overview",
            )

    def amend(self, reason: str) -> list[str]:
        """Adopts what has changed, for visits that begin from now on. Returns the changes."""
        self.require_sound()
        frozen, design, station = self.frozen, self.snapshot(), self.station
        if frozen is None:
            problem = "It is not frozen yet, so there is nothing to amend"
            raise InputError(self.folder, problem, f"Edit {SETTINGS_FILE} as you wish")
        changes = frozen.changes(design)
        if not changes:
            raise InputError(self.folder, "Nothing has changed", f"Edit {SETTINGS_FILE} first")
        with self.writing() as db:
            adopt(db, design, station.name if station else MAIN, _wording(reason), changes)
        return changes

    def amendments(self) -> list[Amendment]:
        query = f"SELECT {', '.join(Amendment._fields)} FROM amendments"
        with self.reading() as db:
            return [
                Amendment(*row) for row in db.execute(f"{query} ORDER BY julianday(time), rowid")
            ]

    def unagreed(self) -> list[str]:
        """The outside givers that a new or resumed visit would run, and that await `agree`."""
        open_to_resume = {visit.design for visit in self.visits() if visit.status != "complete"}
        every = [read_settings(self.folder), *(self.design(d).settings for d in open_to_resume)]
        return trust.unagreed((s for each in every for s in each.conditions.values()), self.folder)

    def agree(self, shown: list[str]) -> None:
        trust.agree(shown, self.folder)

    def warnings(self) -> list[str]:
        found = [risk] if (risk := risk_of(self.folder)) else []
        if self._scrub_due():
            found.append(
                "An erased visit may still be in the database's bytes. Close other programs that "
                "read it, and open the study again from a folder that you may change."
            )
        if pending := read_pending(self.folder):
            found.append(pending.warning(self.folder))
        with self.reading() as db:
            visits, work = rows.read_visits(db), rows.read_fact(db, CUT_SHORT)
            simulated = {
                _design_before_options(db, visit)
                for visit in visits
                if visit.source == "simulated" and not visit.pilot
            }
        if work:
            found.append(f"The {work} of this study was cut short. Run it again.")
        found += shared_slots(visits)
        with suppress(InputError):  # A fault in the settings is told elsewhere.
            found += language_warnings(self.settings)
            found += voice_warnings(self.folder, self.settings)
        if len(simulated) > 1 and self.frozen is None:
            found.append(
                "The design has changed between simulated visits. A study freezes only with its "
                "first human participant; the export's `design` column tells the visits apart."
            )
        return found

    def resuming_warnings(self, visit: VisitRecord) -> list[str]:
        """What to know before going on with a visit, whose slot may have been given again."""
        if visit.status != "stopped":
            return []
        rivals = [v for v in self.visits() if v.slot == visit.slot and v.source == visit.source]
        after = [replace(v, status="unfinished") if v.key == visit.key else v for v in rivals]
        return [f"Once this visit goes on, {sentence}" for sentence in shared_slots(after)]


def _design_before_options(db: sqlite3.Connection, visit: VisitRecord) -> str:
    """The design that the study's files gave, if the visit had its own time limit or seed."""
    entries = rows.read_entries(db, visit.key)
    given = (json.loads(data)["design"] for _, kind, data in entries if kind == "options")
    return next(given, visit.design)


def store_design(db: sqlite3.Connection, design: Design) -> None:
    stored = (design.fingerprint, design.model_dump_json())
    db.execute("INSERT OR IGNORE INTO designs VALUES (?, ?)", stored)


def adopt(
    db: sqlite3.Connection, design: Design, station: str, reason: str, changes: list[str]
) -> None:
    """Makes this the frozen design."""
    store_design(db, design)
    rows.write_fact(db, "design", design.fingerprint)
    amendment = Amendment(now(), station, design.fingerprint, reason, "; ".join(changes))
    db.execute(
        "INSERT INTO amendments VALUES (?, ?, ?, ?, ?, ?)", (secrets.token_hex(8), *amendment)
    )


def thaw_if_unused(db: sqlite3.Connection) -> None:
    """Someone who declined was not the first participant after all."""
    reasons_to_stay = """
        SELECT 1 FROM visits WHERE source = 'human' AND NOT pilot
        UNION SELECT 1 FROM erased WHERE why = 'withdrawn'
        UNION SELECT 1 FROM amendments WHERE reason != ?"""
    if not db.execute(reasons_to_stay, (FIRST_PARTICIPANT,)).fetchone():
        db.execute("DELETE FROM amendments")
        db.execute("DELETE FROM facts WHERE name = 'design'")


def _wording(text: str) -> str:
    """A note or a reason, without the undecodable bytes that a terminal can pass on."""
    if not 0 < len(text.strip()) <= MAX_TEXT:
        problem = f"It has {len(text.strip()):,} characters"
        raise InputError("the note or reason", problem, f"Write from 1 to {MAX_TEXT:,}")
    return text.strip().encode(errors="replace").decode()
