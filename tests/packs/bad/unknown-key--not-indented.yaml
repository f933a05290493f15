# At 7:5: belongs under `recovery:`
pack: {id: home, extends: d20}
conditions:
  rot:
    duration: 1 day
    recovery:
    event: long_rest
    check: save.con
    dc: 13
