# At 9:21: no event here
pack: {id: home, extends: d20}
conditions:
  rot:
    duration: 1 day
    triggers:
      - every: 1 hour
        do:
          - damage: event.amount
