# At 9:21: No roll has been made
pack: {id: home, extends: d20}
conditions:
  rot:
    duration: 1 day
    triggers:
      - event: turn_start
        do:
          - damage: roll.total
