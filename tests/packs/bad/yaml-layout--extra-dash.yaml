# At 8:9: in place of the dash
pack: {id: home, extends: d20}
conditions:
  rot:
    duration: 1 day
    effects:
      - affects: speed
      - add: -5
