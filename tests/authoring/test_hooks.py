import pytest
from ruamel.yaml import YAML

from support import ROOT, scarbook

HOOKS = YAML(typ="safe").load(ROOT / ".pre-commit-hooks.yaml")


@pytest.mark.parametrize("hook", HOOKS, ids=lambda hook: hook["id"])
def test_a_hook_passes_a_sound_pack_and_stops_a_broken_one(tmp_path, hook):
    # Given the changed files, the command would take each for a pack of its own.
    assert hook["pass_filenames"] is False
    command = hook["entry"].removeprefix("scarbook ").split()
    scarbook("new", tmp_path)
    assert scarbook(*command, cwd=tmp_path).returncode == 0
    (tmp_path / "conditions.yaml").unlink()
    assert scarbook(*command, cwd=tmp_path).returncode == 1
