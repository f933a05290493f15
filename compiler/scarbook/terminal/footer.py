"""The party, fitted to the foot of the screen."""

from prompt_toolkit.formatted_text import StyleAndTextTuples
from rich.cells import cell_len, set_cell_size

from scarbook.play.commands import overview
from scarbook.play.session import Session
from scarbook.printing import printable
from scarbook.table.words import capitalised

_GAP = "  │  "
Brief = tuple[str, str]  # a name, and how that character stands


def footer(session: Session, width: int, height: int) -> StyleAndTextTuples:
    """A row for each character if there is room, and otherwise as many to a row as fit."""
    briefs = [
        (("▶ " if name == session.up else "") + printable(capitalised(name)), printable(text))
        for name, text in overview.briefs(session)
    ]
    if len(briefs) <= height:
        column = max((cell_len(name) for name, _ in briefs), default=0) + 1
        rows = [[(set_cell_size(name, column), text)] for name, text in briefs]
    else:
        rows = _packed(briefs, width)
    if len(rows) > height:
        more = sum(len(row) for row in rows[height - 1 :])
        rows[height - 1 :] = [[("", f"and {more} more: see `party`")]]
    found: StyleAndTextTuples = []
    for row in rows:
        for place, (name, text) in enumerate(row):
            room = max(1, width - cell_len(name) - 1)
            shown = text if cell_len(text) <= room else set_cell_size(text, room - 1) + "…"
            found += [("", _GAP if place else "\n"), ("class:name", name), ("", " " + shown)]
    return found


def _packed(briefs: list[Brief], width: int) -> list[list[Brief]]:
    rows: list[list[Brief]] = []
    used = width
    for brief in briefs:
        length = cell_len(" ".join(brief))
        if used + len(_GAP) + length > width:
            rows.append([])
            used = -len(_GAP)
        rows[-1].append(brief)
        used += len(_GAP) + length
    return rows
