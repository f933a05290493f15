"""What a released Scarbook wrote must go on opening. Never regenerate the files in stored/."""

import json
import shutil

import pytest

from scarbook.runtime import Game, load
from support import ROOT, scarbook

FORMATS = sorted((ROOT / "tests" / "stored").iterdir())


@pytest.mark.parametrize("folder", FORMATS, ids=lambda folder: folder.name)
def test_a_table_and_a_saved_game_carry_on(folder):
    state = json.loads((folder / "play.json").read_bytes())["game"]
    game = Game(load(folder / "rules.json"), state=state)
    assert game.step({"ask": "grit", "who": "ana"})["value"] == -1
    assert "has been tried" in game.step({"treat": "scrub", "who": "ana"})["error"]
    game.step({"event": "wait", "hours": 19})
    shown = game.step({"show": "ana"})
    assert (shown["values"], shown["conditions"]) == ({"vigour": 5}, [])
    assert shown["slots"] == {"taint": ["rot", "rot"]}


@pytest.mark.parametrize("folder", FORMATS, ids=lambda folder: folder.name)
def test_a_save_file_resumes_with_its_way_back(folder, tmp_path):
    save = shutil.copy(folder / "play.json", tmp_path)
    result = scarbook("play", folder / "rules.json", "--save", save, input="undo\n")
    assert (result.returncode, "Took back `wait 5 hours`" in result.stdout) == (0, True)
