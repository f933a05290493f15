# At 6:5: The keys here are
pack: {id: home, extends: d20}
conditions:
  rot:
    duration: 1 day
    banana: 3
