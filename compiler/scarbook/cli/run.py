import json
import sys
from collections.abc import Iterator
from typing import TextIO

import click

from scarbook.cli.common import decoded, rules_from

MAX_LINE = 2**20


@click.command()
@click.argument("packs", nargs=-1, metavar="[PACK]...|TABLE")
@click.option("--seed", type=int, help="Makes the dice repeatable.")
def command(packs: tuple[str, ...], seed: int | None) -> None:
    """Answer one JSON step a line with one JSON reply a line."""
    from scarbook.runtime import Game

    game = Game(rules_from(packs), seed=seed)
    for line in _lines(decoded(sys.stdin.buffer)):
        try:
            if len(line) > MAX_LINE:
                raise ValueError(f"it is longer than {MAX_LINE:,} characters")
            if "\ufffd" in line:
                raise ValueError("it is not Unicode text. Save it as UTF-8")
            step = json.loads(line)
        except (ValueError, RecursionError) as error:
            reply: object = {"ok": False, "error": f"This line cannot be read as JSON: {error}."}
        else:
            reply = game.step(step)
        print(json.dumps(reply, check_circular=False), flush=True)


def _lines(stream: TextIO) -> Iterator[str]:
    """The lines that are not blank. Of one that is too long, only the start is kept."""
    while line := stream.readline(MAX_LINE + 1):
        rest = line
        while rest and not rest.endswith("\n"):
            rest = stream.readline(MAX_LINE)
        if line.strip():
            yield line.removeprefix("\ufeff")
