# At 9:21: at most 1,000 dice
pack: {id: home, extends: d20}
conditions:
  rot:
    duration: 1 day
    triggers:
      - event: turn_start
        do:
          - damage: 5000d6
