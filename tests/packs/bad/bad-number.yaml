# At 10:20: has no stages
pack: {id: home, extends: d20}
conditions:
  rot:
    duration: 1 day
    triggers:
      - event: turn_start
        do:
          - inflict: dead
            stage: 2
