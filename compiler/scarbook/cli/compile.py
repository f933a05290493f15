from pathlib import Path

import click

from scarbook.cli.common import compiled, output_option, packs_argument
from scarbook.output import write_atomically


@click.command()
@packs_argument
@output_option
def command(packs: tuple[str, ...], output: Path) -> None:
    """Write the rules table."""
    write_atomically(output, compiled(packs).json())
    click.echo(f"Wrote {output}.", err=True)
