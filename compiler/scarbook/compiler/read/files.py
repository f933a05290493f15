"""Which files belong to a pack, and their text."""

import json
import os
import stat
from collections.abc import Iterator
from pathlib import Path

from scarbook.compiler.diagnostics.problems import Place, Problems, Source
from scarbook.compiler.read import limits
from scarbook.paths import BUILD_MARKER, is_within, located

_NOT_CONTENT = frozenset((BUILD_MARKER, "pyvenv.cfg"))


def yaml_files(folder: Path, problems: Problems, deep: bool = True) -> Iterator[str]:
    """Every YAML file below a folder, in an order that is the same on every system."""
    root, seen = folder.resolve(), set()

    def unreadable(error: OSError) -> None:
        _report(error, Place(Source(shown(error.filename))), problems)

    for parent, folders, names in os.walk(folder, onerror=unreadable, followlinks=True):
        real = Path(parent).resolve()
        if real in seen or (real != root and not _NOT_CONTENT.isdisjoint(names)):
            folders.clear()
            continue
        seen.add(real)
        if not real.is_relative_to(root):
            _outside(parent, Place(Source(shown(parent))), problems)
            folders.clear()
            continue
        folders[:] = sorted(n for n in folders if deep and n[0] != "." and n != "node_modules")
        prefix = os.path.join(parent, "")
        links = {entry.name for entry in os.scandir(parent) if entry.is_symlink()}
        for name in sorted(names):
            if name[0] != "." and name.lower().endswith((".yaml", ".yml")):
                path = prefix + name
                if name in links and not is_within(path, root):
                    _outside(path, Place(Source(shown(path))), problems)
                else:
                    yield path


def inside(folder: Path, name: str, place: Place, problems: Problems) -> Path | None:
    """The file that a pack names, if it exists and is within the pack's folder."""
    path = located(folder, name)
    if not is_within(path, folder):
        _outside(name, place, problems)
    elif not os.path.isfile(path):
        help = "Give its path from the pack's folder."
        problems.add("unreadable", place, f"The pack has no file `{name}`.", help)
    else:
        return path
    return None


def read(path: str | Path, problems: Problems) -> Source | None:
    source = Source(shown(path))
    try:
        status = os.stat(path)
        if not stat.S_ISREG(status.st_mode):
            raise OSError(0, "it is not an ordinary file")
        too_big = status.st_size > limits.FILE_BYTES
        with open(path, "rb", buffering=0) as file:
            data = b"" if too_big else file.read()
        source.text = data.decode(json.detect_encoding(data))
    except OSError as error:
        _report(error, Place(source), problems)
    except UnicodeDecodeError as error:
        before = error.object[: error.start]
        place = Place(source, before.count(b"\n") + 1, len(before) - before.rfind(b"\n"))
        help = "Open it in your editor and save it as UTF-8."
        problems.add("unreadable", place, "This file is not Unicode text.", help)
    else:
        if not too_big:
            return source
        message = f"This file is larger than {limits.FILE_BYTES // 2**20} MB."
        problems.add("too-big", Place(source), message, "Split it into several files.")
    problems.excuse_all = True
    return None


def shown(path: str | Path) -> str:
    return os.path.normpath(path).replace(os.sep, "/")


def _report(error: OSError, place: Place, problems: Problems) -> None:
    message = f"This cannot be opened: {error.strerror}."
    problems.add("unreadable", place, message, "See that it exists and that you may read it.")


def _outside(name: str, place: Place, problems: Problems) -> None:
    message = f"`{shown(name)}` leads outside the pack's folder."
    problems.add("outside-pack", place, message, "Copy the file into the pack, or use `extends`.")
