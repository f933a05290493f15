# At 7:9: left empty
pack: {id: home, extends: d20}
conditions:
  rot:
    duration: 1 day
    effects:
      - affects:
        add: 1
