"""The interpreter: runs a compiled rules table, on the standard library alone."""

from scarbook.runtime.core.errors import Refusal
from scarbook.runtime.game import Game
from scarbook.runtime.luck import Luck, Moment, Snapshot
from scarbook.runtime.replies import Reply
from scarbook.runtime.ruleset import Ruleset, Table, load
from scarbook.runtime.saves import SaveError
from scarbook.table.codec import TableError

__all__ = [
    "Game",
    "Luck",
    "Moment",
    "Refusal",
    "Reply",
    "Ruleset",
    "SaveError",
    "Snapshot",
    "Table",
    "TableError",
    "load",
]
