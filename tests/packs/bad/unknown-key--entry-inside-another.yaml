# At 6:5: line it up with `rot`
pack: {id: home, extends: d20}
conditions:
  rot:
    duration: 1 day
    mould:
      duration: 1 day
