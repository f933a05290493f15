# At 3:1: indent it under `conditions:`
pack: {id: home, extends: d20}
rot:
  duration: 1 day
