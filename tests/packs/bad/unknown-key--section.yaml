# At 3:1: Did you mean `conditions`?
pack: {id: home, extends: d20}
condtions:
  rot: {duration: 1 day}
treatments:
  scrub: {treats: rot}
