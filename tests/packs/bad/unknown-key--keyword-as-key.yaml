# At 8:9: Write `roll: disadvantage`
pack: {id: home, extends: d20}
conditions:
  rot:
    duration: 1 day
    effects:
      - affects: attack
        disadvantage: true
