# At 8:9: Did you mean `multiply`?
pack: {id: home, extends: d20}
conditions:
  rot:
    duration: 1 day
    effects:
      - affects: speed
        multipy: 2
