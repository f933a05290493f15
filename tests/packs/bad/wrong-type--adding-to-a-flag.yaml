# At 7:18: `set: true`
pack: {id: home, extends: d20}
conditions:
  rot:
    duration: 1 day
    effects:
      - affects: npc
        add: 1
