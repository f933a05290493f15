"""The npm packages that some tests drive, as listed in tests/package.json."""

import shutil
from pathlib import Path

import pytest

NODE_MODULES = Path(__file__).parent / "node_modules"

needs_node = pytest.mark.skipif(
    not (shutil.which("node") and NODE_MODULES.is_dir()),
    reason="needs Node, and `npm install --prefix tests`",
)
