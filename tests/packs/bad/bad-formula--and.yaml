# At 9:22: Write `and`
pack: {id: home, extends: d20}
conditions:
  rot:
    duration: 1 day
    effects:
      - affects: speed
        add: -5
        when: hp < 5 && level > 2
