# At 8:25: divides by zero
pack: {id: home, extends: d20}
conditions:
  rot:
    duration: 1 day
    effects:
      - affects: speed
        multiply: level / (2 - 2)
