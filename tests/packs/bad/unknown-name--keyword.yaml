# At 8:15: Did you mean `disadvantage`?
pack: {id: home, extends: d20}
conditions:
  rot:
    duration: 1 day
    effects:
      - affects: attack
        roll: disadvantge
