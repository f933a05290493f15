"""Decides which examples go into the table, and has their steps read."""

from scarbook.compiler.link.library import Declaration
from scarbook.compiler.lower.scope import Context, Scope
from scarbook.compiler.read.packs import bundled
from scarbook.table.book import Example
from scarbook.table.names import fold
from scarbook.table.nodes import replace
from scarbook.table.root import RulesTable

CHANGED = "other packs change the rules that it shows"


def is_own(entry: Declaration, context: Context) -> bool:
    """Whether an example must hold. Another pack's need not, once this one changes the rules."""
    packs = context.library.packs
    author = context.library.author(entry.node)
    return author.named and (not author.bundled or all(pack.bundled for pack in packs))


def read_examples(
    context: Context, table: RulesTable, running: bool
) -> tuple[dict[str, Example], dict[str, str]]:
    """The examples with their steps, and why each that is left out is."""
    library = context.library
    sections = (section for section in library.sections if section != "examples")
    has_lost_entries = any(len(table.section(it)) < len(library[it]) for it in sections)
    if context.problems.excuse_all or has_lost_entries:
        return {}, {}
    examples, left_out, glossary = {}, {}, None
    for id, example in table.examples.items():
        entry = library["examples"][id]
        own = is_own(entry, context)
        if absent := _absent_packs(entry, context):
            left_out[id] = f"it needs {' and '.join(absent)}"
        elif own or running:
            # Most checks have no example to read, and need not load the interpreter.
            from scarbook.compiler.check.example_steps import StepReader
            from scarbook.runtime import Refusal
            from scarbook.runtime.glossary import Glossary

            try:
                glossary = glossary or Glossary(table)
                steps = StepReader(Scope(context, entry), glossary, own).steps()
            except KeyError:
                if not context.problems.errors:
                    raise
                return {}, {}  # the errors that damaged the table have been reported
            except Refusal:
                left_out[id] = CHANGED
            else:
                seed = entry.node.get("seed")
                examples[id] = replace(example, seed=seed.plain() if seed else 1, steps=steps)
    return examples, left_out


def _absent_packs(entry: Declaration, context: Context) -> list[str]:
    present = [pack.id for pack in context.library.packs]
    absent = [name for name in entry.node.many("with") if fold(name.raw) not in present]
    for name in absent:
        if fold(name.raw) not in bundled():
            message = f"There is no pack `{name.raw}` here."
            known = [*present, *bundled()]
            context.library.unknown(name.place, name.raw, message, known, code="unknown-pack")
    return [name.raw for name in absent]
