"""Finding out whether a database still holds what was written to it."""

import json
import sqlite3
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from itertools import pairwise
from pathlib import Path

from files.fingerprint import fingerprint
from game.events import KINDS
from lab.records.setup.design import Design
from lab.records.storage import rows
from lab.records.storage.database import BACKUP_FILE, Damaged, explained, session
from lab.records.storage.parts import Part, Parts, Rows, matches

UNREADABLE = (ValueError, LookupError, TypeError, AttributeError, MemoryError)
"""What reading a damaged row can raise, when SQLite itself finds nothing wrong."""
_PLACE = {"x", "y", "heading"}
_DATA_KEYS = {
    "start": {"seed", "settings"},
    "input": {"move", "strafe", "turn", "help"},
    "pose": _PLACE,
    "utterance": _PLACE
    | {"text", "number", "act", "target", "level", "steps", "colour", "relations"}
    | {"features", "decisions", "trigger", "delay", "late"},
    "reaction": {"number", "reaction"},
    "frames": {"frames"},
    "speech_began": {"number", "lag", "voice"},
    "speech_ended": {"number"},
    "speech_cut": {"number"},
    "speech_dropped": {"text"},
    "end": {"outcome", "reason"},
}
"""What an export or a replay needs in each kind of event."""
_TABLE_NAMES = {
    "facts": "the record of how the study is frozen and split",
    "amendments": "the list of amendments",
    "remarks": "the notes and exclusions",
    "erased": "the count of those who withdrew or declined",
}


@contextmanager
def despite_damage() -> Iterator[None]:
    """Skips the rest of the block if it meets damage. A full or missing disk is still an error."""
    with (
        suppress(Damaged, sqlite3.IntegrityError, sqlite3.DataError, *UNREADABLE),
        explained(Path()),
    ):
        yield


def find_damage(database: Path, keys: Collection[str] | None = None) -> str | None:
    """A sentence on what is damaged, if anything is. With `keys`, other visits are not checked."""
    with session(database) as db:
        parts, structure_sound = Parts(db), keys is not None
        with despite_damage():
            structure_sound = structure_sound or _passes_integrity_check(db)
        sums = stored_checksums(parts)
        names = visit_names(db)
        listed = listed_parts(parts, names if keys is None else keys)
        bad = [part for part in listed if sound_content(parts, part, sums.get(part)) is None]
    if structure_sound and not bad:
        return None
    with despite_damage():
        if (backup := database.with_name(BACKUP_FILE)).is_file():
            with session(backup) as db:
                names |= visit_names(db)
    return f"It is damaged, in {described(bad, names)}" if bad else "It is damaged"


def _passes_integrity_check(db: sqlite3.Connection) -> bool:
    return bool(db.execute("PRAGMA integrity_check(1)").fetchone()[0] == "ok")


def is_damaged(database: Path) -> bool:
    try:
        return bool(find_damage(database))
    except Damaged:
        return True


def stored_checksums(parts: Parts) -> dict[Part, str]:
    with despite_damage():
        return parts.checksums()
    return {}


def listed_parts(parts: Parts, keys: Collection[str]) -> list[Part]:
    """The designs that can be listed, the study's tables, and these visits."""
    designs: list[Part] = []
    for hint in ("NOT INDEXED", "ORDER BY fingerprint"):  # From the table, and from its index.
        with despite_damage():
            listed = parts.db.execute(f"SELECT fingerprint FROM designs {hint}").fetchall()
            designs += [Part("design", name) for (name,) in listed]
    return [*dict.fromkeys(designs), *parts.tables(), *(Part("visit", key) for key in keys)]


def visit_names(db: sqlite3.Connection) -> dict[str, str]:
    """The participant's ID by key. Where the table is broken, its indexes still hold both."""
    names: dict[str, str] = {}
    with despite_damage():
        for key, participant in db.execute("SELECT key, participant FROM visits ORDER BY rowid"):
            names[key] = participant
    folded: dict[int, str] = {}
    with despite_damage():
        folded = dict(db.execute("SELECT rowid, id_key FROM visits ORDER BY id_key").fetchall())
    with despite_damage():
        for number, key in db.execute("SELECT rowid, key FROM visits ORDER BY key").fetchall():
            names.setdefault(key, folded.get(number, "someone whose ID cannot be read"))
    return names


def described(parts: Collection[Part], names: dict[str, str]) -> str:
    """Such as: the visits of P01, P07; the list of amendments."""
    people = list(dict.fromkeys(str(names.get(p.name, p.name)) for p in parts if p.kind == "visit"))
    told = [f"the visit{'s' * (len(people) > 1)} of {', '.join(people)}"] if people else []
    if any(part.kind == "design" for part in parts):
        told.append("the stored settings and worlds")
    tables = dict.fromkeys(part.name for part in parts if part.kind == "table")
    told += [_TABLE_NAMES.get(table, f"the table {table}") for table in tables]
    return "; ".join(told)


def sound_content(parts: Parts, part: Part, sums: str | None) -> Rows | None:
    """The part's rows, if they match its checksum or, where it has none, make sense."""
    with despite_damage():
        content = parts.read(part)
        if matches(content, sums) if sums else makes_sense(parts.db, part, content):
            return content
    return None


def makes_sense(db: sqlite3.Connection, part: Part, content: Rows) -> bool:
    """Checks a part that has no checksum for consistency. It may raise one of `UNREADABLE`."""
    if part.kind == "visit":
        return _visit_makes_sense(db, part.name, content)
    if part.kind == "design":
        ((_, text),) = content["designs"]
        # The first test holds for settings that only a newer GIVE Lab knows.
        return part.name == fingerprint(json.loads(text)) or (
            part.name == Design.model_validate_json(text).fingerprint
        )
    if part.name == "facts":
        facts = {name: json.loads(value) for name, value in content["facts"]}
        return "design" not in facts or _has_design(db, facts["design"])
    if part.name == "amendments":
        return all(_has_design(db, name) for (name,) in db.execute("SELECT design FROM amendments"))
    return True


def _has_design(db: sqlite3.Connection, name: str) -> bool:
    return bool(db.execute("SELECT 1 FROM designs WHERE fingerprint = ?", (name,)).fetchone())


def _visit_makes_sense(db: sqlite3.Connection, key: str, content: Rows) -> bool:
    ((_, participant, *_),) = content["visits"]
    visit = rows.find_visit(db, participant)
    if visit is None or visit.key != key or visit.source not in ("human", "simulated"):
        return False
    (stored,) = db.execute("SELECT content FROM designs WHERE fingerprint = ?", (visit.design,))
    design = json.loads(stored["content"])
    for world, condition in visit.plan:
        if world not in design["worlds"] or condition not in design["settings"]["conditions"]:
            return False
    entries = content["entries"]
    games = [rows.read_events(db, key, n) for n in range(1, len(visit.plan) + 1)]
    numbers = {(game, n) for game, events in enumerate(games, 1) for n in range(len(events))}
    return (
        sorted(entry[1] for entry in entries) == list(range(len(entries)))
        and all(datetime.fromisoformat(entry[2]) for entry in entries)
        and {event[1:3] for event in content["events"]} == numbers
        and all(a.tick <= b.tick for events in games for a, b in pairwise(events))
        and all(
            event.kind in KINDS and _DATA_KEYS.get(event.kind, set()) <= event.data.keys()
            for events in games
            for event in events
        )
    )
