# At 4:3: Try `hunters-mark`
pack: {id: home, extends: d20}
conditions:
  hunter's mark!: {duration: 1 day}
