"""The language's actions. Each registers its keys with `verb`, and lowers to a primitive.

`schemas/pack/action.json` is written from those keys.
"""

from scarbook.compiler.lower.verbs import conditions, flow, inflicting, passing, pools, storing
from scarbook.compiler.lower.verbs.dispatch import actions

__all__ = ["actions", "conditions", "flow", "inflicting", "passing", "pools", "storing"]
