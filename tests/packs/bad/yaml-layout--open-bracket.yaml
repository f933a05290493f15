# At 6:12: not closed
pack: {id: home, extends: d20}
conditions:
  rot:
    duration: 1 day
    holds: [dead
    name: Rot
