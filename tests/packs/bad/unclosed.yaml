# At 6:22: End it with `]]`
pack: {id: home, extends: d20}
conditions:
  rot:
    duration: 1 day
    description: See [[dead].
