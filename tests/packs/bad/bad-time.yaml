# At 5:15: `3 hours`
pack: {id: home, extends: d20}
conditions:
  rot:
    duration: 3
