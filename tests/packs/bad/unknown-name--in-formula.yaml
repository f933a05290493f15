# At 8:18: Did you mean `con_mod`?
pack: {id: home, extends: d20}
conditions:
  rot:
    duration: 1 day
    effects:
      - affects: speed
        add: 2 + con_mdo
