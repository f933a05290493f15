# At 8:14: a number is needed
pack: {id: home, extends: d20}
conditions:
  rot:
    duration: 1 day
    effects:
      - affects: speed
        add: hp > 3
