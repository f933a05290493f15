"""What a column is for, going by its heading."""

import re
from functools import lru_cache
from typing import Literal

from scarbook.importing.dice import die_in
from scarbook.importing.found import FoundGrid
from scarbook.importing.ranges import is_range, spans_in
from scarbook.importing.text import plain

Role = Literal["range", "low", "high", "weight", "name", "text", "duration", "cure"]
_HEADINGS: dict[Role, str] = {
    "range": r"(?:(?:die|dice) )?(?:rolls?|rolled|range)(?: results?| range)?|die|dice|d|d x"
    r"|(?:die|dice) results?|#|no|nr|num|number|id|index",
    "low": r"(?:roll |range )?(?:min|minimum|low|from|start)(?: roll)?",
    "high": r"(?:roll |range )?(?:max|maximum|high|to|end)(?: roll)?",
    "weight": r"weight|weighting",
    "name": r"(?:\w+ )?(?:name|title)",
    "text": r"(?:(?:game|mechanical|in game|rules?) )?(?:effects?|mechanics?|rules?)|results?"
    r"|desc|descriptions?|text|details?|outcomes?|consequences?|penalty|penalties|symptoms?"
    r"|flavou?r(?: text)?|what happens",
    "duration": r"duration|lasts(?: for| until)?|length|ends?(?: after| when)|until"
    r"|(?:heal(?:ing)?|recovery|rest) time|time to (?:heal|recover)"
    r"|(?:heals|recovers) (?:in|after)",
    "cure": r"heals?|healing|recovery|cures?|treatments?|remedy|removal|how to (?:heal|cure|treat)"
    r"|(?:cured|healed|removed|treated) (?:by|with)",
}
_ASIDE = re.compile(r"\(([^()]*)\)")


@lru_cache(maxsize=1024)
def role_of(heading: str) -> Role | None:
    bare = re.sub(r"(?<=\S) lasts? .*", "", _ASIDE.sub("", plain(heading[:80]).lower()))
    words = " ".join(re.findall(r"[^\W_]+|#", bare))
    return next((role for role, known in _HEADINGS.items() if re.fullmatch(known, words)), None)


def aside_in(heading: str) -> str:
    """`lasts 1d10 minutes`, from `Effect (lasts 1d10 minutes)`."""
    match = _ASIDE.search(plain(heading))
    return match[1].strip() if match else ""


def names_roll(heading: str) -> bool:
    return bool(die_in(heading, alone=True)) or role_of(heading) in ("range", "low")


def is_rolled(grid: FoundGrid) -> bool:
    """Whether it is plainly a table to roll on, and not a chart or a list of steps."""
    firsts = [row.cells[0] for row in grid.rows if row.cells]
    is_numbered = any(map(is_range, firsts))
    if any(die_in(heading, alone=True) for heading in grid.headings[:2]):
        return bool(firsts)
    if any(die_in(text) for text in (*grid.headings[:1], grid.die, grid.title)):
        return is_numbered
    if grid.headings:
        return is_numbered and (names_roll(grid.headings[0]) or not grid.headings[0])
    return any(low != high for cell in firsts for low, high in spans_in(cell) or ())
