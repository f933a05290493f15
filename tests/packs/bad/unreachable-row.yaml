# At 8:17: never give 7
pack: {id: home, extends: d20}
tables:
  luck:
    roll: d6
    rows:
      - {range: 1-6, text: Ouch.}
      - {range: 7, text: Ouch.}
