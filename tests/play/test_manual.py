"""docs/play.md says what the command does."""

import re

from scarbook.play.reading import read
from scarbook.play.saving import MAX_UNDO
from scarbook.play.words import split
from support import ROOT

MANUAL = (ROOT / "docs" / "play.md").read_text(encoding="utf-8")


def test_the_transcript_is_real(sit):
    sitting = sit()
    transcript = re.search(r"```text\n(.*?)```", MANUAL, re.DOTALL)[1]
    typed = re.findall(r"^> (.*)", transcript, re.MULTILINE)
    assert "".join(f"> {line}\n{sitting.say(line)}\n" for line in typed) == transcript


def test_every_line_in_the_tables_is_understood(table):
    cells = re.findall(r"^\| (`.*?) \|", MANUAL, re.MULTILINE)
    lines = [line for cell in cells for line in re.findall("`(.*?)`", cell)]
    assert len([read(*table.menu().find(split(line))) for line in lines]) > 25


def test_the_stated_reach_of_undo_is_the_real_one():
    assert f"**{MAX_UNDO} steps**" in MANUAL
