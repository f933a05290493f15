# At 8:17: runs backwards
pack: {id: home, extends: d20}
tables:
  luck:
    roll: d6
    rows:
      - {range: 1-2, text: Ouch.}
      - {range: 6-3, text: Ouch.}
