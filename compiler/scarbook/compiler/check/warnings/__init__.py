"""What is allowed, but most likely a mistake. These look only at a table that has no errors."""

from collections.abc import Callable, Iterable

from scarbook.compiler.check import causes
from scarbook.compiler.check.readability import warn_of_what_is_hard_to_read
from scarbook.compiler.check.survey import Survey
from scarbook.compiler.check.warnings import (
    already_changed,
    endings,
    loops,
    misleading_entries,
    misleading_triggers,
    never_acts,
    never_given,
    own_words,
    self_defeating,
)
from scarbook.compiler.lower.scope import Finding

_CHECKS: dict[str, Iterable[Callable[[Survey], Iterable[Finding]]]] = {
    "no-end": [endings.endless, endings.left_behind],
    "no-treatment": [endings.untreated],
    "treats-nothing": [endings.idle_treatments],
    "self-trigger": [loops.circles_of_triggers, loops.renewals, loops.self_undoing],
    "unused-cause": [causes.unused],
    "already-changed": [already_changed.stale_tests],
    "never-acts": [never_acts.impossibilities, *self_defeating.CHECKS, *never_given.CHECKS],
    "misleading": [*misleading_triggers.CHECKS, *misleading_entries.CHECKS],
    "stray-number": [own_words.stray_numbers],
}


def warn(survey: Survey, indexed: causes.CauseIndexer) -> None:
    for code, checks in _CHECKS.items():
        for check in checks:
            for finding in check(survey):
                survey.warn(code, *finding)
    causes.warn_of_shadows(survey, indexed)
    if not survey.library.is_trusted:  # its look at the English is slow to load
        warn_of_what_is_hard_to_read(survey)
