"""What gives a character a condition."""

from __future__ import annotations

from itertools import islice

from scarbook.describe import clauses, grammar
from scarbook.describe.links import Links
from scarbook.describe.markup import Data
from scarbook.describe.occasions import matching
from scarbook.describe.scene import Scene

_GIVEN = {"inflict": "inflicted by", "fill": "marked by", "hold": "comes with"}
_PICKED = {"inflict": "caused by", "fill": "marked by"}


def causes(condition: Data, links: Links, scene: Scene) -> list[str]:
    found = []
    if type(condition["lasts"]) is list:
        found.append("gained when " + clauses.clause(condition["lasts"], scene))
    elif condition["lasts"]:
        found.append("everyone has it")
    for tag in condition["tags"] if condition.get("cause") else ():
        for how, sources in links.givers.get("tags." + tag, {}).items():
            events = grammar.capped([_fit(cause, tag, scene) for cause in condition["cause"]], "or")
            see = grammar.listing([scene.source(source) for source in islice(sources, 2)])
            found.append(f"{_PICKED[how]} {events} (see {see})")
    if "cause" in condition:
        for how, sources in links.givers.get("conditions." + condition["id"], {}).items():
            found.append(
                f"{_GIVEN[how]} {grammar.capped([scene.source(s) for s in sources], 'or')}"
            )
    return found


def _fit(cause: Data, tag: str, scene: Scene) -> str:
    """The events that a cause matches. The fallback's are like those of its tag's other causes."""
    siblings = (group["fields"] for group in scene.table["tags"][tag]["causes"] if group["fields"])
    names = list(cause) or next(siblings, [])
    events = (scene.fields[name] for name in names)
    event = next((e for e in events if all(name in e["fields"] for name in names)), None)
    if event is None:
        tests = [["in", ["event", name], ["list", *words]] for name, words in cause.items()]
        return f"anything {clauses.proviso(clauses.all_of(tests), scene, 'where')}".rstrip(" ")
    noun = scene.name("events", event["id"], grammar.lowered(event["name"]))
    if not cause:
        return f"any {noun} that fits no other {scene.kind([tag])}"
    return matching(event, cause, noun, scene)
