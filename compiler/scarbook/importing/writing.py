"""Lays entries out as the YAML that a person would write."""

import io
from collections.abc import Iterator
from itertools import islice

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedSeq
from ruamel.yaml.scalarstring import FoldedScalarString, LiteralScalarString

from scarbook.importing.entries import Entries
from scarbook.importing.row_sentences import PackKeys

_WIDTH = 100
_LONGEST_UNFOLDED = 80
_ENTRIES_IN_FILE = 2_000


def files_for(entries: Entries) -> Iterator[str]:
    """The text of one file or, so that each stays within the limits, of several."""
    rest = {"events": entries.events, "pages": entries.pages}
    if len(entries.conditions) + entries.rows <= _ENTRIES_IN_FILE:
        yield as_yaml({"tables": entries.tables, "conditions": entries.conditions, **rest})
        return
    for id, table in entries.tables.items():
        yield as_yaml({"tables": {id: table}})
    conditions = iter(entries.conditions.items())
    while some := dict(islice(conditions, _ENTRIES_IN_FILE)):
        yield as_yaml({"conditions": some})
    if any(rest.values()):
        yield as_yaml({**rest})


def as_yaml(sections: PackKeys) -> str:
    yaml, text = YAML(), io.StringIO()
    yaml.indent(mapping=2, sequence=4, offset=2)
    yaml.width = _WIDTH
    for section, entries in sections.items():
        if entries:
            text.write("\n" if text.tell() else "")
            yaml.dump({section: _styled(entries)}, text)
    return "".join(f"{line.rstrip(' ')}\n" for line in text.getvalue().rstrip("\n").split("\n"))


def _styled(value: object, key: str = "") -> object:
    if isinstance(value, dict):
        return {name: _styled(item, name) for name, item in value.items()}
    if isinstance(value, list):
        items = CommentedSeq(_styled(item) for item in value)
        if key in ("columns", "extends", "authors"):
            items.fa.set_flow_style()
        return items
    if isinstance(value, str) and "\n" in value:
        return LiteralScalarString(value)
    if isinstance(value, str) and len(value) > _LONGEST_UNFOLDED:
        return FoldedScalarString(value)
    return value
