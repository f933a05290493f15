# At 7:9: needs `do`
pack: {id: home, extends: d20}
conditions:
  rot:
    duration: 1 day
    triggers:
      - every: 1 hour
