"""Helpers that tests share."""

import subprocess
import sys
import textwrap
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from scarbook.compiler import check_packs, compile_packs
from scarbook.runtime import Game

ROOT = Path(__file__).parent.parent
PACKS = ROOT / "tests" / "packs"
BOTH = ("lingering-effects", "strain-and-wounds")


@cache
def compiled(*packs):
    """Compiles once for the whole run, so do not change the result."""
    return compile_packs(*packs)


def applied(source, edits):
    """The file's text after those of the edits that are in it."""
    starts = [0]
    for line in source.lines:
        starts.append(starts[-1] + len(line) + 1)
    text = "\n".join(source.lines)
    own = (edit for edit in edits if edit.source is source)
    for edit in sorted(own, key=lambda edit: (edit.start, edit.end), reverse=True):
        start, end = (starts[line - 1] + column - 1 for line, column in (edit.start, edit.end))
        text = text[:start] + edit.text + text[end:]
    return text


def build_packs(result, output, printer=None, engine=None):
    from scarbook.publish.build import build
    from scarbook.publish.running_mkdocs import build_site
    from scarbook.publish.site import Site

    @contextmanager
    def in_this_process(project, site):
        yield
        build_site(project, site, lambda: None)

    return build(Site(result, engine), output, in_this_process, printer)


def write_pack(folder, text, extends="d20"):
    """A one-file pack. It gets a `pack:` section, on its last line, unless it has one."""
    text = textwrap.dedent(text).lstrip("\n")
    if not text.startswith("pack:"):
        text += f"\npack: {{id: home, extends: [{extends}]}}\n"
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "pack.yaml").write_text(text, encoding="utf-8")
    return folder


def scarbook(*args, input=None, cwd=None, env=None, encoding="utf-8"):
    """Runs the command as a user would."""
    command = [sys.executable, "-m", "scarbook", *map(str, args)]
    return subprocess.run(
        command, input=input, cwd=cwd, env=env, capture_output=True, encoding=encoding, check=False
    )


class Party:
    """A game for tests, which starts with `ana`. A step that is refused fails the test."""

    def __init__(self, table, **sheet):
        self.game = Game(table, seed=1)
        self.add("ana", **sheet)

    def do(self, **step):
        reply = self.game.step(step)
        assert reply["ok"], reply
        return reply

    def refused(self, **step):
        before = self.game.state()
        reply = self.game.step(step)
        assert not reply["ok"], reply
        assert self.game.state() == before
        return reply.get("error") or reply["needs"]

    def add(self, name, **sheet):
        return self.do(add=name, sheet=sheet)

    def event(self, event, who="ana", **fields):
        return self.do(event=event, who=who, **fields)

    def ask(self, name, who="ana", **keys):
        return self.do(ask=name, who=who, **keys)

    def value(self, name, who="ana", **keys):
        return self.ask(name, who, **keys)["value"]

    def conditions(self, who="ana"):
        return [(c["id"], c["stage"]) for c in self.do(show=who)["conditions"]]

    def has(self, id, who="ana"):
        return id in dict(self.conditions(who))

    def slots(self, who="ana"):
        return self.do(show=who)["slots"]["lingering"]


def party_without_warnings(folder, text, extends="srd-conditions"):
    result = compile_packs(write_pack(folder, text, extends))
    assert result.warnings == []
    return Party(result.table)


def problem_lines(folder, text):
    return [(d.code, d.place.line) for d in check_packs(write_pack(folder, text, "srd-conditions"))]


def said(reply, key="prompts"):
    return " ".join(item["text"] for item in reply[key])
