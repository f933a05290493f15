import json
import re
import runpy

import pytest

from support import ROOT

DOCS = ROOT / "docs"
GENERATE = runpy.run_path(str(DOCS / "generate.py"))


@pytest.mark.parametrize("name", GENERATE["PAGES"])
def test_the_page_is_up_to_date(name):
    written = (DOCS / name).read_text(encoding="utf-8")
    assert written == GENERATE["page"](name), "Run `python docs/generate.py`."


def test_every_key_of_the_schemas_is_listed():
    keys = set()
    for path in (ROOT / "schemas" / "pack").glob("*.json"):
        json.loads(
            path.read_bytes(), object_hook=lambda o: keys.update(o.get("properties", ())) or o
        )
    listed = re.findall(r"^\| \**`(\w+)`", GENERATE["page"]("keys.md"), re.MULTILINE)
    assert set(listed) == keys


def test_every_link_between_key_tables_has_a_heading():
    page = GENERATE["page"]("keys.md")
    headings = re.findall(r"^## (.*)", page.lower().replace("'", ""), re.MULTILINE)
    assert set(re.findall(r"\]\(#(.*?)\)", page)) <= {h.replace(" ", "-") for h in headings}
