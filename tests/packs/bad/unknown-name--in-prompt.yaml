# At 9:29: Did you mean `level`?
pack: {id: home, extends: d20}
conditions:
  rot:
    duration: 1 day
    triggers:
      - event: turn_start
        do:
          - tell: You lose {levl} teeth.
