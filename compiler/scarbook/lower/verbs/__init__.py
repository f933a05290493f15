"""The language's actions. Each registers itself with `verb_for`, and lowers to a primitive."""

from scarbook.lower.verbs import raising  # noqa: F401 (registers its action)
from scarbook.lower.verbs.conditions import duration, inflict
from scarbook.lower.verbs.flow import checked_roll
from scarbook.lower.verbs.reading import VERBS, actions
from scarbook.lower.verbs.storing import set_to

__all__ = ["VERBS", "actions", "checked_roll", "duration", "inflict", "set_to"]
