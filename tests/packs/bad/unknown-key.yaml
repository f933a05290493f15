# At 6:5: Did you mean `effects`?
pack: {id: home, extends: d20}
conditions:
  rot:
    duration: 1 day
    efects:
      - {affects: speed, add: -5}
