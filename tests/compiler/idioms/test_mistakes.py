"""Idioms that are written so that they cannot work."""

import pytest

from scarbook.compiler import check_packs
from support import write_pack


@pytest.mark.parametrize(
    ("keys", "code"),
    [
        ("triggers: {event: sleep, in_a_row: true, do: end}", "missing-key"),
        ("triggers: {after: 1 day, tally: 2, do: end}", "conflicting-keys"),
        ("triggers: {event: sleep, tally: 0, do: end}", "bad-number"),
        ("triggers: {event: sleep, limit: once a fortnite, do: end}", "unknown-name"),
        ("triggers: {event: sleep, tally: 2, in_a_row: true, do: end}", "missing-key"),
        ("triggers: {event: sleep, tally: 2, reset: sleep, do: end}", "conflicting-keys"),
        ("triggers: {event: long_rest, tally: 2, reset: sleep, do: end}", "conflicting-keys"),
        ("recovery: {event: long_rest, without: sleep}", "conflicting-keys"),
        ("recovery: {event: travel, without: sleep}", "conflicting-keys"),
        ("triggers: {drops: hp, to: -1, do: end}", "never-acts"),
        ("effects: {affects: ac, add: -9}, triggers: {drops: ac, do: end}", "never-acts"),
        ("recovery: {event: sleep, check: save, dc: 9, dc_change: 1, until_dc: 0}", "bad-number"),
        ("recovery: {event: sleep, dc: 10}", "missing-key"),
        ("recovery: {event: sleep, check: save.con, dc: 10, failures: 3}", "missing-key"),
        (
            "recovery: {event: sleep, check: save.con, dc: 10, critical_success: end}",
            "unknown-name",
        ),
        (
            "triggers: {event: sleep, do: {inflict: dead, after: sleep, until: sleep}}",
            "conflicting-keys",
        ),
        ("triggers: {event: sleep, do: {change: level, by: 1, overflow: end}}", "missing-key"),
        ("triggers: {event: sleep, do: {spend: str_mod}}", "not-stored"),
        ("triggers: {event: sleep, do: {tick: [dead, dead]}}", "conflicting-keys"),
    ],
)
def test_an_idiom_that_cannot_work_is_an_error(tmp_path, keys, code):
    pack = write_pack(tmp_path, f"conditions: {{rot: {{until: sleep, {keys}}}}}")
    assert [found.code for found in check_packs(pack)] == [code]
