# At 6:5: belongs under `effects:`
pack: {id: home, extends: d20}
conditions:
  rot:
    duration: 1 day
    affects: speed
    add: -5
