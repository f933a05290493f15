# At 8:15: `long_rest` has no field `amount`
pack: {id: home, extends: d20}
conditions:
  rot:
    duration: 1 day
    triggers:
      - event: long_rest
        when: event.amount > 3
        do: end
