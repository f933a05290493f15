# At 9:25: never equal
pack: {id: home, extends: d20}
conditions:
  rot:
    duration: 1 day
    effects:
      - affects: speed
        add: -5
        when: level == 'three'
