# At 7:16: no length
pack: {id: home, extends: d20}
conditions:
  rot:
    duration: 1 day
    triggers:
      - every: 0 hours
        do: end
