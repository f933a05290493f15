# At 8:9: left empty
pack: {id: home, extends: d20}
conditions:
  rot:
    duration: 1 day
    triggers:
      - every: 1 day
        do:
