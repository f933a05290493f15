"""What several commands share: the PACK arguments, and how problems end a command."""

from __future__ import annotations

import gc
import io
import json
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, TextIO, cast

import click

if TYPE_CHECKING:
    from scarbook.compiler import Compiled
    from scarbook.compiler.diagnostics.problems import Diagnostic
    from scarbook.runtime import Ruleset

packs_argument = click.argument("packs", nargs=-1, metavar="[PACK]...")
_required_output = partial(click.option, "-o", "--output", required=True)
output_option = _required_output(
    type=click.Path(dir_okay=False, path_type=Path), help="The file to write."
)
folder_option = partial(
    _required_output, metavar="FOLDER", type=click.Path(file_okay=False, path_type=Path)
)


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def report(diagnostics: list[Diagnostic], err: bool = True) -> None:
    from scarbook.compiler.diagnostics.formats import as_text

    if diagnostics:
        errors = sum(found.severity == "error" for found in diagnostics)
        tally = f"{count(errors, 'error')}, {count(len(diagnostics) - errors, 'warning')}."
        click.echo(f"{as_text(diagnostics)}\n{tally}", err=err)


@contextmanager
def keeping_all() -> Iterator[None]:
    """For making what lasts until the command ends, so that it is never searched for garbage."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


@contextmanager
def reporting_faults() -> Iterator[None]:
    """Ends the command if a pack is missing or has errors."""
    from scarbook.compiler import PackError
    from scarbook.compiler.read.packs import NoSuchPack

    try:
        yield
    except NoSuchPack as error:
        raise click.UsageError(str(error)) from None
    except PackError as error:
        report(error.diagnostics)
        raise SystemExit(1) from None


def compiled(packs: tuple[str, ...]) -> Compiled:
    """Compiles, printing any problems. Errors end the command."""
    from scarbook.compiler import compile_packs

    with reporting_faults(), keeping_all():
        result = compile_packs(*packs)
    report(result.warnings)
    return result


def rules_from(packs: tuple[str, ...]) -> Ruleset:
    """The rules of some packs, or the table in a `.json` file, to play by."""
    from scarbook.runtime import Ruleset, TableError
    from scarbook.runtime.ruleset import read_table
    from scarbook.table.codec import decode

    if len(packs) != 1 or not packs[0].lower().endswith(".json"):
        return Ruleset(compiled(packs).rules.whole)
    try:
        with keeping_all():
            return Ruleset(decode(read_table(packs[0]), with_mechanics=False))
    except FileNotFoundError:
        raise click.UsageError(f"There is no file `{packs[0]}`.") from None
    except TableError as error:
        raise click.ClickException(str(error)) from None


def decoded(stream: BinaryIO) -> TextIO:
    """UTF-8, or the UTF-16 that Windows PowerShell writes."""
    encoding = json.detect_encoding(cast(io.BufferedReader, stream).peek())
    return io.TextIOWrapper(stream, encoding, "replace", newline="\n")
