# At 8:17: No row covers 3
pack: {id: home, extends: d20}
tables:
  luck:
    roll: d6
    rows:
      - {range: 1-2, text: Ouch.}
      - {range: 4-6, text: Ouch.}
