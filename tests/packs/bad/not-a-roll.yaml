# At 7:18: not a roll
pack: {id: home, extends: d20}
conditions:
  rot:
    duration: 1 day
    effects:
      - affects: speed
        roll: disadvantage
