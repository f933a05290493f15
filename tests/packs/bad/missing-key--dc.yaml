# At 9:20: Add `dc:`
pack: {id: home, extends: d20}
conditions:
  rot:
    duration: 1 day
    triggers:
      - event: turn_start
        do:
          - check: save.con
            failure: end
