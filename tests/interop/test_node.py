"""The table and its schemas at work in JavaScript's own tools."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from node_tools import NODE_MODULES, needs_node
from scarbook.runtime import Game
from support import BOTH, compiled, scarbook

pytestmark = needs_node
ALL = (*BOTH, "srd-conditions")
VALIDATE = """
const Ajv = require("ajv/dist/2020");
const { schema, documents } = JSON.parse(require("fs").readFileSync(0, "utf8"));
const validate = new Ajv({ strict: true }).compile(schema);
console.log(JSON.stringify(documents.map((document) => validate(document))));
"""


def node(*args, cwd=NODE_MODULES.parent, input=None):
    command = ["node", *map(str, args)]
    return subprocess.run(
        command, cwd=cwd, input=input, capture_output=True, encoding="utf-8", check=False
    )


def tsc(folder, *args):
    options = "--strict", "--target", "es2022", "--module", "node16", "--skipLibCheck"
    types = "--typeRoots", NODE_MODULES / "@types", "--types", "node"
    return node(NODE_MODULES / "typescript" / "bin" / "tsc", *options, *types, *args, cwd=folder)


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("typescript")
    json2ts = NODE_MODULES / "json-schema-to-typescript" / "dist" / "src" / "cli.js"
    for name in ("rules", "step", "reply", "state"):
        done = node(json2ts, input=scarbook("schema", name).stdout)
        assert done.returncode == 0, done.stderr
        (folder / f"{name}.d.ts").write_text(done.stdout, encoding="utf-8")
    shutil.copy(Path(__file__).with_name("replay.ts"), folder)
    done = tsc(folder, "replay.ts")
    assert done.returncode == 0, done.stdout
    return folder


def replay(project, table):
    (project / "rules.json").write_text(json.dumps(table), encoding="utf-8")
    return node("replay.js", "rules.json", sys.executable, "-m", "scarbook", "run", cwd=project)


@pytest.mark.parametrize("name", ["rules", "step", "reply", "state"])
def test_ajv_in_strict_mode_accepts_what_is_sound_and_nothing_else(name):
    table, step = compiled(*ALL).table, {"add": "mira", "sheet": {"con": 12}}
    game = Game(table)
    sound = {"rules": table, "step": step, "reply": game.step(step), "state": game.state()}[name]
    job = {
        "schema": json.loads(scarbook("schema", name).stdout),
        "documents": [sound, sound | {"surprise": 1}, {}],
    }
    done = node("-e", VALIDATE, input=json.dumps(job))
    assert (done.stdout.strip(), done.stderr) == ("[true,false,false]", "")


def test_typescript_replays_the_examples_through_scarbook_run(project):
    table = compiled(*ALL).table
    done = replay(project, table)
    assert done.stdout.splitlines() == [f"ok {id}" for id in table["examples"]], done.stderr
    assert "the-evening" in table["examples"] and done.returncode == 0


def test_the_replay_notices_a_rule_that_runs_differently(project):
    table = json.loads(compiled("d20").json())
    table["events"]["heal"]["do"] = []
    done = replay(project, table)
    assert (done.returncode, done.stdout.strip()) == (1, "FAIL a-blow-and-a-rest: step 3, values")


def test_the_generated_types_catch_mistakes(project):
    lines = [
        'import type { Action, RulesTable } from "./rules"; import type { Reply } from "./reply";',
        'import type { SavedGame } from "./state"; import type { Step } from "./step";',
        "export const a = (table: RulesTable) => table.conditions.x.stagse;",
        'export const b: Action = { op: "explode" };',
        "export const c = (reply: Reply) => reply.log;",
        "export const d = (game: SavedGame): string => game.party[0].number;",
        'export const e: Step = { treat: "tend" };',
    ]
    (project / "wrong.ts").write_text("\n".join(lines), encoding="utf-8")
    errors = tsc(project, "--noEmit", "wrong.ts").stdout.splitlines()
    places = [error.split(",")[0] for error in errors if error.startswith("wrong.ts")]
    assert places == [f"wrong.ts({line}" for line in range(3, 8)]
