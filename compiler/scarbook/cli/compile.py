from pathlib import Path

import click

from scarbook.cli.common import compiled, packs_argument
from scarbook.output import write_atomically


@click.command()
@packs_argument
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    required=True,
    help="The file to write.",
)
def command(packs: tuple[str, ...], output: Path) -> None:
    """Write the rules table."""
    write_atomically(output, compiled(packs).json())
    click.echo(f"Wrote {output}.", err=True)
