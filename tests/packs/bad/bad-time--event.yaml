# At 5:15: `until: long_rest`
pack: {id: home, extends: d20}
conditions:
  rot:
    duration: until long rest
