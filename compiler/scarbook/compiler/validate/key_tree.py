"""Reads the pack schema as an outline: which keys go under which."""

from collections.abc import Iterator
from functools import cache, reduce

from scarbook.compiler.validate.schemas import Schema, bundle


def forms(schema: Schema) -> Iterator[Schema]:
    """The schema, and each that it refers to, allows instead, or is a list of."""
    yield schema
    if "$ref" in schema:
        yield from forms(bundle("pack")["$defs"][schema["$ref"].rpartition("/")[2]])
    for other in (*schema.get("anyOf", ()), *([schema["items"]] if "items" in schema else ())):
        yield from forms(other)


def keys_of(schema: Schema) -> dict[str, Schema]:
    return {
        key: inner for form in forms(schema) for key, inner in form.get("properties", {}).items()
    }


def _inner_of(schema: Schema, key: str) -> Schema:
    """The schema of what is under a key, be it one of its own or a name of the writer's choice."""
    free = (form.get("additionalProperties") for form in forms(schema))
    return keys_of(schema).get(key) or next((inner for inner in free if type(inner) is dict), {})


def refuses(path: tuple[str, ...], key: str) -> bool:
    """Whether a file cannot have a key under these keys."""
    schema = reduce(_inner_of, path, bundle("pack"))
    is_closed = any(form.get("additionalProperties") is False for form in forms(schema))
    return is_closed and key not in keys_of(schema)


def required_of(schema: Schema) -> set[str]:
    return {key for form in forms(schema) for key in form.get("required", ())}


def words_of(schema: Schema) -> list[str]:
    """The words that it is limited to, if any."""
    return list(dict.fromkeys(word for form in forms(schema) for word in form.get("enum", ())))


@cache
def action_keys() -> dict[str, Schema]:
    return keys_of(bundle("pack")["$defs"]["action"])


def is_action_word(word: str) -> bool:
    """Whether it is a key of an action, or one of the actions that are just a word."""
    bare_words = bundle("pack")["$defs"]["action"]["anyOf"][0]["examples"]
    return word in bare_words or word in action_keys()


def starts_action(key: str) -> bool:
    """Whether a key is a verb. The description of every other key says which it goes with."""
    described = action_keys().get(key)
    return described is not None and not described["description"].startswith("With ")


def entry_of(section: str) -> Schema:
    """The schema of one entry of a section."""
    found = bundle("pack")["properties"].get(section, {}).get("additionalProperties")
    return found if isinstance(found, dict) else {}


def example_of(schema: Schema) -> str | None:
    """The schema's first example, as it would be typed."""
    return next((_typed(form["examples"][0]) for form in forms(schema) if "examples" in form), None)


def _typed(item: object) -> str:
    if isinstance(item, dict):
        return "{" + ", ".join(f"{key}: {_typed(inner)}" for key, inner in item.items()) + "}"
    return str(item)
