# At 5:15: no unit
pack: {id: home, extends: d20}
conditions:
  rot:
    duration: 1d4
