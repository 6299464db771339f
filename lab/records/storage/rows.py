"""The database's rows as records. A visit's entries and events only ever grow in number."""

import json
import sqlite3
from collections.abc import Iterable, Sequence
from typing import Any

from game.events import Event
from lab.records.ids import id_key
from lab.records.model import Answer, Assigned, Interruption, Remark, VisitRecord
from lab.records.storage.database import now

encode = json.JSONEncoder(separators=(",", ":")).encode
REPLACED = "replaced"
"""The kind of an entry that was emptied when a later one took its place."""


def read_fact(db: sqlite3.Connection, name: str) -> Any:
    row = db.execute("SELECT value FROM facts WHERE name = ?", (name,)).fetchone()
    return row and json.loads(row["value"])


def write_fact(db: sqlite3.Connection, name: str, value: object) -> None:
    db.execute("INSERT OR REPLACE INTO facts VALUES (?, ?)", (name, encode(value)))


def read_erased(db: sqlite3.Connection) -> dict[str, str]:
    """Why each erased visit or giver was erased, by key."""
    return dict(db.execute("SELECT key, why FROM erased").fetchall())


def known_keys(db: sqlite3.Connection) -> set[str]:
    """The keys of all visits, and of all that was erased."""
    return {key for (key,) in db.execute("SELECT key FROM visits UNION SELECT key FROM erased")}


def read_visits(db: sqlite3.Connection) -> list[VisitRecord]:
    """In the order in which they began, and without their games."""
    rows = db.execute("SELECT * FROM visits ORDER BY julianday(started), station, rowid")
    return [_visit(db, row) for row in rows.fetchall()]


def find_visit(db: sqlite3.Connection, participant: str) -> VisitRecord | None:
    row = db.execute("SELECT * FROM visits WHERE id_key = ?", (id_key(participant),)).fetchone()
    return None if row is None else _visit(db, row)


def _visit(db: sqlite3.Connection, row: sqlite3.Row) -> VisitRecord:
    plain = ("participant", "key", "source", "follower", "slot", "station", "started", "design")
    visit = VisitRecord(
        **{name: row[name] for name in plain},
        pilot=bool(row["pilot"]),
        status="unfinished",
        plan=tuple(Assigned(*game) for game in json.loads(row["plan"])),
    )
    for time, kind, data in read_entries(db, visit.key):
        apply_entry(visit, time, kind, json.loads(data))
    endings = """SELECT game, data FROM events INDEXED BY endings
                 WHERE visit = ? AND kind = 'end' ORDER BY game, number"""
    visit.outcomes = {
        game: json.loads(data)["outcome"] for game, data in db.execute(endings, (visit.key,))
    }
    remarks = (
        "SELECT time, kind, game, text FROM remarks WHERE visit = ? ORDER BY julianday(time), rowid"
    )
    visit.remarks = [Remark(*remark) for remark in db.execute(remarks, (visit.key,))]
    return visit


def read_entries(db: sqlite3.Connection, key: str) -> list[tuple[str, str, str]]:
    query = "SELECT time, kind, data FROM entries WHERE visit = ? ORDER BY number"
    return [tuple(row) for row in db.execute(query, (key,))]


def add_entry(db: sqlite3.Connection, key: str, kind: str, data: dict[str, Any]) -> str:
    """Returns the time at which it was stored."""
    time = now()
    _empty_replaced(db, key, kind, data)
    db.execute(
        "INSERT INTO entries SELECT ?, count(*), ?, ?, ? FROM entries WHERE visit = ?",
        (key, time, kind, encode(data), key),
    )
    db.execute("UPDATE visits SET saved = ? WHERE key = ?", (time, key))
    return time


def _empty_replaced(db: sqlite3.Connection, key: str, kind: str, data: dict[str, Any]) -> None:
    """Text is saved at each key, and what someone typed and then deleted must not be kept."""
    same = {
        "answer": """json_extract(data, '$.form') = :form AND json_extract(data, '$.game') = :game
                     AND json_extract(data, '$.item') = :item""",
        "finish": "number = (SELECT max(number) FROM entries WHERE visit = :key)",
    }
    if kind in same:
        db.execute(
            f"""UPDATE entries SET kind = '{REPLACED}', data = '{{}}'
                WHERE visit = :key AND kind = :kind AND {same[kind]}""",
            data | {"key": key, "kind": kind},
        )


def apply_entry(visit: VisitRecord, time: str, kind: str, data: dict[str, Any]) -> None:
    if kind == "answer":
        place = data["form"], data["game"], data["item"]
        visit.answers[place] = Answer(data["value"], data["seconds"])
    elif kind == "step":
        visit.steps[data["step"], data["game"]] = data["details"]
    elif kind == "finish":
        visit.status, visit.stop_reason, visit.finished = data["status"], data["reason"], time
    elif kind == "resume":
        visit.interruptions.append(Interruption(resumed=time, **data))
        visit.status, visit.stop_reason, visit.finished = "unfinished", "", None


def visit_length(db: sqlite3.Connection, key: str) -> tuple[int, int]:
    """How many entries and events a visit has. Of two copies of it, the newer is the longer.

    The events that a giver's withdrawal would erase are not counted.
    """
    (entries,) = db.execute("SELECT count(*) FROM entries WHERE visit = ?", (key,)).fetchone()
    counts = db.execute("SELECT kind, count(*) FROM events WHERE visit = ? GROUP BY kind", (key,))
    return entries, sum(count for kind, count in counts if not is_givers_event(kind))


def is_givers_event(kind: str) -> bool:
    """Whether this kind of event holds what a giver sent, or tells when they sent it."""
    return kind in ("utterance", "reaction", "shown") or kind.startswith("speech_")


def games_begun(db: sqlite3.Connection, key: str, planned: int) -> list[int]:
    query = "SELECT 1 FROM events WHERE visit = ? AND game = ? LIMIT 1"
    return [game for game in range(1, planned + 1) if db.execute(query, (key, game)).fetchone()]


def read_events(db: sqlite3.Connection, key: str, game: int) -> list[Event]:
    query = (
        "SELECT tick, kind, object, data FROM events WHERE visit = ? AND game = ? ORDER BY number"
    )
    rows = db.execute(query, (key, game)).fetchall()
    # One call for the whole game is several times as fast as one an event.
    data = json.loads(f"[{','.join([row[3] for row in rows])}]")
    return [Event(row[0], row[1], row[2], values) for row, values in zip(rows, data, strict=True)]


def add_events(db: sqlite3.Connection, key: str, events: Iterable[tuple[int, int, Event]]) -> None:
    """Each comes with its game, and its number within that game."""
    db.executemany(
        "INSERT OR IGNORE INTO events VALUES (?, ?, ?, ?, ?, ?, ?)",
        ((key, game, number, *event[:3], encode(event.data)) for game, number, event in events),
    )
    # The time is in whole seconds, so most of a game's writes need not touch this row.
    when = {"now": now(), "key": key}
    db.execute("UPDATE visits SET saved = :now WHERE key = :key AND saved != :now", when)


def add_visit(db: sqlite3.Connection, visit: VisitRecord) -> None:
    db.execute(
        """INSERT INTO visits VALUES (:key, :participant, :id_key, :source, :follower, :pilot,
           :slot, :plan, :station, :started, :design, :started)""",
        vars(visit) | {"id_key": id_key(visit.participant), "plan": encode(visit.plan)},
    )


def copy_rows(db: sqlite3.Connection, table: str, rows: Iterable[Sequence[object]]) -> None:
    """Whole rows of the same table in another copy of the study. Those already here stay."""
    blanks = ", ".join("?" for _ in db.execute(f"PRAGMA table_info({table})"))
    db.executemany(f"INSERT OR IGNORE INTO {table} VALUES ({blanks})", rows)
