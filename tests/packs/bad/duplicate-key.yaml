# At 7:5: written twice
pack: {id: home, extends: d20}
conditions:
  rot:
    duration: 1 day
    name: Rot
    name: Mould
