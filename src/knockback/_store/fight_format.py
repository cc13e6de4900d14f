"""The tables of a fight's file, version by version. Never edit a released one."""

from knockback._store.database import Format
from knockback._store.upgrades.fight_1 import tell_by_id
from knockback._store.upgrades.fight_2 import upgrade_fight

FIGHT_FORMAT = Format(
    "fight",
    0x4B42_4654,
    [
        [
            "CREATE TABLE fight (name TEXT NOT NULL, game TEXT NOT NULL)",
            """CREATE TABLE parts (
                part TEXT NOT NULL, id INTEGER NOT NULL, body BLOB NOT NULL, PRIMARY KEY (part, id)
            ) WITHOUT ROWID""",
            """CREATE TABLE records (
                version INTEGER PRIMARY KEY, kind TEXT NOT NULL, status TEXT NOT NULL,
                amends INTEGER, request_id TEXT UNIQUE, entry BLOB NOT NULL, played BLOB NOT NULL,
                changes BLOB NOT NULL
            )""",
            "CREATE INDEX records_by_status ON records (status, version)",
            "CREATE TABLE pictures (id TEXT PRIMARY KEY, data BLOB NOT NULL)",
        ],
        [
            "ALTER TABLE records ADD COLUMN fingerprint TEXT",
            "ALTER TABLE records ADD COLUMN story INTEGER NOT NULL DEFAULT 0",
            "CREATE INDEX records_in_story ON records (story, status, version)",
            "CREATE TABLE present (id TEXT NOT NULL, revision INTEGER NOT NULL, pending BLOB)",
            """INSERT INTO present
                SELECT lower(hex(randomblob(8))), coalesce(max(version), 0), NULL FROM records""",
            tell_by_id,
        ],
        [
            """CREATE TABLE receipts (
                request_id TEXT PRIMARY KEY, fingerprint TEXT, version INTEGER
            )""",
            """INSERT INTO receipts
                SELECT request_id, fingerprint, version FROM records WHERE request_id NOT NULL""",
            "ALTER TABLE records RENAME TO former",
            """CREATE TABLE records (
                version INTEGER PRIMARY KEY, kind TEXT NOT NULL, status TEXT NOT NULL,
                amends INTEGER, entry BLOB NOT NULL, played BLOB NOT NULL, changes BLOB NOT NULL,
                story INTEGER NOT NULL
            )""",
            """INSERT INTO records
                SELECT version, kind, status, amends, entry, played, changes, story FROM former""",
            "DROP TABLE former",
            "CREATE INDEX records_by_status ON records (status, version)",
            "CREATE INDEX records_in_story ON records (story, status, version)",
            upgrade_fight,
        ],
    ],
)
