# At 5:3: Indent the keys of `rot`
pack: {id: home, extends: d20}
conditions:
  rot:
  name: Rot
  duration: 1 day
