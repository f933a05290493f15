# At 5:5: `null` to drop it
pack: {id: home, extends: lingering-effects}
changes:
  conditions:
    infection:
