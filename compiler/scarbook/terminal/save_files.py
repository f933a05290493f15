"""A game in a file on this computer."""

import json
import os
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from filelock import FileLock, Timeout

from scarbook import resources
from scarbook.output import write_atomically
from scarbook.play import history
from scarbook.play.commands.interpreter import Commands
from scarbook.play.history import SaveFile
from scarbook.play.messages import Message, NotDone
from scarbook.play.session import Session
from scarbook.runtime import Ruleset, SaveError


class PackGone(Exception):
    pass


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Keeps other players out. The system holds the lock, so it ends with this process."""
    real = path.resolve()
    with ExitStack() as stack:
        try:
            stack.enter_context(FileLock(real.with_name(f".{real.name}.lock"), timeout=0))
        except Timeout:
            raise SaveError("Another `scarbook play` has it open. Quit that one first.") from None
        yield


def read_save(path: Path) -> SaveFile | None:
    """Raises `SaveError` if the file exists and is not a sound save."""
    if not path.exists():
        return None
    raw = path.read_bytes()
    try:
        data = json.loads(raw)
    except (ValueError, RecursionError) as error:
        problem = f"is not JSON ({error})" if raw.strip() else "is empty"
        raise SaveError(f"It is damaged, or is not a saved game: it {problem}.") from None
    return history.read(data)


def as_sources(packs: Sequence[str], path: Path) -> tuple[str, ...]:
    """Paths start with a dot and lead from the save's folder, so that both can be moved."""

    def source(pack: str) -> str:
        if not os.path.exists(pack):
            return pack  # a bundled pack's id
        with suppress(ValueError):  # on another drive, there is no such path
            way = Path(os.path.relpath(Path(pack).resolve(), path.resolve().parent)).as_posix()
            return way if way.startswith("../") or way in (".", "..") else "./" + way
        return Path(pack).resolve().as_posix()

    return tuple(map(source, packs or ["."]))


def packs_of(saved: SaveFile, path: Path) -> tuple[str, ...]:
    """Those that it was played with. A game from a phone, or in format 1, knows only their ids."""
    if not saved.sources:
        return saved.packs if all(map(_is_bundled, saved.packs)) else ()
    folder = path.resolve().parent
    packs = tuple(os.path.normpath(folder / s) if s.startswith(".") else s for s in saved.sources)
    for pack in packs:
        if not os.path.exists(pack) and not _is_bundled(pack):
            raise PackGone(f"{path} was played with `{pack}`, which is not there now.")
    return packs


def _is_bundled(id: str) -> bool:
    return (resources.folder("content") / id / "pack.yaml").is_file()


def open_game(
    rules: Ruleset,
    path: Path,
    saved: SaveFile | None,
    sources: tuple[str, ...] = (),
    seed: int | None = None,
    change_packs: bool = False,
) -> tuple[Commands, list[Message]]:
    """A game that is saved in `path` after every step, and what to say as it opens."""

    def write(file: SaveFile) -> None:
        text = replace(file, sources=sources).as_text()
        write_atomically(path, text.encode("utf-8", "backslashreplace"))

    def keep(file: SaveFile) -> None:
        try:
            write(file)
        except OSError as error:
            raise NotDone(f"Not done, since {path} cannot be saved: {error.strerror}.") from None

    session = Session(rules, saved, seed, keep, change_packs)
    if saved is None:
        write(session.file)
        greeting = f"A new game, saved in {path} after every step."
    else:
        last = f" The last step was `{saved.undo[-1].line}`." if saved.undo else ""
        greeting = f"Resuming {path}.{last}"
    opening = [Message(greeting, "faint"), *session.notices()]
    if saved and seed not in (None, saved.game["seed"]):
        unused = "A saved game goes on with its own dice, so `--seed` is not used."
        opening.append(Message(unused, "prompt"))
    return Commands(session), opening
