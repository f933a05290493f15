"""Finds the packs that were named, and those that they extend."""

import os
import re
from collections.abc import Callable, Iterable
from functools import cache
from itertools import chain, islice
from pathlib import Path

from scarbook import resources
from scarbook.compiler.diagnostics import fixes
from scarbook.compiler.diagnostics.problems import Fix, Place, Problems, Source, listed
from scarbook.compiler.read import files, limits, yaml
from scarbook.compiler.read.memory import ParsedFiles
from scarbook.compiler.read.nodes import Node
from scarbook.paths import located
from scarbook.table.names import closest, fold

_HEADER = r"""(?m)^(?:\{\s*)?["']?pack["']? *:"""


class NoSuchPack(ValueError):
    """A pack that the caller named is neither a path nor a bundled id."""


class Pack:
    def __init__(self, path: Path, roots: list[Node], header: Node, trusted: bool) -> None:
        self.folder = path if path.is_dir() else path.parent
        self.roots, self.header = roots, header
        self.trusted = trusted  # to be valid, since to load the validator is slow
        self.id = fold(header.text("id") or path.stem)
        self.bundled = _is_bundled(path)
        # By section: the key and node of each entry, in every file.
        self.sections: dict[str, list[tuple[str, Node]]] = {}
        for root in roots:
            for section, entries in root.pairs().items():
                self.sections.setdefault(section, []).extend(entries.pairs().items())
        self.named = False
        self.extends: list[Pack] = []


@cache
def bundled() -> dict[str, Path]:
    folders = sorted(resources.folder("content").iterdir())
    return {folder.name: folder for folder in folders if (folder / "pack.yaml").is_file()}


def load(
    names: Iterable[str | os.PathLike[str]],
    problems: Problems,
    validate: Callable[[Node, Problems], None],
    memory: ParsedFiles | None = None,
    checking: bool = False,
) -> list[Pack]:
    """The packs in order, each after those that it extends.

    The bundled ones are taken to be valid, unless one of them is named for `checking`.
    """
    paths = [_path_of(os.fspath(name)) for name in names] or [Path()]
    loader = _Loader(problems, validate, memory, not checking or not any(map(_is_bundled, paths)))
    for path in paths:
        loader.open(path).named = True
    return loader.order


def _path_of(name: str) -> Path:
    path = Path(name) if os.path.exists(name) else bundled().get(fold(name))
    if path is None:
        guess = closest(name, bundled())
        hint = f"Did you mean `{guess}`?" if guess else f"Bundled: {listed(bundled(), 'and')}."
        raise NoSuchPack(f"There is no folder, file or bundled pack called `{name}`. {hint}")
    if path.suffix.lower() == ".json" and path.is_file():
        raise NoSuchPack(f"`{name}` is not a pack. Name the packs that it was compiled from.")
    return path


def _is_bundled(path: Path) -> bool:
    return (path if path.is_dir() else path.parent).resolve().parent == resources.folder("content")


def _is_pack(path: Path) -> bool:
    """Asked before reading it in full, or `extends` could put any file's lines in a message."""
    scratch = Problems()
    found = files.yaml_files(path, scratch, deep=False) if os.path.isdir(path) else [str(path)]
    sources = (files.read(file, scratch) for file in found if os.path.isfile(file))
    return any(source and re.search(_HEADER, source.text) for source in sources)


class _Loader:
    def __init__(
        self,
        problems: Problems,
        validate: Callable[[Node, Problems], None],
        memory: ParsedFiles | None,
        trusts_bundled: bool,
    ) -> None:
        self.problems, self.validate, self.memory = problems, validate, memory
        self.trusts_bundled = trusts_bundled
        self.opened: dict[Path, Pack] = {}
        self.chain: list[Pack] = []
        self.order: list[Pack] = []

    def open(self, path: Path) -> Pack:
        real = path.resolve()
        if real not in self.opened:
            pack = self.opened[real] = self.read(path)
            self.chain.append(pack)
            for name in pack.header.many("extends"):
                if base := self.extended(pack, name):
                    pack.extends.append(base)
            self.chain.pop()
            if twin := next((other for other in self.order if other.id == pack.id), None):
                first, place = (p.header.get("id") or p.header for p in (twin, pack))
                message = f"Two packs have the id `{pack.id}`. The other is at {first.place}."
                help = "Give one another id."
                self.problems.add("duplicate-id", place.place, message, help, first.place)
                return twin
            self.order.append(pack)
        return self.opened[real]

    def extended(self, pack: Pack, node: Node) -> Pack | None:
        name = node.raw.strip()
        known = {other.id: other for other in self.order if not other.bundled}
        if fold(name) in known:
            return known[fold(name)]
        path = bundled().get(fold(name)) or located(pack.folder, name)
        if fold(name) not in bundled() and not _is_pack(path):
            guess = closest(name, bundled())
            fix = Fix(f"Name {listed(bundled())}, or the path to a folder with a `pack:` file.")
            if "," in name:
                fix = fixes.rewrite(node, f"[{name}]", f"For several, write a list: `[{name}]`.")
            elif guess:
                fix = fixes.did_you_mean(node.place, name, guess)
            self.problems.add("unknown-pack", node.place, f"There is no pack `{name}`.", fix)
            self.problems.excuse_all = True
            return None
        if len(self.chain) > limits.EXTENDS_DEPTH:
            message = f"Packs extend one another more than {limits.EXTENDS_DEPTH} deep."
            self.problems.add("too-big", node.place, message, "Join some of them into one.")
            self.problems.excuse_all = True
            return None
        base = self.open(path)
        if base in self.chain:
            circle = " → ".join(p.id for p in [*self.chain[self.chain.index(base) :], base])
            help = "Move what they share into a pack that each extends."
            self.problems.add("cycle", node.place, f"Packs extend in a circle: {circle}.", help)
            return None
        return base

    def read(self, path: Path) -> Pack:
        problems, nowhere = self.problems, Source(files.shown(path))
        errors = problems.errors
        found = files.yaml_files(path, problems) if path.is_dir() else iter([str(path)])
        paths = list(islice(found, limits.FILES + 1))
        if len(paths) > limits.FILES:
            message = f"This folder has more than {limits.FILES:,} YAML files."
            problems.add("too-big", Place(nowhere), message, "Name the pack's own folder.")
            paths = []
        roots: list[Node] = []
        parsed: dict[Source, list[Node]] = {}
        for source in filter(None, (files.read(file, problems) for file in paths)):
            documents = self.memory.recall(source) if self.memory else None
            if documents is None:
                documents = parsed[source] = yaml.parse(source, problems) or []
            roots += documents
        all_read = problems.errors == errors
        trusted = self.trusts_bundled and _is_bundled(path)
        for root in () if trusted else chain.from_iterable(parsed.values()):
            self.validate(root, problems)
        if self.memory:
            for source in parsed.keys() - {found.place.source for found in problems.sorted()}:
                self.memory.keep(source, parsed[source])
        headers = [root["pack"] for root in roots if "pack" in root]
        for extra in headers[1:]:
            first = headers[0].key.place
            message = f"A pack has one `pack:` section, and there is another at {first}."
            help = "Keep one. If these are two packs, give each a folder of its own."
            problems.add("duplicate-key", extra.key.place, message, help, first)
        if not headers and all_read and not any(root.damaged for root in roots):
            place = roots[0].place if len(roots) == 1 else Place(nowhere)
            message = "No file here has a `pack:` section, so this is not a pack."
            help = "Add `pack:` with an `id`, name the whole folder, or run `scarbook new`."
            problems.add("no-pack", place, message, help)
        if not headers or headers[0].damaged:
            problems.excuse_all = True
        return Pack(path, roots, headers[0] if headers else Node({}, nowhere, 1, 1), trusted)
