# At 4:3: Leave out the dashes
pack: {id: home, extends: d20}
conditions:
  - rot: {duration: 1 day}
treatments:
  scrub: {treats: rot}
