"""Stage 2: holds each file against the JSON Schemas."""

from scarbook.compiler.diagnostics.problems import Problems
from scarbook.compiler.read.nodes import Node
from scarbook.compiler.validate.schemas import quick_validator


def validate(root: Node, problems: Problems) -> None:
    if not quick_validator().is_valid(root.plain()):
        from scarbook.compiler.validate.mending import mend

        mend(root, problems)
