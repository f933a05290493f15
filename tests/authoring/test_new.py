import importlib.metadata
import json
import os
import shutil
import subprocess

import pytest
from click.testing import CliRunner
from hypothesis import example, given, settings
from hypothesis import strategies as st
from ruamel.yaml import YAML

from scarbook.cli import new
from scarbook.compiler import compile_packs
from support import ROOT, scarbook

WORKFLOW = ".github/workflows/pages.yml"
COMMIT = "0123abcd" * 5


def run_new(*args):
    return CliRunner().invoke(new.command, list(map(str, args)), catch_exceptions=False)


def contents(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in folder.rglob("*")
        if path.is_file()
    }


def steps(folder):
    return YAML(typ="safe").load(folder / WORKFLOW)["jobs"]["build"]["steps"]


def test_the_workflows_commands_pass_on_a_new_pack(tmp_path):
    folder = tmp_path / "deep er" / "Périls du marais"
    assert scarbook("new", folder).returncode == 0
    commands = [s["run"] for s in steps(folder) if s.get("run", "").startswith("scarbook ")]
    # The last check shows that the build's output is not taken for part of the pack.
    done = [scarbook(*command.split()[1:], cwd=folder) for command in [*commands, commands[0]]]
    assert [(each.returncode, each.stderr) for each in done] == [(0, "")] * 4
    check, test, _, check_again = done
    assert check.stdout == check_again.stdout == ""
    assert "1 passed, 0 failed" in test.stdout
    home = folder / steps(folder)[-1]["with"]["path"] / "index.html"
    assert "Périls du marais" in home.read_text(encoding="utf-8")


def test_the_edits_that_its_comments_suggest_work(tmp_path):
    run_new(tmp_path)
    header, conditions = tmp_path / "pack.yaml", tmp_path / "conditions.yaml"
    header.write_bytes(header.read_bytes().replace(b"# - ", b"- "))
    conditions.write_bytes(conditions.read_bytes().split(b"recovery:")[0] + b"duration: 3 days")
    assert {"burn", "prone"} <= compile_packs(tmp_path).table["conditions"].keys()
    done = scarbook("test", tmp_path)
    assert (done.returncode, done.stderr) == (0, "")


def test_it_makes_these_files(tmp_path):
    run_new(tmp_path)
    assert contents(tmp_path).keys() == {
        *("pack.yaml", "conditions.yaml", "examples.yaml", ".gitignore", WORKFLOW, new.SCHEMA),
        *(".vscode/settings.json", ".vscode/extensions.json"),
    }
    assert json.loads(contents(tmp_path)[new.SCHEMA]) == json.loads(
        scarbook("schema", "pack").stdout
    )


def test_no_template_is_hidden_from_the_wheel():
    assert not list((ROOT / "starter").rglob(".*"))


@pytest.mark.parametrize(
    ("folder", "id", "name"),
    [
        ("fen-perils", "fen-perils", "Fen Perils"),
        ("Perils of the Fen", "perils-of-the-fen", "Perils of the Fen"),
        ("Mira's Rules (v2)", "miras-rules-v2", "Mira's Rules (v2)"),
        ("Pe\u0301rils", "périls", "Périls"),
        ("d20", "my-d20", "D20"),
        ("Lingering Effects", "my-lingering-effects", "Lingering Effects"),
        ("null", "null", "Null"),
        ("007", "007", "007"),
        ("!!!", "house-rules", "!!!"),
        ("[a], {b} #c & @id@ 🎲", "a-b-c-id", "[a], {b} #c & @id@ 🎲"),
    ],
)
def test_the_folder_names_the_pack(tmp_path, folder, id, name):
    run_new(tmp_path / folder)
    header = YAML(typ="safe").load(tmp_path / folder / "pack.yaml")["pack"]
    assert (header["id"], header["name"]) == (id, name)
    assert compile_packs(tmp_path / folder).warnings == []


@settings(max_examples=20)
@given(st.text())
@example('a: "b"\nextends: [c] \\')
@example("İstanbul \udcff\x85")
@example("long " * 50)
def test_any_folder_name_gives_a_sound_pack(tmp_path_factory, name):
    folder = tmp_path_factory.mktemp("named")
    (folder / "pack.yaml").write_text(new.starter_files(name)["pack.yaml"], encoding="utf-8")
    result = compile_packs(folder)
    assert result.warnings == []
    assert result.context.library.packs[-1].header.text("name") == new.title_from(name)


