# At 8:14: `con` → `con_mod` → `con`
pack: {id: home, extends: d20}
conditions:
  rot:
    duration: 1 day
    effects:
      - affects: con
        add: -con_mod
