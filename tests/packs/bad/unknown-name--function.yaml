# At 8:14: Did you mean `floor`?
pack: {id: home, extends: d20}
conditions:
  rot:
    duration: 1 day
    effects:
      - affects: speed
        add: flor(level / 2)
