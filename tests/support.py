"""Helpers that tests share."""

import subprocess
import sys
import textwrap
from functools import cache
from pathlib import Path

from scarbook.compiler import compile_packs

ROOT = Path(__file__).parent.parent
PACKS = ROOT / "tests" / "packs"
BOTH = ("lingering-effects", "strain-and-wounds")


@cache
def compiled(*packs):
    """Compiles once for the whole run, so do not change the result."""
    return compile_packs(*packs)


def write_pack(folder, text, extends="d20"):
    """A one-file pack. It gets a `pack:` section, on its last line, unless it has one."""
    text = textwrap.dedent(text).lstrip("\n")
    if not text.startswith("pack:"):
        text += f"\npack: {{id: home, extends: [{extends}]}}\n"
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "pack.yaml").write_text(text, encoding="utf-8")
    return folder


def scarbook(*args, input=None, cwd=None, env=None):
    """Runs the command as a user would."""
    command = [sys.executable, "-m", "scarbook", *map(str, args)]
    return subprocess.run(
        command, input=input, cwd=cwd, env=env, capture_output=True, encoding="utf-8", check=False
    )
