# At 7:9: Did you mean `affects`?
pack: {id: home, extends: d20}
conditions:
  rot:
    duration: 1 day
    effects:
      - afects: speed
        add: -5
