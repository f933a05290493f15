# At 10:13: in place of the dash
pack: {id: home, extends: d20}
conditions:
  rot:
    duration: 1 day
    triggers:
      - every: 1 hour
        do:
          - damage: 1d6
          - type: fire
