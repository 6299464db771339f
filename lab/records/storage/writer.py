"""Writes a visit to disk as it happens, without holding up a frame."""

import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from game.events import Event
from lab.records.storage.database import connect, explained, transaction
from lab.records.storage.rows import add_events

INTERVAL = 0.2
"""Seconds between writes. An event waits two of these at most."""
_INTERVAL_WITH_HAND_OVER = 2.0
"""Once a game calls `hand_over` itself, only rare events, such as a pause, are left to write."""


class Writer:
    """Events queue in memory until they are on disk, so a failed write can be tried again."""

    def __init__(self, database: Path, visit_key: str) -> None:
        self._path, self._key = database, visit_key
        self._db = connect(database)
        self._waiting: list[tuple[int, int, Event]] = []
        self._trouble: Exception | None = None
        self._interval, self._synced = INTERVAL, True
        self._writing = threading.Lock()
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._keep_writing, name="writer", daemon=True)
        self._thread.start()

    def recorder(self, game: int, stored: int) -> Callable[[Event], None]:
        """Takes a game's events, which follow the `stored` that are on disk.

        If writing fails it raises once, between two ticks, and takes no more: the game has to
        stop where it can be resumed, and a later event would leave a gap in its log.
        """
        number, tick, stopped = stored, -1, False

        def record(event: Event) -> None:
            nonlocal number, tick, stopped
            if stopped:
                return
            if event.tick != tick and (trouble := self._trouble):
                stopped = True
                raise trouble
            self._waiting.append((game, number, event))
            number, tick = number + 1, event.tick

        return record

    @contextmanager
    def caught_up(self) -> Iterator[sqlite3.Connection]:
        """A transaction that follows every event recorded so far."""
        with self._writing:
            self._write(len(self._waiting))
            with explained(self._path), transaction(self._db):
                yield self._db

    def hand_over(self) -> None:
        """Writes every event recorded so far, without waiting for the disk.

        They then outlast a kill, and a power cut only after the next full commit or checkpoint.
        """
        with self._writing:
            self._interval = _INTERVAL_WITH_HAND_OVER
            self._write(len(self._waiting), synced=False)

    def close(self) -> None:
        self._closing.set()
        self._thread.join()
        try:
            self._write(len(self._waiting))
        finally:
            self._db.close()

    def _keep_writing(self) -> None:
        newest = None
        while not self._closing.wait(self._interval):
            with self._writing:
                count = len(self._waiting)
                before, newest = newest, self._waiting[count - 1] if count else None
                # More events of the latest tick may follow, unless none has come for an interval.
                if newest is not None and newest is not before:
                    while count and self._waiting[count - 1][2].tick == newest[2].tick:
                        count -= 1
                try:
                    self._write(count)
                except Exception as error:  # The game's thread raises it.
                    self._trouble = error

    def _write(self, count: int, synced: bool = True) -> None:
        """`synced` holds for every later commit too, until the next call."""
        if synced != self._synced:
            self._db.execute(f"PRAGMA synchronous={'FULL' if synced else 'NORMAL'}")
            self._synced = synced
        if count:
            with explained(self._path), transaction(self._db):
                add_events(self._db, self._key, self._waiting[:count])
            del self._waiting[:count]
            self._trouble = None
