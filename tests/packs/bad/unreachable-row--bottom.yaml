# At 7:17: never give 1
pack: {id: home, extends: d20}
tables:
  luck:
    roll: 2d6
    rows:
      - {range: 1, text: Ouch.}
      - {range: 2-12, text: Ouch.}
