"""Times the commands beside those of another install, given the path of its `scarbook`."""

import compileall
import shutil
import sys
from pathlib import Path

from measure import best, process
from run import A_NIGHT, BOTH, WORK, commands, pack, row

import scarbook


def compare(what, ours, theirs, rounds):
    ours, theirs = best(ours, theirs, rounds=rounds)
    row(what, ours, theirs, f"{ours.seconds / theirs.seconds - 1:+.0%}")


def main(other):
    compileall.compile_dir(Path(scarbook.__file__).parent, quiet=1)
    print("| What | This | The other | Time |\n|---|---|---|---|")
    for what, args in (
        ("`check`, 20 files", ("check", pack(20))),
        ("`odds`, a night of Infection", ("odds", *BOTH, *A_NIGHT)),
    ):
        compare(what, process("scarbook", *args), process(other, *args), rounds=15)
    theirs = commands(other)
    for what, make in commands("scarbook").items():
        compare(f"{what}: the smaller", make(1_000), theirs[what](1_000), rounds=9)
        compare(f"{what}: the larger", make(10_000), theirs[what](10_000), rounds=2)


if __name__ == "__main__":
    try:
        main(Path(sys.argv[1]).absolute())
    finally:
        shutil.rmtree(WORK)
