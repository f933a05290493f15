# At 9:24: End the formula
pack: {id: home, extends: d20}
conditions:
  rot:
    duration: 1 day
    triggers:
      - event: turn_start
        do:
          - tell: Take {1d6 damage.
