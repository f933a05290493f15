# At 2:1: `pack:`
conditions:
  rot:
