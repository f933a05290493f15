"""Stage 6: writes each entry's mechanics as plain English."""

from typing import Any


def describe(table: dict[str, Any]) -> None:
    """Fills in `text` and `mechanics`."""
