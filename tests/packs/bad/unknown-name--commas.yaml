# At 7:18: `[attack, save]`
pack: {id: home, extends: d20}
conditions:
  rot:
    duration: 1 day
    effects:
      - affects: attack, save
        add: -1
