# At 6:34: Use an id
pack: {id: home, extends: d20}
conditions:
  rot: {name: The Rot, duration: 1 day}
  mould: {name: The Rot, duration: 1 day}
  damp: {duration: 1 day, holds: The Rot}
