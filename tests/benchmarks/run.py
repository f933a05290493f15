"""Times Scarbook and its peers. Name some of the parts in `main` to run only those."""

import compileall
import json
import os
import platform
import shutil
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

from measure import Cost, best, calls, process
from previewing import saves

import scarbook
from generate import in_sentences, write_pack, write_peer_site, write_sheet

BOTH = ("lingering-effects", "strain-and-wounds")
A_NIGHT = ("--example", "a-night-of-infection", "--who", "mira", "--of", "hp == 0")
WORK = Path(tempfile.mkdtemp(prefix="scarbook-benchmark-"))


@cache
def pack(size):
    return write_pack(WORK / f"pack-{size}", size)


@cache
def table_file(size, program="scarbook"):
    path = Path(tempfile.mkdtemp(dir=WORK)) / "rules.json"
    process(program, "compile", *([pack(size)] if size else BOTH), "-o", path)()
    return path


def row(what, ours, theirs, result):
    print(f"| {what} | {shown(ours)} | {shown(theirs)} | {result} |", flush=True)


def growth_row(what, large, small):
    times, memory = large.seconds / small.seconds, large.megabytes / small.megabytes
    row(what, large, small, f"{times:.1f}× the time, {memory:.1f}× the memory")


def shown(cost):
    if cost is None:
        return ""
    if cost.seconds < 0.002:
        return f"{cost.seconds * 1e6:.1f} µs"
    if cost.seconds < 0.1:
        return f"{cost.seconds * 1e3:.0f} ms"
    memory = f", {cost.megabytes:.0f} MB" if cost.megabytes else ""
    return f"{cost.seconds:.2f} s{memory}"


def check():
    schema = WORK / "pack.schema.json"
    schema.write_bytes(
        subprocess.check_output([sys.executable, "-m", "scarbook", "schema", "pack"])
    )
    worded = write_pack(WORK / "sentences", 1_000, written=in_sentences)
    for what, folder, rounds in (
        ("20 files", pack(20), 9),
        ("1,000 files", pack(1_000), 9),
        ("1,000 files in sentences", worded, 3),
    ):
        files = sorted(folder.glob("*.yaml"))
        peer = process("check-jsonschema", "--schemafile", schema, *files)
        ours, theirs = best(process("scarbook", "check", folder), peer, rounds=rounds)
        ratio = f"{theirs.seconds / ours.seconds:.1f}× as fast"
        row(f"`check`, {what}; check-jsonschema", ours, theirs, ratio)


def fresh(folders, run):
    """Runs with no earlier output or cache to lean on."""

    def once():
        for folder in folders:
            shutil.rmtree(folder, ignore_errors=True)
        return run()

    return once


def build():
    for size in (20, 1_000):
        out = WORK / "out"
        site = write_peer_site(WORK / f"peer-{size}", json.loads(table_file(size).read_bytes()))
        ours, theirs = best(
            fresh([out], process("scarbook", "build", pack(size), "-o", out)),
            fresh([site / "site", site / ".cache"], process("zensical", "build", cwd=site)),
            rounds=7 if size < 100 else 2,
        )
        sizes = [sum(f.stat().st_size for f in d.rglob("*")) / 1e6 for d in (out, site / "site")]
        result = "{:.1f}× as fast; writes {:.0f} MB against {:.0f} MB"
        result = result.format(theirs.seconds / ours.seconds, *sizes)
        row(f"`build`, {size:,} conditions; Zensical", ours, theirs, result)


def pdf():
    out = WORK / "out"
    plain, printed = best(
        fresh([out], process("scarbook", "build", *BOTH, "-o", out)),
        fresh([out], process("scarbook", "build", *BOTH, "-o", out, "--pdf")),
        rounds=3,
    )
    added = f"adds {printed.seconds - plain.seconds:.1f} s"
    row("`build --pdf`, both rule sets; without", Cost(printed.seconds), Cost(plain.seconds), added)


