# At 10:19: Did you mean `necrotic`?
pack: {id: home, extends: d20}
conditions:
  rot:
    duration: 1 day
    triggers:
      - event: turn_start
        do:
          - damage: 1d6
            type: necrotc
