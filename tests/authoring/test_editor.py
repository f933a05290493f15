"""Drives yaml-language-server in a folder made by `scarbook new`. `‸` is the cursor."""

import json
import subprocess
from pathlib import Path

import pytest

from node_tools import needs_node
from support import ROOT, scarbook

pytestmark = needs_node

MODELINE = (ROOT / "starter" / "conditions.yaml").read_text(encoding="utf-8").partition("\n")[0]
ENTRY = "conditions:\n  rot:\n    "
TRIGGER = ENTRY + "triggers:\n      - every: 1 day\n        "

COMPLETIONS = {
    "sections": ("‸", "pack conditions tables examples changes"),
    "header": ("pack:\n  ‸", "id extends options site"),
    "entry": (ENTRY + "‸", "name effects triggers recovery stages"),
    "entry, half typed": (ENTRY + "name: Rot\n    dur‸", "duration"),
    "effect in a list": (ENTRY + "effects:\n      - ‸", "affects add roll"),
    "effect's second key": (
        ENTRY + "effects:\n      - affects: ac\n        ‸",
        "add multiply when",
    ),
    "single effect": (ENTRY + "effects:\n      ‸", "affects add"),
    "single effect's second key": (ENTRY + "effects:\n      affects: ac\n      ‸", "add at_most"),
    "roll words": (ENTRY + "effects:\n      - affects: save\n        roll: ‸", "advantage fail"),
    "again words": (ENTRY + "again: ‸", "refresh separate"),
    "trigger in a list": (ENTRY + "triggers:\n      - ‸", "event every after do"),
    "trigger's second key": (TRIGGER + "‸", "when do"),
    "single trigger": (ENTRY + "triggers:\n      every: 1 day\n      ‸", "when do"),
    "action in a list": (TRIGGER + "do:\n          - ‸", "inflict check tell end"),
    "action's second key": (TRIGGER + "do:\n          - check: save\n            ‸", "dc failure"),
    "single action": (TRIGGER + "do:\n          check: save\n          ‸", "dc success"),
    "nested action": (
        TRIGGER + "do:\n          - check: save\n            failure:\n              - ‸",
        "inflict worsen",
    ),
    "recovery": (ENTRY + "recovery:\n      ‸", "check dc successes"),
    "stage": (ENTRY + "stages:\n      - name: Early\n        ‸", "effects holds triggers"),
    "table row": ("tables:\n  hurt:\n    rows:\n      - range: 1\n        ‸", "text do"),
    "value": ("values:\n  stress:\n    ‸", "default formula max"),
    "selector": ("treatments:\n  salve:\n    treats:\n      tag: wound\n      ‸", "stage state"),
    "step": ("examples:\n  one:\n    steps:\n      - event: sleep\n        ‸", "who dice expect"),
    "expectation": (
        "examples:\n  one:\n    steps:\n      - show: mira\n        expect:\n          ‸",
        "has lacks values",
    ),
    "change": ("changes:\n  conditions:\n    infection:\n      ‸", "recovery effects"),
}

HOVERS = {
    "section": ("cond‸itions:\n  rot:\n", "Things that a character can have"),
    "entry key": (ENTRY + "dura‸tion: 1 day", "How long it lasts"),
    "list key": (ENTRY + "ho‸lds: prone", "for just as long as this one"),
    "effect in a list": (ENTRY + "effects:\n      - aff‸ects: ac", "rolls or values that change"),
    "single effect": (ENTRY + "effects: {affects: ac, a‸dd: 1}", "A number to add"),
    "trigger": (TRIGGER + "wh‸en: npc", "only if this formula is true"),
    "action in a list": (TRIGGER + "do:\n          - infl‸ict: prone", "Gives the character"),
    "single action": (TRIGGER + "do: {te‸ll: Ouch}", "A prompt for the game master"),
}

MISTAKES = {
    "efects": ENTRY + "efects: []",
    "ad": ENTRY + "effects:\n      - affects: ac\n        ad: 1",
    "do": TRIGGER + "when: npc",
}

CLEAN = sorted(ROOT.glob("content/*/*.yaml")) + sorted(ROOT.glob("tests/packs/mechanics/*.yaml"))


@pytest.fixture(scope="module")
def pack(tmp_path_factory):
    folder = tmp_path_factory.mktemp("editor") / "Périls du marais"
    assert scarbook("new", folder).returncode == 0
    return folder


def question(ask, path, text):
    before = text.partition("‸")[0].split("\n")
    cursor = {"line": len(before) - 1, "character": len(before[-1])}
    return {"ask": ask, "uri": path.as_uri(), "text": text.replace("‸", ""), **cursor}


def ask_editor(questions, schemas=()):
    done = subprocess.run(
        ["node", Path(__file__).with_name("editor.cjs")],
        input=json.dumps({"schemas": schemas, "questions": questions}),
        capture_output=True,
        encoding="utf-8",
        check=False,
    )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


@pytest.fixture(scope="module")
def answers(pack):
    """Starting Node is slow, so all is asked at once. Only the modeline names the schema."""
    texts = {("complete", name): text for name, (text, _) in COMPLETIONS.items()}
    texts |= {("hover", name): text for name, (text, _) in HOVERS.items()}
    texts |= {("validate", name): text for name, text in MISTAKES.items()}
    texts |= {("validate", path): path.read_text(encoding="utf-8") for path in CLEAN}
    questions = [
        question(ask, pack / "new.yaml", f"{MODELINE}\n{text}\n")
        for (ask, _), text in texts.items()
    ]
    return dict(zip(texts, ask_editor(questions), strict=True))


@pytest.mark.parametrize("place", COMPLETIONS)
def test_keys_complete(answers, place):
    assert set(COMPLETIONS[place][1].split()) <= set(answers["complete", place])


def test_keys_of_other_places_are_not_offered(answers):
    assert {"duration", "conditions", "inflict"}.isdisjoint(answers["complete", "effect in a list"])


@pytest.mark.parametrize("place", HOVERS)
def test_hover_explains_the_key(answers, place):
    assert HOVERS[place][1] in answers["hover", place]


@pytest.mark.parametrize("key", MISTAKES)
def test_a_wrong_or_missing_key_is_underlined(answers, key):
    [message] = answers["validate", key]
    assert key in message.replace('"', " ").split()


@pytest.mark.parametrize("path", CLEAN, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_good_files_are_not_underlined(answers, path):
    assert answers["validate", path] == []


def test_each_file_of_a_new_pack_finds_the_schema(pack):
    paths = sorted(pack.glob("*.yaml"))
    questions = [
        question("validate", path, path.read_text(encoding="utf-8") + "stray: 1\n")
        for path in paths
    ]
    assert ask_editor(questions) == [["Property stray is not allowed."]] * 3


def test_the_vs_code_settings_cover_new_files_and_no_others(pack):
    settings = json.loads((pack / ".vscode" / "settings.json").read_text(encoding="utf-8"))
    [(schema, patterns)] = settings["yaml.schemas"].items()
    covered = {
        "more.yaml": True,
        "wounds/fire.yml": True,
        ".github/workflows/pages.yml": False,
        ".pre-commit-config.yaml": False,
        "out/mkdocs/mkdocs.yml": False,
    }
    found = ask_editor(
        [question("validate", pack / name, "stray: 1\n") for name in covered],
        [{"uri": (pack / schema).as_uri(), "fileMatch": patterns}],
    )
    assert dict(zip(covered, map(bool, found), strict=True)) == covered
