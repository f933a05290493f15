# At 8:17: not a range
pack: {id: home, extends: d20}
tables:
  luck:
    roll: d6
    rows:
      - {range: 1-2, text: Ouch.}
      - {range: lots, text: Ouch.}
