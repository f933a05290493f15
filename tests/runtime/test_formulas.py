"""What formulas come to."""

import pytest

from support import said


@pytest.mark.parametrize(
    ("formula", "result"),
    [
        ("event.natural == 0", "no"),
        ("event.natural != 20", "yes"),
        ("event.natural == none", "yes"),
        ("event.natural < 5", "no"),
        ("event.natural + 1", "1"),
        ("event.natural or 7", "7"),
        ("event.by.level > 0", "no"),
        ("0.6 * 35", "21"),
        ("7 / 2", "7/2"),
        ("1 < level + 1 <= 2", "yes"),
        ("level not in [2, 3]", "yes"),
    ],
)
def test_absent_fields_and_exact_arithmetic(homebrew, formula, result):
    p = homebrew(f'rules:\n  say: {{event: attack, do: {{tell: "{{{formula}}}"}}}}')
    assert said(p.event("attack", total=1)) == result


@pytest.mark.parametrize(
    ("dice", "faces", "total"),
    [
        ("4d6kh3", [1, 4, 6, 2], 12),
        ("2d20kl1", [9, 4], 4),
        ("2d6!", [6, 6, 1, 3], 16),
        ("hits(4d10, 8)", [8, 7, 10, 1], 2),
        ("hits(2d10!, 8)", [10, 8, 8], 3),
        ("(level + 1)d4", [2, 3], 5),
        ("d%", [100], 100),
    ],
)
def test_dice(homebrew, dice, faces, total):
    p = homebrew(f"rolls:\n  luck:\n    dice: {dice}")
    assert p.do(roll="luck", who="ana", dice=faces)["total"] == total
