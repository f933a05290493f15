# At 6:4: line up
pack: {id: home, extends: d20}
conditions:
  rot:
    duration: 1 day
   name: Rot
treatments:
  scrub: {treats: rot}
