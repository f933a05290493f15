"""Tables with a `self`, with columns, and with a second axis."""

import pytest

from support import said


def test_a_table_can_be_all_that_worsens_or_ends_its_self(start):
    party, _ = start(
        """
        conditions: {rot: {stages: 2, triggers: {event: dose, do: {table: course}}}}
        rules: {catch: {event: eat, do: {inflict: rot}}}
        tables:
          course: {self: rot, roll: d2, rows: [{range: 1, do: worsen}, {range: 2, do: end}]}
        """
    )
    party.event("eat")
    party.event("dose", dice=[1])
    assert party.conditions() == [("rot", 2)]
    party.event("dose", dice=[2])
    assert party.conditions() == []


def test_rows_have_names_columns_and_several_ranges(start):
    party, table = start(
        """
        rules: {mishap: {event: dose, do: {table: mishaps}}}
        tables:
          mishaps:
            roll: d6
            columns: [Severity, Heals in]
            rows:
              - {range: [1, 2, 5-6], name: Bruise, cells: {heals_in: "{level} days"}}
              - {range: 3-4, name: Sprain, text: You limp., cells: {severity: Bad}}
        """
    )
    assert said(party.event("dose", dice=[5])) == "Bruise. Heals in: 1 days"
    assert said(party.event("dose", dice=[3])) == "Sprain. You limp. Severity: Bad."
    rows = table["tables"]["mishaps"]["rows"]
    assert [(row["label"], row["name"], row["cells"]) for row in rows] == [
        ("1–2", "Bruise", ["", "[the character's level] days"]),
        ("3–4", "Sprain", ["Bad", ""]),
        ("5–6", "Bruise", ["", "[the character's level] days"]),
    ]


@pytest.mark.parametrize(
    ("across", "first", "second"), [("event.type", "Fire", "Cold"), ("event.amount", "1-2", "3+")]
)
def test_a_second_axis_picks_one_cell(start, across, first, second):
    party, table = start(
        f"""
        rules: {{crit: {{event: damage, do: {{table: crits}}}}}}
        tables:
          crits:
            roll: d2
            across: {across}
            columns: [{first}, {second}]
            rows:
              - range: 1-2
                cells: {{{first}: Singed., {second}: {{text: Numb., do: {{inflict: prone}}}}}}
        """
    )
    assert said(party.event("damage", amount=1, type="fire")) == "Singed."
    assert not party.has("prone")
    assert said(party.event("damage", amount=3, type="cold")) == "Numb."
    assert party.has("prone")
    assert table["tables"]["crits"]["rows"][0]["cells"] == ["Singed.", "Numb. You fall prone."]
