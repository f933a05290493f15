"""Makes a pack from some files, or adds them to one. It writes only what passes `check`."""

import math
import os
import re
import tempfile
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from scarbook.compiler import Compiled, PackError, check_packs, compile_packs, sentence_reader
from scarbook.compiler.diagnostics.problems import Diagnostic, Problems
from scarbook.compiler.lower.dice_results import outcomes
from scarbook.compiler.read import yaml
from scarbook.compiler.read.files import yaml_files
from scarbook.compiler.read.nodes import Node
from scarbook.compiler.read.packs import bundled
from scarbook.importing import formats
from scarbook.importing.entries import Entries, EntryMaker
from scarbook.importing.found import Document, Remark, Unreadable
from scarbook.importing.row_sentences import PackKeys, RowReader
from scarbook.importing.tables import ImportedTable, tables_in
from scarbook.importing.text import as_prose, paragraphs, sentences, without_links
from scarbook.importing.writing import as_yaml, files_for
from scarbook.naming import UniqueNames, id_from, pack_id_from, title_from
from scarbook.output import write_new_files
from scarbook.table.names import fold

# With no `--extends`, a new pack builds on the first, or on the second if more then runs.
_USUAL_BASES = ("d20", "srd-conditions")
_RULE_KEYS = ("effects", "do", "duration", "recovery")
_SECTIONS = ("conditions", "tables", "events", "pages", "tags")
_TRIES = 4


class Imported(NamedTuple):
    written: list[Path]
    entries: list[Entries]
    flaws: list[Remark]


def import_files(paths: Sequence[Path], folder: Path, extends: Sequence[str]) -> Imported:
    """Raises `Unreadable`, or `PackError` for a fault in the packs that it builds on."""
    is_new = not folder.is_dir() or next(yaml_files(folder, Problems()), None) is None
    bases = (list(extends) or [_USUAL_BASES[-1]]) if is_new else [str(folder)]
    base = compile_packs(*bases)
    if not is_new:
        _refuse_other_bases(extends, base, folder)
    sources = _read(paths, base)
    documents = [document for document, _ in sources]
    if is_new and not extends and not _needs_more(sources, base):
        bases = [_USUAL_BASES[0]]
        base = compile_packs(*bases)
    reader = RowReader(sentence_reader(*bases))
    for _ in range(_TRIES):
        ids = {section: UniqueNames("{}-{}", _names(base, section)) for section in _SECTIONS}
        entries = [
            EntryMaker(document, reader, ids).entries(tables) for document, tables in sources
        ]
        files = dict(_files(documents, entries, folder, is_new))
        problems = _checked(files, bases)
        if not (refused := set(_sentences_at(problems)) - reader.refused):
            break
        reader.refused |= refused
    remarks = [
        Remark(Path(found.place.source.name).name, found.place.line, found.message)
        for found in problems
    ]
    if any(found.severity == "error" for found in problems):
        problem = "What these files come to would not pass `check`:"
        raise Unreadable(Remark(str(folder), 0, problem), *remarks[:10])
    if is_new:
        names = [_as_named_from(folder, name) for name in bases]
        files = {"pack.yaml": _header(documents, folder, names, base)} | files
    write_new_files({folder / name: text.encode() for name, text in files.items()})
    flaws = [remark for document in documents for remark in sorted(document.remarks)]
    return Imported([folder / name for name in files], entries, flaws + remarks)


def _refuse_other_bases(extends: Sequence[str], base: Compiled, folder: Path) -> None:
    folders = {path.resolve() for path in base.folders.values()}
    for name in extends:
        if fold(name) not in base.folders and Path(name).resolve() not in folders:
            problem = f"This pack does not extend `{name}`. Add that to its `extends:` first."
            raise Unreadable(Remark(str(folder), 0, problem))


def _read(paths: Sequence[Path], base: Compiled) -> list[tuple[Document, list[ImportedTable]]]:
    sources, problems = [], list[Remark]()
    for path in dict.fromkeys(paths):
        try:
            document = formats.read(path)
            sources.append((document, list(tables_in(document, partial(_results, base)))))
        except Unreadable as error:
            problems += error.remarks
    if problems:
        raise Unreadable(*problems)
    return sources


def _results(base: Compiled, die: str) -> Sequence[int] | None:
    try:
        found = outcomes(base.formula(die, dice=True))
    except PackError:
        return None  # the check of the whole pack says why
    return found if found is None or isinstance(found, range) else sorted(map(math.floor, found))


