# At 5:3: already a condition
pack: {id: home, extends: d20}
conditions:
  bog-rot: {duration: 1 day}
  Bog Rot: {duration: 1 day}