def test_the_current_folder_lends_its_name(tmp_path):
    (tmp_path / "fen").mkdir()
    assert scarbook("new", ".", cwd=tmp_path / "fen").returncode == 0
    assert "fen" in compile_packs(tmp_path / "fen").folders


@pytest.mark.parametrize("name", ["pack.yaml", "notes.YML"])
def test_a_folder_with_yaml_is_left_alone(tmp_path, name):
    (tmp_path / name).write_bytes(b"mine")
    done = run_new(tmp_path)
    assert done.exit_code == 2
    assert f"{name}` is already there" in done.output
    assert contents(tmp_path) == {name: b"mine"}


def test_other_files_are_kept(tmp_path):
    (tmp_path / ".gitignore").write_bytes(b"mine")
    assert "Kept .gitignore" in run_new(tmp_path).output
    assert contents(tmp_path)[".gitignore"] == b"mine"
    assert "ringing-ears" in compile_packs(tmp_path).table["conditions"]


def test_setup_only_adds_no_rules(tmp_path):
    (tmp_path / "mine.yaml").write_bytes(b"mine")
    assert run_new(tmp_path, "--setup-only").exit_code == 0
    assert [path.name for path in tmp_path.glob("*.yaml")] == ["mine.yaml"]
    assert {WORKFLOW, new.SCHEMA} <= contents(tmp_path).keys()


@pytest.mark.parametrize(("below", "status"), [("", 2), ("pack", 1)])
def test_a_file_in_the_way_is_named(tmp_path, below, status):
    (tmp_path / "taken").write_bytes(b"mine")
    done = scarbook("new", tmp_path / "taken" / below)
    assert done.returncode == status
    assert "taken" in done.stderr and "Traceback" not in done.stderr
    assert contents(tmp_path) == {"taken": b"mine"}


def install_from(monkeypatch, folder, url):
    """Stands in the record that pip leaves after installing from `url`."""
    folder.mkdir()
    if url:
        from_git = {"vcs_info": {"vcs": "git", "commit_id": COMMIT}}
        record = {"url": url} | (from_git if url.endswith(".git") else {"dir_info": {}})
        (folder / "direct_url.json").write_text(json.dumps(record), encoding="utf-8")
    found = importlib.metadata.Distribution.at(folder)
    monkeypatch.setattr(importlib.metadata, "distribution", lambda name: found)


@pytest.mark.parametrize(
    "url",
    [
        None,
        "file:///home/mira/scarbook",
        "file:///home/mira/scarbook.git",
        "ssh://git@example.org/scarbook.git",
        "https://mira:secret@example.org/scarbook.git",
        "https://example.org/${{ github.token }}.git",
    ],
)
def test_a_private_origin_stays_out_of_the_workflow(tmp_path, monkeypatch, url):
    install_from(monkeypatch, tmp_path / "record", url)
    assert new.installed_from() == ""


@pytest.mark.skipif(os.name == "nt" or not shutil.which("bash"), reason="the workflow runs bash")
@pytest.mark.parametrize(
    ("variable", "wheels", "url", "installed"),
    [
        ("", [], None, None),
        ("scarbook", [], None, None),
        ("", [], "https://example.org/s.git", f"git+https://example.org/s.git@{COMMIT}"),
        ("", ["0.9", "0.10"], "https://example.org/s.git", "./.scarbook/scarbook-0.10-py3.whl"),
        ("git+https://example.org/a b", ["0.9"], None, "git+https://example.org/a b"),
    ],
)
def test_where_the_workflow_installs_from(tmp_path, monkeypatch, variable, wheels, url, installed):
    install_from(monkeypatch, tmp_path / "record", url)
    run_new(tmp_path)
    for version in wheels:
        (tmp_path / ".scarbook" / f"scarbook-{version}-py3.whl").touch()
    [step] = [step for step in steps(tmp_path) if "env" in step]
    done = subprocess.run(
        ["bash", "-e", "-c", 'pip() { echo "${@: -1}"; }\n' + step["run"]],
        cwd=tmp_path,
        env=os.environ | step["env"] | {"SCARBOOK_SOURCE": variable},
        capture_output=True,
        text=True,
        check=False,
    )
    if installed:
        assert (done.returncode, done.stdout) == (0, installed + "\n")
    else:
        assert done.returncode == 1
        assert done.stdout.startswith("::error") and "SCARBOOK_SOURCE" in done.stdout
