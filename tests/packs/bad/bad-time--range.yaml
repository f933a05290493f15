# At 5:15: Roll for it
pack: {id: home, extends: d20}
conditions:
  rot:
    duration: 3-1 days
