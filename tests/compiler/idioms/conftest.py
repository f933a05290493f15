"""What the tests of the idioms of rulebooks share."""

import pytest

from scarbook.compiler import compile_packs
from support import Party, write_pack

COMMON = """
events:
  dose: when you take a dose
  eat: when you eat
values:
  hits: 0
  mana: {default: 5, min: 0, max: 8}
"""


@pytest.fixture
def start(tmp_path):
    """Compiles some rules, which must draw no warning, and gives a party and the table."""

    def compiled(text):
        write_pack(tmp_path, text, "srd-conditions")
        (tmp_path / "common.yaml").write_text(COMMON)
        result = compile_packs(tmp_path)
        assert result.warnings == []
        return Party(result.table), result.table

    return compiled
