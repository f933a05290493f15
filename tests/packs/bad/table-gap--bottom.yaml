# At 7:17: No row covers 2 to 3
pack: {id: home, extends: d20}
tables:
  luck:
    roll: 2d6
    rows:
      - {range: 4-12, text: Ouch.}
