"""Good packs: the bundled ones, and one for each of many mechanics that people write."""

from itertools import permutations

import pytest

from scarbook.compiler import check_packs
from scarbook.compiler.read.packs import bundled
from scarbook.examples import play
from support import BOTH, PACKS, compiled, scarbook

GOOD = [
    *((path,) for path in sorted((PACKS / "mechanics").glob("*.yaml"))),
    *((name,) for name in bundled()),
    *permutations(BOTH),
    tuple(bundled()),
]


@pytest.mark.parametrize("packs", GOOD, ids=lambda p: "+".join(getattr(n, "stem", n) for n in p))
def test_checks_without_a_warning_and_its_examples_hold(packs):
    result = compiled(*packs)
    assert check_packs(*packs) == []
    assert result.own_examples
    for id in result.own_examples:
        assert [fault for played in play(result.table, id) for fault in played.faults] == []


def test_checking_a_bundled_pack_validates_it(monkeypatch):
    validated = []
    monkeypatch.setattr("scarbook.compiler.validate", lambda root, problems: validated.append(root))
    check_packs("d20")
    assert len(validated) == len(list(bundled()["d20"].glob("*.yaml")))


def test_the_evening_needs_both_rule_sets():
    assert "the-evening" in compiled(*BOTH).own_examples
    assert compiled("strain-and-wounds").left_out == {"the-evening": "it needs lingering-effects"}


def test_the_table_is_the_same_byte_for_byte(tmp_path, monkeypatch):
    for seed in "12":
        monkeypatch.setenv("PYTHONHASHSEED", seed)
        assert scarbook("compile", *bundled(), "-o", tmp_path / seed).returncode == 0
    assert (tmp_path / "1").read_bytes() == (tmp_path / "2").read_bytes()
