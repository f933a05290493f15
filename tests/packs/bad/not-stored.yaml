# At 9:21: not stored
pack: {id: home, extends: d20}
conditions:
  rot:
    duration: 1 day
    triggers:
      - event: turn_start
        do:
          - change: con_mod
            by: -1
