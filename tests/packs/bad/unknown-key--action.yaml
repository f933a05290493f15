# At 11:13: Did you mean `failure`?
pack: {id: home, extends: d20}
conditions:
  rot:
    duration: 1 day
    triggers:
      - event: turn_start
        do:
          - check: save.con
            dc: 12
            falure: end
