# At 6:5: range: 1-3
pack: {id: home, extends: d20}
tables:
  luck:
    roll: d6
    rows:
      1-3: Ouch.
      4-6: Fine.
