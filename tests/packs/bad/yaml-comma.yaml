# At 9:31: Put the whole value in quotes
pack: {id: home, extends: d20}
conditions:
  rot:
    duration: 1 day
    triggers:
      - event: turn_start
        do:
          - {tell: It itches, and it spreads.}
