# At 8:17: never give 8
pack: {id: home, extends: d20}
tables:
  luck:
    roll: d6
    rows:
      - {range: 1-3, text: Ouch.}
      - {range: 4-8, text: Ouch.}