def _needs_more(sources: list[tuple[Document, list[ImportedTable]]], fuller: Compiled) -> bool:
    """Whether a sentence runs only with a condition that the second of the usual bases adds."""
    added = (it for it in fuller.rules.typed.conditions.values() if it.pack == _USUAL_BASES[1])
    mentions = re.compile("|".join(re.escape(it.name[:5]) for it in added), re.IGNORECASE)
    texts: list[tuple[str, str]] = []
    for document, tables in sources:
        texts += [(row.name, text) for it in tables for row in it.rows for text in row.paragraphs]
        texts += [(it.name, text) for it in document.conditions for text in paragraphs(it.text)]
    plainer, reader = map(sentence_reader, _USUAL_BASES)
    return any(
        reader.meaning("effects", rule, name) is not None
        and plainer.meaning("effects", rule, name) is None
        for name, text in texts
        if mentions.search(text)
        for rule in (text, *sentences(without_links(text)))
    )


def _names(base: Compiled, section: str) -> list[str]:
    entries = base.rules.typed.section(section).values()
    return [fold(name) for entry in entries for name in (entry.id, *entry.aliases)]


def _files(
    documents: list[Document], entries: list[Entries], folder: Path, is_new: bool
) -> Iterator[tuple[str, str]]:
    there = (path.stem for path in folder.glob("*") if path.suffix.lower() == ".yaml")
    stems = UniqueNames("{}-{}", ["pack", *there])
    for document, made in zip(documents, entries, strict=True):
        stem = id_from(Path(document.file).stem) or "imported"
        if not is_new and (document.authors or document.license or document.source):
            # The pack's own `credits` cannot be edited, and a credit must travel with its content.
            for keys in (made.tables or made.conditions).values():
                described = f"{keys.get('description', '')}\n\n{_credit(document)}"
                keys["description"] = described.strip()
        for text in files_for(made):
            yield f"{stems.claim(stem)}.yaml", text


def _credit(document: Document) -> str:
    parts = [f"From {document.title or Path(document.file).name}"]
    parts += [f"by {', '.join(document.authors)}"] if document.authors else []
    parts += filter(None, [document.source, document.license])
    return as_prose(" ".join(", ".join(parts).split()) + ".")


def _checked(files: dict[str, str], bases: list[str]) -> list[Diagnostic]:
    with tempfile.TemporaryDirectory(prefix="scarbook-") as name:
        extends = [os.path.abspath(base) if os.path.exists(base) else base for base in bases]
        header = as_yaml({"pack": {"id": "being-imported", "extends": extends}})
        for file, text in (files | {"pack.yaml": header}).items():
            Path(name, file).write_bytes(text.encode())
        return [it for it in check_packs(name) if Path(it.place.source.name).parent == Path(name)]


def _sentences_at(problems: list[Diagnostic]) -> Iterator[str]:
    """The sentences that the problems point at."""
    places = {(found.place.source, found.place.line) for found in problems}
    for source in {source for source, _ in places}:
        waiting: list[Node] = yaml.parse(source, Problems()) or []
        while waiting:
            node = waiting.pop()
            waiting += node.value if isinstance(node.value, list) else node.pairs().values()
            rules = (item for key in _RULE_KEYS for item in node.many(key) if item.is_scalar)
            yield from (rule.raw for rule in rules if (source, rule.line) in places)


def _as_named_from(folder: Path, base: str) -> str:
    """A path in `extends` starts from the pack's own folder."""
    if not os.path.exists(base):
        return fold(base)
    try:
        return Path(os.path.relpath(base, folder)).as_posix()
    except ValueError:  # on another drive
        return Path(base).resolve().as_posix()


def _header(documents: list[Document], folder: Path, extends: list[str], base: Compiled) -> str:
    title = title_from(folder.resolve().name)
    keys: PackKeys = {
        "id": UniqueNames("{}-{}", base.folders).claim(pack_id_from(title, bundled())),
        "name": documents[0].title if len(documents) == 1 and documents[0].title else title,
        "extends": extends,
        "credits": "\n\n".join(map(_credit, documents)),
        "authors": list(dict.fromkeys(name for each in documents for name in each.authors)),
        "license": "; ".join(dict.fromkeys(each.license for each in documents if each.license)),
    }
    # What the files do not say gets a place, for the user to fill in.
    blanks = {"authors": "[Their Name]", "license": "CC-BY-4.0, or whatever terms they gave"}
    lines = [f"  # {key}: {example}\n" for key, example in blanks.items() if not keys[key]]
    return as_yaml({"pack": {key: value for key, value in keys.items() if value}}) + "".join(lines)
