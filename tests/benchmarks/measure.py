"""Ways to time a process or a call. Rivals take turns, so that noise falls on both."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple


class Cost(NamedTuple):
    seconds: float
    megabytes: float = 0


def process(program, *args, input="", cwd=None):
    """A whole run of a program from this environment or at a full path, with its peak memory."""

    def once():
        command = [Path(sys.executable).parent / program, *map(str, args)]
        with tempfile.TemporaryFile("w+") as stdin, tempfile.TemporaryFile("w+") as output:
            stdin.write(input)
            stdin.seek(0)
            start = time.perf_counter()
            child = subprocess.Popen(command, stdin=stdin, stdout=output, stderr=output, cwd=cwd)
            _, status, usage = os.wait4(child.pid, 0)
            seconds, child.returncode = time.perf_counter() - start, status
            output.seek(0)
            if status:
                raise SystemExit(f"{program} {args[0]} failed:\n{output.read()[-2000:]}")
        return Cost(seconds, usage.ru_maxrss / 1024)

    return once


def calls(function, subjects):
    """One call of `function`, averaged over a fresh batch of subjects that is made untimed."""

    def once():
        batch = subjects()
        start = time.perf_counter()
        for subject in batch:
            function(subject)
        return Cost((time.perf_counter() - start) / len(batch))

    return once


def best(*rivals, rounds):
    costs = [[rival() for rival in rivals] for _ in range(rounds)]
    return [min(runs) for runs in zip(*costs, strict=True)]
