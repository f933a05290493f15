"""Bundles a folder of schema files into one self-contained schema."""

import json
import re
from functools import cache
from typing import TYPE_CHECKING

from scarbook import resources
from scarbook.table.nodes import Json

if TYPE_CHECKING:
    import jsonschema_rs

Schema = dict[str, Json]

# For each published schema: its folder under `schemas/`, and the file that is its root.
ROOTS = {"pack": "file", "rules": "table", "step": "step", "reply": "reply", "state": "state"}
_FOLDERS = {"pack": "pack", "rules": "rules"}
_REFERENCE = re.compile(r'"\$ref": "(?:([\w-]+)\.json)?(?:#/\$defs/(\w+))?"')


@cache
def bundle(name: str) -> Schema:
    """Each file, and each entry of a file's `$defs`, becomes an entry of one `$defs`."""
    folder = resources.folder("schemas") / _FOLDERS.get(name, "game")
    found: Schema = {}
    stems = [ROOTS[name]]

    def within_the_bundle(reference: re.Match[str]) -> str:
        file, definition = reference.groups()
        if file and file not in stems:
            stems.append(file)
        return f'"$ref": "#/$defs/{definition or file}"'

    for stem in stems:
        text = (folder / f"{stem}.json").read_bytes().decode()
        schema = json.loads(_REFERENCE.sub(within_the_bundle, text))
        dialect = schema.pop("$schema")
        found |= schema.pop("$defs", {})
        if schema.keys() - {"description"}:
            found[stem] = schema
    if name == "pack":
        _merge_shared_keys(found)
        _offer_keys_in_changes(found)
    return {"$schema": dialect, **found.pop(ROOTS[name]), "$defs": found}


@cache
def quick_validator() -> "jsonschema_rs.Validator":
    """Says whether a pack's file is valid, but not why."""
    from jsonschema_rs import Draft202012Validator

    return Draft202012Validator(bundle("pack"))


def _merge_shared_keys(found: Schema) -> None:
    """Spells out each `allOf`, since editors do not follow `unevaluatedProperties`."""
    shared = {name: found.pop(name)["properties"] for name in list(found) if name.endswith("Keys")}
    for schema in found.values():
        for form in (schema, *schema.get("anyOf", ())):
            if "allOf" in form:
                sets = [shared[each["$ref"].rpartition("/")[2]] for each in form.pop("allOf")]
                sets.append(form.get("properties", {}))
                form["properties"] = {key: keys[key] for keys in sets for key in keys}
                form["additionalProperties"] = form.pop("unevaluatedProperties")


def _offer_keys_in_changes(found: Schema) -> None:
    """Lets editors complete a patch's keys. What it may hold is checked once it is merged."""
    sections = found["file"]["properties"]
    for section, patches in sections["changes"]["properties"].items():
        entry = found[sections[section]["additionalProperties"]["$ref"].rpartition("/")[2]]
        keys = entry.get("anyOf", [entry])[-1]["properties"]
        described = {key: {"description": field["description"]} for key, field in keys.items()}
        patches["additionalProperties"] |= {"properties": described, "additionalProperties": True}
