# At 10:13: Did you mean `type`?
pack: {id: home, extends: d20}
conditions:
  rot:
    duration: 1 day
    triggers:
      - event: turn_start
        do:
          - damage: 1
            typ: fire
