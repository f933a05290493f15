# At 9:15: has('dead')
pack: {id: home, extends: d20}
conditions:
  rot:
    duration: 1 day
    effects:
      - affects: speed
        add: -5
        when: dead
