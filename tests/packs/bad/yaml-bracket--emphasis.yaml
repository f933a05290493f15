# At 6:18: in quotes
pack: {id: home, extends: d20}
conditions:
  rot:
    duration: 1 day
    description: *Very* bad.
