# At 7:38: Put the whole value in quotes
pack: {id: home, extends: d20}
conditions:
  rot:
    duration: 1 day
    effects:
      - {affects: speed, add: max(1, level)}
