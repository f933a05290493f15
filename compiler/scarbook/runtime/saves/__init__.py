"""Saved games: writing one, and opening it under rules that may have been edited since."""

from scarbook.table.nodes import Json

State = dict[str, Json]  # a saved game as it is written, in any format


class SaveError(ValueError):
    """The saved game is damaged, or comes from a newer Scarbook."""