def serve():
    out = WORK / "out"
    for size, count in ((20, 30), (1_000, 16), (10_000, 4)):
        costs = list(saves(pack(size), count))
        (cold,) = best(fresh([out], process("scarbook", "build", pack(size), "-o", out)), rounds=2)
        quickest, half = min(costs), costs[count // 2]
        result = f"{quickest.seconds / cold.seconds:.2f} of the time; "
        result += (
            f"{costs[-1].megabytes - half.megabytes:+.0f} MB over the last half of {count} saves"
        )
        ours = Cost(quickest.seconds, costs[-1].megabytes)
        row(f"`serve`, a save to its page, {size:,} conditions; `build`", ours, cold, result)


def steps():
    import d20

    from scarbook.runtime import Game, load

    def stepping(size, step):
        game = Game(load(table_file(size)), seed=1)
        game.step({"add": "ana", "sheet": {"level": 3, "con": 14, "max_hp": 40, "strain": 5}})
        game.step({"event": "damage", "who": "ana", "amount": 9, "type": "slashing"})

        def games():
            return [game] * 1000 if "ask" in step else [game.copy() for _ in range(1000)]

        assert game.copy().step(step)["ok"]
        return calls(lambda game: game.step(step), games)

    roll = calls(d20.roll, lambda: ["1d20+5"] * 1000)
    damage = {"event": "damage", "who": "ana", "type": "fire"}
    for what, step in (
        ("`damage` that marks", damage | {"amount": 3}),
        ("`damage` that marks and wounds", damage | {"amount": 17}),
        ("`ask` with three modifiers", {"ask": "attack", "who": "ana"}),
    ):
        ours, theirs, large = best(stepping(0, step), roll, stepping(10_000, step), rounds=15)
        row(f"{what}; `d20.roll`", ours, theirs, f"{ours.seconds / theirs.seconds:.1f} rolls")
        ratio = f"{large.seconds / ours.seconds:.2f}× the cost"
        row("the same with 10,000 more conditions; without", large, ours, ratio)


def party(size, days, program):
    lines = [{"add": f"c{n}", "sheet": {"max_hp": 10**6}} for n in range(size)]
    lines += [{"inflict": "infection", "who": f"c{n}"} for n in range(size)]
    lines += [{"event": "wait", "days": days}, {"event": "long_rest"}]
    text = "\n".join(map(json.dumps, lines))
    return process(program, "run", table_file(0, program), input=text)


def played(rounds, program):
    save = WORK / "save" / "game.json"
    lines = "add ana max_hp=40\n" + "damage ana 9 fire\nheal ana 9 spell\n" * rounds
    run = process(program, "play", table_file(0, program), "--save", save, "--seed", 1, input=lines)
    return fresh([save.parent], run)


def commands(program):
    """Each is made for a size, of 1,000 or 10,000."""
    out = WORK / "grown"

    def command(*args):
        return lambda size: fresh([out], process(program, *args, pack(size)))

    return {
        "`check`, 10,000 conditions; 1,000": command("check"),
        "`compile`, the same": command("compile", "-o", out / "rules.json"),
        "`test`, the same": command("test"),
        "`export`, the same": command("export", "5etools", "-o", out / "brew.json"),
        "`build`, the same": command("build", "-o", out),
        "`run` of a table, the same": lambda n: process(program, "run", table_file(n, program)),
        "`run`, a party of 80; 8": lambda size: party(size // 125, 10, program),
        "`run`, a wait of 100 days; 10": lambda size: party(8, size // 100, program),
        "`play`, 2,000 steps; 200": lambda size: played(size // 10, program),
    }


def growth():
    for what, make in commands("scarbook").items():
        small, large = best(make(1_000), make(10_000), rounds=2)
        growth_row(what, large, small)


def importing():
    def rows(size):
        out, path = WORK / "imported", write_sheet(WORK / f"table-{size}.csv", size)
        return fresh([out], process("scarbook", "import", path, "-o", out))

    few, small, large = best(rows(100), rows(1_000), rows(10_000), rounds=2)
    row("`import`, 100 rows", few, None, "")
    growth_row("`import`, 10,000 rows; 1,000", large, small)


def odds():
    (cost,) = best(process("scarbook", "odds", *BOTH, *A_NIGHT), rounds=3)
    row("`odds`, a night of Infection", cost, None, "exact")
    alone, four = best(night_for(1), night_for(4), rounds=3)
    ratio = f"{four.seconds / alone.seconds:.1f}× the time"
    row("`odds`, that night in a party of four; alone", four, alone, ratio)
    (cost,) = best(process("scarbook", "odds", *BOTH, "--condition", "illness"), rounds=3)
    row("`odds --condition illness`", cost, None, "exact")


def night_for(size):
    steps = [{"add": f"c{n}", "sheet": {"max_hp": 20}} for n in range(size)]
    steps += [{"inflict": "infection", "who": f"c{n}"} for n in range(size)]
    examples = {"night": {"steps": [*steps, {"event": "long_rest"}]}}
    path = WORK / f"night-{size}.yaml"
    path.write_text(json.dumps({"pack": {"id": "night", "extends": BOTH}, "examples": examples}))
    return process("scarbook", "odds", path, "--example", "night", "--who", "c0", "--of", "hp")


def tracker():
    from tracker import costs

    process("scarbook", "build", *BOTH, "--tracker", "-o", WORK / "tracker")()
    site = WORK / "tracker" / "site"
    size = sum(path.stat().st_size for path in site.rglob("*")) / 1e6
    ours, bare, tap = costs(site)
    result = f"{ours.seconds / bare.seconds:.2f}× the time; the site is {size:.0f} MB"
    row("the tracker, ready on a first visit; a bare Pyodide", ours, bare, result)
    row("a hit in the tracker, stored and drawn", tap, None, f"{tap.seconds * 60:.1f} frames")


def main():
    # An installed package has its bytecode, as the peers do.
    compileall.compile_dir(Path(scarbook.__file__).parent, quiet=1)
    # Child processes go first: one inherits the peak memory of this one.
    every = (check, growth, importing, odds, build, pdf, serve, steps, tracker)
    parts = {part.__name__: part for part in every}
    print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}\n")
    print("| What; beside | Scarbook | Beside | Result |\n|---|---|---|---|")
    try:
        for name in sorted(sys.argv[1:] or parts, key=list(parts).index):
            parts[name]()
    finally:
        shutil.rmtree(WORK)


if __name__ == "__main__":
    main()
