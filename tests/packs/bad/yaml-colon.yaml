# At 6:24: in quotes
pack: {id: home, extends: d20}
conditions:
  rot:
    duration: 1 day
    description: Beware: it spreads.
