# At 8:17: Two rows cover 3
pack: {id: home, extends: d20}
tables:
  luck:
    roll: d6
    rows:
      - {range: 1-3, text: Ouch.}
      - {range: 3-6, text: Ouch.}
