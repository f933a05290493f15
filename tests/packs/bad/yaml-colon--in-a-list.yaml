# At 7:9: quotes
pack: {id: home, extends: d20}
conditions:
  rot:
    duration: 1 day
    notes:
      - Beware: it spreads.
