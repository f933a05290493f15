"""Plausible steps for any table."""

PARTY = ("ana", "bo", "cy")


def random_steps(table, chance, count):
    """Adds a party, then yields `count` steps, most of which the table will accept."""
    stored = [
        id for id, v in table["values"].items() if (v["kind"], v["type"]) == ("stored", "number")
    ]
    for name in PARTY:
        yield {
            "add": name,
            "sheet": {id: chance.randint(5, 25) for id in stored if chance.random() < 0.5},
        }
    choices = {
        "event": list(table["events"]),
        "inflict": list(table["conditions"]),
        "remove": list(table["conditions"]),
        "treat": list(table["treatments"]),
        "roll": list(table["rolls"]),
        "ask": [*table["rolls"], *stored],
        "set": [{id: chance.randint(0, 25)} for id in stored],
    }
    verbs = [verb for verb in ["event"] * 6 + ["inflict", *choices] if choices[verb]]
    for _ in range(count):
        verb = chance.choice(verbs or [None])
        if verb is None or chance.random() < 0.1:
            yield {"show": chance.choice(PARTY)}
            continue
        step = {verb: chance.choice(choices[verb]), "who": chance.choice(PARTY)}
        if verb == "event":
            for name, field in table["events"][step[verb]]["fields"].items():
                if not field["optional"] or chance.random() < 0.5:
                    step[name] = _field(field, table, chance)
        elif key := {"inflict": "by", "treat": "by", "roll": "target", "ask": "target"}.get(verb):
            step[key] = chance.choice(PARTY)
        if chance.random() < 0.15:
            step["dice"] = [chance.randint(1, 4) for _ in range(chance.randint(0, 2))]
        if table["facts"] and chance.random() < 0.3:
            step["facts"] = {chance.choice(list(table["facts"])): True}
        yield step


def _field(field, table, chance):
    conditions = table["conditions"]
    options = {
        "number": range(1, 13),
        "decimal": [0.5, 1, 2],
        "flag": [True, False],
        "text": ["bite", "zombie"],
        "character": PARTY,
        "penalty": list(table["penalties"]),
        "condition": [id for id, c in conditions.items() if field["tag"] in (None, *c["tags"])],
    } | {id: words["one_of"] for id, words in table["types"].items()}
    return chance.choice(options[field["type"]] or [None])
