"""The tables of a study's database, as the steps that lead from each version to the next.

To change them, add a tuple of statements to the end of `MIGRATIONS`, and never change one that has
shipped. It runs in one transaction when an older study is opened.

- A table about a person has the column `visit TEXT NOT NULL REFERENCES visits ON DELETE CASCADE`,
  and is followed by `*_watched("name", "visit")`. It is then checked for damage, backed up, merged
  and erased with the rest of the visit.
- Any other table is followed by `*_watched("name")`. It is checked and backed up, but not merged.
- A new column needs a default, and a place in each `INSERT` into its table.
"""


def _watched(table: str, column: str = "", kind: str = "visit") -> tuple[str, ...]:
    """Triggers that drop a part's checksum when it is written to. Damage fires no trigger."""
    part = f"kind = '{kind}' AND name = {{row}}.{column}"
    if not column:
        part = f"kind = 'table' AND name = '{table}'"
    return tuple(
        f"CREATE TRIGGER {table}_{change.lower()} AFTER {change} ON {table} BEGIN "
        f"DELETE FROM checksums WHERE {part.format(row=row)}; END"
        for change, row in (("INSERT", "NEW"), ("UPDATE", "OLD"), ("DELETE", "OLD"))
    )


MIGRATIONS: tuple[tuple[str, ...], ...] = (
    (
        "CREATE TABLE facts (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
        "CREATE TABLE designs (fingerprint TEXT PRIMARY KEY, content TEXT NOT NULL)",
        """CREATE TABLE amendments (
            key TEXT PRIMARY KEY, time TEXT NOT NULL, station TEXT NOT NULL,
            design TEXT NOT NULL REFERENCES designs, reason TEXT NOT NULL,
            changes TEXT NOT NULL)""",
        """CREATE TABLE visits (
            key TEXT PRIMARY KEY, participant TEXT NOT NULL, id_key TEXT NOT NULL UNIQUE,
            source TEXT NOT NULL, follower TEXT, pilot INTEGER NOT NULL, slot INTEGER,
            plan TEXT NOT NULL, station TEXT NOT NULL, started TEXT NOT NULL,
            design TEXT NOT NULL REFERENCES designs, saved TEXT NOT NULL)""",
        """CREATE TABLE entries (
            visit TEXT NOT NULL REFERENCES visits ON DELETE CASCADE, number INTEGER NOT NULL,
            time TEXT NOT NULL, kind TEXT NOT NULL, data TEXT NOT NULL,
            PRIMARY KEY (visit, number))""",
        """CREATE TABLE events (
            visit TEXT NOT NULL REFERENCES visits ON DELETE CASCADE, game INTEGER NOT NULL,
            number INTEGER NOT NULL, tick INTEGER NOT NULL, kind TEXT NOT NULL, object TEXT,
            data TEXT NOT NULL, PRIMARY KEY (visit, game, number))""",
        "CREATE INDEX endings ON events (visit, game, number) WHERE kind = 'end'",
        """CREATE TABLE remarks (
            key TEXT PRIMARY KEY, visit TEXT NOT NULL REFERENCES visits ON DELETE CASCADE,
            time TEXT NOT NULL, kind TEXT NOT NULL, game INTEGER, text TEXT NOT NULL)""",
        "CREATE TABLE erased (key TEXT PRIMARY KEY, why TEXT NOT NULL)",
    ),
    (
        """CREATE TABLE checksums (
            kind TEXT NOT NULL, name TEXT NOT NULL, sums TEXT NOT NULL,
            PRIMARY KEY (kind, name))""",
        *_watched("facts"),
        *_watched("amendments"),
        *_watched("erased"),
        *_watched("designs", "fingerprint", "design"),
        *_watched("visits", "key"),
        *_watched("entries", "visit"),
        *_watched("events", "visit"),
        *_watched("remarks", "visit"),
    ),
)
"""Item n takes a file from version n to n + 1."""
