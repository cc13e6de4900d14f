"""The table's file. It outlives a restart."""

from knockback._store import database
from knockback._store.struct_file import StructFile
from knockback._store.table import Table
from knockback._store.upgrades.fight_2 import upgrade_table

TABLE_FORMAT = database.Format(
    "table", 0x4B42_5442, [["CREATE TABLE present (body BLOB NOT NULL)"], [upgrade_table]]
)
_FILE = StructFile("table.sqlite", TABLE_FORMAT, Table)
table, change_table = _FILE.read, _FILE.change
