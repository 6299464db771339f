"""The games that people have guided: what their logs say of the giver, and erasing that."""

import json
import sqlite3
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from game.events import Event
from lab.records.storage import rows
from lab.records.storage.database import now

WITHDRAWN_GIVER = "withdrawn giver"
"""In the table `erased`, the reason that marks a key as a giver's and not a visit's."""
EXCLUDED_FOR = "Its giver withdrew"
_WORD_MEASURES = ("o2_system_turns", "o3_system_words", "o4_words_per_turn")


class Guided(NamedTuple):
    """One game, and the person who guided it."""

    visit: str
    game: int
    key: str
    giver_id: str


def guided_games(db: sqlite3.Connection) -> list[Guided]:
    """Every game that a person has guided. This reads all events, which can take seconds."""
    notes = db.execute("SELECT DISTINCT visit, game, data FROM events WHERE kind = 'giver'")
    found = ((visit, game, json.loads(data)) for visit, game, data in notes)
    return [Guided(visit, game, data["key"], data["id"]) for visit, game, data in found]


def giver_id(events: Sequence[Event]) -> str | None:
    return next((event.data["id"] for event in events if event.kind == "giver"), None)


def giver_cells(events: Sequence[Event]) -> dict[str, Any]:
    """A game's cells of `games.csv`. Words that were erased are missing, and not zero."""
    waits = [event.data["seconds"] for event in events if event.kind == "giver_wait"]
    erased = any(event.kind == "giver_withdrew" for event in events)
    return {
        "giver_id": giver_id(events),
        "giver_wait_seconds": round(sum(waits), 3) if waits else None,
        **dict.fromkeys(_WORD_MEASURES if erased else ()),
    }


def erase_givers(db: sqlite3.Connection, keys: Collection[str]) -> None:
    """Removes these givers' IDs and instructions from their games, and excludes those games.

    What the players did and answered is their own, and stays.
    """
    for visit, game, key, _ in guided_games(db) if keys else ():
        if key not in keys:
            continue
        stored = rows.read_events(db, visit, game)
        kept = (event for event in stored if not rows.is_givers_event(event.kind))
        log = [Event(e.tick, "giver_withdrew") if e.kind == "giver" else e for e in kept]
        db.execute("DELETE FROM events WHERE visit = ? AND game = ?", (visit, game))
        numbered = ((visit, game, n, *e[:3], rows.encode(e.data)) for n, e in enumerate(log))
        rows.copy_rows(db, "events", numbered)
        remark = (f"withdrew-{visit}-{game}", visit, now(), "exclude", game, EXCLUDED_FOR)
        rows.copy_rows(db, "remarks", [remark])
