# At 6:11: never closed
pack: {id: home, extends: d20}
conditions:
  rot:
    duration: 1 day
    name: "Rot
